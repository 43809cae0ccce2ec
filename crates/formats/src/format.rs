//! Tells what a file is from its content, since LDtk projects, maps and tilesets all turn up as `.json`.

use serde::de::IgnoredAny;

use crate::finding::Finding;
use crate::syntax;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Tiled,
    TiledWorld,
    Ldtk,
    /// Something else, described to follow "this is".
    Other(&'static str),
}

const TILESET: Format = Format::Other("a Tiled tileset, not a level; open a map that uses it");
const TEMPLATE: Format = Format::Other("a Tiled template, not a level; open a map that uses it");

/// An error means an empty file, or JSON that is damaged.
pub(crate) fn detect(text: &str) -> Result<Format, Finding> {
    let body = text.trim_start();
    if body.is_empty() {
        return Err(Finding::unreadable("the file is empty"));
    }
    if let Some(root) = xml_root(body) {
        return Ok(match root {
            "map" => Format::Tiled,
            "tileset" => TILESET,
            "template" => TEMPLATE,
            _ => Format::Other("XML, but not a Tiled map"),
        });
    }
    // Comments are stepped over only so that the parser can point at them.
    let comments: usize =
        body.split_inclusive('\n').take_while(|line| line.starts_with("//")).map(str::len).sum();
    // A grid pasted from source code opens with a brace too, but has no key after it.
    let inside = body[comments..].strip_prefix('{').map(str::trim_start);
    let starts_as_key = |inside: &str| {
        inside.strip_prefix('"').is_some_and(|key| !key.starts_with(|c: char| c.is_ascii_digit()))
    };
    if !inside
        .is_some_and(|inside| starts_as_key(inside) || inside.is_empty() || inside.starts_with('}'))
    {
        return Ok(Format::Text);
    }
    let keys = syntax::measure_json(text)?;
    let has = |key: &str| keys.contains(&key);
    let format = match () {
        () if has("defs") && (has("levels") || has("worlds")) => Format::Ldtk,
        () if has("layerInstances") => {
            Format::Other("one level of an LDtk project; open the project's .ldtk file")
        }
        () if has("layers") && (has("tilewidth") || has("orientation") || has("tilesets")) => {
            Format::Tiled
        }
        () if has("maps") || has("patterns") => Format::TiledWorld,
        () if has("tilewidth") => TILESET,
        () if has("object") => TEMPLATE,
        () => Format::Other("JSON, but neither a Tiled map nor an LDtk project"),
    };
    // A map that is cut short may lack the very keys that would show it to be one.
    if matches!(format, Format::Other(_)) {
        syntax::json::<IgnoredAny>(text)?;
    }
    Ok(format)
}

/// The name of the first element, if the text starts as XML does. A Mario pipe, `<>`, does not.
fn xml_root(mut body: &str) -> Option<&str> {
    let mut has_prolog = false;
    while body.starts_with("<?xml") || body.starts_with("<!--") || body.starts_with("<!DOCTYPE") {
        let end = if body.starts_with("<!--") { "-->" } else { ">" };
        body = body.split_once(end).map_or("", |(_, rest)| rest.trim_start());
        has_prolog = true;
    }
    let tag = body.strip_prefix('<').unwrap_or("");
    let name = &tag[..tag.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(tag.len())];
    // With a prolog and no element it is damaged, which the map's parser will explain.
    if has_prolog && name.is_empty() {
        Some("map")
    } else {
        (has_prolog || name.len() > 2).then_some(name)
    }
}
