//! A level on its way to being played. Every reader fills one, and the last steps are common to all.

mod build;
mod ladders;
mod slips;
mod start;

use std::collections::BTreeMap;

use tilehop_core::{
    Cell, Enemy, Feature, Object, Point, Rect, Requirement, Shape, TILE, Thing, Tile, Tuning, World,
};

pub(crate) use self::build::no_room;
use crate::assumption::{Assumption, AssumptionKind};
use crate::finding::{Code, Finding, Severity, Source};
use crate::header::{Traveller, shift_object};
use crate::legend::Legend;
use crate::level::Level;
use crate::limits::{MAX_ENEMIES, MAX_THINGS};
use crate::meaning::Meaning;
use crate::meaning::things::plain_tile;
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
    pub things: BTreeMap<Cell, Thing>,
    pub has_too_many_things: bool,
    pub travellers: Vec<(Traveller, Option<Source>)>,
    pub objects: Vec<(Object, Option<Source>)>,
    /// Pixels in a tile, if the level says.
    pub tile_size: Option<f64>,
    /// Whether the legend was only found near a map with a header, which may have been made with it.
    pub legend_adds_only: bool,
    /// Whether it is an editor's or another game's file, whose player may move otherwise than ours.
    pub is_foreign: bool,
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
            things: BTreeMap::new(),
            has_too_many_things: false,
            travellers: Vec::new(),
            objects: Vec::new(),
            tile_size: None,
            legend_adds_only: false,
            is_foreign: true,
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

    /// Whether there is anything to stand on.
    pub fn has_footing(&self) -> bool {
        self.travellers.iter().any(|one| matches!(one.0, Traveller::Platform(_)))
            || self.tiles.iter().any(|tile| tile.shape != Shape::Empty)
    }

    /// Whether any cell has the feature, with or without settings.
    pub fn has(&self, feature: Feature) -> bool {
        let plain = self.things.values().filter_map(plain_tile);
        self.tiles.iter().copied().chain(plain).any(|tile| tile.feature == Some(feature))
    }

    /// Replaces a cell's tile and thing, and adds its start or enemy. A cell outside is passed over.
    #[inline]
    pub fn put(&mut self, cell: Cell, meaning: &Meaning) {
        if let Some(at) = self.offset(cell) {
            self.tiles[at] = meaning.tile;
            if meaning.thing.is_some() || !self.things.is_empty() {
                self.set_thing(cell, meaning.thing);
            }
            self.add_actors(cell, meaning);
        }
    }

    /// `cell` must be inside.
    pub fn set_thing(&mut self, cell: Cell, thing: Option<Thing>) {
        self.things.remove(&cell);
        let Some(thing) = thing else { return };
        if self.things.len() < MAX_THINGS {
            self.things.insert(cell, thing);
        } else if !std::mem::replace(&mut self.has_too_many_things, true) {
            let message = format!("the level has more than {MAX_THINGS} cells with things in them");
            let finding = Finding::new(Code::TooLarge, message).with_cell(cell);
            self.report.add(finding.with_help("use plain tiles, or split it into several levels"));
        }
    }

    #[inline]
    pub fn add_actors(&mut self, cell: Cell, meaning: &Meaning) {
        if meaning.start && self.starts.len() <= MAX_ENEMIES {
            self.starts.push(cell);
        }
        if let Some(facing) = meaning.enemy.filter(|_| self.enemies.len() <= MAX_ENEMIES) {
            self.enemies.push(Enemy::new(cell, facing));
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.columns * TILE, self.rows * TILE)
    }

    /// Adds the paths, signs, caves and rooms that are given outside the grid, in the editor's cells.
    pub fn add_placed(&mut self, settings: &Settings, travellers: &[Traveller], by: &str) {
        let origin = self.locator.origin;
        let shift = |rect: &mut Rect| {
            rect.x = rect.x.saturating_sub(origin.column.saturating_mul(TILE));
            rect.y = rect.y.saturating_sub(origin.row.saturating_mul(TILE));
        };
        for mut traveller in travellers.iter().cloned() {
            shift(&mut traveller.route_mut().rect);
            match traveller.fault(self.bounds()) {
                Some(fault) => self.report.add(Finding::unreadable(format!(
                    "{by} has a platform, flyer or saw that cannot work: {fault}"
                ))),
                None => self.travellers.push((traveller, None)),
            }
        }
        let mut look = settings.look.clone();
        look.signs.iter_mut().for_each(|sign| sign.cell = self.locator.stage_cell(sign.cell));
        look.caves.iter_mut().chain(&mut look.rooms).for_each(shift);
        self.settings.look.signs.append(&mut look.signs);
        self.settings.look.caves.append(&mut look.caves);
        self.settings.look.rooms.append(&mut look.rooms);
    }

    /// Adds requirements that another file or a property gives, in the editor's cells.
    pub fn add_requirements(&mut self, settings: &Settings, by: &str) {
        for &(mut requirement, _) in &settings.requirements {
            if let Requirement::Touch(zone) = &mut requirement {
                let Cell { column, row } = self.locator.origin;
                zone.x = zone.x.saturating_sub(column.saturating_mul(TILE));
                zone.y = zone.y.saturating_sub(row.saturating_mul(TILE));
            }
            match requirement.within(self.bounds()) {
                Some(inside) => self.settings.requirements.push((inside, None)),
                None => self.report.add(Finding::unreadable(format!(
                    "{by} requires a touch of cells that are not all within the level"
                ))),
            }
        }
    }

    /// Adds objects that another file or a property places, in the editor's cells.
    pub fn add_objects(&mut self, objects: &[(Object, Option<Source>)]) {
        let Cell { column, row } = self.locator.origin;
        let origin = Point::new(column.saturating_mul(TILE), row.saturating_mul(TILE));
        for (mut object, _) in objects.iter().cloned() {
            shift_object(&mut object, origin);
            self.objects.push((object, None));
        }
    }

    /// What a legend says of the level as a whole.
    pub fn apply(&mut self, legend: &Legend) {
        self.settings.open_top = legend.settings.open_top.or(self.settings.open_top);
        self.settings.fill_from(&legend.settings);
        let usual = self.settings.usual_tuning.take().unwrap_or_default();
        self.settings.usual_tuning = Some(usual.under(legend.settings.tuning.clone()));
        self.add_requirements(&legend.settings, &legend.name);
        if !self.legend_adds_only {
            self.add_placed(&legend.settings, &legend.travellers, &legend.name);
            self.add_objects(&legend.placed);
        } else {
            let name = &legend.name;
            let tables = [("paths", legend.travellers.len()), ("objects", legend.placed.len())];
            for (what, _) in tables.into_iter().filter(|table| table.1 > 0) {
                self.report
                    .note(format!("the {what} in {name} are left out, as the map has a header"));
            }
        }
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
                let is_goal = |thing: &Thing| plain_tile(thing) == Some(Feature::Goal.into());
                // A goal with a condition stays as it is, if it is in that very cell.
                self.things.retain(|&at, thing| (at == cell) == is_goal(thing));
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
        if let Some(what) = self.settings.not_modelled.take() {
            let help = "remove not_modelled from the header if it makes no difference";
            self.report
                .assume(&Assumption::new(AssumptionKind::LeftOut, what, help).not_modelled(), None);
        }
        // A huge level that is broken already is refused at once, not built to look for more faults.
        let is_hopeless = |draft: &Self| draft.report.has_error() && draft.tiles.len() > 1_000_000;
        let start = if is_hopeless(&self) { None } else { self.choose_start(&tuning) };
        self.settle_ladders();
        self.report_slips();
        self.report.close_assumptions(&self.settings.accept);
        let (world, spare_world) =
            if is_hopeless(&self) { (None, None) } else { self.build(start, tuning) };
        self.report.count_the_rest();
        let unmodelled_help = self.report.first_guess().map(str::to_owned);
        let Self {
            report: Report { mut findings, notes, assumes, entries, .. },
            settings,
            locator,
            ..
        } = self;
        let stage = world.as_ref().or(spare_world.as_ref()).map(World::stage);
        let unmodelled_help = unmodelled_help.or_else(|| Some(stage?.left_to_rules()?.to_owned()));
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
            accept: settings.accept,
            notes,
            findings,
            assumes,
            entries,
            size: (self.columns as u32, self.rows as u32),
            world,
            unmodelled_help,
            locator,
            tuning: settings.tuning,
            usual_tuning: settings.usual_tuning,
            own_tile_size: self.tile_size,
            spare_world,
            ..Level::default()
        }
    }

    /// One character cannot be a coin and water too, so a thing is in water when there is water
    /// above it, or water beside it and no air on either side.
    pub fn soak(&mut self) {
        if self.settings.flooded == Some(true) {
            self.tiles.iter_mut().for_each(|tile| tile.water |= tile.shape != Shape::Solid);
            // A gate that opens must leave no pocket of air.
            for cell in self.things.keys() {
                self.tiles[(cell.row * self.columns + cell.column) as usize].water = true;
            }
        }
        if self.settings.exact_water == Some(true) || !self.tiles.iter().any(|tile| tile.water) {
            return;
        }
        let actors = self.starts.iter().copied().chain(self.enemies.iter().map(|enemy| enemy.cell));
        let mut is_thing: Vec<bool> = self.tiles.iter().map(|&tile| tile != Tile::AIR).collect();
        let actors = actors.chain(self.things.keys().copied());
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
}
