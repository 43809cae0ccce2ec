//! What the step takes for granted of a state. The checksum of a saved one catches accidents, and
//! this catches an edit that made the checksum anew.

use alloc::format;

use super::RestoreError;
use super::line::out_of_range;
use crate::stage::SKY;
use crate::tuning::constants::UNLIMITED;
use crate::{LATTICE, Player, State, Status, TILE, World};

pub fn fits(world: &World, state: &State) -> Result<(), RestoreError> {
    if let Some((what, _)) = ranges(world, state).into_iter().find(|&(_, holds)| !holds) {
        return Err(out_of_range(what));
    }
    // Whoever was crushed stays where it happened.
    match world.obstacle_in(state, world.player_rect(state)) {
        Some(cell) if state.status == Status::Playing => Err(RestoreError::damaged(format!(
            "the player is inside a solid at column {}, row {}",
            cell.column, cell.row
        ))),
        _ => Ok(()),
    }
}

fn ranges(world: &World, state: &State) -> [(&'static str, bool); 10] {
    let (constants, bounds, can) = (&world.constants, world.stage.bounds(), world.abilities(state));
    let Player { x, y, vx, vy, senses, jump, dash, heading, .. } = state.player;
    let is_across = |at, least, most| at % LATTICE == 0 && (least..=most).contains(&at);
    let is_way = |way: i8| (-1..=1).contains(&way);
    // The tick that ends a life may take the player far below the stage.
    let lowest = bounds.bottom() + if state.status == Status::Playing { 0 } else { 2 * UNLIMITED };
    let fastest = (constants.boosted_run_speed.max(constants.swim_speed))
        .max(constants.climb_speed.max(2 * TILE))
        .max(constants.walk_speed.max(constants.wall_jump_speed).unwrap_or(0));
    let is_checkpoint = |cell| world.stage.index().checkpoints.contains(&cell);
    let mut variables = state.values.iter().zip(&world.wiring.variables);
    [
        (
            "the player's place",
            is_across(x, 0, bounds.width - constants.width) && (-SKY..=lowest).contains(&y),
        ),
        (
            "the player's speed",
            is_across(vx, -fastest, fastest)
                && is_across(senses.carry.into(), -8 * TILE, 8 * TILE)
                && (-UNLIMITED..=UNLIMITED).contains(&vy),
        ),
        ("the player's way", is_way(heading) && is_way(state.facing)),
        (
            "the jump",
            jump.coyote <= constants.coyote_ticks
                && jump.buffer <= constants.buffer_ticks
                && jump.air_jumps_used <= can.air_jumps
                && jump.rising <= constants.hold_ticks
                && jump.kick.unsigned_abs() <= constants.lock_ticks,
        ),
        (
            "the dash",
            dash.left <= constants.dash_ticks
                && dash.used <= can.dashes
                && is_way(dash.x)
                && is_way(dash.y),
        ),
        ("the wait to respawn", state.respawn_in <= constants.respawn_ticks),
        ("the clock", state.clock < world.period),
        ("the checkpoint", state.progress.checkpoint.is_none_or(is_checkpoint)),
        ("a switch or a timer", variables.all(|(&value, variable)| value <= variable.most)),
        ("an item", world.carried.iter().all(|item| state.has(item))),
    ]
}
