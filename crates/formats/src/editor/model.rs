//! A level as an editor holds it, before anything has a meaning. Tiled and LDtk both become this.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use tilehop_core::scenery::{Area, Flip};

use super::labels::Labels;

/// A position or a size, in the editor's pixels unless a name says cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn new(x: impl Into<f64>, y: impl Into<f64>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    pub fn times(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y)
    }

    pub fn over(self, other: Self) -> Self {
        Self::new(self.x / other.x, self.y / other.y)
    }

    /// Turned clockwise about the origin.
    pub fn rotated(self, degrees: f64) -> Self {
        // Quarter turns are exact, so that a turned rectangle stays on the grid on every system.
        let (sin, cos) = match degrees.rem_euclid(360.0) {
            0.0 => return self,
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            other => other.to_radians().sin_cos(),
        };
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn new(corner: Point, size: Point) -> Self {
        Self::around(&[corner, corner + size])
    }

    pub fn around(points: &[Point]) -> Self {
        let first = points.first().copied().unwrap_or_default();
        points.iter().fold(Self { min: first, max: first }, |Self { min, max }, point| Self {
            min: Point::new(min.x.min(point.x), min.y.min(point.y)),
            max: Point::new(max.x.max(point.x), max.y.max(point.y)),
        })
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn centre(self) -> Point {
        (self.min + self.max).times(Point::new(0.5, 0.5))
    }

    pub fn corners(self) -> Vec<Point> {
        vec![
            self.min,
            Point::new(self.max.x, self.min.y),
            self.max,
            Point::new(self.min.x, self.max.y),
        ]
    }
}

/// One stage's worth of layers.
#[derive(Debug, Default)]
pub(crate) struct Scene {
    pub labels: Labels,
    /// The size of a cell.
    pub cell: Point,
    /// The editor's position of the stage's top left corner.
    pub origin: Point,
    pub columns: u32,
    pub rows: u32,
    /// Bottom first.
    pub layers: Vec<Layer>,
    pub tilesets: Rc<Vec<Tileset>>,
    pub background: Option<u32>,
    /// Whether overlapping tiles are drawn from the right, and from the bottom.
    pub draws_backwards: [bool; 2],
    /// The LDtk levels that it is made of.
    pub rooms: Vec<Room>,
    /// Files that would have said what things are, and were not found.
    pub missing: Vec<String>,
}

impl Scene {
    /// An editor's position, in cells of the stage.
    pub fn point_in_cells(&self, point: Point) -> Point {
        (point - self.origin).over(self.cell)
    }

    pub fn in_cells(&self, bounds: Bounds) -> Bounds {
        Bounds { min: self.point_in_cells(bounds.min), max: self.point_in_cells(bounds.max) }
    }

    pub fn labels_of(&self, tile: TileRef) -> Option<&Labels> {
        self.tilesets[tile.tileset].tiles.get(&tile.id).map(|kind| &kind.labels)
    }

    /// Calls `visit` with the top left corner of every tile of a layer, in drawing order.
    pub fn for_each_tile(&self, layer: &Layer, mut visit: impl FnMut(Point, TileRef, f64)) {
        match &layer.content {
            Content::Cells { chunks, values } => {
                let mut last = (0, None);
                for chunk in chunks {
                    for (row, cells) in chunk.cells.chunks(chunk.width.max(1) as usize).enumerate()
                    {
                        for (column, &cell) in
                            cells.iter().enumerate().filter(|(_, cell)| **cell != 0)
                        {
                            if cell != last.0 {
                                let value =
                                    |tileset| TileRef { tileset, id: cell, flip: Flip::default() };
                                last = (
                                    cell,
                                    values
                                        .map(value)
                                        .or_else(|| TileRef::of_gid(cell, &self.tilesets)),
                                );
                            }
                            let Some(tile) = last.1 else { continue };
                            let at = Point::new(
                                chunk.x as f64 + column as f64,
                                chunk.y as f64 + row as f64,
                            );
                            visit(layer.offset + at.times(layer.grid), tile, 1.0);
                        }
                    }
                }
            }
            Content::Loose { tiles, .. } => {
                tiles
                    .iter()
                    .for_each(|tile| visit(layer.offset + tile.at, tile.tile, tile.opacity));
            }
            Content::Objects(_) | Content::Backdrop(_) => {}
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Room {
    pub name: String,
    pub bounds: Bounds,
}

#[derive(Debug)]
pub(crate) struct Layer {
    pub labels: Labels,
    /// The groups that it lies in, innermost first.
    pub groups: Vec<Rc<Labels>>,
    pub visible: bool,
    /// Opacity, red, green and blue, each from 0 to 1.
    pub tint: [f64; 4],
    pub offset: Point,
    /// The size of its cells.
    pub grid: Point,
    pub content: Content,
}

impl Layer {
    pub fn is_int_grid(&self) -> bool {
        matches!(self.content, Content::Cells { values: Some(_), .. })
    }
}

#[derive(Debug)]
pub(crate) enum Content {
    /// Tiled's global tile ids or, with `values`, an IntGrid whose names are in that tileset.
    Cells {
        chunks: Vec<Chunk>,
        values: Option<usize>,
    },
    /// LDtk's tiles, which may be stacked. Those that rules made (`automatic`) are only art.
    Loose {
        tiles: Vec<LooseTile>,
        automatic: bool,
    },
    Objects(Vec<Object>),
    Backdrop(Backdrop),
}

#[derive(Debug)]
pub(crate) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub cells: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct LooseTile {
    pub at: Point,
    pub tile: TileRef,
    pub opacity: f64,
}

/// An image layer.
#[derive(Debug)]
pub(crate) struct Backdrop {
    pub image: Image,
    pub crop: Option<Area>,
    pub scale: Point,
    pub repeat: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TileRef {
    pub tileset: usize,
    pub id: u32,
    pub flip: Flip,
}

impl TileRef {
    /// The bits of a global id that are not flips.
    pub const ID_BITS: u32 = 0x0FFF_FFFF;
    /// An id that stands for every tile that nothing is known about.
    pub const PLAIN: u32 = u32::MAX;

    /// `tilesets` are in order of their first ids, and the first starts at 1.
    pub fn of_gid(gid: u32, tilesets: &[Tileset]) -> Option<Self> {
        let number = gid & Self::ID_BITS;
        let tileset =
            tilesets.partition_point(|tileset| tileset.first_gid <= number).checked_sub(1)?;
        let bit = |bit: u32| gid >> bit & 1 == 1;
        let flip = Flip { horizontal: bit(31), vertical: bit(30), diagonal: bit(29) };
        Some(Self { tileset, id: number - tilesets[tileset].first_gid, flip })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tileset {
    pub name: String,
    /// The number of its tile 0 in a legend; past every global id if the map does not list it.
    pub first_gid: u32,
    pub tile_size: Point,
    pub margin: u32,
    pub spacing: u32,
    /// How many tiles are in one row, where that does not follow from the image.
    pub across: Option<u32>,
    /// Added to the position of each of its tiles.
    pub offset: Point,
    /// The point of a tile object that its position names, as fractions of its size.
    pub anchor: Point,
    /// Whether its tiles are stretched to the map's grid.
    pub fits_grid: bool,
    pub image: Option<Image>,
    pub tiles: BTreeMap<u32, TileKind>,
    /// The file that it should have come from, if that was not found.
    pub missing: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TileKind {
    pub labels: Labels,
    /// Its collision outlines, in the tile's pixels.
    pub outlines: Vec<Vec<Point>>,
    /// Its own image and size, in a collection of images.
    pub image: Option<Image>,
    pub size: Option<Point>,
    pub crop: Option<Area>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Image {
    pub path: PathBuf,
    /// `0xRRGGBB` of the colour that is drawn as nothing.
    pub transparent: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    Rectangle,
    Ellipse,
    Polygon,
    Polyline,
    Text,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Object {
    /// What an object property refers to it by.
    pub id: u32,
    /// The same in LDtk.
    pub iid: String,
    pub labels: Labels,
    pub form: Form,
    /// Its corners or vertices in the layer, already turned.
    pub points: Vec<Point>,
    /// Clockwise, in degrees.
    pub rotation: f64,
    pub tile: Option<TileRef>,
    pub visible: bool,
}

impl Object {
    /// Whether it is more than a point.
    pub fn has_extent(&self) -> bool {
        Bounds::around(&self.points).size() != Point::default()
    }

    pub fn noun(&self) -> &'static str {
        match self.form {
            _ if self.tile.is_some() => "images",
            _ if !self.has_extent() => "points",
            Form::Rectangle => "rectangles",
            Form::Ellipse => "ellipses",
            Form::Polygon => "polygons",
            Form::Polyline => "polylines",
            Form::Text => "texts",
        }
    }
}

/// Reads `#RRGGBB` or `#AARRGGBB`, with or without the `#`, as `0xAARRGGBB`.
pub(crate) fn colour(text: &str) -> Option<u32> {
    let digits = text.trim_start_matches('#');
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(0xFF00_0000 | value),
        8 => Some(value),
        _ => None,
    }
}
