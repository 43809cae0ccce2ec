//! A level generator that keeps only what the solver finishes with no trap and no tight jump.
//!
//! `cargo run -p tilehop-solver --example generate_levels`

use std::error::Error;

use tilehop_core::{Stage, Tuning, World};
use tilehop_solver::{Budget, Check, Options, Verdict, validate};

const WIDTH: usize = 48;
const HEIGHT: usize = 12;

/// Pillars and pits with no thought for the jump: that is the solver's job.
fn draw(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut heights = vec![2; 3];
    while heights.len() < WIDTH {
        heights.extend(std::iter::repeat_n(0, rng.usize(0..9)));
        heights.extend(std::iter::repeat_n(rng.usize(1..8), rng.usize(2..6)));
    }
    let last = heights.len() - 1;
    let symbol = |column: usize, above_bottom: usize| match column {
        _ if above_bottom < heights[column] => '#',
        1 if above_bottom == heights[column] => 'P',
        _ if column == last && above_bottom == heights[column] => 'G',
        _ => '.',
    };
    (0..HEIGHT)
        .rev()
        .flat_map(|row| (0..=last).map(move |column| symbol(column, row)).chain(['\n']))
        .collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::new(Budget::work(20_000_000));
    let mut kept = 0;
    for seed in 0..100 {
        let drawing = draw(seed);
        let report =
            validate(&World::new(Stage::from_text(&drawing)?, Tuning::default())?, &options);
        let was_checked =
            report.checks.soft_locks == Check::Searched && report.checks.timing == Check::Searched;
        if let Verdict::Finishable(run) = report.verdict
            && was_checked
            && report.findings.is_empty()
        {
            println!("seed {seed}, finished in {} ticks\n{drawing}", run.ticks());
            kept += 1;
            if kept == 3 {
                return Ok(());
            }
        }
    }
    Err("too few of the levels were good".into())
}

#[test]
fn three_levels_are_kept() -> Result<(), Box<dyn Error>> {
    main()
}
