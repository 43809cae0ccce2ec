//! Controllers: any number, plugged in at any time, all acting as one.

use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event as SdlEvent;
use std::collections::VecDeque;
use tilehop_core::seam::{InputEvent, Pad};

/// A stick or a trigger counts as pushed beyond this, out of 32,767.
const PUSHED: i32 = 14_000;

/// It counts as let go within this. The gap keeps a stick at the edge from chattering.
const LET_GO: i32 = 10_000;

pub(crate) struct Pads {
    subsystem: GameControllerSubsystem,
    /// SDL reports on a controller only while its handle lives.
    open: Vec<GameController>,
    held: Held,
}

impl Pads {
    /// Controllers that are already plugged in are announced like later ones.
    pub(crate) fn new(subsystem: GameControllerSubsystem) -> Self {
        Self { subsystem, open: Vec::new(), held: Held::default() }
    }

    pub(crate) fn handle(&mut self, event: &SdlEvent, out: &mut VecDeque<InputEvent>) {
        match *event {
            // Here alone `which` is a device index; from then on it is an instance id.
            SdlEvent::ControllerDeviceAdded { which, .. } => {
                self.open.extend(self.subsystem.open(which));
            }
            SdlEvent::ControllerDeviceRemoved { which, .. } => {
                self.open.retain(|controller| controller.instance_id() != which);
                self.held.unplug(which, out);
            }
            SdlEvent::ControllerButtonDown { which, button, .. }
            | SdlEvent::ControllerButtonUp { which, button, .. } => {
                if let Some(pad) = translate(button) {
                    let down = matches!(event, SdlEvent::ControllerButtonDown { .. });
                    self.held.set(Source { controller: which, stick: false, pad }, down, out);
                }
            }
            SdlEvent::ControllerAxisMotion { which, axis, value, .. } => {
                self.held.tilt(which, axis, value.into(), out);
            }
            _ => {}
        }
    }
}

fn translate(button: Button) -> Option<Pad> {
    Some(match button {
        Button::DPadLeft => Pad::Left,
        Button::DPadRight => Pad::Right,
        Button::DPadUp => Pad::Up,
        Button::DPadDown => Pad::Down,
        Button::A => Pad::South,
        Button::B => Pad::East,
        Button::X => Pad::West,
        Button::Y => Pad::North,
        Button::Start => Pad::Start,
        Button::Back => Pad::Select,
        Button::LeftShoulder => Pad::LeftShoulder,
        Button::RightShoulder => Pad::RightShoulder,
        _ => return None,
    })
}

/// One physical thing that holds a neutral button down.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    controller: u32,
    stick: bool,
    pad: Pad,
}

/// A neutral button is down from its first source's press to its last source's release.
#[derive(Default)]
struct Held(Vec<Source>);

impl Held {
    fn set(&mut self, source: Source, down: bool, out: &mut VecDeque<InputEvent>) {
        let was_down = self.is_down(source.pad);
        self.0.retain(|&held| held != source);
        self.0.extend(down.then_some(source));
        match (was_down, self.is_down(source.pad)) {
            (false, true) => out.push_back(InputEvent::Press(source.pad.into())),
            (true, false) => out.push_back(InputEvent::Release(source.pad.into())),
            _ => {}
        }
    }

    fn is_down(&self, pad: Pad) -> bool {
        self.0.iter().any(|held| held.pad == pad)
    }

    fn tilt(&mut self, controller: u32, axis: Axis, value: i32, out: &mut VecDeque<InputEvent>) {
        let pushes: &[_] = match axis {
            Axis::LeftX => &[(Pad::Left, -value), (Pad::Right, value)],
            Axis::LeftY => &[(Pad::Up, -value), (Pad::Down, value)],
            Axis::TriggerLeft => &[(Pad::LeftTrigger, value)],
            Axis::TriggerRight => &[(Pad::RightTrigger, value)],
            _ => return,
        };
        for &(pad, push) in pushes {
            let source = Source { controller, stick: true, pad };
            let threshold = if self.0.contains(&source) { LET_GO } else { PUSHED };
            self.set(source, push > threshold, out);
        }
    }

    fn unplug(&mut self, controller: u32, out: &mut VecDeque<InputEvent>) {
        while let Some(&source) = self.0.iter().find(|held| held.controller == controller) {
            self.set(source, false, out);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_has_a_dead_zone_and_does_not_chatter_at_its_edge() {
        let (mut held, mut out) = (Held::default(), VecDeque::new());
        for value in [3000, -9000, 13_000, 15_000, 13_000, 15_000, 11_000, 9000, -32_768] {
            held.tilt(0, Axis::LeftX, value, &mut out);
        }
        let (left, right) = (Pad::Left.into(), Pad::Right.into());
        assert_eq!(
            out,
            [InputEvent::Press(right), InputEvent::Release(right), InputEvent::Press(left)]
        );
    }

    #[test]
    fn a_trigger_is_a_button() {
        let (mut held, mut out) = (Held::default(), VecDeque::new());
        for value in [5000, 20_000, 32_767, 0] {
            held.tilt(0, Axis::TriggerRight, value, &mut out);
        }
        let trigger = Pad::RightTrigger.into();
        assert_eq!(out, [InputEvent::Press(trigger), InputEvent::Release(trigger)]);
    }

    #[test]
    fn unplugging_releases_only_what_no_other_controller_holds() {
        let (mut held, mut out) = (Held::default(), VecDeque::new());
        for (controller, pad) in [(1, Pad::South), (2, Pad::South), (1, Pad::Left)] {
            held.set(Source { controller, stick: false, pad }, true, &mut out);
        }
        out.clear();
        held.unplug(1, &mut out);
        assert_eq!(out, [InputEvent::Release(Pad::Left.into())]);
    }
}
