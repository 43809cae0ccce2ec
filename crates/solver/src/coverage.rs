//! The mechanics that the proofs know. Anything else that core gains either stops this file from
//! compiling or fails a comparison here, which turns "impossible" into "undecided". Add to the
//! lists only together with the envelope, the exact search, and the soundness tests.

use tilehop_core::internals::{
    self, Constants, DashState, Footing, JumpState, Memory, Moment, Patrol, Plan, PlayerFields,
    Progress, Senses, Track,
};
use tilehop_core::{Buttons, Enemy, Feature, Incline, Item, Platform, Shape, Surface, Tile, World};

/// The step reads none of the last four, which a soundness test holds it to.
const BUTTONS: [Buttons; 11] = [
    Buttons::LEFT,
    Buttons::RIGHT,
    Buttons::UP,
    Buttons::DOWN,
    Buttons::JUMP,
    Buttons::DASH,
    Buttons::RUN,
    Buttons::ACTION1,
    Buttons::ACTION2,
    Buttons::ACTION3,
    Buttons::ACTION4,
];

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
        dashes: _, dash_distance: _, dash_ticks: _, fall_gravity: _, hold_ticks: _, walk_speed: _,
        wall_jump_speed: _, lock_ticks: _, auto_run: _, health: _, invulnerable_ticks: _,
    },
    Moment { player: _, status: _, clock: _ },
    Memory {
        progress: Progress { tools: _, opened: _, keys: _, items: _, checkpoint: _ },
        stomped: _, values: _,
    },
    PlayerFields {
        x: _, y: _, vx: _, vy: _, climbing: _,
        senses: Senses {
            footing: _, water: _, at_ladder: _, over_ladder: _, wall_left: _, wall_right: _,
            carry: _, throw: _,
        },
        jump: JumpState {
            coyote: _, buffer: _, air_jumps_used: _, held: _, cuttable: _, rising: _, kick: _,
        },
        dash: DashState { left: _, x: _, y: _, used: _, held: _ },
        heading: _,
    },
    Footing { surface: _, thin: _ },
    Plan { dy: _, drift: _, is_driven: _, is_dash: _, from_ground: _, dropping: _, hemmed_in: _ },
    Track { zone: _, one_way: _, period: _, home: _, head_start: _, legs: _, timer: _, stops_at: _ },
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
    let (wiring, constants) = (internals::wiring(world), internals::constants(world));
    let is_wired =
        !wiring.variables.is_empty() || !wiring.triggers.is_empty() || !wiring.menaces.is_empty();
    let moves_anew = world.may_dash()
        || constants.auto_run
        || constants.fall_gravity != constants.gravity
        || constants.hold_ticks > 0
        || constants.lock_ticks > 0
        || constants.walk_speed.or(constants.wall_jump_speed).is_some();
    let is_new = is_wired || moves_anew || stage.edges() != tilehop_core::Edges::default();
    unknown_button(&BUTTONS)
        .or_else(|| is_new.then(|| "a move or a thing that changes".into()))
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
