//! The game that Tilehop ships, for any frontend.
