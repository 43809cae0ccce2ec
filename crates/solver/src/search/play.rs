//! Playing one move by the real step, to whatever ends it.

use tilehop_core::{Event, Simulation, State, Status, Ticks, World, internals};

use super::Grain;
use super::moves::{Move, Until};

/// Enough to cross half a tile at the lowest speed that a tuning allows.
const LONGEST_HOLD: Ticks = 128;

/// Sees every tick of a move, and hears every event.
pub trait Onlooker {
    fn watch(&mut self, _state: &State) {}

    fn hear(&mut self, _event: Event) {}
}

impl Onlooker for () {}

/// The state that the move ends in, and how many ticks it took. A death is played to the respawn.
pub fn play_move<S: Simulation>(
    game: &S,
    from: &S::State,
    action: Move,
    grain: Grain,
    onlooker: &mut impl Onlooker,
) -> (S::State, Ticks) {
    let mut state = from.clone();
    let (mut ticks, mut ends) = (0, false);
    let mut before = (action.until == Until::Edge).then(|| state.clone());
    // There is nothing to choose while dead, or in a dash.
    let is_busy = |now: &State| match now.status() {
        Status::Playing => now.player.is_dashing(),
        status => status == Status::Dead,
    };
    while !ends || is_busy(state.as_ref()) {
        before.iter_mut().for_each(|before| before.clone_from(&state));
        let (was, was_dashing) = (state.as_ref().player.senses, state.as_ref().player.is_dashing());
        game.step(&mut state, action.buttons(ticks), &mut |event| {
            ends |= match event {
                Event::Landed(_) | Event::Won | Event::Respawned | Event::Died(_) => true,
                Event::Key(_) | Event::Item(..) => true,
                Event::DoorOpened(_) | Event::Checkpoint(_) => true,
                Event::Teleported(_) | Event::Switched(_) | Event::Refilled(_) => true,
                Event::Hit(_) => action.until == Until::Edge,
                Event::EnteredWater | Event::Stomped(_) => action.until == Until::NewChoices,
                _ => false,
            };
            onlooker.hear(event);
        });
        let now = state.as_ref();
        onlooker.watch(now);
        if let Some(before) = before.take_if(|_| ticks > 0 && !ends && !now.player.is_grounded()) {
            return (before, ticks);
        }
        ticks += 1;
        let senses = now.player.senses;
        let grips = (senses.at_ladder && !was.at_ladder)
            || (senses.over_ladder && !was.over_ladder && now.player.is_grounded())
            || ((senses.wall_left || senses.wall_right) && now.player.vy >= 0);
        ends |= was_dashing && !now.player.is_dashing() && can_relaunch(game.world(), now);
        ends |= match action.until {
            Until::TimeUp => ticks >= action.ticks,
            Until::Edge | Until::NewChoices => ticks >= action.ticks || grips,
            Until::Moved => {
                ticks >= action.ticks
                    && (ticks >= LONGEST_HOLD || !is_creeping(game, grain, from.as_ref(), now))
            }
        };
    }
    (state, ticks)
}

fn can_relaunch(world: &World, state: &State) -> bool {
    let (abilities, player) = (internals::usable(world, state), &state.player);
    player.dash.used < abilities.dashes || player.jump.air_jumps_used < abilities.air_jumps
}

/// Whether `now` is on the move, and yet would be merged with the state that it came from.
fn is_creeping<S: Simulation>(game: &S, grain: Grain, before: &State, now: &State) -> bool {
    let (player, motion) = (&now.player, |state| grain.motion(game.world(), state));
    (player.vx != 0 || player.vy != 0 || player.climbing)
        && before.player != *player
        && motion(before) == motion(now)
}
