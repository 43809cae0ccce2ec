//! A run to as near a cell as the player gets, which shows why something is out of reach.

use tilehop_core::{Cell, Feature, Foe, Platform, Script, Shape, Simulation, Status, Tile, World};
use tilehop_solver::{Budget, find_run};

use crate::search::Evidence;

/// A proof's reach may hold cells that no run enters, so several are tried.
const TRIES: usize = 12;
const WORK_EACH: u64 = 1_500_000;

pub fn approach(world: &World, target: Cell, evidence: &Evidence) -> Option<Script> {
    let stage = world.stage();
    let mut is_reached = vec![true; stage.tiles().count()];
    let index = |cell: Cell| (cell.row * stage.width() + cell.column) as usize;
    for &[row, from, to] in &evidence.unreached {
        is_reached.get_mut(index(Cell::new(from, row))..=index(Cell::new(to, row)))?.fill(false);
    }
    // A goal in its place must change nothing else.
    let is_free = |&(cell, tile): &(Cell, Tile)| {
        tile.shape == Shape::Empty && tile.feature.is_none() && stage.thing(cell).is_none()
    };
    let free = stage.tiles().filter(is_free).map(|it| it.0);
    let mut cells: Vec<_> = free.filter(|&cell| is_reached[index(cell)]).collect();
    let square = |length: i32| i64::from(length).pow(2);
    cells.sort_by_key(|it| square(it.column - target.column) + square(it.row - target.row));
    // Each try goes further back than the last.
    (0..TRIES).filter_map(|round| cells.get(round * round)).find_map(|&cell| {
        let changed = with_only_goal(world, cell)?;
        let run = find_run(&changed, &changed.start(), &Budget::work(WORK_EACH))?;
        let end = world.play(&run);
        (end.status() == Status::Playing && world.player_rect(&end).overlaps(cell.rect()))
            .then_some(run)
    })
}

fn with_only_goal(world: &World, goal: Cell) -> Option<World> {
    let (stage, mut builder) = (world.stage(), world.stage().to_builder());
    for (cell, mut tile) in stage.tiles() {
        let is_goal = tile.feature == Some(Feature::Goal)
            || stage.thing(cell).is_some_and(|it| it.name() == "goal");
        if is_goal {
            // The run must not win on its way, so each real goal becomes a saw of its size.
            builder.foe(Foe::saw(Platform::new(cell.rect(), [])));
        }
        if is_goal || cell == goal {
            tile.feature = (cell == goal).then_some(Feature::Goal);
            builder.tile(cell, tile);
        }
    }
    let mut edges = stage.edges();
    edges.goal = None;
    builder.edges(edges);
    world.with_stage(builder.build().ok()?).ok()
}
