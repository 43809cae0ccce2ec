//! The checks that keep the proofs honest, for every mechanic:
//!
//! - in a tiny room, brute force over the real step reaches exactly the exact search's states;
//! - no state met in play lies outside what any sound method allows;
//! - in a tiny room, what is claimed about soft-locks is true of the whole graph of states.

mod cases;
mod checks;
mod explorer;
mod extremes;
mod rules;
mod skips;
mod soft_locks;

use tilehop_core::{Buttons, Event, State, TILE, Tuning, World};
use tilehop_levelgen::{jumble, mixed, random};

use checks::{brute_force_agrees, envelope_holds_exact_set, play_stays_inside, real_step};

/// Each mechanic among solids, and then all together. `M` is a moving platform.
const MECHANICS: &[&str] = &[
    "#",
    "#=",
    "#/\\",
    "#([])",
    "#HH=",
    "#^",
    "#S",
    "#~~",
    "I",
    "#o?",
    "#KD",
    "#C^",
    "#*!",
    "#J&",
    "#G",
    "####E",
    "#####M",
    "###=/\\([])H^S~Io?KDC*J!&GEM",
];

/// The same for what is built from primitives, in the symbols of [`jumble`].
const THINGS: &[&str] = &[
    "#1",
    "#2",
    "#3",
    "#4",
    "#5A",
    "#6",
    "#7",
    "#8",
    "#9",
    "#0oKE",
    "#RAJ",
    "#Q^",
    "###T",
    "####F",
    "####L",
    "#AW",
    "###B",
    "###1245",
    "###467LM",
    "####=/\\H^S~oKDCJGEM1234567890RQTFLAWB",
];

/// The tiles that the moves which are off by default must meet.
const TILES: &[&str] = &["#=/\\([])", "#H~SI", "#^oKD?C*J", "####EEM"];

/// Each set of symbols with its first seed, and whether its tunings are rich. `TILEHOP_SEEDS=9000..`
/// moves the seeds on, to try other stages.
fn mixes(offset: u64) -> impl Iterator<Item = (u64, &'static str, bool)> {
    let given = std::env::var("TILEHOP_SEEDS").unwrap_or_default();
    let first: u64 = given.split("..").next().and_then(|first| first.parse().ok()).unwrap_or(0);
    let rich = TILES.iter().chain(THINGS).map(|&symbols| (symbols, true));
    let all = MECHANICS.iter().map(|&symbols| (symbols, false)).chain(rich);
    (first + offset..)
        .step_by(10_000)
        .zip(all)
        .map(|(seed, (symbols, is_rich))| (seed, symbols, is_rich))
}

/// `tuning`, with some of the moves that are off by default if it `is_rich`.
fn enriched(seed: u64, tuning: Tuning, is_rich: bool) -> Tuning {
    if is_rich { tilehop_levelgen::rich_tuning(seed, &tuning) } else { tuning }
}

fn rich_tuning(seed: u64) -> Tuning {
    enriched(seed, coarse_tuning(seed), true)
}

fn tuned(base: Tuning, settings: &[(&str, f64)]) -> Tuning {
    let mut builder = base.to_builder();
    for &(key, value) in settings {
        builder.set(key, value).unwrap();
    }
    builder.build().unwrap()
}

/// Long strides and short flights, so that a room has few enough states to list.
fn coarse_tuning(seed: u64) -> Tuning {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let mut pick = |options: &[f64]| options[rng.usize(..options.len())];
    let acceleration = pick(&[225.0, f64::INFINITY]);
    let settings = [
        ("tick_rate", 30.0),
        ("width", pick(&[0.5, 0.75, 1.0, 1.25])),
        ("height", pick(&[0.5, 0.9375, 1.0, 1.5])),
        ("run_speed", pick(&[7.5, 15.0])),
        ("boosted_run_speed", 22.5),
        ("acceleration", acceleration),
        ("deceleration", acceleration),
        ("air_acceleration", acceleration),
        ("ice_acceleration", 112.5),
        ("gravity", 225.0),
        ("water_gravity", 112.5),
        ("max_fall_speed", pick(&[22.5, f64::INFINITY])),
        ("jump_height", pick(&[1.5, 2.5])),
        ("release_height", 0.25),
        ("spring_height", 3.75),
        ("stomp_height", 2.5),
        ("coyote_time", pick(&[0.0, 0.067])),
        ("jump_buffer", pick(&[0.0, 0.067])),
        ("corner_correction", pick(&[0.0, 0.25, 0.5])),
        ("air_jumps", pick(&[0.0, 0.0, 1.0])),
        ("swim_speed", 7.5),
        ("sink_speed", 7.5),
        ("stroke_speed", 15.0),
        ("climb_speed", 7.5),
        ("wall_slide_speed", 7.5),
        ("enemy_speed", 15.0),
        ("respawn_time", 0.0),
    ];
    let mut builder = tuned(Tuning::default(), &settings).to_builder();
    builder.set("wall_jump", rng.u8(0..4) == 0).unwrap().set("variable_jump", rng.bool()).unwrap();
    builder.build().unwrap()
}

/// Compares `rooms` rooms for each mechanic, passing over those with too many states to list.
fn compare_tiny_rooms(offset: u64, rooms: usize, most_states: usize) {
    for (first_seed, symbols, is_rich) in mixes(offset) {
        // More buttons and more variables make each room far dearer.
        let (size, rooms, most_states) = match is_rich {
            true => ((4, 3), rooms.div_ceil(4), most_states / 3),
            false => ((5, 4), rooms, most_states),
        };
        let compared = (first_seed..first_seed + 1_000).filter(|&seed| {
            let world = jumble(seed, size, symbols, &enriched(seed, coarse_tuning(seed), is_rich));
            let stage = world.stage();
            let movers = stage.enemies().len() + stage.platforms().len() + stage.foes().len();
            let wants_things =
                symbols.contains(|it: char| "EMFLTRQ".contains(it) || it.is_ascii_digit());
            (movers + stage.things().count() > 0 || !wants_things)
                && brute_force_agrees(&world, real_step, most_states)
                    .unwrap_or_else(|fault| panic!("{symbols} with seed {seed}: {fault}"))
        });
        assert_eq!(
            compared.take(rooms).count(),
            rooms,
            "too few rooms of {symbols} were small enough"
        );
    }
}

#[test]
fn brute_force_reaches_exactly_the_exact_set() {
    compare_tiny_rooms(0, 3, 20_000);
}

#[test]
#[ignore = "slow"]
fn brute_force_reaches_exactly_the_exact_set_in_many_rooms() {
    compare_tiny_rooms(5_000, 4, 40_000);
}

fn play_on_jumbles(offset: u64, seeds: u64) {
    for (first_seed, symbols, is_rich) in mixes(offset) {
        // Small enough that the relaxed search usually ends: work that does not checks nothing.
        let (size, work, seeds) = match is_rich {
            true => ((6, 4), 250_000, seeds.div_ceil(8)),
            false => ((8, 6), 1_000_000, seeds),
        };
        let mut has_relaxed = false;
        for seed in first_seed..first_seed + seeds + 20 {
            if has_relaxed && seed >= first_seed + seeds {
                break;
            }
            let [coarse, wild] = [coarse_tuning(seed), tilehop_levelgen::tuning(seed)]
                .map(|it| enriched(seed, it, is_rich));
            let (coarse, wild) =
                (jumble(seed, size, symbols, &coarse), jumble(seed, (30, 20), symbols, &wild));
            let extreme = extremes::world(seed, symbols, is_rich);
            for (world, work) in [(coarse, work), (wild, 0), (extreme, 0)] {
                has_relaxed |= play_stays_inside(&world, real_step, seed, work)
                    .unwrap_or_else(|fault| panic!("{symbols} with seed {seed}: {fault}"));
            }
        }
        assert!(has_relaxed, "no stage of {symbols} was small enough");
    }
}

#[test]
fn play_stays_inside_every_sound_method() {
    play_on_jumbles(0, 4);
}

#[test]
#[ignore = "slow"]
fn play_stays_inside_every_sound_method_on_many_stages() {
    play_on_jumbles(5_000, 6);
}

/// Random play seldom makes a perfect jump; the exact search makes them all.
fn compare_envelopes(seeds: u64) {
    let mut compared = 0;
    for seed in 0..seeds {
        let tuning = if seed % 3 == 0 { Tuning::classic() } else { Tuning::default() };
        let symbols = MECHANICS[seed as usize % MECHANICS.len()];
        let worlds =
            [random(seed), mixed(seed)].map(|stage| World::new(stage, tuning.clone()).unwrap());
        let things = THINGS[seed as usize % THINGS.len()];
        let jumbles = [
            (symbols, coarse_tuning(seed)),
            (symbols, rich_tuning(seed)),
            (things, rich_tuning(seed)),
        ];
        for world in worlds
            .into_iter()
            .chain(jumbles.map(|(symbols, it)| jumble(seed, (24, 12), symbols, &it)))
        {
            let held = envelope_holds_exact_set(&world, 1_500_000);
            compared += u64::from(held.unwrap_or_else(|fault| panic!("seed {seed}: {fault}")));
        }
    }
    assert!(compared >= seeds, "only {compared} stages were small enough");
}

#[test]
fn the_envelope_holds_the_exact_set() {
    compare_envelopes(4);
}

#[test]
#[ignore = "slow"]
fn the_envelope_holds_the_exact_set_on_many_stages() {
    compare_envelopes(THINGS.len() as u64);
}

#[test]
fn both_checks_fire_on_a_wrong_step() {
    fn higher_jump(
        world: &World,
        state: &mut State,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) {
        let mut jumped = false;
        world.step(state, buttons, &mut |event| {
            jumped |= matches!(event, Event::Jumped(_));
            events(event);
        });
        state.player.vy -= if jumped { TILE / 2 } else { 0 };
    }
    fn no_jump(world: &World, state: &mut State, buttons: Buttons, events: &mut dyn FnMut(Event)) {
        world.step(state, buttons.without(Buttons::JUMP), events);
    }
    let room = tilehop_core::Stage::from_text(&format!("{}P..\n###", "...\n".repeat(12))).unwrap();
    let tuning = coarse_tuning(0)
        .to_builder()
        .set("width", 0.75)
        .unwrap()
        .set("wall_jump", false)
        .unwrap()
        .build();
    let world = World::new(
        room,
        tuning.unwrap().to_builder().set("air_jumps", 0).unwrap().build().unwrap(),
    )
    .unwrap();

    assert_eq!(brute_force_agrees(&world, real_step, 100_000), Ok(true));
    assert!(brute_force_agrees(&world, higher_jump, 100_000).unwrap_err().contains("misses"));
    assert!(brute_force_agrees(&world, no_jump, 100_000).unwrap_err().contains("invents"));

    assert_eq!(play_stays_inside(&world, real_step, 1, 1_000_000), Ok(true));
    assert!(play_stays_inside(&world, higher_jump, 1, 0).unwrap_err().contains("envelope"));
    assert!(play_stays_inside(&world, higher_jump, 1, 1_000_000).unwrap_err().contains("relaxed"));
}
