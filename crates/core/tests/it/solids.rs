//! Solid tiles. Each case runs near the origin and 60,000 tiles from it, with several body sizes.

use tilehop_core::{
    Body, Cell, Event, LATTICE, Rect, Side, Stage, StageBuilder, TILE, Tile, Tuning, World,
    WorldError, cell_of,
};

use crate::run::{JUMP, LEFT, NONE, RIGHT, Run, tuned};

/// A room with walls one tile thick and open air beyond, and a body on its floor at the left.
struct Room {
    inside: Rect,
    size: (i32, i32),
    builder: StageBuilder,
}

impl Room {
    fn fill(&mut self, area: Rect, tile: Tile) {
        for cell in area.cells() {
            self.builder.tile(cell, tile);
        }
    }

    fn stage(&self) -> Stage {
        self.builder.clone().build().unwrap()
    }

    fn run(&self, settings: &[(&str, f64)]) -> Run {
        let tiles = |units: i32| f64::from(units) / f64::from(TILE);
        let size = [("width", tiles(self.size.0)), ("height", tiles(self.size.1))];
        let settings: Vec<_> =
            size.iter().chain(settings).map(|&(key, value)| (key, value.into())).collect();
        Run::built(self.builder.clone(), tuned(&settings))
    }

    fn body(&self, x: i32, y: i32) -> Body {
        Body::new(Rect::new(self.inside.x + x, self.inside.y + y, self.size.0, self.size.1))
    }
}

/// Each room is 24×12 inside.
fn rooms() -> impl Iterator<Item = Room> {
    let sizes = [(TILE * 3 / 4, TILE * 15 / 16), (TILE, TILE), (3 * TILE, 5 * TILE)];
    [3, 60_000].into_iter().flat_map(move |column| sizes.map(|size| (column, size))).map(
        |(column, size)| {
            let inside = Rect::new(column * TILE, 3 * TILE, 24 * TILE, 12 * TILE);
            let mut room =
                Room { inside, size, builder: StageBuilder::new(column as usize + 28, 24) };
            room.fill(inside.grown(TILE, TILE), Tile::SOLID);
            room.fill(inside, Tile::AIR);
            room.builder.start(Cell::new(column + 2, 14));
            room
        },
    )
}

fn gap(rect: Rect, inside: Rect, side: Side) -> i32 {
    match side {
        Side::Left => rect.x - inside.x,
        Side::Right => inside.right() - rect.right(),
        Side::Top => rect.y - inside.y,
        Side::Bottom => inside.bottom() - rect.bottom(),
    }
}

#[test]
fn a_thin_wall_stops_a_body_flush_at_any_speed() {
    for room in rooms() {
        let stage = room.stage();
        for speed in [TILE * 11 / 10, 4 * TILE, 60 * TILE] {
            for (side, dx, dy) in
                [(Side::Left, -1, 0), (Side::Right, 1, 0), (Side::Top, 0, -1), (Side::Bottom, 0, 1)]
            {
                let mut body = room.body(9 * TILE + 77, 3 * TILE + 13);
                (body.vx, body.vy) = (dx * speed, dy * speed);
                let mut contacts = std::iter::repeat_with(|| stage.move_body(&mut body)).take(30);
                let hit = contacts.find_map(|contacts| contacts.x.or(contacts.y)).unwrap();
                assert_eq!((hit.side, gap(body.rect, room.inside, side)), (side, 0));
                assert_eq!((body.vx, body.vy), (0, 0));
                assert!(
                    hit.cell.rect().overlaps(body.rect.shifted(dx, dy))
                        && stage.tile(hit.cell) == Tile::SOLID
                );
            }
        }
    }
}

#[test]
fn a_flat_floor_never_catches_a_runner() {
    for room in rooms() {
        let fresh = room.run(&[]);
        for offset in (0..TILE).step_by(LATTICE as usize) {
            let mut run = fresh.clone();
            run.shift(offset, 0);
            run.hold(5, RIGHT);
            let first = run.player();
            for (tick, player) in (1..).zip(run.hold(80, RIGHT)) {
                assert_eq!((player.x, player.y, player.vx), (first.x + tick * 640, first.y, 640));
                assert!(player.is_grounded());
            }
            assert_eq!(run.events, []);
        }
    }
}

#[test]
fn a_body_passes_a_corridor_and_a_shaft_of_exactly_its_size() {
    for mut room in rooms().filter(|room| room.size.0 % TILE == 0) {
        let (inside, (width, height)) = (room.inside, room.size);
        room.fill(inside, Tile::SOLID);
        room.fill(Rect { height, ..inside }, Tile::AIR);
        room.fill(Rect { x: inside.right() - width, width, ..inside }, Tile::AIR);
        let (stage, mut body) = (room.stage(), room.body(0, 0));
        for _ in 0..300 {
            (body.vx, body.vy) = (777, body.vy + 64);
            stage.move_body(&mut body);
        }
        assert_eq!((body.rect.right(), body.rect.bottom()), (inside.right(), inside.bottom()));
    }
}

#[test]
fn a_player_who_stops_over_a_hole_falls_in() {
    for mut room in rooms() {
        let width = (room.size.0 + TILE - 1) / TILE * TILE;
        let hole = Rect::new(room.inside.x + 5 * TILE, room.inside.bottom(), width, TILE);
        room.fill(hole, Tile::AIR);
        let mut run = room.run(&[("run_speed", 0.5)]);
        run.hold_until(RIGHT, |run| run.rect().x == hole.x);
        run.hold(20, NONE);
        assert!(run.rect().bottom() > hole.bottom());
    }
}

#[test]
fn a_tile_that_touches_only_at_a_corner_is_no_contact() {
    for mut room in rooms() {
        let block = Rect::new(room.inside.x + 8 * TILE, room.inside.y + 7 * TILE, TILE, TILE);
        room.fill(block, Tile::SOLID);
        let stage = room.stage();
        for (vx, vy) in
            [(-100, 0), (0, -100), (-100, -100), (100, 0), (0, 100), (-100, 100), (100, -100)]
        {
            let mut body = room.body(8 * TILE - room.size.0, 7 * TILE - room.size.1);
            assert!(!stage.supports(body.rect));
            (body.vx, body.vy) = (vx, vy);
            let contacts = stage.move_body(&mut body);
            assert_eq!((contacts.x, contacts.y), (None, None));
        }
    }
}

#[test]
fn pushing_into_any_side_of_a_room_leaves_no_gap_and_never_climbs() {
    for room in rooms() {
        let mut run = room.run(&[("jump_height", 20.0)]);
        let y = run.player().y;
        for (buttons, side) in [(LEFT, Side::Left), (RIGHT, Side::Right)] {
            assert!(run.hold(600, buttons).iter().all(|player| player.y == y));
            assert_eq!((gap(run.rect(), room.inside, side), run.player().vx), (0, 0));
        }
        assert_eq!(gap(run.rect(), room.inside, Side::Bottom), 0);
        assert_eq!(y - run.rise(30, JUMP), room.inside.y);
    }
}

#[test]
fn under_very_low_gravity_a_player_stays_grounded_and_can_always_jump() {
    for mut room in rooms() {
        room.builder.gravity_scale(0.01);
        let mut run = room.run(&[]);
        for _ in 0..600 {
            assert!(run.hold(1, NONE)[0].is_grounded());
            let mut jumper = run.clone();
            assert!(jumper.rise(1, JUMP) > 0 && jumper.jumps() == 1);
        }
    }
}

#[test]
fn a_start_inside_a_solid_names_the_cell() {
    for mut room in rooms() {
        let spawn = room.stage().start();
        let solid = if room.size.1 > TILE { spawn.offset(1, -4) } else { spawn };
        let tuning = room.run(&[]).world.tuning().clone();
        room.builder.tile(solid, Tile::SOLID);
        assert_eq!(
            World::new(room.stage(), tuning).unwrap_err(),
            WorldError::SpawnInSolid { spawn, solid }
        );
    }
}

#[test]
fn the_edges_of_the_stage_are_walls() {
    assert_eq!((cell_of(-1), cell_of(0), cell_of(-TILE), cell_of(-TILE - 1)), (-1, 0, -1, -2));
    let mut run = Run::on("..P.\n####");
    run.hold(60, LEFT);
    assert_eq!(run.player().x, 0);
    assert!(
        matches!(run.events[0], Event::Hit(hit) if hit.cell == Cell::new(-1, 0) && hit.side == Side::Left)
    );
    assert_eq!(run.rise(30, JUMP), TILE / 16);
    run.hold(60, RIGHT);
    assert_eq!(run.rect().right(), 4 * TILE);

    let mut open = StageBuilder::from_text("P\n#");
    open.open_top(true);
    assert!(Run::built(open, Tuning::default()).rise(30, JUMP) > 4 * TILE);
}

#[test]
fn a_body_can_fall_for_ever() {
    let (stage, mut body) = (Stage::from_text("P").unwrap(), Body::new(Cell::new(0, 0).rect()));
    for _ in 0..100 {
        body.vy = i32::MAX;
        assert_eq!(stage.move_body(&mut body).y, None);
    }
}
