//! A tuning in the step's own units. Floating point ends here.

use super::TuningBuilder;
use super::keys::Key;
use crate::{Checksum, LATTICE, TILE, Units};

/// Stands for `inf`: more than a fall through the tallest stage reaches, and safe to add to.
pub(crate) const UNLIMITED: Units = 1 << 24;

/// Speeds are units a tick, accelerations units a tick², times ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Constants {
    pub tick_rate: u32,
    pub width: Units,
    pub height: Units,
    pub run_speed: Units,
    pub boosted_run_speed: Units,
    pub swim_speed: Units,
    pub climb_speed: Units,
    pub acceleration: Units,
    pub deceleration: Units,
    pub air_acceleration: Units,
    pub ice_acceleration: Units,
    pub gravity: Units,
    pub water_gravity: Units,
    pub max_fall_speed: Units,
    pub sink_speed: Units,
    pub wall_slide_speed: Units,
    pub jump_speed: Units,
    /// What an upward speed is cut to when jump is let go.
    pub release_speed: Units,
    pub spring_speed: Units,
    pub stomp_speed: Units,
    pub stroke_speed: Units,
    pub corner_correction: Units,
    pub enemy_size: Units,
    pub enemy_speed: Units,
    pub platform_speed: Units,
    pub coyote_ticks: u8,
    pub buffer_ticks: u8,
    pub respawn_ticks: u16,
    pub air_jumps: u8,
    pub variable_jump: bool,
    pub wall_jump: bool,
    pub dashes: u8,
    pub dash_distance: Units,
    pub dash_ticks: u8,
    pub fall_gravity: Units,
    pub hold_ticks: u8,
    /// None where it is the running speed, whatever an item has made of that.
    pub walk_speed: Option<Units>,
    pub wall_jump_speed: Option<Units>,
    pub lock_ticks: u8,
    pub auto_run: bool,
    pub health: u8,
    pub invulnerable_ticks: u16,
}

/// Rounds a number that is not negative; `core` has no `round`.
pub(crate) fn nearest(value: f64) -> Units {
    ((value + 0.5) as Units).min(UNLIMITED)
}

impl Constants {
    pub(super) fn of(source: &TuningBuilder) -> Self {
        let rate = source.get(Key::TickRate);
        // What is not 0 never rounds to 0: a slow speed must still move.
        let convert = |key: Key, divisor: f64, step: Units| {
            let value = source.get(key);
            let steps = nearest(value * f64::from(TILE / step) / divisor).min(UNLIMITED / step);
            steps.max((value > 0.0).into()) * step
        };
        let speed = |key| convert(key, rate, 1);
        let lattice_speed = |key| convert(key, rate, LATTICE);
        let lattice_acceleration = |key| convert(key, rate * rate, LATTICE);
        let ticks = |key| nearest(source.get(key) * rate);
        let gravity = convert(Key::Gravity, rate * rate, 1);
        let launch = |key| launch_speed(convert(key, 1.0, 1), gravity);
        let given = |value: Units| Some(value).filter(|&value| value > 0);
        Self {
            tick_rate: rate as u32,
            width: convert(Key::Width, 1.0, 2 * LATTICE),
            height: convert(Key::Height, 1.0, 1),
            run_speed: lattice_speed(Key::RunSpeed),
            // A faster `run_speed` must not turn the item into a penalty.
            boosted_run_speed: lattice_speed(Key::BoostedRunSpeed)
                .max(lattice_speed(Key::RunSpeed)),
            swim_speed: lattice_speed(Key::SwimSpeed),
            climb_speed: lattice_speed(Key::ClimbSpeed),
            acceleration: lattice_acceleration(Key::Acceleration),
            deceleration: lattice_acceleration(Key::Deceleration),
            air_acceleration: lattice_acceleration(Key::AirAcceleration),
            ice_acceleration: lattice_acceleration(Key::IceAcceleration),
            gravity,
            water_gravity: convert(Key::WaterGravity, rate * rate, 1),
            max_fall_speed: speed(Key::MaxFallSpeed),
            sink_speed: speed(Key::SinkSpeed),
            wall_slide_speed: speed(Key::WallSlideSpeed),
            jump_speed: given(speed(Key::JumpSpeed)).unwrap_or_else(|| launch(Key::JumpHeight)),
            release_speed: launch(Key::ReleaseHeight),
            spring_speed: launch(Key::SpringHeight),
            stomp_speed: launch(Key::StompHeight),
            stroke_speed: speed(Key::StrokeSpeed),
            corner_correction: convert(Key::CornerCorrection, 1.0, LATTICE),
            enemy_size: convert(Key::EnemySize, 1.0, 2 * LATTICE),
            enemy_speed: lattice_speed(Key::EnemySpeed),
            platform_speed: speed(Key::PlatformSpeed),
            coyote_ticks: ticks(Key::CoyoteTime) as u8,
            buffer_ticks: ticks(Key::JumpBuffer) as u8,
            respawn_ticks: ticks(Key::RespawnTime).max(1) as u16,
            air_jumps: source.get(Key::AirJumps) as u8,
            variable_jump: source.get(Key::VariableJump) != 0.0,
            wall_jump: source.get(Key::WallJump) != 0.0,
            dashes: source.get(Key::Dashes) as u8,
            dash_distance: convert(Key::DashDistance, 1.0, LATTICE),
            dash_ticks: ticks(Key::DashTime).max(1) as u8,
            fall_gravity: given(convert(Key::FallGravity, rate * rate, 1)).unwrap_or(gravity),
            hold_ticks: ticks(Key::JumpHoldTime) as u8,
            walk_speed: given(lattice_speed(Key::WalkSpeed)),
            wall_jump_speed: given(lattice_speed(Key::WallJumpSpeed)),
            lock_ticks: ticks(Key::WallJumpLock) as u8,
            auto_run: source.get(Key::AutoRun) != 0.0,
            health: source.get(Key::Health) as u8,
            invulnerable_ticks: ticks(Key::InvulnerableTime).max(1) as u16,
        }
    }

    /// The constant that a measured key became. None for a height, which is kept to the unit.
    pub(super) fn of_key(&self, name: &str) -> Option<Units> {
        Some(match name {
            "width" => self.width,
            "height" => self.height,
            "run_speed" => self.run_speed,
            "acceleration" => self.acceleration,
            "deceleration" => self.deceleration,
            "air_acceleration" => self.air_acceleration,
            "ice_acceleration" => self.ice_acceleration,
            "gravity" => self.gravity,
            "max_fall_speed" => self.max_fall_speed,
            "coyote_time" => self.coyote_ticks.into(),
            "jump_buffer" => self.buffer_ticks.into(),
            "corner_correction" => self.corner_correction,
            "wall_slide_speed" => self.wall_slide_speed,
            "climb_speed" => self.climb_speed,
            "water_gravity" => self.water_gravity,
            "sink_speed" => self.sink_speed,
            "swim_speed" => self.swim_speed,
            "stroke_speed" => self.stroke_speed,
            "boosted_run_speed" => self.boosted_run_speed,
            "enemy_size" => self.enemy_size,
            "enemy_speed" => self.enemy_speed,
            "platform_speed" => self.platform_speed,
            "respawn_time" => self.respawn_ticks.into(),
            "dash_distance" => self.dash_distance,
            "dash_time" => self.dash_ticks.into(),
            "fall_gravity" => self.fall_gravity,
            "jump_speed" => self.jump_speed,
            "jump_hold_time" => self.hold_ticks.into(),
            "walk_speed" => self.walk_speed?,
            "wall_jump_speed" => self.wall_jump_speed?,
            "wall_jump_lock" => self.lock_ticks.into(),
            "invulnerable_time" => self.invulnerable_ticks.into(),
            _ => return None,
        })
    }

    /// Tiles a second along x, on the lattice. What is not 0 does not round to 0.
    pub(crate) fn speed_across(&self, tiles: f64) -> Units {
        let steps = nearest(tiles.abs() * f64::from(TILE / LATTICE) / f64::from(self.tick_rate));
        steps.max((tiles != 0.0).into()) * if tiles < 0.0 { -LATTICE } else { LATTICE }
    }

    /// The launch that rises so many tiles.
    pub(crate) fn speed_to_rise(&self, tiles: f64) -> Units {
        launch_speed(nearest(tiles * f64::from(TILE)), self.gravity)
    }

    /// Stored replays hold this sum, so a new constant is written only when it is not its default.
    pub(super) fn write_to(&self, sum: &mut Checksum) {
        sum.write(self.tick_rate);
        sum.write_all([self.width, self.height, self.corner_correction, self.enemy_size]);
        sum.write_all([self.run_speed, self.boosted_run_speed, self.swim_speed, self.climb_speed]);
        sum.write_all([self.acceleration, self.deceleration, self.air_acceleration]);
        sum.write_all([self.ice_acceleration, self.gravity, self.water_gravity]);
        sum.write_all([self.max_fall_speed, self.sink_speed, self.wall_slide_speed]);
        sum.write_all([self.jump_speed, self.release_speed, self.spring_speed, self.stomp_speed]);
        sum.write_all([self.stroke_speed, self.enemy_speed, self.platform_speed]);
        sum.write_all([self.coyote_ticks, self.buffer_ticks, self.air_jumps]);
        sum.write_all([self.respawn_ticks, self.variable_jump.into(), self.wall_jump.into()]);
        let usual = |seconds: f64| nearest(seconds * f64::from(self.tick_rate));
        let added = [
            (self.dashes.into(), 0),
            (self.dash_distance, 4 * TILE),
            (self.dash_ticks.into(), usual(0.15)),
            (self.fall_gravity, self.gravity),
            (self.hold_ticks.into(), 0),
            (self.walk_speed.unwrap_or(0), 0),
            (self.wall_jump_speed.unwrap_or(0), 0),
            (self.lock_ticks.into(), 0),
            (self.auto_run.into(), 0),
            (self.health.into(), 1),
            (self.invulnerable_ticks.into(), usual(1.0)),
        ];
        for (nth, (value, default)) in (0..).zip(added) {
            if value != default {
                sum.write_all([nth, value]);
            }
        }
    }
}

/// The least speed that rises `height`, when gravity is applied before each tick's move.
fn launch_speed(height: Units, gravity: Units) -> Units {
    let rise = |speed: Units| {
        let (ticks, gravity) = (i64::from(speed / gravity), i64::from(gravity));
        ticks * i64::from(speed) - gravity * ticks * (ticks + 1) / 2
    };
    let (mut low, mut high) = (0, height + gravity);
    while low < high {
        let middle = (low + high) / 2;
        if rise(middle) >= height.into() {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}
