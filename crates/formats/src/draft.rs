//! A level on its way to being played. Every reader fills one, and the last steps are common to all.

use std::collections::HashSet;

use tilehop_core::{
    Cell, Enemy, Feature, Platform, Rect, Shape, Stage, StageBuilder, StageError, TILE, Tile,
    Tuning, World, WorldError,
};

use crate::finding::{Code, Finding, Severity, Source};
use crate::legend::Legend;
use crate::level::Level;
use crate::limits::MAX_ENEMIES;
use crate::meaning::Meaning;
use crate::place::Locator;
use crate::report::Report;
use crate::settings::Settings;

/// What to do unless there is exactly one start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Starts {
    Demanded,
    Guessed,
    /// Guessed, and in the bottom four rows if possible, so as not to be on a roof.
    GuessedLow,
}

#[derive(Debug)]
pub(crate) struct Draft {
    pub columns: i32,
    pub rows: i32,
    pub tiles: Vec<Tile>,
    pub starts: Vec<Cell>,
    pub start_rule: Starts,
    pub enemies: Vec<Enemy>,
    pub platforms: Vec<(Platform, Option<Source>)>,
    pub settings: Settings,
    pub report: Report,
    pub locator: Locator,
}

impl Draft {
    /// All air. The size must have been checked against the limits.
    pub fn new((columns, rows): (u32, u32), start_rule: Starts) -> Self {
        Self {
            columns: columns as i32,
            rows: rows as i32,
            tiles: vec![Tile::AIR; columns as usize * rows as usize],
            starts: Vec::new(),
            start_rule,
            enemies: Vec::new(),
            platforms: Vec::new(),
            settings: Settings::default(),
            report: Report::default(),
            locator: Locator::default(),
        }
    }

    pub fn offset(&self, cell: Cell) -> Option<usize> {
        let inside = (0..self.columns).contains(&cell.column) && (0..self.rows).contains(&cell.row);
        inside.then(|| (cell.row * self.columns + cell.column) as usize)
    }

    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.offset(cell).map(|at| self.tiles[at])
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        self.tile(cell).is_some_and(|tile| tile.shape == Shape::Solid)
    }

    /// Replaces a cell's tile, and adds its start or enemy. A cell outside is passed over.
    #[inline]
    pub fn put(&mut self, cell: Cell, meaning: Meaning) {
        if let Some(at) = self.offset(cell) {
            self.tiles[at] = meaning.tile;
            self.add_actors(cell, meaning);
        }
    }

    #[inline]
    pub fn add_actors(&mut self, cell: Cell, meaning: Meaning) {
        if meaning.start && self.starts.len() <= MAX_ENEMIES {
            self.starts.push(cell);
        }
        if let Some(facing) = meaning.enemy.filter(|_| self.enemies.len() <= MAX_ENEMIES) {
            self.enemies.push(Enemy::new(cell, facing));
        }
    }

    /// Whether the stage would take a platform.
    pub fn try_platform(&self, platform: &Platform) -> Result<(), &'static str> {
        platform.fault(Rect::new(0, 0, self.columns * TILE, self.rows * TILE)).map_or(Ok(()), Err)
    }

    /// The start, goal and open top that a legend gives outright.
    pub fn apply(&mut self, legend: &Legend) {
        self.settings.open_top = legend.open_top.unwrap_or(self.settings.open_top);
        for (what, given) in [("start", legend.start), ("goal", legend.goal)] {
            let Some(given) = given else { continue };
            let cell = self.locator.stage_cell(given);
            let spot = format!("column {}, row {}", given.column, given.row);
            let Some(at) = self.offset(cell) else {
                self.report.add(Finding::unreadable(format!(
                    "{} puts the {what} at {spot}, outside the level",
                    legend.name
                )));
                continue;
            };
            self.report.note(format!("{what}: {spot}, by {}", legend.name));
            if what == "start" {
                self.starts = vec![cell];
            } else {
                self.tiles.iter_mut().for_each(|tile| {
                    tile.feature = tile.feature.filter(|&old| old != Feature::Goal)
                });
                (self.tiles[at].shape, self.tiles[at].feature) =
                    (Shape::Empty, Some(Feature::Goal));
            }
        }
    }

    pub fn finish(mut self, tuning: Result<Tuning, Finding>) -> Level {
        let tuning = tuning.unwrap_or_else(|finding| {
            self.report.add(finding);
            Tuning::default()
        });
        // A huge level that is broken already is refused at once, not built to look for more faults.
        let is_hopeless = |draft: &Self| draft.report.has_error() && draft.tiles.len() > 1_000_000;
        let start = if is_hopeless(&self) { None } else { self.choose_start(&tuning) };
        let (world, spare_world) =
            if is_hopeless(&self) { (None, None) } else { self.build(start, tuning) };
        self.report.count_the_rest();
        let Self {
            report: Report { mut findings, notes, unmodelled_help, .. },
            settings,
            locator,
            ..
        } = self;
        for finding in &mut findings {
            if let (Some(cell), None) = (finding.cell, &finding.source) {
                finding.source = locator.locate(cell).source;
            }
            if settings.allow.iter().any(|code| code == finding.code.as_str()) {
                finding.severity = Severity::Note;
            }
        }
        findings.sort_by_key(|finding| {
            finding.source.as_ref().map_or((u32::MAX, 0), |at| (at.line, at.column))
        });
        Level {
            title: settings.title,
            look: settings.look,
            allow: settings.allow,
            notes,
            findings,
            size: (self.columns as u32, self.rows as u32),
            world,
            unmodelled_help,
            locator,
            tuning: settings.tuning,
            usual_tuning: settings.usual_tuning,
            spare_world,
            ..Level::default()
        }
    }

    /// One character cannot be a coin and water too, so a thing is in water when there is water
    /// above it, or water beside it and no air on either side.
    pub fn soak(&mut self) {
        if self.settings.flooded {
            self.tiles.iter_mut().for_each(|tile| tile.water |= tile.shape != Shape::Solid);
        }
        if self.settings.exact_water || !self.tiles.iter().any(|tile| tile.water) {
            return;
        }
        let actors = self.starts.iter().copied().chain(self.enemies.iter().map(|enemy| enemy.cell));
        let mut is_thing: Vec<bool> = self.tiles.iter().map(|&tile| tile != Tile::AIR).collect();
        actors.filter_map(|cell| self.offset(cell)).for_each(|at| is_thing[at] = true);
        let columns = self.columns as usize;
        for start in (0..self.tiles.len()).step_by(columns) {
            let (above, below) = self.tiles.split_at_mut(start);
            let (above, row) = (&above[start.saturating_sub(columns)..], &mut below[..columns]);
            let is_dry_thing = |row: &[Tile], at: usize| {
                is_thing[start + at] && !row[at].water && row[at].shape != Shape::Solid
            };
            for (at, over) in above.iter().enumerate() {
                row[at].water |= over.water && is_dry_thing(row, at);
            }
            let mut at = 0;
            while at < columns {
                let end = (at..columns).find(|&end| !is_dry_thing(row, end)).unwrap_or(columns);
                let sides = [at.checked_sub(1), Some(end)]
                    .map(|side| *side.and_then(|side| row.get(side)).unwrap_or(&Tile::SOLID));
                if sides.iter().any(|side| side.water)
                    && sides.iter().all(|side| side.water || side.shape == Shape::Solid)
                {
                    row[at..end].iter_mut().for_each(|tile| tile.water = true);
                }
                at = end + 1;
            }
        }
    }

    fn choose_start(&mut self, tuning: &Tuning) -> Option<Cell> {
        let first = self.starts.first().copied();
        match (self.start_rule, first) {
            (Starts::Demanded, None) => self.report.add(
                Finding::new(Code::NoStart, "the level has no start")
                    .with_help("put a P in the cell where the player begins"),
            ),
            (Starts::Demanded, Some(first)) => {
                let line = self.locator.locate(first).source.map_or(0, |source| source.line);
                for &cell in &self.starts[1..] {
                    self.report.add_with(Code::ManyStarts, || {
                        let message = format!("this is another start; the first is on line {line}");
                        Finding::new(Code::ManyStarts, message)
                            .with_help("keep one P, or make this a checkpoint, C")
                            .with_cell(cell)
                    });
                }
            }
            (_, Some(first)) if self.starts.len() > 1 => {
                let message = format!(
                    "start: there are {}, so the first is used, at {}",
                    self.starts.len(),
                    self.locator.locate(first)
                );
                self.report.guess(
                    message,
                    "keep one, or write start = [column, row] in a legend",
                    Some(first),
                );
            }
            (_, Some(_)) => {}
            (_, None) => return self.guess_start(tuning),
        }
        first
    }

    fn guess_start(&mut self, tuning: &Tuning) -> Option<Cell> {
        const HELP: &str =
            "mark the start in the level, or write start = [column, row] in a legend";
        let enemies: HashSet<_> = self.enemies.iter().map(|enemy| enemy.cell).collect();
        let is_free = |cell: Cell| {
            self.tile(cell).is_some_and(|tile| {
                matches!(tile.shape, Shape::Empty | Shape::OneWay)
                    && !matches!(tile.feature, Some(Feature::Spikes | Feature::Goal))
            })
        };
        let has_room = |&cell: &Cell| {
            is_free(cell)
                && !enemies.contains(&cell)
                && cell.standing(tuning.width(), tuning.height()).cells().all(is_free)
        };
        let has_floor = |cell: &Cell| {
            self.tile(cell.offset(0, 1))
                .is_some_and(|floor| matches!(floor.shape, Shape::Solid | Shape::OneWay))
        };
        let (columns, rows) = (self.columns, self.rows);
        let from_the_left = |top: i32| {
            (0..columns)
                .flat_map(move |column| (top..rows).rev().map(move |row| Cell::new(column, row)))
        };
        let low =
            (self.start_rule == Starts::GuessedLow).then(|| from_the_left((self.rows - 4).max(0)));
        let standing =
            low.into_iter().flatten().chain(from_the_left(0)).filter(has_floor).find(has_room);
        let (cell, what) = match standing {
            Some(cell) => (Some(cell), "the leftmost place to stand"),
            None => (
                from_the_left(0).find(has_room),
                "the leftmost free cell, as there is nowhere to stand",
            ),
        };
        let Some(cell) = cell else {
            let help =
                "say which tiles are air in a legend; `inspect` lists what was taken for solid";
            self.report.add(
                Finding::new(Code::NoStart, "the level has no start, and no room for one")
                    .with_help(help),
            );
            return None;
        };
        self.report.guess(
            format!("start: none is marked, so it is {what}, {}", self.locator.locate(cell)),
            HELP,
            Some(cell),
        );
        Some(cell)
    }

    fn stage(&self, start: Cell) -> Result<Stage, Finding> {
        if self.enemies.len() > MAX_ENEMIES {
            return Err(Finding::new(
                Code::TooLarge,
                format!("the level has more than {MAX_ENEMIES} enemies"),
            ));
        }
        let mut builder = StageBuilder::new(self.columns as usize, self.rows as usize);
        for (row, tiles) in (0..).zip(self.tiles.chunks(self.columns.max(1) as usize)) {
            for (column, &tile) in (0..).zip(tiles).filter(|(_, tile)| **tile != Tile::AIR) {
                builder.tile(Cell::new(column, row), tile);
            }
        }
        builder
            .start(start)
            .open_top(self.settings.open_top)
            .gravity_scale(self.settings.gravity_scale.unwrap_or(1.0));
        for &enemy in &self.enemies {
            builder.enemy(enemy);
        }
        for (platform, _) in &self.platforms {
            builder.platform(platform.clone());
        }
        builder.build().map_err(|error| {
            let finding = Finding::unreadable(error.to_string());
            match error {
                StageError::Platform { index, .. } => {
                    Finding { source: self.platforms[index].1.clone(), ..finding }
                }
                _ => finding,
            }
        })
    }

    /// The world; or, if only the player's size is in the way, a spare one for other tunings.
    fn build(&mut self, start: Option<Cell>, tuning: Tuning) -> (Option<World>, Option<World>) {
        self.soak();
        if self.tiles.iter().any(|tile| tile.tag != 0) {
            self.report.could_help("tagged tiles do what their game's own rules say");
        }
        // With no start the stage is still built, to find its other faults in the same pass.
        let stage =
            self.stage(start.unwrap_or_default()).map_err(|finding| self.report.add(finding));
        let (Ok(stage), Some(start)) = (stage, start) else { return (None, None) };
        let is_sound = !self.report.has_error();
        match World::new(stage, tuning.clone()) {
            Ok(world) => (is_sound.then_some(world), None),
            Err(error) => {
                self.report.add(no_room(&error, &tuning, &self.locator));
                let speck = || {
                    Tuning::default()
                        .to_builder()
                        .set("width", 0.125)?
                        .set("height", 0.125)?
                        .build()
                };
                let spare = || World::new(self.stage(start).ok()?, speck().ok()?).ok();
                (None, is_sound.then(spare).flatten())
            }
        }
    }
}

pub(crate) fn no_room(error: &WorldError, tuning: &Tuning, locator: &Locator) -> Finding {
    let &WorldError::SpawnInSolid { spawn, solid } = error else {
        return Finding::unreadable(error.to_string());
    };
    let (place, tiles) = (locator.locate(spawn), |length| f64::from(length) / f64::from(TILE));
    let obstacle = if spawn == solid {
        "a solid".to_owned()
    } else {
        format!("the solid at {}", locator.locate(solid))
    };
    let help = format!(
        "move it to where a body {} by {} tiles has room",
        tiles(tuning.width()),
        tiles(tuning.height())
    );
    let finding = Finding::new(
        Code::StartInSolid,
        format!("a player who starts at {place} is inside {obstacle}"),
    );
    Finding { source: place.source, ..finding.with_help(help).with_cell(spawn) }
}
