//! A lantern that shoots, a feather to glide with, and a ghost.

use tilehop_core::{
    Body, Buttons, Checksum, Facing, Hazards, Object, Rect, Ruled, Rules, TILE, Threat, Turn,
    Units, World,
};

pub type Game = Ruled<Lantern, Ghost>;

/// The numbers of our events.
pub const FIRED: u32 = 0;
pub const FOUND_FEATHER: u32 = 1;

const SHOT_SPEED: Units = TILE / 2;
const SHOT_TICKS: u8 = 8;
const GLIDE_SPEED: Units = TILE / 32;

pub fn game(world: World) -> Game {
    let first = |kind| world.stage().objects_of(kind).next();
    let lantern = Lantern { feather: first("Feather").map(|feather| feather.rect) };
    let ghost = Ghost::of(first("Ghost"), world.tuning().tick_rate());
    world.with_rules(lantern).with_hazards(ghost)
}

pub struct Lantern {
    pub feather: Option<Rect>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Hero {
    pub facing: Facing,
    pub has_feather: bool,
    /// With the ticks that it has left.
    pub shot: Option<(Body, u8)>,
}

impl Rules for Lantern {
    type Actors = Hero;

    fn spawn(&self, _: &World) -> Hero {
        Hero { facing: Facing::Right, has_feather: false, shot: None }
    }

    fn respawn(&self, hero: &mut Hero, world: &World) {
        *hero = Hero { has_feather: hero.has_feather, ..self.spawn(world) };
    }

    fn steer(&self, hero: &mut Hero, turn: &mut Turn<'_>) {
        if hero.has_feather && turn.speed_y() > GLIDE_SPEED && turn.holds(Buttons::JUMP) {
            turn.set_speed_y(GLIDE_SPEED);
        }
        if turn.holds(Buttons::LEFT) != turn.holds(Buttons::RIGHT) {
            hero.facing = if turn.holds(Buttons::LEFT) { Facing::Left } else { Facing::Right };
        }
        if hero.shot.is_none() && turn.is_grounded() && turn.holds(Buttons::ACTION1) {
            // From the player's cell and not their exact place, which keeps the proofs quick.
            let mut shot = Body::new(turn.cell().rect().grown(-TILE / 3, -TILE / 3));
            shot.vx = hero.facing.sign() * SHOT_SPEED;
            hero.shot = Some((shot, SHOT_TICKS));
            turn.emit(FIRED);
        }
    }

    fn update(&self, hero: &mut Hero, turn: &mut Turn<'_>) {
        if !hero.has_feather && self.feather.is_some_and(|feather| turn.touches(feather)) {
            hero.has_feather = true;
            turn.emit(FOUND_FEATHER);
        }
        if let Some((mut shot, ticks)) = hero.shot.take() {
            match turn.move_body(&mut shot).x {
                // Only a gate can go. Any other cell stays as it is.
                Some(hit) => turn.set_solid(hit.cell, false),
                None => hero.shot = (ticks > 1).then_some((shot, ticks - 1)),
            }
        }
    }

    fn checksum(&self, hero: &Hero, sum: &mut Checksum) {
        sum.write_all([hero.facing.sign(), hero.has_feather.into()]);
        if let Some((shot, ticks)) = &hero.shot {
            sum.write_body(shot);
            sum.write(*ticks);
        }
    }
}

/// It chases whoever enters its haunt. It can only hurt, so it costs a proof nothing.
pub struct Ghost {
    haunt: Rect,
    speed: Units,
}

impl Ghost {
    fn of(object: Option<&Object>, tick_rate: u32) -> Self {
        let tiles_a_second = object.and_then(|ghost| ghost.number("speed")).unwrap_or(2.0);
        let speed =
            (tiles_a_second.clamp(0.0, 30.0) * f64::from(TILE)) as Units / tick_rate as Units;
        Self { haunt: object.map(|ghost| ghost.rect).unwrap_or_default(), speed }
    }
}

impl Hazards<Hero> for Ghost {
    type Actors = Rect;

    fn spawn(&self, _: &World) -> Rect {
        Rect::new(self.haunt.right() - 3 * TILE, self.haunt.y, TILE * 3 / 4, TILE * 3 / 4)
    }

    fn update(&self, ghost: &mut Rect, hero: &Hero, threat: &mut Threat<'_>) {
        let (player, home) = (threat.player_rect(), self.spawn(threat.world()));
        let Rect { x, y, .. } = if player.overlaps(self.haunt) { player } else { home };
        let step = |distance: Units| distance.clamp(-self.speed, self.speed);
        *ghost = ghost.shifted(step(x - ghost.x), step(y - ghost.y));
        if hero.shot.is_some_and(|(shot, _)| shot.rect.overlaps(*ghost)) {
            *ghost = home;
        } else if ghost.overlaps(player) {
            threat.hurt();
        }
    }

    fn range(&self, _: &World) -> Option<Rect> {
        Some(self.haunt)
    }

    fn checksum(&self, ghost: &Rect, sum: &mut Checksum) {
        sum.write_all([ghost.x, ghost.y]);
    }
}
