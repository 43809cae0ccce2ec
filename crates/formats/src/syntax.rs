//! JSON, XML and TOML, each measured before it is parsed, since a tree costs far more than its text.

use std::fmt::Write;

use serde::Deserialize;

use crate::finding::{Code, Finding, Source};
use crate::limits::{Allowance, MAX_NESTING};

/// The most text in a tuning, a legend or a `.map` header.
pub(crate) const MAX_TOML_BYTES: usize = 2 << 20;

fn too_deep() -> Finding {
    Finding::new(Code::TooLarge, format!("the file is nested more than {MAX_NESTING} deep"))
}

/// Drops the position that a parser appends to its message, since a [`Source`] carries it.
fn without_position(message: &str, marker: &str) -> String {
    message.rsplit_once(marker).map_or(message, |(cause, _)| cause).to_owned()
}

/// A parser's message without Rust's names for numbers.
fn in_plain_words(message: &str) -> String {
    match message.rsplit_once("expected ") {
        Some((start, "u8" | "u16" | "u32" | "u64" | "usize" | "i32" | "i64")) => {
            format!("{start}expected a whole number in range")
        }
        Some((start, "f32" | "f64")) => format!("{start}expected a number"),
        _ => message.to_owned(),
    }
}

pub(crate) fn json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Finding> {
    measure_json(text)?;
    serde_json::from_str(text).map_err(|error| {
        let cause = without_position(&error.to_string(), " at line ");
        let cause = in_plain_words(&cause);
        let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or("");
        let at = error.column().saturating_sub(1);
        let source = Source::in_line(error.line().max(1), line, at..at + 1);
        let problem = if error.is_eof() { "is cut short" } else { "cannot be read" };
        let cause =
            if line.trim_start().starts_with("//") { "it cannot have comments" } else { &cause };
        let code = if cause.starts_with("a layer has more than") {
            Code::TooLarge
        } else {
            Code::Unreadable
        };
        Finding::new(code, format!("the JSON {problem}: {cause}")).with_source(source)
    })
}

/// Checks the limits, and returns the keys of the outermost object. It does not check the syntax.
pub(crate) fn measure_json(text: &str) -> Result<Vec<&str>, Finding> {
    // A real file spends at least 13 bytes on an object, as in `{"x":0,"y":0}`.
    let most = (text.len() as u64 / 12).clamp(100_000, 1_000_000);
    let mut objects = Allowance::new("JSON objects", most);
    let (mut keys, mut depth, mut bytes) = (Vec::new(), 0usize, text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => {
                let end = loop {
                    match bytes.find(|&(_, byte)| byte == b'"' || byte == b'\\') {
                        Some((_, b'\\')) => bytes.next(),
                        Some((end, _)) => break end,
                        None => return Ok(keys),
                    };
                };
                if depth == 1 && keys.len() < 1000 && text[end + 1..].trim_start().starts_with(':')
                {
                    keys.push(&text[at + 1..end]);
                }
            }
            b'{' | b'[' => {
                // serde makes a whole struct of a list that stands where an object should.
                let is_item = byte == b'{' || !text[..at].trim_end().ends_with(':');
                objects.spend(is_item.into())?;
                depth += 1;
                if depth > MAX_NESTING {
                    return Err(too_deep());
                }
            }
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(keys)
}

pub(crate) fn xml(text: &str) -> Result<roxmltree::Document<'_>, Finding> {
    measure_xml(text)?;
    // Old Tiled files name a DTD. It is never fetched, and one that declares entities is refused.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let body = text.trim_start();
    let skipped_lines = text[..text.len() - body.len()].matches('\n').count();
    roxmltree::Document::parse_with_options(body, options).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        if matches!(error, UnclosedRootNode | UnexpectedEndOfStream)
            || !body.trim_end().ends_with('>')
        {
            return Finding::unreadable("the XML is cut short");
        }
        let (row, column) = (error.pos().row as usize, error.pos().col as usize);
        let line = body.split('\n').nth(row.saturating_sub(1)).unwrap_or("");
        let at = line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
        let cause = without_position(&error.to_string(), " at ");
        Finding::unreadable(format!("the XML cannot be read: {cause}"))
            .with_source(Source::in_line(row + skipped_lines, line, at..at + 1))
    })
}

fn measure_xml(text: &str) -> Result<(), Finding> {
    const MOST_IN_ONE_TAG: u64 = 100;
    let advice = |finding: Finding| finding.with_help("set the tile layer format to CSV or Base64");
    if text.contains("<!ENTITY") {
        return Err(Finding::unreadable(
            "the XML declares entities, which a Tiled file never does",
        ));
    }
    // The parser reserves room for every one of these two characters, wherever it stands.
    let count = |wanted: u8| text.bytes().filter(|&byte| byte == wanted).count() as u64;
    Allowance::new("XML tags", 2_200_000).spend(count(b'<')).map_err(advice)?;
    Allowance::new("XML attributes", 3_000_000).spend(count(b'=')).map_err(advice)?;
    let mut elements = Allowance::new("XML elements besides tiles", 500_000);
    let (mut depth, mut rest) = (0usize, text);
    while let Some((_, tag)) = rest.split_once('<') {
        let hiding = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")];
        if let Some((_, end)) = hiding.iter().find(|(start, _)| tag.starts_with(start)) {
            rest = tag.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let mut attributes = Allowance::new("attributes in one tag", MOST_IN_ONE_TAG);
        let mut bytes = tag.bytes().enumerate();
        let end = loop {
            match bytes.next() {
                Some((at, b'>')) => break at,
                Some((_, quote @ (b'"' | b'\''))) => {
                    attributes.spend(1)?;
                    bytes.find(|&(_, byte)| byte == quote);
                }
                Some(_) => {}
                None => return Ok(()),
            }
        };
        elements.spend(u64::from(
            !["/", "tile ", "tile/", "tile>"].iter().any(|start| tag.starts_with(start)),
        ))?;
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if depth >= MAX_NESTING {
            return Err(too_deep());
        } else if !tag[..end].ends_with('/') {
            depth += 1;
        }
        rest = &tag[end..];
    }
    Ok(())
}

/// Parses the bytes `part` of `text`; a finding's position is in the whole of `text`.
pub(crate) fn toml<T: serde::de::DeserializeOwned>(
    text: &str,
    part: std::ops::Range<usize>,
) -> Result<T, Finding> {
    Allowance::new("bytes of TOML", MAX_TOML_BYTES as u64).spend(part.len() as u64)?;
    ::toml::from_str(&text[part.clone()]).map_err(|error| {
        let message = error.message().replace('\n', "; ").replace("unknown field", "unknown key");
        let message = in_plain_words(&message);
        let code = if message.contains("recurs") { Code::TooLarge } else { Code::Unreadable };
        let finding = Finding::new(code, message);
        let Some(span) = error.span() else { return finding };
        let source = Source::in_file(text, part.start + span.start..part.start + span.end);
        let line = &source.text;
        let finding = if line.contains(['“', '”', '‘', '’']) {
            finding.with_help("use straight quotes, not curly ones")
        } else if line.contains('\u{A0}') {
            finding.with_help("this line has an unbreakable space, U+00A0: type a plain one")
        } else if line.split_once('=').is_some_and(|(_, value)| has_decimal_comma(value)) {
            finding.with_help("write decimals with a point, as in 3.5")
        } else {
            finding
        };
        finding.with_source(source)
    })
}

fn has_decimal_comma(value: &str) -> bool {
    let number = value.split('#').next().unwrap_or("").trim();
    number.contains(',') && number.replace(',', ".").parse::<f64>().is_ok()
}

/// Refuses a stored file that a later release wrote, before its new keys can be called mistakes.
pub(crate) fn check_format(text: &str, part: std::ops::Range<usize>) -> Result<(), Finding> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<::toml::Spanned<i64>>,
    }
    let Some(format) = toml::<Versioned>(text, part.clone())?.format else { return Ok(()) };
    let span = part.start + format.span().start..part.start + format.span().end;
    check_version(*format.get_ref())
        .map_err(|finding| finding.with_source(Source::in_file(text, span)))
}

pub(crate) fn check_version(format: i64) -> Result<(), Finding> {
    match format {
        1 => Ok(()),
        2.. => {
            Err(Finding::unreadable(format!("the file is in format {format}, newer than format 1"))
                .with_help("update Tilehop"))
        }
        _ => Err(Finding::unreadable(format!("there is no format {format}"))
            .with_help("write format = 1")),
    }
}

/// A TOML string on one line, so that nothing in it can close the header.
pub(crate) fn toml_string(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out += "\\n",
            _ if character.is_control() => drop(write!(out, "\\u{:04X}", u32::from(character))),
            _ => out.push(character),
        }
    }
    out + "\""
}
