//! The one way to make a stage, and so the one place where stages are checked.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::{
    Edges, Enemy, Faces, Foe, Index, Object, Omissions, Platform, Requirement, Stage, StageError,
    traits,
};
use crate::collision::Windows;
use crate::things::{self, Body};
use crate::{Cell, Facing, Feature, Rect, Shape, Surface, TILE, Thing, Tile};

/// Every step looks at each platform, so their number is bounded.
const MAX_PLATFORMS: usize = 4096;
/// Each may have a variable, and every state has a copy of each of those.
const MAX_THINGS: usize = 20_000;

/// Gathers a stage. Nothing fails before [`build`](Self::build), which reports the first fault.
///
/// ```
/// use tilehop_core::{Cell, StageBuilder, Tile};
///
/// let mut builder = StageBuilder::new(20, 10);
/// for column in 0..20 {
///     builder.tile(Cell::new(column, 9), Tile::SOLID);
/// }
/// builder.start(Cell::new(1, 8)).gravity_scale(0.5);
/// let stage = builder.build()?;
/// # Ok::<(), tilehop_core::StageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct StageBuilder {
    width: i32,
    height: i32,
    tiles: Vec<Tile>,
    start: Option<Cell>,
    enemies: Vec<Enemy>,
    platforms: Vec<Platform>,
    gravity_scale: f64,
    open_top: bool,
    things: BTreeMap<Cell, Thing>,
    foes: Vec<Foe>,
    objects: Vec<Object>,
    requirements: Vec<Requirement>,
    edges: Edges,
    facing: Facing,
    omissions: Omissions,
    fault: Option<StageError>,
}

impl StageBuilder {
    /// A grid of air. One that is too large takes no memory, and fails to build.
    pub fn new(width: usize, height: usize) -> Self {
        let fault = if width == 0 || height == 0 {
            Some(StageError::Empty)
        } else if width.max(height) > Stage::MAX_SIDE
            || width.saturating_mul(height) > Stage::MAX_CELLS
        {
            Some(StageError::TooLarge { width, height })
        } else {
            None
        };
        let (width, height) = if fault.is_some() { (0, 0) } else { (width, height) };
        Self {
            width: width as i32,
            height: height as i32,
            tiles: vec![Tile::AIR; width * height],
            start: None,
            enemies: Vec::new(),
            platforms: Vec::new(),
            gravity_scale: 1.0,
            open_top: false,
            things: BTreeMap::new(),
            foes: Vec::new(),
            objects: Vec::new(),
            requirements: Vec::new(),
            edges: Edges::default(),
            facing: Facing::Right,
            omissions: Omissions::default(),
            fault,
        }
    }

    /// Starts from a drawing in [`Tile::SYMBOLS`], with `P` for the start and `E` for an enemy
    /// that walks left. It is meant for string literals: lines are trimmed, and blank ones dropped.
    pub fn from_text(drawing: &str) -> Self {
        let rows = || drawing.lines().map(str::trim).filter(|row| !row.is_empty());
        let width = rows().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut builder = Self::new(width, rows().count());
        for (row, line) in (0..builder.height).zip(rows()) {
            for (column, symbol) in (0..).zip(line.chars()) {
                let cell = Cell::new(column, row);
                match (symbol.to_ascii_uppercase(), Tile::from_symbol(symbol)) {
                    (_, Some(tile)) => builder.tile(cell, tile),
                    ('P', _) if builder.start.is_some() => {
                        builder.fail(StageError::ManyStarts(cell))
                    }
                    ('P', _) => builder.start(cell),
                    ('E', _) => builder.enemy(Enemy::new(cell, Facing::Left)),
                    _ => builder.fail(StageError::UnknownSymbol(symbol, cell)),
                };
            }
        }
        builder
    }

    pub(super) fn copy_of(stage: &Stage, mirrored: bool) -> Self {
        let mut copy = Self {
            width: stage.width,
            height: stage.height,
            tiles: stage.tiles.clone(),
            start: Some(stage.start),
            enemies: stage.enemies.clone(),
            platforms: stage.platforms.clone(),
            gravity_scale: stage.gravity_scale,
            open_top: stage.open_top,
            things: stage.things.clone(),
            foes: stage.foes.clone(),
            objects: stage.objects.clone(),
            requirements: stage.requirements.clone(),
            edges: stage.edges,
            facing: stage.facing(),
            omissions: stage.omissions.clone(),
            fault: None,
        };
        if mirrored {
            copy.tiles.chunks_mut(stage.width as usize).for_each(<[Tile]>::reverse);
            copy.tiles.iter_mut().for_each(|tile| *tile = tile.mirrored());
            for enemy in &mut copy.enemies {
                *enemy = Enemy::new(stage.mirror_of(enemy.cell), enemy.facing.reversed());
            }
            let routes = copy.foes.iter_mut().map(|foe| &mut foe.route);
            for route in copy.platforms.iter_mut().chain(routes) {
                route.mirror(stage.bounds().width);
            }
            copy.objects.iter_mut().for_each(|object| object.mirror(stage.bounds().width));
            for requirement in &mut copy.requirements {
                if let Requirement::Touch(zone) = requirement {
                    zone.x = stage.bounds().width - zone.right();
                }
            }
            let mirror = |(cell, thing): (Cell, &Thing)| (stage.mirror_of(cell), thing.mirrored());
            copy.things = stage.things().map(mirror).collect();
            (copy.edges, copy.facing) = (copy.edges.mirrored(), copy.facing.reversed());
        }
        copy
    }

    /// Puts a tile in a cell, in place of what was there.
    pub fn tile(&mut self, cell: Cell, tile: Tile) -> &mut Self {
        if self.admit(cell) {
            self.tiles[(cell.row * self.width + cell.column) as usize] = tile.settled();
            self.things.remove(&cell);
        }
        self
    }

    /// Puts a thing in a cell, in place of any other and of the tile's feature. The tile keeps its
    /// water, ladder and tag. It becomes solid if the thing can be, unless it is one-way.
    pub fn thing(&mut self, cell: Cell, thing: Thing) -> &mut Self {
        if !self.admit(cell) {
            return self;
        }
        let under = self.tiles[(cell.row * self.width + cell.column) as usize];
        self.tile(cell, thing.tile_over(under));
        if thing.as_tile().is_some() {
            return self;
        }
        if self.things.len() == MAX_THINGS {
            let fault =
                "a stage may have at most 20,000 things: use plain tiles, or split it".into();
            return self.fail(StageError::Thing { cell, fault });
        }
        self.things.insert(cell, thing);
        self
    }

    /// Adds a flyer or a saw. Its horizontal measures are rounded to the lattice.
    pub fn foe(&mut self, mut foe: Foe) -> &mut Self {
        let index = self.foes.len();
        let too_many = (index == MAX_PLATFORMS).then_some("a stage may have at most 4,096");
        if let Some(fault) = too_many.or_else(|| foe.fault(self.bounds())) {
            return self.fail(StageError::Foe { index, fault });
        }
        foe.route.round_to_lattice();
        self.foes.push(foe);
        self
    }

    /// Adds an object for a game's own rules.
    pub fn object(&mut self, object: Object) -> &mut Self {
        let index = self.objects.len();
        if let Some(fault) = object.fault(index) {
            return self.fail(StageError::Object { index, fault });
        }
        self.objects.push(object);
        self
    }

    /// Adds something that every winning run is meant to do. A box is grown to whole cells.
    pub fn require(&mut self, requirement: Requirement) -> &mut Self {
        let index = self.requirements.len();
        let fault = match requirement.within(self.bounds()) {
            None => "what is to be touched must lie within the stage",
            Some(known) if self.requirements.contains(&known) => return self,
            Some(_) if index == Stage::MAX_REQUIREMENTS => "a stage may have at most 256",
            Some(new) => {
                self.requirements.push(new);
                return self;
            }
        };
        self.fail(StageError::Requirement { index, fault })
    }

    /// Takes out the moving platforms, to add others.
    #[doc(hidden)]
    pub fn clear_platforms(&mut self) -> &mut Self {
        self.platforms.clear();
        self
    }

    /// Says what the edges do.
    pub const fn edges(&mut self, edges: Edges) -> &mut Self {
        self.edges = edges;
        self
    }

    /// Sets the way that the player faces on appearing. It is to the right at first.
    pub const fn facing(&mut self, facing: Facing) -> &mut Self {
        self.facing = facing;
        self
    }

    /// Sets the cell at whose bottom centre the player starts.
    pub fn start(&mut self, cell: Cell) -> &mut Self {
        if self.admit(cell) {
            self.start = Some(cell);
        }
        self
    }

    /// Adds a walking enemy.
    pub fn enemy(&mut self, enemy: Enemy) -> &mut Self {
        if self.admit(enemy.cell) {
            self.enemies.push(enemy);
        }
        self
    }

    /// Adds a moving platform. Its horizontal measures are rounded to the lattice.
    pub fn platform(&mut self, mut platform: Platform) -> &mut Self {
        let index = self.platforms.len();
        let too_many = (index == MAX_PLATFORMS).then_some("a stage may have at most 4,096");
        if let Some(fault) = too_many.or_else(|| platform.fault(self.bounds())) {
            return self.fail(StageError::Platform { index, fault });
        }
        platform.round_to_lattice();
        self.platforms.push(platform);
        self
    }

    /// Multiplies the tuning's gravity, by 0.01 to 16. Launch speeds stay, so less means higher jumps.
    pub fn gravity_scale(&mut self, scale: f64) -> &mut Self {
        if !(0.01..=16.0).contains(&scale) {
            return self.fail(StageError::GravityScale(scale));
        }
        self.gravity_scale = scale;
        self
    }

    /// Lets the player go above the first row.
    pub fn open_top(&mut self, open: bool) -> &mut Self {
        self.open_top = open;
        self
    }

    /// Sets [`Stage::not_modelled`]. `None` says that the stage is the whole level.
    pub fn not_modelled(&mut self, what: Option<&str>) -> &mut Self {
        self.omissions.not_modelled = what.map(String::from);
        self
    }

    /// Makes any tag count as [`Stage::left_to_rules`], as a file's do.
    #[doc(hidden)]
    pub const fn tags_need_rules(&mut self) -> &mut Self {
        self.omissions.tags_need_rules = true;
        self
    }

    /// The finished stage.
    ///
    /// # Errors
    /// The first thing that was wrong with the size or with any call, a thing that lacks its
    /// partner, or a missing start.
    pub fn build(mut self) -> Result<Stage, StageError> {
        if let Some((cell, fault)) = things::first_fault(&self.things) {
            self.fail(StageError::Thing { cell, fault });
        }
        match (self.fault.take(), self.start) {
            (Some(fault), _) => Err(fault),
            (None, None) => Err(StageError::NoStart),
            (None, Some(start)) => Ok(self.assemble(start)),
        }
    }

    pub(super) fn assemble(mut self, start: Cell) -> Stage {
        let width = self.width as usize;
        let under_ladder = |at: usize| at >= width && self.tiles[at - width].ladder;
        let mut traits: Vec<u8> = self
            .tiles
            .iter()
            .enumerate()
            .map(|(at, &tile)| traits_of(tile, under_ladder(at)))
            .collect();
        for (cell, _) in self.things.iter().filter(|(_, thing)| thing.kind().body == Body::Gate) {
            traits[(cell.row * self.width + cell.column) as usize] |= traits::DOOR;
        }
        self.enemies.sort_unstable();
        let mut stage = Stage {
            width: self.width,
            height: self.height,
            tiles: self.tiles,
            all_traits: traits.iter().fold(0, |all, traits| all | traits),
            traits,
            windows: Windows::default(),
            index: Index::default(),
            start,
            enemies: self.enemies,
            platforms: self.platforms,
            gravity_scale: self.gravity_scale,
            open_top: self.open_top,
            things: self.things,
            foes: self.foes,
            objects: self.objects,
            requirements: self.requirements,
            edges: self.edges,
            faces: Faces(self.facing),
            omissions: self.omissions,
        };
        stage.omissions.left_to_rules = stage.find_left_to_rules();
        stage.windows = Windows::of(&stage);
        stage.index = Index::of(&stage);
        stage
    }

    const fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width * TILE, self.height * TILE)
    }

    fn admit(&mut self, cell: Cell) -> bool {
        let inside = (0..self.width).contains(&cell.column) && (0..self.height).contains(&cell.row);
        if !inside {
            self.fail(StageError::Outside(cell));
        }
        inside
    }

    fn fail(&mut self, fault: StageError) -> &mut Self {
        self.fault.get_or_insert(fault);
        self
    }
}

fn traits_of(tile: Tile, under_ladder: bool) -> u8 {
    let shape = match tile.shape {
        Shape::Empty if tile.ladder && !under_ladder => traits::ONE_WAY,
        Shape::Empty => 0,
        Shape::Solid => traits::SOLID,
        Shape::OneWay => traits::ONE_WAY,
        Shape::Slope(..) => traits::SLOPE,
    };
    let when = |holds: bool, bit: u8| if holds { bit } else { 0 };
    shape
        | when(tile.feature == Some(Feature::Door), traits::DOOR)
        | when(tile.water, traits::WATER)
        | when(tile.ladder, traits::LADDER)
        | when(tile.feature.is_some(), traits::FEATURE)
        | when(tile.surface != Surface::Plain, traits::SPECIAL_SURFACE)
}
