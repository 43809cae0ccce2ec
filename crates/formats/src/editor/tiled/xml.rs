//! TMX, TSX and TX files.

use std::str::FromStr;

use roxmltree::{Document, Node};
use serde_json::json;

use super::raw::{self, Data, Gid, Keyed, Properties};
use crate::editor::labels::{Property, Value};
use crate::editor::model::Point;
use crate::finding::{Finding, Source, quoted};
use crate::syntax;

type Result<T> = std::result::Result<T, Finding>;

#[derive(Clone, Copy)]
struct Element<'a>(Node<'a, 'a>);

impl<'a> Element<'a> {
    fn root(document: &'a Document<'a>, tag: &str, kind: &str) -> Result<Self> {
        let root = Self(document.root_element());
        if root.tag() == tag {
            return Ok(root);
        }
        let found = quoted(root.tag());
        Err(Finding::unreadable(format!("this is not a Tiled {kind}: its root element is {found}")))
    }

    fn tag(self) -> &'a str {
        self.0.tag_name().name()
    }

    fn children(self) -> impl Iterator<Item = Self> {
        self.0.children().filter(Node::is_element).map(Self)
    }

    fn all(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    fn child(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next()
    }

    fn given(self, name: &str) -> Option<String> {
        self.0.attribute(name).map(str::to_owned)
    }

    fn text(self, name: &str) -> String {
        self.given(name).unwrap_or_default()
    }

    fn flag(self, name: &str) -> Option<bool> {
        self.0.attribute(name).map(|value| !matches!(value, "0" | "false"))
    }

    fn wrong(self, name: &str, expected: &str) -> Finding {
        let span =
            self.0.attribute_node(name).map_or(self.0.range(), |attribute| attribute.range());
        let (tag, value) = (self.tag(), quoted(self.0.attribute(name).unwrap_or("")));
        Finding::unreadable(format!("`{name}` of <{tag}> should be {expected}, not {value}"))
            .with_source(Source::in_file(self.0.document().input_text(), span))
    }

    fn whole<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            text.trim().parse().map_err(|_| self.wrong(name, "a whole number in range"))
        };
        self.0.attribute(name).map(parse).transpose()
    }

    fn real(self, name: &str) -> Result<Option<f64>> {
        let parse = |text| real(text).ok_or_else(|| self.wrong(name, "a number"));
        self.0.attribute(name).map(parse).transpose()
    }

    fn point(self, x: &str, y: &str) -> Result<Point> {
        Ok(Point::new(self.real(x)?.unwrap_or(0.0), self.real(y)?.unwrap_or(0.0)))
    }

    fn gid(self) -> Result<Option<Gid>> {
        let gid = |number: i64| Gid::try_from(number).map_err(|_| self.wrong("gid", "a tile id"));
        self.whole("gid")?.map(gid).transpose()
    }

    fn points(self, tag: &'static str) -> Result<Option<Vec<Point>>> {
        let Some(shape) = self.child(tag) else { return Ok(None) };
        let point = |pair: &str| {
            pair.split_once(',').and_then(|(x, y)| Some(Point::new(real(x)?, real(y)?)))
        };
        let points = shape.0.attribute("points").unwrap_or("").split_whitespace().map(point);
        points
            .collect::<Option<_>>()
            .map(Some)
            .ok_or_else(|| shape.wrong("points", "pairs such as 0,16"))
    }

    fn properties(self) -> Properties {
        let all = self.all("properties").flat_map(|list| list.all("property"));
        Properties(all.map(|property| (property.text("name"), property.value())).collect())
    }

    /// That of a property, or of an item in a list.
    fn value(self) -> Property {
        let (kind, given) = (self.text("type"), self.given("value").or(self.given("default")));
        let property = match (self.child("properties"), self.child("item")) {
            (Some(_), _) => class(self.properties()),
            (_, Some(_)) => list(self.all("item").map(Self::value)),
            _ => plain(&kind, given.as_deref().or(self.0.text()).unwrap_or("")),
        };
        raw::typed(&kind, self.text("propertytype"), property)
    }

    fn image(self, name: &str) -> String {
        self.child("image").map(|image| image.text(name)).unwrap_or_default()
    }
}

fn class(Properties(members): Properties) -> Property {
    let member = |(name, one): &(String, Property)| format!("{}:{}", json!(name), one.json);
    let json = format!("{{{}}}", members.iter().map(member).collect::<Vec<_>>().join(","));
    let values = members.into_iter().map(|(name, one)| (name, one.value));
    Property { value: Value::Members(values.collect()), json: json.into(), custom: String::new() }
}

fn list(items: impl Iterator<Item = Property>) -> Property {
    let json = format!("[{}]", items.map(|item| item.json).collect::<Vec<_>>().join(","));
    serde_json::from_str(&json).unwrap_or_default()
}

fn plain(kind: &str, text: &str) -> Property {
    let value = Value::from_text(text);
    let json = match (kind, &value) {
        ("bool", Value::Flag(flag)) => flag.to_string(),
        ("int" | "float", _) if value.number().is_some() => json!(value.number()).to_string(),
        _ => json!(text).to_string(),
    };
    Property { value, json: json.into(), custom: String::new() }
}

/// A tileset, a template or a list of classes may be saved in either.
pub(super) fn either_syntax<T: serde::de::DeserializeOwned>(
    text: &str,
    from_xml: fn(&Document) -> Result<T>,
) -> Result<T> {
    if text.trim_start().starts_with('<') {
        from_xml(&syntax::xml(text)?)
    } else {
        syntax::json(text)
    }
}

pub(super) fn object_types(document: &Document) -> Result<Vec<raw::Type>> {
    let class = |class: Element| {
        let members = class.all("property").map(|it| (it.text("name"), it.value())).collect();
        raw::Type { name: class.text("name"), members: Properties(members), ..Default::default() }
    };
    let all = Element::root(document, "objecttypes", "list of object types")?.all("objecttype");
    Ok(all.map(class).collect())
}

fn real(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn map<'a>(document: &'a Document<'a>) -> Result<raw::Map<'a>> {
    let map = Element::root(document, "map", "map")?;
    let tile = map.point("tilewidth", "tileheight")?;
    Ok(raw::Map {
        orientation: map.text("orientation"),
        renderorder: map.text("renderorder"),
        width: map.whole("width")?.unwrap_or(0),
        height: map.whole("height")?.unwrap_or(0),
        tilewidth: tile.x,
        tileheight: tile.y,
        infinite: Value::Flag(map.flag("infinite").unwrap_or(false)),
        backgroundcolor: map.text("backgroundcolor"),
        class: map.text("class"),
        properties: map.properties(),
        tilesets: map.all("tileset").map(tileset).collect::<Result<_>>()?,
        layers: layers(map)?,
    })
}

pub(super) fn tileset_file(document: &Document) -> Result<raw::Tileset> {
    tileset(Element::root(document, "tileset", "tileset")?)
}

pub(super) fn template_file(document: &Document) -> Result<raw::Template> {
    let template = Element::root(document, "template", "template")?;
    let only = template.child("object").ok_or_else(|| Finding::unreadable("it has no object"))?;
    Ok(raw::Template {
        tileset: template.child("tileset").map(tileset).transpose()?,
        object: object(only)?,
    })
}

fn layers(parent: Element<'_>) -> Result<Vec<raw::Layer<'_>>> {
    let is_layer =
        |child: &Element| matches!(child.tag(), "layer" | "objectgroup" | "imagelayer" | "group");
    parent.children().filter(is_layer).map(layer).collect()
}

fn layer(element: Element<'_>) -> Result<raw::Layer<'_>> {
    let at = element.point("x", "y")?;
    let mut layer = raw::Layer {
        kind: if element.tag() == "layer" { "tilelayer" } else { element.tag() }.to_owned(),
        name: element.text("name"),
        class: element.text("class"),
        properties: element.properties(),
        visible: element.flag("visible"),
        opacity: element.real("opacity")?,
        tintcolor: element.text("tintcolor"),
        offsetx: element.real("offsetx")?,
        offsety: element.real("offsety")?,
        parallaxx: element.real("parallaxx").unwrap_or_default(),
        parallaxy: element.real("parallaxy").unwrap_or_default(),
        x: at.x,
        y: at.y,
        width: element.whole("width")?,
        height: element.whole("height")?,
        objects: element.all("object").map(object).collect::<Result<_>>()?,
        draworder: element.text("draworder"),
        image: element.image("source"),
        transparentcolor: element.image("trans"),
        repeatx: element.flag("repeatx").unwrap_or(false),
        repeaty: element.flag("repeaty").unwrap_or(false),
        layers: layers(element)?,
        ..Default::default()
    };
    let Some(data) = element.child("data") else { return Ok(layer) };
    layer.compression = data.given("compression");
    if data.child("chunk").is_none() {
        layer.data = Some(cells(data, data)?);
        return Ok(layer);
    }
    let chunks = data.all("chunk").map(|chunk| {
        Ok(raw::Chunk {
            x: chunk.whole("x")?.unwrap_or(0),
            y: chunk.whole("y")?.unwrap_or(0),
            width: chunk.whole("width")?.unwrap_or(0),
            height: chunk.whole("height")?.unwrap_or(0),
            data: cells(data, chunk)?,
        })
    });
    layer.chunks = Some(chunks.collect::<Result<_>>()?);
    Ok(layer)
}

/// The cells in `holder`, which is `data` itself or one of its chunks.
fn cells<'a>(data: Element<'a>, holder: Element<'a>) -> Result<Data<'a>> {
    let parts: Vec<_> =
        holder.0.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
    let text = || if let [only] = parts[..] { only.into() } else { parts.concat().into() };
    match data.text("encoding").to_ascii_lowercase().as_str() {
        "csv" => Ok(Data::Csv(text())),
        "base64" => Ok(Data::Base64(text())),
        "" => {
            let gids = holder.all("tile").map(|tile| Ok(tile.gid()?.map_or(0, |gid| gid.0)));
            gids.collect::<Result<_>>().map(Data::Numbers)
        }
        _ => Err(data.wrong("encoding", "csv or base64")),
    }
}

fn object(element: Element) -> Result<raw::Object> {
    let at = element.point("x", "y")?;
    Ok(raw::Object {
        id: element.whole("id")?.unwrap_or(0),
        name: element.given("name"),
        kind: element.given("type"),
        class: element.given("class"),
        x: at.x,
        y: at.y,
        width: element.real("width")?,
        height: element.real("height")?,
        rotation: element.real("rotation")?,
        gid: element.gid()?,
        visible: element.flag("visible"),
        template: element.given("template"),
        properties: element.properties(),
        ellipse: element.child("ellipse").is_some(),
        capsule: element.child("capsule").is_some(),
        point: element.child("point").is_some(),
        polygon: element.points("polygon")?,
        polyline: element.points("polyline")?,
        text: element.child("text").map(|_| serde::de::IgnoredAny),
    })
}

fn tileset(element: Element) -> Result<raw::Tileset> {
    let size = element.point("tilewidth", "tileheight")?;
    let offset = element.child("tileoffset").map(|offset| offset.point("x", "y")).transpose()?;
    Ok(raw::Tileset {
        firstgid: element.whole("firstgid")?,
        source: element.given("source"),
        name: element.text("name"),
        class: element.text("class"),
        properties: element.properties(),
        tilewidth: size.x,
        tileheight: size.y,
        margin: element.whole("margin")?.unwrap_or(0),
        spacing: element.whole("spacing")?.unwrap_or(0),
        tileoffset: offset.unwrap_or_default(),
        objectalignment: element.text("objectalignment"),
        tilerendersize: element.text("tilerendersize"),
        image: element.image("source"),
        transparentcolor: element.image("trans"),
        tiles: Keyed(
            element.all("tile").map(|each| Ok((None, tile(each)?))).collect::<Result<_>>()?,
        ),
        ..Default::default()
    })
}

fn tile(element: Element) -> Result<raw::Tile> {
    let image = |name| element.child("image").map_or(Ok(None), |image| image.real(name));
    let shapes = element.all("objectgroup").flat_map(|group| group.all("object")).map(object);
    Ok(raw::Tile {
        id: element.whole("id")?.unwrap_or(0),
        kind: element.text("type"),
        class: element.text("class"),
        properties: element.properties(),
        image: element.image("source"),
        imagewidth: image("width")?,
        imageheight: image("height")?,
        x: element.whole("x")?.unwrap_or(0),
        y: element.whole("y")?.unwrap_or(0),
        width: element.whole("width")?,
        height: element.whole("height")?,
        objectgroup: Some(raw::Shapes { objects: shapes.collect::<Result<_>>()? }),
    })
}
