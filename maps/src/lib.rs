//! Tilehop's levels, embedded as the text of their `.map` files.
//!
//! ```
//! let first = &tilehop_maps::CAMPAIGN[0].levels[0];
//! assert_eq!((first.id, first.name), ("1-1-first-hops", "First Hops"));
//! ```

#![no_std]
#![forbid(unsafe_code)]

/// One embedded `.map` file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The file's name without `.map`. Saves refer to it, so it never changes.
    pub id: &'static str,
    /// The name in its header.
    pub name: &'static str,
    /// The whole file.
    pub text: &'static str,
    /// Whether it is a hard extra, which is the last of its world and never blocks the way on.
    pub optional: bool,
    /// A fair time for a good player, in seconds; 0 for a level outside the campaign.
    pub par_seconds: u32,
}

/// Levels that share a look, in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct World {
    /// What a menu calls it.
    pub name: &'static str,
    /// The `theme` in each of its levels' headers.
    pub theme: &'static str,
    /// Its levels.
    pub levels: &'static [Level],
}

macro_rules! level {
    ($folder:literal, $id:literal, $name:literal) => {
        Level {
            id: $id,
            name: $name,
            text: include_str!(concat!("../", $folder, $id, ".map")),
            optional: false,
            par_seconds: 0,
        }
    };
    ($id:literal, $name:literal, par $par:literal) => {
        Level { par_seconds: $par, ..level!("campaign/", $id, $name) }
    };
    ($id:literal, $name:literal, par $par:literal, optional) => {
        Level { optional: true, ..level!($id, $name, par $par) }
    };
}

/// One screen of orange blocks, with the classic tuning and no goal.
pub const CLASSIC_ROOM: Level = level!("", "classic-room", "Classic room");

/// A level 200 tiles wide.
pub const LONG_MEADOW: Level = level!("", "long-meadow", "Long meadow");

/// A level with half the gravity.
pub const SEA_FLOOR: Level = level!("", "sea-floor", "Sea floor");

/// The game's levels.
pub const CAMPAIGN: &[World] = &[
    World {
        name: "Clover Meadow",
        theme: "meadow",
        levels: &[
            level!("1-1-first-hops", "First Hops", par 32),
            level!("1-2-beetle-hills", "Beetle Hills", par 38),
            level!("1-3-lookout", "The Lookout", par 38),
            level!("1-4-spring-fair", "Spring Fair", par 38),
            level!("1-5-the-warren", "The Warren", par 45),
            level!("1-6-bramble-patch", "Bramble Patch", par 38, optional),
        ],
    },
    World {
        name: "Coral Sea",
        theme: "sea",
        levels: &[
            level!("2-1-deep-end", "The Deep End", par 34),
            level!("2-2-urchin-caves", "Urchin Caves", par 52),
            level!("2-3-upwelling", "Upwelling", par 46),
            level!("2-4-trench-ferry", "Trench Ferry", par 44),
            level!("2-5-the-vault", "The Vault", par 52),
            level!("2-6-fish-ladder", "Fish Ladder", par 38, optional),
        ],
    },
    World {
        name: "Frost Peak",
        theme: "peak",
        levels: &[
            level!("3-1-thin-ice", "Thin Ice", par 32),
            level!("3-2-downhill", "Downhill", par 34),
            level!("3-3-stamp-mill", "Stamp Mill", par 34),
            level!("3-4-featherweight", "Featherweight", par 38),
            level!("3-5-summit", "The Summit", par 34),
            level!("3-6-north-face", "North Face", par 50, optional),
        ],
    },
    World {
        name: "The Clockworks",
        theme: "works",
        levels: &[
            level!("4-1-clocking-in", "Clocking In", par 32),
            level!("4-2-belt-drive", "Belt Drive", par 38),
            level!("4-3-switchyard", "Switchyard", par 30),
            level!("4-4-loose-screws", "Loose Screws", par 26),
            level!("4-5-the-sorting-room", "The Sorting Room", par 26),
            level!("4-6-overtime", "Overtime", par 30, optional),
        ],
    },
    World {
        name: "Dusk Ruins",
        theme: "ruins",
        levels: &[
            level!("5-1-bat-roost", "Bat Roost", par 32),
            level!("5-2-broken-columns", "Broken Columns", par 32),
            level!("5-3-the-offering", "The Offering", par 42),
            level!("5-4-the-sunken-temple", "The Sunken Temple", par 68),
            level!("5-5-the-temple-wakes", "The Temple Wakes", par 40),
            level!("5-6-moonrise", "Moonrise", par 32, optional),
        ],
    },
];
