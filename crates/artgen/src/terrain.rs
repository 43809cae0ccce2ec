//! A world's sheet: its ground, slopes, ledges, plants and enemy.
//!
//! Ground is not drawn tile by tile. One rule colours a pixel by how far it lies from the air, and
//! is run over each shape, so edges, corners and slopes always meet.

use crate::palette::{CLEAR, Ink, noise};
use crate::picture::{Picture, TILE};

/// The inks of a world's ground, and the names of its drawings.
pub struct Ground {
    pub name: &'static str,
    /// The top layer, from its highlight to its shadow.
    cap: [Ink; 3],
    /// How thick the top layer is in each column.
    cap_depth: &'static [u8; 16],
    /// The rock from its lit rim to its core.
    rock: [Ink; 4],
    /// The back of a cave, and the cracks in it.
    wall: [Ink; 2],
    build: Build,
    enemy: &'static str,
}

/// What lies under the top layer.
#[derive(Clone, Copy, PartialEq)]
enum Build {
    Rock,
    Plates,
    Masonry,
}

pub const GROUNDS: [Ground; 5] = [
    Ground {
        name: "meadow",
        cap: *b"leE",
        cap_depth: b"4554345543455434",
        rock: *b"HdDX",
        wall: *b"sn",
        build: Build::Rock,
        enemy: "beetle",
    },
    Ground {
        name: "sea",
        cap: *b"whH",
        cap_depth: b"4445555444334444",
        rock: *b"puUn",
        wall: *b"DX",
        build: Build::Rock,
        enemy: "crab",
    },
    Ground {
        name: "peak",
        cap: *b"wwm",
        cap_depth: b"4455554434555443",
        rock: *b"mgsn",
        wall: *b"NB",
        build: Build::Rock,
        enemy: "penguin",
    },
    Ground {
        name: "works",
        cap: *b"wmg",
        cap_depth: b"3333333333333333",
        rock: *b"oODX",
        wall: *b"nk",
        build: Build::Plates,
        enemy: "mouse",
    },
    Ground {
        name: "ruins",
        cap: *b"leE",
        cap_depth: b"3356533333465333",
        rock: *b"atTF",
        wall: *b"Un",
        build: Build::Masonry,
        enemy: "snail",
    },
];

type Mask = fn(i32, i32) -> bool;

fn within(at: i32) -> bool {
    (0..TILE).contains(&at)
}

/// The five tiles whose quarters make every join: alone, in a row, in a column, at a crossing, and
/// buried.
const JOINS: [Mask; 5] = [
    |x, y| within(x) && within(y),
    |_, y| within(y),
    |x, _| within(x),
    |x, y| within(x) || within(y),
    |_, _| true,
];

/// Slopes that rise to the right: 45°, then the low and the high half of a 2:1.
const SLOPES: [Mask; 3] =
    [|x, y| x + y >= TILE - 1, |x, y| x + 2 * y >= 2 * TILE - 1, |x, y| x + 2 * y >= TILE - 1];

fn drawn(name: &str) -> Vec<Picture> {
    Picture::drawn(include_str!("../drawings/worlds.txt"), name)
}

impl Ground {
    pub fn sheet(&self) -> Picture {
        let mut joins = JOINS.map(|mask| self.shape(mask)).to_vec();
        joins.extend((1..=3).map(|variant| self.buried(variant)));
        let mut slopes = SLOPES.map(|mask| self.shape(mask)).to_vec();
        // A slope's top layer runs on into the tile below it.
        let below =
            |mask: Mask| self.shape(|x, y| mask(x, y + TILE)).recoloured(&self.rock[3..], &[CLEAR]);
        slopes.extend(SLOPES.map(below));
        let wall = match self.build {
            Build::Rock => "walls",
            Build::Plates => "panelled_walls",
            Build::Masonry => "brick_walls",
        };
        slopes.extend(walls(wall, self.wall));
        let hanging = |hanger: &Picture| hanger.in_tile(TILE - hanger.height);
        let mut plants: Vec<_> =
            drawn(&format!("{}_plants", self.name)).iter().map(|plant| plant.in_tile(0)).collect();
        plants.extend(drawn(&format!("{}_hangers", self.name)).iter().map(hanging));
        Picture::sheet(&[joins, slopes, ledges(self.name), plants, enemy(self.enemy)])
    }

    fn shape(&self, solid: impl Fn(i32, i32) -> bool) -> Picture {
        // Outer corners lose a pixel, which rounds them.
        let corner = |x, y| {
            matches!((x, y), (0 | 15, 0 | 15))
                && !solid(-1, 8)
                && !solid(TILE, 8)
                && !solid(8, TILE)
        };
        let inside = |x, y| solid(x, y) && !corner(x, y);
        Picture::from_fn(
            TILE,
            TILE,
            |x, y| if inside(x, y) { self.ink(x, y, &inside) } else { CLEAR },
        )
    }

    fn ink(&self, x: i32, y: i32, inside: &impl Fn(i32, i32) -> bool) -> Ink {
        // No look goes farther than half a tile, so each quarter depends on its own corner alone.
        let reach = |dx: i32, dy: i32| {
            (1..=8).find(|step| !inside(x + dx * step, y + dy * step)).unwrap_or(99)
        };
        let (up, down, left, right) = (reach(0, -1), reach(0, 1), reach(-1, 0), reach(1, 0));
        let offsets = (-8..=8).flat_map(|dx| (-8..=8).map(move |dy| (dx, dy)));
        let squared = offsets
            .filter(|(dx, dy)| !inside(x + dx, y + dy))
            .map(|(dx, dy)| dx * dx + dy * dy)
            .min();
        let air = squared.map_or(99, i32::isqrt);
        let cap_depth = i32::from(self.cap_depth[x as usize] - b'0') + 1;
        let [rim, face, inner, core] = self.rock;
        // Lumps two pixels wide make the layers of rock wander.
        let depth = air + noise(x / 2, y / 2, 7) % 2;
        match () {
            () if up.min(down).min(left).min(right) == 1 => b'k',
            () if up == 2 => self.cap[0],
            () if up < cap_depth => self.cap[1],
            () if up == cap_depth => self.cap[2],
            () if up == cap_depth + 1 => inner,
            () if self.build != Build::Rock => self.built(x, y, air),
            () if left == 2 && down > 2 && y % 8 < 6 => rim,
            () if down == 2 || (air < 5 && noise(x / 2, y, 3) % 9 == 0) => inner,
            () if depth <= 5 && down > 3 => face,
            () if depth <= 8 && air < 8 || up == 8 && x % 4 != 0 => inner,
            () => core,
        }
    }

    /// Plates or dressed stone, at a pixel that is `air` from the open. They darken inward.
    fn built(&self, x: i32, y: i32, air: i32) -> Ink {
        let [rim, face, inner, core] = self.rock;
        let along = (x + y / 8 * 8 + 4) % TILE;
        match (self.build, air) {
            (Build::Plates, 2) => rim,
            (Build::Plates, 4) if x % 8 == 3 || y % 8 == 3 => rim,
            (Build::Plates, ..=5) => face,
            (Build::Plates, 6 | 7) => inner,
            (Build::Plates, _) if x == 0 || y == 0 || (x % 10, y % 10) == (3, 3) => inner,
            (Build::Plates, _) => core,
            (_, 9..) if along == 0 || y % 8 == 7 => b'n',
            (_, 9..) => core,
            _ if along == 0 || y % 8 == 7 => core,
            (_, ..=6) if along == 1 || y % 8 == 0 => rim,
            (_, depth) if depth + noise(x / 2, y / 2, 7) % 2 <= 6 => face,
            _ => inner,
        }
    }

    /// Buried ground with something in it: stones, or what its builders left.
    fn buried(&self, variant: i32) -> Picture {
        if self.build != Build::Rock {
            let mut tile = self.shape(|_, _| true);
            tile.stamp(
                &drawn(&format!("{}_buried", self.name))[variant as usize - 1].centred(),
                0,
                0,
            );
            return tile;
        }
        let [_, face, inner, core] = self.rock;
        let mut tile = Picture::from_fn(TILE, TILE, |_, _| core);
        let stones = drawn("stones");
        for (index, (x, y)) in (0..variant).zip([(8, 9), (1, 2), (9, 1)]) {
            let stone = &stones[(index + variant) as usize % stones.len()];
            let top = if variant == 3 && index == 0 { face } else { inner };
            tile.stamp(
                &stone.recoloured(b"abc", &[top, inner, inner]),
                x - variant % 2 * index.min(1),
                y + variant % 3,
            );
        }
        tile
    }
}

/// The classic room's sheet, where every tile is the same orange block.
pub fn classic_sheet() -> Picture {
    let block = |shape: Mask| {
        let inside = |x, y| within(x) && within(y) && shape(x, y);
        Picture::from_fn(TILE, TILE, |x, y| match () {
            () if !inside(x, y) => CLEAR,
            () if !inside(x + 1, y) || !inside(x, y + 1) => b'X',
            () if !inside(x, y - 1) => b'h',
            () if !inside(x - 1, y) || !inside(x, y - 2) => b'y',
            () if !inside(x + 2, y) || !inside(x, y + 3) => b'O',
            () if (x, y) == (3, 4) || (x, y) == (4, 4) || (x, y) == (3, 5) => b'y',
            () => b'o',
        })
    };
    let mut slopes = SLOPES.map(block).to_vec();
    slopes.resize(6, Picture::new(TILE, TILE));
    slopes.extend(walls("walls", *b"sn"));
    let blocks = vec![block(|_, _| true); 8];
    Picture::sheet(&[blocks, slopes, ledges("classic"), Vec::new(), enemy("beetle")])
}

fn walls(name: &str, inks: [Ink; 2]) -> impl Iterator<Item = Picture> {
    drawn(name).into_iter().map(move |wall| wall.recoloured(b"ab", &inks))
}

/// A one-way ledge alone and then joined on both sides, the same two of a one-way moving platform,
/// and the top and the rest of a solid one.
fn ledges(world: &str) -> Vec<Picture> {
    let ends =
        |strip: &Picture, alone: bool| {
            let span = if alone { 1..TILE - 1 } else { 0..TILE };
            Picture::from_fn(TILE, TILE, |x, y| {
                if span.contains(&x) { strip.get(x, y - 1) } else { CLEAR }
            })
            .outlined()
        };
    let (ledge, deck) = (&drawn(&format!("{world}_ledge"))[0], &drawn("platform")[0]);
    let plates = Picture::from_fn(TILE, TILE, |x, y| match (x, y) {
        (15, _) | (_, 15) => b's',
        (0, _) | (_, 0) => b'm',
        (3 | 12, 3 | 12) => b'n',
        _ => b'g',
    });
    let mut hull = plates.clone();
    hull.stamp(&ends(deck, false), 0, 0);
    vec![ends(ledge, true), ends(ledge, false), ends(deck, true), ends(deck, false), hull, plates]
}

/// Four frames of walking, and one stomped.
fn enemy(name: &str) -> Vec<Picture> {
    drawn(name).iter().map(|frame| frame.in_tile(1).outlined()).collect()
}
