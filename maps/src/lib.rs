//! Tilehop's levels, embedded.
