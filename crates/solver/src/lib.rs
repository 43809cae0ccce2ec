//! Proves whether a Tilehop level can be finished, and finds its traps.
