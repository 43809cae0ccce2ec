use std::sync::Arc;

use tilehop_core::Buttons;
use tilehop_core::scenery::{Area, Depth, Flip, Picture, Piece, SceneryBuilder, Sprite};

use crate::{Rig, drawn, world};

/// Scenery whose one picture is 3 by 2 pixels, numbered from 1 as text is read.
fn numbered(columns: u32, rows: u32, cell: u32) -> (SceneryBuilder, Sprite) {
    let mut builder = SceneryBuilder::new(columns, rows, (cell, cell));
    let picture = builder
        .picture(Picture { width: 3, height: 2, pixels: (0xff00_0001..=0xff00_0006).collect() })
        .unwrap();
    let source = Area { x: 0, y: 0, width: 3, height: 2 };
    (
        builder,
        Sprite { picture, source, flip: Flip::default(), width: 3, height: 2, tint: u32::MAX },
    )
}

fn place(builder: &mut SceneryBuilder, depth: Depth, sprite: Sprite, x: i32, y: i32) {
    let sprite = builder.sprite(sprite).unwrap();
    builder.place(depth, Piece { sprite, x, y });
}

#[test]
fn the_diagonal_flip_comes_before_the_others() {
    for (diagonal, horizontal, vertical, expected) in [
        (false, true, false, [3, 2, 1, 6, 5, 4]),
        (false, false, true, [4, 5, 6, 1, 2, 3]),
        (true, false, false, [1, 4, 2, 5, 3, 6]),
        (true, true, false, [4, 1, 5, 2, 6, 3]),
        (true, false, true, [3, 6, 2, 5, 1, 4]),
    ] {
        let (mut builder, sprite) = numbered(1, 1, 3);
        let (width, height) = if diagonal { (2, 3) } else { (3, 2) };
        place(
            &mut builder,
            Depth::Behind,
            Sprite { flip: Flip { diagonal, horizontal, vertical }, width, height, ..sprite },
            0,
            0,
        );
        assert_eq!(
            drawn(width, height, |canvas| canvas.scenery(&Arc::new(builder.build()))).pixels(),
            expected
        );
    }
}

#[test]
fn a_tint_multiplies_and_its_alpha_fades() {
    let (mut builder, sprite) = numbered(1, 1, 3);
    builder.background(0xff00_c800);
    place(&mut builder, Depth::Behind, Sprite { tint: 0x80ff_ffaa, ..sprite }, -2, -1);
    assert_eq!(
        drawn(1, 1, |canvas| canvas.scenery(&Arc::new(builder.build()))).pixels(),
        [0x00_6402]
    );
}

#[test]
fn cells_that_do_not_divide_the_tile_size_leave_no_lines() {
    for cell in [7, 21, 70] {
        let (mut builder, sprite) = numbered(60, 15, cell);
        for at in 0..60 * 15 {
            place(
                &mut builder,
                Depth::InFront,
                Sprite { width: cell, height: cell, ..sprite },
                (at % 60 * cell) as i32,
                (at / 60 * cell) as i32,
            );
        }
        let sky = format!("{}\n", ".".repeat(60)).repeat(13);
        let mut rig = Rig::new(world(&format!("{sky}P{}\n{}", ".".repeat(59), "#".repeat(60))));
        rig.set_look(|look| look.scenery = Some(Arc::new(builder.build())));
        for _ in 0..20 {
            rig.hold(9, Buttons::RIGHT);
            rig.draw(0.4);
            assert!(rig.frame.pixels().iter().all(|pixel| (1..=6).contains(pixel)));
        }
    }
}

#[test]
fn a_sprite_stretched_beyond_all_memory_is_still_drawn() {
    let (mut builder, sprite) = numbered(1, 1, 1);
    place(
        &mut builder,
        Depth::Behind,
        Sprite { width: 3_000_000, height: 2_000_000, ..sprite },
        -999_999,
        -999_999,
    );
    assert_eq!(
        drawn(2, 2, |canvas| canvas.scenery(&Arc::new(builder.build()))).pixels(),
        [1, 2, 4, 5]
    );
}

#[test]
fn our_ground_is_drawn_only_where_the_art_leaves_a_cell_bare() {
    let (mut builder, _) = numbered(4, 2, 8);
    builder.background(0xff00_0009);
    builder.leave_bare(3, 1);
    let mut rig = Rig::new(world("P...\n####"));
    rig.set_look(|look| look.scenery = Some(Arc::new(builder.build())));
    let (frame, _) = rig.scene.overview(&rig.world).unwrap();
    assert_eq!([80, 112].map(|x| frame.pixel(x, 48) == Some(9)), [true, false]);
}
