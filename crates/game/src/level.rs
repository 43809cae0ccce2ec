//! A level that is known to be playable.

use crate::Error;
use crate::notices::printable_lines;
use std::path::Path;
use std::sync::Arc;
use tilehop_core::{Buttons, Script, Status, World};
use tilehop_formats::{Finding, LevelFile, Loader, Severity};
use tilehop_runtime::Theme;

/// No best run is longer, so a longer one in a save is not worth the wait of playing through.
const LONGEST_RUN: u32 = 1_000_000;

pub(crate) struct Level {
    pub(crate) world: World,
    pub(crate) title: String,
    pub(crate) theme: Theme,
    /// The level as read, for its art, its signs and its editor's coordinates.
    pub(crate) read: tilehop_formats::Level,
}

impl Level {
    /// The file's first level, or all that is wrong with it.
    pub(crate) fn first_of(file: LevelFile) -> Result<Arc<Self>, Error> {
        match file.levels.into_iter().next() {
            Some(read) => Self::of(&file.path, read),
            None => Err(Error::Level(printable_lines(&format!(
                "{} holds no level",
                file.path.display()
            )))),
        }
    }

    pub(crate) fn of(path: &Path, mut read: tilehop_formats::Level) -> Result<Arc<Self>, Error> {
        let errors = read.findings.iter().filter(|finding| finding.severity == Severity::Error);
        let errors: Vec<String> = errors.map(|finding| describe(path, &read, finding)).collect();
        let Some(world) = read.world.take().filter(|_| errors.is_empty()) else {
            return Err(Error::Level(printable_lines(&errors.join("\n"))));
        };
        let stem = || path.file_stem().unwrap_or_default().display().to_string();
        let title = read.title.clone().or_else(|| read.name.clone()).unwrap_or_else(stem);
        let theme = read.look.theme.as_deref().and_then(Theme::from_name).unwrap_or_default();
        Ok(Arc::new(Self { world, title, theme, read }))
    }

    pub(crate) fn from_text(loader: &Loader, name: &str, text: &str) -> Result<Arc<Self>, Error> {
        Self::first_of(loader.load_text(&format!("{name}.map"), text).map_err(Error::bad_call)?)
    }

    /// The stage behind a menu.
    pub(crate) fn set_piece(text: &'static str) -> Arc<Self> {
        Self::from_text(&Loader::default(), "set piece", text).expect("the built-in maps are valid")
    }

    pub(crate) fn coin_count(&self) -> u32 {
        self.world.stage().coin_count() as u32
    }

    pub(crate) fn tick_rate(&self) -> u32 {
        self.world.tuning().tick_rate()
    }

    /// If `script` wins, the part of it that is on the clock. A run that was saved when the clock
    /// did not wait for the first input keeps its idle start only if it cannot win without it.
    pub(crate) fn timed_part(&self, script: &Script) -> Option<Script> {
        let prompt = script.iter().skip_while(|&buttons| !starts_the_clock(buttons));
        let is_worth_playing = script.ticks() <= LONGEST_RUN;
        is_worth_playing
            .then(|| self.up_to_win(prompt).or_else(|| self.up_to_win(script.iter())))?
    }

    fn up_to_win(&self, input: impl Iterator<Item = Buttons>) -> Option<Script> {
        let (mut state, mut played) = (self.world.start(), Script::new());
        for buttons in input {
            self.world.step(&mut state, buttons, &mut |_| {});
            played.push(1, buttons);
            if state.status() == Status::Won {
                return Some(played);
            }
        }
        None
    }
}

/// Run does nothing by itself, so it may be held in readiness.
pub(crate) fn starts_the_clock(buttons: Buttons) -> bool {
    buttons.without(Buttons::RUN) != Buttons::NONE
}

fn describe(path: &Path, level: &tilehop_formats::Level, finding: &Finding) -> String {
    let cell = finding.cell.map(|cell| level.locate(cell).to_string());
    let cell = cell.filter(|it| !finding.message.contains(it)).map(|it| format!(" ({it})"));
    let place = finding.source.as_ref().map(|at| format!(":{}:{}", at.line, at.column));
    let help = finding.help.as_ref().map(|help| format!("; {help}"));
    let (place, help) = (place.unwrap_or_default(), help.unwrap_or_default());
    format!("{}{place}: {}{}{help}", path.display(), finding.message, cell.unwrap_or_default())
}
