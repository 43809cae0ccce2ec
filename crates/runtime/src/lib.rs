//! Tilehop's rasteriser, camera, mixer, wall clock and headless backend.
