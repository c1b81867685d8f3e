//! Finds where things grow in and around a block. Each is rebuilt from the seed of the block that
//! it belongs to, by every block that it reaches into.

use blockpath_voxel::{BlockId, BlockKind};
use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::body::{Body, WATERLINE};
use super::brush::Voxels;
use super::neighbourhood::{BESIDE, Neighbourhood, REACH, SIDE, cells};
use super::settings::{Filling, Growth, Root, Shape};
use super::shapes::{Sprout, direction};
use super::{BlockTraits, Insides};
use crate::curves::ramp;
use crate::seed::Layer;

const GROWTHS: Layer = Layer::named("growths");
const HUB: Layer = Layer::named("hub");
/// The layer of noise that gathers trees into woods. The next chooses their leaves.
const WOODS: u64 = 8;
/// How far anything spreads sideways from its root, or sinks under it.
const SPREAD: f32 = REACH - 3.0;

/// One block of a neighbourhood, as a place where things grow.
struct HostBlock<'a> {
    insides: &'a Insides,
    neighbourhood: &'a Neighbourhood,
    cell: IVec3,
    traits: BlockTraits<'a>,
}

/// Adds everything that grows in the middle block of `neighbourhood` or reaches into it.
pub(super) fn grow(insides: &Insides, neighbourhood: &Neighbourhood, voxels: &mut Voxels) {
    for cell in cells(1) {
        let Some(traits) = insides.traits(neighbourhood.block(cell)) else { continue };
        let host = HostBlock { insides, neighbourhood, cell, traits };
        for (number, growth) in traits.inside.growths.iter().enumerate() {
            host.sow(growth, GROWTHS.numbered(number as u64), voxels);
        }
    }
}

impl HostBlock<'_> {
    fn corner(&self) -> Vec3 {
        self.cell.as_vec3() * SIDE
    }

    fn sow(&self, growth: &Growth, layer: Layer, voxels: &mut Voxels) {
        let Some(ground) = self.ground(growth.root) else { return };
        let seed = self.neighbourhood.seed(self.cell);
        let count = (growth.count + seed.stream(layer).random::<f32>()) as u64;
        if growth.shape == Shape::Bough && self.cell == IVec3::ZERO {
            self.branch(growth.stem.unwrap_or(self.traits.accent), voxels);
        }
        for number in 0..count {
            let mut random = seed.stream(layer.numbered(number));
            // Sixteenths add exactly to the corner of any cell.
            let spot = Vec3::from([(); 3].map(|()| random.random_range(0..512) as f32 / 16.0));
            let Some((root, up)) = self.root(growth, &ground, spot, &mut random) else { continue };
            let (mut min, mut max) =
                (root - SPREAD, (root + SPREAD).with_y(root.y + growth.size + 4.0));
            match growth.root {
                // The blocks further off cannot tell whether these have a place to grow.
                Root::Top | Root::Afloat => min.y = min.y.max(self.corner().y),
                Root::Floor => max.y = max.y.min(self.corner().y + SIDE),
                _ => {}
            }
            if growth.shape == Shape::Bough {
                (min, max) = (self.corner() - 8.0, self.corner() + SIDE + 8.0);
            }
            let Some(brush) = voxels.brush(min, max) else { continue };
            let crown = self.crown(growth, root, &mut random);
            let stem = growth.stem.unwrap_or(self.traits.accent);
            let size = growth.size * random.random_range(0.55..1.0);
            let hub = self.hub(self.cell);
            Sprout { brush, random, root, up, hub, size, stem, crown }.draw(growth.shape);
        }
    }

    /// The body that things with this root stand on, if any of them can reach the middle block.
    fn ground(&self, root: Root) -> Option<Body<'_>> {
        let (neighbourhood, cell) = (self.neighbourhood, self.cell);
        let (above, below) = (cell + IVec3::Y, cell - IVec3::Y);
        let grows = match root {
            Root::Top => cell.y < 1 && neighbourhood.block(above).kind() <= BlockKind::Plant,
            Root::Afloat => cell.y < 1 && neighbourhood.block(above) == BlockId::AIR,
            Root::Floor => cell.y > -1 && !neighbourhood.is_open(below),
            Root::Vault => cell == IVec3::ZERO,
            Root::Wall | Root::Within => true,
        };
        let cell = if root == Root::Floor { below } else { cell };
        let traits = self.insides.traits(neighbourhood.block(cell)).filter(|_| grows)?;
        Some(Body::new(self.insides, neighbourhood, cell, traits))
    }

    /// Where one growth starts and the way that it points, given a spot within the block.
    fn root(
        &self,
        growth: &Growth,
        ground: &Body,
        spot: Vec3,
        random: &mut Pcg64Mcg,
    ) -> Option<(Vec3, Vec3)> {
        let (neighbourhood, corner) = (self.neighbourhood, self.corner());
        let point = (corner + spot).floor() + 0.5;
        let is_near = |point: Vec2| (point - SIDE / 2.0).abs().max_element() < SIDE / 2.0 + SPREAD;
        match growth.root {
            Root::Top | Root::Floor => {
                if !is_near(point.xz()) {
                    return None;
                }
                let is_tree = matches!(growth.shape, Shape::Tree | Shape::Pine);
                let wooded = ramp(0.3, 0.62, neighbourhood.flat_noise(WOODS, 1, point.xz()));
                if is_tree && random.random::<f32>() > wooded + 0.06 {
                    return None;
                }
                let height = ground.ground(point.xz());
                let on_top = growth.root == Root::Top;
                let bottom = if on_top { corner.y } else { corner.y - SIDE };
                (!on_top || ground.is_firm(point.xz(), height))
                    .then_some((point.with_y(bottom + height), Vec3::Y))
            }
            Root::Wall => {
                let step = *BESIDE.choose(random)?;
                let (next, out) = (self.cell + step, step.as_vec3());
                let face = ground.centre() + out * (SIDE / 2.0 - self.traits.inside.wear / 2.0);
                let root = Vec3::select(step.cmpeq(IVec3::ZERO), point, face);
                let is_bare =
                    next.abs().max_element() <= 1 && neighbourhood.block(next) == BlockId::AIR;
                (is_bare && spot.y < SIDE - self.traits.inside.valleys - 2.0).then_some((root, out))
            }
            Root::Vault => {
                let out = direction(random);
                let root = ground.centre() + out * ground.hall_radius();
                let is_roof_or_floor = (0.5..0.85).contains(&out.y) || out.y < -0.5;
                is_roof_or_floor.then_some((root, Vec3::NEG_Y * out.y.signum()))
            }
            Root::Afloat => Some((point.with_y(corner.y + WATERLINE), Vec3::Y)),
            Root::Within => Some((corner + spot * 0.75 + SIDE / 8.0, Vec3::Y)),
        }
    }

    fn crown(&self, growth: &Growth, root: Vec3, random: &mut Pcg64Mcg) -> BlockId {
        let BlockTraits { block, accent, inside } = self.traits;
        let mut choice: f32 = random.random();
        if growth.shape == Shape::Tree {
            let stand = ramp(0.2, 0.8, self.neighbourhood.flat_noise(WOODS + 1, 1, root.xz()));
            choice = 0.7 * stand + 0.3 * choice;
        }
        let is_cube = block.kind() >= BlockKind::Leaves && inside.filling != Filling::Ore;
        let chosen = growth.crowns.get((choice * growth.crowns.len() as f32) as usize);
        chosen.copied().unwrap_or(if is_cube { block } else { accent })
    }

    /// Where the branches of a block of leaves meet.
    fn hub(&self, cell: IVec3) -> Vec3 {
        let mut random = self.neighbourhood.seed(cell).stream(HUB);
        let offset = Vec3::from([(); 3].map(|()| random.random_range(10..22) as f32));
        cell.as_vec3() * SIDE + offset
    }

    /// Joins the middle block's hub to the wood around it, and to some of the leaves.
    fn branch(&self, wood: BlockId, voxels: &mut Voxels) {
        let Some(mut brush) = voxels.brush(Vec3::ZERO, Vec3::splat(SIDE)) else { return };
        let hub = self.hub(self.cell);
        for next in BESIDE.into_iter().chain([IVec3::Y, IVec3::NEG_Y]) {
            let block = self.neighbourhood.block(next);
            let shared =
                self.neighbourhood.seed(next).0.wrapping_add(self.neighbourhood.seed(self.cell).0);
            let is_wood =
                self.insides.traits(block).is_some_and(|it| it.inside.filling == Filling::Wood);
            if is_wood {
                brush.rod([hub, self.hub(next)], [1.8, 5.0], wood);
            } else if block.kind() == BlockKind::Leaves
                && (next.y != 0 || !shared.is_multiple_of(3))
            {
                brush.rod([hub, self.hub(next)], [1.6; 2], wood);
            }
        }
    }
}
