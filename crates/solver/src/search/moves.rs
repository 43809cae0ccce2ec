//! The inputs that a search tries from a state.

use tilehop_core::internals::{self, Constants, Immersion};
use tilehop_core::{Buttons, State, TILE, Ticks, World};

use super::Grain;

/// What else than its time ends a move. Every move ends on landing, winning or respawning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    TimeUp,
    /// The player is somewhere that the search can tell from where they began. Otherwise a swimmer
    /// or a slow runner would be merged with themselves, and get nowhere.
    Moved,
    /// The last tick on the ground before a ledge, or the first against a wall.
    Edge,
    /// Water, a ladder or a stomp gives the player new choices.
    NewChoices,
}

/// Buttons as a function of the ticks since the move began.
#[derive(Clone, Copy)]
pub struct Move {
    /// Held before `turn_at`, and from then on.
    first: Buttons,
    then: Buttons,
    turn_at: Ticks,
    /// Jump is held before the first of these ticks, and again from the second.
    jump: (Ticks, Ticks),
    pub ticks: Ticks,
    pub until: Until,
}

impl Move {
    /// Platforms' and enemies' phases are told apart to as many ticks as this lasts.
    pub const WAIT: Self = Self::hold(Buttons::NONE, 8);

    const fn hold(buttons: Buttons, ticks: Ticks) -> Self {
        Self {
            first: buttons,
            then: buttons,
            turn_at: 0,
            jump: (0, Ticks::MAX),
            ticks,
            until: Until::TimeUp,
        }
    }

    #[inline]
    pub fn buttons(&self, tick: Ticks) -> Buttons {
        let steering = if tick < self.turn_at { self.first } else { self.then };
        if tick < self.jump.0 || tick >= self.jump.1 { steering | Buttons::JUMP } else { steering }
    }

    fn is_plain_jump(&self) -> bool {
        self.first.contains(Buttons::JUMP) && !self.first.contains(Buttons::DOWN)
    }
}

/// The way that the player is going first, since it is most likely the way on.
const fn sides(state: &State) -> [Buttons; 2] {
    if state.player.vx < 0 {
        [Buttons::LEFT, Buttons::RIGHT]
    } else {
        [Buttons::RIGHT, Buttons::LEFT]
    }
}

/// Whether the jump button can do anything on the coming ticks.
pub fn jump_matters(constants: &Constants, state: &State) -> bool {
    let player = &state.player;
    let senses = player.senses;
    let has_air_jump = player.jump.air_jumps_used
        < constants.air_jumps + u8::from(state.progress.items.has(tilehop_core::Item::DoubleJump));
    let can_launch = player.is_grounded()
        || player.jump.coyote > 0
        || player.climbing
        || player.is_swimming()
        || senses.at_ladder
        || senses.over_ladder
        || senses.wall_left
        || senses.wall_right
        || has_air_jump;
    if player.jump.held { player.jump.cuttable } else { can_launch }
}

/// Every combination of buttons that can make a difference now. Pressing jump where it does
/// nothing is left out: pressing it on the tick when it does gives the same state.
pub fn useful_buttons(world: &World, state: &State) -> impl Iterator<Item = Buttons> + use<> {
    let senses = state.player.senses;
    let jumps = jump_matters(internals::constants(world), state);
    let on_thin = senses.footing.is_some_and(|footing| footing.thin);
    let buffered = state.player.jump.buffer > 0;
    let on_ladder = senses.at_ladder || senses.over_ladder;
    let options = [
        (Buttons::NONE, true),
        (Buttons::JUMP, jumps),
        (Buttons::UP, senses.at_ladder),
        (Buttons::DOWN, on_ladder || (on_thin && buffered)),
        (Buttons::UP | Buttons::JUMP, senses.at_ladder && jumps),
        (Buttons::DOWN | Buttons::JUMP, (on_ladder || on_thin) && jumps),
    ];
    let useful = options.into_iter().filter(|option| option.1);
    useful.flat_map(|(base, _)| {
        [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE].map(|side| base | side)
    })
}

/// Whether the player has more to choose from than which way to drift.
pub fn has_choices(state: &State) -> bool {
    let (player, senses) = (&state.player, state.player.senses);
    player.is_grounded()
        || player.is_swimming()
        || senses.at_ladder
        || senses.wall_left
        || senses.wall_right
}

/// Adds the short moves that are tried from `state` at this grain.
pub fn steps(world: &World, state: &State, grain: Grain, moves: &mut Vec<Move>) {
    let player = &state.player;
    if grain.leaps && player.is_grounded() {
        strides(world, state, moves);
    }
    if grain.steers {
        holds(world, state, grain.hold, moves);
    } else if player.is_swimming() && !player.climbing && !player.senses.at_ladder {
        strokes(world, moves);
    } else if has_choices(state) {
        let first = moves.len();
        holds(world, state, grain.hold, moves);
        // A ladder is climbed a tile at a time.
        let ticks = (TILE / internals::constants(world).climb_speed).min(60) as Ticks + 1;
        for action in &mut moves[first..] {
            if player.senses.at_ladder && [Buttons::UP, Buttons::DOWN].contains(&action.first) {
                action.ticks = ticks;
            }
        }
        if player.is_grounded() {
            // The leaps cover plain jumps.
            moves.retain(|action| !action.is_plain_jump());
        }
    }
}

/// Swims of about a tile, with a stroke and without.
fn strokes(world: &World, moves: &mut Vec<Move>) {
    let ticks = (TILE / internals::constants(world).swim_speed).min(60) as Ticks + 1;
    for side in [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE] {
        let swim = Move { until: Until::Moved, ..Move::hold(side, ticks) };
        moves.extend([swim, Move { jump: (1, Ticks::MAX), ..swim }]);
    }
}

/// Each useful combination, held for a few ticks.
fn holds(world: &World, state: &State, ticks: Ticks, moves: &mut Vec<Move>) {
    let hold = |buttons| Move { until: Until::Moved, ..Move::hold(buttons, ticks) };
    moves.extend(useful_buttons(world, state).map(hold));
}

fn ticks_to_apex(constants: &Constants) -> Ticks {
    (constants.jump_speed / constants.gravity).clamp(4, 600) as Ticks
}

/// Runs along the ground.
fn strides(world: &World, state: &State, moves: &mut Vec<Move>) {
    let flight = 2 * ticks_to_apex(internals::constants(world));
    moves.extend(
        sides(state).map(|side| Move { until: Until::Edge, ..Move::hold(side, flight + 8) }),
    );
}

/// Whole flights as a person would make them, each to its landing. They need no search in the air.
pub fn leaps(world: &World, state: &State, grain: Grain, moves: &mut Vec<Move>) {
    let player = &state.player;
    let is_under = player.senses.water == Immersion::Under;
    if !grain.leaps || if grain.steers { player.jump.coyote == 0 } else { is_under } {
        return;
    }
    let constants = internals::constants(world);
    let apex = ticks_to_apex(constants);
    let jumps = jump_matters(constants, state);
    let has_air_jump =
        constants.air_jumps > 0 || state.progress.items.has(tilehop_core::Item::DoubleJump);
    let mut add = |first, turn_at, then, jump: (Ticks, Ticks)| {
        moves.push(Move { first, then, turn_at, jump, ticks: 8 * apex, until: Until::NewChoices });
    };
    let none = (0, Ticks::MAX);
    let full = if jumps { (apex, Ticks::MAX) } else { none };
    let still = Buttons::NONE;
    if player.senses.at_ladder && !player.climbing && !player.is_grounded() {
        // It is only passing a ladder.
        return sides(state).into_iter().chain([still]).for_each(|side| add(side, 0, side, full));
    }
    for (side, back) in sides(state).map(|side| (side, side.mirrored())) {
        add(side, 0, side, full);
        for turn_at in [apex / 2, apex, apex * 3 / 2] {
            add(side, turn_at, still, full);
        }
        add(still, apex / 2, side, full);
        add(side, apex / 2, back, full);
        if jumps && constants.variable_jump {
            add(side, 0, side, (1, Ticks::MAX));
            add(side, 0, side, (apex / 4, Ticks::MAX));
        }
        if has_air_jump {
            add(side, 0, side, (apex, apex + 1));
            add(side, 0, side, (apex, 2 * apex));
        }
        if !state.player.is_grounded() {
            add(side, 2, back, none);
            if jumps {
                add(side, 0, side, none);
                add(side, apex / 2, still, none);
            }
        }
    }
    add(still, 0, still, full);
    if jumps && !state.player.is_grounded() {
        add(still, 0, still, none);
    }
}
