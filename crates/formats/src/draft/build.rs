//! From a draft to a world, and the core's refusals in the words of the level's author.

use tilehop_core::{
    Cell, Facing, Stage, StageBuilder, StageError, TILE, Thing, Tile, Tuning, World, WorldError,
};

use super::Draft;
use crate::finding::{Code, Finding, quoted};
use crate::header::Traveller;
use crate::limits::{MAX_ENEMIES, MAX_PLATFORMS};
use crate::meaning::things::plain_tile;
use crate::place::Locator;

impl Draft {
    fn stage(&self, start: Cell) -> Result<Stage, Finding> {
        if self.enemies.len() > MAX_ENEMIES {
            return Err(Finding::new(
                Code::TooLarge,
                format!("the level has more than {MAX_ENEMIES} enemies"),
            ));
        }
        let foes = self.travellers.iter().filter(|one| matches!(one.0, Traveller::Foe(_))).count();
        let counts = [
            ("moving platforms", self.travellers.len() - foes),
            ("flyers and saws", foes),
            ("objects for its rules", self.objects.len()),
        ];
        if let Some((what, _)) = counts.iter().find(|count| count.1 > MAX_PLATFORMS) {
            let message = format!("the level has more than {MAX_PLATFORMS} {what}");
            return Err(
                Finding::new(Code::TooLarge, message).with_help("split it into several levels")
            );
        }
        let mut builder = StageBuilder::new(self.columns as usize, self.rows as usize);
        for (row, tiles) in (0..).zip(self.tiles.chunks(self.columns.max(1) as usize)) {
            for (column, &tile) in (0..).zip(tiles).filter(|(_, tile)| **tile != Tile::AIR) {
                builder.tile(Cell::new(column, row), tile);
            }
        }
        builder
            .start(start)
            .not_modelled(self.report.first_guess())
            .tags_need_rules()
            .open_top(self.settings.open_top == Some(true))
            .edges(self.settings.edges())
            .facing(self.settings.facing.unwrap_or(Facing::Right))
            .gravity_scale(self.settings.gravity_scale.unwrap_or(1.0));
        for &enemy in &self.enemies {
            builder.enemy(enemy);
        }
        for (&cell, &thing) in &self.things {
            builder.thing(cell, thing);
        }
        for (traveller, _) in &self.travellers {
            match traveller.clone() {
                Traveller::Platform(platform) => builder.platform(platform),
                Traveller::Foe(foe) => builder.foe(foe),
            };
        }
        for (object, _) in &self.objects {
            builder.object(object.clone());
        }
        for (requirement, source) in &self.settings.requirements {
            if requirement.within(self.bounds()).is_none() {
                let (columns, rows) = (self.columns, self.rows);
                let help =
                    format!("the level has {columns} columns and {rows} rows, counted from 0");
                let finding =
                    Finding::unreadable("what is to be touched is not all within the level");
                return Err(Finding { source: source.clone(), ..finding.with_help(help) });
            }
            builder.require(*requirement);
        }
        builder.build().map_err(|error| self.refusal(&error))
    }

    /// What is wrong with its things, taken by themselves.
    pub fn thing_fault(&self) -> Option<Finding> {
        if self.has_too_many_things {
            return Some(Finding::unreadable("there are too many").with_help("split the level"));
        }
        let mut builder = StageBuilder::new(self.columns as usize, self.rows as usize);
        for (&cell, &thing) in &self.things {
            builder.thing(cell, thing);
        }
        builder.start(Cell::default());
        builder.build().err().map(|error| self.refusal(&error))
    }

    fn refusal(&self, error: &StageError) -> Finding {
        let (is_foe, index) = match *error {
            StageError::Platform { index, .. } => (false, index),
            StageError::Foe { index, .. } => (true, index),
            StageError::Object { index, fault } => {
                let (object, source) = &self.objects[index];
                let message =
                    format!("object {}, of the kind {}: {fault}", index + 1, quoted(&object.kind));
                return Finding { source: source.clone(), ..Finding::unreadable(message) };
            }
            StageError::Requirement { .. } => {
                let message =
                    format!("the level has more than {} requirements", Stage::MAX_REQUIREMENTS);
                return Finding::new(Code::TooLarge, message);
            }
            StageError::Thing { cell, ref fault } => {
                let (what, help) = fault.split_once(": ").unzip();
                let message = format!("{}: {}", self.locator.locate(cell), what.unwrap_or(fault));
                let finding = Finding::unreadable(message).with_cell(cell);
                return help.into_iter().fold(finding, Finding::with_help);
            }
            _ => return Finding::unreadable(error.to_string()),
        };
        let mut alike =
            self.travellers.iter().filter(|one| matches!(one.0, Traveller::Foe(_)) == is_foe);
        let source = alike.nth(index).and_then(|one| one.1.clone());
        Finding { source, ..Finding::unreadable(error.to_string()) }
    }

    /// The world; or, if only the player's size is in the way, a spare one for other tunings.
    pub(super) fn build(
        &mut self,
        start: Option<Cell>,
        tuning: Tuning,
    ) -> (Option<World>, Option<World>) {
        self.soak();
        // With no start the stage is still built, to find its other faults in the same pass.
        let stage =
            self.stage(start.unwrap_or_default()).map_err(|finding| self.report.add(finding));
        let (Ok(stage), Some(start)) = (stage, start) else { return (None, None) };
        let is_sound = !self.report.has_error();
        match World::new(stage, tuning.clone()) {
            Ok(world) => (is_sound.then_some(world), None),
            Err(error) => {
                let thing_at = |cell| self.things.get(&cell);
                self.report.add(no_room(&error, &tuning, &self.locator, thing_at));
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

pub(crate) fn no_room<'a>(
    error: &WorldError,
    tuning: &Tuning,
    locator: &Locator,
    thing_at: impl Fn(Cell) -> Option<&'a Thing>,
) -> Finding {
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
    let comes = match thing_at(spawn).filter(|thing| plain_tile(thing).is_none()) {
        Some(thing) => format!("comes out of \"{thing}\""),
        None => "starts".to_owned(),
    };
    let message = format!("a player who {comes} at {place} is inside {obstacle}");
    let finding = Finding::new(Code::StartInSolid, message);
    Finding { source: place.source, ..finding.with_help(help).with_cell(spawn) }
}
