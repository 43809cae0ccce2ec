//! A game's own hooks, applied to whole sets of positions.
//!
//! A hook is called at the top left of a patch of positions. Its [`Notes`] say how far right and
//! down it would have gone alike, and the rest of the patch is called for afresh. What the sweep
//! does not know is guessed, in each way that the hook looks at.

use tilehop_core::internals::{self, Hook, JumpState, Notes, Question};
use tilehop_core::{Event, Item, Player, Point, Rect, Status, Units};

use super::batch::{Batch, Course, Mode};
use super::needs::MOST_COINS_APART;
use super::spans::{self, Span};
use super::stepper::News;
use super::tags::{Outset, Patch};
use super::{Arcs, Halt, Hooks, Reach};
use crate::budget::Meter;
use crate::guess::{Field, Guess};
use crate::target::Target;

const BUTTONS: Field = Field::first(16);
const CHANCES: Field = BUTTONS.then(12);
const COIN_COUNT: Field = CHANCES.then(16);
const COIN_SET: Field = COIN_COUNT.then(MOST_COINS_APART as u32);
/// The sweep never presses a button in vain, so it does not know what such presses leave behind.
const JUMP_HELD: Field = COIN_SET.then(1);
const BUFFER: Field = JUMP_HELD.then(8);
const DASH_HELD: Field = BUFFER.then(1);
const FACES_LEFT: Field = DASH_HELD.then(1);

/// What one call came to.
struct Outcome {
    mode: Mode,
    player: Player,
    slack: Point,
    is_pinned: bool,
    /// The bits of the guess that it looked at.
    read: u64,
}

impl Reach<'_> {
    /// Adds to `results` the living states that the hooks make of `from`, which is in the form of
    /// stored states, as they are too. With an outset the hooks are those after the step.
    pub(super) fn call_hooks(
        &mut self,
        hooks: &dyn Hooks,
        outset: Option<&Outset>,
        from: &Batch,
        results: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if from.spans.is_empty() {
            return Ok(());
        } else if from.mode.moment.status != Status::Playing {
            return self.end_under(hooks, from.mode);
        }
        let (stride, hull) = (self.stepper.stride, spans::hull(&from.spans));
        let fallen = outset.map(|it| self.fallen_from(it, from.mode, hull)).transpose()?;
        let (mut patches, mut pending) = (Vec::new(), std::mem::take(&mut self.guesses));
        if let Some(outset) = outset.filter(|_| !self.tags.is_empty()) {
            self.patches_after(outset, from.mode, hull, &mut patches);
        }
        let whole = patches.is_empty().then(|| Patch { xs: hull, ys: from.mode.ys(), from: None });
        for lane in spans::by_speed(&from.spans) {
            let (mode, vx) = from.mode.unpack(lane[0].vx);
            pending.extend(patches.iter().chain(&whole).map(|it| (it.clone(), Guess::default())));
            while let Some((patch, guess)) = pending.pop() {
                let lane = &lane[lane.partition_point(|span| span.end <= patch.xs.0)..];
                let (top, bottom) = patch.ys.clone().into_inner();
                let x = lane.first().map_or(Units::MAX, |span| span.start.max(patch.xs.0));
                if x >= patch.xs.1 {
                    continue;
                }
                meter.charge(2)?;
                self.stepper.load(mode.exactly_at(top), x, vx);
                let before = self.stepper.scratch.player;
                let Outcome { mode: mut to, player, slack, is_pinned, read } =
                    self.call_once(hooks, mode, fallen.map(|it| (it, patch.from)), guess)?;
                let end = (x.saturating_add(slack.x).min(patch.xs.1 - 1) & -stride) + stride;
                let last = top.saturating_add(slack.y).min(bottom);
                if last < bottom {
                    pending.push((Patch { xs: (x, end), ys: last + 1..=bottom, ..patch }, guess));
                }
                if end < patch.xs.1 {
                    pending.push((Patch { xs: (end, patch.xs.1), ..patch.clone() }, guess));
                }
                let done = Patch { xs: (x, end), ys: top..=last, ..patch };
                pending.extend(guess.others(read).map(|other| (done.clone(), other)));
                if to.moment.status != Status::Playing {
                    self.end_under(hooks, to)?;
                    continue;
                }
                self.allow_for(&before, &player)?;
                if !is_pinned && (player.y == top || last > top) {
                    (to.depth, to.is_loose) = (last - top, mode.is_loose);
                }
                let is_new_arc = player.vy != before.vy;
                let course = Course {
                    is_variation: from.course.is_variation || (is_new_arc && !before.is_grounded()),
                    is_widened: from.course.is_widened || (is_new_arc && self.widens_arcs()),
                    ..Course::default()
                };
                let (to, walls) = to.pack();
                let vx = walls | if self.scope.steers_freely { 0 } else { player.vx };
                let spans = self.spans_for(results, to, course);
                if is_pinned {
                    spans::push(spans, Span { vx, start: player.x, end: player.x + stride });
                    continue;
                }
                for span in lane.iter().take_while(|span| span.start < end) {
                    let [start, end] =
                        [span.start.max(x), span.end.min(end)].map(|it| it + player.x - x);
                    spans::push(spans, Span { vx, start, end });
                }
            }
        }
        self.guesses = pending;
        Ok(())
    }

    fn widens_arcs(&self) -> bool {
        self.scope.rules == Some(Arcs::Banded) && !self.needs.asks_height
    }

    /// Only the last few are looked through, as a hook may have a result for each position.
    fn spans_for<'b>(
        &mut self,
        results: &'b mut Vec<Batch>,
        mode: Mode,
        course: Course,
    ) -> &'b mut Vec<Span> {
        let first = results.len().saturating_sub(8);
        let known = results[first..].iter().rposition(|it| it.mode == mode && it.course == course);
        if known.is_none() {
            results.push(Batch { mode, course, spans: self.stepper.fresh_spans() });
        }
        let at = known.map_or(results.len() - 1, |at| first + at);
        &mut results[at].spans
    }

    /// Calls the hooks on the state that is loaded.
    fn call_once(
        &mut self,
        hooks: &dyn Hooks,
        mode: Mode,
        after: Option<((Units, Units), Option<Point>)>,
        guess: Guess,
    ) -> Result<Outcome, Halt> {
        let (world, least_coins) = (self.scope.world, self.from.coins());
        let notes = Notes {
            is_swept: true,
            is_timeless: self.scope.moving.is_some(),
            coins: Some(least_coins + COIN_COUNT.of(guess).min(self.needs.coins)),
            chances: CHANCES.of(guess),
            start_margin: after.map_or(0, |((_, margin), _)| margin),
            slack: Point::new(Units::MAX, Units::MAX).into(),
            ..Notes::default()
        };
        let (state, news) = (&mut self.stepper.scratch, &mut self.stepper.news);
        let (body, known) = (world.player_rect(state), state.player);
        let faces = hooks.world().may_dash() || state.has(Item::Dash);
        if self.needs.asks_state {
            let coins = self.needs.coin_sets.get(COIN_SET.of(guess) as usize);
            state.coins.clone_from(coins.unwrap_or(&self.from.coins));
            let most = internals::constants(world).buffer_ticks;
            state.player.jump.held = JUMP_HELD.of(guess) == 1;
            state.player.jump.buffer = (BUFFER.of(guess) as u8).min(most);
            state.player.dash.held = DASH_HELD.of(guess) == 1;
            state.facing = i8::from(faces) * (1 - 2 * FACES_LEFT.of(guess) as i8);
        }
        let guessed = state.player;
        let hook = after.map_or(Hook::Before, |((y, _), from)| Hook::After {
            from: from.map_or(body, |Point { x, y }| Rect { x, y, ..body }),
            fallen_from: Rect { y, ..body },
            ways_in: &[],
            happened: &[],
        });
        let barred = internals::barred(world).map(|it| it.button()).unwrap_or_default();
        let turn = (hook, internals::buttons_of(BUTTONS.of(guess) as u16).without(barred), &notes);
        let events =
            &mut |event: Event| news.extend(Target::of(event).map(|it| News::Met(it, body.x)));
        let actors =
            hooks.call(turn, (world, state), mode.actors, events).ok_or(Halt::NotCovered)?;
        if self.needs.asks_state {
            // The sweep's own state does all that the guess does, unless the hook has built on that.
            let (player, JumpState { held, buffer, .. }) = (&mut state.player, known.jump);
            if (player.jump, player.vy) == (guessed.jump, guessed.vy) {
                (player.jump.held, player.jump.buffer) = (held, buffer);
            }
            (player.dash.held, state.facing) = (known.dash.held, 1);
            state.coins.clone_from(&self.from.coins);
        }
        let player = state.player;
        let mode = Mode { actors, ..self.stepper.unload() };
        let read = self.read_by(&notes, faces)?;
        Ok(Outcome {
            mode,
            player,
            slack: notes.slack.get(),
            is_pinned: notes.is_pinned.get(),
            read,
        })
    }

    /// The bits of the guess that a call looked at. It fails if the sweep could not answer.
    fn read_by(&mut self, notes: &Notes, faces: bool) -> Result<u64, Halt> {
        let mut read = u64::from(internals::button_bits(notes.read.get()))
            | CHANCES.lowest(notes.chances_taken.get()).ok_or(Halt::NotCovered)?;
        if notes.asked.get() == 0 {
            return Ok(read);
        }
        for question in Question::ALL.into_iter().filter(|&it| notes.has(it)) {
            match question {
                Question::Events | Question::Movers | Question::Changes => {
                    return Err(Halt::NotCovered);
                }
                Question::Speed if self.scope.steers_freely => return Err(Halt::NotCovered),
                Question::State if self.scope.moving.is_some() => return Err(Halt::NotCovered),
                Question::State if !self.needs.asks_state => {
                    (self.needs.asks_state, self.needs.coins) = (true, 0);
                    return Err(Halt::Outgrown);
                }
                Question::State => {
                    let most = internals::constants(self.scope.world).buffer_ticks;
                    read |= COIN_SET.lowest(self.needs.coins).ok_or(Halt::NotCovered)?
                        | JUMP_HELD.lowest(1).ok_or(Halt::NotCovered)?
                        | BUFFER.up_to(most.into()).ok_or(Halt::NotCovered)?
                        | DASH_HELD.lowest(faces.into()).ok_or(Halt::NotCovered)?
                        | FACES_LEFT.lowest(faces.into()).ok_or(Halt::NotCovered)?;
                }
                Question::Position if self.widens_arcs() => {
                    self.needs.asks_height = true;
                    return Err(Halt::Outgrown);
                }
                Question::Coins => {
                    self.needs.asks_coins = true;
                    read |= COIN_COUNT.up_to(self.needs.coins).ok_or(Halt::NotCovered)?;
                }
                Question::Position | Question::Speed | Question::Buttons => {}
            }
        }
        Ok(read)
    }
}
