//! The editor's canvas: the map, under the marks.

mod marks;

use tilehop_core::seam::Frame;
use tilehop_runtime::{Canvas, Color};

use crate::editor::Editor;

pub fn draw(editor: &mut Editor) -> Frame {
    let (camera, window) = (editor.camera, editor.camera.window(editor.sheet.size()));
    let mut frame = Frame::new(camera.size.0 as u32, camera.size.1 as u32);
    Canvas::new(&mut frame).clear(Color::INK);
    if window.width > 0 && window.height > 0 {
        let map = editor.picture.draw_map(&editor.sheet, &camera, window);
        let rows = frame.pixels_mut().chunks_mut(camera.size.0 as usize).skip(window.y as usize);
        for (row, source) in rows.zip(map.pixels().chunks(map.width() as usize)) {
            row[window.x as usize..][..source.len()].copy_from_slice(source);
        }
    }
    marks::draw(&mut Canvas::new(&mut frame), editor);
    frame
}
