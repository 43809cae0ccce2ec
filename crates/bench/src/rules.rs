//! An air jump written as a game's own rules, against the built-in one.

use anyhow::{Result, ensure};
use tilehop_core::{
    Buttons, Cell, Checksum, Feature, Rules, StageBuilder, Tile, Tuning, Turn, Units, World,
    internals,
};
use tilehop_solver::{Options, Report, Verdict, validate, validate_rules};

use crate::harness::{Bench, Row};
use crate::measure::{median, once};

struct AirJump(Units);

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Wings {
    /// Jump is still held from the ground.
    #[default]
    Folded,
    Ready,
    Spent,
}

impl Rules for AirJump {
    type Actors = Wings;

    fn spawn(&self, _: &World) -> Wings {
        Wings::Folded
    }

    fn steer(&self, wings: &mut Wings, turn: &mut Turn<'_>) {
        *wings = match *wings {
            _ if turn.is_grounded() => Wings::Folded,
            Wings::Folded if !turn.holds(Buttons::JUMP) => Wings::Ready,
            Wings::Ready if turn.holds(Buttons::JUMP) => {
                turn.launch(self.0);
                Wings::Spent
            }
            same => same,
        };
    }

    fn checksum(&self, wings: &Wings, sum: &mut Checksum) {
        sum.write(*wings as u8);
    }
}

/// A room of 40×23 with three shelves, and the goal on a cliff of this height.
fn cliff(height: i32) -> StageBuilder {
    let mut room = StageBuilder::new(40, 23);
    let floor = (0..40).map(|column| Cell::new(column, 22));
    let shelves = [(4, 19), (9, 16), (14, 19)]
        .into_iter()
        .flat_map(|(left, row)| (left..left + 3).map(move |column| Cell::new(column, row)));
    let cliff =
        (36..40).flat_map(|column| (22 - height..22).map(move |row| Cell::new(column, row)));
    floor.chain(shelves).chain(cliff).for_each(|cell| _ = room.tile(cell, Tile::SOLID));
    room.start(Cell::new(1, 21)).tile(Cell::new(39, 21 - height), Feature::Goal.into());
    room
}

/// The same room with its goal behind spikes under a low ceiling, which only a sweep can judge.
fn tunnel() -> StageBuilder {
    let mut room = cliff(0);
    for column in 24..40 {
        (0..20).for_each(|row| _ = room.tile(Cell::new(column, row), Tile::SOLID));
    }
    (26..36).for_each(|column| _ = room.tile(Cell::new(column, 21), Feature::Spikes.into()));
    room
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let rooms = [
        ("rules-witness", cliff(8), true, true),
        ("rules-everything", cliff(8), true, false),
        ("rules-near-miss", tunnel(), false, true),
        ("rules-too-high", cliff(9), false, true),
    ];
    for (name, room, is_finishable, quick) in rooms {
        if !bench.wants(name) {
            continue;
        }
        let plain = World::new(room.build()?, Tuning::default())?;
        let built_in =
            plain.retuned(Tuning::default().to_builder().set("air_jumps", 1)?.build()?)?;
        let game = plain.clone().with_rules(AirJump(internals::constants(&plain).jump_speed));
        let options = Options::default().quick(quick);
        let time = |(report, ns): (Report, f64)| {
            let is_right = match report.verdict {
                Verdict::Finishable(_) => is_finishable,
                Verdict::Impossible { .. } => !is_finishable,
                _ => false,
            };
            ensure!(is_right, "{name} has the verdict {:?}", report.verdict);
            Ok(ns)
        };
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            ours.push(time(once(|| validate_rules(&game, &options)))?);
            theirs.push(time(once(|| validate(&built_in, &options)))?);
        }
        bench.report(Row::new(name, median(ours)).against("the built-in one", median(theirs)));
    }
    Ok(())
}
