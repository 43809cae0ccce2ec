//! The inputs that a search tries from a state.

use std::ops::Range;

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
    /// On this tick these buttons are held in place of all others.
    dash: (Ticks, Buttons),
    /// From the first of these ticks up to the second, these buttons are held too.
    own: (u16, u16, Buttons),
    pub ticks: Ticks,
    pub until: Until,
}

impl Move {
    /// Platforms' and enemies' phases are told apart to as many ticks as this lasts.
    pub const WAIT: Self = Self::hold(Buttons::NONE, 8);

    pub const fn hold(buttons: Buttons, ticks: Ticks) -> Self {
        Self {
            first: buttons,
            then: buttons,
            turn_at: 0,
            jump: (0, Ticks::MAX),
            dash: (Ticks::MAX, Buttons::NONE),
            own: (0, 0, Buttons::NONE),
            ticks,
            until: Until::TimeUp,
        }
    }

    /// A whole flight of a jump that peaks after `apex` ticks, with the button down for `held`.
    pub const fn flight(side: Buttons, apex: Ticks, held: Ticks) -> Self {
        Self { jump: (held, Ticks::MAX), ..Self::hold(side, 8 * apex).until(Until::NewChoices) }
    }

    pub const fn until(self, until: Until) -> Self {
        Self { until, ..self }
    }

    pub fn pressing(self, buttons: Buttons, ticks: Range<Ticks>) -> Self {
        let [start, end] = [ticks.start, ticks.end].map(|it| it.try_into().unwrap_or(u16::MAX));
        Self { own: (start, end, buttons), ..self }
    }

    #[inline]
    pub fn buttons(&self, tick: Ticks) -> Buttons {
        if tick == self.dash.0 {
            return self.dash.1;
        }
        let mut steering = if tick < self.turn_at { self.first } else { self.then };
        if tick < self.own.1.into() && tick >= self.own.0.into() {
            steering |= self.own.2;
        }
        if tick < self.jump.0 || tick >= self.jump.1 { steering | Buttons::JUMP } else { steering }
    }

    fn is_plain_jump(&self) -> bool {
        self.first.contains(Buttons::JUMP) && !self.first.contains(Buttons::DOWN)
    }
}

/// The way that the player is going first, since it is most likely the way on.
pub fn sides(world: &World, state: &State) -> [Buttons; 2] {
    let side = if state.player.vx < 0 { Buttons::LEFT } else { Buttons::RIGHT };
    [side | pace(world), side.mirrored() | pace(world)]
}

/// The run button, where it does anything.
const fn pace(world: &World) -> Buttons {
    if internals::constants(world).walk_speed.is_some() { Buttons::RUN } else { Buttons::NONE }
}

pub fn can_dash(world: &World, state: &State) -> bool {
    let dash = state.player.dash;
    dash.used < internals::usable(world, state).dashes && dash.left == 0 && !dash.held
}

/// A dash each way. One with no way held is the same as one of these.
pub fn dashes() -> impl Iterator<Item = Buttons> {
    let ways = [Buttons::NONE, Buttons::UP, Buttons::DOWN].into_iter().flat_map(|vertical| {
        [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE].map(|side| side | vertical)
    });
    ways.filter(|&way| way != Buttons::NONE).map(|way| way | Buttons::DASH)
}

/// Whether the jump button can do anything on the coming ticks.
pub fn jump_matters(world: &World, state: &State) -> bool {
    let player = &state.player;
    let senses = player.senses;
    let has_air_jump = player.jump.air_jumps_used < internals::usable(world, state).air_jumps;
    let can_launch = player.is_grounded()
        || player.jump.coyote > 0
        || player.climbing
        || player.is_swimming()
        || senses.at_ladder
        || senses.over_ladder
        || senses.wall_left
        || senses.wall_right
        || has_air_jump;
    if player.jump.held { player.jump.is_sustained() } else { can_launch }
}

/// Every combination of buttons that can make a difference now. Pressing jump or dash where it
/// does nothing is left out: pressing it on the tick when it does gives the same state.
pub fn useful_buttons(world: &World, state: &State) -> impl Iterator<Item = Buttons> + use<> {
    steering(world, state).chain(can_dash(world, state).then(dashes).into_iter().flatten())
}

/// Those that start no dash.
pub fn steering(world: &World, state: &State) -> impl Iterator<Item = Buttons> + use<> {
    let (player, senses, pace) = (&state.player, state.player.senses, pace(world));
    let jumps = jump_matters(world, state);
    // On the ground a spring may end the dash.
    let is_carried_off = player.is_dashing() && !player.is_grounded();
    let is_steered = is_carried_off || player.heading != 0;
    let ways =
        [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE, Buttons::RIGHT | pace, Buttons::LEFT | pace];
    let (ways, count) = match (is_steered, pace == Buttons::NONE || is_carried_off) {
        (false, is_one_pace) => (ways, if is_one_pace { 3 } else { 5 }),
        (true, is_one_pace) => {
            ([Buttons::NONE, pace, pace, pace, pace], 2 - usize::from(is_one_pace))
        }
    };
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
    let options = options.into_iter().take(if is_carried_off { 1 } else { options.len() });
    let useful = options.filter(|option| option.1);
    useful.flat_map(move |(base, _)| ways.into_iter().take(count).map(move |way| base | way))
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
    moves.extend(steering(world, state).map(hold));
    if can_dash(world, state) {
        moves.extend(dashes().map(|way| Move { dash: (0, way), ..hold(Buttons::NONE) }));
    }
}

pub fn ticks_to_apex(constants: &Constants) -> Ticks {
    (constants.jump_speed / constants.gravity + i32::from(constants.hold_ticks)).clamp(4, 600)
        as Ticks
}

/// Runs along the ground.
fn strides(world: &World, state: &State, moves: &mut Vec<Move>) {
    let flight = 2 * ticks_to_apex(internals::constants(world));
    moves.extend(
        sides(world, state).map(|side| Move { until: Until::Edge, ..Move::hold(side, flight + 8) }),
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
    let jumps = jump_matters(world, state);
    let has_air_jump = internals::usable(world, state).air_jumps > 0;
    let flight = |side| Move::flight(side, apex, 0);
    let mut add = |first, turn_at, then, jump: (Ticks, Ticks)| {
        moves.push(Move { first, turn_at, jump, ..flight(then) });
    };
    let none = (0, Ticks::MAX);
    let full = if jumps { (apex, Ticks::MAX) } else { none };
    let still = Buttons::NONE;
    if player.senses.at_ladder && !player.climbing && !player.is_grounded() {
        // It is only passing a ladder.
        return sides(world, state)
            .into_iter()
            .chain([still])
            .for_each(|side| add(side, 0, side, full));
    }
    let steers = player.heading == 0;
    for side in sides(world, state).into_iter().take(1 + usize::from(steers)) {
        let back = side.mirrored();
        add(side, 0, side, full);
        if steers {
            for turn_at in [apex / 2, apex, apex * 3 / 2] {
                add(side, turn_at, still, full);
            }
            add(still, apex / 2, side, full);
            add(side, apex / 2, back, full);
        }
        if jumps && (constants.variable_jump || constants.hold_ticks > 0) {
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
    if player.dash.used < internals::usable(world, state).dashes {
        let at = |tick, way, side| Move {
            dash: (tick, way | Buttons::DASH),
            jump: full,
            ..flight(side)
        };
        let top =
            if jumps { apex } else { (-player.vy / constants.gravity).clamp(1, 600) as Ticks };
        for side in sides(world, state) {
            let slanted = side | Buttons::UP;
            moves.extend([at(top, side, side), at(top, slanted, side), at(top, Buttons::UP, side)]);
            moves.extend([at(2 * top, side, side), at(2 * top, slanted, side)]);
            moves.push(Move { first: still, turn_at: top, ..at(top, Buttons::UP, side) });
            moves.push(Move { then: still, turn_at: top, ..at(top, slanted, side) });
        }
        moves.push(at(top, Buttons::UP, still));
    }
}
