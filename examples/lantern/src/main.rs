//! Lantern: three rooms, with rules and art of its own. Arrows move, Space jumps and X shoots.
//!
//! With no argument it plays. `edit LEVEL` reloads and proves a level at each save, and anything
//! else is a command of `tilehop`, such as `validate LEVEL --out report`. For a browser, build it
//! with `cargo xtask web --game examples/lantern`.

mod face;
mod rules;

use tilehop_core::{Look, World};
use tilehop_formats::{Loader, embed};
use tilehop_runtime::Play;

fn level() -> anyhow::Result<(World, Look)> {
    let files = embed!("../assets", ["caves.tmx", "art.png", "legend.toml"]);
    let loader = Loader::default().with_art(true).with_files(files);
    Ok(loader.load("caves.tmx")?.into_world_and_look()?)
}

fn game() -> anyhow::Result<Play<rules::Game>> {
    let (world, look) = level()?;
    Ok(face::play(rules::game(world), &look))
}

fn main() -> anyhow::Result<std::process::ExitCode> {
    #[cfg(target_family = "wasm")]
    tilehop_web::run(game()?)?;
    #[cfg(not(target_family = "wasm"))]
    {
        let mode = tilehop_core::seam::WindowMode::Scaled(4);
        let window = || tilehop_minifb::Window::open("Lantern", face::FRAME, mode);
        match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
            [] => game()?.run(&mut window()?)?,
            [word, path] if word == "edit" => {
                tilehop_game::Workshop::open(path, Default::default(), rules::game, face::play)?
                    .run(&mut window()?)?;
            }
            _ => {
                let matches = tilehop_cli::command().get_matches();
                return Ok(tilehop_cli::main_with_rules(&matches, rules::game));
            }
        }
    }
    Ok(std::process::ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use tilehop_core::{Cell, Simulation, Status, Tile, World};
    use tilehop_solver::{Budget, Check, Finding, Options, Report, Verdict, validate_rules};

    use crate::rules::{Game, Lantern, game};

    fn caves() -> World {
        super::level().unwrap().0
    }

    fn prove(game: &Game) -> Report {
        validate_rules(game, &Options::new(Budget::work(500_000_000)))
    }

    #[test]
    fn it_can_be_finished_and_no_trap_is_found() {
        let game = game(caves());
        let Report { verdict: Verdict::Finishable(run), findings, checks, .. } = prove(&game)
        else {
            panic!("it cannot be finished");
        };
        let end = game.play(&run);
        assert!(end.engine.status() == Status::Won && end.actors.has_feather);
        assert_eq!((findings, checks.soft_locks), (vec![], Check::Searched));
    }

    #[test]
    fn it_cannot_be_finished_without_the_feather() {
        let report =
            validate_rules(&caves().with_rules(Lantern { feather: None }), &Options::default());
        let Verdict::Impossible { closest, .. } = report.verdict else { panic!("{report:?}") };
        assert!((24..38).contains(&closest.column), "the chasm is not what bars the way");
    }

    #[test]
    fn a_floor_in_the_chasm_is_a_trap() {
        let (world, chasm) = (caves(), 24..37);
        let mut stage = world.stage().to_builder();
        chasm.clone().for_each(|column| _ = stage.tile(Cell::new(column, 11), Tile::SOLID));
        let report =
            prove(&game(World::new(stage.build().unwrap(), world.tuning().clone()).unwrap()));
        let [Finding::SoftLock { cell, .. }] = report.findings[..] else { panic!("{report:?}") };
        assert!(chasm.contains(&cell.column) && cell.row == 10);
    }
}
