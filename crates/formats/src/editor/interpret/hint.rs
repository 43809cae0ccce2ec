//! What the labels on one thing say that it is.

use std::collections::HashMap;
use std::rc::Rc;

use crate::editor::labels::{Labels, Value};
use crate::editor::model::Layer;
use crate::editor::words::{self, Role};
use crate::finding::{Finding, quoted};
use crate::legend::{Legend, Names};
use crate::meaning::{Meaning, Phrase};

/// Properties whose value is a kind of thing.
pub(super) const KIND_KEYS: &[&str] =
    &["type", "kind", "class", "tag", "material", "tiletype", "itemtype", "entitytype"];

const GROUP: &str = "its group's";

#[derive(Clone, Debug, Default)]
pub(super) struct Hint {
    /// From a legend, a `tilehop` property, or a class with settings in it. It leaves no role.
    pub exact: Option<Rc<Phrase>>,
    pub role: Option<Role>,
    /// Whether the label says more than its role, or could well mean something else.
    pub is_loose: bool,
    /// The label that it rests on, to follow "by".
    pub why: String,
    /// It says that it does not collide.
    pub passable: bool,
    pub icy: bool,
    /// What it is if a label that is one of our own words is meant as we mean it.
    pub named: Option<Rc<Meaning>>,
}

impl Hint {
    pub fn exact(phrase: &Phrase, why: &str) -> Self {
        Self { exact: Some(phrase.clone().into()), why: why.to_owned(), ..Self::default() }
    }

    pub fn stated(&self) -> Option<&Meaning> {
        self.exact.as_deref().map(|phrase| &phrase.meaning)
    }

    pub fn is_blank(&self) -> bool {
        self.exact.is_none() && self.role.is_none()
    }

    /// Whether it says no more than that it is there to be looked at.
    pub fn is_scenery(&self) -> bool {
        matches!(self.role, Some(Role::Decoration | Role::Harmless))
    }

    /// This hint with that of its layer. What lies in a background may be only a picture of a thing.
    pub fn in_layer(&self, layer: &Self) -> Self {
        let mut hint = self.clone().or(layer);
        if layer.role == Some(Role::Decoration) {
            hint.is_loose |= !hint.is_scenery();
            hint.named = None;
        }
        hint
    }

    /// Whether `other` says more, as this is vague or empty. An exact one beats any role.
    pub fn yields_to(&self, other: &Self) -> bool {
        let is_vaguer = |theirs| self.role.is_none_or(|own| own.yields_to(theirs));
        self.exact.is_none() && (other.exact.is_some() || other.role.is_some_and(is_vaguer))
    }

    pub fn or(self, other: &Self) -> Self {
        let (passable, icy) = (self.passable || other.passable, self.icy || other.icy);
        let named = self.named.clone().or_else(|| other.named.clone());
        let is_confirmed = self.role == other.role && !other.is_loose;
        let best = if self.yields_to(other) { other.clone() } else { self };
        Self { passable, icy, named, is_loose: best.is_loose && !is_confirmed, ..best }
    }
}

/// Reads labels. Names repeat by the thousand, so each is matched against the words once.
pub(super) struct Reader<'a> {
    pub legend: &'a Legend,
    known: HashMap<String, Hint>,
}

impl<'a> Reader<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        Self { legend, known: HashMap::new() }
    }

    fn label(&mut self, text: &str, why: impl FnOnce() -> String) -> Hint {
        // Objects are often numbered, and the numbers mean nothing.
        let stem = text.trim_end_matches(|c: char| !c.is_alphabetic());
        let hint = self.known.get(stem).cloned().unwrap_or_else(|| {
            let role = words::role(stem);
            let hint = Hint {
                role,
                is_loose: role.is_some_and(|role| !words::is_plain(stem, role)),
                icy: words::mentions(stem, Role::Ice),
                named: Meaning::of_name(&words::split(stem)).map(Rc::new),
                ..Hint::default()
            };
            self.known.entry(stem.to_owned()).or_insert(hint).clone()
        });
        Hint { why: hint.role.map(|_| why()).unwrap_or_default(), ..hint }
    }

    /// What one of the legend's tables says of it.
    pub fn in_legend(&self, labels: &Labels, names: &Names) -> Option<Hint> {
        let has = |name: &str, wanted: Option<&str>| match (labels.named(name), wanted) {
            (Some(value), None) => value.truth() != Some(false),
            (value, _) => {
                value.and_then(Value::written).is_some_and(|it| Some(&*it.to_lowercase()) == wanted)
            }
        };
        let phrase = names.get(&labels.name, has).or_else(|| names.get(&labels.class, has))?;
        Some(Hint::exact(phrase, &self.legend.name))
    }

    /// `owner` is whose labels they are, as in "its" or "the layer's".
    pub fn hint(&mut self, labels: &Labels, owner: &str) -> Result<Hint, Finding> {
        let stated = |words: &str, what: &str| {
            let phrase = Phrase::parse(words)
                .map_err(|it| Finding::unreadable(it).within(&format!("the {what}")))?;
            Ok(Hint::exact(&phrase, &format!("{owner} {what}")))
        };
        if let Some(words) = labels.named("tilehop").and_then(Value::text) {
            return stated(words, "property \"tilehop\"");
        }
        let mut hint = Hint::default();
        let kind = labels.get(KIND_KEYS).and_then(Value::text).unwrap_or("");
        let own = [("class", labels.class.as_str()), ("name", &labels.name), ("type", kind)];
        let tags = labels.tags.iter().map(|tag| ("tag", tag.as_str()));
        for (what, text) in own.into_iter().chain(tags).filter(|(_, text)| !text.is_empty()) {
            if what != "name" && Meaning::is_spelled_out(text) {
                return stated(text, &format!("{what} {}", quoted(text)));
            }
            // A note names the thing already, but not its group.
            let is_evident = what == "name" && labels.class.is_empty() && owner != GROUP;
            let mut said = self.label(text, || match is_evident {
                true => format!("{owner} name"),
                false => format!("{owner} {what} {}", quoted(text)),
            });
            // Where there is a class, the name is only what this one is called.
            said.named = said.named.filter(|_| what != "name" || labels.class.is_empty());
            hint = hint.or(&said);
        }
        let (named, is_nameless) =
            (hint.named.take(), labels.class.is_empty() && labels.name.is_empty());
        for (name, value) in &labels.properties {
            let why = || format!("{owner} property {}", quoted(name));
            let mut said = self.label(name, why);
            // An empty text was once the way to say yes, and is now mostly a property left unset.
            said.is_loose |= value.text() == Some("");
            match (said.role, value.truth(), value) {
                (Some(Role::Collision), Some(false), _) => hint.passable = true,
                (Some(Role::Collision), None, Value::Text(kind) | Value::Choice(kind)) => {
                    hint = hint.or(&self.label(kind, why).or(&said));
                }
                // "No collision" is a role of its own; other decorative words in a property say nothing.
                (Some(Role::Decoration), truth, _) => {
                    hint.passable |= truth == Some(true) && words::mentions(name, Role::Collision);
                }
                // An enum may say what a vague thing is, or only what it holds.
                (_, _, Value::Choice(choice))
                    if hint.role.map_or(is_nameless, |it| it == Role::Item) =>
                {
                    let choice = Hint { is_loose: true, ..self.label(choice, why) };
                    hint = if choice.is_scenery() { hint } else { hint.or(&choice) };
                }
                (Some(role), ..) if role.is_a_thing() && !words::is_one_word(name) => {}
                (Some(Role::Hazard), None, Value::Number(0.0..) | Value::Numeral(..))
                | (Some(Role::Slope), None, Value::Text(_) | Value::Choice(_))
                | (_, Some(true), _) => hint = hint.or(&said),
                _ => {}
            }
        }
        Ok(Hint { named, ..hint })
    }

    /// A layer's hint or, failing that, that of a group around it.
    pub fn layer(&mut self, layer: &Layer) -> Result<Hint, Finding> {
        let groups = layer.groups.iter().map(|group| (&**group, GROUP));
        let mut hint = Hint::default();
        for (labels, owner) in [(&layer.labels, "the layer's")].into_iter().chain(groups) {
            let said = self
                .in_legend(labels, &self.legend.layers)
                .map_or_else(|| self.hint(labels, owner), Ok);
            hint = hint
                .or(&said
                    .map_err(|it| it.within(&format!("layer {}", quoted(&layer.labels.name))))?);
        }
        Ok(Hint { named: None, ..hint })
    }
}
