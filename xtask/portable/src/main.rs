//! Exits with the number of runs that give the expected hash, up to the first that does not.

use std::process::ExitCode;

const RUNS: &[(&str, &str, u64)] = &include!(env!("TILEHOP_RUNS"));

fn main() -> ExitCode {
    let agrees = |&&(map, replay, hash): &&_| tilehop_portable::hash(map, replay) == Some(hash);
    ExitCode::from(RUNS.iter().take_while(agrees).count() as u8)
}
