//! `tilehop convert`.

use std::path::Path;

use tilehop_formats::{Severity, replace_file};

use crate::arguments::Convert;
use crate::output::{Output, complain, shown};
use crate::{Error, Outcome, Result, single};

pub fn run(arguments: &Convert, out: &mut Output<'_>) -> Result<Outcome> {
    let Convert { file, out: target, reading } = arguments;
    check_target(file, target)?;
    let level = single::load(file, reading, false)?;
    single::tell_findings(file, &level, Severity::Note);
    if level.world.is_none() {
        return Ok(Outcome::Failed);
    }
    match level.to_map() {
        Ok(text) => replace_file(target, text.as_bytes()).map_err(Error::writing(target))?,
        Err(error) => {
            complain(format_args!("{}: {error}", file.display()));
            return Ok(Outcome::Failed);
        }
    }
    out.line(format_args!("wrote {}", shown(target)));
    Ok(Outcome::Passed)
}

/// Catches arguments in the wrong order, which would cost the user their level.
pub fn check_target(file: &Path, target: &Path) -> Result<()> {
    if !target.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("map")) {
        return Err(Error::Usage(format!("{} must end in .map", target.display())));
    }
    if target
        .canonicalize()
        .is_ok_and(|target| file.canonicalize().is_ok_and(|file| file == target))
    {
        return Err(Error::Usage(format!(
            "{} is the level itself; name a new file",
            target.display()
        )));
    }
    Ok(())
}
