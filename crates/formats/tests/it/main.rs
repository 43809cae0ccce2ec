//! The readers, through the public API.

mod art;
mod corpus;
mod dialects;
mod editor_things;
mod embedded;
mod folders;
mod inheritance;
mod ldtk;
mod legends;
mod limits;
mod map;
mod mutation;
mod objects;
mod phrases;
mod replays;
mod requirements;
mod saved_by_people;
mod slips;
mod stored;
mod support;
mod things;
mod tiled_doubts;
mod tiled_files;
mod tiled_meaning;
mod tunings;
mod worlds;
