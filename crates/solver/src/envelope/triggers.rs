//! What triggers and menaces might do to a player whose feet are in a flooded cell.

use tilehop_core::internals::{self, ARC_GRID, Effect, On, Trigger};
use tilehop_core::{Ability, Cell, Event, Rect, Units};

use super::flight::{Flight, Launch};
use super::flood::{Flood, mark};
use crate::outlook::Odds;

impl Flood<'_> {
    /// Some pass on the speed of the flight, so a faster one must meet them again.
    pub(super) fn meet_triggers(&mut self, feet: Cell, speed: Units) {
        if self.trigger_speeds.get(&feet).is_some_and(|&used| used >= speed) {
            return;
        }
        let (space, mut passes_on) = (self.body_space(feet), false);
        for (id, trigger) in self.wiring.triggers_in(space.grown(1, 1)) {
            self.looks += 1;
            if !self.may_set_off(trigger, space) {
                continue;
            }
            self.triggers_met[id] = true;
            if self.outlook.is_armed(trigger) != Odds::Never {
                for &effect in &trigger.effects {
                    passes_on |= self.allow(effect, trigger.zone, feet, speed);
                }
            }
        }
        match passes_on {
            true => _ = self.trigger_speeds.insert(feet, speed),
            false => self.set(feet, mark::TRIGGERS_USED),
        }
    }

    /// Whether a body that keeps inside `space` might.
    fn may_set_off(&self, Trigger { zone, on, effects, .. }: &Trigger, space: Rect) -> bool {
        let is_barred = internals::barred(self.world).is_some_and(|barred| {
            effects.iter().any(|it| match *it {
                Effect::Tell(event) => barred.is_met_by(event),
                Effect::Send(exit) => self.world.is_met_by(barred, Event::Teleported(exit)),
                _ => false,
            })
        });
        let height = self.constants.height;
        let has_room = |y| Rect { y, height: 1, ..*zone }.cells().any(|cell| !self.is_wall(cell));
        match on {
            _ if is_barred => false,
            On::Touch | On::Enter => zone.overlaps(space),
            On::Stand => zone.y >= space.y + height && has_room(zone.y - 1),
            On::Bump => zone.bottom() <= space.bottom() - height && has_room(zone.bottom()),
            On::Ram => self.abilities.dashes > 0,
        }
    }

    /// Returns whether what it does depends on `speed`.
    fn allow(&mut self, effect: Effect, zone: Rect, feet: Cell, speed: Units) -> bool {
        let (width, height) = (self.constants.width, self.constants.height);
        match effect {
            // The outlook follows what is changed, and each flight has room to be carried.
            Effect::Set(..) | Effect::Flip(_) | Effect::Tell(_) | Effect::Carry(_) => {}
            Effect::Hurt(_) => self.allow_death(),
            Effect::Win => self.found.goal |= !self.bars_all_of(zone),
            Effect::Checkpoint(cell) => self.meet_checkpoint(cell),
            Effect::Throw(_) if self.bars(Ability::Spring) => {}
            Effect::Throw(speed) => {
                let top = zone.grown(width / 2, 0);
                self.launches.push(Launch::within(top.x, top.right(), top.y, top.y, speed));
            }
            Effect::Send(exit) => {
                self.launch_from_body(exit.standing(width, height), speed);
                return true;
            }
            Effect::Refill if self.abilities.dashes + self.abilities.air_jumps == 0 => {}
            Effect::Refill => {
                let tile = feet.rect();
                let top = (zone.y + 1).max(if feet.row < 0 { Units::MIN } else { tile.y });
                let launch = Launch::within(tile.x, tile.right(), top, tile.bottom(), speed);
                self.launches.push(launch.starting_in(feet));
                return true;
            }
        }
        false
    }

    /// A menace is taken to be all along its path at once. Returns whether each is now a launch
    /// that ever can be.
    pub(super) fn meet_menaces(&mut self, feet: Cell, flight: &Flight) -> bool {
        let mut all_used = true;
        for (_, menace) in self.wiring.menaces_near(self.body_space(feet)) {
            self.looks += 1;
            if menace.enemy.is_some_and(|id| self.from.stomped.contains(id)) {
                continue;
            }
            self.allow_death();
            let is_new = |&id: &usize| !self.enemies_used[id] && !self.bars(Ability::Stomp);
            let Some(id) = menace.enemy.filter(is_new) else { continue };
            let zone = menace.track.zone.grown(self.constants.width / 2, 0);
            self.enemies_used[id] = flight.reach(zone.bottom()).is_some();
            all_used &= self.enemies_used[id];
            if self.enemies_used[id] {
                let (top, speed) = (zone.y - ARC_GRID, self.constants.stomp_speed);
                self.launches.push(Launch::within(zone.x, zone.right(), top, zone.bottom(), speed));
            }
        }
        all_used
    }
}
