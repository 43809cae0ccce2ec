//! What minifb leaves out or gets wrong, on each system.

#[cfg(not(all(unix, not(target_os = "macos"))))]
mod plain;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub(crate) use plain::Extras;
#[cfg(all(unix, not(target_os = "macos")))]
pub(crate) use x11::Extras;

/// On macOS minifb's answer is inverted, and never changes after the window first comes to the
/// front. There the window counts as focused for good, or a game would pause as it opens.
pub(crate) fn has_focus(window: &minifb::Window) -> bool {
    cfg!(target_os = "macos") || window.is_active()
}

/// Whether this press is the F4 of Alt+F4. On Windows minifb keeps that from the system, which
/// would have closed the window, and it does not report Alt.
#[cfg(windows)]
pub(crate) fn asks_to_close(key: minifb::Key) -> bool {
    const ALT: i32 = 0x12;
    // SAFETY: this is the function's signature, and it has no precondition.
    #[allow(unsafe_code)]
    #[link(name = "user32")]
    unsafe extern "system" {
        /// Negative if the key was down at the time of the message being handled.
        safe fn GetKeyState(key: i32) -> i16;
    }
    key == minifb::Key::F4 && GetKeyState(ALT) < 0
}

/// Here the desktop closes a window by itself.
#[cfg(not(windows))]
pub(crate) fn asks_to_close(_: minifb::Key) -> bool {
    false
}
