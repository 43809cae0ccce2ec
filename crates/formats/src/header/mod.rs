//! The TOML between the `+++` lines of a `.map`. A legend has the same keys, and some more.

mod meanings;
pub(crate) mod objects;
mod requirements;
pub(crate) mod routes;

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;
use tilehop_core::{Cell, Object, Rect, Sign, Stage, TILE};
use toml::{Spanned, Value};

use self::meanings::MeaningTable;
pub(crate) use self::meanings::{Entry, entries};
use self::objects::WrittenObject;
pub(crate) use self::objects::{point_at, shift_object};
use self::requirements::WrittenRequirement;
pub use self::requirements::requirement_text;
pub(crate) use self::requirements::requiring;
use self::routes::WrittenRoute;
pub(crate) use self::routes::{Traveller, route_through, waits};
use crate::finding::{Finding, Source};
use crate::grid::lines;
use crate::meaning::{Meaning, Mover};
use crate::settings::Settings;
use crate::syntax;
use crate::tuning::{TuningTable, known_key};

#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub settings: Settings,
    pub legend: HashMap<char, Meaning>,
    pub travellers: Vec<(Traveller, Option<Source>)>,
    pub objects: Vec<(Object, Option<Source>)>,
    /// Faults that still let the grid be checked.
    pub faults: Vec<Finding>,
}

/// A header or a legend.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Written {
    #[serde(rename = "format")]
    _format: i64,
    name: Option<String>,
    theme: Option<String>,
    gravity_scale: Option<Spanned<f64>>,
    open_top: Option<bool>,
    flooded: Option<bool>,
    exact_water: Option<bool>,
    bottom: Option<Spanned<String>>,
    sides: Option<Spanned<String>>,
    facing: Option<Spanned<String>>,
    ladder_tops: Option<Spanned<String>>,
    /// An edge; in a legend, also a cell.
    pub goal: Option<Spanned<Value>>,
    allow: Vec<Spanned<String>>,
    accept: Vec<Spanned<String>>,
    not_modelled: Option<String>,
    tuning: TuningTable,
    #[serde(alias = "characters")]
    legend: MeaningTable,
    platform: Vec<Spanned<WrittenRoute>>,
    flyer: Vec<Spanned<WrittenRoute>>,
    saw: Vec<Spanned<WrittenRoute>>,
    object: Vec<Spanned<WrittenObject>>,
    require: Vec<Spanned<WrittenRequirement>>,
    sign: Vec<WrittenSign>,
    /// Column, row, width and height.
    caves: Vec<[u16; 4]>,
    rooms: Vec<[u16; 4]>,
    // The rest are only for a legend, which takes them out.
    pub start: Option<Spanned<[i32; 2]>>,
    pub tiles: MeaningTable,
    pub values: MeaningTable,
    pub layers: MeaningTable,
    pub objects: MeaningTable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSign {
    column: i32,
    row: i32,
    text: String,
}

impl Written {
    /// Reads the bytes `part` of `text`.
    pub fn parse(text: &str, part: Range<usize>) -> Result<Self, Finding> {
        syntax::check_format(text, part.clone())?;
        syntax::toml(text, part).map_err(|finding| {
            let key = finding.source.as_ref().and_then(|at| known_key(&at.text[at.span.clone()]));
            match key.filter(|_| finding.help.is_none()) {
                Some(key) => finding.with_help(format!("put {key} under a line [tuning]")),
                None => finding,
            }
        })
    }

    /// What it has that only a legend may.
    fn stray(&self) -> Option<(String, Range<usize>)> {
        let tables = [
            ("tiles", &self.tiles),
            ("values", &self.values),
            ("layers", &self.layers),
            ("objects", &self.objects),
        ];
        let table = tables.into_iter().find_map(|(name, table)| {
            Some((format!("[{name}] belongs in a legend file"), table.keys().next()?.span()))
        });
        let message = "start belongs in a legend file; a level marks its own".to_owned();
        table.or(self.start.as_ref().map(|start| (message, start.span())))
    }
}

impl Header {
    /// The header and the byte at which the grid begins, if the text opens with one.
    pub fn split(text: &str) -> Result<Option<(Self, usize)>, Finding> {
        let is_fence = |line: &str| line.trim() == "+++";
        let Some((open, _)) = lines(text, text.len() - text.trim_start().len())
            .next()
            .filter(|(_, line)| is_fence(line))
        else {
            return Ok(None);
        };
        let Some((close, _)) = lines(text, open.span.end).find(|(_, line)| is_fence(line)) else {
            let finding = Finding::unreadable("the header that opens here is never closed")
                .with_help("put a line of +++ before the grid");
            return Err(finding.with_source(Source::in_file(text, open.span)));
        };
        let part = open.span.end..close.span.start;
        let written = Written::parse(text, part.clone())?;
        Ok(Some((Self::of(written, text, part.start)?, (close.span.end + 1).min(text.len()))))
    }

    /// From what was parsed from `text`, starting at the byte `start`.
    pub fn of(written: Written, text: &str, start: usize) -> Result<Self, Finding> {
        let source =
            |span: Range<usize>| Source::in_file(text, start + span.start..start + span.end);
        if let Some((message, span)) = written.stray() {
            return Err(Finding::unreadable(message).with_source(source(span)));
        }
        let mut header = Self {
            legend: meanings::characters(&written.legend, text, start)?,
            settings: Settings {
                title: written.name,
                open_top: written.open_top,
                flooded: written.flooded,
                exact_water: written.exact_water,
                not_modelled: written.not_modelled,
                ..Settings::default()
            },
            ..Self::default()
        };
        let Self { settings, faults, travellers, objects, .. } = &mut header;
        settings.look.theme = written.theme;
        settings.look.signs = (written.sign.into_iter())
            .map(|sign| Sign::new(Cell::new(sign.column, sign.row), sign.text))
            .collect();
        let area = |cells: &[u16; 4]| {
            let [x, y, width, height] = cells.map(|cells| i32::from(cells) * TILE);
            Rect { x, y, width, height }
        };
        settings.look.caves = written.caves.iter().map(area).collect();
        settings.look.rooms = written.rooms.iter().map(area).collect();
        faults.extend(settings.tuning.add_table(written.tuning, text, start).err());
        let mut check = |result: Result<(), String>, span| {
            faults.extend(
                result.err().map(|message| Finding::unreadable(message).with_source(source(span))),
            );
        };
        if let Some(scale) = written.gravity_scale {
            check(settings.set_gravity_scale(*scale.get_ref()), scale.span());
        }
        for code in written.allow.iter().take(100) {
            check(settings.allow(code.get_ref()), code.span());
        }
        for kind in written.accept.iter().take(100) {
            check(settings.accept(kind.get_ref()), kind.span());
        }
        let goal = written.goal.map(|goal| {
            let value = goal.get_ref();
            Spanned::new(goal.span(), value.as_str().map_or_else(|| value.to_string(), Into::into))
        });
        let words = [
            ("bottom", written.bottom),
            ("sides", written.sides),
            ("facing", written.facing),
            ("ladder_tops", written.ladder_tops),
            ("goal", goal),
        ];
        for (key, word) in words {
            if let Some(word) = word {
                check(settings.choose(key, word.get_ref()).map(drop), word.span());
            }
        }
        let tables = [
            (Mover::Platform, written.platform),
            (Mover::Flyer, written.flyer),
            (Mover::Saw, written.saw),
        ];
        // One more than a stage takes is enough to be refused.
        let mut routes: Vec<_> = (tables.iter())
            .flat_map(|(mover, routes)| routes.iter().take(4097).map(|route| (*mover, route)))
            .collect();
        // Flyers and saws are one list in a stage, whose order is part of its checksum.
        routes.sort_by_key(|(_, route)| route.span().start);
        for (mover, route) in routes {
            let place = Some(source(route.span()));
            let read = route.get_ref().read(mover).map(|read| travellers.push((read, place)));
            check(read, route.span());
        }
        for object in written.object.iter().take(4097) {
            let place = Some(source(object.span()));
            check(object.get_ref().read().map(|read| objects.push((read, place))), object.span());
        }
        for table in written.require.iter().take(Stage::MAX_REQUIREMENTS + 1) {
            let place = Some(source(table.span()));
            let read = table.get_ref().read();
            check(read.map(|read| settings.requirements.push((read, place))), table.span());
        }
        Ok(header)
    }
}
