//! A first look at a whole scene: the hints on all that it uses, and what decides which of it is solid.

use std::collections::{HashMap, HashSet};

use tilehop_core::Shape;
use tilehop_core::scenery::Flip;

use super::hint::{Claim, Hint, Reader};
use super::movers::PATH_KEYS;
use crate::editor::model::{Content, Layer, Object, Scene, TileRef, Tileset};
use crate::editor::words::{self, Role};
use crate::finding::{Finding, listed, quoted};
use crate::legend::Legend;
use crate::limits::Allowance;
use crate::meaning::Meaning;

/// Where the solid tiles come from. The first that a level has is the one that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Solids {
    /// Layers that are marked as collision.
    Marked,
    /// Tiles that are marked as colliding.
    Tiles,
    /// An IntGrid, which leaves other tile layers as art.
    IntGrid,
    /// Layers and tiles with a name such as "ground".
    Named,
    /// No convention about tiles: objects or the legend have said what is solid.
    Elsewhere,
    OnlyLayer,
    /// Tiles that have collision outlines.
    Outlines,
}

/// Tells tiles that nothing is known about, which all mean the same within a layer, from the rest.
pub(crate) struct Sorter<'a> {
    tilesets: &'a [Tileset],
    legend: &'a Legend,
    /// For each tileset, the legend's numbers for it by name: as a tileset, and as an IntGrid.
    named: Vec<[Option<&'a HashMap<i64, Meaning>>; 2]>,
    unnamed: [Option<&'a HashMap<i64, Meaning>>; 2],
}

impl<'a> Sorter<'a> {
    fn new(tilesets: &'a [Tileset], legend: &'a Legend) -> Self {
        let tables = |name: &str| [legend.tiles.of(name), legend.values.of(name)];
        let named = tilesets
            .iter()
            .map(|tileset| if tileset.name.is_empty() { [None; 2] } else { tables(&tileset.name) });
        Self { tilesets, legend, named: named.collect(), unnamed: tables("") }
    }

    fn in_legend(&self, tile: TileRef, is_value: bool) -> Option<Meaning> {
        let find =
            |table: Option<&HashMap<i64, Meaning>>, number: i64| table?.get(&number).copied();
        let (table, tileset) = (usize::from(is_value), &self.tilesets[tile.tileset]);
        find(self.named[tile.tileset][table], tile.id.into()).or_else(|| {
            find(self.unnamed[table], i64::from(tileset.first_gid) + i64::from(tile.id))
        })
    }

    /// The tile itself, or the one that stands for all the plain tiles of its tileset.
    pub fn kind(&self, tile: TileRef, is_value: bool) -> TileRef {
        let is_known = self.tilesets[tile.tileset].tiles.contains_key(&tile.id)
            || self.in_legend(tile, is_value).is_some();
        if is_known { tile } else { TileRef { id: TileRef::PLAIN, flip: Flip::default(), ..tile } }
    }

    fn hint(&self, tile: TileRef, is_value: bool, reader: &mut Reader) -> Result<Hint, Finding> {
        let tileset = &self.tilesets[tile.tileset];
        if let Some(meaning) = self.in_legend(tile, is_value) {
            return Ok(Hint::exact(meaning, self.legend));
        }
        let Some(kind) = tileset.tiles.get(&tile.id) else { return Ok(Hint::default()) };
        let (owner, names) = if is_value {
            ("the value's", Some(&self.legend.value_names))
        } else {
            ("the tile's", None)
        };
        reader.hint(&kind.labels, owner, names).map_err(|finding| {
            finding.within(&format!("tile {} of {}", tile.id, quoted(&tileset.name)))
        })
    }
}

pub(super) struct Surveyed<'a> {
    pub layer: &'a Layer,
    pub hint: Hint,
    /// The kinds of tile that it uses, as they are first met.
    pub tiles: Vec<(TileRef, Hint)>,
    /// Each object, with what it and its tile say that it is.
    pub objects: Vec<(&'a Object, Hint)>,
}

pub(super) struct Survey<'a> {
    pub scene: &'a Scene,
    pub sorter: Sorter<'a>,
    /// One for each of the scene's layers.
    pub layers: Vec<Surveyed<'a>>,
    pub solids: Solids,
    /// Whether platforms are all the ground that there is, and so are solid.
    pub platforms_are_ground: bool,
    /// Whether it says outright that something is a mechanic, and so was made for Tilehop.
    pub states_things: bool,
    /// The ids of the objects that others name as their paths.
    paths: HashSet<u32>,
    collides_outside_backgrounds: bool,
    collides_in_ground: bool,
}

impl<'a> Survey<'a> {
    pub fn of(scene: &'a Scene, legend: &'a Legend, work: &mut Allowance) -> Result<Self, Finding> {
        let (sorter, mut reader) = (Sorter::new(&scene.tilesets, legend), Reader::new(legend));
        let (mut layers, mut of_tiles) = (Vec::new(), HashMap::new());
        for layer in &scene.layers {
            let mut surveyed = Surveyed {
                layer,
                hint: reader.layer(layer)?,
                tiles: Vec::new(),
                objects: Vec::new(),
            };
            let mut of_tile = |tile: TileRef, reader: &mut Reader| -> Result<Hint, Finding> {
                let known = of_tiles
                    .entry((tile.tileset, tile.id))
                    .or_insert_with(|| sorter.hint(tile, layer.is_int_grid(), reader));
                known.clone()
            };
            if let Content::Objects(objects) = &layer.content {
                for object in objects {
                    let own = reader
                        .hint(&object.labels, "its", Some(&legend.objects))
                        .map_err(|finding| finding.within(&describe(object, layer)))?;
                    let tile = object
                        .tile
                        .map(|tile| of_tile(sorter.kind(tile, false), &mut reader))
                        .transpose()?;
                    let is_exact = matches!(own.claim, Some(Claim::Exact(_)));
                    surveyed.objects.push((
                        object,
                        if is_exact { own } else { tile.unwrap_or_default().or(&own) },
                    ));
                }
            } else if !matches!(layer.content, Content::Loose { automatic: true, .. }) {
                let (mut kinds, mut seen, mut last) = (Vec::new(), HashSet::new(), None);
                scene.for_each_tile(layer, |_, tile, _| {
                    if last.replace(tile) != Some(tile) {
                        let kind = sorter.kind(tile, layer.is_int_grid());
                        kinds.extend(seen.insert(kind).then_some(kind));
                    }
                });
                work.spend(kinds.len() as u64 * 100)?;
                surveyed.tiles = kinds
                    .into_iter()
                    .map(|kind| Ok((kind, of_tile(kind, &mut reader)?)))
                    .collect::<Result<_, Finding>>()?;
            }
            layers.push(surveyed);
        }
        let objects = layers.iter().flat_map(|layer| &layer.objects);
        let paths = objects
            .filter_map(|(object, _)| object.labels.number(PATH_KEYS))
            .map(|id| id as u32)
            .collect();
        let collides = |layer: &&Surveyed| {
            layer
                .tiles
                .iter()
                .any(|(_, tile)| matches!(tile.role(), Some(Role::Collision | Role::Block)))
        };
        let colliding = || layers.iter().filter(collides).map(|layer| layer.hint.role());
        let collides_outside_backgrounds = colliding().any(|role| role != Some(Role::Decoration));
        let collides_in_ground = colliding().any(|role| role == Some(Role::Ground));
        let states = |hint: &Hint| matches!(&hint.claim, Some(Claim::Exact(meaning)) if meaning.is_mechanic());
        let states_things = layers.iter().any(|layer| {
            let tiles = layer.tiles.iter().map(|tile| &tile.1);
            tiles
                .chain(layer.objects.iter().map(|object| &object.1))
                .chain([&layer.hint])
                .any(states)
        });
        let mut survey = Self {
            states_things,
            scene,
            sorter,
            layers,
            paths,
            collides_outside_backgrounds,
            collides_in_ground,
            solids: Solids::Outlines,
            platforms_are_ground: false,
        };
        let found = survey.first_source().or_else(|| {
            survey.platforms_are_ground = true;
            survey.first_source().or_else(|| {
                survey.platforms_are_ground = false;
                survey.last_resort()
            })
        });
        survey.solids = found.ok_or_else(|| survey.nothing_solid())?;
        Ok(survey)
    }

    pub fn is_path(&self, object: &Object) -> bool {
        object.id != 0 && self.paths.contains(&object.id)
    }

    /// What a layer's name makes it, now that platforms are settled.
    pub fn role_of(&self, hint: &Hint) -> Option<Role> {
        hint.role().map(|role| {
            if role == Role::Platform && self.platforms_are_ground { Role::Ground } else { role }
        })
    }

    /// The sources under which a tile with no meaning of its own would be solid.
    pub fn offers(&self, layer: &Surveyed, tile: &Hint) -> impl Iterator<Item = Solids> + use<> {
        let (of_layer, of_tile) = (self.role_of(&layer.hint), self.role_of(tile));
        let is_grounded = |role| matches!(role, Some(Role::Ground | Role::Ice | Role::Block));
        let is_passable = tile.passable || layer.hint.passable;
        let offers = [
            (Solids::Marked, of_layer == Some(Role::Collision) && !is_passable),
            (Solids::IntGrid, layer.layer.is_int_grid() && of_layer != Some(Role::Decoration)),
            (
                Solids::Tiles,
                !layer.layer.is_int_grid()
                    && matches!(of_tile, Some(Role::Collision | Role::Block))
                    && !layer.hint.passable,
            ),
            (
                Solids::Named,
                !is_passable
                    && (is_grounded(of_layer)
                        || (is_grounded(of_tile) && of_layer != Some(Role::Decoration))),
            ),
        ];
        offers.into_iter().filter(|offer| offer.1).map(|offer| offer.0)
    }

    /// Whether tiles that are marked as colliding do so in this layer. Games use the same tiles as
    /// decoration, so they do not in a background, nor in a foreground that lies over named ground.
    pub fn collides_in(&self, layer: &Surveyed) -> bool {
        match layer.hint.role() {
            Some(Role::Decoration) => !self.collides_outside_backgrounds,
            None if words::is_foreground(&layer.layer.labels.name) => !self.collides_in_ground,
            _ => true,
        }
    }

    /// Whether an object's shape is solid ground. An image is only if it is marked as collision.
    pub fn is_ground(&self, object: &Object, hint: &Hint) -> bool {
        let is_named = matches!(
            self.role_of(hint),
            Some(Role::Block | Role::Ground | Role::Ice | Role::Slope)
        ) && object.tile.is_none();
        !hint.passable
            && !self.is_path(object)
            && object.has_extent()
            && (is_named || hint.role() == Some(Role::Collision))
    }

    fn first_source(&self) -> Option<Solids> {
        let is_solid = |hint: &Hint| matches!(hint.claim, Some(Claim::Exact(meaning)) if meaning.is_ground() && meaning.tile.shape == Shape::Solid && meaning.mover.is_none());
        let is_open = |hint: &Hint| {
            hint.claim.is_none()
                || matches!(
                    self.role_of(hint),
                    Some(Role::Collision | Role::Ice | Role::Block | Role::Ground)
                )
        };
        let mut found = Vec::new();
        for layer in &self.layers {
            let is_plain_layer = is_open(&layer.hint)
                || matches!(layer.hint.role(), Some(Role::Decoration | Role::Harmless));
            for (_, tile) in &layer.tiles {
                found.extend(
                    self.offers(layer, tile).min().filter(|_| is_plain_layer && is_open(tile)),
                );
                found.extend(is_solid(&tile.clone().or(&layer.hint)).then_some(Solids::Elsewhere));
            }
            for (object, own) in &layer.objects {
                let hint = own.clone().or(&layer.hint);
                let is_marked = layer.hint.role() == Some(Role::Collision)
                    || (self.platforms_are_ground && own.role() == Some(Role::Platform));
                let source = if is_marked { Solids::Marked } else { Solids::Elsewhere };
                found.extend((self.is_ground(object, &hint) || is_solid(&hint)).then_some(source));
            }
        }
        // Tiles of the class "platform" among others are not what the level stands on.
        let is_only_tiles = self.platforms_are_ground
            && self.layers.iter().all(|layer| layer.hint.role() != Some(Role::Platform));
        found.into_iter().min().filter(|&source| !(is_only_tiles && source == Solids::Named))
    }

    /// The tile layers that have no meaning of their own. One layer over several rooms counts once.
    fn plain_layers(&self) -> Vec<&Surveyed<'a>> {
        let is_plain = |layer: &&Surveyed| {
            layer.hint.claim.is_none()
                || matches!(layer.hint.role(), Some(Role::Decoration | Role::Harmless))
        };
        self.layers.iter().filter(|layer| !layer.tiles.is_empty()).filter(is_plain).collect()
    }

    fn last_resort(&self) -> Option<Solids> {
        let plain = self.plain_layers();
        let is_one = |first: &Surveyed| {
            plain.len() == 1
                || (!self.scene.rooms.is_empty()
                    && plain.iter().all(|layer| layer.layer.labels.name == first.layer.labels.name))
        };
        let has_outline = |tile: &TileRef| {
            self.scene.tilesets[tile.tileset]
                .tiles
                .get(&tile.id)
                .is_some_and(|kind| !kind.outlines.is_empty())
        };
        let holds = |hint: &Hint| match hint.claim {
            Some(Claim::Exact(meaning)) => meaning.tile.shape != Shape::Empty,
            claim => {
                matches!(claim, Some(Claim::Role(Role::OneWay | Role::Platform | Role::Slope)))
            }
        };
        let has_footing = |layer: &Surveyed| {
            layer.tiles.iter().any(|tile| holds(&tile.1.clone().or(&layer.hint)))
        };
        match plain.first() {
            Some(first) if is_one(first) && !first.hint.passable => Some(Solids::OnlyLayer),
            _ if plain.iter().any(|layer| layer.tiles.iter().any(|tile| has_outline(&tile.0))) => {
                Some(Solids::Outlines)
            }
            _ => self.layers.iter().any(has_footing).then_some(Solids::Elsewhere),
        }
    }

    pub fn nothing_solid(&self) -> Finding {
        let used =
            self.layers.iter().filter(|layer| !layer.tiles.is_empty() || !layer.objects.is_empty());
        let mut names: Vec<_> = used.map(|layer| quoted(&layer.layer.labels.name)).collect();
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(name.clone()));
        let likeliest = self.layers.iter().max_by_key(|layer| {
            let role = layer.hint.role();
            (
                matches!(role, Some(Role::Ground | Role::Platform | Role::Collision)),
                !layer.tiles.is_empty(),
                role.is_none(),
                layer.objects.len(),
            )
        });
        let name = quoted(likeliest.map_or("Ground", |layer| &layer.layer.labels.name));
        let help = format!(
            "name the layer with the ground \"collision\", or write a legend.toml beside the level with the two lines [layers] and {name} = \"solid\""
        );
        let has_no_tiles = self.layers.iter().all(|layer| layer.tiles.is_empty());
        let has_images = self
            .layers
            .iter()
            .flat_map(|layer| &layer.objects)
            .any(|(object, _)| object.tile.is_some());
        let message = match () {
            () if names.is_empty() => {
                return Finding::unreadable("nothing is solid: the level is empty")
                    .with_help("draw some ground in it");
            }
            () if has_no_tiles && has_images => {
                "the map has only image objects and no tile layer, so nothing is solid"
            }
            () => "nothing is solid: no layer, tile or object is marked as ground",
        };
        Finding::unreadable(format!("{message}; the layers are {}", listed(names))).with_help(help)
    }
}

/// How an object is named in notes. Many objects share a description.
pub(super) fn describe(object: &Object, layer: &Layer) -> String {
    let label =
        if object.labels.class.is_empty() { &object.labels.name } else { &object.labels.class };
    let layer = quoted(&layer.labels.name);
    if label.is_empty() {
        format!("{} in layer {layer}", object.noun())
    } else {
        format!("{} in layer {layer}", quoted(label))
    }
}
