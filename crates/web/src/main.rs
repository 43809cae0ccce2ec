//! Tilehop's game in a browser. `cargo xtask web` builds it, and `site/game.js` starts it.

use std::io;
use std::path::PathBuf;

use tilehop_formats::Files;
use tilehop_game::{Game, Host, Storage};
use tilehop_runtime::Art;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = localStorage, js_name = getItem, catch)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = setItem, catch)]
    fn set_item(key: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = removeItem, catch)]
    fn remove_item(key: &str) -> Result<(), JsValue>;
}

/// Games on one host share its storage, so each has its name before its keys.
struct LocalStorage {
    game: String,
}

impl LocalStorage {
    fn key(&self, name: &str) -> String {
        format!("tilehop/{}/{name}", self.game)
    }
}

fn refused(_: JsValue) -> io::Error {
    io::Error::other("its storage is refused or full")
}

impl Storage for LocalStorage {
    fn place(&self) -> String {
        "this browser".to_owned()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(get_item(&self.key(name)).map_err(refused)?.map(String::into_bytes))
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        set_item(&self.key(name), text).map_err(refused)
    }

    fn set_aside(
        &mut self,
        name: &str,
        names: &mut dyn Iterator<Item = String>,
    ) -> io::Result<String> {
        let text = get_item(&self.key(name)).map_err(refused)?.unwrap_or_default();
        let free =
            names.map(|name| self.key(&name)).find(|key| !matches!(get_item(key), Ok(Some(_))));
        let free = free.ok_or(io::ErrorKind::AlreadyExists)?;
        set_item(&free, &text).and_then(|()| remove_item(&self.key(name))).map_err(refused)?;
        Ok(format!("{free} in this browser's storage"))
    }
}

/// What a site has besides its program.
#[wasm_bindgen]
#[derive(Default)]
pub struct Parts {
    art: Art,
    folder: Option<PathBuf>,
    levels: Vec<(String, Vec<u8>)>,
}

#[wasm_bindgen]
impl Parts {
    /// The built-in campaign and art.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a `sheet` of sprites, `glyphs`, the name of the levels' `folder`, or else a file of the levels.
    pub fn add(&mut self, kind: &str, path: String, bytes: Vec<u8>) -> Result<(), JsError> {
        match kind {
            "sheet" => self.art = self.art.with_sheet(&path, &bytes)?,
            "glyphs" => self.art = self.art.with_glyphs(&bytes)?,
            "folder" => self.folder = Some(path.into()),
            _ => self.levels.push((path, bytes)),
        }
        Ok(())
    }

    /// Starts the game. Its saves are kept under `name`.
    pub fn play(self, name: String, can_fill_screen: bool) -> Result<(), JsError> {
        let host = Host::new("tilehop-web").with_sound().in_a_page();
        let host = if can_fill_screen { host.with_fullscreen() } else { host };
        let levels = self.folder.as_deref().map(|folder| (folder, Files::from_iter(self.levels)));
        Ok(tilehop_web::run(Game::hosted(host, LocalStorage { game: name }, self.art, levels)?)?)
    }
}

fn main() {
    // In a browser this goes nowhere, and the page goes on to `Parts::play`.
    eprintln!("This program runs in a browser. To play it there: cargo xtask web --serve");
}
