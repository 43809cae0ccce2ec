//! One body's step: along x, along y, and the ground probe.

#[cfg(feature = "peers")]
mod peers;
mod scene;

use std::hint::black_box;

use anyhow::Result;
use tilehop_core::{Body, Rect, Stage};

use crate::harness::{Bench, Row};
use crate::measure::side_by_side;
use scene::{PIXEL, PIXELS, Scene, Speed};

/// 6 is the last whole number of pixels under 0.4 tile.
const USUAL: Speed = Speed::UpTo(6);
const TWO_TILES: i8 = 2 * PIXELS as i8;

pub fn run(bench: &mut Bench) -> Result<()> {
    for (name, speed) in [
        ("move-usual", USUAL),
        ("move-mixed", Speed::UpTo(TWO_TILES)),
        ("move-fast", Speed::Exactly(TWO_TILES)),
    ] {
        if bench.wants(name) {
            race(bench, name, &Scene::new(256, 64, speed)?)?;
        }
    }
    if bench.wants("move-large-map") {
        let (small, large) = (Scene::new(256, 64, USUAL)?, Scene::new(2560, 640, USUAL)?);
        let [small_ns, large_ns] =
            side_by_side([&mut runner::<Ours>(&small), &mut runner::<Ours>(&large)])
                .map(Scene::per_step);
        bench.report(Row::new("move-large-map", large_ns).against("small map", small_ns));
    }
    Ok(())
}

#[cfg(feature = "peers")]
use peers::race;

#[cfg(not(feature = "peers"))]
fn race(bench: &mut Bench, name: &str, scene: &Scene) -> Result<()> {
    let ns = Scene::per_step(crate::measure::time(runner::<Ours>(scene)));
    bench.report(Row::new(name, ns).note("built without the other engines"));
    Ok(())
}

/// What is asked of every engine. Lengths are in pixels, and y grows downward.
trait Engine {
    type Body;

    /// The scene's map, and a body at each of its starts.
    fn new(scene: &Scene) -> (Self, Vec<Self::Body>)
    where
        Self: Sized;

    /// Moves a body as far as it can go, and says whether it then stands on something.
    fn step(&mut self, body: &mut Self::Body, by: [i8; 2]) -> bool;
}

/// Plays the scene's moves each time that it is called. The bodies go on from where they were, so
/// no two rounds are alike and the processor cannot learn their branches by heart.
fn runner<E: Engine>(scene: &Scene) -> impl FnMut() {
    let (mut engine, mut bodies) = E::new(scene);
    move || {
        let mut grounded = 0_u32;
        for tick in scene.ticks() {
            for (body, &by) in bodies.iter_mut().zip(tick) {
                grounded += u32::from(engine.step(body, by));
            }
        }
        black_box((grounded, &bodies));
    }
}

struct Ours(Stage);

impl Engine for Ours {
    type Body = Body;

    fn new(scene: &Scene) -> (Self, Vec<Body>) {
        let [width, height] = Scene::BODY.map(|side| side * PIXEL);
        let bodies =
            scene.starts.iter().map(|[x, y]| Rect::new(x * PIXEL, y * PIXEL, width, height));
        (Self(scene.stage.clone()), bodies.map(Body::new).collect())
    }

    #[inline(always)]
    fn step(&mut self, body: &mut Body, by: [i8; 2]) -> bool {
        [body.vx, body.vy] = by.map(|pixels| i32::from(pixels) * PIXEL);
        self.0.move_body(body);
        body.grounded
    }
}
