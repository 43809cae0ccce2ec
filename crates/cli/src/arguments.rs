//! The command line. The doc comments here are the text of `--help`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, ValueEnum, ValueHint};
use tilehop_formats::Options;
use tilehop_solver::Budget;

const READING: &str = "Reading levels";

/// Proves that platformer levels can be finished, and finds their traps.
#[derive(Parser)]
#[command(
    name = "tilehop",
    version,
    propagate_version = true,
    after_help = "\
Examples:
  tilehop validate levels/ --out report     prove every level, with pictures and replays
  tilehop validate cave.tmx --watch         check again at each save
  tilehop repair cave.map                   suggest the smallest change that mends it
  tilehop compare levels/ --set jump_height=3.5
  tilehop new my-game                       start a folder of levels
  tilehop init assets/                      set up a game that you already have
  tilehop inspect world.ldtk                see what was taken for what

Exit status:
  0  all is well
  1  a level has an error, a replay does not match, or `compare` found a level broken
  2  a bad call: an unknown flag, a missing path, no level in a folder, a bad tuning or legend
  3  no error, but a verdict is undecided or `repair` found no repair"
)]
pub enum Command {
    /// Proves whether levels can be finished, and finds traps, skips, lost pickups and tight jumps
    #[command(after_help = "\
Examples:
  tilehop validate levels/
  tilehop validate levels/ --out report       also replays, pictures and report/index.html
  tilehop validate cave.map --watch
  tilehop validate levels/ --format github --deny-warnings")]
    Validate(Validate),

    /// Finds a small change that lets a level be finished, a trap be left or a pickup be reached
    #[command(after_help = "\
Examples:
  tilehop repair cave.tmx
  tilehop repair cave.map --write cave-mended.map")]
    Repair(Repair),

    /// Shows what a change of tuning breaks and mends
    #[command(after_help = "\
Examples:
  tilehop compare levels/ --set jump_height=3.5
  tilehop compare levels/ --against old.toml --tuning new.toml --quick")]
    Compare(Compare),

    /// Finds the lowest value of a tuning key at which each level can be finished
    #[command(after_help = "\
Examples:
  tilehop margin levels/
  tilehop margin cave.map --key run_speed --budget 120")]
    Margin(Margin),

    /// Starts a project: a folder of levels, with a legend and a CI workflow
    #[command(after_help = "\
Examples:
  tilehop new my-game")]
    New(New),

    /// Writes a legend.toml for a project: all that its levels hold, and what is only guessed
    #[command(after_help = "\
Examples:
  tilehop init assets/")]
    Init(Init),

    /// Shows how a file is read: its layers, what was taken for what, and the stage
    #[command(after_help = "\
Examples:
  tilehop inspect cave.tmx
  tilehop inspect tiles.csv --legend legend.toml --format json")]
    Inspect(Inspect),

    /// Writes a level as a .map that plays the same
    #[command(after_help = "\
Examples:
  tilehop convert cave.tmx cave.map
  tilehop convert world.ldtk forest.map --level Forest")]
    Convert(Convert),

    /// Plays a replay without a window, and prints the last tick as JSON
    #[command(after_help = "\
Examples:
  tilehop replay cave.map report/cave.replay --expect-win
  tilehop replay cave.map jump.replay --trace --screenshot end.png")]
    Replay(Replay),

    /// Prints a script that completes tilehop's arguments in a shell
    #[command(after_help = "\
Examples:
  source <(tilehop completions bash)
  tilehop completions fish > ~/.config/fish/completions/tilehop.fish")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// What every command that proves levels takes.
#[derive(Args)]
pub struct Proving {
    /// Level files, and folders to search for them
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// How long one level may take before it is undecided
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub budget: Duration,
    /// How much memory the search of one level may hold
    #[arg(long, value_name = "MB", default_value = "1000")]
    pub memory: NonZeroUsize,
    /// How many threads to use [default: one a core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

impl Proving {
    /// The memory cap, with this much time.
    pub fn budget_of(&self, time: Duration) -> Budget {
        let memory = self.memory.get().saturating_mul(1_000_000);
        Budget::time(time).memory(memory).threads(crate::batch::job_count(self.jobs))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    seconds.ok_or("expected a number of seconds, such as 30 or 0.5")
}

#[derive(Args)]
pub struct Validate {
    #[command(flatten)]
    pub proving: Proving,
    /// Settle the verdict alone: leave out pickups, soft-locks, requirements and timing
    #[arg(long)]
    pub quick: bool,
    /// Write replays, a picture of each level and index.html into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,
    /// Exit with status 1 on a warning too
    #[arg(long)]
    pub deny_warnings: bool,
    /// Exit with status 1 on an assumption, an incomplete check or a level with no goal too
    #[arg(long)]
    pub strict: bool,
    /// Keep running, and check a level again whenever it or what it uses is saved
    #[arg(long)]
    pub watch: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value = "text")]
    pub format: ValidateFormat,
    #[command(flatten, next_help_heading = READING)]
    pub reading: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ValidateFormat {
    Text,
    Json,
    Github,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    pub proving: Proving,
    /// The tuning before the change: default, classic or a file. --set does not apply to it
    /// [default: the same without --set, or else without --tuning]
    #[arg(long, value_name = "TUNING", value_hint = ValueHint::FilePath)]
    pub against: Option<String>,
    /// Compare the verdicts alone: leave out pickups, soft-locks and requirements
    #[arg(long)]
    pub quick: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten, next_help_heading = READING)]
    pub reading: Options,
}

#[derive(Args)]
pub struct Margin {
    #[command(flatten)]
    pub proving: Proving,
    /// The tuning key to vary
    #[arg(long, default_value = "jump_height")]
    pub key: String,
    /// How to print the results
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten, next_help_heading = READING)]
    pub reading: Options,
}

#[derive(Args)]
pub struct Repair {
    #[command(flatten)]
    pub proving: Proving,
    /// Write the mended level to this file. The level itself is never changed
    #[arg(long, value_name = "OUT.map", value_hint = ValueHint::FilePath)]
    pub write: Option<PathBuf>,
    /// How to print the results
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten, next_help_heading = READING)]
    pub reading: Options,
}

#[derive(Args)]
pub struct New {
    /// The folder to make, or to fill
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,
}

#[derive(Args)]
pub struct Init {
    /// The folder that holds the levels
    #[arg(value_name = "PATH", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,
}

#[derive(Args)]
pub struct Inspect {
    /// The level's file
    #[arg(value_name = "LEVEL", value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// How to print the results
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten, next_help_heading = READING)]
    pub reading: Options,
}

#[derive(Args)]
pub struct Convert {
    /// The level's file
    #[arg(value_name = "LEVEL", value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// The file to write
    #[arg(value_name = "OUT.map", value_hint = ValueHint::FilePath)]
    pub out: PathBuf,
    #[command(flatten, next_help_heading = READING)]
    pub reading: Options,
}

#[derive(Args)]
pub struct Replay {
    /// The level's file
    #[arg(value_name = "LEVEL", value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// The replay, recorded or written by hand
    #[arg(value_hint = ValueHint::FilePath)]
    pub replay: PathBuf,
    /// Print every tick
    #[arg(long)]
    pub trace: bool,
    /// Exit with status 1 unless it wins
    #[arg(long)]
    pub expect_win: bool,
    /// Save the last tick's frame
    #[arg(long, value_name = "OUT.png", value_hint = ValueHint::FilePath)]
    pub screenshot: Option<PathBuf>,
    #[command(flatten, next_help_heading = READING)]
    pub reading: Options,
}
