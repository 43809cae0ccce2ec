//! Things in meanings. No kind is named here: all that is known of one is asked of the core.

use tilehop_core::{Shape, Surface, Thing, Tile};

use crate::finding::quoted;

fn kinds() -> impl Iterator<Item = Thing> {
    Thing::names().filter_map(Thing::new)
}

/// The thing that a word names, or that its tile becomes when it is given settings.
pub(super) fn named(word: &str) -> Option<Thing> {
    Thing::new(word).or_else(|| of_tile(super::tile_of_word(word)?))
}

/// The thing that comes to `tile` while it has no settings.
pub(super) fn of_tile(tile: Tile) -> Option<Thing> {
    kinds().find(|kind| kind.as_tile() == Some(tile))
}

/// The ordinary tile that a thing would be without its settings.
pub(crate) fn plain_tile(thing: &Thing) -> Option<Tile> {
    Thing::new(thing.name())?.as_tile()
}

pub(crate) fn has_key(thing: &Thing, key: &str) -> bool {
    thing.keys().any(|own| own.eq_ignore_ascii_case(key))
}

pub(super) fn any_has_key(key: &str) -> bool {
    kinds().any(|kind| has_key(&kind, key))
}

pub(crate) fn has_flag(mut thing: Thing, key: &str) -> bool {
    thing.set(key, "true").is_ok() && thing.flag(key)
}

/// Gives each setting to the one of `things` that has it.
pub(super) fn set_all(things: &mut [Thing], settings: &[(&str, &str)]) -> Result<(), String> {
    for (at, &(key, value)) in settings.iter().enumerate() {
        if settings[..at].iter().any(|earlier| earlier.0.eq_ignore_ascii_case(key)) {
            return Err(format!("{} is given twice", quoted(key)));
        }
        let owner = things.iter().position(|thing| has_key(thing, key)).unwrap_or(0);
        let Some(thing) = things.get_mut(owner) else {
            let have = kinds().filter(|kind| kind.keys().next().is_some());
            let names: Vec<_> = have.map(|kind| kind.name()).collect();
            return Err(format!(
                "nothing here has a setting {}; those with settings are {}",
                quoted(key),
                names.join(", ")
            ));
        };
        thing.set(key, value).map_err(|error| error.to_string())?;
    }
    Ok(())
}

/// What a stage makes of `tile` when `thing` is put on it. None if that drops a part of it.
pub(crate) fn tile_under(thing: Thing, tile: Tile) -> Option<Tile> {
    let held = thing.tile_over(tile);
    let is_kept = tile.feature.is_none()
        && [Shape::Empty, held.shape].contains(&tile.shape)
        && [Surface::Plain, held.surface].contains(&tile.surface);
    is_kept.then_some(held)
}
