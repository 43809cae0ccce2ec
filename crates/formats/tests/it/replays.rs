//! Replays, typed and recorded.

use tilehop_core::{Buttons, Script, Status, World};
use tilehop_formats::{Mismatch, Replay, parse};

fn world(text: &str) -> World {
    parse(text).unwrap()
}

const LONG: &str = "P.............................G\n###############################";

fn recorded() -> String {
    Replay::record(&world(LONG), Script::new().then(10, Buttons::NONE).then(400, Buttons::RIGHT))
        .to_string()
}

#[test]
fn counts_and_buttons_alone_are_a_replay() {
    let expected = Script::new()
        .then(30, Buttons::RIGHT)
        .then(12, Buttons::RIGHT | Buttons::JUMP)
        .then(60, Buttons::NONE);
    for text in [
        "30 right\n12 right jump\n60",
        "# go\n\n 30\tRight # now\n12,JUMP,right,\n0 left\n60\n",
        "30;right\n12 right+jump\n60",
    ] {
        assert_eq!(Replay::parse(text).unwrap().script(), &expected, "{text}");
    }
}

#[test]
fn a_bad_line_is_named() {
    let cases = [
        (
            "30 rigth",
            "line 1, column 4: expected left, right, up, down, jump, dash, run or action1 to action4, not \"rigth\"",
        ),
        ("My run\n30", "a title"),
        ("-3 left", "a count of ticks"),
        ("99999999999999999999 left", "longer than"),
        ("9000000\n9000000", "line 2"),
        ("format 2\nwhatever", "newer"),
        ("stage xyz", "a hash"),
        ("physics 1 2", "the end of the line"),
        ("check 5 aa\ncheck 5 aa", "in order"),
    ];
    for (text, words) in cases {
        let message = Replay::parse(text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_recording_reads_back_and_stops_at_the_win() {
    let replay = Replay::parse(&recorded()).unwrap();
    assert_eq!(replay.to_string(), recorded());
    let mut ticks = Vec::new();
    let playback = replay.verify_with(&world(LONG), |tick, _| ticks.push(tick)).unwrap();
    assert_eq!(playback.state.status(), Status::Won);
    assert!(playback.ticks < 410 && ticks.into_iter().eq(1..=playback.ticks));
}

#[test]
fn what_differs_is_named() {
    let verify =
        |text: &str, level: &str| Replay::parse(text).unwrap().verify(&world(level)).map(drop);
    let (other_stage, slower) = (LONG.replacen('.', "o", 1), "+++\n[tuning]\nrun_speed = 5\n+++\n");
    assert_eq!(verify(&recorded(), &other_stage), Err(Mismatch::Stage));
    assert_eq!(verify(&recorded(), &format!("{slower}{LONG}")), Err(Mismatch::Tuning));
    assert_eq!(
        verify(&recorded(), &format!("{slower}{other_stage}")),
        Err(Mismatch::StageAndTuning)
    );
    assert_eq!(
        verify(&recorded().replace("400 right", "70 right\n5\n325 right"), LONG),
        Err(Mismatch::Checksum { tick: 120 })
    );
    assert_eq!(
        verify(&recorded().replace("400 right", "60 right"), LONG),
        Err(Mismatch::Checksum { tick: 120 })
    );
    assert_eq!(
        verify(&recorded().replace("physics 1", "physics 900"), LONG),
        Err(Mismatch::NewerPhysics(900))
    );
}

#[test]
fn older_physics_still_plays_with_a_warning() {
    let replay =
        Replay::parse(&recorded().replace("physics 1", "physics 0").replace("\n10\n", "\n25\n"))
            .unwrap();
    assert!(replay.warning().unwrap().contains("older"));
    assert_eq!(replay.verify(&world(LONG)).unwrap().state.status(), Status::Won);
    assert_eq!(Replay::parse(&recorded()).unwrap().warning(), None);
}

#[test]
fn every_button_is_read_and_written() {
    let replay = Replay::parse("3 Dash right\n2 run action1 action2 action3 ACTION4").unwrap();
    let text = replay.to_string();
    assert!(text.ends_with("\n3 right dash\n2 run action1 action2 action3 action4\n"), "{text}");
    assert_eq!(Replay::parse(&text).unwrap(), replay);
}
