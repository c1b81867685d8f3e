//! A small grid in which one plant is drawn, with its root at the origin.

use blockpath_voxel::BlockId;
use glam::{IVec3, Vec3};

/// The blocks of one plant. Whatever is drawn outside its bounds is dropped.
pub(super) struct Sketch {
    /// How far it reaches from the root along x and z.
    pub reach: i32,
    pub height: i32,
    blocks: Vec<BlockId>,
}

impl Sketch {
    pub fn new(reach: i32, height: i32) -> Self {
        let blocks = vec![BlockId::AIR; ((2 * reach + 1).pow(2) * height) as usize];
        Self { reach, height, blocks }
    }

    /// Every `(x, z)` within `reach` of the root along both axes.
    pub fn square(reach: i32) -> impl Iterator<Item = (i32, i32)> {
        (-reach..=reach).flat_map(move |z| (-reach..=reach).map(move |x| (x, z)))
    }

    /// One column from the ground up. It is empty outside the bounds.
    pub fn column(&self, x: i32, z: i32) -> &[BlockId] {
        self.index(IVec3::new(x, 0, z)).map_or(&[], |at| &self.blocks[at..][..self.height as usize])
    }

    /// Sets one block. Leaves never replace wood.
    pub fn put(&mut self, at: IVec3, block: BlockId) {
        if let Some(index) = self.index(at)
            && (block.is_opaque() || self.blocks[index] == BlockId::AIR)
        {
            self.blocks[index] = block;
        }
    }

    /// Sets the blocks of a column from height `low` up to and including `high`.
    pub fn post(&mut self, x: i32, z: i32, low: i32, high: i32, block: BlockId) {
        (low..=high).for_each(|y| self.put(IVec3::new(x, y, z), block));
    }

    /// Fills a level disc. However thin it is, it holds the block at its middle.
    pub fn disc(&mut self, middle: Vec3, width: f32, block: BlockId) {
        let nearest = middle.round().as_ivec3();
        for (x, z) in Self::square((0.5 * width + 0.4) as i32) {
            let at = nearest + IVec3::new(x, 0, z);
            let away = (at.as_vec3() - middle).with_y(0.0);
            if at == nearest || away.length() <= 0.5 * width {
                self.put(at, block);
            }
        }
    }

    /// Draws an unbroken curve between two points, pulled towards `bend`, tapering between widths.
    pub fn limb(&mut self, [from, bend, to]: [Vec3; 3], [base, tip]: [f32; 2], block: BlockId) {
        let steps = (2.0 * (from.distance(bend) + bend.distance(to))) as u32 + 1;
        let mut last = from.round().as_ivec3();
        for step in 0..=steps {
            let along = step as f32 / steps as f32;
            let point = from.lerp(bend, along).lerp(bend.lerp(to, along), along);
            self.disc(point, base + (tip - base) * along, block);
            // A rise and a sidestep at once would leave two blocks that meet only at an edge.
            let here = point.round().as_ivec3();
            self.put(last.with_y(here.y), block);
            last = here;
        }
    }

    /// Removes every block that no chain of touching blocks joins to the ground.
    pub fn prune(&mut self) {
        let mut kept = vec![BlockId::AIR; self.blocks.len()];
        let mut pending: Vec<_> = Self::square(self.reach).map(|(x, z)| (x, z, 0..1)).collect();
        while let Some((x, z, heights)) = pending.pop() {
            let Some(base) = self.index(IVec3::new(x, 0, z)) else { continue };
            let column = &self.blocks[base..][..self.height as usize];
            let is_air = |y: &usize| column[*y] == BlockId::AIR;
            for y in heights.start..column.len().min(heights.end) {
                if is_air(&y) || kept[base + y] != BlockId::AIR {
                    continue;
                }
                let low = (0..y).rfind(is_air).map_or(0, |air| air + 1);
                let high = (y..column.len()).find(is_air).unwrap_or(column.len());
                kept[base + low..base + high].copy_from_slice(&column[low..high]);
                let beside = |(dx, dz)| (x + dx, z + dz, low.saturating_sub(1)..high + 1);
                pending.extend(Self::square(1).map(beside));
            }
        }
        self.blocks = kept;
    }

    fn index(&self, at: IVec3) -> Option<usize> {
        let inside = at.x.abs().max(at.z.abs()) <= self.reach && (0..self.height).contains(&at.y);
        let column = (at.z + self.reach) * (2 * self.reach + 1) + at.x + self.reach;
        inside.then_some((column * self.height + at.y) as usize)
    }
}
