//! The primitives and the moves that the proofs know. Anything else that core gains either stops this file from
//! compiling or fails a comparison here, which turns "impossible" into "undecided". Add to the
//! lists only together with the envelope, the exact search, and the soundness tests.

use tilehop_core::internals::{
    self, Abilities, Constants, DashState, Effect, Footing, Gate, Health, JumpState, Memory,
    Menace, Moment, On, Patrol, Plan, PlayerFields, Progress, Senses, Track, Trigger, Variable,
    Wiring,
};
use tilehop_core::{
    Buttons, Edges, Enemy, Feature, Incline, Item, Platform, Shape, Surface, Tile, World,
};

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
        progress: Progress { keys_and_items: _, opened: _, keys: _, items: _, checkpoint: _ },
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
        heading: _, guard: _,
    },
    Footing { surface: _, thin: _ },
    Plan { dy: _, drift: _, is_driven: _, is_dash: _, from_ground: _, dropping: _, hemmed_in: _ },
    Track { zone: _, one_way: _, period: _, home: _, head_start: _, legs: _, timer: _, stops_at: _ },
    Patrol { zone: _, facing: _, head_start: _, speed: _ },
| {};

/// The same for the primitives. The methods match on every test, contact and effect.
#[rustfmt::skip]
const _: fn(Wiring, Variable, Trigger, Gate, Menace, Abilities, Health) = |
    Wiring { variables: _, triggers: _, gates: _, menaces: _, health: _, lookup: _ },
    Variable { start: _, most: _, then: _, outlasts_death: _ },
    Trigger { zone: _, on: _, when: _, effects: _ },
    Gate { cells: _, variable: _, solid_while: _ },
    Menace { track: _, lasts: _, enemy: _, name: _, source: _ },
    Abilities { run_speed: _, air_jumps: _, dashes: _, wall_jump: _ },
    (Health::Fatal | Health::Counted { lost: _, shield: _ } | Health::Untracked),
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
    let trigger = internals::wiring(world).triggers.iter().find(|one| !is_usual(one));
    let mut edges = Edges::default();
    (edges.solid_bottom, edges.slippery, edges.goal) =
        (stage.edges().solid_bottom, stage.edges().slippery, stage.edges().goal);
    (stage.not_modelled().map(str::to_owned))
        .or_else(|| unknown_button(&BUTTONS))
        .or_else(|| (edges != stage.edges()).then(|| format!("{:?}", stage.edges())))
        .or_else(|| trigger.map(|trigger| format!("{trigger:?}")))
        .or_else(|| enemy.map(|enemy| format!("{enemy:?}")))
        .or_else(|| platform.map(|platform| format!("{platform:?}")))
        .or_else(tile)
}

/// The same for a proof that runs none of a game's own rules.
pub fn gap_without_rules(world: &World) -> Option<String> {
    gap(world).or_else(|| world.stage().left_to_rules().map(str::to_owned))
}

fn unknown_button(known: &[Buttons]) -> Option<String> {
    let button = internals::buttons().find(|button| !known.contains(button))?;
    Some(format!("the button \"{button}\""))
}

/// Whether each effect comes with a contact that the methods expect it with.
fn is_usual(Trigger { on, effects, .. }: &Trigger) -> bool {
    effects.iter().all(|effect| match effect {
        Effect::Set(..) | Effect::Tell(_) => true,
        Effect::Flip(_) | Effect::Send(_) => *on == On::Enter,
        Effect::Carry(_) | Effect::Throw(_) => *on == On::Stand,
        Effect::Hurt(_) | Effect::Win | Effect::Checkpoint(_) | Effect::Refill => *on == On::Touch,
    })
}

/// A field that is not copied here must have its default value.
fn is_plain(platform: &Platform) -> bool {
    let mut known = Platform::new(platform.rect, platform.path.iter().copied());
    (known.one_way, known.looped) = (platform.one_way, platform.looped);
    (known.speed, known.pause, known.phase) = (platform.speed, platform.pause, platform.phase);
    (known.waits, known.once) = (platform.waits, platform.once);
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
            matches!(item, Item::Speed | Item::DoubleJump | Item::Dash | Item::WallJump)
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

#[test]
fn an_effect_on_a_contact_that_the_proofs_do_not_expect_is_a_gap() {
    let zone = tilehop_core::Cell::default().rect();
    let flips = |on| Trigger { zone, on, when: Vec::new(), effects: vec![Effect::Flip(0)] };
    assert!(is_usual(&flips(On::Enter)) && !is_usual(&flips(On::Touch)));
}
