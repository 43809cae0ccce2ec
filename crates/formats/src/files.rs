//! Files that are built into a game, and so are read with no file system.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// A folder of files in memory, for [`Loader::with_files`](crate::Loader::with_files).
///
/// [`embed!`](crate::embed) makes one. It can also be collected from paths and bytes:
///
/// ```
/// use tilehop_formats::{Files, Loader};
///
/// let files = Files::from_iter([
///     ("caves/one.map", "P.xG\n####".as_bytes()),
///     ("legend.toml", "[characters]\nx = 'coin'".as_bytes()),
/// ]);
/// let world = Loader::default().with_files(files).load("caves/one.map")?.into_world()?;
/// assert_eq!(world.stage().coin_count(), 1);
/// # Ok::<(), tilehop_formats::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Files(Arc<BTreeMap<PathBuf, Cow<'static, [u8]>>>);

/// Builds files into the program, as [`Files`].
///
/// The folder is relative to the source file, as for [`include_bytes!`]. The names are relative to
/// the folder, and are those that [`Loader::load`](crate::Loader::load) then takes.
///
/// ```
/// use tilehop_formats::{Loader, embed};
///
/// let files = embed!("../../../maps/starters", ["tiled-starter.tmx", "tiles.tsx", "tiles.png"]);
/// let loader = Loader::default().with_art(true).with_files(files);
/// let (world, look) = loader.load("tiled-starter.tmx")?.into_world_and_look()?;
/// assert!(look.scenery.is_some());
/// # Ok::<(), tilehop_formats::Error>(())
/// ```
#[macro_export]
macro_rules! embed {
    ($folder:expr, [$($name:literal),+ $(,)?] $(,)?) => {
        <$crate::Files as ::core::iter::FromIterator<_>>::from_iter([
            $(($name, ::core::include_bytes!(::core::concat!($folder, "/", $name)).as_slice())),+
        ])
    };
}

impl<P: AsRef<Path>, B: Into<Cow<'static, [u8]>>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let entry = |(path, bytes): (P, B)| (direct(path.as_ref()), bytes.into());
        Self(Arc::new(files.into_iter().map(entry).collect()))
    }
}

impl Files {
    /// The bytes of one.
    #[doc(hidden)]
    pub fn get(&self, path: &Path) -> Option<&[u8]> {
        self.0.get(&direct(path)).map(|bytes| &**bytes)
    }

    /// One as text, however it was saved.
    ///
    /// # Errors
    /// If there is no such file, or it is too large or not text.
    #[doc(hidden)]
    pub fn text(&self, path: &Path) -> Result<String, crate::Finding> {
        crate::store::Store::Memory(self.clone()).text(path)
    }

    /// Those that are named as legends are.
    #[doc(hidden)]
    pub fn legends(&self) -> impl Iterator<Item = &PathBuf> {
        let is_legend = |name: &str| {
            ["legend.toml", "legend.json"].contains(&name) || name.ends_with(".legend.toml")
        };
        self.paths()
            .filter(move |path| is_legend(&path.file_name().unwrap_or_default().to_string_lossy()))
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

    /// The file that a system which ignores letter case would open.
    pub(crate) fn in_any_case(&self, path: &Path) -> Option<PathBuf> {
        let lower = |path: &Path| path.to_string_lossy().to_lowercase();
        let wanted = lower(&direct(path));
        self.paths().find(|path| lower(path) == wanted).cloned()
    }
}

/// The same path with no `.` in it, and `..` only at its start.
pub(crate) fn direct(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if direct.file_name().is_some() => drop(direct.pop()),
            _ => direct.push(component),
        }
    }
    direct
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.paths()).finish()
    }
}
