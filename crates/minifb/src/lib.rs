//! Tilehop's minimal window, on minifb.
