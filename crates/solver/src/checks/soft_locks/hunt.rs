//! Settling what the proof left in doubt: by a walk into it and a proof that it is a trap, or by
//! showing that no player gets there.

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_core::internals::{self, Progress};
use tilehop_core::{Cell, Death, Event, Script, State, TILE};

use super::approach::{Approach, Walk, within};
use super::escapes::Escapes;
use super::{Hunter, Verdicts, blame};
use crate::budget::{Meter, Stop};
use crate::envelope::Branch;
use crate::exact::{Halt, Reach, Scope};
use crate::grid::{cells_with, enemies, is_change, leads_to, without_checkpoint};
use crate::places::Places;
use crate::prover::{Answer, Prover};
use crate::search::Judgement;
use crate::{Area, Finding, Trap};

/// In so many rounds a walk into a doubtful place is searched for.
const APPROACHES: u32 = 2;

pub enum Suspect {
    /// Cells of a branch, in order, in which a resting player has no known way out.
    Places(usize, Vec<Cell>),
    /// A respawn in a branch, from which no run was found.
    Respawn(usize, State),
    /// A real state in such cells that is neither won nor proved lost.
    Reached(Walk, Vec<Cell>),
}

/// A reported trap, kept to recognise its other parts.
struct Sprung {
    cause: Trap,
    cell: Cell,
    progress: Progress,
    area: Area,
}

pub struct Hunt<'a> {
    prover: &'a Prover<'a>,
    from: &'a State,
    branches: &'a [Branch],
    escapes: Escapes<'a>,
    approach: Approach<'a>,
    doubts: Vec<Suspect>,
    sprung: Vec<Sprung>,
    findings: Vec<Finding>,
    /// Whether a doubt was let go without being settled.
    pub has_given_up: bool,
    /// Why a reached state can never be settled.
    hopeless: Option<Stop>,
    /// Where a sweep says that the player can stand.
    stands: Option<FxHashMap<Progress, FxHashSet<Cell>>>,
    has_swept: bool,
    round: u32,
    work: u64,
}

impl<'a> Hunt<'a> {
    pub fn new(
        prover: &'a Prover<'a>,
        from: &'a State,
        route: &'a Script,
        branches: &'a [Branch],
        (escapes, doubts): (Escapes<'a>, Vec<Suspect>),
    ) -> Self {
        Self {
            prover,
            from,
            branches,
            escapes,
            approach: Approach::new(prover.world, from, route, branches),
            doubts,
            sprung: Vec::new(),
            findings: Vec::new(),
            has_given_up: false,
            hopeless: None,
            stands: None,
            has_swept: false,
            round: 0,
            work: 0,
        }
    }

    fn try_each(&mut self, work: u64, meter: &mut Meter) -> Result<(), Stop> {
        (self.round, self.work, self.has_swept) = (self.round + 1, work, false);
        self.approach.allow(work);
        for doubt in std::mem::take(&mut self.doubts) {
            match doubt {
                Suspect::Places(branch, cells) => self.try_places(branch, cells, meter)?,
                Suspect::Respawn(branch, state) => self.try_respawn(branch, state, meter)?,
                Suspect::Reached(walk, mut cells) => {
                    let cell = self.prover.world.player_rect(&walk.end).feet_cell();
                    self.drop_explained(&without_checkpoint(&walk.end), &mut cells);
                    if cells.contains(&cell) {
                        self.examine(walk, &cells, meter)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn try_places(
        &mut self,
        branch: usize,
        mut cells: Vec<Cell>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (world, progress) = (self.prover.world, &self.branches[branch].state.progress);
        let mut left = cells.clone();
        loop {
            self.drop_explained(progress, &mut cells);
            left.retain(|cell| cells.binary_search(cell).is_ok());
            if left.is_empty() {
                return Ok(());
            }
            if let Some(walk) = self.approach.walk_to(branch, &left, meter)? {
                let (body, place) =
                    (world.player_rect(&walk.end), Places::new(world).of(&walk.end));
                let floor =
                    place.map_or(body, |place| place.space(world)).union(body).grown(TILE, 0);
                let found = self.findings.len();
                self.examine(walk, &cells, meter)?;
                left.retain(|&cell| {
                    cell != body.feet_cell()
                        && (self.findings.len() > found || !floor.overlaps(cell.rect()))
                });
            } else if !self.sweep(meter)? {
                self.put_off(Suspect::Places(branch, left));
                return Ok(());
            }
        }
    }

    /// An envelope is generous, so a place in doubt may be out of reach. Returns whether a sweep
    /// that tells has just been made.
    fn sweep(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        if self.stands.is_some() || std::mem::replace(&mut self.has_swept, true) {
            return Ok(false);
        }
        let scope = Scope { targets: &[], ..self.prover.bare.relaxed(true) };
        match meter.share(8 * self.work, |meter| Reach::of(scope, self.from, meter)) {
            Ok(reach) => self.stands = Some(reach.stands()),
            Err(Halt::Budget(stop)) if stop.is_final() => return Err(stop),
            Err(_) => {}
        }
        Ok(self.stands.is_some())
    }

    /// For a doubt that no walk was found to.
    fn put_off(&mut self, doubt: Suspect) {
        if self.round < APPROACHES {
            self.doubts.push(doubt);
        } else {
            self.has_given_up = true;
        }
    }

    fn try_respawn(&mut self, branch: usize, state: State, meter: &mut Meter) -> Result<(), Stop> {
        let progress = without_checkpoint(&state);
        let is_reported = |trap: &Sprung| match trap.cause {
            Trap::Checkpoint => Some(trap.cell) == state.checkpoint(),
            Trap::Door | Trap::Pickup => self.follows(trap, &progress),
            _ => trap.progress == state.progress,
        };
        let is_out_of_reach = |stands: &FxHashMap<_, _>| !stands.contains_key(&progress);
        if self.sprung.iter().any(is_reported) || self.stands.as_ref().is_some_and(is_out_of_reach)
        {
            return Ok(());
        }
        let answer = self.prover.can_win(&state, None, self.work, meter);
        if matches!(answer, Ok(Answer::Run(_))) {
            return Ok(());
        }
        let walk = self.approach.die_for(branch, &state, meter)?;
        match (answer, walk) {
            (Err(stop), _) if stop.is_final() => return Err(stop),
            (_, None) if self.sweep(meter)? => return self.try_respawn(branch, state, meter),
            (_, None) => self.put_off(Suspect::Respawn(branch, state)),
            (Ok(Answer::Never(area)), Some(walk)) => self.report(walk, area, meter)?,
            (Err(Stop::Memory), _) => self.hopeless = Some(Stop::Memory),
            _ => self.doubts.push(Suspect::Respawn(branch, state)),
        }
        Ok(())
    }

    /// Whether the state is a trap, or becomes one once the enemies that it relies on are stomped.
    fn examine(&mut self, mut walk: Walk, cells: &[Cell], meter: &mut Meter) -> Result<(), Stop> {
        loop {
            let is_safe = |state: &State| self.escapes.is_safe(state);
            let escape = match self.prover.can_win(&walk.end, Some(&is_safe), self.work, meter) {
                Ok(Answer::Never(area)) => return self.report(walk, area, meter),
                Ok(Answer::Run(escape)) => escape,
                Err(Stop::Share) => break self.doubts.push(Suspect::Reached(walk, cells.to_vec())),
                Err(Stop::Memory) => break self.hopeless = Some(Stop::Memory),
                Err(stop) => return Err(stop),
            };
            match self.spoil(&walk, &escape, cells, meter)? {
                Some(spoilt) => walk = spoilt,
                None => break self.has_given_up = true,
            }
        }
        Ok(())
    }

    /// A walk on from `walk` that wastes an enemy which `escape` needs, and ends in `cells` again.
    fn spoil(
        &self,
        walk: &Walk,
        escape: &Script,
        cells: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Walk>, Stop> {
        let (world, progress) = (self.prover.world, without_checkpoint(&walk.end));
        let (mut state, mut needed) = (walk.end.clone(), Vec::new());
        for buttons in escape.iter() {
            let mut died = false;
            world.step(&mut state, buttons, &mut |event| match event {
                Event::Stomped(id) => needed.push(id),
                event => died |= event == Event::Died(Death::Enemy),
            });
            if died {
                let near = world.player_rect(&state).grown(TILE, TILE);
                needed.extend(world.enemies_in(&state, near).map(|it| it.id));
                needed.extend(world.hazards_in(&state, near).filter_map(|it| it.enemy));
                break;
            }
        }
        for id in needed.into_iter().filter(|&id| !walk.end.stomped.contains(id)) {
            // A death would bring back those that are already gone.
            let keeps = |state: &State| walk.end.stomped.is_subset(&state.stomped);
            let judge = within(&progress, |state| match keeps(state) {
                true => Judgement::found_if(state.stomped.contains(id)),
                false => Judgement::Drop,
            });
            let beat = enemies(world).nth(id).into_iter().flat_map(|(_, zone)| zone.cells());
            let stomped = self.approach.extend(std::slice::from_ref(walk), beat, judge, meter)?;
            let is_gone = |state: &State| state.stomped.contains(id);
            if let Some(back) =
                self.approach.walk_on_to(stomped.as_slice(), cells, is_gone, meter)?
            {
                return Ok(Some(back));
            }
        }
        Ok(None)
    }

    fn report(&mut self, walk: Walk, area: Area, meter: &mut Meter) -> Result<(), Stop> {
        let world = self.prover.world;
        let here = world.player_rect(&walk.end).feet_cell();
        // The trap is proved even if there is no time left to find its cause.
        let blamed = blame::cause(self.prover, self.from, &walk, meter);
        let (cause, cell) = blamed.unwrap_or((Trap::Place, here));
        let is_same = |other: &Sprung| {
            blame::is_same(world, (other.cause, other.cell, &other.area), (cause, cell, &area))
        };
        if !self.sprung.iter().any(is_same) {
            self.findings.push(Finding::SoftLock { cell, cause, script: walk.script });
        }
        self.sprung.push(Sprung { cause, cell, progress: walk.end.progress, area });
        blamed.map(drop)
    }

    /// Takes out the cells that are part of a reported trap, or out of reach.
    fn drop_explained(&self, progress: &Progress, cells: &mut Vec<Cell>) {
        for trap in &self.sprung {
            // With other keys in hand, a pit inside a dead end is a trap of its own.
            if matches!(trap.cause, Trap::Place | Trap::Stomp) || self.follows(trap, progress) {
                cells.retain(|&cell| !trap.area.contains(Cell { row: cell.row.max(0), ..cell }));
            }
        }
        if let Some(stands) = &self.stands {
            cells.retain(|cell| stands.get(progress).is_some_and(|stands| stands.contains(cell)));
        }
    }

    /// Whether a player in the trap might go on to have this progress.
    fn follows(&self, trap: &Sprung, progress: &Progress) -> bool {
        let (world, [mut before, mut after]) =
            (self.prover.world, [self.from.clone(), self.from.clone()]);
        (before.progress, after.progress) = (trap.progress.clone(), progress.clone());
        let is_new = |&cell: &Cell| world.is_spent(&after, cell) && !world.is_spent(&before, cell);
        let is_near =
            |cell: Cell| cell.rect().grown(TILE, TILE).cells().any(|near| trap.area.contains(near));
        // A door has several cells, and a key is needed for it anyway.
        let is_tool = |&cell: &Cell| internals::door(world.stage(), cell).is_none();
        leads_to(&trap.progress, progress)
            && cells_with(world.stage(), is_change).filter(is_new).filter(is_tool).all(is_near)
    }
}

impl Hunter for Hunt<'_> {
    fn advance(&mut self, work: u64, meter: &mut Meter) -> Result<(), Stop> {
        self.try_each(work, meter)
    }

    fn has_doubts(&self) -> bool {
        !self.doubts.is_empty()
    }

    fn finish(self: Box<Self>) -> Verdicts {
        Verdicts { findings: self.findings, is_proof: !self.has_given_up, hopeless: self.hopeless }
    }
}
