//! Drives Tilehop's real windows on a virtual X display, for tests and benchmarks.
//!
//! It needs Xvfb, xdotool and ImageMagick, and panics if one is missing.

#![forbid(unsafe_code)]

mod desktop;
pub mod scenarios;

pub use desktop::{Desktop, Running, wait_for};

/// Declares the tests that every window must pass, given the path of its binary.
#[macro_export]
macro_rules! window_tests {
    ($binary:expr) => {
        $crate::window_tests!($binary;
            keys_move_and_jump_the_player_and_are_recorded
            the_window_shows_the_headless_frame_at_any_size
            a_map_is_rewritten_well_and_badly_while_played
            losing_focus_releases_keys_and_a_click_places_the_player
            the_options_resize_the_window
            every_instant_click_is_heard
            it_quits_after_the_ticks_asked_for
        );

        #[test]
        fn bad_calls_and_a_missing_display_are_explained() {
            $crate::scenarios::bad_calls_and_a_missing_display_are_explained($binary);
        }
    };
    ($binary:expr; $($name:ident)*) => {$(
        #[test]
        #[ignore = "needs Xvfb, xdotool and ImageMagick"]
        fn $name() {
            $crate::scenarios::$name($binary);
        }
    )*};
}
