//! A scene's own pictures, as scenery. If any tile's image cannot be had, there is none at all.

use std::collections::HashMap;

use tilehop_core::scenery::{Area, Depth, Flip, Picture, Piece, Scenery, SceneryBuilder, Sprite};

use super::decision::Decisions;
use super::model::{Backdrop, Bounds, Content, Image, Layer, Object, Point, Scene, TileRef};
use super::raster::{Span, whole};
use super::words::{self, Role};
use crate::error::shown;
use crate::finding::quoted;
use crate::limits::Allowance;
use crate::references::References;
use crate::report::Report;

/// 8,192 by 4,096: larger than any tileset that a graphics card of today's engines is given.
const MOST_PIXELS: u64 = 1 << 25;
/// A renderer resamples each sprite, so none may be larger than this on a side.
const LARGEST_SPRITE: f64 = 8192.0;

struct Collector<'a> {
    scene: &'a Scene,
    references: &'a mut References,
    pixels: &'a mut Allowance,
    builder: SceneryBuilder,
    /// Each picture's index and size.
    pictures: HashMap<&'a Image, (u32, Point)>,
    /// Each tile's picture and its part of it; none if it lies outside.
    sources: HashMap<(usize, u32), Option<(u32, Area)>>,
    sprites: HashMap<Sprite, Option<u32>>,
    pieces: Allowance,
    sprite_pixels: Allowance,
    is_empty: bool,
    /// Cells that a tile of a layer other than a background is drawn in.
    pictured: Vec<bool>,
}

/// `bare` says of each cell whether its meaning comes from a plain shape, which has no picture.
pub(super) fn collect(
    scene: &Scene,
    (cast, bare): (&Decisions, &[bool]),
    references: &mut References,
    pixels: &mut Allowance,
    report: &mut Report,
) -> Option<Scenery> {
    let has_int_grid = scene.layers.iter().any(Layer::is_int_grid);
    let mut collector = Collector {
        scene,
        references,
        pixels,
        builder: SceneryBuilder::new(
            scene.columns,
            scene.rows,
            (scene.cell.x as u32, scene.cell.y as u32),
        ),
        pictures: HashMap::new(),
        sources: HashMap::new(),
        sprites: HashMap::new(),
        pieces: Allowance::new("pieces of art", 8_000_000),
        sprite_pixels: Allowance::new("pixels of art", 80_000_000),
        is_empty: true,
        pictured: vec![
            false;
            if has_int_grid { scene.columns as usize * scene.rows as usize } else { 0 }
        ],
    };
    let outcome = collector.layers(cast, report);
    if let Err(cause) = &outcome {
        report.note(format!("art: the built-in art is drawn, as {cause}"));
    }
    if outcome.is_err() || collector.is_empty {
        return None;
    }
    report.note("art: the level's own");
    Some(collector.finish(bare))
}

fn packed([alpha, colour @ ..]: [f64; 4], opacity: f64) -> u32 {
    // Rounded as Tiled rounds it, so that the two draw the same pixels.
    let alpha = (((alpha * opacity * 256.0) as u32 * 255) >> 8) as u8;
    let [red, green, blue] = colour.map(|part| (part * 255.0).round() as u8);
    u32::from_be_bytes([alpha, red, green, blue])
}

impl<'a> Collector<'a> {
    fn layers(&mut self, cast: &Decisions, report: &mut Report) -> Result<(), String> {
        let scene = self.scene;
        // Only the layers that end the list can be in front without changing the order. Rooms each have a list.
        let says_front = |layer: &Layer| words::is_foreground(&layer.labels.name);
        let is_drawn = |layer: &Layer| !matches!(&layer.content, Content::Objects(objects) if objects.iter().all(|object| object.tile.is_none()));
        let last_behind =
            scene.layers.iter().rposition(|layer| !says_front(layer) && is_drawn(layer));
        for (index, layer) in scene.layers.iter().enumerate().filter(|(_, layer)| layer.visible) {
            let is_front = says_front(layer)
                && (scene.rooms.len() > 1 || last_behind.is_some_and(|last| last < index));
            let depth = if is_front { Depth::InFront } else { Depth::Behind };
            match &layer.content {
                _ if layer.is_int_grid() => {}
                Content::Backdrop(backdrop) => {
                    if let Err(cause) = self.backdrop(backdrop, layer, depth) {
                        report.note(format!(
                            "art: layer {} is not drawn, as {cause}",
                            quoted(&layer.labels.name)
                        ));
                    }
                }
                Content::Objects(objects) => {
                    let shown = objects.iter().enumerate().filter(|&(number, object)| {
                        object.visible && !cast.objects[index][number].is_lively()
                    });
                    shown
                        .into_iter()
                        .try_for_each(|(_, object)| self.object(object, layer, depth))?;
                }
                _ => self.tiles(layer, depth, |tile| {
                    !cast.of_tile(index, tile).is_some_and(|it| it.is_lively())
                })?,
            }
        }
        Ok(())
    }

    fn tiles(
        &mut self,
        layer: &Layer,
        depth: Depth,
        is_scenery: impl Fn(TileRef) -> bool,
    ) -> Result<(), String> {
        let scene = self.scene;
        let marks_cells =
            !self.pictured.is_empty() && words::role(&layer.labels.name) != Some(Role::Decoration);
        let (mut pieces, mut last, mut outcome) = (Vec::new(), None, Ok(()));
        scene.for_each_tile(layer, |at, tile, opacity| {
            if outcome.is_ok() && last.is_none_or(|(known, _)| known != (tile, opacity)) {
                let made = if is_scenery(tile) {
                    self.tile_sprite(tile, layer, opacity)
                } else {
                    Ok(None)
                };
                outcome = made.map(|made| last = Some(((tile, opacity), made)));
            }
            let (Ok(()), Some((_, Some((sprite, offset))))) = (&outcome, last) else { return };
            outcome = self.pieces.spend(1).map_err(|finding| finding.message);
            pieces.push((self.piece(sprite, at + offset), [whole(at.y), whole(at.x)]));
            if marks_cells {
                let span = Span::covered_by(scene.in_cells(Bounds::new(at, layer.grid)))
                    .within(scene.columns as i32, scene.rows as i32);
                span.cells().take(64).for_each(|cell| {
                    self.pictured
                        [cell.row as usize * scene.columns as usize + cell.column as usize] = true
                });
            }
        });
        // Tiled draws row by row, whatever the chunks; it matters where tiles are larger than cells.
        if matches!(layer.content, Content::Cells { .. }) {
            let [from_right, from_bottom] = scene.draws_backwards;
            pieces.sort_by_key(|&(_, [y, x])| {
                (if from_bottom { -y } else { y }, if from_right { -x } else { x })
            });
        }
        self.is_empty &= pieces.is_empty();
        pieces.into_iter().for_each(|(piece, _)| self.builder.place(depth, piece));
        outcome
    }

    /// A tile's sprite in a tile layer, and its offset from the cell's top left corner.
    fn tile_sprite(
        &mut self,
        tile: TileRef,
        layer: &Layer,
        opacity: f64,
    ) -> Result<Option<(u32, Point)>, String> {
        let tileset = &self.scene.tilesets[tile.tileset];
        let Some((picture, source)) = self.source(tile)? else { return Ok(None) };
        let turned = if tile.flip.diagonal {
            Point::new(source.height, source.width)
        } else {
            Point::new(source.width, source.height)
        };
        let size = if tileset.fits_grid { layer.grid } else { turned };
        // Tiled stands a large tile on the bottom of its cell, and LDtk hangs it from the top.
        let rise = if matches!(layer.content, Content::Cells { .. }) {
            layer.grid.y - size.y
        } else {
            0.0
        };
        let sprite = self.sprite(picture, source, tile.flip, size, packed(layer.tint, opacity))?;
        Ok(sprite.map(|sprite| (sprite, tileset.offset + Point::new(0, rise))))
    }

    fn object(&mut self, object: &Object, layer: &Layer, depth: Depth) -> Result<(), String> {
        let Some(tile) = object.tile else { return Ok(()) };
        let Some((picture, source)) = self.source(tile)? else { return Ok(()) };
        // Scenery has only quarter turns, so any other is drawn at the nearest.
        let (mut flip, turns) = (tile.flip, (object.rotation / 90.0).round().rem_euclid(4.0));
        for _ in 0..turns as u32 {
            flip = Flip {
                diagonal: !flip.diagonal,
                horizontal: !flip.vertical,
                vertical: flip.horizontal,
            };
        }
        let upright: Vec<_> = object
            .points
            .iter()
            .map(|point| point.rotated(turns * 90.0 - object.rotation))
            .collect();
        let size = Bounds::around(&upright).size();
        let corner = Bounds::around(&object.points).centre() - size.times(Point::new(0.5, 0.5));
        if let Some(sprite) = self.sprite(picture, source, flip, size, packed(layer.tint, 1.0))? {
            self.builder.place(depth, self.piece(sprite, corner + layer.offset));
            self.is_empty = false;
        }
        Ok(())
    }

    fn backdrop(
        &mut self,
        backdrop: &'a Backdrop,
        layer: &Layer,
        depth: Depth,
    ) -> Result<(), String> {
        let (picture, full) = self.picture(&backdrop.image)?;
        let source = backdrop.crop.unwrap_or(Area {
            x: 0,
            y: 0,
            width: full.x as u32,
            height: full.y as u32,
        });
        let size = Point::new(source.width, source.height).times(backdrop.scale);
        let Some(sprite) =
            self.sprite(picture, source, Flip::default(), size, packed(layer.tint, 1.0))?
        else {
            return Ok(());
        };
        let stage = Bounds::new(
            self.scene.origin - layer.offset,
            Point::new(self.scene.columns, self.scene.rows).times(self.scene.cell),
        );
        let all = Span::touched_by(Bounds { min: stage.min.over(size), max: stage.max.over(size) });
        let copies = Span {
            columns: if backdrop.repeat[0] { all.columns } else { 0..1 },
            rows: if backdrop.repeat[1] { all.rows } else { 0..1 },
        };
        Allowance::new("copies of an image", 100_000)
            .spend(copies.count())
            .and_then(|()| self.pieces.spend(copies.count()))
            .map_err(|finding| finding.message)?;
        for copy in copies.cells() {
            self.builder.place(
                depth,
                self.piece(sprite, layer.offset + Point::new(copy.column, copy.row).times(size)),
            );
        }
        Ok(())
    }

    fn piece(&self, sprite: u32, at: Point) -> Piece {
        let at = at - self.scene.origin;
        Piece { sprite, x: whole(at.x + 0.5), y: whole(at.y + 0.5) }
    }

    fn sprite(
        &mut self,
        picture: u32,
        source: Area,
        flip: Flip,
        size: Point,
        tint: u32,
    ) -> Result<Option<u32>, String> {
        if !(size.x <= LARGEST_SPRITE && size.y <= LARGEST_SPRITE) {
            return Err(format!("an image is drawn more than {LARGEST_SPRITE} pixels across"));
        }
        let sprite = Sprite {
            picture,
            source,
            flip,
            width: size.x.round() as u32,
            height: size.y.round() as u32,
            tint,
        };
        if !self.sprites.contains_key(&sprite) {
            self.sprite_pixels
                .spend(64 + u64::from(sprite.width * sprite.height))
                .map_err(|finding| finding.message)?;
        }
        Ok(*self.sprites.entry(sprite).or_insert_with(|| self.builder.sprite(sprite)))
    }

    fn source(&mut self, tile: TileRef) -> Result<Option<(u32, Area)>, String> {
        if let Some(&known) = self.sources.get(&(tile.tileset, tile.id)) {
            return Ok(known);
        }
        let tileset = &self.scene.tilesets[tile.tileset];
        let own =
            tileset.tiles.get(&tile.id).and_then(|kind| Some((kind.image.as_ref()?, kind.crop)));
        let source = match (own, &tileset.image, &tileset.missing) {
            (Some((image, crop)), ..) => {
                let (picture, size) = self.picture(image)?;
                Some((
                    picture,
                    crop.unwrap_or(Area {
                        x: 0,
                        y: 0,
                        width: size.x as u32,
                        height: size.y as u32,
                    }),
                ))
            }
            (None, Some(image), _) => {
                let (picture, size) = self.picture(image)?;
                let (margin, spacing) = (f64::from(tileset.margin), f64::from(tileset.spacing));
                let stride = tileset.tile_size + Point::new(spacing, spacing);
                let across = tileset
                    .across
                    .unwrap_or(((size.x - margin + spacing) / stride.x) as u32)
                    .max(1);
                let at = Point::new(tile.id % across, tile.id / across).times(stride)
                    + Point::new(margin, margin);
                let area = Area {
                    x: whole(at.x),
                    y: whole(at.y),
                    width: tileset.tile_size.x as u32,
                    height: tileset.tile_size.y as u32,
                };
                (at.y < size.y).then_some((picture, area))
            }
            (.., Some(file)) => return Err(format!("the {file} is missing")),
            _ if tileset.tiles.values().take(1).any(|kind| kind.image.is_some()) => None,
            _ => return Err(format!("the tileset {} has no image", quoted(&tileset.name))),
        };
        if source.is_some() {
            self.sources.insert((tile.tileset, tile.id), source);
        }
        Ok(source)
    }

    fn picture(&mut self, image: &'a Image) -> Result<(u32, Point), String> {
        if let Some(&known) = self.pictures.get(image) {
            return Ok(known);
        }
        let name = quoted(&shown(image.path.file_name().unwrap_or_default().as_ref()));
        let unusable = |cause: String| format!("the image {name} cannot be used: {cause}");
        let bytes =
            self.references.bytes(&image.path).map_err(|finding| unusable(finding.message))?;
        let bytes = bytes.ok_or_else(|| format!("the image {name} is missing"))?;
        if !bytes.starts_with(b"\x89PNG") {
            return Err(unusable("it is not a PNG".to_owned()));
        }
        let has_room = |pixels| pixels <= MOST_PIXELS && self.pixels.spend(pixels).is_ok();
        let decoded = Picture::from_png(&bytes, has_room)
            .map_err(|it| unusable(format!("it is damaged: {it}")))?;
        let mut picture = decoded.ok_or_else(|| unusable("it is too large".to_owned()))?;
        picture
            .pixels
            .iter_mut()
            .filter(|it| image.transparent == Some(**it & 0xFF_FFFF))
            .for_each(|it| *it = 0);
        let size = Point::new(picture.width, picture.height);
        let index =
            self.builder.picture(picture).ok_or_else(|| unusable("it is damaged".to_owned()))?;
        self.pictures.insert(image, (index, size));
        Ok((index, size))
    }

    fn finish(mut self, bare: &[bool]) -> Scenery {
        let scene = self.scene;
        scene.background.into_iter().for_each(|colour| self.builder.background(colour));
        for (at, _) in (0..).zip(bare).filter(|(_, is_bare)| **is_bare) {
            self.builder.leave_bare(at % scene.columns, at / scene.columns);
        }
        // An IntGrid with no rules for some value leaves those cells without a picture.
        for layer in scene.layers.iter().filter(|layer| layer.is_int_grid()) {
            scene.for_each_tile(layer, |at, _, _| {
                let span = Span::covered_by(scene.in_cells(Bounds::new(at, layer.grid)))
                    .within(scene.columns as i32, scene.rows as i32);
                for (column, row) in
                    span.cells().take(64).map(|cell| (cell.column as u32, cell.row as u32))
                {
                    if !self.pictured[row as usize * scene.columns as usize + column as usize] {
                        self.builder.leave_bare(column, row);
                    }
                }
            });
        }
        self.builder.build()
    }
}
