use tilehop_core::seam::Frame;
use tilehop_runtime::{Art, Canvas, Color, Image, PixelRect, Scene, TextStyle, Theme, encode_png};

use crate::drawn;

const ON: Color = Color::hex(1);

#[track_caller]
fn check(expected: &str, draw: impl FnOnce(&mut Canvas<'_>)) {
    let rows: Vec<&str> = expected.split_whitespace().collect();
    let frame = drawn(rows[0].len() as u32, rows.len() as u32, draw);
    let row = |row: &[u32]| {
        row.iter().map(|&pixel| if pixel == 0 { '.' } else { '#' }).collect::<String>()
    };
    assert_eq!(frame.pixels().chunks(rows[0].len()).map(row).collect::<Vec<_>>(), rows);
}

#[test]
fn shapes_cover_their_pixels_and_no_others() {
    check("##.. ##.. ....", |canvas| canvas.fill(PixelRect::new(-3, -3, 5, 5), ON));
    check(".... ....", |canvas| canvas.fill(PixelRect::new(3, 0, -2, 2), ON));
    check("#### #..# ####", |canvas| canvas.outline(canvas.bounds(), 1, ON));
    check("##.... ..##.. ....##", |canvas| canvas.line((5, 2), (0, 0), ON));
    check(".# .# #. #.", |canvas| canvas.line((0, 3), (1, 0), ON));
    check(".##. #### #### .##.", |canvas| canvas.disc((2, 2), 2, ON));
    check("### ###", |canvas| canvas.iris((1, 1), 0.0, ON));
    check("... ...", |canvas| canvas.iris((-40, 1), 1.0, ON));
}

#[test]
fn a_part_has_its_own_corner_and_nothing_spills_out_of_it() {
    let middle = PixelRect::new(1, 1, 2, 2);
    check(".... .##. .##. ....", |canvas| canvas.part(middle).clear(ON));
    check(".... .#.. ..#. ....", |canvas| canvas.part(middle).line((-5, -5), (5, 5), ON));
    check(".... .... ..#. ....", |canvas| canvas.part(middle).part(middle).clear(ON));
    check(".. .#", |canvas| canvas.part(middle).clear(ON));
    check("#. ..", |canvas| canvas.part(PixelRect::new(-1, -1, 2, 2)).clear(ON));
    for outside in [(2, 0), (0, 2), (2, 2), (i32::MIN, i32::MAX)] {
        check(".. ..", |canvas| canvas.part(PixelRect::new(outside.0, outside.1, 2, 2)).clear(ON));
    }
}

#[test]
fn a_scene_in_a_part_is_as_on_a_frame_of_that_size() {
    let world = crate::mechanics::built("......\n.P.o.G\n######", &[], |_| {});
    for (width, height) in [(0, 0), (1, 1), (144, 88)] {
        let draw = |canvas: &mut Canvas<'_>| {
            Scene::new(Art::builtin().with_tile_size(8), Theme::Meadow).draw(canvas, &world, 1.0);
        };
        let place = PixelRect::new(5, 3, width as i32, height as i32);
        let whole = drawn(160, 100, |canvas| draw(&mut canvas.part(place)));
        let alone = drawn(width, height, draw);
        for (at, &pixel) in (0_u32..).zip(whole.pixels()) {
            let (x, y) = ((at % 160).wrapping_sub(5), (at / 160).wrapping_sub(3));
            // A frame is never empty, but a part may be.
            let expected = alone.pixel(x, y).filter(|_| width > 0).unwrap_or(0);
            assert_eq!(pixel, expected, "{x}, {y} of {width}x{height}");
        }
    }
}

#[test]
fn a_blit_equals_blending_pixel_by_pixel_wherever_it_is_clipped() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..2000 {
        // A wide one has long stretches of one colour, which are stored in another way.
        let (longest, height) = ([1, 60][random.usize(..2)], random.u32(1..9));
        let width = random.u32(1..9 + 2 * longest);
        let stretch = || {
            let alpha = [0, 255, 255, random.u32(..256)][random.usize(..4)];
            vec![alpha << 24 | random.u32(..256); random.u32(1..=longest) as usize]
        };
        let argb = std::iter::repeat_with(stretch).flatten().take((width * height) as usize);
        let argb: Vec<u32> = argb.collect();
        // Rows that are alike, as in enlarged art, are drawn in another way.
        let alike = [1, 2, 1, 3][round % 4];
        let at_place = |x: u32, y: u32| argb[(y / alike * width + x) as usize];
        let (left, top, opacity) = (
            random.i32(-(width as i32)..9),
            random.i32(-9..9),
            [255, random.u8(..)][random.usize(..2)],
        );
        let frame = drawn(8, 8, |canvas| {
            canvas.clear(Color::hex(200));
            canvas.blit_faded(&Image::from_fn(width, height, at_place), left, top, opacity);
        });
        for (at, &pixel) in (0..).zip(frame.pixels()) {
            let (x, y) = ((at % 8 - left) as u32, (at / 8 - top) as u32);
            let source = if x < width && y < height { at_place(x, y) } else { 0 };
            let share = f64::from(source >> 24) * f64::from(opacity) / 65025.0;
            let exact = f64::from(source & 255) * share + 200.0 * (1.0 - share);
            assert!((f64::from(pixel) - exact).abs() <= if share % 1.0 == 0.0 { 0.0 } else { 2.0 });
        }
    }
}

#[test]
fn anything_drawn_far_outside_leaves_the_frame_alone() {
    let art = Art::builtin();
    for far in [i32::MIN, i32::MIN + 1, -100_000, 100_000, i32::MAX] {
        for (x, y) in [(far, 0), (0, far), (far, far)] {
            check(".. ..", |canvas| {
                let rect = PixelRect::new(x, y, 9, 9);
                canvas.panel(rect, ON, ON);
                canvas.outline(rect, 2, ON);
                canvas.disc((x, y), 9, ON);
                canvas.line((x, y), (far, far), ON);
                canvas.blit(art.logo(), x, y);
                canvas.blit_standing(art.logo(), rect);
                canvas.text(
                    art.font(),
                    "two\nlines",
                    x,
                    y,
                    TextStyle::new(ON).scale(3).centered().outlined(),
                );
            });
        }
    }
    check("### ...", |canvas| canvas.line((i32::MIN, 0), (i32::MAX, 0), ON));
}

#[test]
fn enlarging_repeats_pixels_and_shrinking_averages_them() {
    let stripes = Image::from_fn(4, 2, |x, _| 0xff00_0000 + x % 2 * 100);
    let row =
        |image: Image| (0..image.width()).map(|x| image.pixel(x, 0) & 255).collect::<Vec<_>>();
    assert_eq!(row(stripes.resized(8, 4)), [0, 0, 100, 100, 0, 0, 100, 100]);
    assert_eq!(row(stripes.resized(2, 1)), [50, 50]);
    assert_eq!(row(stripes.mirrored()), [100, 0, 100, 0]);
    assert_eq!(row(stripes.cropped(PixelRect::new(3, 0, 2, 1))), [100, 0]);
    assert_eq!(row(stripes.resized(0, 0).resized(2, 2)), [0, 0]);
}

#[test]
fn a_frame_survives_being_a_png() {
    let mut frame = Frame::new(7, 3);
    frame.pixels_mut().iter_mut().zip(1..).for_each(|(pixel, n)| *pixel = n * 0x0b0703);
    let image = Image::from_png(&encode_png(&frame).unwrap()).unwrap();
    assert_eq!(drawn(7, 3, |canvas| canvas.blit(&image, 0, 0)), frame);
}

#[test]
fn a_grey_png_is_read_with_its_transparency() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.write_header().unwrap().write_image_data(&[0x10, 255, 0x20, 0, 0x30, 255]).unwrap();
    let image = Image::from_png(&bytes).unwrap();
    assert_eq!([0, 1, 2].map(|x| image.pixel(x, 0)), [0xff10_1010, 0, 0xff30_3030]);
}

#[test]
fn every_character_of_the_font_looks_different() {
    let art = Art::builtin();
    let glyph = |c: char| {
        drawn(8, 11, |canvas| canvas.text(art.font(), &c.to_string(), 0, 0, TextStyle::new(ON)))
    };
    let looks: std::collections::HashSet<Frame> =
        tilehop_assets::FONT_CHARACTERS.chars().map(glyph).collect();
    assert_eq!(looks.len(), tilehop_assets::FONT_CHARACTERS.chars().count());
    assert_eq!([glyph('🥕'), glyph('\u{1b}')], [glyph('□'), glyph('□')]);
}

#[test]
fn text_is_as_wide_as_it_measures_and_wraps_within_a_width() {
    let art = Art::builtin();
    let font = art.font();
    check(".......... ..#...#.## ..#...#..#", |canvas| {
        canvas.text(font, "HI", 11, 0, TextStyle::new(ON).right_aligned())
    });
    let width = font.width("one two", 2);
    assert_eq!(font.wrap("one two six ten\n\nend", 2, width), ["one two", "six ten", "", "end"]);
    assert_eq!(font.wrap("ééééé", 1, font.width("éé", 1)), ["éé", "éé", "é"]);
    assert_eq!(font.wrap("ab", 1, 0), ["a", "b"]);
}
