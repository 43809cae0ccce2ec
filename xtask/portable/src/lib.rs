//! The hash that `cargo xtask portable` compares between processors.

#![forbid(unsafe_code)]

use tilehop_core::Checksum;
use tilehop_formats::Replay;

/// One hash of the state after every tick of a replay. There is none if the texts cannot be read,
/// or the replay's own hashes of the stage, the tuning or the run do not match.
pub fn hash(map: &str, replay: &str) -> Option<u64> {
    let world = tilehop_formats::parse(map).ok()?;
    let mut hash = Checksum::new();
    Replay::parse(replay)
        .ok()?
        .verify_with(&world, |_, state| hash.write(state.checksum()))
        .ok()?;
    Some(hash.value())
}
