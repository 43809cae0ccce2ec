//! The inner loops of drawing an image: its runs, laid on rows of a frame.

use crate::Image;
use crate::color::{over, over_faded};
use crate::image::Run;

/// Draws an image's row `y`, from column `first` on, on each of some targets of one length.
#[inline(always)]
pub(crate) fn draw_rows<const N: usize>(
    mut targets: [&mut [u32]; N],
    image: &Image,
    (first, y): (u32, u32),
    opacity: u8,
) {
    let last = first + targets[0].len() as u32;
    for run in image.runs(y) {
        let (start, end) = (run.start.max(first), run.end.min(last));
        if start >= last {
            break;
        } else if start >= end {
            continue;
        }
        let (at, length) = ((start - first) as usize, (end - start) as usize);
        let source = image.pixels_from(run, start);
        let targets = targets.iter_mut().map(|target| &mut target[at..][..length]);
        match (opacity, run.opaque) {
            (255, true) if run.is_flat => targets.for_each(|target| target.fill(source[0])),
            (255, true) => copy_run(targets, &source[..length]),
            (255, false) => targets.for_each(|target| blend_run(target, source)),
            _ => targets.for_each(|target| fade_run(target, source, run, opacity)),
        }
    }
}

#[inline(always)]
fn blend_run(target: &mut [u32], source: &[u32]) {
    target.iter_mut().zip(source).for_each(|(below, &pixel)| *below = over(pixel, *below));
}

fn fade_run(target: &mut [u32], source: &[u32], run: &Run, opacity: u8) {
    let fade =
        |below: &mut u32, pixel: u32| *below = over_faded(pixel | run.alpha(), opacity, *below);
    if run.is_flat {
        target.iter_mut().for_each(|below| fade(below, source[0]));
    } else {
        target.iter_mut().zip(source).for_each(|(below, &pixel)| fade(below, pixel));
    }
}

/// Most runs are so short that calling `memcpy` would cost more than the copy.
#[inline(always)]
fn copy_run<'a>(targets: impl Iterator<Item = &'a mut [u32]>, source: &[u32]) {
    match source.len() {
        2..4 => copy_both_ends::<2>(targets, source),
        4..8 => copy_both_ends::<4>(targets, source),
        8..16 => copy_both_ends::<8>(targets, source),
        16..=32 => copy_both_ends::<16>(targets, source),
        _ => targets.for_each(|target| target.copy_from_slice(source)),
    }
}

/// Two pieces of a fixed size, which may overlap, cover any length up to twice that size.
#[inline(always)]
fn copy_both_ends<'a, const SIZE: usize>(
    targets: impl Iterator<Item = &'a mut [u32]>,
    source: &[u32],
) {
    let last = source.len() - SIZE;
    for target in targets {
        target[..SIZE].copy_from_slice(&source[..SIZE]);
        target[last..][..SIZE].copy_from_slice(&source[last..][..SIZE]);
    }
}
