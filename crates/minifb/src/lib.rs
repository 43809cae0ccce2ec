//! Tilehop's minimal window, on minifb: a keyboard, a pointer, no sound and no system package.
//!
//! For a game of your own, turn off the default `game` feature, which only the binary needs.
//!
//! ```no_run
//! use tilehop_core::seam::{Frame, Renderer, WindowMode};
//!
//! let frame = Frame::new(320, 240);
//! let mut window = tilehop_minifb::Window::open("Mine", frame.size(), WindowMode::Scaled(2))?;
//! window.present(&frame)?;
//! # Ok::<(), tilehop_core::seam::FrontendError>(())
//! ```

#![cfg_attr(not(windows), forbid(unsafe_code))]

mod keys;
mod system;

use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};
use std::sync::mpsc::{Receiver, Sender, channel};
use system::Extras;
use tilehop_core::seam::{
    Audio, Frame, FrontendError, Input, InputEvent, Renderer, Viewport, WindowMode,
};

/// A resizable window that shows frames at a whole-number scale.
///
/// minifb has no fullscreen, so [`WindowMode::Fullscreen`] leaves the window as it is.
#[derive(Debug)]
pub struct Window {
    native: minifb::Window,
    extras: Option<Extras>,
    /// A width, a height and the pixels; or nothing.
    icon: Vec<u32>,
    title: String,
    scale: u32,
    frame_size: (u32, u32),
    enlarged: Frame,
    sender: Sender<InputEvent>,
    events: Receiver<InputEvent>,
    /// Whether the system was asked for news since the queue last ran dry.
    pumped: bool,
    focused: bool,
    pointer_down: bool,
}

impl Window {
    /// Opens a window for frames of `frame_size` (width and height). Fails if there is no display.
    pub fn open(
        title: &str,
        frame_size: (u32, u32),
        mode: WindowMode,
    ) -> Result<Self, FrontendError> {
        let (sender, events) = channel();
        let scale = if let WindowMode::Scaled(scale) = mode { scale } else { 1 };
        let title = title.replace(char::is_control, " ");
        let native = open_native(&title, frame_size, scale, &sender)?;
        Ok(Self {
            extras: Extras::of(&native),
            native,
            icon: Vec::new(),
            title,
            scale,
            frame_size,
            enlarged: Frame::new(1, 1),
            sender,
            events,
            pumped: false,
            focused: false,
            pointer_down: false,
        })
    }

    /// Gives the window a square icon, `side` pixels wide, whose pixel at a column and a row is
    /// `0xAARRGGBB`. It shows on X11 alone.
    #[must_use]
    pub fn with_icon(mut self, side: u8, argb: impl Fn(u32, u32) -> u32) -> Self {
        let side = u32::from(side);
        let pixels = (0..side * side).map(|at| argb(at % side, at / side));
        self.icon = [side, side].into_iter().chain(pixels).collect();
        self.show_icon();
        self
    }

    fn show_icon(&self) {
        if let Some(extras) = self.extras.as_ref().filter(|_| !self.icon.is_empty()) {
            extras.set_icon(&self.icon);
        }
    }

    fn size(&self) -> (u32, u32) {
        let (width, height) = self.native.get_size();
        (width as u32, height as u32)
    }

    /// minifb has a callback for keys alone; the rest must be compared after each update.
    fn note_changes(&mut self) {
        let focused = system::has_focus(&self.native);
        if std::mem::replace(&mut self.focused, focused) != focused {
            self.report(if focused { InputEvent::FocusGained } else { InputEvent::FocusLost });
        }
        while let Some((x, y)) = self.next_click() {
            if let Some((x, y)) = Viewport::fit(self.frame_size, self.size()).to_frame(x, y) {
                self.report(InputEvent::Click { x, y });
            }
        }
        if !self.native.is_open() {
            self.report(InputEvent::Quit);
        }
    }

    /// In the window's pixels. Without extras, a click between two updates is missed.
    fn next_click(&mut self) -> Option<(i32, i32)> {
        if let Some(extras) = &self.extras {
            return extras.next_click();
        }
        let down = self.native.get_mouse_down(MouseButton::Left);
        let is_new = !std::mem::replace(&mut self.pointer_down, down) && down;
        let (x, y) = self.native.get_unscaled_mouse_pos(MouseMode::Discard).filter(|_| is_new)?;
        Some((x as i32, y as i32))
    }

    fn report(&self, event: InputEvent) {
        self.sender.send(event).expect("the window holds the receiver");
    }
}

impl Renderer for Window {
    fn present(&mut self, frame: &Frame) -> Result<(), FrontendError> {
        self.frame_size = frame.size();
        let (width, height) = self.size();
        let shown = if frame.size() == (width, height) {
            frame
        } else {
            if self.enlarged.size() != (width, height) {
                self.enlarged = Frame::new(width, height);
            }
            Viewport::enlarge(frame, &mut self.enlarged);
            &self.enlarged
        };
        self.native
            .update_with_buffer(shown.pixels(), shown.width() as usize, shown.height() as usize)
            .map_err(FrontendError::new)?;
        self.note_changes();
        Ok(())
    }

    fn set_mode(&mut self, mode: WindowMode) -> Result<(), FrontendError> {
        if let WindowMode::Scaled(scale) = mode
            && scale != self.scale
        {
            // minifb cannot resize a window, so a new one takes its place.
            self.native = open_native(&self.title, self.frame_size, scale, &self.sender)?;
            self.extras = Extras::of(&self.native);
            self.show_icon();
            self.scale = scale;
            self.focused = false;
            self.report(InputEvent::FocusLost);
        }
        Ok(())
    }
}

impl Input for Window {
    fn poll(&mut self) -> Option<InputEvent> {
        // Presenting also reads events, but those are a whole frame old by now.
        if !self.pumped {
            self.native.update();
            self.note_changes();
        }
        let event = self.events.try_recv().ok();
        self.pumped = event.is_some();
        event
    }
}

impl Audio for Window {}

fn open_native(
    title: &str,
    frame_size: (u32, u32),
    scale: u32,
    sender: &Sender<InputEvent>,
) -> Result<minifb::Window, FrontendError> {
    let (width, height) = Viewport::window_size(frame_size, scale)?;
    let options =
        WindowOptions { resize: true, scale_mode: ScaleMode::Center, ..WindowOptions::default() };
    let mut window = minifb::Window::new(title, width as usize, height as usize, options)
        .map_err(explain_failure)?;
    // Its limiter drifts; the caller paces frames.
    window.set_target_fps(0);
    window.set_input_callback(Box::new(KeyReporter(sender.clone())));
    Ok(window)
}

fn explain_failure(error: minifb::Error) -> FrontendError {
    let cause = match error {
        minifb::Error::WindowCreate(cause) => cause,
        other => other.to_string(),
    };
    let cause = match std::env::var("DISPLAY") {
        _ if !cause.contains("XOpenDisplay") => cause,
        Ok(name) if !name.is_empty() => format!("the X display {name:?} does not answer"),
        _ => "there is no display (DISPLAY is not set; on Wayland this needs XWayland)".to_owned(),
    };
    FrontendError::new(format_args!("cannot open a window: {cause}"))
}

/// Asking which keys are down would miss a tap shorter than a frame; this hears every change.
struct KeyReporter(Sender<InputEvent>);

impl InputCallback for KeyReporter {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        let event = match keys::translate(key) {
            _ if down && system::asks_to_close(key) => InputEvent::Quit,
            Some(key) if down => InputEvent::Press(key.into()),
            Some(key) => InputEvent::Release(key.into()),
            None => return,
        };
        // Nobody listens only while the window is being dropped.
        let _ = self.0.send(event);
    }
}
