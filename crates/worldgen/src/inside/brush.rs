//! The voxels of one inside while it is made, and strokes that are clipped to them.

use blockpath_voxel::{BlockId, BlockKind, Chunk};
use glam::{IVec2, IVec3, Vec3};

/// One column of an inside, from the bottom up.
pub(super) type Column = [BlockId; 32];

/// A rectangle of columns, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub min: IVec2,
    pub max: IVec2,
}

/// The columns of a window of an inside.
pub(super) struct Voxels {
    pub window: Window,
    columns: Vec<Column>,
}

/// Paints into whatever is not yet solid, within a box.
pub(super) struct Brush<'a> {
    voxels: &'a mut Voxels,
    min: IVec3,
    max: IVec3,
}

impl Window {
    pub const WHOLE: Self = Self { min: IVec2::ZERO, max: IVec2::splat(31) };

    pub fn columns(self) -> impl Iterator<Item = (usize, usize)> {
        let along = move |axis: usize| self.min[axis] as usize..self.max[axis] as usize + 1;
        along(1).flat_map(move |z| along(0).map(move |x| (x, z)))
    }
}

impl Voxels {
    pub fn new(window: Window, block: BlockId) -> Self {
        Self { window, columns: vec![[block; 32]; 32 * 32] }
    }

    #[inline]
    pub fn column(&mut self, x: usize, z: usize) -> &mut Column {
        &mut self.columns[z * 32 + x]
    }

    /// A brush for the box between two points, unless that misses the window.
    pub fn brush(&mut self, min: Vec3, max: Vec3) -> Option<Brush<'_>> {
        let Window { min: first, max: last } = self.window;
        let min = min.floor().as_ivec3().max(IVec3::new(first.x, 0, first.y));
        let max = (max.ceil().as_ivec3() - 1).min(IVec3::new(last.x, 31, last.y));
        min.cmple(max).all().then_some(Brush { voxels: self, min, max })
    }

    pub fn into_chunk(self) -> Chunk {
        Chunk::from_columns(|x, z| self.columns[z * 32 + x])
    }
}

impl Brush<'_> {
    /// Paints the voxels within `reach` of `centre` whose offset from it passes `covers`.
    #[inline]
    pub fn paint(
        &mut self,
        centre: Vec3,
        reach: Vec3,
        block: BlockId,
        covers: impl Fn(Vec3) -> bool,
    ) {
        let min = (centre - reach - 0.5).ceil().as_ivec3().max(self.min);
        let max = (centre + reach - 0.5).floor().as_ivec3().min(self.max);
        for z in min.z..max.z + 1 {
            for x in min.x..max.x + 1 {
                let column = self.voxels.column(x as usize, z as usize);
                for y in min.y..max.y + 1 {
                    let voxel = &mut column[y as usize];
                    if gives_way(*voxel, block)
                        && covers(IVec3::new(x, y, z).as_vec3() + 0.5 - centre)
                    {
                        *voxel = block;
                    }
                }
            }
        }
    }

    pub fn cuboid(&mut self, centre: Vec3, reach: Vec3, block: BlockId) {
        self.paint(centre, reach, block, |_| true);
    }

    pub fn ball(&mut self, centre: Vec3, radii: Vec3, block: BlockId) {
        let scale = radii.recip();
        self.paint(centre, radii, block, |offset| (offset * scale).length_squared() <= 1.0);
    }

    /// A rod whose radius changes evenly from one end to the other.
    pub fn rod(&mut self, [from, to]: [Vec3; 2], [first, last]: [f32; 2], block: BlockId) {
        let half = (to - from) / 2.0;
        let along = half / (2.0 * half.length_squared()).max(1e-3);
        self.paint(from + half, half.abs() + first.max(last), block, |offset| {
            let share = (offset.dot(along) + 0.5).clamp(0.0, 1.0);
            let radius = first + (last - first) * share;
            offset.distance_squared(half * (2.0 * share - 1.0)) <= radius * radius
        });
    }
}

/// Solids replace leaves, and leaves replace plants. Only solids and weed push water aside.
#[inline]
fn gives_way(old: BlockId, new: BlockId) -> bool {
    match new.kind() {
        BlockKind::SeaPlant => old == BlockId::WATER,
        BlockKind::Plant => old == BlockId::AIR,
        BlockKind::Leaves => old.kind() <= BlockKind::Plant,
        _ => !old.is_opaque(),
    }
}
