//! Bodies against a stage, with core alone and in a loop of your own: no player, tuning or window.
//!
//! `cargo run -p tilehop-core --example bodies`

use tilehop_core::{Body, Cell, Stage, StageError, TILE, Units};

/// A stage always has a start, `P`, even if nobody uses it.
const MAP: &str = r"
    P...................
    ....................
    ........====........
    ....................
    ...../\.........#...
    ####################
";

const GRAVITY: Units = TILE / 64;

fn main() -> Result<(), StageError> {
    let stage = Stage::from_text(MAP)?;
    let mut bodies = [(1, TILE / 2, TILE / 8), (10, 2 * TILE, 0), (18, TILE, -3 * TILE)].map(
        |(column, size, speed)| {
            let mut body = Body::new(Cell::new(column, 1).standing(size, size));
            body.vx = speed;
            body
        },
    );

    for tick in 1..=180 {
        for (number, body) in bodies.iter_mut().enumerate() {
            let speed = body.vx;
            body.vy += GRAVITY;
            if let Some(hit) = stage.move_body(body).x {
                // The hit has zeroed the speed; these bounce back with half of it.
                body.vx = -speed / 2;
                println!(
                    "tick {tick}: body {number} hit column {} with its {:?} side",
                    hit.cell.column, hit.side
                );
            }
        }
    }
    for body in bodies {
        assert_eq!(stage.obstacle_in(body.rect), None);
        println!("{:?}, grounded: {}", body.rect.feet_cell(), body.grounded);
    }
    Ok(())
}
