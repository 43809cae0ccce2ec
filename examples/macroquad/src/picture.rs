//! The stage, the player and the verdict, in macroquad's shapes.

use macroquad::prelude::*;
use tilehop_core::{self as core, Cell, Feature, Shape, Status, TILE, Tile};
use tilehop_solver::Verdict;

use crate::game::Game;

const SKY: Color = Color::from_hex(0x1d2438);
const GROUND: Color = Color::from_hex(0x56668a);
const HELP: &str = "Arrows, Space: play   Click: a block   Enter: the winning run   R: restart";
/// Pixels kept for words, above the stage.
const HEADER: f32 = 84.0;

/// Pixels to a tile, such that the whole stage shows.
fn tile_size(game: &Game) -> f32 {
    let stage = game.world.stage();
    let high = (screen_height() - HEADER) / stage.height() as f32;
    high.min(screen_width() / stage.width() as f32).floor().max(1.0)
}

pub fn cell_at(game: &Game, pixel: Vec2) -> Cell {
    let tiles = ((pixel - vec2(0.0, HEADER)) / tile_size(game)).floor();
    Cell::new(tiles.x as i32, tiles.y as i32)
}

pub fn draw(game: &Game) {
    let Game { world, before, state, .. } = game;
    let scale = tile_size(game) / TILE as f32;
    // Where a box is on this frame, on its way from the last tick to this one.
    let moving = |was: core::Rect, is: core::Rect| {
        let corner = |rect: core::Rect| ivec2(rect.x, rect.y).as_vec2();
        let at = corner(was).lerp(corner(is), game.blend) * scale;
        Rect::new(at.x, at.y + HEADER, is.width as f32 * scale, is.height as f32 * scale)
    };
    let square = |cell: Cell| moving(cell.rect(), cell.rect());

    clear_background(SKY);
    for (cell, tile) in world.stage().tiles().filter(|&(cell, _)| !world.is_spent(state, cell)) {
        draw_tile(tile, square(cell));
    }
    for enemy in world.enemies_in(state, world.stage().bounds()) {
        fill(moving(world.enemy(before, enemy.id).unwrap_or(enemy).rect, enemy.rect), PINK);
    }
    let color = if state.status() == Status::Dead { GRAY } else { SKYBLUE };
    fill(moving(world.player_rect(before), world.player_rect(state)), color);

    let (words, color) = match game.report.as_ref().map(|report| &report.verdict) {
        None => ("Proving...".to_owned(), LIGHTGRAY),
        Some(Verdict::Finishable(script)) => {
            let seconds = script.ticks() as f32 / world.tuning().tick_rate() as f32;
            (format!("It can be finished: a run of {seconds:.1} s wins"), GREEN)
        }
        Some(Verdict::Impossible { closest, .. }) => {
            let Rect { x, y, w, h } = square(*closest);
            draw_rectangle_lines(x, y, w, h, 4.0, RED);
            ("Impossible: no run gets nearer than the red square".to_owned(), RED)
        }
        Some(Verdict::Undecided(reason)) => (format!("Undecided: {reason}"), ORANGE),
        Some(Verdict::NoGoal) => ("There is no goal".to_owned(), ORANGE),
    };
    draw_text(&words, 12.0, 28.0, 32.0, color);
    draw_text(HELP, 12.0, 52.0, 16.0, LIGHTGRAY);
    let won = (state.status() == Status::Won).then_some("Won!");
    draw_text(won.or(game.refusal.as_deref()).unwrap_or_default(), 12.0, 72.0, 16.0, YELLOW);
}

fn draw_tile(tile: Tile, square: Rect) {
    let (Rect { x, y, w, h }, middle) = (square, square.center());
    match (tile.feature, tile.shape) {
        (Some(Feature::Goal), _) => draw_poly(middle.x, middle.y, 4, w / 2.0, 0.0, GREEN),
        (Some(Feature::Coin), _) => draw_circle(middle.x, middle.y, w / 5.0, GOLD),
        (Some(Feature::Key), _) => draw_circle_lines(middle.x, middle.y, w / 5.0, 4.0, ORANGE),
        (Some(Feature::Door), _) => fill(square, ORANGE),
        (Some(Feature::Spikes), _) => {
            draw_triangle(vec2(x, y + h), middle, vec2(x + w, y + h), WHITE);
        }
        (_, Shape::Solid) => fill(square, GROUND),
        (_, Shape::OneWay) => fill(Rect { h: h / 5.0, ..square }, GROUND),
        _ => {}
    }
}

fn fill(Rect { x, y, w, h }: Rect, color: Color) {
    draw_rectangle(x, y, w, h, color);
}
