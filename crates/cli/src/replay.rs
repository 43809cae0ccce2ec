//! `tilehop replay`.

use std::path::Path;

use serde::Serialize;
use tilehop_core::seam::Frame;
use tilehop_core::{State, Status, TILE, Ticks, Units, World};
use tilehop_formats::{Replay, Severity};
use tilehop_runtime::{Art, Canvas, Scene, draw_hud, encode_png};

use crate::game::Game;
use crate::output::{Output, complain, shown, tell};
use crate::report::scene_for;
use crate::{Error, Outcome, Result, arguments, single};

/// The game's own frame.
const SCREENSHOT: (u32, u32) = (640, 480);

pub fn run(
    arguments: &arguments::Replay,
    game: &dyn Game,
    out: &mut Output<'_>,
) -> Result<Outcome> {
    let screenshot = arguments.screenshot.as_deref();
    let level = single::load(&arguments.file, &arguments.reading, screenshot.is_some())?;
    let replay = Replay::load(&arguments.replay)?;
    let Some(world) = &level.world else {
        single::tell_findings(&arguments.file, &level, Severity::Error);
        return Ok(Outcome::Failed);
    };

    let mut tick = 0;
    let mut scene = screenshot.map(|_| {
        let mut scene = scene_for(&level, Art::builtin());
        scene.reset(world, &world.start());
        scene
    });
    let state = game.play(world, replay.script(), &mut |state, events| {
        tick += 1;
        scene.iter_mut().for_each(|scene| scene.tick(world, state, events));
        if arguments.trace && out.is_open() {
            out.json(&Tick::of(tick, state));
        }
    });
    if !arguments.trace || tick == 0 {
        out.json(&Tick::of(tick, &state));
    }
    if let (Some(path), Some(scene)) = (screenshot, &mut scene) {
        save(path, scene, world, &state, tick)?;
    }

    let mut outcome = Outcome::Passed;
    let name = shown(&arguments.replay);
    if let Some(warning) = replay.warning() {
        tell(format_args!("warning: {name}: {warning}"));
    }
    if let Err(mismatch) = game.verify(world, &replay) {
        complain(format_args!("{name}: {mismatch}"));
        outcome = Outcome::Failed;
    }
    if arguments.expect_win && state.status() != Status::Won {
        complain(format_args!("{name} ends after {tick} ticks without a win"));
        outcome = Outcome::Failed;
    }
    Ok(outcome)
}

fn save(path: &Path, scene: &mut Scene, world: &World, state: &State, tick: Ticks) -> Result<()> {
    let mut frame = Frame::new(SCREENSHOT.0, SCREENSHOT.1);
    let canvas = &mut Canvas::new(&mut frame);
    scene.draw(canvas, world, 1.0);
    draw_hud(canvas, scene.art(), world, state, tick.into());
    encode_png(&frame)
        .and_then(|png| tilehop_formats::replace_file(path, &png))
        .map_err(Error::writing(path))
}

/// Lengths are in tiles, and exact, since a tile is a power of two units.
#[derive(Serialize)]
struct Tick {
    tick: Ticks,
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    grounded: bool,
    status: &'static str,
    coins: u32,
}

impl Tick {
    fn of(tick: Ticks, state: &State) -> Self {
        let player = state.player();
        let tiles = |units: Units| f64::from(units) / f64::from(TILE);
        let [x, y, vx, vy] = [player.x, player.y, player.vx, player.vy].map(tiles);
        let status = match state.status() {
            Status::Won => "won",
            Status::Dead => "dead",
            _ => "playing",
        };
        Self { tick, x, y, vx, vy, grounded: player.is_grounded(), status, coins: state.coins() }
    }
}
