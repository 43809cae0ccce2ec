//! The save file on disk. Nothing here fails: trouble becomes a message, and the game goes on.

use super::{Save, Unusable};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "save.toml";

/// Far more than any real save, so that a stray huge file is not read into memory.
const LARGEST: u64 = 16 << 20;

pub(crate) fn usual_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "Tilehop")?.data_dir().to_owned())
}

pub(crate) struct Store {
    pub(crate) save: Save,
    folder: Option<PathBuf>,
    /// The file as we last read or wrote it.
    on_disk: Save,
    /// A player is told once that saving fails, not at every change.
    failing: bool,
    messages: Vec<String>,
}

impl Store {
    pub(crate) fn open(folder: Option<PathBuf>) -> Self {
        let (save, on_disk, messages) = Default::default();
        let mut store = Self { save, folder, on_disk, failing: false, messages };
        match store.path().and_then(|path| store.read(&path)) {
            Ok(save) => store.save = save.unwrap_or_default(),
            Err(error) => store.fail(&error),
        }
        store.on_disk = store.save.clone();
        store
    }

    /// Writes the save if it has changed.
    pub(crate) fn commit(&mut self) {
        if self.save != self.on_disk {
            match self.write() {
                Ok(()) => self.failing = false,
                Err(error) => self.fail(&error),
            }
        }
    }

    /// What the player should be told.
    pub(crate) fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    fn path(&self) -> io::Result<PathBuf> {
        let folder = self.folder.as_ref().ok_or(io::Error::other("there is no home folder"))?;
        let path = folder.join(FILE_NAME);
        // A save that is a link stays one: its target is what gets replaced.
        Ok(if path.is_symlink() { fs::canonicalize(&path).unwrap_or(path) } else { path })
    }

    fn fail(&mut self, error: &io::Error) {
        if !std::mem::replace(&mut self.failing, true) {
            let place = self.folder.as_ref().map(|folder| format!(" in {}", folder.display()));
            self.messages.push(format!(
                "Progress cannot be saved{}: {error}. It will last until you quit.",
                place.unwrap_or_default()
            ));
        }
    }

    /// `Ok` means that `path` may be replaced: it is a good save, or nothing is there any more.
    fn read(&mut self, path: &Path) -> io::Result<Option<Save>> {
        match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Ok(found) if !found.is_file() => {
                return Err(io::Error::other(format!("{FILE_NAME} is not a file")));
            }
            other => other?,
        };
        let mut bytes = Vec::new();
        File::open(path)?.take(LARGEST + 1).read_to_end(&mut bytes)?;
        let parsed = match str::from_utf8(&bytes) {
            _ if bytes.len() as u64 > LARGEST => Err(Unusable::Damaged("far too large".into())),
            Ok(text) => Save::parse(text),
            Err(_) => Err(Unusable::Damaged("it is not UTF-8 text".into())),
        };
        match parsed {
            Ok(save) => Ok(Some(save)),
            Err(why) => self.keep_aside(path, &why).map(|()| None),
        }
    }

    fn keep_aside(&mut self, path: &Path, why: &Unusable) -> io::Result<()> {
        let kind = if matches!(why, Unusable::Newer(_)) { "newer" } else { "damaged" };
        let aside = (1_u64..)
            .map(|number| path.with_file_name(format!("save.{kind}-{number}.toml")))
            .find(|name| fs::symlink_metadata(name).is_err())
            .expect("a folder cannot hold every number");
        fs::rename(path, &aside).map_err(|error| {
            io::Error::other(format!("{FILE_NAME} {why}, and cannot be moved aside: {error}"))
        })?;
        self.messages.push(format!("Your save {why}. It is kept as {}.", aside.display()));
        Ok(())
    }

    fn write(&mut self) -> io::Result<()> {
        let path = self.path()?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        // Two games take turns. Where the file system has no locks, one game is still safe.
        let turn = File::create(path.with_extension("lock"))?;
        let _ = turn.lock();
        if let Some(theirs) = self.read(&path)? {
            self.save.merge(&self.on_disk, theirs);
        }

        let draft = path.with_extension("new");
        let mut file = File::create(&draft)?;
        file.write_all(self.save.to_text().as_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, &path)?;
        self.on_disk = self.save.clone();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bindings::Action;
    use crate::save::Record;
    use tilehop_core::seam::{Key, Pad};

    const FORMAT_1: &str = include_str!("../../tests/fixtures/save-format-1.toml");
    const FORMAT_2: &str = include_str!("../../tests/fixtures/save-format-2.toml");

    fn open(folder: &Path) -> Store {
        Store::open(Some(folder.to_owned()))
    }

    fn finish(store: &mut Store, id: &str, coins: u32) {
        store.save.levels.insert(id.to_owned(), Record { coins, best: None });
        store.commit();
    }

    #[test]
    fn format_1_always_opens() {
        let windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
        for text in [FORMAT_1, &windows] {
            let save = Save::parse(text).unwrap();
            assert_eq!((save.options.music, save.options.speed), (3, 70));
            assert_eq!(save.keys.keys(Action::Jump), [Key::Space, Key::K]);
            assert_eq!(save.keys.keys(Action::Dash), [Key::X, Key::B], "K is taken");
            let record = &save.levels["first"];
            let best = record.best.as_ref().unwrap();
            assert_eq!((record.coins, best.ticks), (7, 42));
            assert_eq!(best.replay.lines().collect::<Vec<_>>(), ["30 right", "12 right jump"]);
            assert_eq!(Save::parse(&save.to_text()), Ok(save));
        }
    }

    #[test]
    fn format_2_always_opens() {
        let save = Save::parse(FORMAT_2).unwrap();
        assert_eq!(save.keys.keys(Action::Dash), [Key::LeftCtrl, Key::K]);
        assert_eq!(save.keys.action(Pad::East.into()), Some(Action::Dash));
        assert_eq!(save.levels["first"].best.as_ref().unwrap().ticks, 42);
        assert_eq!(Save::parse(&save.to_text()), Ok(save));
    }

    #[test]
    fn an_unusable_save_is_kept_aside_whole_and_named_in_a_message() {
        let folder = tempfile::tempdir().unwrap();
        let cases: [(&[u8], &str, &str); 11] = [
            (b"format = 3\nnovelty = 1", "newer-1", "newer Tilehop (format 3"),
            (b"", "damaged-1", "missing field `format`"),
            (b"\xff\x00\xfe", "damaged-2", "not UTF-8"),
            (b"format = 1\n[options]\nmusi", "damaged-3", "line 3"),
            (b"format = 1\n[options]\nspeed = 0", "damaged-4", "speed is 0, not 50 to 100"),
            (b"format = 1\n[keys]\nup = ['Q', 'q']", "damaged-5", "Q is bound twice"),
            (b"format = 1\n[option]", "damaged-6", "unknown field `option`"),
            (b"format = 0", "damaged-7", "no format 0"),
            (b"format = 2\n[keys.pad]\ndash = 'Start'", "damaged-8", "not a button to bind"),
            (b"format = 2\n[keys.pad]\nrun = 'East'\ndash = 'East'", "damaged-9", "bound twice"),
            (b"format = 2\n[keys]\nfly = ['F', 'G']", "damaged-10", "unknown variant `fly`"),
        ];
        for (bytes, _, cause) in cases {
            fs::write(folder.path().join(FILE_NAME), bytes).unwrap();
            let mut store = open(folder.path());
            finish(&mut store, "a", 1);
            let messages = store.take_messages();
            assert!(messages.len() == 1 && messages[0].contains(cause), "{messages:?}");
        }
        for (bytes, name, _) in cases {
            assert_eq!(fs::read(folder.path().join(format!("save.{name}.toml"))).unwrap(), bytes);
        }
    }

    #[test]
    fn a_newer_save_that_appears_during_play_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = open(folder.path());
        fs::write(folder.path().join(FILE_NAME), "format = 9").unwrap();
        finish(&mut store, "a", 1);
        assert_eq!(fs::read(folder.path().join("save.newer-1.toml")).unwrap(), b"format = 9");
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_mentioned_once_and_tried_again() {
        let folder = tempfile::tempdir().unwrap();
        let obstacle = folder.path().join("file");
        fs::write(&obstacle, "").unwrap();
        let mut store = open(&obstacle.join("saves"));
        finish(&mut store, "a", 1);
        finish(&mut store, "b", 2);
        let messages = store.take_messages();
        assert!(messages.len() == 1 && messages[0].contains("cannot be saved"), "{messages:?}");

        fs::remove_file(&obstacle).unwrap();
        store.commit();
        assert_eq!(open(&obstacle.join("saves")).save.levels.len(), 2);
    }

    #[test]
    fn two_games_at_once_keep_each_others_progress() {
        let folder = tempfile::tempdir().unwrap();
        let (mut one, mut other) = (open(folder.path()), open(folder.path()));
        one.save.options.music = 1;
        finish(&mut one, "a", 5);
        finish(&mut other, "a", 3);
        finish(&mut other, "b", 2);
        let save = open(folder.path()).save;
        assert_eq!((save.levels["a"].coins, save.levels["b"].coins, save.options.music), (5, 2, 1));
    }
}
