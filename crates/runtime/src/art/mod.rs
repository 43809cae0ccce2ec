//! Sprite sheets, cut up and resampled to the size at which they are drawn.

mod backdrop;
mod dye;
mod ground;
mod icon;
mod names;
mod recent;
mod sheets;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use tilehop_assets as assets;

use backdrop::Backdrop;
pub(crate) use dye::{Dye, Dyes};
pub(crate) use ground::{Ground, Joins, Strip};
pub(crate) use icon::Icon;
pub use names::{Pose, Sprite, Theme};
pub use sheets::ArtError;
use sheets::{Cells, Sheets};

use crate::{Canvas, Font, Image};

/// Frames in each row of the player's and the things' sheets.
pub(crate) const FRAMES: usize = 4;
/// The height of a cave's wall, in tiles.
const WALL_TILES: u32 = 12;

/// All the pictures of a game, at one tile size. Cloning it is cheap.
///
/// ```
/// use tilehop_runtime::{Art, Sprite};
///
/// let art = Art::builtin().with_tile_size(16);
/// assert_eq!(art.sprite(Sprite::Coin, 0).width(), 16);
/// ```
#[derive(Clone)]
pub struct Art(Arc<Resampled>);

/// Each part is resampled when first drawn, so a world that is never shown costs nothing.
struct Resampled {
    sheets: Arc<Sheets>,
    tile: u32,
    font: OnceLock<Font>,
    logo: OnceLock<Image>,
    things: OnceLock<Vec<Image>>,
    player: OnceLock<Vec<Image>>,
    icons: icon::Icons,
    grounds: [OnceLock<Ground>; Theme::ALL.len()],
    backdrops: [OnceLock<Backdrop>; Theme::ALL.len()],
    deep: OnceLock<Backdrop>,
    walls: [OnceLock<Image>; Theme::ALL.len()],
}

impl Art {
    /// The built-in art, at 32 pixels a tile.
    pub fn builtin() -> Self {
        Self::sized(Arc::default(), 32)
    }

    /// The built-in art, with each sheet that `folder` has a PNG for replaced by that file, at
    /// `tile_size` pixels a tile. A sheet may be of any resolution, but keeps its grid of cells.
    ///
    /// # Errors
    /// If the folder cannot be read or has no sheet, or a sheet is damaged or does not fit its grid.
    pub fn load(folder: impl AsRef<Path>, tile_size: u32) -> Result<Self, ArtError> {
        Ok(Self::sized(Arc::new(Sheets::from_folder(folder.as_ref())?), tile_size))
    }

    /// The same art with one sheet replaced, for a game that embeds its own.
    ///
    /// # Errors
    /// If no sheet is named `file`, or `png` is damaged or does not fit that sheet's grid.
    pub fn with_sheet(&self, file: &str, png: &[u8]) -> Result<Self, ArtError> {
        Ok(Self::sized(Arc::new(self.0.sheets.with(file, png)?), self.0.tile))
    }

    /// The same art, whose font also has the glyphs that [`Font::pack`] put in `bytes`.
    ///
    /// # Errors
    /// If the bytes are damaged.
    pub fn with_glyphs(&self, bytes: &[u8]) -> Result<Self, ArtError> {
        let mut sheets = Sheets::clone(&self.0.sheets);
        sheets.glyphs = Arc::new(sheets.glyphs.with(bytes).ok_or(ArtError::Glyphs)?);
        Ok(Self::sized(Arc::new(sheets), self.0.tile))
    }

    /// The same art at another size, which is kept between 1 and 128 pixels a tile.
    #[must_use]
    pub fn with_tile_size(&self, tile_size: u32) -> Self {
        if tile_size == self.0.tile {
            self.clone()
        } else {
            Self::sized(self.0.sheets.clone(), tile_size)
        }
    }

    fn sized(sheets: Arc<Sheets>, tile: u32) -> Self {
        let (font, logo, things, player, icons, grounds, backdrops, deep, walls) =
            Default::default();
        Self(Arc::new(Resampled {
            sheets,
            tile: tile.clamp(1, 128),
            font,
            logo,
            things,
            player,
            icons,
            grounds,
            backdrops,
            deep,
            walls,
        }))
    }

    /// The side of a tile in pixels.
    pub fn tile_size(&self) -> u32 {
        self.0.tile
    }

    /// The font, whose size does not depend on the tile's.
    pub fn font(&self) -> &Font {
        self.0.font.get_or_init(|| {
            Font::from_sheet(&self.cells(&assets::FONT).whole, self.0.sheets.glyphs.clone())
        })
    }

    /// The game's name, three tiles high.
    pub fn logo(&self) -> &Image {
        self.0.logo.get_or_init(|| fit_height(&self.cells(&assets::LOGO).whole, 3 * self.0.tile))
    }

    /// One frame of a thing, a tile in size. Frames repeat after the fourth.
    pub fn sprite(&self, sprite: Sprite, frame: u32) -> &Image {
        let all =
            self.0.things.get_or_init(|| self.cells(&assets::THINGS).all(self.0.tile, self.0.tile));
        &all[sprite as usize * FRAMES + frame as usize % FRAMES]
    }

    /// One frame of the player, facing right, in a square of 1.5 tiles with the feet at the bottom
    /// centre. Frames repeat after the fourth.
    pub fn player(&self, pose: Pose, frame: u32) -> &Image {
        let side = (self.0.tile * 3).div_ceil(2);
        let all = self.0.player.get_or_init(|| self.cells(&assets::PLAYER).all(side, side));
        &all[pose as usize * FRAMES + frame as usize % FRAMES]
    }

    /// One frame of a world's enemy walking right, a tile in size. Frames repeat after the fourth.
    pub fn enemy(&self, theme: Theme, frame: u32) -> &Image {
        &self.ground(theme).enemy[frame as usize % FRAMES]
    }

    pub(crate) fn ground(&self, theme: Theme) -> &Ground {
        self.0.grounds[theme as usize]
            .get_or_init(|| Ground::cut(&self.cells(theme.sheets().0), self.0.tile))
    }

    /// Covers the canvas with a world's background, as seen by a camera that has moved `right` and
    /// `up` pixels from the bottom left of a level.
    pub fn draw_backdrop(&self, canvas: &mut Canvas<'_>, theme: Theme, right: i32, up: i32) {
        self.backdrop(theme).draw(canvas, canvas.bounds(), (right, up));
    }

    pub(crate) fn backdrop(&self, theme: Theme) -> &Backdrop {
        self.0.backdrops[theme as usize]
            .get_or_init(|| Backdrop::cut(&self.cells(theme.sheets().1), self.0.tile))
    }

    /// Whether the theme's water has a backdrop of its own.
    pub(crate) fn has_deep(&self, theme: Theme) -> bool {
        theme == Theme::Sea
            && self.0.sheets.may_cover(&assets::DEEP_BACKDROP, &assets::SEA_BACKDROP)
    }

    /// The back of a cave, which is opaque and repeats both ways.
    pub(crate) fn wall(&self, theme: Theme) -> &Image {
        let is_used = |sheet: &&assets::Sheet| self.0.sheets.may_cover(sheet, theme.sheets().0);
        let Some(sheet) = theme.cave_sheet().filter(is_used) else {
            return &self.ground(theme).wall;
        };
        self.0.walls[theme as usize].get_or_init(|| {
            let wall = self.cells(sheet).whole;
            let opaque = |x, y| wall.pixel(x, y) | 0xff00_0000;
            let wall = Image::from_premultiplied(wall.width(), wall.height(), opaque);
            fit_height(&wall, WALL_TILES * self.0.tile)
        })
    }

    pub(crate) fn deep(&self) -> &Backdrop {
        self.0.deep.get_or_init(|| Backdrop::cut(&self.cells(&assets::DEEP_BACKDROP), self.0.tile))
    }

    fn cells(&self, sheet: &'static assets::Sheet) -> Cells {
        self.0.sheets.cells(sheet)
    }
}

impl Default for Art {
    fn default() -> Self {
        Self::builtin()
    }
}

impl std::fmt::Debug for Art {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Art").field("tile_size", &self.0.tile).finish_non_exhaustive()
    }
}

/// Keeps the shape, unless it is more than eight times as wide as high.
fn fit_height(image: &Image, height: u32) -> Image {
    let width = u64::from(image.width()) * u64::from(height) / u64::from(image.height());
    image.resized(width.clamp(1, 8 * u64::from(height)) as u32, height)
}
