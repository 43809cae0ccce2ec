//! `tilehop inspect`.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use tilehop_core::{Facing, Field, Object, Platform, Point, Side, TILE, Units};
use tilehop_formats::{Level, LevelFile, Severity};

use crate::arguments::{Format, Inspect};
use crate::assumes::Assumed;
use crate::checked::Name;
use crate::finding::Finding;
use crate::jump::Jump;
use crate::output::{Output, count, printable, shown};
use crate::{Outcome, Result, render, single};

pub fn run(arguments: &Inspect, out: &mut Output<'_>) -> Result<Outcome> {
    let file = single::load_file(&arguments.file, &arguments.reading, true)?;
    match arguments.format {
        Format::Text => print(&file, out),
        Format::Json => {
            out.json(&Document::of(&file));
            for level in &file.levels {
                single::tell_findings(&file.path, level, Severity::Error);
            }
        }
    }
    let playable = file.levels.iter().all(|level| level.world.is_some());
    Ok(if playable { Outcome::Passed } else { Outcome::Failed })
}

fn print(file: &LevelFile, out: &mut Output<'_>) {
    out.line(format_args!("{}: {}", shown(&file.path), count(file.layers.len(), "layer")));
    for layer in &file.layers {
        let names: Vec<&str> =
            [&layer.level, &layer.name].into_iter().flatten().map(|name| &**name).collect();
        let size = format!("{}×{}", layer.width, layer.height);
        let row =
            format!("{size:>11} {:>8} filled  {}", layer.cells, printable(&names.join(" / ")));
        out.line(row.trim_end());
    }
    for level in &file.levels {
        let name = Name::of(&file.path, level);
        out.line("");
        for paragraph in render::findings(&name, &Finding::structural(level), out.colour) {
            out.line(paragraph);
        }
        match level.world.as_ref().map(|world| world.stage()) {
            None => out.line(format_args!("{name} cannot be played")),
            Some(stage) => {
                out.line(format_args!("{name} plays as {}×{}", stage.width(), stage.height()))
            }
        }
        level.notes.iter().for_each(|note| out.line(format_args!("  {}", printable(note))));
        if let Some(world) = &level.world {
            let jump = Jump::of(world, level.tile_size);
            jump.iter().for_each(|jump| out.line(format_args!("  a running jump: {jump}")));
            out.line("");
            level.grid().iter().for_each(|row| out.line(printable(row)));
        }
        print_mechanics(level, out);
    }
}

/// What the grid's characters cannot show.
fn print_mechanics(level: &Level, out: &mut Output<'_>) {
    let Some(stage) = level.world.as_ref().map(|world| world.stage()) else { return };
    let mut places: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (cell, meaning) in level.mechanics() {
        places.entry(meaning).or_default().push(level.locate(cell).to_string());
    }
    let cells = places.iter().map(|(meaning, places)| match places.len() {
        ..=4 => format!("{meaning}: {}", places.join("; ")),
        all => format!("{meaning}: {}; and {} more", places[..3].join("; "), all - 3),
    });
    let paths =
        paths(stage).into_iter().map(|Path { meaning, stops }| format!("{meaning}: {stops:?}"));
    let objects = stage.objects().iter().map(|one| {
        let Placed { kind, at, width, height, fields, .. } = Placed::of(one);
        format!("object {kind:?}: {at:?}, {width}×{height}, {}", json!(fields))
    });
    let edges = edges(stage).into_iter().map(|(key, word)| format!("{key}: {word}"));
    let required = requirements(stage).into_iter().map(|text| format!("require: {text}"));
    let lines: Vec<_> = cells.chain(paths).chain(objects).chain(edges).chain(required).collect();
    if !lines.is_empty() {
        out.line("");
    }
    lines.iter().for_each(|line| out.line(format_args!("  {}", printable(line))));
}

fn tiles(length: Units) -> f64 {
    f64::from(length) / f64::from(TILE)
}

fn paths(stage: &tilehop_core::Stage) -> Vec<Path> {
    let path = |name: &str, route: &Platform, is_stompable: bool| {
        let stops = [Default::default()].into_iter().chain(route.path.iter().copied());
        let stops = stops.map(|by| [tiles(route.rect.x + by.x), tiles(route.rect.y + by.y)]);
        let flags = [
            (", one-way", route.one_way),
            (", in a loop", route.looped),
            (", waits for a rider", route.waits),
            (", goes once", route.once),
            (", stompable", is_stompable),
        ];
        let flags: String = flags.iter().filter(|flag| flag.1).map(|flag| flag.0).collect();
        Path { meaning: format!("{name}{flags}"), stops: stops.collect() }
    };
    let platforms = stage.platforms().iter().map(|route| path("moving-platform", route, false));
    let foes = stage.foes().iter().map(|foe| path(foe.name(), &foe.route, foe.stompable));
    platforms.chain(foes).collect()
}

/// The header's keys about the edges and the start, where they are not the default.
fn edges(stage: &tilehop_core::Stage) -> BTreeMap<&'static str, &'static str> {
    let edges = stage.edges();
    let goal = edges.goal.map(|side| match side {
        Side::Left => "left-edge",
        Side::Right => "right-edge",
        Side::Top => "top-edge",
        Side::Bottom => "bottom-edge",
    });
    let words = [
        ("bottom", edges.solid_bottom.then_some("solid")),
        ("sides", edges.slippery.then_some("slippery")),
        ("goal", goal),
        ("facing", (stage.facing() == Facing::Left).then_some("left")),
    ];
    words.into_iter().filter_map(|(key, word)| Some((key, word?))).collect()
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    layers: Vec<Layer<'a>>,
    stages: Vec<Stage<'a>>,
}

#[derive(Serialize)]
struct Layer<'a> {
    level: Option<&'a str>,
    name: Option<&'a str>,
    width: u32,
    height: u32,
    cells: u64,
}

#[derive(Serialize)]
struct Stage<'a> {
    level: Option<&'a str>,
    width: i32,
    height: i32,
    grid: Vec<String>,
    notes: &'a [String],
    assumes: Vec<Assumed>,
    jump: Option<Jump>,
    things: Vec<Thing>,
    paths: Vec<Path>,
    edges: BTreeMap<&'static str, &'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    requirements: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    objects: Vec<Placed<'a>>,
}

/// An object for a game's own rules, in tiles.
#[derive(Serialize)]
struct Placed<'a> {
    kind: &'a str,
    name: &'a str,
    id: &'a str,
    at: [f64; 2],
    width: f64,
    height: f64,
    path: Vec<[f64; 2]>,
    fields: BTreeMap<&'a str, Value>,
}

impl<'a> Placed<'a> {
    fn of(Object { kind, name, id, rect, path, fields, .. }: &'a Object) -> Self {
        Self {
            kind,
            name,
            id,
            at: [rect.x, rect.y].map(tiles),
            width: tiles(rect.width),
            height: tiles(rect.height),
            path: path.iter().map(|at| [at.x, at.y].map(tiles)).collect(),
            fields: fields.iter().map(|(name, field)| (&**name, value_of(field))).collect(),
        }
    }
}

fn requirements(stage: &tilehop_core::Stage) -> Vec<String> {
    stage.requirements().iter().copied().map(tilehop_formats::requirement_text).collect()
}

fn value_of(field: &Field) -> Value {
    match field {
        Field::Flag(flag) => json!(flag),
        Field::Number(number) => json!(number),
        Field::Text(text) => json!(text),
        &Field::Point(Point { x, y }) => json!({ "x": tiles(x), "y": tiles(y) }),
        Field::List(items) => items.iter().map(value_of).collect(),
        _ => Value::Null,
    }
}

/// In the cells of `grid`.
#[derive(Serialize)]
struct Thing {
    column: i32,
    row: i32,
    meaning: String,
}

#[derive(Serialize)]
struct Path {
    meaning: String,
    /// Of its top left corner, in tiles.
    stops: Vec<[f64; 2]>,
}

impl<'a> Document<'a> {
    fn of(file: &'a LevelFile) -> Self {
        let layers = file.layers.iter().map(|layer| Layer {
            level: layer.level.as_deref(),
            name: layer.name.as_deref(),
            width: layer.width,
            height: layer.height,
            cells: layer.cells,
        });
        let stages = file.levels.iter().filter_map(|level| {
            let stage = level.world.as_ref()?.stage();
            Some(Stage {
                level: level.name.as_deref(),
                width: stage.width(),
                height: stage.height(),
                grid: level.grid(),
                notes: &level.notes,
                assumes: Assumed::of(level, None),
                jump: Jump::of(level.world.as_ref()?, level.tile_size),
                things: (level.mechanics().into_iter())
                    .map(|(cell, meaning)| Thing { column: cell.column, row: cell.row, meaning })
                    .collect(),
                paths: paths(stage),
                edges: edges(stage),
                requirements: requirements(stage),
                objects: stage.objects().iter().map(Placed::of).collect(),
            })
        });
        Self { version: 1, layers: layers.collect(), stages: stages.collect() }
    }
}
