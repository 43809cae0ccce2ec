//! A frontend with no window, for tests and tools.

use std::collections::VecDeque;

use tilehop_core::seam::{Audio, Control, Frame, FrontendError, Input, InputEvent, Renderer};

/// A frontend that keeps the last frame, hands over the events it is given, and can listen.
///
/// Drive it with [`Loop::step`](tilehop_core::seam::Loop::step), which needs no clock.
///
/// ```
/// use tilehop_core::Buttons;
/// use tilehop_core::seam::{App, Frame, Key, Loop};
/// use tilehop_runtime::Headless;
///
/// struct Lamp(bool);
/// impl App for Lamp {
///     fn tick(&mut self, buttons: Buttons) { self.0 = buttons.contains(Buttons::JUMP) }
///     fn draw(&mut self, frame: &mut Frame, _: f32) { frame.pixels_mut().fill(self.0.into()) }
/// }
///
/// let mut headless = Headless::new();
/// headless.press(Key::Space);
/// let _ = Loop::new().step(&mut Lamp(false), &mut headless)?;
/// assert_eq!(headless.frame().pixel(0, 0), Some(1));
/// # Ok::<(), tilehop_core::seam::FrontendError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Headless {
    events: VecDeque<InputEvent>,
    frame: Frame,
    frames_shown: u64,
    samples_a_frame: usize,
    heard: Vec<i16>,
}

impl Default for Headless {
    fn default() -> Self {
        Self::new()
    }
}

impl Headless {
    /// A frontend that has shown nothing and asks for no sound.
    pub fn new() -> Self {
        Self {
            events: VecDeque::new(),
            frame: Frame::new(1, 1),
            frames_shown: 0,
            samples_a_frame: 0,
            heard: Vec::new(),
        }
    }

    /// Asks for this many samples each frame from now on; 735 is real time at 60 frames a second.
    pub fn listen(&mut self, samples_a_frame: usize) {
        self.samples_a_frame = samples_a_frame;
    }

    /// Queues an event.
    pub fn send(&mut self, event: InputEvent) {
        self.events.push_back(event);
    }

    /// Queues a key or a controller's button going down.
    pub fn press(&mut self, control: impl Into<Control>) {
        self.send(InputEvent::Press(control.into()));
    }

    /// Queues it coming up.
    pub fn release(&mut self, control: impl Into<Control>) {
        self.send(InputEvent::Release(control.into()));
    }

    /// Queues a press and its release.
    pub fn tap(&mut self, control: impl Into<Control>) {
        let control = control.into();
        self.press(control);
        self.release(control);
    }

    /// The last frame shown; one black pixel before the first.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// How many frames have been shown.
    pub fn frames_shown(&self) -> u64 {
        self.frames_shown
    }

    /// The samples that came with the last frame.
    pub fn heard(&self) -> &[i16] {
        &self.heard
    }
}

impl Renderer for Headless {
    fn present(&mut self, frame: &Frame) -> Result<(), FrontendError> {
        if self.frame.size() == frame.size() {
            self.frame.pixels_mut().copy_from_slice(frame.pixels());
        } else {
            self.frame = frame.clone();
        }
        self.frames_shown += 1;
        Ok(())
    }
}

impl Input for Headless {
    fn poll(&mut self) -> Option<InputEvent> {
        self.events.pop_front()
    }
}

impl Audio for Headless {
    fn samples_wanted(&mut self) -> usize {
        self.samples_a_frame
    }

    fn queue(&mut self, samples: &[i16]) {
        samples.clone_into(&mut self.heard);
    }
}
