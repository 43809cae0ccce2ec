//! The value of a custom property or field.

use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::point::Point;

/// The most that is kept of one label or list. No convention needs more, and it bounds the work.
pub(crate) const MOST: usize = 256;
/// The most that is kept of a value that may be a whole header.
pub(crate) const MOST_TOML: usize = 16 << 10;

/// A property's value, both as conventions read it and as JSON.
#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub value: Value,
    pub json: Box<str>,
    /// The name of its class or enum, if it has one.
    pub custom: String,
}

impl Property {
    pub fn of(value: Value) -> Self {
        Self { json: value.json().to_string().into(), value, custom: String::new() }
    }
}

impl Default for Property {
    fn default() -> Self {
        Self::of(Value::Nothing)
    }
}

impl<'de> Deserialize<'de> for Property {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?.get();
        let fault = |_| serde::de::Error::custom("a property has a bad number or escape");
        Ok(Self {
            value: serde_json::from_str(json).map_err(fault)?,
            json: json.into(),
            custom: String::new(),
        })
    }
}

pub(super) fn clipped(text: &str) -> String {
    text[..text.floor_char_boundary(MOST)].to_owned()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Value {
    #[default]
    Nothing,
    Flag(bool),
    Number(f64),
    /// A number that would be written back otherwise, as `07` would. It may be an id or a name.
    Numeral(f64, String),
    Text(String),
    /// The name of an enum's value.
    Choice(String),
    /// Another object's id.
    Reference(String),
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
                    if number.to_string() != word {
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

    /// With no name, nothing is chosen.
    pub fn choice(name: &str) -> Self {
        if name.is_empty() { Self::Nothing } else { Self::Choice(clipped(name)) }
    }

    fn json(&self) -> serde_json::Value {
        match self {
            Self::Nothing | Self::Points(_) => serde_json::Value::Null,
            Self::Flag(flag) => (*flag).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text)
            | Self::Choice(text)
            | Self::Reference(text)
            | Self::Numeral(_, text) => text.as_str().into(),
            Self::Members(all) => all.iter().map(|(name, value)| (name, value.json())).collect(),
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
        if let Self::Text(text) | Self::Choice(text) = self { Some(text) } else { None }
    }

    /// As it would be typed, unless it is empty or a list.
    pub fn written(&self) -> Option<String> {
        match self {
            Self::Flag(flag) => Some(flag.to_string()),
            Self::Number(number) => Some(number.to_string()),
            Self::Text(text) | Self::Numeral(_, text) if !text.is_empty() => Some(text.clone()),
            Self::Choice(text) | Self::Reference(text) => Some(text.clone()),
            _ => None,
        }
    }

    /// Yes or no, if it says either. A property with an empty value is an old way to say yes.
    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Flag(flag) => Some(*flag),
            Self::Number(0.0) | Self::Numeral(0.0, _) => Some(false),
            Self::Number(1.0) | Self::Numeral(1.0, _) => Some(true),
            Self::Text(text) | Self::Choice(text) => match text.to_ascii_lowercase().as_str() {
                "" | "yes" | "y" | "on" => Some(true),
                "no" | "n" | "off" | "none" => Some(false),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn weight(&self) -> usize {
        match self {
            Self::Text(text) | Self::Choice(text) | Self::Numeral(_, text) => text.len(),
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
            // Tiled gives each item with its type.
            let item = match item {
                Value::Members(mut typed) => {
                    typed.extract_if(.., |it| it.0 == "value").next().unwrap_or_default().1
                }
                plain => plain,
            };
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
        let member = |name: &str| Some(&members.iter().find(|member| member.0 == name)?.1);
        let [x, y] = ["cx", "cy"].map(|name| member(name)?.number());
        Ok(match (x.zip(y), member("entityIid").and_then(Value::written)) {
            (Some((x, y)), _) => Value::Points(vec![Point::new(x, y)]),
            (_, Some(id)) => Value::Reference(id),
            _ => Value::Members(members),
        })
    }
}
