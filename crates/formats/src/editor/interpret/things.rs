//! Which tiles and objects are things, and the settings that their properties give them.
//!
//! Other games have switches, ids and speeds of their own. So unless a level states a thing, in a
//! way that only Tilehop reads, names and properties are only tried, and never cause an error.

use tilehop_core::{Feature, Shape};

use super::hint::{Hint, KIND_KEYS};
use super::movers;
use crate::assumption::{Assumption, AssumptionKind as Kind};
use crate::editor::decision::{Decision, Remark};
use crate::editor::labels::{Labels, Value, is_called};
use crate::editor::words::{self, Role};
use crate::finding::quoted;
use crate::meaning::Meaning;
use crate::meaning::things::{has_flag, has_key};

/// Words in the properties of a goal that say only where the player goes next.
const LEADS_TO: &str = "next, level, map, scene, target, destination, to";

/// What may make something one of our things.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trust {
    Names,
    Statements,
}

/// The labels that speak for one tile or object.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub layer: &'a Labels,
    pub own: &'a Labels,
    /// The settings that its meaning takes from its properties, in tiles.
    pub given: &'a Labels,
}

/// The settings of a hint's meaning that wait for the one that it is given to.
pub(super) fn given(hint: &Hint, own: &Labels, tile_size: f64, decision: &mut Decision) -> Labels {
    let mut given = Labels::default();
    let property = |name: &str| own.named(name)?.written();
    for (key, value) in hint.exact.iter().flat_map(|it| it.settings(tile_size, property)) {
        match value {
            Ok(value) => given.set(key, Value::from_text(&value)),
            Err(name) => {
                let (subject, property) = (&decision.subject, quoted(&name));
                let message =
                    format!("{subject} has no property {property}, so it has the usual {key}");
                let help = format!("add a line for those that have it, as in \"NAME[{name}]\"");
                decision.assume(Assumption::new(Kind::Setting, message, help));
            }
        }
    }
    given
}

/// The keys of a meaning's thing that it leaves to properties, and the names that those have.
fn open_keys(meaning: &Meaning) -> impl Iterator<Item = (&'static str, String)> {
    let keys = meaning.settable().into_iter().flat_map(|thing| thing.keys()).zip(0..u8::BITS);
    let open = keys.filter(|(_, at)| meaning.given >> at & 1 == 0);
    open.map(|(key, _)| (key, key.replace(['_', '-'], "")))
}

/// A meaning with the settings among some labels' properties, earlier ones winning.
fn with_properties(meaning: &Meaning, sources: &[&Labels]) -> Result<Meaning, String> {
    let Some(mut thing) = meaning.settable() else { return Ok(*meaning) };
    for (key, name) in open_keys(meaning) {
        let Some(value) = sources.iter().find_map(|labels| labels.named(&name)) else { continue };
        let flag = value.truth().filter(|_| has_flag(thing, key)).map(|flag| flag.to_string());
        let text = flag.or_else(|| value.written()).unwrap_or_default();
        thing.set(key, &text).map_err(|error| error.to_string())?;
    }
    meaning.with_settings(thing)
}

/// The properties that say nothing to us, and so show that their owner is another game's.
fn foreign_properties<'a>(
    meaning: &'a Meaning,
    own: &'a Labels,
) -> impl Iterator<Item = &'a (String, Value)> {
    let keys: Vec<_> = open_keys(meaning).map(|(_, name)| name).chain(["tilehop".into()]).collect();
    let is_ours = move |name: &str, value: &Value| {
        let mut known = keys.iter().map(String::as_str).chain(KIND_KEYS.iter().copied());
        *value == Value::Nothing
            || known.any(|key| is_called(name, key))
            || words::role(name) == Some(Role::Collision)
            || (meaning.mover.is_some() && movers::is_about_a_route(name, value))
    };
    own.properties.iter().filter(move |(name, value)| !is_ours(name, value))
}

/// A property that we do not read, and that could switch a goal, a key, a hazard or a wall off.
pub(super) fn doubtful_property(meaning: &Meaning, own: &Labels) -> Option<String> {
    let is_doubtful = |name: &str, value: &Value| {
        let is_word = words::role(name).is_some();
        let confirms = is_word
            && words::is_one_word(name)
            && value.number().is_none()
            && value.truth() != Some(false);
        match meaning.feature() {
            Some(Feature::Goal) => !confirms && !words::have(&words::split(name), LEADS_TO),
            Some(Feature::Key | Feature::Spikes) => !confirms,
            // Ground has many numbers and texts, for its sound and its look.
            None if meaning.tile.shape != Shape::Empty => {
                !is_word && matches!(value, Value::Flag(true) | Value::Reference(_))
            }
            _ => false,
        }
    };
    if own.properties.is_empty() {
        return None;
    }
    let mut unread = foreign_properties(meaning, own);
    unread.find(|(name, value)| is_doubtful(name, value)).map(|(name, _)| quoted(name))
}

/// The meaning that is stated, or that a name is tried as, with its settings. `is_strict` says that
/// the level was made for Tilehop.
pub(super) fn settle(
    hint: &Hint,
    Sources { layer, own, given }: Sources,
    (trust, is_strict): (Trust, bool),
    decision: &mut Decision,
) -> Option<Meaning> {
    let (stated, is_given) = (hint.stated().copied(), !given.properties.is_empty());
    let meaning = stated.as_ref().or(hint.named.as_deref().filter(|_| trust == Trust::Names))?;
    let (is_named, is_plain) = (stated.is_none(), !meaning.is_mechanic());
    let has_properties = !(layer.properties.is_empty() && own.properties.is_empty());
    // A saw with no path is spikes, or a moving hazard that is left out.
    if (is_plain && !is_given && !(has_properties && trust == Trust::Names))
        || (is_named && meaning.mover.is_some() && !movers::has_path(own))
    {
        return stated;
    }
    // A layer's properties speak only for what is stated to be a thing.
    let settled = with_properties(meaning, &[given, own, layer][..if is_named { 2 } else { 3 }]);
    if settled.as_ref().is_ok_and(|settled| !settled.is_mechanic()) {
        return stated;
    }
    let word = meaning.settable().map_or_else(|| meaning.to_string(), |thing| thing.name().into());
    let foreign = foreign_properties(meaning, own).next().filter(|_| !is_given);
    let (subject, foreign) = (decision.subject.clone(), foreign.map(|(name, _)| quoted(name)));
    let why_not = match (settled, foreign) {
        (_, Some(name)) if is_named => format!("it has the property {name}"),
        (Err(fault), _) if is_strict || is_given => {
            decision.remarks.push(Remark::Fault(format!("{subject}: {fault}")));
            return stated;
        }
        (Err(fault), _) => fault,
        (Ok(meaning), unread) if is_strict || is_given => {
            let note =
                |name| Remark::Note(format!("the property {name} of {subject} is passed over"));
            decision.remarks.extend(unread.map(note));
            return Some(meaning);
        }
        (Ok(meaning), _)
            if meaning.thing.is_some_and(|it| has_key(&it, "id") && it.id().is_empty()) =>
        {
            "it has no id".to_owned()
        }
        (Ok(meaning), _) => {
            let by = if is_plain { "properties" } else { "name" };
            let message = format!("{subject} is taken for Tilehop's {word}, by its {by}");
            let help = format!("if that is right, give one the property tilehop = \"{meaning}\"");
            decision.assume(Assumption::new(Kind::Meaning, message, help));
            decision.is_tried = true;
            return Some(meaning);
        }
    };
    let help = format!("if it is for Tilehop, give it the property tilehop = \"{word} KEY=VALUE\"");
    decision.assume(match is_plain {
        true => Assumption::new(
            Kind::Setting,
            format!("the properties of {subject} are passed over: {why_not}"),
            help,
        ),
        false => Assumption::new(
            Kind::Meaning,
            format!("{subject} is not taken for Tilehop's {word}: {why_not}"),
            help,
        ),
    });
    stated
}
