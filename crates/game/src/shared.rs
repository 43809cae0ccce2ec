//! What every screen may use.

use crate::Host;
use crate::bindings::{Action, Device};
use crate::campaign::Campaign;
use crate::notices::{Notices, Tone, Topic};
use crate::save::{Options, Store, VOLUMES};
use crate::style::footer;
use crate::tape::Recorder;
use tilehop_core::seam::WindowMode;
use tilehop_runtime::{Art, Canvas, Mixer};

pub(crate) struct Shared {
    pub(crate) host: Host,
    pub(crate) art: Art,
    /// The same at a quarter of the size, for a level's picture.
    pub(crate) small_art: Art,
    pub(crate) mixer: Mixer,
    pub(crate) store: Store,
    pub(crate) notices: Notices,
    pub(crate) recorder: Recorder,
    /// Empty when one level was named.
    pub(crate) campaign: Campaign,
    /// `--scale`, which holds until the player changes the window's options.
    pub(crate) forced_scale: Option<u32>,
    /// Whichever was pressed last. Hints and signs name its buttons.
    pub(crate) device: Device,
    /// Ticks since the program began.
    pub(crate) ticks: u64,
}

impl Shared {
    pub(crate) fn options(&self) -> &Options {
        &self.store.save.options
    }

    /// Stores and applies whatever has changed in the save.
    pub(crate) fn commit(&mut self) {
        self.store.commit();
        let messages = self.store.take_messages();
        if !messages.is_empty() {
            self.notices.post(Topic::Storage, Tone::Warning, &messages.join("\n"));
        }
        let loudness = |volume: u32| volume as f32 / *VOLUMES.end() as f32;
        self.mixer.set_volumes(loudness(self.options().music), loudness(self.options().effects));
    }

    pub(crate) fn scale(&self) -> u32 {
        self.forced_scale.unwrap_or(self.options().scale)
    }

    pub(crate) fn window_mode(&self) -> WindowMode {
        if self.host.fullscreen && self.options().fullscreen && self.forced_scale.is_none() {
            WindowMode::Fullscreen
        } else {
            WindowMode::Scaled(self.scale())
        }
    }

    pub(crate) fn toggle_fullscreen(&mut self) {
        self.store.save.options.fullscreen = self.window_mode() != WindowMode::Fullscreen;
        self.forced_scale = None;
        self.commit();
    }

    /// Says along the bottom what works here. `{confirm}`, `{back}` and `{restart}` stand for those
    /// buttons.
    pub(crate) fn hint(&self, canvas: &mut Canvas<'_>, text: &str) {
        let (confirm, back) = match self.device {
            Device::Keyboard => ("Enter", "Esc"),
            Device::Pad => ("(A)", "(B)"),
        };
        let restart = self.store.save.keys.name(Action::Restart, self.device);
        let text = text.replace("{confirm}", confirm).replace("{back}", back);
        footer(canvas, &self.art, &text.replace("{restart}", restart));
    }

    /// Which frame of a sprite a menu shows now.
    pub(crate) fn animation_frame(&self) -> u32 {
        (self.ticks / 9 % 4) as u32
    }
}
