//! The map as the game draws it.

mod icons;

use tilehop_core::seam::Frame;
use tilehop_core::{Cell, Look, Tuning, World};
use tilehop_formats::{Level, Paint, Severity};
use tilehop_report::jump::Jump;
use tilehop_runtime::{Art, Canvas, Color, Image, PixelRect, Scene, Theme};

use crate::art::art;
use crate::camera::Camera;
use crate::sheet::{self, Sheet};
use icons::Icons;

/// What can be drawn of a level.
pub struct Picture {
    /// The art at the camera's size, which takes some time to make.
    sized: Art,
    /// The level's own, or if it has errors that of its sound part.
    world: Option<World>,
    look: Look,
    /// Cells that `world` lacks, as they are at fault.
    left_out: Vec<Cell>,
    /// The last one that was sound, and its jump.
    tuning: Tuning,
    jump: Option<(u64, Jump)>,
    icons: Icons,
}

impl Picture {
    pub fn new() -> Self {
        let (world, look, left_out, tuning, jump, icons) = Default::default();
        Self { sized: art().clone(), world, look, left_out, tuning, jump, icons }
    }

    /// A level is often half made, as with a switch that has no gate yet, and must still be seen.
    pub fn follow(&mut self, sheet: &Sheet, level: &Level) {
        self.left_out.clear();
        (self.world, self.look) = (level.world.clone(), level.look.clone());
        let Some(world) = &level.world else {
            return self.draw_sound_part(sheet.clone(), level.clone());
        };
        let key = world.tuning().checksum() ^ world.stage().gravity_scale().to_bits();
        if self.jump.as_ref().is_none_or(|jump| jump.0 != key) {
            self.jump = Jump::of(world, None).map(|jump| (key, jump));
        }
        self.tuning = world.tuning().clone();
    }

    fn draw_sound_part(&mut self, mut sheet: Sheet, mut level: Level) {
        // One error can hide another, but after a few rounds only the icons are worth drawing.
        for _ in 0..4 {
            let errors = level.findings.iter().filter(|it| it.severity == Severity::Error);
            let is_painted = |cell: &Cell| {
                sheet.contains(*cell) && sheet.paint_at(*cell) != Some(Paint::default())
            };
            let cells: Vec<_> = errors.filter_map(|it| it.cell).filter(is_painted).collect();
            if cells.is_empty() {
                sheet = sheet.bare();
            }
            cells.iter().for_each(|&cell| sheet.paint(cell, Paint::default()));
            self.left_out.extend(cells);
            level = sheet::read(&sheet.to_string());
            if level.world.is_some() {
                (self.world, self.look) = (level.world, level.look);
                return;
            }
        }
    }

    pub const fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    pub fn jump(&self) -> Option<&Jump> {
        self.jump.as_ref().map(|jump| &jump.1)
    }

    pub fn theme(&self) -> Theme {
        self.look.theme.as_deref().and_then(Theme::from_name).unwrap_or_default()
    }

    pub fn icon(&mut self, paint: Paint, size: i32) -> &Image {
        let theme = self.theme();
        self.icons.get(art(), theme, paint, size as u32)
    }

    /// Only the part of the canvas that the map covers, so that the backdrop lies behind the map.
    pub fn draw_map(&mut self, sheet: &Sheet, camera: &Camera, window: PixelRect) -> Frame {
        let mut frame = Frame::new(window.width as u32, window.height as u32);
        let (canvas, origin) = (
            &mut Canvas::new(&mut frame),
            (camera.origin.0 + window.x, camera.origin.1 + window.y),
        );
        let camera = Camera { origin, size: (window.width, window.height), ..*camera };
        self.sized = self.sized.with_tile_size(camera.tile as u32);
        let as_icons = if let Some(world) = &self.world {
            let mut scene = Scene::new(self.sized.clone(), Theme::default());
            scene.set_look(&self.look);
            scene.draw_still(canvas, world, origin);
            self.left_out.clone()
        } else {
            canvas.clear(Color::SLATE);
            camera.cells(sheet.size()).collect()
        };
        for cell in as_icons {
            if let Some(paint) = sheet.paint_at(cell).filter(|&it| it != Paint::default()) {
                let at = camera.rect(cell.rect());
                canvas.blit(self.icon(paint, camera.tile), at.x, at.y);
            }
        }
        frame
    }
}
