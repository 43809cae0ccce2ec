//! One search of everywhere that the player can go, which the checks share.

use tilehop_core::{Event, Script, State, World};

use crate::Area;
use crate::budget::{Meter, Stop};
use crate::search::{Grain, Judgement, NodeId, Quest, Search};
use crate::target::play;

/// On a stage too large to see whole, this leaves time for what was seen.
const SHARE: u64 = 120_000_000;

pub struct Survey<'a> {
    pub search: Search<'a, World>,
    /// The cells that the body overlapped.
    pub area: Area,
    /// The pickups that some run took.
    pub taken: Area,
    pub is_whole: bool,
    route: Script,
    /// For each root, how far along the route it is.
    root_ticks: Vec<usize>,
}

struct Sightings<'a> {
    world: &'a World,
    area: Area,
    taken: Area,
}

impl Quest for Sightings<'_> {
    fn rank(&mut self, _: &State, _: &mut Meter) -> Result<i64, Stop> {
        Ok(0)
    }

    fn judge(&mut self, _: &State, _: u32) -> Judgement {
        Judgement::Keep(0)
    }

    fn watch(&mut self, state: &State) {
        self.area.cover(self.world.player_rect(state));
    }

    fn hear(&mut self, event: Event) {
        if let Event::Coin(cell) | Event::Key(cell) | Event::Item(_, cell) = event {
            self.taken.insert(cell);
        }
    }
}

impl<'a> Survey<'a> {
    /// It also starts from each landing of `route`, so as to see past jumps that it would miss.
    pub fn of(world: &'a World, from: &State, route: Script, meter: &mut Meter) -> Self {
        let mut search = Search::new(world, Grain::SURVEY);
        let mut seen = Sightings {
            world,
            area: Area::empty(world.stage()),
            taken: Area::empty(world.stage()),
        };
        let (mut root_ticks, mut tick, mut was_grounded) = (vec![0], 0, true);
        search.root(from.clone(), 0);
        seen.watch(from);
        let end = play(world, from, &route, |state| {
            tick += 1;
            seen.watch(state);
            if !std::mem::replace(&mut was_grounded, state.player.is_grounded()) && was_grounded {
                search.root(state.clone(), 0);
                root_ticks.push(tick);
            }
        });
        for (cell, _) in world.stage().tiles().filter(|&(cell, _)| world.is_spent(&end, cell)) {
            seen.taken.insert(cell);
        }
        let is_whole = meter.share(SHARE, |meter| search.run(&mut seen, meter)).is_ok();
        Self { search, area: seen.area, taken: seen.taken, is_whole, route, root_ticks }
    }

    /// The input that leads from the first state to `node`.
    pub fn script_to(&self, node: NodeId) -> Script {
        let (root, rest) = self.search.trace(node);
        self.route.iter().take(self.root_ticks[root]).chain(rest.iter()).collect()
    }
}
