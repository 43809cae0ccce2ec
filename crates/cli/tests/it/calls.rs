//! What all subcommands share.

use std::process::Stdio;

use crate::levels::{FLAT, SEALED};
use crate::project::{Project, assert_has};

const SUBCOMMANDS: [&str; 7] =
    ["validate", "compare", "margin", "inspect", "convert", "replay", "completions"];

#[test]
fn a_bad_call_exits_with_2_and_names_the_cause() {
    let project = Project::new(&[
        ("a.map", FLAT),
        ("empty/notes.md", "no level here"),
        ("slow.toml", "run_sped = 3"),
        ("broken.toml", "[[["),
        ("bad.replay", "12 rihgt"),
    ]);
    for (line, cause) in [
        ("validate", "<PATH>"),
        ("validate a.map --fast", "--fast"),
        ("validate a.map missing.map", "missing.map"),
        ("validate empty", "no level in empty"),
        ("validate a.map --tuning slow.toml", "run_sped"),
        ("validate a.map --tuning gone.toml", "gone.toml"),
        ("validate a.map --legend broken.toml", "broken.toml"),
        ("validate a.map --set jump_height=900", "jump_height"),
        ("validate a.map --level Cave", "Cave"),
        ("validate a.map --budget=-1", "seconds"),
        ("validate a.map --budget NaN", "seconds"),
        ("validate a.map --jobs 0", "--jobs"),
        ("validate a.map --out a.map", "cannot write a.map"),
        ("validate gone.map --watch", "gone.map"),
        ("compare a.map", "--against"),
        ("compare a.map --against slow.toml", "run_sped"),
        ("margin a.map --key jump", "jump_height"),
        ("inspect empty", "folder"),
        ("convert a.map a.map", "itself"),
        ("convert a.map a.tmx", ".map"),
        ("replay a.map gone.replay", "gone.replay"),
        ("replay a.map bad.replay", "rihgt"),
        ("completions cobol", "bash"),
    ] {
        let printed = project.run(line, 2);
        assert_has(&printed.err, cause);
        assert_eq!(printed.out, "", "{line}");
    }
}

#[test]
fn there_is_help_with_examples_a_version_and_completions() {
    let project = Project::new(&[]);
    assert_eq!(project.run("--version", 0).out, format!("tilehop {}\n", env!("CARGO_PKG_VERSION")));
    assert_has(&project.run("--help", 0).out, "Exit status:");
    for subcommand in SUBCOMMANDS {
        let help = project.run(&format!("{subcommand} --help"), 0).out;
        assert_has(help.split_once("Examples:").unwrap().1, &format!("tilehop {subcommand} "));
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&project.run(&format!("completions {shell}"), 0).out, "deny-warnings");
    }
}

#[test]
fn every_example_in_the_help_parses() {
    let command = tilehop_cli::command();
    let helps = command.get_subcommands().chain([&command]).filter_map(|one| one.get_after_help());
    let helps: String = helps.map(|help| format!("{help}\n")).collect();
    let examples: Vec<&str> = helps.lines().filter(|line| line.starts_with("  tilehop ")).collect();
    assert!(examples.len() > 10);
    for example in examples {
        let line = example.trim().split("  ").next().unwrap().split(" > ").next().unwrap();
        tilehop_cli::command().try_get_matches_from(line.split(' ')).unwrap();
    }
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let project = Project::new(&[("a.map", FLAT), ("b.map", SEALED), ("wait.replay", "5000")]);
    for (line, status) in [
        ("validate a.map", 0),
        ("validate b.map --format json", 1),
        ("validate a.map --watch", 0),
        ("compare a.map --against classic", 0),
        ("inspect a.map", 0),
        ("replay a.map wait.replay --trace --expect-win", 1),
        ("completions bash", 0),
        ("validate gone.map", 2),
    ] {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let ended = project.command(line).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn results_that_cannot_be_printed_are_an_error() {
    let project = Project::new(&[("a.map", FLAT)]);
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = project.command("validate a.map").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&output.stderr), "cannot print");
}

#[cfg(unix)]
#[test]
fn no_command_lets_a_file_steer_the_terminal() {
    let name = "levels/\u{1b}]0;a\u{7}\u{9b}\u{202e}\n::error::b";
    let project = Project::new(&[
        (&format!("{name}.map"), SEALED),
        (&format!("{name}2.map"), "P\u{1b}[2J\u{9b}\u{202e}G\n#######\n"),
    ]);
    for line in [
        "validate levels",
        "validate levels --format github",
        "validate levels --format json",
        "compare levels --against classic",
        "margin levels --key wall_jump",
    ] {
        // Otherwise escape sequences would be stripped along with our own colours.
        let mut command = project.command(line);
        let output = command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_has(&text, "]0;a");
        for raw in ["\u{1b}]", "\u{1b}[2J", "\u{7}", "\u{9b}", "\u{202e}", "\n::error::b"] {
            assert!(!text.contains(raw), "{line} printed {raw:?}");
        }
    }
}
