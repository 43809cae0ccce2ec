//! A folder of levels as a campaign.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tilehop_formats::{Files, Loader, Options, find_levels};

use crate::Error;
use crate::campaign::{Draft, Origin, Rows, Slot};
use crate::level::Level;
use crate::notices::{Notices, Tone, Topic, printable_lines};

/// As many as a row of the level select holds.
const LEVELS_IN_A_ROW: usize = 5;

/// Each subfolder's levels in order. A notice says why any is left out.
pub(crate) fn read(folder: &Path, options: &Options, notices: &mut Notices) -> Result<Rows, Error> {
    let loader = Loader::new(options).map_err(Error::bad_call)?;
    rows(folder, find_levels(folder).map_err(Error::bad_call)?, (loader, Some(options)), notices)
}

/// The same for a folder among files in memory.
pub(crate) fn read_files(
    folder: &Path,
    files: Files,
    notices: &mut Notices,
) -> Result<Rows, Error> {
    let mut levels = files.levels().map_err(Error::bad_call)?;
    levels.retain(|level| level.starts_with(folder));
    rows(folder, levels, (Loader::default().with_files(files), None), notices)
}

/// There are `options` for files on disk.
fn rows(
    folder: &Path,
    files: Vec<PathBuf>,
    (loader, options): (Loader, Option<&Options>),
    notices: &mut Notices,
) -> Result<Rows, Error> {
    let (loader, mut found, mut left_out) = (loader.with_art(true), Vec::new(), Vec::new());
    for file in files {
        let path = options.and_then(|_| file.canonicalize().ok()).unwrap_or_else(|| file.clone());
        // In memory the game has its save to itself, which must outlast a move of its folder.
        let key = path.strip_prefix(folder).ok().filter(|_| options.is_none()).unwrap_or(&path);
        for read in loader.load(&file).map_err(Error::bad_call)?.levels {
            let mut options = options.cloned();
            options.iter_mut().for_each(|options| options.level.clone_from(&read.name));
            // No level of the built-in campaign has such a key.
            let id = format!("{}#{}", key.display(), read.name.as_deref().unwrap_or_default());
            match Level::of(&file, read) {
                Ok(level) if level.world.stage().has_goal() => {
                    let origin = Some(Origin { file: file.clone(), options });
                    let draft = Draft { id, slot: Slot::holding(level), origin };
                    found.push((path.parent().map(Path::to_owned), draft));
                }
                Ok(level) => left_out.push(no_goal(&file, &level)),
                Err(error) => left_out.push(error.to_string()),
            }
        }
    }
    if found.is_empty() {
        let (folder, why) = (folder.display(), left_out.join("\n"));
        return Err(Error::Level(printable_lines(&format!(
            "{folder} has no level to play:\n{why}"
        ))));
    }
    if !left_out.is_empty() {
        notices.post(Topic::Level, Tone::Warning, &format!("Left out: {}", left_out.join("\n")));
    }
    let (mut rows, mut last) = (Rows::new(), None);
    for (parent, draft) in found {
        let name =
            parent.as_deref().and_then(Path::file_name).unwrap_or_default().display().to_string();
        let is_same = last.replace(parent.clone()) == Some(parent);
        match rows.last_mut().filter(|row| is_same && row.1.len() < LEVELS_IN_A_ROW) {
            Some(row) => row.1.push(draft),
            None => rows.push((name, vec![draft])),
        }
    }
    Ok(rows)
}

fn no_goal(file: &Path, level: &Arc<Level>) -> String {
    format!("{}: {} has no goal", file.display(), level.title)
}
