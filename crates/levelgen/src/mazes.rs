//! Mazes of small rooms, with keys and doors.

use fastrand::Rng;
use tilehop_core::Stage;

use crate::sketch::Sketch;

/// Rooms across and down. Each takes 6×4 cells with its walls.
const ROOMS: (i32, i32) = (16, 16);

type Room = (i32, i32);

/// A finishable maze of 97×65, whose way to the goal has `keys` doors. Each door's key lies in the
/// furthest room that can be reached without it.
pub fn maze(seed: u64, keys: usize) -> Stage {
    let rng = &mut Rng::with_seed(seed);
    let mut sketch = Sketch::new(ROOMS.0 * 6 + 1, ROOMS.1 * 4 + 1, '#');
    let first = (0, ROOMS.1 - 1);
    // Each room as the way to it from the first.
    let mut ways: Vec<Vec<Room>> = vec![vec![first]];
    let mut way = vec![first];
    hollow(&mut sketch, first);
    while let Some(&(x, y)) = way.last() {
        let is_new = |&(x, y): &Room| {
            (0..ROOMS.0).contains(&x)
                && (0..ROOMS.1).contains(&y)
                && sketch.get(x * 6 + 1, y * 4 + 1) == '#'
        };
        let options: Vec<Room> =
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter(is_new).collect();
        let Some(next) = rng.choice(options) else {
            way.pop();
            continue;
        };
        hollow(&mut sketch, next);
        join(&mut sketch, (x, y), next, '.');
        way.push(next);
        ways.push(way.clone());
    }

    let longest = ways.iter().max_by_key(|way| way.len()).cloned().unwrap_or_default();
    let put = |sketch: &mut Sketch, (x, y): Room, symbol| {
        let column = if sketch.get(x * 6 + 1, y * 4 + 3) == '.' { 1 } else { 5 };
        sketch.set(x * 6 + column, y * 4 + 3, symbol);
    };
    put(&mut sketch, first, 'P');
    put(&mut sketch, longest[longest.len() - 1], 'G');
    let doorways: Vec<usize> =
        (1..longest.len()).filter(|&at| longest[at - 1].1 == longest[at].1).collect();
    let mut entered = 0;
    for nth in 1..=keys {
        let at = doorways[doorways.len() * nth / (keys + 1)];
        join(&mut sketch, longest[at - 1], longest[at], 'D');
        let is_between =
            |way: &&Vec<Room>| way.contains(&longest[entered]) && !way.contains(&longest[at]);
        let off_the_way =
            |way: &&Vec<Room>| way.iter().filter(|room| !longest.contains(room)).count();
        if let Some(room) =
            ways.iter().filter(is_between).max_by_key(off_the_way).and_then(|way| way.last())
        {
            put(&mut sketch, *room, 'K');
        }
        entered = at;
    }
    sketch.builder().build().expect("a maze is a valid stage")
}

fn hollow(sketch: &mut Sketch, (x, y): Room) {
    sketch.fill(x * 6 + 1..x * 6 + 6, y * 4 + 1..y * 4 + 4, '.');
}

/// A doorway in the wall between two rooms, or a hole in the floor.
fn join(sketch: &mut Sketch, a: Room, b: Room, symbol: char) {
    let (x, y) = (a.0.max(b.0) * 6, a.1.max(b.1) * 4);
    if a.1 == b.1 {
        sketch.fill(x..x + 1, y + 2..y + 4, symbol);
    } else {
        sketch.fill(x + 2..x + 4, y..y + 1, symbol);
    }
}
