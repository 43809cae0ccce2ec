//! The library doubts all that the command doubts, however a world is loaded or copied.

use tilehop_core::{Cell, Stage, Tile, Tuning, World};
use tilehop_formats::{Loader, parse, write_map};
use tilehop_solver::{Budget, Options, Reason, Verdict, validate};

const WALLED: &str = "P.#G\n####";

fn verdict(world: &World) -> Verdict {
    validate(world, &Options::new(Budget::work(5_000_000))).verdict
}

fn world(stage: Stage) -> World {
    World::new(stage, Tuning::default()).unwrap()
}

fn tiled(more: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">{more}
<layer name="Ground" width="4" height="2"><data encoding="csv">0,0,1,0,1,1,1,1</data></layer>
<objectgroup name="All"><object type="Player" x="8" y="8"/><object type="Goal" x="56" y="8"/></objectgroup></map>"#
    )
}

#[test]
fn what_a_level_leaves_out_travels_with_its_world() {
    let header = |lines: &str, grid: &str| format!("+++\n{lines}\n+++\n{grid}");
    let rope = r#"<objectgroup name="More"><object type="Zork" x="20" y="0"/></objectgroup>"#;
    let property =
        r#"><properties><property name="tilehop" value="object"/></properties></object>"#;
    let stated = rope.replace("/>", property);
    let cases = [
        (header("not_modelled = 'a rope'", WALLED), "a rope", false),
        (header("[legend]\nx = 'not-modelled'", "Px#G\n####"), "does more", false),
        (header("[legend]\nx = 'solid tag-1'", "P.xG\n####"), "tagged tiles", true),
        (header("[legend]\nx = 'gate id=a rules'", "P.xG\n####"), "a gate", true),
        (header("[[object]]\nkind = 'rope'\nat = [1, 0]", WALLED), "objects do", true),
        (tiled(&stated), "objects do", true),
        // Saying what one object is leaves the doubt about another.
        (tiled(&(stated.clone() + rope)), "Zork", false),
        (tiled(rope), "Zork", false),
        (tiled(r#"<tileset firstgid="1" source="gone.tsx"/>"#), "gone.tsx", false),
    ];
    for (text, words, is_for_rules) in cases {
        let level = Loader::default().load_text("a", &text).unwrap().levels.remove(0);
        let read = parse(&text).unwrap();
        let copies = [
            read.retuned(Tuning::default()).unwrap(),
            Loader::default().retune(&level).unwrap(),
            world(read.stage().to_builder().build().unwrap()),
            world(read.stage().mirrored()),
            parse(&write_map(&read)).unwrap(),
            parse(&level.to_map().unwrap()).unwrap(),
            read,
        ];
        let what = level.unmodelled_help.unwrap();
        assert!(what.contains(words), "{what}");
        for copy in copies {
            assert_eq!(verdict(&copy), Verdict::Undecided(Reason::NotModelled(what.clone())));
            let has_objects = !copy.stage().objects().is_empty();
            let reasons = [copy.stage().not_modelled(), copy.stage().left_to_rules()];
            assert_eq!(
                reasons.map(|reason| reason.is_some()),
                [!is_for_rules, is_for_rules || has_objects]
            );
        }
    }
    assert!(matches!(verdict(&parse(&tiled("")).unwrap()), Verdict::Impossible { .. }));
}

#[test]
fn a_doubt_changes_no_hash_and_code_may_do_without_it() {
    let read =
        parse("+++\nnot_modelled = 'a rope'\n[legend]\nx = 'tag-1'\n+++\nPx#G\n####").unwrap();
    let mut builder = Stage::from_text(WALLED).unwrap().to_builder();
    builder.tile(Cell::new(1, 0), Tile::AIR.with_tag(1));
    let built = world(builder.build().unwrap());
    assert_eq!((built.stage(), built.stage().checksum()), (read.stage(), read.stage().checksum()));
    assert!(matches!(verdict(&built), Verdict::Impossible { .. }));

    let mut builder = read.stage().to_builder();
    builder.not_modelled(None).tile(Cell::new(1, 0), Tile::AIR);
    assert!(matches!(verdict(&world(builder.build().unwrap())), Verdict::Impossible { .. }));
}
