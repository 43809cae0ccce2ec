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
