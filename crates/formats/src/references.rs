//! The files that a level names, such as its tilesets, within limits of their number and size.

use std::path::{Path, PathBuf};

use crate::encoding;
use crate::finding::Finding;
use crate::limits::{Allowance, MAX_FILE_BYTES};
use crate::store::Store;

/// The files that one level refers to.
#[derive(Debug)]
pub(crate) struct References {
    /// None for a level given as text, which has no folder to look in.
    pub store: Option<Store>,
    /// Every file asked for, found or not: creating a missing one changes the level too.
    pub files: Vec<PathBuf>,
    count: Allowance,
    bytes: Allowance,
}

impl References {
    pub fn new(store: Option<Store>) -> Self {
        Self {
            store,
            files: Vec::new(),
            count: Allowance::new("references to other files", 20_000),
            bytes: Allowance::new("bytes in the files that it refers to", 4 * MAX_FILE_BYTES),
        }
    }

    /// The bytes of a file, or `None` if there is no such file.
    pub fn bytes(&mut self, path: &Path) -> Result<Option<Vec<u8>>, Finding> {
        let Some(store) = &self.store else { return Ok(None) };
        self.count.spend(1)?;
        let found = store.find(path);
        self.files.push(found.clone().unwrap_or_else(|| path.to_owned()));
        let Some(found) = found else { return Ok(None) };
        let bytes = store.bytes(&found)?;
        self.bytes.spend(bytes.len() as u64)?;
        Ok(Some(bytes))
    }

    /// The one name of all those that lead to `path`.
    pub fn identity(&self, path: &Path) -> PathBuf {
        self.store.as_ref().map_or_else(|| path.to_owned(), |store| store.identity(path))
    }

    pub fn text(&mut self, path: &Path) -> Result<Option<String>, Finding> {
        self.bytes(path)?.map(encoding::decode).transpose()
    }
}

/// The path that `reference`, written in `file`, stands for. Either slash separates folders.
pub(crate) fn beside(file: &Path, reference: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"))
}
