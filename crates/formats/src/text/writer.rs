//! Writes a world as a `.map` that plays the same.

use std::collections::HashMap;

use tilehop_core::{Cell, Stage, TILE, Tile, Tuning, World};

use crate::assumption::AssumptionKind;
use crate::draft::{Draft, Starts};
use crate::finding::Finding;
use crate::header::{objects, requirement_text, routes};
use crate::level::Level;
use crate::meaning::{Meaning, Mover};
use crate::settings;
use crate::syntax::toml_string;
use crate::tuning::RIVALS;

impl Level {
    /// The stage's rows in the standard characters, each cell as the nearest one. Empty with no world.
    pub fn grid(&self) -> Vec<String> {
        self.world.as_ref().map(|world| plain_rows(world.stage())).unwrap_or_default()
    }

    /// The meaning of each cell that [`grid`](Self::grid) shows only roughly, as it has a thing or
    /// an item with no character. They are in reading order.
    pub fn mechanics(&self) -> Vec<(Cell, String)> {
        self.world.as_ref().map(|world| mechanics(world.stage())).unwrap_or_default()
    }

    /// The text of a `.map` that plays the same, tuning included. Art is not kept.
    ///
    /// # Errors
    /// With the level's first error, if it has one.
    pub fn to_map(&self) -> Result<String, Finding> {
        self.world.as_ref().map(|world| write_level(world, self)).ok_or_else(|| self.first_error())
    }
}

/// The text of a `.map` that plays as `world` does, for instance one that a generator made.
///
/// Of several enemies in one cell only one is.
///
/// ```
/// let world = tilehop_formats::parse("P.o.G\n##=##")?;
/// let again = tilehop_formats::parse(&tilehop_formats::write_map(&world))?;
/// assert_eq!(again.stage(), world.stage());
/// # Ok::<(), tilehop_formats::Error>(())
/// ```
pub fn write_map(world: &World) -> String {
    write_level(world, &Level::default())
}

/// Shows `visit` every cell's meaning, in reading order, and whether it differs from the last.
fn each_meaning(stage: &Stage, mut visit: impl FnMut(Cell, &Meaning, bool)) {
    let (mut enemies, mut things) = (stage.enemies().iter().peekable(), stage.things().peekable());
    let mut last = Meaning::AIR;
    for (cell, tile) in stage.tiles() {
        let enemy = std::iter::from_fn(|| enemies.next_if(|enemy| enemy.cell == cell))
            .last()
            .map(|enemy| enemy.facing);
        let thing = things.next_if(|placed| placed.0 == cell).map(|placed| placed.1);
        let start = cell == stage.start();
        let is_new =
            (tile, start, enemy, thing) != (last.tile, last.start, last.enemy, last.thing.as_ref());
        if is_new {
            last = Meaning { start, enemy, thing: thing.copied(), ..tile.into() };
        }
        visit(cell, &last, is_new);
    }
}

fn rows(stage: &Stage, mut symbol: impl FnMut(Meaning) -> char) -> Vec<String> {
    let (mut rows, mut last) = (vec![String::new(); stage.height() as usize], '.');
    each_meaning(stage, |cell, meaning, is_new| {
        if is_new {
            last = symbol(*meaning);
        }
        rows[cell.row as usize].push(last);
    });
    rows
}

fn plain_rows(stage: &Stage) -> Vec<String> {
    rows(stage, Meaning::nearest_symbol)
}

fn mechanics(stage: &Stage) -> Vec<(Cell, String)> {
    let mut found = Vec::new();
    each_meaning(stage, |cell, meaning, _| {
        found.extend(meaning.is_mechanic().then(|| (cell, meaning.to_string())));
    });
    found
}

/// A thing without the water that it is in.
fn dried(meaning: Meaning) -> Meaning {
    let mut dry = meaning;
    dry.tile.water = meaning == Tile::WATER.into();
    dry
}

/// Whether reading the things back, dry, puts just the right ones in water.
fn water_goes_without_saying(stage: &Stage) -> bool {
    if stage.tiles().all(|(_, tile)| !tile.water) {
        return true;
    }
    let mut trial = Draft::new((stage.width() as u32, stage.height() as u32), Starts::Demanded);
    each_meaning(stage, |cell, meaning, _| trial.put(cell, &dried(*meaning)));
    trial.soak();
    stage.tiles().zip(&trial.tiles).all(|((_, tile), read)| tile.water == read.water)
}

fn write_level(world: &World, level: &Level) -> String {
    let stage = world.stage();
    let exact_water = !water_goes_without_saying(stage);
    let mut spare = "ABFLMNQRTUVWXYZ123456789$%@<>_|".chars().chain('\u{4E00}'..);
    let (mut chosen, mut legend) = (HashMap::new(), String::new());
    let grid = rows(stage, |meaning| {
        let meaning = if exact_water { meaning } else { dried(meaning) };
        *chosen.entry(meaning).or_insert_with(|| {
            let standard = Some(meaning.nearest_symbol())
                .filter(|&symbol| Meaning::of_symbol(symbol) == Some(meaning));
            standard
                .or_else(|| {
                    spare
                        .next()
                        .inspect(|symbol| legend += &format!("\"{symbol}\" = \"{meaning}\"\n"))
                })
                .unwrap_or('.')
        })
    });
    let mut out = "+++\nformat = 1\n".to_owned();
    let mut line = |key: &str, value: Option<String>| {
        out.extend(value.map(|value| format!("{key} = {value}\n")))
    };
    line("name", level.title.as_deref().or(level.name.as_deref()).map(toml_string));
    line("theme", level.look.theme.as_deref().map(toml_string));
    // The map may be kept beside a legend, whose values would fill in for those left out.
    let (is_full, scale) = (level.legend_changes_play, stage.gravity_scale());
    line("gravity_scale", (is_full || scale != 1.0).then(|| scale.to_string()));
    line("open_top", stage.open_top().then(|| "true".to_owned()));
    line("flooded", is_full.then(|| "false".to_owned()));
    line("exact_water", (is_full || exact_water).then(|| exact_water.to_string()));
    for (key, word, is_default) in settings::choices(stage.edges(), stage.facing()) {
        line(key, (is_full || !is_default).then(|| toml_string(word)));
    }
    line("allow", (!level.allow.is_empty()).then(|| format!("{:?}", level.allow)));
    let rounding = level.accept.iter().find(|&&kind| kind == AssumptionKind::Rounding);
    line("accept", rounding.map(|kind| format!("[{}]", toml_string(kind.as_str()))));
    for (key, areas) in [("caves", &level.look.caves), ("rooms", &level.look.rooms)] {
        let sides = areas.iter().map(|area| [area.x, area.y, area.width, area.height]);
        let cells: Vec<_> = sides.map(|sides| sides.map(|length| length / TILE)).collect();
        line(key, (!cells.is_empty()).then(|| format!("{cells:?}")));
    }
    line("not_modelled", stage.not_modelled().map(toml_string));
    let tuning = tuning(world.tuning(), level.legend_has_tuning);
    for (name, table) in [("tuning", tuning), ("legend", legend)] {
        out.extend((!table.is_empty()).then(|| format!("\n[{name}]\n{table}")));
    }
    out.extend(stage.platforms().iter().map(|route| routes::write(Mover::Platform, route)));
    out.extend(stage.foes().iter().map(routes::write_foe));
    out.extend(stage.objects().iter().map(objects::write));
    for &requirement in stage.requirements() {
        out += &format!("\n[[require]]\n{}\n", requirement_text(requirement));
    }
    for sign in &level.look.signs {
        out += &format!(
            "\n[[sign]]\ncolumn = {}\nrow = {}\ntext = {}\n",
            sign.cell.column,
            sign.cell.row,
            toml_string(&sign.text)
        );
    }
    out + "+++\n" + &grid.join("\n") + "\n"
}

/// The keys that differ from the nearer preset. Even the default is named if `names_preset`.
fn tuning(tuning: &Tuning, names_preset: bool) -> String {
    let changes = |preset: Tuning| -> Vec<String> {
        let is_given = |name: &&str| {
            RIVALS.iter().all(|[usual, other]| name != usual || tuning.get(other).is_none())
        };
        let changed = Tuning::KEYS
            .iter()
            .map(|key| key.name)
            .filter(is_given)
            .filter(|name| tuning.get(name) != preset.get(name));
        changed.filter_map(|name| Some(format!("{name} = {}\n", tuning.get(name)?))).collect()
    };
    let (from_default, from_classic) = (changes(Tuning::default()), changes(Tuning::classic()));
    if from_classic.len() < from_default.len() {
        "preset = \"classic\"\n".to_owned() + &from_classic.concat()
    } else if names_preset {
        "preset = \"default\"\n".to_owned() + &from_default.concat()
    } else {
        from_default.concat()
    }
}
