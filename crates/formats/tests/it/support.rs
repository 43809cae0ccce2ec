//! Small levels in each format, and short ways to ask about them.

use std::path::{Path, PathBuf};

use tilehop_core::Stage;
use tilehop_formats::{Level, LevelFile, Loader, Options};

pub fn read(name: &str, text: &str) -> Level {
    Loader::default().load_text(name, text).unwrap().levels.remove(0)
}

pub fn loader(change: impl FnOnce(&mut Options)) -> Loader {
    let mut options = Options::default();
    change(&mut options);
    Loader::new(&options).unwrap()
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn starter(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../maps/starters").join(name)
}

/// The stage's rows, with spaces between them.
#[track_caller]
pub fn drawn(level: &Level) -> String {
    assert!(level.world.is_some(), "{:#?}", level.findings);
    level.grid().join(" ")
}

pub fn codes(level: &Level) -> Vec<&'static str> {
    level.findings.iter().map(|finding| finding.code.as_str()).collect()
}

pub fn assumed(level: &Level) -> Vec<&'static str> {
    level.assumes.iter().map(|one| one.kind.as_str()).collect()
}

/// The kinds of its guesses, but for the start, which small levels seldom mark.
pub fn guessed(level: &Level) -> Vec<&'static str> {
    let guesses = level.assumes.iter().filter(|one| one.is_guess());
    guesses.map(|one| one.kind.as_str()).filter(|&kind| kind != "start").collect()
}

/// Checks that a level has no world, and that one finding has this code and these words.
#[track_caller]
pub fn assert_refused(level: &Level, code: &str, words: &str) {
    let is_it = |finding: &tilehop_formats::Finding| {
        finding.code.as_str() == code && finding.to_string().contains(words)
    };
    assert!(
        level.world.is_none() && level.findings.iter().any(is_it),
        "wanted {code} with {words:?}: {:#?}",
        level.findings
    );
}

#[track_caller]
pub fn assert_noted(level: &Level, words: &str) {
    assert!(
        level.notes.iter().any(|note| note.contains(words)),
        "wanted {words:?}: {:#?}",
        level.notes
    );
}

/// Files in a temporary folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn file(&self, name: &str) -> LevelFile {
        Loader::default().with_art(true).load(self.path(name)).unwrap()
    }

    pub fn level(&self, name: &str) -> Level {
        self.file(name).levels.remove(0)
    }
}

/// Rows of single digits, parted by spaces, as numbers; a dot is 0.
pub fn numbers(rows: &str) -> Vec<u32> {
    rows.chars().filter(|&c| c != ' ').map(|c| c.to_digit(10).unwrap_or(0)).collect()
}

pub fn size(rows: &str) -> (usize, usize) {
    (rows.split(' ').next().unwrap().len(), rows.split(' ').count())
}

pub fn commas(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

/// A Tiled map with cells of 16 pixels.
pub fn tmx((width, height): (usize, usize), body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
{body}
</map>"#
    )
}

/// A tileset whose tile 0 is 1 in a layer.
pub fn tileset(tiles: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="terrain" tilewidth="16" tileheight="16">{tiles}</tileset>"#
    )
}

pub fn layer(name: &str, rows: &str) -> String {
    layer_of(name, size(rows), &numbers(rows))
}

pub fn layer_of(name: &str, (width, height): (usize, usize), gids: &[u32]) -> String {
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{}</data></layer>"#,
        commas(gids)
    )
}

pub fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

pub fn properties(pairs: &[(&str, &str)]) -> String {
    let property =
        |(name, value): &(&str, &str)| format!(r#"<property name="{name}" value="{value}"/>"#);
    format!("<properties>{}</properties>", pairs.iter().map(property).collect::<String>())
}

#[track_caller]
pub fn stage(level: &Level) -> &Stage {
    assert!(level.world.is_some(), "{:#?}", level.findings);
    level.world.as_ref().unwrap().stage()
}

/// Each thing, after its column and row.
#[track_caller]
pub fn things(level: &Level) -> Vec<String> {
    stage(level).things().map(|(at, thing)| format!("{},{} {thing}", at.column, at.row)).collect()
}

#[track_caller]
pub fn assert_same_world(level: &Level, other: &Level) {
    let (one, two) = (stage(level), stage(other));
    let marks = |level: &Level| {
        let world = level.world.as_ref().unwrap();
        (world.stage().checksum(), world.stage().facing(), world.tuning().checksum())
    };
    assert!(
        one == two && marks(level) == marks(other),
        "{}\n{}",
        level.to_map().unwrap(),
        other.to_map().unwrap()
    );
}

#[track_caller]
pub fn assert_converts(level: &Level) {
    assert_same_world(&read("converted.map", &level.to_map().unwrap()), level);
}
