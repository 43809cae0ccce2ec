//! The generators give valid worlds, with all that they promise in them.

use std::collections::BTreeMap;

use tilehop_core::{Buttons, Checksum, Feature, Item, Shape, Surface, Tuning, World};
use tilehop_levelgen::{everything, jumble, mashing, mixed, rich_mashing, rich_tuning, tuning};

const THINGS: &str = "switch, switch once, switch time, gate, gate open, key, door, crumble, \
    crumble returns, breakable, teleport, conveyor, spikes, spring, goal coins, goal key, \
    goal enemies, refill, checkpoint, turret, pulse, flyer, saw, waits, once, dash item, \
    wall-jump item, solid bottom, slippery, goal edge";
const MOVES: &str = "dashes, dash_distance, dash_time, fall_gravity, jump_speed, jump_hold_time, \
    walk_speed, auto_run, wall_jump, wall_jump_speed, wall_jump_lock, health, invulnerable_time";
const TILES: &str = "enemy, platform, one-way, slope, ladder, water, ice, Coin, Spikes, CoinBlock, \
    Checkpoint, Goal, ItemBlock(Speed), ItemBlock(DoubleJump)";

fn words_for(world: &World) -> Vec<String> {
    let (stage, mut words) = (world.stage(), Vec::new());
    let mut note = |holds: bool, word: &str| words.extend(holds.then(|| word.to_string()));
    for (_, thing) in stage.things() {
        let (name, text) = (thing.name(), thing.to_string());
        note(true, name);
        thing.keys().for_each(|key| note(text.contains(key), &format!("{name} {key}")));
        note(true, &format!("{name} {}", thing.word("needs").unwrap_or_default()));
    }
    for tile in stage.bounds().cells().map(|cell| stage.tile(cell)) {
        note(tile.feature == Some(Feature::Item(Item::Dash)), "dash item");
        note(tile.feature == Some(Feature::Item(Item::WallJump)), "wall-jump item");
        note(tile.shape == Shape::OneWay, "one-way");
        note(matches!(tile.shape, Shape::Slope(..)), "slope");
        note(tile.surface == Surface::Ice, "ice");
        note(tile.ladder, "ladder");
        note(tile.water, "water");
        tile.feature.iter().for_each(|feature| note(true, &format!("{feature:?}")));
    }
    stage.foes().iter().for_each(|foe| note(true, foe.name()));
    for platform in stage.platforms() {
        note(platform.waits, "waits");
        note(platform.once, "once");
        note(!platform.waits && !platform.once, "platform");
    }
    note(!stage.enemies().is_empty(), "enemy");
    note(stage.edges().solid_bottom, "solid bottom");
    note(stage.edges().slippery, "slippery");
    note(stage.edges().goal.is_some(), "goal edge");
    let usual = Tuning::default();
    Tuning::KEYS
        .iter()
        .for_each(|key| note(world.tuning().get(key.name) != usual.get(key.name), key.name));
    words.sort();
    words.dedup();
    words
}

fn assert_each_in(least: u32, lists: &[&str], worlds: impl Iterator<Item = World>) {
    let mut counts = BTreeMap::new();
    for word in worlds.flat_map(|world| words_for(&world)) {
        *counts.entry(word).or_insert(0) += 1;
    }
    let wanted = lists.iter().flat_map(|list| list.split(", "));
    let counted = wanted.map(|word| (word, counts.get(word).copied().unwrap_or(0)));
    let rare: Vec<_> = counted.filter(|&(_, count)| count < least).collect();
    assert!(rare.is_empty(), "too rare: {rare:?}");
}

#[test]
fn every_mechanic_and_move_is_in_a_dozen_of_500_levels() {
    assert_each_in(12, &[THINGS, MOVES, TILES], (0..500).map(everything));
}

#[test]
fn a_level_of_everything_is_about_40_by_14() {
    for seed in 0..2000 {
        let world = everything(seed);
        let (width, height) = (world.stage().width(), world.stage().height());
        assert!((36..=52).contains(&width) && height == 14, "seed {seed}: {width}×{height}");
    }
}

#[test]
fn jumbles_of_any_size_have_every_mechanic_and_move() {
    let world = |seed: u64| {
        let size = [(3, 3), (6, 4), (9, 6), (24, 16)][seed as usize % 4];
        let base = if seed % 4 > 1 { tuning(seed) } else { Tuning::default() };
        jumble(seed, size, "##=/HoE1234567890RQTFLAWB", &rich_tuning(seed, &base))
    };
    assert_each_in(20, &[THINGS, MOVES], (0..400).map(world));
}

#[test]
fn only_rich_mashing_dashes_and_runs() {
    for button in [Buttons::DASH, Buttons::RUN] {
        assert!(rich_mashing(1, 600).iter().any(|held| held.contains(button)));
        assert!(!mashing(1, 600).iter().any(|held| held.contains(button)));
    }
}

/// Tests elsewhere pin runs on these.
#[test]
fn seeds_keep_their_stages_tunings_and_scripts() {
    let mut sum = Checksum::new();
    for seed in 0..50 {
        let world = jumble(seed, (12, 8), "##=/H~ISo^KDC?EM", &tuning(seed));
        sum.write_all([
            world.stage().checksum(),
            world.tuning().checksum(),
            mixed(seed).checksum(),
        ]);
        sum.write_all(mashing(seed, 100).iter().flat_map(|held| held.to_string().into_bytes()));
    }
    assert_eq!(sum.value(), 9_461_615_793_323_586_030);
}
