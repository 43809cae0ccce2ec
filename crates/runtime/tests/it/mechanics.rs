//! The pictures and sounds of switches, hazards, dashes and the like.

use std::collections::HashSet;
use std::sync::Arc;

use tilehop_assets::MECHANICS_ROWS;
use tilehop_core::scenery::SceneryBuilder;
use tilehop_core::{
    Buttons, Cell, Death, Edges, Event, Feature, Foe, Item, Platform, Point, Rect, Side,
    StageBuilder, TILE, Thing, Tile, Tuning, World,
};
use tilehop_runtime::{Art, Canvas, Sound, Theme, draw_hud};

use crate::{Rig, drawn, plain_png};

const ROOM: &str = "..........\n..........\n..........\nP.........\n##########";
/// A colour that only the untinted player has.
const OVERALLS: u32 = 0x2f86c9;
const MAGENTA: u32 = 0xff00ff;

pub fn built(drawing: &str, tuning: &[(&str, i32)], add: impl FnOnce(&mut StageBuilder)) -> World {
    let (mut stage, mut tuned) = (StageBuilder::from_text(drawing), Tuning::default().to_builder());
    add(&mut stage);
    for &(key, value) in tuning {
        tuned.set(key, value).unwrap();
    }
    World::new(stage.build().unwrap(), tuned.build().unwrap()).unwrap()
}

pub fn put(stage: &mut StageBuilder, things: &[(i32, i32, &str)]) {
    for &(column, row, words) in things {
        stage.thing(Cell::new(column, row), words.parse().unwrap());
    }
}

fn room(things: &[(i32, i32, &str)]) -> Rig {
    Rig::new(built(ROOM, &[], |stage| put(stage, things)))
}

/// One of each kind along row 1, and the partners that they need.
fn one_of_each() -> World {
    let empty = format!("{}\n", ".".repeat(40));
    built(&format!("{empty}{empty}{empty}P..o{}", &empty[4..]), &[], |stage| {
        for (column, name) in (2..).step_by(2).zip(Thing::names()) {
            let settings = match name {
                "key" | "door" | "switch" | "gate" | "teleport" => "id=a",
                "spikes" => "facing=left",
                "spring" => "height=2",
                "goal" => "needs=coins",
                "checkpoint" => "column",
                _ => "",
            };
            put(stage, &[(column, 1, &format!("{name} {settings}"))]);
        }
        put(stage, &[(39, 3, "teleport id=a")]);
    })
}

impl Rig {
    pub fn cell(&mut self, column: i32, row: i32) -> Vec<u32> {
        let (frame, view) = self.scene.overview(&self.world).unwrap();
        let place = view.rect(Cell::new(column, row).rect());
        let rows = frame.pixels().chunks(frame.width() as usize).skip(place.y as usize);
        let part = |row: &[u32]| row[place.x as usize..place.right() as usize].to_vec();
        rows.take(place.height as usize).flat_map(part).collect()
    }

    /// Everything of ours is then drawn over one flat colour.
    fn with_blank_scenery(mut self) -> Self {
        let stage = self.world.stage();
        let mut scenery = SceneryBuilder::new(stage.width() as u32, stage.height() as u32, (8, 8));
        scenery.background(0xff00_0000 | MAGENTA);
        self.set_look(|look| look.scenery = Some(Arc::new(scenery.build())));
        self
    }

    fn painted(&mut self, column: i32, row: i32) -> usize {
        self.cell(column, row).into_iter().filter(|&pixel| pixel != MAGENTA).count()
    }
}

#[test]
fn each_kind_has_a_picture_of_its_own_in_each_theme() {
    let own_sprite = ["key", "door", "spikes", "spring", "goal", "checkpoint"];
    for name in Thing::names() {
        assert!(MECHANICS_ROWS.contains(&name) || own_sprite.contains(&name), "{name}");
    }
    for &theme in Theme::ALL {
        let mut rig = Rig::new(one_of_each());
        let mut empty =
            Rig::new(built(&format!("P{:.<39}\n{0:.<40}\n{0:.<40}\n{0:.<40}", ""), &[], |_| {}));
        rig.scene.set_theme(theme);
        empty.scene.set_theme(theme);
        for (column, name) in (2..).step_by(2).zip(Thing::names()) {
            assert!(rig.cell(column, 1) != empty.cell(column, 1), "{name} in {theme:?}");
        }
    }
}

#[test]
fn each_kind_shows_over_a_levels_own_art() {
    let (mut rig, mut seen) = (Rig::new(one_of_each()).with_blank_scenery(), HashSet::new());
    for (column, name) in (2..).step_by(2).zip(Thing::names()) {
        assert!(rig.painted(column, 1) > 200 && seen.insert(rig.cell(column, 1)), "{name}");
    }
}

#[test]
fn any_tile_size_and_any_size_of_foe_can_be_drawn() {
    let mut stage = one_of_each().stage().to_builder();
    for (width, height) in [(TILE / 16, TILE / 16), (256 * TILE, 256 * TILE), (9 * TILE, TILE / 8)]
    {
        let rect = Rect::new(5 * TILE, 0, width, height);
        stage.foe(Foe::saw(Platform::new(rect, [Point::new(TILE, 0)])));
    }
    let world = World::new(stage.build().unwrap(), Tuning::default()).unwrap();
    for tile in [1, 3, 16, 50] {
        let mut rig = Rig::with_art(world.clone(), Art::builtin().with_tile_size(tile));
        let before = rig.cell(8, 2);
        rig.hold(5, Buttons::NONE);
        rig.draw(0.5);
        assert!(rig.cell(8, 2) != before, "the saw turns at {tile} pixels a tile");
    }
}

#[test]
fn rock_does_not_join_up_with_a_solid_thing() {
    let beside = |add: fn(&mut StageBuilder)| {
        let mut rig = Rig::new(built("P....\n.....\n###..\n###..", &[], add));
        rig.scene.set_theme(Theme::Meadow);
        rig.cell(2, 2)
    };
    let with_thing = beside(|stage| put(stage, &[(3, 2, "crumble"), (2, 1, "conveyor")]));
    assert!(with_thing == beside(|_| {}));
    assert!(with_thing != beside(|stage| _ = stage.tile(Cell::new(3, 2), Tile::SOLID)));
}

#[test]
fn an_open_gate_leaves_an_outline_and_its_timer_runs_down() {
    let mut rig = room(&[(1, 3, "switch id=a time=2"), (8, 3, "gate id=a")]).with_blank_scenery();
    let shut = rig.painted(8, 3);
    assert_eq!(rig.painted(8, 2), 0);
    rig.hold(30, Buttons::RIGHT);
    assert!((100..shut * 2 / 3).contains(&rig.painted(8, 3)), "{}", rig.painted(8, 3));
    let left = |rig: &mut Rig| rig.cell(8, 2).iter().filter(|&&pixel| pixel == 0xe0434f).count();
    let early = left(&mut rig);
    rig.hold(60, Buttons::NONE);
    assert!((1..early).contains(&left(&mut rig)));
    rig.hold(60, Buttons::NONE);
    assert_eq!((rig.painted(8, 3), rig.painted(8, 2)), (shut, 0));
}

#[test]
fn things_look_alike_only_if_they_share_an_id() {
    let mut things = Vec::new();
    let words: Vec<_> = (0..20).map(|id| format!("teleport id=n{id}")).collect();
    for (column, words) in (1..).zip(&words) {
        things.extend([(column, 0, words.as_str()), (column, 2, words.as_str())]);
    }
    let drawing = format!("{0:.<22}\n{0:.<22}\n{0:.<22}\nP{0:.<21}", "");
    let mut rig = Rig::new(built(&drawing, &[], |stage| put(stage, &things))).with_blank_scenery();
    let mut seen = HashSet::new();
    for column in 1..=20 {
        assert!(rig.cell(column, 0) == rig.cell(column, 2) && seen.insert(rig.cell(column, 0)));
    }
}

#[test]
fn a_crumbling_block_cracks_goes_and_returns() {
    let drawing = "P..\n...\n...\n...\n###";
    let world = built(drawing, &[], |stage| put(stage, &[(0, 1, "crumble delay=1 returns=3")]));
    let mut rig = Rig::new(world).with_blank_scenery();
    let whole = room(&[(5, 1, "crumble")]).with_blank_scenery().painted(5, 1);
    let amounts = [55, 60, 150].map(|ticks| (rig.hold(ticks, Buttons::NONE), rig.painted(0, 1)).1);
    let [cracked, gone, back] = amounts;
    assert!(0 < gone && gone < cracked && cracked < whole && back == whole, "{amounts:?}");
}

#[test]
fn a_goal_is_caged_until_its_need_is_met() {
    let world = built("......\n......\nP.o...\n######", &[], |stage| {
        put(stage, &[(5, 2, "goal needs=coins")])
    });
    let mut rig = Rig::new(world).with_blank_scenery();
    assert!(rig.painted(5, 1) > 500 && rig.painted(5, 2) > 500);
    rig.hold(15, Buttons::RIGHT);
    assert_eq!((rig.painted(5, 1), rig.painted(5, 2)), (0, 0));
}

#[test]
fn edges_columns_and_a_waiting_lift_show() {
    let mut edges = Edges::default();
    (edges.solid_bottom, edges.goal) = (true, Some(Side::Right));
    let mut lift = Platform::new(Cell::new(1, 3).rect(), [Point::new(TILE / 2, 0)]);
    (lift.waits, lift.pause) = (true, 10.0);
    let world = built(".......\n.P.....\n.......\n.......\n.......", &[], |stage| {
        put(stage.edges(edges).platform(lift), &[(4, 4, "checkpoint column")]);
    });
    let mut rig = Rig::new(world).with_blank_scenery();
    let shown = [(3, 4), (6, 0), (4, 0), (1, 2), (3, 0)].map(|(x, y)| rig.painted(x, y) > 100);
    assert_eq!(shown, [true, true, true, true, false]);
    rig.hold(30, Buttons::NONE);
    rig.hold(9, Buttons::RIGHT);
    rig.hold(60, Buttons::NONE);
    assert_eq!(rig.painted(1, 2), 0, "it has been started, and only pauses");
}

#[test]
fn a_teleport_is_a_cut() {
    let drawing = format!("P{0:.<199}\n{0:#<200}", "");
    let ends = [(3, 0, "teleport id=a"), (150, 0, "teleport id=a")];
    let mut rig = Rig::new(built(&drawing, &[], |stage| put(stage, &ends)));
    while rig.state.player().x < 100 * TILE {
        rig.hold(1, Buttons::RIGHT);
    }
    let at_once = |rig: &mut Rig| {
        let view = rig.draw(1.0);
        let body = view.rect(rig.world.player_rect(&rig.state));
        assert!((0..640).contains(&body.x), "{body:?}");
        let player = rig.first_column_of(OVERALLS).expect("the player's overalls");
        for blend in [0.0, 0.5] {
            assert_eq!(rig.draw(blend).visible(), view.visible());
            assert_eq!(rig.first_column_of(OVERALLS), Some(player));
        }
    };
    at_once(&mut rig);
    // A rewind goes back through it with no events.
    rig.state = rig.before.clone();
    rig.scene.tick(&rig.world, &rig.state, &[]);
    at_once(&mut rig);
}

#[test]
fn a_dash_leaves_a_trail_and_tints_the_player_until_it_is_back() {
    let mut rig = Rig::new(built(ROOM, &[("dashes", 1)], |_| {})).with_blank_scenery();
    let is_plain = |rig: &mut Rig, row| (0..10).any(|x| rig.cell(x, row).contains(&OVERALLS));
    assert!(is_plain(&mut rig, 3));
    rig.hold(8, Buttons::JUMP);
    rig.hold(9, Buttons::DASH);
    assert!(rig.painted(2, 1) > 100 && !(0..4).any(|row| is_plain(&mut rig, row)));
    rig.hold(90, Buttons::NONE);
    assert!(rig.painted(2, 1) == 0 && is_plain(&mut rig, 3));
}

#[test]
fn a_hurt_player_blinks_for_a_while() {
    let world = built("......\nP^....\n######", &[("health", 3)], |_| {});
    let mut rig = Rig::new(world).with_blank_scenery();
    rig.hold(25, Buttons::RIGHT);
    let mut looks = || -> HashSet<bool> {
        let mut seen = HashSet::new();
        for _ in 0..20 {
            rig.hold(3, Buttons::NONE);
            seen.insert((0..6).any(|column| rig.cell(column, 1).contains(&OVERALLS)));
        }
        seen
    };
    assert_eq!((looks(), looks()), ([true, false].into(), [true].into()));
}

#[test]
fn the_counters_show_health_keys_by_id_and_items() {
    let hud = |tuning: &[(&str, i32)], add: &dyn Fn(&mut StageBuilder)| {
        let mut rig = Rig::new(built(ROOM, tuning, add));
        rig.hold(20, Buttons::RIGHT);
        let draw =
            |canvas: &mut Canvas<'_>| draw_hud(canvas, &Art::builtin(), &rig.world, &rig.state, 0);
        drawn(640, 40, draw).pixels().to_vec()
    };
    let tile = |feature| {
        let mut tile = Tile::AIR;
        tile.feature = Some(feature);
        move |stage: &mut StageBuilder| _ = stage.tile(Cell::new(1, 3), tile)
    };
    let key = |id| {
        let (key, door) = (format!("key id={id}"), format!("door id={id}"));
        move |stage: &mut StageBuilder| put(stage, &[(1, 3, &key), (9, 0, &door)])
    };
    let all = [
        hud(&[], &|_| {}),
        hud(&[("health", 3)], &|_| {}),
        hud(&[("health", 3)], &tile(Feature::Spikes)),
        hud(&[("health", 99)], &|_| {}),
        hud(&[], &tile(Feature::Key)),
        hud(&[], &key("red")),
        hud(&[], &key("blue")),
        hud(&[], &tile(Feature::Item(Item::Dash))),
        hud(&[], &tile(Feature::Item(Item::WallJump))),
    ];
    assert!(all[0].chunks(640).all(|row| row[..320].iter().all(|&pixel| pixel == 0)));
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), all.len());
}

#[test]
fn a_users_sheet_of_mechanics_may_stop_at_any_row() {
    let rows = MECHANICS_ROWS.iter().position(|&row| row == "crumble").unwrap() as u32 + 1;
    let art = Art::builtin().with_sheet("mechanics.png", &plain_png(4 * 24, rows * 24, 7)).unwrap();
    let things = [(3, 1, "crumble"), (5, 1, "breakable")];
    let mut rig = Rig::with_art(room(&things).world, art);
    assert!(rig.cell(3, 1).iter().all(|&pixel| pixel == 7));
    assert!(rig.cell(5, 1) == room(&things).cell(5, 1));
}

#[test]
fn spikes_that_face_another_way_are_a_users_own_spikes() {
    let art = Art::builtin().with_sheet("things.png", &plain_png(4, 23, 7)).unwrap();
    let mut rig = Rig::with_art(room(&[(3, 1, "spikes facing=down")]).world, art);
    assert!(rig.cell(3, 1).iter().all(|&pixel| pixel == 7));
}

#[test]
fn each_event_of_a_mechanic_has_a_sound_of_its_own() {
    use Event::*;
    let of_cells =
        [Teleported, Switched, Opened, Closed, Cracked, Broke, Refilled, LiftStarted, Fired];
    let events = of_cells.map(|event| event(Cell::new(0, 0)));
    let events = events.into_iter().chain([Dashed, Hurt(Death::Hazard), Died(Death::Hazard)]);
    assert_eq!(events.filter_map(Sound::of).collect::<HashSet<_>>().len(), 12);
}
