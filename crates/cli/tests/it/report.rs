//! `validate --out`.

use std::fs;

use serde_json::json;
use tilehop_runtime::{Color, Image};

use crate::levels::*;
use crate::project::{Project, assert_has, each};

#[test]
fn levels_of_one_name_keep_their_own_files_whatever_the_jobs() {
    let project = Project::new(&[
        ("a/x.map", FLAT),
        ("b/x.map", WALL),
        ("c/b/x.map", PIT),
        ("c/y.map", FLAT),
    ]);
    let levels = &project.json("validate a b c --out one --jobs 1", 1)["levels"];
    let names = ["a-x", "b-x", "b-x-2", "y"];
    assert_eq!(each(levels, "replay"), json!(names.map(|name| format!("one/{name}.replay"))));
    project.run("validate a b c --out four --jobs 4", 1);
    for entry in fs::read_dir(project.path("one")).unwrap().map(Result::unwrap) {
        let twin = project.path("four").join(entry.file_name());
        if entry.path().extension().is_some() {
            assert!(
                fs::read(entry.path()).unwrap() == fs::read(&twin).unwrap(),
                "{twin:?} differs"
            );
        }
    }
}

#[test]
fn the_page_has_the_worst_first_and_keeps_markup_as_text() {
    let named = with_header(r#"name = "<script>alert('&')</script>""#, FLAT);
    let project = Project::new(&[
        ("1 & é.map", &named),
        ("2.map", PIT),
        ("3.map", SEALED),
        ("4.map", FAULTY),
    ]);
    project.run("validate . --out out", 1);
    let page = project.read("out/index.html");
    let places = ["4.map", "3.map", "2.map", "1 &amp; é.map"].map(|name| page.find(name).unwrap());
    assert!(places.is_sorted(), "{page}");
    assert!(!page.contains("<script"));
    assert_has(&page, "&lt;script&gt;alert(&#x27;&amp;&#x27;)&lt;/script&gt;");
    for (link, file) in [("1___%C3%A9.png", "1___é.png"), ("2.trap1.replay", "2.trap1.replay")] {
        assert_has(&page, &format!("href=\"{link}\""));
        assert!(project.path("out").join(file).is_file());
    }
}

#[test]
fn the_picture_marks_what_was_found_where_it_is() {
    let project = Project::new(&[("sealed.map", SEALED), ("pit.map", PIT)]);
    project.run("validate . --out out", 1);
    let has = |name: &str, colour: Color, columns: [u32; 2], rows: [u32; 2]| {
        let picture = Image::load(project.path(name)).unwrap();
        let pixels = |[from, to]: [u32; 2]| 32 * from..32 * to;
        pixels(columns)
            .any(|x| pixels(rows).any(|y| picture.pixel(x, y) & 0xff_ffff == colour.rgb()))
    };
    assert!(has("out/sealed.png", Color::ORANGE, [7, 8], [0, 1]), "the lost coin's frame");
    assert!(has("out/sealed.png", Color::RED, [4, 5], [0, 1]), "the closest cell's frame");
    assert!(has("out/pit.png", Color::RED, [5, 8], [7, 8]), "the way into the trap");
    assert!(!has("out/pit.png", Color::RED, [0, 4], [7, 12]));
}

#[test]
fn a_new_report_drops_what_is_no_longer_true() {
    let project = Project::new(&[("a.map", PIT), ("out/notes.txt", "mine")]);
    project.run("validate a.map --out out", 1);
    assert!(project.path("out/a.trap1.replay").exists());
    project.write("a.map", SEALED);
    project.run("validate a.map --out out", 1);
    assert!(!project.path("out/a.trap1.replay").exists() && !project.path("out/a.replay").exists());
    assert_eq!(project.read("out/notes.txt"), "mine");
}

#[test]
fn a_file_that_is_not_ours_is_never_replaced() {
    for name in ["a.png", "a.replay", "index.html"] {
        let project = Project::new(&[("a.map", FLAT), (name, "mine")]);
        for _ in 0..2 {
            assert_has(&project.run("validate a.map --out .", 2).err, name);
            assert_eq!(project.read(name), "mine");
        }
    }
}
