//! The stored save. Nothing here fails: trouble becomes a message, and the game goes on.

use super::{Save, Unusable};
use crate::storage::{LARGEST, Storage};
use std::io;

const FILE_NAME: &str = "save.toml";

pub(crate) struct Store {
    pub(crate) save: Save,
    storage: Box<dyn Storage>,
    /// The file as we last read or wrote it.
    stored: Save,
    /// The text that we last wrote, while `stored` is what it says. It need not be parsed again.
    written: Option<String>,
    /// A player is told once that saving fails, not at every change.
    failing: bool,
    messages: Vec<String>,
}

impl Store {
    pub(crate) fn open(storage: impl Storage + 'static) -> Self {
        let (save, stored, written, messages) = Default::default();
        let mut store =
            Self { save, storage: Box::new(storage), stored, written, failing: false, messages };
        match store.read() {
            Ok(save) => store.save = save.unwrap_or_default(),
            Err(error) => store.fail(&error),
        }
        store.stored = store.save.clone();
        store
    }

    /// Writes the save if it has changed.
    pub(crate) fn commit(&mut self) {
        if self.save != self.stored {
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

    fn fail(&mut self, error: &io::Error) {
        if !std::mem::replace(&mut self.failing, true) {
            let place = self.storage.place();
            self.messages.push(format!(
                "Progress cannot be saved in {place}: {error}. It will last until you quit."
            ));
        }
    }

    /// `Ok` means that the file may be replaced: it is a good save, or nothing is there any more.
    fn read(&mut self) -> io::Result<Option<Save>> {
        let Some(bytes) = self.storage.read(FILE_NAME)? else { return Ok(None) };
        let parsed = match str::from_utf8(&bytes) {
            _ if bytes.len() as u64 > LARGEST => Err(Unusable::Damaged("far too large".into())),
            Ok(text) if self.written.as_deref() == Some(text) => Ok(self.stored.clone()),
            Ok(text) => Save::parse(text),
            Err(_) => Err(Unusable::Damaged("it is not UTF-8 text".into())),
        };
        match parsed {
            Ok(save) => Ok(Some(save)),
            Err(why) => self.keep_aside(&why).map(|()| None),
        }
    }

    fn keep_aside(&mut self, why: &Unusable) -> io::Result<()> {
        let kind = if matches!(why, Unusable::Newer(_)) { "newer" } else { "damaged" };
        let mut names = (1_u64..).map(|number| format!("save.{kind}-{number}.toml"));
        let kept = self.storage.set_aside(FILE_NAME, &mut names).map_err(|error| {
            io::Error::other(format!("{FILE_NAME} {why}, and cannot be moved aside: {error}"))
        })?;
        self.messages.push(format!("Your save {why}. It is kept as {kept}."));
        Ok(())
    }

    fn write(&mut self) -> io::Result<()> {
        let _turn = self.storage.take_turn(FILE_NAME)?;
        if let Some(theirs) = self.read()? {
            self.save.merge(&self.stored, theirs.clone());
            // Even if the write fails, their deaths must not be added again.
            (self.stored, self.written) = (theirs, None);
        }
        let text = self.save.to_text();
        self.storage.write(FILE_NAME, &text)?;
        (self.stored, self.written) = (self.save.clone(), Some(text));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bindings::Action;
    use crate::save::{BestRun, Record};
    use crate::storage::Folder;
    use std::fs;
    use std::path::Path;
    use tilehop_core::seam::{Key, Pad};

    const FORMAT_1: &str = include_str!("../../tests/fixtures/save-format-1.toml");
    const FORMAT_2: &str = include_str!("../../tests/fixtures/save-format-2.toml");
    const FORMAT_3: &str = include_str!("../../tests/fixtures/save-format-3.toml");

    fn open(folder: &Path) -> Store {
        Store::open(Folder(Some(folder.to_owned())))
    }

    fn finish(store: &mut Store, id: &str, coins: u32) {
        store.save.levels.insert(id.to_owned(), Record { coins, ..Record::default() });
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
    fn format_3_always_opens() {
        let save = Save::parse(FORMAT_3).unwrap();
        let ticks: Vec<_> = save.levels["first"].runs().map(|run| run.ticks).collect();
        assert_eq!(ticks, [35, 42]);
        assert_eq!(["first", "second", "third"].map(|id| save.deaths_in(id)), [12, 0, 5]);
        assert!(!save.levels.contains_key("third"), "a death finishes no level");
        assert_eq!(Save::parse(&save.to_text()), Ok(save));
    }

    #[test]
    fn two_games_add_up_their_deaths_and_an_outdated_run_displaces_no_new_one() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), FORMAT_3).unwrap();
        let (mut one, mut other) = (open(folder.path()), open(folder.path()));
        let record = one.save.levels.get_mut("first").unwrap();
        let outdated = record.best.replace(BestRun { ticks: 90, replay: "90 right".into() });
        record.keep(outdated.unwrap());
        one.save.add_deaths("first", 1);
        other.save.add_deaths("first", 2);
        other.save.levels.get_mut("first").unwrap().coins = 8;
        other.commit();
        one.commit();
        finish(&mut other, "b", 0);
        let save = open(folder.path()).save;
        let mut ticks: Vec<_> = save.levels["first"].runs().map(|run| run.ticks).collect();
        ticks.sort_unstable();
        assert_eq!((ticks, save.deaths_in("first")), (vec![35, 42, 90], 15));
    }

    #[test]
    fn an_unusable_save_is_kept_aside_whole_and_named_in_a_message() {
        let folder = tempfile::tempdir().unwrap();
        let cases: [(&[u8], &str, &str); 11] = [
            (b"format = 4\nnovelty = 1", "newer-1", "newer Tilehop (format 4"),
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
