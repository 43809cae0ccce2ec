//! For each mechanic that can open or bar a way, a level whose verdict turns on it.

use tilehop_core::{Platform, Point, Rect, StageBuilder, TILE, Tuning, World};

use crate::{is_finishable, with_sky, world};

/// Decides the drawing as it is, and with each of `symbols` replaced by `instead`.
#[track_caller]
fn with_and_without(drawing: &str, symbols: &str, instead: &str) -> (bool, bool) {
    let without = drawing.replace(|symbol| symbols.contains(symbol), instead);
    (is_finishable(&world(drawing)), is_finishable(&world(&without)))
}

const OPENS: (bool, bool) = (true, false);
const BARS: (bool, bool) = (false, true);

/// A wall five tiles high, with `foot` as the three cells on the floor before it.
fn wall_after(foot: &str) -> String {
    with_sky(6, &format!("......#.\n......#.\n......#.\n......#.\nP..{foot}#G\n########"))
}

#[test]
fn an_enemy_that_cannot_be_jumped_cannot_be_passed() {
    let corridor = |ceiling: &str| {
        let (hall, ground) = (".".repeat(30), "#".repeat(28));
        let above = format!("{hall}#########...\n").repeat(6);
        world(&format!("{above}{hall}{ceiling}...\nP{hall}...E......G\n{ground}..#########.##"))
    };
    assert!(!is_finishable(&corridor("#########")));
    assert!(is_finishable(&corridor(".........")));
}

#[test]
fn what_lifts_the_player_gets_them_over_a_wall() {
    for (foot, symbols) in [
        ("..=", "="),
        ("../", "/"),
        (".([", "(["),
        ("..H", "H"),
        ("~~~", "~"),
        ("..E", "E"),
        (".J.", "J"),
    ] {
        assert_eq!(with_and_without(&wall_after(foot), symbols, "."), OPENS, "{foot}");
    }
}

#[test]
fn a_spring_throws_higher_than_a_block_lets_one_jump() {
    let drawing = with_sky(4, &format!("{}P.S#G\n#####", "...#.\n".repeat(7)));
    assert_eq!(with_and_without(&drawing, "S", "#"), OPENS);
}

#[test]
fn a_one_way_lets_the_player_up_and_down() {
    assert_eq!(with_and_without(&with_sky(3, "G..\n#=#\n...\nP..\n###"), "=", "#"), OPENS);
    assert_eq!(with_and_without("P..\n#=#\n...\nG..\n###", "=", "#"), OPENS);
}

#[test]
fn spikes_and_enemies_bar_a_low_tunnel() {
    assert_eq!(with_and_without("######\nP.^^.G\n######", "^", "."), BARS);
    assert_eq!(with_and_without("########\nP.E....G\n########", "E", "."), BARS);
}

#[test]
fn ice_leaves_too_short_a_run_up() {
    let mut tuning = Tuning::default().to_builder();
    for (key, value) in [
        ("run_speed", 30.0),
        ("acceleration", f64::INFINITY),
        ("air_acceleration", 28.0),
        ("jump_height", 1.0),
    ] {
        tuning.set(key, value).unwrap();
    }
    let tuning = tuning.build().unwrap();
    let on = |floor: char| {
        let stage = StageBuilder::from_text(&with_sky(
            2,
            &format!("P...........#\n{floor}...........G\n#...........#"),
        ))
        .build();
        is_finishable(&World::new(stage.unwrap(), tuning.clone()).unwrap())
    };
    assert_eq!((on('I'), on('#')), BARS);
}

#[test]
fn the_speed_item_widens_a_jump_loose_or_from_a_block() {
    let gap = ".".repeat(10);
    assert_eq!(
        with_and_without(&with_sky(6, &format!("P*.{gap}..G\n###{gap}###")), "*", "."),
        OPENS
    );
    assert_eq!(
        with_and_without(&with_sky(4, &format!("!\n.\nP..{gap}..G\n###{gap}###")), "!", "?"),
        OPENS
    );
}

#[test]
fn a_block_gives_the_double_jump() {
    let drawing = with_sky(
        6,
        &format!(
            "{}&...........#.\n............#.\nP...........#G\n##############",
            "............#.\n".repeat(5)
        ),
    );
    assert_eq!(with_and_without(&drawing, "&", "?"), OPENS);
}

#[test]
fn doors_bar_and_keys_open_one_each() {
    assert_eq!(with_and_without("P.D.G\n#####", "D", "."), BARS);
    assert_eq!(with_and_without("PKD.G\n#####", "K", "."), OPENS);
    assert!(!is_finishable(&world("PKD.D.G\n#######")));
    assert!(is_finishable(&world("PKDKD.G\n#######")));
}

#[test]
fn dying_leads_back_from_a_key_that_lies_in_a_pit() {
    let drawing = format!("G.DP...\n####..#\n{}####K^#\n#######", "####..#\n".repeat(5));
    assert_eq!(with_and_without(&drawing, "^", "."), OPENS);
}

#[test]
fn a_checkpoint_that_the_head_touches_is_a_way_up() {
    let drawing = with_sky(2, "....G\n....#\n...C#\n...=#\n....#\n....#\n....#\nP...#\n#.###");
    assert_eq!(with_and_without(&drawing, "C", "."), OPENS);
}

#[test]
fn abilities_get_the_player_over_a_wall() {
    let stage = world(&wall_after("..."));
    for (key, value) in
        [("air_jumps", 1.into()), ("wall_jump", tilehop_core::TuningValue::Flag(true))]
    {
        let tuning = Tuning::default().to_builder().set(key, value).unwrap().build().unwrap();
        assert!(is_finishable(&stage.retuned(tuning).unwrap()), "{key}");
    }
    assert!(!is_finishable(&stage));
}

fn with_platform(
    drawing: &str,
    (column, row): (i32, i32),
    (across, down): (i32, i32),
    one_way: bool,
) -> World {
    let rect = Rect::new(column * TILE, row * TILE, 2 * TILE, TILE / 2);
    let mut platform = Platform::new(rect, [Point::new(across * TILE, down * TILE)]);
    platform.one_way = one_way;
    let mut builder = StageBuilder::from_text(drawing);
    builder.platform(platform);
    World::new(builder.build().unwrap(), Tuning::default()).unwrap()
}

#[test]
fn a_ferry_and_a_lift_open_a_way() {
    let gap = ".".repeat(30);
    let pit = with_sky(6, &format!("P.{gap}.G\n##{gap}##"));
    let cliff = format!("...G\n{}P..#\n####", "...#\n".repeat(14));
    for one_way in [false, true] {
        assert!(is_finishable(&with_platform(&pit, (4, 7), (24, 0), one_way)));
        assert!(!is_finishable(&with_platform(&pit, (4, 7), (10, 0), one_way)));
        assert!(is_finishable(&with_platform(&cliff, (1, 13), (0, -10), one_way)));
        assert!(!is_finishable(&with_platform(&cliff, (1, 13), (0, -4), one_way)));
    }
}

#[test]
fn a_platform_that_passes_through_a_wall_takes_no_one_along() {
    assert!(!is_finishable(&with_platform(
        "....#...\n....#...\nP...#..G\n########",
        (1, 1),
        (5, 0),
        true
    )));
}

/// A gap of nine is too near the limit for the envelope, so this needs the exact search.
#[test]
fn things_that_move_out_of_reach_do_not_weaken_a_verdict() {
    let drawing = with_sky(6, "P.............G#..E..\n###.........#########");
    assert!(!is_finishable(&with_platform(&drawing, (17, 2), (1, 2), false)));
}
