//! Draws the PNGs in `assets/`; `cargo xtask assets` runs it.
//!
//! Sprites are letter drawings in `drawings/`, one letter a colour. Ground and backgrounds are
//! computed, in integers alone, so that every machine makes the same pixels.

#![forbid(unsafe_code)]

mod backdrop;
mod caves;
mod lettering;
mod mechanics;
mod palette;
mod picture;
mod player;
mod terrain;
mod things;

use std::path::{Path, PathBuf};
use std::{fs, io};

use picture::Picture;

/// Writes every sheet into `folder`, and returns the paths written.
///
/// # Errors
/// If a file cannot be written, or a drawing has a letter that is not in the palette.
pub fn write_all(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let write = |(name, sheet): (String, Picture)| {
        let path = folder.join(name);
        match sheet.to_png().and_then(|png| fs::write(&path, png)) {
            Ok(()) => Ok(path),
            Err(cause) => Err(io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))),
        }
    };
    sheets().into_iter().map(write).collect()
}

fn sheets() -> Vec<(String, Picture)> {
    let shared = [
        ("font", lettering::font()),
        ("logo", lettering::logo()),
        ("player", player::sheet()),
        ("things", things::sheet()),
        ("mechanics", mechanics::sheet()),
        ("classic", terrain::classic_sheet()),
        ("classic-backdrop", backdrop::sheet(backdrop::classic())),
        ("meadow-backdrop", backdrop::sheet(backdrop::meadow())),
        ("sea-backdrop", backdrop::sheet(backdrop::shore::layers())),
        ("deep-backdrop", backdrop::sheet(backdrop::deep())),
        ("peak-backdrop", backdrop::sheet(backdrop::peak())),
        ("works-backdrop", backdrop::sheet(backdrop::works::layers())),
        ("ruins-backdrop", backdrop::sheet(backdrop::ruins::layers())),
    ];
    let grounds = terrain::GROUNDS.map(|ground| (ground.name, ground.sheet()));
    let named =
        shared.into_iter().chain(grounds).map(|(name, sheet)| (format!("{name}.png"), sheet));
    named.chain(caves::all().map(|(theme, wall)| (format!("{theme}-cave.png"), wall))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Size, palette and pixels; not the bytes, which depend on the compressor's version.
    fn decoded(png: &[u8]) -> ((u32, u32), Option<Vec<u8>>, Vec<u8>) {
        let mut reader = png::Decoder::new(io::Cursor::new(png)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        (reader.info().size(), reader.info().palette.as_deref().map(<[u8]>::to_vec), pixels)
    }

    #[test]
    fn the_committed_sheets_are_what_the_generator_draws() {
        let sheets = sheets();
        assert_eq!(sheets.len(), tilehop_assets::SHEETS.len());
        for (name, sheet) in sheets {
            let committed = tilehop_assets::SHEETS.iter().find(|sheet| sheet.file == name).unwrap();
            let same = decoded(committed.png) == decoded(&sheet.to_png().unwrap());
            assert!(same, "{name} is out of date: run `cargo xtask assets`");
        }
    }
}
