//! The music: for each tune a melody and its chords, from which the band works out its parts.

use super::voice::{Note, Wave};
use crate::Theme;

/// A piece of music, which repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tune {
    /// Easy-going, for the title and menus.
    Title,
    /// Bright and quick.
    Meadow,
    /// A slow waltz.
    Sea,
    /// Driving, in a minor key.
    Peak,
    /// Calm, for the end.
    Ending,
    /// Ticking and busy, like clockwork.
    Works,
    /// Stately and strange, over a slow drum.
    Ruins,
}

impl From<Theme> for Tune {
    fn from(theme: Theme) -> Self {
        match theme {
            Theme::Meadow | Theme::Classic => Self::Meadow,
            Theme::Sea => Self::Sea,
            Theme::Peak => Self::Peak,
            Theme::Works => Self::Works,
            Theme::Ruins => Self::Ruins,
        }
    }
}

struct Score {
    step_seconds: f32,
    lead: (Wave, f32),
    /// Bars between `|`, each a chord and then a word a step: a note, `-` to hold, `.` to rest.
    bars: &'static str,
    /// A character a step of the bar: which note of the chord, counting up from 0, or a rest.
    bass: &'static str,
    harp: &'static str,
    /// Likewise: `k` a kick, `s` a snare, `h` a hi-hat.
    drums: &'static str,
}

impl Tune {
    /// Every tune.
    pub const ALL: &[Self] =
        &[Self::Title, Self::Meadow, Self::Sea, Self::Peak, Self::Ending, Self::Works, Self::Ruins];

    fn score(self) -> Score {
        match self {
            Self::Title => Score {
                step_seconds: 0.26,
                lead: (Wave::Square, 0.1),
                bars: "F  C5 - F5 G5 A5 - - C6 | C  G5 - E5 - C5 - . .  | Dm D5 - F5 G5 A5 - - D6 | Am C6 - A5 - E5 - . .  |
                       Bb D5 F5 Bb5 - A5 - F5 . | F  C5 F5 A5 - G5 - F5 . | Gm D5 - G5 A5 Bb5 - A5 F5 | C  G5 - - - . . . . |
                       Bb D6 - - C6 Bb5 - F5 . | C  E5 G5 C6 - Bb5 - G5 . | Am A5 - - C6 E6 - C6 . | Dm D6 - A5 - F5 - . . |
                       Gm G5 A5 Bb5 - D6 - Bb5 . | C  C6 - G5 - E5 - G5 . | F  F5 - - - A5 G5 F5 - | F  - - . . . . . .",
                bass: "0..2.0.2",
                harp: ".1.2.3.2",
                drums: "k.h.s.h.",
            },
            Self::Meadow => Score {
                step_seconds: 0.2,
                lead: (Wave::Reed, 0.11),
                bars: "C  E5 . G5 E5 C6 - G5 . | C  A5 G5 E5 C5 D5 E5 - . | F  F5 . A5 F5 C6 - A5 . | G  B5 A5 G5 F5 D5 - . . |
                       C  E5 . G5 E5 C6 - D6 E6 | Am C6 - A5 . E5 G5 A5 . | Dm F5 A5 D6 C6 A5 - F5 . | G  G5 - D5 E5 F5 G5 - . |
                       F  A5 - - C6 A5 - F5 . | G  G5 - - B5 D6 - B5 . | Em G5 E5 G5 B5 E6 - D6 B5 | Am C6 - A5 - E5 - . . |
                       F  F5 G5 A5 C6 . A5 C6 . | G  D6 - B5 G5 . A5 B5 . | C  C6 - G5 E5 G5 - C6 - | C  - - . . . . . . |
                       Am A4 . C5 E5 . C5 E5 . | Em G5 - E5 - B4 - . . | F  A4 . C5 F5 . C5 F5 . | C  G5 - E5 - C5 - . . |
                       Dm D5 E5 F5 . F5 G5 A5 . | Am E5 - C5 - A4 - . . | D  D5 . F#5 A5 . F#5 A5 . | G  B5 - G5 . . G4 C5 D5",
                bass: "0.2.0.23",
                harp: ".1.2.1.2",
                drums: "k.shk.sh",
            },
            Self::Sea => Score {
                step_seconds: 0.27,
                lead: (Wave::Round, 0.24),
                bars: "Dm A5 - - - F5 G5 | G  B5 - - - G5 - | Dm A5 - D6 - C6 A5 | G  G5 - - - - . |
                       Bb F5 - Bb5 - D6 - | F  C6 - - A5 F5 - | C  E5 - G5 - C6 - | Am A5 - - - - . |
                       Bb D6 - - - C6 Bb5 | C  C6 - - - E6 - | F  F6 - E6 - C6 - | Dm A5 - - - D6 - |
                       Gm Bb5 - - A5 G5 - | Bb F5 - - - D5 - | A  E5 - A5 - C#6 - | A  E6 - - - . .",
                bass: "0...2.",
                harp: "012343",
                drums: "......",
            },
            Self::Peak => Score {
                step_seconds: 0.185,
                lead: (Wave::Square, 0.1),
                bars: "Em E5 - - B5 - - A5 G5 | C  E5 - - G5 - - E5 . | D  F#5 - - A5 - - D6 A5 | Bm B5 - - - F#5 - . . |
                       Em E5 - - B5 - - D6 E6 | C  E6 - - C6 - - G5 . | Am A5 - C6 B5 A5 - E5 . | B  F#5 - - - D#5 - . . |
                       C  G5 . G5 C6 - G5 E6 - | D  D6 - - A5 - - F#5 . | G  G5 . B5 D6 - B5 G6 - | Em E6 - - B5 - - G5 . |
                       Am A5 B5 C6 - E6 - C6 . | C  G5 A5 C6 - E6 - C6 . | B  B5 - - F#5 - - B5 C#6 | B  D#6 - - - - - . . |
                       Em E6 - - - . . . . | C  . . G5 - E5 - . . | Am C5 - - - . . E5 - | B  D#5 - - - B4 - . .",
                bass: "0.00.030",
                harp: "32132132",
                drums: "khshkksh",
            },
            Self::Works => Score {
                step_seconds: 0.17,
                lead: (Wave::Reed, 0.11),
                bars: "Gm G5 . D5 . G5 A5 Bb5 . | Gm A5 . G5 . D5 - . . | Eb G5 . Eb5 . G5 A5 Bb5 . | D  A5 . F#5 . D5 - . . |
                       Gm G5 . D5 . G5 Bb5 D6 . | Cm Eb6 . C6 . G5 - C6 . | D  D6 C6 Bb5 A5 F#5 . A5 . | Gm G5 - . D5 G5 . . . |
                       Bb F5 Bb5 D6 . D6 . D6 - | F  C6 . A5 . F5 - . . | Cm Eb5 G5 C6 . C6 . C6 - | Gm Bb5 . G5 . D5 - . . |
                       Eb Eb5 G5 Bb5 Eb6 - Bb5 G5 . | F  F5 A5 C6 F6 - C6 A5 . | D  F#5 A5 D6 . C6 . A5 . | D  D6 - - - . . . . |
                       Gm D6 . . . Bb5 . . . | Eb Eb6 . . . Bb5 . . . | Cm C6 . . . G5 . Eb5 . | D  D5 . A5 . D5 . A5 . |
                       Gm D6 . Bb5 . D6 . Bb5 . | Eb Eb6 . Bb5 . Eb6 . Bb5 . | A  E6 . C#6 . A5 . E5 . | D  D5 Eb5 E5 F5 F#5 - . .",
                bass: "0.2.0.2.",
                harp: ".3.1.3.2",
                drums: "khhhshhh",
            },
            Self::Ruins => Score {
                step_seconds: 0.235,
                lead: (Wave::Round, 0.24),
                bars: "Am A5 - - E5 - - A5 B5 | G  D6 - - B5 - - G5 . | D  A5 - - F#5 - - D5 E5 | Am E5 - - - - - . . |
                       Am A5 - - E5 - - A5 C6 | C  E6 - - D6 - - C6 . | G  B5 - D6 B5 G5 - B5 . | Am A5 - - - - - . . |
                       F  C6 - - A5 - - C6 F6 | C  E6 - - C6 - - G5 . | Dm A5 - - F5 - - A5 D6 | Am C6 - B5 A5 E5 - - . |
                       F  F5 - A5 - C6 - E6 - | G  D6 - - B5 - - D6 - | E  E6 - - B5 - - G#5 - | E  B5 - - - - - . . |
                       Am E5 - - - . . C5 D5 | Bb F5 - - - . . D5 . | Am E5 - - - . . A4 C5 | E  B4 - - - E5 - G#5 -",
                bass: "0..2..0.",
                harp: "02342324",
                drums: "k..k..h.",
            },
            Self::Ending => Score {
                step_seconds: 0.3,
                lead: (Wave::Round, 0.24),
                bars: "C  E5 - G5 E5 C6 - - - | Em B5 - G5 - E5 - - . | F  F5 - A5 F5 C6 - D6 - | C  E6 - - - G5 - - . |
                       F  A5 - C6 - F6 - E6 D6 | Am E6 - C6 - A5 - - . | Dm F5 - A5 - D6 - C6 B5 | C  C6 - - - - - . .",
                bass: "0...2...",
                harp: "01234321",
                drums: "........",
            },
        }
    }
}

/// A tune written out: the notes that start on each step.
#[derive(Clone, Debug, Default)]
pub(super) struct Arrangement {
    pub step_seconds: f32,
    pub steps: Vec<Vec<Note>>,
}

impl From<Tune> for Arrangement {
    fn from(tune: Tune) -> Self {
        let Score { step_seconds, lead, bars, bass, harp, drums } = tune.score();
        let bars: Vec<Vec<&str>> =
            bars.split('|').map(|bar| bar.split_whitespace().collect()).collect();
        debug_assert!(
            bars.iter().all(|bar| bar.len() == 1 + bass.len()),
            "a bar of {tune:?} is uneven"
        );
        let melody: Vec<&str> = bars.iter().flat_map(|bar| &bar[1..]).copied().collect();
        let notes_at = |step: usize| {
            let (chord, beat) = (bars[step / bass.len()][0], step % bass.len());
            let held = 1 + melody[step + 1..].iter().take_while(|&&word| word == "-").count();
            let sung = pitch(melody[step])
                .map(|pitch| Note::new(lead.0, pitch, (held as f32 + 0.4) * step_seconds, lead.1));
            let part = |pattern: &str, lowest, wave, loudness| {
                let pitch =
                    chord_note(chord, (pattern.as_bytes()[beat] as char).to_digit(10)? as u8)?;
                Some(Note::new(wave, lowest + pitch, 1.8 * step_seconds, loudness))
            };
            let echo = sung.map(|note| {
                Note { loudness: note.loudness / 4.0, ..note }.after(1.5 * step_seconds)
            });
            let parts = [
                sung,
                echo,
                part(bass, 36, Wave::Triangle, 0.26),
                part(harp, 48, Wave::Triangle, 0.1),
                drum(drums.as_bytes()[beat]),
            ];
            parts.into_iter().flatten().collect()
        };
        Self { step_seconds, steps: (0..melody.len()).map(notes_at).collect() }
    }
}

/// Semitones above C of a name such as `Bb`, and the rest of the word.
fn semitones(word: &str) -> Option<(u8, &str)> {
    let natural = "C D EF G A B".find(word.get(..1)?)? as u8;
    Some(match word.as_bytes().get(1) {
        Some(b'#') => (natural + 1, &word[2..]),
        Some(b'b') => (natural - 1, &word[2..]),
        _ => (natural, &word[1..]),
    })
}

fn pitch(word: &str) -> Option<u8> {
    let (semitones, octave) = semitones(word)?;
    Some(12 * (octave.parse::<u8>().ok()? + 1) + semitones)
}

fn chord_note(chord: &str, index: u8) -> Option<u8> {
    let (root, kind) = semitones(chord)?;
    let triad = [0, if kind == "m" { 3 } else { 4 }, 7];
    Some(root + triad[usize::from(index % 3)] + 12 * (index / 3))
}

fn drum(letter: u8) -> Option<Note> {
    match letter {
        b'k' => Some(Note::new(Wave::Round, 52, 0.09, 0.26).gliding_to(28)),
        b's' => Some(Note::new(Wave::Noise, 116, 0.09, 0.08)),
        b'h' => Some(Note::new(Wave::Noise, 130, 0.03, 0.04)),
        _ => None,
    }
}
