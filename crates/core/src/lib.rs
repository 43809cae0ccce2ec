//! Stages, tiles and exact platformer physics, with no files, clock or window.
