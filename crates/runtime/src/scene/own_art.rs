//! A level's own art, resampled piece by piece as it comes into view.

use std::sync::Arc;

use tilehop_core::scenery::{Area, Depth, Scenery, Sprite};

use crate::color::{premultiply, scale};
use crate::{Canvas, Color, Image, PixelRect};

/// A sprite with more pixels than this is not kept; the part that shows is sampled each frame.
const LARGEST_KEPT: u64 = 2048 * 2048;
/// When the kept sprites pass this many pixels, they are all let go.
const MOST_KEPT: u64 = 4 * LARGEST_KEPT;

#[derive(Clone, Debug)]
pub(super) struct OwnArt {
    pub scenery: Arc<Scenery>,
    /// The size of a cell on the frame.
    cell: (u32, u32),
    kept: Vec<Option<Image>>,
    kept_pixels: u64,
    scratch: Vec<u32>,
}

impl OwnArt {
    pub fn new(scenery: Arc<Scenery>, cell: (u32, u32)) -> Self {
        Self {
            kept: vec![None; scenery.sprites().len()],
            scenery,
            cell,
            kept_pixels: 0,
            scratch: Vec::new(),
        }
    }

    pub fn background(&self) -> Option<Color> {
        self.scenery.background().map(|argb| Color::hex(argb).with_alpha((argb >> 24) as u8))
    }

    /// `origin` is the canvas's top left corner, in its own pixels from the stage's.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, depth: Depth, origin: (i32, i32)) {
        let Self { scenery, cell, kept, kept_pixels, scratch } = self;
        let native = scenery.cell_size();
        let (across, down) =
            (Ratio { to: cell.0, from: native.0 }, Ratio { to: cell.1, from: native.1 });
        let ((x, width), (y, height)) =
            (across.sources(origin.0, canvas.width()), down.sources(origin.1, canvas.height()));
        for piece in scenery.pieces_in(depth, Area { x, y, width, height }, scratch) {
            let sprite = &scenery.sprites()[piece.sprite as usize];
            let size = (across.length(sprite.width), down.length(sprite.height));
            let (x, y) = (
                across.position(piece.x).saturating_sub(origin.0),
                down.position(piece.y).saturating_sub(origin.1),
            );
            let opacity = (sprite.tint >> 24) as u8;
            let pixels = u64::from(size.0) * u64::from(size.1);
            if pixels > LARGEST_KEPT {
                let hidden = |at: i32| at.saturating_neg().max(0);
                let shown = |at: i32, length: u32, limit: i32| {
                    at.saturating_add(length as i32).min(limit) - at.clamp(0, limit)
                };
                let part = PixelRect::new(
                    hidden(x),
                    hidden(y),
                    shown(x, size.0, canvas.width()),
                    shown(y, size.1, canvas.height()),
                );
                canvas.blit_faded(
                    &sample(scenery, sprite, size, part),
                    x.max(0),
                    y.max(0),
                    opacity,
                );
                continue;
            }
            if kept[piece.sprite as usize].is_none() {
                *kept_pixels += pixels;
                if *kept_pixels > MOST_KEPT {
                    kept.fill(None);
                    *kept_pixels = pixels;
                }
            }
            let image =
                kept[piece.sprite as usize].get_or_insert_with(|| resample(scenery, sprite, size));
            canvas.blit_faded(image, x, y, opacity);
        }
    }
}

/// From the art's pixels to the frame's, along one axis.
#[derive(Clone, Copy)]
struct Ratio {
    to: u32,
    from: u32,
}

impl Ratio {
    fn position(self, at: i32) -> i32 {
        saturate((i64::from(at) * i64::from(self.to)).div_euclid(self.from.into()))
    }

    /// Rounded up, so that no line opens between neighbours.
    fn length(self, length: u32) -> u32 {
        (u64::from(length) * u64::from(self.to)).div_ceil(self.from.into()).min(i32::MAX as u64)
            as u32
    }

    /// The start and the length of the art that can show in a span of the frame.
    fn sources(self, start: i32, length: i32) -> (i32, u32) {
        let back = Self { to: self.from, from: self.to };
        (back.position(start - 1), back.length(length as u32 + 2).saturating_add(1))
    }
}

fn saturate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

fn turned_size(sprite: &Sprite) -> (u32, u32) {
    let Area { width, height, .. } = sprite.source;
    if sprite.flip.diagonal { (height, width) } else { (width, height) }
}

fn resample(scenery: &Scenery, sprite: &Sprite, size: (u32, u32)) -> Image {
    let turned = turned_size(sprite);
    sample(scenery, sprite, turned, PixelRect::new(0, 0, turned.0 as i32, turned.1 as i32))
        .resized(size.0, size.1)
}

/// A part of the sprite as it would be at `size`.
fn sample(scenery: &Scenery, sprite: &Sprite, size: (u32, u32), part: PixelRect) -> Image {
    let (picture, turned) = (&scenery.pictures()[sprite.picture as usize], turned_size(sprite));
    let nearest = |at: u32, size: u32, turned: u32, flipped: bool| {
        let at = (((2 * u64::from(at) + 1) * u64::from(turned) / (2 * u64::from(size))) as u32)
            .min(turned - 1);
        if flipped { turned - 1 - at } else { at }
    };
    Image::from_premultiplied(part.width.max(0) as u32, part.height.max(0) as u32, |x, y| {
        let x = nearest(x + part.x as u32, size.0, turned.0, sprite.flip.horizontal);
        let y = nearest(y + part.y as u32, size.1, turned.1, sprite.flip.vertical);
        let (x, y) = if sprite.flip.diagonal { (y, x) } else { (x, y) };
        let at = (sprite.source.y as usize + y as usize) * picture.width as usize
            + sprite.source.x as usize
            + x as usize;
        tinted(picture.pixels[at], sprite.tint)
    })
}

/// The tint's alpha is left for the moment of drawing, which rounds less.
fn tinted(argb: u32, tint: u32) -> u32 {
    let pixel = premultiply(argb);
    let channel = |shift: u32| scale(pixel & 0xff << shift, tint >> shift & 0xff);
    pixel & 0xff00_0000 | channel(16) | channel(8) | channel(0)
}

impl Canvas<'_> {
    /// Draws a level's own art alone, pixel for pixel as its editor does, from its top left corner.
    #[doc(hidden)]
    pub fn scenery(&mut self, scenery: &Arc<Scenery>) {
        let mut art = OwnArt::new(scenery.clone(), scenery.cell_size());
        if let Some(color) = art.background() {
            self.clear(color);
        }
        art.draw(self, Depth::Behind, (0, 0));
        art.draw(self, Depth::InFront, (0, 0));
    }
}
