//! A first look at a whole scene: the hints on all that it uses.

use std::collections::{HashMap, HashSet};

use super::hint::{Hint, Reader};
use crate::editor::model::{Content, Layer, Object, Scene, TileRef};
use crate::finding::{Finding, quoted};
use crate::legend::Legend;
use crate::limits::Allowance;
use crate::meaning::Phrase;

pub(super) struct Surveyed<'a> {
    pub layer: &'a Layer,
    pub hint: Hint,
    /// The kinds of tile that it uses, as they are first met.
    pub tiles: Vec<(TileRef, Hint)>,
    pub objects: Vec<(&'a Object, Hint)>,
}

impl Surveyed<'_> {
    /// Each tile's and object's own hint.
    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.tiles.iter().map(|tile| &tile.1).chain(self.objects.iter().map(|object| &object.1))
    }
}

/// One for each of the scene's layers.
pub(super) fn survey<'a>(
    scene: &'a Scene,
    legend: &Legend,
    work: &mut Allowance,
) -> Result<Vec<Surveyed<'a>>, Finding> {
    let tables = |name: &str| [legend.tiles.of(name), legend.values.of(name)];
    let (unnamed, mut named) = (tables(""), HashMap::new());
    let mut in_legend = |tile: TileRef, layer: &Layer| -> Option<&Phrase> {
        let (table, tileset) = (usize::from(layer.is_int_grid()), &scene.tilesets[tile.tileset]);
        let own = named.entry(tile.tileset).or_insert_with(|| tables(&tileset.name))[table];
        let own = own.filter(|_| !tileset.name.is_empty()).and_then(|it| it.get(&tile.id.into()));
        own.or_else(|| unnamed[table]?.get(&(i64::from(tileset.first_gid) + i64::from(tile.id))))
    };
    let (mut reader, mut layers) = (Reader::new(legend), Vec::new());
    for layer in &scene.layers {
        let (mut hint, mut kinds) = (reader.layer(layer)?, Vec::new());
        let (mut met, mut seen, mut last) = (HashSet::new(), HashSet::new(), None);
        scene.for_each_tile(layer, |_, tile, _| {
            if last.replace(tile) != Some(tile) && (met.len() > 10_000 || met.insert(tile)) {
                let is_known = scene.labels_of(tile).is_some() || in_legend(tile, layer).is_some();
                let kind = if is_known { tile } else { tile.plain() };
                kinds.extend(seen.insert(kind).then_some(kind));
            }
        });
        work.spend(kinds.len() as u64 * 100)?;
        let mut tiles = Vec::new();
        for tile in kinds {
            let (labels, is_value) = (scene.labels_of(tile), layer.is_int_grid());
            let stated = in_legend(tile, layer).map(|phrase| Hint::exact(phrase, &legend.name));
            let by_name = || reader.in_legend(labels.filter(|_| is_value)?, &legend.value_names);
            let own = match (stated.or_else(by_name), labels) {
                (None, Some(labels)) => {
                    reader.hint(labels, if is_value { "the value's" } else { "the tile's" })
                }
                (stated, _) => Ok(stated.unwrap_or_default()),
            };
            let name =
                || format!("tile {} of {}", tile.id, quoted(&scene.tilesets[tile.tileset].name));
            tiles.push((tile, own.map_err(|finding| finding.within(&name()))?));
        }
        // Rules draw these from other layers, so only what a tile says of itself adds anything.
        if matches!(layer.content, Content::Loose { automatic: true, .. }) {
            let is_ignored = hint.stated() == Some(&Default::default());
            tiles.retain(|(_, own)| !own.is_blank() && !is_ignored);
            hint = if hint.is_scenery() { hint } else { Hint::default() };
        }
        let mut objects = Vec::new();
        for object in layer.objects() {
            let (labels, tile) = (&object.labels, object.tile);
            let inherited = tile.and_then(|tile| scene.labels_of(tile)?.named("tilehop"));
            let says_itself = labels.named("tilehop").is_some_and(|own| Some(own) != inherited);
            let mut by_tile = || {
                Some(Hint::exact(in_legend(tile.filter(|_| !says_itself)?, layer)?, &legend.name))
            };
            let own = reader.in_legend(labels, &legend.objects).or_else(&mut by_tile);
            let own = own.map_or_else(|| reader.hint(labels, "its"), Ok);
            objects
                .push((object, own.map_err(|finding| finding.within(&describe(object, layer)))?));
        }
        layers.push(Surveyed { layer, hint, tiles, objects });
    }
    Ok(layers)
}

/// How an object is named in notes. Many objects share a description.
pub(super) fn describe(object: &Object, layer: &Layer) -> String {
    let label = [&object.labels.class, &object.labels.name].into_iter().find(|it| !it.is_empty());
    let label = label.map_or_else(|| object.noun().to_owned(), |label| quoted(label));
    format!("{label} in layer {}", quoted(&layer.labels.name))
}
