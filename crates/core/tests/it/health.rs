use tilehop_core::{Death, Event, Foe, Status, Tuning};

use crate::run::{DASH, NONE, RIGHT, Run, drawn, route, tuned};

fn hearts(health: i32) -> Tuning {
    tuned(&[("health", health.into()), ("dashes", 1.into())])
}

#[test]
fn a_hurt_costs_one_and_no_other_counts_for_a_second() {
    let mut run = Run::with("P^\n##", hearts(3));
    run.ticks_to(RIGHT, Event::Hurt(Death::Spikes));
    assert_eq!((run.world.health(&run.state), run.world.is_invulnerable(&run.state)), (2, true));
    assert_eq!(run.ticks_to(RIGHT, Event::Hurt(Death::Spikes)), 60);
    assert_eq!(run.world.health(&run.state), 1);
    assert_eq!(run.ticks_to(RIGHT, Event::Died(Death::Spikes)), 60);
    assert_eq!(run.world.health(&run.state), 0);
    run.ticks_to(NONE, Event::Respawned);
    assert_eq!((run.world.health(&run.state), run.world.is_invulnerable(&run.state)), (3, false));
}

#[test]
fn the_invulnerable_time_is_the_tunings_and_at_least_the_rest_of_the_tick() {
    for (time, ticks) in [(0.25, 15), (0.0, 1)] {
        let tuning = tuned(&[("health", 2.into()), ("invulnerable_time", time.into())]);
        let mut run = Run::with("P^\n##", tuning);
        run.ticks_to(RIGHT, Event::Hurt(Death::Spikes));
        assert_eq!(run.ticks_to(RIGHT, Event::Died(Death::Spikes)), ticks);
    }
}

#[test]
fn one_hurt_buys_a_way_through_every_kind_of_hazard() {
    let mut builder = drawn("P.E^1..G\n########", &[('1', "spikes facing=down")]);
    builder.foe(Foe::saw(route((5, 0), (0, 0)))).foe(Foe::flyer(route((6, 0), (0, 0))));
    let mut run = Run::built(builder, hearts(2));
    run.ticks_to(RIGHT, Event::Won);
    assert_eq!(run.events, [Event::Hurt(Death::Enemy), Event::Won]);
}

#[test]
fn a_dash_gives_no_protection() {
    let mut run = Run::with("P.^...\n######", hearts(2));
    run.hold(9, DASH);
    assert_eq!((run.world.health(&run.state), run.status()), (1, Status::Playing));
}

#[test]
fn falling_out_and_crushing_kill_even_the_invulnerable() {
    let mut run = Run::with("P^...\n##...", hearts(9));
    assert_eq!(run.death(RIGHT), Death::Fell);
    assert!(run.world.is_invulnerable(&run.state));

    let mut builder = drawn("..\n..\nP^\n##", &[]);
    builder.platform(route((1, 0), (0, 2)));
    let mut run = Run::built(builder, hearts(9));
    assert_eq!(run.death(RIGHT), Death::Crushed);
    assert!(run.world.is_invulnerable(&run.state));
}
