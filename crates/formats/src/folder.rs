//! Finds the levels in a folder, among tilesets, legends, licences and the like.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;
use walkdir::{DirEntry, WalkDir};

use crate::error::Error;
use crate::files::Files;
use crate::format::{self, Format};
use crate::store::Store;
use crate::{disk, editor, text};

/// How much of a file is read to tell what it is.
const HEAD: u64 = 1 << 16;

/// The level files in a folder and the folders under it, in order of their paths. Given a file, it
/// returns that file.
///
/// A damaged level is included, so that its fault is reported. Hidden files and folders, build
/// output, LDtk's backups and Tiled's automapping rules are passed over. A Tiled world stands for
/// the maps in it.
///
/// # Errors
/// If the path is not there, a folder cannot be listed, or no level is found.
pub fn find_levels(path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
    let path = path.as_ref();
    if !Error::require(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut levels, mut seen) = (Vec::new(), HashSet::new());
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_folder = entry.file_type().is_dir();
        (entry.depth() == 0
            || !(is_hidden || (is_folder && is_generated(&Store::Disk, entry.path()))))
            && (!is_folder || seen.insert(Store::Disk.identity(entry.path())))
    };
    // Real folders come before links to them.
    let walk = WalkDir::new(path).follow_links(true);
    for entry in walk.sort_by_key(|it| it.path().is_symlink()).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_level(&Store::Disk, entry.path()) => {
                levels.push(entry.into_path());
            }
            Err(error) if !error.path().is_some_and(Path::is_symlink) => {
                let path = error.path().unwrap_or(path).to_owned();
                let cause = error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into());
                return Err(Error::Path { path, cause });
            }
            _ => {}
        }
    }
    without_copies(&Store::Disk, levels, path)
}

impl Files {
    /// The level files among them, as [`find_levels`] would find them in a folder.
    ///
    /// # Errors
    /// If there is none.
    pub fn levels(&self) -> Result<Vec<PathBuf>, Error> {
        let store = &Store::Memory(self.clone());
        let is_passed_over = |path: &Path| {
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
                || (path.file_name().is_some() && is_generated(store, path))
        };
        let levels = self.paths().filter(|path| !path.ancestors().any(is_passed_over));
        let levels = levels.filter(|path| is_level(store, path)).cloned().collect();
        without_copies(store, levels, "these files".as_ref())
    }
}

fn without_copies(
    store: &Store,
    mut levels: Vec<PathBuf>,
    folder: &Path,
) -> Result<Vec<PathBuf>, Error> {
    let spoken_for: HashSet<_> =
        levels.iter().flat_map(|level| copies_and_parts(store, level)).collect();
    if !spoken_for.is_empty() {
        levels.retain(|level| !store.identity(level).ancestors().any(|it| spoken_for.contains(it)));
    }
    levels.sort();
    if levels.is_empty() { Err(Error::NoLevels(folder.to_owned())) } else { Ok(levels) }
}

fn is_generated(store: &Store, folder: &Path) -> bool {
    let of_ldtk_project = |parent: &Path| {
        ["ldtk", "json"].iter().any(|extension| store.has(&parent.with_added_extension(extension)))
    };
    store.has(&folder.join("CACHEDIR.TAG"))
        || folder.ends_with("node_modules")
        || (["backups", "simplified", "tiled"].iter().any(|name| folder.ends_with(name))
            && folder.parent().is_some_and(of_ldtk_project))
}

/// The maps of a Tiled world, or the folders in which an LDtk project keeps its backups.
fn copies_and_parts(store: &Store, level: &Path) -> Vec<PathBuf> {
    static BACKUPS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""backupRelPath"\s*:\s*("(?:[^"\\]|\\.)*")"#).expect("it is valid")
    });
    let backups = || {
        let folder: String =
            serde_json::from_str(&BACKUPS.captures(&store.head(level, HEAD)?)?[1]).ok()?;
        // Each backup is a folder with its date in its name. The one around them may hold levels too.
        let is_date = |part: &str| part.starts_with("20") && part.matches('-').count() >= 2;
        let has_time = |path: &PathBuf| {
            path.file_name().unwrap_or_default().to_string_lossy().split('_').any(is_date)
        };
        Some(
            store
                .folders_in(&crate::references::beside(level, &folder))
                .into_iter()
                .filter(has_time)
                .collect(),
        )
    };
    let paths: Option<Vec<_>> = match disk::extension(level).as_str() {
        "world" => {
            store.text(level).and_then(|text| editor::maps_of_world(&text, level, store)).ok()
        }
        "ldtk" | "json" => backups(),
        _ => None,
    };
    paths.into_iter().flatten().map(|path| store.identity(&path)).collect()
}

/// Automapping knows its layers by how their names begin.
fn is_rule_map(store: &Store, path: &Path) -> bool {
    static LAYER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i)^name"?\s*[=:]\s*"(input|output)[a-z0-9]*_"#).expect("it is valid")
    });
    let kinds = |text: String| -> HashSet<_> {
        let names = text.match_indices("name").filter_map(|(at, _)| LAYER.captures(&text[at..]));
        names.map(|name| name[1].to_lowercase()).collect()
    };
    store.head(path, HEAD).is_some_and(|head| !kinds(head).is_empty())
        && store.text(path).is_ok_and(|text| kinds(text).len() == 2)
}

fn is_level(store: &Store, path: &Path) -> bool {
    let head = || store.head(path, HEAD);
    match disk::extension(path).as_str() {
        "tmx" | "tmj" => !is_rule_map(store, path),
        "ldtk" => true,
        // Other programs use the extension too.
        "world" => head().is_some_and(|head| head.trim_start().starts_with('{')),
        // Scripts' source maps share the extension.
        "map" => !head().is_some_and(|head| head.starts_with("{\"version\"")),
        "json" | "xml" => {
            let format = store.text(path).and_then(|text| format::detect(&text));
            let marks = [
                "\"tilelayer\"",
                "\"nextlayerid\"",
                "\"infinite\"",
                "\"LDtk Project JSON\"",
                "\"jsonVersion\"",
            ];
            match format {
                Ok(Format::Text) => head().is_some_and(|head| text::looks_like_a_grid(&head)),
                Ok(Format::Tiled) => !is_rule_map(store, path),
                Ok(format) => format == Format::Ldtk,
                Err(_) => head().is_some_and(|head| marks.iter().any(|mark| head.contains(mark))),
            }
        }
        "txt" | "dat" | "csv" | "tsv" | "lvl" | "level" | "" => {
            head().is_some_and(|head| text::looks_like_a_grid(&head))
        }
        _ => false,
    }
}
