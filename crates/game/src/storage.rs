//! Where saves are kept: in a folder, or wherever a host can keep them.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;

/// Far more bytes than any real save, so that a stray huge file is not read into memory.
pub(crate) const LARGEST: u64 = 16 << 20;

/// Small named files that outlast the program, for [`Game::hosted`](crate::Game::hosted).
///
/// An error is never fatal: the game tells the player once, and plays on.
pub trait Storage {
    /// What a message calls it, as in "this browser".
    fn place(&self) -> String;

    /// A file's bytes, or `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Replaces a file whole, or not at all.
    fn write(&mut self, name: &str, text: &str) -> io::Result<()>;

    /// Moves a file that cannot be used to the first of `names` that is free. Returns where it is
    /// now, for the player to read.
    fn set_aside(
        &mut self,
        name: &str,
        names: &mut dyn Iterator<Item = String>,
    ) -> io::Result<String>;

    /// Keeps other running games from changing a file while the result lives, if that can be done.
    fn take_turn(&mut self, name: &str) -> io::Result<Box<dyn Any>> {
        let _ = name;
        Ok(Box::new(()))
    }
}

/// None if the system has no home folder.
pub(crate) struct Folder(pub(crate) Option<PathBuf>);

impl Folder {
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn usual() -> Self {
        Self(directories::ProjectDirs::from("", "", "Tilehop").map(|it| it.data_dir().to_owned()))
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn usual() -> Self {
        Self(None)
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.0.as_ref().ok_or(io::Error::other("there is no home folder"))?.join(name);
        // A save that is a link stays one: its target is what gets replaced.
        Ok(if path.is_symlink() { fs::canonicalize(&path).unwrap_or(path) } else { path })
    }
}

impl Storage for Folder {
    fn place(&self) -> String {
        self.0.as_ref().map_or("the usual folder".to_owned(), |it| it.display().to_string())
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.path(name)?;
        match fs::metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Ok(found) if !found.is_file() => {
                return Err(io::Error::other(format!("{name} is not a file")));
            }
            other => other?,
        };
        let mut bytes = Vec::new();
        File::open(path)?.take(LARGEST + 1).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        let path = self.path(name)?;
        let draft = path.with_extension("new");
        let mut file = File::create(&draft)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, &path)
    }

    fn set_aside(
        &mut self,
        name: &str,
        names: &mut dyn Iterator<Item = String>,
    ) -> io::Result<String> {
        let path = self.path(name)?;
        let aside = (names.map(|name| path.with_file_name(name)))
            .find(|name| fs::symlink_metadata(name).is_err())
            .ok_or(ErrorKind::AlreadyExists)?;
        fs::rename(path, &aside)?;
        Ok(aside.display().to_string())
    }

    fn take_turn(&mut self, name: &str) -> io::Result<Box<dyn Any>> {
        let path = self.path(name)?;
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        // Where the file system has no locks, one game is still safe.
        let turn = File::create(path.with_extension("lock"))?;
        let _ = turn.lock();
        Ok(Box::new(turn))
    }
}
