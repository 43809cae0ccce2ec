//! The sound effects, each a handful of notes.

use tilehop_core::{Event, Jump, Side};

use super::voice::Note;
use super::voice::Wave::{Noise, Reed, Round, Square, Triangle};

macro_rules! sounds {
    ($($(#[$doc:meta])* $name:ident = [$($note:expr),* $(,)?];)*) => {
        /// A sound effect.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Sound {
            $($(#[$doc])* $name,)*
        }

        impl Sound {
            /// Every effect.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub(super) fn notes(self) -> &'static [Note] {
                match self {
                    $(Self::$name => const { &[$($note),*] },)*
                }
            }
        }
    };
}

impl Sound {
    /// The effect for an event. Those that repeat every tick, and a game's own, have none.
    pub fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Jumped(Jump::Air) => Self::AirJump,
            Event::Jumped(Jump::Wall) => Self::WallJump,
            Event::Jumped(Jump::Stroke) => Self::Stroke,
            Event::Jumped(_) => Self::Jump,
            Event::Landed(_) => Self::Land,
            Event::Hit(hit) if hit.side == Side::Top => Self::Knock,
            Event::Bumped(_) => Self::Bump,
            Event::Dropped => Self::Drop,
            Event::GrabbedLadder => Self::Knock,
            Event::Sprang => Self::Spring,
            Event::EnteredWater | Event::LeftWater => Self::Splash,
            Event::Coin(_) => Self::Coin,
            Event::Key(_) => Self::Key,
            Event::Item(..) => Self::Item,
            Event::DoorOpened(_) => Self::Door,
            Event::Checkpoint(_) => Self::Checkpoint,
            Event::Stomped(_) => Self::Stomp,
            Event::Died(_) => Self::Die,
            Event::Respawned => Self::Respawn,
            Event::Won => Self::Win,
            Event::Dashed => Self::Dash,
            Event::Hurt(_) => Self::Hurt,
            Event::Teleported(_) => Self::Teleport,
            Event::Switched(_) => Self::Switch,
            Event::Opened(_) => Self::Open,
            Event::Closed(_) => Self::Close,
            Event::Cracked(_) => Self::Crack,
            Event::Broke(_) => Self::Break,
            Event::Refilled(_) => Self::Refill,
            Event::LiftStarted(_) => Self::Lift,
            Event::Fired(_) => Self::Fire,
            _ => return None,
        })
    }
}

const fn chime(pitch: u8, delay: f32, seconds: f32) -> Note {
    Note::new(Square, pitch, seconds, 0.16).after(delay)
}

const fn bell(pitch: u8, delay: f32) -> Note {
    Note::new(Round, pitch, 0.3, 0.26).after(delay)
}

const fn hiss(from: u8, to: u8, seconds: f32, loudness: f32) -> Note {
    Note::new(Noise, from, seconds, loudness).gliding_to(to)
}

const fn thud(from: u8, seconds: f32) -> Note {
    Note::new(Triangle, from, seconds, 0.5).gliding_to(from - 18)
}

sounds! {
    /// A jump from the ground.
    Jump = [Note::new(Reed, 60, 0.16, 0.2).gliding_to(79), Note::new(Round, 60, 0.1, 0.2).gliding_to(72)];
    /// A jump in the air.
    AirJump = [Note::new(Reed, 72, 0.16, 0.17).gliding_to(91), hiss(110, 125, 0.12, 0.08)];
    /// A jump off a wall.
    WallJump = [hiss(100, 90, 0.04, 0.2), Note::new(Reed, 65, 0.14, 0.2).gliding_to(84)];
    /// Landing.
    Land = [Note::new(Triangle, 50, 0.06, 0.3).gliding_to(36), hiss(95, 80, 0.05, 0.08)];
    /// A head against a ceiling, or a hand on a ladder.
    Knock = [Note::new(Triangle, 62, 0.04, 0.25).gliding_to(52)];
    /// Dropping through a ledge.
    Drop = [Note::new(Reed, 67, 0.1, 0.12).gliding_to(52)];
    /// A block bumped from below.
    Bump = [thud(57, 0.1), Note::new(Square, 45, 0.06, 0.1)];
    /// Entering or leaving water.
    Splash = [hiss(118, 92, 0.28, 0.18), Note::new(Round, 62, 0.09, 0.2).gliding_to(80).after(0.04)];
    /// A swimming stroke.
    Stroke = [Note::new(Round, 55, 0.09, 0.3).gliding_to(72), Note::new(Round, 64, 0.07, 0.16).gliding_to(81).after(0.07)];
    /// A spring.
    Spring = [Note::new(Triangle, 55, 0.06, 0.4).gliding_to(45), Note::new(Reed, 50, 0.32, 0.2).gliding_to(88).after(0.04)];
    /// A coin.
    Coin = [chime(84, 0.0, 0.05), chime(91, 0.04, 0.06), Note::new(Round, 96, 0.22, 0.2).after(0.08)];
    /// A key.
    Key = [bell(86, 0.0), bell(93, 0.06), bell(90, 0.12), bell(98, 0.18)];
    /// A door opening.
    Door = [hiss(108, 100, 0.03, 0.25), thud(52, 0.2), hiss(75, 95, 0.3, 0.16).after(0.08), bell(74, 0.1)];
    /// An item.
    Item = [chime(67, 0.0, 0.1), chime(72, 0.06, 0.1), chime(76, 0.12, 0.1), chime(81, 0.18, 0.1), chime(86, 0.24, 0.3)];
    /// A checkpoint.
    Checkpoint = [bell(72, 0.0), bell(79, 0.09), bell(84, 0.18), chime(88, 0.27, 0.3)];
    /// An enemy stomped.
    Stomp = [thud(64, 0.12), hiss(105, 85, 0.08, 0.2), Note::new(Square, 67, 0.1, 0.13).gliding_to(84).after(0.05)];
    /// Death.
    Die = [hiss(105, 70, 0.2, 0.28), chime(74, 0.0, 0.14), chime(68, 0.12, 0.14), Note::new(Square, 63, 0.36, 0.17).gliding_to(44).after(0.24)];
    /// Coming back to life.
    Respawn = [Note::new(Round, 60, 0.2, 0.26).gliding_to(84), bell(84, 0.14)];
    /// Reaching the goal.
    Win = [
        chime(72, 0.0, 0.14), chime(76, 0.11, 0.14), chime(79, 0.22, 0.14), chime(81, 0.33, 0.24),
        chime(79, 0.55, 0.14), chime(84, 0.66, 0.8), chime(76, 0.66, 0.8),
        Note::new(Triangle, 53, 0.3, 0.3).after(0.33), Note::new(Triangle, 48, 0.8, 0.3).after(0.66),
    ];
    /// Moving through a menu.
    MenuMove = [chime(79, 0.0, 0.05)];
    /// Choosing from a menu.
    MenuConfirm = [chime(76, 0.0, 0.07), chime(83, 0.06, 0.14)];
    /// Leaving a menu.
    MenuBack = [chime(72, 0.0, 0.07), chime(65, 0.06, 0.12)];
    /// A dash.
    Dash = [hiss(98, 124, 0.16, 0.22), Note::new(Reed, 79, 0.1, 0.12).gliding_to(62)];
    /// A hurt that the player lives through.
    Hurt = [hiss(108, 80, 0.1, 0.24), Note::new(Square, 72, 0.2, 0.17).gliding_to(55), thud(55, 0.1)];
    /// A teleporter.
    Teleport = [
        Note::new(Round, 60, 0.12, 0.24).gliding_to(96), Note::new(Round, 96, 0.2, 0.2).gliding_to(72).after(0.1),
        Note::new(Reed, 67, 0.25, 0.08).gliding_to(103),
    ];
    /// A switch.
    Switch = [hiss(120, 112, 0.02, 0.22), chime(69, 0.0, 0.04), chime(81, 0.06, 0.08)];
    /// A gate or a block going.
    Open = [Note::new(Triangle, 43, 0.2, 0.24).gliding_to(58), hiss(78, 92, 0.2, 0.08)];
    /// A gate or a block coming back.
    Close = [Note::new(Triangle, 58, 0.12, 0.2).gliding_to(43), hiss(90, 76, 0.05, 0.1).after(0.1)];
    /// A crumbling block giving under the feet.
    Crack = [hiss(104, 94, 0.03, 0.2), hiss(98, 88, 0.04, 0.17).after(0.06), hiss(92, 80, 0.07, 0.14).after(0.13)];
    /// A block breaking.
    Break = [thud(54, 0.14), hiss(110, 72, 0.26, 0.26), hiss(100, 90, 0.04, 0.12).after(0.16)];
    /// A refill.
    Refill = [bell(88, 0.0), bell(95, 0.04), hiss(120, 127, 0.12, 0.05)];
    /// A lift setting off.
    Lift = [thud(50, 0.08), Note::new(Reed, 38, 0.35, 0.13).gliding_to(50).after(0.05)];
    /// A turret's shot, or a pulse coming on.
    Fire = [Note::new(Triangle, 66, 0.1, 0.24).gliding_to(42), hiss(102, 82, 0.07, 0.1)];
}
