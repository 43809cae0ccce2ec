//! What the function keys do.

use super::history::History;
use super::overview::{self, Layout};
use super::subject::{Maker, Provable, Sight};
use super::verdict::{self, Answer};
use super::visit::Visit;
use super::{overlays, visit};
use crate::Error;
use crate::job::{HAS_THREADS, Job};
use crate::level::Level;
use crate::notices::{Notices, Tone, Topic};
use std::collections::VecDeque;
use std::sync::Arc;
use tilehop_core::seam::{Control, Key};
use tilehop_core::{Buttons, Point, Rect, Script, Simulation, Stage};
use tilehop_runtime::{Art, Canvas, View};
use tilehop_solver::Verdict;

const TRAIL_TICKS: usize = 300;
const SLOW_MOTION_PERCENT: u32 = 25;

/// Which way time goes on one tick.
pub(crate) enum Motion {
    Forward,
    Backward,
    Still,
}

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Normal,
    Slow,
    /// Time stands still but for the steps asked for.
    Stepping(u32),
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Views {
    boxes: bool,
    reach: bool,
    arcs: bool,
    trail: bool,
    overview: bool,
}

pub(crate) struct Tools<S: Simulation> {
    maker: Maker<S>,
    /// Whether they are over a game that keeps best times.
    pub(crate) spoils_records: bool,
    help: bool,
    views: Views,
    pace: Pace,
    rewinding: bool,
    history: History<S>,
    trail: VecDeque<Rect>,
    judging: Option<Job<Answer>>,
    answer: Option<Answer>,
    /// The file on disk is broken, and no verdict on the old level may hide that.
    rejected: bool,
    /// The search for a winning run from where the player stands. They wait for it there.
    search: Option<Job<Verdict>>,
    /// How many times the next finding has been asked for.
    visits: usize,
    /// Whether the player stands at a finding. Time waits there until they move.
    is_visiting: bool,
}

impl<S: Provable> Tools<S> {
    pub(crate) fn new(maker: Maker<S>) -> Self {
        Self {
            maker,
            spoils_records: false,
            help: false,
            views: Views::default(),
            pace: Pace::Normal,
            rewinding: false,
            history: History::new(),
            trail: VecDeque::new(),
            judging: None,
            answer: None,
            rejected: false,
            search: None,
            visits: 0,
            is_visiting: false,
        }
    }

    /// Returns where the key takes the player, if anywhere.
    pub(crate) fn press(
        &mut self,
        key: Key,
        (level, state): (&Arc<Level>, &S::State),
        notices: &mut Notices,
    ) -> Option<Visit<S::State>> {
        self.is_visiting &= !matches!(key, Key::F6 | Key::F7 | Key::F8);
        match (key, self.pace) {
            (Key::F1, _) => self.help = !self.help,
            (Key::F3 | Key::F6 | Key::F10 | Key::F12, _) if !HAS_THREADS => {
                notices.post(Topic::Tools, Tone::Plain, "In a browser, the editor proves levels.");
            }
            (Key::F2, _) => self.views.boxes = !self.views.boxes,
            (Key::F3, _) => {
                self.views.reach = !self.views.reach;
                if self.judging.is_none() {
                    self.judge(level, notices);
                } else if self.views.reach {
                    self.announce(level, notices);
                } else if let Some(answer) = &self.answer {
                    let [old, new] = [true, false].map(|marked| answer.describe(level, marked).1);
                    notices.reword(&old, &new);
                }
            }
            (Key::F4, _) => self.views.arcs = !self.views.arcs,
            (Key::F5, _) => self.views.trail = !self.views.trail,
            (Key::F6, _) if HAS_THREADS => {
                let (level, maker) = (Arc::clone(level), Arc::clone(&self.maker));
                self.search = Some(verdict::search_from(level, maker, state.clone()));
                notices.post(Topic::Tools, Tone::Plain, "Looking for a winning run from here…");
            }
            (Key::F7, Pace::Normal) => self.pace = Pace::Slow,
            (Key::F7, _) => self.pace = Pace::Normal,
            (Key::F8, Pace::Stepping(steps)) => self.pace = Pace::Stepping(steps + 1),
            (Key::F8, _) => self.pace = Pace::Stepping(0),
            (Key::F9, _) => (self.rewinding, self.search) = (true, None),
            (Key::F10, _) => {
                self.views.overview = !self.views.overview;
                if self.judging.is_none() {
                    self.judge(level, notices);
                } else if !self.views.overview {
                    self.announce(level, notices);
                } else if !self.rejected {
                    // It would cover the map.
                    notices.clear(Topic::Level);
                }
            }
            (Key::F12, _) => return self.visit_next(level, notices),
            _ => {}
        }
        None
    }

    fn visit_next(&mut self, level: &Arc<Level>, notices: &mut Notices) -> Option<Visit<S::State>> {
        if self.judging.is_none() {
            self.judge(level, notices);
        }
        let count = self.answer.as_ref().map_or(0, |answer| visit::count(&answer.report));
        let Some(answer) = self.answer.as_ref().filter(|_| count > 0) else {
            let is_final = self.answer.as_ref().is_some_and(|answer| answer.is_final);
            let text = if is_final { "There is no finding to go to." } else { "No finding yet." };
            notices.post(Topic::Tools, Tone::Plain, text);
            return None;
        };
        let game = (self.maker)(level.world.clone());
        let (visit, text) = visit::to(&game, (level, &answer.report), self.visits % count)?;
        if !self.rejected {
            notices.clear(Topic::Level);
        }
        notices.post(Topic::Tools, Tone::Warning, &text);
        (self.views.reach, self.views.overview) = (true, false);
        (self.visits, self.is_visiting) = (self.visits + 1, visit.run.is_none());
        Some(visit)
    }

    /// The point of the stage that a click is on, in a frame of this size. It closes the overview.
    pub(crate) fn click(
        &mut self,
        (stage, view): (&Stage, View),
        frame: (i32, i32),
        (x, y): (i32, i32),
    ) -> Point {
        self.is_visiting = false;
        match std::mem::take(&mut self.views.overview) {
            true => Layout::of(stage, frame).to_world((x, y)),
            false => view.to_world(x, y),
        }
    }

    pub(crate) fn release(&mut self, control: Control) {
        self.rewinding &= control != Control::Key(Key::F9);
    }

    pub(crate) fn shows_help(&self) -> bool {
        self.help
    }

    /// Returns whether it was open.
    pub(crate) fn close_help(&mut self) -> bool {
        std::mem::take(&mut self.help)
    }

    /// The player has taken over, so nothing more is waited for.
    pub(crate) fn stop_waiting(&mut self) {
        (self.search, self.is_visiting) = (None, false);
    }

    pub(crate) fn is_showing(&self) -> bool {
        self.help || self.views != Views::default()
    }

    /// Whether a tool is in use that makes a time unfair.
    pub(crate) fn is_helping(&self) -> bool {
        self.views != Views::default()
            || self.pace != Pace::Normal
            || self.rewinding
            || self.search.is_some()
    }

    pub(crate) fn is_stepping(&self) -> bool {
        matches!(self.pace, Pace::Stepping(_))
    }

    pub(crate) fn slow_motion_percent(&self) -> Option<u32> {
        (self.pace == Pace::Slow).then_some(SLOW_MOTION_PERCENT)
    }

    pub(crate) fn motion(&mut self) -> Motion {
        match &mut self.pace {
            _ if self.rewinding => Motion::Backward,
            _ if self.search.is_some() || self.is_visiting => Motion::Still,
            Pace::Stepping(0) => Motion::Still,
            Pace::Stepping(steps) => {
                *steps -= 1;
                Motion::Forward
            }
            _ => Motion::Forward,
        }
    }

    /// Notes that `buttons` are about to be applied.
    pub(crate) fn remember(&mut self, game: &S, state: &S::State, buttons: Buttons) {
        self.history.push(state, buttons);
        if self.trail.len() == TRAIL_TICKS {
            self.trail.pop_front();
        }
        self.trail.push_back(game.world().player_rect(state.as_ref()));
    }

    /// The state one tick ago.
    pub(crate) fn recall(&mut self, game: &S) -> Option<S::State> {
        self.trail.pop_back();
        self.history.pop(game)
    }

    pub(crate) fn forget_the_past(&mut self) {
        (self.history, self.trail, self.search) = (History::new(), VecDeque::new(), None);
    }

    /// Starts the solver on `level`, and stops it on the one before.
    pub(crate) fn judge(&mut self, level: &Arc<Level>, notices: &mut Notices) {
        if !HAS_THREADS {
            return;
        }
        self.judging = Some(verdict::judge(Arc::clone(level), Arc::clone(&self.maker)));
        (self.answer, self.rejected, self.visits) = (None, false, 0);
        notices.post(Topic::Level, Tone::Busy, "Checking the level…");
    }

    pub(crate) fn reject(&mut self, error: &Error, notices: &mut Notices) {
        self.rejected = true;
        notices.post(Topic::Level, Tone::Fault, &format!("Not reloaded: {error}"));
    }

    /// Announces the solver's answers, and returns a winning run once one is found.
    pub(crate) fn poll(&mut self, level: &Level, notices: &mut Notices) -> Option<Script> {
        if let Some(answer) = self.judging.as_ref().and_then(Job::poll) {
            let words = |answer: &Answer| answer.describe(level, false);
            let is_news = self.answer.as_ref().map(words) != Some(words(&answer));
            self.answer = Some(answer);
            if is_news {
                self.announce(level, notices);
            }
        }
        let verdict = self.search.as_ref().and_then(Job::poll)?;
        self.search = None;
        let refusal = match verdict {
            Verdict::Finishable(run) => {
                notices.post(Topic::Tools, Tone::Good, "A winning run. Move to take over.");
                return Some(run);
            }
            Verdict::Impossible { .. } => "The goal cannot be reached from here.".to_owned(),
            Verdict::Undecided(reason) => format!("Undecided from here: {reason}"),
            Verdict::NoGoal => "This level has no goal.".to_owned(),
        };
        notices.post(Topic::Tools, Tone::Warning, &refusal);
        None
    }

    fn announce(&self, level: &Level, notices: &mut Notices) {
        if let Some(answer) = self.answer.as_ref().filter(|_| !self.rejected) {
            let (tone, text) = answer.describe(level, self.views.reach);
            notices.post(Topic::Level, tone, &text);
        }
    }

    /// A few words on why time runs as it does.
    pub(crate) fn status(&self) -> Option<&'static str> {
        let mapped = self.answer.as_ref().is_some_and(|answer| answer.is_final);
        match self.pace {
            _ if self.rewinding => Some("◀◀ Rewinding"),
            _ if self.is_visiting => Some("F12 next  ·  move to play"),
            Pace::Slow => Some("Slow  ·  F7 for full speed"),
            Pace::Stepping(_) => Some("F8 steps  ·  F7 resumes"),
            Pace::Normal => (self.views.reach && !mapped).then_some("Exploring the level…"),
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, sight: &Sight<'_, S>, art: &Art) {
        let Views { boxes, reach, arcs, trail, overview } = self.views;
        if let Some(answer) = self.answer.as_ref().filter(|_| reach) {
            overlays::reach(canvas, sight, answer, art.font());
        }
        if trail {
            overlays::trail(canvas, sight, self.trail.iter().copied());
        }
        if arcs {
            overlays::jump_arcs(canvas, sight);
        }
        if boxes {
            overlays::boxes(canvas, sight, art);
        }
        if overview {
            overview::draw(canvas, sight, self.answer.as_ref(), art);
        }
        if self.help {
            let lines = [
                ("F1", "This list", false),
                ("F2", "Hitboxes and contacts", boxes),
                ("F3", "Reachable area and traps", reach),
                ("F4", "Jump arcs from here", arcs),
                ("F5", "Trail", trail),
                ("F6", "Watch a winning run from here", false),
                ("F7", "Slow motion", self.pace == Pace::Slow),
                ("F8", "Single step", self.is_stepping()),
                ("F9", "Rewind, while held", self.rewinding),
                ("F10", "Overview of the level", overview),
                ("F12", "Go to the next finding", false),
                ("Click", "Place the player, in any view", false),
            ];
            let caveat =
                if self.spoils_records { "A run that uses them sets no record" } else { "" };
            overlays::help(canvas, art.font(), &lines, caveat);
        }
    }
}
