//! The mesher against a naive one that looks at every face on its own.

use std::collections::{HashMap, VecDeque};

use glam::{IVec3, UVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::{Anchor, BlockId, BlockKind, ColumnLook, ColumnPos, Level, NodeKey, Patch, Volume};

const FINE: MeshStyle = MeshStyle { occlusion: Occlusion::Cubes, cut_out_leaves: true };
const PLAIN: MeshStyle = MeshStyle { occlusion: Occlusion::Off, cut_out_leaves: false };
pub const QUICK: MeshStyle = MeshStyle { occlusion: Occlusion::Solids, ..PLAIN };
const TOP: i32 = 70;

/// What one face shows: its part, its block unless it is water, and its corners.
type Shown = HashMap<(IVec3, Face), (Part, Option<BlockId>, [Corner; 4])>;

pub fn stack(level: i32) -> NodeKey {
    NodeKey::stack_over(Anchor::WORLD, Level(level), ColumnPos::new(-70, 4000))
}

fn patch(volume: Volume) -> Patch {
    Patch { columns: vec![ColumnLook::default(); volume.footprint().area()], volume }
}

/// Ground with boxes of everything, large and small, dug into it and hung over it.
pub fn jumble(stack: NodeKey, seed: u64) -> Patch {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let footprint = Mesher::footprint(stack);
    let mut volume = Volume::new(footprint, random.random_range(0..34)..TOP);
    let ground = random.random_range(30..60);
    footprint.cells().for_each(|(x, z)| volume.fill(x, z, 0..ground, BlockId::STONE));
    let names =
        ["air", "air", "air", "dirt", "water", "oak_leaves", "poppy", "kelp", "torch", "lava"];
    // Without lamps, and with few boxes, light takes its short cuts.
    let names = &names[..names.len() - seed as usize % 5 % 3];
    for _ in 0..random.random_range(1..21u32).pow(2) {
        let block = BlockId::named(names[random.random_range(0..names.len())]).unwrap();
        let longest = random.random_range(1..14);
        let [width, height, depth] = [(); 3].map(|()| random.random_range(1..=longest));
        let [x, z] = [width, depth].map(|size| random.random_range(0..=footprint.width - size));
        let y = random.random_range(0..TOP);
        for (x, z) in (x..x + width).flat_map(|x| (z..z + depth).map(move |z| (x, z))) {
            volume.fill(x, z, y..y + height as i32, block);
        }
    }
    patch(volume)
}

struct Naive<'a> {
    volume: &'a Volume,
    margin: i32,
}

impl Naive<'_> {
    fn block(&self, at: IVec3) -> BlockId {
        self.volume.voxel((at.x + self.margin) as usize, at.y, (at.z + self.margin) as usize)
    }

    fn voxels(&self, margin: i32) -> impl Iterator<Item = IVec3> + use<> {
        let across = move || -margin..32 + margin;
        (0..TOP + 2).flat_map(move |y| {
            across().flat_map(move |z| across().map(move |x| IVec3::new(x, y, z)))
        })
    }

    /// How many steps through clear voxels each lies from a source, up to seven.
    fn distances(&self, is_source: impl Fn(IVec3) -> bool) -> HashMap<IVec3, u8> {
        let sources = self.voxels(self.margin).filter(|&at| is_source(at));
        let mut queue: VecDeque<_> = sources.map(|at| (at, 0)).collect();
        let mut found: HashMap<_, _> = queue.iter().copied().collect();
        while let Some((at, steps)) = queue.pop_front() {
            for next in Face::CUBE.map(|face| at + face.normal()) {
                let inside = [next.x, next.z].iter().all(|v| (-8..40).contains(v));
                if steps < 7 && inside && !self.block(next).is_opaque() {
                    found.entry(next).or_insert_with(|| {
                        queue.push_back((next, steps + 1));
                        steps + 1
                    });
                }
            }
        }
        found.retain(|&at, _| !self.block(at).is_opaque());
        found
    }

    fn mesh(&self, style: MeshStyle) -> Shown {
        let lit = self.margin > 1;
        let under_sky = |at: IVec3| (at.y..TOP).all(|y| !self.block(at.with_y(y)).is_opaque());
        let sky = self.distances(|at| lit && under_sky(at));
        let block_light = self.distances(|at| lit && self.block(at).gives_light());
        let is_cube = |block: BlockId| block.kind() >= BlockKind::Leaves;
        let corners = |front: IVec3, face: Face, occlusion: Occlusion| {
            let [width, height] = face.axes();
            [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(u, v)| {
                let around = [width * u, height * v, width * u + height * v, IVec3::ZERO]
                    .map(|step| front + step);
                let [a, b, c, _] = around.map(|at| match occlusion {
                    Occlusion::Off => 0,
                    Occlusion::Solids => u8::from(self.block(at).is_opaque()),
                    Occlusion::Cubes => u8::from(is_cube(self.block(at))),
                });
                let nearest = |steps: &HashMap<IVec3, u8>| {
                    around.iter().filter_map(|at| steps.get(at).copied()).min()
                };
                Corner {
                    ambient_occlusion: if a + b == 2 { 0 } else { 3 - a - b - c },
                    sky: if lit { nearest(&sky).map_or(0, |steps| 7 - steps) } else { 7 },
                    block_light: nearest(&block_light).map_or(0, |steps| ((9 - steps) / 2).min(3)),
                }
            })
        };

        let mut shown = Shown::new();
        for at in self.voxels(0) {
            let block = self.block(at);
            let hides =
                |block: BlockId| block.is_opaque() || is_cube(block) && !style.cut_out_leaves;
            for face in Face::CUBE {
                let front = self.block(at + face.normal());
                let (part, material) = match block {
                    _ if hides(front) => continue,
                    _ if hides(block) => (Part::Opaque(face), Some(block)),
                    _ if is_cube(block) && !is_cube(front) => (Part::Leaves, Some(block)),
                    _ if block.is_wet() && !front.is_wet() => (Part::Water, None),
                    _ => continue,
                };
                let corners = corners(at + face.normal(), face, style.occlusion);
                shown.insert((at, face), (part, material, corners));
            }
            if matches!(block.kind(), BlockKind::Plant | BlockKind::SeaPlant) {
                let half = (Part::Plants, Some(block), corners(at, Face::Up, Occlusion::Off));
                shown.extend(Face::PLANT.map(|face| ((at, face), half)));
            }
        }
        shown
    }
}

/// Cuts the quads of some parts back into single faces.
fn faces_of(mesh: &StackMesh, parts: impl IntoIterator<Item = Part>) -> Shown {
    let mut shown = Shown::new();
    for (part, node) in parts.into_iter().flat_map(|part| mesh.nodes.iter().map(move |n| (part, n)))
    {
        for quad in node.quads(part).map(|index| mesh.quads[index as usize]) {
            let first = quad.voxel().as_ivec3() + IVec3::Y * 32 * node.key.offset.y as i32;
            let ([width, height], [across, up]) = (quad.size(), quad.face().axes());
            let face = (part, (part != Part::Water).then(|| quad.block()), quad.corners());
            for (u, v) in (0..width as i32).flat_map(|u| (0..height as i32).map(move |v| (u, v))) {
                let earlier = shown.insert((first + across * u + up * v, quad.face()), face);
                assert_eq!(earlier, None, "two quads overlap");
            }
        }
    }
    shown
}

#[test]
fn quads_show_exactly_what_a_naive_mesher_shows() {
    let mut mesher = Mesher::new();
    for seed in 0..36 {
        let (stack, style) = (stack(seed as i32 / 2 % 2), [FINE, PLAIN, QUICK][seed as usize % 3]);
        let patch = jumble(stack, seed);
        let margin = (patch.volume.footprint().width as i32 - 32) / 2;
        let expected = Naive { volume: &patch.volume, margin }.mesh(style);
        let parts = [Part::Leaves, Part::Plants, Part::Water];
        let mesh = mesher.mesh(stack, &patch, style);
        let shown = faces_of(&mesh, Face::CUBE.map(Part::Opaque).into_iter().chain(parts));
        for (place, face) in &expected {
            assert_eq!(shown.get(place), Some(face), "seed {seed} at {place:?}");
        }
        assert_eq!(shown.len(), expected.len(), "seed {seed}");
    }
}

#[test]
fn faces_and_seams_together_close_every_side_down_to_bedrock() {
    let stack = stack(1);
    for seed in 0..8 {
        let patch = jumble(stack, seed);
        let naive = Naive { volume: &patch.volume, margin: 1 };
        let mesh = Mesher::new().mesh(stack, &patch, PLAIN);
        for face in Face::WALLS {
            let shown = faces_of(&mesh, [Part::Opaque(face), Part::Seam(face)]);
            let on_side =
                |at: &IVec3| (*at + face.normal()).with_y(0).as_uvec3().max_element() > 31;
            for at in naive.voxels(0).filter(on_side) {
                let is_cube = naive.block(at).kind() >= BlockKind::Leaves;
                assert_eq!(shown.contains_key(&(at, face)), is_cube, "seed {seed} at {at}");
            }
        }
    }
}

#[test]
fn a_plain_is_one_quad() {
    let patch = patch(Volume::new(Mesher::footprint(stack(0)), 64..64));
    let mesh = Mesher::new().mesh(stack(0), &patch, FINE);
    let top: Vec<_> = mesh.quads.iter().filter(|quad| quad.face() == Face::Up).collect();
    assert_eq!(top.len(), 1);
    assert_eq!((top[0].voxel(), top[0].size()), (UVec3::Y * 31, [32, 32]));
}

#[test]
fn coarse_water_keeps_the_exact_height_of_each_column() {
    let stack = stack(4);
    let footprint = Mesher::footprint(stack);
    let mut patch = patch(Volume::new(footprint, 12..13));
    for (x, z) in footprint.cells() {
        patch.volume.fill(x, z, 12..13, BlockId::WATER);
        let water = if x < 9 { 104 } else { 99 };
        patch.columns[footprint.index(x, z)] =
            ColumnLook { water, ground: 95.0, ..Default::default() };
    }
    let mesh = Mesher::new().mesh(stack, &patch, PLAIN);
    let water = mesh.nodes[0].quads(Part::Water).map(|index| mesh.quads[index as usize]);
    let widths_and_drops: Vec<_> = water.map(|quad| (quad.size()[0], quad.block().0)).collect();
    assert_eq!(widths_and_drops, [(8, 0), (24, 5)]);
}

#[test]
fn every_instruction_set_gives_the_same_mesh() {
    let patch = jumble(stack(0), 99);
    let mut baseline = Mesher::new();
    baseline.instructions = fearless_simd::Level::baseline();
    assert_eq!(baseline.mesh(stack(0), &patch, FINE), Mesher::new().mesh(stack(0), &patch, FINE));
}

#[test]
fn every_block_number_fits_a_quad() {
    assert!(BlockId::all().len() <= 128);
}
