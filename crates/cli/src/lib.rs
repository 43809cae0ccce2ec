//! The `tilehop` command, as a library: for a program that offers the same subcommands, or runs
//! one without starting a process. To prove levels from Rust, use `tilehop-solver` instead.
//!
//! ```
//! use tilehop_cli::Outcome;
//!
//! let folder = tempfile::tempdir()?;
//! let level = folder.path().join("hop.map");
//! std::fs::write(&level, "......\nP....G\n##..##\n")?;
//! let mut printed = Vec::new();
//! let outcome = tilehop_cli::run(["validate".as_ref(), level.as_os_str()], &mut printed)?;
//! assert_eq!(outcome, Outcome::Passed);
//! assert!(String::from_utf8(printed)?.contains("finishable"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod arguments;
mod assumes;
mod batch;
mod checked;
mod compare;
mod convert;
mod error;
mod game;
mod init;
mod inspect;
mod margin;
mod new;
mod output;
mod render;
mod repair;
mod replay;
mod report;
mod single;
mod validate;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches};
use tilehop_core::{Hazards, Ruled, Rules, World};
use tilehop_report::{finding, jump};

use arguments::Command;
pub use error::Error;
use error::Result;
use game::{Game, Plain, WithRules};
use output::Output;

/// How a command ended. Of several outcomes, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Outcome {
    /// All is well: exit status 0.
    Passed,
    /// No error, but a verdict is undecided or no repair was found: exit status 3.
    Undecided,
    /// A level has an error, or a replay does not match: exit status 1.
    Failed,
}

/// The subcommands and their flags, to parse a command line with or to add your own to.
pub fn command() -> clap::Command {
    Command::command()
}

/// Runs what [`command`] parsed, printing to the standard streams. A bad call gives status 2.
pub fn main(matches: &ArgMatches) -> ExitCode {
    main_for(matches, &Plain)
}

/// As [`main`], for the game that `rules` makes of each level's world. Every command but `margin`
/// then plays and proves under your rules.
///
/// ```no_run
/// # let my_rules = || ();
/// let matches = tilehop_cli::command().name("my-game").get_matches();
/// let status = tilehop_cli::main_with_rules(&matches, |world| world.with_rules(my_rules()));
/// ```
pub fn main_with_rules<R: Rules, H: Hazards<R::Actors>>(
    matches: &ArgMatches,
    rules: impl Fn(World) -> Ruled<R, H> + Sync,
) -> ExitCode {
    main_for(matches, &WithRules(rules))
}

fn main_for(matches: &ArgMatches, game: &dyn Game) -> ExitCode {
    let mut stdout = anstream::stdout();
    let colour = stdout.current_choice() != anstream::ColorChoice::Never;
    ExitCode::from(match dispatch(matches, game, Output::new(&mut stdout, colour)) {
        Ok(Outcome::Passed) => 0,
        Ok(Outcome::Failed) => 1,
        Ok(Outcome::Undecided) => 3,
        Err(error) => {
            output::complain(&error);
            2
        }
    })
}

/// Runs a command line, given without the program's name, and writes its results to `out`.
///
/// # Errors
/// If it is a bad call, or a result cannot be written.
pub fn run(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    out: &mut dyn Write,
) -> Result<Outcome, Error> {
    run_for(arguments, out, &Plain)
}

/// As [`run`], under your rules: see [`main_with_rules`].
///
/// # Errors
/// As [`run`].
pub fn run_with_rules<R: Rules, H: Hazards<R::Actors>>(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    out: &mut dyn Write,
    rules: impl Fn(World) -> Ruled<R, H> + Sync,
) -> Result<Outcome, Error> {
    run_for(arguments, out, &WithRules(rules))
}

fn run_for(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    out: &mut dyn Write,
    game: &dyn Game,
) -> Result<Outcome> {
    let arguments = arguments.into_iter().map(Into::<OsString>::into);
    let matches = command().no_binary_name(true).try_get_matches_from(arguments)?;
    dispatch(&matches, game, Output::new(out, false))
}

fn dispatch(matches: &ArgMatches, game: &dyn Game, mut out: Output<'_>) -> Result<Outcome> {
    let outcome = match Command::from_arg_matches(matches)? {
        Command::Validate(arguments) => validate::run(&arguments, game, &mut out),
        Command::Compare(arguments) => compare::run(&arguments, game, &mut out),
        Command::Margin(_) if game.has_rules() => Err(Error::Usage(
            "margin does not know a game's own rules; try values with `compare --set`".to_owned(),
        )),
        Command::Margin(arguments) => margin::run(&arguments, &mut out),
        Command::Repair(arguments) => repair::run(&arguments, game, &mut out),
        Command::New(arguments) => new::run(&arguments, &mut out),
        Command::Init(arguments) => init::run(&arguments, &mut out),
        Command::Inspect(arguments) => inspect::run(&arguments, &mut out),
        Command::Convert(arguments) => convert::run(&arguments, &mut out),
        Command::Replay(arguments) => replay::run(&arguments, game, &mut out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "tilehop", &mut script);
            out.line(String::from_utf8_lossy(&script).trim_end());
            Ok(Outcome::Passed)
        }
    };
    out.finish().and(outcome)
}
