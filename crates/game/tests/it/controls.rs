//! Keys, pausing, options and the passing of time.

use crate::rig::{Folder, ROOM, Rig};
use std::time::Duration;
use tilehop_core::Buttons;
use tilehop_core::seam::{App, Control, InputEvent, Key, Pad, WindowMode};
use tilehop_game::Screen;

#[test]
fn one_script_gives_the_same_states_at_any_frame_rate_and_through_a_stall() {
    let script = "20 right\n25 right jump\n9\n14 left jump\n40 right\n";
    let folder = Folder::with(&[("level.map", ROOM), ("run.replay", script)]);
    let mut reference = folder.start("@level.map --replay @run.replay");
    let mut states = vec![reference.state()];
    states.extend((0..130).map(|_| (reference.run(1), reference.state()).1));
    for rate in [30, 60, 144] {
        let mut rig = folder.start("@level.map --replay @run.replay");
        let mut passed = Duration::ZERO;
        for frame in 0..rate * 2 {
            let usual = Duration::from_secs(1) / rate;
            let elapsed = if frame == 10 { Duration::from_millis(500) } else { usual };
            let _ = rig.main_loop.advance(&mut rig.game, &mut rig.window, elapsed).unwrap();
            passed += elapsed.min(Duration::from_millis(100));
            let tick = (passed.as_nanos() * 60 / 1_000_000_000) as usize;
            assert_eq!(rig.state(), states[tick], "tick {tick} at {rate} frames a second");
        }
    }
}

#[test]
fn a_tap_between_two_ticks_is_exactly_one_jump() {
    let mut rig = Rig::in_level(ROOM, "");
    rig.window.tap(Key::Space);
    let grounded: Vec<bool> = (0..90).map(|_| (rig.run(1), rig.player().is_grounded()).1).collect();
    let stretches: Vec<bool> = grounded.chunk_by(|a, b| a == b).map(|same| same[0]).collect();
    assert_eq!(stretches, [false, true]);
}

#[test]
fn pausing_stops_time_and_the_key_that_resumes_is_no_jump() {
    let mut rig = Rig::in_level(ROOM, "");
    rig.hold(Key::D, 10);
    let before = rig.state();
    rig.tap(&[Key::Escape]);
    rig.run(20);
    assert_eq!((rig.game.screen(), rig.state()), (Screen::Pause, before));
    rig.tap(&[Key::Space]);
    assert!(rig.game.screen() == Screen::Level && rig.player().is_grounded());
    rig.tap(&[Key::R]);
    assert_eq!(rig.state(), rig.game.level().unwrap().0.start());
}

#[test]
fn losing_focus_pauses_and_releases_the_keys() {
    let mut rig = Rig::in_level(ROOM, "");
    rig.window.press(Key::Right);
    rig.run(10);
    let before = rig.state();
    rig.window.send(InputEvent::FocusLost);
    rig.run(20);
    assert_eq!(rig.state(), before);
    rig.tap(&[Key::Enter]);
    rig.run(30);
    assert!(rig.player().x > before.player().x && rig.player().vx == 0);
}

#[test]
fn options_and_keys_take_effect_and_are_remembered() {
    use Key::{Down, Enter, Escape, Left, Right};
    let folder = Folder::with(&[("level.map", ROOM)]);
    let mut rig = folder.start("");
    rig.tap(&[Enter]);
    rig.until_screen(Screen::Level);
    rig.run(30);
    rig.window.send(InputEvent::FocusLost);
    rig.run(1);
    assert_eq!(rig.game.screen(), Screen::Pause);
    rig.photograph("pause");
    rig.tap(&[Down, Down, Enter, Down, Down, Right, Down, Down, Left, Left]);
    rig.photograph("options");
    rig.tap(&[Down, Down, Enter, Down, Down, Down, Down, Enter]);
    rig.photograph("keys");
    rig.tap(&[Key::K, Escape, Escape, Escape]);
    assert_eq!(rig.game.screen(), Screen::Level);

    let mut rig = folder.start("@level.map");
    assert_eq!(
        (rig.game.window_mode(), rig.game.speed_percent()),
        (Some(WindowMode::Scaled(2)), 80)
    );
    rig.tap(&[Key::Space]);
    assert!(rig.player().is_grounded());
    rig.tap(&[Key::K]);
    assert!(!rig.player().is_grounded());
    rig.tap(&[Key::F11]);
    assert_eq!(rig.game.window_mode(), Some(WindowMode::Fullscreen));
    assert_eq!(folder.start("--scale 3").game.window_mode(), Some(WindowMode::Scaled(3)));
}

#[test]
fn every_menu_works_by_clicks_alone() {
    let mut rig = Folder::with(&[]).start("");
    let click = |rig: &mut Rig, x, y, screen| {
        rig.click(x, y);
        rig.until_screen(screen);
        rig.run(20);
    };
    click(&mut rig, 320, 284, Screen::Options);
    for x in [390, 390, 390, 510] {
        click(&mut rig, x, 140, Screen::Options);
    }
    assert!(rig.folder.read("save.toml").contains("music = 4"), "from 6: three down, one up");
    click(&mut rig, 200, 332, Screen::Keys);
    click(&mut rig, 270, 96, Screen::Keys);
    click(&mut rig, 100, 416, Screen::Options);
    click(&mut rig, 200, 364, Screen::Title);
    click(&mut rig, 320, 252, Screen::Select);
    click(&mut rig, 60, 24, Screen::Title);
    click(&mut rig, 320, 252, Screen::Select);
    // A level that is shut is only chosen, as is an open one by its first click.
    for x in [325, 325, 260] {
        click(&mut rig, x, 78, Screen::Select);
        assert_eq!(rig.game.screen(), Screen::Select);
    }
    click(&mut rig, 260, 78, Screen::Level);
    rig.window.tap(Pad::Start);
    rig.until_screen(Screen::Pause);
    click(&mut rig, 320, 302, Screen::Select);
    click(&mut rig, 570, 410, Screen::Level);
}

#[test]
fn in_a_page_no_row_quits_or_resizes() {
    let folder = Folder::with(&[]);
    let host = tilehop_game::Host::new("test").in_a_page();
    let mut rig = folder.start("");
    rig.game = tilehop_game::Game::new(host, ["--save-dir".into(), folder.path("")]).unwrap();
    // Up goes round to the last row.
    rig.tap(&[Key::Up, Key::Enter, Key::Left]);
    assert!(folder.read("save.toml").contains("speed = 90"), "the first option is the speed");
    rig.tap(&[Key::Escape, Key::Down, Key::Enter]);
    rig.until_screen(Screen::Level);
    rig.tap(&[Key::Escape, Key::Up, Key::Enter]);
    rig.until_screen(Screen::Select);
}

#[test]
fn signs_name_the_buttons_that_the_player_has() {
    let shown = |words: &str, keys: &str, last: Control| {
        let map = format!("+++\n[[sign]]\ncolumn = 3\nrow = 5\ntext = \"{words}\"\n+++\n{ROOM}");
        let save = format!("format = 1\n[keys]\n{keys}");
        let mut rig =
            Folder::with(&[("level.map", &map), ("save.toml", &save)]).start("@level.map");
        rig.window.tap(last);
        rig.run(1);
        // Above this is the solver's verdict, which comes when it comes.
        let frame = rig.window.frame();
        frame.pixels()[frame.pixels().len() / 2..].to_vec()
    };
    let rebound = "jump = [\"K\", \"Z\"]\nleft = [\"J\", \"A\"]";
    let (key, pad) = (Key::Tab.into(), Pad::North.into());
    for (keys, last, words) in
        [("", key, "← Space {x}"), (rebound, key, "J K {x}"), (rebound, pad, "← (A) {x}")]
    {
        assert!(shown("{left} {jump} {x}", keys, last) == shown(words, keys, last), "{words}");
        assert!(shown("other words", keys, last) != shown(words, keys, last), "{words}");
    }
    for (last, words) in [(key, "X LeftShift"), (pad, "(X) RB")] {
        assert!(shown("{dash} {run}", "", last) == shown(words, "", last), "{words}");
    }
}

fn dashes_with(rig: &mut Rig, control: impl Into<Control>) -> bool {
    rig.run(30);
    rig.window.tap(control);
    rig.run(1);
    rig.player().is_dashing()
}

#[test]
fn dash_and_the_actions_can_be_moved_on_a_keyboard_and_a_controller() {
    use Key::{Down, Enter, Escape, Right, Up};
    let folder = Folder::with(&[("level.map", ROOM)]);
    let mut rig = folder.start("@level.map --set dashes=1");
    assert!(dashes_with(&mut rig, Key::X) && dashes_with(&mut rig, Pad::West));
    rig.tap(&[Escape, Down, Down, Enter, Up, Up, Enter]);
    assert_eq!(rig.game.screen(), Screen::Keys);
    rig.tap(&[Down, Down, Down, Down, Down, Enter, Key::M, Right, Right, Enter]);
    rig.photograph("keys-controller");
    rig.window.tap(Pad::South);
    // South has left jump, and still works a menu.
    rig.tap(&[Down, Down, Down]);
    rig.window.tap(Pad::South);
    rig.tap(&[Enter]);
    rig.window.tap(Pad::East);
    rig.run(1);
    rig.photograph("keys-more");
    rig.tap(&[Escape]);
    assert_eq!(rig.game.screen(), Screen::Keys);

    let mut rig = folder.start("@level.map --set dashes=1");
    assert!(dashes_with(&mut rig, Key::M) && dashes_with(&mut rig, Pad::South));
    assert!(!dashes_with(&mut rig, Key::X));
    let meanings = [Pad::West, Pad::East].map(|pad| rig.game.binding(pad.into()));
    assert_eq!(meanings, [Buttons::JUMP, Buttons::ACTION1]);
}

#[test]
fn an_old_save_keeps_the_keys_that_are_now_defaults() {
    let save = include_str!("../fixtures/save-format-1.toml")
        .replace(r#"["Space", "K"]"#, r#"["X", "K"]"#)
        .replace(r#"["R", "Backspace"]"#, r#"["LeftShift", "C"]"#);
    let folder = Folder::with(&[("level.map", ROOM), ("save.toml", &save)]);
    let mut rig = folder.start("@level.map --set dashes=1");
    let keys = [Key::X, Key::K, Key::LeftShift, Key::C, Key::Space, Key::RightShift];
    let (jump, none) = (Buttons::JUMP, Buttons::NONE);
    let meanings = keys.map(|key| rig.game.binding(key.into()));
    assert_eq!(meanings, [jump, jump, none, none, none, Buttons::RUN]);
    assert!(dashes_with(&mut rig, Key::B));
    assert_eq!(folder.read("save.toml"), save, "it is not rewritten until something changes");

    rig.tap(&[Key::F11]);
    let written = folder.read("save.toml");
    for part in ["format = 3", "music = 3", r#"jump = ["X", "K"]"#, "coins = 7", "12 right jump"] {
        assert!(written.contains(part), "{part} is not in {written}");
    }
}

#[test]
fn any_input_leaves_the_game_running() {
    let mut random = fastrand::Rng::with_seed(11);
    let pads = [Pad::Left, Pad::Right, Pad::Up, Pad::Down, Pad::South, Pad::East, Pad::Start];
    let keys = [Key::Enter, Key::Escape, Key::Down, Key::Right, Key::Space, Key::R, Key::F9];
    let functions = [Key::F1, Key::F2, Key::F4, Key::F5, Key::F7, Key::F8, Key::F11];
    let mut screens = Vec::new();
    for arguments in ["", "@level.map --record @run.replay"].repeat(3) {
        let mut rig = Folder::with(&[("level.map", ROOM)]).start(arguments);
        for _ in 0..400 {
            match random.u8(..8) {
                0 => rig.window.tap(pads[random.usize(..7)]),
                1 => rig.window.tap(functions[random.usize(..7)]),
                2 => rig.window.press(keys[random.usize(..7)]),
                3 | 4 => rig.window.tap(keys[random.usize(..7)]),
                5 => rig
                    .window
                    .send(InputEvent::Click { x: random.u32(..640), y: random.u32(..480) }),
                _ => {}
            }
            rig.run(1);
            screens.push(rig.game.screen());
        }
        rig.game.finish().unwrap();
    }
    assert!(
        [Screen::Level, Screen::Pause, Screen::Options].iter().all(|one| screens.contains(one))
    );
}
