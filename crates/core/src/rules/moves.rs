//! A hook's moves of the player, and from where else each would have gone alike.

use super::{Question, Turn};
use crate::geometry::round_to;
use crate::stage::traits;
use crate::step::pieces;
use crate::{Cell, Event, LATTICE, Point, Rect, Status, TILE, Units, cell_of};

/// The furthest that one call moves the player.
const FURTHEST: Units = 16 * TILE;
/// A move is not shown to go alike from further away than so many columns.
const OUTLOOK: i32 = 4;

/// Moves. Beside a platform or an enemy each is a broad question: there
/// [`carry`](Self::carry) and the speeds are narrow.
impl Turn<'_> {
    /// Moves the player along x and then along y, as far as there is room, and meets all that lies
    /// on the way. `dx` is rounded to the lattice, and each is at most 16 tiles.
    #[track_caller]
    pub fn move_by(&mut self, dx: Units, dy: Units) {
        let [dx, dy] = [dx, dy].map(|distance| distance.clamp(-FURTHEST, FURTHEST));
        let (dx, from) = (round_to(dx, LATTICE), self.body());
        if self.state.status != Status::Playing {
            return;
        }
        self.note_move(from, from.shifted(dx, dy));
        self.note_enemies(from.union(from.shifted(dx, dy)).grown(0, dx.abs()));
        let (mut is_sent, edge) = (false, if dx > 0 { from.right() } else { from.x });
        pieces(edge, dx).all(|dx| self.go_by((dx, 0), &mut is_sent));
        let edge = if dy > 0 { self.body().bottom() } else { self.body().y };
        if !is_sent && self.state.status == Status::Playing {
            pieces(edge, dy).all(|dy| self.go_by((0, dy), &mut is_sent));
        }
        if is_sent {
            self.note_move(self.body(), self.body());
            self.before = None;
        }
        self.feel();
    }

    /// Puts the player's top left corner at `corner`, at the speed that they have, and meets what is
    /// there. Returns false and changes nothing if that is off the stage or there is no room.
    #[track_caller]
    pub fn teleport(&mut self, corner: Point) -> bool {
        let (bounds, size) = (self.live.stage.bounds(), self.body());
        let is_inside = (0..bounds.right()).contains(&corner.x)
            && (-size.height..bounds.bottom()).contains(&corner.y);
        if !is_inside || self.state.status != Status::Playing {
            return false;
        }
        let body = Rect { x: round_to(corner.x, LATTICE), y: corner.y, ..size };
        self.note_gates(body.grown(1, body.height));
        self.note_platforms(body.grown(1, 1));
        self.note_enemies(body);
        if self.live.obstacle_in(&self.state, body).is_some() {
            return false;
        }
        self.notes.is_pinned.set(true);
        (self.state.player.x, self.state.player.y, self.before) = (body.x, body.y, None);
        (self.events)(Event::Teleported(body.feet_cell()));
        let mut is_hurt = false;
        self.live.meet_here(&mut self.state, &mut |event| {
            is_hurt |= matches!(event, Event::Hurt(_));
            (self.events)(event);
        });
        self.allow_for_death(is_hurt);
        self.ways.push((body, body));
        self.feel();
        true
    }

    /// Moves the player sideways, as far as there is room. `dx` is rounded to the lattice, and is
    /// at most 16 tiles.
    ///
    /// It passes through spikes, coins and enemies, and opens no door. To meet those, use
    /// [`move_by`](Self::move_by) or [`carry`](Self::carry).
    #[track_caller]
    pub fn push(&mut self, dx: Units) {
        let (dx, from) = (round_to(dx.clamp(-FURTHEST, FURTHEST), LATTICE), self.body());
        self.note_move(from, from.shifted(dx, 0));
        let walking = self.state.player.is_grounded();
        let rect = self.live.terrain(&self.state).sweep_x(from, dx, walking).rect;
        (self.state.player.x, self.state.player.y) = (rect.x, rect.y);
    }

    fn go_by(&mut self, piece: (Units, Units), is_sent: &mut bool) -> bool {
        let (from, mut is_hurt) = (self.body(), false);
        let goes_on = self.live.go_by(&mut self.state, piece, &mut |event| {
            is_hurt |= matches!(event, Event::Hurt(_));
            *is_sent |= matches!(event, Event::Teleported(_));
            (self.events)(event);
        });
        self.allow_for_death(is_hurt);
        self.ways.push((if *is_sent { self.body() } else { from }, self.body()));
        goes_on && self.state.status == Status::Playing
    }

    fn feel(&mut self) {
        if self.state.status == Status::Playing {
            self.live.sense(&mut self.state, self.events);
        }
    }

    /// Notes a look at the stage along a move of the player's, and around its end.
    #[track_caller]
    pub(super) fn note_move(&self, from: Rect, to: Rect) {
        if !self.notes.is_swept {
            return;
        }
        let stage = &self.live.stage;
        let lift = if stage.has(traits::SLOPE) { (to.x - from.x).abs() } else { 0 };
        let depth = if stage.has(traits::WATER) { from.height } else { 0 };
        let area = from.union(to).grown(1, 1 + lift + depth);
        let first = cell_of(area.x);
        let like =
            |column: &i32| area.rows().all(|row| self.is_like(Cell::new(*column, row), first));
        let end = first + (first..=cell_of(area.right()) + OUTLOOK).take_while(like).count() as i32;
        let slack = (end * TILE - area.right()).max(0);
        let seen = Rect { width: area.width + slack, ..area };
        self.note_gates(seen);
        self.note_platforms(seen);
        let world = self.live;
        if end * TILE < area.right()
            || world.wiring.triggers_in(seen).next().is_some()
            || world.tracks.near(seen).next().is_some()
            || has_enemies(world, seen)
        {
            return self.notes.limit(0, 0);
        }
        // Heights come in bands that the step treats alike, and a move up or down may part them.
        let is_level = to.y == from.y && !stage.has(traits::SLOPE) && stage.traits_in(area) == 0;
        let below = if is_level { (-area.bottom()).rem_euclid(TILE) } else { 0 };
        self.notes.limit(slack, below);
    }

    /// Whether a body cannot tell `cell` from the one in the same row of `column`.
    fn is_like(&self, cell: Cell, column: i32) -> bool {
        let (stage, other) = (&self.live.stage, Cell { column, ..cell });
        let tile = stage.tile(cell);
        tile == stage.tile(other)
            && tile.tag == 0
            && stage.traits(cell) == stage.traits(other)
            && stage.traits(cell) & (traits::SLOPE | traits::DOOR | traits::FEATURE) == 0
            && tile.feature.is_none()
    }

    /// A gate depends on its variable, and waits for a player who is in it.
    #[track_caller]
    pub(super) fn note_gates(&self, area: Rect) {
        let wiring = &self.live.wiring;
        if !self.notes.is_swept || wiring.gates.is_empty() {
            return;
        }
        for gate in area.cells().filter_map(|cell| Some(&wiring.gates[wiring.gate_at(cell)?])) {
            if wiring.variables[gate.variable].most == 0 {
                self.notes.ask(Question::Changes);
            } else if gate.solid_while.contains(&self.state.values[gate.variable]) {
                gate.cells.iter().for_each(|cell| _ = self.touches(cell.rect()));
            }
        }
    }

    #[track_caller]
    pub(super) fn note_platforms(&self, area: Rect) {
        if self.notes.is_timeless && self.world.tracks.near(area).next().is_some() {
            self.notes.ask(Question::Movers);
        }
    }

    /// For a move that would meet them, from here or from anywhere within its slack.
    #[track_caller]
    fn note_enemies(&self, area: Rect) {
        let seen = Rect { width: area.width + (OUTLOOK + 1) * TILE, ..area }.grown(1, TILE);
        if !self.notes.is_timeless || !has_enemies(self.world, seen) {
            return;
        }
        self.notes.limit(0, 0);
        if has_enemies(self.world, area) {
            self.notes.ask(Question::Movers);
        }
    }
}

fn has_enemies(world: &crate::World, area: Rect) -> bool {
    world.patrols.near(area).next().is_some() || world.wiring.menaces_near(area).next().is_some()
}
