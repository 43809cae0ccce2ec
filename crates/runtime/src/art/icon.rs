//! Sprites, turned, dyed or resized as they are first needed.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use tilehop_assets::{MECHANICS, MECHANICS_ROWS, Sheet, THINGS};
use tilehop_core::{Hazard, Item, Side};

use super::recent::Recent;
use super::sheets::{Cells, Sheets};
use super::{Art, Dye, FRAMES, Pose, Sprite, Theme};
use crate::Image;
use crate::color::scale;

/// In play, half as many would hardly be made again more often. Keeping all would let a long game
/// grow.
const MOST_KEPT: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Row {
    Things(Sprite),
    Mechanics(u32),
    Player(Pose),
    Walking(Theme),
    Stomped(Theme),
}

/// Which picture, and how it is to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Icon {
    row: Row,
    /// The theme whose own version is drawn, if it has one.
    theme: Option<Theme>,
    frame: u32,
    facing: Side,
    mirrored: bool,
    dye: Option<Dye>,
    is_spent: bool,
    /// In pixels, where it is not a tile.
    size: Option<(u32, u32)>,
}

impl Icon {
    const fn new(row: Row) -> Self {
        Self {
            row,
            theme: None,
            frame: 0,
            facing: Side::Top,
            mirrored: false,
            dye: None,
            is_spent: false,
            size: None,
        }
    }

    pub const fn player(pose: Pose) -> Self {
        Self::new(Row::Player(pose))
    }

    pub const fn walking(theme: Theme) -> Self {
        Self::new(Row::Walking(theme))
    }

    pub const fn stomped(theme: Theme) -> Self {
        Self::new(Row::Stomped(theme))
    }

    /// The row that is called `name` and then `suffix`, if there is one.
    pub fn find(name: &str, suffix: &str) -> Option<Self> {
        let row = MECHANICS_ROWS.iter().position(|row| row.strip_suffix(suffix) == Some(name))?;
        Some(Self::new(Row::Mechanics(row as u32)))
    }

    /// The row with this name, or else the placeholder.
    pub fn named(name: &str) -> Self {
        Self::find(name, "").unwrap_or(Self::new(Row::Mechanics(0)))
    }

    pub fn of_hazard(hazard: &Hazard) -> Self {
        let stompable = hazard.enemy.and_then(|_| Self::find(hazard.name, ""));
        stompable.or_else(|| Self::find(hazard.name, " hazard")).unwrap_or(Self::named("unknown"))
    }

    /// The mark that goes with its dye, for those who cannot tell the colours apart.
    pub fn mark(self) -> Option<Self> {
        let mark = self.dye?.mark();
        Some(Self::named(if mark < 4 { "marks" } else { "more marks" }).frame(mark))
    }

    pub const fn frame(self, frame: u32) -> Self {
        Self { frame: frame % FRAMES as u32, ..self }
    }

    /// Pictures are drawn facing up.
    pub const fn facing(self, facing: Side) -> Self {
        Self { facing, ..self }
    }

    pub const fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    pub const fn themed(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    pub const fn dyed(self, dye: Option<Dye>) -> Self {
        Self { dye, ..self }
    }

    /// The look of a player with no dash left. It is a tint, so a user's art needs no new rows.
    pub const fn spent(self, is_spent: bool) -> Self {
        Self { is_spent, ..self }
    }

    pub const fn sized(self, width: u32, height: u32) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// `source`, turned and coloured.
    fn restyle(self, source: &Image) -> Image {
        let (width, height) = match self.facing {
            Side::Top | Side::Bottom => (source.width(), source.height()),
            Side::Left | Side::Right => (source.height(), source.width()),
        };
        Image::from_premultiplied(width, height, |x, y| {
            let x = if self.mirrored { width - 1 - x } else { x };
            // Flips and not turns, so that the light still comes from above or from the left.
            let pixel = match self.facing {
                Side::Top => source.pixel(x, y),
                Side::Bottom => source.pixel(x, height - 1 - y),
                Side::Left => source.pixel(y, x),
                Side::Right => source.pixel(y, width - 1 - x),
            };
            let pixel = self.dye.map_or(pixel, |dye| dye.apply(pixel));
            if self.is_spent { bluish(pixel) } else { pixel }
        })
    }
}

impl From<Sprite> for Icon {
    fn from(sprite: Sprite) -> Self {
        Self::new(Row::Things(sprite))
    }
}

impl From<Item> for Icon {
    fn from(item: Item) -> Self {
        match item {
            Item::Speed => Sprite::SpeedItem.into(),
            Item::DoubleJump => Sprite::JumpItem.into(),
            Item::Dash => Self::named("dash"),
            Item::WallJump => Self::named("wall-jump"),
            _ => Sprite::Gem.into(),
        }
    }
}

#[derive(Default)]
pub(super) struct Icons {
    sheet: OnceLock<Cells>,
    /// For the rows that a user's sheet lacks.
    builtin: OnceLock<Cells>,
    kept: Mutex<Recent<Icon, Arc<Image>, MOST_KEPT>>,
}

impl Art {
    pub(crate) fn icon(&self, icon: Icon) -> Arc<Image> {
        let mut kept = self.0.icons.kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.get_or_make(icon, || Arc::new(self.make(icon)))
    }

    /// The plants that stand out of the water, where they are not those of the theme's sheet.
    pub(crate) fn dry_plants(&self, theme: Theme) -> Option<Icon> {
        self.themed(theme, "plants", theme.sheets().0)
    }

    /// The row `THEME NAME`, which takes the place of a picture in `sheet`. A built-in row never
    /// takes the place of a picture that the user drew.
    fn themed(&self, theme: Theme, name: &str, sheet: &Sheet) -> Option<Icon> {
        let is_it = |row: &&str| row.split_once(' ') == Some((theme.name(), name));
        let row = MECHANICS_ROWS.iter().position(is_it)? as u32;
        let is_users = self.0.sheets.has_replaced(&MECHANICS) && row < self.mechanics().rows;
        (is_users || !self.0.sheets.has_replaced(sheet)).then(|| Icon::new(Row::Mechanics(row)))
    }

    fn mechanics(&self) -> &Cells {
        self.0.icons.sheet.get_or_init(|| self.cells(&MECHANICS))
    }

    fn make(&self, icon: Icon) -> Image {
        let themed = icon.theme.and_then(|theme| match icon.row {
            Row::Things(Sprite::Burr) => self.themed(theme, "burr", &THINGS),
            Row::Mechanics(row) => self.themed(theme, MECHANICS_ROWS[row as usize], &MECHANICS),
            _ => None,
        });
        let source = match themed.unwrap_or(icon).row {
            Row::Things(sprite) => self.sprite(sprite, icon.frame).clone(),
            Row::Player(pose) => self.player(pose, icon.frame).clone(),
            Row::Walking(theme) => self.enemy(theme, icon.frame).clone(),
            Row::Stomped(theme) => self.ground(theme).enemy[FRAMES].clone(),
            Row::Mechanics(row) => {
                let mut cells = self.mechanics();
                if row >= cells.rows {
                    cells =
                        self.0.icons.builtin.get_or_init(|| Sheets::default().cells(&MECHANICS));
                }
                cells.get(icon.frame, row)
            }
        };
        let (width, height) = icon.size.unwrap_or((self.0.tile, self.0.tile));
        icon.restyle(&source).resized(width.max(1), height.max(1))
    }
}

fn bluish(pixel: u32) -> u32 {
    pixel & 0xff00_00ff | scale(pixel & 0xff_0000, 130) | scale(pixel & 0xff00, 215)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_with_no_picture_gets_the_placeholder() {
        assert_eq!(MECHANICS_ROWS[0], "unknown");
        assert_eq!(Icon::named("no such thing"), Icon::named("unknown"));
        assert_ne!(Icon::named("gate"), Icon::named("unknown"));
        assert_eq!(Icon::find("gate", " gone"), Some(Icon::named("gate gone")));
        assert_eq!(Icon::find("gate", " on"), None);
    }
}
