//! Tilehop's art, embedded.
