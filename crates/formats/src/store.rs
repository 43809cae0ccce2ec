//! Where a level's files are: on disk or in memory. The readers cannot tell which.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::files::{Files, direct};
use crate::finding::{Finding, listed, quoted};
use crate::{disk, encoding};

#[derive(Clone, Debug, Default)]
pub(crate) enum Store {
    #[default]
    Disk,
    Memory(Files),
}

impl Store {
    /// Fails if there is nothing at `path`. Says whether it is a folder.
    pub fn require(&self, path: &Path) -> Result<bool, Error> {
        match self {
            Self::Disk => Ok(Error::require(path)?.is_dir()),
            Self::Memory(files) if files.get(path).is_none() => {
                let names = listed(files.paths().map(|path| quoted(&path.to_string_lossy())));
                let cause = format!("it is not among the embedded files: {names}");
                let cause = io::Error::new(ErrorKind::NotFound, cause);
                Err(Error::Path { path: path.to_owned(), cause })
            }
            Self::Memory(_) => Ok(false),
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.exists(),
            Self::Memory(files) => files.get(path).is_some(),
        }
    }

    /// The file that is meant by `path`, whose letter case may be wrong.
    pub fn find(&self, path: &Path) -> Option<PathBuf> {
        match self {
            _ if self.has(path) => Some(path.to_owned()),
            Self::Disk => disk::in_any_case(path),
            Self::Memory(files) => files.in_any_case(path),
        }
    }

    /// The one name of all those that lead to `path`.
    pub fn identity(&self, path: &Path) -> PathBuf {
        match self {
            Self::Disk => disk::identity(path),
            Self::Memory(_) => direct(path),
        }
    }

    /// The files in `folder` that are `wanted` and shorter than `length`, in order.
    pub fn files_in(
        &self,
        folder: &Path,
        length: usize,
        wanted: impl Fn(&Path) -> bool,
    ) -> Vec<PathBuf> {
        let mut paths: Vec<_> = match self {
            Self::Disk => (std::fs::read_dir(folder).into_iter().flatten().flatten())
                .map(|entry| entry.path())
                .filter(|path| {
                    wanted(path) && path.metadata().is_ok_and(|file| file.len() < length as u64)
                })
                .collect(),
            Self::Memory(files) => (files.paths())
                .filter(|path| wanted(path) && path.parent() == Some(&direct(folder)))
                .filter(|path| files.get(path).is_some_and(|bytes| bytes.len() < length))
                .cloned()
                .collect(),
        };
        paths.sort();
        paths
    }

    /// The folders that are directly in `folder`.
    pub fn folders_in(&self, folder: &Path) -> BTreeSet<PathBuf> {
        match self {
            Self::Disk => (std::fs::read_dir(folder).into_iter().flatten().flatten())
                .map(|entry| entry.path())
                .filter(|path| path.is_dir())
                .collect(),
            Self::Memory(files) => (files.paths().flat_map(|path| path.ancestors().skip(1)))
                .filter(|path| path.parent() == Some(&direct(folder)))
                .map(Path::to_owned)
                .collect(),
        }
    }

    /// At most the first `length` bytes of a file as text, for telling what kind of file it is.
    pub fn head(&self, path: &Path, length: u64) -> Option<String> {
        let Self::Memory(files) = self else { return disk::read_head(path, length) };
        let bytes = files.get(path)?;
        encoding::decode(bytes[..bytes.len().min(length as usize)].to_vec()).ok()
    }

    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>, Finding> {
        let Self::Memory(files) = self else { return disk::read_bytes(path) };
        let bytes = files.get(path).ok_or_else(|| Finding::unreadable("there is no such file"))?;
        disk::check_length(bytes.len() as u64).map(|()| bytes.to_vec())
    }

    pub fn text(&self, path: &Path) -> Result<String, Finding> {
        encoding::decode(self.bytes(path)?)
    }

    /// Reads a text file of some `kind`, and parses it.
    pub fn reading<T>(
        &self,
        kind: &'static str,
        path: &Path,
        parse: impl FnOnce(&str) -> Result<T, Finding>,
    ) -> Result<T, Error> {
        self.require(path)?;
        let parsed = self.text(path).and_then(|text| parse(&text));
        parsed.map_err(|finding| Error::invalid(kind, Some(path), finding))
    }
}
