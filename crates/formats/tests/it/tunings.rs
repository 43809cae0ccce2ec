//! Tuning files, presets and settings, and which wins.

use tilehop_core::{Tuning, TuningValue, World};
use tilehop_formats::{Loader, Options, parse_tuning};

use crate::support::*;

fn value(world: &World, key: &str) -> Option<TuningValue> {
    world.tuning().get(key)
}

#[test]
fn the_file_then_the_map_then_the_settings() {
    let folder = Folder::with(&[(
        "t.toml",
        "preset = \"classic\"\nrun_speed = 5\njump_height = 2\nair_jumps = 1",
    )]);
    let loader = loader(|options| {
        options.tuning = Some(folder.path("t.toml").to_string_lossy().into());
        options.set = vec!["air_jumps=7".into(), "Air-Jumps = 3".into()];
    });
    let file = loader
        .load_text("a.map", "+++\n[tuning]\njump_height = 6\nair_jumps = 2\n+++\nP\n#")
        .unwrap();
    assert_eq!(file.files, [folder.path("t.toml")]);
    let world = file.into_world().unwrap();
    let values =
        ["tick_rate", "run_speed", "jump_height", "air_jumps"].map(|key| value(&world, key));
    assert_eq!(values, [50, 5, 6, 3].map(|number| Some(number.into())));
}

#[test]
fn keys_may_be_spelled_loosely_or_stand_under_a_heading() {
    let expected = Tuning::default().to_builder().set("jump_height", 3).unwrap().build().unwrap();
    for text in ["jump_height = 3", "JumpHeight = 3.0", "[tuning]\njump-height = \"3\""] {
        assert_eq!(parse_tuning(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_bad_tuning_names_the_key_and_what_is_allowed() {
    let cases = [
        (
            "\njump_hight = 3",
            "line 2, column 1: unknown tuning key \"jump_hight\"; the keys are tick_rate",
        ),
        ("tick_rate = 1000", "tick_rate must be a whole number from 30 to 120"),
        ("gravity = nan", "gravity must be from"),
        ("run_speed = \"fast\"", "run_speed must be from 0.5 to 60 tiles a second, not \"fast\""),
        ("wall_jump = 1", "true or false"),
        ("gravity = 50\ntime_to_apex = 0.4", "not both"),
        ("width = 1\nWidth = 2", "given twice"),
        ("jump_height = 60\ntime_to_apex = 0.05", "give a gravity of"),
        ("preset = \"fancy\"", "\"default\" or \"classic\""),
        ("format = 2", "newer"),
    ];
    for (text, words) in cases {
        let message = parse_tuning(text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_bad_option_is_a_bad_call() {
    let fails = |change: &dyn Fn(&mut Options), words: &str| {
        let mut options = Options::default();
        change(&mut options);
        let message = Loader::new(&options).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    };
    fails(&|options| options.set.push("jump_height".into()), "KEY=VALUE");
    fails(&|options| options.set.push("jump_height=-1".into()), "from 0 to 64");
    fails(&|options| options.tuning = Some("nowhere.toml".into()), "cannot open nowhere.toml");
    fails(&|options| options.legend = Some("nowhere.toml".into()), "cannot open nowhere.toml");
}

#[test]
fn retuning_equals_loading_afresh_even_where_the_first_tuning_did_not_fit() {
    let text = "+++\n[tuning]\nrun_speed = 4\n+++\n###\n.P.\n###";
    let (tall, low) = (
        Loader::default().with_setting("height", 2.0).unwrap(),
        Loader::default().with_setting("height", 0.5).unwrap(),
    );
    let level = tall.load_text("a.map", text).unwrap().levels.remove(0);
    assert_refused(&level, "start-in-solid", "");
    let (retuned, fresh) =
        (low.retune(&level).unwrap(), low.load_text("a.map", text).unwrap().into_world().unwrap());
    assert_eq!((retuned.stage(), retuned.tuning()), (fresh.stage(), fresh.tuning()));
    assert_eq!(tall.retune(&read("a.map", text)).unwrap_err().code.as_str(), "start-in-solid");
    assert_eq!(low.retune(&read("a.map", "P%")).unwrap_err().code.as_str(), "unknown-tile");
}
