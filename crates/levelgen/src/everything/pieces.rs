//! What a level is made of. With the default tuning a jump rises 4.25 tiles and clears a gap of 8.

use tilehop_core::{Foe, Item, Platform, Point, Side, TILE};

use super::draft::Draft;

/// Draws at the pen, and moves it past what it drew.
type Piece = fn(&mut Draft);

/// Those that may bar the way.
pub const LARGE: &[Piece] = &[
    gap,
    ledge,
    gate,
    timed_gate,
    door,
    crumbling_bridge,
    breakable_wall,
    teleporters,
    spring,
    ferry,
    lift,
    shaft,
    dash_gap,
    spiked_passage,
    flyer,
];

pub const SMALL: &[Piece] = &[
    |draft| _ = draft.draw(0, 1, "#..E#").flat(5),
    |draft| _ = draft.draw(0, 1, "E").flat(1),
    |draft| {
        let hill = draft.among(&["/#\\", "([])"]);
        draft.draw(0, 1, hill).flat(hill.len() as i32);
    },
    |draft| {
        let up = draft.rng.i32(3..7);
        draft.headroom(up + 3).fill(0..1, 1..up + 1, 'H').flat(1).step(up);
    },
    |draft| _ = draft.draw(0, 0, "~~~").flat(3),
    |draft| _ = draft.draw(0, 0, "III").flat(3),
    |draft| _ = draft.draw(0, 1, "^^").flat(2),
    |draft| _ = draft.draw(0, 3, "==").draw(0, 4, "oo").flat(2),
    |draft| _ = draft.draw(0, 2, "o").flat(1),
    |draft| {
        let block = draft.among(&["?", "!", "&"]);
        draft.headroom(6).draw(0, 4, block).put(1, 4, "breakable").flat(2);
    },
    |draft| _ = draft.draw(0, 1, "C").flat(1),
    |draft| _ = draft.put(0, 1, "checkpoint column").flat(1),
    |draft| {
        let drop = draft.rng.i32(1..5);
        draft.step(-drop);
    },
    conveyor,
    conveyor,
    turret,
    pulses,
    saw,
    saw,
];

pub fn ending(draft: &mut Draft) {
    (draft.edges.solid_bottom, draft.edges.slippery) = (draft.one_in(8), draft.one_in(6));
    match draft.rng.u8(0..10) {
        0 => draft.draw(0, 3, "o").put(1, 1, "goal needs=coins"),
        1 => {
            let height = draft.among(&[2, 3, 4, 7]);
            draft.headroom(height).draw(0, height, "K").put(1, 1, "goal needs=key")
        }
        2 => draft.draw(0, 1, "E").put(1, 1, "goal needs=enemies"),
        3 => {
            draft.edges.goal = Some(Side::Right);
            &mut *draft
        }
        _ => draft.draw(1, 1, "G"),
    };
    draft.flat(3);
}

fn gap(draft: &mut Draft) {
    let (width, up) = (draft.rng.i32(4..12), draft.rng.i32(-2..3));
    draft.sink(width).flat(width).step(up);
}

fn ledge(draft: &mut Draft) {
    let up = draft.rng.i32(3..8);
    draft.headroom(up + 4).flat(2).step(up);
}

/// A place on the floor, or on a shelf that may be too high. Returns its height.
fn shelf(draft: &mut Draft) -> i32 {
    let height = draft.among(&[1, 1, 3, 5, 7, 8, 9]);
    draft.headroom(height + 1).draw(1, height - 1, "#");
    height
}

fn gate(draft: &mut Draft) {
    let (id, once, open) = (draft.id(), draft.one_in(3), draft.one_in(5));
    let height = if open { 1 } else { shelf(draft) };
    draft.put(1, height, &format!("switch id={id} once={once}"));
    draft.flat(4).wall_with(&format!("gate id={id} open={open}"));
}

fn timed_gate(draft: &mut Draft) {
    let (id, time, way) = (draft.id(), draft.among(&[0.5, 1.0, 2.0, 3.0]), draft.rng.i32(4..9));
    draft.put(0, 1, &format!("switch id={id} time={time}"));
    if draft.one_in(2) {
        draft.fill(2..3, 1..3, '#');
    }
    draft.flat(way).wall_with(&format!("gate id={id}"));
}

fn door(draft: &mut Draft) {
    let id = if draft.one_in(4) { String::new() } else { format!("id={}", draft.id()) };
    let (key, door) = (format!("key {id}"), format!("door {id}"));
    if draft.one_in(5) {
        // The key in reach is not this door's.
        draft.draw(0, 1, if id.is_empty() { "o" } else { "K" });
        draft.flat(2).wall_with(&door).put(1, 1, &key).flat(2);
    } else {
        let height = shelf(draft);
        draft.put(1, height, &key).flat(4).wall_with(&door);
    }
}

fn crumbling_bridge(draft: &mut Draft) {
    let (width, stride) = (draft.rng.i32(5..12), draft.rng.usize(1..5));
    let crumble = draft.among(&["crumble", "crumble", "crumble returns=inf"]);
    for ahead in (stride as i32 - 1..width).step_by(stride) {
        draft.put(ahead, 0, crumble);
    }
    draft.sink(width).flat(width);
}

/// Where there is no dash yet, most often the item.
fn offer_dash(draft: &mut Draft) {
    if !draft.has_dash && !draft.one_in(3) {
        let height = draft.among(&[1, 2, 4, 7]);
        draft.headroom(height).item(height, Item::Dash);
    }
}

fn breakable_wall(draft: &mut Draft) {
    offer_dash(draft);
    draft.flat(1).wall_with("breakable");
}

fn dash_gap(draft: &mut Draft) {
    offer_dash(draft);
    let width = draft.rng.i32(9..14);
    if width > 9 {
        draft.put(width / 2, 3, "refill");
    }
    draft.sink(width).flat(width);
}

fn teleporters(draft: &mut Draft) {
    let (teleport, height) = (format!("teleport id={}", draft.id()), shelf(draft));
    draft.put(1, height, &teleport).fill(3..4, 1..14, '#').put(5, 1, &teleport).flat(6);
}

fn spring(draft: &mut Draft) {
    let up = draft.rng.i32(5..8);
    let spring = match draft.one_in(4) {
        true => "spring".into(),
        false => format!("spring height={}", draft.rng.i32(4..10)),
    };
    draft.headroom(up + 4).put(1, 0, &spring).flat(3).step(up);
}

fn ferry(draft: &mut Draft) {
    let width = draft.rng.i32(9..13);
    let way = draft.among(&[width - 2, width - 2, 4]);
    let deck = draft.deck(0, (way, 0));
    add_lift(draft, deck);
    draft.sink(width).flat(width);
}

fn lift(draft: &mut Draft) {
    let (up, way) = (draft.rng.i32(6..9), draft.rng.i32(2..7));
    let deck = draft.headroom(up + 4).flat(1).deck(1, (0, way));
    add_lift(draft, deck);
    draft.flat(2).step(up);
}

fn add_lift(draft: &mut Draft, mut deck: Platform) {
    (deck.waits, deck.once) =
        draft.among(&[(false, false), (true, false), (true, true), (true, true), (false, true)]);
    draft.platforms.push(deck);
}

/// Two walls to jump between, the first of which hangs above the floor.
fn shaft(draft: &mut Draft) {
    let (up, width) = (draft.rng.i32(5..9), draft.rng.i32(2..4));
    draft.headroom(up + 4);
    if !draft.one_in(3) {
        draft.item(1, Item::WallJump);
    }
    draft.fill(0..1, 3..up + 1, '#').flat(1 + width).step(up);
}

fn spiked_passage(draft: &mut Draft) {
    let (spikes, roof) = (draft.rng.i32(1..5), draft.rng.i32(4..6));
    draft.headroom(roof + 1).fill(1..spikes + 3, roof..14, '#').fill(2..spikes + 2, 1..2, '^');
    for ahead in 1..spikes + 3 {
        draft.put(ahead, roof - 1, "spikes facing=down");
    }
    draft.put(0, roof, "spikes facing=left").put(spikes + 3, roof, "spikes facing=right");
    draft.flat(spikes + 4);
}

/// Over a gap, which a bounce may help across.
fn flyer(draft: &mut Draft) {
    let width = draft.rng.i32(5..12);
    let (x, y) = draft.among(&[(2, 0), (0, -2)]);
    let body = draft.cell(width / 2, 1).rect().grown(-TILE / 8, -TILE / 8);
    draft.foes.push(Foe::flyer(Platform::new(body, [Point::new(x * TILE, y * TILE)])));
    draft.sink(width).flat(width);
}

fn conveyor(draft: &mut Draft) {
    let conveyor = draft.among(&["conveyor", "conveyor speed=-3"]);
    (0..3).for_each(|ahead| _ = draft.put(ahead, 0, conveyor));
    draft.flat(3);
}

/// It shoots at a kerb, or down from above.
fn turret(draft: &mut Draft) {
    match draft.one_in(2) {
        true => draft.draw(0, 1, "#").put(4, 1, "turret facing=left").flat(5),
        false => draft.headroom(6).put(0, 5, "turret facing=down").flat(1),
    };
}

/// A row along the floor, or a column too high to jump.
fn pulses(draft: &mut Draft) {
    if draft.one_in(2) {
        (1..4).for_each(|ahead| _ = draft.put(ahead, 1, "pulse"));
        draft.flat(5);
    } else {
        draft.headroom(6);
        (1..6).for_each(|height| _ = draft.put(0, height, "pulse on=0.5 off=1.5"));
        draft.flat(1);
    }
}

fn saw(draft: &mut Draft) {
    let (x, y) = draft.among(&[(2, 0), (0, -2), (0, -3)]);
    let route = Platform::new(draft.cell(0, 1).rect(), [Point::new(x * TILE, y * TILE)]);
    draft.foes.push(Foe::saw(route));
    draft.flat(x + 1);
}
