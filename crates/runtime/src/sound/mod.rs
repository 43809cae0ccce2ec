//! The mixer. Built-in sound is synthesised as it plays; a game may bring clips of its own.

mod clip;
mod effects;
mod tunes;
mod voice;

use std::collections::HashMap;

use tilehop_core::Event;

use clip::Playing;
pub use clip::{Clip, ClipError};
pub use effects::Sound;
use tunes::Arrangement;
pub use tunes::Tune;
use voice::{RATE, Voice};

/// The oldest effects give way beyond this, so a mixer that nobody listens to does not grow.
const MOST_EFFECT_VOICES: usize = 24;
/// Samples before an effect may start again: a twentieth of a second.
const LEAST_REPEAT: u64 = RATE as u64 / 20;
/// Music sits below the effects, which tell the player something.
const MUSIC_LEVEL: f32 = 0.6;
/// Clips are heard as recorded, until all that sounds adds up to this much of the loudest.
const KNEE: f32 = 0.8;

/// Mixes one tune and any effects into mono samples at
/// [`SAMPLE_RATE`](tilehop_core::seam::SAMPLE_RATE).
///
/// ```
/// use tilehop_runtime::{Mixer, Sound};
///
/// let (mut mixer, mut samples) = (Mixer::new(), [0; 512]);
/// mixer.play(Sound::Jump);
/// mixer.fill(&mut samples);
/// assert!(samples.iter().any(|&sample| sample > 1000));
/// ```
#[derive(Clone, Debug)]
pub struct Mixer {
    effects: Vec<Voice>,
    /// The sample before which each effect does not start again.
    rests: [u64; Sound::ALL.len()],
    samples: u64,
    band: Vec<Voice>,
    tune: Option<Tune>,
    arrangement: Arrangement,
    next_step: usize,
    samples_to_step: u32,
    music_volume: f32,
    effects_volume: f32,
    clips: Vec<Playing>,
    music: Option<Playing>,
    replaced: HashMap<Sound, Clip>,
    custom: HashMap<u32, Clip>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}

impl Mixer {
    /// A silent mixer at full volume.
    pub fn new() -> Self {
        Self {
            effects: Vec::new(),
            rests: [0; _],
            samples: 0,
            band: Vec::new(),
            tune: None,
            arrangement: Arrangement::default(),
            next_step: 0,
            samples_to_step: 0,
            music_volume: 1.0,
            effects_volume: 1.0,
            clips: Vec::new(),
            music: None,
            replaced: HashMap::new(),
            custom: HashMap::new(),
        }
    }

    /// Starts an effect, unless the same one has only just started: two at once would be twice as
    /// loud, and one every tick would buzz.
    pub fn play(&mut self, sound: Sound) {
        if let Some(clip) = self.replaced.get(&sound).cloned() {
            return self.play_clip(&clip);
        }
        let rest = &mut self.rests[sound as usize];
        if self.samples < *rest {
            return;
        }
        *rest = self.samples + LEAST_REPEAT;
        self.effects.extend(sound.notes().iter().copied().map(Voice::new));
        self.effects.drain(..self.effects.len().saturating_sub(MOST_EFFECT_VOICES));
    }

    /// Starts the effect for an event, if it has one.
    pub fn play_event(&mut self, event: Event) {
        if let Some(sound) = Sound::of(event) {
            self.play(sound);
        } else if let Event::Custom(number) = event
            && let Some(clip) = self.custom.get(&number).cloned()
        {
            self.play_clip(&clip);
        }
    }

    /// Starts a clip as an effect, unless the same one has only just started.
    pub fn play_clip(&mut self, clip: &Clip) {
        if !self.clips.iter().any(|playing| playing.clip.is(clip) && playing.age < LEAST_REPEAT) {
            self.clips.push(Playing::new(clip.clone(), false));
            self.clips.drain(..self.clips.len().saturating_sub(MOST_EFFECT_VOICES));
        }
    }

    /// From now on, plays `clip` in place of a built-in effect.
    pub fn set_sound(&mut self, sound: Sound, clip: Clip) {
        self.replaced.insert(sound, clip);
    }

    /// Makes `clip` the effect for [`Event::Custom`] with this number.
    pub fn set_custom_sound(&mut self, event: u32, clip: Clip) {
        self.custom.insert(event, clip);
    }

    /// Loops a clip in place of any tune, or with `None` goes back to the tune. The clip already
    /// playing plays on.
    pub fn set_music(&mut self, clip: Option<Clip>) {
        if !matches!((&self.music, &clip), (Some(playing), Some(clip)) if playing.clip.is(clip)) {
            self.music = clip.map(|clip| Playing::new(clip, true));
        }
    }

    /// Starts a tune from its beginning, or stops the music. The tune already playing plays on.
    pub fn set_tune(&mut self, tune: Option<Tune>) {
        if tune != self.tune {
            self.tune = tune;
            self.arrangement = tune.map(Arrangement::from).unwrap_or_default();
            (self.next_step, self.samples_to_step) = (0, 0);
        }
    }

    /// Sets the volumes, from 0 for silence to 1.
    pub fn set_volumes(&mut self, music: f32, effects: f32) {
        // Squared, because loudness is not heard in proportion.
        let gain = |volume: f32| if volume > 0.0 { volume.min(1.0).powi(2) } else { 0.0 };
        (self.music_volume, self.effects_volume) = (gain(music), gain(effects));
    }

    /// Overwrites `samples` with what comes next.
    pub fn fill(&mut self, samples: &mut [i16]) {
        self.samples += samples.len() as u64;
        for sample in samples {
            if self.music.is_none() {
                self.conduct();
            }
            let sum = |voices: &mut [Voice]| voices.iter_mut().map(Voice::next).sum::<f32>();
            let mixed = sum(&mut self.band) * self.music_volume * MUSIC_LEVEL
                + sum(&mut self.effects) * self.effects_volume;
            // Loud moments are squeezed rather than clipped.
            *sample = if self.music.is_none() && self.clips.is_empty() {
                (squeezed(mixed) * f32::from(i16::MAX)) as i16
            } else {
                (self.with_clips(squeezed(mixed)) * f32::from(i16::MAX)).round() as i16
            };
        }
        self.clips.retain(|playing| !playing.is_over());
        self.effects.retain(|voice| !voice.is_over());
        self.band.retain(|voice| !voice.is_over());
    }

    fn with_clips(&mut self, synthesised: f32) -> f32 {
        let mixed = synthesised
            + self.music.as_mut().map_or(0.0, Playing::next) * self.music_volume * MUSIC_LEVEL
            + self.clips.iter_mut().map(Playing::next).sum::<f32>() * self.effects_volume;
        let kept = mixed.clamp(-KNEE, KNEE);
        kept + squeezed((mixed - kept) / (1.0 - KNEE)) * (1.0 - KNEE)
    }

    fn conduct(&mut self) {
        let Some(notes) = self.arrangement.steps.get(self.next_step) else { return };
        if self.samples_to_step == 0 {
            self.band.retain(|voice| !voice.is_over());
            self.band.extend(notes.iter().copied().map(Voice::new));
            self.next_step = (self.next_step + 1) % self.arrangement.steps.len();
            self.samples_to_step = (self.arrangement.step_seconds * RATE) as u32;
        }
        self.samples_to_step -= 1;
    }
}

/// Nearly the same while it is quiet, and never beyond 1.
fn squeezed(level: f32) -> f32 {
    level / (1.0 + level * level).sqrt()
}
