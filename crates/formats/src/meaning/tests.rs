use super::*;

#[test]
fn every_standard_tile_has_a_word() {
    for &(symbol, tile) in Tile::SYMBOLS {
        let word = WORDS.iter().find(|entry| entry.1 == symbol).unwrap().0;
        assert_eq!(Meaning::parse(word), Ok(tile.into()));
        assert_eq!(Meaning::from(tile).to_string(), word);
        assert_eq!(Meaning::from(tile).nearest_symbol(), symbol);
    }
}

#[test]
fn any_words_that_go_together_are_written_back() {
    for (first, _) in WORDS {
        for (second, _) in WORDS {
            if let Ok(meaning) = Meaning::parse(&format!("{first} enemy right {second}")) {
                assert_eq!(Meaning::parse(&meaning.to_string()), Ok(meaning));
            }
        }
    }
}

#[test]
fn every_tile_that_a_stage_can_hold_is_written_back() {
    let tiles = || Tile::SYMBOLS.iter().map(|entry| entry.1);
    let cell = tilehop_core::Cell::new(1, 0);
    for (first, second) in tiles().flat_map(|first| tiles().map(move |second| (first, second))) {
        for surface in [Surface::Plain, Surface::Ice, Surface::Spring] {
            let mut tile = first;
            (tile.shape, tile.surface) = (second.shape, surface);
            (tile.water, tile.ladder) = (second.water, second.ladder);
            let mut stage = tilehop_core::StageBuilder::new(2, 1);
            stage.start(cell.offset(-1, 0)).tile(cell, tile);
            let held = Meaning::from(stage.build().unwrap().tile(cell));
            assert_eq!(Meaning::parse(&held.to_string()), Ok(held), "{tile:?}");
        }
    }
}

#[test]
fn words_that_contradict_are_refused() {
    for text in [
        "coin key",
        "solid one-way",
        "ice spring",
        "",
        "right",
        "lava",
        "tag-0",
        "tag-256",
        "tag-1 tag-2",
    ] {
        assert!(Meaning::parse(text).is_err(), "{text}");
    }
}
