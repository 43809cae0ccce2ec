//! A goal that wins only once something is done.

use alloc::format;
use alloc::vec::Vec;

use super::kind::Setting;
use super::{Body, Gauge, Kind, Site};
use crate::wiring::{Effect, On, Test, Wirer};
use crate::{Cell, Feature, Tile};

pub const GOAL: Kind = Kind {
    settings: &[Setting::word(
        "needs",
        &["nothing", "coins", "key", "enemies", "coins-and-enemies"],
    )],
    plain: Some(Tile::featuring(Feature::Goal)),
    joins: true,
    wire,
    ..Kind::new("goal", Body::Open)
};

fn wire(wirer: &mut Wirer<'_>, site: &Site) -> Gauge {
    let every_enemy = Test::Stomped(wirer.enemies as u32);
    let needs = match site.thing.word("needs") {
        Some("coins") => every_coin(wirer),
        Some("key") => [Test::KeyInHand].into(),
        Some("enemies") => [every_enemy].into(),
        _ => every_coin(wirer).into_iter().chain([every_enemy]).collect(),
    };
    for cell in &site.cells {
        wirer.trigger(cell.rect(), On::Touch, needs.clone(), [Effect::Win]);
    }
    Gauge { on_while: needs, variable: None }
}

/// Coins are only a score, which searches forget. So each gets a flag that they remember.
fn every_coin(wirer: &mut Wirer<'_>) -> Vec<Test> {
    let stage = wirer.stage;
    let taken = |(nth, &cell): (usize, &Cell)| {
        let known = wirer.wiring.variables.len();
        let flag = wirer.shared(format!("coin {nth}"));
        if flag == known {
            let is_block = stage.tile(cell).feature == Some(Feature::CoinBlock);
            let on = if is_block { On::Bump } else { On::Touch };
            wirer.trigger(cell.rect(), on, [Test::is(flag, 0)], [Effect::Set(flag, 1)]);
        }
        Test::is(flag, 1)
    };
    let flags: Vec<Test> = stage.index().coins.iter().enumerate().map(taken).collect();
    // With no coins it is open, and a gauge needs a test to show that.
    if flags.is_empty() { [Test::Stomped(0)].into() } else { flags }
}
