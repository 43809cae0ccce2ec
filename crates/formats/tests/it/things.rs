//! Things, edges and paths, in a `.map` and in a legend.

use tilehop_core::{Cell, Facing, Feature, Item, Shape, Side, Surface, Thing, Tile};
use tilehop_formats::{Level, Loader};

use crate::support::*;

fn map(header: &str, grid: &str) -> Level {
    read("a.map", &format!("+++\n{header}\n+++\n{}", grid.replace(' ', "\n")))
}

/// A level whose cell (1, 0) has this meaning.
fn with_meaning(meaning: &str) -> Level {
    map(&format!("[legend]\nx = {meaning:?}"), "Px.G ####")
}

#[test]
fn settings_may_be_spaced_quoted_and_in_any_case_or_order() {
    for (written, thing) in [
        ("conveyor speed = -3", "conveyor speed=-3"),
        ("Conveyor SPEED='+4.5'", "conveyor speed=4.5"),
        ("spike facing=\"Down\", water", "spikes facing=down"),
        ("column checkpoint", "checkpoint column"),
        ("checkpoint column=true", "checkpoint column"),
        ("exit needs=enemies", "goal needs=enemies"),
        ("^ facing=left", "spikes facing=left"),
        ("crumble returns=inf,delay=0", "crumble delay=0 returns=inf"),
    ] {
        assert_eq!(things(&with_meaning(written)), [format!("1,0 {thing}")]);
    }
}

#[test]
fn a_thing_keeps_the_tile_that_it_is_written_with() {
    let tile = |meaning| stage(&with_meaning(meaning)).tile(Cell::new(1, 0));
    assert_eq!(tile("one way crumble").shape, Shape::OneWay);
    assert_eq!(tile("crumble").shape, Shape::Solid);
    assert_eq!(tile("ice conveyor").surface, Surface::Ice);
    assert_eq!(tile("water spikes facing=down"), Tile::WATER);
    assert_eq!(tile("tag 3 refill").tag, 3);
    assert_eq!(tile("wall_jump"), Feature::Item(Item::WallJump).into());
    assert_eq!(tile("dash-block"), Feature::ItemBlock(Item::Dash).into());
    assert_eq!(tile("spikes facing=up"), Feature::Spikes.into());
    assert_eq!(tile("ice ="), tile("ice one-way"));
}

#[test]
fn ids_that_differ_by_a_separator_stay_apart() {
    let legend =
        "[legend]\na = 'teleport id=a_1'\nb = 'teleport id=a-1'\nc = 'teleport id=tag water'";
    let level = map(legend, "Pababcc #######");
    let ids: Vec<_> = stage(&level).things().map(|(_, thing)| thing.id()).collect();
    assert_eq!(ids, ["a_1", "a-1", "a_1", "a-1", "tag", "tag"]);
}

#[test]
fn a_bad_meaning_is_refused_at_its_line() {
    for (meaning, words) in [
        ("ice gate id=a", "\"gate\" does not go with"),
        ("spring crumble", "does not go with"),
        ("spring conveyor", "does not go with"),
        ("solid switch id=a", "does not go with"),
        ("ice teleport id=a", "does not go with"),
        ("one-way door id=a", "does not go with"),
        ("slope-up breakable", "does not go with"),
        ("coin refill", "does not go with"),
        ("key id=a key", "does not go with"),
        ("crumble conveyor", "does not go with"),
        ("conveyor speed", "does not go with"),
        ("switch id", "nor a flag of switch, which has id=…, once, time=…"),
        ("switch colour=red", "switch has no setting \"colour\"; it has id, once, time"),
        ("switch id=a id=b", "\"id\" is given twice"),
        ("switch id='a", "never closed"),
        ("switch id=", "must be letters"),
        ("crumble delay=0,5", "from 0 to 600 seconds, not \"0,5\""),
        ("spikes facing=north", "one of up, down, left, right"),
        ("coin id=a", "nothing here has a setting \"id\""),
        ("saw", "write a [[saw]] table"),
    ] {
        let level = with_meaning(meaning);
        assert_refused(&level, "unreadable", words);
        assert_eq!(level.findings[0].source.as_ref().unwrap().line, 3, "{meaning}");
    }
}

#[test]
fn a_missing_partner_names_the_cell_and_the_way_out() {
    for (meaning, row, column, words, help) in [
        ("gate id=a", "P.x...", 2, "\"gate id=a\" has no switch", "add a \"switch id=a\""),
        ("key id=red", "P.x.D.", 2, "has no door", "add a \"door id=red\""),
        ("teleport id=a", "P.x...", 2, "has no partner", "add a second one"),
        ("teleport id=a", "Px.x.x", 5, "a third", "give each pair an id"),
    ] {
        let level = map(&format!("[legend]\nx = {meaning:?}"), &format!("{row} ######"));
        assert_refused(&level, "unreadable", &format!("column {column}, row 0: "));
        let finding = &level.findings[0];
        assert!(finding.message.contains(words), "{finding}");
        assert!(finding.help.as_ref().unwrap().starts_with(help), "{finding}");
        assert_eq!(finding.cell, Some(Cell::new(column, 0)));
        assert_eq!(
            finding.source.as_ref().map(|at| (at.line, at.column)),
            Some((5, column as u32 + 1))
        );
    }
}

#[test]
fn a_teleporter_needs_room_under_any_tuning() {
    let (legend, grid) = ("[legend]\nx = 'teleport id=a'", "...# Px.x ####");
    let words =
        "comes out of \"teleport id=a\" at column 3, row 1 is inside the solid at column 3, row 0";
    assert_refused(&map(&format!("tuning.height = 2\n{legend}"), grid), "start-in-solid", words);
    let tall = loader(|options| options.set.push("height=2".to_owned()));
    assert!(tall.retune(&map(legend, grid)).unwrap_err().message.contains(words));
}

#[test]
fn every_kind_of_thing_survives_convert_on_every_tile_that_takes_it() {
    for name in Thing::names() {
        let kind = Thing::new(name).unwrap();
        let mut all = vec![name.to_owned()];
        if kind.keys().any(|key| key == "id") {
            let tied = |other: &&str| Thing::new(other).unwrap().keys().any(|key| key == "id");
            all.extend(
                Thing::names().filter(tied).filter(|other| *other != name).map(String::from),
            );
            all.iter_mut().for_each(|thing| *thing += " id=a");
        }
        for &(_, mut tile) in Tile::SYMBOLS {
            tile.water |= tile.shape == Shape::OneWay;
            let mut builder = tilehop_core::StageBuilder::new(all.len() * 3 + 4, 6);
            builder.start(Cell::new(0, 0)).tile(Cell::new(3, 1), tile);
            for (column, thing) in (3..).step_by(3).zip(&all) {
                let thing: Thing = thing.parse().unwrap();
                builder.thing(Cell::new(column, 1), thing).thing(Cell::new(column, 4), thing);
            }
            // A teleporter on a slope has no room.
            let Ok(world) = tilehop_core::World::new(builder.build().unwrap(), Default::default())
            else {
                assert!(matches!(tile.shape, Shape::Slope(..)), "{name} on {tile:?}");
                continue;
            };
            let again = tilehop_formats::parse(&tilehop_formats::write_map(&world)).unwrap();
            assert!(again.stage() == world.stage(), "{name} on {tile:?}");
        }
    }
}

#[test]
fn convert_finds_characters_for_thousands_of_meanings() {
    let mut builder = tilehop_core::StageBuilder::new(100, 52);
    builder.start(Cell::new(0, 0));
    for nth in 0..5000 {
        let thing = format!("teleport id=n{}", nth / 2).parse().unwrap();
        let cell = Cell::new(nth % 100, 1 + nth / 100);
        builder.tile(cell, Tile::AIR.with_tag(nth as u8 % 2)).thing(cell, thing);
    }
    let world = tilehop_core::World::new(builder.build().unwrap(), Default::default()).unwrap();
    let again = tilehop_formats::parse(&tilehop_formats::write_map(&world)).unwrap();
    assert!(again.stage() == world.stage());
}

#[test]
fn too_many_things_are_refused() {
    let grid = format!("P{0} {0} {0}", "x".repeat(7000));
    assert_refused(&map("legend.x = 'crumble'", &grid), "too-large", "more than 20000");
}

#[test]
fn things_are_wet_as_coins_are() {
    let legend = "[legend]\nx = 'refill'\ny = 'crumble'";
    let wet = |level: &Level, column| stage(level).tile(Cell::new(column, 0)).water;
    let pool = map(legend, "P.x.~x~y ########");
    assert_eq!([2, 5, 7].map(|column| wet(&pool, column)), [false, true, false]);
    let flooded = map(&format!("flooded = true\n{legend}"), "Py# ###");
    assert_eq!([1, 2].map(|column| wet(&flooded, column)), [true, false]);
    [pool, flooded].iter().for_each(assert_converts);
}

#[test]
fn each_edge_can_be_the_goal() {
    let sides = [Side::Right, Side::Left, Side::Top, Side::Bottom];
    for (word, side) in ["right-edge", "Left Edge", "top_edge", "bottom-edge"].iter().zip(sides) {
        let level = map(&format!("goal = {word:?}"), ".P. ###");
        assert_eq!(stage(&level).edges().goal, Some(side));
        assert_converts(&level);
    }
}

#[test]
fn bad_header_values_say_what_is_allowed() {
    for (header, words) in [
        ("bottom = 'floor'", "bottom must be one of \"open\", \"solid\", not \"floor\""),
        ("goal = [1, 0]", "\"right-edge\""),
        ("sides = 'icy'", "\"slippery\""),
        ("facing = 'up'", "\"left\""),
        ("start = [1, 0]", "belongs in a legend"),
        ("[tiles]\n1 = 'solid'", "belongs in a legend"),
        ("[[platform]]\npath = [[0, 0]]\nstart = 'soon'", "\"ridden\""),
        ("[[platform]]\npath = [[0, 0]]\nstompable = true", "only a flyer or a saw"),
        ("[[saw]]\npath = []", "a saw's path needs its stops"),
        (
            "[[platform]]\npath = [[0, 0]]\n[[flyer]]\npath = [[1, 0]]\nonce = true",
            "line 4, column 1: flyer",
        ),
    ] {
        assert_refused(&map(header, ".P. ###"), "unreadable", words);
    }
}

const LEGEND: &str = r#"
name = "From the legend"
theme = "sea"
gravity_scale = 0.5
bottom = "solid"
sides = "slippery"
goal = "right-edge"
facing = "left"
allow = ["soft-lock"]
caves = [[0, 0, 2, 1]]
rooms = [[0, 0, 3, 2], [3, 0, 3, 2]]
sign = [{ column = 1, row = 0, text = "Hello" }]
platform = [{ path = [[1, 2], [3, 2]], start = "ridden" }]
flyer = [{ path = [[3, 0], [4, 0]] }]
[tuning]
dashes = 2
[characters]
x = "crumble"
"#;

#[test]
fn a_legend_says_whatever_a_header_does() {
    let grid = "P..... #xx###";
    let folder = Folder::with(&[("legend.toml", LEGEND), ("a.txt", &grid.replace(' ', "\n"))]);
    let (level, same) = (folder.level("a.txt"), map(LEGEND, grid));
    assert_same_world(&level, &same);
    assert_eq!((&level.title, &level.look, &level.allow), (&same.title, &same.look, &same.allow));
    assert_eq!((stage(&level).facing(), stage(&level).foes().len()), (Facing::Left, 1));
    // Beside the legend, the converted map does not get its paths a second time.
    folder.write("b.map", level.to_map().unwrap());
    assert_same_world(&folder.level("b.map"), &level);
}

#[test]
fn a_level_overrules_its_legend_even_once_converted() {
    let header = "bottom = 'open'\ngoal = 'marked'\ngravity_scale = 1\ntuning.dashes = 0";
    let folder = Folder::with(&[
        ("legend.toml", LEGEND),
        ("a.map", &format!("+++\n{header}\n+++\nP.G\n###")),
    ]);
    let level = folder.level("a.map");
    let edges = stage(&level).edges();
    assert_eq!((edges.solid_bottom, edges.goal, edges.slippery), (false, None, true));
    folder.write("b.map", level.to_map().unwrap());
    assert_same_world(&folder.level("b.map"), &level);
}

#[test]
fn a_legend_gives_numbers_things_and_mario_an_edge() {
    let folder = Folder::with(&[
        ("legend.toml", "goal = 'top-edge'\n[tiles]\n1 = 'solid'\n2 = 'spikes facing=down'"),
        ("a.csv", "2,0,0\n1,1,1"),
        ("b.txt", "------\nXXXXXX"),
    ]);
    let numbers = folder.level("a.csv");
    assert_eq!(
        (drawn(&numbers), things(&numbers)),
        ("^P. ###".into(), vec!["0,0 spikes facing=down".into()])
    );
    assert_eq!(drawn(&folder.level("b.txt")), "P..... ######");
}

#[test]
fn a_legends_goal_cell_replaces_other_goals_and_things() {
    let legend = "goal = [3, 0]\n[characters]\nx = 'goal needs=key'\ny = 'refill'";
    let folder = Folder::with(&[("legend.toml", legend), ("a.txt", "Pxyy\n####")]);
    let level = folder.level("a.txt");
    assert_eq!((drawn(&level), things(&level)), ("P..G ####".into(), vec!["2,0 refill".into()]));
    folder.write("legend.toml", "goal = [3]");
    let error = Loader::default().load(folder.path("a.txt")).unwrap_err();
    assert!(error.to_string().contains("goal must be [column, row]"), "{error}");
}
