//! Recorded sound.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hound::{SampleFormat, WavReader};
use tilehop_core::seam::SAMPLE_RATE;

const RATES: RangeInclusive<u32> = 1_000..=384_000;
const FULL_SCALE: f32 = 32_768.0;

/// A recorded sound or piece of music, in one channel. Cloning it is cheap.
///
/// ```
/// use tilehop_runtime::{Clip, Mixer};
///
/// // Usually: Clip::from_wav(include_bytes!("shot.wav"))?
/// let buzz = Clip::from_samples((0..800).map(|at| (at % 20 - 10) * 900), 8_000)?;
/// let (mut mixer, mut samples) = (Mixer::new(), [0; 512]);
/// mixer.play_clip(&buzz);
/// mixer.fill(&mut samples);
/// assert_eq!(samples[0], -9000);
/// # Ok::<(), tilehop_runtime::ClipError>(())
/// ```
#[derive(Clone)]
pub struct Clip {
    samples: Arc<[i16]>,
    rate: u32,
}

/// Why a [`Clip`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClipError {
    /// The bytes are not a whole, uncompressed WAV file.
    #[error("not a whole, uncompressed WAV file: {0}")]
    Damaged(String),
    /// The samples a second are out of range.
    #[error("a clip must have {least} to {most} samples a second, not {0}", least = RATES.start(), most = RATES.end())]
    Rate(u32),
}

impl Clip {
    /// Decodes a WAV file of 8, 16, 24 or 32 bits, or of floats. Its channels are averaged.
    ///
    /// # Errors
    /// If the bytes are not such a file, or its rate is not from 1,000 to 384,000.
    pub fn from_wav(bytes: &[u8]) -> Result<Self, ClipError> {
        let damaged = |error: hound::Error| ClipError::Damaged(error.to_string());
        let reader = WavReader::new(bytes).map_err(damaged)?;
        let spec = reader.spec();
        let levels: Result<Vec<f32>, _> = match spec.sample_format {
            SampleFormat::Float => reader.into_samples().collect(),
            SampleFormat::Int => {
                let most = (f32::from(spec.bits_per_sample) - 1.0).exp2();
                reader.into_samples::<i32>().map(|sample| Ok(sample? as f32 / most)).collect()
            }
        };
        let mono = |moment: &[f32]| {
            (moment.iter().sum::<f32>() / moment.len() as f32 * FULL_SCALE).round() as i16
        };
        let channels = usize::from(spec.channels).max(1);
        Self::from_samples(levels.map_err(damaged)?.chunks(channels).map(mono), spec.sample_rate)
    }

    /// A clip of samples that you computed or decoded, `rate` of them to a second.
    ///
    /// # Errors
    /// If the rate is not from 1,000 to 384,000.
    pub fn from_samples(
        samples: impl IntoIterator<Item = i16>,
        rate: u32,
    ) -> Result<Self, ClipError> {
        if !RATES.contains(&rate) {
            return Err(ClipError::Rate(rate));
        }
        Ok(Self { samples: samples.into_iter().collect(), rate })
    }

    /// No sound, to take the place of a built-in effect or of the music.
    pub fn silence() -> Self {
        Self { samples: Arc::default(), rate: SAMPLE_RATE }
    }

    /// Whether one is a clone of the other.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.samples, &other.samples)
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Clip({} samples, {} a second)", self.samples.len(), self.rate)
    }
}

/// A clip as it sounds.
#[derive(Clone, Debug)]
pub(super) struct Playing {
    pub clip: Clip,
    /// The mixer's samples since it began.
    pub age: u64,
    loops: bool,
}

impl Playing {
    pub fn new(clip: Clip, loops: bool) -> Self {
        Self { clip, age: 0, loops }
    }

    /// The clip's sample that was last passed, and how far it is to the next.
    fn place(&self) -> (u64, f32) {
        let (passed, rate) = (self.age * u64::from(self.clip.rate), u64::from(SAMPLE_RATE));
        (passed / rate, (passed % rate) as f32 / rate as f32)
    }

    pub fn is_over(&self) -> bool {
        self.place().0 >= self.clip.samples.len() as u64
    }

    pub fn next(&mut self) -> f32 {
        let (samples, (at, part)) = (&self.clip.samples, self.place());
        let level = |at: u64| {
            let at = if self.loops { at.checked_rem(samples.len() as u64) } else { Some(at) };
            at.and_then(|at| samples.get(at as usize)).map_or(0.0, |&sample| f32::from(sample))
        };
        let (from, to) = (level(at), level(at + 1));
        self.age += 1;
        (from + (to - from) * part) / f32::from(i16::MAX)
    }
}
