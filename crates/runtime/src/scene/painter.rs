//! One frame: what it is drawn from, and in what order.

use tilehop_core::scenery::{Depth, Scenery};
use tilehop_core::{Cell, State, TILE, World};

use super::own_art::OwnArt;
use super::particles::Particles;
use super::{Run, Scene, View, prize};
use crate::art::{Dyes, Ground, Icon};
use crate::{Art, Canvas, Image, Theme};

const GHOST_OPACITY: u8 = 110;

/// All that the drawing of one frame reads.
#[derive(Clone, Copy)]
pub(super) struct Painter<'a> {
    pub art: &'a Art,
    pub theme: Theme,
    pub ground: &'a Ground,
    pub scenery: Option<&'a Scenery>,
    pub tagged: &'a [(u8, Image)],
    pub world: &'a World,
    pub before: &'a State,
    pub state: &'a State,
    pub particles: &'a Particles,
    pub dyes: &'a Dyes,
    /// Most stages have none, and are spared several look-ups for each cell.
    pub has_things: bool,
    /// Whether water is shown by a backdrop of its own, and not by a tint.
    pub has_deep: bool,
    pub dry_plants: Option<Icon>,
    /// The goal that the player holds.
    pub prize: Option<Cell>,
    pub view: View,
    pub time: f64,
}

impl Scene {
    /// A picture that is not `live` has no weather and no words.
    pub(super) fn paint(
        &mut self,
        canvas: &mut Canvas<'_>,
        (world, run): (&World, &Run),
        view: View,
        live: bool,
    ) {
        let Self { art, theme, own_art, signs, caves, tagged, ghost, .. } = self;
        let scenery = own_art.as_ref().map(|own| own.scenery.clone());
        let (theme, scenery, Run { before, state, particles, dyes, columns, .. }) =
            (*theme, scenery.as_deref(), run);
        let painter = Painter {
            art,
            theme,
            ground: art.ground(theme),
            scenery,
            tagged,
            world,
            before,
            state,
            particles,
            dyes,
            has_things: world.stage().things().next().is_some(),
            has_deep: art.has_deep(theme) && scenery.is_none(),
            dry_plants: art.dry_plants(theme),
            prize: prize::taken(world, state),
            view,
            time: view.seconds,
        };

        let near = view.visible().grown(3 * TILE, 3 * TILE);
        let caves: Vec<_> = caves.iter().copied().filter(|cave| cave.overlaps(near)).collect();
        painter.draw_background(
            canvas,
            own_art.as_ref().and_then(OwnArt::background),
            &caves,
            live,
        );
        if let Some(own) = own_art {
            own.draw(canvas, Depth::Behind, view.origin);
        }
        painter.draw_water(canvas);
        painter.draw_tracks(canvas);
        painter.draw_columns(canvas, columns);
        painter.draw_edges(canvas);
        painter.draw_cells(canvas);
        painter.draw_posts(canvas, signs);
        painter.draw_platforms(canvas, &run.crushers);
        painter.draw_enemies(canvas);
        painter.draw_hazards(canvas);
        if let Some(ghost) = ghost {
            ghost.draw(canvas, &painter, (GHOST_OPACITY, false));
        }
        run.player.draw(canvas, &painter, (255, live));
        particles.draw(canvas, &painter);
        painter.draw_prize(canvas, run.player.shown(world, &view));
        if let Some(own) = own_art {
            own.draw(canvas, Depth::InFront, view.origin);
        }
        if live {
            let reading = run.reading.unwrap_or_else(|| signs.reading(world, state));
            painter.draw_words(canvas, signs, reading, run.player.body(world, &view));
        }
    }
}
