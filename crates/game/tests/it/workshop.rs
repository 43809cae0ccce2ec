//! Live reload, the verdict and the debug view.

use crate::rig::{Folder, ROOM, Rig};
use std::fs;
use tilehop_core::seam::{App, InputEvent, Key};
use tilehop_core::{Cell, Status, TILE, Tile};
use tilehop_game::Screen;

const PIT: &str = "\
....................
....................
....................
....................
....................
..........=====.....
.P...E..........^.G.
#######../###...####
#############...####
#############...####
##.o.########...####
#############...####
#############...####
####################
";

fn with_wall(column: usize) -> String {
    ROOM.lines().map(|row| format!("{}#{}\n", &row[..column], &row[column + 1..])).collect()
}

fn has_wall(rig: &Rig, column: i32) -> bool {
    rig.game.level().unwrap().0.stage().tile(Cell::new(column, 0)) != Tile::default()
}

fn settled_after_a_run(arguments: &str) -> Rig {
    let mut rig = Rig::in_level(ROOM, arguments);
    rig.until_message("Finishable");
    rig.hold(Key::Right, 22);
    rig.run(30);
    rig
}

#[test]
fn a_saved_level_is_judged_and_the_player_stays_if_there_is_room() {
    let mut rig = settled_after_a_run("");
    let before = rig.player();
    rig.folder.write("draft", &with_wall(12));
    fs::rename(rig.folder.path("draft"), rig.folder.path("level.map")).unwrap();
    rig.until_message("Impossible");
    rig.photograph("impossible");
    assert!(has_wall(&rig, 12) && rig.player() == before);

    let column = before.x / TILE;
    rig.folder.write("level.map", &with_wall(column as usize));
    rig.until(|rig| has_wall(rig, column));
    assert_eq!(rig.state(), rig.game.level().unwrap().0.start());
}

#[test]
fn a_broken_half_written_or_missing_file_leaves_the_old_level_running() {
    let mut rig = settled_after_a_run("");
    let checksum = rig.game.level().unwrap().0.stage().checksum();
    for broken in [Some("+++\nname = \"Ha"), Some(""), None, Some(&*ROOM.replace('o', "P"))] {
        match broken {
            Some(text) => rig.folder.write("level.map", text),
            None => fs::remove_file(rig.folder.path("level.map")).unwrap(),
        }
        rig.until_message("Not reloaded");
        rig.photograph("broken");
        let x = rig.player().x;
        rig.hold(Key::Right, 2);
        assert!(rig.player().x > x);
        assert_eq!(rig.game.level().unwrap().0.stage().checksum(), checksum);
        rig.folder.write("level.map", ROOM);
        rig.until_message("Finishable");
        assert!(!rig.messages().contains("Not reloaded"));
    }
}

#[test]
fn the_tuning_and_the_legend_are_reloaded_too_even_while_paused() {
    let folder = Folder::with(&[
        ("level.map", &ROOM.replace(".P....o", ".P..x.o")),
        ("tuning.toml", "jump_height = 3"),
        ("legend.toml", "[legend]\nx = \"solid\""),
    ]);
    let mut rig = folder.start("@level.map --tuning @tuning.toml --legend @legend.toml");
    rig.until_message("Finishable");
    rig.tap(&[Key::Escape]);
    folder.write("tuning.toml", "jump_hieght = 0.5");
    rig.until_message("jump_hieght");
    folder.write("tuning.toml", "jump_height = 0.5");
    rig.until_message("Impossible");
    folder.write("legend.toml", "[legend]\nx = \"coin\"");
    rig.until_message("Finishable");
    assert_eq!(rig.game.screen(), Screen::Pause);
}

#[test]
fn a_reload_ends_the_recording_where_it_still_plays_back() {
    let mut rig = settled_after_a_run("--record @run.replay");
    let (before, folder) = (rig.state(), rig.folder.clone());
    folder.write("level.map", &with_wall(12));
    rig.until_message("The recording ends here");
    rig.hold(Key::Left, 10);
    rig.game.finish().unwrap();
    folder.write("level.map", ROOM);
    let mut again = folder.start("@level.map --replay @run.replay");
    again.until_message("End of the replay");
    assert_eq!(again.state(), before);
}

#[test]
fn one_key_wins_from_where_the_player_stands_or_says_that_nothing_can() {
    let mut rig = Rig::in_level(PIT, "");
    rig.until_message("no longer reach the goal");
    rig.tap(&[Key::F3]);
    rig.photograph("reach");
    rig.window.send(InputEvent::Click { x: 14 * 32 + 16, y: 13 * 32 });
    rig.run(20);
    assert_eq!(rig.player().x / TILE, 14);
    rig.tap(&[Key::F6]);
    rig.until_message("cannot be reached from here");

    rig.window.send(InputEvent::Click { x: 12 * 32, y: 4 * 32 });
    rig.tap(&[Key::F6]);
    rig.until(|rig| rig.state().status() == Status::Won);
}

#[test]
fn the_verdict_offers_f3_only_while_that_is_off() {
    let mut rig = Rig::in_level(PIT, "");
    rig.until_message("no longer reach the goal");
    for is_offered in [false, true] {
        rig.tap(&[Key::F3]);
        assert_eq!(rig.messages().contains("F3 shows where"), is_offered);
        assert!(rig.messages().contains("F12 goes there"));
    }
}

#[test]
fn a_verdict_covers_neither_a_menu_nor_its_footer() {
    use Key::{Down, Enter, Escape};
    let name = "name = 'The long and winding road to the carrot'";
    let mut rig = Rig::in_level(&format!("+++\n{name}\n+++\n{PIT}"), "");
    rig.until_message("no longer reach the goal");
    // The pause menu, the options and the keys, and where each one's box ends.
    for (keys, bottom) in
        [(&[Escape][..], 350), (&[Down, Down, Enter], 400), (&[Key::Up, Key::Up, Enter], 448)]
    {
        rig.tap(keys);
        rig.photograph(&format!("verdict-under-{bottom}"));
        let red = Some(tilehop_runtime::Color::RED.rgb());
        let border: Vec<_> = (0..480).filter(|&y| rig.window.frame().pixel(8, y) == red).collect();
        assert!(border.iter().all(|y| (bottom..452).contains(y)), "{border:?}");
        assert_eq!(border.is_empty(), rig.game.screen() == Screen::Keys);
    }
}

#[test]
fn a_warning_about_the_file_is_shown_with_the_verdict() {
    let mut rig = Rig::in_level(&ROOM.replacen("..", "", 1), "");
    rig.until_message("Finishable");
    assert!(rig.messages().contains("line 1"), "{}", rig.messages());
}

#[test]
fn characters_that_cannot_be_drawn_are_named_with_the_verdict() {
    let sign = |column, text| format!("[[sign]]\ncolumn = {column}\nrow = 5\ntext = '{text}'\n");
    let header = format!("name = 'Łódź 🥕'\n{}{}", sign(3, "Straße 雪"), sign(9, "שלום"));
    let mut rig = Rig::in_level(&format!("+++\n{header}+++\n{ROOM}"), "");
    rig.until_message("Finishable");
    rig.photograph("lettering");
    let expected = [
        "The level's name has U+1F955, which is drawn as a box",
        "column 9, row 5: a sign has U+05E9, which is drawn as a box",
    ];
    assert_eq!(rig.messages().lines().skip(1).collect::<Vec<_>>(), expected);
}

#[test]
fn an_allowed_finding_is_not_reported() {
    let mut rig = Rig::in_level(&format!("+++\nallow = [\"soft-lock\"]\n+++\n{PIT}"), "");
    rig.until_message("this coin cannot be reached");
    assert!(!rig.messages().contains("no longer reach"));
}

#[test]
fn time_can_be_slowed_stepped_and_rewound() {
    let mut rig = Rig::in_level(ROOM, "");
    rig.window.press(Key::Right);
    let states: Vec<_> = (0..12).map(|_| (rig.run(1), rig.state()).1).collect();
    rig.hold(Key::F9, 6);
    assert_eq!(rig.state(), states[5]);
    rig.tap(&[Key::F8]);
    rig.run(5);
    assert_eq!(rig.state(), states[5]);
    rig.tap(&[Key::F8, Key::F8]);
    assert_eq!(rig.state(), states[7]);
    rig.tap(&[Key::F7, Key::F7]);
    assert_eq!((rig.game.speed_percent(), rig.state()), (25, states[9].clone()));
}

#[test]
fn each_view_draws_something_and_a_click_needs_one_open() {
    let mut rig = Rig::in_level(&PIT.replace('o', "."), "--set jump_height=6.5");
    rig.until_message("Finishable");
    rig.until(|rig| rig.messages().is_empty());
    rig.tap(&[Key::R]);
    rig.window.press(Key::Right);
    rig.hold(Key::Space, 14);
    rig.run(4);
    rig.tap(&[Key::F8]);
    let (plain, state) = (rig.window.frame().clone(), rig.state());
    rig.window.send(InputEvent::Click { x: 300, y: 60 });
    for key in [Key::F1, Key::F2, Key::F4, Key::F5] {
        rig.tap(&[key]);
        rig.photograph(&format!("view-{key}"));
        assert!(*rig.window.frame() != plain, "{key}");
        rig.tap(&[key]);
        assert!(*rig.window.frame() == plain && rig.state() == state, "{key}");
    }
}

#[test]
fn a_tiled_maps_tileset_is_reloaded() {
    let map = r#"<map orientation="orthogonal" width="5" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="tiles.tsx"/>
        <layer name="Things" width="5" height="2"><data encoding="csv">2,0,3,0,4,1,1,1,1,1</data></layer>
    </map>"#;
    let tileset = |middle: &str| {
        let tiles = ["solid", "start", middle, "goal"].into_iter().zip(0..);
        let tiles: String =
            tiles.map(|(kind, id)| format!(r#"<tile id="{id}" type="{kind}"/>"#)).collect();
        format!(
            r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="4">{tiles}</tileset>"#
        )
    };
    let folder = Folder::with(&[("level.tmx", map), ("tiles.tsx", &tileset("coin"))]);
    let mut rig = folder.start("@level.tmx");
    rig.until_message("Finishable");
    assert!(!rig.game.level().unwrap().0.stage().tile(Cell::new(2, 0)).ladder);
    folder.write("tiles.tsx", "<tileset");
    rig.until_message("Not reloaded");
    folder.write("tiles.tsx", &tileset("ladder"));
    rig.until(|rig| rig.game.level().unwrap().0.stage().tile(Cell::new(2, 0)).ladder);
}

#[test]
fn the_hitboxes_include_saws_and_spikes_on_a_ceiling() {
    let header = "+++\n[legend]\nv = \"spikes facing=down\"\n[[saw]]\npath = [[12, 5]]\n+++\n";
    let mut rig = Rig::in_level(&format!("{header}{}", ROOM.replace('o', "v")), "");
    rig.tap(&[Key::F2]);
    // The room rests on the frame's bottom, so row 5 begins two tiles above that.
    let red = Some(tilehop_runtime::Color::RED.rgb());
    let is_red = |(x, y): (u32, u32)| rig.window.frame().pixel(x, 416 + y) == red;
    assert_eq!([(384, 30), (196, 15), (196, 30)].map(is_red), [true, true, false]);
}
