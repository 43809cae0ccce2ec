//! Levels such as a designer might make, of all the mechanics and moves.

mod draft;
mod pieces;

use fastrand::Rng;
use tilehop_core::{Tuning, TuningValue, World};

use draft::Draft;

/// A level of about 40×14: a few set pieces from left to right, with small things between them.
///
/// Gaps and heights are drawn on both sides of what a plain jump manages, and nothing asks whether
/// the level's moves make up for it. So a good share cannot be finished.
pub fn everything(seed: u64) -> World {
    let rng = &mut Rng::with_seed(seed);
    let tuning = moves(rng);
    let mut draft = Draft::new(rng.fork(), tuning.get("dashes") != Some(0.into()));
    while draft.column < 33 {
        draft.among(pieces::LARGE)(&mut draft);
        draft.flat(1);
        if draft.column < 35 {
            draft.among(pieces::SMALL)(&mut draft);
            draft.flat(1);
        }
    }
    pieces::ending(&mut draft);
    World::new(draft.finish(), tuning).expect("every piece leaves room where a player appears")
}

/// The default tuning, with up to three further moves.
fn moves(rng: &mut Rng) -> Tuning {
    let mut builder = Tuning::default().to_builder();
    let mut set = |name, value: TuningValue| {
        builder.set(name, value).expect("the value is in the key's range");
    };
    for _ in 0..[0, 1, 1, 2, 2, 3][rng.usize(0..6)] {
        match rng.u8(0..14) {
            0..3 => set("dashes", 1.into()),
            3 => {
                set("dashes", rng.i32(1..3).into());
                set("dash_distance", 3.into());
                set("dash_time", 0.2.into());
            }
            4 => set("fall_gravity", 84.375.into()),
            5 => set("jump_speed", 20.625.into()),
            6 => {
                set("jump_speed", 15.into());
                set("jump_hold_time", 0.15.into());
            }
            7 => set("walk_speed", 5.625.into()),
            8 => set("auto_run", true.into()),
            9 => set("wall_jump", true.into()),
            10 | 11 => {
                set("wall_jump", true.into());
                set("wall_jump_speed", 11.25.into());
                set("wall_jump_lock", [0.15, 0.4][rng.usize(0..2)].into());
            }
            12 => set("health", 3.into()),
            _ => {
                set("health", 2.into());
                set("invulnerable_time", 0.5.into());
            }
        }
    }
    builder.build().expect("gravity is given directly")
}
