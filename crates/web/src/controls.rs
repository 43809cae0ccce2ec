//! A browser's names for keys, and its numbers for a controller's buttons.

use tilehop_core::seam::{InputEvent, Key, Pad};

/// In the order of the Gamepad API's standard layout. The two gaps are presses of the sticks.
const PADS: [Option<Pad>; 16] = [
    Some(Pad::South),
    Some(Pad::East),
    Some(Pad::West),
    Some(Pad::North),
    Some(Pad::LeftShoulder),
    Some(Pad::RightShoulder),
    Some(Pad::LeftTrigger),
    Some(Pad::RightTrigger),
    Some(Pad::Select),
    Some(Pad::Start),
    None,
    None,
    Some(Pad::Up),
    Some(Pad::Down),
    Some(Pad::Left),
    Some(Pad::Right),
];

/// What happened between two sets of held buttons.
pub(crate) fn pad_changes(before: u32, now: u32) -> impl Iterator<Item = InputEvent> {
    let changed = (0..).zip(PADS).filter(move |(bit, _)| (before ^ now) >> bit & 1 == 1);
    changed.filter_map(move |(bit, pad)| {
        let event = if now >> bit & 1 == 1 { InputEvent::Press } else { InputEvent::Release };
        Some(event(pad?.into()))
    })
}

/// The key of a `KeyboardEvent.code`, which names its place whatever the layout.
pub(crate) fn key(code: &str) -> Option<Key> {
    let name = match code {
        "ShiftLeft" => "LeftShift",
        "ShiftRight" => "RightShift",
        "ControlLeft" => "LeftCtrl",
        "ControlRight" => "RightCtrl",
        "AltLeft" => "LeftAlt",
        "AltRight" => "RightAlt",
        "BracketLeft" => "LeftBracket",
        "BracketRight" => "RightBracket",
        "Quote" => "Apostrophe",
        "Equal" => "Equals",
        "NumpadEnter" => "Enter",
        _ => code.trim_start_matches("Key").trim_start_matches("Arrow"),
    };
    Key::from_name(&name.replace("Numpad", "Keypad"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_a_code() {
        let named = "ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape Tab Backspace \
            ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight Comma Period Slash \
            Semicolon Quote BracketLeft BracketRight Backslash Minus Equal Backquote Insert \
            Delete Home End PageUp PageDown";
        let codes = (named.split(' ').map(String::from))
            .chain(('A'..='Z').map(|letter| format!("Key{letter}")))
            .chain((0..10).flat_map(|digit| [format!("Digit{digit}"), format!("Numpad{digit}")]))
            .chain((1..=12).map(|number| format!("F{number}")));
        let mut keys: Vec<Key> = codes.map(|code| key(&code).expect(&code)).collect();
        keys.sort();
        assert_eq!(keys, Key::ALL);
        assert_eq!(key("MetaLeft"), None);
    }

    #[test]
    fn only_changed_buttons_are_reported() {
        let events: Vec<_> = pad_changes(1 << 15 | 1, 1 << 15 | 1 << 10 | 1 << 9).collect();
        let expected =
            [InputEvent::Release(Pad::South.into()), InputEvent::Press(Pad::Start.into())];
        assert_eq!(events, expected);
    }
}
