//! Bytes to text, however the file was saved.

use crate::finding::Finding;

/// Windows-1252 from 0x80 to 0x9F; everywhere else it agrees with Unicode.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252. The result is [`tidy`].
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, Finding> {
    let text = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=255, 0, _, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, _, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ if bytes.contains(&0) => return Err(binary()),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| windows_1252(error.as_bytes())),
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

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Finding> {
    let (pairs, rest) = bytes.as_chunks();
    let text: Result<String, _> =
        char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect();
    text.ok().filter(|_| rest.is_empty()).ok_or_else(|| {
        Finding::unreadable("the file starts as UTF-16 text but is damaged or cut short")
    })
}

fn windows_1252(bytes: &[u8]) -> String {
    let high: Vec<char> = WINDOWS_1252.chars().collect();
    let character =
        |&byte: &u8| high.get(usize::from(byte).wrapping_sub(0x80)).copied().unwrap_or(byte.into());
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).iter().map(character).collect()
}
