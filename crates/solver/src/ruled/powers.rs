//! All that a game's hooks can do to the player, where that is little enough for the envelope.
//!
//! The hooks are tried with no step between them: on each value that their actors come to, with each
//! answer to what they ask. Between two calls the engine is taken to do anything at all.

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_core::internals::{self, Footing, Hook, Immersion, Notes, Question, Use};
use tilehop_core::{
    Cell, Feature, Item, Point, Side, State, Status, Surface, Units, World, cell_of,
};

use crate::budget::{Meter, Stop};
use crate::envelope::{Envelope, Extent, Extras};
use crate::exact::{Actors, Hooks};
use crate::guess::{Field, Guess};

/// With more than this in one flight, the player is taken to fly.
const MOST_LAUNCHES: u8 = 16;
/// No corner of the player is further from the stage's, along either axis.
const FAR: Units = (1 << 30) - 1;

const ITEMS: [Item; 4] = [Item::Speed, Item::DoubleJump, Item::Dash, Item::WallJump];
const SIDES: [Option<Side>; 5] =
    [None, Some(Side::Left), Some(Side::Right), Some(Side::Top), Some(Side::Bottom)];

const BUTTONS: Field = Field::first(16);
const DASHING: Field = BUTTONS.then(1);
const FOUND: Field = DASHING.then(ITEMS.len() as u32);
const KEYS: Field = FOUND.then(16);
const COINS: Field = KEYS.then(16);

#[derive(Debug, Default)]
pub struct Powers {
    pub extras: Extras,
    /// Where a hook might win.
    wins: FxHashSet<Corners>,
}

/// Places for the player's top left corner, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Corners {
    xs: (Units, Units),
    ys: (Units, Units),
}

/// Any of these ends a flight, but for water that [may not slow](Answers::may_outrun_water) it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Stance {
    stands: bool,
    climbs: bool,
    swims: bool,
}

/// A moment at which a hook is called.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Moment {
    actors: Actors,
    stance: Stance,
    is_after_step: bool,
}

/// Why the powers are not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    /// A hook asks or does something else, or can launch the player without end.
    Beyond,
    Budget(Stop),
}

/// What a hook may be told in this level.
#[derive(Default)]
struct Answers {
    stances: Vec<Stance>,
    tagged: Vec<Cell>,
    /// One bit for each of [`ITEMS`] that is there to be found.
    items: u32,
    keys: u32,
    coins: u32,
    /// Water slows a launch only on the next tick, and a platform can first push the player into a
    /// teleporter.
    may_outrun_water: bool,
}

impl Answers {
    fn of(world: &World, from: &State) -> Self {
        let mut all = Self { keys: from.keys(), ..Self::default() };
        let (mut has_ladder, mut has_water) = (false, false);
        for (cell, tile) in world.stage().tiles() {
            (has_ladder, has_water) = (has_ladder || tile.ladder, has_water || tile.water);
            all.tagged.extend((tile.tag != 0).then_some(cell));
            match tile.feature {
                Some(Feature::Key) => all.keys += 1,
                Some(Feature::Coin | Feature::CoinBlock) => all.coins += 1,
                Some(Feature::Item(item) | Feature::ItemBlock(item)) => {
                    all.items |= 1 << item as u8;
                }
                _ => {}
            }
        }
        all.may_outrun_water =
            !internals::tracks(world).is_empty() && internals::wiring(world).has_exits();
        for swims in [false, true].into_iter().filter(|&it| has_water || !it) {
            let loose = Stance { swims, ..Stance::default() };
            all.stances.extend([loose, Stance { stands: true, ..loose }]);
            all.stances.extend(has_ladder.then_some(Stance { climbs: true, ..loose }));
        }
        all
    }
}

struct Trial<'a> {
    hooks: &'a dyn Hooks,
    from: &'a State,
    answers: Answers,
    /// What the hooks are called on. Only what is guessed in it may matter to them.
    state: State,
    /// The most launches that the flight can have had by each moment.
    launches: FxHashMap<Moment, u8>,
    pending: Vec<Moment>,
    powers: Powers,
}

impl Powers {
    /// For all play from `from`, whose actors have the number 0.
    pub fn of(hooks: &dyn Hooks, from: &State, meter: &mut Meter) -> Result<Self, Unknown> {
        let world = hooks.world();
        if bears_traces(world, from) {
            return Err(Unknown::Beyond);
        }
        let (launches, pending, powers) = Default::default();
        let (answers, state) = (Answers::of(world, from), world.start());
        let mut trial = Trial { hooks, from, answers, state, launches, pending, powers };
        trial.powers.extras.may_kill = hooks.has_hazards();
        trial.begin(0);
        while let Some(moment) = trial.pending.pop() {
            trial.go_on_from(moment, meter)?;
        }
        Ok(trial.powers)
    }

    /// Its goal is met if a hook might win within it, too.
    pub fn envelope(
        &self,
        world: &World,
        from: &State,
        extent: Extent,
        meter: &mut Meter,
    ) -> Result<Envelope, Stop> {
        let mut envelope = Envelope::with_extras(world, from, self.extras, extent, meter)?;
        let (stage, size) = (world.stage(), internals::constants(world));
        let column = |x| cell_of(x + size.width / 2).clamp(0, stage.width() - 1);
        let row = |y| cell_of(y + size.height - 1).clamp(-1, stage.height() - 1);
        let is_reached = |&Corners { xs, ys }: &Corners| {
            let columns = column(xs.0)..=column(xs.1);
            let cells = |row| columns.clone().map(move |column| Cell::new(column, row));
            (row(ys.0)..=row(ys.1)).flat_map(cells).any(|cell| envelope.may_hold(stage, cell))
        };
        envelope.goal = envelope.goal || self.wins.iter().any(is_reached);
        Ok(envelope)
    }
}

/// Whether an earlier hook may have left the player as no step would, which the envelope does not
/// allow for: carried, pushed away from what they sense, or diving in coyote time.
fn bears_traces(world: &World, from: &State) -> bool {
    let (mut felt, player) = (from.clone(), from.player);
    world.feel(&mut felt, internals::Contact::default());
    from.status() == Status::Playing
        && (felt.player != player || (player.jump.coyote > 0 && player.vy > 0))
}

impl Trial<'_> {
    fn begin(&mut self, actors: Actors) {
        for nth in 0..self.answers.stances.len() {
            let stance = self.answers.stances[nth];
            self.reach(Moment { actors, stance, is_after_step: false }, 0);
        }
    }

    fn reach(&mut self, moment: Moment, launches: u8) {
        if self.launches.get(&moment).is_none_or(|&known| known < launches) {
            self.launches.insert(moment, launches);
            self.pending.push(moment);
        }
    }

    fn go_on_from(&mut self, moment: Moment, meter: &mut Meter) -> Result<(), Unknown> {
        meter.hold(self.hooks.bytes()).map_err(Unknown::Budget)?;
        self.begin(self.hooks.respawn(moment.actors).ok_or(Unknown::Beyond)?);
        if !moment.is_after_step {
            return self.try_hook(Hook::Before, moment, meter);
        }
        // Any tiles may be touched, in any order, before the update.
        for nth in 0..self.answers.tagged.len() {
            for side in SIDES {
                self.try_hook(Hook::Touch(self.answers.tagged[nth], side), moment, meter)?;
            }
        }
        self.try_hook(Hook::Update, moment, meter)
    }

    /// Calls the hook for each place and each guess that it tells apart.
    fn try_hook(&mut self, hook: Hook<'_>, at: Moment, meter: &mut Meter) -> Result<(), Unknown> {
        let mut pending = vec![(Corners { xs: (-FAR, FAR), ys: (-FAR, FAR) }, Guess::default())];
        while let Some((Corners { xs, ys }, guess)) = pending.pop() {
            meter.charge(1).map_err(Unknown::Budget)?;
            let (actors, notes) = self.call(hook, at, Point::new(xs.0, ys.0), guess)?;
            let (slack, read) = (notes.slack.get(), self.read_by(&notes).ok_or(Unknown::Beyond)?);
            let alike = |(first, last): (Units, Units), slack| {
                (first, first.saturating_add(slack).min(last))
            };
            let done = Corners { xs: alike(xs, slack.x), ys: alike(ys, slack.y) };
            let below = Corners { ys: (done.ys.1 + 1, ys.1), ..done };
            let beside = Corners { xs: (done.xs.1 + 1, xs.1), ys };
            let rest = [below, beside].into_iter();
            let rest = rest.filter(|it| it.xs.0 <= it.xs.1 && it.ys.0 <= it.ys.1);
            pending.extend(rest.map(|rest| (rest, guess)));
            pending.extend(guess.others(read).map(|other| (done, other)));

            let launches = self.launches[&at] + u8::from(notes.has_used(Use::Launch));
            if launches > MOST_LAUNCHES {
                return Err(Unknown::Beyond);
            }
            let Powers { extras, wins } = &mut self.powers;
            wins.extend(notes.has_used(Use::Win).then_some(done));
            extras.launches = extras.launches.max(launches);
            extras.speed = extras.speed.max(notes.fastest_launch.get());
            extras.may_kill |= notes.has_used(Use::Harm);
            self.follow(hook, actors, launches);
        }
        Ok(())
    }

    /// Adds the moments that can come next after the call that was just made.
    fn follow(&mut self, hook: Hook<'_>, actors: Actors, launches: u8) {
        if !matches!(hook, Hook::Before) {
            let player = self.state.player;
            let (stands, swims) = (player.is_grounded(), player.is_swimming());
            let stance = Stance { stands, climbs: player.climbing, swims };
            let is_after_step = matches!(hook, Hook::Touch(..));
            return self.reach(Moment { actors, stance, is_after_step }, launches);
        }
        for nth in 0..self.answers.stances.len() {
            let stance = self.answers.stances[nth];
            let is_slowed = stance.swims && !self.answers.may_outrun_water;
            let launches = if stance.stands || stance.climbs || is_slowed { 0 } else { launches };
            self.reach(Moment { actors, stance, is_after_step: true }, launches);
        }
    }

    fn call(
        &mut self,
        hook: Hook<'_>,
        Moment { actors, stance, .. }: Moment,
        corner: Point,
        guess: Guess,
    ) -> Result<(Actors, Notes), Unknown> {
        let (state, answers) = (&mut self.state, &self.answers);
        let senses = &mut state.player.senses;
        senses.footing = stance.stands.then_some(Footing { surface: Surface::Plain, thin: false });
        senses.water = if stance.swims { Immersion::Under } else { Immersion::Dry };
        (state.player.climbing, state.player.dash.left) = (stance.climbs, DASHING.of(guess) as u8);
        state.progress.keys = KEYS.of(guess).min(answers.keys);
        for item in ITEMS {
            let is_found = FOUND.of(guess) >> item as u8 & 1 == 1;
            state.progress.items.set(item, is_found || self.from.has(item));
        }
        state.status = Status::Playing;
        let notes = Notes {
            is_swept: true,
            coins: Some(COINS.of(guess).min(answers.coins)),
            corner: Some(corner),
            slack: Point::new(Units::MAX, Units::MAX).into(),
            ..Notes::default()
        };
        let turn = (hook, internals::buttons_of(BUTTONS.of(guess) as u16), &notes);
        let actors = self.hooks.call(turn, (self.hooks.world(), state), actors, &mut |_| {});
        Ok((actors.ok_or(Unknown::Beyond)?, notes))
    }

    /// The bits of the guess that a call looked at. None if it used anything that is not guessed.
    fn read_by(&self, notes: &Notes) -> Option<u64> {
        let is_broad = |&it: &Question| it != Question::Coins && notes.has(it);
        if notes.has_used(Use::Other) || Question::ALL.iter().any(is_broad) {
            return None;
        }
        let asked = ITEMS.into_iter().filter(|&item| notes.has_used(Use::Item(item)));
        let items = asked.fold(0, |bits, item| bits | 1 << item as u8) & self.answers.items;
        let up_to = |field: Field, is_asked, most| field.up_to(if is_asked { most } else { 0 });
        Some(
            BUTTONS.with(internals::button_bits(notes.read.get()).into())
                | DASHING.with(notes.has_used(Use::Dashing).into())
                | FOUND.with(items)
                | up_to(KEYS, notes.has_used(Use::Keys), self.answers.keys)?
                | up_to(COINS, notes.has(Question::Coins), self.answers.coins)?,
        )
    }
}
