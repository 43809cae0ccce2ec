//! The Super Mario Bros levels of the Video Game Level Corpus.

use std::path::PathBuf;

use tilehop_core::{Cell, Tile, World};
use tilehop_formats::{Loader, Options};

use crate::is_finishable;

#[test]
#[ignore = "needs the corpus"]
fn each_is_finishable_until_its_top_is_closed_and_its_end_walled_off() {
    let corpus =
        PathBuf::from(std::env::var_os("TILEHOP_CORPUS").expect("TILEHOP_CORPUS names the corpus"));
    let files: Vec<_> =
        std::fs::read_dir(corpus.join("vglc/Super Mario Bros/Processed")).unwrap().collect();
    assert_eq!(files.len(), 8);
    for file in files {
        let path = file.unwrap().path();
        let world = Loader::new(&Options::default())
            .unwrap()
            .load(&path)
            .unwrap()
            .levels
            .remove(0)
            .world
            .unwrap();
        let stage = world.stage();
        assert!(!stage.enemies().is_empty() && is_finishable(&world), "{}", path.display());

        let mut builder = stage.to_builder();
        for row in 0..stage.height() {
            builder.tile(Cell::new(stage.width() - 3, row), Tile::SOLID);
        }
        // An enemy in the air is left out, and none could take the player through a wall.
        builder.open_top(false).not_modelled(None);
        let walled = World::new(builder.build().unwrap(), world.tuning().clone()).unwrap();
        assert!(!is_finishable(&walled), "{}", path.display());
    }
}
