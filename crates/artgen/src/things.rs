//! The sheet of things that every world shares: a row of four frames for each.

use crate::palette::{CLEAR, Ink, wave};
use crate::picture::{Picture, TILE};

fn drawn(name: &str) -> Vec<Picture> {
    Picture::drawn(include_str!("../drawings/things.txt"), name)
}

/// The rows are in the order of the runtime's `Sprite`.
pub fn sheet() -> Picture {
    let floating = |name| each(name, |picture| picture.centred().outlined());
    let standing = |name| each(name, |picture| picture.in_tile(1).outlined());
    let plain = |name| each(name, Picture::centred);
    let marks = drawn("block_marks");
    let rows = [
        floating("coin"),
        glinting(&floating("key")[0]),
        glinting(&floating("carrot")[0]),
        glinting(&floating("bolt")[0]),
        glinting(&floating("feather")[0]),
        plain("door"),
        standing("flag_down"),
        standing("flag_up"),
        each("spikes", |spikes| spikes.in_tile(0)),
        standing("spring"),
        glinting(&block(b"hyoO", Some(&marks[0]))),
        glinting(&block(b"wpuU", Some(&marks[1]))),
        vec![block(b"HdDX", None)],
        each("ladder", |half| Picture::from_fn(TILE, TILE, |x, y| half.get(x, y % half.height))),
        plain("ice"),
        (0..4).map(ripple).collect(),
        plain("dust"),
        plain("sparkle"),
        plain("bubble"),
        floating("clock"),
        each("sign", |sign| sign.in_tile(0).outlined()),
        glinting(&floating("gem")[0]),
        standing("burr"),
    ];
    Picture::sheet(&rows.map(|frames| frames.into_iter().cycle().take(4).collect()))
}

fn each(name: &str, place: impl Fn(&Picture) -> Picture) -> Vec<Picture> {
    drawn(name).iter().map(place).collect()
}

/// The picture at rest, then three frames of a band of light crossing it.
pub fn glinting(picture: &Picture) -> Vec<Picture> {
    let lit = |band: i32| {
        Picture::from_fn(TILE, TILE, |x, y| match picture.get(x, y) {
            ink @ (CLEAR | b'k') => ink,
            _ if (band..band + 3).contains(&(x + y)) => b'w',
            ink => ink,
        })
    };
    vec![picture.clone(), lit(8), lit(14), lit(20)]
}

/// A bevelled block with rivets and a mark.
fn block(&[light, face, shade, dark]: &[Ink; 4], mark: Option<&Picture>) -> Picture {
    let mut block = Picture::from_fn(14, 14, |x, y| match (x, y) {
        (0 | 13, 0 | 13) => CLEAR,
        (_, 0) | (0, _) => light,
        (_, 13) => dark,
        (13, _) | (_, 12) => shade,
        (2 | 11, 2 | 10) if mark.is_none() => dark,
        _ => face,
    });
    if let Some(mark) = mark {
        let left = (14 - mark.width) / 2;
        block.stamp(&mark.recoloured(b"w", &[shade]), left + 1, 4);
        block.stamp(&mark.recoloured(b"w", &[dark]), left, 4);
        block.stamp(&mark.recoloured(b"w", &[if face == b'y' { dark } else { light }]), left, 3);
    }
    block.centred().outlined()
}

/// The line of foam on top of water.
fn ripple(frame: i32) -> Picture {
    Picture::from_fn(TILE, TILE, |x, y| match y - wave(x + frame * 4, TILE, 1).max(0) {
        0 => b'w',
        1 => b'C',
        4 if (x + frame * 4) % TILE < 3 => b'C',
        _ => CLEAR,
    })
}
