//! What a player and a designer do in a real window. Each takes the path of the binary to try.

use crate::{Desktop, Running, wait_for};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;
use tilehop_core::seam::{Frame, Loop, Viewport};
use tilehop_core::{Buttons, Event, Script, State, TILE};
use tilehop_formats::Replay;
use tilehop_game::{Game, Host};
use tilehop_runtime::{Color, Headless};

/// One screen with a floor, and the goal far to the right.
pub fn room() -> String {
    format!("+++\ntheme = \"classic\"\n+++\n{}", room_grid())
}

fn room_grid() -> String {
    let air = "....................\n".repeat(12);
    format!("{air}...................G\n.P................##\n####################\n")
}

/// What a recording's buttons do in the level: the script, the last state and the events.
pub fn play_back(level: &Path, recording: &Path) -> (Script, State, Vec<Event>) {
    let world = tilehop_formats::load(level).unwrap();
    let replay = Replay::load(recording).unwrap();
    replay.verify(&world).unwrap();
    let (mut state, mut events) = (world.start(), Vec::new());
    for buttons in replay.script().iter() {
        world.step(&mut state, buttons, &mut |event| events.push(event));
    }
    (replay.script().clone(), state, events)
}

/// The top left of the pixels that have the colour of the player's fur, below any message.
fn find_player(frame: &Frame) -> Option<(u32, u32)> {
    let all = (200..440).flat_map(|y| (0..600).map(move |x| (x, y)));
    let fur = all.filter(|&(x, y)| frame.pixel(x, y) == Some(Color::WHITE.rgb()));
    fur.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))
}

fn has_border(frame: &Frame, color: Color) -> bool {
    (20..200).all(|x| frame.pixel(x, 48) == Some(color.rgb()))
}

fn start_in_room<'a>(desktop: &'a Desktop, binary: &str) -> Running<'a> {
    desktop.write("room.map", &room());
    let game = desktop.launch(desktop.command(binary).args(["room.map", "--record", "run.replay"]));
    game.wait_for_picture("the verdict", |shot| has_border(shot, Color::GREEN));
    game.wait_for_picture("the verdict to go", |shot| !has_border(shot, Color::GREEN));
    game
}

/// Real keys, one of them shorter than a frame, show on screen and in the recording.
pub fn keys_move_and_jump_the_player_and_are_recorded(binary: &str) {
    let desktop = Desktop::start();
    let game = start_in_room(&desktop, binary);
    let (start_x, start_y) = find_player(&game.screenshot()).unwrap();
    game.xdotool("key --delay 0 space");
    sleep(Duration::from_millis(1200));
    game.xdotool("keydown Right");
    game.wait_for_picture("a run", |shot| find_player(shot).is_some_and(|at| at.0 > start_x + 64));
    game.xdotool("keyup Right");
    wait_for("a jump", || {
        game.xdotool("keyup space keydown space sleep 0.2");
        find_player(&game.screenshot()).filter(|at| at.1 + 48 < start_y)
    });
    assert!(game.terminate().success());

    let (script, state, events) = play_back(&desktop.path("room.map"), &desktop.path("run.replay"));
    let pressed: Vec<_> = script.stretches().iter().map(|stretch| stretch.1).take(4).collect();
    assert_eq!(pressed, [Buttons::NONE, Buttons::JUMP, Buttons::NONE, Buttons::RIGHT]);
    assert!(state.player().x > 3 * TILE);
    assert!(events.iter().filter(|event| matches!(event, Event::Jumped(_))).count() >= 2);
}

/// A replay rests on its last frame, which must be the headless one, scaled by whole numbers.
pub fn the_window_shows_the_headless_frame_at_any_size(binary: &str) {
    let desktop = Desktop::start();
    let level = desktop.write("room.map", &room_grid());
    let replay = desktop.write("hop.replay", "20 right\n12 right jump\n");
    let saves = desktop.path("saves");
    let arguments = [&*level, "--replay".as_ref(), &*replay, "--save-dir".as_ref(), &*saves];
    let game = desktop.launch(desktop.command(binary).args(arguments).args(["--scale", "2"]));

    let mut twin = Game::new(Host::new("headless"), arguments).unwrap();
    let (mut main_loop, mut headless) = (Loop::new(), Headless::new());
    for _ in 0..400 {
        let _ = main_loop.step(&mut twin, &mut headless).unwrap();
    }
    assert!(!twin.level().unwrap().1.player().is_grounded() && twin.messages().count() == 0);
    for (width, height) in [(1280, 960), (640, 480), (1401, 1033), (900, 700)] {
        if width != 1280 {
            game.xdotool(&format!("windowmove WINDOW 0 0 windowsize WINDOW {width} {height}"));
        }
        let mut expected = Frame::new(width, height);
        Viewport::enlarge(headless.frame(), &mut expected);
        game.wait_for_picture(&format!("equal pixels at {width}x{height}"), |shot| {
            *shot == expected
        });
    }
}

/// A good save is shown and judged; a bad one leaves the old level running under its error.
pub fn a_map_is_rewritten_well_and_badly_while_played(binary: &str) {
    let desktop = Desktop::start();
    let game = start_in_room(&desktop, binary);
    let before = game.screenshot();
    let middle = |frame: &Frame| frame.pixel(10 * 32 + 16, 8 * 32 + 16);

    let walled = room_grid()
        .lines()
        .map(|row| format!("{}#{}\n", &row[..10], &row[11..]))
        .collect::<String>();
    let walled = room().replace(&room_grid(), &walled);
    fs::rename(desktop.write("draft", &walled), desktop.path("room.map")).unwrap();
    let after = game.wait_for_picture("the wall's verdict", |shot| has_border(shot, Color::RED));
    assert!(game.log().contains("Impossible"), "{}", game.log());
    assert_ne!(middle(&after), middle(&before));

    desktop.write("room.map", &room());
    game.wait_for_picture("the mended level's verdict", |shot| has_border(shot, Color::GREEN));
    desktop.write("room.map", &walled.replace('P', "."));
    let broken = game.wait_for_picture("the error", |shot| has_border(shot, Color::RED));
    assert!(game.log().contains("Not reloaded: room.map"), "{}", game.log());
    assert_eq!(middle(&broken), middle(&before));
    game.xdotool("keydown Right");
    game.wait_for_picture("a run through where the wall would be", |shot| {
        find_player(shot).is_some_and(|at| at.0 > 11 * 32)
    });
}

/// The release of a key never reaches a window that has lost the focus.
pub fn losing_focus_releases_keys_and_a_click_places_the_player(binary: &str) {
    let desktop = Desktop::start();
    let game = start_in_room(&desktop, binary);
    let paused = |shot: &Frame| shot.pixel(320, 4) == Some(Color::MIST.rgb());
    game.xdotool("mousemove 0 0 keydown Left sleep 0.3");
    game.unfocus();
    game.wait_for_picture("the pause", paused);
    game.xdotool("keyup Left windowfocus --sync WINDOW key F5");
    game.wait_for_picture("the pause to end", |shot| !paused(shot));
    game.xdotool("sleep 0.3 mousemove --window WINDOW 400 300");

    wait_for("the player under the pointer", || {
        game.xdotool("mousedown 1 sleep 0.1 mouseup 1");
        find_player(&game.screenshot()).filter(|at| (384..400).contains(&at.0))
    });
    assert!(game.terminate().success());

    let (script, ..) = play_back(&desktop.path("room.map"), &desktop.path("run.replay"));
    let pressed: Vec<_> = script.stretches().iter().map(|stretch| stretch.1).collect();
    assert_eq!(pressed, [Buttons::NONE, Buttons::LEFT, Buttons::NONE]);
}

/// From the title, with real keys; the choice is saved in the system's usual folder. The window
/// keeps its class and its icon, even where it has to be replaced.
pub fn the_options_resize_the_window(binary: &str) {
    let desktop = Desktop::start();
    let mut game = desktop.launch(&mut desktop.command(binary));
    assert_has_class_and_icon(&game, binary);
    let rows_for_sound = if binary.ends_with("sdl2") { "Down Down " } else { "" };
    game.xdotool(&format!("key Down Down Return {rows_for_sound}Right"));
    wait_for("the save", || {
        let save = fs::read_to_string(desktop.path("tilehop/save.toml")).ok()?;
        save.contains("scale = 2").then_some(())
    });
    wait_for("a window of twice the size", || {
        game.window_size().filter(|&size| size == (1280, 960))
    });
    game.find_window();
    assert_eq!(game.screenshot().size(), (1280, 960));
    assert_has_class_and_icon(&game, binary);
    assert!(game.terminate().success());
}

/// A touchpad's tap is shorter than a frame. Each of these turns the game's speed down a step.
pub fn every_instant_click_is_heard(binary: &str) {
    let desktop = Desktop::start();
    let game = desktop.launch(&mut desktop.command(binary));
    let speed_row = if binary.ends_with("sdl2") { 268 } else { 220 };
    game.xdotool("mousemove --window WINDOW 320 284 click --delay 0 1");
    game.xdotool(&format!(
        "mousemove --window WINDOW 390 {speed_row} click --repeat 4 --delay 0 1"
    ));
    wait_for("four steps down", || {
        let save = fs::read_to_string(desktop.path("tilehop/save.toml")).ok()?;
        save.contains("speed = 60").then_some(())
    });
}

/// A task bar knows a window by these.
fn assert_has_class_and_icon(game: &Running<'_>, binary: &str) {
    let program = Path::new(binary).file_name().unwrap().display();
    assert_eq!(game.property("WM_CLASS"), format!("{program}\0{program}\0").as_bytes());
    let (side, argb) = tilehop_game::icon();
    let side = u32::from(side);
    let icon =
        [side, side].into_iter().chain((0..side * side).map(|at| argb(at % side, at / side)));
    assert!(game.property("_NET_WM_ICON") == icon.flat_map(u32::to_ne_bytes).collect::<Vec<_>>());
}

/// `--ticks` is exact, whatever the frame rate.
pub fn it_quits_after_the_ticks_asked_for(binary: &str) {
    let desktop = Desktop::start();
    let level = desktop.write("room.map", &room());
    let arguments = ["room.map", "--ticks", "25", "--record", "run.replay"];
    assert!(desktop.command(binary).args(arguments).output().unwrap().status.success());
    assert_eq!(play_back(&level, &desktop.path("run.replay")).0.ticks(), 25);
}

/// This one needs no display.
pub fn bad_calls_and_a_missing_display_are_explained(binary: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.map"), "P.P\n###").unwrap();
    let mut cases = vec![
        ("--help", 0, "Examples:"),
        ("--version", 0, env!("CARGO_PKG_VERSION")),
        ("--scale 0", 2, "--scale"),
        ("missing.map", 2, "missing.map"),
        ("bad.map", 1, "bad.map:1:3"),
    ];
    if cfg!(target_os = "linux") {
        cases.push(("--ticks 1", 1, "there is no display"));
    }
    for (arguments, status, expected) in cases {
        let mut command = Command::new(binary);
        command.args(arguments.split(' ')).args(["--save-dir", "."]).current_dir(folder.path());
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"] {
            command.env_remove(variable);
        }
        let output = command.output().unwrap();
        let text =
            String::from_utf8(if status == 0 { output.stdout } else { output.stderr }).unwrap();
        assert!(text.contains(expected), "{arguments}: {text}");
        assert_eq!(output.status.code(), Some(status), "{arguments}: {text}");
    }
}
