//! The editor without a browser. `crates/web/tests` has it in one.

mod editing;
mod files;
mod searches;

use serde_json::{Value, json};

use crate::editor::Editor;
use crate::search::{self, Answer, Limits};
use crate::{Refusal, sheet};

const LIMITS: Limits = Limits { seconds: 600.0, megabytes: 1000.0 };
const FLAT: &str = "+++\n+++\n........\n........\n.P....G.\n########\n";

fn editing(text: &str) -> Editor {
    let mut editor = Editor::new();
    editor.open(text).unwrap();
    editor
}

fn check(text: &str) -> Answer {
    search::check(sheet::FILE.as_ref(), &sheet::read(text), LIMITS, false)
}

impl Editor {
    fn attempt(&mut self, command: Value) -> Result<bool, Refusal> {
        self.apply(serde_json::from_value(command).unwrap())
    }

    fn send(&mut self, command: Value) {
        self.attempt(command).unwrap();
    }

    /// Presses in the first cell, and releases in the last.
    fn drag(&mut self, cells: &[(i32, i32)]) {
        for (at, &(column, row)) in cells.iter().enumerate() {
            let middle = self.camera.rect(tilehop_core::Cell::new(column, row).rect());
            self.send(json!({"do": "point", "x": middle.x + 1, "y": middle.y + 1}));
            if at == 0 {
                self.send(json!({"do": "press", "erase": false}));
            }
        }
        self.send(json!({"do": "release"}));
    }

    fn paint(&mut self, words: &str, cells: &[(i32, i32)]) {
        self.send(json!({"do": "brush", "words": words}));
        self.drag(cells);
    }
}
