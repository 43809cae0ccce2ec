use tilehop_core::{Event, LATTICE, TILE};

use crate::run::{DOWN, JUMP, NONE, RIGHT, Run, with_sky};

#[test]
fn a_jump_goes_up_through_a_one_way_and_lands_on_it() {
    for offset in (-TILE * 3 / 4..=TILE * 3 / 4).step_by(LATTICE as usize) {
        let mut run = Run::on(&with_sky(5, ".=.\n...\n.P.\n###"));
        run.shift(offset, 0);
        let floor = run.player().y;
        let ticks = run.hold(60, JUMP);
        assert!(floor - ticks.iter().map(|player| player.y).min().unwrap() >= TILE * 17 / 4);
        assert!(ticks[..23].iter().all(|player| !player.is_grounded()));
        assert_eq!((run.rect().bottom(), run.player().is_grounded()), (5 * TILE, true));
    }
}

#[test]
fn down_and_jump_drops_through_that_one_alone() {
    let mut run = Run::on("P\n=\n=\n#");
    run.hold(60, DOWN | JUMP);
    assert_eq!(
        (run.rect().bottom(), run.count(|&event| event == Event::Dropped), run.jumps()),
        (2 * TILE, 1, 0)
    );
    run.hold(60, DOWN);
    assert_eq!(run.rect().bottom(), 2 * TILE);
}

#[test]
fn with_a_foot_on_solid_ground_down_and_jump_is_a_jump() {
    let mut run = Run::on(&with_sky(2, "P.\n=#"));
    run.shift(TILE / 2, 0);
    run.hold(1, DOWN | JUMP);
    assert_eq!(run.jumps(), 1);
}

#[test]
fn a_one_way_is_no_wall() {
    let mut run = Run::on("P=..\n####");
    run.hold(20, RIGHT);
    run.hold(1, NONE);
    assert!(run.player().x > 2 * TILE && run.hits() == 0);
}
