//! The work of making one stack ready to draw.

use std::cell::RefCell;

use crate::cull::CullData;
use crate::mesh::{ColumnMap, MeshStyle, Mesher, StackMesh};
use crate::{Landscape, NodeKey, Patch, Underground};

thread_local! {
    static MESHER: RefCell<Box<Mesher>> = RefCell::new(Mesher::new());
}

/// A stack to generate and mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    /// The stack.
    pub key: NodeKey,
    /// How deep to go.
    pub underground: Underground,
}

/// A stack that is ready for the GPU.
#[derive(Clone, Debug, PartialEq)]
pub struct BuiltStack {
    /// The job that made it.
    pub job: Job,
    /// Its quads.
    pub mesh: StackMesh,
    /// Its shading.
    pub map: ColumnMap,
    /// The heights between which it has faces, in blocks.
    pub heights: [f32; 2],
    /// The height of its largest sheet of water, and the share of the stack that this covers.
    pub water: Option<(u16, f32)>,
    /// Only [`BuiltStack::with_cull_data`] makes one.
    pub cull_data: Option<CullData>,
}

impl Job {
    /// Generates and meshes the stack.
    pub fn run(self, landscape: &dyn Landscape, style: MeshStyle) -> BuiltStack {
        self.mesh(&self.generate(landscape), style)
    }

    /// The voxels of the stack, and of the columns round it that meshing reads.
    pub fn generate(self, landscape: &dyn Landscape) -> Patch {
        landscape.generate(Mesher::footprint(self.key), self.underground)
    }

    /// Meshes what [`Job::generate`] gave.
    pub fn mesh(self, patch: &Patch, style: MeshStyle) -> BuiltStack {
        let (heights, scale) = (patch.volume.heights(), self.key.level.voxel_height() as f32);
        BuiltStack {
            job: self,
            mesh: MESHER.with_borrow_mut(|mesher| mesher.mesh(self.key, patch, style)),
            map: ColumnMap::new(patch),
            heights: [heights.start as f32 * scale, heights.end as f32 * scale],
            water: largest_sheet(patch),
            cull_data: None,
        }
    }
}

impl BuiltStack {
    /// Adds what it takes to cull parts of its nodes, from the voxels that it was meshed from.
    #[must_use]
    pub fn with_cull_data(mut self, patch: &Patch) -> Self {
        self.cull_data = Some(CullData::new(&mut self.mesh, &patch.volume));
        self
    }

    /// The memory that it takes on the GPU.
    pub fn bytes(&self) -> usize {
        size_of_val(self.mesh.quads.as_slice()) + self.map.bytes().len()
    }
}

fn largest_sheet(patch: &Patch) -> Option<(u16, f32)> {
    const SAMPLE_EVERY: usize = 7;
    let sample = patch.columns.iter().step_by(SAMPLE_EVERY).map(|column| column.water);
    let count = sample.len() as f32;
    let mut surfaces: Vec<u16> = sample.filter(|&water| water > 0).collect();
    surfaces.sort_unstable();
    let sheet = surfaces.chunk_by(u16::eq).max_by_key(|sheet| sheet.len())?;
    Some((sheet[0], sheet.len() as f32 / count))
}
