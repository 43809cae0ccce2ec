//! Objects reach a game's own rules with their places and fields, from every format.

use serde_json::json;
use tilehop_core::{Cell, Field, Object, Point, Rect, TILE};
use tilehop_formats::Level;

use crate::support::*;

fn tiled(body: &str) -> String {
    let start = objects("Marks", r#"<object type="Player" x="8" y="8"/>"#);
    tmx((4, 2), &(layer("Ground", ".... 1111") + &start + body))
}

fn with_legend(name: &str, text: &str, legend: &str) -> Level {
    Folder::with(&[(name, text), ("legend.toml", legend)]).level(name)
}

fn map(header: &str) -> Level {
    read("a.map", &format!("+++\n{header}\n+++\nP..G\n####"))
}

fn fields(object: &Object) -> Vec<(&str, Field)> {
    object.fields.iter().map(|(name, field)| (&**name, field.clone())).collect()
}

fn text(text: &str) -> Field {
    Field::Text(text.to_owned())
}

#[test]
fn tiled_gives_the_same_typed_fields_in_xml_and_in_json() {
    let speech = format!(" \"Hi\"\n+++\n{} ", "é".repeat(300));
    let xml = format!(
        r#"<object id="7" type="Bat" name="Bert" x="24" y="4" width="8" height="12"><properties>
<property name="awake" type="bool" value="true"/><property name="speed" type="float" value="2.5"/>
<property name="code" value="007"/><property name="says">{speech}</property>
<property name="path" type="object" value="8"/><property name="mate" type="object" value="0"/>
<property name="bite" type="class"><properties><property name="harm" type="int" value="2"/></properties></property>
</properties></object><object id="8" x="16" y="0"><polyline points="0,0 32,8"/></object>"#
    );
    let property = |name, kind, value| json!({"name": name, "type": kind, "value": value});
    let properties = [
        property("awake", "bool", json!(true)),
        property("speed", "float", json!(2.5)),
        property("code", "string", json!("007")),
        property("says", "string", json!(speech)),
        property("path", "object", json!(8)),
        property("mate", "object", json!(0)),
        property("bite", "class", json!({"harm": 2})),
    ];
    let json = json!({"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "tilelayer", "name": "Ground", "data": numbers(".... 1111")},
        {"type": "objectgroup", "name": "All", "objects": [
            {"type": "Player", "x": 8, "y": 8},
            {"id": 7, "type": "Bat", "name": "Bert", "x": 24, "y": 4, "width": 8, "height": 12, "properties": properties},
            {"id": 8, "x": 16, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 32, "y": 8}]},
        ]},
    ]});
    for (name, file) in [("a.tmx", tiled(&objects("All", &xml))), ("a.tmj", json.to_string())] {
        let level = with_legend(name, &file, "[objects]\nbat = 'object'");
        assert_eq!((drawn(&level), codes(&level)), ("P... ####".into(), vec![]));
        let [bat] = stage(&level).objects() else { panic!("{:?}", level.notes) };
        assert_eq!([&bat.kind, &bat.name, &bat.id], ["Bat", "Bert", "7"]);
        assert_eq!(bat.rect, Rect::new(3 * TILE / 2, TILE / 4, TILE / 2, 3 * TILE / 4));
        assert_eq!(bat.path, [Point::new(TILE, 0), Point::new(3 * TILE, TILE / 2)]);
        let expected = [
            ("awake", Field::Flag(true)),
            ("bite.harm", Field::Number(2.0)),
            ("code", text("007")),
            ("path", text("8")),
            ("says", text(&speech)),
            ("speed", Field::Number(2.5)),
        ];
        assert_eq!(fields(bat), expected);
        assert_eq!(
            (bat.number("CODE"), bat.flag("awake"), bat.text("speed")),
            (Some(7.0), Some(true), None)
        );
        assert_converts(&level);
    }
}

#[test]
fn an_object_takes_its_kind_and_fields_from_its_tile_and_template() {
    let own = properties(&[("tilehop", "object"), ("hits", "1"), ("drops", "gem")]);
    let body = tileset(&format!(r#"<tile id="1" type="Crate">{own}</tile>"#))
        + &objects(
            "All",
            &format!(r#"<object gid="2" x="32" y="16">{}</object>"#, properties(&[("hits", "3")])),
        )
        + &objects("Ghosts", r#"<object template="t.tx" x="48" y="0"/>"#);
    let template =
        format!("<template><object>{}</object></template>", properties(&[("shy", "true")]));
    let files = [
        ("a.tmx", &*tiled(&body)),
        ("t.tx", &template),
        ("legend.toml", "[layers]\nGhosts = 'object'"),
    ];
    let level = Folder::with(&files).level("a.tmx");
    let [chest, ghost] = stage(&level).objects() else { panic!("{:?}", level.notes) };
    assert_eq!((&*chest.kind, chest.rect), ("Crate", Cell::new(2, 0).rect()));
    assert_eq!(fields(chest), [("drops", text("gem")), ("hits", text("3"))]);
    assert_eq!((&*ghost.kind, ghost.flag("shy")), ("Ghosts", Some(true)));
}

#[test]
fn ldtk_gives_lists_points_and_references_in_the_joined_stage() {
    let field = |name, value| json!({"__identifier": name, "__value": value});
    let bat = json!({"__identifier": "Enemy", "iid": "b-1", "px": [24, 16], "__pivot": [0.5, 1], "width": 16, "height": 16, "fieldInstances": [
        field("patrol", json!([{"cx": 0, "cy": 0}, {"cx": 1, "cy": 1}])),
        field("waits", json!([1, null, 1e300])),
        field("mate", json!({"entityIid": "b-2", "layerIid": "x"})),
        field("mood", json!("true")),
        field("none", json!(null)),
        field("icons", json!([{"x": 4}])),
    ]});
    let room = |name, x, entity| {
        json!({"identifier": name, "worldX": x, "worldY": 64, "pxWid": 32, "pxHei": 32, "layerInstances": [
            {"__identifier": "All", "__type": "Entities", "__cWid": 2, "__cHei": 2, "__gridSize": 16, "entityInstances": [entity]},
            {"__identifier": "Grid", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 16, "intGridCsv": [0, 0, 1, 1]},
        ]})
    };
    let rooms =
        [room("A", -32, json!({"__identifier": "Player", "px": [8, 8]})), room("B", 0, bat)];
    let project = json!({"defs": {}, "worldLayout": "Free", "levels": rooms}).to_string();
    let level = with_legend("a.ldtk", &project, "[objects]\nEnemy = 'object'");
    assert_eq!(drawn(&level), "P... ####");
    let bat = stage(&level).objects_of("enemy").next().unwrap();
    assert_eq!((&*bat.id, bat.rect), ("b-1", Cell::new(3, 0).rect()));
    let patrol = [Point::new(2 * TILE, 0), Point::new(3 * TILE, TILE)];
    assert!(bat.points("patrol").eq(patrol));
    let expected = [
        ("icons.0.x", Field::Number(4.0)),
        ("mate", text("b-2")),
        ("mood", text("true")),
        ("patrol", Field::List(patrol.map(Field::Point).into())),
        ("waits", Field::List(vec![Field::Number(1.0), Field::Number(1e300)])),
    ];
    assert_eq!(fields(bat), expected);
    assert_converts(&level);
}

#[test]
fn a_header_a_legend_and_a_property_place_objects_alike() {
    let table =
        "[[object]]\nkind = 'fan'\nat = [1, 0]\nwidth = 0.5\nfields = { to = { x = 3, y = 1 } }";
    let property =
        format!(r#"<properties><property name="tilehop">{table}</property></properties>"#);
    let levels =
        [map(table), with_legend("a.tmx", &tiled(""), table), read("a.tmx", &tiled(&property))];
    let mut fan = Object::new("fan", Rect::new(TILE, 0, TILE / 2, TILE));
    fan.fields.insert("to".into(), Field::Point(Point::new(3 * TILE, TILE)));
    for level in &levels {
        assert_eq!(stage(level).objects(), [fan.clone()]);
    }
    let mirrored = stage(&levels[0]).mirrored();
    assert_eq!(mirrored.objects()[0].rect.x, 5 * TILE / 2);
    assert!(mirrored.objects()[0].points("to").eq([Point::new(TILE, TILE)]));

    // A replay under rules must notice any change that the rules could read.
    let others = [String::new(), table.replace("fan", "fin"), table.replace("x = 3", "x = 2")];
    for other in others {
        assert_ne!(stage(&map(&other)).checksum(), stage(&levels[0]).checksum(), "{other}");
    }
}

#[test]
fn what_cannot_be_an_object_is_refused_or_doubted() {
    let object = |more: &str| map(&format!("[[object]]\nkind = 'fan'\n{more}"));
    let cases = [
        (object(""), "`at`"),
        (object("at = [1, 0]\nspeed = 2"), "speed"),
        (object("at = [nan, 0]"), "too far"),
        (object("at = [1, 0]\nwidth = -1"), "negative"),
        (object("at = [1, 0]\nfields.a = inf"), "finite"),
        (object("at = [1, 0]\nfields.a.b = 1"), "the field \"a\" must be"),
        (map("[legend]\nx = 'object'"), "write an [[object]] table"),
        (map("[legend]\nx = 'solid object'"), "does not go with"),
    ];
    for (level, words) in cases {
        assert_refused(&level, "unreadable", words);
        assert!(level.findings[0].source.is_some(), "{words}");
    }
    let long = properties(&[("tilehop", "object"), ("says", &"a".repeat(20_000))]);
    let level = read("a.tmx", &tiled(&objects("All", &format!("<object>{long}</object>"))));
    assert_refused(&level, "too-large", "the field \"says\" is longer than 16 KiB");

    let painted =
        with_legend("a.tmx", &tiled(&layer("More", ".2.. ....")), "[tiles]\n2 = 'object'");
    let counted = with_legend("a.csv", "0,2,0\n1,1,1", "[tiles]\n1 = 'solid'\n2 = 'object'");
    for level in [painted, counted] {
        assert!(stage(&level).objects().is_empty() && stage(&level).not_modelled().is_some());
    }
}
