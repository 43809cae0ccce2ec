//! Numbers, the counted dialect and Mario's.

use tilehop_core::{Cell, Tuning};

use crate::support::*;

#[test]
fn a_grid_of_numbers_is_the_same_however_it_is_written() {
    let ways = [
        "0000\n0010\n1111",
        "0,0,0,0\n0,0,1,0\n1,1,1,1\n",
        "0, 0, 0, 0,\n0, 0, 1, 0,\n1, 1, 1, 1",
        "0;0;0;0\n\n0;0;1;0\n\n1;1;1;1",
        "sep=;\n0,0;0,0;0,0;0,0\n0,0;0,0;1,0;0,0\n1,0;1,0;1,0;1,0",
        "0\t0\t0\t0\n0\t0\t1\t0\n1\t1\t1\t1",
        "  0  0 0 0\n  0  0 1 0\n  1  1 1 1",
        "0|0|0|0\n0|0|1|0\n1|1|1|1",
        "\"0\",\"0\",\"0\",\"0\"\n\"0\",\"0\",\"1\",\"0\"\n\"1\",\"1\",\"1\",\"1\"",
        ",,,,\n,0,0,0,0,,\n,0,0,1,0,,\n,1,1,1,1,,\n,,,,",
        ",,,\n,,1,\n1,1,1,1",
        "0.0,0.0,0.0,0.0\n0.0,0.0,1.0e+00,0.0\n1.0,1.0,1.0,1.0",
        "-1,-1,-1,-1\n-1,-1,0,-1\n0,0,0,0",
        "private int[][] map = { // level 1\n  {0,0,0,0},\n  {0,0,1,0}, // row 2\n  {1,1,1,1}};",
        "int map[3][4] =\n{\n\t{0, 0, 0, 0},\n\t{0, 0, 1, 0},\n\t{1, 1, 1, 1},\n};",
        "−1,−1,−1,−1\n−1,−1,0,−1\n0,0,0,0",
        "[[0,0,0,0],[0,0,1,0],[1,1,1,1]]",
        "level = [\n    '0000',\n    '0010',\n    '1111',\n]",
        "{\"0000\",\n\"0010\",\n\"1111\"}",
    ];
    for text in ways {
        let level = read("level.txt", text);
        assert_eq!(drawn(&level), ".... P.#. ####", "{text}");
        assert!(
            codes(&level).iter().all(|&code| code == "guessed"),
            "{text}: {:?}",
            level.findings
        );
    }
}

#[test]
fn a_cell_is_found_again_in_its_line() {
    let level = read("a.csv", "\n{10, 0, 200},\n{1, 1, 1}");
    let source = level.locate(Cell::new(2, 0)).source.unwrap();
    assert_eq!((source.line, source.column, &source.text[source.span]), (2, 9, "200"));
    assert_noted(&level, "solid: 1, 10, 200, as nothing says");
}

#[test]
fn what_is_no_part_of_a_grid_of_numbers_is_named() {
    assert_refused(
        &read("a.csv", "Level 1\n0,0,0\n0,0,0\n1,1,1"),
        "unreadable",
        "line 1, column 1: \"Level 1\" looks like a title",
    );
    assert_refused(
        &read("a.csv", "a,b,c\n0,0,0\n1,1,1"),
        "unreadable",
        "looks like a title or a heading",
    );
    assert_refused(
        &read("a.csv", "0,1,2,3,4,5,6,7\n0,0,0,0,0,0,0,0\n1,1,1,1,1,1,1,1"),
        "unreadable",
        "column headings",
    );
    assert_refused(
        &read("a.csv", "0,0,0\n0,1.5,0\n1,1,1"),
        "unknown-tile",
        "line 2, column 3: \"1.5\"",
    );
    assert_refused(
        &read("a.csv", "0,0,0\n0,#VALUE!,0\n1,1,1"),
        "unknown-tile",
        "\"#VALUE!\" is not",
    );
    assert_refused(&read("a.csv", "0,0,0\n0,(1),0\n1,1,1"), "unknown-tile", "\"(1)\" is not");
    assert_refused(&read("a.csv", "0,0\n0,0"), "unreadable", "nothing in the grid is solid");
    assert_refused(&read("a.csv", "1,1\n1,1"), "no-start", "no room");
    assert!(codes(&read("a.csv", "0,0,0\n0,0\n1,1,1")).contains(&"ragged-row"));
}

#[test]
fn a_spreadsheet_may_hold_characters() {
    assert_eq!(drawn(&read("a.csv", ",,o,\nP,,,G\n#,#,#,#")), "..o. P..G ####");
}

#[test]
fn the_counted_dialect_has_its_games_start_and_tuning() {
    let text = "4\n9\nBCIc12BBB\nB       B\nBokaj\nBBBBBBBBB\n";
    let level = read("a.dat", text);
    assert_eq!(drawn(&level), "#?!###### #.....P.# #oE*J.... #########");
    assert_eq!(level.world.unwrap().tuning(), &Tuning::classic());
    let asked =
        loader(|options| options.tuning = Some("default".into())).load_text("a.dat", text).unwrap();
    assert_eq!(asked.into_world().unwrap().tuning(), &Tuning::default());
    assert_eq!(drawn(&read("a.dat", "2\n2\n0\u{A0}\n11")), "P. ##");
}

#[test]
fn a_counted_file_must_agree_with_its_counts() {
    assert_refused(&read("a.dat", "3\n4\nB  B\nBBBB"), "unreadable", "says 3 rows, but it has 2");
    assert_refused(&read("a.dat", "1\n4\nB  B\nBBBB"), "unreadable", "says 1 rows, but it has 2");
    assert_refused(
        &read("a.dat", "2\n3\nB  B\nBBB"),
        "unreadable",
        "says 3 columns, but this row has 4",
    );
}

#[test]
fn a_mario_level_starts_below_its_roof_and_ends_at_its_last_column() {
    let level =
        read("a.txt", "--------\nSSSSSSS-\nS-Q?o---\nS-------\nS--E%<>-\nS---|[]X\nXXXXXXXX");
    assert_eq!(drawn(&level), ".......G #######G #.??o..G #......G #..E=##G #P...### ########");
    assert_eq!(assumed(&level), ["goal", "tuning", "start"]);
    assert!(level.world.unwrap().stage().open_top());
}

#[test]
fn the_mario_framework_marks_its_own_start_and_finish() {
    let level = read("a.txt", "---1--\n-MK-F-\nXXXXXX");
    assert_eq!(drawn(&level), "....G. .PE.G. ######");
    assert_noted(&level, "winged");
    assert!(level.unmodelled_help.unwrap().contains("hidden blocks"));
}

#[test]
fn another_games_characters_are_not_taken_for_ours_or_marios() {
    for text in ["#--#\n#TT#\n#-H#\n#MM#\n####", "......\n.1.--X\n######", "bBb#..\n.M.#.G\nbbbbbb"]
    {
        assert_refused(&read("a.txt", text), "unreadable", "dialect is not recognised");
    }
}
