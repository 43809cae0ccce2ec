//! The site's files, and the zip of those that are the game.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tilehop_core::seam::Frame;
use tilehop_runtime::{Art, Canvas, Color, Pose, encode_png};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::parts::Parts;
use crate::program::Program;

pub const ZIP: &str = "itch.zip";
const INDEX: &str = "index.html";
/// In each page that is written here.
const MARK: &str = r#"content="tilehop-site""#;
const EDITOR_LINK: &str = r#"<a href="editor.html">Level editor</a>"#;

macro_rules! pages {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../web/site/", $name)))),*] };
}

#[derive(Default)]
pub struct Site {
    pub files: BTreeMap<String, Vec<u8>>,
}

/// Refuses a folder where a file of the user's own would be replaced.
pub fn check_folder(out: &Path) -> Result<()> {
    let is_ours = fs::read_to_string(out.join(INDEX)).is_ok_and(|page| page.contains(MARK));
    let is_visible = |entry: &fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_empty =
        || fs::read_dir(out).is_ok_and(|all| !all.flatten().any(|entry| is_visible(&entry)));
    ensure!(
        is_ours || !out.exists() || is_empty(),
        "{} is neither an empty folder nor a site that was built here; choose another --out",
        out.display()
    );
    Ok(())
}

impl Site {
    fn add(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), bytes.into());
    }

    fn add_program(&mut self, folder: &str, program: Program) {
        program.into_iter().for_each(|(name, bytes)| self.add(format!("{folder}/{name}"), bytes));
    }

    /// Adds the game, and its zip. `touch` names the buttons that a touch screen gets.
    pub fn add_game(
        &mut self,
        name: &str,
        parts: &Parts,
        touch: &str,
        program: Program,
    ) -> Result<()> {
        pages!("credits.txt" "game.js" "stage.css")
            .into_iter()
            .for_each(|(name, text)| self.add(name, text));
        let listed: Vec<_> =
            parts.0.iter().map(|(kind, name, bytes)| (kind, name, bytes.len())).collect();
        self.add("parts.json", serde_json::json!({ "name": name, "parts": listed }).to_string());
        self.add("parts.bin", parts.0.iter().flat_map(|part| part.2.clone()).collect::<Vec<_>>());
        self.add("icon.png", icon()?);
        self.add_program("game", program);
        let page = pages!("index.html")[0].1.replace("@TOUCH@", touch);
        self.add(INDEX, page.replace("@NAME@", &html_escape::encode_quoted_attribute(name)));
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in self.files.iter().filter(|file| !file.0.ends_with(".d.ts")) {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        self.add(ZIP, zip.finish()?.into_inner());
        Ok(())
    }

    pub fn add_editor(&mut self, program: Program) -> Result<()> {
        let pages = pages!(
            "editor.html" "editor.css" "controls.css"
            "editor/dom.js" "editor/drop.js" "editor/fields.js"
            "editor/main.js" "editor/map.js" "editor/panels.js" "editor/project.js"
            "editor/searcher.js" "editor/session.js" "editor/shelf.js" "editor/verdict.js"
            "editor/worker.js" "editor/works.js"
        );
        pages.into_iter().for_each(|(name, text)| self.add(name, text));
        self.add_program("editor", program);
        self.add("logo.png", tilehop_assets::LOGO.png);
        self.add(
            "editor/glyphs.bin",
            Art::builtin().font().pack(&String::from_iter('\0'..='\u{ffff}')),
        );
        let page = String::from_utf8(self.files[INDEX].clone())?;
        self.add(INDEX, page.replace("<nav>", &format!("<nav>{EDITOR_LINK}")));
        Ok(())
    }

    pub fn write(&self, out: &Path) -> Result<()> {
        // The index goes first, as it is what marks the folder as a site.
        for (name, bytes) in self.files.get_key_value(INDEX).into_iter().chain(&self.files) {
            let path = out.join(name);
            (path
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(&path, bytes)))
            .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

fn icon() -> Result<Vec<u8>> {
    let art = Art::builtin();
    let player = art.player(Pose::Idle, 0);
    let mut frame = Frame::new(player.width(), player.height());
    let mut canvas = Canvas::new(&mut frame);
    canvas.clear(Color::BLUE);
    canvas.blit(player, 0, 0);
    Ok(encode_png(&frame)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text_and_only_its_own_folder_is_written_over() {
        let (folder, mut site) = (tempfile::tempdir().unwrap(), Site::default());
        site.add_game("<b>\"x", &Parts::default(), "jump", Program::new()).unwrap();
        assert!(str::from_utf8(&site.files[INDEX]).unwrap().contains("<title>&lt;b&gt;&quot;x<"));
        check_folder(folder.path()).unwrap();
        site.write(folder.path()).unwrap();
        check_folder(folder.path()).unwrap();
        fs::write(folder.path().join(INDEX), "my home page").unwrap();
        assert!(check_folder(folder.path()).is_err());
    }
}
