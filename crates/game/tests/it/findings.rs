//! The overview, and the key that goes to each finding.

use crate::rig::Rig;
use tilehop_core::seam::{InputEvent, Key};
use tilehop_core::{Status, TILE};

/// Far to the right are a trap and a sealed coin, and the spring is not needed.
fn faulty() -> String {
    let row = |left: &str, fill: &str, right: &str| format!("{left}{}{right}\n", fill.repeat(60));
    let rows = [
        row("....", ".", "...........").repeat(5),
        row(".P..", ".", ".......G..."),
        row("###S", "#", "#...#######"),
        row("####", "#", "#...####o##"),
        row("####", "#", "#...#######").repeat(3),
        row("####", "#", "###########"),
    ];
    format!("+++\n[[require]]\nuse = 'spring'\n+++\n{}", rows.concat())
}

#[test]
fn f12_goes_to_each_finding_in_turn() {
    let mut rig = Rig::in_level(&faulty(), "");
    rig.until_message("F12 goes there");
    rig.tap(&[Key::F12]);
    assert!(rig.messages().contains("1 of 3, at column 6"), "{}", rig.messages());
    assert!((65..68).contains(&(rig.player().x / TILE)) && rig.player().y / TILE == 10);
    rig.photograph("finding-trap");

    rig.tap(&[Key::F12]);
    assert!(rig.messages().contains("can be won without a spring"));
    rig.until(|rig| rig.state().status() == Status::Won);

    rig.tap(&[Key::F12]);
    assert!(rig.messages().contains("3 of 3, at column 72, row 7"), "{}", rig.messages());
    let waiting = rig.state();
    rig.run(20);
    assert_eq!((rig.state(), waiting.player().x / TILE, waiting.coins()), (waiting.clone(), 72, 0));
    rig.hold(Key::Left, 2);
    assert_eq!(rig.state().coins(), 1);
}

#[test]
fn the_overview_shows_the_far_end_and_a_click_goes_there() {
    let mut rig = Rig::in_level(&faulty(), "");
    rig.until_message("F12 goes there");
    rig.tap(&[Key::F10]);
    rig.photograph("overview");
    let (frame, green) = (rig.window.frame(), tilehop_runtime::Color::GREEN.rgb());
    let mut pixels = (200..480).flat_map(|y| (0..640).map(move |x| (x, y)));
    let (x, y) = pixels.find(|&(x, y)| frame.pixel(x, y) == Some(green)).expect("the goal");
    rig.window.send(InputEvent::Click { x: x - 12, y: y + 4 });
    rig.run(1);
    assert_eq!((rig.player().x / TILE, (rig.player().y + TILE / 2) / TILE), (69, 5));
}
