//! What the page's script can call. Anything with a structure crosses as JSON, and a refusal is
//! thrown as a string.

use heck::ToKebabCase;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tilehop_core::{Cell, Script};
use tilehop_formats::{Paint, Replay};
use wasm_bindgen::prelude::*;

use crate::panel::Panel;
use crate::search::{self, Limits};
use crate::trial::Trial;
use crate::{Refusal, approach, editor, link, project, sheet, view};

#[wasm_bindgen]
extern "C" {
    /// A Worker's way to send each result as soon as it has it.
    #[wasm_bindgen(js_name = postMessage)]
    fn post(json: &str);
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it has only texts as keys")
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Refusal> {
    serde_json::from_str(json).map_err(|error| format!("that value will not do: {error}"))
}

/// Call it first, in the page and in each Worker.
#[wasm_bindgen]
pub fn prepare(glyphs: &[u8]) -> Result<(), Refusal> {
    // Without this a panic says only "unreachable".
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
    crate::art::add_glyphs(glyphs)
}

#[wasm_bindgen]
pub struct Editor(editor::Editor);

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(editor::Editor::new())
    }

    pub fn open(&mut self, text: &str) -> Result<(), Refusal> {
        self.0.open(text)
    }

    /// Takes a [`Command`](crate::command::Command). Returns whether the level has changed.
    pub fn apply(&mut self, command: &str) -> Result<bool, Refusal> {
        self.0.apply(from_json(command)?)
    }

    pub fn text(&self) -> String {
        self.0.text.clone()
    }

    pub fn name(&self) -> String {
        self.0.name()
    }

    /// A name for its file, without the extension.
    #[wasm_bindgen(js_name = fileName)]
    pub fn file_name(&self) -> String {
        let name: String = self.0.name().to_kebab_case().chars().take(60).collect();
        if name.is_empty() { "level".to_owned() } else { name }
    }

    pub fn panel(&self) -> String {
        to_json(&Panel::of(&self.0))
    }

    /// The canvas's pixels.
    pub fn draw(&mut self) -> Vec<u32> {
        tilehop_web::to_rgba(&view::draw(&mut self.0)).collect()
    }

    /// The pixels of a meaning's picture, `size` a side.
    pub fn icon(&mut self, words: &str, size: u8) -> Result<Vec<u32>, Refusal> {
        let icon = self.0.picture.icon(Paint::parse(words)?, size.into());
        let row = |y| (0..size.into()).map(move |x| icon.pixel(x, y).rotate_left(8).swap_bytes());
        Ok((0..size.into()).flat_map(row).collect())
    }

    /// Plays in the element `#tilehop`, from the cursor or from the start.
    pub fn play(&self, from_cursor: bool) -> Result<(), Refusal> {
        self.run(from_cursor.then_some(self.0.cursor), None)
    }

    /// Shows a replay there, or with none a player who appears at the cursor and presses nothing.
    pub fn watch(&self, replay: Option<String>) -> Result<(), Refusal> {
        let Some(replay) = replay else {
            return self.run(Some(self.0.cursor), Some(Script::new()));
        };
        self.run(
            None,
            Some(Replay::parse(&replay).map_err(|error| error.to_string())?.script().clone()),
        )
    }

    fn run(&self, at: Option<Cell>, script: Option<Script>) -> Result<(), Refusal> {
        let trial = Trial::new(&self.0.level, at, script)?;
        tilehop_web::run(trial).map_err(|error| error.to_string())
    }
}

/// Every tile and thing, in words.
#[wasm_bindgen]
pub fn palette() -> Vec<String> {
    Paint::all().map(|paint| paint.to_string()).collect()
}

/// The level that the editor first opens, or a blank one.
#[wasm_bindgen]
pub fn starter(is_blank: bool) -> String {
    if is_blank { include_str!("../levels/blank.map") } else { include_str!("../levels/first.map") }
        .to_owned()
}

#[wasm_bindgen(js_name = toLink)]
pub fn to_link(text: &str) -> Result<String, Refusal> {
    link::encode(text)
}

#[wasm_bindgen(js_name = fromLink)]
pub fn from_link(link: &str) -> Result<String, Refusal> {
    link::decode(link)
}

#[wasm_bindgen]
pub fn check(text: &str, limits: &str, quick: bool) -> Result<String, Refusal> {
    Ok(to_json(&search::check(sheet::FILE.as_ref(), &sheet::read(text), from_json(limits)?, quick)))
}

#[wasm_bindgen]
pub fn repair(text: &str, limits: &str) -> Result<String, Refusal> {
    Ok(to_json(&search::repair(text, from_json(limits)?)?))
}

/// A replay that ends as near to a cell as the player gets.
#[wasm_bindgen]
pub fn approach(text: &str, column: i32, row: i32, evidence: &str) -> Result<String, Refusal> {
    let world = sheet::read(text).world.ok_or("the level has an error")?;
    let script = approach::approach(&world, Cell::new(column, row), &from_json(evidence)?);
    let script = script.ok_or("no run was found that gets near that place")?;
    Ok(to_json(&Replay::record(&world, script).to_string()))
}

/// Dropped files, gathered one at a time.
#[wasm_bindgen]
#[derive(Default)]
pub struct Dropped(Vec<(std::path::PathBuf, Vec<u8>)>);

#[wasm_bindgen]
impl Dropped {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.0.push((path.into(), bytes));
    }

    /// Posts the project's outline, and then each level from the `first`th on. The files that are
    /// `too_large` are refused unread.
    pub fn survey(self, limits: &str, first: usize, too_large: Vec<String>) -> Result<(), Refusal> {
        let project =
            project::Project::new(self.0, too_large.into_iter().map(Into::into).collect())?;
        let limits = from_json::<Limits>(limits)?;
        project.survey(limits, first, &mut |news| post(&to_json(&news)));
        Ok(())
    }
}

#[wasm_bindgen(js_name = mayMatter)]
pub fn may_matter(path: &str) -> bool {
    project::may_matter(path)
}

/// So many bytes of a file are enough to read it, or to be told that it is too large.
#[wasm_bindgen(js_name = mostBytes)]
pub fn most_bytes() -> f64 {
    (tilehop_formats::limits::MAX_FILE_BYTES + 1) as f64
}

#[wasm_bindgen]
pub fn settle(legend: &str, guess: &str, meaning: &str) -> Result<String, Refusal> {
    project::settle(legend, &from_json(guess)?, meaning)
}

#[wasm_bindgen(js_name = withTuning)]
pub fn with_tuning(legend: &str, map: &str) -> Result<String, Refusal> {
    project::with_tuning(legend, map)
}
