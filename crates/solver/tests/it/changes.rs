//! For each move and each thing that can open or bar a way, a level whose verdict turns on it; and
//! the traps that things which change can make.

use tilehop_core::{
    Cell, Edges, Feature, Foe, Item, Platform, Point, Rect, Side, Simulation, StageBuilder, TILE,
    Tuning, TuningValue, World,
};
use tilehop_levelgen::ledge_room;
use tilehop_solver::{Check, Finding, Trap, Verdict, validate_from};

use crate::{AMPLE, is_finishable, options, report, with_sky};

/// A drawing in which each digit is that one of `things`, from 1.
fn drawn(drawing: &str, things: &[&str]) -> StageBuilder {
    let mut builder =
        StageBuilder::from_text(&drawing.replace(|it: char| it.is_ascii_digit(), "."));
    for (row, line) in (0..).zip(drawing.split_whitespace()) {
        for (column, symbol) in (0..).zip(line.chars()) {
            if let Some(words) = symbol.to_digit(10).map(|digit| things[digit as usize - 1]) {
                builder.thing(Cell::new(column, row), words.parse().unwrap());
            }
        }
    }
    builder
}

/// The default tuning with settings such as `dashes=1 wall_jump`.
fn tuning(settings: &str) -> Tuning {
    let mut builder = Tuning::default().to_builder();
    for setting in settings.split_whitespace() {
        let (key, value) = match setting.split_once('=') {
            Some((key, number)) => (key, TuningValue::Number(number.parse().unwrap())),
            None => (setting, TuningValue::Flag(true)),
        };
        builder.set(key, value).unwrap();
    }
    builder.build().unwrap()
}

fn tuned(builder: StageBuilder, settings: &str) -> World {
    World::new(builder.build().unwrap(), tuning(settings)).unwrap()
}

fn level(drawing: &str, things: &[&str]) -> World {
    tuned(drawn(drawing, things), "")
}

#[track_caller]
fn turns(finishable: &World, impossible: &World) {
    assert_eq!([finishable, impossible].map(is_finishable), [true, false]);
}

#[track_caller]
fn turns_on_tuning(drawing: &str, finishable: &str, impossible: &str) {
    turns(&tuned(drawn(drawing, &[]), finishable), &tuned(drawn(drawing, &[]), impossible));
}

#[track_caller]
fn turns_on_things(drawing: &str, finishable: &[&str], impossible: &[&str]) {
    turns(&level(drawing, finishable), &level(drawing, impossible));
}

fn pit(width: usize) -> String {
    with_sky(10, &format!("P...{}G\n####{}#", ".".repeat(width), ".".repeat(width)))
}

fn wall(height: usize) -> String {
    with_sky(4, &format!("{}P.....#G\n########", "......#.\n".repeat(height - 1)))
}

#[test]
fn a_dash_crosses_a_pit_and_climbs_a_wall() {
    turns_on_tuning(&pit(12), "dashes=1", "");
    turns_on_tuning(&wall(8), "dashes=1", "");
    turns_on_tuning(&wall(9), "dashes=1 dash_distance=4.5", "dashes=1");
    turns_on_tuning(&wall(12), "dashes=2", "dashes=1");
}

#[test]
fn the_shape_of_the_jump_decides() {
    turns_on_tuning(&pit(10), "fall_gravity=15", "");
    turns_on_tuning(&pit(8), "", "fall_gravity=400");
    turns_on_tuning(&wall(5), "jump_speed=25", "jump_speed=22");
    turns_on_tuning(&wall(6), "jump_hold_time=0.1", "jump_hold_time=0.05");
}

#[test]
fn running_crosses_what_walking_cannot() {
    turns_on_tuning(&pit(8), "walk_speed=4", "run_speed=4");
}

#[test]
fn a_player_who_always_runs_turns_only_at_a_wall_jump() {
    let drawing = with_sky(5, "G..P....\n########");
    turns_on_tuning(&drawing, "auto_run wall_jump", "auto_run");
}

#[test]
fn a_steering_lock_keeps_one_wall_from_being_climbed() {
    let drawing = format!(
        "{0}G\n{1}P{2}#\n",
        ".".repeat(23),
        (".".repeat(23) + "#\n").repeat(10),
        ".".repeat(22)
    );
    let world = |settings| {
        let mut edges = Edges::default();
        (edges.solid_bottom, edges.slippery) = (true, true);
        let mut builder = drawn(&drawing, &[]);
        builder.edges(edges);
        tuned(builder, settings)
    };
    turns(&world("wall_jump"), &world("wall_jump wall_jump_lock=0.5"));
}

#[test]
fn health_carries_the_player_over_spikes_for_a_while() {
    let spikes = |count| format!("P.{}.G\n{}", "^".repeat(count), "#".repeat(count + 4));
    turns_on_tuning(&spikes(3), "health=2", "");
    turns_on_tuning(&spikes(12), "health=3", "health=2");
    turns_on_tuning("P..E..G\n#######", "health=2", "");
}

#[test]
fn items_give_a_dash_and_wall_jumps() {
    for item in [Item::Dash, Item::WallJump] {
        let mut builder = drawn(&wall(7), &[]);
        builder.tile(Cell::new(2, 10), Feature::Item(item).into());
        turns(&tuned(builder, ""), &level(&wall(7), &[]));
    }
}

#[test]
fn a_refill_gives_another_dash_in_the_air() {
    let drawing =
        with_sky(3, &format!("{0}.....1#.\n{0}P.....#G\n########", "......#.\n".repeat(5)));
    let world = |thing| tuned(drawn(&drawing, &[thing]), "dashes=1");
    turns(&world("refill"), &world("spikes facing=left"));
}

#[test]
fn a_switch_opens_a_gate_or_shuts_it() {
    turns_on_things("P.1.2.G\n#######", &["switch", "gate"], &["switch once", "gate open"]);
    let things = ["switch id=a", "gate id=a"];
    turns(&level("1.P.2.G\n#######", &things), &level("..P.21G\n#######", &things));
}

#[test]
fn a_switch_one_tile_too_high_opens_nothing() {
    let tower = |height| format!("1..#.\n{}P..2G\n#####", "...#.\n".repeat(height));
    turns(&level(&tower(4), &["switch", "gate"]), &level(&tower(5), &["switch", "gate"]));
}

#[test]
fn one_switch_cannot_open_both_of_two_gates_that_it_works_in_turn() {
    turns_on_things(
        "P1.2.3.G\n########",
        &["switch", "gate", "gate"],
        &["switch", "gate", "gate open"],
    );
}

#[test]
fn a_timed_gate_must_be_reached_in_time() {
    let drawing = "P1............2G\n################";
    turns_on_things(drawing, &["switch time=1.5", "gate"], &["switch time=1", "gate"]);
}

#[test]
fn a_key_opens_only_its_own_door() {
    let (red, blue) = (["key id=red", "door id=red"], ["key id=blue", "door id=blue"]);
    let drawing = "P1.2.G.3.4\n##########";
    turns_on_things(
        drawing,
        &[red[0], red[1], blue[0], blue[1]],
        &[red[0], blue[1], blue[0], red[1]],
    );
}

#[test]
fn a_crumbling_floor_lets_the_player_down_and_a_crumbling_ceiling_does_not_let_them_up() {
    turns(&level("P..\n#1#\n..G\n###", &["crumble"]), &level("..G\n#1#\nP..\n###", &["crumble"]));
}

#[test]
fn a_bridge_that_crumbles_for_good_is_crossed_only_once() {
    let drawing = format!("GD.P......K\n####111111#\n{}###########", "####......#\n".repeat(6));
    turns_on_things(&drawing, &["crumble delay=0.1 returns=0.5"], &["crumble delay=0 returns=inf"]);
}

#[test]
fn a_block_breaks_to_a_dash_or_from_below() {
    let world = |settings| tuned(drawn("P..1.G\n######", &["breakable"]), settings);
    turns(&world("dashes=1"), &world(""));
    turns(
        &level("..G\n#1#\nP..\n###", &["breakable"]),
        &level("P..\n#1#\n..G\n###", &["breakable"]),
    );
}

#[test]
fn a_teleporter_leads_through_a_wall_or_away_from_the_goal() {
    turns(&level("P.1#1.G\n#######", &["teleport"]), &level("P.1.G#1\n######.", &["teleport"]));
}

#[test]
fn a_conveyor_that_outruns_the_player_bars_a_low_passage() {
    let drawing = "P..........G\n###111111###";
    let world = |thing| tuned(drawn(drawing, &[thing]), "height=1");
    turns(&world("conveyor speed=-6"), &world("conveyor speed=-12"));
}

#[test]
fn spikes_hurt_only_in_the_half_that_they_grow_from() {
    let world = |thing| tuned(drawn("P.1.G\n#####", &[thing]), "height=0.4");
    turns(&world("spikes facing=down"), &world("spikes facing=left"));
}

#[test]
fn a_spring_throws_as_high_as_it_says() {
    let drawing = wall(12).replace("\n########", "\n####1###");
    turns_on_things(&drawing, &["spring height=12.25"], &["spring height=11.5"]);
}

#[test]
fn a_goal_waits_for_what_it_needs() {
    let tower = |height| format!("o...\n{}P..1\n####", "....\n".repeat(height));
    turns(&level(&tower(4), &["goal needs=coins"]), &level(&tower(5), &["goal needs=coins"]));
    turns(
        &level("PKK.D.1\n#######", &["goal needs=key"]),
        &level("P.K.D.1\n#######", &["goal needs=key"]),
    );
    let den = |roof: &str| with_sky(3, &format!(".....{roof}\n1.P.#...#\n....#.E.#\n#########"));
    turns(
        &level(&den("..."), &["goal needs=enemies"]),
        &level(&den("###"), &["goal needs=enemies"]),
    );
}

fn lift(waits: bool, once: bool) -> Platform {
    let deck = Rect::new(3 * TILE, 14 * TILE, 2 * TILE, TILE / 2);
    let mut lift = Platform::new(deck, [Point::new(0, -7 * TILE)]);
    (lift.waits, lift.once, lift.one_way) = (waits, once, true);
    lift
}

fn shaft(lift: Platform) -> World {
    let mut builder =
        drawn(&with_sky(4, &format!("......G\n{}P.....#\n#######", "......#\n".repeat(9))), &[]);
    builder.platform(lift);
    tuned(builder, "")
}

#[test]
fn a_lift_that_waits_must_be_reached() {
    turns(&shaft(lift(true, true)), &{
        let mut high = lift(true, false);
        (high.rect.y, high.path[0].y) = (7 * TILE, 7 * TILE);
        shaft(high)
    });
}

#[test]
fn a_flyer_is_a_step_and_a_saw_is_not() {
    let world = |foe: fn(Platform) -> Foe| {
        let mut builder = drawn(&wall(7), &[]);
        builder.foe(foe(Platform::new(Cell::new(2, 7).rect(), [Point::new(2 * TILE, 0)])));
        tuned(builder, "")
    };
    turns(&world(Foe::flyer), &world(Foe::saw));
}

#[test]
fn a_saw_that_never_leaves_a_passage_bars_it() {
    let world = |stop| {
        let mut builder = drawn("P.......G\n#########", &[]);
        builder.foe(Foe::saw(Platform::new(Cell::new(4, 0).rect(), [stop])));
        tuned(builder, "")
    };
    turns(&world(Point::new(0, 3 * TILE)), &world(Point::new(TILE, 0)));
}

#[test]
fn a_turret_that_fires_too_often_bars_a_passage() {
    let drawing = "####1####\nP.......G\n#########";
    let things = ["turret facing=down every=1 speed=2", "turret facing=down every=0.25 speed=2"];
    turns_on_things(drawing, &things[..1], &things[1..]);
}

#[test]
fn pulses_that_are_off_too_briefly_bar_a_passage() {
    // The player is among the flames for 4.5 tiles, which take 0.48 seconds to run.
    let drawing = "##########\nP..1111..G\n##########";
    turns_on_things(drawing, &["pulse on=0.25 off=0.5"], &["pulse on=0.25 off=0.45"]);
}

#[test]
fn the_edges_do_as_they_are_told() {
    let world = |drawing: &str, settings, change: fn(&mut Edges)| {
        let (mut builder, mut edges) = (drawn(drawing, &[]), Edges::default());
        change(&mut edges);
        builder.edges(edges);
        tuned(builder, settings)
    };
    turns(&world(&pit(12), "", |it| it.solid_bottom = true), &world(&pit(12), "", |_| {}));
    let (walled, right) = ("P.#.\n####", |it: &mut Edges| it.goal = Some(Side::Right));
    turns(&world(walled, "", |it| it.goal = Some(Side::Left)), &world(walled, "", right));
    let well = format!("G..\n{}P..\n###", "...\n".repeat(9));
    turns(&world(&well, "wall_jump", |_| {}), &world(&well, "wall_jump", |it| it.slippery = true));
}

#[test]
fn a_checkpoint_that_spans_its_column_is_touched_from_afar() {
    turns_on_things("1.G\n###\n.P^\n###", &["checkpoint column"], &["checkpoint"]);
}

#[test]
fn a_ledge_one_tile_too_high_for_a_dash_and_wall_jumps_is_proved() {
    for changes in [false, true] {
        turns(&ledge_room(false, changes), &ledge_room(true, changes));
    }
}

/// The cause and the cell of each trap. Each is walked into, and proved again from there.
#[track_caller]
fn traps(world: &World) -> Vec<(Trap, Cell)> {
    let report = report(world);
    assert!(matches!(report.verdict, Verdict::Finishable(_)), "{:?}", report.verdict);
    assert_eq!(report.checks.soft_locks, Check::Searched);
    let traps = report.findings.iter().filter_map(|finding| {
        let Finding::SoftLock { cell, cause, script, .. } = finding else { return None };
        let again = validate_from(world, &world.play(script), &options(AMPLE).quick(true));
        assert!(matches!(again.verdict, Verdict::Impossible { .. }));
        Some((*cause, *cell))
    });
    traps.collect()
}

#[test]
fn a_step_that_crumbles_for_good_is_a_trap() {
    let drawing =
        with_sky(3, &format!("......G\n{0}...1..#\n{0}P.....#\n#######", "......#\n".repeat(2)));
    assert_eq!(
        traps(&level(&drawing, &["crumble returns=inf"])),
        [(Trap::Change, Cell::new(3, 6))]
    );
    assert_eq!(traps(&level(&drawing, &["crumble"])), []);
}

#[test]
fn a_lift_that_never_returns_is_a_trap() {
    assert_eq!(traps(&shaft(lift(true, true))), [(Trap::Change, Cell::new(4, 14))]);
    assert_eq!(traps(&shaft(lift(true, false))), []);
}

#[test]
fn a_gate_shut_behind_the_player_is_a_trap() {
    let drawing = "G.P.2..1.\n#########";
    let shut = level(drawing, &["switch once", "gate open"]);
    assert_eq!(traps(&shut), [(Trap::Change, Cell::new(7, 0))]);
    assert_eq!(traps(&level(drawing, &["switch", "gate open"])), []);
}

#[test]
fn a_coin_left_behind_is_a_trap_where_the_goal_needs_it() {
    let drawing = format!("o.P..\n####.\n{}1....\n#####", ".....\n".repeat(6));
    assert_eq!(traps(&level(&drawing, &["goal needs=coins"])).len(), 1);
}

#[test]
fn a_level_with_a_dash_and_nothing_that_changes_is_proved_to_have_no_trap() {
    let report = report(&tuned(drawn(&wall(8), &[]), "dashes=1"));
    assert_eq!((report.checks.soft_locks, &report.findings[..]), (Check::Complete, &[][..]));
}
