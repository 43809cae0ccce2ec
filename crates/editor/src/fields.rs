//! Keys of the header and settings of the brush, as controls of a form.

use serde::Serialize;
use serde_json::Value as Json;
use tilehop_core::{Look, Tuning, TuningValue};
use tilehop_formats::Paint;
use toml_edit::{Array, Item, TableLike};

use crate::Refusal;
use crate::command::Target;
use crate::sheet::{Sheet, Table};

/// A tuning may have only one of each pair.
const RIVALS: [(&str, &str); 2] = [("jump_height", "jump_speed"), ("gravity", "time_to_apex")];

/// Each slider's key, label, least and greatest value, and step.
const SLIDERS: [(&str, &str, [f64; 3]); 6] = [
    ("jump_height", "Jump height, tiles", [0.5, 10.0, 0.25]),
    ("gravity", "Gravity, tiles/s²", [10.0, 150.0, 1.25]),
    ("fall_gravity", "Gravity when falling", [10.0, 200.0, 1.25]),
    ("run_speed", "Run speed, tiles/s", [2.0, 20.0, 0.125]),
    ("air_jumps", "Jumps in the air", [0.0, 3.0, 1.0]),
    ("dashes", "Dashes", [0.0, 3.0, 1.0]),
];

#[derive(Debug, Serialize)]
pub struct Field {
    key: &'static str,
    label: String,
    value: Json,
    #[serde(flatten)]
    control: Control,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "control", rename_all = "lowercase")]
enum Control {
    Text,
    /// It is empty while the key has its default.
    Number,
    Flag,
    /// The first is the default.
    Choice {
        options: &'static [&'static str],
    },
    Slider {
        range: [f64; 3],
    },
}

impl Field {
    fn new(key: &'static str, control: Control, value: impl Into<Json>) -> Self {
        let label = key[..1].to_uppercase() + &key[1..].replace('_', " ");
        Self { key, label, value: value.into(), control }
    }

    fn of(table: &dyn TableLike, (key, control): (&'static str, Control)) -> Self {
        let value = table.get(key).and_then(|item| {
            let words = item
                .as_array()
                .map(|all| all.iter().filter_map(|it| it.as_str()).collect::<Vec<_>>());
            let number = item.as_float().or(item.as_integer().map(|it| it as f64));
            number
                .map(Json::from)
                .or(item.as_bool().map(Json::from))
                .or(item.as_str().map(Json::from))
                .or(words.map(|words| words.join(", ").into()))
        });
        Self::new(key, control, value)
    }
}

const fn choice(options: &'static [&'static str]) -> Control {
    Control::Choice { options }
}

pub fn of_level(sheet: &Sheet) -> Vec<Field> {
    let keys = [
        ("name", Control::Text),
        ("theme", choice(Look::THEMES)),
        ("goal", choice(&["marked", "right-edge", "left-edge", "top-edge", "bottom-edge"])),
        ("bottom", choice(&["open", "solid"])),
        ("sides", choice(&["solid", "slippery"])),
        ("gravity_scale", Control::Number),
        ("open_top", Control::Flag),
        ("flooded", Control::Flag),
        ("allow", Control::Text),
    ];
    // It keeps a converted level from being called impossible, until its owner clears it.
    let doubt =
        sheet.header().contains_key("not_modelled").then_some(("not_modelled", Control::Text));
    keys.into_iter().chain(doubt).map(|key| Field::of(sheet.header().as_table(), key)).collect()
}

pub fn of_item(table: Table, item: &toml_edit::Table) -> Vec<Field> {
    let numbers = ["width", "height", "speed", "pause", "phase"].map(|key| (key, Control::Number));
    let route = numbers.into_iter().chain([("loop", Control::Flag)]);
    let keys: Vec<_> = match table {
        Table::Platform => {
            let start = ("start", choice(&["moving", "ridden"]));
            route.chain([("one_way", Control::Flag), ("once", Control::Flag), start]).collect()
        }
        Table::Flyer | Table::Saw => route.chain([("stompable", Control::Flag)]).collect(),
        Table::Sign => vec![("text", Control::Text)],
        Table::Require | Table::Object => Vec::new(),
    };
    let mut fields: Vec<_> = keys.into_iter().map(|key| Field::of(item, key)).collect();
    if let Some(stompable) =
        fields.last_mut().filter(|it| table == Table::Flyer && it.value.is_null())
    {
        stompable.value = true.into();
    }
    fields
}

/// `height` is that of the jump as it is played, for a tuning that gives its speed instead.
pub fn of_tuning(tuning: &Tuning, height: f64) -> Vec<Field> {
    let number =
        |key| if let Some(TuningValue::Number(it)) = tuning.get(key) { Some(it) } else { None };
    let height = number("jump_height").unwrap_or(height);
    let gravity = number("gravity").or(number("time_to_apex").map(|it| 2.0 * height / (it * it)));
    let sliders = SLIDERS.map(|(key, label, range)| {
        let value = if key == "jump_height" { Some(height) } else { number(key).or(gravity) };
        Field { label: label.to_owned(), ..Field::new(key, Control::Slider { range }, value) }
    });
    let flags = ["wall_jump", "variable_jump"]
        .map(|key| Field::new(key, Control::Flag, tuning.get(key) == Some(true.into())));
    sliders.into_iter().chain(flags).collect()
}

pub fn of_brush(brush: Paint) -> Vec<Field> {
    let Some(thing) = brush.thing() else { return Vec::new() };
    let field = |key| match (thing.word(key), thing.number(key)) {
        (Some(word), _) => Field::new(key, choice(thing.choices(key)), word),
        _ if key == "id" => Field::new(key, Control::Text, thing.id()),
        _ if { thing }.set(key, "true").is_ok() => Field::new(key, Control::Flag, thing.flag(key)),
        // As text, since a time may be "inf".
        (_, number) => Field::new(key, Control::Text, number.map(|it| (it as f32).to_string())),
    };
    thing.keys().map(field).collect()
}

pub fn set_on_brush(brush: Paint, key: &str, value: &Json) -> Result<Paint, Refusal> {
    match value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned()) {
        text if text.is_empty() => {
            let (words, setting) = (brush.to_string(), format!("{key}="));
            let others: Vec<_> = words.split(' ').filter(|it| !it.starts_with(&setting)).collect();
            Paint::parse(&others.join(" "))
        }
        text => brush.with(key, &text),
    }
}

/// A value that the level cannot have is still written: the verdict then names it, as the command would.
pub fn set(sheet: &mut Sheet, target: Target, key: &str, value: &Json) -> Result<(), Refusal> {
    let table: &mut dyn TableLike = match target {
        Target::Item(table, index) => sheet.item_mut(table, index).ok_or("that is gone")?,
        _ => sheet.keys_mut((target == Target::Tuning).then_some("tuning")),
    };
    if target == Target::Tuning {
        // A tuning may spell a key as `jumpHeight`.
        let plain = |key: &str| key.to_lowercase().replace(['_', '-', ' '], "");
        let rival = RIVALS.iter().find(|pair| pair.0 == key).map(|pair| plain(pair.1));
        let clashes =
            |old: &&str| *old != key && (plain(old) == plain(key) || Some(plain(old)) == rival);
        let old: Vec<_> =
            table.iter().map(|entry| entry.0).filter(clashes).map(String::from).collect();
        old.iter().for_each(|old| _ = table.remove(old));
    }
    let item: Item = match value {
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            number.as_i64().map_or(number.as_f64().unwrap_or(0.0).into(), Item::from)
        }
        Json::String(codes) if key == "allow" && !codes.is_empty() => {
            Array::from_iter(codes.split([',', ' ', '"', '\n', '\r']).filter(|it| !it.is_empty()))
                .into()
        }
        // A line break could let a text close the header.
        Json::String(text) if !text.is_empty() || key == "text" => {
            text.replace(['\n', '\r'], " ").into()
        }
        _ => Item::None,
    };
    match (table.get_mut(key), item) {
        (_, Item::None) => _ = table.remove(key),
        (Some(old), item) => *old = item,
        (None, item) => _ = table.insert(key, item),
    }
    Ok(())
}
