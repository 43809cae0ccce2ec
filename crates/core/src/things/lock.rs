//! Keys and doors with ids. They are the tiles' own keys and doors, which the stage's index sorts
//! by id, so they need no primitive.

use super::kind::Setting;
use super::{Body, Kind};
use crate::{Feature, Tile};

pub const KEY: Kind = Kind {
    settings: &[Setting::ID],
    plain: Some(Tile::featuring(Feature::Key)),
    fault: |key, others| key.lacks("door", others),
    ..Kind::new("key", Body::Feature(Feature::Key))
};

pub const DOOR: Kind = Kind {
    settings: &[Setting::ID],
    plain: Some(Tile::featuring(Feature::Door)),
    fault: |door, others| door.lacks("key", others),
    ..Kind::new("door", Body::Feature(Feature::Door))
};
