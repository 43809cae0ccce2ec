//! Which numbers a saved state has, in their order. Users store them, so none may change its meaning.
//!
//! Pickups, doors, enemies and variables are numbered as in [`State::checksum`], which stored replays
//! already hold fixed. Every pattern names every field, so a new one does not compile until it is here.

use super::RestoreError;
use super::line::{Reader, Writer, out_of_range};
use crate::collision::Footing;
use crate::marks::Marks;
use crate::state::{DashState, Immersion, Items, JumpState, Progress, Senses};
use crate::{Cell, Feature, Item, Player, State, Status, Surface, World};

// A choice is stored as its place in one of these, so they grow only at the end.
const STATUSES: [Status; 3] = [Status::Playing, Status::Dead, Status::Won];
const SURFACES: [Option<Surface>; 4] =
    [None, Some(Surface::Plain), Some(Surface::Ice), Some(Surface::Spring)];
const WATERS: [Immersion; 3] = [Immersion::Dry, Immersion::Afloat, Immersion::Under];
const ITEMS: [Item; 4] = [Item::Speed, Item::DoubleJump, Item::Dash, Item::WallJump];

fn place<T: PartialEq>(choices: &[T], choice: T) -> u64 {
    choices.iter().take_while(|&other| *other != choice).count() as u64
}

pub fn bits_of(has: impl Fn(Item) -> bool) -> u8 {
    (0..).zip(ITEMS).map(|(bit, item)| u8::from(has(item)) << bit).sum()
}

pub fn write(state: &State, line: &mut Writer) {
    let State { player, status, respawn_in, clock, progress, stomped, coins, values, facing } =
        state;
    // The keys in hand follow from those that were taken and the doors that were opened.
    let Progress { keys_and_items, opened, keys: _, items, checkpoint } = progress;
    write_player(*player, line);
    line.put_all([place(&STATUSES, *status), (*respawn_in).into(), *clock]);
    line.put(*facing);
    line.put(bits_of(|item| items.was_given(item)));
    line.put(checkpoint.is_some());
    line.put_all(checkpoint.iter().flat_map(|cell| [cell.column, cell.row]));
    for marks in [keys_and_items, opened, stomped, coins] {
        line.put_all(marks.words());
    }
    line.put_all(values.iter().copied());
}

fn write_player(player: Player, line: &mut Writer) {
    // A guard never outlasts its tick.
    let Player { x, y, vx, vy, climbing, senses, jump, dash, heading, guard: _ } = player;
    line.put_all([x, y, vx, vy, climbing.into(), heading.into()]);

    let Senses { footing, water, at_ladder, over_ladder, wall_left, wall_right, carry, throw } =
        senses;
    line.put(place(&SURFACES, footing.map(|footing| footing.surface)));
    line.put_all(footing.map(|Footing { surface: _, thin }| thin));
    line.put(place(&WATERS, water));
    line.put_all([at_ladder, over_ladder, wall_left, wall_right]);
    line.put_all([i32::from(carry), throw.into()]);

    let JumpState { coyote, buffer, air_jumps_used, held, cuttable, rising, kick } = jump;
    line.put_all([coyote, buffer, air_jumps_used, held.into(), cuttable.into(), rising]);
    line.put(kick);

    let DashState { left, x, y, used, held } = dash;
    line.put_all([left, used, held.into()]);
    line.put_all([x, y]);
}

pub fn read(world: &World, line: &mut Reader<'_>) -> Result<State, RestoreError> {
    let index = world.stage.index();
    let player = read_player(line)?;
    let status = line.pick("the status", &STATUSES)?;
    let (respawn_in, clock) = (line.take("the wait to respawn")?, line.take("the clock")?);
    let (facing, mut items) = (line.take("the player's way")?, read_items(line)?);
    let checkpoint = match line.flag("the checkpoint")? {
        true => Some(Cell::new(line.take("the checkpoint")?, line.take("the checkpoint")?)),
        false => None,
    };
    let keys_and_items = read_marks(line, "a key or an item", index.keys_and_items.len())?;
    let opened = read_marks(line, "an open door", index.door_count)?;
    let stomped = read_marks(line, "a stomped enemy", world.enemies)?;
    let coins = read_marks(line, "a coin", index.coins.len())?;
    let values = world.wiring.variables.iter().map(|_| line.take("a switch or a timer"));
    let values = values.collect::<Result<_, _>>()?;

    let mut keys = 0_u32;
    for (_, &cell) in index
        .keys_and_items
        .iter()
        .enumerate()
        .filter(|&(key_or_item, _)| keys_and_items.contains(key_or_item))
    {
        match world.stage.tile(cell).feature {
            Some(Feature::Item(item) | Feature::ItemBlock(item)) => items.set(item, true),
            _ => keys += 1,
        }
    }
    let keys = (keys.checked_sub(opened.count()))
        .ok_or_else(|| RestoreError::damaged("more doors are open than keys were taken"))?;
    let progress = Progress { keys_and_items, opened, keys, items, checkpoint };
    Ok(State { player, status, respawn_in, clock, progress, stomped, coins, values, facing })
}

fn read_player(line: &mut Reader<'_>) -> Result<Player, RestoreError> {
    let [place, speed, touch] = ["the player's place", "the player's speed", "a contact"];
    let [jump, dash] = ["the jump", "the dash"];
    Ok(Player {
        x: line.take(place)?,
        y: line.take(place)?,
        vx: line.take(speed)?,
        vy: line.take(speed)?,
        climbing: line.flag(touch)?,
        heading: line.take("the player's way")?,
        senses: Senses {
            footing: match line.pick(touch, &SURFACES)? {
                Some(surface) => Some(Footing { surface, thin: line.flag(touch)? }),
                None => None,
            },
            water: line.pick(touch, &WATERS)?,
            at_ladder: line.flag(touch)?,
            over_ladder: line.flag(touch)?,
            wall_left: line.flag(touch)?,
            wall_right: line.flag(touch)?,
            carry: line.take(speed)?,
            throw: line.take(speed)?,
        },
        jump: JumpState {
            coyote: line.take(jump)?,
            buffer: line.take(jump)?,
            air_jumps_used: line.take(jump)?,
            held: line.flag(jump)?,
            cuttable: line.flag(jump)?,
            rising: line.take(jump)?,
            kick: line.take(jump)?,
        },
        dash: DashState {
            left: line.take(dash)?,
            used: line.take(dash)?,
            held: line.flag(dash)?,
            x: line.take(dash)?,
            y: line.take(dash)?,
        },
        guard: false,
    })
}

/// Items that were given, and not found in the stage.
pub fn read_items(line: &mut Reader<'_>) -> Result<Items, RestoreError> {
    let (bits, mut items) = (line.take::<u8>("an item")?, Items::default());
    (0..).zip(ITEMS).filter(|(bit, _)| bits >> bit & 1 == 1).for_each(|(_, item)| items.give(item));
    (bits_of(|item| items.has(item)) == bits)
        .then_some(items)
        .ok_or_else(|| out_of_range("an item"))
}

fn read_marks(line: &mut Reader<'_>, what: &str, count: usize) -> Result<Marks, RestoreError> {
    let mut marks = Marks::with_room_for(count);
    for first in (0..count.max(1)).step_by(64) {
        let word: u64 = line.take(what)?;
        for mark in (first..first + 64).filter(|mark| word >> (mark % 64) & 1 == 1) {
            if mark >= count {
                return Err(out_of_range(what));
            }
            marks.insert(mark);
        }
    }
    Ok(marks)
}
