//! Every tuning key, in designers' units, with its range and its value in each preset.

use core::fmt;

/// The value of a tuning key.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TuningValue {
    /// A measure or a count.
    Number(f64),
    /// On or off.
    Flag(bool),
}

impl From<f64> for TuningValue {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for TuningValue {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<bool> for TuningValue {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

/// As TOML writes it.
impl fmt::Display for TuningValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
        }
    }
}

/// What a tuning key measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TuningUnit {
    /// A length.
    Tiles,
    /// A speed.
    TilesPerSecond,
    /// An acceleration.
    TilesPerSecondSquared,
    /// A time.
    Seconds,
    /// A whole number.
    Count,
    /// True or false.
    Flag,
}

/// One thing that a tuning sets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TuningKey {
    /// As written in a tuning file.
    pub name: &'static str,
    /// What it measures.
    pub unit: TuningUnit,
    /// The lowest value allowed; 0 for a flag.
    pub min: f64,
    /// The highest value allowed; 1 for a flag, and infinite where `inf` means "no limit".
    pub max: f64,
    pub(super) default: f64,
    pub(super) classic: f64,
}

impl TuningKey {
    pub(super) fn admit(&self, value: TuningValue) -> Option<f64> {
        let number = match (value, self.unit) {
            (TuningValue::Flag(flag), TuningUnit::Flag) => f64::from(u8::from(flag)),
            (TuningValue::Flag(_), _) | (_, TuningUnit::Flag) => return None,
            (TuningValue::Number(number), TuningUnit::Count) if number % 1.0 != 0.0 => return None,
            (TuningValue::Number(number), _) => number,
        };
        (self.min..=self.max).contains(&number).then_some(number)
    }
}

/// What the key allows, to follow "must be".
impl fmt::Display for TuningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { min, max, .. } = self;
        let unit = match self.unit {
            TuningUnit::Flag => return f.write_str("true or false"),
            TuningUnit::Count => return write!(f, "a whole number from {min} to {max}"),
            TuningUnit::Tiles => "tiles",
            TuningUnit::TilesPerSecond => "tiles a second",
            TuningUnit::TilesPerSecondSquared => "tiles a second²",
            TuningUnit::Seconds => "seconds",
        };
        if max.is_finite() {
            write!(f, "from {min} to {max} {unit}")
        } else {
            write!(f, "at least {min} {unit}, or inf for no limit")
        }
    }
}

/// Declares [`KEYS`], and `Key` to index it, from one table.
macro_rules! keys {
    ($($variant:ident $name:literal $unit:ident $min:literal ..= $max:expr, $default:expr, $classic:expr;)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Key { $($variant),* }

        pub(super) const KEYS: &[TuningKey] = &[$(TuningKey {
            name: $name,
            unit: TuningUnit::$unit,
            min: $min,
            max: $max,
            default: $default,
            classic: $classic,
        }),*];
    };
}

const INF: f64 = f64::INFINITY;

// The default speeds and accelerations are multiples of 1/32 tile a tick, but for ice. The player
// then visits a quarter of the lattice, and exact proofs cost a quarter as much.
keys! {
    // variant, name, unit, range, default, classic
    TickRate "tick_rate" Count 30.0 ..= 120.0, 60.0, 50.0;
    Width "width" Tiles 0.125 ..= 16.0, 0.75, 1.0;
    Height "height" Tiles 0.125 ..= 16.0, 0.9375, 1.0;
    RunSpeed "run_speed" TilesPerSecond 0.5 ..= 60.0, 9.375, 9.375;
    Acceleration "acceleration" TilesPerSecondSquared 1.0 ..= INF, 112.5, INF;
    Deceleration "deceleration" TilesPerSecondSquared 1.0 ..= INF, 112.5, INF;
    AirAcceleration "air_acceleration" TilesPerSecondSquared 1.0 ..= INF, 112.5, INF;
    IceAcceleration "ice_acceleration" TilesPerSecondSquared 1.0 ..= INF, 28.125, 19.53125;
    JumpHeight "jump_height" Tiles 0.0 ..= 64.0, 4.25, 8.625;
    Gravity "gravity" TilesPerSecondSquared 0.5 ..= 2000.0, 56.25, 78.125;
    TimeToApex "time_to_apex" Seconds 0.05 ..= 4.0, 0.0, 0.0;
    MaxFallSpeed "max_fall_speed" TilesPerSecond 0.5 ..= INF, 26.25, INF;
    VariableJump "variable_jump" Flag 0.0 ..= 1.0, 1.0, 0.0;
    ReleaseHeight "release_height" Tiles 0.0 ..= 64.0, 0.703125, 0.875;
    CoyoteTime "coyote_time" Seconds 0.0 ..= 1.0, 0.1, 0.0;
    JumpBuffer "jump_buffer" Seconds 0.0 ..= 1.0, 0.1, 0.0;
    CornerCorrection "corner_correction" Tiles 0.0 ..= 0.5, 0.25, 0.0;
    AirJumps "air_jumps" Count 0.0 ..= 8.0, 0.0, 0.0;
    WallJump "wall_jump" Flag 0.0 ..= 1.0, 0.0, 0.0;
    WallSlideSpeed "wall_slide_speed" TilesPerSecond 0.5 ..= 60.0, 3.75, 3.125;
    ClimbSpeed "climb_speed" TilesPerSecond 0.5 ..= 15.0, 5.625, 4.6875;
    SpringHeight "spring_height" Tiles 0.0 ..= 64.0, 8.25, 12.25;
    WaterGravity "water_gravity" TilesPerSecondSquared 0.5 ..= 2000.0, 14.0625, 19.53125;
    SinkSpeed "sink_speed" TilesPerSecond 0.5 ..= 60.0, 3.75, 3.125;
    SwimSpeed "swim_speed" TilesPerSecond 0.5 ..= 60.0, 5.625, 4.6875;
    StrokeSpeed "stroke_speed" TilesPerSecond 0.5 ..= 60.0, 7.5, 9.375;
    BoostedRunSpeed "boosted_run_speed" TilesPerSecond 0.5 ..= 60.0, 13.125, 18.75;
    StompHeight "stomp_height" Tiles 0.0 ..= 64.0, 4.5, 8.625;
    EnemySize "enemy_size" Tiles 0.25 ..= 1.0, 0.75, 1.0;
    EnemySpeed "enemy_speed" TilesPerSecond 0.0 ..= 15.0, 1.875, 1.5625;
    PlatformSpeed "platform_speed" TilesPerSecond 0.1 ..= 30.0, 3.75, 3.125;
    RespawnTime "respawn_time" Seconds 0.0 ..= 5.0, 0.5, 0.5;
    // Where 0 is out of range, it stands for a key that is not given.
    Dashes "dashes" Count 0.0 ..= 8.0, 0.0, 0.0;
    DashDistance "dash_distance" Tiles 0.25 ..= 16.0, 4.0, 4.0;
    DashTime "dash_time" Seconds 0.01 ..= 1.0, 0.15, 0.15;
    FallGravity "fall_gravity" TilesPerSecondSquared 0.5 ..= 2000.0, 0.0, 0.0;
    JumpSpeed "jump_speed" TilesPerSecond 0.5 ..= 120.0, 0.0, 0.0;
    JumpHoldTime "jump_hold_time" Seconds 0.0 ..= 1.0, 0.0, 0.0;
    WalkSpeed "walk_speed" TilesPerSecond 0.5 ..= 60.0, 0.0, 0.0;
    AutoRun "auto_run" Flag 0.0 ..= 1.0, 0.0, 0.0;
    WallJumpSpeed "wall_jump_speed" TilesPerSecond 0.5 ..= 60.0, 0.0, 0.0;
    WallJumpLock "wall_jump_lock" Seconds 0.0 ..= 1.0, 0.0, 0.0;
    Health "health" Count 1.0 ..= 99.0, 1.0, 1.0;
    InvulnerableTime "invulnerable_time" Seconds 0.0 ..= 10.0, 1.0, 1.0;
}
