//! What the fuzz targets share: a folder to put their input in, and what must hold of any level.

use std::path::PathBuf;
use std::sync::LazyLock;

use tempfile::TempDir;
use tilehop_formats::{LevelFile, Loader, Severity, parse};

/// Holds the starter tileset, so that maps which name it reach the code that draws.
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("tiles.png"),
        include_bytes!("../../maps/starters/tiles.png"),
    )
    .unwrap();
    std::fs::write(
        folder.path().join("tiles.tsx"),
        include_bytes!("../../maps/starters/tiles.tsx"),
    )
    .unwrap();
    folder
});

/// Writes a file in the folder.
pub fn saved(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

/// Reads `bytes` as a level file, and checks it.
pub fn level(bytes: &[u8]) {
    check(&Loader::default().with_art(true).load(saved("level.txt", bytes)).unwrap());
}

/// Each level is refused with a reason, or converts to a `.map` with the same stage and tuning.
pub fn check(file: &LevelFile) {
    assert!(!file.levels.is_empty());
    for level in &file.levels {
        let has_error = level.findings.iter().any(|finding| finding.severity == Severity::Error);
        assert_eq!(level.world.is_none(), has_error);
        for finding in &level.findings {
            assert!(!finding.to_string().contains(char::is_control));
            assert!(finding.source.iter().all(|at| at.text.get(at.span.clone()).is_some()));
        }
        // Converting a huge level would use the run's time and find nothing more.
        if let Some(world) = level.world.as_ref().filter(|_| level.size.0 * level.size.1 < 100_000)
        {
            let again = parse(&level.to_map().unwrap()).unwrap();
            assert_eq!(again.stage(), world.stage());
            assert_eq!(again.stage().checksum(), world.stage().checksum());
            assert_eq!(again.stage().facing(), world.stage().facing());
            assert_eq!(again.tuning().checksum(), world.tuning().checksum());
        }
    }
}
