//! The probes that end a tick: ground, water, ladders and walls.

use crate::collision::Footing;
use crate::stage::traits;
use crate::state::{Immersion, Senses};
use crate::{Event, Rect, Side, State, Surface, World};

/// What a platform may add to the probes, for a search that does not know where platforms are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Contact {
    /// It stopped the move along y.
    pub stopped: bool,
    /// It is under the feet, and whether it is one-way.
    pub floor: Option<bool>,
    pub wall_left: bool,
    pub wall_right: bool,
}

impl World {
    #[inline]
    pub(crate) fn sense(&self, state: &mut State, events: &mut dyn FnMut(Event)) {
        self.sense_with::<true>(state, Contact::default(), events);
    }

    #[inline(always)]
    pub(crate) fn sense_with<const RICH: bool>(
        &self,
        state: &mut State,
        contact: Contact,
        events: &mut dyn FnMut(Event),
    ) {
        if contact.stopped {
            state.player.stall();
        }
        let (rect, terrain) = (self.player_rect(state), self.terrain(state));
        let (mut senses, mut lets_go) = (Senses::default(), false);
        if self.stage.has(traits::LADDER) {
            senses.at_ladder = self.is_at_ladder(rect);
            senses.over_ladder = self.is_at_ladder(rect.beyond(Side::Bottom));
            lets_go = state.player.climbing && !senses.at_ladder;
        }
        if state.player.vy >= 0 || lets_go {
            senses.footing = terrain.footing(rect);
            if let Some(thin) = contact.floor {
                senses.footing = Some(Footing::adding(senses.footing, Surface::Plain, thin));
            }
        }
        if self.stage.has(traits::WATER) {
            senses.water = self.immersion(state, rect);
            match (state.player.is_swimming(), senses.water != Immersion::Dry) {
                (false, true) => events(Event::EnteredWater),
                (true, false) => events(Event::LeftWater),
                _ => {}
            }
        }
        // The walls above an open top give no grip, or they could be climbed for ever.
        if senses.footing.is_none() && self.abilities(state).wall_jump && rect.bottom() > 0 {
            let is_near_any = terrain.tracks.is_some()
                || self.stage.traits_in(rect.grown(1, 0)) & (traits::SOLID | traits::SLOPE) != 0;
            let is_wall = |side| {
                let beside = rect.beyond(side);
                is_near_any
                    && terrain.obstacle_in(beside).is_some()
                    && (!self.stage.edges().slippery || beside.overlaps_in_x(self.stage.bounds()))
            };
            senses.wall_left = contact.wall_left || is_wall(Side::Left);
            senses.wall_right = contact.wall_right || is_wall(Side::Right);
        }
        let player = &mut state.player;
        player.senses = senses;
        if lets_go {
            (player.climbing, player.vy) = (false, 0);
        }
        if player.is_grounded() {
            (player.vy, player.climbing, player.jump.kick) = (0, false, 0);
            // Or a dash off a ledge would leave a jump and another dash to spare.
            if !(RICH && player.is_dashing()) {
                (player.jump.coyote, player.dash.used) = (self.constants.coyote_ticks, 0);
            }
        } else if player.climbing {
            // The next tick sets it afresh, and forgetting it makes equal holds equal states.
            (player.vy, player.jump.coyote) = (0, 0);
        }
        if player.is_grounded() || player.climbing || player.is_swimming() {
            player.jump.air_jumps_used = 0;
        }
        if RICH && !self.wiring.triggers.is_empty() && player.is_grounded() {
            self.stand_on_triggers(state, events);
        }
    }

    /// The box's vertical centre line. It is two units wide, so that it mirrors exactly.
    #[inline]
    pub(super) const fn spine(rect: Rect) -> Rect {
        Rect { x: rect.x + rect.width / 2 - 1, width: 2, ..rect }
    }

    #[inline]
    pub(super) fn is_at_ladder(&self, rect: Rect) -> bool {
        self.stage.traits_in(Self::spine(rect)) & traits::LADDER != 0
    }

    fn immersion(&self, state: &State, rect: Rect) -> Immersion {
        let level = |y| Rect { y, height: 1, ..Self::spine(rect) };
        // A door counts even when it is open, as stored runs depend on that.
        let covers = |cell| {
            let found = self.stage.traits(cell);
            let is_open = |gate| self.wiring.is_open(gate, state, rect);
            found & traits::WATER != 0
                || (found & traits::SOLID != 0 && !self.wiring.gate_at(cell).is_some_and(is_open))
        };
        if self.stage.traits_in(level(rect.y + rect.height / 2)) & traits::WATER == 0 {
            Immersion::Dry
        } else if level(rect.y - rect.height / 2).cells().any(covers) {
            Immersion::Under
        } else {
            Immersion::Afloat
        }
    }
}
