//! Damaged copies of a file of each kind: each is refused with a reason, or plays and converts.

use std::fs::read_to_string;

use fastrand::Rng;
use tilehop_core::{Buttons, Script, Simulation};
use tilehop_formats::{Level, Loader, Replay, Severity, parse, parse_tuning};

use crate::support::*;

const TOKENS: &[&str] = &[
    "0",
    "1",
    "-1",
    "7",
    "0.001",
    "65537",
    "2147483647",
    "-2147483648",
    "4294967295",
    "1e308",
    "-1e308",
    "nan",
    "null",
    "true",
    "\"",
    "[",
    "}",
    "<",
    ",",
    " ",
    "\n",
    "\t",
    "é",
    "+++",
    "=",
    "\\",
];

fn mutated(text: &str, rng: &mut Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..4) {
        let at = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.ceil_char_boundary(at + rng.usize(..12));
        let token = rng.choice(TOKENS).unwrap();
        match rng.u8(..8) {
            0 => text.replace_range(at..end, ""),
            1 => text.insert_str(at, token),
            2 => text.insert_str(at, &text.clone()[at..end]),
            // Changing only a number keeps the syntax, and so reaches the code behind the parser.
            _ => {
                let Some(start) =
                    text[at..].find(|c: char| c.is_ascii_digit()).map(|found| at + found)
                else {
                    continue;
                };
                let length =
                    text[start..].find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len() - start);
                text.replace_range(start..start + length, TOKENS[rng.usize(..11)]);
            }
        }
    }
    text
}

/// Returns whether it plays.
fn check(level: &Level, text: &str) -> bool {
    let has_error = level.findings.iter().any(|finding| finding.severity == Severity::Error);
    assert_eq!(level.world.is_none(), has_error, "{text}");
    for source in level.findings.iter().filter_map(|finding| finding.source.as_ref()) {
        assert!(source.text.get(source.span.clone()).is_some() && source.line > 0, "{text}");
    }
    let Some(world) = &level.world else { return false };
    world.play(&Script::new().then(20, Buttons::RIGHT | Buttons::JUMP));
    let again = parse(&level.to_map().unwrap()).unwrap();
    assert_eq!(again.stage().checksum(), world.stage().checksum(), "{text}");
    true
}

#[test]
fn levels() {
    let tiles = read_to_string(starter("tiles.tsx")).unwrap();
    let tiles = tiles.split_once("?>").unwrap().1.replace("<tileset ", "<tileset firstgid=\"1\" ");
    let tiled = read_to_string(starter("tiled-starter.tmx"))
        .unwrap()
        .replace(r#"<tileset firstgid="1" source="tiles.tsx"/>"#, &tiles);
    let mut samples = crate::tiled_files::encodings(&[0, 0, 1, 1, 2, 3]);
    samples.extend([
        tiled,
        crate::ldtk::sample(),
        read_to_string(fixture("format-1.map")).unwrap(),
    ]);
    let things = ["things-1.map", "things-1.tmx", "things-1.ldtk"];
    samples.extend(things.map(|name| read_to_string(fixture(name)).unwrap()));
    samples.extend(
        ["{0, 0, 12},\n{-1, 1, 1}", "3\n8\nB      B\nB k 0  B\nBBBBBBBB", "--1---\n-M-E-F\nXXX-XX"]
            .map(String::from),
    );
    for (seed, sample) in (0..).zip(&samples) {
        let (mut rng, mut playable) = (Rng::with_seed(seed), 0);
        for _ in 0..300 {
            let text = mutated(sample, &mut rng);
            let file = Loader::default().load_text("a.txt", &text).unwrap();
            playable += file.levels.iter().filter(|level| check(level, &text)).count();
        }
        assert!(playable > 0, "{sample}");
    }
}

#[test]
fn tunings_legends_and_replays() {
    let [tuning, legend, replay] = ["tuning-1.toml", "legend-1.toml", "format-1.replay"]
        .map(|name| read_to_string(fixture(name)).unwrap());
    let (mut rng, folder, mut accepted) =
        (Rng::with_seed(1), Folder::with(&[("a.csv", "0,7,0,9,8,0\n1,2,3,1,1,1")]), [0; 3]);
    for _ in 0..500 {
        accepted[0] += usize::from(parse_tuning(&mutated(&tuning, &mut rng)).is_ok());
        let text = mutated(&legend, &mut rng);
        folder.write("legend.toml", &text);
        accepted[1] += usize::from(
            Loader::default()
                .load(folder.path("a.csv"))
                .is_ok_and(|file| check(&file.levels[0], &text)),
        );
        if let Ok(replay) = Replay::parse(&mutated(&replay, &mut rng)) {
            assert_eq!(Replay::parse(&replay.to_string()).unwrap(), replay);
            accepted[2] += 1;
        }
    }
    assert!(accepted.iter().all(|count| (1..500).contains(count)), "{accepted:?}");
}

#[test]
fn levels_with_shapes_and_art() {
    let folder = Folder::with(&[]);
    for name in ["tiles.tsx", "tiles.png"] {
        folder.write(name, std::fs::read(starter(name)).unwrap());
    }
    for name in ["busy.tmx", "busy.ldtk"] {
        let (sample, mut rng, mut drawn) =
            (read_to_string(fixture(name)).unwrap(), Rng::with_seed(2), 0);
        for _ in 0..600 {
            let text = mutated(&sample, &mut rng);
            folder.write(name, &text);
            drawn += folder
                .file(name)
                .levels
                .iter()
                .filter(|level| check(level, &text) && level.look.scenery.is_some())
                .count();
        }
        assert!(drawn > 0, "{name}");
    }
}
