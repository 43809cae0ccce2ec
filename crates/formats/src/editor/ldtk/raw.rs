//! The parts of LDtk's JSON that are used. Fields that versions 0.5 to 1.5 differ on are optional.

use serde::Deserialize;

use crate::editor::labels::{Property, Value};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Project {
    pub defs: Definitions,
    pub world_layout: Option<String>,
    pub default_grid_size: Option<u32>,
    pub levels: Vec<Level>,
    pub worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub identifier: String,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<ValueGroup>,
    pub tileset_def_uid: Option<i64>,
    pub auto_tileset_def_uid: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct GridValue {
    /// Before 0.8, a value was its place in the list.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub group_uid: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ValueGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub uid: i64,
    pub width: f64,
    pub height: f64,
    pub pivot_x: f64,
    pub pivot_y: f64,
    pub tags: Value,
    pub field_defs: Vec<FieldDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct FieldDefinition {
    pub identifier: String,
    /// Only this says whether a list of points is a loop.
    pub editor_display_mode: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub px_wid: u32,
    pub tile_grid_size: u32,
    pub spacing: u32,
    pub padding: u32,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub world_x: i32,
    pub world_y: i32,
    pub world_depth: i64,
    pub px_wid: u64,
    pub px_hei: u64,
    #[serde(rename = "__bgColor")]
    pub bg_color: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_pos: Option<BackgroundPosition>,
    pub external_rel_path: Option<String>,
    pub field_instances: Vec<Field>,
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPosition {
    pub crop_rect: [f64; 4],
    pub scale: [f64; 2],
    pub top_left_px: [f64; 2],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u64,
    #[serde(rename = "__cHei")]
    pub rows: u64,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<u32>>,
    pub int_grid: Option<Vec<SparseCell>>,
    pub auto_layer_tiles: Vec<Tile>,
    pub grid_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseCell {
    pub coord_id: usize,
    /// Counted from 0, where `intGridCsv` counts from 1.
    pub v: i32,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: [i32; 2],
    #[serde(default)]
    pub src: [u32; 2],
    #[serde(default)]
    pub f: u8,
    pub t: Option<u32>,
    pub a: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    #[serde(rename = "__tags")]
    pub tags: Value,
    pub iid: Option<String>,
    pub def_uid: i64,
    pub px: [f64; 2],
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Property,
}
