//! Dust, sparkles and other short-lived signs of what happened.

use std::collections::VecDeque;

use tilehop_core::{self as core, Cell, Event, Item, Jump, Point, State, TILE, World};

use super::Painter;
use super::figure::Wardrobe;
use crate::{Canvas, Sprite, Theme};

const MOST_PARTICLES: usize = 96;
/// Seconds for which a block or a spring moves after it is hit.
const JOLT_SECONDS: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
enum Look {
    /// Plays its four frames once.
    Fading(Sprite),
    /// Spins as usual, and turns see-through.
    Leaving(Sprite),
    Stomped(core::Walker),
    /// Is not drawn itself, but moves the tile in this cell.
    Jolt(Cell),
}

/// Its place is a function of its age, so it is smooth at any frame rate.
#[derive(Clone, Copy, Debug)]
struct Particle {
    look: Look,
    from: Point,
    /// Tiles a second, slowing to a stop at the end of its life.
    speed: (f32, f32),
    born: f64,
    seconds: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Particles {
    alive: VecDeque<Particle>,
    now: f64,
}

impl Particles {
    pub fn tick(&mut self, world: &World, state: &State, events: &[Event], theme: Theme, now: f64) {
        let every = |seconds: f64| (now / seconds) as u64 != (self.now / seconds) as u64;
        let (often, sometimes, seldom) = (every(0.07), every(0.2), every(1.3));
        self.now = now;
        self.alive.retain(|particle| now < particle.born + f64::from(particle.seconds));

        let (player, body) = (state.player(), world.player_rect(state));
        let (middle, feet) = (centre(body), Point::new(centre(body).x, body.bottom() - TILE / 16));
        let submerged = player.is_swimming() || theme == Theme::Sea;
        let puff = if player.is_swimming() { Sprite::Bubble } else { Sprite::Dust };
        for &event in events {
            match event {
                Event::Jumped(Jump::Air) => self.burst(Sprite::Sparkle, feet, 6, 3.5),
                Event::Jumped(Jump::Stroke) => self.burst(Sprite::Bubble, feet, 3, 2.0),
                Event::Jumped(_) => self.skirt(puff, feet, 2.5),
                Event::Landed(speed) if speed > TILE / 10 => self.skirt(puff, feet, 4.5),
                Event::WallSliding | Event::Skidding if often => {
                    self.add(Look::Fading(puff), feet, (0.0, -1.5), 0.3)
                }
                Event::Sprang => {
                    for column in body.columns() {
                        self.jolt(Cell::new(column, core::cell_of(body.bottom() + TILE - 1)));
                    }
                    self.skirt(puff, feet, 5.0);
                }
                Event::EnteredWater | Event::LeftWater => {
                    self.burst(Sprite::Bubble, middle, 6, 4.0)
                }
                Event::Bumped(cell) => self.jolt(cell),
                Event::Coin(cell) => self.collect(world, Sprite::Coin, cell),
                Event::Key(cell) => self.collect(world, Sprite::Key, cell),
                Event::Item(item, cell) => self.collect(world, item_sprite(item), cell),
                Event::DoorOpened(cell) => self.burst(Sprite::Dust, centre(cell.rect()), 10, 6.0),
                Event::Checkpoint(cell) => self.burst(Sprite::Sparkle, centre(cell.rect()), 8, 5.0),
                Event::Stomped(id) => {
                    if let Some(walker) = world.enemy(state, id) {
                        self.add(Look::Stomped(walker), centre(walker.rect), (0.0, 0.0), 0.6);
                        self.burst(Sprite::Dust, centre(walker.rect), 5, 4.5);
                    }
                }
                Event::Died(_) => self.burst(Sprite::Dust, middle, 10, 8.0),
                Event::Respawned => self.burst(Sprite::Sparkle, middle, 8, 4.5),
                Event::Won => [(12, 11.0), (7, 6.0)]
                    .into_iter()
                    .for_each(|(count, speed)| self.burst(Sprite::Sparkle, middle, count, speed)),
                _ => {}
            }
        }
        if state.status() != core::Status::Playing {
            return;
        }
        if player.vx != 0 && state.has(Item::Speed) && often {
            self.add(Look::Fading(Sprite::Sparkle), feet, (0.0, -1.5), 0.3);
        } else if player.vx != 0 && player.is_grounded() && sometimes {
            self.add(Look::Fading(puff), feet, (0.0, -1.0), 0.28);
        }
        if submerged && seldom {
            self.add(Look::Fading(Sprite::Bubble), Point::new(middle.x, body.y), (0.3, -2.2), 1.1);
        }
    }

    fn add(&mut self, look: Look, from: Point, speed: (f32, f32), seconds: f32) {
        if self.alive.len() == MOST_PARTICLES {
            self.alive.pop_front();
        }
        self.alive.push_back(Particle { look, from, speed, born: self.now, seconds });
    }

    fn burst(&mut self, sprite: Sprite, from: Point, count: u8, speed: f32) {
        for ray in 0..count {
            let (down, right) =
                (0.5 + f32::from(ray) * std::f32::consts::TAU / f32::from(count)).sin_cos();
            self.add(
                Look::Fading(sprite),
                from,
                (right * speed, down * speed),
                0.35 + f32::from(ray % 3) * 0.05,
            );
        }
    }

    /// A puff to each side of the feet.
    fn skirt(&mut self, sprite: Sprite, feet: Point, speed: f32) {
        for side in [-speed, speed] {
            self.add(Look::Fading(sprite), feet, (side, -0.8), 0.3);
        }
    }

    fn jolt(&mut self, cell: Cell) {
        self.add(Look::Jolt(cell), Point::default(), (0.0, 0.0), JOLT_SECONDS);
    }

    fn collect(&mut self, world: &World, sprite: Sprite, cell: Cell) {
        let from_block = world.stage().tile(cell).feature.is_some_and(core::Feature::is_solid);
        let from = centre(cell.offset(0, -i32::from(from_block)).rect());
        if from_block || sprite != Sprite::Coin {
            self.add(Look::Leaving(sprite), from, (0.0, -5.0), 0.55);
        }
        self.burst(Sprite::Sparkle, from, 4, 3.2);
    }

    /// How far the tile in `cell` is through being hit, from 0 to 1.
    pub fn jolt_of(&self, cell: Cell, time: f64) -> Option<f32> {
        let hit = self
            .alive
            .iter()
            .rfind(|particle| matches!(particle.look, Look::Jolt(at) if at == cell))?;
        Some((((time - hit.born) as f32) / JOLT_SECONDS).clamp(0.0, 1.0))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, painter: &Painter<'_>, wardrobe: &mut Wardrobe) {
        let Painter { art, view, theme, time, .. } = *painter;
        for particle in &self.alive {
            let life = ((time - particle.born) as f32 / particle.seconds).clamp(0.0, 0.999);
            let travel = particle.seconds * life * (1.0 - life / 2.0) * view.tile as f32;
            let (x, y) = view.to_screen(particle.from);
            let x = x + (particle.speed.0 * travel) as i32 - view.tile / 2;
            let y = y + (particle.speed.1 * travel) as i32 - view.tile / 2;
            let opacity = ((1.0 - life) * 3.0 * 255.0) as u8;
            match particle.look {
                Look::Fading(sprite) => canvas.blit(art.sprite(sprite, (life * 4.0) as u32), x, y),
                Look::Leaving(sprite) => {
                    canvas.blit_faded(art.sprite(sprite, (life * 12.0) as u32), x, y, opacity)
                }
                Look::Stomped(walker) => {
                    let image = wardrobe.enemy(theme, walker.rect.height, 4, walker.facing);
                    let (x, y) = super::view::standing(image, view.rect(walker.rect));
                    canvas.blit_faded(image, x, y, opacity);
                }
                Look::Jolt(_) => {}
            }
        }
    }
}

pub(super) fn item_sprite(item: Item) -> Sprite {
    match item {
        Item::Speed => Sprite::SpeedItem,
        Item::DoubleJump => Sprite::JumpItem,
        _ => Sprite::Gem,
    }
}

fn centre(rect: core::Rect) -> Point {
    Point::new(rect.x + rect.width / 2, rect.y + rect.height / 2)
}
