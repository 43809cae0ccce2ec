//! Finds the levels in a folder, among tilesets, legends, licences and the like.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::format::{self, Format};
use crate::{disk, text};

/// The level files in a folder and the folders under it, in order of their paths. Given a file, it
/// returns that file.
///
/// A damaged level is included, so that its fault is reported. Hidden files and folders, build
/// output and LDtk's backups are passed over.
///
/// # Errors
/// If the path is not there, a folder cannot be listed, or no level is found.
pub fn find_levels(path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
    let path = path.as_ref();
    if !Error::require(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut levels, mut waiting, mut seen) = (Vec::new(), vec![path.to_owned()], HashSet::new());
    while let Some(folder) = waiting.pop() {
        let cannot = |cause| Error::Path { path: folder.clone(), cause };
        // Links may lead in a circle.
        if !seen.insert(folder.canonicalize().map_err(cannot)?) {
            continue;
        }
        let entries =
            fs::read_dir(&folder).map_err(cannot)?.map(|entry| entry.map(|entry| entry.path()));
        let mut paths = entries.collect::<Result<Vec<_>, _>>().map_err(cannot)?;
        paths.retain(|path| {
            !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
        });
        // Real folders come off the stack before links to them.
        paths.sort_by_cached_key(|path| (!path.is_symlink(), path.clone()));
        for path in paths {
            if path.is_dir() && !is_generated(&path) {
                waiting.push(path);
            } else if path.is_file() && is_level(&path) {
                levels.push(path);
            }
        }
    }
    levels.sort();
    if levels.is_empty() { Err(Error::NoLevels(path.to_owned())) } else { Ok(levels) }
}

fn is_generated(folder: &Path) -> bool {
    let of_ldtk_project =
        || folder.parent().is_some_and(|parent| parent.with_extension("ldtk").is_file());
    folder.join("CACHEDIR.TAG").exists()
        || folder.ends_with("node_modules")
        || (["backups", "simplified", "tiled"].iter().any(|name| folder.ends_with(name))
            && of_ldtk_project())
}

fn is_level(path: &Path) -> bool {
    let head = || disk::read_head(path, 1 << 16);
    match disk::extension(path).as_str() {
        "tmx" | "tmj" | "ldtk" => true,
        // Scripts' source maps share the extension.
        "map" => !head().is_some_and(|head| head.starts_with("{\"version\"")),
        "json" | "xml" => {
            let format = disk::read_text(path).and_then(|text| format::detect(&text));
            let marks = [
                "\"tilelayer\"",
                "\"nextlayerid\"",
                "\"infinite\"",
                "\"LDtk Project JSON\"",
                "\"jsonVersion\"",
            ];
            match format {
                Ok(Format::Text) => head().is_some_and(|head| text::looks_like_a_grid(&head)),
                Ok(format) => matches!(format, Format::Tiled | Format::Ldtk),
                Err(_) => head().is_some_and(|head| marks.iter().any(|mark| head.contains(mark))),
            }
        }
        "txt" | "dat" | "csv" | "tsv" | "lvl" | "level" | "" => {
            head().is_some_and(|head| text::looks_like_a_grid(&head))
        }
        _ => false,
    }
}
