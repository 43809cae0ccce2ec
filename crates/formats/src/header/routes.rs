//! The tables of what follows a path: `[[platform]]`, `[[flyer]]` and `[[saw]]`.

use serde::Deserialize;
use tilehop_core::{Foe, Platform, Point, Rect, TILE, Units};

use crate::finding::quoted;
use crate::meaning::Mover;

/// Something that follows a path.
#[derive(Clone, Debug)]
pub(crate) enum Traveller {
    Platform(Platform),
    Foe(Foe),
}

impl Traveller {
    /// A foe is as stompable as is usual for its kind, unless `stompable` says otherwise.
    pub fn new(mover: Mover, route: Platform, stompable: Option<bool>) -> Self {
        let mut foe = match mover {
            Mover::Platform => return Self::Platform(route),
            Mover::Flyer => Foe::flyer(route),
            Mover::Saw => Foe::saw(route),
        };
        foe.stompable = stompable.unwrap_or(foe.stompable);
        Self::Foe(foe)
    }

    pub fn route_mut(&mut self) -> &mut Platform {
        match self {
            Self::Platform(route) => route,
            Self::Foe(foe) => &mut foe.route,
        }
    }

    /// What is wrong with it, on a stage with these bounds.
    pub fn fault(&self, bounds: Rect) -> Option<&'static str> {
        match self {
            Self::Platform(platform) => platform.fault(bounds),
            Self::Foe(foe) => foe.fault(bounds),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenRoute {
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
    start: Option<String>,
    #[serde(default)]
    once: bool,
    stompable: Option<bool>,
}

impl WrittenRoute {
    pub fn read(&self, mover: Mover) -> Result<Traveller, String> {
        let [width, height] = mover.usual_size();
        let size = [self.width.unwrap_or(width), self.height.unwrap_or(height)];
        let mut route = route_through(&self.path, size).ok_or_else(|| {
            format!("a {}'s path needs its stops, as in [[4, 9], [14, 9]]", mover.table())
        })?;
        if mover == Mover::Platform && self.stompable.is_some() {
            return Err("only a flyer or a saw can be stompable".to_owned());
        }
        (route.one_way, route.looped, route.once) = (self.one_way, self.looped, self.once);
        (route.speed, route.pause, route.phase) = (self.speed, self.pause, self.phase);
        route.waits = self.start.as_deref().map_or(Ok(false), waits)?;
        Ok(Traveller::new(mover, route, self.stompable))
    }
}

/// Whether a platform with this `start` waits for a rider.
pub(crate) fn waits(start: &str) -> Result<bool, String> {
    match start.trim().to_lowercase().as_str() {
        "ridden" => Ok(true),
        "moving" => Ok(false),
        _ => Err(format!("start must be \"ridden\" or \"moving\", not {}", quoted(start))),
    }
}

/// A box whose top left corner visits `stops`, all in tiles. None with no stops.
pub(crate) fn route_through(stops: &[[f64; 2]], [width, height]: [f64; 2]) -> Option<Platform> {
    // Far past any stage, but near enough that two can be subtracted; not-a-number goes there too.
    const FAR: f64 = (1 << 29) as f64;
    let units = |tiles: f64| if tiles.is_nan() { FAR } else { (tiles * f64::from(TILE)).round().clamp(-FAR, FAR) } as Units;
    let [x, y] = stops.first()?.map(units);
    let path = stops[1..].iter().map(|stop| Point::new(units(stop[0]) - x, units(stop[1]) - y));
    Some(Platform::new(Rect { x, y, width: units(width), height: units(height) }, path))
}

pub(crate) fn write_foe(foe: &Foe) -> String {
    let mover = if foe.name() == Mover::Saw.table() { Mover::Saw } else { Mover::Flyer };
    let is_unusual = foe.stompable != (mover == Mover::Flyer);
    let stompable = is_unusual.then(|| format!("stompable = {}\n", foe.stompable));
    write(mover, &foe.route) + &stompable.unwrap_or_default()
}

pub(crate) fn write(mover: Mover, route: &Platform) -> String {
    let (rect, tiles) = (route.rect, |length: Units| f64::from(length) / f64::from(TILE));
    let stops = [Default::default()].into_iter().chain(route.path.iter().copied());
    let stops: Vec<_> =
        stops.map(|by| format!("[{}, {}]", tiles(rect.x + by.x), tiles(rect.y + by.y))).collect();
    let mut out = format!("\n[[{}]]\npath = [{}]\n", mover.table(), stops.join(", "));
    let [width, height] = mover.usual_size();
    let numbers = [
        ("width", tiles(rect.width), width),
        ("height", tiles(rect.height), height),
        ("speed", route.speed.unwrap_or(0.0), 0.0),
        ("pause", route.pause, 0.0),
        ("phase", route.phase, 0.0),
    ];
    for (key, value, _) in numbers.iter().filter(|(_, value, usual)| value != usual) {
        out += &format!("{key} = {value}\n");
    }
    let flags = [
        ("one_way = true\n", route.one_way),
        ("loop = true\n", route.looped),
        ("start = \"ridden\"\n", route.waits),
        ("once = true\n", route.once),
    ];
    out.extend(flags.iter().filter(|flag| flag.1).map(|flag| flag.0));
    out
}
