//! Runs the `tilehop` binary as its users do.

mod assumes;
mod calls;
mod compare;
mod editors;
mod games;
mod init;
mod levels;
mod margin;
mod omissions;
mod project;
mod repair;
mod report;
mod rules;
mod single;
mod skips;
mod validate;
mod watch;
