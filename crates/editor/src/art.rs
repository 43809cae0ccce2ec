//! The game's art, with the letters that its build for the web leaves out.

use std::sync::OnceLock;

use tilehop_runtime::Art;

use crate::Refusal;

static ART: OnceLock<Art> = OnceLock::new();

/// A designer may write anything on a sign, so the site gives the editor every glyph.
pub fn add_glyphs(glyphs: &[u8]) -> Result<(), Refusal> {
    let art = Art::builtin().with_glyphs(glyphs).map_err(|error| error.to_string())?;
    ART.set(art).map_err(|_| "the art is in use already".to_owned())
}

pub fn art() -> &'static Art {
    ART.get_or_init(Art::builtin)
}
