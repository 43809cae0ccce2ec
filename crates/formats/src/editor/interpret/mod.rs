//! Decides what a scene's tiles and objects are, from a legend and from conventions. It knows no cell.

mod hint;
mod judge;
mod movers;
mod objects;
mod outlines;
mod requirements;
mod solids;
mod survey;
mod things;
mod tiles;

use tilehop_core::{Feature, Tile};

use self::hint::Hint;
use self::judge::Judge;
use self::objects::Paths;
use self::solids::Solids;
pub(super) use self::solids::nothing_solid;
pub(super) use self::things::Trust;
use super::decision::{Decision, Decisions, LEGEND_HELP, Part, Pass};
use super::labels::Labels;
use super::model::Scene;
use super::words::{self, Role};
use crate::assumption::{Assumption, AssumptionKind as Kind};
use crate::finding::Finding;
use crate::legend::Legend;
use crate::limits::Allowance;

/// `has_goal` says that a legend or a setting gives the level one.
pub(super) fn interpret(
    scene: &Scene,
    legend: &Legend,
    (trust, has_goal): (Trust, bool),
    work: &mut Allowance,
) -> Result<Decisions, Finding> {
    let layers = survey::survey(scene, legend, work)?;
    let mut hints = layers.iter().flat_map(|layer| layer.hints().chain([&layer.hint]));
    let states_things = hints.any(|hint| hint.stated().is_some_and(|it| it.is_mechanic()));
    let judge = Judge { scene, solids: Solids::of(scene, &layers), trust, states_things };
    let (paths, mut decisions) = (Paths::of(&layers), Decisions::default());
    for layer in &layers {
        let tiles = layer.tiles.iter().map(|(tile, own)| tiles::decide(&judge, layer, *tile, own));
        decisions.tiles.push(tiles.collect());
        decisions.kinds.push(layer.tiles.iter().map(|tile| tile.0).zip(0..).collect());
        let objects =
            layer.objects.iter().map(|it| objects::decide((&judge, &paths), layer, it, work));
        decisions.objects.push(objects.collect::<Result<_, _>>()?);
    }
    decisions.doubts.extend(scene.missing.iter().map(|file| judge::missing(file)));
    decisions.doubts.extend(scene.doubts.iter().cloned());
    choose_starts(&mut decisions, legend);
    settle_ways_out(&mut decisions, scene, has_goal);
    Ok(decisions)
}

/// Whether a room has both a start and a goal or door.
pub(super) fn is_whole(scene: &Scene, legend: &Legend, has_goal: bool) -> bool {
    let layers = survey::survey(scene, legend, &mut Allowance::new("kinds of tile", 1 << 24));
    let layers = layers.unwrap_or_default();
    let hints = || layers.iter().flat_map(|it| it.hints().map(|own| own.in_layer(&it.hint)));
    let is_start = |hint: Hint| {
        matches!(hint.role, Some(Role::Player | Role::Spawn))
            || hint.stated().is_some_and(|it| it.start)
    };
    let is_goal = |hint: Hint| {
        matches!(hint.role, Some(Role::Goal | Role::End | Role::Door))
            || hint.stated().is_some_and(|it| it.feature() == Some(Feature::Goal))
    };
    hints().any(is_start) && (has_goal || hints().any(is_goal))
}

/// Only the surest kind of start that a level has is one.
fn choose_starts(decisions: &mut Decisions, legend: &Legend) {
    let rank = |it: &Decision| {
        let is_start = it.meaning().is_some_and(|meaning| meaning.start);
        is_start.then_some((it.role.is_some() && it.follows_layer, it.role))
    };
    let best = decisions.all().filter_map(rank).min();
    for decision in decisions.all_mut().filter(|it| rank(it).is_some()) {
        if legend.start.is_some() {
            decision.remarks.clear();
        } else if rank(decision) != best {
            decision.leave_out("not understood", LEGEND_HELP);
        }
    }
}

/// An "End" is the goal if nothing else is. Failing that a door is, and otherwise it is locked.
fn settle_ways_out(decisions: &mut Decisions, scene: &Scene, has_goal: bool) {
    let has = |all: &Decisions, feature| {
        all.all().any(|it| it.meaning().is_some_and(|it| it.feature() == Some(feature)))
    };
    let has_goal = has_goal || has(decisions, Feature::Goal);
    let has_start =
        decisions.all().any(|it| it.role == Some(Role::Spawn) && it.meaning().is_some());
    for end in decisions.all_mut().filter(|it| it.role == Some(Role::End)) {
        match has_goal {
            true => end.leave_out("not understood", LEGEND_HELP),
            false => end.is(Tile::from(Feature::Goal).into()),
        }
        if !has_goal && !has_start {
            end.guess(Kind::Goal);
        }
    }
    let (has_goal, has_key) =
        (has_goal || has(decisions, Feature::Goal), has(decisions, Feature::Key));
    let says = |labels: Option<&Labels>, wanted| {
        let set =
            labels.into_iter().flat_map(|it| &it.properties).filter(|it| it.1.written().is_some());
        set.filter(|it| it.1.truth() != Some(false))
            .any(|it| words::have(&words::split(&it.0), wanted))
    };
    let objects = scene.layers.iter().flat_map(|it| it.objects()).map(|it| Some(&it.labels));
    let tiles = decisions.tiles.iter_mut().flatten().map(|it| (it, None));
    let mut doors: Vec<_> = (tiles.chain(decisions.objects.iter_mut().flatten().zip(objects)))
        .filter(|(it, _)| it.role == Some(Role::Door))
        .map(|(it, labels)| {
            let is_linked = says(labels, "link, linked, pair, twin");
            let is_bare = labels.is_none_or(|it| it.properties.is_empty());
            (it, is_linked, is_bare, says(labels, "key, item, locked, lock"))
        })
        .collect();
    let are_linked = doors.iter().filter(|(_, is_linked, ..)| *is_linked).count() > 1;
    let some_ask = doors.iter().any(|(.., asks)| *asks);
    for (door, is_linked, is_bare, asks) in &mut doors {
        door.pass = Pass::Last;
        if *is_linked && are_linked {
            door.leave_out(
                "a door that is linked to another",
                "make each pair a \"teleport id=…\" in a legend.toml",
            );
        } else if !has_goal {
            let message =
                format!("goal: none is marked, so it is any door: {}, {}", door.subject, door.why);
            door.assume(Assumption::new(
                Kind::Goal,
                message,
                "say in a legend.toml what the \"goal\" is",
            ));
            door.part = Part::Door(Feature::Goal);
        } else if !has_key || (some_ask && !*asks) {
            door.leave_out(
                if has_key {
                    "a door that asks for nothing"
                } else {
                    "a door with no key in the level"
                },
                LEGEND_HELP,
            );
        } else {
            door.part = Part::Door(Feature::Door);
            // Any property, even one that is false or unset, may say that it stands open.
            if some_ask || !*is_bare {
                door.guess(Kind::Meaning);
            }
        }
    }
}
