//! Switches, gates and the like. One that is not named here is drawn from the rows that have its name.

use tilehop_core::{Cell, Feature, Shape, Side, Thing, ThingState, TuningValue};

use super::Painter;
use super::rims::outward;
use crate::art::{Dye, Icon};
use crate::{Canvas, Color, PixelRect, Sprite};

/// The opacity of the outline that a gone block leaves.
const FAINT: u8 = 150;

impl Painter<'_> {
    /// Whether the cell has a thing that can be solid, and is not now.
    pub fn is_gone(&self, cell: Cell) -> bool {
        self.thing(cell).is_some()
            && self.world.stage().tile(cell).shape != Shape::Empty
            && !self.world.thing_state(self.state, cell).is_solid
    }

    /// Whether a thing's cell also has a slope or a ledge that the thing's picture does not stand
    /// for. A picture with a flat top is cut down to be the ledge itself.
    pub fn has_floor_of_its_own(&self, cell: Cell, shape: Shape) -> bool {
        match shape {
            Shape::OneWay => !self.is_gone(cell) && !self.is_ledge(cell),
            Shape::Slope(..) => true,
            _ => false,
        }
    }

    fn is_ledge(&self, cell: Cell) -> bool {
        let is_flat = |thing: &Thing| self.art.icon(Icon::named(thing.name())).row_is_opaque(0);
        self.world.stage().tile(cell).shape == Shape::OneWay
            && self.thing(cell).is_some_and(is_flat)
    }

    pub fn draw_thing(&self, canvas: &mut Canvas<'_>, cell: Cell, thing: &Thing) {
        let (now, dye) = (self.world.thing_state(self.state, cell), self.dyes.get(thing.id()));
        let (x, y) = self.view.corner(cell);
        let own = own_icon(thing, now).facing(facing(thing)).dyed(dye);
        // A theme's own turret is a figure, which cannot lie on its back.
        let would_lie = thing.name() == "turret" && outward(facing(thing)).0 == 0;
        let own = if would_lie { own } else { own.themed(self.theme) };
        match thing.name() {
            "key" | "door" if self.world.is_spent(self.state, cell) => {}
            "key" => {
                let key = Icon::from(Sprite::Key).dyed(dye).frame(self.glint(cell));
                self.draw_halo(canvas, (x, y - self.float(cell)));
                canvas.blit(&self.art.icon(key), x, y - self.float(cell));
                self.draw_mark(canvas, key, (x, y - self.float(cell)), (4, -4));
            }
            "door" => {
                let door = Icon::from(Sprite::Door).dyed(dye).frame(self.glint(cell));
                canvas.blit(&self.art.icon(door), x, y);
                self.draw_mark(canvas, door, (x, y), (5, -5));
            }
            "spikes" => {
                let spikes = Icon::from(Sprite::Spikes).facing(facing(thing)).frame(self.beat());
                canvas.blit(&self.art.icon(spikes), x, y);
            }
            "spring" => self.draw_own_spring(canvas, cell, thing),
            "goal" => self.draw_goal(canvas, cell, thing, now),
            "checkpoint" => self.draw_feature(canvas, cell, Feature::Checkpoint, (x, y)),
            // Only the game knows whether it will come back.
            "gate" if thing.flag("rules") && self.is_gone(cell) => {}
            _ if self.is_gone(cell) => self.draw_gone(canvas, cell, thing, own, now),
            "crumble" => {
                let delay = thing.number("delay").unwrap_or(0.0) * self.tick_rate();
                let part = now.timer.map(|(passed, _)| f64::from(passed) / delay.max(1.0));
                let frame = part.map_or(0, |part| (1 + (part * 3.0) as u32).min(3));
                let shake = part.map_or(0, |_| (self.time * 30.0) as i32 % 3 - 1);
                self.draw_block(canvas, cell, own.frame(frame), self.view.dots(shake), 255);
            }
            "conveyor" => {
                // Four frames move the belt half a tile. Faster than this it would seem to go back.
                let speed = thing.number("speed").unwrap_or(0.0);
                let frame = (self.time * (speed.abs() * 8.0).min(40.0)) as u64 % 4;
                let belt = own.frame(frame as u32).mirrored(speed < 0.0);
                self.draw_block(canvas, cell, belt, 0, 255);
            }
            "refill" if !now.is_on => {
                canvas.blit(&self.art.icon(own.frame(self.glint(cell))), x, y - self.float(cell));
            }
            name => {
                self.draw_block(canvas, cell, own.frame(self.beat()), 0, 255);
                if self.is_last_of_its_cells(cell, thing) {
                    let down = match name {
                        "switch" => 2,
                        "teleport" => -6,
                        _ => 0,
                    };
                    self.draw_mark(canvas, own, (x, y), (0, down));
                    self.draw_timer(canvas, (x, y), now, dye);
                }
            }
        }
    }

    fn tick_rate(&self) -> f64 {
        self.world.tuning().tick_rate().into()
    }

    /// A gate of many cells has one mark, at its foot.
    fn is_last_of_its_cells(&self, cell: Cell, thing: &Thing) -> bool {
        thing.name() == "teleport"
            || [(0, 1), (1, 0)].iter().all(|&(x, y)| self.thing(cell.offset(x, y)) != Some(thing))
    }

    /// `right` is how many pixels it is shaken from its place.
    fn draw_block(&self, canvas: &mut Canvas<'_>, cell: Cell, icon: Icon, right: i32, opacity: u8) {
        let ((x, y), side) = (self.view.corner(cell), self.view.tile);
        let (x, is_ledge) = (x + right, self.is_ledge(cell));
        let window = PixelRect::new(x, y, side, if is_ledge { self.view.dots(7) } else { side });
        canvas.blit_within(&self.art.icon(icon), (x, y), window, opacity);
        if is_ledge {
            let rim = PixelRect { y: window.bottom(), height: self.view.dots(1), ..window };
            canvas.fill(rim, Color::INK.with_alpha(opacity));
        }
    }

    /// An outline, in which the block shows again as its time to return draws near.
    fn draw_gone(
        &self,
        canvas: &mut Canvas<'_>,
        cell: Cell,
        thing: &Thing,
        own: Icon,
        now: ThingState,
    ) {
        let dye = self.dyes.get(thing.id());
        let outline = Icon::find(thing.name(), " gone").unwrap_or_else(|| Icon::named("outline"));
        if let Some((passed, all)) = now.timer {
            let seconds_left = f64::from(all.saturating_sub(passed)) / self.tick_rate();
            let opacity = ((1.0 - seconds_left / 0.75) * 130.0) as u8;
            self.draw_block(canvas, cell, own, 0, opacity);
        }
        self.draw_block(canvas, cell, outline.dyed(dye), 0, FAINT);
        if let Some(mark) = own.mark().filter(|_| self.is_last_of_its_cells(cell, thing)) {
            let (x, y) = self.view.corner(cell);
            canvas.blit_faded(&self.art.icon(mark), x, y, FAINT);
            self.draw_timer(canvas, (x, y), now, dye);
        }
    }

    /// The mark of `icon`'s dye, so many sixteenths of a tile from the middle.
    fn draw_mark(&self, canvas: &mut Canvas<'_>, icon: Icon, (x, y): (i32, i32), by: (i32, i32)) {
        if let Some(mark) = icon.mark() {
            canvas.blit(&self.art.icon(mark), x + self.view.dots(by.0), y + self.view.dots(by.1));
        }
    }

    /// A bar over the cell, which empties as the time runs out.
    fn draw_timer(
        &self,
        canvas: &mut Canvas<'_>,
        (x, y): (i32, i32),
        now: ThingState,
        dye: Option<Dye>,
    ) {
        let Some((passed, all)) = now.timer else { return };
        let dots = |count| self.view.dots(count);
        let frame = PixelRect::new(x, y - dots(5), self.view.tile, dots(4));
        let bar = frame.inset(dots(1));
        let width = bar.width - (bar.width as f32 * passed as f32 / all.max(1) as f32) as i32;
        canvas.fill(frame, Color::INK);
        canvas.fill(bar, Color::SLATE);
        canvas.fill(PixelRect { width, ..bar }, dye.map_or(Color::WHITE, Dye::color));
    }

    /// An arrowhead says whether it throws higher or lower than a plain one.
    fn draw_own_spring(&self, canvas: &mut Canvas<'_>, cell: Cell, spring: &Thing) {
        self.draw_spring(canvas, cell);
        if let Some(TuningValue::Number(usual)) = self.world.tuning().get("spring_height")
            && let Some(own) = spring.number("height").filter(|&own| own != usual)
        {
            let (x, y) = self.view.corner(cell);
            let mark = Icon::named("spring marks").frame((own < usual).into());
            canvas.blit(&self.art.icon(mark), x, y + self.view.dots(2));
        }
    }

    /// Until its need is met it is in a cage, under a picture of that need.
    fn draw_goal(&self, canvas: &mut Canvas<'_>, cell: Cell, goal: &Thing, now: ThingState) {
        let (x, y) = self.view.corner(cell);
        if now.is_on {
            return self.draw_feature(canvas, cell, Feature::Goal, (x, y));
        }
        canvas.blit(self.art.sprite(Sprite::Goal, 0), x, y);
        canvas.blit(&self.art.icon(Icon::named("cage")), x, y);
        if self.thing(cell.offset(0, -1)).is_none() {
            let need = match goal.word("needs") {
                Some("coins") => self.art.sprite(Sprite::Coin, 0),
                Some("key") => self.art.sprite(Sprite::Key, 0),
                _ => self.art.enemy(self.theme, 0),
            };
            // A bubble tells it from one that can be taken or stomped.
            let (side, dots) = (self.view.tile, |count| self.view.dots(count));
            let bubble = PixelRect::new(x, y - side - dots(3), side, side).inset(-dots(1));
            let tail = PixelRect::new(x + dots(7), bubble.bottom(), dots(2), dots(2));
            canvas.panel(bubble, Color::WHITE, Color::INK);
            canvas.fill(tail, Color::INK);
            canvas.blit(need, x, y - side - dots(3));
        }
    }
}

fn own_icon(thing: &Thing, now: ThingState) -> Icon {
    let set_off = now.is_on.then(|| Icon::find(thing.name(), " on")).flatten();
    set_off.unwrap_or_else(|| Icon::named(thing.name()))
}

/// Up, for a thing that has no such setting.
pub(super) fn facing(thing: &Thing) -> Side {
    match thing.word("facing") {
        Some("left") => Side::Left,
        Some("right") => Side::Right,
        Some("down") => Side::Bottom,
        _ => Side::Top,
    }
}
