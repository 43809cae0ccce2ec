//! A checkpoint that cannot be jumped over: it is touched anywhere in its column.

use super::kind::Setting;
use super::{Body, Gauge, Kind};
use crate::stage::SKY;
use crate::wiring::{Effect, On};
use crate::{Feature, Rect, Tile};

pub const CHECKPOINT: Kind = Kind {
    settings: &[Setting::flag("column")],
    plain: Some(Tile::featuring(Feature::Checkpoint)),
    wire: |wirer, site| {
        let column = Rect { y: -SKY, height: SKY + wirer.stage.bounds().height, ..site.zone };
        wirer.trigger(column, On::Touch, [], [Effect::Checkpoint(site.cell)]);
        Gauge::NONE
    },
    ..Kind::new("checkpoint", Body::Feature(Feature::Checkpoint))
};
