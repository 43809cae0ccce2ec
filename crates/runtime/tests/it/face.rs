//! A game's own controls, HUD and player.

use tilehop_core::seam::{App, Control, Frame, InputEvent, Key, Pad};
use tilehop_core::{Buttons, Cell, Facing, Look, Sign, Simulation, State, Status, World};
use tilehop_runtime::{Animation, Bindings, Color, Image, PixelRect, Play, Pose};

use crate::{Session, world};

const RED: u32 = 0xfe0000;
const GREEN: u32 = 0x00fe00;
const BLUE: u32 = 0x0000fe;

fn level() -> Play<World> {
    Play::new(world("..............\n..P..o.......G\n##############"))
}

fn block(rgb: u32) -> Image {
    Image::from_fn(10, 20, |_, _| 0xff00_0000 | rgb)
}

fn count(frame: &Frame, rgb: u32) -> usize {
    frame.pixels().iter().filter(|&&pixel| pixel == rgb).count()
}

/// The rows in which two frames differ.
fn changed_rows(one: &Frame, other: &Frame) -> Vec<u32> {
    let differs = |&y: &u32| (0..one.width()).any(|x| one.pixel(x, y) != other.pixel(x, y));
    (0..one.height()).filter(differs).collect()
}

#[test]
fn without_bindings_a_controller_keeps_its_usual_meanings() {
    use Pad::*;
    let faces = [Left, Right, Up, Down, South, East, West, North, Start, Select];
    for pad in faces.into_iter().chain([LeftShoulder, RightShoulder, LeftTrigger, RightTrigger]) {
        assert_eq!(level().binding(pad.into()), Control::Pad(pad).default_buttons());
    }
}

#[test]
fn a_bound_key_loses_what_it_did_before() {
    let bindings = Bindings::default()
        .bind(Key::R, Buttons::RIGHT)
        .bind(Key::Left, Buttons::NONE)
        .bind(Pad::East, Buttons::ACTION4)
        .bind_pause(Key::P)
        .bind_restart(Key::Space);
    let mut game = Session::new(level().with_bindings(bindings));
    assert_eq!(game.play.binding(Pad::East.into()), Buttons::ACTION4);
    game.headless.press(Key::Left);
    game.run(3);
    let start = game.play.state().clone();
    assert_eq!(start.player().vx, 0);

    game.headless.press(Key::R);
    game.run(9);
    game.headless.release(Key::R);
    game.headless.tap(Key::R);
    game.run(1);
    let moved = game.play.state().clone();
    assert!(moved.player().x > start.player().x + tilehop_core::TILE / 2);

    game.headless.tap(Key::P);
    game.run(5);
    assert_eq!(game.play.state(), &moved);
    game.headless.tap(Key::Space);
    game.run(3);
    assert_eq!(game.play.state(), &start);
}

#[test]
fn a_game_with_no_pause_key_goes_on_when_it_gets_the_focus_back() {
    for (bindings, goes_on) in [(Bindings::empty(), true), (Bindings::default(), false)] {
        let mut game = Session::new(level().with_bindings(bindings.bind(Key::D, Buttons::RIGHT)));
        game.headless.send(InputEvent::FocusLost);
        game.headless.send(InputEvent::FocusGained);
        game.headless.press(Key::D);
        game.run(2);
        assert_eq!(game.play.state().player().vx > 0, goes_on);
    }
}

#[test]
fn signs_and_banners_name_the_chosen_keys() {
    let picture = |text: &str, bindings, paused| {
        let mut look = Look::default();
        look.signs.push(Sign::new(Cell::new(3, 1), text));
        let mut game = Session::new(level().with_bindings(bindings));
        game.play = game.play.with_look(&look);
        if paused {
            game.headless.send(InputEvent::FocusLost);
        }
        game.run(1).clone()
    };
    let (usual, own) = (Bindings::default, || Bindings::default().bind(Key::F, Buttons::ACTION1));
    assert!(picture("{action1} {jump}", own(), false) == picture("F Space", usual(), false));
    assert!(picture("", usual().bind_pause(Key::P), true) != picture("", usual(), true));
}

#[test]
fn a_hud_of_ones_own_takes_the_place_of_the_counters() {
    let first = |play| Session::new(play).run(1).clone();
    let (usual, bare) = (first(level()), first(level().without_hud()));
    let rows = changed_rows(&usual, &bare);
    assert!(!rows.is_empty() && rows.iter().all(|&row| row < 20), "{rows:?}");

    let own = || {
        level().with_hud(|canvas, hud| {
            let color = Color::hex(if hud.paused { BLUE } else { RED });
            let height = 1 + hud.state.coins() as i32;
            canvas.fill(PixelRect::new(0, 50, hud.ticks as i32, height), color);
        })
    };
    assert_eq!(changed_rows(&first(own()), &bare), [50]);
    let mut game = Session::new(own().without_banners());
    game.headless.press(Key::Right);
    assert_eq!(count(game.run(40), RED), 80);
    let playing = game.run(0).clone();
    game.headless.tap(Key::Escape);
    assert_eq!(count(game.run(5), BLUE), 80);
    assert_eq!(changed_rows(game.run(0), &playing), [50, 51]);
}

#[test]
fn a_hidden_player_leaves_no_pixel() {
    let hidden_at =
        |drawing| Session::new(Play::new(world(drawing)).without_player()).run(30).clone();
    let shown = Session::new(Play::new(world(".P...\n#####"))).run(30).clone();
    assert!(hidden_at(".P...\n#####") == hidden_at("...P.\n#####"));
    assert!(hidden_at(".P...\n#####") != shown);
}

#[test]
fn an_animation_starts_when_chosen_and_runs_while_it_is() {
    // Made afresh each tick, which must not start it again.
    let run = || Animation::new([block(RED), block(GREEN)], 10.0).unwrap();
    let mut game = Session::new(level().with_player(move |state: &State, pose| match pose {
        _ if state.status() == Status::Won => None,
        Pose::Run => Some(run()),
        _ => Some(Animation::still(block(BLUE))),
    }));
    assert_eq!(count(game.run(8), BLUE), 200);
    assert_eq!(game.run(0).pixel(48 + 40, 180 - 17), Some(BLUE), "it stands on the floor");
    game.headless.press(Key::Right);
    assert!(count(game.run(3), RED) > 190);
    assert!(count(game.run(6), GREEN) > 190);
    assert!(count(game.run(6), RED) > 190);
    let won = game.run(100);
    assert_eq!([RED, GREEN, BLUE].map(|rgb| count(won, rgb)), [0; 3]);
}

#[test]
fn an_animation_turns_with_the_player_unless_it_is_told_which_way_to_face() {
    let nose =
        Animation::still(Image::from_fn(2, 20, |x, _| 0xff00_0000 | [BLUE, RED][x as usize]));
    let leftmost = |animation: Animation| {
        let mut game = Session::new(level().with_player(move |_, _| Some(animation.clone())));
        game.headless.press(Key::Left);
        *game.run(4).pixels().iter().find(|pixel| [RED, BLUE].contains(pixel)).unwrap()
    };
    assert_eq!((leftmost(nose.clone()), leftmost(nose.facing(Facing::Right))), (RED, BLUE));
}

#[test]
fn an_animation_loops_or_stays_on_its_last_frame() {
    let strip = Image::from_fn(6, 1, |x, _| 0xff00_0000 | (x / 2));
    let looped = Animation::from_strip(&strip, 3, 2.0).unwrap();
    let frames = |animation: &Animation| {
        [-1.0, f64::NAN, 0.6, 1.1, 1.6]
            .map(|at| animation.frame(at, Facing::Right).pixel(1, 0) as u8)
    };
    assert_eq!((frames(&looped), frames(&looped.once())), ([0, 0, 1, 2, 0], [0, 0, 1, 2, 2]));

    let error = |frames, rate| Animation::from_strip(&strip, frames, rate).unwrap_err().to_string();
    assert_eq!(error(4, 1.0), "a strip 6 pixels wide does not divide into 4 equal frames");
    assert!(error(u32::MAX, 1.0).contains("does not divide"));
    assert!(error(0, 1.0).contains("at least one frame"));
    for rate in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(error(3, rate).contains("frames a second"));
    }
}

#[test]
fn a_game_goes_on_from_a_given_state_and_restarts_from_the_start() {
    let world = world(&format!(".{0}\nP{0}\n{1}", ".".repeat(59), "#".repeat(60)));
    let mut far = world.start();
    (0..300).for_each(|_| world.step(&mut far, Buttons::RIGHT, &mut |_| {}));
    let still = Animation::still(block(RED));
    let play = Play::new(world.clone()).with_state(far.clone());
    let mut game = Session::new(play.with_player(move |_, _| Some(still.clone())));
    assert_eq!(count(game.run(1), RED), 200);
    assert!(game.play.state().player().x >= far.player().x);
    game.headless.tap(Key::R);
    game.run(1);
    assert_eq!(game.play.state().player().x, Simulation::start(&world).player().x);
}
