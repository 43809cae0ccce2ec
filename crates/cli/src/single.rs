//! Loading the one level that a command works on.

use std::io::{IsTerminal, stderr};
use std::path::Path;

use tilehop_formats::{Level, LevelFile, Loader, Options, Severity};

use crate::checked::Name;
use crate::finding::Finding;
use crate::output::{some_of, tell};
use crate::{Error, Result, render};

pub fn load_file(path: &Path, options: &Options, art: bool) -> Result<LevelFile> {
    if path.is_dir() {
        return Err(Error::Usage(format!("{} is a folder; name one level's file", path.display())));
    }
    Ok(Loader::new(options)?.with_art(art).load(path)?)
}

/// The file's only level, or the one that `--level` names.
pub fn load(path: &Path, options: &Options, art: bool) -> Result<Level> {
    let levels = load_file(path, options, art)?.levels;
    let [level] = levels.try_into().map_err(|levels: Vec<Level>| {
        let names = some_of(levels.iter().filter_map(|level| level.name.as_deref()));
        let (path, count) = (path.display(), levels.len());
        Error::Usage(format!("{path} holds {count} levels; choose one with --level: {names}"))
    })?;
    Ok(level)
}

/// Tells the reader's findings that are at least as grave as `least`.
pub fn tell_findings(path: &Path, level: &Level, least: Severity) {
    let findings = Finding::structural(level);
    let grave = findings.iter().filter(|finding| finding.severity <= least);
    render::findings(&Name::of(path, level), grave, stderr().is_terminal()).iter().for_each(tell);
}
