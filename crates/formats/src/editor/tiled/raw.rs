//! Tiled's files, field for field as in its JSON. The XML reader fills the same types.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use crate::editor::labels::{MOST, Property, Value};
use crate::editor::model::Point;
use crate::limits::MAX_CELLS;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map<'a> {
    pub orientation: String,
    pub renderorder: String,
    pub width: u64,
    pub height: u64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub infinite: Value,
    pub backgroundcolor: String,
    pub class: String,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    #[serde(borrow)]
    pub layers: Vec<Layer<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer<'a> {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub visible: Option<bool>,
    pub opacity: Option<f64>,
    pub tintcolor: String,
    pub offsetx: Option<f64>,
    pub offsety: Option<f64>,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub x: f64,
    pub y: f64,
    pub width: Option<u64>,
    pub height: Option<u64>,
    pub compression: Option<String>,
    #[serde(borrow)]
    pub data: Option<Data<'a>>,
    #[serde(borrow)]
    pub chunks: Option<Vec<Chunk<'a>>>,
    pub objects: Vec<Object>,
    pub draworder: String,
    pub image: String,
    pub transparentcolor: String,
    pub repeatx: bool,
    pub repeaty: bool,
    #[serde(borrow)]
    pub layers: Vec<Layer<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Chunk<'a> {
    pub x: i32,
    pub y: i32,
    pub width: u64,
    pub height: u64,
    #[serde(borrow)]
    pub data: Data<'a>,
}

/// A layer's cells. Text stays undecoded until the sizes of all layers have been checked.
pub(super) enum Data<'a> {
    Numbers(Vec<u32>),
    Csv(Cow<'a, str>),
    Base64(Cow<'a, str>),
}

/// Whatever an instance of a template leaves out comes from the template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<Gid>,
    pub visible: Option<bool>,
    pub template: Option<String>,
    pub properties: Properties,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<serde::de::IgnoredAny>,
}

/// A global tile id. Some exporters write one with its top flip bit set as a negative number.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub(super) struct Gid(pub u32);

impl TryFrom<i64> for Gid {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        // A small negative number is no flipped tile: it would be tile 268 million.
        let fits = (0..=u32::MAX.into()).contains(&number)
            || (i32::MIN.into()..-(1 << 28)).contains(&number);
        if fits { Ok(Self(number as u32)) } else { Err(format!("{number} is not a tile id")) }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: Option<u32>,
    pub source: Option<String>,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub margin: u32,
    pub spacing: u32,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub image: String,
    pub transparentcolor: String,
    pub tiles: Keyed<Tile>,
    /// Where files before Tiled 1.2 keep their tiles' properties.
    pub tileproperties: Keyed<Properties>,
    /// Only a map has these, so they show a reference to the wrong kind of file.
    pub layers: Option<serde::de::IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Properties,
    pub image: String,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub x: i32,
    pub y: i32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub objectgroup: Option<Shapes>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Shapes {
    pub objects: Vec<Object>,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

/// A project's class or enum.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Type {
    pub name: String,
    #[serde(alias = "properties")]
    pub members: Properties,
    /// An enum's.
    pub values: Option<Vec<String>>,
    pub values_as_flags: bool,
}

/// A list or, in old files, an object whose keys are the items' ids.
pub(super) struct Keyed<T>(pub Vec<(Option<u32>, T)>);

impl<T> Default for Keyed<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Keyed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Items<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
            type Value = Keyed<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of tiles")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Keyed<T>, A::Error> {
                let next = || items.next_element().map(|item| Some((None, item?))).transpose();
                std::iter::from_fn(next).collect::<Result<_, _>>().map(Keyed)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut items: A) -> Result<Keyed<T>, A::Error> {
                let next = || items.next_entry().transpose();
                let keyed =
                    std::iter::from_fn(next).map(|entry| entry.map(|(id, item)| (Some(id), item)));
                keyed.collect::<Result<_, _>>().map(Keyed)
            }
        }

        deserializer.deserialize_any(Items(PhantomData))
    }
}

/// A list of names and values or, in old files, an object.
#[derive(Clone, Default)]
pub(super) struct Properties(pub Vec<(String, Property)>);

/// A property as its type has it: only an `object` refers to one, and some types can be unset.
pub(super) fn typed(kind: &str, custom: String, mut property: Property) -> Property {
    let is_blank = property.value.text() == Some("");
    match kind {
        "object" => {
            let id = property.value.number().filter(|&id| id != 0.0);
            property =
                Property::of(id.map_or(Value::Nothing, |id| Value::Reference(id.to_string())));
        }
        "class" | "list" if is_blank => property = Property::default(),
        _ if is_blank && (matches!(kind, "file" | "color") || !custom.is_empty()) => {
            property.value = Value::Nothing;
        }
        _ => {}
    }
    Property { custom, ..property }
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Listed {
            name: String,
            #[serde(default, rename = "type")]
            kind: Value,
            #[serde(default, alias = "propertyType")]
            propertytype: String,
            #[serde(default)]
            value: Property,
        }

        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Properties;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of properties")
            }

            fn visit_unit<E>(self) -> Result<Properties, E> {
                Ok(Properties::default())
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Properties, A::Error> {
                let mut properties = Vec::new();
                while let Some(Listed { name, kind, propertytype, value }) = items.next_element()? {
                    properties.push((name, typed(kind.text().unwrap_or(""), propertytype, value)));
                }
                Ok(Properties(properties))
            }

            fn visit_map<A: MapAccess<'de>>(self, mut items: A) -> Result<Properties, A::Error> {
                let mut properties = Vec::new();
                while let Some(property) = items.next_entry()? {
                    properties.extend((properties.len() < MOST).then_some(property));
                }
                Ok(Properties(properties))
            }
        }

        deserializer.deserialize_any(Either)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Data<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Data<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of tile ids, or Base64 text")
            }

            fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Data<'de>, E> {
                Ok(Data::Base64(text.into()))
            }

            fn visit_str<E>(self, text: &str) -> Result<Data<'de>, E> {
                Ok(Data::Base64(text.to_owned().into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Data<'de>, A::Error> {
                let mut numbers = Vec::new();
                while let Some(Gid(number)) = items.next_element()? {
                    numbers.push(number);
                    if numbers.len() as u64 > MAX_CELLS {
                        return Err(serde::de::Error::custom(format!(
                            "a layer has more than {MAX_CELLS} cells"
                        )));
                    }
                }
                Ok(Data::Numbers(numbers))
            }
        }

        deserializer.deserialize_any(Either)
    }
}
