//! Tight jumps. The winning route is cut into hops from one place to the next, and each hop is
//! judged alone. A tight one is banned, and reported only if no way round it is found.

mod window;

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_core::internals::{self, Marks};
use tilehop_core::{Event, Jump, Script, State, Status, Ticks, World};

use crate::Finding;
use crate::budget::{Meter, Stop};
use crate::dials::Dials;
use crate::places::{Place, Places};
use crate::prover::Prover;
use crate::search::{Grain, Guide, Judgement, Objective, Search};

/// A jump that works on no more ticks in a row than this is tight.
const TIGHT: Ticks = 3;
/// The states before a take-off that are kept, to try the jump earlier from.
const RUN_UP: usize = 2 * TIGHT as usize;
const DETOUR_SHARE: u64 = 20_000_000;

/// A place, with the keys and items taken and the doors and gates opened.
type PlaceId = u32;

struct PlaceIds<'w> {
    places: Places<'w>,
    numbers: FxHashMap<(Place, Marks, Marks, u64), PlaceId>,
    dials: Dials,
}

impl PlaceIds<'_> {
    fn of(&mut self, state: &State) -> Option<PlaceId> {
        let key = (
            self.places.of(state)?,
            state.progress.keys_and_items.clone(),
            state.progress.opened.clone(),
            self.dials.setting(state),
        );
        let next = self.numbers.len() as PlaceId;
        Some(*self.numbers.entry(key).or_insert(next))
    }
}

/// From arriving at one stand to arriving at the next, or to winning.
struct Hop {
    stand: PlaceId,
    arrival: State,
    /// The last states before the jump that leaves. It is empty if the hop has no jump to judge.
    run_up: Vec<State>,
    end: State,
    window: Option<Ticks>,
}

pub fn find(
    prover: &Prover<'_>,
    from: &State,
    route: &Script,
    meter: &mut Meter,
) -> Result<Vec<Finding>, Stop> {
    let world = prover.world;
    let mut stands = PlaceIds {
        places: Places::new(world),
        numbers: FxHashMap::default(),
        dials: Dials::of(world),
    };
    let mut hops = hops_of(world, from, route, &mut stands);
    judge(prover, &mut hops, &mut stands, meter)?;
    let tight = hops.iter().filter_map(|hop| {
        let cell = world.player_rect(
            hop.run_up
                .iter()
                .rfind(|state| state.player.is_grounded())
                .unwrap_or(hop.run_up.last()?),
        );
        Some(Finding::TightInput { cell: cell.feet_cell(), ticks: hop.window? })
    });
    Ok(tight.collect())
}

fn hops_of(world: &World, from: &State, script: &Script, stands: &mut PlaceIds<'_>) -> Vec<Hop> {
    let mut hops: Vec<Hop> = Vec::new();
    let (mut state, mut recent) = (from.clone(), Vec::new());
    let mut ticks = script.iter();
    loop {
        let stand = stands.of(&state);
        if let Some(hop) = hops.last_mut() {
            hop.end.clone_from(&state);
            // A hop's jump is the last one from its stand. To or from a platform the moment
            // matters more than the place, and the player can wait for a better one.
            if stand == Some(hop.stand)
                || matches!(stands.places.of(&state), Some(Place::Platform(_)))
            {
                hop.run_up.clear();
            }
        }
        if let Some(stand) = stand.filter(|&stand| hops.last().is_none_or(|hop| hop.stand != stand))
        {
            hops.push(Hop {
                stand,
                arrival: state.clone(),
                run_up: Vec::new(),
                end: state.clone(),
                window: None,
            });
        }
        let Some(buttons) = ticks.next() else { return hops };
        if state.player.is_grounded() || state.player.jump.coyote > 0 {
            recent.drain(..recent.len().saturating_sub(RUN_UP));
            recent.push(state.clone());
        } else {
            recent.clear();
        }
        let Some(hop) = hops.last_mut() else {
            world.step(&mut state, buttons, &mut |_| {});
            continue;
        };
        let is_on_platform = matches!(stands.places.of(&hop.arrival), Some(Place::Platform(_)));
        world.step(&mut state, buttons, &mut |event| match event {
            Event::Jumped(Jump::Ground) if !is_on_platform => {
                hop.run_up = std::mem::take(&mut recent)
            }
            Event::Stomped(_) | Event::Carried | Event::Died(_) => hop.run_up.clear(),
            _ => {}
        });
    }
}

fn judge(
    prover: &Prover<'_>,
    hops: &mut Vec<Hop>,
    stands: &mut PlaceIds<'_>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let world = prover.world;
    let still = internals::stilled(world);
    let mut banned = FxHashSet::default();
    let mut at = 0;
    while at < hops.len() {
        // A way back to the same stand makes all between needless.
        let again = hops.iter().rposition(|hop| hop.stand == hops[at].stand).unwrap_or(at);
        hops.drain(at..again);
        let onward: FxHashSet<PlaceId> = hops[at + 1..].iter().map(|hop| hop.stand).collect();
        let window = window::of(&still, &hops[at], &onward, stands, meter)?;
        if window > TIGHT {
            at += 1;
            continue;
        }
        banned.insert((hops[at].stand, hops.get(at + 1).map(|next| next.stand)));
        let mut detour =
            Detour { guide: prover.guide.clone(), stands, banned: &banned, onward: &onward };
        match detour.find(world, &hops[..=at], meter)? {
            Some((fork, script)) => {
                let mut way = hops_of(world, &hops[fork].arrival, &script, stands);
                // Its last stand, unless it wins, is where the old route takes over.
                let rejoin = way.pop_if(|last| last.end.status() != Status::Won);
                let rest =
                    rejoin.and_then(|last| hops.iter().rposition(|hop| hop.stand == last.stand));
                hops.splice(fork..rest.unwrap_or(hops.len()), way);
                at = fork;
            }
            None => {
                hops[at].window = Some(window);
                at += 1;
            }
        }
    }
    Ok(())
}

/// A way from earlier on the route to later on it, by no banned hop. Tags are the last stand.
struct Detour<'a, 'w, 's> {
    guide: Guide<'w>,
    stands: &'a mut PlaceIds<'s>,
    banned: &'a FxHashSet<(PlaceId, Option<PlaceId>)>,
    onward: &'a FxHashSet<PlaceId>,
}

impl Detour<'_, '_, '_> {
    /// The hop that it forks from, and the input from that hop's arrival.
    fn find(
        &mut self,
        world: &World,
        earlier: &[Hop],
        meter: &mut Meter,
    ) -> Result<Option<(usize, Script)>, Stop> {
        for grain in [Grain::LEAPS, Grain::COARSE] {
            // Another moment would only make the same jumps again.
            let patience = if internals::tracks(world).is_empty() { 1 } else { grain.patience };
            let mut search = Search::new(world, &[Grain { patience, ..grain }]);
            for hop in earlier {
                search.root(hop.arrival.clone(), hop.stand);
            }
            match meter.share(DETOUR_SHARE, |meter| search.run(self, meter)) {
                Ok(Some(node)) => return Ok(Some(search.trace(node))),
                Ok(None) | Err(Stop::Share) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }
}

impl Objective for Detour<'_, '_, '_> {
    fn rank(&mut self, state: &State, meter: &mut Meter) -> Result<i64, Stop> {
        self.guide.rank(state, meter)
    }

    fn judge(&mut self, state: &State, last: PlaceId) -> Judgement {
        let stand = self.stands.of(state);
        if stand.is_none() && state.status() != Status::Won {
            Judgement::Keep(last)
        } else if self.banned.contains(&(last, stand)) {
            Judgement::Drop
        } else {
            stand
                .filter(|stand| !self.onward.contains(stand))
                .map_or(Judgement::Found, Judgement::Keep)
        }
    }
}
