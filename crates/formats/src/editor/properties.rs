//! A map's custom properties, or an LDtk level's fields, as the settings that a `.map` has in its header.

use std::path::Path;

use tilehop_core::Tuning;

use super::labels::{Labels, MOST_TOML, Value};
use super::model::Scene;
use crate::assumption::{Assumption, AssumptionKind};
use crate::draft::Draft;
use crate::finding::{Code, Finding, likely_meant, quoted};
use crate::header::{Header, Written, requiring};
use crate::limits::Allowance;
use crate::references::{References, beside};
use crate::settings::Settings;
use crate::tuning::{TuningLayer, known_key};

/// Whether a name is one of those that maps had for their own games before Tilehop read them. A
/// value that does not fit is then no error.
fn is_shared(name: &str) -> bool {
    let later = Tuning::KEYS.iter().map(|key| key.name).skip_while(|&key| key != "dashes");
    later.chain(["tile_size"]).any(|key| known_key(name) == Some(key))
        || ["bottom", "sides", "goal", "facing", "require"].contains(&name.to_lowercase().as_str())
}

/// Whether a level's own fields or, failing those, a legend make an edge its goal.
pub(super) fn has_goal_edge(labels: &Labels, legend: &Settings) -> bool {
    let header = labels.get(&["tilehop"]).and_then(Value::text).and_then(|text| header(text).ok());
    let mut settings = header.unwrap_or_default().settings;
    // A value that does not fit is reported when the level is read.
    let _ = labels.get(&["goal"]).and_then(Value::text).map(|word| settings.choose("goal", word));
    settings.fill_from(legend);
    settings.edges().goal.is_some()
}

fn header(text: &str) -> Result<Header, Finding> {
    // A text that was cut short ends within a character of the most.
    Allowance::new("bytes in one property", MOST_TOML as u64 - 4).spend(text.len() as u64)?;
    let header = Header::of(Written::parse(text, 0..text.len())?, text, 0)?;
    if !header.legend.is_empty() {
        return Err(Finding::unreadable("[legend] is for the characters of a text map"));
    }
    header.faults.first().cloned().map_or(Ok(header), Err)
}

/// Adds the header that the property `tilehop` holds, and returns its tuning.
fn apply_header(text: &str, draft: &mut Draft) -> TuningLayer {
    const WHAT: &str = "the property \"tilehop\"";
    let Header { mut settings, travellers, objects, .. } = header(text).unwrap_or_else(|finding| {
        draft.report.add(finding.within_file(WHAT));
        Header::default()
    });
    let travellers: Vec<_> = travellers.into_iter().map(|placed| placed.0).collect();
    draft.report.note(format!("setting: a header, by {WHAT}"));
    draft.settings.fill_from(&settings);
    draft.add_placed(&settings, &travellers, WHAT);
    draft.add_objects(&objects);
    draft.add_requirements(&settings, WHAT);
    settings.tuning.came_from(WHAT);
    settings.tuning
}

/// Other games keep properties of their own here, so only names that are ours are read.
pub(super) fn apply(scene: &Scene, draft: &mut Draft, map: &Path, references: &mut References) {
    let labels = &scene.labels;
    let (mut base, mut in_header) = (TuningLayer::default(), TuningLayer::default());
    let (shared, ours): (Vec<_>, Vec<_>) =
        labels.properties.iter().partition(|(name, _)| is_shared(name));
    // Of two that exclude each other, the shared one must be the one that is passed over.
    for (name, value) in ours.into_iter().chain(shared) {
        let Some(text) = value.written() else { continue };
        let (letters, what) = (
            name.replace(['_', '-', ' '], "").to_lowercase(),
            format!("the property {}", quoted(name)),
        );
        let is_shared_by_rooms =
            scene.rooms.iter().all(|room| room.labels.named(name) == Some(value));
        let read = match letters.as_str() {
            // Each room is flooded by itself.
            "flooded" if !is_shared_by_rooms => Ok(false),
            "tuning" => tuning(&text, map, references).map(|layer| base = layer).map(|()| true),
            // Theirs, unless it says `tuning.width`.
            "width" | "height" => Ok(false),
            "tilehop" if text.contains('=') => {
                in_header = apply_header(&text, draft);
                if !is_shared_by_rooms {
                    guess(
                        draft,
                        &format!("{what} of one room is taken for all"),
                        "give every room the same",
                    );
                }
                continue;
            }
            "gravity" => {
                let outcome = draft.settings.tuning.set_once("gravity", &text);
                let message = outcome.map_or_else(
                    |fault| format!("{what} is passed over: {fault}"),
                    |()| format!("gravity: {text} tiles a second², by {what}"),
                );
                guess(draft, &message, "call it tuning.gravity if it is meant for Tilehop");
                continue;
            }
            _ => setting(&mut draft.settings, name, &letters, value, &text)
                .map_err(Finding::unreadable),
        };
        match read {
            Ok(true)
                if !is_shared_by_rooms
                    && !["name", "title", "theme", "allow", "accept"].contains(&&*letters) =>
            {
                let message = format!(
                    "the rooms differ in {what}, and all are played with {}",
                    quoted(&text)
                );
                guess(draft, &message, "give every room the same");
            }
            Ok(true) => draft.report.note(format!("setting: {}, by {what}", quoted(&text))),
            Ok(false) => report_slip(draft, name),
            Err(finding) if is_shared(name) => {
                let message = format!("{what} is passed over: {}", finding.message);
                guess(draft, &message, "correct it if it is meant for Tilehop");
            }
            Err(finding) => draft.report.add(finding.within(&what)),
        }
    }
    draft.settings.tuning = base.under(in_header).under(std::mem::take(&mut draft.settings.tuning));
    if scene.is_endless {
        draft.settings.open_top.get_or_insert(true);
    }
}

fn guess(draft: &mut Draft, message: &str, help: &str) {
    let help = format!("{help}, or write accept = [\"setting\"] in a legend");
    draft.report.assume(&Assumption::new(AssumptionKind::Setting, message, help), None);
}

/// Warns of a property that is not ours, but nearly.
fn report_slip(draft: &mut Draft, name: &str) {
    let settings = ["gravity_scale", "open_top", "flooded", "exact_water", "tile_size", "tuning"];
    let keys = Tuning::KEYS.iter().map(|key| key.name).chain(settings);
    let is_ours = known_key(name).is_some() || name.eq_ignore_ascii_case("flooded");
    if let Some(meant) = likely_meant(name, keys.filter(|key| key.len() > 6)).filter(|_| !is_ours) {
        let message =
            format!("the property {} is not one of Tilehop's, and is passed over", quoted(name));
        draft
            .report
            .add(Finding::new(Code::Ignored, message).with_help(format!("did you mean {meant}?")));
    }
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
    let words = || text.split([',', ' ']).filter(|word| !word.is_empty());
    let prefixed = name
        .get(..7)
        .filter(|start| ["tuning.", "tuning_"].contains(&start.to_lowercase().as_str()));
    match letters {
        "name" | "title" => settings.title = Some(text.to_owned()),
        "theme" => settings.look.theme = Some(text.to_lowercase()),
        "opentop" => settings.open_top = Some(flag()?),
        "flooded" => settings.flooded = Some(flag()?),
        "exactwater" => settings.exact_water = Some(flag()?),
        "notmodelled" => settings.not_modelled = Some(text.to_owned()),
        _ if settings.choose(letters, text)? => {}
        "gravityscale" => settings.set_gravity_scale(
            value.number().ok_or_else(|| format!("it must be a number, not {}", quoted(text)))?,
        )?,
        "allow" => words().try_for_each(|code| settings.allow(code))?,
        "require" => {
            let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
            let all: Result<Vec<_>, _> =
                words.map(|word| Ok::<_, String>((requiring(word)?, None))).collect();
            settings.requirements.extend(all?);
        }
        // Another game's may say anything.
        "accept" => return Ok(words().all(|kind| settings.accept(kind).is_ok())),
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
    let layer = text.and_then(|text| TuningLayer::parse(&text));
    let mut layer = layer.map_err(|finding| finding.within_file(&quoted(name)))?;
    layer.came_from(&format!("the tuning {}", quoted(name)));
    Ok(layer)
}
