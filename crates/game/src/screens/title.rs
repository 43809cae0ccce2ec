//! The title, which shows a level being played when it is left alone.

use super::{Page, Screen};
use crate::attempt::Attempt;
use crate::job::Job;
use crate::level::Level;
use crate::menu::{Command, Go, Menu, ROW_HEIGHT, quit_row};
use crate::pilot::Pilot;
use crate::shared::Shared;
use crate::style::{HEIGHT, MIDDLE, card, pill};
use std::sync::Arc;
use std::time::Duration;
use tilehop_core::seam::Control;
use tilehop_core::{Buttons, Script};
use tilehop_runtime::{Canvas, Color};
use tilehop_solver::find_run;

const HILLSIDE: &str = include_str!("title.map");

const TICKS_BEFORE_DEMO: u32 = 8 * 60;
const TICKS_TO_FADE: u32 = 20;
const TICKS_TO_CELEBRATE: u32 = 90;

/// The search for a demonstration must not make the game large.
const SEARCH_MEMORY: usize = 12 << 20;

/// A level, and the buttons that win it.
type Run = (Arc<Level>, Script);

pub(crate) struct Title {
    menu: Menu<Go>,
    hillside: Attempt,
    idle: u32,
    demos_tried: usize,
    search: Option<Job<Option<Run>>>,
    demo: Option<Demo>,
}

struct Demo {
    attempt: Attempt,
    pilot: Pilot,
    celebrated: u32,
}

impl Title {
    pub(crate) fn new(shared: &Shared) -> Self {
        let save = &shared.store.save;
        let next = shared.campaign.first_unfinished(save);
        let play = match next {
            Some(0) => ("Play", Go::Level(0)),
            Some(level) => ("Continue", Go::Level(level)),
            None => ("Play again", Go::Level(0)),
        };
        let levels = ("Levels", Go::Select(next.unwrap_or(0)));
        let mut rows = vec![play, levels];
        rows.extend(shared.campaign.has_reached_the_ending(save).then_some(("Totals", Go::Ending)));
        rows.push(("Options", Go::Options));
        rows.extend(quit_row(shared.host));
        // The hillside looks like the world that the player has got to.
        let theme = shared.campaign.levels()[next.unwrap_or(0)].slot.facts().theme;
        let top = 268 - ROW_HEIGHT * rows.len() as i32 / 2;
        Self {
            menu: Menu::new(rows, top, 208),
            hillside: Attempt::new(Level::set_piece(HILLSIDE), &shared.art).in_theme(theme),
            idle: 0,
            demos_tried: 0,
            search: None,
            demo: None,
        }
    }

    /// With the cursor where it was when the player left for the level select.
    pub(crate) fn on_levels(mut self) -> Self {
        self.menu.point_at(|go| matches!(go, Go::Select(_)));
        self
    }

    /// Returns whether a demonstration was running.
    fn wake(&mut self) -> bool {
        (self.idle, self.search) = (0, None);
        self.demo.take().is_some()
    }

    /// The player's best run if there is one, or else the solver's.
    fn look_for_demo(&mut self, shared: &Shared) {
        let openers: Vec<usize> = shared.campaign.regions().map(|region| region.1.start).collect();
        let index = openers[self.demos_tried % openers.len()];
        self.demos_tried += 1;
        let level = Arc::clone(shared.campaign.levels()[index].slot.level());
        let best = shared.campaign.best_run(index, &shared.store.save);
        self.search = Some(Job::start(move |worker| {
            let budget = worker.budget(Duration::from_secs(10)).memory(SEARCH_MEMORY);
            let run = best.or_else(|| find_run(&level.world, &level.world.start(), &budget));
            worker.send(run.map(|script| (level, script)));
        }));
    }
}

impl Page for Title {
    fn name(&self) -> Screen {
        if self.demo.is_some() { Screen::Demo } else { Screen::Title }
    }

    fn press(&mut self, control: Control, shared: &mut Shared) -> Option<Go> {
        if self.wake() {
            return None;
        }
        self.command(Command::of(control, &shared.store.save.keys)?, shared)
    }

    fn command(&mut self, command: Command, shared: &mut Shared) -> Option<Go> {
        self.menu.command(command, shared)
    }

    fn click(&mut self, point: (i32, i32), _: &mut Shared) -> Option<Go> {
        if self.wake() { None } else { self.menu.click(point) }
    }

    fn tick(&mut self, shared: &mut Shared) {
        if let Some(demo) = &mut self.demo {
            demo.attempt.step(demo.pilot.next().unwrap_or_default());
            let over = demo.pilot.is_done() || demo.attempt.is_won();
            demo.celebrated += u32::from(over);
            if demo.celebrated > TICKS_TO_CELEBRATE {
                self.wake();
            }
            return;
        }
        let hop = (150..158).contains(&(self.hillside.ticks() % 200));
        self.hillside.step(if hop { Buttons::JUMP } else { Buttons::NONE });
        self.idle += 1;
        if self.idle == TICKS_BEFORE_DEMO {
            self.look_for_demo(shared);
        }
        if let Some(found) = self.search.as_ref().and_then(Job::poll) {
            self.wake();
            self.demo = found.map(|(level, script)| Demo {
                attempt: Attempt::new(level, &shared.art),
                pilot: Pilot::new(script),
                celebrated: 0,
            });
        }
    }

    fn draw_background(&mut self, canvas: &mut Canvas<'_>, _: &Shared) {
        self.hillside.draw(canvas, 1.0);
    }

    fn bottom(&self) -> i32 {
        self.menu.bounds().bottom() + 12
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, blend: f32, shared: &Shared) {
        let logo = shared.art.logo();
        let left = MIDDLE - logo.width() as i32 / 2;
        if let Some(demo) = &mut self.demo {
            demo.attempt.draw(canvas, blend);
            canvas.blit(logo, left, 12);
            if shared.ticks % 80 < 56 {
                pill(canvas, &shared.art, "Press any key", HEIGHT - 52);
            }
            let from_an_end = demo.attempt.ticks().min(TICKS_TO_CELEBRATE - demo.celebrated);
            if from_an_end < TICKS_TO_FADE {
                canvas.fade(Color::INK, 1.0 - from_an_end as f32 / TICKS_TO_FADE as f32);
            }
            return;
        }
        self.hillside.draw(canvas, blend);
        let bob = [0, 2, 4, 4, 2, 0][(shared.ticks / 14 % 6) as usize];
        canvas.blit(logo, left, 56 + bob);
        card(canvas, self.menu.bounds().inset(-12), Color::MIST);
        self.menu.draw(canvas, shared, true);
        match self.menu.current() {
            Go::Level(next @ 1..) => {
                let name = shared.campaign.levels()[next].name();
                shared.hint(canvas, &format!("↑↓ choose  ·  {{confirm}} plays {name}"));
            }
            _ => shared.hint(canvas, "↑↓ choose  ·  {confirm} confirms"),
        }
    }
}
