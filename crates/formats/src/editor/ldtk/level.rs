//! One LDtk level's layers, and the definitions that they draw on.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use tilehop_core::scenery::{Area, Flip};

use super::raw;
use crate::editor::labels::{Labels, Value};
use crate::editor::model::{
    Backdrop, Bounds, Chunk, Content, Form, Image, Layer, LooseTile, Object, Point, TileRef,
    Tileset,
};
use crate::finding::{Finding, quoted};
use crate::level::LayerSummary;
use crate::limits::{Allowance, check_size};
use crate::meaning::Meaning;
use crate::references::beside;

/// A project's definitions, by their ids.
pub(super) struct Definitions {
    /// The real tilesets, one that stands for a missing definition, and one for each IntGrid's values.
    pub tilesets: Rc<Vec<Tileset>>,
    unknown: usize,
    /// The index in `tilesets`, and how many tiles are in one row.
    tileset_ids: HashMap<i64, (usize, u32)>,
    /// The index of its values in `tilesets`, and the id of its tileset.
    layers: HashMap<i64, (usize, Option<i64>)>,
    entities: HashMap<i64, raw::EntityDefinition>,
    cells: Allowance,
}

impl Definitions {
    pub fn new(raw: raw::Definitions, project: &Path) -> Result<Self, Finding> {
        Allowance::new("definitions", 10_000)
            .spend((raw.tilesets.len() + raw.layers.len()) as u64)?;
        let mut tags = Allowance::new("tagged tiles", 500_000);
        let (mut tilesets, mut tileset_ids, mut layers) =
            (Vec::new(), HashMap::new(), HashMap::new());
        for raw in raw.tilesets {
            let mut tileset = Tileset {
                name: Labels::new(&raw.identifier, "").name,
                tile_size: Point::new(raw.tile_grid_size, raw.tile_grid_size),
                margin: raw.padding,
                spacing: raw.spacing,
                image: raw
                    .rel_path
                    .map(|path| Image { path: beside(project, &path), transparent: None }),
                ..Tileset::default()
            };
            for tag in raw.enum_tags {
                tags.spend(tag.tile_ids.len() as u64)?;
                tag.tile_ids.iter().for_each(|&id| {
                    tileset.tiles.entry(id).or_default().labels.tag(&tag.enum_value_id)
                });
            }
            // Custom data is free text; a single word of it is as good as a tag, as is a meaning.
            let is_tag = |text: &str| {
                !text.trim().contains([' ', '\n', ':', '=']) || Meaning::is_spelled_out(text)
            };
            for custom in raw.custom_data.iter().filter(|custom| is_tag(&custom.data)) {
                tileset.tiles.entry(custom.tile_id).or_default().labels.tag(&custom.data);
            }
            // LDtk counts a partial last column.
            let stride = raw.tile_grid_size.saturating_add(raw.spacing).max(1);
            let across = raw.px_wid.saturating_sub(raw.padding.saturating_mul(2)).div_ceil(stride);
            tileset.across = Some(across.max(1));
            tileset_ids.insert(raw.uid, (tilesets.len(), across));
            tilesets.push(tileset);
        }
        let unknown = tilesets.len();
        tilesets.push(Tileset::default());
        for raw in raw.layers {
            let mut values =
                Tileset { name: Labels::new(&raw.identifier, "").name, ..Tileset::default() };
            let groups: HashMap<_, _> = raw
                .int_grid_values_groups
                .into_iter()
                .map(|group| (group.uid, group.identifier))
                .collect();
            for (place, value) in (1..).zip(raw.int_grid_values) {
                let mut labels = Labels::new(&value.identifier.unwrap_or_default(), "");
                groups
                    .get(&value.group_uid)
                    .into_iter()
                    .flatten()
                    .for_each(|group| labels.tag(group));
                values.tiles.entry(value.value.unwrap_or(place)).or_default().labels = labels;
            }
            layers.insert(
                raw.uid,
                (tilesets.len(), raw.tileset_def_uid.or(raw.auto_tileset_def_uid)),
            );
            tilesets.push(values);
        }
        let entities = raw.entities.into_iter().map(|entity| (entity.uid, entity)).collect();
        Ok(Self {
            tilesets: Rc::new(tilesets),
            unknown,
            tileset_ids,
            layers,
            entities,
            cells: Allowance::layer_cells(),
        })
    }

    /// A level's layers, bottom first, placed with the level's corner at `corner`.
    pub fn layers(
        &mut self,
        level: &mut raw::Level,
        corner: Point,
        project: &Path,
        mut summarise: impl FnMut(LayerSummary),
    ) -> Result<Vec<Layer>, Finding> {
        let mut layers = Vec::new();
        for mut raw in level.layer_instances.take().unwrap_or_default() {
            let what = format!("layer {}", quoted(&raw.identifier));
            let (width, height) = check_size(&what, raw.columns, raw.rows)?;
            if !(1..=65_536).contains(&raw.grid_size) {
                return Err(Finding::unreadable(format!(
                    "{what} has a grid size of {}",
                    raw.grid_size
                )));
            }
            let grid = Point::new(raw.grid_size, raw.grid_size);
            let layer = |content, raw: &raw::Layer| Layer {
                labels: Labels::new(&raw.identifier, ""),
                groups: Vec::new(),
                visible: raw.visible.unwrap_or(true),
                tint: [raw.opacity.unwrap_or(1.0).clamp(0.0, 1.0), 1.0, 1.0, 1.0],
                offset: corner + Point::new(raw.offset_x, raw.offset_y),
                has_parallax: false,
                grid,
                tilesets: 0..0,
                content,
            };
            if !raw.auto_layer_tiles.is_empty() {
                layers.push(layer(
                    Content::Loose {
                        tiles: self.tiles(&raw.auto_layer_tiles, &raw),
                        automatic: true,
                    },
                    &raw,
                ));
            }
            let (content, cells) = match raw.kind.as_str() {
                "IntGrid" => {
                    self.cells.spend(raw.columns * raw.rows)?;
                    let cells = int_grid(&mut raw).map_err(|finding| finding.within(&what))?;
                    let filled = cells.iter().filter(|&&value| value != 0).count();
                    let values =
                        self.layers.get(&raw.layer_def_uid).map_or(self.unknown, |known| known.0);
                    (
                        Content::Cells {
                            chunks: vec![Chunk { x: 0, y: 0, width, cells }],
                            values: Some(values),
                        },
                        Some(filled),
                    )
                }
                "Tiles" => {
                    let cell =
                        |tile: &raw::Tile| tile.px.map(|at| at.div_euclid(raw.grid_size as i32));
                    let filled = raw.grid_tiles.iter().map(cell).collect::<HashSet<_>>().len();
                    (
                        Content::Loose {
                            tiles: self.tiles(&raw.grid_tiles, &raw),
                            automatic: false,
                        },
                        Some(filled),
                    )
                }
                "Entities" => {
                    let entities = std::mem::take(&mut raw.entity_instances);
                    (
                        Content::Objects(
                            entities.into_iter().map(|entity| self.entity(entity, grid)).collect(),
                        ),
                        None,
                    )
                }
                _ => continue,
            };
            if let Some(cells) = cells {
                summarise(LayerSummary {
                    level: None,
                    name: Some(raw.identifier.clone()),
                    width,
                    height,
                    cells: cells as u64,
                });
            }
            layers.push(layer(content, &raw));
        }
        layers.extend(backdrop(level, corner, project));
        layers.reverse();
        Ok(layers)
    }

    fn tiles(&self, tiles: &[raw::Tile], layer: &raw::Layer) -> Vec<LooseTile> {
        let uid = layer.tileset_uid.or_else(|| self.layers.get(&layer.layer_def_uid)?.1);
        let (index, across) =
            uid.and_then(|uid| self.tileset_ids.get(&uid).copied()).unwrap_or((self.unknown, 0));
        let tileset = &self.tilesets[index];
        let stride = (tileset.tile_size.x as u32).saturating_add(tileset.spacing).max(1);
        let tile = |raw: &raw::Tile| {
            // Version 0.5 has only the tile's place in the image.
            let [column, row] = raw.src.map(|at| at.saturating_sub(tileset.margin) / stride);
            let id = raw.t.unwrap_or(row.saturating_mul(across).saturating_add(column));
            let flip =
                Flip { horizontal: raw.f & 1 != 0, vertical: raw.f & 2 != 0, diagonal: false };
            let opacity = raw.a.unwrap_or(1.0).clamp(0.0, 1.0).into();
            LooseTile {
                at: Point::new(raw.px[0], raw.px[1]),
                tile: TileRef { tileset: index, id, flip },
                opacity,
            }
        };
        tiles.iter().map(tile).collect()
    }

    fn entity(&self, raw: raw::Entity, grid: Point) -> Object {
        let fallback = raw::EntityDefinition::default();
        let definition = self.entities.get(&raw.def_uid).unwrap_or(&fallback);
        let size = Point::new(
            raw.width.unwrap_or(definition.width),
            raw.height.unwrap_or(definition.height),
        );
        let [pivot_x, pivot_y] = raw.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]);
        let at = Point::new(raw.px[0], raw.px[1]);
        let corner = at - size.times(Point::new(pivot_x, pivot_y));
        let mut labels = Labels::new("", &raw.identifier);
        raw.tags
            .text()
            .or(definition.tags.text())
            .unwrap_or("")
            .split_whitespace()
            .for_each(|tag| labels.tag(tag));
        for mut field in raw.field_instances {
            let mut modes =
                definition.field_defs.iter().filter(|it| it.identifier == field.identifier);
            match &mut field.value.value {
                Value::Points(cells) => {
                    // A path runs from the entity's centre to cells' centres, and its corner's stops are
                    // kept. One that is thinner than a cell keeps its place in it, or it could never go straight.
                    let inset = |corner: f64, size: f64, grid: f64| match size < grid {
                        true => (corner + size / 2.0).rem_euclid(grid) - size / 2.0,
                        false => (grid - size) / 2.0,
                    };
                    let inset = Point::new(
                        inset(corner.x, size.x, grid.x),
                        inset(corner.y, size.y, grid.y),
                    );
                    cells.iter_mut().for_each(|cell| *cell = cell.times(grid) + inset);
                    let loops =
                        modes.any(|it| it.editor_display_mode.as_deref() == Some("PointPathLoop"));
                    cells.extend((loops && cells.len() > 1).then_some(corner));
                }
                Value::Text(name) if field.kind.contains("Enum.") => {
                    field.value.value = Value::choice(name)
                }
                // An empty field is unset, where Tiled once meant yes by it.
                Value::Text(text) if text.is_empty() => field.value.value = Value::Nothing,
                _ => {}
            }
            labels.add(&field.identifier, field.value);
        }
        Object {
            id: raw.iid.unwrap_or_default(),
            form: Form::Entity,
            labels,
            points: Bounds::new(corner, size).corners(),
            visible: true,
            ..Object::default()
        }
    }
}

fn int_grid(layer: &mut raw::Layer) -> Result<Vec<u32>, Finding> {
    let count = (layer.columns * layer.rows) as usize;
    let disagrees = |found: String| {
        let (columns, rows) = (layer.columns, layer.rows);
        Finding::unreadable(format!(
            "its size is {columns} by {rows}, which is {count} cells, but its data has {found}"
        ))
        .with_help("open the project in LDtk and save it again")
    };
    match (layer.int_grid_csv.take(), layer.int_grid.take()) {
        (Some(cells), _) if cells.len() == count => Ok(cells),
        (Some(cells), _) => Err(disagrees(cells.len().to_string())),
        (None, None) => Err(disagrees("none".to_owned())),
        (None, Some(sparse)) => {
            let mut cells = vec![0; count];
            for raw::SparseCell { coord_id, v } in sparse {
                let cell = cells
                    .get_mut(coord_id)
                    .ok_or_else(|| disagrees(format!("a cell {coord_id}")))?;
                *cell = v.saturating_add(1).max(0) as u32;
            }
            Ok(cells)
        }
    }
}

fn backdrop(level: &raw::Level, corner: Point, project: &Path) -> Option<Layer> {
    let (path, position) = (level.bg_rel_path.as_ref()?, level.bg_pos.as_ref()?);
    let [x, y, width, height] = position.crop_rect;
    Some(Layer {
        labels: Labels::new("background image", ""),
        groups: Vec::new(),
        visible: true,
        tint: [1.0; 4],
        offset: corner + Point::new(position.top_left_px[0], position.top_left_px[1]),
        has_parallax: false,
        grid: Point::new(1, 1),
        tilesets: 0..0,
        content: Content::Backdrop(Backdrop {
            image: Image { path: beside(project, path), transparent: None },
            crop: Some(Area {
                x: x as i32,
                y: y as i32,
                width: width as u32,
                height: height as u32,
            }),
            scale: Point::new(position.scale[0], position.scale[1]),
            repeat: [false; 2],
        }),
    })
}
