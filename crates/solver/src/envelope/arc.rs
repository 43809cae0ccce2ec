//! How high and for how long a launch can keep the player up, at the very best.

use tilehop_core::Units;
use tilehop_core::internals::Constants;

/// An upper bound on every flight that starts at one speed. A ceiling, a released button or a
/// late start only make a flight lower.
pub struct Arc {
    /// The height on each tick from the apex on, until the fall is at full speed or out of the stage.
    descent: Vec<i64>,
    ticks_to_apex: i64,
    last_speed: i64,
    /// The launch, and each jump in the air.
    launches: i64,
}

impl Arc {
    pub fn new(constants: &Constants, speed: Units, air_jumps: u8, stage_height: Units) -> Self {
        let speed = if air_jumps > 0 { speed.max(constants.jump_speed) } else { speed };
        let gravity = i64::from(constants.gravity);
        let ticks_to_apex = i64::from(speed) / gravity;
        let apex =
            ticks_to_apex * i64::from(speed) - gravity * ticks_to_apex * (ticks_to_apex + 1) / 2;
        let (mut height, mut falling) = (apex, ticks_to_apex * gravity - i64::from(speed));
        let mut descent = vec![apex];
        while falling < constants.max_fall_speed.into() && height >= -i64::from(stage_height) {
            falling = (falling + gravity).min(constants.max_fall_speed.into());
            height -= falling;
            descent.push(height);
        }
        Self {
            descent,
            ticks_to_apex,
            last_speed: falling.max(1),
            launches: i64::from(air_jumps) + 1,
        }
    }

    pub fn apex(&self) -> i64 {
        self.descent[0] * self.launches
    }

    /// How many sideways moves can be made before the feet are below `height` for good.
    pub fn ticks_above(&self, height: i64) -> Option<i64> {
        // Time aloft is concave in height, so launches last longest when they share the height
        // equally. Two ticks each cover the rounding of that argument.
        let share = height.div_euclid(self.launches);
        let above = self.descent.partition_point(|&reached| reached >= share);
        let last = *self.descent[..above].last()?;
        let beyond = if above == self.descent.len() { (last - share) / self.last_speed } else { 0 };
        let ticks = self.ticks_to_apex + above as i64 + beyond;
        Some(if self.launches == 1 { ticks } else { self.launches * (ticks + 2) })
    }
}
