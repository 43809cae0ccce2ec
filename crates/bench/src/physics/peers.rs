//! The other engines, each set up to be as fast as it can while doing the same job.

use anyhow::{Result, ensure};
use macroquad::math::vec2;
use macroquad_platformer::{Actor, Tile, World};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderBuilder, Cuboid, IVector, PhysicsWorld, Pose, Vector};
use tilehop_core::{Body, Rect, Shape, TILE};

use super::scene::{PIXEL, PIXELS, Scene};
use super::{Engine, Ours, runner};
use crate::harness::{Bench, Row, duration};
use crate::measure::side_by_side;

pub fn race(bench: &mut Bench, name: &str, scene: &Scene) -> Result<()> {
    check_macroquad(scene)?;
    let checks = [check_rapier::<VOXELS>(scene)?, check_rapier::<BOXES>(scene)?];
    let [ours, macroquad, voxels, boxes] = side_by_side([
        &mut runner::<Ours>(scene),
        &mut runner::<Macroquad>(scene),
        &mut runner::<Rapier<VOXELS>>(scene),
        &mut runner::<Rapier<BOXES>>(scene),
    ])
    .map(Scene::per_step);
    let [by_voxels, by_boxes] = checks;
    let note = format!(
        "the faster of voxels ({}; {by_voxels}) and a box a tile ({}; {by_boxes})",
        duration(voxels),
        duration(boxes)
    );
    let row = || Row::new(name, ours);
    bench.report(row().against("macroquad-platformer", macroquad).note("every step ends as ours"));
    bench.report(row().against("rapier2d", voxels.min(boxes)).note(note));
    Ok(())
}

/// One static layer and no other solids.
struct Macroquad(World);

impl Engine for Macroquad {
    type Body = Actor;

    fn new(scene: &Scene) -> (Self, Vec<Actor>) {
        let tiles = scene.stage.tiles().map(|(_, tile)| match tile.shape {
            Shape::Solid => Tile::Solid,
            _ => Tile::Empty,
        });
        let (mut world, side) = (World::new(), PIXELS as f32);
        world.add_static_tiled_layer(tiles.collect(), side, side, scene.stage.width() as usize, 1);
        let [width, height] = Scene::BODY;
        let actors = (scene.starts.iter())
            .map(|&[x, y]| world.add_actor(vec2(x as f32, y as f32), width, height))
            .collect();
        (Self(world), actors)
    }

    #[inline(always)]
    fn step(&mut self, &mut actor: &mut Actor, [dx, dy]: [i8; 2]) -> bool {
        self.0.move_h(actor, dx.into());
        // As in ours, a body that has just landed or is still rising needs no probe.
        let hit = !self.0.move_v(actor, dy.into());
        let probe = || self.0.collide_check(actor, self.0.actor_pos(actor) + vec2(0.0, 1.0));
        (hit && dy > 0) || ((hit || dy >= 0) && probe())
    }
}

/// It also moves one axis at a time, so it must agree exactly.
fn check_macroquad(scene: &Scene) -> Result<()> {
    let ((mut ours, mut bodies), (mut theirs, mut actors)) =
        (Ours::new(scene), Macroquad::new(scene));
    for tick in scene.ticks() {
        for ((body, actor), &by) in bodies.iter_mut().zip(&mut actors).zip(tick) {
            let same_ground = ours.step(body, by) == theirs.step(actor, by);
            let corner = vec2((body.rect.x / PIXEL) as f32, (body.rect.y / PIXEL) as f32);
            let same_place = theirs.0.actor_pos(*actor) == corner;
            ensure!(same_ground && same_place, "macroquad-platformer disagrees about {body:?}");
        }
    }
    Ok(())
}

/// The map as one voxels collider, or as a collider for each tile.
const VOXELS: bool = true;
const BOXES: bool = false;

/// Bodies are bare shapes, so no rigid-body step is needed, and the controller neither climbs
/// steps nor snaps to the ground. A tile is one unit.
struct Rapier<const MAP: bool> {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    shape: Cuboid,
}

/// The gap that the controller keeps. The shape is smaller by twice this, to fit where ours do.
const SKIN: f32 = 0.01;

fn half_body() -> Vector {
    tiles(Scene::BODY) / 2.0
}

fn tiles(pixels: [i32; 2]) -> Vector {
    Vector::from(pixels.map(|length| length as f32 / PIXELS as f32))
}

impl<const MAP: bool> Engine for Rapier<MAP> {
    /// Its centre.
    type Body = Vector;

    fn new(scene: &Scene) -> (Self, Vec<Vector>) {
        let solids: Vec<IVector> = (scene.stage.tiles())
            .filter(|(_, tile)| tile.shape == Shape::Solid)
            .map(|(cell, _)| IVector::new(cell.column, cell.row))
            .collect();
        let mut world = PhysicsWorld::new();
        if MAP == VOXELS {
            world.insert_collider(ColliderBuilder::voxels(Vector::ONE, &solids), None);
        } else {
            for centre in solids.iter().map(|cell| cell.as_vec2() + 0.5) {
                world.insert_collider(ColliderBuilder::cuboid(0.5, 0.5).translation(centre), None);
            }
        }
        // This builds the tree that queries search.
        world.step();
        let controller = KinematicCharacterController {
            up: -Vector::Y,
            offset: CharacterLength::Absolute(SKIN),
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        };
        let shape = Cuboid::new(half_body() - Vector::splat(2.0 * SKIN));
        let centres = scene.starts.iter().map(|&corner| tiles(corner) + half_body());
        (Self { world, controller, shape }, centres.collect())
    }

    fn step(&mut self, centre: &mut Vector, by: [i8; 2]) -> bool {
        let (queries, pose) = (self.world.query_pipeline(), Pose::from_translation(*centre));
        let by = tiles(by.map(i32::from));
        let moved =
            self.controller.move_shape(1.0 / 60.0, &queries, &self.shape, &pose, by, |_| {});
        *centre += moved.translation;
        moved.grounded
    }
}

/// It moves along the diagonal and then slides, so it passes corners differently. Each move starts
/// where ours does: most must end within a pixel of ours, and hardly any in a solid.
fn check_rapier<const MAP: bool>(scene: &Scene) -> Result<String> {
    let ((mut ours, mut bodies), (mut theirs, _)) = (Ours::new(scene), Rapier::<MAP>::new(scene));
    let corner_of = |body: &Body| tiles([body.rect.x / PIXEL, body.rect.y / PIXEL]);
    let (mut steps, mut alike, mut stuck) = (0_u32, 0_u32, 0_u32);
    for tick in scene.ticks() {
        for (body, &by) in bodies.iter_mut().zip(tick) {
            let mut centre = corner_of(body) + half_body();
            theirs.step(&mut centre, by);
            ours.step(body, by);
            let corner = centre - half_body();
            let [x, y] = corner.to_array().map(|tiles| (tiles * TILE as f32) as i32);
            let inner = Rect { x, y, ..body.rect }.grown(-PIXEL, -PIXEL);
            stuck += u32::from(scene.stage.obstacle_in(inner).is_some());
            steps += 1;
            alike += u32::from(corner.abs_diff_eq(corner_of(body), 1.0 / PIXELS as f32));
        }
    }
    let [alike, stuck] = [alike, stuck].map(|count| 100.0 * f64::from(count) / f64::from(steps));
    let summary = format!("{alike:.0}% end as ours, {stuck:.1}% in a solid");
    ensure!(alike >= 60.0 && stuck <= 5.0, "rapier2d is not doing the same job: {summary}");
    Ok(summary)
}
