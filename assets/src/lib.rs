//! Tilehop's art, embedded so that a game runs from any folder.
//!
//! Each [`Sheet`] is a PNG cut into equal cells. `tilehop-runtime` draws them, and can replace any
//! of them by a file of the same name and layout.

#![no_std]
#![forbid(unsafe_code)]

/// A PNG that is a grid of equally large cells.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Sheet {
    /// The file's name, such as `player.png`.
    pub file: &'static str,
    /// The file's bytes.
    pub png: &'static [u8],
    /// Cells across.
    pub columns: u32,
    /// Cells down.
    pub rows: u32,
}

impl core::fmt::Debug for Sheet {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Sheet({}, {}x{} cells)", self.file, self.columns, self.rows)
    }
}

macro_rules! sheets {
    ($($(#[$doc:meta])* $name:ident = $file:literal, $columns:literal x $rows:expr;)*) => {
        $($(#[$doc])*
        pub static $name: Sheet = Sheet {
            file: $file,
            png: include_bytes!(concat!("../", $file)),
            columns: $columns,
            rows: $rows,
        };)*

        /// Every sheet.
        pub static SHEETS: &[&Sheet] = &[$(&$name),*];
    };
}

sheets! {
    /// The glyphs of [`FONT_CHARACTERS`].
    FONT = "font.png", 16 x 7;
    /// The game's name.
    LOGO = "logo.png", 1 x 1;
    /// The player: a row for each pose.
    PLAYER = "player.png", 4 x 9;
    /// What looks the same in every world: a row for each thing.
    THINGS = "things.png", 4 x 23;
    /// Grassy ground, its plants and its enemy.
    MEADOW = "meadow.png", 8 x 5;
    /// The meadow's background layers, farthest first.
    MEADOW_BACKDROP = "meadow-backdrop.png", 1 x 4;
    /// The sea bed, its plants and its enemy.
    SEA = "sea.png", 8 x 5;
    /// The shore's background layers, farthest first.
    SEA_BACKDROP = "sea-backdrop.png", 1 x 4;
    /// Snowy rock, its plants and its enemy.
    PEAK = "peak.png", 8 x 5;
    /// The peak's background layers, farthest first.
    PEAK_BACKDROP = "peak-backdrop.png", 1 x 4;
    /// Orange blocks.
    CLASSIC = "classic.png", 8 x 5;
    /// The wall behind the orange blocks.
    CLASSIC_BACKDROP = "classic-backdrop.png", 1 x 4;
    /// Switches, hazards and the like: a row for each of [`MECHANICS_ROWS`].
    MECHANICS = "mechanics.png", 4 x MECHANICS_ROWS.len() as u32;
    /// Iron plates, their fittings and their enemy.
    WORKS = "works.png", 8 x 5;
    /// The factory's background layers, farthest first.
    WORKS_BACKDROP = "works-backdrop.png", 1 x 4;
    /// Mossy masonry, its plants and its enemy.
    RUINS = "ruins.png", 8 x 5;
    /// The temple's background layers, farthest first.
    RUINS_BACKDROP = "ruins-backdrop.png", 1 x 4;
    /// The layers that show through water in the sea's world, farthest first.
    DEEP_BACKDROP = "deep-backdrop.png", 1 x 4;
    /// The back wall of a cave in the meadow.
    MEADOW_CAVE = "meadow-cave.png", 1 x 1;
    /// The back wall of a cave in the sea's world.
    SEA_CAVE = "sea-cave.png", 1 x 1;
    /// The back wall of a cave in the peak's world.
    PEAK_CAVE = "peak-cave.png", 1 x 1;
    /// The back wall of a cave in the factory.
    WORKS_CAVE = "works-cave.png", 1 x 1;
    /// The back wall of a cave in the temple.
    RUINS_CAVE = "ruins-cave.png", 1 x 1;
}

/// What each row of [`MECHANICS`] shows. New rows are only ever added at the end.
///
/// A thing's picture has the thing's name. `NAME on` takes its place once it is set off, and
/// `NAME gone` while it has stopped being solid. `NAME hazard` is what hurts and cannot be stomped.
/// `THEME NAME` takes the place of `NAME` in that theme.
pub const MECHANICS_ROWS: &[&str] = &[
    "unknown",
    "outline",
    "marks",
    "more marks",
    "switch",
    "switch on",
    "gate",
    "gate gone",
    "crumble",
    "breakable",
    "rubble",
    "teleport",
    "conveyor",
    "turret",
    "turret hazard",
    "refill",
    "refill on",
    "flyer",
    "flyer hazard",
    "saw hazard",
    "cage",
    "beam",
    "arrow",
    "spring marks",
    "goal edge",
    "slippery edge",
    "solid edge",
    "dash",
    "wall-jump",
    "heart",
    "pulse",
    "pulse hazard",
    "crusher edge",
    "sea plants",
    "sea flyer",
    "sea flyer hazard",
    "peak turret",
    "peak turret hazard",
    "ruins flyer",
    "ruins flyer hazard",
    "meadow burr",
    "sea burr",
    "peak burr",
    "works burr",
    "ruins burr",
];

/// The characters of [`FONT`], row by row. The last stands for any that the font lacks.
pub const FONT_CHARACTERS: &str = concat!(
    " !\"#$%&'()*+,-./",
    "0123456789:;<=>?",
    "@ABCDEFGHIJKLMNO",
    "PQRSTUVWXYZ[\\]^_",
    "`abcdefghijklmno",
    "pqrstuvwxyz{|}~…",
    "←↑→↓×·★✓◀▶▲▼♥●■□",
);
