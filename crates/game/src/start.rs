//! From a command line to a running game.

use crate::args::Args;
use crate::bindings::Device;
use crate::campaign::Campaign;
use crate::game::Scene;
use crate::notices::{Notices, Tone, Topic, printable};
use crate::play::Play;
use crate::save::{Store, usual_folder};
use crate::screens::Title;
use crate::shared::Shared;
use crate::style::TILE_PIXELS;
use crate::tape::Recorder;
use crate::workshop::Source;
use crate::{Error, Game, Host};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::path::Path;
use std::sync::Arc;
use tilehop_core::seam::{App, Frontend, FrontendError, WindowMode};
use tilehop_core::{Script, World};
use tilehop_formats::Replay;
use tilehop_runtime::{Art, Mixer};

/// Plays the game that this process's command line asks for, in the frontend that `open` makes
/// from a title, the frame's size and a mode. Messages also go to standard error.
///
/// Like any clap program, it exits the process for `--help`, `--version` and unknown flags.
///
/// # Errors
/// If a file on the command line is unusable, or the frontend fails.
pub fn launch<F: Frontend>(
    host: Host,
    open: impl FnOnce(&str, (u32, u32), WindowMode) -> Result<F, FrontendError>,
) -> Result<(), Error> {
    let args = Args::read(host, std::env::args_os().skip(1)).unwrap_or_else(|error| error.exit());
    let title = match args.file.as_deref().and_then(Path::file_name) {
        Some(name) => format!("Tilehop - {}", name.display()),
        None => "Tilehop".to_owned(),
    };
    let mut game = start(host, args)?;
    game.shared.notices.start_echo();
    // Ctrl-C ends the game in good order, with its recording written; a second one ends it at once.
    for signal in [SIGINT, SIGTERM] {
        let quit = || Arc::clone(&game.quit);
        let _ = signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, quit());
        let _ = signal_hook::flag::register(signal, quit());
    }
    let mut frontend = open(&title, game.frame_size(), game.shared.window_mode())?;
    let played = tilehop_runtime::run(&mut game, &mut frontend);
    game.finish()?;
    Ok(played?)
}

pub(crate) fn start(host: Host, args: Args) -> Result<Game, Error> {
    let art = match &args.assets {
        Some(folder) => Art::load(folder, TILE_PIXELS).map_err(Error::bad_call)?,
        None => Art::builtin(),
    };
    let folder = args.file.as_deref().filter(|path| path.is_dir());
    let (mut notices, mut source) = (Notices::default(), None);
    let campaign = match (folder, &args.file) {
        (Some(_), _) if args.replay.is_some() => {
            return Err(Error::bad_call("--replay is of one level; name its file, not a folder"));
        }
        (Some(folder), _) => {
            let (rows, left_out) = crate::folder::read(folder, &args.loading)?;
            if !left_out.is_empty() {
                notices.post(
                    Topic::Level,
                    Tone::Warning,
                    &format!("Left out: {}", left_out.join("\n")),
                );
            }
            Campaign::of(rows, &args.loading)
        }
        (None, Some(file)) => {
            source = Some(Source::open(file.clone(), args.loading.clone())?);
            Campaign::default()
        }
        (None, None) => Campaign::load(&args.loading)?,
    };
    let inputs = source.iter().flat_map(|(source, _)| source.files());
    let inputs = inputs.chain(campaign.files()).chain(&args.replay);
    let recorder = Recorder::new(args.record, inputs)?;
    let mut shared = Shared {
        host,
        art,
        mixer: Mixer::new(),
        store: Store::open(args.save_dir.or_else(usual_folder)),
        notices,
        recorder,
        campaign,
        forced_scale: args.scale,
        device: Device::Keyboard,
        ticks: 0,
    };
    shared.commit();
    let scene = match (source, args.replay) {
        (None, _) => Scene::Page(Box::new(Title::new(&shared))),
        (Some((source, level)), None) => Scene::Play(Play::workshop(level, source, &mut shared)),
        (Some((_, level)), Some(replay)) => {
            let script = read_replay(&replay, &level.world, &mut shared.notices)?;
            Scene::Play(Play::replay(level, script, &mut shared))
        }
    };
    Ok(Game::showing(scene, shared, args.ticks))
}

fn read_replay(path: &Path, world: &World, notices: &mut Notices) -> Result<Script, Error> {
    let replay = Replay::load(path).map_err(Error::bad_call)?;
    let named = |text: String| printable(&format!("{}: {text}", path.display()));
    replay.verify(world).map_err(|error| Error::Replay(named(error.to_string())))?;
    if let Some(warning) = replay.warning() {
        notices.post(Topic::Level, Tone::Warning, &named(warning));
    }
    Ok(replay.script().clone())
}
