//! Proofs under a game's own rules.

use tilehop_core::{
    Buttons, Cell, Checksum, Event, Platform, Point, Rules, Script, Simulation, StageBuilder,
    Status, TILE, Tuning, Turn, World,
};
use tilehop_solver::{
    Budget, Finding, NoRun, Options, Reason, Report, Verdict, try_find_run, validate_rules,
};

use crate::{AMPLE, world};

/// Rules that are one function, called after the move, with one number to keep.
struct Update<F>(F);

impl<F: Fn(&mut u8, &mut Turn<'_>)> Rules for Update<F> {
    type Actors = u8;

    fn spawn(&self, _: &World) -> u8 {
        0
    }

    fn update(&self, kept: &mut u8, turn: &mut Turn<'_>) {
        self.0(kept, turn);
    }

    fn checksum(&self, kept: &u8, sum: &mut Checksum) {
        sum.write(*kept);
    }
}

/// A winning run is played to be sure.
fn report(drawing: &str, budget: Budget, update: impl Fn(&mut u8, &mut Turn<'_>)) -> Report {
    let game = world(drawing).with_rules(Update(update));
    let report = validate_rules(&game, &Options::new(budget));
    if let Verdict::Finishable(run) = &report.verdict {
        assert_eq!(game.play(run).engine.status(), Status::Won);
    }
    report
}

const CLIFF: &str = "
    ....G
    ...##
    ...##
    ...##
    ...##
    ...##
    ...##
    P..##
    #####
";

const WALLED: &str = "P.#G\n####";

#[test]
fn a_run_presses_each_button_that_only_the_rules_read() {
    for button in [Buttons::ACTION1, Buttons::ACTION4, Buttons::ACTION2 | Buttons::ACTION3] {
        let asks: [fn(&Turn<'_>, Buttons) -> bool; 2] =
            [|turn, it| turn.holds(it), |turn, it| turn.buttons().contains(it)];
        for ask in asks {
            let game = world(CLIFF).with_rules(Update(|_: &mut u8, turn: &mut Turn<'_>| {
                if turn.is_grounded() && ask(turn, button) {
                    turn.launch(TILE * 5 / 8);
                }
            }));
            let run = try_find_run(&game, &game.start(), &AMPLE).unwrap();
            assert!(run.iter().any(|held| held.contains(button)));
            assert_eq!(game.play(&run).engine.status(), Status::Won);
        }
    }
}

#[test]
fn a_search_says_why_it_has_no_run() {
    let why = |drawing, budget| {
        let game = world(drawing).with_rules(());
        try_find_run(&game, &game.start(), &budget).unwrap_err()
    };
    assert_eq!(why(CLIFF, Budget::work(100)), NoRun::Stopped(Reason::OutOfWork));
    assert_eq!(why(WALLED, AMPLE), NoRun::NothingLeft);
}

#[test]
fn a_win_at_one_position_and_speed_is_never_called_impossible() {
    let drawing = "......#.\n......#.\nP.....#G\n########";
    for seed in 0..6 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let moves = [Buttons::RIGHT, Buttons::RIGHT | Buttons::JUMP, Buttons::LEFT, Buttons::NONE];
        let script = (0..7).fold(Script::new(), |script, _| {
            script.then(rng.u32(1..9), moves[rng.usize(..moves.len())])
        });
        let wanted = *world(drawing).play(&script).player();
        let Report { verdict, .. } = report(drawing, Budget::work(3_000_000), |_, turn| {
            let rect = turn.player_rect();
            if (rect.x, rect.y) == (wanted.x, wanted.y)
                && (turn.speed_x(), turn.speed_y()) == (wanted.vx, wanted.vy)
            {
                turn.win();
            }
        });
        assert!(matches!(verdict, Verdict::Finishable(_) | Verdict::Undecided(_)), "seed {seed}");
    }
}

#[test]
fn a_broad_question_is_named_with_its_place_and_the_proof_still_holds() {
    let names = |update: fn(&mut u8, &mut Turn<'_>)| {
        let report = report(WALLED, AMPLE, update);
        assert!(matches!(report.verdict, Verdict::Impossible { .. }), "{:?}", report.verdict);
        assert!(report.broad_questions.iter().all(|it| it.place.unwrap().0 == file!()));
        report.broad_questions.iter().map(|it| it.name).collect::<Vec<_>>()
    };
    assert_eq!(names(|kept, turn| *kept = turn.is_grounded().into()), [""; 0]);
    assert_eq!(
        names(|kept, turn| *kept = (turn.player_rect().x > 9).into()),
        ["Turn::player_rect"]
    );
    assert_eq!(names(|kept, turn| *kept = turn.state().coins() as u8), ["Turn::state"]);
    assert_eq!(
        names(|kept, turn| *kept = turn.events().contains(&Event::Sprang).into()),
        ["Turn::events"]
    );
}

#[test]
fn a_pickup_is_lost_or_not_by_the_rules() {
    let drawing = "PG.#o\n#####";
    let findings = report(drawing, AMPLE, |_, _| {}).findings;
    assert!(matches!(findings[..], [Finding::UnreachablePickup { cell, .. }] if cell.column == 4));
    let blink = report(drawing, AMPLE, |_, turn| {
        if turn.holds(Buttons::ACTION1) {
            turn.teleport(tilehop_core::Point::new(4 * TILE, 0));
        }
        // Dying is the way back.
        if turn.coins() == 1 && turn.touches(Cell::new(4, 0).rect()) {
            turn.kill();
        }
    });
    assert_eq!(blink.findings, []);
}

#[test]
fn a_trap_that_only_the_rules_make_is_found() {
    // The one charge is needed at the foot of the cliff, and can be wasted anywhere.
    let foot = Cell::new(2, 7).rect();
    let report = report(CLIFF, AMPLE, |spent, turn| {
        if *spent == 0 && turn.is_grounded() && turn.holds(Buttons::ACTION1) {
            *spent = 1;
            if turn.touches(foot) {
                turn.launch(TILE * 5 / 8);
            }
        }
    });
    assert!(matches!(report.verdict, Verdict::Finishable(_)));
    assert!(matches!(report.findings[..], [Finding::SoftLock { .. }, ..]), "{:?}", report.findings);
}

#[test]
fn a_launch_outlasts_water_if_a_platform_pushes_the_player_into_a_teleporter() {
    // The goal is two launches above the teleporter, and only the water gives a second.
    let drawing = format!("...#G\n{}.~.#.\n.P.#.\n#####", "####.\n".repeat(20));
    let mut pusher = Platform::new(Cell::new(0, 21).rect(), [Point::new(TILE, 0)]);
    (pusher.speed, pusher.pause) = (Some(30.0), 0.1);
    let mut builder = StageBuilder::from_text(&drawing);
    for column in [2, 4] {
        builder.thing(Cell::new(column, 21), "teleport".parse().unwrap());
    }
    builder.platform(pusher);
    let world = World::new(builder.build().unwrap(), Tuning::default()).unwrap();
    let game = world.with_rules(Update(|spent: &mut u8, turn: &mut Turn<'_>| {
        if turn.is_swimming() {
            *spent = 0;
        } else if turn.holds(Buttons::ACTION1) && std::mem::replace(spent, 1) == 0 {
            turn.launch(TILE * 5 / 8);
        }
    }));
    let run = Script::new().then(4, Buttons::NONE).then(1, Buttons::ACTION1);
    let run = run.then(38, Buttons::NONE).then(60, Buttons::ACTION1);
    assert_eq!(game.play(&run).engine.status(), Status::Won);
    let verdict = validate_rules(&game, &Options::new(Budget::work(20_000)).quick(true)).verdict;
    assert!(!matches!(verdict, Verdict::Impossible { .. }));
}
