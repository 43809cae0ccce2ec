//! Notices when files are saved.
//!
//! It compares metadata instead of subscribing to the system's events. For a level's few files
//! that costs microseconds, and it cannot be fooled by an editor that saves by renaming, a link,
//! a folder that is deleted and made again, or a network drive.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Tells when any of a list of files has changed, appeared or vanished.
///
/// Start watching before loading, so that a save in between is not missed.
///
/// ```no_run
/// use tilehop_formats::Watcher;
///
/// let mut watcher = Watcher::new(["cave.map"]);
/// while !watcher.changed() {
///     std::thread::sleep(Watcher::INTERVAL);
/// }
/// ```
#[derive(Debug)]
pub struct Watcher {
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    settling: bool,
}

impl Watcher {
    /// How often to ask: quick to the eye, yet long enough for an editor to finish writing.
    pub const INTERVAL: Duration = Duration::from_millis(20);

    /// Watches these files, which need not exist. A folder changes when an entry comes or goes.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut watcher = Self { stamps: BTreeMap::new(), settling: false };
        watcher.watch(paths);
        watcher
    }

    /// Replaces the list. A change to a file that stays on it is still reported.
    pub fn watch(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        let known = std::mem::take(&mut self.stamps);
        for path in paths {
            let path = path.as_ref();
            let stamp = known.get(path).copied().unwrap_or_else(|| Stamp::of(path));
            self.stamps.insert(path.to_owned(), stamp);
        }
    }

    /// True once for each change, at the first call that finds the files at rest again.
    pub fn changed(&mut self) -> bool {
        let mut moving = false;
        for (path, stamp) in &mut self.stamps {
            let now = Stamp::of(path);
            moving |= std::mem::replace(stamp, now) != now;
        }
        std::mem::replace(&mut self.settling, moving) && !moving
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Catches a replacement that kept the old time, and a change of permissions.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let metadata = fs::metadata(path).ok()?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reports(watcher: &mut Watcher) -> [bool; 3] {
        [(); 3].map(|()| watcher.changed())
    }

    #[test]
    fn each_way_of_saving_is_reported_once_it_has_settled() {
        let folder = tempfile::tempdir().unwrap();
        let (map, draft) = (folder.path().join("a.map"), folder.path().join("draft"));
        let mut watcher = Watcher::new([&map]);
        fs::write(&draft, "12").unwrap();
        assert_eq!(reports(&mut watcher), [false; 3], "another file");
        fs::write(&map, "1").unwrap();
        assert_eq!(reports(&mut watcher), [false, true, false], "created");
        fs::rename(&draft, &map).unwrap();
        assert_eq!(reports(&mut watcher), [false, true, false], "renamed over");
        fs::write(&map, "").unwrap();
        assert!(!watcher.changed());
        fs::write(&map, "123").unwrap();
        watcher.watch([&map, &draft]);
        assert_eq!(reports(&mut watcher), [false, true, false], "emptied, then written");
        fs::remove_file(&map).unwrap();
        assert_eq!(reports(&mut watcher), [false, true, false], "deleted");
    }
}
