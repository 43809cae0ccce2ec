//! Which tiles and objects are things, and the settings that their properties give them.
//!
//! Other games have switches, ids and speeds of their own. So unless a level states a thing, in a
//! way that only Tilehop reads, names and properties are only tried, and never cause an error.

use tilehop_core::Thing;

use super::hint::{Claim, Hint, KIND_KEYS};
use super::{Painter, movers};
use crate::editor::labels::{Labels, Value, is_called};
use crate::editor::words::{self, Role};
use crate::finding::{Code, Finding, quoted};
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

pub(super) struct Remark {
    finding: Finding,
    /// Nothing but a word says that it behaves as ours does.
    could_help: bool,
}

/// `thing` with the settings among some labels' properties, later ones winning, and how many there were.
fn with_properties(mut thing: Thing, sources: &[&Labels]) -> Result<(Thing, usize), String> {
    let mut count = 0;
    for key in thing.keys() {
        let name = key.replace(['_', '-'], "");
        let mut values = sources.iter().rev().filter_map(|labels| labels.get(&[&name]));
        let Some((value, text)) = values.find_map(|value| Some((value, value.written()?))) else {
            continue;
        };
        let flag = value.truth().filter(|_| has_flag(thing, key));
        thing.set(key, &flag.map_or(text, |flag| flag.to_string())).map_err(|e| e.to_string())?;
        count += 1;
    }
    Ok((thing, count))
}

/// A property that says nothing to us, and so shows that its owner is another game's.
fn foreign_property<'a>(meaning: &Meaning, sources: &[&'a Labels]) -> Option<&'a str> {
    let keys = meaning.settable().into_iter().flat_map(|thing| thing.keys());
    let keys: Vec<_> = keys.map(|key| key.replace(['_', '-'], "")).collect();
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
        // A layer's properties speak only for what the layer or a legend has said to be a thing.
        let sources = &sources[usize::from(is_named)..];
        let is_plain = !meaning.is_mechanic();
        let has_properties = sources.iter().any(|labels| !labels.properties.is_empty());
        if is_plain && !(has_properties && self.tries_names) {
            return Reading::default();
        }
        let thing = meaning.settable();
        let word = thing.map_or_else(|| meaning.to_string(), |thing| thing.name().to_owned());
        let settled = thing.map_or(Ok((meaning, 0)), |thing| {
            let (thing, count) = with_properties(thing, sources)?;
            Ok((meaning.with_settings(thing)?, count))
        });
        let remark = |code, message: String, help: String, could_help| {
            Some(Remark { finding: Finding::new(code, message).with_help(help), could_help })
        };
        let declined = |why: &str| {
            let (message, help) = if is_plain {
                let help = format!(
                    "write them in its meaning, as in \"{word} key=value\", if they are for Tilehop"
                );
                (format!("the properties of {} are passed over: {why}", subject()), help)
            } else {
                let help = format!("give it the property tilehop = \"{word}\" if it is one");
                (format!("{} is not taken for Tilehop's {word}: {why}", subject()), help)
            };
            Reading { meaning: None, remark: remark(Code::Guessed, message, help, !is_plain) }
        };
        let foreign = is_named.then(|| foreign_property(&meaning, sources)).flatten();
        let lacks_id = |thing: Thing| has_key(&thing, "id") && thing.id().is_empty();
        let has_path = || sources.last().is_some_and(|own| movers::has_path(own));
        match (settled, foreign) {
            (Ok((meaning, _)), _) if !meaning.is_mechanic() => Reading::default(),
            // A saw with no path is spikes, or a moving hazard that is left out.
            _ if is_named && meaning.mover.is_some() && !has_path() => Reading::default(),
            (_, Some(name)) => declined(&format!("it has the property {}", quoted(name))),
            (Err(fault), _) if self.survey.states_things => {
                let (message, help) = (format!("{}: {fault}", subject()), "correct that property");
                Reading {
                    meaning: None,
                    remark: remark(Code::Unreadable, message, help.into(), false),
                }
            }
            (Err::<_, String>(fault), _) => declined(&fault),
            (Ok((meaning, _)), _) if self.survey.states_things => {
                Reading { meaning: Some(meaning), remark: None }
            }
            (Ok((meaning, _)), _) if meaning.thing.is_some_and(lacks_id) => {
                declined("it has no id")
            }
            (Ok((meaning, settings)), _) => {
                self.has_tried.set(true);
                let by = if is_plain { "properties" } else { "name" };
                let message = format!("{} is taken for Tilehop's {word}, by its {by}", subject());
                let help = format!(
                    "say so in a legend or a property tilehop, with a setting if it has one: \"{meaning}\""
                );
                Reading {
                    meaning: Some(meaning),
                    remark: remark(Code::Guessed, message, help, settings == 0),
                }
            }
        }
    }

    pub(super) fn tell(&mut self, remark: Remark, cell: Option<tilehop_core::Cell>) {
        let Remark { mut finding, could_help } = remark;
        if could_help {
            self.draft.report.could_help(&finding.message);
        }
        finding.cell = cell;
        match cell {
            _ if finding.code == Code::Guessed => self.draft.report.once(finding),
            Some(cell) => {
                self.draft.report.add(finding.within(&self.draft.locator.locate(cell).to_string()))
            }
            None => self.draft.report.add(finding),
        }
    }
}
