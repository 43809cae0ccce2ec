//! Where each sheet comes from: built in, or the user's file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use tilehop_assets::{MECHANICS, SHEETS, Sheet};

use crate::font::Pack;
use crate::{Image, ImageError, PixelRect};

/// Why a user's art could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArtError {
    /// The folder could not be listed.
    #[error("cannot read the art folder {}: {cause}", path.display())]
    #[non_exhaustive]
    Folder {
        /// The folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The path is not a sheet's name, or is a folder with no file of such a name.
    #[error("no sheet found at {}: the sheets are {}", path.display(), sheet_names())]
    #[non_exhaustive]
    NoSheet {
        /// The name or the folder.
        path: PathBuf,
    },
    /// A sheet could not be decoded.
    #[error("cannot use {}: {cause}", path.display())]
    #[non_exhaustive]
    Image {
        /// The sheet.
        path: PathBuf,
        /// What is wrong with it.
        cause: ImageError,
    },
    /// A sheet cannot be cut into its grid of equal cells.
    #[error(
        "cannot use {}: it is {}x{} pixels, which does not divide into {} columns and {} rows of cells",
        path.display(), size.0, size.1, grid.0, grid.1
    )]
    #[non_exhaustive]
    Grid {
        /// The sheet.
        path: PathBuf,
        /// Its width and height.
        size: (u32, u32),
        /// The columns and rows that it must have.
        grid: (u32, u32),
    },
    /// The bytes given as glyphs are damaged, or are something else.
    #[error("cannot use the glyphs: they are not what `Font::pack` wrote")]
    Glyphs,
}

fn sheet_names() -> String {
    SHEETS.iter().map(|sheet| sheet.file).collect::<Vec<_>>().join(", ")
}

/// What the user has changed of the built-in art.
#[derive(Clone, Default)]
pub(super) struct Sheets {
    /// By file name. Later ones win.
    replaced: Vec<(&'static str, Arc<Image>)>,
    pub glyphs: Arc<Pack>,
}

impl Sheets {
    pub fn from_folder(folder: &Path) -> Result<Self, ArtError> {
        let listing = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> =
            listing.map_err(|cause| ArtError::Folder { path: folder.to_owned(), cause })?;
        paths.sort();
        let mut sheets = Self::default();
        for path in paths {
            if let Some(sheet) = named(&path) {
                sheets.replace(sheet, &path, Image::load(&path))?;
            }
        }
        if sheets.replaced.is_empty() {
            Err(ArtError::NoSheet { path: folder.to_owned() })
        } else {
            Ok(sheets)
        }
    }

    pub fn with(&self, file: &str, png: &[u8]) -> Result<Self, ArtError> {
        let sheet = named(file.as_ref()).ok_or_else(|| ArtError::NoSheet { path: file.into() })?;
        let mut sheets = self.clone();
        sheets.replace(sheet, file.as_ref(), Image::from_png(png))?;
        Ok(sheets)
    }

    fn replace(
        &mut self,
        sheet: &Sheet,
        path: &Path,
        image: Result<Image, ImageError>,
    ) -> Result<(), ArtError> {
        let image = image.map_err(|cause| ArtError::Image { path: path.to_owned(), cause })?;
        let (size, grid) =
            ((image.width(), image.height()), (sheet.columns, rows_of(sheet, &image)));
        if size.0 % grid.0 != 0 || size.1 % grid.1 != 0 {
            return Err(ArtError::Grid { path: path.to_owned(), size, grid });
        }
        self.replaced.push((sheet.file, Arc::new(image)));
        Ok(())
    }

    pub fn has_replaced(&self, sheet: &Sheet) -> bool {
        self.replaced.iter().any(|(file, _)| *file == sheet.file)
    }

    /// Whether a newer sheet may be drawn where an older one was. Ours never hides the user's.
    pub fn may_cover(&self, newer: &Sheet, older: &Sheet) -> bool {
        self.has_replaced(newer) || !self.has_replaced(older)
    }

    pub fn cells(&self, sheet: &'static Sheet) -> Cells {
        let whole = match self.replaced.iter().rfind(|(file, _)| *file == sheet.file) {
            Some((_, image)) => image.clone(),
            None => Arc::new(Image::from_png(sheet.png).expect("the built-in sheets are valid")),
        };
        Cells { rows: rows_of(sheet, &whole), whole, sheet }
    }
}

/// The sheet of mechanics gains rows from release to release, so a user's has as many rows as it has
/// square cells for.
fn rows_of(sheet: &Sheet, image: &Image) -> u32 {
    let side = (image.width() / sheet.columns).max(1);
    if sheet.file == MECHANICS.file && image.height().is_multiple_of(side) {
        (image.height() / side).max(1)
    } else {
        sheet.rows
    }
}

fn named(path: &Path) -> Option<&'static Sheet> {
    SHEETS
        .iter()
        .copied()
        .find(|sheet| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(sheet.file)))
}

/// A decoded sheet, at its own resolution.
pub(super) struct Cells {
    pub whole: Arc<Image>,
    pub rows: u32,
    sheet: &'static Sheet,
}

impl Cells {
    pub fn get(&self, column: u32, row: u32) -> Image {
        let (width, height) =
            (self.whole.width() / self.sheet.columns, self.whole.height() / self.rows);
        self.whole.cropped(PixelRect::new(
            (column * width) as i32,
            (row * height) as i32,
            width as i32,
            height as i32,
        ))
    }

    /// Every cell, row by row, at one size.
    pub fn all(&self, width: u32, height: u32) -> Vec<Image> {
        let cell =
            |at| self.get(at % self.sheet.columns, at / self.sheet.columns).resized(width, height);
        (0..self.sheet.columns * self.rows).map(cell).collect()
    }
}
