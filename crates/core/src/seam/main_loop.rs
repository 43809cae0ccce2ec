//! The one game loop: read input, run the fixed steps that are due, draw, present, play sound.

use super::latch::Latch;
use super::{Control, Frame, Frontend, FrontendError, InputEvent, WindowMode};
use crate::Buttons;
use alloc::vec::Vec;
use core::time::Duration;

/// After a stall the game skips what is beyond this, rather than race through it unseen.
const MOST_CATCH_UP: Duration = Duration::from_millis(100);

/// Time owed is kept in nanoseconds × ticks a second × percent, in which no tick rate rounds.
const ONE_TICK: u64 = 1_000_000_000 * 100;

/// A game, as the [`Loop`] sees it. Only [`tick`](Self::tick) and [`draw`](Self::draw) are needed.
pub trait App {
    /// Runs one fixed step.
    fn tick(&mut self, buttons: Buttons);

    /// Draws all of `frame`. `blend`, from 0 to 1, says how far to show things on their way from
    /// the tick before last to the last one, which makes motion smooth at any frame rate.
    fn draw(&mut self, frame: &mut Frame, blend: f32);

    /// Hears of an event, before the ticks that follow it.
    fn event(&mut self, event: InputEvent) {
        let _ = event;
    }

    /// Writes the next mono samples, at [`SAMPLE_RATE`](super::SAMPLE_RATE), over silence.
    fn mix(&mut self, samples: &mut [i16]) {
        let _ = samples;
    }

    /// The frame's width and height.
    fn frame_size(&self) -> (u32, u32) {
        (640, 480)
    }

    /// Ticks in a second of game time.
    fn tick_rate(&self) -> u32 {
        60
    }

    /// How fast game time runs: 100 is real time, 50 is slow motion.
    fn speed_percent(&self) -> u32 {
        100
    }

    /// What `control` does if it is pressed now.
    fn binding(&self, control: Control) -> Buttons {
        control.default_buttons()
    }

    /// The window that the game would like, or `None` to leave it as it is.
    fn window_mode(&self) -> Option<WindowMode> {
        None
    }

    /// Whether the game wants to end. No tick runs once it does; one more frame is shown.
    fn finished(&self) -> bool {
        false
    }
}

/// Whether to go round the loop again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Flow {
    /// The game goes on.
    Continue,
    /// The window was closed or the game has finished.
    Quit,
}

/// Runs an [`App`] on a [`Frontend`]. It has no clock: the caller says how much time has passed.
///
/// ```
/// use core::time::Duration;
/// use tilehop_core::{Buttons, seam::*};
///
/// struct Counter(u32);
/// impl App for Counter {
///     fn tick(&mut self, _: Buttons) { self.0 += 1 }
///     fn draw(&mut self, frame: &mut Frame, _: f32) { frame.pixels_mut().fill(self.0) }
/// }
///
/// struct Nowhere;
/// impl Renderer for Nowhere {
///     fn present(&mut self, _: &Frame) -> Result<(), FrontendError> { Ok(()) }
/// }
/// impl Input for Nowhere {
///     fn poll(&mut self) -> Option<InputEvent> { None }
/// }
/// impl Audio for Nowhere {}
///
/// let (mut counter, mut game_loop) = (Counter(0), Loop::new());
/// let flow = game_loop.advance(&mut counter, &mut Nowhere, Duration::from_millis(50))?;
/// assert_eq!((flow, counter.0), (Flow::Continue, 3));
/// # Ok::<(), FrontendError>(())
/// ```
#[derive(Debug)]
pub struct Loop {
    latch: Latch,
    owed: u64,
    frame: Frame,
    samples: Vec<i16>,
    mode: Option<WindowMode>,
}

impl Default for Loop {
    fn default() -> Self {
        Self::new()
    }
}

impl Loop {
    /// A loop with nothing held and no time owed.
    pub fn new() -> Self {
        let frame = Frame::new(1, 1);
        Self { latch: Latch::default(), owed: 0, frame, samples: Vec::new(), mode: None }
    }

    /// Goes round once, running the ticks that `elapsed` makes due, up to a tenth of a second's.
    ///
    /// # Errors
    /// If the frontend cannot show the frame, or change its size.
    pub fn advance(
        &mut self,
        app: &mut (impl App + ?Sized),
        frontend: &mut (impl Frontend + ?Sized),
        elapsed: Duration,
    ) -> Result<Flow, FrontendError> {
        if self.read_input(app, frontend) == Flow::Quit {
            return Ok(Flow::Quit);
        }
        let pace = u64::from(app.tick_rate()) * u64::from(app.speed_percent());
        let due = (elapsed.min(MOST_CATCH_UP).as_nanos() as u64).saturating_mul(pace);
        self.owed = self.owed.saturating_add(due);
        while self.owed >= ONE_TICK && !app.finished() {
            self.owed -= ONE_TICK;
            app.tick(self.latch.next_tick());
        }
        let blend = if app.finished() { 1.0 } else { self.owed as f32 / ONE_TICK as f32 };
        self.show(app, frontend, blend)
    }

    /// Goes round once, running exactly one tick and showing its outcome. For tests and tools.
    ///
    /// # Errors
    /// As [`advance`](Self::advance).
    pub fn step(
        &mut self,
        app: &mut (impl App + ?Sized),
        frontend: &mut (impl Frontend + ?Sized),
    ) -> Result<Flow, FrontendError> {
        if self.read_input(app, frontend) == Flow::Quit {
            return Ok(Flow::Quit);
        }
        if !app.finished() {
            app.tick(self.latch.next_tick());
        }
        self.show(app, frontend, 1.0)
    }

    /// The frame last presented.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    fn read_input(
        &mut self,
        app: &mut (impl App + ?Sized),
        frontend: &mut (impl Frontend + ?Sized),
    ) -> Flow {
        while let Some(event) = frontend.poll() {
            let is_news = match event {
                InputEvent::Press(control) => self.latch.press(control, app.binding(control)),
                InputEvent::Release(control) => self.latch.release(control),
                InputEvent::FocusLost => {
                    while let Some(key) = self.latch.release_a_key() {
                        app.event(InputEvent::Release(key));
                    }
                    true
                }
                _ => true,
            };
            if is_news {
                app.event(event);
            }
            if event == InputEvent::Quit {
                return Flow::Quit;
            }
        }
        Flow::Continue
    }

    fn show(
        &mut self,
        app: &mut (impl App + ?Sized),
        frontend: &mut (impl Frontend + ?Sized),
        blend: f32,
    ) -> Result<Flow, FrontendError> {
        if let Some(mode) = app.window_mode().filter(|&mode| Some(mode) != self.mode) {
            self.mode = Some(mode);
            frontend.set_mode(mode)?;
        }
        let (width, height) = app.frame_size();
        if self.frame.size() != (width, height) {
            self.frame = Frame::new(width, height);
        }
        // Sound first, because presenting may wait for the display.
        self.samples.clear();
        self.samples.resize(frontend.samples_wanted(), 0);
        if !self.samples.is_empty() {
            app.mix(&mut self.samples);
            frontend.queue(&self.samples);
        }
        app.draw(&mut self.frame, blend);
        frontend.present(&self.frame)?;
        Ok(if app.finished() { Flow::Quit } else { Flow::Continue })
    }
}
