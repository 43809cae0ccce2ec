//! Requirements, in each kind of file.

use tilehop_formats::{Level, Loader, requirement_text};

use crate::support::*;

fn required(level: &Level) -> Vec<String> {
    stage(level).requirements().iter().copied().map(requirement_text).collect()
}

fn map(table: &str) -> Level {
    read("a.map", &format!("+++\n[[require]]\n{table}\n+++\n....\nP..G\n####\n"))
}

#[test]
fn the_stored_map_has_its_requirements_and_converts_with_them() {
    let level = Loader::default().load(fixture("requirements-1.map")).unwrap().levels.remove(0);
    assert_eq!(required(&level), ["use = \"wall-jump\"", "touch = [2, 1]", "touch = [3, 0, 1, 2]"]);
    assert_converts(&level);
    let mirrored = stage(&level).mirrored();
    assert_eq!(requirement_text(mirrored.requirements()[2]), "touch = [1, 0, 1, 2]");
}

#[test]
fn a_requirement_leaves_stored_replays_valid() {
    let plain = read("a.map", "....\nP..G\n####\n");
    assert_eq!(stage(&map("use = 'Air Jump'")).checksum(), stage(&plain).checksum());
}

#[test]
fn a_bad_table_is_refused_at_its_line() {
    for (table, words) in [
        ("use = 'wall-jmup'", "did you mean \"wall-jump\"?"),
        ("use = 'fly'", "these can: dash, wall-jump"),
        ("", "needs `use` or `touch`"),
        ("use = 'dash'\ntouch = [1, 1]", "a [[require]] each"),
        ("touch = [1, 1, 1]", "[column, row, width, height]"),
        ("touch = [1, 1, 0, 1]", "a size of 1 or more"),
        ("touch = [4, 1]", "not all within the level"),
        ("touch = [-1, 1]", "not all within the level"),
        ("touch = [1, 1, 2147483647, 1]", "not all within the level"),
    ] {
        let level = map(table);
        assert_refused(&level, "unreadable", words);
        assert_eq!(level.findings[0].source.as_ref().map(|at| at.line), Some(2), "{table}");
    }
    let many: String = (0..300).map(|at| format!("[[require]]\ntouch = [{at}, 0]\n")).collect();
    let level = read("a.map", &format!("+++\n{many}+++\nP{}G", ".".repeat(300)));
    assert_refused(&level, "too-large", "more than 256 requirements");
}

#[test]
fn a_legend_adds_its_own_to_each_level() {
    let files = [
        ("legend.toml", "[[require]]\nuse = 'dash'"),
        ("a.map", "+++\n[[require]]\nuse = 'swim'\n+++\nP.G\n###"),
    ];
    assert_eq!(
        required(&Folder::with(&files).level("a.map")),
        ["use = \"swim\"", "use = \"dash\""]
    );
}

fn tiled(own: &str, object: &str, legend: &str) -> Level {
    let marks = r#"<object type="Player" x="0" y="16" width="16" height="16"/>
        <object type="Goal" x="80" y="16" width="16" height="16"/>"#;
    let body = own.to_owned()
        + &layer("Ground", "...... ...... 111111")
        + &objects("Things", &(marks.to_owned() + object));
    Folder::with(&[("a.tmx", &tmx((6, 3), &body)), ("legend.toml", legend)]).level("a.tmx")
}

#[test]
fn in_tiled_one_is_a_rectangle_or_a_property() {
    let drawn_by_hand = |class: &str, inside: &str| {
        format!(r#"<object type="{class}" x="31" y="-20" width="34" height="51">{inside}</object>"#)
    };
    let level = tiled("", &drawn_by_hand("Require", ""), "");
    assert_eq!(
        (required(&level), guessed(&level)),
        (vec!["touch = [2, 0, 2, 2]".to_owned()], vec![])
    );
    assert_eq!(drawn(&level), "...... P....G ######");
    assert_converts(&level);
    let named = tiled("", &drawn_by_hand("MustPass", ""), "[objects]\nMustPass = 'require'");
    assert_eq!(required(&named), required(&level));

    let used = |word| tiled("", &drawn_by_hand("require", &properties(&[("use", word)])), "");
    assert_eq!(required(&used("stomp")), ["use = \"stomp\""]);
    assert_refused(&used("stmop"), "unreadable", "cannot be required");
    let own = tiled(&properties(&[("require", "dash, ladder")]), "", "");
    assert_eq!(required(&own), ["use = \"dash\"", "use = \"ladder\""]);
}

#[test]
fn another_games_requirement_is_not_taken_for_ours() {
    let theirs = format!(
        r#"<object type="Requirement" x="32" y="0" width="16" height="16">{}</object>"#,
        properties(&[("stars", "3")])
    );
    let level = tiled(&properties(&[("require", "red key")]), &theirs, "");
    assert_eq!((required(&level), guessed(&level).len()), (vec![], 2));
}
