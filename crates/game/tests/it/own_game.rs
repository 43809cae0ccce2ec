//! The designer's tools around a game with rules of its own.

use std::time::{Duration, Instant};

use tilehop_core::seam::{App, Key, Loop};
use tilehop_core::{Buttons, Checksum, Rules, Status, TILE, Turn, World};
use tilehop_game::Workshop;
use tilehop_runtime::{Headless, Play};

use crate::rig::Folder;

/// A button throws the player higher than a jump.
struct Rocket;

impl Rules for Rocket {
    type Actors = ();

    fn spawn(&self, _: &World) {}

    fn steer(&self, (): &mut (), turn: &mut Turn<'_>) {
        if turn.is_grounded() && turn.holds(Buttons::ACTION1) {
            turn.launch(TILE * 5 / 8);
        }
    }

    fn checksum(&self, (): &(), _: &mut Checksum) {}
}

fn cliff(height: usize) -> String {
    format!("...G\n{}P..#\n####\n", "...#\n".repeat(height - 1))
}

#[track_caller]
fn until(
    shop: &mut Workshop<Rocket>,
    window: &mut Headless,
    done: impl Fn(&Workshop<Rocket>) -> bool,
) {
    let (start, mut main_loop) = (Instant::now(), Loop::new());
    while !done(shop) {
        let said: Vec<_> = shop.messages().collect();
        assert!(start.elapsed() < Duration::from_secs(30), "stuck on {said:?}");
        let _ = main_loop.step(shop, window).unwrap();
        std::thread::yield_now();
    }
}

fn says(part: &str) -> impl Fn(&Workshop<Rocket>) -> bool {
    move |shop| shop.messages().any(|message| message.contains(part))
}

#[test]
fn each_save_is_proved_under_the_rules_and_the_solver_can_play_it() {
    let (folder, window) = (Folder::with(&[("level.map", &cliff(20))]), &mut Headless::new());
    let shop = &mut Workshop::open(
        folder.path("level.map"),
        Default::default(),
        |world| world.with_rules(Rocket),
        |game, _| Play::new(game).with_frame_size(320, 180),
    )
    .unwrap();
    assert_eq!(shop.frame_size(), (640, 360));
    until(shop, window, says("Impossible"));
    folder.write("level.map", "+++\nname = ");
    until(shop, window, says("Not reloaded"));
    folder.write("level.map", &cliff(7));
    until(shop, window, says("Finishable"));
    window.tap(Key::F6);
    until(shop, window, |shop| shop.play().state().engine.status() == Status::Won);
}
