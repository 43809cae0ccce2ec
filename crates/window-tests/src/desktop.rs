//! A private X display, and a game running on it. Whatever goes wrong here panics.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use tilehop_core::seam::Frame;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt};

const PATIENCE: Duration = Duration::from_secs(30);

/// Asks `probe` again and again until it has an answer. Panics, naming `what`, if it never does.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = probe() {
            return answer;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A child process that cannot outlive a failed test.
struct Owned(Child);

impl Owned {
    /// SIGTERM, which lets Xvfb remove its socket and a game write its recording.
    fn terminate(&self) {
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An Xvfb server with no window manager, and a scratch folder in which programs run.
pub struct Desktop {
    server: Owned,
    display: String,
    folder: TempDir,
}

impl Desktop {
    /// Starts the server on a free display number.
    pub fn start() -> Self {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1600x1200x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Owned)
            .expect("Xvfb must be installed");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        Self {
            server,
            display: format!(":{}", number.trim()),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// Where a file of this name is for the programs run here.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file in the scratch folder, and returns its path.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// A command that sees this display alone, no sound card and none of the user's saves.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.folder.path()).env_remove("WAYLAND_DISPLAY");
        command.env("DISPLAY", &self.display).env("XDG_DATA_HOME", self.folder.path());
        command.envs([("SDL_VIDEODRIVER", "x11"), ("SDL_AUDIODRIVER", "dummy")]);
        command
    }

    /// Starts a game, waits for the first picture in its window, and gives that the keyboard.
    pub fn launch(&self, command: &mut Command) -> Running<'_> {
        let log = File::create(self.path("stderr.log")).unwrap();
        let process = Owned(command.stderr(log).spawn().expect("the game must start"));
        let mut game = Running { desktop: self, process, window: String::new() };
        game.find_window();
        game
    }

    fn output(&self, program: &str, arguments: &str) -> Option<Vec<u8>> {
        let output = self.command(program).args(arguments.split(' ')).output();
        let output = output.unwrap_or_else(|error| panic!("{program} must be installed: {error}"));
        output.status.success().then_some(output.stdout)
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.server.terminate();
        let _ = self.server.0.wait();
    }
}

/// A game in its window.
pub struct Running<'a> {
    desktop: &'a Desktop,
    process: Owned,
    window: String,
}

impl Running<'_> {
    /// Finds and focuses the game's window, which may have been replaced since the last time.
    pub fn find_window(&mut self) {
        self.window = wait_for("a window whose title begins with Tilehop", || {
            assert!(self.process.0.try_wait().unwrap().is_none(), "it ended: {}", self.log());
            let found = self.desktop.output("xdotool", "search --onlyvisible --name ^Tilehop")?;
            Some(String::from_utf8(found).ok()?.lines().next()?.to_owned())
        });
        self.wait_for_picture("a first frame", |shot| shot.pixels().iter().any(|&dot| dot != 0));
        self.xdotool("windowfocus --sync WINDOW");
    }

    /// The width and height of the game's window, if it has one at this moment.
    pub fn window_size(&self) -> Option<(u32, u32)> {
        let query = "search --onlyvisible --name ^Tilehop getwindowgeometry";
        let answer = String::from_utf8(self.desktop.output("xdotool", query)?).ok()?;
        let (width, height) = answer.split_whitespace().last()?.split_once('x')?;
        width.parse().ok().zip(height.parse().ok())
    }

    /// The bytes of one of the window's X properties.
    pub fn property(&self, name: &str) -> Vec<u8> {
        let (server, _) = x11rb::connect(Some(&self.desktop.display)).unwrap();
        let name = server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let window = self.window.parse().unwrap();
        let asked = server.get_property(false, window, name, AtomEnum::ANY, 0, 1 << 20);
        asked.unwrap().reply().unwrap().value
    }

    /// Runs xdotool, with `WINDOW` standing for the game's window.
    #[track_caller]
    pub fn xdotool(&self, arguments: &str) {
        let done = self.desktop.output("xdotool", &arguments.replace("WINDOW", &self.window));
        assert!(done.is_some(), "xdotool {arguments} failed");
    }

    /// Moves the keyboard's focus to the desktop's background.
    pub fn unfocus(&self) {
        let root = self.desktop.output("xdotool", "search --maxdepth 0 --name ^").unwrap();
        self.xdotool(&format!("windowfocus {}", String::from_utf8_lossy(&root).trim()));
    }

    /// The window's pixels, as the X server has them.
    pub fn screenshot(&self) -> Frame {
        let arguments = format!("-silent -window {} -depth 8 ppm:-", self.window);
        let ppm = self.desktop.output("import", &arguments).expect("the window must be there");
        let header = String::from_utf8_lossy(&ppm[..ppm.len().min(32)]);
        let mut sides = header.split_whitespace().skip(1).map(|side| side.parse().unwrap());
        let mut frame = Frame::new(sides.next().unwrap(), sides.next().unwrap());
        let (triples, _) = ppm[ppm.len() - 3 * frame.pixels().len()..].as_chunks();
        for (pixel, &[red, green, blue]) in frame.pixels_mut().iter_mut().zip(triples) {
            *pixel = u32::from_be_bytes([0, red, green, blue]);
        }
        frame
    }

    /// The first screenshot that `wanted` accepts.
    #[track_caller]
    pub fn wait_for_picture(&self, what: &str, wanted: impl Fn(&Frame) -> bool) -> Frame {
        wait_for(what, || Some(self.screenshot()).filter(&wanted))
    }

    /// What the game has written to standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(self.desktop.path("stderr.log")).unwrap()
    }

    /// The process's id.
    pub fn id(&self) -> u32 {
        self.process.0.id()
    }

    /// Asks the game to end, as the system does at shutdown, and waits until it has.
    pub fn terminate(mut self) -> ExitStatus {
        self.process.terminate();
        wait_for("the game to end", || self.process.0.try_wait().unwrap())
    }
}
