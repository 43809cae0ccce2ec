//! A temporary folder to run `tilehop` in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilehop"));
        command.args(line.split_whitespace()).current_dir(&self.0).env("NO_COLOR", "1");
        command.env_remove("GITHUB_STEP_SUMMARY");
        command
    }

    /// Runs a command line, which must exit with `status`.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> Printed {
        let output = self.command(line).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(output.status.code(), Some(status), "tilehop {line}\n{out}\n{err}");
        Printed { out, err }
    }

    #[track_caller]
    pub fn json(&self, line: &str, status: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --format json"), status).out).unwrap()
    }
}

pub struct Printed {
    pub out: String,
    pub err: String,
}

/// One field of each object in a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// `actual` has each field of `expected`, with that value. A missing field is not a null.
#[track_caller]
pub fn assert_fields(actual: &Value, expected: &Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(actual.get(field), Some(value), "{field} in {actual}");
    }
}

/// The JSON of a command, whatever its status.
pub fn in_process(words: &[&str]) -> Value {
    let mut out = Vec::new();
    tilehop_cli::run(words.iter().chain(&["--format", "json"]), &mut out).unwrap();
    serde_json::from_slice(&out).unwrap()
}

/// A Tiled map of 16 pixels a cell. Each layer has a name and rows of digits, parted by spaces, and
/// each object a class, a column and a row.
pub fn tmx(layers: &[(&str, &str)], objects: &[(&str, u32, u32)]) -> String {
    let rows: Vec<_> = layers[0].1.split(' ').collect();
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    let mut text =
        format!(r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">"#);
    text += r#"<tileset firstgid="1" name="art" tilewidth="16" tileheight="16"/>"#;
    for (name, rows) in layers {
        let cells: Vec<_> =
            rows.replace(' ', "").replace('.', "0").chars().map(String::from).collect();
        text += &format!(
            r#"<layer name="{name}" {size}><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        );
    }
    text += r#"<objectgroup name="Things">"#;
    for (class, column, row) in objects {
        text += &format!(
            r#"<object type="{class}" x="{}" y="{}" width="16" height="16"/>"#,
            column * 16,
            row * 16
        );
    }
    text + "</objectgroup></map>"
}
