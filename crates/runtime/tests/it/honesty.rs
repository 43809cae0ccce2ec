//! What the picture tells a player about the level must be true.

use std::collections::HashSet;

use tilehop_assets::MECHANICS_ROWS;
use tilehop_core::{Buttons, Cell, Foe, Platform, Point, Rect, Sign, Status, TILE, Tile};
use tilehop_runtime::{Art, Color, Sprite, Theme};

use crate::mechanics::{built, put};
use crate::{Rig, plain_png, world};

const RED: u32 = 0xff0000;

fn red(sheet: &str, columns: u32, rows: u32) -> Art {
    Art::builtin().with_sheet(sheet, &plain_png(columns, rows, RED)).unwrap()
}

fn count(pixels: &[u32], rgb: u32) -> usize {
    pixels.iter().filter(|&&pixel| pixel == rgb).count()
}

fn themed(mut rig: Rig, theme: Theme) -> Rig {
    rig.scene.set_theme(theme);
    rig
}

#[test]
fn a_platform_is_striped_only_on_a_side_that_can_crush() {
    let room = format!("{0}\n{1}#P.......#\n{0}", "#".repeat(10), "#........#\n".repeat(7));
    let block = |column: i32, by: (i32, i32)| {
        let home = Rect::new(column * TILE, 3 * TILE, 3 * TILE, 3 * TILE);
        Platform::new(home, [Point::new(by.0 * TILE, by.1 * TILE)])
    };
    // Left, right, top and bottom, of the first.
    let striped = |platforms: &[Platform]| {
        let mut rig = Rig::new(built(&room, &[], |stage| {
            platforms.iter().for_each(|platform| _ = stage.platform(platform.clone()));
        }));
        [(3, 4), (5, 4), (4, 3), (4, 5)].map(|(x, y)| rig.cell(x, y).contains(&Color::GOLD.rgb()))
    };
    assert_eq!(striped(&[block(3, (0, 3))]), [false, false, false, true]);
    assert_eq!(striped(&[block(3, (0, -2))]), [false, false, true, false]);
    assert_eq!(striped(&[block(3, (-2, 0))]), [true, false, false, false]);
    assert_eq!(striped(&[block(3, (0, 2))]), [false; 4]);
    assert_eq!(striped(&[block(3, (1, 0)), block(7, (0, 1))]), [false, true, false, false]);
    let mut ledge = block(3, (0, 3));
    ledge.one_way = true;
    assert_eq!(striped(&[ledge]), [false; 4]);
}

#[test]
fn a_cave_and_standing_water_end_in_uneven_lines() {
    let reaches = |drawing: &str, cave: Option<Rect>| {
        let mut rig = Rig::with_art(world(drawing), red("classic-backdrop.png", 1, 4));
        rig.set_look(|look| look.caves.extend(cave));
        let beside = rig.cell(1, 1);
        beside.chunks(32).map(|row| count(row, RED)).collect::<HashSet<_>>().len()
    };
    assert_eq!(reaches("P...\n....\n....\n####", None), 1);
    assert!(reaches("P...\n....\n....\n####", Some(Rect::new(2 * TILE, 0, TILE, 3 * TILE))) > 2);
    assert!(reaches("P.~.\n..~.\n..~.\n####", None) > 2);
}

#[test]
fn the_deep_shows_only_through_water_and_never_hides_a_users_backdrop() {
    let reds = |art| {
        let mut rig = themed(Rig::with_art(world("P.#~~\n..#~~\n#####"), art), Theme::Sea);
        [(1, 0), (4, 1)].map(|(x, y)| rig.cell(x, y))
    };
    let [dry, wet] = reds(red("deep-backdrop.png", 1, 4));
    assert!(count(&dry, RED) == 0 && count(&wet, RED) > 500);
    let [dry, wet] = reds(red("sea-backdrop.png", 1, 4));
    let is_tinted_red = |&&pixel: &&u32| pixel != RED && pixel >> 16 > 0xb0 && pixel & 0xff < 0x50;
    assert!(count(&dry, RED) > 500 && wet.iter().filter(is_tinted_red).count() > 500);
}

#[test]
fn a_pit_that_kills_is_dark_at_the_bottom() {
    let last_pixel = |is_solid| {
        let stage = built("P..\n#.#", &[], |stage| {
            let mut edges = tilehop_core::Edges::default();
            edges.solid_bottom = is_solid;
            stage.edges(edges);
        });
        let rig = Rig::with_art(stage, red("meadow-backdrop.png", 1, 4));
        themed(rig, Theme::Meadow).cell(1, 1)[20 * 32 + 16]
    };
    assert_eq!(last_pixel(true), RED);
    assert!(last_pixel(false) >> 16 < 0xa0);
}

/// A flyer, a spiked flyer, a turret, and spikes in the air and in water.
fn foes(art: &Art, theme: Theme) -> [Vec<u32>; 5] {
    let stage = built("P...........\n............\n.......^....\n............", &[], |stage| {
        let route = |x| Platform::new(Cell::new(x, 2).rect(), [Point::new(0, -TILE)]);
        let mut spiked = Foe::flyer(route(3));
        spiked.stompable = false;
        let mut wet = Tile::from_symbol('^').unwrap();
        wet.water = true;
        stage.foe(Foe::flyer(route(1))).foe(spiked).tile(Cell::new(10, 2), wet);
        put(stage, &[(5, 2, "turret facing=left")]);
    });
    let flat = art.with_sheet(&format!("{}-backdrop.png", theme.name()), &plain_png(1, 4, 0));
    let mut rig = themed(Rig::with_art(stage, flat.unwrap()), theme);
    // Themes tint water differently, so only the middle of each is looked at.
    let middle =
        |cell: Vec<u32>| (14..20).flat_map(|y| cell[y * 32 + 12..][..8].to_vec()).collect();
    [1, 3, 5, 7, 10].map(|column| middle(rig.cell(column, 2)))
}

#[test]
fn each_world_has_foes_of_its_own_and_urchins_keep_to_the_water() {
    let usual = foes(&Art::builtin(), Theme::Classic);
    for (theme, differs) in [
        (Theme::Meadow, [false, false, false, true, false]),
        (Theme::Sea, [true, true, false, true, false]),
        (Theme::Peak, [false, false, true, true, false]),
        (Theme::Works, [false, false, false, true, false]),
        (Theme::Ruins, [true, true, false, true, false]),
    ] {
        let own = foes(&Art::builtin(), theme);
        assert_eq!(std::array::from_fn(|nth| own[nth] != usual[nth]), differs, "{theme:?}");
    }
}

#[test]
fn a_sheet_from_before_the_themes_rows_is_still_drawn_in_every_theme() {
    let old = red("mechanics.png", 4, 32).with_sheet("things.png", &plain_png(4, 23, RED)).unwrap();
    let whole = red("mechanics.png", 4, MECHANICS_ROWS.len() as u32);
    for &theme in Theme::ALL {
        assert!(foes(&old, theme).iter().all(|cell| count(cell, RED) == cell.len()), "{theme:?}");
    }
    assert!(foes(&whole, Theme::Peak)[3].iter().all(|&pixel| pixel == RED));
}

#[test]
fn a_player_above_the_frame_is_marked() {
    let ground = "#####\n".repeat(14);
    let stage = built(&format!("..P..\n{ground}"), &[], |stage| _ = stage.open_top(true));
    let mut rig = Rig::with_art(stage, red("player.png", 4, 9));
    rig.hold(20, Buttons::JUMP);
    let body = rig.draw(1.0).rect(rig.world.player_rect(&rig.state));
    assert!(body.bottom() < 0);
    assert_eq!(rig.frame.pixel((body.x + body.width / 2) as u32, 28), Some(RED));
}

#[test]
fn words_and_the_player_keep_clear_of_each_other_and_words_rest_fully_shown() {
    let air = format!("{}\n", ".".repeat(20));
    for depth in [1, 3] {
        let ground = format!("{}\n", "#".repeat(20)).repeat(depth);
        let drawing = format!("{}P{}{ground}", air.repeat(14 - depth), &air[1..]);
        let mut rig = Rig::with_art(world(&drawing), red("player.png", 4, 9));
        rig.set_look(|look| look.signs.push(Sign::new(Cell::new(9, 14 - depth as i32), "A sign")));
        let mut whites = HashSet::new();
        for step in 0..40 {
            rig.hold(4, Buttons::RIGHT);
            for tick in 0..if step % 4 == 0 { 50 } else { 12 } {
                rig.hold(1, if step % 4 == 0 && tick < 30 { Buttons::JUMP } else { Buttons::NONE });
                // Dust rises from the feet, so it is the upper half that must be whole.
                let body = rig.draw(1.0).rect(rig.world.player_rect(&rig.state));
                let at = |y| rig.frame.pixel((body.x + body.width / 2) as u32, y as u32);
                assert!((body.y - 16..body.y).all(|y| at(y) == Some(RED)), "at step {step}");
            }
            rig.hold(30, Buttons::NONE);
            rig.draw(1.0);
            let shown = rig.frame.clone();
            rig.scene.reset(&rig.world, &rig.state);
            rig.draw(1.0);
            let white = count(shown.pixels(), Color::WHITE.rgb());
            assert_eq!(white, count(rig.frame.pixels(), Color::WHITE.rgb()), "at step {step}");
            whites.insert(white);
        }
        assert!(whites.len() > 1, "the words came and went");
    }
}

#[test]
fn the_winner_takes_the_carrot_and_holds_it_up() {
    let mut rig = Rig::with_art(world("......\n......\nP...G.\n######"), red("classic.png", 8, 5));
    let orange = Color::ORANGE.rgb();
    let carrot = Art::builtin().sprite(Sprite::Goal, 0).clone();
    let size =
        (0..32 * 32).filter(|at| carrot.pixel(at % 32, at / 32) == 0xff00_0000 | orange).count();
    rig.hold(60, Buttons::RIGHT);
    assert_eq!(rig.state.status(), Status::Won);
    rig.hold(30, Buttons::NONE);
    let body = rig.draw(1.0).rect(rig.world.player_rect(&rig.state));
    let (above, rest) = rig.frame.pixels().split_at(body.y as usize * 640);
    assert!(count(above, orange) > size / 2);
    assert_eq!(count(rest, orange), 0);
}

#[test]
fn a_caves_wall_is_the_users_whichever_sheet_they_drew_it_in() {
    for art in [red("peak.png", 8, 5), red("peak-cave.png", 1, 1)] {
        let mut rig = themed(Rig::with_art(world("P...\n....\n....\n####"), art), Theme::Peak);
        rig.set_look(|look| look.caves.push(Rect::new(0, 0, 4 * TILE, 4 * TILE)));
        assert_eq!(count(&rig.cell(2, 1), RED), 32 * 32);
    }
}
