//! What a designer wrote on a tile, an object, a layer or a map: its name, class and properties.

use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use serde_json::value::RawValue;

use super::model::Point;

/// The most that is kept of one label or list. No convention needs more, and it bounds the work.
pub(crate) const MOST: usize = 256;
/// The most that is kept of a value that may be a whole header.
pub(crate) const MOST_TOML: usize = 16 << 10;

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

/// A property's value, both as conventions read it and as JSON.
#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub value: Value,
    pub json: Box<str>,
}

impl Default for Property {
    fn default() -> Self {
        Self { value: Value::Nothing, json: "null".into() }
    }
}

impl<'de> Deserialize<'de> for Property {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?.get();
        let fault = |_| serde::de::Error::custom("a property has a bad number or escape");
        Ok(Self { value: serde_json::from_str(json).map_err(fault)?, json: json.into() })
    }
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
    pub fn add(&mut self, name: &str, Property { value, json }: Property) {
        self.set(name, value);
        self.written.retain(|(old, _)| old != name);
        // One past the most is enough to be refused.
        if self.written.len() <= MOST {
            self.written.push((name.to_owned(), json));
        }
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

fn clipped(text: &str) -> String {
    text[..text.floor_char_boundary(MOST)].to_owned()
}

/// The value of a custom property or field.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Value {
    #[default]
    Nothing,
    Flag(bool),
    Number(f64),
    /// A number that would be written back otherwise, as `07` would. It may be an id.
    Numeral(f64, String),
    Text(String),
    /// Places; in cells as LDtk writes them, in pixels once they are on an object.
    Points(Vec<Point>),
    Members(Vec<(String, Value)>),
}

impl Value {
    /// Old files keep every value as text, and XML always does.
    pub fn from_text(text: &str) -> Self {
        match text.trim() {
            word if word.eq_ignore_ascii_case("true") => Self::Flag(true),
            word if word.eq_ignore_ascii_case("false") => Self::Flag(false),
            word => match word.parse::<f64>() {
                Ok(number) if number.is_finite() => {
                    let is_word = word.bytes().all(|byte| byte.is_ascii_alphanumeric());
                    if is_word && number.to_string() != word {
                        Self::Numeral(number, clipped(word))
                    } else {
                        Self::Number(number)
                    }
                }
                _ if word.contains('=') => {
                    Self::Text(word[..word.floor_char_boundary(MOST_TOML)].to_owned())
                }
                _ => Self::Text(clipped(word)),
            },
        }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) | Self::Numeral(number, _) = self {
            Some(*number)
        } else {
            None
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// As it would be typed, unless it is empty or a list.
    pub fn written(&self) -> Option<String> {
        match self {
            Self::Flag(flag) => Some(flag.to_string()),
            Self::Number(number) => Some(number.to_string()),
            Self::Text(text) | Self::Numeral(_, text) if !text.is_empty() => Some(text.clone()),
            _ => None,
        }
    }

    /// Yes or no, if it says either. A property with an empty value is an old way to say yes.
    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Flag(flag) => Some(*flag),
            Self::Number(0.0) | Self::Numeral(0.0, _) => Some(false),
            Self::Number(1.0) | Self::Numeral(1.0, _) => Some(true),
            Self::Text(text) => match text.to_ascii_lowercase().as_str() {
                "" | "yes" | "y" | "on" => Some(true),
                "no" | "n" | "off" | "none" => Some(false),
                _ => None,
            },
            _ => None,
        }
    }

    fn weight(&self) -> usize {
        match self {
            Self::Text(text) | Self::Numeral(_, text) => text.len(),
            Self::Points(points) => size_of_val(&points[..]),
            _ => 0,
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::from_text(text))
    }

    /// A list of places stays one, and a list of words becomes one text.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let (mut points, mut words) = (Vec::new(), String::new());
        while let Some(item) = items.next_element()? {
            match item {
                Value::Points(more) if points.len() < MOST => points.extend(more),
                Value::Text(word) if words.len() < MOST => words += &(word + " "),
                _ => {}
            }
        }
        Ok(match (points.is_empty(), words.trim()) {
            (true, "") => Value::Nothing,
            (true, words) => Value::Text(words.to_owned()),
            (false, _) => Value::Points(points),
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut members: Vec<(String, Value)> = Vec::new();
        while members.len() < MOST
            && let Some(member) = entries.next_entry()?
        {
            members.push(member);
        }
        while members.len() == MOST && entries.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
        let member = |name: &str| members.iter().find(|member| member.0 == name)?.1.number();
        Ok(match member("cx").zip(member("cy")) {
            Some((x, y)) => Value::Points(vec![Point::new(x, y)]),
            None => Value::Members(members),
        })
    }
}
