//! The folder that `--out` fills: replays, pictures and `index.html`.

mod html;
mod picture;

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tilehop_core::{Buttons, Script, Status, World};
use tilehop_formats::{Level, replace_file};
use tilehop_runtime::encode_png;
use tilehop_solver::{Report, Verdict};

pub use picture::scene_for;

use crate::checked::Checked;
use crate::finding::{SKIP, SOFT_LOCK};
use crate::game::Game;
use crate::{Error, Result};

/// Lists the files that we wrote. No other is ever replaced: `cave.png` may be the level's tileset.
const LIST: &str = ".tilehop-report";

/// The findings that have replays, and what those are called.
const REPLAYS: [(&str, &str); 2] = [(SOFT_LOCK, "trap"), (SKIP, "skip")];
/// How long a trap's replay goes on in the trap.
const SECONDS_OF_REST: u32 = 3;

pub struct Folder {
    path: PathBuf,
    /// What each level file's results are called. It depends on the list alone, not on which job
    /// ends first.
    stems: HashMap<PathBuf, String>,
    ours: Mutex<(HashSet<String>, File)>,
}

impl Folder {
    pub fn open(path: &Path, files: &[PathBuf]) -> Result<Self> {
        fs::create_dir_all(path).map_err(Error::writing(path))?;
        let list = path.join(LIST);
        let ours = File::options().read(true).append(true).create(true).open(&list).and_then(
            |mut file| {
                let mut bytes = Vec::new();
                file.read_to_end(&mut bytes)?;
                // A full disk may have cut the last name short.
                if bytes.last().is_some_and(|&last| last != b'\n') {
                    file.write_all(b"\n")?;
                }
                Ok((String::from_utf8_lossy(&bytes).lines().map(str::to_owned).collect(), file))
            },
        );
        let stems = files.iter().cloned().zip(distinct(names_of(files))).collect();
        Ok(Self {
            path: path.to_owned(),
            stems,
            ours: Mutex::new(ours.map_err(Error::writing(&list))?),
        })
    }

    /// The stem of each level of a file: `cave`, or `world.Forest` where it holds several.
    pub fn stems(&self, file: &Path, levels: &[Level]) -> Vec<String> {
        let stem = &self.stems[file];
        match levels {
            [_] => vec![stem.clone()],
            _ => distinct(levels.iter().map(|level| level.name.as_deref().unwrap_or_default()))
                .map(|level| format!("{stem}.{level}"))
                .collect(),
        }
    }

    /// Writes a level's replays and picture, and notes in `checked` where they are. What an earlier
    /// run wrote and is no longer true, such as a mended trap's replay, is removed.
    pub fn add(
        &self,
        stem: &str,
        (game, level): (&dyn Game, &Level),
        report: Option<&Report>,
        quick: bool,
        checked: &mut Checked,
    ) -> Result<()> {
        let numbered = |kind: &str, number: usize| format!("{stem}.{kind}{number}.replay");
        let (win, picture) = (format!("{stem}.replay"), format!("{stem}.png"));
        if let (Some(world), Some(report)) = (&level.world, report) {
            let save = |name: &str, script: Script| {
                self.write(name, game.record(world, script).to_string().as_bytes())
            };
            if let Verdict::Finishable(script) = &report.verdict {
                checked.replay = Some(save(&win, script.clone())?);
            }
            for (code, kind) in REPLAYS {
                let findings = checked.findings.iter_mut().filter(|finding| finding.code == code);
                for (number, finding) in (1..).zip(findings) {
                    let script = finding.script.clone().map(|it| with_rest(game, world, it));
                    finding.replay =
                        script.map(|it| save(&numbered(kind, number), it)).transpose()?;
                }
            }
            if let Some(frame) = picture::draw(level, (game, world), report, checked, quick) {
                let png = encode_png(&frame).map_err(Error::writing(&self.path.join(&picture)))?;
                checked.picture = Some(self.write(&picture, &png)?);
            }
        }
        let old_replays = REPLAYS.into_iter().flat_map(|(code, kind)| {
            let count = checked.with_code(code).filter(|finding| finding.replay.is_some()).count();
            (count + 1..).map(move |it| numbered(kind, it)).take_while(|name| self.is_ours(name))
        });
        let unused = [(win, &checked.replay), (picture, &checked.picture)]
            .into_iter()
            .filter(|it| it.1.is_none());
        unused.map(|it| it.0).chain(old_replays).try_for_each(|old| self.remove(&old))
    }

    pub fn write_index(&self, levels: &[Checked], game: &dyn Game) -> Result<PathBuf> {
        self.write("index.html", html::page(levels, game.has_rules()).as_bytes())
    }

    fn is_ours(&self, name: &str) -> bool {
        self.ours.lock().unwrap_or_else(PoisonError::into_inner).0.contains(name)
    }

    fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        match self.is_ours(name).then(|| fs::remove_file(&path)) {
            Some(Err(error)) if error.kind() != ErrorKind::NotFound => {
                Err(Error::writing(&path)(error))
            }
            _ => Ok(()),
        }
    }

    /// A file is listed before it is there, and then put there whole. So a run that fails leaves
    /// nothing that the next would refuse.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.path.join(name);
        let claim = || {
            let (names, list) = &mut *self.ours.lock().unwrap_or_else(PoisonError::into_inner);
            match (names.contains(name), path.symlink_metadata()) {
                // A link must not be written through.
                (true, Ok(there)) if there.is_symlink() => fs::remove_file(&path),
                (true, _) => Ok(()),
                (false, Ok(_)) => Err(io::Error::other(
                    "a file that is not from an earlier report is there; move it, or choose another --out",
                )),
                (false, Err(_)) => list
                    .write_all(format!("{name}\n").as_bytes())
                    .map(|()| _ = names.insert(name.to_owned())),
            }
        };
        claim().and_then(|()| replace_file(&path, bytes)).map_err(Error::writing(&path))?;
        Ok(path)
    }
}

/// A run that does not win, and then a wait that is long enough to see where it ends. It ends alive.
fn with_rest(game: &dyn Game, world: &World, script: Script) -> Script {
    let (rest, mut ticks, mut alive) = (SECONDS_OF_REST * world.tuning().tick_rate(), 0, 0_u32);
    game.play(world, &script.clone().then(rest, Buttons::NONE), &mut |state, _| {
        ticks += 1;
        alive = if state.status() == Status::Playing { ticks } else { alive };
    });
    let wait = alive.saturating_sub(script.ticks());
    script.then(wait, Buttons::NONE)
}

/// Each file's name, after that of its folder where others have the same.
fn names_of(files: &[PathBuf]) -> impl Iterator<Item = String> {
    let stem = |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut uses = HashMap::<String, usize>::new();
    files.iter().for_each(|file| *uses.entry(stem(file)).or_default() += 1);
    files.iter().map(move |file| match file.parent().and_then(Path::file_name) {
        Some(folder) if uses[&stem(file)] > 1 => format!("{}-{}", folder.display(), stem(file)),
        _ => stem(file),
    })
}

/// A file name for each text: safe on every system, without dots, and distinct in any letter case.
fn distinct(texts: impl Iterator<Item = impl AsRef<str>>) -> impl Iterator<Item = String> {
    let mut taken = HashMap::<String, usize>::new();
    texts.map(move |text| {
        let text = text.as_ref();
        let safe = |character: char| {
            if character.is_alphanumeric() || "-_".contains(character) { character } else { '_' }
        };
        let base: String = text[..text.floor_char_boundary(100)].chars().map(safe).collect();
        let base = if base.is_empty() { "level".to_owned() } else { base };
        let mut name = base.clone();
        while taken.contains_key(&name.to_lowercase()) {
            let copies = taken.entry(base.to_lowercase()).or_default();
            *copies += 1;
            name = format!("{base}-{copies}");
        }
        taken.insert(name.to_lowercase(), 1);
        name
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_are_safe_and_never_the_same() {
        let texts = ["pit", "PIT", "pit-2", "pit", "../a.b", "", "洞窟"];
        let names: Vec<String> = super::distinct(texts.into_iter()).collect();
        assert_eq!(names, ["pit", "PIT-2", "pit-2-2", "pit-3", "___a_b", "level", "洞窟"]);
    }
}
