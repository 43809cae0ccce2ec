//! The tilesets and templates that a map refers to, and its objects, which draw on both.
//!
//! References go one way, from map to template to tileset, so they cannot make a loop.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tilehop_core::scenery::Area;

use super::raw;
use super::types::Types;
use super::xml::{self, either_syntax};
use crate::editor::labels::Labels;
use crate::editor::model::{
    Bounds, Form, Image, Object, Point, TileKind, TileRef, Tileset, colour,
};
use crate::finding::{Finding, quoted};
use crate::limits::Allowance;
use crate::references::{References, beside};

struct Template {
    object: raw::Object,
    labels: Labels,
    tile: Option<TileRef>,
}

pub(super) struct Library<'a> {
    map: &'a Path,
    references: &'a mut References,
    pub tilesets: Vec<Tileset>,
    pub types: Types,
    /// Which of `tilesets` each external file became.
    by_path: HashMap<PathBuf, usize>,
    templates: HashMap<String, Option<Template>>,
    copies: Allowance,
}

impl<'a> Library<'a> {
    pub fn new(
        map: &'a Path,
        mut tilesets: Vec<raw::Tileset>,
        references: &'a mut References,
    ) -> Result<Self, Finding> {
        let mut library = Self {
            map,
            types: Types::near(map, references),
            references,
            tilesets: Vec::new(),
            by_path: HashMap::new(),
            templates: HashMap::new(),
            copies: Allowance::new("bytes copied from templates, tiles and classes", 128 << 20),
        };
        Allowance::new("tilesets", 10_000).spend(tilesets.len() as u64)?;
        tilesets.sort_by_key(|tileset| tileset.firstgid);
        // A tile that no tileset owns still fills its cell.
        if tilesets.first().is_none_or(|first| first.firstgid > Some(1)) {
            library.tilesets.push(Tileset { first_gid: 1, ..Tileset::default() });
        }
        for tileset in tilesets {
            let first_gid = tileset.firstgid.unwrap_or(1).clamp(1, TileRef::ID_BITS);
            library.add_tileset(tileset, map, first_gid)?;
        }
        Ok(library)
    }

    fn add_tileset(
        &mut self,
        entry: raw::Tileset,
        file: &Path,
        first_gid: u32,
    ) -> Result<usize, Finding> {
        let tileset = match &entry.source {
            None => tileset(entry, file, &mut self.types),
            Some(source) => {
                let (path, what) = (beside(file, source), format!("tileset {}", quoted(source)));
                let read =
                    self.external_tileset(&path).map_err(|finding| finding.within_file(&what))?;
                self.by_path.insert(self.references.identity(&path), self.tilesets.len());
                read.map(|read| tileset(read, &path, &mut self.types)).unwrap_or_else(|| Tileset {
                    name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                    missing: Some(format!("{what} is missing")),
                    ..tileset(raw::Tileset::default(), file, &mut self.types)
                })
            }
        };
        self.tilesets.push(Tileset { first_gid, ..tileset });
        Ok(self.tilesets.len() - 1)
    }

    fn external_tileset(&mut self, path: &Path) -> Result<Option<raw::Tileset>, Finding> {
        let Some(text) = self.references.text(path)? else { return Ok(None) };
        let tileset = either_syntax(&text, xml::tileset_file)?;
        if tileset.source.is_some() {
            return Err(Finding::unreadable(
                "it only refers to another tileset, which Tiled does not allow",
            ));
        }
        if tileset.layers.is_some() {
            return Err(Finding::unreadable("this is a map, not a tileset"));
        }
        Ok(Some(tileset))
    }

    fn read_template(&mut self, path: &Path) -> Result<Option<Template>, Finding> {
        let Some(text) = self.references.text(path)? else { return Ok(None) };
        let raw::Template { tileset, mut object } = either_syntax(&text, xml::template_file)?;
        if object.template.is_some() {
            return Err(Finding::unreadable(
                "it is made from a template itself, which Tiled does not allow",
            ));
        }
        let mut tile = None;
        if let (Some(entry), Some(raw::Gid(gid))) = (tileset, object.gid) {
            let own =
                [Tileset { first_gid: entry.firstgid.unwrap_or(1).max(1), ..Tileset::default() }];
            let known = entry.source.as_ref().and_then(|source| {
                self.by_path.get(&self.references.identity(&beside(path, source)))
            });
            let tileset = match known {
                Some(&known) => known,
                None => self.add_tileset(entry, path, u32::MAX)?,
            };
            tile = TileRef::of_gid(gid, &own).map(|tile| TileRef { tileset, ..tile });
        }
        let labels = labels(&mut object, &mut self.types);
        Ok(Some(Template { object, labels, tile }))
    }

    pub fn object(&mut self, mut raw: raw::Object) -> Result<Object, Finding> {
        let mut tile = raw.gid.and_then(|gid| TileRef::of_gid(gid.0, &self.tilesets));
        let mut labels = labels(&mut raw, &mut self.types);
        if let Some(name) = raw.template.take() {
            if !self.templates.contains_key(&name) {
                let what = format!("template {}", quoted(&name));
                let template = self.read_template(&beside(self.map, &name));
                let template = template.map_err(|finding| finding.within_file(&what))?;
                self.types.missing.extend(template.is_none().then(|| format!("{what} is missing")));
                self.templates.insert(name.clone(), template);
            }
            if let Some(template) = &self.templates[&name] {
                let points =
                    [&template.object.polygon, &template.object.polyline].into_iter().flatten();
                self.copies.spend(
                    template.labels.weight()
                        + points.map(|p| size_of_val(&p[..]) as u64).sum::<u64>(),
                )?;
                inherit(&mut raw, &template.object);
                labels.inherit(&template.labels);
                tile = tile.or(template.tile);
            }
        }
        if let Some(kind) = tile.and_then(|tile| self.tilesets[tile.tileset].tiles.get(&tile.id)) {
            self.copies.spend(kind.labels.weight())?;
            labels.inherit(&kind.labels);
        }
        if let Some(defaults) = self.types.defaults(&labels.class) {
            self.copies.spend(defaults.weight())?;
            labels.inherit(defaults);
        }
        let (form, points) =
            outline(&raw, tile.map(|tile| (&self.tilesets[tile.tileset], tile.id)));
        let (rotation, visible) = (raw.rotation.unwrap_or(0.0), raw.visible.unwrap_or(true));
        let id = if raw.id == 0 { String::new() } else { raw.id.to_string() };
        Ok(Object { id, labels, form, points, rotation, tile, visible })
    }

    /// Gives tiles the defaults of their classes. It comes last, as an object of another class
    /// does not inherit those.
    pub fn finish(&mut self) -> Result<(), Finding> {
        for kind in self.tilesets.iter_mut().flat_map(|tileset| tileset.tiles.values_mut()) {
            if let Some(defaults) = self.types.defaults(&kind.labels.class) {
                self.copies.spend(defaults.weight())?;
                kind.labels.inherit(defaults);
            }
        }
        Ok(())
    }
}

fn inherit(object: &mut raw::Object, template: &raw::Object) {
    object.width = object.width.or(template.width);
    object.height = object.height.or(template.height);
    object.rotation = object.rotation.or(template.rotation);
    object.visible = object.visible.or(template.visible);
    object.text = object.text.or(template.text);
    object.ellipse |= template.ellipse;
    object.capsule |= template.capsule;
    object.point |= template.point;
    if object.polygon.is_none() && object.polyline.is_none() {
        object.polygon.clone_from(&template.polygon);
        object.polyline.clone_from(&template.polyline);
    }
}

/// What the object says itself.
fn labels(object: &mut raw::Object, types: &mut Types) -> Labels {
    let class = object.class.take().filter(|class| !class.is_empty()).or(object.kind.take());
    let mut labels =
        Labels::new(&object.name.take().unwrap_or_default(), &class.unwrap_or_default());
    types.add(std::mem::take(&mut object.properties), &mut labels);
    labels
}

fn outline(object: &raw::Object, tile: Option<(&Tileset, u32)>) -> (Form, Vec<Point>) {
    let mut size = Point::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
    let mut corner = Point::default();
    if let Some((tileset, id)) = tile {
        let natural = tileset.size_of(id);
        if size == Point::default() {
            size = natural;
        }
        let scale =
            if natural.x.min(natural.y) > 0.0 { size.over(natural) } else { Point::new(1, 1) };
        corner = tileset.offset.times(scale) - size.times(tileset.anchor);
    } else if object.point {
        size = Point::default();
    }
    let (bounds, half) = (Bounds::new(corner, size), Point::new(0.5, 0.5));
    let shortest = size.x.min(size.y);
    let (form, points) = match (&object.polygon, &object.polyline) {
        (Some(points), _) if !points.is_empty() => (Form::Polygon, points.clone()),
        (_, Some(points)) if !points.is_empty() => (Form::Polyline, points.clone()),
        _ if object.text.is_some() => (Form::Text, bounds.corners()),
        _ if tile.is_some() => (Form::Rectangle, bounds.corners()),
        _ if object.capsule => {
            (Form::Round, rounded(bounds, Point::new(shortest, shortest).times(half)))
        }
        _ if object.ellipse => (Form::Round, rounded(bounds, size.times(half))),
        _ => (Form::Rectangle, bounds.corners()),
    };
    let place = |point: Point| {
        point.rotated(object.rotation.unwrap_or(0.0)) + Point::new(object.x, object.y)
    };
    (form, points.into_iter().map(place).collect())
}

/// A box whose corners are each a quarter of an ellipse with these radii.
fn rounded(bounds: Bounds, radii: Point) -> Vec<Point> {
    let centres = Bounds { min: bounds.min + radii, max: bounds.max - radii }.corners();
    let corner = |(quarter, centre): (i32, Point)| {
        let turns = (0..=6).map(move |step| f64::from(quarter * 90 + step * 15));
        turns.map(move |degrees| centre + Point::new(-1, 0).rotated(degrees).times(radii))
    };
    (0..).zip(centres).flat_map(corner).collect()
}

pub(super) fn image(file: &Path, source: &str, transparent: &str) -> Option<Image> {
    let transparent = colour(transparent).map(|colour| colour & 0xFF_FFFF);
    (!source.is_empty()).then(|| Image { path: beside(file, source), transparent })
}

fn tileset(raw: raw::Tileset, file: &Path, types: &mut Types) -> Tileset {
    let alignment = raw.objectalignment.as_str();
    let along = |low: &str, high: &str, unspecified: f64| match alignment {
        "" | "unspecified" => unspecified,
        _ if alignment.contains(low) => 0.0,
        _ if alignment.contains(high) => 1.0,
        _ => 0.5,
    };
    let mut labels = Labels::new("", &raw.class);
    types.add(raw.properties, &mut labels);
    let mut tileset = Tileset {
        labels,
        name: Labels::new(&raw.name, "").name,
        tile_size: Point::new(raw.tilewidth, raw.tileheight),
        margin: raw.margin,
        spacing: raw.spacing,
        offset: raw.tileoffset,
        anchor: Point::new(along("left", "right", 0.0), along("top", "bottom", 1.0)),
        fits_grid: raw.tilerendersize == "grid",
        image: image(file, &raw.image, &raw.transparentcolor),
        ..Tileset::default()
    };
    for (key, tile) in raw.tiles.0 {
        tileset.tiles.insert(key.unwrap_or(tile.id), tile_kind(tile, file, types));
    }
    for (key, properties) in raw.tileproperties.0 {
        types.add(properties, &mut tileset.tiles.entry(key.unwrap_or(0)).or_default().labels);
    }
    tileset
}

fn tile_kind(tile: raw::Tile, file: &Path, types: &mut Types) -> TileKind {
    let mut labels = Labels::new("", if tile.class.is_empty() { &tile.kind } else { &tile.class });
    types.add(tile.properties, &mut labels);
    let mut outlines = Vec::new();
    for mut shape in tile.objectgroup.unwrap_or_default().objects {
        // Designers often label the collision shape, not the tile.
        let own = self::labels(&mut shape, types);
        [own.class, own.name]
            .iter()
            .filter(|label| !label.is_empty())
            .for_each(|label| labels.tag(label));
        own.properties.into_iter().for_each(|(name, value)| labels.set(&name, value));
        outlines.push(outline(&shape, None).1);
    }
    let crop = tile.width.zip(tile.height).map(|(width, height)| Area {
        x: tile.x,
        y: tile.y,
        width,
        height,
    });
    let whole = tile.imagewidth.zip(tile.imageheight).map(|(x, y)| Point::new(x, y));
    let size = crop.map(|crop| Point::new(crop.width, crop.height)).or(whole);
    TileKind { labels, outlines, image: image(file, &tile.image, ""), size, crop }
}
