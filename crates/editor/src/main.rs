//! Tilehop's level editor. A level is the text of its `.map`, and every change is a change of that
//! text, so a verdict is about exactly the file that is downloaded.
//!
//! The page runs this program twice: as an [`Editor`](editor::Editor) that edits, draws and plays,
//! and in Workers that [search](search). The page's script only carries JSON between them and its
//! controls.

mod approach;
mod art;
mod bindings;
mod camera;
mod command;
mod editor;
mod fields;
mod history;
mod link;
mod panel;
mod picture;
mod project;
mod search;
mod sheet;
#[cfg(test)]
mod tests;
mod tools;
mod trial;
mod view;

/// A sentence for the user.
type Refusal = String;

fn main() {
    // In a browser this goes nowhere, and the page goes on to the bindings.
    eprintln!("This program runs in a browser. To open it there: cargo xtask web --serve");
}
