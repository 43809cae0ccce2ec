//! Drawing the debug views over a level.

use super::subject::Sight;
use super::verdict::Answer;
use crate::style::{BODY, CHOSEN, QUIET, card, footer};
use tilehop_core::internals::{self, Effect};
use tilehop_core::{
    Buttons, Cell, Event, Facing, Feature, Requirement, Shape, Side, Simulation, Status, TILE,
};
use tilehop_runtime::{Art, Canvas, Color, Font, PixelRect, TextStyle};
use tilehop_solver::{Finding, Report};

/// The pitch of the list of keys, which must fit a frame 360 pixels high.
const LINE: i32 = 23;
const LONGEST_ARC_TICKS: u32 = 240;

fn feet(sight: &Sight<'_, impl Simulation>, body: tilehop_core::Rect) -> (i32, i32) {
    let rect = sight.view.rect(body);
    (rect.x + rect.width / 2, rect.bottom())
}

fn edge(rect: PixelRect, side: Side, thickness: i32) -> PixelRect {
    match side {
        Side::Left => PixelRect { width: thickness, ..rect },
        Side::Right => PixelRect { x: rect.right() - thickness, width: thickness, ..rect },
        Side::Top => PixelRect { height: thickness, ..rect },
        Side::Bottom => PixelRect { y: rect.bottom() - thickness, height: thickness, ..rect },
    }
}

/// What the physics sees, whatever the art shows.
pub(super) fn boxes(canvas: &mut Canvas<'_>, sight: &Sight<'_, impl Simulation>, art: &Art) {
    let (world, state) = (sight.world(), sight.state());
    canvas.fade(Color::INK, 0.35);
    for cell in sight.view.visible().cells().filter(|&cell| world.stage().contains(cell)) {
        draw_tile(canvas, sight, cell);
    }
    for platform in world.platforms(state) {
        canvas.outline(sight.view.rect(platform), 2, Color::CYAN);
    }
    for enemy in world.enemies_in(state, sight.view.visible()) {
        canvas.outline(sight.view.rect(enemy.rect), 2, Color::RED);
    }
    for hazard in world.hazards_in(state, sight.view.visible()) {
        canvas.outline(sight.view.rect(hazard.rect), 2, Color::RED);
    }
    draw_things(canvas, sight, art.font());
    let (player, body) = (state.player(), sight.view.rect(sight.player_rect()));
    canvas.outline(body, 2, Color::WHITE);
    if player.is_grounded() {
        canvas.fill(edge(body, Side::Bottom, 4), Color::GREEN);
    }
    for event in sight.events {
        if let Event::Hit(hit) = event {
            canvas.fill(edge(body, hit.side, 4), Color::ORANGE);
        }
    }

    let tiles = |units: i32| f64::from(units) / f64::from(TILE);
    let rate = f64::from(world.tuning().tick_rate());
    let readout = format!(
        "at {:.3}, {:.3}  ·  {:.2}, {:.2} tiles/s  ·  tick {}",
        tiles(player.x),
        tiles(player.y),
        tiles(player.vx) * rate,
        tiles(player.vy) * rate,
        sight.ticks,
    );
    footer(canvas, art, &readout);
}

/// Where each thing or edge can be set off now, and the ids that tie things together.
fn draw_things(canvas: &mut Canvas<'_>, sight: &Sight<'_, impl Simulation>, font: &Font) {
    let (world, view) = (sight.world(), sight.view);
    // A column or an edge reaches far into the sky.
    let near = view.visible().grown(TILE, TILE);
    for (_, trigger) in internals::wiring(world).triggers_in(near) {
        let (zone, hurts) = (trigger.zone, |effect: &Effect| matches!(effect, Effect::Hurt(_)));
        let (y, bottom) = (zone.y.max(near.y), zone.bottom().min(near.bottom()));
        let rect = view.rect(tilehop_core::Rect { y, height: bottom - y, ..zone });
        if trigger.is_armed(sight.state()) {
            let color = if trigger.effects.iter().any(hurts) { Color::RED } else { Color::GOLD };
            canvas.outline(rect, 2, color);
        }
    }
    for cell in view.visible().cells() {
        if let Some(thing) = world.stage().thing(cell)
            && !world.is_spent(sight.state(), cell)
        {
            let (rect, style) = (view.rect(cell.rect()), TextStyle::new(Color::WHITE));
            // An editor's id can be a whole UUID.
            let id = match thing.id() {
                id if id.chars().count() > 5 => id.chars().take(4).chain(['…']).collect(),
                id => id.to_owned(),
            };
            canvas.text(
                font,
                &id,
                rect.x + rect.width / 2,
                rect.y + 2,
                style.centered().outlined(),
            );
        }
    }
}

fn draw_tile(canvas: &mut Canvas<'_>, sight: &Sight<'_, impl Simulation>, cell: Cell) {
    let world = sight.world();
    let (tile, rect) = (world.stage().tile(cell), sight.view.rect(cell.rect()));
    let is_gone =
        world.stage().thing(cell).is_some() && !world.thing_state(sight.state(), cell).is_solid;
    match tile.shape {
        _ if is_gone => {}
        Shape::Solid => canvas.outline(rect, 1, Color::CYAN.with_alpha(150)),
        Shape::OneWay => canvas.fill(edge(rect, Side::Top, 2), Color::CYAN),
        Shape::Slope(incline, rises) => {
            let y = |along| rect.bottom() - incline.height_at(along) * rect.height / TILE;
            let (low, high) = if rises == Facing::Right {
                (rect.x, rect.right())
            } else {
                (rect.right(), rect.x)
            };
            canvas.line((low, y(0)), (high, y(TILE)), Color::CYAN);
        }
        _ => {}
    }
    if tile.ladder {
        canvas.outline(rect.inset(2), 1, Color::GREEN);
    }
    match tile.feature.filter(|_| !world.is_spent(sight.state(), cell)) {
        Some(Feature::Spikes) => {
            canvas.outline(sight.view.rect(Feature::spikes_in(cell)), 2, Color::RED);
        }
        Some(_) => canvas.outline(rect, 1, Color::GOLD),
        None => {}
    }
}

/// Darkens where the solver did not get to, and labels what it found.
pub(super) fn reach(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, impl Simulation>,
    answer: &Answer,
    font: &Font,
) {
    let report = &answer.report;
    // The area of a quick check is only the path of its search, which would mislead.
    if answer.is_final {
        for cell in sight.view.visible().cells() {
            let rect = sight.view.rect(cell.rect());
            if !report.area.contains(cell) {
                canvas.fill(rect, Color::INK.with_alpha(150));
                continue;
            }
            for (side, columns, rows) in
                [(Side::Left, -1, 0), (Side::Right, 1, 0), (Side::Top, 0, -1), (Side::Bottom, 0, 1)]
            {
                if !report.area.contains(cell.offset(columns, rows)) {
                    canvas.fill(edge(rect, side, 2), Color::WHITE);
                }
            }
        }
    }
    for requirement in sight.world().stage().requirements() {
        if let Requirement::Touch(zone) = requirement {
            canvas.outline(sight.view.rect(*zone), 2, Color::CYAN);
        }
    }
    let (width, height) = (canvas.width(), canvas.height());
    for (cell, label, color) in marks(report) {
        let rect = sight.view.rect(cell.rect());
        canvas.outline(rect.inset(-2), 3, color);
        // A place off screen gets its label at the edge, pointing the way.
        let label = match (rect.x + rect.width / 2, rect.y) {
            (..0, _) => format!("← {label}"),
            (x, _) if x >= width => format!("{label} →"),
            (_, ..0) => format!("↑ {label}"),
            (_, y) if y >= height => format!("↓ {label}"),
            _ => label.to_owned(),
        };
        let margin = font.width(&label, 2) / 2 + 6;
        let x = (rect.x + rect.width / 2).clamp(margin, width - margin);
        let y = (rect.y - 26).clamp(4, height - 26);
        canvas.text(font, &label, x, y, TextStyle::new(color).scale(2).centered().outlined());
    }
}

/// Each place that a report points to, with its label and colour.
pub(super) fn marks(report: &Report) -> impl Iterator<Item = (Cell, &'static str, Color)> {
    let findings = report.findings.iter().map(|finding| match finding {
        Finding::SoftLock { .. } => (finding.cell(), "trap", Color::RED),
        Finding::Skip { .. } => (finding.cell(), "skip", Color::CYAN),
        Finding::DeadlySpawn { .. } => (finding.cell(), "deadly", Color::ORANGE),
        Finding::TightInput { .. } => (finding.cell(), "tight", Color::ORANGE),
        _ => (finding.cell(), "out of reach", Color::GOLD),
    });
    findings.chain(report.closest.map(|cell| (cell, "closest", Color::RED)))
}

/// The feet at each recent tick: the farther apart, the faster.
pub(super) fn trail(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, impl Simulation>,
    bodies: impl Iterator<Item = tilehop_core::Rect>,
) {
    for body in bodies {
        dot(canvas, feet(sight, body), Color::PINK);
    }
}

fn dot(canvas: &mut Canvas<'_>, (x, y): (i32, i32), color: Color) {
    canvas.fill(PixelRect::new(x - 3, y - 3, 6, 6), Color::INK);
    canvas.fill(PixelRect::new(x - 2, y - 2, 4, 4), color);
}

/// Where a full jump to each side would go, by the real step.
pub(super) fn jump_arcs(canvas: &mut Canvas<'_>, sight: &Sight<'_, impl Simulation>) {
    let world = sight.world();
    let start = ready_to_jump(sight.game, sight.whole);
    for direction in [Buttons::LEFT, Buttons::RIGHT] {
        let mut whole = start.clone();
        for tick in 0..LONGEST_ARC_TICKS {
            sight.game.step(&mut whole, direction | Buttons::JUMP, &mut |_| {});
            let state = whole.as_ref();
            if state.player().is_grounded() || state.status() != Status::Playing {
                break;
            }
            if tick % 2 == 0 {
                dot(canvas, feet(sight, world.player_rect(state)), Color::GOLD);
            }
        }
        let state = whole.as_ref();
        let color = if state.status() == Status::Dead { Color::RED } else { Color::GOLD };
        canvas.outline(sight.view.rect(world.player_rect(state)), 2, color);
    }
}

/// A player who has landed with jump still held must let go of it first.
fn ready_to_jump<S: Simulation>(game: &S, state: &S::State) -> S::State {
    let (mut ready, mut jumps) = (state.clone(), false);
    game.step(&mut state.clone(), Buttons::JUMP, &mut |event| {
        jumps |= matches!(event, Event::Jumped(_));
    });
    if !jumps && state.as_ref().player().is_grounded() {
        game.step(&mut ready, Buttons::NONE, &mut |_| {});
    }
    ready
}

/// Each line is a key, what it does, and whether that is on.
pub(super) fn help(
    canvas: &mut Canvas<'_>,
    font: &Font,
    lines: &[(&str, &str, bool)],
    caveat: &str,
) {
    let (middle, height) = (canvas.width() / 2, LINE * lines.len() as i32 + 80);
    let rect = PixelRect::new(middle - 230, 52.min((canvas.height() - height) / 2), 460, height);
    card(canvas, rect, Color::MIST);
    canvas.text(font, "Designer's tools", middle, rect.y + 12, CHOSEN.centered());
    for (&(key, text, on), y) in lines.iter().zip((rect.y + 42..).step_by(LINE as usize)) {
        canvas.text(font, key, rect.x + 68, y, CHOSEN.right_aligned());
        canvas.text(font, text, rect.x + 84, y, BODY);
        if on {
            canvas.text(font, "✓", rect.right() - 30, y, TextStyle::new(Color::GREEN).scale(2));
        }
    }
    canvas.text(font, caveat, middle, rect.bottom() - 32, QUIET.centered());
}
