//! What a character, a tile or an object stands for, and the words that legends say it in.

use std::fmt;

use tilehop_core::{Facing, Feature, Shape, Surface, Tile};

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

const OTHER_WORDS: &str =
    "start, enemy, enemy right, moving-platform, not-modelled, tag-1 to tag-255";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Meaning {
    pub tile: Tile,
    pub start: bool,
    pub enemy: Option<Facing>,
    /// For an editor's object, which can carry a path.
    pub moving: bool,
    /// It does more in its own game than the rest says, and that could help the player.
    pub unmodelled: bool,
}

impl From<Tile> for Meaning {
    fn from(tile: Tile) -> Self {
        Self { tile, ..Self::AIR }
    }
}

impl Meaning {
    pub const AIR: Self =
        Self { tile: Tile::AIR, start: false, enemy: None, moving: false, unmodelled: false };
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
        parts(self.tile).next().and_then(Tile::symbol).unwrap_or('.')
    }

    /// Reads words such as `water coin`, or one `.map` character.
    pub fn parse(text: &str) -> Result<Self, String> {
        let lower = text.to_lowercase().replace('_', "-").replace("one way", "one-way");
        let lower = lower.replace("tag ", "tag-");
        let words: Vec<_> = lower.split([' ', ',', '+']).filter(|word| !word.is_empty()).collect();
        let (mut meaning, mut surface) = (Self::AIR, Surface::Plain);
        for &word in &words {
            match word {
                "start" | "player" | "p" => meaning.start = true,
                "enemy" | "e" => meaning.enemy = meaning.enemy.or(Some(Facing::Left)),
                "left" if words.contains(&"enemy") => meaning.enemy = Some(Facing::Left),
                "right" if words.contains(&"enemy") => meaning.enemy = Some(Facing::Right),
                "moving-platform" => meaning.moving = true,
                "not-modelled" | "not-modeled" => meaning.unmodelled = true,
                _ => {
                    let part = tile_of_word(word).ok_or_else(|| unknown_word(word))?;
                    if !merge(&mut meaning.tile, &mut surface, part) {
                        return Err(format!(
                            "{} does not go with the rest of {}",
                            quoted(word),
                            quoted(text)
                        ));
                    }
                }
            }
        }
        let tile = &mut meaning.tile;
        tile.surface = surface;
        if tile.feature.is_some_and(Feature::is_solid)
            || (surface != Surface::Plain && tile.shape == Shape::Empty)
        {
            tile.shape = Shape::Solid;
        }
        if words.is_empty() { Err(unknown_word("")) } else { Ok(meaning) }
    }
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
    Tile::from_symbol(named.or(word.parse().ok())?)
}

fn unknown_word(word: &str) -> String {
    let words: Vec<_> = WORDS.iter().map(|entry| entry.0).collect();
    format!(
        "{} is not a meaning; the meanings are {}, {OTHER_WORDS}",
        quoted(word),
        words.join(", ")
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
        let word = |part: Tile| {
            WORDS.iter().find(|entry| Some(entry.1) == part.symbol()).map(|entry| entry.0)
        };
        let others = [
            self.start.then_some("start"),
            self.enemy.map(|facing| if facing == Facing::Left { "enemy" } else { "enemy right" }),
            self.moving.then_some("moving-platform"),
            self.unmodelled.then_some("not-modelled"),
        ];
        let tag = (self.tile.tag != 0).then(|| format!("tag-{}", self.tile.tag));
        let words = others.into_iter().flatten().chain(parts(self.tile).filter_map(word));
        let words: Vec<_> = words.chain(tag.as_deref()).collect();
        f.write_str(&if words.is_empty() { "air".to_owned() } else { words.join(" ") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_standard_tile_has_a_word() {
        for &(symbol, tile) in Tile::SYMBOLS {
            let word = WORDS.iter().find(|entry| entry.1 == symbol).unwrap().0;
            assert_eq!(Meaning::parse(word), Ok(tile.into()));
            assert_eq!(Meaning::from(tile).to_string(), word);
            assert_eq!(Meaning::from(tile).nearest_symbol(), symbol);
        }
    }

    #[test]
    fn any_words_that_go_together_are_written_back() {
        for (first, _) in WORDS {
            for (second, _) in WORDS {
                if let Ok(meaning) = Meaning::parse(&format!("{first} enemy right {second}")) {
                    assert_eq!(Meaning::parse(&meaning.to_string()), Ok(meaning));
                }
            }
        }
    }

    #[test]
    fn every_tile_that_a_stage_can_hold_is_written_back() {
        let tiles = || Tile::SYMBOLS.iter().map(|entry| entry.1);
        let cell = tilehop_core::Cell::new(1, 0);
        for (first, second) in tiles().flat_map(|first| tiles().map(move |second| (first, second)))
        {
            for surface in [Surface::Plain, Surface::Ice, Surface::Spring] {
                let mut tile = first;
                (tile.shape, tile.surface) = (second.shape, surface);
                (tile.water, tile.ladder) = (second.water, second.ladder);
                let mut stage = tilehop_core::StageBuilder::new(2, 1);
                stage.start(cell.offset(-1, 0)).tile(cell, tile);
                let held = Meaning::from(stage.build().unwrap().tile(cell));
                assert_eq!(Meaning::parse(&held.to_string()), Ok(held), "{tile:?}");
            }
        }
    }

    #[test]
    fn words_that_contradict_are_refused() {
        for text in [
            "coin key",
            "solid one-way",
            "ice spring",
            "",
            "right",
            "lava",
            "tag-0",
            "tag-256",
            "tag-1 tag-2",
        ] {
            assert!(Meaning::parse(text).is_err(), "{text}");
        }
    }
}
