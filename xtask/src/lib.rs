//! The tilehop command, and the chores of this repository.
