//! A hook moves the player.

use tilehop_core::{Cell, Death, Event, LATTICE, Point, Status, TILE, Tile, Tuning};

use super::among;
use crate::run::{NONE, RIGHT, Run, drawn, route, tuned, with_sky};

const GATED: [(char, &str); 2] = [('s', "switch"), ('g', "gate")];

/// One row of a level, on a floor, after a move of so many tiles.
fn moved(row: &str, tiles: i32) -> Run {
    let mut run =
        among(&floored(row), if row.contains('s') { &GATED } else { &[('1', "teleport")] });
    run.after(|turn| turn.move_by(tiles * TILE, 0));
    run
}

fn floored(row: &str) -> String {
    format!("{row}\n{}", "#".repeat(row.len()))
}

/// Teleports the player to stand in a cell.
fn sent(run: &mut Run, column: i32, row: i32) -> bool {
    let to = Cell::new(column, row).standing(run.rect().width, run.rect().height);
    run.after(|turn| turn.teleport(Point::new(to.x, to.y)))
}

fn column(run: &Run) -> i32 {
    run.rect().feet_cell().column
}

#[test]
fn a_move_goes_as_far_as_it_is_told_or_stops_flush_at_a_wall() {
    let start = moved("P......", 0).rect();
    assert_eq!(moved("P......", 5).rect(), start.shifted(5 * TILE, 0));
    assert_eq!(moved("P..#...", 5).rect().right(), 3 * TILE);
    assert_eq!(moved("...#..P", -5).rect().x, 4 * TILE);
}

#[test]
fn a_move_keeps_to_the_lattice_and_to_sixteen_tiles() {
    let mut run = Run::on(&floored(&format!("P{}", ".".repeat(30))));
    let start = run.player().x;
    run.after(|turn| turn.move_by(LATTICE + 1, 0));
    assert_eq!(run.player().x, start + LATTICE);
    run.after(|turn| turn.move_by(i32::MAX, i32::MAX));
    assert_eq!(run.player().x, start + LATTICE + 16 * TILE);
    run.after(|turn| turn.move_by(i32::MIN, i32::MIN));
    assert_eq!((run.player().x, run.player().y), (start + LATTICE, 0));
}

#[test]
fn a_move_meets_things_in_their_order_and_ends_at_a_death_or_a_win() {
    let died = moved("Po^oG.", 5);
    assert_eq!((died.state.coins(), column(&died)), (1, 2));
    assert_eq!(died.events.last(), Some(&Event::Died(Death::Spikes)));
    let won = moved("PoGo^.", 5);
    assert_eq!((won.status(), won.state.coins()), (Status::Won, 1));
    assert_eq!(moved("P..E...", 6).events.last(), Some(&Event::Died(Death::Enemy)));
    assert_eq!(moved("P.C...", 5).state.checkpoint(), Some(Cell::new(2, 0)));
}

#[test]
fn a_move_opens_a_door_with_the_key_that_it_picked_up_and_stops_there() {
    let mut run = moved("PK.D...", 6);
    assert_eq!(run.times(Event::DoorOpened(Cell::new(3, 0))), 1);
    assert_eq!(run.rect().right(), 3 * TILE);
    run.after(|turn| turn.move_by(3 * TILE, 0));
    assert_eq!(column(&run), 5);
    assert_eq!(moved("P..D..K", 6).count(|event| matches!(event, Event::DoorOpened(_))), 0);
}

#[test]
fn a_move_flips_a_switch_once_and_goes_through_its_gate() {
    let run = moved("P.s.g..", 6);
    assert_eq!((run.times(Event::Switched(Cell::new(2, 0))), column(&run)), (1, 6));
    assert_eq!(moved("P.g.s..", 6).rect().right(), 2 * TILE);
}

#[test]
fn a_move_ends_at_the_far_end_of_a_teleporter() {
    let run = moved("P.1oo1...", 8);
    assert_eq!((column(&run), run.state.coins()), (5, 0));
}

#[test]
fn a_move_goes_along_x_and_then_along_y() {
    let mut run = Run::on("o..o\n...o\nPo..\n####");
    run.after(|turn| turn.move_by(3 * TILE, -2 * TILE));
    assert_eq!((run.rect().feet_cell(), run.state.coins()), (Cell::new(3, 0), 3));
    assert!(!run.player().is_grounded());
}

#[test]
fn a_move_up_bumps_a_block_and_one_down_lands_stomps_or_falls_out() {
    let after = |drawing, tiles: i32| {
        let mut run = Run::on(drawing);
        run.after(|turn| turn.move_by(0, tiles * TILE));
        run
    };
    assert_eq!(after("?\n=\n.\nP\n#", -5).state.coins(), 1);
    let landed = after("P\n.\n=\n.\n#", 5);
    assert_eq!((landed.rect().bottom(), landed.player().is_grounded()), (2 * TILE, true));
    let stomped = after("P\n.\nE\n#", 5);
    assert_eq!((stomped.times(Event::Stomped(0)), stomped.status()), (1, Status::Playing));
    assert_eq!(after("P\n.", 5).events.last(), Some(&Event::Died(Death::Fell)));
}

#[test]
fn a_move_follows_a_slope_up_and_down() {
    let mut run = Run::on(".......\nP./#\\..\n#######");
    run.after(|turn| turn.move_by(3 * TILE, 0));
    assert_eq!(run.rect().bottom(), TILE);
    run.after(|turn| turn.move_by(3 * TILE, 0));
    assert_eq!((run.rect().bottom(), run.player().is_grounded()), (2 * TILE, true));
}

#[test]
fn a_move_over_spikes_costs_one_health_and_goes_on() {
    let mut run = Run::with("P^^^..\n######", tuned(&[("health", 3.into())]));
    run.after(|turn| turn.move_by(5 * TILE, 0));
    assert_eq!((run.world.health(&run.state), column(&run)), (2, 5));
}

#[test]
fn a_move_before_the_step_can_end_the_tick() {
    let (mut run, mut is_updated) = (Run::on("P.G.\n####"), false);
    run.hooked(NONE, |turn| turn.move_by(3 * TILE, 0), |_| is_updated = true);
    assert_eq!((run.status(), is_updated), (Status::Won, false));
}

#[test]
fn the_rules_hear_once_of_each_tagged_tile_on_a_move_and_of_none_on_a_teleport() {
    let tagged = || {
        let mut builder = drawn("P.....\n######", &[]);
        builder.tile(Cell::new(2, 0), Tile::AIR.with_tag(1));
        builder.tile(Cell::new(5, 0), Tile::AIR.with_tag(1));
        Run::built(builder, Tuning::default())
    };
    let passed = tagged().hooked(NONE, |_| {}, |turn| turn.move_by(5 * TILE, 0));
    assert_eq!(passed, [(Cell::new(2, 0), None), (Cell::new(5, 0), None)]);
    let arrived = tagged().hooked(NONE, |_| {}, |turn| _ = turn.teleport(Point::new(5 * TILE, 0)));
    assert_eq!(arrived, [(Cell::new(5, 0), None)]);
}

#[test]
fn a_teleport_passes_all_between_and_meets_what_is_at_its_end() {
    let arrived = |end: &str| {
        let mut run = among(&floored(&format!("Po^#g{end}s")), &GATED);
        assert!(sent(&mut run, 5, 0));
        assert_eq!(run.events[0], Event::Teleported(Cell::new(5, 0)));
        run.events[1..].to_vec()
    };
    assert_eq!(arrived("."), []);
    assert_eq!(arrived("o"), [Event::Coin(Cell::new(5, 0))]);
    assert_eq!(arrived("^"), [Event::Died(Death::Spikes)]);
    assert_eq!(arrived("E"), [Event::Died(Death::Enemy)]);
    assert_eq!(arrived("G"), [Event::Won]);
    assert_eq!(arrived("s"), [Event::Switched(Cell::new(5, 0)), Event::Opened(Cell::new(4, 0))]);
}

#[test]
fn a_teleport_keeps_the_speed_and_feels_the_new_place() {
    let mut run = Run::on("......\n......\nP.....\n######");
    run.hold(15, RIGHT);
    let (before, after) = run.after(|turn| {
        let before = turn.speed_x();
        assert!(turn.teleport(Point::new(TILE, 0)) && !turn.is_grounded());
        (before, turn.speed_x())
    });
    assert!(before > 0 && after == before);
}

#[test]
fn a_teleport_into_a_solid_or_off_the_stage_changes_nothing() {
    let mut builder = drawn("P#Dg..sK\n########", &GATED);
    builder.platform(route((4, 0), (1, 0)));
    let mut run = Run::built(builder, Tuning::default());
    let start = run.rect();
    for (column, row) in [(1, 0), (2, 0), (3, 0), (4, 0), (-1, 0), (8, 0), (0, -1), (0, 2)] {
        assert!(!sent(&mut run, column, row), "{column}, {row}");
    }
    assert!(!run.after(|turn| turn.teleport(Point::new(i32::MIN, i32::MAX))));
    assert_eq!((run.rect(), run.events), (start, Vec::new()));
}

#[test]
fn a_push_passes_through_spikes_coins_enemies_and_goals_and_opens_no_door() {
    let mut run = Run::on("KP^oEG.D.\n#########");
    run.after(|turn| turn.move_by(-TILE, 0));
    run.after(|turn| turn.push(8 * TILE));
    assert_eq!((run.rect().right(), run.status()), (7 * TILE, Status::Playing));
    assert_eq!(run.events, [Event::Key(Cell::new(0, 0))]);
}

#[test]
fn a_carry_adds_to_the_next_move_alone_and_meets_what_it_passes() {
    let mut run = Run::on("Po.....\n#######");
    let start = run.player().x;
    run.before(NONE, |turn| (0..2).for_each(|_| turn.carry(TILE / 2)));
    assert_eq!((run.player().x - start, run.player().vx, run.state.coins()), (TILE, 0, 1));
    run.after(|turn| turn.carry(i32::MAX));
    assert_eq!(run.player().x - start, TILE);
    run.hold(5, NONE);
    assert_eq!(run.player().x - start, 3 * TILE);
}

#[test]
fn a_speed_along_x_is_moved_by_on_that_tick_and_then_steered_as_any_other() {
    let mut run = Run::on(&floored(&format!("P{}", ".".repeat(60))));
    let start = run.player().x;
    run.before(NONE, |turn| turn.set_speed_x(TILE / 2 + 1));
    let speed = run.player().vx;
    assert!((TILE / 3..TILE / 2).contains(&speed) && speed % LATTICE == 0);
    assert_eq!(run.player().x - start, speed);
    assert_eq!(run.hold(60, NONE)[59].vx, 0);
    run.after(|turn| turn.set_speed_x(i32::MIN));
    assert_eq!(run.player().vx, -2 * TILE);
}

#[test]
fn a_speed_along_y_throws_the_player_or_slows_their_fall() {
    let mut run = Run::on(&with_sky(12, "P\n#"));
    let floor = run.player().y;
    run.before(NONE, |turn| turn.set_speed_y(-TILE / 2));
    assert!(floor - run.player().y > TILE / 3 && !run.player().is_grounded());
    run.hold_until(NONE, |run| run.player().vy > 0);
    let (top, mut falling) = (run.player().y, run.clone());
    (0..20).for_each(|_| run.before(NONE, |turn| turn.set_speed_y(0)));
    falling.hold(20, NONE);
    assert!(run.player().y > top && 5 * (run.player().y - top) < falling.player().y - top);
    run.after(|turn| turn.set_speed_y(i32::MIN));
    assert_eq!(run.player().vy, -16 * TILE);
}
