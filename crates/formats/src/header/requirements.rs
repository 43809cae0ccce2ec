//! The `[[require]]` tables of a header: what every winning run is meant to do.

use serde::Deserialize;
use tilehop_core::{Ability, Rect, Requirement, TILE};

use crate::finding::{likely_meant, quoted};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenRequirement {
    #[serde(rename = "use")]
    ability: Option<String>,
    touch: Option<Vec<i32>>,
}

impl WrittenRequirement {
    pub fn read(&self) -> Result<Requirement, String> {
        let [column, row, width, height] = match (&self.ability, self.touch.as_deref()) {
            (Some(word), None) => return requiring(word),
            (None, Some(&[column, row])) => [column, row, 1, 1],
            (None, Some(&[column, row, width, height])) if width.min(height) > 0 => {
                [column, row, width, height]
            }
            (None, Some(_)) => {
                let forms =
                    "[column, row], or [column, row, width, height] with a size of 1 or more";
                return Err(format!("touch must be {forms}"));
            }
            (Some(_), Some(_)) => {
                return Err("give `use` and `touch` a [[require]] each".to_owned());
            }
            (None, None) => return Err("a [[require]] needs `use` or `touch`".to_owned()),
        };
        let [x, y, width, height] = [column, row, width, height].map(|it| it.saturating_mul(TILE));
        Ok(Requirement::Touch(Rect { x, y, width, height }))
    }
}

/// The requirement to use what `word` names, whatever its case and separators.
pub(crate) fn requiring(word: &str) -> Result<Requirement, String> {
    let letters = |text: &str| text.replace(['_', '-', ' '], "").to_lowercase();
    let names = || Ability::all().map(Ability::name);
    let found = Ability::all().find(|it| letters(it.name()) == letters(word));
    found.map(Requirement::Use).ok_or_else(|| {
        let offer = match likely_meant(word, names()) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("these can: {}", names().collect::<Vec<_>>().join(", ")),
        };
        format!("{} cannot be required; {offer}", quoted(word))
    })
}

/// As a table has it, such as `use = "dash"`.
pub fn requirement_text(requirement: Requirement) -> String {
    match requirement {
        Requirement::Use(ability) => format!("use = \"{}\"", ability.name()),
        Requirement::Touch(Rect { x, y, width, height }) => {
            let cells = [x, y, width, height].map(|length| length / TILE);
            format!("touch = {:?}", if cells[2..] == [1, 1] { &cells[..2] } else { &cells[..] })
        }
        _ => String::new(),
    }
}
