//! Spikes that face any way, turrets, pulses, flyers and saws.

use tilehop_core::{Cell, Death, Event, Foe, Hazard, Point, Rect, Status, TILE, Tuning};

use crate::run::{DASH, JUMP, NONE, RIGHT, Run, dashing, drawn, route, tuned, with_sky};

fn hazards(run: &Run) -> Vec<Hazard> {
    run.world.hazards_in(&run.state, run.world.stage().bounds()).collect()
}

#[test]
fn spikes_hurt_in_the_half_that_they_grow_from_and_not_at_its_sides() {
    const EIGHTH: i32 = TILE / 8;
    let mote = tuned(&[("width", 0.125.into()), ("height", 0.125.into())]);
    for (facing, columns, rows) in
        [("up", 1..7, 4..8), ("down", 1..7, 0..4), ("left", 4..8, 1..7), ("right", 0..4, 1..7)]
    {
        let spikes = format!("spikes facing={facing}");
        let start = Run::among("P..\n.1.\n...", &[('1', &spikes)], mote.clone());
        for (x, y) in (-1..9).flat_map(|x| (-1..9).map(move |y| (x, y))) {
            let mut run = start.clone();
            let corner = Point::new(TILE + x * EIGHTH, TILE + y * EIGHTH);
            assert!(run.world.place(&mut run.state, corner));
            run.hold(1, NONE);
            // The tick's fall reaches into the next row of eighths.
            let hurts = columns.contains(&x) && (rows.contains(&y) || rows.contains(&(y + 1)));
            assert_eq!(run.status() == Status::Dead, hurts, "{facing} at {x}, {y}");
        }
    }
}

fn turret(drawing: &str, settings: &str) -> Run {
    Run::among(drawing, &[('1', &format!("turret {settings}"))], Tuning::default())
}

#[test]
fn a_turret_fires_every_two_seconds_and_its_shot_ends_at_a_wall() {
    let mut run = turret("P#....1\n#######", "");
    let fired = Event::Fired(Cell::new(6, 0));
    assert_eq!([(); 2].map(|()| run.ticks_to(NONE, fired)), [120, 120]);
    let first = Rect::new(6 * TILE - 1_536, 1_280, 1_536, 1_536);
    // 6 tiles a second is 13/128 tile a tick, and there are 4 tiles less its size to go.
    let mut last = first;
    for tick in 0..36 {
        let [shot] = hazards(&run)[..] else { panic!("not one shot on tick {tick}") };
        assert_eq!((shot.name, shot.enemy, shot.rect.y), ("turret", None, first.y));
        assert!(if tick == 0 {
            shot.rect == first
        } else {
            (384..=416).contains(&(last.x - shot.rect.x))
        });
        last = shot.rect;
        run.hold(1, NONE);
    }
    assert!((2 * TILE..2 * TILE + 448).contains(&last.x));
    assert_eq!(hazards(&run), []);
}

#[test]
fn facing_range_period_and_phase_are_its_own() {
    let room = "P......\n#......\n.......\n...1...\n.......\n.......\n.......";
    for (facing, (x, y)) in
        [("left", (-1, 0)), ("right", (1, 0)), ("up", (0, -1)), ("down", (0, 1))]
    {
        let mut run = turret(room, &format!("facing={facing} range=2 every=1 phase=0.25"));
        let (cell, mut covered) = (Cell::new(3, 3), Vec::new());
        assert_eq!(run.ticks_to(NONE, Event::Fired(cell)), 45);
        for _ in 0..60 {
            covered.extend(hazards(&run).iter().flat_map(|shot| shot.rect.cells()));
            run.hold(1, NONE);
        }
        covered.sort();
        covered.dedup();
        let mut expected = [cell.offset(x, y), cell.offset(2 * x, 2 * y)];
        expected.sort();
        assert_eq!((&covered[..], run.times(Event::Fired(cell))), (&expected[..], 2));
    }
}

#[test]
fn slow_shots_follow_each_other_evenly() {
    let mut run = turret("P#1..........\n##", "facing=right speed=3.75 every=0.4");
    for _ in 0..10 {
        assert_eq!(run.ticks_to(NONE, Event::Fired(Cell::new(2, 0))), 24);
        let mut places: Vec<_> = hazards(&run).iter().map(|shot| shot.rect.x - 3 * TILE).collect();
        places.sort_unstable();
        assert_eq!(places, Vec::from_iter((0..7).map(|nth| nth * 3 * TILE / 2)));
    }
}

#[test]
fn a_shot_kills_and_cannot_be_stomped_and_a_turret_is_a_safe_block() {
    assert_eq!(turret("P...1\n#####", "").death(NONE), Death::Hazard);
    assert_eq!(turret("P\n.\n.\n.\n1", "facing=up").death(NONE), Death::Hazard);

    let mut run = turret("..P\n..1", "");
    assert!(run.hold(300, NONE).iter().all(|player| player.is_grounded()));
    let mut walled_in = turret("P#1\n###", "");
    walled_in.hold(300, NONE);
    assert_eq!(walled_in.events, []);
}

fn pulse(drawing: &str, settings: &str) -> Run {
    Run::among(drawing, &[('1', &format!("pulse {settings}"))], Tuning::default())
}

#[test]
fn a_pulse_is_on_and_off_to_the_tick_and_tells_when_it_comes_on() {
    for (settings, on, period, head_start) in [
        ("", 60, 120, 0),
        ("on=0.25 off=0.5", 15, 45, 0),
        ("on=0.5 off=1.5 phase=0.75", 30, 120, 90),
        ("on=0.05 off=0.05 phase=1", 3, 6, 0),
    ] {
        let (mut run, cell) = (pulse("P.1\n###", settings), Cell::new(2, 0));
        let flame = ("pulse", None, cell.rect().grown(-TILE / 8, -TILE / 8));
        for tick in 1..=300 {
            run.hold(1, NONE);
            let seen: Vec<_> =
                hazards(&run).iter().map(|it| (it.name, it.enemy, it.rect)).collect();
            let (rounds, within) = ((tick + head_start) / period, (tick + head_start) % period);
            assert_eq!(seen, Vec::from_iter((within < on).then_some(flame)), "{settings}: {tick}");
            assert_eq!(run.times(Event::Fired(cell)), rounds, "{settings}: {tick}");
        }
    }
}

#[test]
fn a_pulse_kills_on_the_tick_that_it_comes_on_and_starts_over_at_a_respawn() {
    let mut run = pulse("P.1\n###", "phase=0.5");
    for _ in 0..2 {
        run.shift(2 * TILE, 0);
        run.hold(59, NONE);
        assert_eq!(run.status(), Status::Playing);
        run.hold(1, NONE);
        assert_eq!(run.status(), Status::Dead);
        run.hold_until(NONE, |run| run.status() == Status::Playing);
    }
}

#[test]
fn a_pulse_is_run_through_while_off_and_cannot_be_stomped_while_on() {
    let mut run = pulse("P.111.G\n#######", "phase=0.5");
    run.hold(59, RIGHT);
    assert_eq!(run.status(), Status::Won);
    assert_eq!(pulse("P.111.G\n#######", "").death(RIGHT), Death::Hazard);
    assert_eq!(pulse("P\n.\n1\n#", "").death(NONE), Death::Hazard);
}

fn with_foe(drawing: &str, foe: Foe) -> Run {
    let mut builder = drawn(drawing, &[]);
    builder.foe(foe);
    Run::built(builder, dashing())
}

#[test]
fn a_foe_follows_its_path_through_anything() {
    let mut run = with_foe("P.#..\n#####", Foe::saw(route((1, 0), (3, 0))));
    for tick in 1..=192 {
        run.hold(1, NONE);
        let steps = 48 - (tick % 96 - 48_i32).abs();
        let [saw] = hazards(&run)[..] else { panic!("not one saw") };
        assert_eq!((saw.name, saw.rect.x), ("saw", TILE + steps * TILE / 16));
    }
}

#[test]
fn a_flyer_is_stomped_from_above_until_a_respawn() {
    let drawing = with_sky(5, "P..E\n...#\n....\n....");
    let mut run = with_foe(&drawing, Foe::flyer(route((0, 7), (0, 0))));
    // Flyers are numbered after the walkers.
    assert_eq!(hazards(&run)[0].enemy, Some(1));
    run.ticks_to(NONE, Event::Stomped(1));
    assert_eq!((run.rect().bottom(), hazards(&run)), (7 * TILE, vec![]));
    assert!((0..TILE / 64).contains(&(run.rise(40, JUMP) - 9 * TILE / 2)));
    assert_eq!(run.death(NONE), Death::Fell);
    run.ticks_to(NONE, Event::Respawned);
    assert_eq!(hazards(&run).len(), 1);
}

#[test]
fn a_flyer_hurts_from_the_side_and_below_and_a_saw_from_everywhere() {
    let mut wasp = Foe::flyer(route((0, 2), (0, 0)));
    wasp.stompable = false;
    assert_eq!(with_foe("P\n.\n.\n.", wasp).death(NONE), Death::Hazard);
    assert_eq!(with_foe("P\n.\n.\n.", Foe::saw(route((0, 2), (0, 0)))).death(NONE), Death::Hazard);
    for (place, buttons) in [((2, 2), RIGHT), ((2, 2), DASH), ((0, 0), JUMP)] {
        let run = |foe| with_foe("....\n....\nP...\n####", foe).death(buttons);
        assert_eq!(run(Foe::flyer(route(place, (0, 0)))), Death::Enemy);
        assert_eq!(run(Foe::saw(route(place, (0, 0)))), Death::Hazard);
    }
}
