//! What a designer wrote on a tile, an object, a layer or a map: its name, class and properties.

use super::value::clipped;
pub(crate) use super::value::{MOST, MOST_TOML, Property, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    pub name: String,
    pub class: String,
    /// LDtk's enum tags and entity tags.
    pub tags: Vec<String>,
    pub properties: Vec<(String, Value)>,
    /// The same as JSON, with nothing trimmed or guessed, in case a game's own rules want them.
    pub written: Vec<(String, Box<str>)>,
}

impl Labels {
    pub fn new(name: &str, class: &str) -> Self {
        Self { name: clipped(name), class: clipped(class), ..Self::default() }
    }

    pub fn tag(&mut self, tag: &str) {
        if self.tags.len() < MOST {
            self.tags.push(clipped(tag));
        }
    }

    /// Sets a property, and keeps it as it was written.
    pub fn add(&mut self, name: &str, Property { value, json, .. }: Property) {
        self.set(name, value);
        self.written.retain(|(old, _)| old != name);
        // One past the most is enough to be refused.
        if self.written.len() <= MOST {
            self.written.push((name.to_owned(), json));
        }
    }

    /// Takes from a template, a tile or a class whatever it does not say itself.
    pub fn inherit(&mut self, from: &Self) {
        for (own, other) in [(&mut self.name, &from.name), (&mut self.class, &from.class)] {
            if own.is_empty() {
                own.clone_from(other);
            }
        }
        from.tags.iter().for_each(|tag| self.tag(tag));
        fn fill<T: Clone>(own: &mut Vec<(String, T)>, from: &[(String, T)], most: usize) {
            let is_new = |one: &&(String, T)| own.iter().all(|(name, _)| *name != one.0);
            let new = from.iter().filter(is_new).take(most.saturating_sub(own.len()));
            own.extend(new.cloned().collect::<Vec<_>>());
        }
        fill(&mut self.properties, &from.properties, MOST);
        fill(&mut self.written, &from.written, MOST + 1);
    }

    /// Sets a property. The members of a class become properties named `class.member`.
    pub fn set(&mut self, name: &str, value: Value) {
        if let Value::Members(members) = value {
            return members
                .into_iter()
                .for_each(|(member, value)| self.set(&format!("{name}.{member}"), value));
        }
        let name = clipped(name);
        self.properties.retain(|(old, _)| *old != name);
        if self.properties.len() < MOST {
            self.properties.push((name, value));
        }
    }

    /// The first property with one of `names`, whatever its case and separators.
    pub fn get(&self, names: &[&str]) -> Option<&Value> {
        let named =
            |wanted: &&str| self.properties.iter().find(|(name, _)| is_called(name, wanted));
        names.iter().find_map(named).map(|(_, value)| value)
    }

    /// The property that a legend names, if it is set.
    pub fn named(&self, name: &str) -> Option<&Value> {
        let letters = name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
        self.get(&[&letters.collect::<String>()]).filter(|value| value.written().is_some())
    }

    /// These labels, with each member of a class also under its bare name. None if there is no class.
    pub fn with_bare_members(&self) -> Option<Self> {
        let members = self
            .properties
            .iter()
            .filter_map(|(name, value)| Some((name.rsplit_once('.')?.1.to_owned(), value.clone())));
        let bare = Self { properties: members.collect(), ..Self::default() };
        let mut all = (!bare.properties.is_empty()).then(|| self.clone())?;
        all.inherit(&bare);
        Some(all)
    }

    pub fn number(&self, names: &[&str]) -> Option<f64> {
        self.get(names)?.number()
    }

    /// About how many bytes a copy takes.
    pub fn weight(&self) -> u64 {
        let properties =
            self.properties.iter().map(|(name, value)| 64 + name.len() + value.weight());
        let written = self.written.iter().map(|(name, json)| name.len() + json.len());
        (self.name.len() + self.class.len() + properties.chain(written).sum::<usize>()) as u64
    }
}

/// Whether a name is `wanted`, which is in lower case with no separators.
pub(crate) fn is_called(name: &str, wanted: &str) -> bool {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).eq(wanted.chars())
}
