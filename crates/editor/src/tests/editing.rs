use serde_json::json;
use tilehop_core::Cell;
use tilehop_formats::Paint;

use super::{FLAT, editing};
use crate::panel::Panel;
use crate::view;

#[test]
fn a_map_keeps_its_comments_and_its_own_characters() {
    let text = "+++\n# mine\nname = 'A' # too\n\n[legend]\na = 'ice' # cold\n+++\nP..G\n#a##\n";
    let mut editor = editing(text);
    assert_eq!(editor.text, text);
    editor.paint("conveyor speed=-3", &[(2, 1)]);
    assert_eq!(
        editor.text,
        text.replace("cold\n", "cold\nB = \"conveyor speed=-3\"\n").replace("#a##", "#aB#")
    );
}

#[test]
fn a_level_in_another_format_is_converted() {
    let editor = editing("0,0,0,0\n0,0,0,0\n1,1,1,1\n");
    assert!(
        editor.text.ends_with("####\n") && editor.text.contains("not_modelled"),
        "{}",
        editor.text
    );
}

#[test]
fn the_start_is_moved_and_never_lost() {
    let mut editor = editing(FLAT);
    editor.paint("start", &[(2, 2), (4, 2)]);
    editor.paint("solid", &[(3, 2), (5, 2)]);
    assert!(editor.text.contains("\n...#P#G.\n"), "{}", editor.text);
    let cut = json!({"do": "resize", "columns": 3, "rows": 4, "at_left": false, "at_top": true});
    assert!(editor.attempt(cut).unwrap_err().contains("start"));
}

#[test]
fn every_paint_is_read_back_as_itself_and_has_a_picture() {
    let mut editor = editing(FLAT);
    let air = editor.picture.icon(Paint::default(), 32).clone();
    for paint in Paint::all().filter(|&it| it != Paint::default()) {
        editor.paint(&paint.to_string(), &[(3, 1)]);
        let reopened = editing(&editor.text);
        assert_eq!(reopened.sheet.paint_at(Cell::new(3, 1)), Some(paint));
        let icon = editor.picture.icon(paint, 32);
        assert!(
            *icon != air && (0..32 * 32).any(|at| icon.pixel(at % 32, at / 32) != icon.pixel(0, 0)),
            "{paint}"
        );
        editor.send(json!({"do": "undo"}));
    }
}

#[test]
fn a_half_made_level_is_still_drawn() {
    let (mut sound, mut half) = (editing(FLAT), editing(FLAT));
    half.paint("teleport id=a", &[(3, 0)]);
    assert!(half.level.world.is_none());
    half.send(json!({"do": "leave"}));
    let [sound, half] = [&mut sound, &mut half].map(view::draw);
    let changed = sound.pixels().iter().zip(half.pixels()).filter(|(a, b)| a != b).count();
    assert!((1..=48 * 48).contains(&changed), "{changed}");
}

#[test]
fn a_resize_moves_all_that_the_header_places() {
    let header = "caves = [[0, 0, 4, 2]]\nsign = [{ column = 3, row = 2, text = 'x' }]\n\
        [[saw]]\npath = [[3, 0.5]]\n[[object]]\nkind = 'Bat'\nat = [4, 1]\n\
        fields = { nest = { x = 3, y = 1 }, column = 7 }\n";
    let mut editor = editing(&FLAT.replacen("+++\n", &format!("+++\n{header}"), 1));
    editor.send(json!({"do": "resize", "columns": 7, "rows": 6, "at_left": true, "at_top": true}));
    let text = editor.text.replace(' ', "");
    for part in ["[[0,2,3,2]]", "column=2\nrow=4", "[[2,2.5]]", "at=[3,3]", "{x=2,y=3},column=7"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(editor.level.world.is_some());
}

#[test]
fn a_slider_replaces_its_rival_and_is_one_step_to_undo() {
    let text = FLAT.replacen("+++\n", "+++\n[tuning]\njumpSpeed = 20\n", 1);
    let mut editor = editing(&text);
    for value in [3.0, 2.5] {
        editor.send(json!({"do": "set", "target": "tuning", "key": "jump_height", "value": value}));
    }
    assert!(editor.text.contains("[tuning]\njump_height = 2.5\n+++"), "{}", editor.text);
    editor.send(json!({"do": "undo"}));
    assert_eq!(editor.text, text);
}

#[test]
fn teleporters_are_linked_in_pairs() {
    let mut editor = editing(FLAT);
    editor.paint("teleport", &[(2, 0), (5, 0)]);
    editor.send(json!({"do": "tool", "tool": "link"}));
    [2, 5, 3, 4].into_iter().for_each(|column| editor.drag(&[(column, 0)]));
    let stage = editor.level.world.as_ref().unwrap().stage();
    assert_eq!(stage.things().map(|it| it.1.id()).collect::<String>(), "abba");
}

#[test]
fn any_commands_leave_a_level_that_reopens_and_undoes_to_where_it_began() {
    let paints: Vec<_> = Paint::all().map(|it| it.to_string()).collect();
    let tools =
        ["paint", "box", "erase", "pick", "link", "platform", "flyer", "saw", "require", "sign"];
    let values =
        [json!(null), json!(-1e300), json!(3), json!(true), json!("\n+++\n\"'"), json!("sea")];
    let keys = ["name", "theme", "width", "text", "id", "gravity", "gravity_scale", "allow"];
    let targets = [json!("level"), json!("tuning"), json!("brush"), json!({"item": ["saw", 0]})];
    for seed in 0..30 {
        let (mut random, mut editor) = (fastrand::Rng::with_seed(seed), editing(FLAT));
        for _ in 0..150 {
            let (x, y, flag) = (random.i32(-50..700), random.i32(-50..500), random.bool());
            let command = match random.u8(0..24) {
                0..6 => json!({"do": "point", "x": x, "y": y}),
                6..11 => json!({"do": "press", "erase": x % 5 == 0}),
                11..14 => json!({"do": "release"}),
                14 | 15 => json!({"do": "tool", "tool": random.choice(tools)}),
                16 => json!({"do": "brush", "words": random.choice(&paints)}),
                17 => {
                    json!({"do": "set", "target": random.choice(&targets), "key": random.choice(keys), "value": random.choice(&values)})
                }
                18 => {
                    json!({"do": "resize", "columns": random.u8(0..14), "rows": random.u8(0..9), "at_left": flag, "at_top": x % 2 == 0})
                }
                19 => {
                    json!({"do": "remove", "table": random.choice(["saw", "require"]), "index": 0})
                }
                20 => json!({"do": "zoom", "steps": x % 4, "at": [x, y]}),
                21 => json!({"do": "pan", "x": x - 300, "y": y - 200}),
                _ => json!({"do": if flag { "undo" } else { "redo" }}),
            };
            // Some are refused, which is as it should be.
            let _ = editor.attempt(command);
            assert_eq!(editing(&editor.text).text, editor.text, "seed {seed}");
        }
        assert_eq!(view::draw(&mut editor).size(), (640, 480));
        assert!(serde_json::to_string(&Panel::of(&editor)).is_ok());
        while editor.history.can_undo() {
            editor.send(json!({"do": "undo"}));
        }
        assert_eq!(editor.text, FLAT, "seed {seed}");
    }
}
