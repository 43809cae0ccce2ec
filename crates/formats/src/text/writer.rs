//! Writes a world as a `.map` that plays the same.

use std::collections::HashMap;
use std::fmt::Write;

use tilehop_core::{Cell, Platform, Stage, TILE, Tile, Tuning, Units, World};

use super::header::{PLATFORM_HEIGHT, PLATFORM_WIDTH};
use crate::draft::{Draft, Starts};
use crate::level::Level;
use crate::meaning::Meaning;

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

/// Every cell's meaning, in reading order.
fn meanings(stage: &Stage) -> impl Iterator<Item = (Cell, Meaning)> {
    let mut enemies = stage.enemies().iter().peekable();
    stage.tiles().map(move |(cell, tile)| {
        let enemy = std::iter::from_fn(|| enemies.next_if(|enemy| enemy.cell == cell))
            .last()
            .map(|enemy| enemy.facing);
        (cell, Meaning { start: cell == stage.start(), enemy, ..tile.into() })
    })
}

fn rows(stage: &Stage, mut symbol: impl FnMut(Meaning) -> char) -> Vec<String> {
    let mut rows = vec![String::new(); stage.height() as usize];
    let mut last = (Meaning::AIR, '.');
    for (cell, meaning) in meanings(stage) {
        if meaning != last.0 {
            last = (meaning, symbol(meaning));
        }
        rows[cell.row as usize].push(last.1);
    }
    rows
}

pub(crate) fn plain_rows(stage: &Stage) -> Vec<String> {
    rows(stage, Meaning::nearest_symbol)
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
    meanings(stage).for_each(|(cell, meaning)| trial.put(cell, dried(meaning)));
    trial.soak();
    stage.tiles().zip(&trial.tiles).all(|((_, tile), read)| tile.water == read.water)
}

pub(crate) fn write_level(world: &World, level: &Level) -> String {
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
    line("name", level.title.as_deref().or(level.name.as_deref()).map(string));
    line("theme", level.look.theme.as_deref().map(string));
    line(
        "gravity_scale",
        Some(stage.gravity_scale()).filter(|&scale| scale != 1.0).map(|scale| scale.to_string()),
    );
    line("open_top", stage.open_top().then(|| "true".to_owned()));
    line("exact_water", exact_water.then(|| "true".to_owned()));
    line("allow", (!level.allow.is_empty()).then(|| format!("{:?}", level.allow)));
    let caves: Vec<_> = level
        .look
        .caves
        .iter()
        .map(|cave| [cave.x, cave.y, cave.width, cave.height].map(|length| length / TILE))
        .collect();
    line("caves", (!caves.is_empty()).then(|| format!("{caves:?}")));
    line("not_modelled", level.unmodelled_help.as_deref().map(string));
    for (name, table) in [("tuning", tuning(world.tuning())), ("legend", legend)] {
        out.extend((!table.is_empty()).then(|| format!("\n[{name}]\n{table}")));
    }
    out.extend(stage.platforms().iter().map(platform));
    for sign in &level.look.signs {
        out += &format!(
            "\n[[sign]]\ncolumn = {}\nrow = {}\ntext = {}\n",
            sign.cell.column,
            sign.cell.row,
            string(&sign.text)
        );
    }
    out + "+++\n" + &grid.join("\n") + "\n"
}

/// A TOML string on one line, so that nothing in it can close the header.
fn string(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out += "\\n",
            _ if character.is_control() => drop(write!(out, "\\u{:04X}", u32::from(character))),
            _ => out.push(character),
        }
    }
    out + "\""
}

/// The keys that differ from the nearer preset.
fn tuning(tuning: &Tuning) -> String {
    let changes = |preset: Tuning| -> Vec<String> {
        // With `time_to_apex`, gravity follows from it.
        let is_given = |name: &&str| *name != "gravity" || tuning.get("time_to_apex").is_none();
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
    } else {
        from_default.concat()
    }
}

fn platform(platform: &Platform) -> String {
    let (rect, tiles) = (platform.rect, |length: Units| f64::from(length) / f64::from(TILE));
    let stops = [Default::default()].into_iter().chain(platform.path.iter().copied());
    let stops: Vec<_> =
        stops.map(|by| format!("[{}, {}]", tiles(rect.x + by.x), tiles(rect.y + by.y))).collect();
    let mut out = format!("\n[[platform]]\npath = [{}]\n", stops.join(", "));
    let numbers = [
        ("width", tiles(rect.width), PLATFORM_WIDTH),
        ("height", tiles(rect.height), PLATFORM_HEIGHT),
        ("speed", platform.speed.unwrap_or(0.0), 0.0),
        ("pause", platform.pause, 0.0),
        ("phase", platform.phase, 0.0),
    ];
    out.extend(
        numbers
            .iter()
            .filter(|(_, value, usual)| value != usual)
            .map(|(key, value, _)| format!("{key} = {value}\n")),
    );
    out.extend(
        [("one_way", platform.one_way), ("loop", platform.looped)]
            .iter()
            .filter(|flag| flag.1)
            .map(|(key, _)| format!("{key} = true\n")),
    );
    out
}
