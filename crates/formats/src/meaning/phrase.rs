//! A meaning whose settings may wait for the object that it is given to.

use std::sync::{Arc, LazyLock};

use regex_lite::{Captures, Regex};

use super::Meaning;
use crate::finding::quoted;

/// What can be said of a platform, a flyer or a saw; and of an enemy, its direction.
const ROUTE_KEYS: &str = "speed, distance, direction, dx, dy, width, height, pause, phase, loop, \
                          once, start, one_way, stompable";

static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(\w+)\s*=\s*["']?((?:\{[^{}]*\}|[^\s,{"'])+(?:\s+px(?:/s)?\b)?)["']?"#;
    Regex::new(pattern).expect("it is valid")
});
static PROPERTY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{([^{}]*)\}").expect("it is valid"));

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Phrase {
    /// Without the settings that wait.
    pub meaning: Meaning,
    /// Each key with its value as written: one that names a property, is in pixels, or is of a route.
    waiting: Option<Arc<[(String, String)]>>,
}

impl From<Meaning> for Phrase {
    fn from(meaning: Meaning) -> Self {
        Self { meaning, waiting: None }
    }
}

fn in_pixels(value: &str) -> Option<&str> {
    value.strip_suffix("px/s").or(value.strip_suffix("px")).map(str::trim)
}

impl Phrase {
    /// Reads words such as `spring height={power}px` or `moving-platform dx=4`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let plain = Meaning::parse(text);
        if plain.is_ok() && !text.contains('{') {
            return plain.map(Self::from);
        }
        let bare = Meaning::parse(&SETTING.replace_all(text, ""));
        let travels = bare.is_ok_and(|bare| bare.mover.is_some() || bare.enemy.is_some());
        let mut waiting = Vec::new();
        let rest = SETTING.replace_all(text, |setting: &Captures| {
            let (key, value) = (setting[1].to_lowercase(), &setting[2]);
            let waits = travels || value.contains('{') || in_pixels(value).is_some();
            waiting.extend(waits.then(|| (key, value.to_owned())));
            if waits { String::new() } else { setting[0].to_owned() }
        });
        let meaning = Meaning::parse(&rest)?;
        let keys: Vec<_> = match (meaning.mover, meaning.enemy, meaning.settable()) {
            (Some(_), ..) => ROUTE_KEYS.split(", ").collect(),
            (_, Some(_), _) => vec!["direction"],
            (.., thing) => thing.iter().flat_map(|thing| thing.keys()).collect(),
        };
        if let Some((key, _)) = waiting.iter().find(|(key, _)| !keys.contains(&key.as_str())) {
            let keys = if keys.is_empty() { "none".to_owned() } else { keys.join(", ") };
            return Err(format!("{meaning} has no setting {}; it has {keys}", quoted(key)));
        }
        Ok(Self { meaning, waiting: (!waiting.is_empty()).then(|| waiting.into()) })
    }

    /// The settings that waited, in tiles. One is an error, with a property's name, if `property`
    /// does not have that.
    pub fn settings(
        &self,
        tile_size: f64,
        property: impl Fn(&str) -> Option<String>,
    ) -> impl Iterator<Item = (&str, Result<String, String>)> {
        self.waiting.iter().flat_map(|all| all.iter()).map(move |(key, value)| {
            let mut lacks = None;
            let value = PROPERTY.replace_all(value, |name: &Captures| {
                property(&name[1]).unwrap_or_else(|| lacks.insert(name[1].to_owned()).clone())
            });
            let pixels = in_pixels(&value).and_then(|amount| amount.parse::<f64>().ok());
            let value = pixels.map_or(value.to_string(), |pixels| (pixels / tile_size).to_string());
            (key.as_str(), lacks.map_or(Ok(value), Err))
        })
    }
}
