//! What a step reports. Sound and particles follow these; nothing feeds back.

use crate::{Cell, Hit, Item, Units};

/// Something that happened during a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// A press of jump launched the player.
    Jumped(Jump),
    /// The player came to ground, at this downward speed.
    Landed(Units),
    /// A wall or a ceiling stopped the player. It repeats while they push.
    Hit(Hit),
    /// The player dropped through a one-way platform.
    Dropped,
    /// A spring threw the player.
    Sprang,
    /// The player took hold of a ladder.
    GrabbedLadder,
    /// The player is sliding down a wall. It repeats each tick.
    WallSliding,
    /// The player is changing speed on ice. It repeats each tick.
    Skidding,
    /// A moving platform or a conveyor carried or pushed the player. It repeats each tick.
    Carried,
    /// The player went into water.
    EnteredWater,
    /// The player came out of water.
    LeftWater,
    /// A block that still held something was bumped. A coin or an item follows.
    Bumped(Cell),
    /// A coin was collected, loose or from a block.
    Coin(Cell),
    /// A key was collected.
    Key(Cell),
    /// An item was collected, loose or from a block.
    Item(Item, Cell),
    /// A key opened the door that has this cell.
    DoorOpened(Cell),
    /// This became the place to respawn.
    Checkpoint(Cell),
    /// The player stomped the walker with this [`id`](crate::Walker::id), or the flyer with this
    /// [`enemy`](crate::Hazard::enemy).
    Stomped(usize),
    /// The player died.
    Died(Death),
    /// The player is back at the checkpoint or the start.
    Respawned,
    /// The player won.
    Won,
    /// Sent by your own [`Rules`](crate::Rules).
    Custom(u32),
    /// A dash began.
    Dashed,
    /// The player lost health, and lives.
    Hurt(Death),
    /// A teleporter put the player in this cell.
    Teleported(Cell),
    /// The player entered the switch that has this cell.
    Switched(Cell),
    /// The gate or the block that has this cell stopped being solid.
    Opened(Cell),
    /// It is solid again, or will be once the player is out of it.
    Closed(Cell),
    /// A crumbling block was stood on.
    Cracked(Cell),
    /// A breakable block was broken.
    Broke(Cell),
    /// A refill was taken.
    Refilled(Cell),
    /// The lift that was waiting in this cell was stood on.
    LiftStarted(Cell),
    /// The thing in this cell sent out a hazard, within 16 tiles of the player.
    Fired(Cell),
    /// This would have hurt the player, but a hook had [protected](crate::Turn::protect) them.
    Warded(Death),
}

/// What the player jumped from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Jump {
    /// The ground, a ladder or the surface of water; or the air, within coyote time.
    Ground,
    /// The air.
    Air,
    /// A wall.
    Wall,
    /// Under water.
    Stroke,
}

/// What hurt or killed the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Death {
    /// Falling out of the stage.
    Fell,
    /// Spikes.
    Spikes,
    /// An enemy that could have been stomped.
    Enemy,
    /// A solid platform, against something else.
    Crushed,
    /// Your own [`Rules`](crate::Rules).
    Custom,
    /// A saw, a shot or the like.
    Hazard,
}
