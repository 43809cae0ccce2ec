//! The dash: a straight move of a fixed length, which takes the place of all other steering.

use super::Plan;
use crate::{Buttons, Event, Player, TILE, Units, World};

/// Each tick of a dash is a multiple of this, as the default speeds are.
const STRIDE: Units = TILE / 32;

impl World {
    /// Starts a dash on a fresh press, and returns whether it did. `facing` is its way if none is held.
    pub(super) fn start_dash(
        &self,
        player: &mut Player,
        buttons: Buttons,
        (dashes, facing): (u8, i8),
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let dash = &mut player.dash;
        let held = buttons.contains(Buttons::DASH);
        let pressed = !core::mem::replace(&mut dash.held, held) && held;
        if !pressed || dash.left > 0 || dash.used >= dashes {
            return false;
        }
        (dash.x, dash.y) = match (buttons.horizontal() as i8, buttons.vertical() as i8) {
            (0, 0) => (facing, 0),
            way => way,
        };
        (dash.left, dash.used) = (self.constants.dash_ticks, dash.used + 1);
        player.climbing = false;
        player.stall();
        (player.jump.coyote, player.jump.kick) = (0, 0);
        events(Event::Dashed);
        true
    }

    /// One tick of a dash. The player's own speeds are already those that it ends with, so that
    /// whatever cuts it short leaves them no faster.
    pub(super) fn dash_on(&self, player: &mut Player, run_speed: Units, plan: &mut Plan) {
        let (constants, dash) = (&self.constants, &mut player.dash);
        let length = constants.dash_length(dash.x != 0 && dash.y != 0) / STRIDE;
        let ticks = Units::from(constants.dash_ticks);
        let still_to_go = |left: u8| length * Units::from(left) / ticks * STRIDE;
        let step = still_to_go(dash.left) - still_to_go(dash.left - 1);
        let (x, y) = (Units::from(dash.x), Units::from(dash.y));
        let speed = step.min(run_speed);
        player.vx = x * speed;
        player.vy = (y * speed).clamp(-constants.release_speed, constants.max_fall_speed);
        plan.drift += x * step - player.vx;
        (plan.dy, plan.is_driven, plan.is_dash) = (y * step, true, true);
        dash.left -= 1;
        if dash.left == 0 {
            (dash.x, dash.y) = (0, 0);
        }
    }
}

#[doc(hidden)]
impl crate::tuning::Constants {
    /// How far a dash goes along each axis that it moves on.
    pub const fn dash_length(&self, is_diagonal: bool) -> Units {
        // 181/256 is the root of a half, to four places.
        let length = if is_diagonal { self.dash_distance * 181 / 256 } else { self.dash_distance };
        crate::geometry::round_to(length, STRIDE)
    }

    /// The furthest that a dash goes in a tick.
    pub const fn dash_speed(&self) -> Units {
        (self.dash_length(false) / STRIDE / self.dash_ticks as Units + 1) * STRIDE
    }
}
