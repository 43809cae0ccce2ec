//! Putting the player where the designer wants them.

use tilehop_core::{Cell, Point, State, Status, World, cell_of};

/// Centres the player on `at`, or failing that stands them in its cell.
pub(crate) fn place_near(world: &World, state: &mut State, at: Point) -> bool {
    let (width, height) = (world.tuning().width(), world.tuning().height());
    let cell = Cell::new(cell_of(at.x), cell_of(at.y));
    let standing = cell.standing(width, height);
    world.place(state, Point::new(at.x - width / 2, at.y - height / 2))
        || world.place(state, Point::new(standing.x, standing.y))
}

/// After a reload, puts a living player where they were, if there is room.
pub(crate) fn keep_place((old, before): (&World, &State), world: &World, state: &mut State) {
    // The tuning may have resized the body, so it is the feet that stay in place.
    let (was, tuning) = (old.player_rect(before), world.tuning());
    let corner =
        Point::new(was.x + (was.width - tuning.width()) / 2, was.bottom() - tuning.height());
    if before.status() == Status::Playing {
        world.place(state, corner);
    }
}
