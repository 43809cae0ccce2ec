//! Moving platforms and enemies.

use std::sync::OnceLock;

use tilehop_core::{Platform, Point, Side, TILE, Units, internals};

use super::Painter;
use super::crushers::crushing_sides;
use super::fitting;
use crate::art::{Icon, Strip};
use crate::{Canvas, Color, PixelRect};

impl Painter<'_> {
    /// Dotted lines along the paths of platforms, flyers and saws, so that a player can tell where
    /// each will go.
    pub fn draw_tracks(&self, canvas: &mut Canvas<'_>) {
        for platform in self.world.stage().platforms() {
            self.draw_path(canvas, platform, TILE / 4, Color::MIST);
        }
        for foe in self.world.stage().foes().iter().filter(|foe| !foe.route.path.is_empty()) {
            self.draw_path(canvas, &foe.route, foe.route.rect.height / 2, Color::PINK);
        }
    }

    /// The line runs `depth` below the top of the box.
    fn draw_path(&self, canvas: &mut Canvas<'_>, route: &Platform, depth: Units, color: Color) {
        let (Platform { rect, path, .. }, home) = (route, [Point::default()]);
        let stops =
            home.iter().chain(path).chain((route.looped && !route.once).then_some(&home[0]));
        let stops = stops.map(|by| {
            self.view.to_screen(Point::new(rect.x + by.x + rect.width / 2, rect.y + by.y + depth))
        });
        for (from, to) in stops.clone().zip(stops.skip(1)) {
            self.draw_track(canvas, from, to, color);
        }
    }

    fn draw_track(&self, canvas: &mut Canvas<'_>, from: (i32, i32), to: (i32, i32), color: Color) {
        let misses = |from: i32, to: i32, size: i32| {
            from.max(to) < -self.view.tile || from.min(to) > size + self.view.tile
        };
        if misses(from.0, to.0, self.view.size.0) || misses(from.1, to.1, self.view.size.1) {
            return;
        }
        let (start, reach, size) = if (to.0 - from.0).abs() > (to.1 - from.1).abs() {
            (from.0, to.0 - from.0, self.view.size.0)
        } else {
            (from.1, to.1 - from.1, self.view.size.1)
        };
        let count = i64::from(reach.abs() / self.view.dots(8).max(2)).max(1);
        // Only the dots within the frame are visited, however long the track.
        let [one, other] = [0, size]
            .map(|edge| (i64::from(edge - start) * count).checked_div(reach.into()).unwrap_or(0));
        for dot in (one.min(other) - 1).max(0)..=(one.max(other) + 1).min(count) {
            let along = |from: i32, to: i32| from + (i64::from(to - from) * dot / count) as i32;
            let radius = self.view.dots(if dot % count == 0 { 2 } else { 1 });
            let place =
                PixelRect::new(along(from.0, to.0), along(from.1, to.1), 0, 0).inset(-radius);
            canvas.fill(place, Color::INK.with_alpha(150));
            canvas.fill(place.inset(radius / 2), color);
        }
    }

    pub fn draw_platforms(&self, canvas: &mut Canvas<'_>, crushers: &[OnceLock<[bool; 4]>]) {
        let near = self.view.visible().grown(TILE, TILE);
        let places = self.world.platforms(self.before).zip(self.world.platforms(self.state));
        let platforms = self.world.stage().platforms().iter().zip(internals::tracks(self.world));
        for (nth, ((before, now), (platform, track))) in places.zip(platforms).enumerate() {
            if now.overlaps(near) {
                let place = self.view.moving(before, now);
                self.draw_platform(canvas, place, platform.one_way);
                if let Some(sides) = crushers.get(nth).filter(|_| !platform.one_way) {
                    let sides = sides.get_or_init(|| crushing_sides(self.world, platform));
                    self.draw_stripes(canvas, place, *sides);
                }
                if platform.waits && track.clock_in(self.before) + track.clock_in(self.state) == 0 {
                    self.draw_call(canvas, place, platform);
                }
            }
        }
    }

    /// Over a lift that waits, an arrow blinks the way that it will go.
    fn draw_call(&self, canvas: &mut Canvas<'_>, place: PixelRect, lift: &Platform) {
        let way = match lift.path.iter().find(|&&stop| stop != Point::default()) {
            Some(stop) if stop.x.abs() <= stop.y.abs() && stop.y > 0 => Side::Bottom,
            Some(stop) if stop.x.abs() <= stop.y.abs() => Side::Top,
            Some(stop) if stop.x < 0 => Side::Left,
            Some(_) => Side::Right,
            None => return,
        };
        let arrow = self.art.icon(Icon::named("arrow").facing(way).frame(self.beat() / 3));
        canvas.blit_standing(&arrow, PixelRect { height: 0, ..place });
    }

    fn draw_platform(&self, canvas: &mut Canvas<'_>, place: PixelRect, one_way: bool) {
        let side = self.view.tile;
        let window = if one_way { PixelRect { height: side, ..place } } else { place };
        let shown = |at: &i32, size: i32| (-side..size).contains(at);
        for y in
            (place.y..window.bottom()).step_by(side as usize).filter(|y| shown(y, self.view.size.1))
        {
            for x in (place.x..place.right())
                .step_by(side as usize)
                .filter(|x| shown(x, self.view.size.0))
            {
                let image = if one_way {
                    self.ground.strip(Strip::Platform, x > place.x, x + side < place.right())
                } else {
                    &self.ground.hull[usize::from(y > place.y)]
                };
                canvas.blit_within(
                    image,
                    (x.min(place.right() - side).max(place.x), y),
                    window,
                    255,
                );
            }
        }
        if !one_way {
            canvas.outline(place, self.view.dots(1), Color::INK);
        }
    }

    pub fn draw_enemies(&self, canvas: &mut Canvas<'_>) {
        for walker in self.world.enemies_in(self.state, self.view.visible().grown(TILE, TILE)) {
            let before =
                self.world.enemy(self.before, walker.id).map_or(walker.rect, |before| before.rect);
            let frame = ((self.time * 7.0) as usize + walker.id) % 4;
            let icon = Icon::walking(self.theme).frame(frame as u32);
            let icon = fitting::walker(self.art, icon, walker.rect.height, walker.facing);
            canvas.blit_standing(&self.art.icon(icon), self.view.moving(before, walker.rect));
        }
    }
}
