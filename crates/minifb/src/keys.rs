//! Turns minifb's keys into neutral ones.

use tilehop_core::seam::Key;

pub(crate) fn translate(key: minifb::Key) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident => $ours:ident,)*) => {
            match key {
                $(minifb::Key::$same => Some(Key::$same),)*
                $(minifb::Key::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        Left Right Up Down Space Escape Tab Backspace A B C D E F G H I J K L M N O P Q R S T U
        V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Comma Period Slash Semicolon Apostrophe
        LeftBracket RightBracket Backslash Minus Insert Delete Home End PageUp PageDown Enter
        LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt Backquote;
        Key0 => Digit0, Key1 => Digit1, Key2 => Digit2, Key3 => Digit3, Key4 => Digit4,
        Key5 => Digit5, Key6 => Digit6, Key7 => Digit7, Key8 => Digit8, Key9 => Digit9,
        NumPad0 => Keypad0, NumPad1 => Keypad1, NumPad2 => Keypad2, NumPad3 => Keypad3,
        NumPad4 => Keypad4, NumPad5 => Keypad5, NumPad6 => Keypad6, NumPad7 => Keypad7,
        NumPad8 => Keypad8, NumPad9 => Keypad9, NumPadEnter => Enter, Equal => Equals,
    }
}
