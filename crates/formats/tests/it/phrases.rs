//! Legends that take settings from an object's own properties, and tell objects apart by them.

use tilehop_core::{Facing, Point, TILE};
use tilehop_formats::{Level, Loader};

use crate::support::*;

/// A class, and its properties.
type Thing<'a> = (&'a str, &'a [(&'a str, &'a str)]);

/// Objects of one cell in a row, on a floor, after a start.
fn project(legend: &str, things: &[Thing<'_>]) -> Folder {
    let object = |(column, (class, pairs)): (u32, &Thing<'_>)| {
        format!(
            r#"<object type="{class}" x="{}" y="16" width="16" height="16">{}</object>"#,
            column * 16,
            properties(pairs)
        )
    };
    let all: String =
        (0..).zip([&("Player", &[][..])].into_iter().chain(things)).map(object).collect();
    let map =
        tmx((8, 3), &(layer("Ground", "........ ........ 11111111") + &objects("Things", &all)));
    Folder::with(&[("legend.toml", &format!("[objects]\n{legend}")), ("a.tmx", &map)])
}

fn level(legend: &str, things: &[Thing<'_>]) -> Level {
    project(legend, things).level("a.tmx")
}

#[test]
fn a_setting_comes_from_a_property_and_may_be_in_pixels() {
    let level = level(
        "Pad = 'spring height={Power} px'\nBelt = 'conveyor speed=-32px/s'",
        &[("Pad", &[("power", "96"), ("sound", "boing")]), ("Belt", &[])],
    );
    assert_eq!(things(&level), ["1,1 spring height=6", "2,1 conveyor speed=-2"]);
    assert_eq!(assumed(&level), ["tuning"]);
}

#[test]
fn a_property_that_is_not_there_is_a_guess_and_a_bad_one_an_error() {
    let legend = "Pad = 'spring height={power}'";
    assert_eq!(guessed(&level(legend, &[("Pad", &[])])), ["setting"]);
    assert_refused(
        &level(legend, &[("Pad", &[("power", "lots")])]),
        "unreadable",
        "column 1, row 1",
    );
}

#[test]
fn a_route_is_said_in_the_games_own_words() {
    let legend = "Lift = 'moving-platform one-way width=32px direction={way} distance={far}px speed={pace}px/s'";
    let lift = |way| level(legend, &[("Lift", &[("way", way), ("far", "40"), ("pace", "8")])]);
    let level = lift("East");
    let route = &stage(&level).platforms()[0];
    assert_eq!(
        (route.rect.width, &route.path[..], route.speed, route.one_way),
        (2 * TILE, &[Point::new(5 * TILE / 2, 0)][..], Some(0.5), true)
    );
    assert_eq!(assumed(&level), ["tuning"]);
    assert_refused(&lift("sideways"), "unreadable", "its direction cannot be \"sideways\"");
    let walker = self::level("Bug = 'enemy direction={way}'", &[("Bug", &[("way", "east")])]);
    assert_eq!(stage(&walker).enemies()[0].facing, Facing::Right);
}

#[test]
fn the_narrowest_name_that_fits_counts() {
    let legend = "Thing = 'ignore'\n'Thing[worth]' = 'coin'\n'thing[Worth = 99]' = 'goal'";
    let worths = [&[][..], &[("worth", "5")], &[("worth", "99")], &[("worth", "false")]];
    assert_eq!(
        drawn(&level(legend, &worths.map(|it| ("Thing", it)))),
        "........ P.oG.... ########"
    );
}

#[test]
fn a_setting_that_the_meaning_lacks_is_refused_with_the_legend() {
    for (legend, words) in [
        ("A = 'spring hight={h}'", "it has height"),
        ("A = 'saw sped=3'", "it has speed, distance"),
        ("A = 'solid id={a}'", "it has none"),
    ] {
        let error =
            Loader::default().load(project(legend, &[]).path("a.tmx")).unwrap_err().to_string();
        assert!(error.contains("line 2") && error.contains(words), "{error}");
    }
}

#[test]
fn a_ladder_under_a_floor_is_a_guess_until_the_legend_says() {
    let map = tmx((2, 4), &(layer("Ground", ".. 11 .. 11") + &layer("Ladders", ".. .. .1 ..")));
    let level = |legend| Folder::with(&[("legend.toml", legend), ("a.tmx", &map)]).level("a.tmx");
    let all = ["", "ladder_tops = 'blocked'", "ladder_tops = 'open'"].map(level);
    assert_eq!(all.each_ref().map(|it| guessed(it).len()), [1, 0, 0]);
    assert_eq!(all.each_ref().map(drawn), [".. ## PH ##", ".. ## PH ##", ".. #H PH ##"]);
}
