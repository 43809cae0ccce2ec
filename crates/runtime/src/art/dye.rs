//! The colour and the mark that show which things share an id.

use std::collections::BTreeMap;

use tilehop_core::{State, World};

use crate::Color;
use crate::color::scale;

/// The ids that ask for each colour, and its dark, middle and light shades.
const COLOURS: [(&[&str], [u32; 3]); 8] = [
    (&["red"], [0x9c2a48, 0xe0434f, 0xff8f8a]),
    (&["blue"], [0x24459c, 0x3a78e8, 0x8fbcff]),
    (&["yellow", "gold"], [0xb07d1a, 0xf5c12e, 0xffe98a]),
    (&["purple"], [0x5a2f96, 0x9a58dc, 0xcfa3ff]),
    (&["green"], [0x2a7a3a, 0x5cbf3f, 0xb4e05a]),
    (&["orange"], [0xb04a1e, 0xf58a2e, 0xffc078]),
    (&["pink"], [0xb03a88, 0xf56fc0, 0xffbfe6]),
    (&["white", "silver"], [0x7a81a3, 0xb7c3d9, 0xf0f4ff]),
];

/// How bright the three teals are that the built-in art uses for these shades.
const BRIGHTNESS: [u32; 5] = [0, 102, 151, 203, 255];

/// A pixel whose channels differ by less is steel or outline, and keeps its colour.
const LEAST_CHROMA: u32 = 56;

/// One of 64 pairs of a colour and a mark. The first eight differ in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dye(u8);

impl Dye {
    /// From 0 to 7.
    pub fn mark(self) -> u32 {
        u32::from(self.0 + self.0 / 8) % 8
    }

    fn shades(self) -> [u32; 3] {
        COLOURS[usize::from(self.0 % 8)].1
    }

    pub fn color(self) -> Color {
        Color::hex(self.shades()[1])
    }

    /// A premultiplied pixel in this colour, as bright as it was. It works on anybody's art.
    pub fn apply(self, pixel: u32) -> u32 {
        let [alpha, rest @ ..] = pixel.to_be_bytes().map(u32::from);
        let [red, green, blue] = rest.map(|part| (part * 255 / alpha.max(1)).min(255));
        if red.max(green).max(blue) - red.min(green).min(blue) < LEAST_CHROMA {
            return pixel;
        }
        let [dark, middle, light] = self.shades();
        let shades = [0, dark, middle, light, 0xff_ffff];
        let bright = (77 * red + 150 * green + 29 * blue) >> 8;
        let upper = BRIGHTNESS.partition_point(|&stop| stop < bright).max(1);
        let (from, to) = (BRIGHTNESS[upper - 1], BRIGHTNESS[upper]);
        let part = (bright - from) * 255 / (to - from);
        let mixed = scale(shades[upper - 1], 255 - part) + scale(shades[upper], part);
        scale(0xff00_0000 | mixed, alpha)
    }
}

/// A stage's ids, each with its dye. An id that names a colour gets that colour.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dyes(BTreeMap<String, Dye>);

impl Dyes {
    pub fn of(world: &World, state: &State) -> Self {
        let mut dyes = Self::of_keys(world, state);
        dyes.add(world.stage().things().map(|(_, thing)| thing.id()).collect());
        dyes
    }

    /// Keys choose first, so that the counters can colour them without reading the whole stage.
    pub fn of_keys(world: &World, state: &State) -> Self {
        let mut dyes = Self::default();
        dyes.add(world.keys_by_id(state).map(|(id, _)| id).collect());
        dyes
    }

    /// There is none for a thing with no id.
    pub fn get(&self, id: &str) -> Option<Dye> {
        self.0.get(id).copied()
    }

    fn add(&mut self, mut ids: Vec<&str>) {
        let wish = |id: &str| COLOURS.iter().position(|(names, _)| names.contains(&id));
        ids.retain(|id| !id.is_empty() && !self.0.contains_key(*id));
        ids.sort_by_key(|&id| (wish(id).is_none(), id));
        ids.dedup();
        let mut taken = self.0.values().fold(0_u64, |taken, dye| taken | 1 << dye.0);
        for id in ids {
            let (first, step) = wish(id).map_or((0, 1), |colour| (colour, 8));
            let free = (first..64).step_by(step).find(|dye| taken >> dye & 1 == 0);
            let dye = free.unwrap_or((first + step * self.0.len()) % 64);
            taken |= 1 << dye;
            self.0.insert(id.to_owned(), Dye(dye as u8));
        }
    }
}
