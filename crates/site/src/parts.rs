//! What a game needs besides its program: levels with their art, sprite sheets and glyphs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tilehop_formats::{Files, Level, Loader, Severity, find_levels};
use tilehop_runtime::Art;

/// Each part's kind, name and bytes.
#[derive(Default)]
pub struct Parts(pub Vec<(&'static str, String, Vec<u8>)>);

impl Parts {
    pub fn gather(levels: Option<&Path>, sheets: Option<&Path>) -> Result<Self> {
        let (mut parts, mut words) = (Self::default(), String::new());
        let art = sheets.map_or_else(|| Ok(Art::builtin()), |folder| Art::load(folder, 32))?;
        for entry in sheets.map(fs::read_dir).transpose()?.into_iter().flatten() {
            let (name, path) = entry.map(|it| (it.file_name().display().to_string(), it.path()))?;
            if tilehop_assets::SHEETS.iter().any(|sheet| sheet.file.eq_ignore_ascii_case(&name)) {
                parts.0.push(("sheet", name, fs::read(path)?));
            }
        }
        match levels {
            Some(folder) => parts.add_levels(folder, &mut words)?,
            None => words
                .extend(tilehop_maps::CAMPAIGN.iter().flat_map(|it| it.levels).map(|it| it.text)),
        }
        parts.0.push(("glyphs", String::new(), art.font().pack(&words)));
        Ok(parts)
    }

    /// Takes only the files that the levels are read from, so nothing private is published by chance.
    fn add_levels(&mut self, folder: &Path, words: &mut String) -> Result<()> {
        let (loader, mut paths, mut playable) =
            (Loader::default().with_art(true), BTreeSet::new(), Vec::new());
        for path in find_levels(folder)? {
            let file = loader.load(&path)?;
            for level in &file.levels {
                if let Some(error) = level.findings.iter().find(|it| it.severity == Severity::Error)
                {
                    bail!("{}: {error}", path.display());
                }
                words.extend(level.title.iter().chain(&level.name).map(String::as_str));
                words.extend(level.look.signs.iter().map(|sign| sign.text.as_str()));
                playable.extend(identity(level));
            }
            paths.extend(file.files.iter().filter(|it| it.is_file()).filter_map(|it| direct(it)));
        }
        ensure!(!playable.is_empty(), "no level in {} has a goal", folder.display());
        // A tileset or a legend may lie above the folder. The folder's own name heads its levels.
        let whole = direct(folder).context("the folder has no path")?;
        let top =
            whole.ancestors().skip(1).find(|top| paths.iter().all(|path| path.starts_with(top)));
        let top = top.context("the levels' files are on several drives")?;
        self.0.push(("folder", name_within(top, &whole)?, Vec::new()));
        for path in &paths {
            let name = name_within(top, path)?;
            words.push_str(&name);
            self.0.push((
                "level",
                name,
                fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
            ));
        }
        self.check_levels(playable)
    }

    /// The browser must find in the parts the very levels that were found on disk.
    fn check_levels(&self, mut expected: Vec<Identity>) -> Result<()> {
        let levels = self.0.iter().filter(|part| part.0 == "level");
        let files: Files = levels.map(|(_, name, bytes)| (name, bytes.clone())).collect();
        let (loader, mut found) =
            (Loader::default().with_art(true).with_files(files.clone()), Vec::new());
        for path in files.levels()? {
            found.extend(loader.load(path)?.levels.iter().filter_map(identity));
        }
        [&mut found, &mut expected].into_iter().for_each(|levels| levels.sort_unstable());
        ensure!(
            found == expected,
            "the levels read differently once they are packed: is a file named by a whole path, \
             reached through a link, or in a hidden folder?"
        );
        Ok(())
    }
}

/// The hashes of a level's stage and tuning, and how many findings it has, as for missing art.
type Identity = (u64, u64, usize);

/// None for a level with no goal, which the game leaves out.
fn identity(level: &Level) -> Option<Identity> {
    let world = level.world.as_ref().filter(|world| world.stage().has_goal())?;
    Some((world.stage().checksum(), world.tuning().checksum(), level.findings.len()))
}

/// The whole path with no `..` in it. A file that is a link keeps its own name.
fn direct(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    if path.is_dir() {
        path.canonicalize().ok()
    } else {
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    }
}

/// With `/` between its folders, on every system.
pub fn name_within(folder: &Path, path: &Path) -> Result<String> {
    let parts: Option<Vec<_>> =
        path.strip_prefix(folder)?.iter().map(|part| part.to_str()).collect();
    Ok(parts.with_context(|| format!("the name {} is not text", path.display()))?.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project(files: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    #[test]
    fn it_takes_what_the_levels_need_and_nothing_else() {
        let folder = project(&[
            ("game/legend.toml", "[characters]\nx = 'coin'"),
            ("game/levels/one.map", "+++\nname = '雪'\n+++\nPxG\n###"),
            ("game/levels/diary.md", "private"),
        ]);
        let parts = Parts::gather(Some(&folder.path().join("game/levels")), None).unwrap();
        let names: Vec<_> = parts.0.iter().map(|part| (part.0, part.1.as_str())).collect();
        assert_eq!(
            names,
            [
                ("folder", "levels"),
                ("level", "legend.toml"),
                ("level", "levels/one.map"),
                ("glyphs", "")
            ]
        );
        assert_eq!(parts.0[3].2, Art::builtin().font().pack("雪"));
    }

    #[test]
    fn a_game_that_could_not_be_played_is_refused() {
        for (text, cause) in [("P%G\n###", "a.map"), ("P..\n###", "has a goal")] {
            let error =
                Parts::gather(Some(project(&[("a.map", text)]).path()), None).err().unwrap();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
