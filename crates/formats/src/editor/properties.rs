//! A map's custom properties, or an LDtk level's fields, as the settings that a `.map` has in its header.

use std::path::Path;

use super::labels::{Labels, Value};
use crate::disk::{References, beside};
use crate::draft::Draft;
use crate::finding::{Finding, quoted};
use crate::settings::Settings;
use crate::tuning::{TuningLayer, known_key};

/// Other games keep properties of their own here, so only names that are ours are read.
pub(super) fn apply(labels: &Labels, draft: &mut Draft, map: &Path, references: &mut References) {
    let mut base = TuningLayer::default();
    for (name, value) in &labels.properties {
        let text = match value {
            Value::Flag(flag) => flag.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) if !text.is_empty() => text.clone(),
            _ => continue,
        };
        let (letters, what) = (
            name.replace(['_', '-', ' '], "").to_lowercase(),
            format!("the property {}", quoted(name)),
        );
        let read = match letters.as_str() {
            "tuning" => tuning(&text, map, references).map(|layer| base = layer).map(|()| true),
            // Theirs, unless it says `tuning.width`.
            "width" | "height" => Ok(false),
            "gravity" => {
                let outcome = draft.settings.tuning.set_once("gravity", &text);
                let message = outcome.map_or_else(
                    |fault| format!("{what} is passed over: {fault}"),
                    |()| format!("gravity: {text} tiles a second², by {what}"),
                );
                draft.report.guess(
                    message,
                    "call it tuning.gravity if it is meant for Tilehop, or use gravity_scale",
                    None,
                );
                continue;
            }
            _ => setting(&mut draft.settings, name, &letters, value, &text)
                .map_err(Finding::unreadable),
        };
        match read {
            Ok(true) => draft.report.note(format!("setting: {}, by {what}", quoted(&text))),
            Ok(false) => {}
            Err(finding) => draft.report.add(finding.within(&what)),
        }
    }
    draft.settings.tuning = base.under(std::mem::take(&mut draft.settings.tuning));
}

/// Returns whether the property is one of ours.
fn setting(
    settings: &mut Settings,
    name: &str,
    letters: &str,
    value: &Value,
    text: &str,
) -> Result<bool, String> {
    let flag =
        || value.truth().ok_or_else(|| format!("it must be true or false, not {}", quoted(text)));
    let prefixed = name
        .get(..7)
        .filter(|start| ["tuning.", "tuning_"].contains(&start.to_lowercase().as_str()));
    match letters {
        "name" | "title" => settings.title = Some(text.to_owned()),
        "theme" => settings.look.theme = Some(text.to_lowercase()),
        "opentop" => settings.open_top = Some(flag()?),
        "flooded" => settings.flooded = Some(flag()?),
        "gravityscale" => settings.set_gravity_scale(
            value.number().ok_or_else(|| format!("it must be a number, not {}", quoted(text)))?,
        )?,
        "allow" => text
            .split([',', ' '])
            .filter(|code| !code.is_empty())
            .try_for_each(|code| settings.allow(code))?,
        _ if prefixed.is_some() => settings.tuning.set_once(&name[7..], text)?,
        "preset" if TuningLayer::preset(text).is_none() => return Ok(false),
        _ if known_key(name).is_some() => settings.tuning.set_once(name, text)?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// A preset's name, or the path of a tuning file.
fn tuning(name: &str, map: &Path, references: &mut References) -> Result<TuningLayer, Finding> {
    if let Some(preset) = TuningLayer::preset(name) {
        return Ok(preset);
    }
    let missing =
        || Finding::unreadable("it is neither \"default\", \"classic\" nor a file that exists");
    let text = references.text(&beside(map, name)).and_then(|text| text.ok_or_else(missing));
    text.and_then(|text| TuningLayer::parse(&text))
        .map_err(|finding| finding.within_file(&quoted(name)))
}
