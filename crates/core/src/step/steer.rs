//! Buttons and gravity become speeds. Nothing here looks at the stage.

use super::Plan;
use crate::state::Immersion;
use crate::{Buttons, Event, Jump, Player, State, Surface, TILE, Units, World};

/// A launch, a cut jump and a ladder catch all carry on from the next line of this grid below the
/// feet. The speed changes sharply then, so the eye misses it, and it keeps the number of
/// distinct arcs small enough to search exactly.
#[doc(hidden)]
pub const ARC_GRID: Units = TILE / 16;

impl World {
    #[doc(hidden)]
    #[inline]
    pub fn steer(
        &self,
        state: &mut State,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) -> Plan {
        let air_jumps = self.constants.air_jumps + u8::from(state.progress.double_jump);
        let top_speed = if state.progress.speed {
            self.constants.boosted_run_speed
        } else {
            self.constants.run_speed
        };
        let player = &mut state.player;
        let mut plan = Plan { from_ground: player.is_grounded(), ..Plan::default() };

        let mut new_arc = self.catch_ladder(player, buttons, events);
        self.run(player, buttons.horizontal(), top_speed, events);
        if player.senses.footing.is_some_and(|footing| footing.surface == Surface::Spring) {
            player.launch(self.constants.spring_speed, false);
            events(Event::Sprang);
            new_arc = true;
        } else {
            new_arc |=
                self.use_jump_button(player, buttons, air_jumps, top_speed, &mut plan, events);
        }

        if player.climbing {
            player.vy = buttons.vertical() * self.constants.climb_speed;
            plan.dropping = player.vy > 0 && player.senses.over_ladder;
        } else {
            self.fall(player, buttons, events);
        }
        plan.dy = player.vy;
        if new_arc {
            let to_grid = (-(player.y + self.constants.height)).rem_euclid(ARC_GRID);
            plan.dy = if plan.dy < 0 { (plan.dy + to_grid).min(0) } else { plan.dy + to_grid };
        }
        plan
    }

    #[inline]
    fn catch_ladder(
        &self,
        player: &mut Player,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let senses = player.senses;
        let within_reach = match buttons.vertical() {
            0 => false,
            -1 => senses.at_ladder,
            _ => senses.over_ladder || (senses.at_ladder && !player.is_grounded()),
        };
        // Not early in a jump, or holding up would undo every jump from a ladder.
        let catches =
            within_reach && !player.climbing && player.vy >= -self.constants.release_speed;
        if catches {
            player.climbing = true;
            player.jump.cuttable = false;
            events(Event::GrabbedLadder);
        }
        catches
    }

    #[inline]
    fn run(
        &self,
        player: &mut Player,
        direction: i32,
        top_speed: Units,
        events: &mut dyn FnMut(Event),
    ) {
        let constants = &self.constants;
        if player.climbing {
            player.vx = direction * constants.climb_speed;
            return;
        }
        let target =
            direction * if player.is_swimming() { constants.swim_speed } else { top_speed };
        let change = match player.senses.footing {
            None => constants.air_acceleration,
            Some(footing) if footing.surface == Surface::Ice => {
                if target != player.vx {
                    events(Event::Skidding);
                }
                constants.ice_acceleration
            }
            Some(_) if direction == 0 || direction * player.vx < 0 => constants.deceleration,
            Some(_) => constants.acceleration,
        };
        player.vx += (target - player.vx).clamp(-change, change);
    }

    /// Returns whether a new arc begins.
    #[inline]
    fn use_jump_button(
        &self,
        player: &mut Player,
        buttons: Buttons,
        air_jumps: u8,
        top_speed: Units,
        plan: &mut Plan,
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let constants = &self.constants;
        let (before, senses) = (player.jump, player.senses);
        let held = buttons.contains(Buttons::JUMP);
        let pressed = held && !before.held;
        player.jump.held = held;
        player.jump.buffer =
            if pressed { constants.buffer_ticks } else { before.buffer.saturating_sub(1) };
        player.jump.coyote = before.coyote.saturating_sub((!plan.from_ground).into());

        if before.cuttable && !held {
            player.jump.cuttable = false;
            player.vy = player.vy.max(-constants.release_speed);
            return true;
        }
        if !pressed && before.buffer == 0 {
            return false;
        }
        if buttons.vertical() > 0
            && !player.climbing
            && senses.footing.is_some_and(|under| under.thin)
        {
            player.launch(0, false);
            plan.dropping = true;
            events(Event::Dropped);
            return false;
        }
        let kind = if senses.water == Immersion::Under {
            Jump::Stroke
        } else if plan.from_ground || before.coyote > 0 || player.climbing || player.is_swimming() {
            Jump::Ground
        } else if senses.wall_left || senses.wall_right {
            player.vx =
                top_speed * (Units::from(senses.wall_left) - Units::from(senses.wall_right));
            Jump::Wall
        } else if before.air_jumps_used < air_jumps {
            player.jump.air_jumps_used += 1;
            Jump::Air
        } else {
            return false;
        };
        match kind {
            Jump::Stroke => player.launch(constants.stroke_speed, false),
            _ => player.launch(constants.jump_speed, constants.variable_jump),
        }
        events(Event::Jumped(kind));
        true
    }

    #[inline]
    fn fall(&self, player: &mut Player, buttons: Buttons, events: &mut dyn FnMut(Event)) {
        let constants = &self.constants;
        player.vy = if player.is_swimming() {
            // Water slows a spring's throw, which its weak gravity would carry very far.
            let fastest_rise = constants.jump_speed.max(constants.stroke_speed);
            (player.vy.max(-fastest_rise) + constants.water_gravity).min(constants.sink_speed)
        } else {
            (player.vy + constants.gravity).min(constants.max_fall_speed)
        };
        let against_wall = match buttons.horizontal() {
            0 => false,
            -1 => player.senses.wall_left,
            _ => player.senses.wall_right,
        };
        if against_wall && player.vy > constants.wall_slide_speed {
            player.vy = constants.wall_slide_speed;
            events(Event::WallSliding);
        }
        player.jump.cuttable &= player.vy < -constants.release_speed;
    }
}
