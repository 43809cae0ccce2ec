//! A finding of the reader or of the solver, with its severity and its help.

use std::path::PathBuf;

use tilehop_core::{Cell, Requirement, Script, Shape};
use tilehop_formats::{Level, Severity, Source};
use tilehop_solver::{self as solver, Trap};

pub const GOAL_UNREACHABLE: &str = "goal-unreachable";
pub const SOFT_LOCK: &str = "soft-lock";
pub const PICKUP_UNREACHABLE: &str = "pickup-unreachable";
pub const TIGHT_INPUT: &str = "tight-input";
pub const SKIP: &str = "skip";
pub const DEADLY_SPAWN: &str = "deadly-spawn";
pub const BROAD_QUESTION: &str = "broad-question";
pub const INCOMPLETE: &str = "incomplete";

#[derive(Clone)]
pub struct Finding {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    pub cell: Option<Cell>,
    pub source: Option<Source>,
    /// The cell as its editor names it.
    pub place: Option<String>,
    /// Walks into a trap, or makes a skip.
    pub script: Option<Script>,
    /// What a skip does without.
    pub requirement: Option<Requirement>,
    /// Where the script was saved.
    pub replay: Option<PathBuf>,
    /// The command that suggests a mend.
    pub repair: Option<String>,
    /// How many findings it stands for: more than one if it counts those that are not listed.
    pub count: usize,
}

impl Finding {
    /// The reader's findings about a level.
    pub fn structural(level: &Level) -> Vec<Self> {
        let place = |cell| level.locate(cell).to_string();
        level.findings.iter().map(|it| Self { place: it.cell.map(place), ..it.into() }).collect()
    }

    /// Whether it is one fault of a kind that `tilehop repair` mends.
    pub fn can_be_repaired(&self) -> bool {
        [GOAL_UNREACHABLE, SOFT_LOCK, PICKUP_UNREACHABLE].contains(&self.code)
            && self.help.is_some()
    }

    /// Its place, unless its message names that already.
    pub fn unsaid_place(&self) -> Option<&str> {
        self.place.as_deref().filter(|&place| !self.message.contains(place))
    }

    pub fn new(level: &Level, code: &'static str, message: String, help: &str) -> Self {
        let severity = match code {
            _ if level.allow.iter().any(|allowed| allowed == code) => Severity::Note,
            GOAL_UNREACHABLE | SOFT_LOCK | SKIP => Severity::Error,
            BROAD_QUESTION => Severity::Note,
            _ => Severity::Warning,
        };
        let help = (severity != Severity::Note).then(|| help.to_owned());
        Self::placeless(code, severity, message, help)
    }

    const fn placeless(
        code: &'static str,
        severity: Severity,
        message: String,
        help: Option<String>,
    ) -> Self {
        Self {
            code,
            severity,
            message,
            help,
            cell: None,
            source: None,
            place: None,
            script: None,
            requirement: None,
            replay: None,
            repair: None,
            count: 1,
        }
    }

    /// Where a file has no line to point at, the message names the cell as its editor does.
    pub fn at(mut self, level: &Level, cell: Cell) -> Self {
        let place = level.locate(cell);
        if place.source.is_none() {
            self.message = format!("{} ({place})", self.message);
        }
        Self { cell: Some(cell), place: Some(place.to_string()), source: place.source, ..self }
    }

    pub fn solved(level: &Level, found: &solver::Finding) -> Self {
        let is_block = |cell| {
            let tile = level.world.as_ref().map(|world| world.stage().tile(cell));
            tile.is_some_and(|it| it.shape == Shape::Solid && it.feature.is_none())
        };
        let (help, script) = match found {
            solver::Finding::SoftLock { cause, script, .. } => {
                let help = match cause {
                    Trap::Door => "add a key, or keep this door out of reach until it is needed",
                    Trap::Checkpoint => "move the checkpoint, or add a way on from it",
                    Trap::Place => "add a way out, or spikes so that the player respawns",
                    Trap::Stomp => {
                        "add a way on without the enemy, or spikes so that it comes back"
                    }
                    Trap::MissingKey => "add a way back to the keys, or put them on this side",
                    Trap::MissingItem => "add a way back to the item, or put it on this side",
                    Trap::Change => "let it come back or be undone, or add a way on without it",
                    _ => "move what is taken or set off here, or add a way on for afterwards",
                };
                (help, Some(script.clone()))
            }
            solver::Finding::UnreachablePickup { .. } => ("move it, or add a way to it", None),
            solver::Finding::TightInput { .. } => ("shorten the jump, or give it more room", None),
            solver::Finding::Skip { script, requirement: Requirement::Touch(zone), .. }
                if zone.cells().all(is_block) =>
            {
                (
                    "the player is never inside a block, so name the cell above it",
                    Some(script.clone()),
                )
            }
            solver::Finding::Skip { script, .. } => (
                "watch the run's replay, which --out writes, and close its way",
                Some(script.clone()),
            ),
            solver::Finding::DeadlySpawn { .. } => {
                ("put ground under it, or keep hazards and enemies away from it", None)
            }
            _ => ("look at this place", None),
        };
        let code = found.code();
        let help = format!("{help}; if it is meant, put \"{code}\" in the level's `allow`");
        let requirement = match found {
            solver::Finding::Skip { requirement, .. } => Some(*requirement),
            _ => None,
        };
        Self {
            script,
            requirement,
            ..Self::new(level, code, found.to_string(), &help).at(level, found.cell())
        }
    }
}

impl From<&tilehop_formats::Finding> for Finding {
    fn from(found: &tilehop_formats::Finding) -> Self {
        let (message, help) = (found.message.clone(), found.help.clone());
        let finding = Self::placeless(found.code.as_str(), found.severity, message, help);
        Self { cell: found.cell, source: found.source.clone(), ..finding }
    }
}
