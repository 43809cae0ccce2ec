//! The loop's handling of time and input.

use super::*;
use crate::Buttons;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::time::Duration;

const SPACE: Control = Control::Key(Key::Space);
const RIGHT: Control = Control::Key(Key::Right);

#[derive(Default)]
struct Diary {
    ticks: Vec<Buttons>,
    events: Vec<InputEvent>,
    blend: f32,
    slowed_by: u32,
    last_tick: Option<usize>,
}

impl App for Diary {
    fn tick(&mut self, buttons: Buttons) {
        self.ticks.push(buttons);
    }
    fn draw(&mut self, _: &mut Frame, blend: f32) {
        self.blend = blend;
    }
    fn event(&mut self, event: InputEvent) {
        self.events.push(event);
    }
    fn frame_size(&self) -> (u32, u32) {
        (2, 2)
    }
    fn speed_percent(&self) -> u32 {
        100 - self.slowed_by
    }
    fn finished(&self) -> bool {
        self.last_tick == Some(self.ticks.len())
    }
}

#[derive(Default)]
struct Queue(VecDeque<InputEvent>);

impl Renderer for Queue {
    fn present(&mut self, _: &Frame) -> Result<(), FrontendError> {
        Ok(())
    }
}

impl Input for Queue {
    fn poll(&mut self) -> Option<InputEvent> {
        self.0.pop_front()
    }
}

impl Audio for Queue {}

#[derive(Default)]
struct Rig {
    diary: Diary,
    queue: Queue,
    main_loop: Loop,
}

impl Rig {
    fn advance(&mut self, elapsed: Duration, events: &[InputEvent]) -> Flow {
        self.queue.0.extend(events);
        self.main_loop.advance(&mut self.diary, &mut self.queue, elapsed).unwrap()
    }

    fn tick(&mut self, events: &[InputEvent]) -> Buttons {
        self.queue.0.extend(events);
        assert_eq!(self.main_loop.step(&mut self.diary, &mut self.queue), Ok(Flow::Continue));
        *self.diary.ticks.last().unwrap()
    }
}

#[test]
fn an_hour_has_the_same_ticks_at_any_frame_rate() {
    for rate in [30, 60, 144] {
        let mut rig = Rig::default();
        let time_of = |frame: u64| Duration::from_nanos(frame * 1_000_000_000 / rate);
        for frame in 0..3600 * rate {
            let _ = rig.advance(time_of(frame + 1) - time_of(frame), &[]);
        }
        assert_eq!(rig.diary.ticks.len(), 3600 * 60, "at {rate} frames a second");
    }
}

#[test]
fn a_stall_is_caught_up_only_in_part() {
    for stall in [Duration::from_millis(500), Duration::MAX] {
        let mut rig = Rig::default();
        let _ = rig.advance(stall, &[]);
        assert_eq!(rig.diary.ticks.len(), 6);
    }
}

#[test]
fn blend_is_the_part_of_a_tick_left_over_at_any_speed() {
    let mut rig = Rig::default();
    rig.diary.slowed_by = 50;
    let _ = rig.advance(Duration::from_millis(75), &[]);
    assert_eq!(rig.diary.ticks.len(), 2);
    assert!((rig.diary.blend - 0.25).abs() < 1e-6);
}

#[test]
fn a_tap_between_two_ticks_is_one_press_even_across_frames() {
    let mut rig = Rig::default();
    let _ = rig.advance(Duration::from_millis(1), &[InputEvent::Press(SPACE)]);
    let _ = rig.advance(Duration::from_millis(1), &[InputEvent::Release(SPACE)]);
    let _ = rig.advance(Duration::from_millis(50), &[]);
    assert_eq!(rig.diary.ticks, [Buttons::JUMP, Buttons::NONE, Buttons::NONE]);
}

#[test]
fn a_release_and_press_between_two_ticks_is_a_fresh_press() {
    let mut rig = Rig::default();
    assert_eq!(rig.tick(&[InputEvent::Press(SPACE)]), Buttons::JUMP);
    assert_eq!(rig.tick(&[InputEvent::Release(SPACE), InputEvent::Press(SPACE)]), Buttons::NONE);
    assert_eq!(rig.tick(&[]), Buttons::JUMP);
    assert_eq!(rig.tick(&[]), Buttons::JUMP);
}

#[test]
fn so_is_one_of_dash_or_an_action_and_what_else_is_held_stays_down() {
    for (key, button) in [
        (Key::X, Buttons::DASH),
        (Key::C, Buttons::ACTION1),
        (Key::V, Buttons::ACTION2),
        (Key::Q, Buttons::ACTION3),
        (Key::E, Buttons::ACTION4),
    ] {
        let (mut rig, both) = (Rig::default(), button | Buttons::JUMP);
        let (press, release) = (InputEvent::Press(key.into()), InputEvent::Release(key.into()));
        assert_eq!(rig.tick(&[press, InputEvent::Press(SPACE)]), both);
        assert_eq!(rig.tick(&[release, press, release]), Buttons::JUMP);
        assert_eq!(rig.tick(&[]), both);
        assert_eq!(rig.tick(&[]), Buttons::JUMP);
    }
}

#[test]
fn auto_repeat_is_not_a_press() {
    let mut rig = Rig::default();
    for _ in 0..3 {
        assert_eq!(rig.tick(&[InputEvent::Press(SPACE)]), Buttons::JUMP);
    }
    assert_eq!(rig.diary.events, [InputEvent::Press(SPACE)]);
}

#[test]
fn losing_focus_releases_keys() {
    let mut rig = Rig::default();
    assert_eq!(rig.tick(&[InputEvent::Press(RIGHT)]), Buttons::RIGHT);
    assert_eq!(rig.tick(&[InputEvent::FocusLost, InputEvent::Release(RIGHT)]), Buttons::NONE);
    assert_eq!(
        rig.diary.events,
        [InputEvent::Press(RIGHT), InputEvent::Release(RIGHT), InputEvent::FocusLost]
    );
}

#[test]
fn a_button_is_held_while_any_of_its_controls_is() {
    let mut rig = Rig::default();
    rig.tick(&[InputEvent::Press(RIGHT), InputEvent::Press(Pad::Right.into())]);
    assert_eq!(rig.tick(&[InputEvent::Release(RIGHT)]), Buttons::RIGHT);
    assert_eq!(rig.tick(&[InputEvent::Release(Pad::Right.into())]), Buttons::NONE);
}

#[test]
fn quitting_reaches_the_game_and_runs_no_tick() {
    let mut rig = Rig::default();
    assert_eq!(rig.advance(Duration::from_millis(50), &[InputEvent::Quit]), Flow::Quit);
    assert_eq!((rig.diary.ticks.len(), &rig.diary.events[..]), (0, &[InputEvent::Quit][..]));
}

#[test]
fn a_finished_game_gets_no_more_ticks_and_shows_its_last() {
    let mut rig = Rig::default();
    rig.diary.last_tick = Some(2);
    assert_eq!(rig.advance(Duration::from_millis(90), &[]), Flow::Quit);
    assert_eq!((rig.diary.ticks.len(), rig.diary.blend), (2, 1.0));
}

#[test]
fn every_key_is_found_by_its_name() {
    for &key in Key::ALL {
        assert_eq!(Key::from_name(&key.name().to_lowercase()), Some(key));
    }
}
