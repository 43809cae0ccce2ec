//! Saves, as the running game treats them.

use crate::rig::{Folder, HOST};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tilehop_core::seam::{App, InputEvent, Key};
use tilehop_game::{Game, Screen};

const VICTIM: &str = "TILEHOP_SAVE_FOR_EVER_IN";

#[test]
fn a_damaged_save_is_announced_and_the_game_goes_on() {
    let mut rig = Folder::with(&[("save.toml", "format = 1\n[opti")]).start("");
    rig.run(1);
    rig.photograph("damaged-save");
    assert!(rig.messages().contains("save.damaged-1.toml"), "{}", rig.messages());
    rig.tap(&[Key::Enter]);
    rig.until_screen(Screen::Level);
    assert_eq!(rig.folder.read("save.damaged-1.toml"), "format = 1\n[opti");
}

/// The test runs itself again as the game to be killed.
#[test]
#[ignore = "starts and kills 200 processes"]
fn a_game_killed_while_it_saves_leaves_the_old_save_or_the_new() {
    if let Ok(folder) = std::env::var(VICTIM) {
        return toggle_an_option_for_ever(&folder);
    }
    let levels: String = (0..60).map(|id| format!("[levels.x{id}]\ncoins = {id}\n")).collect();
    let folder = Folder::with(&[("save.toml", &format!("format = 1\n{levels}"))]);
    let mut rig = folder.start("");
    let whole = [(); 2].map(|()| (rig.tap(&[Key::F11]), folder.read("save.toml")).1);
    assert!(whole[0] != whole[1] && whole[0].contains("x59"));

    let mut random = fastrand::Rng::with_seed(3);
    let (mut found, mut caught_mid_write) = ([0; 2], 0);
    for _ in 0..200 {
        let mut game = Command::new(std::env::current_exe().unwrap())
            .args(["--ignored", "--nocapture", "killed_while_it_saves"])
            .env(VICTIM, folder.path(""))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut said = BufReader::new(game.stderr.take().unwrap()).lines();
        assert_eq!(said.next().unwrap().unwrap(), "saving");
        std::thread::sleep(Duration::from_micros(random.u64(..5000)));
        game.kill().unwrap();
        game.wait().unwrap();
        let text = folder.read("save.toml");
        found[whole.iter().position(|save| *save == text).expect("a whole save")] += 1;
        caught_mid_write += u32::from(folder.path("save.new").exists());
    }
    assert!(found[0] > 0 && found[1] > 0 && caught_mid_write > 0, "{found:?} {caught_mid_write}");
}

fn toggle_an_option_for_ever(folder: &str) {
    let mut game = Game::new(HOST, ["--save-dir", folder]).unwrap();
    game.event(InputEvent::Press(Key::F11.into()));
    assert_eq!(game.messages().count(), 0);
    eprintln!("saving");
    // Not quite for ever, in case the test that should kill it has failed.
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(20) {
        game.event(InputEvent::Press(Key::F11.into()));
    }
}
