//! From a command line to a running game.

use crate::args::Args;
use crate::bindings::Device;
use crate::campaign::Campaign;
use crate::game::Scene;
use crate::notices::{Notices, Tone, Topic, printable_lines};
use crate::play::Play;
use crate::save::Store;
use crate::screens::Title;
use crate::shared::Shared;
use crate::storage::{Folder, Storage};
use crate::style::TILE_PIXELS;
use crate::tape::Recorder;
use crate::workshop::Source;
use crate::{Error, Game, Host};
use std::ffi::OsString;
use std::path::Path;
use tilehop_core::seam::{App, Frontend, FrontendError, WindowMode};
use tilehop_core::{Script, World};
use tilehop_formats::{Files, Options, Replay};
use tilehop_runtime::{Art, Mixer, Pose};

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
    #[cfg(not(target_family = "wasm"))]
    quit_on_signals(&game);
    let mut frontend = open(&title, game.frame_size(), game.shared.window_mode())?;
    let played = tilehop_runtime::run(&mut game, &mut frontend);
    game.finish()?;
    Ok(played?)
}

/// The game's icon, as a window's `with_icon` takes it: its side, and each pixel as `0xAARRGGBB`.
pub fn icon() -> (u8, impl Fn(u32, u32) -> u32) {
    let player = Art::builtin().player(Pose::Idle, 0).clone();
    (player.width() as u8, move |x, y| player.pixel(x, y))
}

/// Ctrl-C ends the game in good order, with its recording written; a second one ends it at once.
#[cfg(not(target_family = "wasm"))]
fn quit_on_signals(game: &Game) {
    use signal_hook::consts::{SIGINT, SIGTERM};
    for signal in [SIGINT, SIGTERM] {
        let quit = || std::sync::Arc::clone(&game.quit);
        let _ = signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, quit());
        let _ = signal_hook::flag::register(signal, quit());
    }
}

impl Game {
    /// The game that these command-line arguments ask for, without the program's name.
    ///
    /// # Errors
    /// If an argument is wrong, or a file that it names is unusable.
    pub fn new(
        host: Host,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Self, Error> {
        start(host, Args::read(host, arguments).map_err(Error::bad_call)?)
    }

    /// The game for a host with no command line and no disk, such as a browser. `levels` is a
    /// folder, and the files that it is among; without it the built-in campaign is played.
    ///
    /// # Errors
    /// If no level in that folder can be played.
    pub fn hosted(
        host: Host,
        storage: impl Storage + 'static,
        art: Art,
        levels: Option<(&Path, Files)>,
    ) -> Result<Self, Error> {
        let (mut notices, options) = (Notices::default(), Options::default());
        let campaign = match levels {
            Some((folder, files)) => {
                Campaign::of(crate::folder::read_files(folder, files, &mut notices)?, &options)
            }
            None => Campaign::load(&options)?,
        };
        let recorder = Recorder::new(None, std::iter::empty())?;
        let shared = open(host, (art, Store::open(storage)), (campaign, notices), recorder);
        Ok(Self::showing(Scene::Page(Box::new(Title::new(&shared))), shared, None))
    }
}

fn open(
    host: Host,
    (art, store): (Art, Store),
    (campaign, notices): (Campaign, Notices),
    recorder: Recorder,
) -> Shared {
    let (mixer, device) = (Mixer::new(), Device::Keyboard);
    let mut shared = Shared {
        host,
        small_art: art.with_tile_size(art.tile_size() / 4),
        art,
        mixer,
        store,
        notices,
        recorder,
        campaign,
        forced_scale: None,
        device,
        ticks: 0,
    };
    shared.commit();
    shared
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
            Campaign::of(crate::folder::read(folder, &args.loading, &mut notices)?, &args.loading)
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
    let store = Store::open(args.save_dir.map_or_else(Folder::usual, |it| Folder(Some(it))));
    let mut shared = open(host, (art, store), (campaign, notices), recorder);
    shared.forced_scale = args.scale;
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
    let named = |text: String| printable_lines(&format!("{}: {text}", path.display()));
    replay.verify(world).map_err(|error| Error::Replay(named(error.to_string())))?;
    if let Some(warning) = replay.warning() {
        notices.post(Topic::Level, Tone::Warning, &named(warning));
    }
    Ok(replay.script().clone())
}
