//! The envelope under rules: what it makes of a game's hooks, and that no run gets outside it.

use tilehop_core::{
    Buttons, Cell, Checksum, Feature, Hazards, Item, Point, Rect, Ruled, Rules, Side, Simulation,
    Stage, State, Status, TILE, Touch, Tuning, Turn, Units, World,
};

use super::program::{Program, Pulse};
use super::{Counts, agrees_with_brute_force, played, room, rounds};
use crate::budget::Meter;
use crate::envelope::{Envelope, Extent};
use crate::grid::cells_with;
use crate::ruled::{NumberedRules, Powers, RuledProver, Tally};
use crate::soundness::{coarse_tuning, enriched, mixes};
use crate::target::Target;
use crate::{Budget, Options, Verdict, validate_rules};

type Whole<R, H> = <Ruled<R, H> as Simulation>::State;

/// The envelope, if there is one, once it has been held to these states.
pub fn envelope_holds<R: Rules, H: Hazards<R::Actors>>(
    game: &Ruled<R, H>,
    from: &Whole<R, H>,
    states: &[Whole<R, H>],
) -> Result<Option<Envelope>, String> {
    let (world, tally) = (game.world(), Tally::default());
    let prover = RuledProver::new(game, world, &tally);
    let envelope = prover.envelope(from, Extent::Whole, &mut Meter::unlimited()).unwrap();
    let Some(envelope) = envelope else { return Ok(None) };
    let pickups = cells_with(world.stage(), Feature::is_pickup).map(Target::Pickup);
    let is_out = |it: &Target| !envelope.meets(*it) && !it.is_met(world, &from.engine);
    let out: Vec<Target> = pickups.chain([Target::Goal]).filter(is_out).collect();
    for state in states.iter().map(|it| &it.engine) {
        let feet = world.player_rect(state).feet_cell();
        if (state.status() == Status::Playing && !envelope.may_hold(world.stage(), feet))
            || (state.status() == Status::Dead && !envelope.may_die)
            || out.iter().any(|it| it.is_met(world, state))
        {
            return Err(format!("the envelope from {:?} lacks {state:?}", from.engine));
        }
    }
    Ok(Some(envelope))
}

/// Returns how many envelopes there were, and in how many play left the one without the rules.
fn hold_to_play<H: Hazards<u8>>(game: &Ruled<Program, H>, seed: u64) -> Result<[usize; 2], String> {
    let (start, states) = (game.start(), played(game, &game.start(), seed));
    let mut counts = [0; 2];
    if envelope_holds(game, &start, &states)?.is_some() {
        let plain = game.world().clone().with_rules(Program::default());
        let strip = |it: &Whole<Program, H>| {
            let mut state = plain.start();
            state.engine = it.engine.clone();
            state
        };
        let alive = states.iter().filter(|it| it.engine.status() == Status::Playing);
        let alive: Vec<_> = alive.map(strip).collect();
        counts = [1, envelope_holds(&plain, &plain.start(), &alive).is_err().into()];
    }
    let later = &states[states.len() / 2];
    counts[0] += envelope_holds(game, later, &played(game, later, seed))?.iter().count();
    Ok(counts)
}

fn play_in_tall_rooms(rounds: std::ops::Range<u64>) -> [usize; 2] {
    let mut all = [0; 2];
    for (seed, symbols, is_rich) in rounds.flat_map(mixes) {
        let seed = seed + seed / 10_000;
        let (base, step) = match seed % 4 {
            0 => (Tuning::default(), TILE / 32),
            _ => (coarse_tuning(seed), TILE / 8),
        };
        let tuning = enriched(seed, base, is_rich && seed % 2 == 0);
        // With few floors, what the rules add to a flight is what gets the player there.
        let symbols = symbols.to_owned() + &".".repeat(symbols.len() * (seed % 7) as usize);
        let world = room(seed, [(6, 24), (24, 10), (10, 16)][seed as usize % 3], &symbols, &tuning);
        let program = Program::leaping(seed, &world, step);
        let game = world.with_rules(program.clone());
        let counts = match seed % 5 {
            0 => hold_to_play(&game.with_hazards(Pulse(Rect::new(0, 0, TILE, 24 * TILE))), seed),
            _ => hold_to_play(&game, seed),
        };
        let counts = counts.unwrap_or_else(|fault| panic!("seed {seed}: {fault}\n{program:?}"));
        all = [all[0] + counts[0], all[1] + counts[1]];
    }
    println!("{} envelopes, and {} that the rules widened for play", all[0], all[1]);
    all
}

#[test]
fn no_play_under_random_leaps_leaves_the_envelope() {
    let [envelopes, widened] = play_in_tall_rooms(0..2);
    assert!(envelopes >= 60 && widened >= 5);
}

#[test]
#[ignore = "slow"]
fn no_play_under_many_random_leaps_leaves_the_envelope() {
    let [envelopes, widened] = play_in_tall_rooms(2..2 + rounds(12));
    assert!(envelopes >= 400 && widened >= 30);
}

#[test]
#[ignore = "slow"]
fn random_leaps_agree_with_brute_force_in_tiny_rooms() {
    let mut counts = Counts::default();
    let is_enough = |counts: &Counts| counts.by_envelope >= 5 && counts.finishable >= 3;
    // Few rooms are settled by the envelope, so other seeds may need more rounds to meet enough.
    for round in 0..rounds(20) {
        if round >= rounds(2) && is_enough(&counts) {
            break;
        }
        for (seed, symbols, is_rich) in mixes(round) {
            let tuning = enriched(seed, coarse_tuning(seed), is_rich && seed % 2 == 0);
            let seed = seed + seed / 10_000;
            let world = room(seed, (3, 8), symbols, &tuning);
            let program = Program::leaping(seed, &world, TILE / 4);
            agrees_with_brute_force(&world.with_rules(program.clone()), 4_000, &mut counts)
                .unwrap_or_else(|fault| panic!("seed {seed}: {fault}\n{program:?}"));
        }
    }
    println!("{counts:?}");
    assert!(is_enough(&counts));
}

type Code = fn(&mut u8, &mut Turn<'_>);

/// Rules that are one function. A respawn makes its number 100.
#[derive(Clone, Copy)]
enum Hooked {
    Steer(Code),
    Update(Code),
    Touch(Option<Side>, Code),
}
use Hooked::{Steer, Update};

impl Rules for Hooked {
    type Actors = u8;

    fn spawn(&self, _: &World) -> u8 {
        0
    }

    fn respawn(&self, kept: &mut u8, _: &World) {
        *kept = 100;
    }

    fn steer(&self, kept: &mut u8, turn: &mut Turn<'_>) {
        if let Steer(code) = self {
            code(kept, turn);
        }
    }

    fn update(&self, kept: &mut u8, turn: &mut Turn<'_>) {
        if let Update(code) = self {
            code(kept, turn);
        }
    }

    fn touch(&self, kept: &mut u8, touch: Touch, turn: &mut Turn<'_>) {
        match self {
            Self::Touch(side, code) if *side == touch.side => code(kept, turn),
            _ => {}
        }
    }

    fn checksum(&self, kept: &u8, sum: &mut Checksum) {
        sum.write(*kept);
    }
}

const SPEED: Units = TILE / 2;

/// Launches up to `most` times, until the player `is_back`.
fn leap(used: &mut u8, turn: &mut Turn<'_>, is_back: bool, most: u8) {
    if is_back {
        *used = 0;
    } else if *used < most && turn.holds(Buttons::ACTION1) {
        *used += 1;
        turn.launch(SPEED);
    }
}

/// One leap in the air, if it `is_allowed`.
fn leap_if(used: &mut u8, turn: &mut Turn<'_>, is_allowed: bool) {
    leap(used, turn, turn.is_grounded(), is_allowed.into());
}

/// A shaft of 3×30 with a tagged tile in its floor, and `things` in the row above that.
fn shaft(things: &str) -> World {
    let stage = Stage::from_text(&format!("{}{things}\n###", "...\n".repeat(28))).unwrap();
    let (mut builder, tagged) = (stage.to_builder(), Cell::new(1, 29));
    builder.tile(tagged, stage.tile(tagged).with_tag(1));
    World::new(builder.build().unwrap(), Tuning::default()).unwrap()
}

/// The launches that the rules are taken to have, once random play has been held to that.
fn launches(things: &str, rules: Hooked) -> Option<u8> {
    let (game, tally) = (shaft(things).with_rules(rules), Tally::default());
    let states = played(&game, &game.start(), 1);
    envelope_holds(&game, &game.start(), &states).unwrap()?;
    let (numbered, meter) = (NumberedRules::new(&game, &0, &tally), &mut Meter::unlimited());
    Some(Powers::of(&numbered, &game.start().engine, meter).unwrap().extras.launches)
}

#[test]
fn launches_are_counted_whatever_they_wait_for() {
    let count = |things, code| launches(things, Steer(code));
    assert_eq!(count("P..", |_, _| {}), Some(0));
    assert_eq!(count("P..", |n, it| leap(n, it, it.is_grounded(), 3)), Some(3));
    assert_eq!(launches("P..", Update(|n, it| leap(n, it, it.is_grounded(), 2))), Some(2));
    assert_eq!(count("PoS", |n, it| leap_if(n, it, it.holds(Buttons::DOWN))), Some(1));
    for (things, wanted) in [("Po.", Some(0)), ("Poo", Some(1))] {
        assert_eq!(count(things, |n, it| leap_if(n, it, it.coins() == 2)), wanted);
    }
    for (things, wanted) in [("P..", Some(0)), ("PK.", Some(1))] {
        assert_eq!(count(things, |n, it| leap_if(n, it, it.keys() == 1)), wanted);
    }
    for (things, wanted) in [("P..", Some(0)), ("PJ.", Some(1))] {
        assert_eq!(count(things, |n, it| leap_if(n, it, it.has(Item::DoubleJump))), wanted);
    }
    assert_eq!(count("P..", |n, it| leap_if(n, it, it.is_dashing())), Some(1));
    assert_eq!(count("P..", |n, it| leap_if(n, it, it.touches(Cell::new(2, 26).rect()))), Some(1));
    let after_a_death: Code = |n, it| {
        if *n == 100 && it.holds(Buttons::ACTION1) {
            *n = 0;
            it.launch(SPEED);
        }
    };
    assert_eq!(count("P.^", after_a_death), Some(1));
    // The launch from the ground and the one in the air are in one flight.
    let twice: Code = |n, it| {
        if it.is_grounded() || (*n == 1 && it.holds(Buttons::ACTION1)) {
            *n = it.is_grounded().into();
            it.launch(SPEED);
        }
    };
    assert_eq!([Steer(twice), Update(twice)].map(|it| launches("P..", it)), [Some(2); 2]);
    let timed: Code = |n, it| {
        *n = if it.is_grounded() { 0 } else { (*n + 1).min(50) };
        if [20, 40].contains(n) {
            it.launch(SPEED);
        }
    };
    assert_eq!(count("P..", timed), Some(2));
    let on_a_tag = Hooked::Touch(Some(Side::Bottom), |n, it| leap(n, it, false, 2));
    assert_eq!(launches("P..", on_a_tag), Some(2));
    for things in ["PH.", "P~."] {
        let back: Code = |n, it| leap(n, it, it.is_climbing() || it.is_swimming(), 1);
        assert_eq!(count(things, back), Some(1));
        let from_there: Code = |_, it| {
            if it.is_climbing() {
                it.launch(SPEED);
            }
        };
        assert_eq!(count(things, from_there), Some((things == "PH.").into()));
    }
}

#[test]
fn there_is_no_envelope_for_rules_that_can_do_more() {
    let beyond: [Code; 19] = [
        // The launch comes back in the air.
        |n, it| leap(n, it, it.holds(Buttons::DOWN), 1),
        |n, it| leap(n, it, it.touches(Cell::new(1, 26).rect()), 1),
        |n, it| leap(n, it, it.coins() == 1, 1),
        |n, it| {
            *n = (*n + 1) % 30;
            leap(&mut 0, it, *n > 0, 1);
        },
        // Gravity of its own.
        |_, it| it.set_speed_y(0),
        |_, it| it.set_speed_y(it.speed_y() - 20),
        |n, it| leap_if(n, it, !it.events().is_empty()),
        |n, it| leap_if(n, it, it.speed_y() == 77),
        |n, it| leap_if(n, it, it.cell().row == 26),
        |n, it| leap_if(n, it, it.is_against(Side::Left)),
        |_, it| _ = it.stomp(Cell::new(1, -9).rect()),
        |_, it| it.move_by(0, -TILE),
        |_, it| it.push(TILE),
        |_, it| it.carry(TILE),
        |_, it| it.set_speed_x(TILE),
        |_, it| _ = it.teleport(Point::new(0, 0)),
        |_, it| it.give(Item::DoubleJump),
        |_, it| it.protect(),
        |n, it| leap_if(n, it, it.state().coins() == 1),
    ];
    for (nth, code) in beyond.into_iter().enumerate() {
        assert_eq!(launches("Po.", Update(code)), None, "rules {nth}");
    }
}

#[test]
fn a_win_of_a_hook_counts_just_where_the_envelope_gets() {
    fn win_in<const ROW: i32>(used: &mut u8, turn: &mut Turn<'_>) {
        leap_if(used, turn, true);
        if turn.touches(Cell::new(2, ROW).rect()) {
            turn.win();
        }
    }
    let verdict = |code| {
        let options = Options::new(Budget::work(100_000)).quick(true);
        validate_rules(&shaft("P..").with_rules(Update(code)), &options).verdict
    };
    assert!(matches!(verdict(win_in::<19>), Verdict::Finishable(_)));
    assert!(matches!(verdict(win_in::<9>), Verdict::Impossible { .. }));
}

#[test]
fn a_cliff_too_high_for_an_air_jump_of_ones_own_takes_next_to_no_work() {
    let verdict = |height: usize, work| {
        let drawing = format!(
            "{}.....G\n{}P..###\n######",
            "......\n".repeat(3),
            "...###\n".repeat(height - 1)
        );
        let world = World::new(Stage::from_text(&drawing).unwrap(), Tuning::default()).unwrap();
        let game = world.with_rules(Steer(|used, turn| {
            let speed = tilehop_core::internals::constants(turn.world()).jump_speed;
            if turn.is_grounded() {
                *used = 0;
            } else if turn.holds(Buttons::ACTION1) && std::mem::replace(used, 1) == 0 {
                turn.launch(speed);
            }
        }));
        validate_rules(&game, &Options::new(Budget::work(work)).quick(true)).verdict
    };
    assert!(matches!(verdict(7, 1_000_000), Verdict::Finishable(_)));
    assert!(matches!(verdict(9, 500), Verdict::Impossible { .. }));
}

#[test]
fn there_is_no_envelope_from_a_state_that_an_earlier_hook_has_marked() {
    let game = shaft("P..").with_rules(Update(|_, _| {}));
    let has_envelope = |change: fn(&mut State)| {
        let mut from = game.start();
        change(&mut from.engine);
        envelope_holds(&game, &from, &[]).unwrap().is_some()
    };
    assert!(has_envelope(|_| {}));
    assert!(!has_envelope(|it| it.player.senses.carry = TILE as i16));
    assert!(!has_envelope(|it| it.player.senses.at_ladder = true));
    assert!(!has_envelope(|it| {
        (it.player.y, it.player.vy, it.player.senses.footing) = (0, TILE, None);
    }));
}
