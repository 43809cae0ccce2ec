//! A game with a headless window and a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use tilehop_core::seam::{Control, InputEvent, Key, Loop};
use tilehop_core::{Buttons, Player, Script, State};
use tilehop_game::{Error, Game, Host, Screen};
use tilehop_runtime::{Headless, save_png};
use tilehop_solver::{Budget, find_run};

pub const HOST: Host = Host::new("test").with_sound().with_fullscreen();

pub const ROOM: &str = "\
....................
....................
....................
....................
....................
.P....o...........G.
####################
";

/// A temporary folder. In arguments, `@name` stands for a file in it.
#[derive(Clone)]
pub struct Folder(Rc<TempDir>);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(Rc::new(tempfile::tempdir().unwrap()));
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn save(&self) -> toml::Value {
        toml::from_str(&self.read("save.toml")).unwrap()
    }

    pub fn try_start(&self, arguments: &str) -> Result<Rig, Error> {
        let words = arguments.split_whitespace().chain(["--save-dir", "@"]);
        let words =
            words.map(|word| word.strip_prefix('@').map_or(word.into(), |name| self.path(name)));
        let game = Game::new(HOST, words)?;
        Ok(Rig { game, window: Headless::new(), main_loop: Loop::new(), folder: self.clone() })
    }

    pub fn start(&self, arguments: &str) -> Rig {
        self.try_start(arguments).unwrap()
    }
}

pub struct Rig {
    pub game: Game,
    pub window: Headless,
    pub main_loop: Loop,
    pub folder: Folder,
}

impl Rig {
    pub fn in_level(map: &str, arguments: &str) -> Self {
        Folder::with(&[("level.map", map)]).start(&format!("@level.map {arguments}"))
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let _ = self.main_loop.step(&mut self.game, &mut self.window).unwrap();
        }
    }

    /// Taps each key, with a tick after each.
    pub fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.window.tap(key);
            self.run(1);
        }
    }

    pub fn hold(&mut self, control: impl Into<Control> + Copy, ticks: u32) {
        self.window.press(control);
        self.run(ticks);
        self.window.release(control);
    }

    pub fn click(&mut self, x: u32, y: u32) {
        self.window.send(InputEvent::Click { x, y });
        self.run(1);
    }

    /// Wins the level on screen as the solver would, and waits for the results.
    pub fn win(&mut self) -> Script {
        let run = self.winning_run();
        // The run may begin by waiting, so a key that does nothing else starts the clock.
        self.window.tap(Key::C);
        self.perform(&run);
        self.until_screen(Screen::Results);
        run
    }

    /// Plays a script on the keyboard.
    pub fn perform(&mut self, script: &Script) {
        let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::X, Key::LeftShift];
        for &(ticks, buttons) in script.stretches().iter().chain(&[(0, Buttons::NONE)]) {
            for key in keys {
                match buttons.contains(Control::Key(key).default_buttons()) {
                    true => self.window.press(key),
                    false => self.window.release(key),
                }
            }
            self.run(ticks);
        }
    }

    pub fn winning_run(&self) -> Script {
        let (world, state) = self.game.level().unwrap();
        find_run(world, state, &Budget::work(500_000_000)).expect("a winning run")
    }

    /// Runs until `done`, giving the game's other threads time too.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            let (screen, said) = (self.game.screen(), self.messages());
            assert!(start.elapsed() < Duration::from_secs(30), "stuck on {screen:?}: {said}");
            self.run(1);
            std::thread::yield_now();
        }
    }

    #[track_caller]
    pub fn until_screen(&mut self, screen: Screen) {
        self.until(|rig| rig.game.screen() == screen);
    }

    #[track_caller]
    pub fn until_message(&mut self, part: &str) {
        self.until(|rig| rig.messages().contains(part));
    }

    pub fn messages(&self) -> String {
        self.game.messages().collect::<Vec<_>>().join("\n")
    }

    pub fn state(&self) -> State {
        self.game.level().unwrap().1.clone()
    }

    pub fn player(&self) -> Player {
        *self.state().player()
    }

    /// Saves the frame for a person to look at, if `TILEHOP_SCREENSHOTS` names a folder.
    pub fn photograph(&self, name: &str) {
        if let Some(folder) = std::env::var_os("TILEHOP_SCREENSHOTS") {
            save_png(self.window.frame(), Path::new(&folder).join(format!("{name}.png"))).unwrap();
        }
    }
}
