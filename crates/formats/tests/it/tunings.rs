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
            "line 2, column 1: unknown tuning key \"jump_hight\"; did you mean jump_height?",
        ),
        ("bounciness = 3", "the keys are tick_rate"),
        ("run_speed = 150", "if it is in pixels, write run_speed = \"150 px/s\""),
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

#[test]
fn units_become_tiles_and_seconds() {
    for (key, written, plain) in [
        ("width", "12 px", 0.75),
        ("width", "0.5 tiles", 0.5),
        ("run_speed", "300 px/s", 18.75),
        ("run_speed", "2.5px / Frame", 7.8125),
        ("gravity", "1000 px/s^2", 62.5),
        ("fall_gravity", "1000 px/s²", 62.5),
        ("gravity", "0.5 px/frame^2", 78.125),
        ("coyote_time", "6 frames", 0.12),
        ("dash_time", "100 ms", 0.1),
    ] {
        // The tile size and the tick rate count wherever they stand.
        let text = format!("{key} = {written:?}\ntile_size = 16\ntick_rate = 50");
        assert_eq!(parse_tuning(&text).unwrap().get(key), Some(plain.into()), "{text}");
    }
}

#[test]
fn units_that_do_not_fit_are_refused() {
    for (text, words) in [
        ("jump_height = '3 px/s'", "jump_height may be in px or tiles, not \"3 px/s\""),
        ("gravity = '3 px/s'", "px/s^2"),
        ("coyote_time = '3 px'", "frames, ms or s"),
        ("run_speed = '3 furlongs'", "px/frame"),
        ("dashes = '3 frames'", "a whole number"),
        ("run_speed = '2,5 px/frame'", "run_speed must be"),
        ("\nwidth = '12 px'", "line 2, column 1: width = \"12 px\": nothing says how many pixels"),
        ("tile_size = 8\nwidth = '800 px'", "line 2, column 1: width = \"800 px\": width must be"),
        ("tile_size = 0", "tile_size must be from 1"),
        ("jump_height = 3\njump_speed = 20", "give jump_height or jump_speed, not both"),
    ] {
        let error = parse_tuning(text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn pixels_are_the_levels_own_unless_a_tile_size_is_given() {
    let folder = Folder::with(&[("t.toml", "\njump_height = '48 px'")]);
    let with = |set: &[&str]| {
        loader(|options| {
            options.tuning = Some(folder.path("t.toml").to_string_lossy().into());
            options.set = set.iter().map(|&setting| setting.into()).collect();
        })
    };
    let tiled = tmx((1, 2), &(tileset("") + &layer("Ground", ". 1")));
    let level = with(&[]).load_text("a.tmx", &tiled).unwrap().levels.remove(0);
    assert_eq!(value(level.world.as_ref().unwrap(), "jump_height"), Some(3.into()));
    let small = with(&["tile_size=8", "run_speed=\"80 px/s\""]).retune(&level).unwrap();
    assert_eq!(
        ["jump_height", "run_speed"].map(|key| value(&small, key)),
        [6, 10].map(|n| Some(n.into()))
    );
    let text = with(&[]).load_text("a.map", "P\n#").unwrap().levels.remove(0);
    assert_refused(&text, "unreadable", ", line 2: jump_height = \"48 px\": nothing says");
}

#[test]
fn a_legends_tuning_gives_way_to_the_option_and_to_the_level() {
    let folder = Folder::with(&[
        ("legend.toml", "[tuning]\ndashes = 1\njump_speed = 20\nhealth = 3"),
        ("a.map", "+++\n[tuning]\njump_height = 2\nhealth = 2\n+++\nP\n#"),
    ]);
    let values = |loader: Loader| {
        let world = loader.load(folder.path("a.map")).unwrap().into_world().unwrap();
        ["dashes", "jump_speed", "health"].map(|key| value(&world, key))
    };
    assert_eq!(values(Loader::default()), [Some(1.into()), None, Some(2.into())]);
    let chosen = loader(|options| options.tuning = Some("default".into()));
    assert_eq!(values(chosen), [Some(0.into()), None, Some(2.into())]);
}

#[test]
fn every_key_survives_convert() {
    for key in Tuning::KEYS {
        let value = match key.unit {
            tilehop_core::TuningUnit::Flag => "true".to_owned(),
            _ => key.min.max(1.0).min(key.max).to_string(),
        };
        let loader = loader(|options| options.set = vec![format!("{}={value}", key.name)]);
        let level = loader.load_text("a.map", "...\n.P.\n###").unwrap().levels.remove(0);
        let again = read("b.map", &level.to_map().unwrap());
        assert_eq!(again.world.unwrap().tuning(), level.world.unwrap().tuning(), "{}", key.name);
    }
}
