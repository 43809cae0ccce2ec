//! Why a call failed as a whole.

use std::path::{Path, PathBuf};

use crate::finding::{Finding, listed, printable, quoted};

/// Why a file or an option could not be used.
///
/// A [`Loader`](crate::Loader) returns one only for a bad call. What is wrong with a level itself is
/// among that [`Level`](crate::Level)'s findings.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder is not there, or cannot be opened.
    #[error("cannot open {}: {cause}", shown(path))]
    #[non_exhaustive]
    Path {
        /// What was asked for.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A folder holds no level.
    #[error("there is no level in {}", shown(.0))]
    NoLevels(PathBuf),
    /// A file has no level of the name asked for.
    #[error("{} has no level {}; {}", shown(path), quoted(name), offer(known))]
    #[non_exhaustive]
    NoSuchLevel {
        /// The file.
        path: PathBuf,
        /// The name asked for.
        name: String,
        /// The names that it has.
        known: Vec<String>,
    },
    /// A tuning, a legend, a replay or a level is faulty.
    #[error("bad {kind}{}: {finding}", path.as_deref().map(|path| format!(" {}", shown(path))).unwrap_or_default())]
    #[non_exhaustive]
    Invalid {
        /// `tuning`, `legend`, `replay` or `level`.
        kind: &'static str,
        /// Its file, if it came from one.
        path: Option<PathBuf>,
        /// The fault.
        finding: Box<Finding>,
    },
    /// A `KEY=VALUE` setting is faulty.
    #[error("bad setting {}: {message}", quoted(setting))]
    #[non_exhaustive]
    Setting {
        /// As it was given.
        setting: String,
        /// What is wrong with it.
        message: String,
    },
}

impl Error {
    pub(crate) fn invalid(kind: &'static str, path: Option<&Path>, finding: Finding) -> Self {
        Self::Invalid { kind, path: path.map(Path::to_owned), finding: Box::new(finding) }
    }

    /// Fails if there is nothing at `path`.
    pub(crate) fn require(path: &Path) -> Result<std::fs::Metadata, Self> {
        std::fs::metadata(path).map_err(|cause| Self::Path { path: path.to_owned(), cause })
    }
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn offer(known: &[String]) -> String {
    match known {
        [] => "it holds one level, which has no name".to_owned(),
        _ => format!("it has {}", listed(known.iter().map(|name| quoted(name)))),
    }
}
