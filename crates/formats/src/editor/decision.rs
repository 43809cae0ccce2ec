//! What each tile and object of a scene is taken for, and why. The stage, the notes, a verdict's
//! assumptions and a drafted legend are all made from this one list.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use tilehop_core::{Feature, Object, Requirement};

use super::model::{Layer, Scene, TileRef};
use super::words::Role;
use crate::assumption::{Assumption, AssumptionKind};
use crate::finding::{listed, quoted};
use crate::header::Traveller;
use crate::inventory::{Entry, Key, Table};
use crate::meaning::Meaning;

pub(crate) const LEGEND_HELP: &str =
    "say what it is in a legend.toml; \"ignore\" if it makes no difference";

/// What something is played as.
#[derive(Clone, Debug)]
pub(crate) enum Part {
    Nothing,
    Is(Rc<Meaning>),
    /// A slope that does not say which way it rises.
    SomeSlope(Rc<Meaning>),
    /// A door that is known by its name: the way out, or locked. It takes only free cells.
    Door(Feature),
    Travels(Box<Traveller>),
    ForRules(Box<Object>),
    Requires(Requirement),
}

/// When something is painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    Ground,
    /// A platform, which leaves ground as it is.
    Beside,
    /// What overrides ground, such as a ladder through a floor.
    Over,
    Last,
}

#[derive(Clone, Debug)]
pub(crate) enum Remark {
    Guess(Box<Assumption>),
    Note(String),
    /// A setting that is wrong, so that the level cannot be played.
    Fault(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Decision {
    /// What is decided on, as notes name it. Many share one.
    pub subject: String,
    pub part: Part,
    pub pass: Pass,
    /// As in "by its name".
    pub why: String,
    /// What its labels suggest, unless a meaning is stated outright.
    pub role: Option<Role>,
    pub follows_layer: bool,
    /// Whether it is one of our things only by its name, its properties or the way that it is turned.
    pub is_tried: bool,
    /// It is stated if none of these is a guess.
    pub remarks: Vec<Remark>,
}

impl Decision {
    pub fn is(&mut self, meaning: Meaning) {
        let is_ground = meaning.is_ground() && meaning.mover.is_none();
        self.pass = if is_ground { Pass::Ground } else { Pass::Over };
        self.part = if meaning == Meaning::AIR { Part::Nothing } else { Part::Is(meaning.into()) };
    }

    pub fn meaning(&self) -> Option<&Meaning> {
        if let Part::Is(meaning) | Part::SomeSlope(meaning) = &self.part {
            Some(meaning)
        } else {
            None
        }
    }

    pub fn assume(&mut self, assumption: Assumption) {
        self.remarks.push(Remark::Guess(assumption.into()));
    }

    /// Marks the reading that it has as a guess.
    pub fn guess(&mut self, kind: AssumptionKind) {
        let help = "confirm or correct that in a legend.toml; `tilehop init` writes one";
        self.assume(Assumption::new(kind, self.summary(), help));
    }

    /// `why` is as in "not understood".
    pub fn leave_out(&mut self, why: &str, help: &str) {
        let message = format!("{why}, and left out: {}", self.subject);
        (self.part, self.why) = (Part::Nothing, why.to_owned());
        self.remarks.retain(
            |remark| !matches!(remark, Remark::Guess(it) if it.kind == AssumptionKind::Start),
        );
        self.assume(Assumption::new(AssumptionKind::LeftOut, message, help).not_modelled());
    }

    pub fn guesses(&self) -> impl Iterator<Item = &Assumption> {
        self.remarks
            .iter()
            .filter_map(|it| if let Remark::Guess(it) = it { Some(&**it) } else { None })
    }

    /// Whether a line of a legend would settle something about it.
    pub fn is_open(&self) -> bool {
        self.guesses().any(|guess| !AssumptionKind::ACCEPTABLE.contains(&guess.kind))
    }

    /// As a legend would say it.
    pub fn reading(&self) -> String {
        match &self.part {
            Part::Nothing => "ignore".to_owned(),
            Part::Is(meaning) | Part::SomeSlope(meaning) => meaning.to_string(),
            Part::Door(feature) => Meaning::from(tilehop_core::Tile::from(*feature)).to_string(),
            Part::Travels(traveller) => match &**traveller {
                Traveller::Foe(foe) => foe.name().to_owned(),
                Traveller::Platform(route) if route.one_way => "moving-platform one-way".to_owned(),
                Traveller::Platform(_) => "moving-platform".to_owned(),
            },
            Part::ForRules(_) => "object".to_owned(),
            Part::Requires(_) => "require".to_owned(),
        }
    }

    pub fn summary(&self) -> String {
        match self.part {
            Part::Nothing => format!("decoration: {}", self.subject),
            Part::SomeSlope(_) => format!("slope: {}, {}", self.subject, self.why),
            _ => format!("{}: {}, {}", self.reading(), self.subject, self.why),
        }
    }

    /// Whether it moves, vanishes or changes in play, and so cannot be drawn as scenery.
    pub fn is_lively(&self) -> bool {
        let changes = |feature: Feature| !matches!(feature, Feature::Goal | Feature::Spikes);
        match &self.part {
            Part::Nothing | Part::SomeSlope(_) => false,
            Part::Is(it) => {
                it.tile.feature.is_some_and(changes)
                    || it.thing.is_some()
                    || it.start
                    || it.enemy.is_some()
            }
            Part::Door(feature) => changes(*feature),
            Part::Travels(_) | Part::ForRules(_) | Part::Requires(_) => true,
        }
    }
}

/// By the index of each layer of a scene.
#[derive(Default)]
pub(crate) struct Decisions {
    /// One for each kind of tile, as they are first met.
    pub tiles: Vec<Vec<Decision>>,
    /// Which of those a tile has. Those that nothing is known about share that of their tileset.
    pub kinds: Vec<HashMap<TileRef, usize>>,
    pub objects: Vec<Vec<Decision>>,
    /// What is in doubt about the scene as a whole.
    pub doubts: Vec<Assumption>,
}

impl Decisions {
    pub fn kind_of(&self, layer: usize, tile: TileRef) -> Option<usize> {
        self.kinds[layer].get(&tile).or_else(|| self.kinds[layer].get(&tile.plain())).copied()
    }

    pub fn of_tile(&self, layer: usize, tile: TileRef) -> Option<&Decision> {
        Some(&self.tiles[layer][self.kind_of(layer, tile)?])
    }

    pub fn all(&self) -> impl Iterator<Item = &Decision> {
        self.tiles.iter().chain(&self.objects).flatten()
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Decision> {
        self.tiles.iter_mut().chain(&mut self.objects).flatten()
    }

    /// Each tile, value and object, under the key that a legend would have for it.
    pub fn entries(&self, scene: &Scene) -> Vec<Entry> {
        let key_of = |layer: &Layer, tile: TileRef| {
            let tileset = &scene.tilesets[tile.tileset];
            let table = if layer.is_int_grid() { Table::Values } else { Table::Tiles };
            let alone = (u64::from(tileset.first_gid) + u64::from(tile.id)).to_string();
            Key(
                table,
                if tileset.name.is_empty() {
                    alone
                } else {
                    format!("{}:{}", tileset.name, tile.id)
                },
            )
        };
        let mut entries = Vec::new();
        for (index, layer) in scene.layers.iter().enumerate() {
            let mut add = |key, decision: &Decision, count, detail: String| {
                entries.push(Entry {
                    key,
                    layer: Some(layer.labels.name.clone()),
                    follows_layer: decision.follows_layer,
                    count,
                    reading: decision.reading(),
                    why: decision.why.clone(),
                    detail,
                    is_guess: decision.is_open(),
                });
            };
            let mut counts = BTreeMap::<_, u64>::new();
            scene.for_each_tile(layer, |_, tile, _| {
                if let Some(kind) = self.kind_of(index, tile).filter(|_| counts.len() < 100_000) {
                    *counts.entry((tile.tileset, tile.id, kind)).or_default() += 1;
                }
            });
            for ((tileset, id, kind), count) in counts {
                let tile = TileRef { tileset, id, flip: Default::default() };
                let name = scene.labels_of(tile).map(|it| &it.name).filter(|it| !it.is_empty());
                let number = u64::from(scene.tilesets[tileset].first_gid) + u64::from(id);
                let detail = match name {
                    Some(name) => format!("; it is called {}", quoted(name)),
                    None if number != u64::from(id) => format!("; {number} in a layer's data"),
                    None => String::new(),
                };
                add(Some(key_of(layer, tile)), &self.tiles[index][kind], count, detail);
            }
            for (object, decision) in layer.objects().iter().zip(&self.objects[index]) {
                let labels = [&object.labels.class, &object.labels.name];
                let label = labels.into_iter().find(|it| it.contains(char::is_alphabetic));
                let names = listed(object.labels.properties.iter().map(|it| &it.0));
                let detail = if names.is_empty() { names } else { format!("; it has {names}") };
                let key = label.map(|label| Key(Table::Objects, label.clone()));
                add(key.or_else(|| Some(key_of(layer, object.tile?))), decision, 1, detail);
            }
        }
        entries
    }
}
