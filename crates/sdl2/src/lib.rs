//! Tilehop's full window, on SDL2: a keyboard, a pointer, controllers, sound and fullscreen.
//!
//! It links to the system's SDL2. For a game of your own, turn off the default `game` feature,
//! which only the binary needs.
//!
//! ```no_run
//! use tilehop_core::seam::{Frame, Renderer, WindowMode};
//!
//! let frame = Frame::new(320, 240);
//! let mut window = tilehop_sdl2::Window::open("Mine", frame.size(), WindowMode::Scaled(2))?;
//! window.present(&frame)?;
//! # Ok::<(), tilehop_core::seam::FrontendError>(())
//! ```

#![forbid(unsafe_code)]

mod keys;
mod pads;
mod screen;
mod speaker;

use pads::Pads;
use screen::Screen;
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::mouse::MouseButton;
use speaker::Speaker;
use std::collections::VecDeque;
use std::fmt;
use tilehop_core::seam::{Audio, Frame, FrontendError, Input, InputEvent, Renderer, WindowMode};

/// A resizable window that shows frames at a whole-number scale, with the sound card and every
/// controller that is or gets plugged in. A process can have one at a time.
pub struct Window {
    sdl: sdl2::Sdl,
    screen: Screen,
    pump: sdl2::EventPump,
    events: VecDeque<InputEvent>,
    /// Finding devices can be slow, so it waits until there is a picture in the window.
    looked_for_devices: bool,
    pads: Option<Pads>,
    speaker: Option<Speaker>,
}

impl Window {
    /// Opens a window for frames of `frame_size` (width and height). Fails if there is no display;
    /// with no sound card it is silent.
    pub fn open(
        title: &str,
        frame_size: (u32, u32),
        mode: WindowMode,
    ) -> Result<Self, FrontendError> {
        // Otherwise a Nintendo controller's buttons go by their labels, and south swaps with east.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        let sdl = sdl2::init().map_err(cannot_open)?;
        Ok(Self {
            screen: Screen::open(&sdl, title, frame_size, mode)?,
            pump: sdl.event_pump().map_err(cannot_open)?,
            sdl,
            events: VecDeque::new(),
            looked_for_devices: false,
            pads: None,
            speaker: None,
        })
    }

    /// Gives the window a square icon, `side` pixels wide, whose pixel at a column and a row is
    /// `0xAARRGGBB`.
    #[must_use]
    pub fn with_icon(mut self, side: u8, argb: impl Fn(u32, u32) -> u32) -> Self {
        self.screen.set_icon(side.into(), argb);
        self
    }

    fn translate(&mut self, event: SdlEvent) -> Option<InputEvent> {
        match event {
            SdlEvent::Quit { .. } => Some(InputEvent::Quit),
            SdlEvent::KeyDown { scancode, repeat: false, .. } => {
                Some(InputEvent::Press(keys::translate(scancode?)?.into()))
            }
            SdlEvent::KeyUp { scancode, .. } => {
                Some(InputEvent::Release(keys::translate(scancode?)?.into()))
            }
            SdlEvent::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => {
                self.screen.to_frame(x, y).map(|(x, y)| InputEvent::Click { x, y })
            }
            SdlEvent::Window { win_event: WindowEvent::FocusGained, .. } => {
                Some(InputEvent::FocusGained)
            }
            SdlEvent::Window { win_event: WindowEvent::FocusLost, .. } => {
                Some(InputEvent::FocusLost)
            }
            SdlEvent::RenderDeviceReset { .. } => {
                self.screen.forget_texture();
                None
            }
            other => {
                self.pads.as_mut()?.handle(&other, &mut self.events);
                None
            }
        }
    }
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").field("sound", &self.speaker.is_some()).finish_non_exhaustive()
    }
}

impl Renderer for Window {
    fn present(&mut self, frame: &Frame) -> Result<(), FrontendError> {
        self.screen.present(frame).map_err(|cause| {
            FrontendError::new(format_args!("cannot draw in the window: {cause}"))
        })?;
        if !std::mem::replace(&mut self.looked_for_devices, true) {
            self.speaker = Speaker::open(&self.sdl);
            self.pads = self.sdl.game_controller().ok().map(Pads::new);
        }
        Ok(())
    }

    fn set_mode(&mut self, mode: WindowMode) -> Result<(), FrontendError> {
        self.screen.set_mode(mode)
    }

    fn refresh_rate(&self) -> Option<u32> {
        self.screen.refresh_rate()
    }
}

impl Input for Window {
    fn poll(&mut self) -> Option<InputEvent> {
        while self.events.is_empty() {
            let event = self.pump.poll_event()?;
            let translated = self.translate(event);
            self.events.extend(translated);
        }
        self.events.pop_front()
    }
}

impl Audio for Window {
    fn samples_wanted(&mut self) -> usize {
        self.speaker.as_ref().map_or(0, Speaker::samples_wanted)
    }

    fn queue(&mut self, samples: &[i16]) {
        self.speaker.take_if(|speaker| speaker.queue(samples).is_err());
    }
}

fn cannot_open(cause: impl fmt::Display) -> FrontendError {
    FrontendError::new(format_args!("cannot open a window: {cause}"))
}
