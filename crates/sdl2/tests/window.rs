//! The game in a real SDL window, with sound and a controller.

use sdl2::controller::{Axis, Button};
use sdl2::sys;
use std::fs;
use tilehop_core::seam::Loop;
use tilehop_game::{Game, Host, Screen};
use tilehop_runtime::{Mixer, Sound};
use tilehop_sdl2::Window;
use tilehop_window_tests::scenarios::room;
use tilehop_window_tests::{Desktop, wait_for};

const BINARY: &str = env!("CARGO_BIN_EXE_tilehop-sdl2");

tilehop_window_tests::window_tests!(BINARY);

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_jump_is_heard() {
    let desktop = Desktop::start();
    desktop.write("room.map", &room());
    desktop.write("save.toml", "format = 1\n[options]\nmusic = 0\neffects = 10\n");
    let mut command = desktop.command(BINARY);
    command.envs([("SDL_AUDIODRIVER", "disk"), ("SDL_DISKAUDIOFILE", "sound.raw")]);
    let game = desktop.launch(command.args(["room.map", "--save-dir", "."]));
    let captured = || -> Vec<i16> {
        let bytes = fs::read(desktop.path("sound.raw")).unwrap_or_default();
        bytes.as_chunks().0.iter().map(|&pair| i16::from_ne_bytes(pair)).collect()
    };
    let before = wait_for("sound", || Some(captured()).filter(|samples| samples.len() > 20_000));
    assert!(before.iter().all(|&sample| sample == 0), "standing still with no music is silent");

    // A busy machine may leave gaps in the sound, so silence is left out on both sides.
    let audible = |samples: Vec<i16>| samples.into_iter().filter(|&sample| sample != 0);
    let (mut mixer, mut jump) = (Mixer::new(), vec![0; 2000]);
    mixer.play(Sound::Jump);
    mixer.fill(&mut jump);
    let jump: Vec<i16> = audible(jump).collect();
    assert!(jump.len() > 1000);
    game.xdotool("key space");
    let heard = wait_for("the jump", || {
        Some(audible(captured()).collect::<Vec<_>>()).filter(|heard| heard.len() >= jump.len())
    });
    assert_eq!(heard[..jump.len()], jump);
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_sound_card_the_game_plays_in_silence() {
    let desktop = Desktop::start();
    let mut command = desktop.command(BINARY);
    let output = command.env("SDL_AUDIODRIVER", "absent").args(["--ticks", "10"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// SDL reads its display from the environment and a virtual controller lives in one process, so
/// this test runs itself again on a desktop.
#[test]
#[ignore = "needs Xvfb"]
fn a_controller_plugged_in_during_play_drives_the_player() {
    const NAME: &str = "a_controller_plugged_in_during_play_drives_the_player";
    if std::env::var_os("TILEHOP_ON_TEST_DESKTOP").is_some() {
        return drive_with_a_controller();
    }
    let desktop = Desktop::start();
    desktop.write("room.map", &room());
    let mut command = desktop.command(std::env::current_exe().unwrap());
    command.envs([("TILEHOP_ON_TEST_DESKTOP", "1"), ("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")]);
    let output = command.args(["--ignored", "--exact", NAME]).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("1 passed"), "{report}");
}

fn drive_with_a_controller() {
    let mut game = Game::new(Host::new("test"), ["room.map", "--save-dir", "."]).unwrap();
    let mode = tilehop_core::seam::WindowMode::Scaled(1);
    let (mut window, mut main_loop) =
        (Window::open("Tilehop", (640, 480), mode).unwrap(), Loop::new());
    let mut play = |ticks: u32| {
        for _ in 0..ticks {
            let _ = main_loop.step(&mut game, &mut window).unwrap();
        }
        (*game.level().unwrap().1.player(), game.screen())
    };
    let (start, _) = play(3);
    let pad = VirtualPad::plug_in();
    play(3);

    pad.tilt(Axis::LeftX, 8000);
    assert_eq!(play(10).0, start, "inside the dead zone");
    pad.tilt(Axis::LeftX, i16::MAX);
    assert!(play(10).0.x > start.x);
    pad.tilt(Axis::LeftX, 0);
    pad.hold(Button::A, true);
    assert!(play(5).0.y < start.y);
    pad.hold(Button::A, false);
    for screen in [Screen::Pause, Screen::Level] {
        pad.hold(Button::Start, true);
        assert_eq!(play(2).1, screen);
        pad.hold(Button::Start, false);
        play(2);
    }
    pad.hold(Button::DPadRight, true);
    assert!(play(15).0.vx > 0);
    drop(pad);
    assert_eq!(play(40).0.vx, 0, "unplugging lets go");

    // Now the device index is 0 again, but the instance id is not.
    let second = VirtualPad::plug_in();
    play(3);
    second.hold(Button::DPadLeft, true);
    assert!(play(5).0.vx < 0);

    // A virtual controller is never a Nintendo one, so only the setting for those can be seen.
    assert_eq!(sdl2::hint::get("SDL_GAMECONTROLLER_USE_BUTTON_LABELS").as_deref(), Some("0"));
}

struct VirtualPad {
    index: i32,
    joystick: *mut sys::SDL_Joystick,
}

// SAFETY, for all of these: SDL's joystick subsystem is up on this thread while the window lives,
// which is longer than the pad does, and the pointer is one that SDL gave us and we have not closed.
#[allow(unsafe_code)]
impl VirtualPad {
    fn plug_in() -> Self {
        let kind = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        let index = unsafe { sys::SDL_JoystickAttachVirtual(kind, 6, 15, 0) };
        let joystick = unsafe { sys::SDL_JoystickOpen(index) };
        assert!(!joystick.is_null(), "{}", sdl2::get_error());
        Self { index, joystick }
    }

    fn tilt(&self, axis: Axis, value: i16) {
        assert_eq!(
            unsafe { sys::SDL_JoystickSetVirtualAxis(self.joystick, axis as i32, value) },
            0
        );
    }

    fn hold(&self, button: Button, down: bool) {
        let (button, down) = (button as i32, down.into());
        assert_eq!(unsafe { sys::SDL_JoystickSetVirtualButton(self.joystick, button, down) }, 0);
    }
}

#[allow(unsafe_code)]
impl Drop for VirtualPad {
    fn drop(&mut self) {
        unsafe {
            sys::SDL_JoystickClose(self.joystick);
            sys::SDL_JoystickDetachVirtual(self.index);
        }
    }
}
