//! The tilehop command: validates, compares, inspects and replays levels.
