//! The TOML between the `+++` lines of a `.map`.

use std::collections::HashMap;

use serde::Deserialize;
use tilehop_core::{Cell, Look, Platform, Point, Rect, Sign, TILE, Units};
use toml::Spanned;

use super::grid::lines;
use crate::finding::{Finding, Source};
use crate::legend::{self, MeaningTable};
use crate::meaning::Meaning;
use crate::settings::Settings;
use crate::syntax;
use crate::tuning::TuningTable;

#[derive(Debug, Default)]
pub(super) struct Header {
    pub settings: Settings,
    pub legend: HashMap<char, Meaning>,
    pub platforms: Vec<(Platform, Option<Source>)>,
    /// What the level that this was converted from had, and could help the player.
    pub not_modelled: Option<String>,
    /// Faults that still let the grid be checked.
    pub faults: Vec<Finding>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: i64,
    name: Option<String>,
    theme: Option<String>,
    gravity_scale: Option<Spanned<f64>>,
    open_top: bool,
    flooded: bool,
    exact_water: bool,
    allow: Vec<Spanned<String>>,
    not_modelled: Option<String>,
    tuning: TuningTable,
    legend: MeaningTable,
    platform: Vec<Spanned<WrittenPlatform>>,
    sign: Vec<WrittenSign>,
    /// Column, row, width and height.
    caves: Vec<[u16; 4]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSign {
    column: i32,
    row: i32,
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPlatform {
    /// The stops of its top left corner, in tiles.
    path: Vec<[f64; 2]>,
    width: Option<f64>,
    height: Option<f64>,
    speed: Option<f64>,
    #[serde(default)]
    pause: f64,
    #[serde(default)]
    phase: f64,
    #[serde(default)]
    one_way: bool,
    #[serde(default, rename = "loop")]
    looped: bool,
}

pub(crate) const PLATFORM_WIDTH: f64 = 3.0;
pub(crate) const PLATFORM_HEIGHT: f64 = 0.5;

/// A platform whose top left corner visits `stops`, all in tiles. None with no stops.
pub(crate) fn platform_through(stops: &[[f64; 2]], [width, height]: [f64; 2]) -> Option<Platform> {
    // Far past any stage, but near enough that two can be subtracted; not-a-number goes there too.
    const FAR: f64 = (1 << 29) as f64;
    let units = |tiles: f64| if tiles.is_nan() { FAR } else { (tiles * f64::from(TILE)).round().clamp(-FAR, FAR) } as Units;
    let [x, y] = stops.first()?.map(units);
    let path = stops[1..].iter().map(|stop| Point::new(units(stop[0]) - x, units(stop[1]) - y));
    Some(Platform::new(Rect { x, y, width: units(width), height: units(height) }, path))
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
        syntax::check_format(text, part.clone())?;
        let written = syntax::toml(text, part.clone())?;
        Ok(Some((Self::of(written, text, part.start)?, (close.span.end + 1).min(text.len()))))
    }

    fn of(written: Written, text: &str, start: usize) -> Result<Self, Finding> {
        let source = |span: std::ops::Range<usize>| {
            Source::in_file(text, start + span.start..start + span.end)
        };
        let mut header = Self {
            legend: legend::characters(&written.legend, text, start)?,
            not_modelled: written.not_modelled,
            ..Self::default()
        };
        let mut look = Look::default();
        look.theme = written.theme;
        look.signs = (written.sign.into_iter())
            .map(|sign| Sign::new(Cell::new(sign.column, sign.row), sign.text))
            .collect();
        look.caves = (written.caves.iter())
            .map(|cave| cave.map(|cells| i32::from(cells) * TILE))
            .map(|[x, y, width, height]| Rect { x, y, width, height })
            .collect();
        header.settings = Settings {
            title: written.name,
            look,
            open_top: written.open_top,
            flooded: written.flooded,
            exact_water: written.exact_water,
            ..Settings::default()
        };
        let Self { settings, faults, platforms, .. } = &mut header;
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
        // One more than a stage takes is enough to be refused.
        for spanned in written.platform.iter().take(4097) {
            let written = spanned.get_ref();
            let size = [
                written.width.unwrap_or(PLATFORM_WIDTH),
                written.height.unwrap_or(PLATFORM_HEIGHT),
            ];
            let Some(mut platform) = platform_through(&written.path, size) else {
                check(
                    Err("a platform's path needs its stops, as in [[4, 9], [14, 9]]".to_owned()),
                    spanned.span(),
                );
                continue;
            };
            (platform.one_way, platform.looped) = (written.one_way, written.looped);
            (platform.speed, platform.pause, platform.phase) =
                (written.speed, written.pause, written.phase);
            platforms.push((platform, Some(source(spanned.span()))));
        }
        Ok(header)
    }
}
