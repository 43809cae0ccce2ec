//! Tiled maps, in XML or JSON.

mod data;
mod library;
mod raw;
mod types;
mod world;
mod xml;

use std::path::Path;
use std::rc::Rc;

use self::library::Library;
pub(crate) use self::world::{maps_of_world, read as read_world};
use super::labels::Labels;
use super::model::{
    Backdrop, Bounds, Chunk, Content, Layer, Object, Point, Project, RoomScene, Scene, TileRef,
    colour,
};
use crate::finding::{Finding, quoted};
use crate::level::LayerSummary;
use crate::limits::{Allowance, check_size};
use crate::references::References;
use crate::syntax;

pub(crate) fn read(
    text: &str,
    path: &Path,
    references: &mut References,
) -> Result<Project, Finding> {
    let (layers, scene) = read_map(text, path, references, &mut Allowance::layer_cells())?;
    Ok(Project { layers, rooms: vec![RoomScene { room: None, sheet: None, scene }] })
}

/// A map's layers, and its scene if it can be played.
type Map = (Vec<LayerSummary>, Result<Scene, Finding>);

fn read_map(
    text: &str,
    path: &Path,
    references: &mut References,
    cells: &mut Allowance,
) -> Result<Map, Finding> {
    if text.trim_start().starts_with('<') {
        resolve(xml::map(&syntax::xml(text)?)?, path, references, cells)
    } else {
        resolve(syntax::json(text)?, path, references, cells)
    }
}

/// What groups hand down to the layers in them.
#[derive(Clone)]
struct Inherited {
    groups: Vec<Rc<Labels>>,
    visible: bool,
    tint: [f64; 4],
    offset: Point,
    has_parallax: bool,
}

struct Reader<'a> {
    path: &'a Path,
    library: Library<'a>,
    cell: Point,
    /// In cells; none for an infinite map.
    size: Option<(u32, u32)>,
    layers: Vec<Layer>,
    summaries: Vec<LayerSummary>,
    /// Corners of what an infinite map holds.
    extent: Vec<Point>,
}

fn resolve(
    map: raw::Map,
    path: &Path,
    references: &mut References,
    cells: &mut Allowance,
) -> Result<Map, Finding> {
    let size = match map.infinite.truth() {
        Some(true) => None,
        _ => Some(check_size("the map", map.width, map.height)?),
    };
    let cell = Point::new(map.tilewidth, map.tileheight);
    if ![cell.x, cell.y].iter().all(|side| (1.0..=65_536.0).contains(side)) {
        return Err(Finding::unreadable(format!(
            "the map's tile size is {} by {} pixels",
            cell.x, cell.y
        ))
        .with_help("`tilewidth` and `tileheight` must be from 1 to 65536"));
    }
    let mut allowances = (cells, Allowance::new("layers", 10_000));
    check_layer_sizes(&map.layers, size.unwrap_or_default(), &mut allowances)?;
    let library = Library::new(path, map.tilesets, references)?;
    let mut reader = Reader {
        path,
        library,
        cell,
        size,
        layers: Vec::new(),
        summaries: Vec::new(),
        extent: Vec::new(),
    };
    let top = Inherited {
        groups: Vec::new(),
        visible: true,
        tint: [1.0; 4],
        offset: Point::default(),
        has_parallax: false,
    };
    reader.add_layers(map.layers, &top)?;
    if reader.summaries.is_empty() {
        let (width, height) = size.unwrap_or_default();
        reader.summaries.push(LayerSummary { level: None, name: None, width, height, cells: 0 });
    }
    let labels = reader.library.types.labels("", &map.class, map.properties);
    reader.library.finish()?;
    let tilesets = 0..reader.library.tilesets.len();
    reader.layers.iter_mut().for_each(|layer| layer.tilesets = tilesets.clone());
    let scene = match map.orientation.to_ascii_lowercase().as_str() {
        "" | "orthogonal" => reader.extent().map(|(origin, (columns, rows))| Scene {
            labels,
            cell,
            origin,
            columns,
            rows,
            layers: reader.layers,
            tilesets: Rc::new(reader.library.tilesets),
            background: colour(&map.backgroundcolor),
            missing: reader.library.types.missing.into_iter().collect(),
            is_endless: size.is_none(),
            draws_backwards: [map.renderorder.starts_with("left"), map.renderorder.ends_with("up")],
            ..Scene::default()
        }),
        other => Err(Finding::unreadable(format!("the map is {}, not orthogonal", quoted(other)))
            .with_help("a platformer needs square cells seen from the side: set Orientation to Orthogonal in the map's properties")),
    };
    Ok((reader.summaries, scene))
}

/// Adds up what the layers claim to hold, before any of them is unpacked.
fn check_layer_sizes(
    layers: &[raw::Layer],
    map: (u32, u32),
    allowances: &mut (&mut Allowance, Allowance),
) -> Result<(), Finding> {
    allowances.1.spend(layers.len() as u64)?;
    for layer in layers {
        let whole = (layer.width.unwrap_or(map.0.into()), layer.height.unwrap_or(map.1.into()));
        let whole = (layer.kind == "tilelayer" && layer.chunks.is_none()).then_some(whole);
        let chunks = layer.chunks.iter().flatten().map(|chunk| (chunk.width, chunk.height));
        let what = format!("layer {}", quoted(&layer.name));
        for (width, height) in chunks.chain(whole) {
            check_size(&what, width, height)?;
            allowances.0.spend(width * height)?;
        }
        check_layer_sizes(&layer.layers, map, allowances)?;
    }
    Ok(())
}

impl Reader<'_> {
    fn add_layers(&mut self, layers: Vec<raw::Layer>, outer: &Inherited) -> Result<(), Finding> {
        for mut raw in layers {
            let properties = std::mem::take(&mut raw.properties);
            let labels = self.library.types.labels(&raw.name, &raw.class, properties);
            let mut own = outer.clone();
            own.visible &= raw.visible.unwrap_or(true);
            own.has_parallax |=
                [raw.parallaxx, raw.parallaxy].iter().flatten().any(|&it| it != 1.0);
            own.tint[0] *= raw.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
            for (part, byte) in
                own.tint.iter_mut().zip(colour(&raw.tintcolor).unwrap_or(u32::MAX).to_be_bytes())
            {
                *part *= f64::from(byte) / 255.0;
            }
            // Before offsets existed, an image layer kept its place in `x` and `y`.
            let old =
                if raw.kind == "imagelayer" { Point::new(raw.x, raw.y) } else { Point::default() };
            own.offset =
                own.offset + Point::new(raw.offsetx.unwrap_or(old.x), raw.offsety.unwrap_or(old.y));
            let content = match raw.kind.as_str() {
                "group" => {
                    own.groups.insert(0, Rc::new(labels));
                    self.add_layers(raw.layers, &own)?;
                    continue;
                }
                "tilelayer" => self.cells(raw, own.offset).map_err(|finding| {
                    finding.within(&format!("layer {}", quoted(&labels.name)))
                })?,
                "objectgroup" => self.objects(raw, own.offset)?,
                "imagelayer" => {
                    let Some(image) = library::image(self.path, &raw.image, &raw.transparentcolor)
                    else {
                        continue;
                    };
                    let repeat = [raw.repeatx, raw.repeaty];
                    Content::Backdrop(Backdrop {
                        image,
                        crop: None,
                        scale: Point::new(1, 1),
                        repeat,
                    })
                }
                _ => continue,
            };
            let Inherited { groups, visible, tint, offset, has_parallax } = own;
            self.layers.push(Layer {
                labels,
                groups,
                visible,
                tint,
                offset,
                has_parallax,
                grid: self.cell,
                tilesets: 0..0,
                content,
            });
        }
        Ok(())
    }

    fn objects(&mut self, layer: raw::Layer, offset: Point) -> Result<Content, Finding> {
        let mut raw = layer.objects;
        if layer.draworder != "index" {
            raw.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        let objects: Vec<Object> =
            raw.into_iter().map(|raw| self.library.object(raw)).collect::<Result<_, _>>()?;
        if self.size.is_none() {
            for Bounds { min, max } in objects.iter().map(|object| Bounds::around(&object.points)) {
                // A point needs a cell to be in.
                let past = Point::new(max.x.max(min.x + 1.0), max.y.max(min.y + 1.0));
                self.extent.extend([min + offset, past + offset]);
            }
        }
        Ok(Content::Objects(objects))
    }

    fn cells(&mut self, layer: raw::Layer, offset: Point) -> Result<Content, Finding> {
        let (map_width, map_height) = self.size.unwrap_or_default();
        let (width, height) =
            (layer.width.unwrap_or(map_width.into()), layer.height.unwrap_or(map_height.into()));
        let is_blank = |data: &raw::Data| match data {
            raw::Data::Numbers(cells) => cells.is_empty(),
            raw::Data::Csv(text) | raw::Data::Base64(text) => text.trim().is_empty(),
        };
        let parts = match (layer.chunks, layer.data) {
            (Some(chunks), _) => chunks,
            (None, data) if self.size.is_none() && data.as_ref().is_none_or(is_blank) => Vec::new(),
            (None, None) => return Err(Finding::unreadable("it has no data")),
            (None, Some(data)) => {
                if self.size.is_some() && (width > map_width.into() || height > map_height.into()) {
                    let message = format!(
                        "its size is {width} by {height}, but the map's is {map_width} by {map_height}"
                    );
                    return Err(Finding::unreadable(message).with_help("resize the map in Tiled"));
                }
                vec![raw::Chunk { x: layer.x as i32, y: layer.y as i32, width, height, data }]
            }
        };
        let compression = layer.compression.unwrap_or_default();
        let (mut chunks, mut filled, mut corners) = (Vec::new(), 0, Vec::new());
        for part in parts {
            let size = (part.width as u32, part.height as u32);
            let chunk = Chunk {
                x: part.x,
                y: part.y,
                width: size.0,
                cells: data::decode(part.data, &compression, size)?,
            };
            filled += chunk.cells.iter().filter(|&&gid| gid & TileRef::ID_BITS != 0).count() as u64;
            if self.size.is_none() {
                corners.extend(filled_corners(&chunk));
            }
            chunks.push(chunk);
        }
        let used = Bounds::around(&corners);
        if !corners.is_empty() {
            self.extent.extend([used.min, used.max].map(|corner| corner.times(self.cell) + offset));
        }
        let (width, height) = match self.size {
            Some(_) => (width as u32, height as u32),
            None => (used.size().x as u32, used.size().y as u32),
        };
        self.summaries.push(LayerSummary {
            level: None,
            name: Some(layer.name),
            width,
            height,
            cells: filled,
        });
        Ok(Content::Cells { chunks, values: None })
    }

    /// The stage's top left corner and its size in cells.
    fn extent(&self) -> Result<(Point, (u32, u32)), Finding> {
        let Bounds { min, max } = Bounds::around(&self.extent);
        let (min, max) = (min.over(self.cell), max.over(self.cell));
        let corner = Point::new(min.x.floor(), min.y.floor());
        let (origin, size) = match self.size {
            Some(size) => (Point::default(), size),
            None => {
                let cells = |length: f64| length.ceil() as u64;
                (corner, check_size("the map", cells(max.x - corner.x), cells(max.y - corner.y))?)
            }
        };
        if size.0.min(size.1) == 0 {
            return Err(Finding::unreadable("the map has no cells"));
        }
        Ok((origin.times(self.cell), size))
    }
}

/// The corners, in cells, of the box around a chunk's tiles.
fn filled_corners(chunk: &Chunk) -> Vec<Point> {
    let is_tile = |gid: &u32| gid & TileRef::ID_BITS != 0;
    let mut ends = Vec::new();
    for (row, cells) in chunk.cells.chunks(chunk.width.max(1) as usize).enumerate() {
        if let Some((first, last)) =
            cells.iter().position(is_tile).zip(cells.iter().rposition(is_tile))
        {
            ends.extend([
                Point::new(first as f64, row as f64),
                Point::new(last as f64 + 1.0, row as f64 + 1.0),
            ]);
        }
    }
    let Bounds { min, max } = Bounds::around(&ends);
    let corner = Point::new(chunk.x, chunk.y);
    if ends.is_empty() { ends } else { vec![corner + min, corner + max] }
}
