//! What a level says about itself, in a `.map` header, a legend or an editor's custom properties.

use tilehop_core::{Edges, Facing, Requirement, Side};

use crate::assumption::AssumptionKind;
use crate::finding::{Source, quoted};
use crate::tuning::TuningLayer;

/// The findings that a level may declare to be meant. The others leave nothing to play.
const ALLOWABLE: &[&str] = &[
    "goal-unreachable",
    "soft-lock",
    "pickup-unreachable",
    "tight-input",
    "skip",
    "deadly-spawn",
    "ragged-row",
    "not-modelled",
    "incomplete",
    "guessed",
    "ignored",
    "pixels",
];

const BOTTOMS: &[(&str, bool)] = &[("open", false), ("solid", true)];
const SIDES: &[(&str, bool)] = &[("solid", false), ("slippery", true)];
const LADDER_TOPS: &[(&str, bool)] = &[("blocked", false), ("open", true)];
const FACINGS: &[(&str, Facing)] = &[("right", Facing::Right), ("left", Facing::Left)];
const GOALS: &[(&str, Option<Side>)] = &[
    ("marked", None),
    ("right-edge", Some(Side::Right)),
    ("left-edge", Some(Side::Left)),
    ("top-edge", Some(Side::Top)),
    ("bottom-edge", Some(Side::Bottom)),
];

/// What is `None` was not said, and so can come from a legend.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub title: Option<String>,
    pub look: tilehop_core::Look,
    pub requirements: Vec<(Requirement, Option<Source>)>,
    pub allow: Vec<String>,
    pub accept: Vec<AssumptionKind>,
    pub gravity_scale: Option<f64>,
    pub open_top: Option<bool>,
    /// Every cell that is not solid holds water.
    pub flooded: Option<bool>,
    /// Things are in water only where their meaning says so.
    pub exact_water: Option<bool>,
    pub solid_bottom: Option<bool>,
    pub slippery: Option<bool>,
    /// A ladder that ends under a floor goes on through it.
    pub open_ladders: Option<bool>,
    pub goal_edge: Option<Option<Side>>,
    pub facing: Option<Facing>,
    /// What the level that this was converted from had, and could help the player.
    pub not_modelled: Option<String>,
    pub tuning: TuningLayer,
    /// A dialect's usual tuning and the legend's, for when the caller names none.
    pub usual_tuning: Option<TuningLayer>,
}

/// The value for a word of `table`, whatever its case and separators.
fn chosen<T: Copy>(key: &str, word: &str, table: &[(&str, T)]) -> Result<Option<T>, String> {
    let letters = |text: &str| text.replace(['_', '-', ' '], "").to_lowercase();
    let found = table.iter().find(|entry| letters(entry.0) == letters(word));
    found.map(|entry| Some(entry.1)).ok_or_else(|| {
        let words: Vec<_> = table.iter().map(|entry| quoted(entry.0)).collect();
        format!("{key} must be one of {}, not {}", words.join(", "), quoted(word))
    })
}

/// Each key that takes one of some words, its word for these values, and whether that is the default.
pub(crate) fn choices(edges: Edges, facing: Facing) -> [(&'static str, &'static str, bool); 4] {
    fn word<T: PartialEq>(
        key: &'static str,
        value: T,
        table: &[(&'static str, T)],
    ) -> (&'static str, &'static str, bool) {
        let at = table.iter().position(|entry| entry.1 == value).unwrap_or(0);
        (key, table[at].0, at == 0)
    }
    [
        word("bottom", edges.solid_bottom, BOTTOMS),
        word("sides", edges.slippery, SIDES),
        word("goal", edges.goal, GOALS),
        word("facing", facing, FACINGS),
    ]
}

impl Settings {
    /// Sets a key that takes one of some words. Returns whether `key` is one.
    pub fn choose(&mut self, key: &str, word: &str) -> Result<bool, String> {
        match key {
            "bottom" => self.solid_bottom = chosen(key, word, BOTTOMS)?,
            "sides" => self.slippery = chosen(key, word, SIDES)?,
            "goal" => self.goal_edge = chosen(key, word, GOALS)?,
            "ladder_tops" | "laddertops" => {
                self.open_ladders = chosen("ladder_tops", word, LADDER_TOPS)?
            }
            "facing" => self.facing = chosen(key, word, FACINGS)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn edges(&self) -> Edges {
        let mut edges = Edges::default();
        edges.solid_bottom = self.solid_bottom == Some(true);
        edges.slippery = self.slippery == Some(true);
        edges.goal = self.goal_edge.flatten();
        edges
    }

    /// Whether it says anything about play that [`fill_from`](Self::fill_from) would hand on.
    pub fn changes_play(&self) -> bool {
        let flags = [self.flooded, self.exact_water, self.solid_bottom, self.slippery];
        flags.iter().any(Option::is_some)
            || self.gravity_scale.is_some()
            || self.goal_edge.is_some()
            || self.facing.is_some()
    }

    /// Takes from `other` what is not said here, but for the tuning and what has a place in the grid.
    pub fn fill_from(&mut self, other: &Self) {
        self.title = self.title.take().or_else(|| other.title.clone());
        self.look.theme = self.look.theme.take().or_else(|| other.look.theme.clone());
        self.not_modelled = self.not_modelled.take().or_else(|| other.not_modelled.clone());
        self.gravity_scale = self.gravity_scale.or(other.gravity_scale);
        self.open_top = self.open_top.or(other.open_top);
        self.flooded = self.flooded.or(other.flooded);
        self.exact_water = self.exact_water.or(other.exact_water);
        self.solid_bottom = self.solid_bottom.or(other.solid_bottom);
        self.slippery = self.slippery.or(other.slippery);
        self.open_ladders = self.open_ladders.or(other.open_ladders);
        self.goal_edge = self.goal_edge.or(other.goal_edge);
        self.facing = self.facing.or(other.facing);
        self.accept.extend(&other.accept);
        for code in &other.allow {
            if !self.allow.contains(code) {
                self.allow.push(code.clone());
            }
        }
    }

    pub fn allow(&mut self, code: &str) -> Result<(), String> {
        let tidied = code.trim().to_lowercase().replace('_', "-");
        if !ALLOWABLE.contains(&tidied.as_str()) {
            return Err(format!(
                "{} cannot be allowed; these can: {}",
                quoted(code),
                ALLOWABLE.join(", ")
            ));
        }
        self.allow.push(tidied);
        Ok(())
    }

    pub fn accept(&mut self, kind: &str) -> Result<(), String> {
        let kinds = AssumptionKind::ACCEPTABLE.map(|kind| (kind.as_str(), kind));
        self.accept.extend(chosen("what is accepted", kind, &kinds)?);
        Ok(())
    }

    pub fn set_gravity_scale(&mut self, scale: f64) -> Result<(), String> {
        // The builder owns the range, so ask it.
        let mut trial = tilehop_core::StageBuilder::from_text("P");
        trial.gravity_scale(scale);
        trial.build().map_err(|error| error.to_string())?;
        self.gravity_scale = Some(scale);
        Ok(())
    }
}
