//! Buttons and gravity become speeds. Nothing here looks at the stage.

use super::Plan;
use crate::state::{Abilities, Immersion};
use crate::{Buttons, Event, Jump, Player, State, Surface, TILE, Units, World};

/// A launch, a cut jump and a ladder catch all carry on from the next line of this grid below the
/// feet. The speed changes sharply then, so the eye misses it, and it keeps the number of
/// distinct arcs small enough to search exactly.
#[doc(hidden)]
pub const ARC_GRID: Units = TILE / 16;

impl World {
    #[inline]
    pub(crate) fn steer_as<const RICH: bool>(
        &self,
        state: &mut State,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) -> Plan {
        let (abilities, player) = (self.abilities(state), &mut state.player);
        let senses = &player.senses;
        let mut plan = Plan {
            from_ground: player.is_grounded(),
            drift: if RICH { senses.carry.into() } else { 0 },
            ..Plan::default()
        };
        if plan.drift != 0 {
            events(Event::Carried);
        }
        let on_spring = senses.footing.is_some_and(|footing| footing.surface == Surface::Spring);
        let throw = if RICH { Units::from(senses.throw) } else { 0 };
        let is_thrown = on_spring || throw > 0;

        let mut new_arc = false;
        if RICH && state.facing != 0 {
            let ways = [player.heading, buttons.horizontal() as i8, state.facing];
            state.facing = ways.into_iter().find(|&way| way != 0).unwrap_or(1);
            let dashes = if is_thrown { 0 } else { abilities.dashes };
            new_arc = self.start_dash(player, buttons, (dashes, state.facing), events);
        }
        if RICH && player.is_dashing() && !is_thrown {
            self.note_jump_button(player, buttons);
            self.dash_on(player, abilities.run_speed, &mut plan);
        } else {
            new_arc = self.catch_ladder(player, buttons, events);
            let direction = self.run::<RICH>(player, buttons, abilities, &mut plan, events);
            if is_thrown {
                let spring = if on_spring { self.constants.spring_speed } else { 0 };
                player.launch(spring.max(throw), false);
                player.dash.used = 0;
                events(Event::Sprang);
                new_arc = true;
            } else {
                new_arc |=
                    self.use_jump_button::<RICH>(player, buttons, abilities, &mut plan, events);
            }
            if player.climbing {
                player.vy = buttons.vertical() * self.constants.climb_speed;
                plan.dropping = player.vy > 0 && player.senses.over_ladder;
            } else {
                self.fall::<RICH>(player, direction, events);
            }
            plan.dy = player.vy;
        }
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
            (player.jump.cuttable, player.jump.rising, player.jump.kick) = (false, 0, 0);
            events(Event::GrabbedLadder);
        }
        catches
    }

    /// Returns the way that the player is steered.
    #[inline]
    fn run<const RICH: bool>(
        &self,
        player: &mut Player,
        buttons: Buttons,
        abilities: Abilities,
        plan: &mut Plan,
        events: &mut dyn FnMut(Event),
    ) -> i32 {
        let constants = &self.constants;
        if RICH && player.jump.kick != 0 {
            let way = player.jump.kick.signum();
            player.jump.kick -= way;
            player.vx = Units::from(way) * constants.wall_jump_speed.unwrap_or(abilities.run_speed);
            plan.is_driven = true;
            return way.into();
        }
        let direction =
            if RICH && constants.auto_run { player.heading.into() } else { buttons.horizontal() };
        if player.climbing {
            player.vx = direction * constants.climb_speed;
            return direction;
        }
        let walk_speed = constants.walk_speed.filter(|_| RICH && !buttons.contains(Buttons::RUN));
        let top_speed = walk_speed.unwrap_or(abilities.run_speed);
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
        direction
    }

    /// Returns whether it is freshly pressed.
    #[inline]
    fn note_jump_button(&self, player: &mut Player, buttons: Buttons) -> bool {
        let (jump, held) = (&mut player.jump, buttons.contains(Buttons::JUMP));
        let pressed = held && !jump.held;
        jump.held = held;
        jump.buffer =
            if pressed { self.constants.buffer_ticks } else { jump.buffer.saturating_sub(1) };
        pressed
    }

    /// Returns whether a new arc begins.
    #[inline]
    fn use_jump_button<const RICH: bool>(
        &self,
        player: &mut Player,
        buttons: Buttons,
        abilities: Abilities,
        plan: &mut Plan,
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let constants = &self.constants;
        let (before, senses) = (player.jump, player.senses);
        let pressed = self.note_jump_button(player, buttons);
        let held = player.jump.held;
        if RICH && !held {
            player.jump.rising = 0;
        }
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
            let away = i8::from(senses.wall_left) - i8::from(senses.wall_right);
            player.vx =
                Units::from(away) * constants.wall_jump_speed.unwrap_or(abilities.run_speed);
            player.jump.kick = away * constants.lock_ticks as i8;
            plan.is_driven = constants.lock_ticks > 0;
            if constants.auto_run {
                player.heading = if away == 0 { -player.heading } else { away };
            }
            Jump::Wall
        } else if before.air_jumps_used < abilities.air_jumps {
            player.jump.air_jumps_used += 1;
            Jump::Air
        } else {
            return false;
        };
        match kind {
            Jump::Stroke => player.launch(constants.stroke_speed, false),
            _ => {
                player.launch(constants.jump_speed, constants.variable_jump);
                player.jump.rising =
                    if constants.jump_speed > 0 { constants.hold_ticks } else { 0 };
            }
        }
        events(Event::Jumped(kind));
        true
    }

    #[inline]
    fn fall<const RICH: bool>(
        &self,
        player: &mut Player,
        direction: i32,
        events: &mut dyn FnMut(Event),
    ) {
        let constants = &self.constants;
        player.vy = if RICH && player.jump.rising > 0 {
            player.jump.rising -= 1;
            player.vy
        } else if player.is_swimming() {
            // Water slows a spring's throw, which its weak gravity would carry very far.
            let fastest_rise = constants.jump_speed.max(constants.stroke_speed);
            (player.vy.max(-fastest_rise) + constants.water_gravity).min(constants.sink_speed)
        } else {
            let gravity = if player.vy < 0 { constants.gravity } else { constants.fall_gravity };
            (player.vy + gravity).min(constants.max_fall_speed)
        };
        let against_wall = match direction {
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
