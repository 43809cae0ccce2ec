//! What a cell holds. A tile is data, so that mechanics combine: a coin in water, an icy slope.

use crate::geometry::{Cell, Facing, Rect, TILE, Units};

/// What blocks a body in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Shape {
    /// Nothing.
    #[default]
    Empty,
    /// The whole cell.
    Solid,
    /// Its top edge, and only from above.
    OneWay,
    /// All that lies below a floor which rises toward the given side.
    Slope(Incline, Facing),
}

/// How a slope crosses its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Incline {
    /// 45°, from corner to corner.
    Steep,
    /// The first tile of a 2:1 slope, from the bottom to half way up.
    Lower,
    /// The second tile of a 2:1 slope, from half way up to the top.
    Upper,
}

impl Incline {
    /// The floor's height at `distance` from the cell's low side.
    #[inline]
    pub const fn height_at(self, distance: Units) -> Units {
        match self {
            Self::Steep => distance,
            Self::Lower => distance / 2,
            Self::Upper => (TILE + distance) / 2,
        }
    }
}

/// What a tile does to a player who stands on it. Of several under the feet, the last here wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Surface {
    /// Slow to start on and slow to stop on.
    Ice,
    /// Nothing.
    #[default]
    Plain,
    /// Throws the player up.
    Spring,
}

/// A power that lasts until the level is restarted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Item {
    /// Run at the tuning's `boosted_run_speed`.
    Speed,
    /// One more jump in the air.
    DoubleJump,
    /// One more dash.
    Dash,
    /// Wall jumps, as with the tuning's `wall_jump`.
    WallJump,
}

/// What happens when the player meets a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Feature {
    /// Wins the level.
    Goal,
    /// Is collected.
    Coin,
    /// Kills, in the cell's lower half and away from its sides.
    Spikes,
    /// Is collected, and opens one door: any, or with a [`Thing`](crate::Thing)'s id, one with that id.
    Key,
    /// Solid until the player walks, lands or bumps into it with a key. Cells that share a side are one door.
    Door,
    /// Becomes the place to respawn.
    Checkpoint,
    /// Is collected.
    Item(Item),
    /// Solid; gives a coin when first bumped from below.
    CoinBlock,
    /// Solid; gives the item when first bumped from below.
    ItemBlock(Item),
}

impl Feature {
    /// How far the part of spikes that hurts is from the cell's sides.
    #[doc(hidden)]
    pub const SPIKES_INSET: Units = TILE / 8;

    /// Whether the player meets it by hitting it, not by overlapping it.
    pub const fn is_solid(self) -> bool {
        matches!(self, Self::Door | Self::CoinBlock | Self::ItemBlock(_))
    }

    /// Whether it can be collected.
    pub const fn is_pickup(self) -> bool {
        matches!(
            self,
            Self::Coin | Self::Key | Self::Item(_) | Self::CoinBlock | Self::ItemBlock(_)
        )
    }

    /// The part of spikes in `cell` that hurts.
    pub const fn spikes_in(cell: Cell) -> Rect {
        let Rect { x, y, .. } = cell.rect();
        Rect::new(x + Self::SPIKES_INSET, y + TILE / 2, TILE - 2 * Self::SPIKES_INSET, TILE / 2)
    }
}

/// Everything in one cell. Start from a constant, and set the fields that differ.
///
/// ```
/// use tilehop_core::{Feature, Tile};
///
/// let mut sunken_coin = Tile::from(Feature::Coin);
/// sunken_coin.water = true;
/// assert_eq!(Tile::from_symbol('o'), Some(Tile::from(Feature::Coin)));
/// assert_eq!(sunken_coin.symbol(), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Tile {
    /// What blocks a body. A door or a block is solid whatever this says.
    pub shape: Shape,
    /// What standing on it does. A tile of empty shape is plain whatever this says.
    pub surface: Surface,
    /// Whether the player swims here.
    pub water: bool,
    /// Whether the player can climb here. A ladder's top can be stood on.
    pub ladder: bool,
    /// What meeting it does.
    pub feature: Option<Feature>,
    /// Yours: any value but 0 is reported to [`Rules::touch`](crate::Rules::touch).
    pub tag: u8,
}

impl Tile {
    /// Nothing.
    pub const AIR: Self = Self::shaped(Shape::Empty);
    /// A plain block.
    pub const SOLID: Self = Self::shaped(Shape::Solid);
    /// A platform that can be jumped through from below, and dropped through.
    pub const ONE_WAY: Self = Self::shaped(Shape::OneWay);
    /// A ladder.
    pub const LADDER: Self = Self { ladder: true, ..Self::AIR };
    /// Water.
    pub const WATER: Self = Self { water: true, ..Self::AIR };
    /// A block of ice.
    pub const ICE: Self = Self { surface: Surface::Ice, ..Self::SOLID };
    /// A block that throws up whoever stands on it.
    pub const SPRING: Self = Self { surface: Surface::Spring, ..Self::SOLID };

    /// The characters of a text map, in upper case where they have one, but for the coin.
    pub const SYMBOLS: &'static [(char, Self)] = &[
        ('.', Self::AIR),
        ('#', Self::SOLID),
        ('=', Self::ONE_WAY),
        ('/', Self::shaped(Shape::Slope(Incline::Steep, Facing::Right))),
        ('\\', Self::shaped(Shape::Slope(Incline::Steep, Facing::Left))),
        ('(', Self::shaped(Shape::Slope(Incline::Lower, Facing::Right))),
        ('[', Self::shaped(Shape::Slope(Incline::Upper, Facing::Right))),
        (']', Self::shaped(Shape::Slope(Incline::Upper, Facing::Left))),
        (')', Self::shaped(Shape::Slope(Incline::Lower, Facing::Left))),
        ('H', Self::LADDER),
        ('~', Self::WATER),
        ('I', Self::ICE),
        ('S', Self::SPRING),
        ('G', Self::featuring(Feature::Goal)),
        ('o', Self::featuring(Feature::Coin)),
        ('^', Self::featuring(Feature::Spikes)),
        ('K', Self::featuring(Feature::Key)),
        ('D', Self::featuring(Feature::Door)),
        ('C', Self::featuring(Feature::Checkpoint)),
        ('*', Self::featuring(Feature::Item(Item::Speed))),
        ('J', Self::featuring(Feature::Item(Item::DoubleJump))),
        ('?', Self::featuring(Feature::CoinBlock)),
        ('!', Self::featuring(Feature::ItemBlock(Item::Speed))),
        ('&', Self::featuring(Feature::ItemBlock(Item::DoubleJump))),
    ];

    const fn shaped(shape: Shape) -> Self {
        Self { shape, surface: Surface::Plain, water: false, ladder: false, feature: None, tag: 0 }
    }

    pub(crate) const fn featuring(feature: Feature) -> Self {
        Self { feature: Some(feature), ..if feature.is_solid() { Self::SOLID } else { Self::AIR } }
    }

    /// The tile that a text map writes as `symbol`, in either letter case. A space is air.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let symbol = if symbol == ' ' { '.' } else { symbol };
        Self::SYMBOLS
            .iter()
            .find(|entry| entry.0.eq_ignore_ascii_case(&symbol))
            .map(|entry| entry.1)
    }

    /// The character for exactly this tile, if it has one.
    pub fn symbol(self) -> Option<char> {
        Self::SYMBOLS.iter().find(|entry| entry.1 == self).map(|entry| entry.0)
    }

    /// The same tile with a [`tag`](Self::tag) of yours.
    #[must_use]
    pub const fn with_tag(self, tag: u8) -> Self {
        Self { tag, ..self }
    }

    /// As a stage keeps it: a solid feature makes it a block, and air has no surface.
    pub(crate) fn settled(mut self) -> Self {
        if self.feature.is_some_and(Feature::is_solid) {
            self.shape = Shape::Solid;
        }
        if self.shape == Shape::Empty {
            self.surface = Surface::Plain;
        }
        self
    }

    /// The tile as seen in a mirror.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        match self.shape {
            Shape::Slope(incline, up) => {
                Self { shape: Shape::Slope(incline, up.reversed()), ..self }
            }
            _ => self,
        }
    }

    /// Numbers that stored checksums depend on: add to them, never change one.
    pub(crate) const fn code(self) -> [u8; 5] {
        let shape = match self.shape {
            Shape::Empty => 0,
            Shape::Solid => 1,
            Shape::OneWay => 2,
            Shape::Slope(incline, up) => 16 + 2 * incline as u8 + up as u8,
        };
        let surface = match self.surface {
            Surface::Plain => 0,
            Surface::Ice => 1,
            Surface::Spring => 2,
        };
        let feature = match self.feature {
            None => 0,
            Some(Feature::Goal) => 1,
            Some(Feature::Coin) => 2,
            Some(Feature::Spikes) => 3,
            Some(Feature::Key) => 4,
            Some(Feature::Door) => 5,
            Some(Feature::Checkpoint) => 6,
            Some(Feature::CoinBlock) => 7,
            Some(Feature::Item(item)) => 64 + item as u8,
            Some(Feature::ItemBlock(item)) => 128 + item as u8,
        };
        [shape, surface, self.water as u8 | (self.ladder as u8) << 1, feature, self.tag]
    }
}

impl From<Shape> for Tile {
    fn from(shape: Shape) -> Self {
        Self::shaped(shape)
    }
}

impl From<Feature> for Tile {
    fn from(feature: Feature) -> Self {
        Self::featuring(feature)
    }
}
