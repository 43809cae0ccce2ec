//! The sound card, fed through SDL's queue.

use sdl2::audio::{AudioQueue, AudioSpecDesired};
use tilehop_core::seam::SAMPLE_RATE;

/// Samples that the device takes at a time: 12 ms.
const CHUNK: u16 = 512;

/// Samples kept waiting: 46 ms, enough to outlast one late frame.
const BACKLOG: usize = 2048;

pub(crate) struct Speaker(AudioQueue<i16>);

impl Speaker {
    /// `None` if there is no sound card.
    pub(crate) fn open(sdl: &sdl2::Sdl) -> Option<Self> {
        let wish = AudioSpecDesired {
            freq: Some(SAMPLE_RATE as i32),
            channels: Some(1),
            samples: Some(CHUNK),
        };
        let queue = sdl.audio().ok()?.open_queue(None, &wish).ok()?;
        queue.resume();
        Some(Self(queue))
    }

    pub(crate) fn samples_wanted(&self) -> usize {
        BACKLOG.saturating_sub(self.0.size() as usize / size_of::<i16>())
    }

    pub(crate) fn queue(&self, samples: &[i16]) -> Result<(), String> {
        self.0.queue_audio(samples)
    }
}
