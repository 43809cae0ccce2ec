//! The moves that press what a game's own rules read.

use tilehop_core::{Buttons, Simulation, State, Status, Ticks, internals};

use super::Grain;
use super::moves::{self, Move, Until};
use crate::guess::Guess;

/// A hook that reads more at once than this is taken to want them one at a time.
const MOST_READ: u32 = 6;
const MOST_CHORDS: usize = 8;

/// The sets of buttons that the rules may act on in `state`, besides left and right. It adds the
/// steps that it takes to `work`.
fn chords<S: Simulation>(game: &S, state: &S::State, work: &mut u64) -> Vec<Buttons> {
    let mut after = |buttons| {
        let mut next = state.clone();
        *work += 1;
        (game.step_reading(&mut next, buttons, &mut |_| {}), next)
    };
    let ways = Buttons::LEFT | Buttons::RIGHT;
    let (mut pending, mut chords) = (vec![Guess::default()], Vec::new());
    while let Some(guess) = pending.pop() {
        let pressed = internals::buttons_of(guess.bits as u16);
        let read = internals::button_bits(after(pressed).0);
        if read.count_ones() > MOST_READ {
            return by_effect(|buttons| after(buttons).1);
        }
        pending.extend(guess.others(read.into()));
        // Both at once are a press of their own.
        let chord = if pressed.contains(ways) { pressed } else { pressed.without(ways) };
        chords.extend((chord != Buttons::NONE && !chords.contains(&chord)).then_some(chord));
    }
    chords.sort_by_key(|&chord| internals::button_bits(chord).count_ones());
    chords.truncate(MOST_CHORDS);
    chords
}

/// For a hook that reads every button, nothing tells which it wants but what they do: each alone,
/// and then each action with another button that does nothing alone.
fn by_effect<S: PartialEq>(mut after: impl FnMut(Buttons) -> S) -> Vec<Buttons> {
    let idle = [Buttons::RIGHT, Buttons::LEFT].map(|way| (way, after(way)));
    let mut tells = |&chord: &Buttons| idle.iter().any(|(way, idle)| after(*way | chord) != *idle);
    let singles = internals::buttons().filter(|&button| idle.iter().all(|way| way.0 != button));
    let (mut chords, mute): (Vec<_>, Vec<_>) = singles.partition(&mut tells);
    let actions = Buttons::ACTION1 | Buttons::ACTION2 | Buttons::ACTION3 | Buttons::ACTION4;
    for (at, &action) in mute.iter().enumerate().filter(|(_, it)| actions.contains(**it)) {
        chords.extend(mute[..at].iter().map(|&other| other | action).filter(&mut tells));
    }
    chords.truncate(MOST_CHORDS);
    chords
}

fn has_rules<S: Simulation>(game: &S, state: &S::State) -> bool {
    game.own_checksum(state).is_some() && state.as_ref().status() == Status::Playing
}

fn ways(game: &impl Simulation, state: &State) -> [Buttons; 3] {
    let [on, back] = moves::sides(game.world(), state);
    [on, back, Buttons::NONE]
}

/// Adds a tap and a short hold of each chord. Returns the work.
pub fn steps<S: Simulation>(
    game: &S,
    state: &S::State,
    grain: Grain,
    moves: &mut Vec<Move>,
) -> u64 {
    let (engine, mut work) = (state.as_ref(), 0);
    if !has_rules(game, state) {
        return work;
    }
    let jump = if engine.player.jump.is_sustained() { Buttons::JUMP } else { Buttons::NONE };
    for chord in chords(game, state, &mut work) {
        for way in ways(game, engine) {
            let hold = Move::hold(way | jump, grain.hold).until(Until::Moved);
            moves.push(hold.pressing(chord, 0..1));
            moves.extend((grain.hold > 1).then(|| hold.pressing(chord, 0..Ticks::MAX)));
        }
    }
    work
}

/// Adds whole flights with a chord at their start, or from the top of a jump on. Returns the work.
pub fn leaps<S: Simulation>(
    game: &S,
    state: &S::State,
    grain: Grain,
    moves: &mut Vec<Move>,
) -> u64 {
    let (world, engine, mut work) = (game.world(), state.as_ref(), 0);
    if !has_rules(game, state) || !grain.leaps || grain.steers {
        return work;
    }
    let apex = moves::ticks_to_apex(internals::constants(world));
    let (ways, mut top) = (ways(game, engine), state.clone());
    for chord in chords(game, state, &mut work) {
        for way in ways {
            moves.push(Move::flight(way, apex, 0).pressing(chord, 0..Ticks::MAX));
            moves.push(Move::flight(way, apex, apex).pressing(chord, 0..Ticks::MAX));
        }
    }
    for tick in 0..=apex {
        game.step(&mut top, Move::flight(Buttons::NONE, apex, apex).buttons(tick), &mut |_| {});
    }
    work += u64::from(apex);
    for chord in chords(game, &top, &mut work) {
        for way in ways {
            let presses = [apex + 1..Ticks::MAX, 2 * apex..Ticks::MAX, apex / 2..apex / 2 + 1];
            moves.extend(presses.map(|ticks| Move::flight(way, apex, apex).pressing(chord, ticks)));
        }
    }
    work
}
