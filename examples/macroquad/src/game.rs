//! A level that is played at a fixed rate, and proved on another thread whenever it changes.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use tilehop_core::{Buttons, Cell, Event, Stage, State, Tile, Tuning, World};
use tilehop_solver::{Budget, Options, Report, Verdict, validate};

const LEVEL: &str = "
    ########################
    #......................#
    #......................#
    #...............o......#
    #.K............===.....#
    ####...o...........#####
    #.....===..........#...#
    #..........o.......#...#
    #.........===......#...#
    #..................#...#
    #.P.........E......D..G#
    #######...######^^######
    #######^^^##############
";

/// After a stall the game skips what is beyond this, rather than race through it unseen.
const MOST_CATCH_UP_SECONDS: f32 = 0.1;

pub struct Game {
    pub world: World,
    /// The state a tick ago and now. A frame falls between the two.
    pub before: State,
    pub state: State,
    /// How much of the next tick has passed, from 0 to 1.
    pub blend: f32,
    /// None until the prover has answered.
    pub report: Option<Report>,
    /// Why the last edit was refused.
    pub refusal: Option<String>,
    proof: Proof,
    /// Presses that no tick has seen yet, as a frame can be shorter than a tick.
    taps: Buttons,
    /// What is left of the winning run, while it is shown.
    replay: VecDeque<Buttons>,
}

impl Game {
    pub fn new() -> anyhow::Result<Self> {
        Self::on(Stage::from_text(LEVEL)?)
    }

    fn on(stage: Stage) -> anyhow::Result<Self> {
        let world = World::new(stage, Tuning::default())?;
        Ok(Self {
            before: world.start(),
            state: world.start(),
            blend: 0.0,
            report: None,
            refusal: None,
            proof: Proof::start(world.clone()),
            taps: Buttons::NONE,
            replay: VecDeque::new(),
            world,
        })
    }

    /// Runs the ticks that `seconds` make due, and takes the prover's answer if it has come.
    pub fn advance(&mut self, seconds: f32, held: Buttons, pressed: Buttons) {
        if let Ok(report) = self.proof.answer.try_recv() {
            self.report = Some(report);
        }
        self.taps |= pressed;
        self.blend += seconds.min(MOST_CATCH_UP_SECONDS) * self.world.tuning().tick_rate() as f32;
        while self.blend >= 1.0 {
            self.blend -= 1.0;
            let own = held | std::mem::take(&mut self.taps);
            let (buttons, mut respawned) = (self.replay.pop_front().unwrap_or(own), false);
            self.before.clone_from(&self.state);
            self.world.step(&mut self.state, buttons, &mut |event| {
                respawned |= event == Event::Respawned;
            });
            if respawned {
                self.before.clone_from(&self.state);
            }
        }
    }

    pub fn restart(&mut self) {
        (self.before, self.state) = (self.world.start(), self.world.start());
        self.replay.clear();
    }

    /// Plays the prover's run from the start, if it has found one.
    pub fn show_winning_run(&mut self) {
        if let Some(Verdict::Finishable(script)) = self.report.as_ref().map(|it| &it.verdict) {
            let replay = script.iter().collect();
            self.restart();
            self.replay = replay;
        }
    }

    /// Puts a block in an empty cell, or takes one away, and starts again on the new level.
    pub fn toggle_block(&mut self, cell: Cell) {
        let stage = self.world.stage();
        let tile = match stage.tile(cell) {
            _ if !stage.contains(cell) => return,
            Tile::AIR => Tile::SOLID,
            Tile::SOLID => Tile::AIR,
            _ => return,
        };
        let mut builder = stage.to_builder();
        builder.tile(cell, tile);
        match builder.build().map_err(anyhow::Error::from).and_then(Self::on) {
            Ok(edited) => *self = edited,
            Err(error) => self.refusal = Some(error.to_string()),
        }
    }
}

/// `validate` blocks its thread, so it gets one of its own. Dropping this stops it.
struct Proof {
    answer: Receiver<Report>,
    cancel: Arc<AtomicBool>,
}

impl Proof {
    fn start(world: World) -> Self {
        let ((sender, answer), cancel) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let budget = Budget::time(Duration::from_secs(30)).cancelled_by(cancel.clone());
        std::thread::spawn(move || {
            // Nobody listens if the level has changed meanwhile.
            let _ = sender.send(validate(&world, &Options::new(budget).quick(true)));
        });
        Self { answer, cancel }
    }
}

impl Drop for Proof {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use tilehop_core::Status;

    use super::*;

    fn verdict(game: &mut Game) -> Verdict {
        game.report.insert(game.proof.answer.recv().unwrap()).verdict.clone()
    }

    #[test]
    fn the_winning_run_wins_at_any_frame_rate() {
        let mut game = Game::new().unwrap();
        assert!(matches!(verdict(&mut game), Verdict::Finishable(_)));
        for frames_a_second in [24, 144] {
            game.show_winning_run();
            assert_eq!(game.state.status(), Status::Playing);
            for _ in 0..30 * frames_a_second {
                game.advance(1.0 / frames_a_second as f32, Buttons::LEFT, Buttons::NONE);
            }
            assert_eq!(game.state.status(), Status::Won);
        }
    }

    #[test]
    fn an_edit_is_proved_afresh_or_refused() {
        let mut game = Game::new().unwrap();
        game.toggle_block(game.world.stage().start());
        assert!(game.refusal.is_some());
        game.toggle_block(Cell::new(20, 10));
        assert!(matches!(verdict(&mut game), Verdict::Impossible { .. }));
    }
}
