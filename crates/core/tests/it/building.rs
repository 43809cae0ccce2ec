//! What the builders refuse, and how they say so.

use tilehop_core::{
    Cell, Platform, Point, Rect, Stage, StageBuilder, StageError, TILE, Tile, Tuning,
};

#[test]
fn a_bad_stage_is_refused_with_its_cause() {
    let fault = |change: &dyn Fn(&mut StageBuilder)| {
        let mut builder = StageBuilder::from_text("P.\n##");
        change(&mut builder);
        builder.build().unwrap_err().to_string()
    };
    let far = Platform::new(Cell::new(0, 0).rect(), [Point::new(i32::MAX, 0)]);
    let flat = Platform::new(Rect::new(0, 0, TILE, 0), []);
    assert_eq!(
        fault(&|stage| _ = stage.tile(Cell::new(2, 0), Tile::SOLID)),
        "column 2, row 0 is outside the stage"
    );
    assert_eq!(
        fault(&|stage| _ = stage.gravity_scale(f64::NAN)),
        "gravity_scale must be from 0.01 to 16, not NaN"
    );
    assert!(fault(&|stage| _ = stage.platform(far.clone())).contains("within 64 tiles"));
    assert!(fault(&|stage| _ = stage.platform(flat.clone())).contains("width and height"));

    assert_eq!(Stage::from_text(""), Err(StageError::Empty));
    assert_eq!(Stage::from_text("##"), Err(StageError::NoStart));
    assert_eq!(Stage::from_text("P.p"), Err(StageError::ManyStarts(Cell::new(2, 0))));
    assert_eq!(Stage::from_text("P§"), Err(StageError::UnknownSymbol('§', Cell::new(1, 0))));
    for (width, height) in [(65_537, 1), (4_001, 4_000), (usize::MAX, usize::MAX)] {
        assert_eq!(
            StageBuilder::new(width, height).build(),
            Err(StageError::TooLarge { width, height })
        );
    }
}

#[test]
fn a_bad_tuning_names_the_key_and_what_is_allowed() {
    let fault =
        |key, value: f64| Tuning::default().to_builder().set(key, value).unwrap_err().to_string();
    assert_eq!(fault("jump_height", -1.0), "jump_height must be from 0 to 64 tiles, not -1");
    assert_eq!(
        fault("gravity", f64::NAN),
        "gravity must be from 0.5 to 2000 tiles a second², not NaN"
    );
    assert_eq!(
        fault("tick_rate", 60.5),
        "tick_rate must be a whole number from 30 to 120, not 60.5"
    );
    assert_eq!(fault("wall_jump", 1.0), "wall_jump must be true or false, not 1");
    assert!(
        fault("jump", 1.0)
            .starts_with("unknown tuning key \"jump\"; the keys are tick_rate, width")
    );
}

#[test]
fn gravity_and_time_to_apex_replace_each_other() {
    let mut builder = Tuning::default().to_builder();
    let timed =
        builder.set("time_to_apex", 0.5).unwrap().set("jump_height", 3).unwrap().build().unwrap();
    assert_eq!(
        (timed.get("gravity"), timed.get("time_to_apex")),
        (Some(24.into()), Some(0.5.into()))
    );
    let direct = timed.to_builder().set("gravity", 24).unwrap().build().unwrap();
    assert_eq!((direct.get("time_to_apex"), direct.checksum()), (None, timed.checksum()));
}

#[test]
fn every_key_changes_the_checksum() {
    let default = Tuning::default();
    for key in Tuning::KEYS {
        let differs = [key.min.into(), key.max.into(), true.into(), false.into(), 1.into()].map(
            |value: tilehop_core::TuningValue| {
                let changed =
                    default.to_builder().set(key.name, value).and_then(|builder| builder.build());
                changed.is_ok_and(|tuning| tuning.checksum() != default.checksum())
            },
        );
        assert!(differs.contains(&true), "{}", key.name);
    }
}
