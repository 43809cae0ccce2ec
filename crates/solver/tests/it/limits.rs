//! Jumps at the very limit: one size is possible, the next is not, and both are decided.

use tilehop_core::{Buttons, Script, Simulation, Stage, Status, Tuning, World};

use crate::is_finishable;

/// A gap, and beyond it a ledge that is `rise` rows higher.
pub fn leap(gap: usize, rise: i32, tuning: &Tuning) -> World {
    let (near, far) = (14, 14 - rise);
    let side = |row: i32, top: i32, mark: &str| match row - top {
        -1 => mark.to_string(),
        0.. => "####".to_string(),
        _ => "....".to_string(),
    };
    let rows = (0..19)
        .map(|row| side(row, near, ".P..") + &".".repeat(gap) + &side(row, far, "...G") + "\n");
    World::new(Stage::from_text(&rows.collect::<String>()).unwrap(), tuning.clone()).unwrap()
}

/// On how many ticks of a run to the right a full jump wins. It shares nothing with the solver.
pub fn ticks_that_win(world: &World) -> u32 {
    let jump_after =
        |ticks| Script::new().then(ticks, Buttons::RIGHT).then(400, Buttons::RIGHT | Buttons::JUMP);
    (0..80).filter(|&ticks| world.play(&jump_after(ticks)).status() == Status::Won).count() as u32
}

fn tuning(jump_height: f64, run_speed: f64, gravity: f64) -> Tuning {
    let mut builder = Tuning::default().to_builder();
    for (key, value) in
        [("jump_height", jump_height), ("run_speed", run_speed), ("gravity", gravity)]
    {
        builder.set(key, value).unwrap();
    }
    builder.build().unwrap()
}

/// The widest gap that can be crossed, if any.
fn widest_gap(rise: i32, tuning: &Tuning) -> Option<usize> {
    let first_impossible = (0..).find(|&gap| !is_finishable(&leap(gap, rise, tuning))).unwrap();
    assert_eq!(
        ticks_that_win(&leap(first_impossible, rise, tuning)),
        0,
        "a gap of {first_impossible}, {rise} up"
    );
    first_impossible.checked_sub(1)
}

#[test]
fn the_default_jump_clears_eight_across_or_four_up() {
    let widest = [0, 4, 5].map(|rise| widest_gap(rise, &Tuning::default()));
    assert_eq!(widest, [Some(8), Some(5), None]);
}

#[test]
fn a_wall_exactly_as_high_as_the_jump_is_cleared_and_no_higher() {
    for (height, clears) in [(3.0, true), (3.0 - 1.0 / 128.0, false)] {
        assert_eq!(is_finishable(&leap(0, 3, &tuning(height, 9.375, 56.25))), clears);
    }
}

#[test]
#[ignore = "slow"]
fn every_jump_at_the_limit_is_decided() {
    let odd = [(2.1, 6.1, 30.0), (3.25, 11.25, 80.0), (5.5, 7.5, 45.0), (1.0, 3.75, 120.0)];
    let tunings = odd.map(|(height, speed, gravity)| tuning(height, speed, gravity));
    for tuning in tunings.into_iter().chain([Tuning::default(), Tuning::classic()]) {
        let widest: Vec<_> = (-3..=9).map(|rise| widest_gap(rise, &tuning)).collect();
        assert!(widest.is_sorted_by(|lower, higher| lower >= higher), "{widest:?}");
        assert!(widest[3].is_some() && widest[12].is_none(), "{widest:?}");
    }
}
