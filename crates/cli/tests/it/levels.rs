//! Small levels, each with one thing to find.

pub const FLAT: &str = "\
........
.P..o.G.
########
";

/// The wall is three tiles high.
pub const WALL: &str = "\
............
............
............
............
............
......#.....
......#.....
.P....#..G..
############
";

pub const SEALED: &str = "\
.....#....
.P...#.oG.
##########
";

/// The pit is five tiles deep: a trap with the default jump, but not with one of 5.5.
pub const PIT: &str = "\
..............
..............
..............
..............
..............
.P..........G.
#####...######
#####...######
#####...######
#####...######
#####...######
##############
";

/// The coin takes a jump of just over four tiles.
pub const HIGH_COIN: &str = "\
........
....o...
........
........
........
........
.P....G.
########
";

pub const SANDBOX: &str = "\
.P.#o
#####
";

pub const FAULTY: &str = "\
.P..x..P.G
###
";

pub fn with_header(header: &str, grid: &str) -> String {
    format!("+++\n{header}\n+++\n{grid}")
}
