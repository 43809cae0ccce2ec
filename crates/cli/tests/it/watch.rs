//! `validate --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::levels::*;
use crate::project::Project;

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(project: &Project, line: &str) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = project.command(line);
        let child =
            command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { child: child.unwrap(), lines }
    }

    /// Reads to the end of a round that has `text`, and returns that round.
    #[track_caller]
    fn until(&self, text: &str) -> String {
        let mut round = String::new();
        loop {
            let line = self.lines.recv_timeout(Duration::from_secs(60));
            let line =
                line.unwrap_or_else(|_| panic!("{text:?} never came; the last was:\n{round}"));
            match line.starts_with("watching") {
                true if round.contains(text) => return round,
                true => round.clear(),
                false => round += &format!("{line}\n"),
            }
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn each_kind_of_save_is_checked_again() {
    let project = Project::new(&[("maps/a.map", WALL), ("maps/b.map", FLAT), ("feel.toml", "")]);
    let watching = Watching::start(&project, "validate maps --watch --tuning feel.toml --out out");
    watching.until("2 levels: 2 finishable");

    project.write("maps/a.map", FAULTY);
    let round = watching.until("2 levels: 1 finishable, 1 invalid");
    assert!(round.contains("many-starts") && !round.contains("b.map"), "{round}");

    project.write("new", WALL);
    fs::rename(project.path("new"), project.path("maps/a.map")).unwrap();
    watching.until("finishable maps/a.map");

    project.write("feel.toml", "jump_height = ");
    watching.until("error: bad tuning feel.toml");
    project.write("feel.toml", "jump_height = 2");
    watching.until("impossible maps/a.map");

    project.write("maps/more/c.map", SANDBOX);
    watching.until("3 levels");
    fs::remove_file(project.path("maps/a.map")).unwrap();
    watching.until("2 levels: 1 finishable, 1 no-goal");
    assert!(!project.read("out/index.html").contains("a.map"));
}

#[test]
fn a_legend_beside_the_level_is_watched_even_while_it_is_broken() {
    let project = Project::new(&[("a.txt", "P.G\nxxx\n"), ("legend.toml", "[[[")]);
    let watching = Watching::start(&project, "validate a.txt --watch");
    watching.until("bad legend");
    project.write("legend.toml", "[characters]\nx = \"solid\"\n");
    watching.until("finishable a.txt");
    project.write("legend.toml", "[[[[");
    watching.until("bad legend");
}

#[test]
fn a_slow_level_holds_up_no_other_and_is_not_begun_again_by_their_saves() {
    // Its 400 rooms take many times as long as a first look.
    let slow = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../cases/worlds/large.map"
    ));
    let project = Project::new(&[("maps/a.map", &slow.unwrap()), ("maps/b.map", FLAT)]);
    let watching = Watching::start(&project, "validate maps --watch --jobs 1 --budget 600");
    let round = watching.until("still checking: maps/a.map");
    assert!(round.contains("finishable maps/b.map"), "{round}");

    project.write("maps/b.map", SEALED);
    let round = watching.until("impossible maps/b.map");
    assert!(round.contains("still checking: maps/a.map"), "{round}");
    project.write("maps/a.map", FLAT);
    assert!(!watching.until("2 levels: 1 finishable, 1 impossible").contains("still checking"));
}
