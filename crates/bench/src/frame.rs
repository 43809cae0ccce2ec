//! Drawing a frame, against a plain copy of it.

use std::hint::black_box;

use anyhow::Result;
use tilehop_core::seam::Frame;
use tilehop_core::{
    Buttons, Cell, Enemy, Event, Facing, Look, Platform, Point, Rect, Sign, StageBuilder, TILE,
    Tile, Tuning, World,
};
use tilehop_runtime::{Art, Canvas, Scene, Theme, draw_hud};

use crate::harness::{Bench, Row};
use crate::measure::side_by_side;

/// Fuller than any level that could be played: every kind of thing, and all of it under water.
const SCREEN: [&str; 15] = [
    "####################",
    "#ooooo^^##oooo?!?oH#",
    "#.E.E.K.##.E.E.E..H#",
    "#=====D=##IIIIII==H#",
    "#oooo.D..oooo.*J..H#",
    "#.E.E./##\\.E.E.G..H#",
    "#SS############===H#",
    "#ooo...ooo.....oo.H#",
    "#.C.E.([##]).E.E.^H#",
    "#===##########====H#",
    "#oooo..oooooo..oooH#",
    "#.E.E.^^...E.E.E.^H#",
    "#########.##########",
    "####################",
    "####################",
];
/// Frames in one timing: few, so that the system seldom interrupts it.
const FRAMES: u32 = 3;

type Build = fn(i32, i32) -> Result<World>;

pub fn run(bench: &mut Bench) -> Result<()> {
    let scenes: [(_, Build, _, _); _] = [
        ("frame", crowded, 40, 30),
        ("frame-large-map", crowded, 2000, 1500),
        ("frame-many-ids", dyed, 20, 15),
    ];
    for (name, build, width, height) in scenes {
        if !bench.wants(name) {
            continue;
        }
        let world = build(width, height)?;
        let times = Theme::ALL.iter().map(|&theme| (time(&world, theme), theme));
        let ratio = |([ours, copy], _): &([f64; 2], Theme)| ours / copy;
        if let Some(([ours, copy], theme)) = times.max_by(|a, b| ratio(a).total_cmp(&ratio(b))) {
            let note = format!("{width}×{height} cells; the slowest theme, {}", theme.name());
            bench.report(Row::new(name, ours).against("copy of the frame", copy).note(note));
        }
    }
    Ok(())
}

/// [`SCREEN`] over and over, with the start in the middle of the map.
fn crowded(width: i32, height: i32) -> Result<World> {
    let mut stage = StageBuilder::new(width as usize, height as usize);
    for cell in Rect::new(0, 0, width * TILE, height * TILE).cells() {
        let symbol = SCREEN[cell.row as usize % 15].as_bytes()[cell.column as usize % 20] as char;
        let mut tile = Tile::from_symbol(symbol).unwrap_or(Tile::AIR);
        tile.water = symbol != '#';
        stage.tile(cell, tile);
        if symbol == 'E' {
            stage.enemy(Enemy::new(cell, Facing::Left));
        }
    }
    let start = Cell::new(width / 40 * 20 + 9, height / 30 * 15 + 12);
    for row in [2, 5, 8] {
        let home = Rect { width: 3 * TILE, ..start.offset(2, -row).rect() };
        stage.platform(Platform::new(home, [Point::new(4 * TILE, 0)]));
    }
    stage.start(start);
    Ok(World::new(stage.build()?, Tuning::default())?)
}

/// A sprite of its own in nearly every cell: more than the art keeps, so each is made anew.
fn dyed(width: i32, height: i32) -> Result<World> {
    let mut stage = StageBuilder::new(width as usize, height as usize);
    let kinds = ["switch", "gate", "key", "door"];
    for (nth, cell) in Rect::new(0, 0, width * TILE, (height - 2) * TILE).cells().enumerate() {
        stage.thing(cell, format!("{} id=i{}", kinds[nth % 4], nth / 4).parse()?);
    }
    stage.tile(Cell::new(0, height - 1), Tile::SOLID).start(Cell::new(0, height - 2));
    Ok(World::new(stage.build()?, Tuning::default())?)
}

/// Nanoseconds to draw the scene with a cave wall, a ghost, a sign, all the particles that there can be and the
/// counters, and to copy the frame.
fn time(world: &World, theme: Theme) -> [f64; 2] {
    let (art, mut state) = (Art::builtin(), world.start());
    let mut scene = Scene::new(art.clone(), theme);
    let (mut look, start) = (Look::default(), world.stage().start());
    look.signs.push(Sign::new(start.offset(0, -1), "A sign with enough words to need two lines"));
    look.caves.push(start.rect().grown(2 * TILE, 6 * TILE));
    scene.set_look(&look);
    for _ in 0..8 {
        world.step(&mut state, Buttons::NONE, &mut |_| {});
        scene.tick(world, &state, &[Event::Won]);
        scene.tick_ghost(world, Some(&state));
    }
    let mut frame = Frame::new(640, 480);
    let mut draw = |frame: &mut Frame| {
        let canvas = &mut Canvas::new(black_box(frame));
        scene.draw(canvas, world, 0.5);
        draw_hud(canvas, &art, world, &state, 1234);
    };
    draw(&mut frame);
    let (source, mut copy) = (frame.clone(), frame.clone());
    side_by_side([&mut || (0..FRAMES).for_each(|_| draw(&mut frame)), &mut || {
        (0..FRAMES).for_each(|_| black_box(&mut copy).pixels_mut().copy_from_slice(source.pixels()))
    }])
    .map(|all| all / f64::from(FRAMES))
}
