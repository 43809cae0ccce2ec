//! A user's own enemies that can only harm.

use tilehop_core::{
    Buttons, Cell, Checksum, Death, Event, Hazards, Rect, Ruled, Rules, Script, Simulation, Status,
    Threat, Turn, World,
};

use crate::run::{NONE, RIGHT, Run, tuned};

/// Protects while the first action is held, and counts its ticks.
struct Shield;

impl Rules for Shield {
    type Actors = u32;

    fn spawn(&self, _: &World) -> u32 {
        0
    }

    fn steer(&self, ticks: &mut u32, turn: &mut Turn<'_>) {
        *ticks += 1;
        if turn.holds(Buttons::ACTION1) {
            turn.protect();
        }
    }

    fn checksum(&self, ticks: &u32, sum: &mut Checksum) {
        sum.write(*ticks);
    }
}

/// Strikes on every tick. Its actor is the rules' count as it last saw it.
struct Storm {
    strike: fn(&mut Threat<'_>),
    range: Option<Rect>,
}

impl Hazards<u32> for Storm {
    type Actors = u32;

    fn spawn(&self, _: &World) -> u32 {
        0
    }

    fn update(&self, seen: &mut u32, ticks: &u32, threat: &mut Threat<'_>) {
        *seen = *ticks;
        (self.strike)(threat);
    }

    fn range(&self, _: &World) -> Option<Rect> {
        self.range
    }

    fn checksum(&self, seen: &u32, sum: &mut Checksum) {
        sum.write(*seen);
    }
}

fn stormy(strike: fn(&mut Threat<'_>), column: Option<i32>) -> Ruled<Shield, Storm> {
    let world = Run::with("P....G\n######", tuned(&[("health", 2.into())])).world;
    let range = column.map(|column| Cell::new(column, 0).rect());
    world.with_rules(Shield).with_hazards(Storm { strike, range })
}

fn events(game: &impl Simulation, ticks: u32, buttons: Buttons) -> Vec<Event> {
    let (mut state, mut events) = (game.start(), Vec::new());
    (0..ticks).for_each(|_| game.step(&mut state, buttons, &mut |event| events.push(event)));
    events
}

#[test]
fn a_hazard_hurts_as_spikes_do_and_protection_stops_a_hurt_but_no_kill() {
    let (hurting, killing) = (stormy(|it| it.hurt(), None), stormy(|it| it.kill(), None));
    let [hurt, died] = [Event::Hurt(Death::Custom), Event::Died(Death::Custom)];
    assert_eq!(events(&hurting, 60, NONE), [hurt]);
    assert_eq!(events(&hurting, 61, NONE), [hurt, died]);
    assert_eq!(events(&hurting, 1, Buttons::ACTION1), [Event::Warded(Death::Custom)]);
    assert_eq!(events(&killing, 1, Buttons::ACTION1), [died]);
}

#[test]
fn a_hazard_harms_only_in_its_range_and_is_heard_anywhere() {
    let strike = |threat: &mut Threat<'_>| {
        threat.hurt();
        threat.kill();
    };
    let game = stormy(strike, Some(3));
    assert_eq!(events(&game, 100, NONE), []);
    let end = game.play(&Script::new().then(35, RIGHT)).engine;
    assert_eq!(end.status(), Status::Dead);
    assert!(game.world().player_rect(&end).overlaps(Cell::new(3, 0).rect()));
    assert_eq!(events(&stormy(|it| it.emit(7), Some(3)), 1, NONE), [Event::Custom(7)]);
}

#[test]
fn hazards_come_after_the_move_and_the_rules_and_count_in_the_checksum() {
    let game = stormy(|threat| threat.emit(threat.player_rect().x as u32), None);
    let state = game.play(&Script::new().then(5, RIGHT));
    assert_eq!((state.actors, state.hazards), (5, 5));
    assert_eq!(events(&game, 5, RIGHT)[4], Event::Custom(state.engine.player().x as u32));
    let mut other = state.clone();
    other.hazards += 1;
    assert_ne!(game.checksum(&other), game.checksum(&state));
}

#[test]
fn hazards_rest_while_the_player_is_dead_start_over_at_a_respawn_and_cannot_undo_a_win() {
    let game = stormy(|threat| threat.kill(), None);
    assert_eq!(game.play(&Script::new().then(20, NONE)).hazards, 1);
    assert_eq!(game.play(&Script::new().then(31, NONE)), game.start());
    let at_the_goal = stormy(|threat| threat.kill(), Some(5));
    assert_eq!(at_the_goal.play(&Script::new().then(90, RIGHT)).engine.status(), Status::Won);
}
