//! Which tiles and objects are things, and the settings that their properties give them.
//!
//! Other games have switches, ids and speeds of their own. So unless a level states a thing, in a
//! way that only Tilehop reads, names and properties are only tried, and never cause an error.

use tilehop_core::{Cell, Thing};

use super::hint::{Claim, Hint, KIND_KEYS};
use super::{Painter, movers};
use crate::editor::labels::{Labels, Value, is_called};
use crate::editor::words::{self, Role};
use crate::finding::{Finding, quoted};
use crate::meaning::Meaning;
use crate::meaning::things::{has_flag, has_key};

/// What a closer look at a tile or an object gave.
#[derive(Default)]
pub(super) struct Reading {
    /// What it is, in place of what its hint says.
    pub meaning: Option<Meaning>,
    /// For the author, once it has a cell.
    pub remark: Option<Remark>,
}

pub(super) enum Remark {
    Note(String),
    /// `could_help` says that nothing but a word shows it to behave as ours does.
    Guess {
        message: String,
        help: String,
        could_help: bool,
    },
    Fault(String),
}

/// The keys of a meaning's thing that it leaves to properties, and the names that those have.
fn open_keys(meaning: &Meaning) -> impl Iterator<Item = (&'static str, String)> {
    let keys = meaning.settable().into_iter().flat_map(|thing| thing.keys()).zip(0..u8::BITS);
    let open = keys.filter(|(_, at)| meaning.given >> at & 1 == 0);
    open.map(|(key, _)| (key, key.replace(['_', '-'], "")))
}

/// A meaning with the settings among some labels' properties, later ones winning, and how many there were.
fn with_properties(meaning: &Meaning, sources: &[&Labels]) -> Result<(Meaning, usize), String> {
    let (Some(mut thing), mut count) = (meaning.settable(), 0) else { return Ok((*meaning, 0)) };
    for (key, name) in open_keys(meaning) {
        let mut values = sources.iter().rev().filter_map(|labels| labels.get(&[&name]));
        let Some((value, text)) = values.find_map(|value| Some((value, value.written()?))) else {
            continue;
        };
        let flag = value.truth().filter(|_| has_flag(thing, key));
        let text = flag.map_or(text, |flag| flag.to_string());
        thing.set(key, &text).map_err(|error| error.to_string())?;
        count += 1;
    }
    Ok((meaning.with_settings(thing)?, count))
}

/// A property that says nothing to us, and so shows that its owner is another game's.
fn foreign_property<'a>(meaning: &Meaning, sources: &[&'a Labels]) -> Option<&'a str> {
    let keys: Vec<_> = open_keys(meaning).map(|(_, name)| name).chain(["tilehop".into()]).collect();
    let is_ours = |name: &str, value: &Value| {
        let mut known = keys.iter().map(String::as_str).chain(KIND_KEYS.iter().copied());
        *value == Value::Nothing
            || known.any(|key| is_called(name, key))
            || words::role(name) == Some(Role::Collision)
            || (meaning.mover.is_some() && movers::is_about_a_route(name, value))
    };
    let mut all = sources.iter().flat_map(|labels| &labels.properties);
    all.find(|(name, value)| !is_ours(name, value)).map(|(name, _)| name.as_str())
}

impl Painter<'_> {
    /// `sources` are the labels of its layer, then those of its tile and its own.
    pub(super) fn read(
        &self,
        hint: &Hint,
        sources: &[&Labels],
        subject: impl Fn() -> String,
    ) -> Reading {
        let (meaning, is_named) = match (hint.claim, hint.named.as_deref()) {
            (Some(Claim::Exact(meaning)), _) => (meaning, false),
            (_, Some(&meaning)) if self.tries_names => (meaning, true),
            _ => return Reading::default(),
        };
        let is_plain = !meaning.is_mechanic();
        let has_properties = sources.iter().any(|labels| !labels.properties.is_empty());
        if is_plain && !(has_properties && self.tries_names) {
            return Reading::default();
        }
        // A saw with no path is spikes, or a moving hazard that is left out.
        let (own, has_path) =
            (&sources[1..], sources.last().is_some_and(|own| movers::has_path(own)));
        if is_named && meaning.mover.is_some() && !has_path {
            return Reading::default();
        }
        // A layer's properties speak only for what is stated to be a thing.
        let settled = with_properties(&meaning, if is_named { own } else { sources });
        if settled.as_ref().is_ok_and(|(settled, _)| !settled.is_mechanic()) {
            return Reading::default();
        }
        let word =
            meaning.settable().map_or_else(|| meaning.to_string(), |thing| thing.name().into());
        let declined = |why: &str| (None, Some(Remark::declined(&subject(), &word, why, is_plain)));
        let lacks_id = |thing: Thing| has_key(&thing, "id") && thing.id().is_empty();
        let is_strict = self.survey.states_things;
        let (meaning, remark) = match (settled, foreign_property(&meaning, own).map(quoted)) {
            (_, Some(name)) if is_named => declined(&format!("it has the property {name}")),
            (Err(fault), _) if is_strict => {
                (None, Some(Remark::Fault(format!("{}: {fault}", subject()))))
            }
            (Err(fault), _) => declined(&fault),
            (Ok((meaning, _)), unread) if is_strict => {
                let note = |name| format!("the property {name} of {} is passed over", subject());
                (Some(meaning), unread.map(note).map(Remark::Note))
            }
            (Ok((meaning, _)), _) if meaning.thing.is_some_and(lacks_id) => {
                declined("it has no id")
            }
            (Ok((meaning, settings)), _) => {
                self.has_tried.set(true);
                let by = if is_plain { "properties" } else { "name" };
                let guess = Remark::Guess {
                    message: format!("{} is taken for Tilehop's {word}, by its {by}", subject()),
                    help: format!(
                        "if that is right, give one the property tilehop = \"{meaning}\""
                    ),
                    could_help: settings == 0,
                };
                (Some(meaning), Some(guess))
            }
        };
        Reading { meaning, remark }
    }

    pub(super) fn tell(&mut self, remark: Remark, cell: Option<Cell>) {
        let report = &mut self.draft.report;
        match remark {
            Remark::Note(note) => report.note(note),
            Remark::Guess { message, help, could_help } => {
                if could_help {
                    report.could_help(&message);
                }
                report.guess(message, help, cell);
            }
            Remark::Fault(message) => {
                let help = "correct the property, or write that setting in the meaning";
                let finding = Finding { cell, ..Finding::unreadable(message).with_help(help) };
                let place = cell.map(|cell| self.draft.locator.locate(cell).to_string());
                report.add(place.iter().fold(finding, |finding, place| finding.within(place)));
            }
        }
    }
}

impl Remark {
    /// That `subject` is not read as our `word`; or, if that is a plain tile, not with settings.
    fn declined(subject: &str, word: &str, why: &str, is_plain: bool) -> Self {
        let (message, help) = if is_plain {
            (
                format!("the properties of {subject} are passed over: {why}"),
                format!(
                    "if they are for Tilehop, give it the property tilehop = \"{word} KEY=VALUE\""
                ),
            )
        } else {
            (
                format!("{subject} is not taken for Tilehop's {word}: {why}"),
                format!("give it the property tilehop = \"{word}\" if it is one"),
            )
        };
        Self::Guess { message, help, could_help: !is_plain }
    }
}
