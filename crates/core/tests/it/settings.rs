//! The words for things, and what is refused.

use tilehop_core::{Cell, Feature, Foe, StageBuilder, StageError, Thing, Tile};

use crate::run::{Legend, drawn, route};

#[test]
fn a_thing_is_written_as_it_is_read_without_its_defaults() {
    for (text, written) in [
        ("Switch TIME=2.5 once ID=Red", "switch id=red once time=2.5"),
        ("gate open=false", "gate"),
        ("crumble delay=0.5 returns=inf", "crumble returns=inf"),
        ("conveyor speed=-0", "conveyor speed=0"),
        (" spikes  facing=LEFT ", "spikes facing=left"),
        ("turret every=0.3 phase=0.1", "turret every=0.3 phase=0.1"),
    ] {
        let thing: Thing = text.parse().unwrap();
        assert_eq!((thing.to_string().as_str(), written.parse()), (written, Ok(thing)));
    }
    for name in Thing::names() {
        assert_eq!(Thing::new(name).unwrap().to_string(), name);
    }
}

#[test]
fn a_thing_tells_what_a_stage_makes_of_its_tile() {
    let cell = Cell::new(1, 0);
    for text in ["crumble", "conveyor", "refill", "spring", "spring height=2", "door", "goal"] {
        let thing: Thing = text.parse().unwrap();
        for &(_, under) in Tile::SYMBOLS {
            let mut builder = StageBuilder::from_text("P.");
            builder.tile(cell, under).thing(cell, thing);
            assert_eq!(builder.build().unwrap().tile(cell), thing.tile_over(under), "{text}");
        }
    }
    let over = |text: &str, under| text.parse::<Thing>().unwrap().tile_over(under);
    assert_eq!(over("crumble", Tile::AIR), Tile::SOLID);
    assert_eq!(over("crumble", Tile::ONE_WAY), Tile::ONE_WAY);
    assert_eq!(over("refill", Tile::SPRING), Tile::AIR);
    assert_eq!(over("spring height=2", Tile::SPRING), Tile::SOLID);
    assert_eq!(over("spring", Tile::AIR), Tile::SPRING);
}

#[test]
fn a_thing_can_spread_if_a_stage_takes_a_row_of_it() {
    for thing in Thing::names().filter_map(Thing::new) {
        // With no ids, the switch and the gate are partners of each other and of the row.
        let mut builder = drawn("P....\n1.2..", &[('1', "switch"), ('2', "gate")]);
        for column in 2..5 {
            builder.thing(Cell::new(column, 0), thing);
        }
        assert_eq!(thing.can_spread(), builder.build().is_ok(), "{thing}");
    }
}

#[test]
fn a_bad_setting_says_what_is_allowed() {
    let id = "must be letters, digits, - and _, in at most 40 bytes";
    let long = "x".repeat(41);
    for (text, message) in [
        ("gate colour=red", r#"gate has no setting "colour"; it has id, open, rules"#),
        ("breakable hard", r#"breakable has no setting "hard"; it has none"#),
        ("gate open=1", r#"gate's open must be true or false, not "1""#),
        ("spikes facing=in", r#"spikes's facing must be one of up, down, left, right, not "in""#),
        ("spring height", r#"spring's height must be from 0.25 to 64 tiles, not """#),
        ("spring height=inf", r#"spring's height must be from 0.25 to 64 tiles, not "inf""#),
        (
            "conveyor speed=nan",
            r#"conveyor's speed must be from -60 to 60 tiles a second, not "nan""#,
        ),
        (
            "refill returns=0",
            r#"refill's returns must be from 0.05 to 600 seconds, or inf for never, not "0""#,
        ),
        ("key id=", &format!(r#"key's id {id}, not """#)),
        ("key id=a.b", &format!(r#"key's id {id}, not "a.b""#)),
        (&format!("key id={long}"), &format!(r#"key's id {id}, not "{long}""#)),
    ] {
        assert_eq!(text.parse::<Thing>().unwrap_err().to_string(), message);
    }
    for text in ["", "lever"] {
        let message = text.parse::<Thing>().unwrap_err().to_string();
        assert!(message.starts_with(&format!("{text:?} is no thing; the things are switch, gate")));
    }
    let mut gate: Thing = "gate id=a".parse().unwrap();
    assert!(gate.set("id", "?").is_err());
    assert_eq!(gate.id(), "a");
}

#[test]
fn a_thing_that_cannot_work_names_its_cell_and_the_way_out() {
    const LEGEND: Legend<'_> = &[
        ('1', "switch id=a"),
        ('2', "gate id=a"),
        ('3', "switch id=a time=2"),
        ('4', "key id=a"),
        ('5', "door id=a"),
        ('6', "teleport id=a"),
        ('7', "gate"),
    ];
    for (drawing, column, fault) in [
        ("P17", 1, r#""switch id=a" has no gate: add a "gate id=a", or correct the id"#),
        ("P.2", 2, r#""gate id=a" has no switch: add a "switch id=a", or correct the id"#),
        ("P127", 3, r#""gate" has no switch: add a "switch", or correct the id"#),
        ("P4D", 1, r#""key id=a" has no door: add a "door id=a", or correct the id"#),
        ("PK5", 2, r#""door id=a" has no key: add a "key id=a", or correct the id"#),
        ("P126", 3, r#""teleport id=a" has no partner: add a second one, or correct the id"#),
        ("P6666", 3, r#"this is a third "teleport id=a": give each pair an id of its own"#),
        (
            "P1.32",
            1,
            r#""switch id=a" differs from another of its id: give them all the same time"#,
        ),
        (
            "P1.1.1.32",
            7,
            r#""switch id=a" differs from another of its id: give them all the same time"#,
        ),
        (
            "P112\n.1",
            1,
            r#"the cells of "switch id=a" that touch are one switch: make them a rectangle"#,
        ),
    ] {
        let error = drawn(drawing, LEGEND).build().unwrap_err();
        assert_eq!(error.to_string(), format!("column {column}, row 0: {fault}"));
        assert_eq!(error, StageError::Thing { cell: Cell::new(column, 0), fault: fault.into() });
    }
}

#[test]
fn things_must_be_in_the_stage_and_at_most_20_000() {
    let crumble = Thing::new("crumble").unwrap();
    let mut builder = StageBuilder::new(20_002, 1);
    builder.start(Cell::new(0, 0));
    let mut outside = builder.clone();
    outside.thing(Cell::new(0, 1), crumble);
    assert_eq!(outside.build(), Err(StageError::Outside(Cell::new(0, 1))));

    (1..=20_000).for_each(|column| _ = builder.thing(Cell::new(column, 0), crumble));
    assert!(builder.clone().build().is_ok());
    builder.thing(Cell::new(20_001, 0), crumble);
    assert!(
        matches!(builder.build(), Err(StageError::Thing { cell, .. }) if cell.column == 20_001)
    );
}

#[test]
fn a_foe_is_no_lift_and_a_lift_that_goes_once_has_no_phase() {
    let mut path = route((0, 0), (1, 0));
    (path.once, path.phase) = (true, 0.5);
    let [mut saw, mut lift] = [(); 2].map(|()| StageBuilder::from_text("P."));
    saw.foe(Foe::saw(path.clone()));
    lift.platform(path);
    assert_eq!(
        [saw, lift].map(|builder| builder.build().unwrap_err().to_string()),
        [
            "flyer or saw 1: only a platform can be one-way, wait for a rider or go once",
            "moving platform 1: one that goes once begins at its first stop, so it can have no phase"
        ]
    );
}

#[test]
fn one_with_no_setting_changed_is_the_plain_tile() {
    let legend = [
        ('1', "key"),
        ('2', "door"),
        ('3', "spikes facing=up"),
        ('4', "spring"),
        ('5', "goal"),
        ('6', "checkpoint"),
    ];
    assert_eq!(drawn("P123456", &legend).build(), drawn("PKD^SGC", &[]).build());
}

#[test]
fn a_thing_keeps_its_tiles_water_and_a_tile_replaces_a_thing() {
    let (cell, refill) = (Cell::new(1, 0), Thing::new("refill").unwrap());
    let mut sunken_coin = Tile::from(Feature::Coin);
    sunken_coin.water = true;
    let mut builder = StageBuilder::from_text("P.");
    let stage = builder.tile(cell, sunken_coin).thing(cell, refill).clone().build().unwrap();
    assert_eq!((stage.tile(cell), stage.thing(cell)), (Tile::WATER, Some(&refill)));
    builder.tile(cell, Tile::AIR);
    assert_eq!(builder.build(), StageBuilder::from_text("P.").build());
}
