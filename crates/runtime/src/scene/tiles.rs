//! The grid: ground, and what stands in the cells.

use tilehop_core::{Cell, Facing, Feature, Incline, Shape, Surface, TILE, Thing, Tile};

use super::{Painter, scatter};
use crate::art::{Icon, Joins, Strip};
use crate::{Canvas, Color, Image, PixelRect, Sprite, Theme};

impl Painter<'_> {
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.world.stage().tile(cell)
    }

    #[inline]
    pub fn thing(&self, cell: Cell) -> Option<&Thing> {
        if self.has_things { self.world.stage().thing(cell) } else { None }
    }

    /// Whether what is fixed in this cell is ours to draw, and not in the level's own art.
    pub fn is_bare(&self, cell: Cell) -> bool {
        self.scenery.is_none_or(|scenery| !scenery.shows(cell.column as u32, cell.row as u32))
    }

    fn visible_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = self.view.cells(self.world.stage());
        rows.flat_map(move |row| columns.clone().map(move |column| Cell::new(column, row)))
    }

    pub fn draw_cells(&self, canvas: &mut Canvas<'_>) {
        for cell in self.visible_cells() {
            let (tile, corner) = (self.tile(cell), self.view.corner(cell));
            if let Some(image) = self.tagged(tile)
                && !self.world.is_spent(self.state, cell)
                && !self.is_gone(cell)
            {
                canvas.blit(image, corner.0, corner.1);
                continue;
            }
            if self.is_bare(cell) {
                self.draw_fixed(canvas, cell, tile, corner);
            }
            if let Some(thing) = self.thing(cell) {
                self.draw_thing(canvas, cell, thing);
            } else if let Some(feature) = tile.feature {
                self.draw_feature(canvas, cell, feature, corner);
            }
        }
    }

    pub fn tagged(&self, tile: Tile) -> Option<&Image> {
        self.tagged.iter().find(|(tag, _)| *tag == tile.tag).map(|(_, image)| image)
    }

    fn draw_fixed(&self, canvas: &mut Canvas<'_>, cell: Cell, tile: Tile, (x, y): (i32, i32)) {
        if tile.water {
            self.draw_surf(canvas, cell, (x, y));
        }
        match tile.shape {
            _ if tile.feature.is_some_and(Feature::is_solid) => {}
            shape if self.thing(cell).is_some() && !self.has_floor_of_its_own(cell, shape) => {}
            Shape::Empty if tile.feature.is_none() && !tile.ladder => {
                self.draw_plants(canvas, cell, (x, y))
            }
            Shape::Empty => {}
            _ if tile.surface == Surface::Spring => self.draw_spring(canvas, cell),
            shape if tile.surface == Surface::Ice => self.draw_ice(canvas, shape, (x, y)),
            Shape::OneWay => {
                let joined = |side| self.tile(cell.offset(side, 0)).shape != Shape::Empty;
                canvas.blit(self.ground.strip(Strip::Ledge, joined(-1), joined(1)), x, y);
            }
            Shape::Slope(incline, up) => canvas.blit(slope(&self.ground.slopes, incline, up), x, y),
            _ => self.draw_ground(canvas, cell, (x, y)),
        }
        if tile.ladder {
            canvas.blit(self.art.sprite(Sprite::Ladder, 0), x, y);
        }
    }

    pub fn draw_spring(&self, canvas: &mut Canvas<'_>, cell: Cell) {
        let frame =
            self.particles.jolt_of(cell, self.time).map_or(0, |part| 1 + (part * 2.9) as u32);
        let (x, y) = self.view.corner(cell);
        canvas.blit(self.art.sprite(Sprite::Spring, frame), x, y);
    }

    /// `tile` is that of `cell`. A solid thing is no rock, though its tile says so.
    #[inline]
    pub fn is_ground(&self, cell: Cell, tile: Tile) -> bool {
        let plain = tile.surface == Surface::Plain && !tile.feature.is_some_and(Feature::is_solid);
        plain
            && matches!(tile.shape, Shape::Solid | Shape::Slope(..))
            && self.tagged(tile).is_none()
            && (tile.shape != Shape::Solid || self.thing(cell).is_none())
    }

    fn draw_ground(&self, canvas: &mut Canvas<'_>, cell: Cell, (x, y): (i32, i32)) {
        let stage = self.world.stage();
        // Beyond the map's edge, the ground goes on as it is at the edge.
        let at = |dx: i32, dy: i32| {
            Cell::new(
                (cell.column + dx).clamp(0, stage.width() - 1),
                (cell.row + dy).clamp(0, stage.height() - 1),
            )
        };
        let above = self.tile(at(0, -1));
        let under_slope = match above.shape {
            Shape::Slope(incline, up) if self.is_ground(at(0, -1), above) => Some((incline, up)),
            _ => None,
        };
        let joins = Joins::from_fn(|dx, dy| {
            let (beside, other) = (at(dx, dy), self.tile(at(dx, dy)));
            let faces_away =
                matches!(other.shape, Shape::Slope(_, up) if dy == 0 && up.sign() == dx);
            let frozen = other.surface == Surface::Ice && other.shape == Shape::Solid;
            self.is_ground(beside, other) && !faces_away
                || dy < 0 && (under_slope.is_some() || frozen && above == other)
        });
        let image = match scatter(cell) % 7 {
            _ if joins != Joins::ALL => self.ground.joined(joins),
            variant @ 1..=3 if under_slope.is_none() => &self.ground.buried[variant as usize],
            _ => &self.ground.buried[0],
        };
        canvas.blit(image, x, y);
        if let Some((incline, up)) = under_slope {
            canvas.blit(slope(&self.ground.below_slopes, incline, up), x, y);
        }
    }

    /// The block of ice, cut to the tile's shape.
    fn draw_ice(&self, canvas: &mut Canvas<'_>, shape: Shape, (x, y): (i32, i32)) {
        let (ice, side) = (self.art.sprite(Sprite::Ice, 0), self.view.tile);
        match shape {
            Shape::OneWay => {
                canvas.blit_within(ice, (x, y), PixelRect::new(x, y, side, self.view.dots(6)), 255)
            }
            Shape::Slope(incline, up) => {
                for step in 0..side {
                    let height = incline.height_at((step + 1) * TILE / side) * side / TILE;
                    let column = x + if up == Facing::Right { step } else { side - 1 - step };
                    canvas.blit_within(
                        ice,
                        (x, y),
                        PixelRect::new(column, y + side - height, 1, height),
                        255,
                    );
                }
            }
            _ => canvas.blit(ice, x, y),
        }
    }

    fn draw_plants(&self, canvas: &mut Canvas<'_>, cell: Cell, (x, y): (i32, i32)) {
        let rooted = |rows| {
            let (cell, tile) = (cell.offset(0, rows), self.tile(cell.offset(0, rows)));
            tile.shape == Shape::Solid
                && self.is_ground(cell, tile)
                && self.world.stage().contains(cell)
                && self.is_bare(cell)
        };
        let pick = scatter(cell) as usize % 16;
        let plant = [0, 0, 0, 1, 1, 2, 3, 4, 5].get(pick).map(|&plant| &self.ground.plants[plant]);
        let drowned = self.tile(cell).water && self.theme != Theme::Sea;
        if let Some(plant) = plant.filter(|_| rooted(1) && !drowned) {
            match self.dry_plants.filter(|_| !self.tile(cell).water) {
                Some(plants) => {
                    let frame = (pick as u32).saturating_sub(5);
                    canvas.blit(&self.art.icon(plants.frame(frame)), x, y);
                }
                None => canvas.blit(plant, x, y),
            }
        } else if pick > 10 && rooted(-1) {
            canvas.blit(&self.ground.hangers[pick % 2], x, y);
        }
    }

    pub fn draw_feature(
        &self,
        canvas: &mut Canvas<'_>,
        cell: Cell,
        feature: Feature,
        (x, y): (i32, i32),
    ) {
        let is_spent = || self.world.is_spent(self.state, cell);
        let (beat, glint, float) = (self.beat(), self.glint(cell), self.float(cell));
        let (sprite, frame, lift) = match feature {
            Feature::Goal | Feature::Spikes if !self.is_bare(cell) => return,
            Feature::Goal if self.prize == Some(cell) => return,
            Feature::Goal => {
                self.draw_halo(canvas, (x, y - float));
                (Sprite::Goal, glint, float)
            }
            Feature::Spikes
                if self.tile(cell.offset(0, 1)).shape == Shape::Empty
                    && cell.row + 1 < self.world.stage().height() =>
            {
                // An urchin belongs in water, so each theme has something else for the air.
                let urchin = Icon::from(Sprite::Burr).frame(beat / 3);
                let burr = if self.tile(cell).water { urchin } else { urchin.themed(self.theme) };
                return canvas.blit(&self.art.icon(burr), x, y);
            }
            Feature::Spikes => (Sprite::Spikes, beat, 0),
            Feature::Checkpoint if self.state.checkpoint() == Some(cell) => {
                (Sprite::CheckpointReached, beat, 0)
            }
            Feature::Checkpoint => (Sprite::Checkpoint, beat, 0),
            Feature::CoinBlock | Feature::ItemBlock(_) if is_spent() => {
                let part = self.particles.jolt_of(cell, self.time).unwrap_or(0.0);
                (Sprite::SpentBlock, 0, (part * (1.0 - part) * 1.4 * self.view.tile as f32) as i32)
            }
            _ if is_spent() => return,
            Feature::CoinBlock => (Sprite::CoinBlock, glint, 0),
            Feature::ItemBlock(_) => (Sprite::ItemBlock, glint, 0),
            Feature::Coin => (Sprite::Coin, ((beat + cell.column as u32) % 6).saturating_sub(2), 0),
            Feature::Key => {
                self.draw_halo(canvas, (x, y - float));
                (Sprite::Key, glint, float)
            }
            Feature::Item(item) => {
                return canvas.blit(&self.art.icon(Icon::from(item).frame(glint)), x, y - float);
            }
            Feature::Door => (Sprite::Door, glint, 0),
            _ => (Sprite::Gem, glint, float),
        };
        canvas.blit(self.art.sprite(sprite, frame), x, y - lift);
    }

    /// The frame of an animation that runs all the time.
    pub fn beat(&self) -> u32 {
        (self.time * 9.0) as u32
    }

    /// A glint crosses for three frames in every sixteen.
    pub fn glint(&self, cell: Cell) -> u32 {
        ((self.beat() + cell.column as u32) % 16).saturating_sub(12)
    }

    /// How many pixels a pickup is above its place.
    pub fn float(&self, cell: Cell) -> i32 {
        ((self.time * 3.0 + f64::from(cell.column)).sin() * f64::from(self.view.tile) / 12.0) as i32
    }

    /// A glow, and sparkles that circle in it.
    pub fn draw_halo(&self, canvas: &mut Canvas<'_>, (x, y): (i32, i32)) {
        let half = self.view.tile / 2;
        for radius in [14, 11] {
            canvas.disc((x + half, y + half), self.view.dots(radius), Color::WHITE.with_alpha(64));
        }
        for spark in 0..3 {
            let (down, right) = (self.time * 1.5 + f64::from(spark) * 2.1).sin_cos();
            let reach = |part: f64| (part * f64::from(self.view.dots(13))) as i32;
            canvas.blit(
                self.art.sprite(Sprite::Sparkle, (self.time * 6.0) as u32 + spark),
                x + reach(right),
                y + reach(down),
            );
        }
    }
}

fn slope(images: &[[Image; 2]; 3], incline: Incline, up: Facing) -> &Image {
    let kind = match incline {
        Incline::Lower => 1,
        Incline::Upper => 2,
        _ => 0,
    };
    &images[kind][usize::from(up == Facing::Left)]
}
