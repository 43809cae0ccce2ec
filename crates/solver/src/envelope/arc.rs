//! How high and how far a launch can take the player, at the very best.

use tilehop_core::Units;
use tilehop_core::internals::{Abilities, Constants};

use super::Extras;

/// An upper bound on every flight that starts at one speed. A ceiling, a released button or a
/// late start only make a flight lower.
#[derive(Clone)]
struct ArcBound {
    /// The height on each tick from the apex on, until the fall is at full speed or out of the stage.
    descent: Vec<i64>,
    ticks_to_apex: i64,
    last_speed: i64,
}

impl ArcBound {
    fn new(constants: &Constants, speed: Units, depth: Units) -> Self {
        let (gravity, hold) = (i64::from(constants.gravity), i64::from(constants.hold_ticks));
        let rise = |speed: i64| {
            let ticks = speed / gravity;
            (ticks, ticks * speed - gravity * ticks * (ticks + 1) / 2)
        };
        let (speed, jump) = (i64::from(speed), i64::from(constants.jump_speed));
        let (mut ticks_to_apex, mut apex) = rise(speed);
        let mut falling = ticks_to_apex * gravity - speed;
        if hold > 0 && speed >= jump {
            ticks_to_apex = ticks_to_apex.max(rise(jump).0 + hold);
            apex = apex.max(rise(jump).1 + hold * jump);
        }
        let pull = i64::from(constants.fall_gravity);
        if hold > 0 || pull != gravity {
            // The tick that turns the rise may fall by next to nothing.
            falling = -pull;
        }
        let (mut descent, mut height) = (vec![apex], apex);
        while falling < constants.max_fall_speed.into() && height >= -i64::from(depth) {
            falling = (falling + pull).min(constants.max_fall_speed.into());
            height -= falling;
            descent.push(height);
        }
        Self { descent, ticks_to_apex, last_speed: falling.max(1) }
    }

    /// This arc and then `next`. They stay up longest when each falls through its slowest ticks.
    fn then(&self, next: &Self) -> Self {
        let joined = Self {
            descent: self.descent.iter().map(|height| height + next.descent[0]).collect(),
            ticks_to_apex: self.ticks_to_apex + next.ticks_to_apex,
            last_speed: self.last_speed.min(next.last_speed),
        };
        joined.with_drops(next.drops())
    }

    fn drops(&self) -> impl Iterator<Item = i64> {
        self.descent.windows(2).map(|pair| pair[0] - pair[1])
    }

    /// With more ticks to choose from, each of which falls so far.
    fn with_drops(self, more: impl Iterator<Item = i64>) -> Self {
        let mut drops: Vec<i64> =
            self.drops().chain(more).filter(|&it| it <= self.last_speed).collect();
        drops.sort_unstable();
        let mut descent = vec![self.descent[0]];
        drops.into_iter().for_each(|drop| descent.push(descent[descent.len() - 1] - drop));
        Self { descent, ..self }
    }

    /// How many sideways moves can be made before the feet are below `height` for good.
    fn ticks_above(&self, height: i64) -> Option<i64> {
        let above = self.descent.partition_point(|&reached| reached >= height);
        let last = *self.descent[..above].last()?;
        let beyond =
            if above == self.descent.len() { (last - height) / self.last_speed } else { 0 };
        Some(self.ticks_to_apex + above as i64 + beyond)
    }
}

/// An upper bound on a launch with every jump and dash that can follow it in the air.
pub struct Range {
    /// For each number of dashes that rise: all the arcs, and how far those dashes can go up and
    /// across, for each way to share them between straight up and diagonal.
    options: Vec<(ArcBound, Vec<(i64, i64)>)>,
}

impl Range {
    /// The launch may come after a fall of up to `late_ticks`.
    pub fn new(
        constants: &Constants,
        (speed, late_ticks): (Units, u8),
        (abilities, extras): (Abilities, Extras),
        depth: Units,
    ) -> Self {
        let arc = |speed| ArcBound::new(constants, speed, depth);
        let after = |first: ArcBound, count: u8, speed: Units| match count {
            0 => first,
            _ => std::iter::repeat_n(&arc(speed), count.into()).fold(first, |all, it| all.then(it)),
        };
        let slide = if abilities.wall_jump { constants.wall_slide_speed } else { Units::MAX };
        let fastest = constants.max_fall_speed.min(slide);
        let late = (1..=i64::from(late_ticks))
            .map(|tick| (tick * i64::from(constants.fall_gravity)).min(fastest.into()));
        let first = arc(speed).with_drops(late);
        let jumps = after(first, abilities.air_jumps, constants.jump_speed);
        let jumps = after(jumps, extras.launches, extras.speed);
        let [straight, diagonal] = [false, true].map(|it| i64::from(constants.dash_length(it)));
        let option = |rising: u8| {
            let flat = abilities.dashes - rising;
            let exit = constants.release_speed.min(abilities.run_speed);
            let gains = (0..=rising).map(|up| {
                let [up, slanted, flat] = [up, rising - up, flat].map(i64::from);
                (up * straight + slanted * diagonal, slanted * diagonal + flat * straight)
            });
            (after(after(jumps.clone(), rising, exit), flat, 0), gains.collect())
        };
        Self { options: (0..=abilities.dashes).map(option).collect() }
    }

    /// That of the launch alone.
    pub fn first_rise(constants: &Constants, speed: Units) -> i64 {
        ArcBound::new(constants, speed, Units::MIN).descent[0]
    }

    pub fn apex(&self) -> i64 {
        let tops = |(arc, gains): &(ArcBound, Vec<(i64, i64)>)| {
            arc.descent[0] + gains.iter().fold(0, |most, gain| gain.0.max(most))
        };
        self.options.iter().map(tops).fold(0, i64::max)
    }

    /// How far sideways the player can be, at `height` or above, when they steer at `speed`.
    pub fn across(&self, height: i64, speed: i64) -> Option<i64> {
        let each = self.options.iter().flat_map(|(arc, gains)| {
            gains
                .iter()
                .filter_map(|(up, across)| Some(arc.ticks_above(height - up)? * speed + across))
        });
        each.max()
    }
}
