//! `tilehop init`.

use std::io::Write;

use tilehop_formats::draft_legend;

use crate::arguments::Init;
use crate::output::{Output, count, shown};
use crate::{Error, Outcome, Result};

pub fn run(Init { folder }: &Init, out: &mut Output<'_>) -> Result<Outcome> {
    if folder.is_file() {
        return Err(Error::Usage(format!(
            "{} is a file; name the folder that it is in",
            folder.display()
        )));
    }
    // A new legend would also hide one in a folder above.
    let above = folder
        .canonicalize()
        .into_iter()
        .flat_map(|it| it.ancestors().map(ToOwned::to_owned).collect::<Vec<_>>());
    let mut legends = above.flat_map(|it| ["legend.toml", "legend.json"].map(|name| it.join(name)));
    if let Some(legend) = legends.find(|it| it.symlink_metadata().is_ok()) {
        let message =
            format!("{} is there already; edit it, or move it away first", legend.display());
        return Err(Error::Usage(message));
    }
    let (text, path) = (draft_legend(folder)?, folder.join("legend.toml"));
    let write = || {
        let mut draft =
            tempfile::Builder::new().make_in(folder, |it| std::fs::File::create_new(it))?;
        draft.write_all(text.as_bytes())?;
        draft.persist_noclobber(&path).map_err(|failure| failure.error)
    };
    write().map_err(Error::writing(&path))?;
    let guesses = count(text.matches("   # GUESS: ").count(), "line");
    out.line(format_args!("wrote {}, with {guesses} marked GUESS", shown(&path)));
    out.line(format_args!(
        "correct and confirm those, then run: tilehop validate {}",
        shown(folder)
    ));
    Ok(Outcome::Passed)
}
