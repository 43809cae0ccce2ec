//! What the labels on one thing say that it is.

use std::collections::HashMap;
use std::rc::Rc;

use tilehop_core::{Feature, Item, Tile};

use crate::editor::labels::{Labels, Value};
use crate::editor::model::Layer;
use crate::editor::words::{self, Role};
use crate::finding::{Finding, quoted};
use crate::legend::{Legend, Names};
use crate::meaning::{Meaning, Mover};

/// Properties whose value is a kind of thing.
pub(super) const KIND_KEYS: &[&str] =
    &["type", "kind", "class", "tag", "material", "tiletype", "itemtype", "entitytype"];

const GROUP: &str = "its group's";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// From a legend, a `tilehop` property, or a class with settings in it.
    Exact(Meaning),
    Role(Role),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Hint {
    pub claim: Option<Claim>,
    /// The label that the claim rests on, to follow "by".
    pub why: String,
    /// It says that it does not collide.
    pub passable: bool,
    pub icy: bool,
    /// What it is if a label that is one of our own words is meant as we mean it.
    pub named: Option<Rc<Meaning>>,
}

impl Hint {
    pub fn exact(meaning: Meaning, legend: &Legend) -> Self {
        Self { claim: Some(Claim::Exact(meaning)), why: legend.name.clone(), ..Self::default() }
    }

    /// This hint with that of its layer. Nothing in a background is taken for a thing by its name.
    pub fn in_layer(&self, layer: &Self) -> Self {
        let mut hint = self.clone().or(layer);
        hint.named = hint.named.filter(|_| layer.role() != Some(Role::Decoration));
        hint
    }

    /// The same, but claiming exactly `meaning`, if there is one.
    pub fn settled(self, meaning: Option<Meaning>) -> Self {
        let Some(meaning) = meaning else { return self };
        let why = if self.why.is_empty() { "its name".to_owned() } else { self.why };
        Self { claim: Some(Claim::Exact(meaning)), why, ..self }
    }

    pub fn role(&self) -> Option<Role> {
        if let Some(Claim::Role(role)) = self.claim { Some(role) } else { None }
    }

    /// This hint, unless it is vague or empty and `other` says more. An exact one beats any role.
    pub fn or(self, other: &Self) -> Self {
        let keep = match (self.claim, other.claim) {
            (Some(Claim::Exact(_)), _) | (_, None) => true,
            (None, _) | (_, Some(Claim::Exact(_))) => false,
            (Some(Claim::Role(own)), Some(Claim::Role(theirs))) => !own.yields_to(theirs),
        };
        let (passable, icy) = (self.passable || other.passable, self.icy || other.icy);
        let named = self.named.clone().or_else(|| other.named.clone());
        Self { passable, icy, named, ..if keep { self } else { other.clone() } }
    }
}

/// A label's role, whether it mentions ice, and the mechanic that it names.
type Said = (Option<Role>, bool, Option<Rc<Meaning>>);

/// Reads labels. Names repeat by the thousand, so each is matched against the words once.
pub(super) struct Reader<'a> {
    pub legend: &'a Legend,
    known: HashMap<String, Said>,
}

impl<'a> Reader<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        Self { legend, known: HashMap::new() }
    }

    fn words(&mut self, text: &str) -> Said {
        if let Some(known) = self.known.get(text) {
            return known.clone();
        }
        // Objects are often numbered, and the numbers mean nothing.
        let stem = text.trim_end_matches(|c: char| !c.is_alphabetic());
        let read = || {
            let named = Meaning::of_name(&words::split(stem)).map(Rc::new);
            (words::role(stem), words::mentions(stem, Role::Ice), named)
        };
        self.known.entry(stem.to_owned()).or_insert_with(read).clone()
    }

    fn label(&mut self, text: &str, why: impl FnOnce() -> String) -> Hint {
        let (role, icy, named) = self.words(text);
        Hint {
            claim: role.map(Claim::Role),
            why: role.map(|_| why()).unwrap_or_default(),
            passable: false,
            icy,
            named,
        }
    }

    /// `owner` is whose labels they are, as in "its" or "the layer's"; `names` is the legend's table for them.
    pub fn hint(
        &mut self,
        labels: &Labels,
        owner: &str,
        names: Option<&Names>,
    ) -> Result<Hint, Finding> {
        if let Some(meaning) =
            names.and_then(|names| names.get(&labels.name).or_else(|| names.get(&labels.class)))
        {
            return Ok(Hint::exact(meaning, self.legend));
        }
        if let Some(words) =
            labels.get(&["tilehop"]).and_then(Value::text).filter(|words| !words.is_empty())
        {
            let meaning = Meaning::parse(words).map_err(|message| {
                Finding::unreadable(format!("the property \"tilehop\": {message}"))
            })?;
            return Ok(Hint {
                claim: Some(Claim::Exact(meaning)),
                why: format!("{owner} property \"tilehop\""),
                ..Hint::default()
            });
        }
        let mut hint = Hint::default();
        let kind = labels.get(KIND_KEYS).and_then(Value::text).unwrap_or("");
        let tags = labels.tags.iter().map(|tag| ("tag", tag.as_str()));
        for (what, text) in
            [("class", labels.class.as_str()), ("name", &labels.name), ("type", kind)]
                .into_iter()
                .chain(tags)
        {
            if what != "name" && Meaning::is_spelled_out(text) {
                let why = format!("{owner} {what} {}", quoted(text));
                let meaning = Meaning::parse(text)
                    .map_err(|fault| Finding::unreadable(fault).within(&why))?;
                return Ok(Hint { claim: Some(Claim::Exact(meaning)), why, ..Hint::default() });
            }
            // A note names the thing already, but not its group.
            let is_evident = what == "name" && labels.class.is_empty() && owner != GROUP;
            let why = || {
                if is_evident {
                    format!("{owner} name")
                } else {
                    format!("{owner} {what} {}", quoted(text))
                }
            };
            let mut said = self.label(text, why);
            // Where there is a class, the name is only what this one is called.
            said.named = said.named.filter(|_| what != "name" || labels.class.is_empty());
            hint = hint.or(&said);
        }
        let by_label = hint.named.take();
        for (name, value) in &labels.properties {
            let why = || format!("{owner} property {}", quoted(name));
            let named = self.label(name, why);
            match (named.role(), value.truth(), value) {
                (Some(Role::Collision), Some(false), _) => hint.passable = true,
                (Some(Role::Collision), None, Value::Text(kind)) => {
                    hint = hint.or(&self.label(kind, why).or(&named))
                }
                // "No collision" is a role of its own; other decorative words in a property say nothing.
                (Some(Role::Decoration), Some(true), _)
                    if words::mentions(name, Role::Collision) =>
                {
                    hint.passable = true
                }
                (Some(Role::Decoration), ..) => {}
                // `isKey` says what a thing is; `requiresKey` does not.
                (Some(role), ..)
                    if role.is_a_thing()
                        && words::split(name).iter().filter(|word| *word != "is").count() > 1 => {}
                (Some(Role::Hazard), None, Value::Number(0.0..) | Value::Numeral(..))
                | (Some(Role::Slope), None, Value::Text(_))
                | (_, Some(true), _) => hint = hint.or(&named),
                _ => {}
            }
        }
        Ok(Hint { named: by_label, ..hint })
    }

    /// A layer's hint or, failing that, that of a group around it.
    pub fn layer(&mut self, layer: &Layer) -> Result<Hint, Finding> {
        let names = Some(&self.legend.layers);
        let within =
            |finding: Finding| finding.within(&format!("layer {}", quoted(&layer.labels.name)));
        let mut hint = self.hint(&layer.labels, "the layer's", names).map_err(within)?;
        for group in &layer.groups {
            hint = hint.or(&self.hint(group, GROUP, names).map_err(within)?);
        }
        Ok(Hint { named: None, ..hint })
    }
}

/// What a role is on its own. None for those that depend on the rest of the level.
pub(super) fn plain_meaning(role: Role) -> Option<Meaning> {
    let feature = |feature: Feature| Tile::from(feature).into();
    Some(match role {
        Role::Checkpoint => feature(Feature::Checkpoint),
        Role::Hazard => feature(Feature::Spikes),
        Role::OneWay => Tile::ONE_WAY.into(),
        Role::Ladder => Tile::LADDER.into(),
        Role::Spring => Tile::SPRING.into(),
        Role::Water => Tile::WATER.into(),
        Role::CoinBlock => feature(Feature::CoinBlock),
        Role::DoubleJump => feature(Feature::Item(Item::DoubleJump)),
        Role::SpeedItem => feature(Feature::Item(Item::Speed)),
        Role::Key => feature(Feature::Key),
        Role::Coin | Role::Item => feature(Feature::Coin),
        Role::Goal => feature(Feature::Goal),
        Role::Enemy => Meaning::ENEMY,
        Role::Player | Role::Spawn => Meaning::START,
        Role::Mover => Meaning { mover: Some(Mover::Platform), ..Meaning::AIR },
        Role::Helper => Meaning { unmodelled: true, ..Meaning::AIR },
        _ => return None,
    })
}
