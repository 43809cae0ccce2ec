//! Text in other languages than English.

use std::collections::HashSet;

use tilehop_core::seam::Frame;
use tilehop_runtime::{Art, Color, TextStyle};

use crate::drawn;

fn written(art: &Art, text: &str) -> Frame {
    drawn(60, 16, |canvas| canvas.text(art.font(), text, 1, 4, TextStyle::new(Color::WHITE)))
}

/// The first and the last row that has ink, from the top of the line.
fn inked_rows(text: &str) -> (i32, i32) {
    let frame = written(&Art::builtin(), text);
    let has_ink = |y: &i32| frame.pixels()[(y + 4) as usize * 60..][..60].iter().any(|&it| it != 0);
    ((-4..12).find(has_ink).unwrap(), (-4..12).rfind(has_ink).unwrap())
}

#[test]
fn every_letter_of_an_alphabet_is_drawn_and_unlike_the_rest() {
    let art = Art::builtin();
    for alphabet in [
        "sSßäöüÄÖÜaouAOUéèêëeçcœæøåñnþðÿ¿¡",
        "lLłŁóoźżzśćńąęčřšžěůőűșțăâîğıiİşāēīūģķļņħ",
        "αβγδεζηθικλμνξοπρστυφχψωςάέήίόύώϊϋΐΰΓΔΘΛΞΠΣΦΨΩΆΏ",
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўђјљњћџБДЖЯ",
        "あいうえおがぱゃっアイウエオヴンー、。「」！？鍵扉崖遺跡冒険山海々",
    ] {
        assert_eq!(art.font().missing(alphabet), []);
        let mut looks = HashSet::from([written(&art, "□"), written(&art, " ")]);
        for letter in alphabet.chars() {
            assert!(looks.insert(written(&art, &letter.to_string())), "{letter} has a twin");
        }
    }
    assert_eq!(art.font().missing("„Grüße“ – «€5» ‚ẞ‘\tｱ\u{3000}№\u{202f}\u{ad}\r\nend"), []);
}

#[test]
fn borrowed_letters_stand_on_our_baseline() {
    for capital in ["H", "Ł", "Σ", "Ж"] {
        assert_eq!(inked_rows(capital), (1, 7), "{capital}");
    }
    assert_eq!(inked_rows("É"), (-2, 7));
    assert_eq!(inked_rows("雪"), (0, 8));
    assert_eq!(inked_rows("。").1, 8);
}

#[test]
fn what_cannot_be_drawn_is_a_box_and_is_named_once() {
    let art = Art::builtin();
    assert_eq!(art.font().missing("□ 🥕 한 🥕\n\u{1b}"), ['🥕', '한', '\u{1b}']);
    // The fonts index by 16 bits, and this must not be taken for U+96EA.
    assert_eq!(written(&art, "\u{196ea}"), written(&art, "□"));
    for character in (0..0x1_1000).filter_map(char::from_u32) {
        assert!(art.font().width(&character.to_string(), 1) < 16, "{character:?}");
    }
}

#[test]
fn japanese_wraps_between_characters_but_not_before_a_stop() {
    let art = Art::builtin();
    let wrap = |text| art.font().wrap(text, 1, art.font().width("あいうえお", 1));
    assert_eq!(wrap("Z で崖を越えてください"), ["Z で崖を越", "えてくださ", "い"]);
    assert_eq!(wrap("崖を越える。鍵だ"), ["崖を越え", "る。鍵だ"]);
    assert_eq!(wrap("つぎには「鍵」だ"), ["つぎには", "「鍵」だ"]);
    assert_eq!(wrap("ここではジャンプ"), ["ここでは", "ジャンプ"]);
    assert_eq!(wrap("ここではSpaceだ"), ["ここでは", "Spaceだ"]);
}

#[test]
fn packed_glyphs_are_drawn_by_a_build_that_lacks_them() {
    let art = Art::builtin();
    assert_eq!(art.font().pack("Łódź, Ελλάδα 🥕"), b"THG1");
    let mut bytes = art.font().pack("雪と雪");
    assert_eq!(bytes.len(), 4 + 2 * 33);
    // This build has all Japanese, so the glyph of 雪 is given to a character that it lacks.
    bytes[37..41].copy_from_slice(&u32::from('🥕').to_le_bytes());
    let given = art.with_glyphs(&bytes).unwrap().with_tile_size(16);
    assert_eq!(written(&given, "🥕!"), written(&art, "雪!"));
    assert_eq!(given.font().missing("🥕"), []);
    for damaged in [&bytes[..40], &bytes[1..], &[&b"THG1"[..], &[0xff; 33]].concat(), b""] {
        let message = art.with_glyphs(damaged).unwrap_err().to_string();
        assert!(message.contains("Font::pack"), "{message}");
    }
}
