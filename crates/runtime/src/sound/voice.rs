//! One note of the synthesiser.

use tilehop_core::seam::SAMPLE_RATE;

pub(super) const RATE: f32 = SAMPLE_RATE as f32;
/// Samples over which a note fades in, so that it starts without a click.
const ATTACK: f32 = 90.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Wave {
    Square,
    /// A square wave that is high a quarter of the time: thinner and brighter.
    Reed,
    Triangle,
    /// Nearly a sine.
    Round,
    Noise,
}

/// A sound that glides from one pitch to another as it dies away. Pitches are MIDI note numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub wave: Wave,
    pub from: f32,
    pub to: f32,
    pub seconds: f32,
    pub loudness: f32,
    /// Seconds of silence before it.
    pub delay: f32,
}

impl Note {
    pub const fn new(wave: Wave, pitch: u8, seconds: f32, loudness: f32) -> Self {
        Self { wave, from: pitch as f32, to: pitch as f32, seconds, loudness, delay: 0.0 }
    }

    pub const fn gliding_to(self, pitch: u8) -> Self {
        Self { to: pitch as f32, ..self }
    }

    pub const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }
}

/// A note as it sounds.
#[derive(Clone, Debug)]
pub(super) struct Voice {
    note: Note,
    /// Samples since the note began; negative while it waits.
    age: f32,
    phase: f32,
    /// Cycles a sample.
    speed: f32,
    glide: f32,
    noise: u32,
}

impl Voice {
    pub fn new(note: Note) -> Self {
        let speed = 440.0 * ((note.from - 69.0) / 12.0).exp2() / RATE;
        let glide = ((note.to - note.from) / 12.0 / (note.seconds * RATE)).exp2();
        Self { note, age: (-note.delay * RATE).round(), phase: 0.0, speed, glide, noise: 1 }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.note.seconds * RATE
    }

    pub fn next(&mut self) -> f32 {
        self.age += 1.0;
        if self.age <= 0.0 || self.is_over() {
            return 0.0;
        }
        self.speed *= self.glide;
        self.phase += self.speed;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        }
        let envelope = (self.age / ATTACK).min(1.0 - self.age / (self.note.seconds * RATE));
        self.shape() * envelope * self.note.loudness
    }

    fn shape(&self) -> f32 {
        let triangle = 4.0 * (self.phase - 0.5).abs() - 1.0;
        match self.note.wave {
            Wave::Square => self.pulse(0.5),
            Wave::Reed => self.pulse(0.25),
            Wave::Triangle => triangle,
            Wave::Round => triangle * (1.5 - 0.5 * triangle * triangle),
            Wave::Noise => (self.noise >> 16) as f32 / 32768.0 - 1.0,
        }
    }

    /// A pulse centred on zero. Its edges take two samples, which keeps high notes in tune.
    fn pulse(&self, duty: f32) -> f32 {
        let inside = duty / 2.0 - (self.phase - 0.5).abs();
        (inside / self.speed).clamp(-1.0, 1.0) + 1.0 - 2.0 * duty
    }
}
