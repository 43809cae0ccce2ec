//! `tilehop new`.

use std::fs;

use tilehop_formats::replace_file;

use crate::arguments::New;
use crate::output::{Output, shown};
use crate::{Error, Outcome, Result};

const FILES: [(&str, &str); 6] = [
    ("README.md", include_str!("readme.txt")),
    ("levels/01-first-hops.map", include_str!("first-hops.txt")),
    ("levels/02-up-and-over.map", include_str!("up-and-over.txt")),
    ("levels/legend.toml", include_str!("legend.txt")),
    (".github/workflows/levels.yml", include_str!("workflow.txt")),
    (".gitignore", "/report/\n"),
];

pub fn run(New { folder }: &New, out: &mut Output<'_>) -> Result<Outcome> {
    let paths = FILES.map(|(name, text)| (folder.join(name), text));
    // What a failed run left behind is no obstacle.
    let is_taken = |(path, text): &&(std::path::PathBuf, &str)| {
        path.symlink_metadata().is_ok() && fs::read(path).ok().as_deref() != Some(text.as_bytes())
    };
    if let Some((path, _)) = paths.iter().find(is_taken) {
        let path = path.display();
        return Err(Error::Usage(format!("{path} is there already; name a new or empty folder")));
    }
    for (path, text) in &paths {
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| replace_file(path, text.as_bytes())).map_err(Error::writing(path))?;
        out.line(format_args!("wrote {}", shown(path)));
    }
    let levels = shown(&folder.join("levels"));
    out.line(format_args!("play them:  tilehop-minifb {levels}"));
    out.line(format_args!("prove them: tilehop validate {levels}"));
    Ok(Outcome::Passed)
}
