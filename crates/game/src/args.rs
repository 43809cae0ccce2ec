//! The command line, which is the same for every frontend.

use crate::Host;
use crate::save::SCALES;
use clap::{CommandFactory, FromArgMatches, Parser, value_parser};
use std::ffi::OsString;
use std::path::PathBuf;

/// Plays Tilehop's campaign, or levels of your own.
#[derive(Debug, Parser)]
#[command(version, long_about = None)]
pub(crate) struct Args {
    /// A level file to play at once; it is reloaded and checked whenever it is saved. Or a folder
    /// of levels, to play as a campaign
    #[arg(value_name = "LEVEL")]
    pub(crate) file: Option<PathBuf>,

    /// Make the window N times 640x480, from 1 to 8
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(i64::from(*SCALES.start())..=i64::from(*SCALES.end())))]
    pub(crate) scale: Option<u32>,

    /// Write the last attempt to a replay file
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,

    /// Watch a replay of LEVEL
    #[arg(long, value_name = "FILE", requires = "file")]
    pub(crate) replay: Option<PathBuf>,

    /// Quit after N ticks
    #[arg(long, value_name = "N")]
    pub(crate) ticks: Option<u64>,

    /// Use the PNG sheets in DIR in place of the built-in ones of the same names
    #[arg(long, value_name = "DIR")]
    pub(crate) assets: Option<PathBuf>,

    /// Keep progress and options in DIR, not in the system's usual folder
    #[arg(long, value_name = "DIR")]
    pub(crate) save_dir: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) loading: tilehop_formats::Options,
}

impl Args {
    /// `words` does not start with the program's name.
    pub(crate) fn read(
        host: Host,
        words: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Self, clap::Error> {
        let name = host.name;
        let command = Self::command().name(name).bin_name(name).no_binary_name(true);
        let command = command.after_help(format!(
            "Keys:
  Arrows or WASD move, Space jumps, R restarts, Escape pauses, F1 lists the designer's tools.

Examples:
  {name}                                   play the campaign
  {name} cave.map                          play a level while you edit it
  {name} levels                            play a folder as a campaign
  {name} cave.map --set jump_height=3      try a lower jump
  {name} world.ldtk --level Level_2        play one level of several
  {name} cave.map --record run.replay      record an attempt
  {name} cave.map --replay run.replay      and watch it"
        ));
        Self::from_arg_matches(&command.try_get_matches_from(words.into_iter().map(Into::into))?)
    }
}
