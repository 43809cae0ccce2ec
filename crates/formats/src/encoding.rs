//! Bytes to text, however the file was saved.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::finding::Finding;

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252. The result is [`tidy`].
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, Finding> {
    let wide = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=255, 0, _, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, _, ..] => Some(UTF_16BE),
        _ => None,
    };
    let text = match wide.map(|it| it.decode_without_bom_handling_and_without_replacement(&bytes)) {
        Some(Some(text)) => text.into_owned(),
        Some(None) => {
            let message = "the file starts as UTF-16 text but is damaged or cut short";
            return Err(Finding::unreadable(message));
        }
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            let bytes = error.as_bytes();
            let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
            WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
        }),
    };
    if text.contains('\0') { Err(binary()) } else { Ok(tidy(text)) }
}

/// Drops byte order marks, a DOS end-of-file mark and a Markdown fence, and ends every line with
/// `\n` alone. Lines keep their numbers.
pub(crate) fn tidy(mut text: String) -> String {
    text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
    text.truncate(text.trim_end_matches('\u{1A}').len());
    if text.contains('\r') {
        text = with_plain_line_ends(text);
    }
    if let Some(fenced) =
        text.trim_end().strip_suffix("\n```").filter(|text| text.starts_with("```"))
    {
        return fenced.trim_start_matches(|c| c != '\n').to_owned();
    }
    text
}

fn with_plain_line_ends(text: String) -> String {
    // Writing CRLF through a file opened as text on Windows gives two returns.
    let mut bytes = text.into_bytes();
    let has_newlines = bytes.contains(&b'\n');
    let mut kept = 0;
    for at in 0..bytes.len() {
        let ends_line = || matches!(bytes[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..]);
        if bytes[at] != b'\r' || !(has_newlines && ends_line()) {
            bytes[kept] = if bytes[at] == b'\r' { b'\n' } else { bytes[at] };
            kept += 1;
        }
    }
    bytes.truncate(kept);
    String::from_utf8(bytes).expect("only ASCII bytes were changed")
}

fn binary() -> Finding {
    Finding::unreadable("this is not a text file: it holds zero bytes")
        .with_help("save it as plain text, in UTF-8")
}
