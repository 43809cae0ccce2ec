//! Turns SDL's scancodes, which name a key's place on any layout, into neutral ones.

use sdl2::keyboard::Scancode;
use tilehop_core::seam::Key;

pub(crate) fn translate(key: Scancode) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident => $ours:ident,)*) => {
            match key {
                $(Scancode::$same => Some(Key::$same),)*
                $(Scancode::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        Left Right Up Down Space Escape Tab Backspace A B C D E F G H I J K L M N O P Q R S T U
        V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Comma Period Slash Semicolon Apostrophe
        LeftBracket RightBracket Backslash Minus Insert Delete Home End PageUp PageDown Equals;
        Num0 => Digit0, Num1 => Digit1, Num2 => Digit2, Num3 => Digit3, Num4 => Digit4,
        Num5 => Digit5, Num6 => Digit6, Num7 => Digit7, Num8 => Digit8, Num9 => Digit9,
        Kp0 => Keypad0, Kp1 => Keypad1, Kp2 => Keypad2, Kp3 => Keypad3, Kp4 => Keypad4,
        Kp5 => Keypad5, Kp6 => Keypad6, Kp7 => Keypad7, Kp8 => Keypad8, Kp9 => Keypad9,
        Return => Enter, KpEnter => Enter, Grave => Backquote, LShift => LeftShift,
        LCtrl => LeftCtrl, LAlt => LeftAlt, RShift => RightShift, RCtrl => RightCtrl,
        RAlt => RightAlt,
    }
}
