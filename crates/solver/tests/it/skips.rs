//! Requirements: for each kind, a level with a skip and a twin with none.

use tilehop_core::{Ability, Status, TILE, Turn, World};
use tilehop_core::{Buttons, Checksum, Event, Jump, Requirement, Rules, Script, Simulation};
use tilehop_levelgen::rich_mashing;
use tilehop_solver::{Check, Finding, Options, Reason, Report, validate, validate_rules};

use crate::{AMPLE, report};

/// A run to a cliff of this height, with the goal on top. `floor` is the row that the player walks in.
fn cliff(header: &str, height: usize, floor: &str, ground: &str) -> String {
    let sky = "............\n".repeat(11 - height);
    let wall = ".........###\n".repeat(height - 1);
    format!("+++\n{header}\n+++\n{sky}...........G\n{wall}{floor}###\n{ground}###\n")
}

fn gap(header: &str, width: usize) -> String {
    let (sky, pit) = (format!("{}\n", ".".repeat(width + 6)).repeat(7), ".".repeat(width));
    format!("+++\n{header}\n+++\n{sky}P..{pit}..G\n###{pit}###\n")
}

/// Each: the requirement, the level with a skip, and its twin.
fn twins() -> Vec<(&'static str, [String; 2])> {
    let (walk, ground) = ("P........", "#########");
    let cliffs = |header, heights: [usize; 2], floor, ground| {
        heights.map(|it| cliff(header, it, floor, ground))
    };
    let ferry = "[[platform]]\npath = [[3, 8], [9, 8]]\nwidth = 2";
    let lift = "[[platform]]\npath = [[6, 11.5], [6, 8]]\none_way = true";
    let with_shaft = |height, symbol| {
        let rows = cliff("", height, walk, ground)
            .replace(".........###", &format!("........{symbol}###"));
        rows.replace(walk, &format!("P.......{symbol}"))
    };
    let keyed = |wall| format!("+++\n+++\n....{wall}..\n....{wall}..\n....#..\nK.P.D.G\n#######\n");
    let switched = |top| {
        let legend = "[legend]\ns = 'switch id=a'\na = 'gate id=a'";
        format!("+++\n{legend}\n+++\n....{top}..\n....{top}..\n....#..\ns.P.a.G\n#######\n")
    };
    let tunnel = |roof| format!("+++\n+++\n.......\n.......\n..{roof}..\nP..C..G\n#######\n");
    let posts = |flag| {
        format!("+++\n[legend]\nc = 'checkpoint {flag}'\n+++\n.......\n.......\nP..c..G\n#######\n")
    };
    let exits = |wall| format!("+++\n+++\n.{wall}...\n.{wall}...\nG#P.G\n#####\n");
    let warps = |wall| {
        format!(
            "+++\n[legend]\nt = 'teleport id=a'\n+++\n....{wall}..\n....{wall}..\nP.t.#tG\n#######\n"
        )
    };
    vec![
        ("touch = [2, 2]", ['.', '#'].map(warps)),
        ("use = 'dash'", [7, 10].map(|it| gap("[tuning]\ndashes = 1", it))),
        ("use = 'wall-jump'", cliffs("[tuning]\nwall_jump = true", [4, 6], walk, ground)),
        ("use = 'air-jump'", cliffs("[tuning]\nair_jumps = 1", [4, 6], walk, ground)),
        ("use = 'stomp'", cliffs("", [4, 5], "P.....E..", ground)),
        ("use = 'spring'", cliffs("", [4, 7], walk, "#######S#")),
        ("use = 'platform'", cliffs(lift, [4, 6], walk, ground)),
        ("use = 'platform'", [7, 11].map(|it| gap(ferry, it))),
        ("use = 'ladder'", [4, 6].map(|it| with_shaft(it, 'H'))),
        ("use = 'swim'", [4, 6].map(|it| with_shaft(it, '~'))),
        ("touch = [0, 3]", ['.', '#'].map(keyed)),
        ("touch = [0, 3]", ['.', '#'].map(switched)),
        ("touch = [3, 3]", [tunnel("###"), tunnel("###").replacen(".......", "...#...", 2)]),
        ("touch = [3, 2]", ["", "column"].map(posts)),
        ("touch = [4, 2]", ['.', '#'].map(exits)),
        ("touch = [5, 0, 2, 6]", [2, 7].map(|it| gap("", it))),
    ]
}

fn requiring(requirement: &str, map: &str) -> World {
    let (header, grid) = map.rsplit_once("+++").unwrap();
    tilehop_formats::parse(&format!("{header}\n[[require]]\n{requirement}\n+++{grid}")).unwrap()
}

/// Whether the run wins without meeting the requirement, judged apart from the solver.
fn skips<S: Simulation>(game: &S, script: &Script) -> bool {
    let (world, mut state, mut is_met) = (game.world(), game.start(), false);
    let requirement = world.stage().requirements()[0];
    for buttons in script.iter() {
        let mut events = Vec::new();
        game.step(&mut state, buttons, &mut |event| events.push(event));
        let (state, body) = (state.as_ref(), world.player_rect(state.as_ref()));
        let has = |event| events.contains(&event);
        is_met |= match requirement {
            Requirement::Touch(zone) => {
                let is_set_off = |cell| {
                    has(Event::Key(cell))
                        || has(Event::Checkpoint(cell))
                        || has(Event::Switched(cell))
                        || (world.stage().thing(cell).is_some_and(|it| it.name() == "teleport")
                            && events.iter().any(|it| matches!(it, Event::Teleported(_))))
                };
                zone.overlaps(body) || zone.cells().any(is_set_off)
            }
            Requirement::Use(Ability::Dash) => has(Event::Dashed),
            Requirement::Use(Ability::WallJump) => has(Event::Jumped(Jump::Wall)),
            Requirement::Use(Ability::AirJump) => has(Event::Jumped(Jump::Air)),
            Requirement::Use(Ability::Stomp) => has(Event::Stomped(0)),
            Requirement::Use(Ability::Spring) => has(Event::Sprang),
            Requirement::Use(Ability::Ladder) => has(Event::GrabbedLadder),
            Requirement::Use(Ability::Swim) => state.player().is_swimming(),
            Requirement::Use(Ability::Platform) => {
                let is_under = |deck: tilehop_core::Rect| {
                    deck.y == body.bottom() && deck.overlaps(body.shifted(0, 1))
                };
                has(Event::Carried)
                    || (state.player().is_grounded() && world.platforms(state).any(is_under))
            }
            _ => buttons.contains(Buttons::ACTION1),
        };
        if state.status() == Status::Won {
            return !is_met;
        }
    }
    false
}

fn assert_settled<S: Simulation>(game: &S, report: &Report, has_skip: bool, name: &str) {
    assert!(matches!(report.verdict, tilehop_solver::Verdict::Finishable(_)), "{name}");
    assert_eq!(report.checks.requirements, Check::Complete, "{name}");
    let runs: Vec<&Script> = (report.findings.iter())
        .filter_map(|it| if let Finding::Skip { script, .. } = it { Some(script) } else { None })
        .collect();
    assert_eq!(runs.len(), usize::from(has_skip), "{name}");
    assert!(runs.iter().all(|run| skips(game, run)), "{name}");
}

#[test]
fn each_kind_has_a_skip_in_one_level_and_none_in_its_twin() {
    for (requirement, maps) in twins() {
        for (map, has_skip) in maps.iter().zip([true, false]) {
            let (world, name) = (requiring(requirement, map), format!("{requirement}\n{map}"));
            assert_settled(&world, &report(&world), has_skip, &name);
            let is_skipped = || (0..150).any(|seed| skips(&world, &rich_mashing(seed, 1_200)));
            assert!(has_skip || !is_skipped(), "random play skips {name}");
        }
    }
}

#[test]
fn each_kind_is_settled_alike_under_rules_that_change_nothing() {
    for (requirement, maps) in twins() {
        for (map, has_skip) in maps.iter().zip([true, false]) {
            let game = requiring(requirement, map).with_rules(());
            let report = validate_rules(&game, &Options::new(AMPLE));
            assert_settled(&game, &report, has_skip, &format!("{requirement}\n{map}"));
        }
    }
}

struct Rocket;

impl Rules for Rocket {
    type Actors = ();

    fn spawn(&self, _: &World) {}

    fn steer(&self, (): &mut (), turn: &mut Turn<'_>) {
        if turn.is_grounded() && turn.holds(Buttons::ACTION1) {
            turn.launch(TILE / 2);
        }
    }

    fn checksum(&self, (): &(), _: &mut Checksum) {}
}

#[test]
fn a_games_own_ability_can_be_required_and_can_make_a_skip() {
    for (requirement, height, has_skip) in
        [("use = 'action1'", 4, true), ("use = 'action1'", 6, false), ("use = 'spring'", 6, true)]
    {
        let ground = if requirement.contains("spring") { "#######S#" } else { "#########" };
        let game =
            requiring(requirement, &cliff("", height, "P........", ground)).with_rules(Rocket);
        assert_settled(&game, &validate_rules(&game, &Options::new(AMPLE)), has_skip, requirement);
    }
}

#[test]
fn no_skip_is_proved_absent_while_something_is_not_modelled() {
    let level = |height| {
        requiring(
            "use = 'spring'",
            &cliff("not_modelled = 'a rope'", height, "P........", "#######S#"),
        )
    };
    let open = report(&level(7));
    assert_eq!(open.checks.requirements, Check::Incomplete);
    assert_eq!(open.incomplete, Some(Reason::NotModelled("a rope".into())));
    assert_settled(&level(4), &report(&level(4)), true, "a skip is a real run");
}

#[test]
fn an_idle_player_who_soon_dies_is_reported_if_that_is_asked_for() {
    let deadly = |drawing: &str, wanted| {
        let report = validate(&crate::world(drawing), &Options::new(AMPLE).deadly_spawns(wanted));
        let found = report.findings.iter().filter(|it| it.code() == "deadly-spawn");
        found.map(|it| (it.cell().column, it.cell().row)).collect::<Vec<_>>()
    };
    let over_pits = ".P...C....\n..........\n.........G\n#.###.####";
    assert_eq!(deadly(over_pits, true), [(1, 0), (5, 0)]);
    assert_eq!(deadly(over_pits, false), []);
    assert_eq!(deadly("........\n........\nP.E...CG\n########", true), [(0, 2)]);
    assert_eq!(
        deadly("...............\n...............\nP............EG\n###############", true),
        []
    );
    assert_eq!(deadly("P.G#.C\n####..", true), [], "nobody gets to that checkpoint");
}
