//! Pictures found by name, and turned, dyed or resized as they are first needed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use tilehop_assets::{MECHANICS, MECHANICS_ROWS, Sheet, THINGS};
use tilehop_core::{Hazard, Item, Side};

use super::sheets::{Cells, Sheets};
use super::{Art, Dye, FRAMES, Sprite, Theme};
use crate::Image;

/// When this many pictures are kept, they are all let go.
const MOST_KEPT: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Row {
    Things(Sprite),
    Mechanics(u32),
}

/// Which picture, and how it is to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Icon {
    row: Row,
    /// The theme whose own version is drawn, if it has one.
    theme: Option<Theme>,
    frame: u32,
    facing: Side,
    mirrored: bool,
    dye: Option<Dye>,
    /// In pixels, where it is not a tile.
    side: Option<u32>,
}

impl Icon {
    const fn new(row: Row) -> Self {
        Self {
            row,
            theme: None,
            frame: 0,
            facing: Side::Top,
            mirrored: false,
            dye: None,
            side: None,
        }
    }

    /// The row that is called `name` and then `suffix`, if there is one.
    pub fn find(name: &str, suffix: &str) -> Option<Self> {
        let row = MECHANICS_ROWS.iter().position(|row| row.strip_suffix(suffix) == Some(name))?;
        Some(Self::new(Row::Mechanics(row as u32)))
    }

    /// The row with this name, or else the placeholder.
    pub fn named(name: &str) -> Self {
        Self::find(name, "").unwrap_or(Self::new(Row::Mechanics(0)))
    }

    pub fn of_hazard(hazard: &Hazard) -> Self {
        let stompable = hazard.enemy.and_then(|_| Self::find(hazard.name, ""));
        stompable.or_else(|| Self::find(hazard.name, " hazard")).unwrap_or(Self::named("unknown"))
    }

    /// The mark that goes with its dye, for those who cannot tell the colours apart.
    pub fn mark(self) -> Option<Self> {
        let mark = self.dye?.mark();
        Some(Self::named(if mark < 4 { "marks" } else { "more marks" }).frame(mark))
    }

    pub const fn frame(self, frame: u32) -> Self {
        Self { frame: frame % FRAMES as u32, ..self }
    }

    /// Pictures are drawn facing up.
    pub const fn facing(self, facing: Side) -> Self {
        Self { facing, ..self }
    }

    pub const fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    pub const fn themed(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    pub const fn dyed(self, dye: Option<Dye>) -> Self {
        Self { dye, ..self }
    }

    pub const fn sized(self, side: u32) -> Self {
        Self { side: Some(side), ..self }
    }
}

impl From<Sprite> for Icon {
    fn from(sprite: Sprite) -> Self {
        Self::new(Row::Things(sprite))
    }
}

impl From<Item> for Icon {
    fn from(item: Item) -> Self {
        match item {
            Item::Speed => Sprite::SpeedItem.into(),
            Item::DoubleJump => Sprite::JumpItem.into(),
            Item::Dash => Self::named("dash"),
            Item::WallJump => Self::named("wall-jump"),
            _ => Sprite::Gem.into(),
        }
    }
}

#[derive(Default)]
pub(super) struct Icons {
    sheet: OnceLock<Cells>,
    /// For the rows that a user's sheet lacks.
    builtin: OnceLock<Cells>,
    kept: Mutex<HashMap<Icon, Arc<Image>>>,
}

impl Art {
    pub(crate) fn icon(&self, icon: Icon) -> Arc<Image> {
        let mut kept = self.0.icons.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() > MOST_KEPT {
            kept.clear();
        }
        kept.entry(icon).or_insert_with(|| Arc::new(self.make(icon))).clone()
    }

    /// The plants that stand out of the water, where they are not those of the theme's sheet.
    pub(crate) fn dry_plants(&self, theme: Theme) -> Option<Icon> {
        self.themed(theme, "plants", theme.sheets().0)
    }

    /// The row `THEME NAME`, which takes the place of a picture in `sheet`. A built-in row never
    /// takes the place of a picture that the user drew.
    fn themed(&self, theme: Theme, name: &str, sheet: &Sheet) -> Option<Icon> {
        let is_it = |row: &&str| row.split_once(' ') == Some((theme.name(), name));
        let row = MECHANICS_ROWS.iter().position(is_it)? as u32;
        let is_users = self.0.sheets.has_replaced(&MECHANICS) && row < self.mechanics().rows;
        (is_users || !self.0.sheets.has_replaced(sheet)).then(|| Icon::new(Row::Mechanics(row)))
    }

    fn mechanics(&self) -> &Cells {
        self.0.icons.sheet.get_or_init(|| self.cells(&MECHANICS))
    }

    fn make(&self, icon: Icon) -> Image {
        let themed = icon.theme.and_then(|theme| match icon.row {
            Row::Things(Sprite::Burr) => self.themed(theme, "burr", &THINGS),
            Row::Things(_) => None,
            Row::Mechanics(row) => self.themed(theme, MECHANICS_ROWS[row as usize], &MECHANICS),
        });
        let source = match themed.unwrap_or(icon).row {
            Row::Things(sprite) => self.sprite(sprite, icon.frame).clone(),
            Row::Mechanics(row) => {
                let mut cells = self.mechanics();
                if row >= cells.rows {
                    cells =
                        self.0.icons.builtin.get_or_init(|| Sheets::default().cells(&MECHANICS));
                }
                cells.get(icon.frame, row)
            }
        };
        let side = icon.side.unwrap_or(self.0.tile).max(1);
        let (source, last) = (source.resized(side, side), side - 1);
        Image::from_premultiplied(side, side, |x, y| {
            let x = if icon.mirrored { last - x } else { x };
            // Flips and not turns, so that the light still comes from above or from the left.
            let pixel = match icon.facing {
                Side::Top => source.pixel(x, y),
                Side::Bottom => source.pixel(x, last - y),
                Side::Left => source.pixel(y, x),
                Side::Right => source.pixel(y, last - x),
            };
            icon.dye.map_or(pixel, |dye| dye.apply(pixel))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_with_no_picture_gets_the_placeholder() {
        assert_eq!(MECHANICS_ROWS[0], "unknown");
        assert_eq!(Icon::named("no such thing"), Icon::named("unknown"));
        assert_ne!(Icon::named("gate"), Icon::named("unknown"));
        assert_eq!(Icon::find("gate", " gone"), Some(Icon::named("gate gone")));
        assert_eq!(Icon::find("gate", " on"), None);
    }
}
