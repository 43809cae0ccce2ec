//! A tick in which one requirement is barred: to meet it starts the run over. So a game that can
//! still be won has a skip, and the solver asks that as it asks any other question.

use crate::wiring::Effect;
use crate::{Ability, Buttons, Event, Rect, Requirement, State, Status, TILE, World};
use crate::{Feature, Side};

impl World {
    #[inline(never)]
    pub(super) fn step_barred(
        &self,
        barred: Requirement,
        state: &mut State,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) {
        if self.step_meeting(barred, state, buttons, events) {
            *state = self.start();
            events(Event::Respawned);
        }
    }

    /// The ordinary step. Returns whether it meets `requirement`.
    pub(crate) fn step_meeting(
        &self,
        requirement: Requirement,
        state: &mut State,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) -> bool {
        if state.status != Status::Playing {
            self.step_freely(state, buttons, events);
            return self.is_meeting(requirement, state);
        }
        let mut is_met = self.is_meeting(requirement, state)
            || buttons.without(requirement.button()) != buttons
            || (requirement == Requirement::Use(Ability::Platform) && self.will_be_moved(state));
        let mut from = self.player_rect(state);
        self.step_freely(state, buttons, &mut |event| {
            is_met |= self.is_met_by(requirement, event);
            if let Event::Teleported(exit) = event {
                from = self.spawn_rect(exit);
            }
            events(event);
        });
        let path = from.union(self.player_rect(state));
        is_met
            || self.is_meeting(requirement, state)
            || (state.status == Status::Won && self.covers_a_goal(requirement, path))
    }

    /// Whether an event of the engine's own is enough.
    #[doc(hidden)]
    pub fn is_met_by(&self, requirement: Requirement, event: Event) -> bool {
        let Event::Teleported(exit) = event else { return requirement.is_met_by(event) };
        // No tick ends in the teleporter that was entered. It is the one that the exit leads back to.
        let at_exit =
            self.wiring.triggers_in(exit.rect()).filter(|it| it.1.zone.overlaps(exit.rect()));
        let mut effects = at_exit.flat_map(|(_, trigger)| &trigger.effects);
        effects.any(|it| matches!(*it, Effect::Send(entry) if requirement.covers(entry)))
    }

    /// Whether being in `state` is enough.
    #[doc(hidden)]
    pub fn is_meeting(&self, requirement: Requirement, state: &State) -> bool {
        let body = self.player_rect(state);
        match requirement {
            Requirement::Touch(zone) => zone.overlaps(body),
            Requirement::Use(Ability::Swim) => state.player.is_swimming(),
            Requirement::Use(Ability::Platform) => {
                let feet = body.beyond(Side::Bottom);
                let mut decks = self.tracks.near(feet).map(|(_, track)| track.rect_in(state));
                state.player.is_grounded() && decks.any(|it| it.y == feet.y && it.overlaps(feet))
            }
            Requirement::Use(_) => false,
        }
    }

    /// A conveyor tells of the same event later in the tick, so this phase is tried alone.
    fn will_be_moved(&self, state: &State) -> bool {
        let mut is_moved = false;
        self.ride(&mut state.clone(), &mut |event| is_moved |= event == Event::Carried);
        is_moved
    }

    /// A move can win by a goal's corner, and end clear of it.
    fn covers_a_goal(&self, requirement: Requirement, path: Rect) -> bool {
        let near = path.grown(TILE / 2, TILE / 2);
        let is_goal = |cell| self.stage.tile(cell).feature == Some(Feature::Goal);
        let mut winners = self.wiring.triggers_in(near).filter(|(_, it)| it.wins());
        near.cells().any(|cell| requirement.covers(cell) && is_goal(cell))
            || winners.any(|(_, it)| matches!(requirement, Requirement::Touch(zone) if zone.union(it.zone) == zone))
    }
}
