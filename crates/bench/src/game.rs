//! The shipped game: its start, its size, and how soon it answers a designer who saves.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tilehop_core::seam::{Key, Loop, SAMPLE_RATE};
use tilehop_core::{Tuning, World};
use tilehop_game::{Game, Host, Screen};
use tilehop_runtime::Headless;
use tilehop_window_tests::Desktop;

use crate::harness::{Bench, Row, duration};
use crate::measure::{median, once, peak_memory};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

const MOVES: [Key; 5] = [Key::Right, Key::Right, Key::Left, Key::Space, Key::Up];

pub fn run(bench: &mut Bench) -> Result<()> {
    for window in ["minifb", "sdl2"] {
        let name = format!("first-frame-{window}");
        if bench.wants(&name) {
            match build(window) {
                Ok(binary) => bench.report(first_frame(name, binary)?),
                Err(error) => eprintln!("warning: {name} was not run: {error:#}"),
            }
        }
    }
    if bench.wants("hour-of-play") {
        bench.report(hour_of_play()?);
    }
    if bench.wants("save-to-verdict") {
        bench.report(save_to_verdict()?);
    }
    Ok(())
}

fn build(window: &str) -> Result<PathBuf> {
    ensure!(cfg!(target_os = "linux"), "it is measured on Linux only");
    Command::new("Xvfb").arg("-help").output().context("it needs Xvfb")?;
    let package = format!("tilehop-{window}");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "--package", &package]);
    ensure!(cargo.current_dir(env!("CARGO_MANIFEST_DIR")).status()?.success(), "it does not build");
    Ok(std::env::current_exe()?.with_file_name(package))
}

/// The whole life of a process that shows one frame, so a little more than the wait for that frame.
fn first_frame(name: String, binary: PathBuf) -> Result<Row> {
    let desktop = Desktop::start();
    let mut times = Vec::new();
    for _ in 0..9 {
        let (status, ns) = once(|| desktop.command(&binary).args(["--ticks", "0"]).status());
        ensure!(status?.success(), "{name} failed");
        times.push(ns);
    }

    // Long enough for the title to search for a run and show it; then a level is played.
    let game = desktop.launch(&mut desktop.command(&binary));
    game.xdotool("sleep 11 key Return sleep 0.2 key Return sleep 1 keydown Right sleep 2");
    let status = fs::read_to_string(format!("/proc/{}/status", game.id()))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
    let kibibytes: f64 = peak.trim().trim_end_matches(" kB").parse()?;
    let note = format!("at most {:.1} MB resident", kibibytes * 1024.0 / 1e6);
    Ok(Row::new(name, median(times)).note(note))
}

/// Random keys with sound, a new level each minute, and ten frames a second.
fn hour_of_play() -> Result<Row> {
    let folder = tempfile::tempdir()?;
    let levels = || tilehop_maps::CAMPAIGN.iter().flat_map(|world| world.levels);
    let finished: String = levels().map(|level| format!("[levels.{}]\n", level.id)).collect();
    fs::write(folder.path().join("save.toml"), format!("format = 1\n{finished}"))?;
    let mut game = Game::new(Host::new("bench"), ["--save-dir".as_ref(), folder.path()])?;
    let (mut main_loop, mut window) = (Loop::new(), Headless::new());
    window.listen(SAMPLE_RATE as usize / 10);
    let mut random = fastrand::Rng::with_seed(1);
    let mut play = |stints: usize, seconds: usize| -> Result<()> {
        for tenth in (0..stints).flat_map(|_| 0..10 * seconds) {
            let key = MOVES[random.usize(..MOVES.len())];
            match game.screen() {
                Screen::Level if tenth == 0 => {
                    MOVES.into_iter().for_each(|key| window.release(key));
                    tap(&mut window, &[Key::Escape, Key::Up, Key::Up, Key::Enter]);
                }
                Screen::Level if random.bool() => window.press(key),
                Screen::Level => window.release(key),
                Screen::Select => tap(&mut window, &[Key::Right, Key::Enter]),
                _ => window.tap(Key::Enter),
            }
            let _ = main_loop.advance(&mut game, &mut window, Duration::from_millis(100))?;
        }
        Ok(())
    };
    // Art and tunes are prepared when first needed, so every level is visited beforehand.
    play(levels().count() + 1, 4)?;
    let ((played, ns), growth) = peak_memory(|| once(|| play(60, 60)));
    played?;
    Ok(Row::new("hour-of-play", ns).memory(growth).note("the heap's peak above its start"))
}

fn tap(window: &mut Headless, keys: &[Key]) {
    keys.iter().for_each(|&key| window.tap(key));
}

/// From writing a 200×14 map to the frame that shows its verdict, at 60 frames a second.
fn save_to_verdict() -> Result<Row> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("level.map");
    fs::write(&path, "P\n#")?;
    let mut game = Game::new(Host::new("bench"), [&*path, "--save-dir".as_ref(), folder.path()])?;
    let (mut main_loop, mut window) = (Loop::new(), Headless::new());
    // The first frame prepares the art, which is no part of a reload.
    let _ = main_loop.step(&mut game, &mut window)?;
    let (mut waits, mut slowest_frame) = (Vec::new(), Duration::ZERO);
    for seed in 0..20 {
        let (stage, verdict) = match seed % 4 {
            3 => (tilehop_levelgen::broken(seed, 200), "Impossible"),
            _ => (tilehop_levelgen::course(seed, 200), "Finishable"),
        };
        let old = game.level().map(|(world, _)| world.stage().checksum());
        let text = tilehop_formats::write_map(&World::new(stage, Tuning::default())?);
        let saved = Instant::now();
        fs::write(&path, text)?;
        loop {
            let started = Instant::now();
            let _ = main_loop.step(&mut game, &mut window)?;
            slowest_frame = slowest_frame.max(started.elapsed());
            let reloaded = game.level().map(|(world, _)| world.stage().checksum()) != old;
            if reloaded && game.messages().any(|message| message.starts_with(verdict)) {
                break;
            }
            ensure!(saved.elapsed().as_secs() < 40, "level {seed} was never called {verdict}");
            sleep(FRAME.saturating_sub(started.elapsed()));
        }
        waits.push(saved.elapsed().as_nanos() as f64);
    }
    let worst = duration(waits.iter().copied().fold(0.0, f64::max));
    let slowest_frame = duration(slowest_frame.as_nanos() as f64);
    let note = format!("20 saves, worst {worst}; slowest frame meanwhile {slowest_frame}");
    Ok(Row::new("save-to-verdict", median(waits)).note(note))
}
