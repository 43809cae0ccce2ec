//! `tilehop inspect`.

use serde::Serialize;
use tilehop_formats::{LevelFile, Severity};

use crate::arguments::{Format, Inspect};
use crate::checked::{Finding, Name};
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
        if level.world.is_some() {
            out.line("");
            level.grid().iter().for_each(|row| out.line(printable(row)));
        }
    }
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
            })
        });
        Self { version: 1, layers: layers.collect(), stages: stages.collect() }
    }
}
