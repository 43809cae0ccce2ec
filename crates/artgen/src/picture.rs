//! A grid of palette letters, and the few operations that the art is made with.

use std::io;

use crate::palette::{CLEAR, Ink, PALETTE};

/// The side of a tile in the art's own pixels.
pub const TILE: i32 = 16;

#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    inks: Vec<Ink>,
}

impl Picture {
    pub fn new(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| CLEAR)
    }

    pub fn from_fn(width: i32, height: i32, ink: impl Fn(i32, i32) -> Ink) -> Self {
        let inks = (0..width * height).map(|at| ink(at % width, at / width)).collect();
        Self { width, height, inks }
    }

    /// The frames under `> name` in a file of drawings, where they stand side by side.
    pub fn drawn(file: &str, name: &str) -> Vec<Self> {
        let mut lines = file.lines().skip_while(|line| line.strip_prefix("> ") != Some(name));
        assert!(lines.next().is_some(), "no drawing is named {name}");
        let rows: Vec<Vec<&str>> = lines
            .take_while(|line| !line.starts_with('>'))
            .map(|line| line.split_whitespace().collect())
            .collect();
        let frame = |rows: &[Vec<&str>], index: usize| {
            let width = rows[0][index].len();
            assert!(rows.iter().all(|row| row[index].len() == width), "{name} {index} is ragged");
            Self::from_fn(width as i32, rows.len() as i32, |x, y| {
                rows[y as usize][index].as_bytes()[x as usize]
            })
        };
        let bands = rows.split(Vec::is_empty).filter(|band| !band.is_empty());
        bands.flat_map(|band| (0..band[0].len()).map(move |index| frame(band, index))).collect()
    }

    /// Lays rows of equally large cells out on a sheet.
    pub fn sheet(rows: &[Vec<Self>]) -> Self {
        let (width, height) = (rows[0][0].width, rows[0][0].height);
        let columns = rows.iter().map(Vec::len).fold(0, usize::max) as i32;
        let mut sheet = Self::new(columns * width, rows.len() as i32 * height);
        for (y, row) in (0..).zip(rows) {
            for (x, cell) in (0..).zip(row) {
                sheet.stamp(cell, x * width, y * height);
            }
        }
        sheet
    }

    pub fn get(&self, x: i32, y: i32) -> Ink {
        self.index(x, y).map_or(CLEAR, |at| self.inks[at])
    }

    pub fn has(&self, x: i32, y: i32) -> bool {
        self.get(x, y) != CLEAR
    }

    pub fn set(&mut self, x: i32, y: i32, ink: Ink) {
        if let Some(at) = self.index(x, y).filter(|_| ink != CLEAR) {
            self.inks[at] = ink;
        }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    pub fn stamp(&mut self, other: &Self, left: i32, top: i32) {
        for (at, &ink) in (0..).zip(&other.inks) {
            self.set(left + at % other.width, top + at / other.width, ink);
        }
    }

    /// Stamps so that what leaves one side comes back at the other.
    pub fn stamp_around(&mut self, other: &Self, left: i32, top: i32) {
        for turn in -1..=1 {
            self.stamp(other, left + turn * self.width, top);
        }
    }

    /// The picture in a tile, centred, with its bottom `lift` pixels above the tile's.
    pub fn in_tile(&self, lift: i32) -> Self {
        let (left, top) = ((TILE - self.width) / 2, TILE - self.height - lift);
        Self::from_fn(TILE, TILE, |x, y| self.get(x - left, y - top))
    }

    /// The picture in the middle of a tile.
    pub fn centred(&self) -> Self {
        self.in_tile((TILE - self.height) / 2)
    }

    /// Adds a dark pixel beside every edge.
    pub fn outlined(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| match self.get(x, y) {
            CLEAR
                if [(1, 0), (-1, 0), (0, 1), (0, -1)]
                    .iter()
                    .any(|(dx, dy)| self.has(x + dx, y + dy)) =>
            {
                b'k'
            }
            ink => ink,
        })
    }

    /// Replaces each letter of `from` by the letter in the same place of `to`.
    pub fn recoloured(&self, from: &[Ink], to: &[Ink]) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            let ink = self.get(x, y);
            from.iter().position(|&old| old == ink).map_or(ink, |at| to[at])
        })
    }

    /// Encodes the picture as an indexed PNG whose first colour is transparent.
    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        let index = |&ink: &Ink| match PALETTE.iter().position(|&(letter, _)| letter == ink) {
            Some(at) => Ok(at as u8 + 1),
            None if ink == CLEAR => Ok(0),
            None => Err(io::Error::other(format!("`{}` is not in the palette", ink as char))),
        };
        let indices = self.inks.iter().map(index).collect::<io::Result<Vec<u8>>>()?;
        let colours = [0].into_iter().chain(PALETTE.map(|(_, rgb)| rgb));
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(
            colours.flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1)).collect::<Vec<u8>>(),
        );
        encoder.set_trns(vec![0]);
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&indices)?;
        writer.finish()?;
        Ok(bytes)
    }
}
