//! macOS and Windows, where the window has only what minifb gives it.

/// There are none to be had.
#[derive(Debug)]
pub(crate) enum Extras {}

impl Extras {
    pub(crate) fn of(_: &minifb::Window) -> Option<Self> {
        None
    }

    pub(crate) fn set_icon(&self, _: &[u32]) {
        match *self {}
    }

    pub(crate) fn next_click(&self) -> Option<(i32, i32)> {
        match *self {}
    }
}
