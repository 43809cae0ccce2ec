use std::collections::HashSet;

use tilehop_core::seam::Frame;
use tilehop_core::{
    Buttons, Cell, Platform, Point, Rect, Sign, StageBuilder, TILE, Tile, Tuning, World,
};
use tilehop_runtime::{Art, Canvas, Image, Scene, Theme};

use crate::{Rig, plain_png, world};

fn overview(world: &World, theme: Theme) -> Frame {
    Scene::new(Art::builtin().with_tile_size(16), theme).overview(world).unwrap().0
}

#[test]
fn every_kind_of_tile_has_a_look_of_its_own_in_every_theme() {
    for &theme in Theme::ALL {
        let symbols =
            Tile::SYMBOLS.iter().map(|entry| entry.0).filter(|&symbol| symbol != '&').chain(['E']);
        let looks: HashSet<Frame> = symbols
            .clone()
            .map(|symbol| overview(&world(&format!("P..{symbol}.\n#####")), theme))
            .collect();
        assert_eq!(looks.len(), symbols.count(), "{theme:?}");
    }
}

#[test]
fn no_line_shows_between_tiles_at_any_size_or_camera_position() {
    const GROUND: u32 = 0x00ff00;
    let art = Art::builtin().with_sheet("classic.png", &plain_png(8, 5, GROUND)).unwrap();
    let floor = format!("{}\n", "#".repeat(60)).repeat(9);
    for tile in [5, 16, 21, 32] {
        let mut rig = Rig::with_art(
            world(&format!("P{}\n{floor}", ".".repeat(59))),
            art.with_tile_size(tile),
        );
        rig.hold(80, Buttons::RIGHT);
        for _ in 0..40 {
            rig.hold(1, Buttons::RIGHT);
            rig.draw(0.37);
            let pixels = rig.frame.pixels();
            assert!(pixels[pixels.len() / 2..].iter().all(|&pixel| pixel == GROUND));
        }
    }
}

#[test]
fn a_collected_coin_sparkles_and_then_is_gone() {
    let after = |drawing, ticks| {
        let mut rig = Rig::new(world(drawing));
        rig.hold(ticks, Buttons::RIGHT);
        rig.draw(1.0);
        rig.frame
    };
    let (with, without) = ("Po......\n########", "P.......\n########");
    assert_ne!(after(with, 15), after(without, 15));
    assert_eq!(after(with, 60), after(without, 60));
}

#[test]
fn a_ghost_is_see_through_and_can_be_taken_away() {
    let art = Art::builtin().with_sheet("player.png", &plain_png(4, 9, 0xff0000)).unwrap();
    let mut rig = Rig::with_art(world("P.......\n########"), art);
    let (alone, mut ghost) = (rig.frame.clone(), rig.world.start());
    assert!(rig.world.place(&mut ghost, Point::new(5 * TILE, 0)));
    rig.scene.tick_ghost(&rig.world, Some(&ghost));
    let (x, y) = rig.draw(1.0).to_screen(Point::new(5 * TILE + TILE / 2, TILE / 2));
    let red = |frame: &Frame| frame.pixel(x as u32, y as u32).unwrap() >> 16;
    assert!(red(&alone) < red(&rig.frame) && red(&rig.frame) < 200);
    rig.scene.tick_ghost(&rig.world, None);
    rig.draw(1.0);
    assert_eq!(rig.frame, alone);
}

#[test]
fn a_tagged_tile_is_drawn_with_its_own_image() {
    let (mut stage, mut lava) = (StageBuilder::from_text("P..\n###"), Tile::SOLID);
    lava.tag = 3;
    stage.tile(Cell::new(2, 1), lava);
    let mut rig = Rig::new(World::new(stage.build().unwrap(), Tuning::default()).unwrap());
    rig.scene.set_tile_image(3, &Image::from_fn(1, 1, |_, _| 0xff12_3456));
    rig.draw(1.0);
    assert_eq!(rig.frame.pixels().iter().filter(|&&pixel| pixel == 0x123456).count(), 32 * 32);
}

#[test]
fn the_sprite_grows_with_the_body() {
    let art = Art::builtin().with_sheet("player.png", &plain_png(4, 9, 0xff0000)).unwrap();
    let tuning = Tuning::default()
        .to_builder()
        .set("width", 3)
        .unwrap()
        .set("height", 3.75)
        .unwrap()
        .build()
        .unwrap();
    let stage =
        StageBuilder::from_text(&format!("{}....P....\n#########", ".........\n".repeat(13)))
            .build()
            .unwrap();
    let rig = Rig::with_art(World::new(stage, tuning).unwrap(), art);
    assert_eq!(
        rig.frame.pixels().iter().filter(|&&pixel| pixel == 0xff0000).count(),
        (4 * 48_usize).pow(2)
    );
}

#[test]
fn an_overview_too_large_for_memory_is_refused() {
    let mut stage = StageBuilder::new(1000, 100);
    stage.start(Cell::new(0, 0));
    let world = World::new(stage.build().unwrap(), Tuning::default()).unwrap();
    let size = |tile| {
        Scene::new(Art::builtin().with_tile_size(tile), Theme::Sea)
            .overview(&world)
            .map(|(frame, _)| frame.size())
    };
    assert_eq!([size(1), size(32)], [Some((1000, 100)), None]);
}

#[test]
fn random_play_on_random_stages_paints_every_pixel_of_any_frame() {
    const UNPAINTED: u32 = 0xff00_0000;
    let mut random = fastrand::Rng::with_seed(6);
    let arts = [1, 3, 16, 33].map(|tile| Art::builtin().with_tile_size(tile));
    for _ in 0..60 {
        let (width, height) = (random.i32(3..30), random.i32(3..30));
        let mut stage = StageBuilder::new(width as usize, height as usize);
        for _ in 0..width * height / 3 {
            let mut tile = Tile::SYMBOLS[random.usize(..Tile::SYMBOLS.len())].1;
            tile.water |= random.u8(..4) == 0;
            stage.tile(Cell::new(random.i32(1..width), random.i32(0..height)), tile);
        }
        let rect = Rect::new(
            TILE,
            -3 * TILE,
            random.i32(TILE / 16..9 * TILE),
            random.i32(TILE / 16..2 * TILE),
        );
        stage.platform(Platform::new(
            rect,
            [Point::new(random.i32(0..40 * TILE), random.i32(0..40 * TILE))],
        ));
        stage.start(Cell::new(0, height / 2)).open_top(random.bool());
        let world = World::new(stage.build().unwrap(), Tuning::default()).unwrap();
        let mut rig = Rig::with_art(world, arts[random.usize(..4)].clone());
        rig.scene.set_theme(Theme::ALL[random.usize(..Theme::ALL.len())]);
        rig.set_look(|look| {
            look.caves.push(Rect::new(TILE, 0, random.i32(1..20) * TILE, 9 * TILE));
            look.signs.push(Sign::new(Cell::new(1, height / 2), "A sign"));
        });
        for _ in 0..12 {
            rig.hold(
                9,
                [Buttons::LEFT, Buttons::RIGHT, Buttons::RIGHT | Buttons::JUMP, Buttons::UP]
                    [random.usize(..4)],
            );
            let mut frame = Frame::new(random.u32(1..300), random.u32(1..300));
            frame.pixels_mut().fill(UNPAINTED);
            rig.scene.draw(
                &mut Canvas::new(&mut frame),
                &rig.world,
                [f32::NAN, -1.0, 0.4, 9.0][random.usize(..4)],
            );
            assert!(frame.pixels().iter().all(|pixel| pixel & UNPAINTED == 0));
        }
    }
}

#[test]
fn a_tagged_coin_is_drawn_only_until_it_is_collected() {
    let (cell, coin) = (Cell::new(1, 0), Tile::from(tilehop_core::Feature::Coin));
    let mut stage = StageBuilder::from_text("P.......\n########");
    stage.tile(cell, coin.with_tag(1));
    let mut rig = Rig::new(World::new(stage.build().unwrap(), Tuning::default()).unwrap());
    rig.scene.set_tile_image(1, &Image::from_fn(1, 1, |_, _| 0xff00_0009));
    let shows = |rig: &mut Rig| {
        rig.draw(1.0);
        rig.frame.pixels().contains(&9)
    };
    assert!(shows(&mut rig));
    rig.hold(40, Buttons::RIGHT);
    assert!(!shows(&mut rig));
}
