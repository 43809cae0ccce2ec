//! What a character, a tile or an object stands for, and the words that legends say it in.

mod mover;
mod paint;
mod phrase;
mod terms;
pub(crate) mod things;

use std::fmt;

use tilehop_core::{Facing, Feature, Item, Shape, Surface, Thing, Tile};

pub(crate) use self::mover::Mover;
pub use self::paint::Paint;
pub(crate) use self::phrase::Phrase;
use self::terms::Terms;
use crate::finding::quoted;

/// Each word for a tile, with the `.map` character that is that tile.
const WORDS: &[(&str, char)] = &[
    ("air", '.'),
    ("solid", '#'),
    ("one-way", '='),
    ("slope-up", '/'),
    ("slope-down", '\\'),
    ("slope-up-low", '('),
    ("slope-up-high", '['),
    ("slope-down-high", ']'),
    ("slope-down-low", ')'),
    ("ice", 'I'),
    ("spring", 'S'),
    ("ladder", 'H'),
    ("water", '~'),
    ("goal", 'G'),
    ("coin", 'o'),
    ("spikes", '^'),
    ("key", 'K'),
    ("door", 'D'),
    ("checkpoint", 'C'),
    ("speed", '*'),
    ("double-jump", 'J'),
    ("coin-block", '?'),
    ("speed-block", '!'),
    ("double-jump-block", '&'),
];

/// The words for the tiles that have no character.
const ITEMS: &[(&str, Feature)] = &[
    ("dash", Feature::Item(Item::Dash)),
    ("wall-jump", Feature::Item(Item::WallJump)),
    ("dash-block", Feature::ItemBlock(Item::Dash)),
    ("wall-jump-block", Feature::ItemBlock(Item::WallJump)),
];

const OTHER_WORDS: &str = "start, enemy, enemy right, moving-platform, flyer, saw, object, require, not-modelled, tag-1 to tag-255";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Meaning {
    /// With a thing, it is as the stage will hold it: solid under a gate, for instance.
    pub tile: Tile,
    pub start: bool,
    pub enemy: Option<Facing>,
    /// For an editor's object, which can carry a path.
    pub mover: Option<Mover>,
    /// For an editor's object, which is handed to the game's own rules. It goes with no other word.
    pub for_rules: bool,
    /// For an editor's object, which is a requirement. It goes with no other word.
    pub requires: bool,
    /// It does more in its own game than the rest says, and that could help the player.
    pub unmodelled: bool,
    /// Never one that comes to an ordinary tile.
    pub thing: Option<Thing>,
    /// A bit for each key of its [`settable`](Self::settable) thing that was written out.
    pub given: u8,
}

impl From<Tile> for Meaning {
    fn from(tile: Tile) -> Self {
        Self { tile, ..Self::AIR }
    }
}

impl Meaning {
    pub const AIR: Self = Self {
        tile: Tile::AIR,
        start: false,
        enemy: None,
        mover: None,
        for_rules: false,
        requires: false,
        unmodelled: false,
        thing: None,
        given: 0,
    };
    pub const SOLID: Self = Self { tile: Tile::SOLID, ..Self::AIR };
    pub const START: Self = Self { start: true, ..Self::AIR };
    pub const ENEMY: Self = Self { enemy: Some(Facing::Left), ..Self::AIR };

    /// What a `.map` means by a character, in either case.
    pub fn of_symbol(symbol: char) -> Option<Self> {
        match symbol {
            'P' | 'p' => Some(Self::START),
            'E' | 'e' => Some(Self::ENEMY),
            _ => Tile::from_symbol(symbol).map(Self::from),
        }
    }

    /// The `.map` character for the most telling part of it.
    pub fn nearest_symbol(self) -> char {
        if self.start || self.enemy.is_some() {
            return if self.start { 'P' } else { 'E' };
        }
        let plain = self.thing.as_ref().and_then(things::plain_tile);
        match plain.or_else(|| parts(self.tile).next()) {
            None => '.',
            Some(part) => {
                part.symbol().unwrap_or(if part.shape == Shape::Solid { '!' } else { '*' })
            }
        }
    }

    /// Its tile's feature, or the one that its thing has when it has no settings.
    pub fn feature(&self) -> Option<Feature> {
        self.tile.feature.or_else(|| things::plain_tile(self.thing.as_ref()?)?.feature)
    }

    /// Whether only an editor's object can have it, and no cell.
    pub fn needs_an_object(&self) -> bool {
        self.for_rules || self.requires || self.mover.is_some()
    }

    /// Whether it is a block or a slope, and no more.
    pub fn is_ground(&self) -> bool {
        matches!(self.tile.shape, Shape::Solid | Shape::Slope(..))
            && self.tile.feature.is_none()
            && self.thing.is_none()
    }

    /// Whether it has a thing, a foe, or an item with no character: what a loose name never gives.
    pub fn is_mechanic(&self) -> bool {
        self.thing.is_some()
            || matches!(self.mover, Some(Mover::Flyer | Mover::Saw))
            || ITEMS.iter().any(|entry| Some(entry.1) == self.tile.feature)
    }

    /// What a name says, if its words are just those of a mechanic or of a kind of thing.
    pub fn of_name(words: &[String]) -> Option<Self> {
        let joined = words.join("-");
        let is_thing = |word: &String| Thing::new(word).is_some();
        if is_thing(&joined)
            || ITEMS.iter().any(|entry| entry.0 == joined)
            || ["flyer", "saw"].contains(&&*joined)
        {
            return Self::parse(&joined).ok();
        }
        let has_thing = words.len() < 8 && words.iter().any(is_thing);
        let meaning = has_thing.then(|| Self::parse(&words.join(" ")).ok()).flatten()?;
        // No synonym counts, so another game's "breakable wall" is not our "breakable".
        let own = meaning.to_string();
        let is_own = |word: &String| own.split([' ', '-']).any(|own| own == word);
        (meaning.is_mechanic() && words.iter().all(is_own)).then_some(meaning)
    }

    /// Whether a text names a thing and one of its settings, and so can only be meant as a meaning.
    pub fn is_spelled_out(text: &str) -> bool {
        text.contains('=')
            && Terms::of(text).is_ok_and(|Terms { words, settings }| {
                let mut placed = words.iter().filter_map(|word| things::named(word));
                placed.any(|thing| settings.iter().any(|(key, _)| things::has_key(&thing, key)))
            })
    }

    /// Its thing, or the one that its tile becomes when it is given settings.
    pub fn settable(&self) -> Option<Thing> {
        self.thing.or_else(|| parts(self.tile).find_map(things::of_tile))
    }

    /// The same with `thing` in place of its [`settable`](Self::settable) one.
    pub fn with_settings(&self, thing: Thing) -> Result<Self, String> {
        if self.settable() == Some(thing) {
            return Ok(*self);
        }
        let mut words = self.words();
        words.retain(|word| word != thing.name());
        words.push(thing.to_string());
        Self::parse(&words.join(" "))
    }

    /// Reads words such as `water coin` or `gate id=a open`, or one `.map` character.
    pub fn parse(text: &str) -> Result<Self, String> {
        let Terms { words, mut settings } = Terms::of(text)?;
        if words.is_empty() && settings.is_empty() {
            return Err(unknown_word(""));
        }
        let (names, mut others): (Vec<_>, Vec<_>) =
            words.iter().map(String::as_str).partition(|word| things::named(word).is_some());
        let mut placed: Vec<_> = names.iter().filter_map(|word| things::named(word)).collect();
        others.retain(|&word| {
            let is_flag = placed.iter().any(|&thing| things::has_flag(thing, word));
            settings.extend(is_flag.then_some((word, "true")));
            !is_flag
        });
        let misfit =
            |word: &str| format!("{} does not go with the rest of {}", quoted(word), quoted(text));
        let (mut meaning, mut surface) = (Self::AIR, Surface::Plain);
        for word in others {
            let has_enemy = || words.iter().any(|word| word == "enemy");
            let goes = match word {
                "left" | "right" if has_enemy() => {
                    meaning.enemy = Some(if word == "left" { Facing::Left } else { Facing::Right });
                    true
                }
                _ => meaning.add(word, &mut surface).ok_or_else(|| stranger(word, &placed))?,
            };
            if !goes {
                return Err(misfit(word));
            }
        }
        things::set_all(&mut placed, &settings)?;
        for (word, thing) in names.into_iter().zip(placed) {
            let goes = match thing.as_tile() {
                Some(part) => merge(&mut meaning.tile, &mut surface, part),
                None => meaning.thing.replace(thing).is_none(),
            };
            if !goes {
                return Err(misfit(word));
            }
        }
        let tile = &mut meaning.tile;
        tile.surface = surface;
        if tile.feature.is_some_and(Feature::is_solid)
            || (surface != Surface::Plain && tile.shape == Shape::Empty)
        {
            tile.shape = Shape::Solid;
        }
        if let Some(thing) = meaning.thing {
            let held = things::tile_under(thing, *tile).filter(|_| meaning.mover.is_none());
            meaning.tile = held.ok_or_else(|| misfit(thing.name()))?;
        }
        if let Some(thing) = settings.first().and_then(|_| meaning.settable()) {
            let is_given = |key: &str| settings.iter().any(|one| one.0.eq_ignore_ascii_case(key));
            let keys = (0..u8::BITS).zip(thing.keys());
            meaning.given = keys.filter(|(_, key)| is_given(key)).map(|(at, _)| 1 << at).sum();
        }
        match meaning.mover {
            Some(foe @ (Mover::Flyer | Mover::Saw)) if words.len() > 1 => Err(misfit(foe.word())),
            _ if meaning.for_rules && words.len() > 1 => Err(misfit("object")),
            _ if meaning.requires && words.len() > 1 => Err(misfit("require")),
            _ => Ok(meaning),
        }
    }

    /// Adds a word that names no thing. Says whether it goes with the others; none if it is unknown.
    fn add(&mut self, word: &str, surface: &mut Surface) -> Option<bool> {
        let mut moves = |mover| Some(*self.mover.get_or_insert(mover) == mover);
        match word {
            "moving-platform" => return moves(Mover::Platform),
            "flyer" | "flier" => return moves(Mover::Flyer),
            "saw" => return moves(Mover::Saw),
            "object" => self.for_rules = true,
            "require" => self.requires = true,
            "start" | "player" | "p" => self.start = true,
            "enemy" | "e" => self.enemy = self.enemy.or(Some(Facing::Left)),
            "not-modelled" | "not-modeled" => self.unmodelled = true,
            _ => return Some(merge(&mut self.tile, surface, tile_of_word(word)?)),
        }
        Some(true)
    }

    /// All its words but its thing's.
    fn words(&self) -> Vec<String> {
        let mut tile = self.tile;
        if self.thing.is_some() {
            tile.feature = None;
        }
        let is_implied = |part: &Tile| self.thing.is_some() && *part == Tile::SOLID;
        let others = [
            self.start.then_some("start"),
            self.enemy.map(|facing| if facing == Facing::Left { "enemy" } else { "enemy right" }),
            self.mover.map(Mover::word),
            self.for_rules.then_some("object"),
            self.requires.then_some("require"),
            self.unmodelled.then_some("not-modelled"),
        ];
        let parts = parts(tile).filter(|part| !is_implied(part)).filter_map(word_of_tile);
        let tag = (tile.tag != 0).then(|| format!("tag-{}", tile.tag));
        others.into_iter().flatten().chain(parts).map(str::to_owned).chain(tag).collect()
    }
}

fn is_word(word: &str) -> bool {
    Meaning::default().add(word, &mut Surface::Plain).is_some()
}

/// Adds one word's tile to the others. False if they both set one thing.
fn merge(tile: &mut Tile, surface: &mut Surface, part: Tile) -> bool {
    if part.tag != 0 {
        return std::mem::replace(&mut tile.tag, part.tag) == 0;
    }
    tile.water |= part.water;
    tile.ladder |= part.ladder;
    if part.feature.is_some() {
        std::mem::replace(&mut tile.feature, part.feature).is_none()
    } else if part.surface != Surface::Plain {
        std::mem::replace(surface, part.surface) == Surface::Plain
    } else {
        part.shape == Shape::Empty || std::mem::replace(&mut tile.shape, part.shape) == Shape::Empty
    }
}

fn tile_of_word(word: &str) -> Option<Tile> {
    if let Some(tag) = word.strip_prefix("tag-") {
        return tag.parse().ok().filter(|&tag| tag != 0).map(|tag| Tile::AIR.with_tag(tag));
    }
    let word = match word {
        "empty" | "ignore" | "decoration" => "air",
        "oneway" => "one-way",
        "hazard" | "spike" => "spikes",
        "exit" => "goal",
        "coins" => "coin",
        "wall" | "ground" => "solid",
        word => word,
    };
    let named = WORDS.iter().find(|entry| entry.0 == word).map(|entry| entry.1);
    let item = || ITEMS.iter().find(|entry| entry.0 == word).map(|entry| entry.1.into());
    named.or(word.parse().ok()).map_or_else(item, Tile::from_symbol)
}

fn word_of_tile(tile: Tile) -> Option<&'static str> {
    let item = || ITEMS.iter().find(|entry| tile == entry.1.into()).map(|entry| entry.0);
    WORDS.iter().find(|entry| Some(entry.1) == tile.symbol()).map(|entry| entry.0).or_else(item)
}

fn unknown_word(word: &str) -> String {
    let tiles = WORDS.iter().map(|entry| entry.0).chain(ITEMS.iter().map(|entry| entry.0));
    let things = Thing::names().filter(|name| tile_of_word(name).is_none());
    let words: Vec<_> = tiles.chain(things).collect();
    format!(
        "{} is not a meaning; the meanings are {}, {OTHER_WORDS}",
        quoted(word),
        words.join(", ")
    )
}

/// What to say of an unknown word. Beside a thing, it was likely meant for a setting.
fn stranger(word: &str, placed: &[Thing]) -> String {
    let Some(thing) = placed.iter().find(|thing| thing.keys().next().is_some()) else {
        return unknown_word(word);
    };
    let form =
        |key| if things::has_flag(*thing, key) { String::from(key) } else { format!("{key}=…") };
    let keys: Vec<_> = thing.keys().map(form).collect();
    let name = thing.name();
    format!(
        "{} is neither a meaning nor a flag of {name}, which has {}",
        quoted(word),
        keys.join(", ")
    )
}

/// The plain tiles that a tile is made of, the most telling first.
fn parts(tile: Tile) -> impl Iterator<Item = Tile> {
    let surface = [Tile::ICE, Tile::SPRING].into_iter().find(|known| known.surface == tile.surface);
    let implied = tile.shape == Shape::Solid
        && (surface.is_some() || tile.feature.is_some_and(Feature::is_solid));
    let shape = (tile.shape != Shape::Empty && !implied).then(|| Tile::from(tile.shape));
    let (ladder, water) = (tile.ladder.then_some(Tile::LADDER), tile.water.then_some(Tile::WATER));
    [tile.feature.map(Tile::from), ladder, shape, surface, water].into_iter().flatten()
}

/// The words that [`Meaning::parse`] reads back.
impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = self.words();
        words.extend(self.thing.map(|thing| thing.to_string()));
        f.write_str(&if words.is_empty() { "air".to_owned() } else { words.join(" ") })
    }
}

#[cfg(test)]
mod tests;
