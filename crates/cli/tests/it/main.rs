//! Runs the `tilehop` binary as its users do.

mod calls;
mod compare;
mod levels;
mod margin;
mod omissions;
mod project;
mod report;
mod rules;
mod single;
mod validate;
mod watch;
