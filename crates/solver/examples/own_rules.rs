//! An enemy and a tile of your own, through the public API alone, with a winning run and a replay.
//!
//! `cargo run -p tilehop-solver --example own_rules`

use std::error::Error;

use tilehop_core::{
    Cell, Checksum, Rect, Ruled, Rules, Simulation, StageBuilder, Status, TILE, Tile, Touch,
    Tuning, Turn, World,
};
use tilehop_formats::Replay;
use tilehop_solver::{Budget, Options, Verdict, validate_rules};

/// The wall is too high to jump, and so is the cliff: it takes the bat, and then the updraught.
const MAP: &str = "
    ......................G
    ....................###
    ....................###
    ....................###
    ....................###
    ....................###
    ............#.......###
    ............#.......###
    ............#.......###
    ............#.......###
    ............#.......###
    .P..........#.......###
    #######################
";

/// The tag of our tile, which blows the player upward.
const UPDRAUGHT: u8 = 1;

/// Our enemy flutters up and down. It hurts, unless it is stomped.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Bat {
    ticks: i32,
    alive: bool,
}

impl Bat {
    const PERIOD: i32 = 128;

    fn rect(&self) -> Rect {
        let height = (self.ticks - Self::PERIOD / 2).abs() * TILE / 32;
        Cell::new(9, 11).standing(TILE, TILE / 2).shifted(0, -height)
    }
}

struct Cave;

impl Rules for Cave {
    type Actors = Bat;

    fn spawn(&self, _: &World) -> Bat {
        Bat { ticks: 0, alive: true }
    }

    fn update(&self, bat: &mut Bat, turn: &mut Turn<'_>) {
        if !bat.alive {
            return;
        }
        // Wrapping the count lets states repeat, which a search depends on.
        bat.ticks = (bat.ticks + 1) % Bat::PERIOD;
        if turn.stomp(bat.rect()) {
            bat.alive = false;
        } else if turn.touches(bat.rect()) {
            turn.kill();
        }
    }

    fn touch(&self, _: &mut Bat, touch: Touch, turn: &mut Turn<'_>) {
        if touch.tag == UPDRAUGHT && touch.side.is_none() {
            turn.launch(TILE / 4);
        }
    }

    fn checksum(&self, bat: &Bat, sum: &mut Checksum) {
        sum.write(bat.ticks);
        sum.write(bat.alive);
    }
}

fn cave() -> Result<Ruled<Cave>, Box<dyn Error>> {
    let mut stage = StageBuilder::from_text(MAP);
    for row in 2..12 {
        stage.tile(Cell::new(18, row), Tile::AIR.with_tag(UPDRAUGHT));
    }
    Ok(World::new(stage.build()?, Tuning::default())?.with_rules(Cave))
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = cave()?;
    let report = validate_rules(&game, &Options::new(Budget::work(50_000_000)).quick(true));
    let Verdict::Finishable(run) = report.verdict else {
        return Err(format!("{:?}", report.verdict).into());
    };

    let text = Replay::record(&game, run).to_string();
    let replay = Replay::parse(&text)?;
    replay.verify(&game)?;
    let end = game.play(replay.script());
    assert!(end.engine.status() == Status::Won && !end.actors.alive);
    print!("{text}");
    Ok(())
}

#[test]
fn the_cave_is_won_with_our_rules_and_not_without() -> Result<(), Box<dyn Error>> {
    let plain = tilehop_solver::validate(cave()?.world(), &Options::new(Budget::work(50_000_000)));
    assert!(matches!(plain.verdict, Verdict::Impossible { .. }));
    main()
}
