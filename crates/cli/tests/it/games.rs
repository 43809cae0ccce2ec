//! Levels of finished games, each of which can be won in its own. They are not in the repository.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tilehop_core::{Buttons, Cell, Feature, Stage, TILE, World};
use tilehop_formats::{Level, Loader, Options, draft_legend, find_levels};

use crate::init::confirmed;
use crate::project::{Project, each, in_process};

type Spot = [i32; 2];

/// Each Tiled level's start and goal cells, which a separate script read from its XML.
const ENDS: &[(&str, u32, Spot, &[Spot])] = &[
    ("fungal-whimsy", 1, [5, 3], &[[48, 8]]),
    ("fungal-whimsy", 2, [14, 45], &[[24, 5]]),
    ("fungal-whimsy", 3, [5, 44], &[[74, 3], [15, 4]]),
    ("jumparound", 1, [3, 33], &[[0, 29], [0, 30]]),
    ("jumparound", 2, [6, 4], &[[47, 20], [47, 21]]),
    ("jumparound", 3, [2, 31], &[[41, 12], [41, 13]]),
    ("phaser-ce-demo", 1, [1, 12], &[[23, 16]]),
    ("phaser-ce-demo", 2, [2, 4], &[[23, 16]]),
];

fn folder(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} names the folder")).into()
}

fn legend(game: &str) -> String {
    format!("{}/tests/legends/{game}.toml", env!("CARGO_MANIFEST_DIR"))
}

fn levels(path: &Path, legend: Option<PathBuf>) -> Vec<Level> {
    let mut options = Options::default();
    options.legend = legend;
    Loader::new(&options).unwrap().load(path).unwrap().levels
}

fn game(name: &str, file: &str) -> Vec<Level> {
    levels(&folder("TILEHOP_GAMES").join(name).join(file), Some(legend(name).into()))
}

fn ends(level: &Level) -> (Spot, Vec<Spot>) {
    let (stage, spot) =
        (level.world.as_ref().unwrap().stage(), |cell: Cell| [cell.column, cell.row]);
    let is_goal = |&(cell, tile): &(Cell, tilehop_core::Tile)| {
        tile.feature == Some(Feature::Goal)
            || stage.thing(cell).is_some_and(|it| it.name() == "goal")
    };
    (spot(stage.start()), stage.tiles().filter(is_goal).map(|it| spot(it.0)).collect())
}

/// No level is faulted, and with a goal that may be wrong it says so.
fn assert_unfaulted(folder: &Path, budget: &str) -> Vec<Value> {
    let mut report = in_process(&["validate", folder.to_str().unwrap(), "--budget", budget]);
    let levels = std::mem::take(report["levels"].as_array_mut().unwrap());
    for level in &levels {
        let codes = each(&level["findings"], "code").to_string();
        let is_faulted = ["goal-unreachable", "soft-lock", "pickup-unreachable"]
            .iter()
            .any(|it| codes.contains(it));
        let has_guess =
            each(&level["assumes"], "kind").as_array().unwrap().iter().any(|it| it != "tuning");
        assert!(!(is_faulted && has_guess), "{level}");
    }
    levels
}

#[test]
#[ignore = "needs the corpus"]
fn no_level_of_the_corpus_is_faulted_on_a_guess() {
    assert!(assert_unfaulted(&folder("TILEHOP_CORPUS"), "0.5").len() > 60);
}

#[test]
#[ignore = "needs the games"]
fn real_games_with_no_legend_are_not_impossible_and_own_up_to_a_guessed_goal() {
    let levels = assert_unfaulted(&folder("TILEHOP_GAMES"), "0.5");
    assert_eq!(levels.len(), 28);
    for level in levels {
        assert_ne!(level["verdict"], "impossible", "{level}");
        let is_at_a_door =
            level["level"] == "Lab" || level["file"].as_str().unwrap().contains("phaser");
        let says_so = each(&level["assumes"], "kind").as_array().unwrap().contains(&json!("goal"));
        assert_eq!(is_at_a_door, says_so, "{level}");
    }
}

#[test]
#[ignore = "needs the games"]
fn real_games_can_be_finished_with_one_short_legend() {
    let games = [
        ("jumparound", 3),
        ("ld48", 9),
        ("phaser-ce-demo", 2),
        ("fungal-whimsy", 3),
        ("nuclear-blaze", 8),
        ("quintus", 0),
    ];
    for (name, with_goals) in games {
        assert!(std::fs::read_to_string(legend(name)).unwrap().lines().count() <= 30);
        let path = folder("TILEHOP_GAMES").join(name);
        let words = [
            "validate",
            path.to_str().unwrap(),
            "--legend",
            &legend(name),
            "--quick",
            "--budget",
            "200",
        ];
        let report = in_process(&words);
        let levels = report["levels"].as_array().unwrap();
        assert_eq!(
            levels.iter().filter(|it| it["verdict"] == "finishable").count(),
            with_goals,
            "{report}"
        );
        for level in levels {
            assert!(level["verdict"] == "finishable" || level["verdict"] == "no-goal", "{level}");
            assert!(
                level["assumes"].as_array().unwrap().iter().all(|it| it["kind"] == "tuning"),
                "{level}"
            );
        }
    }
}

#[test]
#[ignore = "needs the games"]
fn real_games_start_and_end_where_their_files_say() {
    for &(name, number, start, goals) in ENDS {
        let level = game(name, &format!("assets/levels/level{number}.tmx")).remove(0);
        assert_eq!(ends(&level), (start, goals.to_vec()), "{name} {number}");
    }
    // LDtk writes each entity's cell itself, in a field that our reader does not use.
    for (name, file, marks) in [
        ("ld48", "assets/levels.ldtk", ["Start", "End"]),
        ("nuclear-blaze", "res/levels/world.ldtk", ["Hero", "Exit"]),
    ] {
        let path = folder("TILEHOP_GAMES").join(name).join(file);
        let read =
            |path: &Path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
        for (theirs, ours) in read(&path)["levels"].as_array().unwrap().iter().zip(game(name, file))
        {
            let apart = theirs["externalRelPath"].as_str().map(|it| read(&path.with_file_name(it)));
            let entities =
                apart.as_ref().unwrap_or(theirs)["layerInstances"][0]["entityInstances"].clone();
            let [start, goal] = marks.map(|mark| {
                let entity =
                    entities.as_array().unwrap().iter().find(|it| it["__identifier"] == mark)?;
                serde_json::from_value::<Spot>(entity["__grid"].clone()).ok()
            });
            let (our_start, our_goals) = ends(&ours);
            assert_eq!(Some(our_start), start, "{:?}", ours.name);
            assert!(
                goal.map_or(our_goals.is_empty(), |it| our_goals.contains(&it)),
                "{:?}: {goal:?}, {our_goals:?}",
                ours.name
            );
        }
    }
}

#[test]
#[ignore = "needs the games"]
fn real_games_keep_their_stages_and_lose_their_guesses_when_a_drafted_legend_is_confirmed() {
    for name in ["jumparound", "ld48", "phaser-ce-demo", "fungal-whimsy", "quintus"] {
        let path = folder("TILEHOP_GAMES").join(name);
        let project = Project::new(&[("legend.toml", &confirmed(&draft_legend(&path).unwrap()))]);
        // The one whose tiles mean one thing in one layer, and another in the next, is left out.
        for file in find_levels(&path)
            .unwrap()
            .iter()
            .filter(|it| !it.ends_with("jumparound/assets/levels/level3.tmx"))
        {
            for (before, after) in
                levels(file, None).iter().zip(levels(file, Some(project.path("legend.toml"))))
            {
                assert_eq!(before.grid(), after.grid(), "{}", file.display());
                // Its coins lie on ladders in a collision layer, which the draft takes for walls.
                let is_walled = file.ends_with("platformer_full/data/level1.tmx");
                let guesses = after.assumes.iter().filter(|it| it.is_guess());
                let kinds: Vec<_> = guesses.map(|it| it.kind.as_str()).collect();
                assert_eq!(kinds, ["shape"][..usize::from(is_walled)], "{:?}", after.assumes);
            }
        }
    }
}

/// Its engine adds gravity and then moves, 60 times a second.
#[test]
fn jumparounds_legend_gives_its_arc_within_a_pixel() {
    let mut options = Options::default();
    (options.legend, options.set) =
        (Some(legend("jumparound").into()), vec!["tile_size=21".into()]);
    let level =
        Loader::new(&options).unwrap().load_text("a.map", "P\n#").unwrap().into_world().unwrap();
    let floor =
        Stage::from_text(&format!("{}P{}\n{}", ".\n".repeat(6), ".".repeat(20), "#".repeat(21)));
    let world = World::new(floor.unwrap(), level.tuning().clone()).unwrap();
    for (speed, pace) in [(150.0, Buttons::NONE), (300.0, Buttons::RUN)] {
        let (mut theirs, mut rise) = (vec![(0.0, 0.0)], 500.0_f64);
        while let Some(&(x, y)) = theirs.last().filter(|last| last.1 >= 0.0) {
            rise = (rise - 1550.0 / 60.0).max(-500.0);
            theirs.push((x + speed / 60.0, y + rise / 60.0));
        }
        let (start, mut state) = (*world.start().player(), world.start());
        for _ in 0..38 {
            world.step(&mut state, Buttons::RIGHT | Buttons::JUMP | pace, &mut |_| {});
            let pixels = |length: i32| f64::from(length) * 21.0 / f64::from(TILE);
            let (x, y) = (pixels(state.player().x - start.x), pixels(start.y - state.player().y));
            let distance = |ends: &[(f64, f64)]| {
                let (dx, dy) = (ends[1].0 - ends[0].0, ends[1].1 - ends[0].1);
                let along = (((x - ends[0].0) * dx + (y - ends[0].1) * dy) / (dx * dx + dy * dy))
                    .clamp(0.0, 1.0);
                (x - ends[0].0 - along * dx).hypot(y - ends[0].1 - along * dy)
            };
            let off = theirs.windows(2).map(distance).fold(f64::MAX, f64::min);
            assert!(off < 1.0, "{off} px off at {x}, {y}");
        }
    }
}
