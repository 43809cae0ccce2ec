//! The window itself, and the texture that carries frames to it.

use crate::cannot_open;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{Texture, TextureCreator, WindowCanvas};
use sdl2::surface::Surface;
use sdl2::video::{FullscreenType, WindowContext, WindowPos};
use std::fs;
use std::path::Path;
use tilehop_core::seam::{Frame, FrontendError, Viewport, WindowMode};

/// Drivers that SDL falls back on when there is no display. Nobody would see their windows.
const INVISIBLE_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

self_cell::self_cell!(
    /// A texture together with the creator that it borrows.
    struct OwnedTexture {
        owner: TextureCreator<WindowContext>,
        #[not_covariant]
        dependent: Texture,
    }
);

pub(crate) struct Screen {
    texture: Option<OwnedTexture>,
    canvas: WindowCanvas,
    frame_size: (u32, u32),
    mode: WindowMode,
}

impl Screen {
    pub(crate) fn open(
        sdl: &sdl2::Sdl,
        title: &str,
        frame_size: (u32, u32),
        mode: WindowMode,
    ) -> Result<Self, FrontendError> {
        let video = sdl.video().map_err(cannot_open)?;
        let driver = video.current_video_driver();
        let asked_for = std::env::var("SDL_VIDEODRIVER").unwrap_or_default().to_lowercase();
        if INVISIBLE_DRIVERS.contains(&driver) && !asked_for.contains(driver) {
            return Err(cannot_open(format_args!(
                "there is no display (check DISPLAY or WAYLAND_DISPLAY, \
                 or set SDL_VIDEODRIVER={driver} to run unseen)"
            )));
        }
        if driver == "x11" && lacks_gpu() {
            // SDL would pick OpenGL emulated in software, which is slower and takes 90 MB more.
            // Environment variables of the same names still win.
            sdl2::hint::set("SDL_RENDER_DRIVER", "software");
            sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
        }
        // While SDL takes text, holding a letter key can open an input method's pop-up.
        video.text_input().stop();

        let scale = if let WindowMode::Scaled(scale) = mode { scale } else { 1 };
        let (width, height) = Viewport::window_size(frame_size, scale)?;
        let mut window = video
            .window(&title.replace(char::is_control, " "), width, height)
            .position_centered()
            .resizable()
            .allow_highdpi()
            .hidden()
            .build()
            .map_err(cannot_open)?;
        window.set_minimum_size(frame_size.0, frame_size.1).map_err(cannot_open)?;
        let mut canvas = window.into_canvas().present_vsync().build().map_err(cannot_open)?;
        // Making the renderer may replace the system's window, which would flicker if shown.
        canvas.window_mut().show();
        let mode_now = WindowMode::Scaled(scale);
        let mut screen = Self { texture: None, canvas, frame_size, mode: mode_now };
        screen.set_mode(mode)?;
        Ok(screen)
    }

    pub(crate) fn set_icon(&mut self, side: u32, argb: impl Fn(u32, u32) -> u32) {
        let pixels = (0..side * side).map(|at| argb(at % side, at / side));
        let mut bytes: Vec<u8> = pixels.flat_map(u32::to_ne_bytes).collect();
        // An icon is not worth an error.
        if let Ok(icon) =
            Surface::from_data(&mut bytes, side, side, 4 * side, PixelFormatEnum::ARGB8888)
        {
            self.canvas.window_mut().set_icon(icon);
        }
    }

    pub(crate) fn set_mode(&mut self, mode: WindowMode) -> Result<(), FrontendError> {
        if std::mem::replace(&mut self.mode, mode) == mode {
            return Ok(());
        }
        let window = self.canvas.window_mut();
        // A system that refuses to change leaves a window that can still be played in.
        if let WindowMode::Scaled(scale) = mode {
            let (width, height) = Viewport::window_size(self.frame_size, scale)?;
            let _ = window.set_fullscreen(FullscreenType::Off);
            let _ = window.set_size(width, height);
            // Growing from the top left corner could push it off the screen.
            let display = window.display_index().unwrap_or(0);
            if let Ok(bounds) = window.subsystem().display_usable_bounds(display) {
                let place = |start: i32, room: u32, side: u32| {
                    WindowPos::Positioned(start + (room.saturating_sub(side) / 2) as i32)
                };
                window.set_position(
                    place(bounds.x(), bounds.width(), width),
                    place(bounds.y(), bounds.height(), height),
                );
            }
        } else {
            let _ = window.set_fullscreen(FullscreenType::Desktop);
        }
        Ok(())
    }

    pub(crate) fn present(&mut self, frame: &Frame) -> Result<(), String> {
        if std::mem::replace(&mut self.frame_size, frame.size()) != frame.size() {
            self.forget_texture();
        }
        let viewport = Viewport::fit(frame.size(), self.canvas.output_size()?);
        let ((x, y), (width, height)) = (viewport.origin(), viewport.size());
        let texture = match &mut self.texture {
            Some(texture) => texture,
            none => none.insert(new_texture(&self.canvas, frame)?),
        };
        self.canvas.set_draw_color(Color::BLACK);
        self.canvas.clear();
        texture.with_dependent_mut(|_, texture| {
            texture.with_lock(None, |bytes, pitch| copy_rows(frame, bytes, pitch))?;
            self.canvas.copy(texture, None, Rect::new(x, y, width, height))
        })?;
        self.canvas.present();
        Ok(())
    }

    /// For when the graphics device has lost it. The next frame makes another.
    pub(crate) fn forget_texture(&mut self) {
        self.texture = None;
    }

    /// The frame pixel under the pointer, whose units are not pixels on a dense display.
    pub(crate) fn to_frame(&self, x: i32, y: i32) -> Option<(u32, u32)> {
        let (points, pixels) = (self.canvas.window().size(), self.canvas.output_size().ok()?);
        let to_pixels = |at: i32, pixels: u32, points: u32| {
            (i64::from(at) * i64::from(pixels) / i64::from(points.max(1))) as i32
        };
        Viewport::fit(self.frame_size, pixels)
            .to_frame(to_pixels(x, pixels.0, points.0), to_pixels(y, pixels.1, points.1))
    }

    pub(crate) fn refresh_rate(&self) -> Option<u32> {
        let window = self.canvas.window();
        let mode = window.subsystem().current_display_mode(window.display_index().ok()?).ok()?;
        u32::try_from(mode.refresh_rate).ok().filter(|&rate| rate > 0)
    }
}

/// True on Linux with none of the devices through which a GPU is used, as in many virtual machines.
fn lacks_gpu() -> bool {
    let mut devices = fs::read_dir("/dev/dri").into_iter().flatten().flatten();
    cfg!(target_os = "linux")
        && !devices.any(|device| device.file_name().to_string_lossy().starts_with("renderD"))
        && !["/dev/nvidiactl", "/dev/dxg"].iter().any(|device| Path::new(device).exists())
}

fn new_texture(canvas: &WindowCanvas, frame: &Frame) -> Result<OwnedTexture, String> {
    OwnedTexture::try_new(canvas.texture_creator(), |creator| {
        // Despite its name this is 0x00RRGGBB in native byte order.
        creator.create_texture_streaming(PixelFormatEnum::RGB888, frame.width(), frame.height())
    })
    .map_err(|error| error.to_string())
}

fn copy_rows(frame: &Frame, bytes: &mut [u8], pitch: usize) {
    let rows = frame.pixels().chunks_exact(frame.width() as usize);
    for (target, row) in bytes.chunks_mut(pitch).zip(rows) {
        for (target, pixel) in target.as_chunks_mut().0.iter_mut().zip(row) {
            *target = pixel.to_ne_bytes();
        }
    }
}
