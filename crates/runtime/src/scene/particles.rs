//! Dust, sparkles and other short-lived signs of what happened.

use std::collections::VecDeque;

use tilehop_core::{self as core, Cell, Event, Item, Jump, Point, Side, State, TILE, World};

use super::Painter;
use super::fitting;
use crate::art::Icon;
use crate::{Canvas, Sprite, Theme};

const MOST_PARTICLES: usize = 96;
/// About as far from the player as a frame shows.
const NEAR: core::Units = 16 * TILE;
/// Seconds for which a block or a spring moves after it is hit.
const JOLT_SECONDS: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
enum Look {
    /// Plays its four frames once.
    Fading(Sprite),
    /// Spins as usual, and turns see-through.
    Leaving(Icon),
    /// A key that leaves, in the colour of the id that it had in this cell.
    Key(Cell),
    /// Plays its four frames once, and falls.
    Falling(Icon),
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
    pub fn tick(
        &mut self,
        world: &World,
        (before, state): (&State, &State),
        events: &[Event],
        theme: Theme,
        now: f64,
    ) {
        let every = |seconds: f64| (now / seconds) as u64 != (self.now / seconds) as u64;
        let (often, sometimes, seldom) = (every(0.07), every(0.2), every(1.3));
        self.now = now;
        self.alive.retain(|particle| now < particle.born + f64::from(particle.seconds));

        let (player, body) = (state.player(), world.player_rect(state));
        let (middle, feet) = (centre(body), Point::new(centre(body).x, body.bottom() - TILE / 16));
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
                Event::Coin(cell) => self.collect(world, Look::Leaving(Sprite::Coin.into()), cell),
                Event::Key(cell) => self.collect(world, Look::Key(cell), cell),
                Event::Item(item, cell) => self.collect(world, Look::Leaving(item.into()), cell),
                Event::DoorOpened(cell) => self.burst(Sprite::Dust, centre(cell.rect()), 10, 6.0),
                Event::Checkpoint(cell) => self.burst(Sprite::Sparkle, centre(cell.rect()), 8, 5.0),
                Event::Stomped(id) => {
                    if let Some(walker) = world.enemy(state, id) {
                        self.add(Look::Stomped(walker), centre(walker.rect), (0.0, 0.0), 0.6);
                        self.burst(Sprite::Dust, centre(walker.rect), 5, 4.5);
                    }
                    let mut near = world.hazards_in(before, body.grown(2 * TILE, 2 * TILE));
                    if let Some(foe) = near.find(|hazard| hazard.enemy == Some(id)) {
                        let fallen = Icon::of_hazard(&foe).themed(theme).facing(Side::Bottom);
                        self.add(Look::Falling(fallen), centre(foe.rect), (0.0, 0.0), 0.6);
                        self.burst(Sprite::Dust, centre(foe.rect), 5, 4.5);
                    }
                }
                Event::Died(_) => self.burst(Sprite::Dust, middle, 10, 8.0),
                Event::Respawned => self.burst(Sprite::Sparkle, middle, 8, 4.5),
                Event::Won => [(12, 11.0), (7, 6.0)]
                    .into_iter()
                    .for_each(|(count, speed)| self.burst(Sprite::Sparkle, middle, count, speed)),
                Event::Dashed => self.burst(puff, centre(world.player_rect(before)), 5, 3.0),
                Event::Hurt(_) => {
                    self.add(Look::Falling(Icon::named("heart")), middle, (0.0, -7.0), 0.5);
                    self.burst(Sprite::Dust, middle, 6, 6.0);
                }
                Event::Teleported(cell) => {
                    self.burst(Sprite::Sparkle, centre(world.player_rect(before)), 6, 3.0);
                    self.burst(Sprite::Sparkle, centre(cell.rect()), 10, 6.0);
                }
                Event::Switched(cell) | Event::Refilled(cell) => {
                    self.burst(Sprite::Sparkle, centre(cell.rect()), 6, 4.5)
                }
                Event::Cracked(cell) => self.rubble(cell, 2, 1.0),
                Event::Broke(cell) => self.rubble(cell, 7, 6.0),
                // Far off there may be hundreds, which would push out what can be seen.
                Event::Opened(cell) if body.grown(NEAR, NEAR).overlaps(cell.rect()) => {
                    if world.stage().thing(cell).is_some_and(|thing| thing.name() == "crumble") {
                        self.rubble(cell, 5, 2.0);
                    }
                    self.burst(Sprite::Dust, centre(cell.rect()), 3, 2.5);
                }
                Event::LiftStarted(_) => self.skirt(puff, feet, 5.0),
                Event::Fired(cell) => {
                    let facing = world.stage().thing(cell).map(super::things::facing);
                    let (x, y) = super::rims::outward(facing.unwrap_or(Side::Top));
                    let muzzle = cell.rect().shifted(x * TILE / 2, y * TILE / 2);
                    self.add(Look::Fading(Sprite::Dust), centre(muzzle), (0.0, -0.5), 0.25);
                }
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
        if player.is_swimming() && seldom {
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

    /// Pieces of the block in `cell`, thrown up and apart.
    fn rubble(&mut self, cell: Cell, count: u8, speed: f32) {
        for piece in 0..count {
            let across = f32::from(2 * piece + 1) / f32::from(count) - 1.0;
            let from = cell.rect().shifted((across * 0.4 * TILE as f32) as i32, TILE / 4);
            let up = speed * (0.6 + f32::from(piece % 3) * 0.4);
            let look = Look::Falling(Icon::named("rubble"));
            self.add(look, centre(from), (across * speed, -up), 0.5);
        }
    }

    fn jolt(&mut self, cell: Cell) {
        self.add(Look::Jolt(cell), Point::default(), (0.0, 0.0), JOLT_SECONDS);
    }

    fn collect(&mut self, world: &World, look: Look, cell: Cell) {
        let from_block = world.stage().tile(cell).feature.is_some_and(core::Feature::is_solid);
        let from = centre(cell.offset(0, -i32::from(from_block)).rect());
        if from_block || !matches!(look, Look::Leaving(icon) if icon == Sprite::Coin.into()) {
            self.add(look, from, (0.0, -5.0), 0.55);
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

    pub fn draw(&self, canvas: &mut Canvas<'_>, painter: &Painter<'_>) {
        let Painter { art, view, theme, time, .. } = *painter;
        for particle in &self.alive {
            let life = ((time - particle.born) as f32 / particle.seconds).clamp(0.0, 0.999);
            let travel = particle.seconds * life * (1.0 - life / 2.0) * view.tile as f32;
            let (x, y) = view.to_screen(particle.from);
            let x = x + (particle.speed.0 * travel) as i32 - view.tile / 2;
            let y = y + (particle.speed.1 * travel) as i32 - view.tile / 2;
            let opacity = ((1.0 - life) * 3.0 * 255.0) as u8;
            let spinning = |icon: Icon| art.icon(icon.frame((life * 12.0) as u32));
            match particle.look {
                Look::Fading(sprite) => canvas.blit(art.sprite(sprite, (life * 4.0) as u32), x, y),
                Look::Leaving(icon) => canvas.blit_faded(&spinning(icon), x, y, opacity),
                Look::Key(cell) => {
                    let dye = painter.thing(cell).and_then(|key| painter.dyes.get(key.id()));
                    canvas.blit_faded(&spinning(Icon::from(Sprite::Key).dyed(dye)), x, y, opacity);
                }
                Look::Falling(icon) => {
                    let fallen = (life * particle.seconds).powi(2) * 12.0 * view.tile as f32;
                    let image = art.icon(icon.frame((life * 4.0) as u32));
                    canvas.blit_faded(&image, x, y + fallen as i32, opacity);
                }
                Look::Stomped(walker) => {
                    let (icon, height) = (Icon::stomped(theme), walker.rect.height);
                    let image = &art.icon(fitting::walker(art, icon, height, walker.facing));
                    let (x, y) = super::view::standing(image, view.rect(walker.rect));
                    canvas.blit_faded(image, x, y, opacity);
                }
                Look::Jolt(_) => {}
            }
        }
    }
}

fn centre(rect: core::Rect) -> Point {
    Point::new(rect.x + rect.width / 2, rect.y + rect.height / 2)
}
