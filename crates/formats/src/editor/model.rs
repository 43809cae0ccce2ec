//! A level as an editor holds it, before anything has a meaning. Tiled and LDtk both become this.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use tilehop_core::scenery::{Area, Flip};

use super::labels::Labels;
pub(crate) use super::point::{Bounds, Point};
use crate::assumption::Assumption;
use crate::finding::Finding;
use crate::level::LayerSummary;

/// An editor's file, as read.
#[derive(Default)]
pub(crate) struct Project {
    pub layers: Vec<LayerSummary>,
    pub rooms: Vec<RoomScene>,
}

/// One map or level, before any is joined to another.
pub(crate) struct RoomScene {
    /// None for a map that is a file by itself.
    pub room: Option<Room>,
    /// Rooms join only with others on the same sheet: one world, one depth. A linear world has none.
    pub sheet: Option<(usize, i64)>,
    pub scene: Result<Scene, Finding>,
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
    /// Whether the editor gives it no edges.
    pub is_endless: bool,
    /// The levels or maps that it is made of.
    pub rooms: Vec<Room>,
    /// Files that would have said what things are, each with what is wrong, to follow "the".
    pub missing: Vec<String>,
    /// What is guessed of which rooms belong to it.
    pub doubts: Vec<Assumption>,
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

    /// Where a tile of a layer lies, from its cell's top left corner. One that is about the size of
    /// the cell, or smaller, is the cell.
    pub fn extent(&self, layer: &Layer, tile: TileRef) -> Bounds {
        let tileset = &self.tilesets[tile.tileset];
        let Point { x, y } = tileset.size_of(tile.id);
        let size = if tile.flip.diagonal { Point::new(y, x) } else { Point::new(x, y) };
        if tileset.fits_grid || (size.x < 1.5 * layer.grid.x && size.y < 1.5 * layer.grid.y) {
            return Bounds::new(tileset.offset, layer.grid);
        }
        // Tiled stands a large tile on the bottom of its cell, and LDtk hangs it from the top.
        let stands = matches!(layer.content, Content::Cells { .. });
        let rise = Point::new(0, if stands { layer.grid.y - size.y } else { 0.0 });
        Bounds::new(tileset.offset + rise, size)
    }

    /// Calls `visit` with the top left corner of every tile of a layer, in drawing order.
    pub fn for_each_tile(&self, layer: &Layer, mut visit: impl FnMut(Point, TileRef, f64)) {
        match &layer.content {
            Content::Cells { chunks, values } => {
                let mut last = (0, None);
                let own = |gid| {
                    let tile = TileRef::of_gid(gid, &self.tilesets[layer.tilesets.clone()])?;
                    Some(TileRef { tileset: tile.tileset + layer.tilesets.start, ..tile })
                };
                for chunk in chunks {
                    for (row, cells) in chunk.cells.chunks(chunk.width.max(1) as usize).enumerate()
                    {
                        for (column, &cell) in
                            cells.iter().enumerate().filter(|(_, cell)| **cell != 0)
                        {
                            if cell != last.0 {
                                let value =
                                    |tileset| TileRef { tileset, id: cell, flip: Flip::default() };
                                last = (cell, values.map(value).or_else(|| own(cell)));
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
    pub labels: Labels,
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
    /// Whether it scrolls at another speed than the level.
    pub has_parallax: bool,
    /// The size of its cells.
    pub grid: Point,
    /// Those of its own file, among the scene's. Objects' ids count within one file too.
    pub tilesets: Range<usize>,
    pub content: Content,
}

impl Layer {
    pub fn is_int_grid(&self) -> bool {
        matches!(self.content, Content::Cells { values: Some(_), .. })
    }

    pub fn objects(&self) -> &[Object] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }

    /// How many tiles, values or objects it has.
    pub fn count(&self) -> u64 {
        (match &self.content {
            Content::Cells { chunks, .. } => {
                chunks.iter().flat_map(|chunk| &chunk.cells).filter(|&&cell| cell != 0).count()
            }
            Content::Loose { tiles, .. } => tiles.len(),
            _ => self.objects().len(),
        }) as u64
    }
}

#[derive(Debug)]
pub(crate) enum Content {
    /// Tiled's global tile ids or, with `values`, an IntGrid whose names are in that tileset.
    Cells {
        chunks: Vec<Chunk>,
        values: Option<usize>,
    },
    /// LDtk's tiles, which may be stacked. Those that rules made are `automatic`.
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

    /// The one that stands for all the plain tiles of its tileset.
    pub fn plain(self) -> Self {
        Self { id: Self::PLAIN, flip: Flip::default(), ..self }
    }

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
    /// Its own class and properties, which its tiles do not inherit.
    pub labels: Labels,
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

impl Tileset {
    pub fn size_of(&self, id: u32) -> Point {
        self.tiles.get(&id).and_then(|kind| kind.size).unwrap_or(self.tile_size)
    }

    /// A tile's collision outlines as it is flipped, in a square from 0, 0 to 1, 1.
    pub fn outlines(&self, tile: TileRef) -> Vec<Vec<Point>> {
        let size = self.size_of(tile.id);
        let kind = self.tiles.get(&tile.id).filter(|_| size.x > 0.0 && size.y > 0.0);
        let in_square = |point: &Point| point.over(size).flipped(tile.flip);
        kind.iter()
            .flat_map(|it| &it.outlines)
            .map(|it| it.iter().map(in_square).collect())
            .collect()
    }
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
    /// An LDtk entity's box.
    Entity,
    /// An ellipse or a capsule, as a polygon.
    Round,
    Polygon,
    Polyline,
    Text,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Object {
    /// What another's property refers to it by. It may be empty.
    pub id: String,
    /// With all that it inherits.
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

    pub fn has_vertices(&self) -> bool {
        matches!(self.form, Form::Polygon | Form::Polyline)
    }

    /// Where a point of a square from 0, 0 to 1, 1 lies in its box, as that is turned.
    pub fn within(&self, Point { x, y }: Point) -> Point {
        let &[first, second, _, fourth] = &self.points[..] else { return self.points[0] };
        first + (second - first).times(Point::new(x, x)) + (fourth - first).times(Point::new(y, y))
    }

    pub fn noun(&self) -> &'static str {
        match self.form {
            _ if self.tile.is_some() => "images",
            _ if !self.has_extent() => "points",
            Form::Rectangle | Form::Entity => "rectangles",
            Form::Round => "round shapes",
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
