//! Colours, and the one rule by which they are blended.

/// A colour with an opacity.
///
/// The named constants are from the palette of the built-in art.
///
/// ```
/// use tilehop_runtime::Color;
///
/// let veil = Color::hex(0x102030).with_alpha(128);
/// assert_eq!((veil.rgb(), veil.alpha()), (0x102030, 128));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(u32);

impl Color {
    /// The darkest colour, for outlines and shadows.
    pub const INK: Self = Self::hex(0x1b1428);
    /// A dark blue grey, for panels.
    pub const NIGHT: Self = Self::hex(0x2e2a4a);
    /// A middle blue grey, for borders.
    pub const SLATE: Self = Self::hex(0x4a4a6e);
    /// A grey, for what is switched off.
    pub const GREY: Self = Self::hex(0x7a81a3);
    /// A light grey, for lesser text.
    pub const MIST: Self = Self::hex(0xb7c3d9);
    /// The lightest colour.
    pub const WHITE: Self = Self::hex(0xfffaf0);
    /// The yellow of coins.
    pub const GOLD: Self = Self::hex(0xffd24a);
    /// Orange.
    pub const ORANGE: Self = Self::hex(0xf58a2e);
    /// Red.
    pub const RED: Self = Self::hex(0xe0434f);
    /// Pink.
    pub const PINK: Self = Self::hex(0xff8fa3);
    /// Green.
    pub const GREEN: Self = Self::hex(0x5cbf4f);
    /// Blue.
    pub const BLUE: Self = Self::hex(0x2f86c9);
    /// A light blue.
    pub const CYAN: Self = Self::hex(0x6cc9f0);
    /// Purple.
    pub const PURPLE: Self = Self::hex(0x8a3f7d);

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self(0xff00_0000 | rgb)
    }

    /// The same hue, from invisible at 0 to opaque at 255.
    #[must_use]
    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self((alpha as u32) << 24 | self.rgb())
    }

    /// The hue as `0x00RRGGBB`, which is how a frame stores a pixel.
    pub const fn rgb(self) -> u32 {
        self.0 & 0x00ff_ffff
    }

    /// The opacity, from 0 to 255.
    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }
}

// The three roundings below are those of Qt, so that a level's art comes out as Tiled draws it.

/// Multiplies the four bytes of `pixel` by `factor / 255`, rounding each.
#[inline(always)]
pub(crate) fn scale(pixel: u32, factor: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let pair = |bytes: u32| {
        let product = bytes * factor + 0x0080_0080;
        (product + (product >> 8 & EVEN)) >> 8 & EVEN
    };
    pair(pixel & EVEN) | pair(pixel >> 8 & EVEN) << 8
}

/// Turns `0xAARRGGBB` into the form that [`over`] takes.
pub(crate) fn premultiply(argb: u32) -> u32 {
    let alpha = argb >> 24;
    if alpha == 255 {
        return argb;
    }
    let channel = |shift: u32| {
        let product = (argb >> shift & 0xff) * alpha;
        (product + (product >> 8) + 0x80) >> 8 << shift
    };
    alpha << 24 | channel(16) | channel(8) | channel(0)
}

/// Lays a premultiplied pixel over a frame's pixel.
#[inline(always)]
pub(crate) fn over(source: u32, below: u32) -> u32 {
    (source & 0x00ff_ffff) + scale(below, 255 - (source >> 24))
}

/// As [`over`], with the source faded. It works in 16 bits a channel and rounds to 8 once.
#[inline(always)]
pub(crate) fn over_faded(source: u32, opacity: u8, below: u32) -> u32 {
    let wide = |pixel: u32, shift: u32| (pixel >> shift & 0xff) * 257;
    let times = |a: u32, b: u32| (a * b + ((a * b) >> 16) + 0x8000) >> 16;
    let faded = |shift| times(wide(source, shift), u32::from(opacity) * 257);
    let channel = |shift| {
        let sum = faded(shift) + times(wide(below, shift), 0xffff - faded(24)) + 0x80;
        (sum - (sum >> 8)) >> 8 << shift
    };
    channel(16) | channel(8) | channel(0)
}

/// Lays one colour over a run of a frame's pixels.
#[inline]
pub(crate) fn cover(run: &mut [u32], color: Color) {
    // Quarters need no multiplying, so are much faster: water, which can cover the whole
    // frame, uses them.
    let quarter = |pixel: u32| pixel >> 2 & 0x3f_3f3f;
    let hue = color.rgb();
    match color.alpha() {
        0 => {}
        64 => run.iter_mut().for_each(|pixel| *pixel = *pixel - quarter(*pixel) + quarter(hue)),
        192 => run.iter_mut().for_each(|pixel| *pixel = hue - quarter(hue) + quarter(*pixel)),
        255 => run.fill(hue),
        _ => {
            let source = premultiply(color.0);
            run.iter_mut().for_each(|pixel| *pixel = over(source, *pixel));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blending_never_carries_into_the_next_channel() {
        for alpha in 0..=255 {
            assert_eq!(over(premultiply(alpha << 24 | 0xff_00ff), 0xff_00ff), 0xff_00ff);
            assert_eq!(over_faded(premultiply(alpha << 24 | 0xff_00ff), 77, 0xff_00ff), 0xff_00ff);
            let mut run = [0xff_00ff; 5];
            cover(&mut run, Color::hex(0xff_00ff).with_alpha(alpha as u8));
            assert_eq!(run, [0xff_00ff; 5]);
        }
    }
}
