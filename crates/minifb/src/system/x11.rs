//! A class, an icon and every click, through a connection of our own to the X server.

use std::error::Error;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const MAIN_BUTTON: u8 = 1;
const LARGEST_SIDE: u16 = i16::MAX as u16;

#[derive(Debug)]
pub(crate) struct Extras {
    server: RustConnection,
    window: u32,
}

impl Extras {
    /// If the server refuses, the window is still good to play in.
    pub(crate) fn of(window: &minifb::Window) -> Option<Self> {
        let window = u32::try_from(window.get_window_handle().addr()).ok()?;
        let extras = Self { server: x11rb::connect(None).ok()?.0, window };
        extras.set_class().and_then(|()| extras.listen_for_clicks()).ok()?;
        Some(extras)
    }

    /// Desktops group and label windows by their class, which by custom is the program's name.
    fn set_class(&self) -> Result<(), Box<dyn Error>> {
        let program = std::env::current_exe().unwrap_or_default();
        let name = program.file_name().unwrap_or("tilehop".as_ref()).display();
        let class = format!("{name}\0{name}\0");
        let (property, kind) = (AtomEnum::WM_CLASS, AtomEnum::STRING);
        self.server.change_property8(
            PropMode::REPLACE,
            self.window,
            property,
            kind,
            class.as_bytes(),
        )?;
        Ok(())
    }

    /// minifb tells only whether a button is down now, and so misses a tap on a touchpad. Only one
    /// client may hear a window's clicks, so an invisible one of ours lies over all of it.
    fn listen_for_clicks(&self) -> Result<(), Box<dyn Error>> {
        let (cover, side) = (self.server.generate_id()?, LARGEST_SIDE);
        let clicks = CreateWindowAux::new().event_mask(EventMask::BUTTON_PRESS);
        let class = WindowClass::INPUT_ONLY;
        self.server.create_window(0, cover, self.window, 0, 0, side, side, 0, class, 0, &clicks)?;
        Ok(self.server.map_window(cover)?.check()?)
    }

    /// `icon` is a width, a height and then the pixels.
    pub(crate) fn set_icon(&self, icon: &[u32]) {
        let set = || -> Result<(), Box<dyn Error>> {
            let property = self.server.intern_atom(false, b"_NET_WM_ICON")?.reply()?.atom;
            let (mode, kind) = (PropMode::REPLACE, AtomEnum::CARDINAL);
            Ok(self.server.change_property32(mode, self.window, property, kind, icon)?.check()?)
        };
        // An icon is not worth an error.
        let _ = set();
    }

    /// The oldest click not yet handed over, in the window's pixels.
    pub(crate) fn next_click(&self) -> Option<(i32, i32)> {
        loop {
            if let Event::ButtonPress(press) = self.server.poll_for_event().ok()??
                && press.detail == MAIN_BUTTON
            {
                return Some((press.event_x.into(), press.event_y.into()));
            }
        }
    }
}
