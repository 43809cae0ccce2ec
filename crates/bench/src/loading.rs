//! Loading a level of each format, against loading one a tenth as large.

use std::path::Path;

use anyhow::Result;
use serde_json::json;
use tilehop_core::World;

use crate::harness::{Bench, Row};
use crate::measure::{peak_memory, side_by_side};

const ROWS: usize = 100;
const SMALL_COLUMNS: usize = 1_000;
/// Coins are objects in the editors' formats, one for so many columns.
const COLUMNS_A_COIN: usize = 2;

type Writer = fn(usize) -> String;

pub fn run(bench: &mut Bench) -> Result<()> {
    let formats: [(&str, Writer); 5] = [
        ("load-map", map),
        ("load-csv", csv),
        ("load-tmx", tmx),
        ("load-tiled-json", tiled_json),
        ("load-ldtk", ldtk),
    ];
    let folder = tempfile::tempdir()?;
    for (name, write) in formats {
        if !bench.wants(name) {
            continue;
        }
        let [small, large] = ["small", "large"].map(|size| folder.path().join(size));
        std::fs::write(&small, write(SMALL_COLUMNS))?;
        std::fs::write(&large, write(10 * SMALL_COLUMNS))?;
        let (small_bytes, large_bytes) = (bytes_to_load(&small)?, bytes_to_load(&large)?);
        let [large_ns, small_ns] =
            side_by_side([&mut || drop(load(&large)), &mut || drop(load(&small))]);
        let growth = large_bytes as f64 / small_bytes as f64;
        let note = format!("a million cells; {growth:.1} times the memory of a tenth");
        bench.report(
            Row::new(name, large_ns)
                .against("a tenth of the cells", small_ns)
                .memory(large_bytes)
                .note(note),
        );
    }
    Ok(())
}

fn load(path: &Path) -> Result<World> {
    Ok(tilehop_formats::load(path)?)
}

fn bytes_to_load(path: &Path) -> Result<usize> {
    let (world, bytes) = peak_memory(|| load(path));
    world.map(|_| bytes)
}

/// A floor, and above it 15% solid at random, with the left edge kept free for the start.
fn cells(columns: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    let is_solid =
        |at: usize| at / columns == ROWS - 1 || (!at.is_multiple_of(columns) && rng.u8(..100) < 15);
    (0..columns * ROWS).map(is_solid).map(u8::from).collect()
}

fn rows(columns: usize, symbols: [&str; 2], between: &str) -> Vec<String> {
    let row = |cells: &[u8]| {
        cells.iter().map(|&cell| symbols[usize::from(cell)]).collect::<Vec<_>>().join(between)
    };
    cells(columns).chunks(columns).map(row).collect()
}

/// The left edge of each coin, in pixels.
fn coins(columns: usize) -> impl Iterator<Item = usize> {
    (0..columns).step_by(COLUMNS_A_COIN).map(|column| column * 16)
}

fn map(columns: usize) -> String {
    rows(columns, [".", "#"], "").join("\n").replacen('.', "P", 1)
}

fn csv(columns: usize) -> String {
    rows(columns, ["0", "1"], ",").join("\n")
}

fn tmx(columns: usize) -> String {
    let data = rows(columns, ["0", "1"], ",").join(",\n");
    let coins: String =
        coins(columns).map(|x| format!(r#"<object name="coin" x="{x}" y="8"/>"#)).collect();
    format!(
        r#"<map width="{columns}" height="{ROWS}" tilewidth="16" tileheight="16">
        <layer name="Ground"><data encoding="csv">{data}</data></layer><objectgroup>{coins}</objectgroup></map>"#
    )
}

fn tiled_json(columns: usize) -> String {
    let coins: Vec<_> = coins(columns).map(|x| json!({"name": "coin", "x": x, "y": 8})).collect();
    let layers = json!([{"type": "tilelayer", "name": "Ground", "data": cells(columns)}, {"type": "objectgroup", "objects": coins}]);
    json!({"width": columns, "height": ROWS, "tilewidth": 16, "tileheight": 16, "layers": layers})
        .to_string()
}

fn ldtk(columns: usize) -> String {
    let coins: Vec<_> =
        coins(columns).map(|x| json!({"__identifier": "Coin", "px": [x, 8]})).collect();
    let layers = json!([
        {"__type": "Entities", "__gridSize": 16, "entityInstances": coins},
        {"__type": "IntGrid", "__gridSize": 16, "__cWid": columns, "__cHei": ROWS, "intGridCsv": cells(columns)},
    ]);
    json!({"defs": {}, "levels": [{"pxWid": columns * 16, "pxHei": ROWS * 16, "layerInstances": layers}]}).to_string()
}
