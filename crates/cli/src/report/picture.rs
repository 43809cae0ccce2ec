//! A level's picture: the map, the reachable area, the route, traps and lost pickups.

use std::sync::OnceLock;

use tilehop_core::seam::Frame;
use tilehop_core::{Cell, Event, Point, Requirement, Script, Shape, Status, World};
use tilehop_formats::Level;
use tilehop_runtime::{Art, Canvas, Color, PixelRect, Scene, TextStyle, Theme, View};
use tilehop_solver::{Report, Verdict};

use crate::checked::Checked;
use crate::finding::{DEADLY_SPAWN, PICKUP_UNREACHABLE, SKIP, SOFT_LOCK, TIGHT_INPUT};
use crate::game::Game;

/// Pixels a tile: the first that keeps the picture within [`PIXELS`], or else the last.
const TILE_SIZES: [u32; 7] = [32, 24, 16, 8, 4, 2, 1];
const PIXELS: u64 = 2_500_000;
/// Browsers show no image with a longer side.
const LONGEST_SIDE: u64 = 32_000;

const UNREACHED: Color = Color::INK.with_alpha(150);
const ROUTE: Color = Color::WHITE;
const SKIPPED: Color = Color::CYAN;
/// An arrow is drawn each time that a route has gone so many pixels.
const ARROW_PITCH: f32 = 110.0;
const MARKS: [(&str, Color, &str); 5] = [
    (PICKUP_UNREACHABLE, Color::ORANGE, "lost pickup"),
    (TIGHT_INPUT, Color::PINK, "tight jump"),
    (DEADLY_SPAWN, Color::GREEN, "deadly spawn"),
    (SKIP, SKIPPED, "skip"),
    (SOFT_LOCK, Color::RED, "trap"),
];

/// A scene that shows a level as a window does.
pub fn scene_for(level: &Level, art: Art) -> Scene {
    let mut scene = Scene::new(art, Theme::default());
    scene.set_look(&level.look);
    scene
}

/// A `quick` search visits only part of what can be reached, so its area is not drawn.
pub fn draw(
    level: &Level,
    (game, world): (&dyn Game, &World),
    report: &Report,
    Checked { findings, assumes, closest, .. }: &Checked,
    quick: bool,
) -> Option<Frame> {
    let art = art_for(world);
    let mut scene = scene_for(level, art.clone());
    scene.reset(world, &world.start());
    let (mut map, view) = scene.overview(world)?;
    let canvas = &mut Canvas::new(&mut map);
    let mut key = Vec::new();
    if !quick {
        for (cell, tile) in world.stage().tiles() {
            if tile.shape != Shape::Solid && !report.area.contains(cell) {
                canvas.fill(view.rect(cell.rect()), UNREACHED);
            }
        }
        key.push((Color::SLATE, "not reached"));
    }
    let runs = findings.iter().filter_map(|it| Some((it.script.as_ref()?, it.code == SKIP)));
    for (script, _) in runs.clone().filter(|run| !run.1) {
        trace(canvas, view, (game, world), script, Color::RED);
    }
    if let Verdict::Finishable(script) = &report.verdict {
        let is_a_skip = runs.clone().any(|run| run == (script, true));
        trace(canvas, view, (game, world), script, ROUTE);
        key.extend((!is_a_skip).then_some((ROUTE, "winning run")));
    }
    for (script, _) in runs.filter(|run| run.1) {
        trace(canvas, view, (game, world), script, SKIPPED);
    }
    for requirement in world.stage().requirements() {
        if let Requirement::Touch(zone) = requirement {
            canvas.fill(view.rect(*zone), Color::WHITE.with_alpha(50));
            canvas.outline(view.rect(*zone), 1, Color::WHITE);
        }
    }
    let guesses = (assumes.iter().filter_map(|it| it.cell()).collect(), Color::GOLD, "guess");
    let closest = (closest.iter().map(|it| it.0).collect(), Color::RED, "closest to the goal");
    let found = MARKS.map(|(code, colour, label)| {
        let marked = findings.iter().filter(|finding| finding.code == code);
        (marked.filter_map(|finding| finding.cell).collect::<Vec<Cell>>(), colour, label)
    });
    for (cells, colour, label) in [guesses].into_iter().chain(found).chain([closest]) {
        for cell in &cells {
            let rect = view.rect(cell.rect()).inset(-3);
            canvas.outline(rect.inset(-1), 5, Color::INK);
            canvas.outline(rect, 3, colour);
        }
        key.extend(cells.first().map(|_| (colour, label)));
    }
    Some(with_key(&map, art, &key))
}

fn art_for(world: &World) -> &'static Art {
    static SIZED: [OnceLock<Art>; TILE_SIZES.len()] = [const { OnceLock::new() }; _];
    let (columns, rows) = (world.stage().width() as u64, world.stage().height() as u64);
    let fits = |&size: &u32| {
        let (width, height) = (columns * u64::from(size), rows * u64::from(size));
        width * height <= PIXELS && width.max(height) <= LONGEST_SIDE
    };
    let at = TILE_SIZES.iter().position(fits).unwrap_or(TILE_SIZES.len() - 1);
    SIZED[at].get_or_init(|| Art::builtin().with_tile_size(TILE_SIZES[at]))
}

/// Draws the path of the player's middle, with a dark edge so that it shows on any art.
fn trace(
    canvas: &mut Canvas<'_>,
    view: View,
    (game, world): (&dyn Game, &World),
    script: &Script,
    colour: Color,
) {
    let middle = |body: tilehop_core::Rect| {
        view.to_screen(Point::new(body.x + body.width / 2, body.y + body.height / 2))
    };
    let (mut lines, mut last) = (Vec::new(), Some(middle(world.player_rect(&world.start()))));
    game.play(world, script, &mut |state, events| {
        let now = middle(world.player_rect(state));
        let is_sent = events.iter().any(|event| matches!(event, Event::Teleported(_)));
        lines.extend(last.filter(|_| !is_sent).map(|from| (from, now)));
        last = (state.status() == Status::Playing).then_some(now);
    });
    lines.extend(arrows(&lines));
    for (colour, spread) in [(Color::INK, -1..3), (colour, 0..2)] {
        for (dx, dy) in spread.clone().flat_map(|dx| spread.clone().map(move |dy| (dx, dy))) {
            for &(from, to) in &lines {
                canvas.line((from.0 + dx, from.1 + dy), (to.0 + dx, to.1 + dy), colour);
            }
        }
    }
}

type Line = ((i32, i32), (i32, i32));

/// The barbs of arrows along a route, which show the way that it goes.
fn arrows(route: &[Line]) -> Vec<Line> {
    let (mut barbs, mut gone) = (Vec::new(), ARROW_PITCH / 2.0);
    for (at, &(from, tip)) in route.iter().enumerate() {
        gone += ((tip.0 - from.0) as f32).hypot((tip.1 - from.1) as f32);
        // One tick is too few pixels to take a direction from.
        let tail = route[at.saturating_sub(2)].0;
        let (dx, dy) = ((tip.0 - tail.0) as f32, (tip.1 - tail.1) as f32);
        if gone >= ARROW_PITCH && (1.0..ARROW_PITCH / 2.0).contains(&dx.hypot(dy)) {
            gone = 0.0;
            barbs.extend([-0.6, 0.6].map(|turn: f32| {
                let (sin, cos) = (dy.atan2(dx) + turn).sin_cos();
                (tip, (tip.0 - (12.0 * cos) as i32, tip.1 - (12.0 * sin) as i32))
            }));
        }
    }
    barbs
}

/// The map, above a strip that says what its colours mean.
fn with_key(map: &Frame, art: &Art, key: &[(Color, &str)]) -> Frame {
    const SWATCH: i32 = 10;
    const GAP: i32 = 6;
    let font = art.font();
    let room = |label| SWATCH + GAP + font.width(label, 1) + 2 * GAP;
    let width = map.width().max(key.iter().map(|&(_, label)| room(label) as u32).sum());
    let strip = if key.is_empty() { 0 } else { font.line_height(1) + 2 * GAP };
    let mut frame = Frame::new(width, map.height() + strip as u32);
    Canvas::new(&mut frame).clear(Color::INK);
    let rows = frame.pixels_mut().chunks_mut(width as usize);
    for (row, source) in rows.zip(map.pixels().chunks(map.width() as usize)) {
        row[..source.len()].copy_from_slice(source);
    }
    let (mut canvas, mut x, y) = (Canvas::new(&mut frame), GAP, map.height() as i32 + GAP);
    for &(colour, label) in key {
        canvas.fill(PixelRect::new(x, y, SWATCH, SWATCH), colour);
        canvas.text(font, label, x + SWATCH + GAP, y, TextStyle::new(Color::WHITE));
        x += room(label);
    }
    frame
}

#[cfg(test)]
mod tests {
    use super::*;
    use tilehop_core::Buttons;

    #[test]
    fn arrows_point_the_way_that_a_route_goes() {
        let leftward: Vec<Line> =
            (0..100).map(|at| ((500 - 4 * at, 9), (496 - 4 * at, 9))).collect();
        let barbs = arrows(&leftward);
        assert_eq!(barbs.len(), 2 * 4);
        assert!(barbs.iter().all(|(tip, end)| end.0 > tip.0));
    }

    #[test]
    fn a_route_is_broken_at_a_teleport() {
        let map = "+++\n[legend]\nt = \"teleport id=a\"\n+++\nP.t......t..G\n#############";
        let world = tilehop_formats::parse(map).unwrap();
        let (_, view) = Scene::new(Art::builtin(), Theme::default()).overview(&world).unwrap();
        let (mut frame, run) = (Frame::new(13 * 32, 64), Script::new().then(40, Buttons::RIGHT));
        trace(&mut Canvas::new(&mut frame), view, (&crate::game::Plain, &world), &run, ROUTE);
        let is_crossed = |column: u32| (0..32).any(|y| frame.pixel(32 * column, y) != Some(0));
        assert_eq!([1, 5, 11].map(is_crossed), [true, false, true]);
    }
}
