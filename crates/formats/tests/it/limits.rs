//! Small files that ask for much are refused from what they declare, before anything is built.

use serde_json::json;
use tilehop_formats::limits::MAX_FILE_BYTES;

use crate::support::*;

#[track_caller]
fn assert_too_large(text: &str, words: &str) {
    assert_refused(&read("a.map", text), "too-large", words);
}

#[test]
fn text_grids() {
    let widest = format!("P{}", ".".repeat(65_535));
    assert_eq!(read("a.map", &widest).size, (65_536, 1));
    assert_too_large(&format!("{widest}."), "65537 by 1");
    assert_too_large(&format!("{widest}{}", "\n#".repeat(300)), "16000000 in all");
    assert_too_large(&"#\n".repeat(65_537), "rows");
    assert_too_large(&"1,1\n".repeat(65_537), "rows");
    assert_too_large("2000000000\n2000000000\nBB", "a side");
    assert_too_large("99999999999999999999999\n3\nBB", "a side");
}

#[test]
fn editors_grids() {
    assert_too_large(&tmx((60_000, 60_000), ""), "in all");
    assert_too_large(&tmx((1, 1), r#"<layer width="4000000000" height="9"/>"#), "a side");
    assert_too_large(
        &tmx((4000, 4000), &r#"<layer><data encoding="base64"/></layer>"#.repeat(7)),
        "in all its layers",
    );
    let far = r#"<layer name="Ground"><data encoding="csv"><chunk x="-2000000000" width="1" height="1">1</chunk><chunk x="2000000000" width="1" height="1">1</chunk></data></layer>"#;
    assert_too_large(&tmx((1, 1), far).replace("<map ", "<map infinite=\"1\" "), "a side");
    let level = |x: i64| json!({"identifier": "A", "worldX": x, "worldY": x, "pxWid": 60_000, "pxHei": 60_000});
    assert_too_large(
        &json!({"defs": {}, "worldLayout": "Free", "levels": [level(0), level(50_000)]})
            .to_string(),
        "in all",
    );
}

#[test]
fn nesting() {
    let nested = |depth: usize| {
        tmx(
            (1, 2),
            &format!(
                "{}{}{}",
                "<group>".repeat(depth),
                layer("Ground", ". 1"),
                "</group>".repeat(depth)
            ),
        )
    };
    assert_eq!(drawn(&read("a.tmx", &nested(61))), "P #");
    assert_too_large(&nested(100_000), "nested more than 64");
    assert_too_large(&format!("{{\"layers\": {}", "[".repeat(100_000)), "nested more than 64");
    assert_too_large(&format!("+++\nallow = {}\n+++\nP", "[".repeat(100_000)), "");
}

#[test]
fn what_a_parser_or_a_reference_would_multiply() {
    assert_too_large(
        &format!("{{\"tilewidth\": 1, \"layers\": [{}{{}}]}}", "{},".repeat(200_000)),
        "JSON objects",
    );
    assert_too_large(
        &format!("{{\"tilewidth\": 1, \"layers\": [{}[]]}}", "[],".repeat(200_000)),
        "JSON objects",
    );
    assert_too_large(&tmx((1, 1), &"<layer/>".repeat(500_001)), "XML elements");
    assert_too_large(&format!("1,1{}1,1", "\n".repeat(1_000_001)), "lines");
    assert_too_large(&format!("<map {}/>", "a=\"\" ".repeat(200)), "attributes in one tag");
    assert_refused(
        &read("a.tmx", "<!DOCTYPE map [<!ENTITY a \"b\">]><map/>"),
        "unreadable",
        "entities",
    );
}

#[test]
fn files_and_the_files_that_they_refer_to() {
    let folder = Folder::with(&[("a.tmx", &tmx((1, 1), r#"<tileset source="big"/>"#))]);
    std::fs::File::create(folder.path("big")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert_refused(&folder.level("big"), "too-large", "64 MiB");
    assert_refused(&folder.level("a.tmx"), "too-large", "tileset \"big\"");
}
