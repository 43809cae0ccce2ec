//! A file of each format version, which every later release must open. Never edit them; add others.

use tilehop_core::{Facing, Side, Status};
use tilehop_formats::{Loader, Replay, load, load_tuning};

use crate::support::*;

#[test]
fn the_first_map_and_its_replay_with_every_checksum() {
    let (world, replay) =
        (load(fixture("format-1.map")).unwrap(), Replay::load(fixture("format-1.replay")).unwrap());
    assert!(replay.to_string().matches("check ").count() > 2);
    assert_eq!(replay.verify(&world).unwrap().state.status(), Status::Won);
}

#[test]
fn the_first_tuning() {
    let tuning = load_tuning(fixture("tuning-1.toml")).unwrap();
    let values =
        ["tick_rate", "gravity", "wall_jump"].map(|key| tuning.get(key).unwrap().to_string());
    assert_eq!(
        (&*values[0], values[1].parse::<f64>().unwrap().round(), &*values[2]),
        ("50", 62.0, "true")
    );
}

#[test]
fn the_first_legend() {
    let loader = loader(|options| options.legend = Some(fixture("legend-1.toml")));
    let level = loader.load_text("a.csv", "0,7,0,9,8,0\n1,2,3,1,1,1").unwrap().levels.remove(0);
    assert_eq!(drawn(&level), "Po.o.G #I####");
}

#[test]
fn the_first_map_with_things() {
    let level = Loader::default().load(fixture("things-1.map")).unwrap().levels.remove(0);
    assert_eq!(
        things(&level).join("; "),
        "0,0 turret facing=right every=1.5; 19,0 spikes facing=down; \
         9,2 crumble delay=1 returns=inf; 10,2 crumble delay=1 returns=inf; 12,2 breakable; \
         15,2 refill; 3,3 switch id=left_1 once; 5,3 gate id=left_1; 7,3 gate id=left_1 open; \
         9,3 key id=red; 11,3 door id=red; 13,3 teleport id=7; 15,3 teleport id=7; \
         17,3 checkpoint column; 18,3 goal needs=coins; 7,4 gate id=left_1 open; \
         8,5 conveyor speed=-3; 9,5 conveyor speed=-3; 10,5 spring height=12"
    );
    let (stage, lift) = (stage(&level), &stage(&level).platforms()[0]);
    let foes: Vec<_> = stage.foes().iter().map(|foe| (foe.name(), foe.stompable)).collect();
    assert_eq!((lift.waits, lift.once, foes), (true, true, vec![("saw", false), ("flyer", false)]));
    let edges = stage.edges();
    assert_eq!(
        (edges.solid_bottom, edges.slippery, edges.goal, stage.facing()),
        (true, true, Some(Side::Top), Facing::Left)
    );
    assert_converts(&level);
}

#[test]
fn the_same_things_from_a_legend_and_both_editors() {
    let open = |name| Loader::default().load(fixture(name)).unwrap().levels.remove(0);
    let map = open("things-1.map");
    assert_eq!(stage(&map).checksum(), 9_549_935_046_698_399_921);
    for name in ["numbered-things-1.csv", "things-1.tmx", "things-1.ldtk"] {
        let level = open(name);
        assert_same_world(&level, &map);
        assert_eq!((codes(&level), &level.title), (vec![], &map.title), "{:#?}", level.findings);
        assert_converts(&level);
    }
}
