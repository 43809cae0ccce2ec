//! The mechanics that the proofs know. Anything else that core gains either stops this file from
//! compiling or fails a comparison here, which turns "impossible" into "undecided". Add to the
//! lists only together with the envelope, the exact search, and the soundness tests.

use tilehop_core::internals::{
    self, Constants, Footing, JumpState, Memory, Moment, Patrol, Plan, PlayerFields, Progress,
    Senses, Track,
};
use tilehop_core::{Buttons, Enemy, Feature, Incline, Item, Platform, Shape, Surface, Tile, World};

const BUTTONS: [Buttons; 5] =
    [Buttons::LEFT, Buttons::RIGHT, Buttons::UP, Buttons::DOWN, Buttons::JUMP];

/// Every field that a step reads or writes. No pattern here may have a `..`.
#[rustfmt::skip]
const _: fn(Constants, Moment, Memory, PlayerFields, Footing, Plan, Track, Patrol) = |
    Constants {
        tick_rate: _, width: _, height: _, run_speed: _, boosted_run_speed: _, swim_speed: _,
        climb_speed: _, acceleration: _, deceleration: _, air_acceleration: _, ice_acceleration: _,
        gravity: _, water_gravity: _, max_fall_speed: _, sink_speed: _, wall_slide_speed: _,
        jump_speed: _, release_speed: _, spring_speed: _, stomp_speed: _, stroke_speed: _,
        corner_correction: _, enemy_size: _, enemy_speed: _, platform_speed: _, coyote_ticks: _,
        buffer_ticks: _, respawn_ticks: _, air_jumps: _, variable_jump: _, wall_jump: _,
    },
    Moment { player: _, status: _, clock: _ },
    Memory {
        progress: Progress { tools: _, opened: _, keys: _, speed: _, double_jump: _, checkpoint: _ },
        stomped: _,
    },
    PlayerFields {
        x: _, y: _, vx: _, vy: _, climbing: _,
        senses: Senses {
            footing: _, water: _, at_ladder: _, over_ladder: _, wall_left: _, wall_right: _,
        },
        jump: JumpState { coyote: _, buffer: _, air_jumps_used: _, held: _, cuttable: _ },
    },
    Footing { surface: _, thin: _ },
    Plan { dy: _, from_ground: _, dropping: _, hemmed_in: _ },
    Track { zone: _, one_way: _, period: _, home: _, head_start: _, legs: _ },
    Patrol { zone: _, facing: _, head_start: _, speed: _ },
| {};

/// What in the world no proof covers, if anything.
pub fn gap(world: &World) -> Option<String> {
    let stage = world.stage();
    let tile = || {
        // Neighbours are mostly alike, and this runs before every search.
        let mut last = Tile::AIR;
        let (cell, tile) = stage
            .tiles()
            .find(|&(_, tile)| std::mem::replace(&mut last, tile) != tile && !is_covered(tile))?;
        Some(format!("{tile:?} at column {}, row {}", cell.column, cell.row))
    };
    let enemy = stage.enemies().iter().find(|&&one| one != Enemy::new(one.cell, one.facing));
    let platform = stage.platforms().iter().find(|one| !is_plain(one));
    unknown_button(&BUTTONS)
        .or_else(|| enemy.map(|enemy| format!("{enemy:?}")))
        .or_else(|| platform.map(|platform| format!("{platform:?}")))
        .or_else(tile)
}

fn unknown_button(known: &[Buttons]) -> Option<String> {
    let button = internals::buttons().find(|button| !known.contains(button))?;
    Some(format!("the button \"{button}\""))
}

/// A field that is not copied here must have its default value.
fn is_plain(platform: &Platform) -> bool {
    let mut known = Platform::new(platform.rect, platform.path.iter().copied());
    (known.one_way, known.looped) = (platform.one_way, platform.looped);
    (known.speed, known.pause, known.phase) = (platform.speed, platform.pause, platform.phase);
    known == *platform
}

fn is_covered(tile: Tile) -> bool {
    // A field that is not copied here must have its default value.
    let mut known = Tile::AIR;
    (known.shape, known.surface, known.feature) = (tile.shape, tile.surface, tile.feature);
    (known.water, known.ladder, known.tag) = (tile.water, tile.ladder, tile.tag);
    let shape = matches!(
        tile.shape,
        Shape::Empty
            | Shape::Solid
            | Shape::OneWay
            | Shape::Slope(Incline::Steep | Incline::Lower | Incline::Upper, _)
    );
    let surface = matches!(tile.surface, Surface::Plain | Surface::Ice | Surface::Spring);
    let feature = match tile.feature {
        None | Some(Feature::Goal | Feature::Coin | Feature::CoinBlock | Feature::Spikes) => true,
        Some(Feature::Key | Feature::Door | Feature::Checkpoint) => true,
        Some(Feature::Item(item) | Feature::ItemBlock(item)) => {
            matches!(item, Item::Speed | Item::DoubleJump)
        }
        Some(_) => false,
    };
    known == tile && shape && surface && feature
}

#[test]
fn a_button_that_the_proofs_never_press_is_a_gap() {
    assert_eq!(unknown_button(&BUTTONS), None);
    assert_eq!(unknown_button(&BUTTONS[..4]).as_deref(), Some("the button \"jump\""));
}
