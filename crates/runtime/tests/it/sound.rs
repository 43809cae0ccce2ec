use std::collections::HashSet;

use tilehop_core::seam::SAMPLE_RATE;
use tilehop_runtime::{Mixer, Sound, Tune};

fn record(mixer: &mut Mixer, seconds: u32) -> Vec<i16> {
    let mut samples = vec![0; (seconds * SAMPLE_RATE) as usize];
    mixer.fill(&mut samples);
    samples
}

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}

#[test]
fn every_effect_is_audible_different_and_ends() {
    let mut heard = HashSet::new();
    for &sound in Sound::ALL {
        let mut mixer = Mixer::new();
        mixer.play(sound);
        let samples = record(&mut mixer, 2);
        assert!((3_000..28_000).contains(&peak(&samples)), "{sound:?} peaks at {}", peak(&samples));
        assert_eq!(peak(&samples[70_000..]), 0, "{sound:?} goes on");
        assert!(heard.insert(samples), "{sound:?} is another's double");
    }
}

#[test]
fn every_tune_is_different_and_plays_on_past_its_end() {
    let mut heard = HashSet::new();
    for &tune in Tune::ALL {
        let mut mixer = Mixer::new();
        mixer.set_tune(Some(tune));
        let samples = record(&mut mixer, 42);
        assert!(
            samples
                .chunks(SAMPLE_RATE as usize)
                .all(|second| (2_000..20_000).contains(&peak(second))),
            "{tune:?}"
        );
        assert!(heard.insert(samples));
    }
}

#[test]
fn the_samples_do_not_depend_on_how_many_are_asked_for_at_once() {
    let mut whole = Mixer::new();
    whole.set_tune(Some(Tune::Peak));
    whole.play(Sound::Win);
    let (mut pieces, mut samples) = (whole.clone(), vec![0; SAMPLE_RATE as usize]);
    for piece in samples.chunks_mut(333) {
        pieces.set_tune(Some(Tune::Peak));
        pieces.fill(piece);
    }
    assert_eq!(samples, record(&mut whole, 1));
}

#[test]
fn each_volume_silences_its_own_part() {
    let peak_at = |music, effects, tune| {
        let mut mixer = Mixer::new();
        mixer.set_volumes(music, effects);
        if tune {
            mixer.set_tune(Some(Tune::Sea))
        } else {
            mixer.play(Sound::Coin)
        }
        peak(&record(&mut mixer, 1))
    };
    assert_eq!(
        [peak_at(0.0, 1.0, true), peak_at(1.0, 0.0, false), peak_at(f32::NAN, 1.0, true)],
        [0; 3]
    );
    assert!((1..peak_at(1.0, 1.0, false)).contains(&peak_at(0.0, 0.5, false)));
}

#[test]
fn a_switch_that_works_many_gates_is_no_louder() {
    let heard = |gates| {
        let mut mixer = Mixer::new();
        [Sound::Open, Sound::Close].repeat(gates).into_iter().for_each(|sound| mixer.play(sound));
        record(&mut mixer, 1)
    };
    assert!(heard(5) == heard(1));
}
