//! Splits a meaning into its words and its `key=value` settings.

use crate::finding::quoted;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Terms<'a> {
    /// In lower case, with `-` for `_`.
    pub words: Vec<String>,
    /// As they are written, since an id may differ from another only by `-` and `_`.
    pub settings: Vec<(&'a str, &'a str)>,
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || [',', '+'].contains(&character)
}

impl<'a> Terms<'a> {
    pub fn of(text: &'a str) -> Result<Self, String> {
        let (mut terms, mut rest) = (Self::default(), text.trim_start_matches(is_gap));
        while let Some(first) = rest.chars().next() {
            // Where a word should begin, `=` is the character for a one-way platform.
            let ends = |&(at, next): &(usize, char)| is_gap(next) || (next == '=' && at > 0);
            let (word, after) =
                rest.split_at(rest.char_indices().find(ends).map_or(rest.len(), |end| end.0));
            let value = after.trim_start().strip_prefix('=');
            rest = match value.filter(|_| first.is_alphabetic() && !terms.is_plain(word)) {
                Some(value) => {
                    let (value, after) = split_value(value.trim_start())?;
                    terms.settings.push((word, value));
                    after
                }
                None => {
                    terms.add_word(word.to_lowercase().replace('_', "-"));
                    after
                }
            }
            .trim_start_matches(is_gap);
        }
        Ok(terms)
    }

    /// Whether `word` cannot be a key, so that `ice =` is still an icy one-way platform.
    fn is_plain(&self, word: &str) -> bool {
        let word = word.to_lowercase().replace('_', "-");
        let is_key = || super::things::any_has_key(&word);
        let has_thing = || self.words.iter().any(|word| super::things::named(word).is_some());
        (super::is_word(&word) || word == "left" || word == "right") && !(is_key() && has_thing())
    }

    fn add_word(&mut self, word: String) {
        match self.words.last_mut() {
            Some(last) if *last == "tag" || (*last == "one" && word == "way") => {
                *last = format!("{last}-{word}");
            }
            _ => self.words.push(word),
        }
    }
}

/// A value without its quotes, and what follows it.
fn split_value(text: &str) -> Result<(&str, &str), String> {
    if let Some(quote) = text.chars().next().filter(|first| ['"', '\''].contains(first)) {
        let unclosed = || format!("the quote before {} is never closed", quoted(&text[1..]));
        return text[1..].split_once(quote).ok_or_else(unclosed);
    }
    // A decimal comma stays in the value, to be refused there.
    let ends = |&(at, next): &(usize, char)| {
        next.is_whitespace()
            || (next == ',' && !text[at + 1..].starts_with(|after: char| after.is_ascii_digit()))
    };
    Ok(text.split_at(text.char_indices().find(ends).map_or(text.len(), |end| end.0)))
}
