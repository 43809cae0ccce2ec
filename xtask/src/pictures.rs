//! The picture of the five worlds, and those of docs/mechanics.md, each drawn from the map above it.
//!
//! A map is a block fenced as `map`. The title of the image after it is the buttons to play first,
//! as in a replay but with commas between the lines.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tilehop_core::seam::Frame;
use tilehop_core::{Buttons, Look, Point, State, Status, World};
use tilehop_formats::{Loader, Replay};
use tilehop_runtime::{Art, Canvas, Color, PixelRect, Scene, Theme, draw_hud, save_png};
use tilehop_solver::{Budget, find_run};

use crate::shell::root;

const PAGE: &str = "docs/mechanics.md";
/// A level of each world, and how many hundredths of its winning run to play.
const WORLDS: [(&str, usize); 5] = [
    ("1-2-beetle-hills", 50),
    ("2-3-upwelling", 75),
    ("3-1-thin-ice", 25),
    ("4-2-belt-drive", 50),
    ("5-1-bat-roost", 25),
];

struct Example<'a> {
    map: &'a str,
    image: PathBuf,
    buttons: &'a str,
}

pub fn write_all() -> Result<()> {
    for example in examples(&page()?)? {
        let path = example.image.display();
        save_png(&example.draw().with_context(|| format!("cannot draw {path}"))?, &example.image)?;
        println!("wrote {path}");
    }
    let path = root().join("docs/images/worlds.png");
    save_png(&worlds()?, &path)?;
    println!("wrote {}", path.display());
    Ok(())
}

/// A narrow frame of each of [`WORLDS`], side by side.
fn worlds() -> Result<Frame> {
    const WIDTH: usize = 384;
    let mut all = Frame::new((WIDTH * WORLDS.len()) as u32, 480);
    for (nth, (id, hundredths)) in WORLDS.into_iter().enumerate() {
        let file = Loader::default().load(root().join(format!("maps/campaign/{id}.map")))?;
        let (world, look) = file.into_world_and_look()?;
        let run = find_run(&world, &world.start(), &Budget::work(500_000_000));
        let run = run.with_context(|| format!("no run wins {id}"))?;
        let (mut scene, mut frame) = (scene_of(&world, &look), Frame::new(WIDTH as u32, 480));
        // The camera learns the frame's size from the first drawing.
        scene.draw(&mut Canvas::new(&mut frame), &world, 1.0);
        play(&mut scene, &world, run.iter().take(run.ticks() as usize * hundredths / 100));
        scene.draw(&mut Canvas::new(&mut frame), &world, 1.0);
        let rows = all.pixels_mut().chunks_mut(WIDTH).skip(nth).step_by(WORLDS.len());
        rows.zip(frame.pixels().chunks(WIDTH)).for_each(|(to, from)| to.copy_from_slice(from));
    }
    Ok(all)
}

fn scene_of(world: &World, look: &Look) -> Scene {
    let mut scene = Scene::new(Art::builtin(), Theme::default());
    scene.set_look(look);
    scene.reset(world, &world.start());
    scene
}

/// Gives the start, and the state after each tick.
fn play(scene: &mut Scene, world: &World, input: impl Iterator<Item = Buttons>) -> Vec<State> {
    let mut states = vec![world.start()];
    for buttons in input {
        let (mut state, mut events) = (states[states.len() - 1].clone(), Vec::new());
        world.step(&mut state, buttons, &mut |event| events.push(event));
        scene.tick(world, &state, &events);
        states.push(state);
    }
    states
}

fn page() -> Result<String> {
    let text = fs::read_to_string(root().join(PAGE));
    Ok(text.with_context(|| format!("cannot read {PAGE}"))?.replace("\r\n", "\n"))
}

fn examples(page: &str) -> Result<Vec<Example<'_>>> {
    let read = |part| {
        let (map, rest) = str::split_once(part, "```")?;
        let (_, link) = rest.trim_start().strip_prefix("![")?.lines().next()?.split_once("](")?;
        let (image, buttons) = link.strip_suffix("\")")?.split_once(" \"")?;
        Some(Example { map, image: root().join("docs").join(image), buttons })
    };
    let help = |nth| format!("map {nth} of {PAGE} needs ![what](its.png \"9 right\") under it");
    let parts = page.split("```map\n").enumerate().skip(1);
    parts.map(|(nth, part)| read(part).with_context(|| help(nth))).collect()
}

impl Example<'_> {
    /// The whole map after the last tick, with a dot where the player was on every other one.
    fn draw(&self) -> Result<Frame> {
        let (world, look) = Loader::default().load_text(PAGE, self.map)?.into_world_and_look()?;
        let replay = Replay::parse(&self.buttons.replace(", ", "\n"))?;
        let mut scene = scene_of(&world, &look);
        let mut states = play(&mut scene, &world, replay.script().iter());
        if let Some(tick) = states.iter().position(|state| state.status() == Status::Dead) {
            bail!("the player dies on tick {tick}");
        }
        let state = states.pop().context("there is always the start")?;
        let mut bodies: Vec<_> = states.iter().map(|state| world.player_rect(state)).collect();
        let (mut frame, view) = scene.overview(&world).context("the map is too large")?;
        let (canvas, player) = (&mut Canvas::new(&mut frame), world.player_rect(&state));
        bodies.dedup();
        for body in bodies.iter().step_by(2) {
            let middle = Point::new(body.x + body.width / 2, body.y + body.height / 2);
            let (x, y) = view.to_screen(middle);
            if !player.overlaps(tilehop_core::Rect::new(middle.x, middle.y, 1, 1)) {
                canvas.fill(PixelRect::new(x - 2, y - 2, 4, 4), Color::INK.with_alpha(150));
                canvas.fill(PixelRect::new(x - 1, y - 1, 2, 2), Color::WHITE);
            }
        }
        if has_counters(&world) {
            draw_hud(canvas, scene.art(), &world, &state, replay.script().ticks().into());
        }
        Ok(frame)
    }
}

fn has_counters(world: &World) -> bool {
    world.health(&world.start()) > 1
        || world.stage().tiles().any(|(_, tile)| {
            use tilehop_core::Feature::{Coin, Item, Key};
            matches!(tile.feature, Some(Coin | Item(_) | Key))
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use tilehop_core::Thing;
    use tilehop_runtime::Image;

    #[test]
    fn each_map_loads_and_its_picture_is_up_to_date() {
        for example in examples(&page().unwrap()).unwrap() {
            let name = example.image.display();
            let frame = example.draw().unwrap_or_else(|error| panic!("{name}: {error:#}"));
            let stored = Image::load(&example.image).unwrap();
            let at = |nth: u32| stored.pixel(nth % frame.width(), nth / frame.width()) & 0xff_ffff;
            let changed = (0..).zip(frame.pixels()).filter(|&(nth, &rgb)| at(nth) != rgb).count();
            // A sine may round the other way on another machine, and move a sparkle by a pixel.
            assert!(changed < 200, "{name} is out of date: run `cargo xtask pictures`");
        }
    }

    #[test]
    fn each_kind_of_thing_is_in_a_map() {
        let page = page().unwrap();
        let maps = examples(&page).unwrap().into_iter().map(|example| example.map);
        let worlds: Vec<_> = maps.map(|map| tilehop_formats::parse(map).unwrap()).collect();
        for name in Thing::names() {
            let mut things = worlds.iter().flat_map(|world| world.stage().things());
            assert!(things.any(|(_, thing)| thing.name() == name), "{PAGE} shows no {name}");
        }
    }
}
