//! A file of each format version, which every later release must open. Never edit them; add others.

use tilehop_core::Status;
use tilehop_formats::{Replay, load, load_tuning};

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
