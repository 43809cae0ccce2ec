//! A game's own sounds.

use std::io::Cursor;

use hound::{Sample, SampleFormat, WavSpec, WavWriter};
use tilehop_core::Event;
use tilehop_core::seam::Key;
use tilehop_runtime::{Clip, ClipError, Mixer, Play, Sound};

use crate::{Session, world};

fn wav<S: Sample + Copy>(channels: u16, bits: u16, format: SampleFormat, samples: &[S]) -> Vec<u8> {
    let spec =
        WavSpec { channels, sample_rate: 44_100, bits_per_sample: bits, sample_format: format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn steady(level: i16, length: usize) -> Clip {
    Clip::from_samples(vec![level; length], 44_100).unwrap()
}

fn next<const N: usize>(mixer: &mut Mixer) -> [i16; N] {
    let mut samples = [0; N];
    mixer.fill(&mut samples);
    samples
}

fn heard<const N: usize>(clip: &Clip) -> [i16; N] {
    let mut mixer = Mixer::new();
    mixer.play_clip(clip);
    next(&mut mixer)
}

#[test]
fn every_kind_of_wav_sounds_the_same() {
    use SampleFormat::{Float, Int};
    for bytes in [
        wav(1, 8, Int, &[64_i8, -32]),
        wav(1, 16, Int, &[16_384_i16, -8192]),
        wav(2, 16, Int, &[16_000_i16, 16_768, 0, -16_384]),
        wav(1, 24, Int, &[1 << 22, -1 << 21]),
        wav(1, 32, Int, &[1 << 30, -1 << 29]),
        wav(1, 32, Float, &[0.5_f32, -0.25]),
    ] {
        assert_eq!(heard(&Clip::from_wav(&bytes).unwrap()), [16_384, -8192, 0]);
    }
}

#[test]
fn a_clip_at_another_rate_keeps_its_length() {
    let ramp = |rate| Clip::from_samples([0, 100, 200, 300], rate).unwrap();
    assert_eq!(heard(&ramp(22_050)), [0, 50, 100, 150, 200, 250, 300, 150, 0]);
    assert_eq!(heard(&ramp(88_200)), [0, 200, 0]);
    assert_eq!(Clip::from_samples([1], 0).unwrap_err(), ClipError::Rate(0));
}

#[test]
fn a_damaged_wav_is_an_error_and_never_a_panic() {
    let error = Clip::from_wav(b"OggS and so on").unwrap_err().to_string();
    assert!(error.starts_with("not a whole, uncompressed WAV file"), "{error}");
    for whole in
        [wav(2, 16, SampleFormat::Int, &[9_i16; 8]), wav(1, 24, SampleFormat::Int, &[9; 8])]
    {
        for at in 0..whole.len() {
            assert!(Clip::from_wav(&whole[..at]).is_err(), "cut at {at}");
            for byte in [0, 1, 7, 33, 128, 255] {
                let mut bytes = whole.clone();
                bytes[at] = byte;
                if let Ok(clip) = Clip::from_wav(&bytes) {
                    assert_eq!(heard::<400>(&clip)[399], 0, "{byte} at {at}");
                }
            }
        }
    }
}

#[test]
fn a_custom_event_plays_its_own_clip_once_at_a_time() {
    let mut mixer = Mixer::new();
    mixer.set_custom_sound(7, steady(1000, 5000));
    mixer.play_event(Event::Custom(8));
    assert_eq!(next(&mut mixer), [0]);
    mixer.play_event(Event::Custom(7));
    mixer.play_event(Event::Custom(7));
    assert_eq!(next(&mut mixer), [1000; 3000]);
    mixer.play_event(Event::Custom(7));
    assert_eq!(next(&mut mixer), [2000]);
    mixer.set_volumes(1.0, 0.5);
    assert_eq!(next(&mut mixer), [500]);
}

#[test]
fn loud_clips_together_are_squeezed_and_not_cut_off() {
    let loudness = |count| {
        let mut mixer = Mixer::new();
        (0..count).for_each(|_| mixer.play_clip(&steady(20_000, 9)));
        next::<1>(&mut mixer)[0]
    };
    assert!([1, 2, 3].map(loudness).is_sorted_by(|quieter, louder| quieter < louder));
    assert!(loudness(3) < i16::MAX);
}

#[test]
fn music_loops_and_plays_on_when_it_is_set_again() {
    let (mut mixer, music) = (Mixer::new(), Clip::from_samples([1000, 2000, 0], 44_100).unwrap());
    mixer.set_music(Some(music.clone()));
    assert_eq!(next(&mut mixer), [600, 1200, 0, 600]);
    mixer.set_music(Some(music));
    assert_eq!(next(&mut mixer), [1200, 0, 600]);
    mixer.set_music(None);
    assert_eq!(next(&mut mixer), [0; 3]);
}

#[test]
fn a_play_with_its_own_sounds_makes_no_other() {
    let play = Play::new(world(".\n.\nP\n#"))
        .with_music(Clip::silence())
        .with_sound(Sound::Jump, steady(1234, 735))
        .with_sound(Sound::Knock, Clip::silence())
        .with_sound(Sound::Land, Clip::silence());
    let mut game = Session::new(play);
    game.headless.listen(735);
    for tick in 0..60 {
        if tick == 5 {
            game.headless.press(Key::Space);
        }
        game.run(1);
        assert_eq!(game.headless.heard(), [if tick == 5 { 1234 } else { 0 }; 735], "{tick}");
    }
}
