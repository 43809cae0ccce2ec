//! The game in a real minifb window.

tilehop_window_tests::window_tests!(env!("CARGO_BIN_EXE_tilehop-minifb"));
