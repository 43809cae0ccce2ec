//! Keyboard keys, and the names that settings files give them.

use core::fmt;

macro_rules! keys {
    ($($key:ident)*) => {
        /// A key of the keyboard, named as on a US layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The `", stringify!($key), "` key.")] $key,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$key,)*];

            /// The variant's name, such as `"Space"` or `"W"`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$key => stringify!($key),)*
                }
            }
        }
    };
}

keys! {
    Left Right Up Down Space Enter Escape Tab Backspace A B C D E F G H I J K L M N O P Q R S T
    U V W X Y Z Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 F1 F2 F3
    F4 F5 F6 F7 F8 F9 F10 F11 F12 LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt Comma
    Period Slash Semicolon Apostrophe LeftBracket RightBracket Backslash Minus Equals Backquote
    Insert Delete Home End PageUp PageDown Keypad0 Keypad1 Keypad2 Keypad3 Keypad4 Keypad5
    Keypad6 Keypad7 Keypad8 Keypad9
}

impl Key {
    /// The key with this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
