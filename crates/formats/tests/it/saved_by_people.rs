//! Every kind of file means the same however it was saved.

use std::fs::read_to_string;

use tilehop_formats::{Replay, load, load_tuning};

use crate::support::*;

fn savings(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    vec![
        windows.clone().into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        format!("\n\n{text}\n\n\u{1A}").into(),
        text.trim_end().into(),
        format!("```text\n{text}```\n").into(),
    ]
}

#[test]
fn levels() {
    let folder = Folder::with(&[("tiles.tsx", &read_to_string(starter("tiles.tsx")).unwrap())]);
    let files =
        [fixture("format-1.map"), starter("tiled-starter.tmx"), starter("ldtk-starter.ldtk")]
            .map(|path| read_to_string(path).unwrap());
    for text in files.iter().map(String::as_str).chain([
        "0,0\n1,1\n",
        "2\n3\nB B\nBBB\n",
        "----\n-E--\nXXXX\n",
    ]) {
        let expected = load(folder.write("nivå ☃.txt", text)).unwrap();
        for bytes in savings(text) {
            assert_eq!(load(folder.write("nivå ☃.txt", bytes)).unwrap().stage(), expected.stage());
        }
    }
}

#[test]
fn tunings_legends_and_replays() {
    let folder = Folder::with(&[("a.csv", "0,7,0,9,8,0\n1,2,3,1,1,1")]);
    for bytes in savings(&read_to_string(fixture("tuning-1.toml")).unwrap()) {
        assert_eq!(
            load_tuning(folder.write("t.toml", bytes)).unwrap(),
            load_tuning(fixture("tuning-1.toml")).unwrap()
        );
    }
    for bytes in savings(&read_to_string(fixture("legend-1.toml")).unwrap()) {
        folder.write("legend.toml", bytes);
        assert_eq!(drawn(&folder.level("a.csv")), "Po.o.G #I####");
    }
    for bytes in savings(&read_to_string(fixture("format-1.replay")).unwrap()) {
        assert_eq!(
            Replay::load(folder.write("a.replay", bytes)).unwrap(),
            Replay::load(fixture("format-1.replay")).unwrap()
        );
    }
}

#[test]
fn a_name_saved_in_windows_1252() {
    let folder = Folder::with(&[]);
    folder.write("a.map", b"+++\nname = \"Caf\xE9 \x80\"\n+++\nP\n#");
    assert_eq!(folder.level("a.map").title.as_deref(), Some("Café €"));
}

#[test]
fn what_is_not_text_is_called_so() {
    let folder = Folder::with(&[]);
    folder.write("a.map", b"\x89PNG\r\n\x1a\n\0\0\0\r");
    assert_refused(&folder.level("a.map"), "unreadable", "not a text file");
    folder.write("a.map", b"\xFF\xFEP\0#");
    assert_refused(&folder.level("a.map"), "unreadable", "UTF-16");
}
