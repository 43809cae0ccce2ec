//! What a picture needs to know of the things that change in play.

use crate::wiring::Health;
use crate::{Cell, Rect, State, Ticks, World};

/// What the [`Thing`](crate::Thing) in a cell is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ThingState {
    /// Whether its cell blocks the player now.
    pub is_solid: bool,
    /// Whether it has been set off: a switch or a gate's id flipped, a block cracked or broken, a
    /// refill taken, a goal's need met.
    pub is_on: bool,
    /// While a timer runs for it: the ticks that have passed, and those that it runs for.
    pub timer: Option<(Ticks, Ticks)>,
}

/// Something that hurts and is no walker, at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hazard {
    /// The same on every tick.
    pub id: usize,
    /// `"flyer"`, `"saw"`, or the name of the [`Thing`](crate::Thing) that it comes from.
    pub name: &'static str,
    /// Where it is.
    pub rect: Rect,
    /// If it can be stomped, the id that [`Event::Stomped`](crate::Event::Stomped) gives for it.
    pub enemy: Option<usize>,
}

impl World {
    /// What the thing in `cell` is doing. It is all false and none where there is no thing.
    pub fn thing_state(&self, state: &State, cell: Cell) -> ThingState {
        let Some(gauge) = self.gauges.get(&cell) else { return ThingState::default() };
        let timer = gauge.variable.and_then(|id| {
            let (variable, value) = (self.wiring.variables[id], state.values[id]);
            (variable.after(value) != value).then(|| (value - 1, variable.most))
        });
        ThingState {
            is_solid: self.terrain(state).traits(cell) & crate::stage::traits::FLOOR != 0,
            is_on: !gauge.on_while.is_empty() && gauge.on_while.iter().all(|it| it.holds(state)),
            timer,
        }
    }

    /// The flyers, saws, shots and the like that overlap `area`.
    pub fn hazards_in(&self, state: &State, area: Rect) -> impl Iterator<Item = Hazard> {
        let there = self.wiring.menaces_near(area).filter_map(|(id, menace)| {
            Some(Hazard {
                id,
                name: menace.name,
                rect: menace.rect_in(state)?,
                enemy: menace.enemy,
            })
        });
        there.filter(move |hazard| hazard.rect.overlaps(area))
    }

    /// How many more hurts it takes to kill the player: the tuning's `health` at first.
    pub fn health(&self, state: &State) -> u32 {
        let full = u32::from(self.constants.health);
        match self.wiring.health {
            _ if state.status == crate::Status::Dead => 0,
            Health::Counted { lost, .. } => full - state.values[lost],
            _ => full,
        }
    }

    /// Whether the player was hurt so lately that nothing else can hurt them.
    pub fn is_invulnerable(&self, state: &State) -> bool {
        matches!(self.wiring.health, Health::Counted { shield, .. } if state.values[shield] > 0)
    }

    /// How many dashes the player can make before they touch the ground or a refill.
    pub fn dashes_left(&self, state: &State) -> u32 {
        self.abilities(state).dashes.saturating_sub(state.player.dash.used).into()
    }

    /// Each id of the stage's keys, with how many of those are in hand. Plain keys have `""`.
    pub fn keys_by_id(&self, state: &State) -> impl Iterator<Item = (&str, u32)> {
        let index = self.stage.index();
        let ids = index.lock_ids.iter().enumerate();
        ids.map(|(lock, id)| (id.as_str(), index.keys_for(lock, &state.progress)))
    }
}
