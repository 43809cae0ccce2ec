//! Reads Tilehop levels, tunings and replays: text, CSV, Tiled and LDtk.
