//! Where a Tiled object's class and properties come from.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tilehop_core::Field;

use crate::support::*;

/// Each of the object, its template, its tile and its class says a property in some of 16 ways, and
/// says who it is. The class is given by each of the first three in turn, and by all.
fn project() -> Folder {
    let says = |who: &str, bit: u32| -> Vec<_> {
        (1..16)
            .filter(|ways| ways >> bit & 1 == 1)
            .map(|ways| (format!("p{ways}"), who.to_owned()))
            .collect()
    };
    let xml = |who, bit| {
        let pairs = says(who, bit);
        properties(&pairs.iter().map(|(name, who)| (&**name, &**who)).collect::<Vec<_>>())
    };
    let class = |name: &str| {
        let member =
            |(key, who)| format!(r#"<property name="{key}" type="string" default="{who}"/>"#);
        let members: String = says(name, 3).into_iter().map(member).collect();
        format!(r#"<objecttype name="{name}">{members}</objecttype>"#)
    };
    let classes = ["OfObject", "OfTemplate", "OfTile"].map(class).concat();
    let tiles =
        format!(r#"<tile id="0">{0}</tile><tile id="1" type="OfTile">{0}</tile>"#, xml("tile", 2));
    let tileset = format!(
        r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="2" columns="0">{tiles}</tileset>"#
    );
    let folder = Folder::with(&[
        ("t.tsx", &tileset),
        ("tiled/objecttypes.xml", &format!("<objecttypes>{classes}</objecttypes>")),
        ("a.tiled-project", r#"{"folders": ["."], "objectTypesFile": "tiled/objecttypes.xml"}"#),
        ("legend.toml", "[layers]\nThings = 'object'"),
    ]);
    let mut all = String::new();
    for ways in 1..8 {
        let given = |bit: u32, class| if ways >> bit & 1 == 1 { class } else { "" };
        let object = format!(
            r#"<object {} gid="{}" width="16" height="16">{}</object>"#,
            given(1, r#"type="OfTemplate""#),
            1 + (ways >> 2),
            xml("template", 1)
        );
        folder.write(
            &format!("{ways}.tx"),
            format!(r#"<template><tileset firstgid="1" source="t.tsx"/>{object}</template>"#),
        );
        all += &format!(
            r#"<object id="{ways}" template="{ways}.tx" {} x="0" y="16">{}</object>"#,
            given(0, r#"type="OfObject""#),
            xml("object", 0)
        );
    }
    let body = r#"<tileset firstgid="1" source="t.tsx"/>"#.to_owned()
        + &layer("Ground", ". 1")
        + &objects("Things", &all);
    folder.write("a.tmx", tmx((1, 2), &body));
    folder
}

/// Each object's class and properties.
fn ours(folder: &Folder) -> Vec<(String, BTreeMap<String, Field>)> {
    stage(&folder.level("a.tmx"))
        .objects()
        .iter()
        .map(|it| (it.kind.clone(), it.fields.clone()))
        .collect()
}

#[test]
fn an_object_comes_before_its_template_its_tile_and_its_class() {
    for (ways, (class, fields)) in (1_u32..).zip(ours(&project())) {
        assert_eq!(class, ["OfObject", "OfTemplate", "OfTile"][ways.trailing_zeros() as usize]);
        for ways in 1_u32..16 {
            let who = ["object", "template", "tile", &class][ways.trailing_zeros() as usize];
            assert_eq!(fields[&format!("p{ways}")], Field::Text(who.into()));
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn our_inheritance_is_what_tiled_resolves() {
    let folder = project();
    // On its command line Tiled 1.8 opens no project, and looks for the classes among its own data.
    let mut tiled = std::process::Command::new("tiled");
    tiled.args([
        "--export-map",
        "json",
        "--detach-templates",
        "--resolve-types-and-properties",
        "a.tmx",
        "out.json",
    ]);
    tiled
        .current_dir(folder.path(""))
        .env("QT_QPA_PLATFORM", "offscreen")
        .envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|it| (it, folder.path(""))));
    assert!(tiled.output().expect("Tiled is installed").status.success());
    let map: Value =
        serde_json::from_slice(&std::fs::read(folder.path("out.json")).unwrap()).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let theirs = map["layers"][1]["objects"].as_array().unwrap().iter().map(|object| {
        let properties = object["properties"].as_array().unwrap().iter();
        (
            text(&object["type"]),
            properties.map(|it| (text(&it["name"]), Field::Text(text(&it["value"])))).collect(),
        )
    });
    assert_eq!(ours(&folder), theirs.collect::<Vec<_>>());
}

#[test]
fn a_projects_enums_and_nested_classes_are_resolved() {
    let types = json!({ "propertyTypes": [
        { "name": "Kind", "type": "enum", "values": ["Plain", "Ladder", "Spikes"], "storageType": "int" },
        { "name": "Flags", "type": "enum", "values": ["A", "B", "C"], "valuesAsFlags": true },
        { "name": "Body", "type": "class", "members": [
            { "name": "mass", "type": "int", "value": 5 },
            { "name": "flags", "type": "int", "propertyType": "Flags", "value": 5 },
            { "name": "again", "type": "class", "propertyType": "Gone", "value": {} },
        ] },
    ] });
    let tile = r#"<tile id="1"><properties><property name="kind" type="int" propertytype="Kind" value="2"/></properties></tile>"#;
    let bat = r#"<object type="Bat" x="0" y="0"><properties><property name="tilehop" value="object"/><property name="body" type="class" propertytype="Body"><properties><property name="mass" type="int" value="9"/></properties></property></properties></object>"#;
    let map = tmx((2, 2), &(tileset(tile) + &layer("Ground", ".2 11") + &objects("a", bat)));
    let level = Folder::with(&[("game.tiled-project", &types.to_string()), ("levels/a.tmx", &map)])
        .level("levels/a.tmx");
    assert_eq!((drawn(&level), guessed(&level)), ("P^ ##".to_owned(), vec![]));
    let bat = &stage(&level).objects()[0];
    assert_eq!((bat.number("body.mass"), bat.text("body.flags")), (Some(9.0), Some("A,C")));
    assert_eq!(guessed(&Folder::with(&[("a.tmx", &map)]).level("a.tmx")), ["left-out"]);
}

#[test]
fn a_class_that_holds_itself_or_a_damaged_project_stops_nothing() {
    let member = |nth| json!({ "name": format!("m{nth}"), "type": "class", "propertyType": "A", "value": {} });
    let types = json!({ "propertyTypes": [{ "name": "A", "members": (0..50).map(member).collect::<Vec<_>>() }] });
    for project in [&types.to_string(), "{\"propertyTypes\": ["] {
        let folder = Folder::with(&[
            ("a.tiled-project", project),
            ("a.tmx", &tmx((1, 2), &layer("Ground", ". 1"))),
        ]);
        assert_eq!(guessed(&folder.level("a.tmx")), ["left-out"]);
    }
}
