//! A picture of each tile and thing, cut from a tiny level that holds it. So a new mechanic has
//! its icon with no work here.

use std::collections::HashMap;

use tilehop_core::World;
use tilehop_core::seam::Frame;
use tilehop_formats::Paint;
use tilehop_runtime::{Art, Canvas, Color, Image, Scene, Theme};

use crate::sheet;

#[derive(Default)]
pub struct Icons(HashMap<(Paint, Theme, u32), Image>);

impl Icons {
    pub fn get(&mut self, art: &Art, theme: Theme, paint: Paint, size: u32) -> &Image {
        self.0
            .entry((paint, theme, size))
            .or_insert_with(|| draw(art, theme, paint).resized(size, size))
    }
}

fn draw(art: &Art, theme: Theme, paint: Paint) -> Image {
    let tile = art.tile_size();
    let mut frame = Frame::new(tile, tile);
    match holding(paint) {
        Some(world) => Scene::new(art.clone(), theme).draw_still(
            &mut Canvas::new(&mut frame),
            &world,
            (2 * tile as i32, tile as i32),
        ),
        None => Canvas::new(&mut frame).clear(Color::PURPLE),
    }
    Image::from_fn(tile, tile, |x, y| frame.pixel(x, y).unwrap_or_default() | 0xff00_0000)
}

/// A level with `paint` in column 2 of row 1, and whatever partner it must have.
fn holding(paint: Paint) -> Option<World> {
    let id = paint.thing().map(|it| it.id().to_owned()).filter(|id| !id.is_empty());
    let id = id.map(|id| format!(" id={id}")).unwrap_or_default();
    let partners = ["gate", "switch", "teleport", "key", "door"].map(|name| format!("{name}{id}"));
    let start = if paint.is_start() { '.' } else { 'P' };
    ["air".to_owned()].into_iter().chain(partners).find_map(|partner| {
        let header = format!("+++\n[legend]\nx = '{paint}'\ny = '{partner}'\n+++");
        sheet::read(&format!("{header}\n.........\n..x...y.{start}\n#########")).world
    })
}
