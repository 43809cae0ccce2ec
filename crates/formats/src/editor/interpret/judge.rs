//! The rules that hold for tiles and objects alike.

use tilehop_core::{Feature, Item, Shape, Surface, Tile};

use super::hint::Hint;
use super::solids::Solids;
use super::survey::Surveyed;
use super::things::{self, Sources, Trust};
use crate::assumption::{Assumption, AssumptionKind as Kind};
use crate::editor::decision::{Decision, LEGEND_HELP, Part, Pass};
use crate::editor::labels::{Labels, Value};
use crate::editor::model::{Scene, TileRef, Tileset};
use crate::editor::words::{self, Role};
use crate::finding::quoted;
use crate::meaning::{Meaning, Mover};

pub(super) struct Judge<'a> {
    pub scene: &'a Scene,
    pub solids: Solids,
    pub trust: Trust,
    /// Whether it says outright that something is a mechanic, and so was made for Tilehop.
    pub states_things: bool,
}

/// One tile or object on its way to a decision.
pub(super) struct Case<'a> {
    pub decision: Decision,
    /// All that is known of it, with its layer.
    pub hint: Hint,
    /// What it is stated or tried as, which no role overrides.
    pub meaning: Option<Meaning>,
    /// The settings that its meaning takes from its properties.
    pub given: Labels,
    own: &'a Labels,
    /// What is said of its layer or its tileset, and speaks against its role.
    against: Option<String>,
}

impl Judge<'_> {
    pub fn open<'a>(
        &self,
        subject: String,
        layer: &Surveyed,
        (own, labels): (&Hint, &'a Labels),
        tile: Option<TileRef>,
    ) -> Case<'a> {
        let hint = own.in_layer(&layer.hint);
        let mut decision = Decision {
            subject,
            part: Part::Nothing,
            pass: Pass::Over,
            why: format!("by {}", if hint.why.is_empty() { "its name" } else { &hint.why }),
            role: None,
            follows_layer: own.yields_to(&layer.hint)
                || (own.is_blank() && labels.class.is_empty() && labels.name.is_empty()),
            is_tried: false,
            remarks: Vec::new(),
        };
        let given = things::given(&hint, labels, self.scene.cell.x, &mut decision);
        let sources = Sources { layer: &layer.layer.labels, own: labels, given: &given };
        let meaning =
            things::settle(&hint, sources, (self.trust, self.states_things), &mut decision);
        decision.role = self.solids.role_of(&hint).filter(|_| meaning.is_none());
        if let Some(file) = tile.and_then(|tile| self.scene.tilesets[tile.tileset].missing.as_ref())
        {
            decision.assume(missing(file));
        }
        let in_tileset = tile.and_then(|it| said_of(&self.scene.tilesets[it.tileset], &hint));
        let against =
            in_tileset.or_else(|| layer.layer.has_parallax.then(|| "the parallax".into()));
        Case { decision, hint, meaning, given, own: labels, against }
    }
}

impl Case<'_> {
    /// Takes it for `meaning`, on the word of its hint.
    pub fn take(&mut self, mut meaning: Meaning) {
        let Self { decision, hint, own, against, .. } = self;
        let is_plain = meaning.tile.shape != Shape::Empty && meaning.tile.surface == Surface::Plain;
        if hint.icy && is_plain && meaning.thing.is_none() {
            meaning.tile.surface = Surface::Ice;
        }
        decision.is(meaning);
        if meaning.unmodelled || meaning.needs_an_object() {
            let played = Meaning::from(meaning.tile);
            let message = format!(
                "not modelled, and played as {played}: {}, {}",
                decision.subject, decision.why
            );
            decision.assume(Assumption::new(Kind::LeftOut, message, LEGEND_HELP).not_modelled());
        } else if decision.role.is_some() && (hint.is_loose || hint.role == Some(Role::Platform)) {
            decision.guess(match meaning.tile.feature {
                _ if meaning == Meaning::AIR => Kind::LeftOut,
                _ if meaning.start => Kind::Start,
                _ if meaning.tile == Tile::SOLID => Kind::Solid,
                Some(Feature::Goal) => Kind::Goal,
                _ => Kind::Meaning,
            });
        } else if decision.role.is_some()
            && meaning != Meaning::AIR
            && decision.guesses().next().is_none()
            && let Some(what) = against.clone().or_else(|| {
                Some(format!("the property {}", things::doubtful_property(&meaning, own)?))
            })
        {
            let message = format!("{what} of {} is passed over", decision.subject);
            decision.assume(Assumption::new(Kind::Meaning, message, LEGEND_HELP));
        }
    }

    /// Takes it for what its role is anywhere. Returns whether it has such a role.
    pub fn take_role(&mut self) -> bool {
        let feature = |feature: Feature| Tile::from(feature).into();
        let meaning = match self.decision.role {
            // These are settled with the whole level.
            Some(Role::Door | Role::End) => return true,
            Some(Role::Checkpoint) => feature(Feature::Checkpoint),
            Some(Role::Hazard) => feature(Feature::Spikes),
            Some(Role::OneWay) => Tile::ONE_WAY.into(),
            Some(Role::Ladder) => Tile::LADDER.into(),
            Some(Role::Spring) => Tile::SPRING.into(),
            Some(Role::Water) => Tile::WATER.into(),
            Some(Role::CoinBlock) => feature(Feature::CoinBlock),
            Some(Role::DoubleJump) => feature(Feature::Item(Item::DoubleJump)),
            Some(Role::SpeedItem) => feature(Feature::Item(Item::Speed)),
            Some(Role::Key) => feature(Feature::Key),
            Some(Role::Coin | Role::Item) => feature(Feature::Coin),
            Some(Role::Goal) => feature(Feature::Goal),
            Some(Role::Enemy) => Meaning::ENEMY,
            Some(Role::Player | Role::Spawn) => Meaning::START,
            Some(Role::Mover) => Meaning { mover: Some(Mover::Platform), ..Meaning::AIR },
            Some(Role::Helper) => Meaning { unmodelled: true, ..Meaning::AIR },
            Some(Role::Platform) if !self.hint.passable => {
                self.decision.why += ", as other things are solid";
                self.take(Tile::ONE_WAY.into());
                self.decision.pass = Pass::Beside;
                return true;
            }
            _ => return false,
        };
        self.take(meaning);
        self.decision.pass = Pass::Over;
        true
    }
}

/// A tileset's own class or true property that would give a tile another role than it has.
fn said_of(tileset: &Tileset, hint: &Hint) -> Option<String> {
    let Labels { class, properties, .. } = &tileset.labels;
    let set = properties.iter().filter(|it| it.1 == Value::Flag(true)).map(|it| &it.0);
    let differs = |role: Role| Some(role) != hint.role && !role.is_ground();
    let mut labels = set.chain([class]).filter(|it| !it.is_empty());
    let label = labels.find(|it| words::role(it).is_some_and(differs))?;
    Some(format!("{} on the tileset", quoted(label)))
}

/// `file` is as in "tileset "a.tsx" is missing".
pub(super) fn missing(file: &str) -> Assumption {
    let message = format!("the {file}, so what it says of tiles or objects is not known");
    Assumption::new(Kind::LeftOut, message, "put it back where the map expects it").not_modelled()
}
