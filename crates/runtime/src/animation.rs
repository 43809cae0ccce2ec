//! A game's own animations, for the player and for its actors.

use std::sync::Arc;

use tilehop_core::Facing;

use crate::{Image, PixelRect};

/// Frames that are shown in turn, drawn facing right. Cloning it is cheap.
///
/// ```
/// use tilehop_core::Facing;
/// use tilehop_runtime::{Animation, Image};
///
/// // Two frames of 16 by 16, side by side; usually from `Image::from_png`.
/// let strip = Image::from_fn(32, 16, |x, _| if x < 16 { 0xff_ff0000 } else { 0xff_0000ff });
/// let flap = Animation::from_strip(&strip, 2, 10.0)?;
/// assert_eq!(flap.frame(0.15, Facing::Right).pixel(0, 0), 0xff_0000ff);
/// # Ok::<(), tilehop_runtime::AnimationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animation {
    /// Each facing right, then left. There is at least one.
    frames: Arc<[[Image; 2]]>,
    frames_a_second: f64,
    loops: bool,
    facing: Option<Facing>,
}

/// Why an [`Animation`] could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AnimationError {
    /// It was given no frame.
    #[error("an animation needs at least one frame")]
    NoFrames,
    /// The strip does not divide into its frames.
    #[error("a strip {width} pixels wide does not divide into {frames} equal frames")]
    #[non_exhaustive]
    UnevenStrip {
        /// The strip's width in pixels.
        width: u32,
        /// How many frames it was said to have.
        frames: u32,
    },
    /// The frames a second are not a finite number above zero.
    #[error("an animation's frames a second must be a finite number above 0, not {0}")]
    Rate(f64),
}

impl Animation {
    /// An animation that loops.
    ///
    /// # Errors
    /// If there is no frame, or the rate is not a finite number above zero.
    pub fn new(
        frames: impl IntoIterator<Item = Image>,
        frames_a_second: f64,
    ) -> Result<Self, AnimationError> {
        let frames: Arc<[_]> = frames.into_iter().map(both_ways).collect();
        if frames.is_empty() {
            return Err(AnimationError::NoFrames);
        }
        if !(frames_a_second.is_finite() && frames_a_second > 0.0) {
            return Err(AnimationError::Rate(frames_a_second));
        }
        Ok(Self { frames, frames_a_second, loops: true, facing: None })
    }

    /// An animation that loops, cut from a row of equal frames. [`Image::cropped`] takes one row
    /// from a sheet.
    ///
    /// # Errors
    /// As [`new`](Self::new), and if the strip's width is not a multiple of `frames`.
    pub fn from_strip(
        strip: &Image,
        frames: u32,
        frames_a_second: f64,
    ) -> Result<Self, AnimationError> {
        let width = strip.width().checked_div(frames).ok_or(AnimationError::NoFrames)?;
        if width == 0 || width * frames != strip.width() {
            return Err(AnimationError::UnevenStrip { width: strip.width(), frames });
        }
        let part =
            |nth| PixelRect::new((nth * width) as i32, 0, width as i32, strip.height() as i32);
        Self::new((0..frames).map(|nth| strip.cropped(part(nth))), frames_a_second)
    }

    /// One picture that does not move.
    pub fn still(image: Image) -> Self {
        Self { frames: [both_ways(image)].into(), frames_a_second: 1.0, loops: true, facing: None }
    }

    /// Nothing at all, to hide the player.
    pub fn hidden() -> Self {
        Self::still(Image::from_fn(0, 0, |_, _| 0))
    }

    /// The same frames, played once. The last one stays.
    #[must_use]
    pub fn once(&self) -> Self {
        Self { loops: false, ..self.clone() }
    }

    /// The same frames, always turned this way, for a game whose rules say which way the player
    /// faces. Otherwise they face the way that they last moved.
    #[must_use]
    pub fn facing(&self, facing: Facing) -> Self {
        Self { facing: Some(facing), ..self.clone() }
    }

    /// The frame that shows `seconds` after the start. For an actor that is always in motion, give
    /// it [`View::seconds`](crate::View::seconds).
    pub fn frame(&self, seconds: f64, facing: Facing) -> &Image {
        let (nth, count) = ((seconds * self.frames_a_second) as usize, self.frames.len());
        let nth = if self.loops { nth % count } else { nth.min(count - 1) };
        &self.frames[nth][usize::from(self.facing.unwrap_or(facing) == Facing::Left)]
    }

    /// Whether going from one to the other is no reason to start again.
    pub(crate) fn has_frames_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.frames, &other.frames) || self.frames == other.frames
    }
}

fn both_ways(image: Image) -> [Image; 2] {
    let mirrored = image.mirrored();
    [image, mirrored]
}
