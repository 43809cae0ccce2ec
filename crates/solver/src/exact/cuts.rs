//! Where along x a phase of the step can change its mind.
//!
//! Between two cuts, every edge of the body that a phase looks at stays between the same two
//! unlike columns. So the phase treats all those positions alike, and one real call speaks for them
//! all. Near a slope or a moving thing that is not so, and every position gets its own call.

use tilehop_core::internals::{self, Contact, On, Plan};
use tilehop_core::{Cell, Facing, Feature, Item, Rect, Shape, State, TILE, Units, World, cell_of};

use super::spans;
use crate::grid::gives;

/// A part of the step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Ride,
    Across,
    Down,
    /// The end of a tick in which an enemy with this top was stomped.
    Stomp(Units),
    /// Meets what the body overlaps, without a move.
    Touch,
    /// The probes that end a tick, with a platform in contact.
    Feel(Contact),
    /// Leaves out the positions at which there is no room for the body.
    Fit(Squeeze),
}

/// Whether having no room may kill.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Squeeze {
    Harmless,
    Crushing,
    /// From above, so that a floor is enough.
    Pressing,
}

/// What varies along some rows.
#[derive(Default)]
struct Band {
    /// The x of each boundary between unlike columns.
    edges: Vec<Units>,
    slopes: Vec<Cell>,
    has_features: bool,
    has_spikes: bool,
    has_water_or_ladder: bool,
    /// Whether what a move does depends on where it began, and not only on what it passes.
    has_thresholds: bool,
}

impl Band {
    fn of(world: &World, first_row: i32, last_row: i32) -> Self {
        let (stage, wiring) = (world.stage(), internals::wiring(world));
        let mut band = Self::default();
        for column in 0..=stage.width() {
            let mut differs = false;
            for row in first_row..=last_row {
                let cell = Cell::new(column, row);
                let (left, tile) = (stage.tile(cell.offset(-1, 0)), stage.tile(cell));
                // Two keys side by side are equal tiles, but not the same key.
                differs |= left != tile
                    || tile.feature.is_some_and(|feature| feature != Feature::Goal)
                    || internals::is_one_way(stage, cell)
                        != internals::is_one_way(stage, cell.offset(-1, 0));
                if !wiring.gates.is_empty() {
                    let gate = wiring.gate_at(cell);
                    differs |= gate != wiring.gate_at(cell.offset(-1, 0));
                    let can_change =
                        |it: usize| wiring.variables[wiring.gates[it].variable].most > 0;
                    band.has_thresholds |= gate.is_some_and(can_change);
                }
                band.has_features |= tile.feature.is_some();
                band.has_spikes |= tile.feature == Some(Feature::Spikes);
                band.has_water_or_ladder |= tile.water || tile.ladder;
                if matches!(tile.shape, Shape::Slope(..)) {
                    band.slopes.push(cell);
                }
            }
            if differs {
                band.edges.push(column * TILE);
            }
        }
        // The first and the last row stand for all beyond them.
        let top = if first_row < 0 { Units::MIN } else { first_row * TILE };
        let bottom = if last_row < stage.height() { (last_row + 1) * TILE } else { Units::MAX };
        for trigger in
            wiring.triggers.iter().filter(|it| it.zone.y < bottom && it.zone.bottom() > top)
        {
            band.edges.extend([trigger.zone.x, trigger.zone.right()]);
            let is_passed = matches!(trigger.on, On::Touch | On::Enter);
            band.has_features |= is_passed;
            band.has_thresholds |=
                is_passed && (trigger.on == On::Enter || !trigger.when.is_empty());
        }
        band.edges.sort_unstable();
        band.edges.dedup();
        band
    }
}

/// The bands made so far.
struct Bands<'a> {
    world: &'a World,
    all: Vec<Band>,
    /// For each first row, the number in `all` of the band of each height. Rows start at -1.
    numbers: Vec<Vec<Option<u32>>>,
    bytes: usize,
}

impl Bands<'_> {
    /// The band of the rows that `area` overlaps.
    #[inline]
    fn of(&mut self, area: Rect) -> &Band {
        let clamp = |y: Units| cell_of(y).clamp(-1, self.world.stage().height());
        let (first, last) = (clamp(area.y), clamp(area.bottom() - 1));
        let (numbers, at) = (&mut self.numbers[(first + 1) as usize], (last - first) as usize);
        if numbers.len() <= at {
            numbers.resize(at + 1, None);
        }
        let number = *numbers[at].get_or_insert_with(|| {
            let band = Band::of(self.world, first, last);
            self.bytes += size_of_val(&band.edges[..]) + size_of_val(&band.slopes[..]) + 8 * at;
            self.all.push(band);
            self.all.len() as u32 - 1
        });
        &self.all[number as usize]
    }
}

pub struct Cutter<'a> {
    world: &'a World,
    stride: Units,
    pub has_water: bool,
    /// An item may, in the very move that is cut.
    gives_wall_jumps: bool,
    bands: Bands<'a>,
    offsets: Vec<Units>,
}

impl<'a> Cutter<'a> {
    pub fn new(world: &'a World, stride: Units) -> Self {
        let has_water = world.stage().tiles().any(|(_, tile)| tile.water);
        let numbers = vec![Vec::new(); world.stage().height() as usize + 2];
        let bands = Bands { world, all: Vec::new(), numbers, bytes: 0 };
        let gives_wall_jumps = gives(world, Item::WallJump);
        Self { world, stride, has_water, gives_wall_jumps, bands, offsets: Vec::new() }
    }

    pub const fn bytes(&self) -> usize {
        self.bands.bytes
    }

    /// Whether there is anything to touch or to strike in the rows of `area`.
    pub fn has_features(&mut self, area: Rect) -> bool {
        self.bands.of(area).has_features
    }

    /// Whether two moves in the rows of `area` may differ, although they pass the same things.
    pub fn has_thresholds(&mut self, area: Rect) -> bool {
        self.bands.of(area).has_thresholds
    }

    /// The slopes that `area` overlaps.
    pub fn slopes_in(&mut self, area: Rect) -> impl Iterator<Item = Cell> {
        let slopes = &self.bands.of(area).slopes;
        let first = slopes.partition_point(|slope| slope.column < cell_of(area.x));
        slopes[first..].iter().copied().take_while(move |slope| slope.rect().x < area.right())
    }

    /// Fills `cuts` with the first position of each piece of `start..end`, and then `end`.
    pub fn cut(
        &mut self,
        phase: Phase,
        state: &State,
        plan: Plan,
        xs: (Units, Units),
        cuts: &mut Vec<Units>,
    ) {
        self.cut_with(true, phase, state, plan, xs, cuts);
    }

    /// The same for positions that are near no slope, whatever lies between them.
    pub fn cut_at_tiles(
        &mut self,
        phase: Phase,
        state: &State,
        plan: Plan,
        xs: (Units, Units),
        cuts: &mut Vec<Units>,
    ) {
        self.cut_with(false, phase, state, plan, xs, cuts);
    }

    fn cut_with(
        &mut self,
        has_slopes: bool,
        phase: Phase,
        state: &State,
        plan: Plan,
        (start, end): (Units, Units),
        cuts: &mut Vec<Units>,
    ) {
        let (world, stride) = (self.world, self.stride);
        let body = world.player_rect(state);
        let width = body.width;
        let dx = if phase == Phase::Across { state.player.vx + plan.drift } else { 0 };
        let nudge = if phase == Phase::Down { world.corner_reach(state, plan) } else { 0 };
        let senses = !matches!(phase, Phase::Ride | Phase::Across | Phase::Touch);
        let mut swept = match phase {
            Phase::Ride | Phase::Across | Phase::Touch | Phase::Feel(_) | Phase::Fit(_) => body,
            Phase::Down => body.union(body.shifted(0, plan.dy)),
            Phase::Stomp(top) => body.union(Rect { y: top - body.height, ..body }),
        };
        if senses {
            // The probes look under the feet, and for water also above the head.
            let above = if self.has_water { body.height / 2 } else { 0 };
            swept = Rect { y: swept.y - above, height: swept.height + above + 1, ..swept };
        }

        cuts.clear();
        cuts.push(start);
        let snap = |x: Units| spans::snap(x, stride);
        let every = |cuts: &mut Vec<Units>, from: Units, to: Units| {
            cuts.extend(
                (snap(from).max(start)..(to + 2 * stride).min(end)).step_by(stride as usize),
            );
        };
        let margin = width + dx.abs() + nudge + stride;

        if internals::period(world) > 1
            || !internals::tracks(world).is_empty()
            || !internals::patrols(world).is_empty()
            || !internals::wiring(world).menaces.is_empty()
        {
            let area = Rect { x: start, width: end - start + width, ..swept }
                .grown(2 * TILE + margin, 2 * TILE + dx.abs());
            for track in internals::tracks(world).iter().filter(|track| track.zone.overlaps(area)) {
                let clock = track.clock_in(state);
                let deck = track.rect_at(clock).union(track.rect_at(clock + 1));
                if deck.y <= swept.bottom() + dx.abs() && deck.bottom() >= swept.y - dx.abs() {
                    every(cuts, deck.x - margin, deck.right() + margin - width);
                }
            }
            let area = Rect { y: swept.y - dx.abs(), height: swept.height + 2 * dx.abs(), ..area };
            let walkers = world.enemies_in(state, area).map(|walker| walker.rect);
            for enemy in walkers.chain(world.hazards_in(state, area).map(|hazard| hazard.rect)) {
                every(cuts, enemy.x - margin, enemy.right() + margin - width);
            }
        }

        if phase != Phase::Ride {
            // A walker also feels for a slope right under their feet.
            let feels =
                Rect { height: swept.height + Units::from(phase == Phase::Across), ..swept };
            let near = Rect { x: start, width: end - start, ..feels }.grown(2 * margin, 0);
            for slope in self.slopes_in(near).filter(|_| has_slopes) {
                if let Some((from, to)) = corner_range(world, slope, feels) {
                    every(cuts, from - dx.abs() - nudge - stride, to + dx.abs() + nudge + stride);
                }
            }

            let band = self.bands.of(swept);
            if plan.is_dash && dx.abs() > TILE / 2 && band.has_features {
                // It goes in parts, so what it meets together depends on just where it begins.
                every(cuts, start, end);
            }
            let offsets = &mut self.offsets;
            let slack = margin + Feature::SPIKES_INSET;
            let first = band.edges.partition_point(|&edge| edge < start - slack);
            let edges = &band.edges[first..];
            if edges.first().is_none_or(|&edge| edge >= end + slack) {
                return close(cuts, end);
            }
            offsets.clear();
            offsets.extend([0, width - 1]);
            if dx != 0 {
                offsets.push(if dx > 0 { width - 1 + dx } else { dx });
            }
            if band.has_spikes {
                for at in 0..offsets.len() {
                    offsets.extend([
                        offsets[at] - Feature::SPIKES_INSET,
                        offsets[at] + Feature::SPIKES_INSET,
                    ]);
                }
            }
            if nudge > 0 {
                offsets.extend([nudge, width - 1 - nudge]);
            }
            if senses && band.has_water_or_ladder {
                offsets.extend([width / 2 - 1, width / 2]);
            }
            if senses && (world.abilities(state).wall_jump || self.gives_wall_jumps) {
                offsets.extend([-1, width]);
            }
            offsets.sort_unstable_by_key(|offset| -offset);
            for &edge in edges.iter().take_while(|&&edge| edge < end + slack) {
                cuts.extend(
                    offsets
                        .iter()
                        .map(|offset| snap(edge - offset))
                        .filter(|&cut| start < cut && cut < end),
                );
            }
        }
        close(cuts, end);
    }
}

fn close(cuts: &mut Vec<Units>, end: Units) {
    if !cuts.is_sorted() {
        cuts.sort_unstable();
    }
    cuts.dedup();
    cuts.push(end);
}

/// The positions at which a box with the rows and width of `swept` meets the slope in `cell`.
fn corner_range(world: &World, cell: Cell, swept: Rect) -> Option<(Units, Units)> {
    let Shape::Slope(incline, up) = world.stage().tile(cell).shape else { return None };
    let tile = cell.rect();
    let depth = tile.bottom() - swept.bottom();
    let (low, high) = (incline.height_at(0), incline.height_at(TILE));
    // How far from the low side the floor is still below the feet.
    let clear = ((depth - low).max(0) * TILE / (high - low) - 2).max(0);
    (depth < high).then_some(match up {
        Facing::Right => (tile.x + clear - swept.width, tile.right()),
        Facing::Left => (tile.x - swept.width, tile.right() - clear),
    })
}
