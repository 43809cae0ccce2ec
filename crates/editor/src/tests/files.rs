use super::{FLAT, LIMITS};
use crate::link;
use crate::project::{self, News, Project};

fn survey(files: &[(&str, &str)]) -> Vec<News> {
    let files = files.iter().map(|(path, text)| (path.into(), text.as_bytes().to_vec())).collect();
    let mut all = Vec::new();
    Project::new(files, Vec::new()).unwrap().survey(LIMITS, 0, &mut |news| all.push(news));
    all.retain(|news| !matches!(news, News::Reading { .. }));
    all
}

#[test]
fn a_link_of_version_1_always_opens() {
    assert_eq!(link::decode("1.eJwL0HPnUlZW5gIABusBQw").unwrap(), "P.G\n###\n");
    assert_eq!(link::decode(&link::encode("雪\n").unwrap()).unwrap(), "雪\n");
}

#[test]
fn a_link_that_is_cut_or_changed_never_opens_as_another_level() {
    let whole = link::encode(FLAT).unwrap();
    for at in 0..whole.len() {
        let changed = format!("{}_{}", &whole[..at], &whole[at + 1..]);
        for link in [&whole[..at], &changed] {
            assert!(link::decode(link).ok().is_none_or(|text| text == FLAT), "{link}");
        }
    }
}

#[test]
fn a_guess_is_settled_in_the_legend_that_its_level_is_read_with() {
    let (level, legend) = (("caves/a.csv", "0,0,0\n0,7,0\n1,1,1"), "# mine\n[tiles]\n");
    let News::Outline(outline) = survey(&[level, ("caves/legend.toml", legend)]).remove(0) else {
        panic!()
    };
    let guess = outline.guesses.iter().find(|it| it.name == "7").unwrap();
    assert_eq!((guess.legend.to_str(), &*guess.reading), (Some("caves/legend.toml"), "solid"));
    let legend = project::settle(legend, guess, "goal").unwrap();
    assert_eq!(legend, "# mine\n[tiles]\n7 = \"goal\"\n");
    let News::Outline(outline) = survey(&[level, ("caves/legend.toml", &legend)]).remove(0) else {
        panic!()
    };
    assert!(outline.guesses.iter().all(|it| it.name != "7"), "{:?}", outline.guesses);
}

#[test]
fn a_map_that_leans_on_its_legend_is_edited_with_what_that_says() {
    let news = survey(&[("a.map", FLAT), ("legend.toml", "[tuning]\njump_height = 2")]);
    let News::Level { map: Ok(map), .. } = &news[1] else { panic!() };
    assert!(map.contains("jump_height = 2"), "{map}");
}

#[test]
fn a_bad_legend_is_named_and_can_still_be_edited() {
    let news = survey(&[("a.map", FLAT), ("legend.toml", "[tiles]\n1 = 'rubble'")]);
    assert!(matches!(&news[0], News::Outline(it) if it.legends[0].1.contains("rubble")));
    assert!(matches!(&news[1], News::Refused { why, .. } if why.contains("not a meaning")));
}
