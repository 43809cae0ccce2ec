//! Which tiles and shapes are ground, where they do not say what else they are.

use tilehop_core::Shape;

use super::hint::Hint;
use super::survey::Surveyed;
use crate::editor::model::{Object, Scene, TileRef};
use crate::editor::words::{self, Role};
use crate::finding::{Finding, listed, quoted};

/// Where the solid tiles come from. The first that a level has is the one that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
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

pub(super) struct Solids {
    source: Source,
    /// Whether platforms are all the ground that there is, and so are solid.
    platforms_are_ground: bool,
    collides_outside_backgrounds: bool,
    collides_in_ground: bool,
}

fn collides(hint: &Hint) -> bool {
    matches!(hint.role, Some(Role::Collision | Role::Block))
}

fn has_outline(scene: &Scene, tile: TileRef) -> bool {
    scene.tilesets[tile.tileset].tiles.get(&tile.id).is_some_and(|kind| !kind.outlines.is_empty())
}

impl Solids {
    pub fn of(scene: &Scene, layers: &[Surveyed]) -> Self {
        let colliding = layers.iter().filter(|layer| layer.tiles.iter().any(|it| collides(&it.1)));
        let mut roles = colliding.map(|layer| layer.hint.role);
        let first = Self {
            source: Source::Elsewhere,
            platforms_are_ground: false,
            collides_outside_backgrounds: roles.clone().any(|role| role != Some(Role::Decoration)),
            collides_in_ground: roles.any(|role| role == Some(Role::Ground)),
        };
        let tries = [Self { ..first }, Self { platforms_are_ground: true, ..first }];
        let found =
            tries.into_iter().find_map(|it| Some(Self { source: it.first_source(layers)?, ..it }));
        found.unwrap_or_else(|| Self { source: last_resort(scene, layers), ..first })
    }

    /// Whether some layer is there just to say what collides.
    pub fn are_apart(&self) -> bool {
        matches!(self.source, Source::Marked | Source::IntGrid)
    }

    /// What its labels make it, now that platforms are settled.
    pub fn role_of(&self, hint: &Hint) -> Option<Role> {
        let is_ground = self.platforms_are_ground && hint.role == Some(Role::Platform);
        if is_ground { Some(Role::Ground) } else { hint.role }
    }

    fn is_named(&self, hint: &Hint) -> bool {
        matches!(self.role_of(hint), Some(Role::Ground | Role::Ice | Role::Block))
    }

    /// Whether a tile with no meaning of its own would be solid under a source.
    fn offers(&self, source: Source, layer: &Surveyed, tile: &Hint) -> bool {
        let (is_passable, is_int_grid) =
            (tile.passable || layer.hint.passable, layer.layer.is_int_grid());
        let is_backdrop = layer.hint.role == Some(Role::Decoration);
        match source {
            Source::Marked => layer.hint.role == Some(Role::Collision) && !is_passable,
            Source::Tiles => !is_int_grid && collides(tile) && !layer.hint.passable,
            Source::IntGrid => is_int_grid && !is_backdrop,
            Source::Named => {
                !is_passable
                    && (self.is_named(&layer.hint) || (self.is_named(tile) && !is_backdrop))
            }
            _ => false,
        }
    }

    fn first_source(&self, layers: &[Surveyed]) -> Option<Source> {
        let is_solid = |hint: &Hint| {
            hint.stated().is_some_and(|it| {
                it.is_ground() && it.tile.shape == Shape::Solid && it.mover.is_none()
            })
        };
        let is_open = |hint: &Hint| hint.is_blank() || collides(hint) || self.is_named(hint);
        let mut found = Vec::new();
        for layer in layers {
            let is_plain = is_open(&layer.hint) || layer.hint.is_scenery();
            for (_, tile) in &layer.tiles {
                let mut sources =
                    [Source::Marked, Source::Tiles, Source::IntGrid, Source::Named].into_iter();
                found.extend(
                    sources.find(|&it| is_plain && is_open(tile) && self.offers(it, layer, tile)),
                );
                found.extend(is_solid(&tile.clone().or(&layer.hint)).then_some(Source::Elsewhere));
            }
            for (object, own) in &layer.objects {
                let hint = if own.yields_to(&layer.hint) { &layer.hint } else { own };
                let is_marked = layer.hint.role == Some(Role::Collision)
                    || (self.platforms_are_ground && own.role == Some(Role::Platform));
                let is_ground = is_solid(hint)
                    || (!own.passable && !layer.hint.passable && self.is_ground(object, hint));
                found.extend(is_ground.then_some(if is_marked {
                    Source::Marked
                } else {
                    Source::Elsewhere
                }));
            }
        }
        // Tiles of the class "platform" among others are not what the level stands on.
        let is_only_tiles = self.platforms_are_ground
            && layers.iter().all(|it| it.hint.role != Some(Role::Platform));
        found.into_iter().min().filter(|&source| !(is_only_tiles && source == Source::Named))
    }

    /// Whether an object's shape is solid ground. An image is only if it is marked as collision.
    pub fn is_ground(&self, object: &Object, hint: &Hint) -> bool {
        let is_named =
            (self.is_named(hint) || hint.role == Some(Role::Slope)) && object.tile.is_none();
        !hint.passable && object.has_extent() && (is_named || hint.role == Some(Role::Collision))
    }

    /// Why a tile with no meaning of its own is solid, and whether that is a guess.
    pub fn reason(
        &self,
        scene: &Scene,
        layer: &Surveyed,
        (tile, own): (TileRef, &Hint),
    ) -> Option<(String, bool)> {
        let offers = |source| self.offers(source, layer, own);
        let by = |hint: &Hint| {
            (format!("by {}", hint.why), hint.is_loose || hint.role == Some(Role::Platform))
        };
        let guess = |why: &str| (why.to_owned(), true);
        // Games use the same tiles as decoration, in a background or a foreground over named ground.
        let collides_here = || match layer.hint.role {
            Some(Role::Decoration) => !self.collides_outside_backgrounds,
            None if words::is_foreground(&layer.layer.labels.name) => !self.collides_in_ground,
            _ => true,
        };
        Some(match self.source {
            _ if offers(Source::IntGrid) && (collides(own) || self.is_named(own)) => by(own),
            source if offers(Source::IntGrid) && (source != Source::Marked || offers(source)) => {
                let is_nameless = scene.labels_of(tile).is_none_or(|it| it.name.is_empty());
                let is_all = is_nameless && layer.tiles.len() == 1 && offers(Source::Marked);
                if is_all { by(&layer.hint) } else { guess("as no name says otherwise") }
            }
            _ if layer.layer.is_int_grid() => return None,
            Source::Marked if offers(Source::Marked) => by(&layer.hint),
            Source::Tiles if offers(Source::Tiles) && collides_here() => by(own),
            Source::Named if offers(Source::Named) => {
                by(if self.is_named(&layer.hint) { &layer.hint } else { own })
            }
            Source::OnlyLayer if !own.passable => guess("as it is the only tile layer"),
            Source::Outlines if !own.passable && has_outline(scene, tile) => {
                guess("as they have collision shapes")
            }
            _ => return None,
        })
    }
}

fn last_resort(scene: &Scene, layers: &[Surveyed]) -> Source {
    let is_plain = |layer: &&Surveyed| {
        !layer.tiles.is_empty() && (layer.hint.is_blank() || layer.hint.is_scenery())
    };
    let plain: Vec<_> = layers.iter().filter(is_plain).collect();
    // One layer over several rooms counts once.
    let is_same = |it: &&Surveyed| {
        !scene.rooms.is_empty() && it.layer.labels.name == plain[0].layer.labels.name
    };
    match &plain[..] {
        [first, rest @ ..] if rest.iter().all(is_same) && !first.hint.passable => Source::OnlyLayer,
        _ if plain.iter().flat_map(|it| &it.tiles).any(|it| has_outline(scene, it.0)) => {
            Source::Outlines
        }
        _ => Source::Elsewhere,
    }
}

pub(crate) fn nothing_solid(scene: &Scene) -> Finding {
    let used: Vec<_> = scene.layers.iter().filter(|layer| layer.count() > 0).collect();
    let likeliest = used.iter().max_by_key(|layer| {
        let role = words::role(&layer.labels.name);
        let is_named = matches!(role, Some(Role::Ground | Role::Platform | Role::Collision));
        (is_named, layer.objects().is_empty(), role.is_none(), layer.objects().len())
    });
    let Some(likeliest) = likeliest.map(|layer| quoted(&layer.labels.name)) else {
        return Finding::unreadable("nothing is solid: the level is empty")
            .with_help("draw some ground in it");
    };
    let has_images = used.iter().flat_map(|layer| layer.objects()).any(|it| it.tile.is_some());
    let message = match has_images && used.iter().all(|layer| !layer.objects().is_empty()) {
        true => "the map has only image objects and no tile layer, so nothing is solid",
        false => "nothing is solid: no layer, tile or object is marked as ground",
    };
    let mut seen = std::collections::HashSet::new();
    let names = used.iter().map(|it| quoted(&it.labels.name)).filter(|it| seen.insert(it.clone()));
    Finding::unreadable(format!("{message}; the layers are {}", listed(names))).with_help(format!(
        "name the layer with the ground \"collision\", or write a legend.toml beside the level with the two lines [layers] and {likeliest} = \"solid\""
    ))
}
