//! Reading files without trusting them: regular files only, and never past the limits.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};

use crate::encoding;
use crate::finding::{Code, Finding};
use crate::limits::MAX_FILE_BYTES;

/// Reads a whole regular file. A pipe or a device could block or never end, so it is not opened.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Finding> {
    let cannot =
        |error: std::io::Error| Finding::unreadable(format!("cannot read the file: {error}"));
    let metadata = fs::metadata(path).map_err(cannot)?;
    if !metadata.is_file() {
        return Err(Finding::unreadable("this is not a regular file"));
    }
    check_length(metadata.len())?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    let file = File::open(path).map_err(cannot)?;
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(cannot)?;
    check_length(bytes.len() as u64).map(|()| bytes)
}

pub(crate) fn check_length(bytes: u64) -> Result<(), Finding> {
    let message = || format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20);
    if bytes > MAX_FILE_BYTES { Err(Finding::new(Code::TooLarge, message())) } else { Ok(()) }
}

/// The first few kilobytes of a regular file as text, for telling what kind of file it is.
pub(crate) fn read_head(path: &Path, most: u64) -> Option<String> {
    let mut bytes = Vec::new();
    path.is_file().then(|| File::open(path).ok()?.take(most).read_to_end(&mut bytes).ok())??;
    encoding::decode(bytes).ok()
}

/// Puts `bytes` at `path` whole or not at all, so that a failure leaves what was there.
///
/// # Errors
/// If the folder or the file cannot be written.
pub fn replace_file(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    // A link stays a link, and a pipe or a device is not replaced by a file.
    let (path, old) = (identity(path), fs::metadata(path).ok());
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return fs::write(path, bytes);
    }
    let mut draft =
        tempfile::Builder::new().make_in(folder_of(&path), |it| File::create_new(it))?;
    draft.write_all(bytes)?;
    old.into_iter().try_for_each(|old| draft.as_file().set_permissions(old.permissions()))?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// The one name of all those that lead to `path`.
pub(crate) fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The folder that a file is in; `.` for a bare name.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file that a system which ignores letter case, where the path was written, would open.
pub(crate) fn in_any_case(path: &Path) -> Option<PathBuf> {
    let mut found = PathBuf::new();
    for component in path.components() {
        found.push(component);
        if let Component::Normal(name) = component
            && !found.exists()
        {
            let wanted = name.to_string_lossy().to_lowercase();
            let names =
                fs::read_dir(folder_of(&found)).ok()?.flatten().map(|entry| entry.file_name());
            found.set_file_name(
                names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()?,
            );
        }
    }
    found.exists().then_some(found)
}
