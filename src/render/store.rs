//! Keeps the meshes of stacks on the GPU, packed into a few large pages.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use bevy::math::UVec2;
use blockpath_voxel::cull::Outline;
use blockpath_voxel::mesh::{ColumnMap, NodeMesh, Quad};
use blockpath_voxel::stream::BuiltStack;
use offset_allocator::{Allocation, Allocator};

use super::gpu::{Gpu, TextureShape, whole};
use super::pipelines;

const QUADS_PER_PAGE: u32 = 1 << 21;
const MAPS_PER_SIDE: u32 = 32;
/// Texels along one side of a page's atlas of column maps.
pub(super) const ATLAS_SIDE: u32 = MAPS_PER_SIDE * ColumnMap::SIDE as u32;

/// The GPU memory for stacks. Space is reused as they are dropped.
pub struct Store {
    gpu: Gpu,
    pages: Vec<Arc<Page>>,
}

pub(super) struct Page {
    pub number: usize,
    pub bind_group: wgpu::BindGroup,
    quads: wgpu::Buffer,
    atlas: wgpu::Texture,
    free: Mutex<FreeSpace>,
}

struct FreeSpace {
    quads: Allocator,
    maps: Vec<UVec2>,
}

/// A stack on the GPU. Its space is freed when the last frame that draws it lets go of it.
pub struct GpuStack {
    pub(super) page: Arc<Page>,
    pub(super) map_corner: UVec2,
    pub(super) nodes: Vec<NodeMesh>,
    pub(super) outline: Option<Outline>,
    pub(super) heights: [f32; 2],
    pub(super) water: Option<(u16, f32)>,
    quads: Allocation,
}

impl Store {
    /// An empty store.
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, pages: Vec::new() }
    }

    /// Copies a stack to the GPU.
    pub fn upload(&mut self, built: BuiltStack) -> Arc<GpuStack> {
        let count = built.mesh.quads.len().max(1) as u32;
        let (page, (quads, map_corner)) = loop {
            match self.pages.iter().find_map(|page| Some((page.clone(), page.reserve(count)?))) {
                Some(found) => break found,
                // The allocator rounds sizes up, so a giant stack needs some room to spare.
                None => self.add_page(QUADS_PER_PAGE.max(2 * count)),
            }
        };

        let start = u64::from(quads.offset) * size_of::<Quad>() as u64;
        self.gpu.queue.write_buffer(&page.quads, start, bytemuck::cast_slice(&built.mesh.quads));
        let side = ColumnMap::SIDE as u32;
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: map_corner.x, y: map_corner.y, z: 0 },
                ..page.atlas.as_image_copy()
            },
            built.map.bytes(),
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(side * 4),
                rows_per_image: Some(side),
            },
            wgpu::Extent3d { width: side, height: side, ..page.atlas.size() },
        );
        let BuiltStack { mesh, outline, heights, water, .. } = built;
        Arc::new(GpuStack { page, map_corner, nodes: mesh.nodes, outline, heights, water, quads })
    }

    fn add_page(&mut self, capacity: u32) {
        let quads = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("quads"),
            size: u64::from(capacity) * size_of::<Quad>() as u64,
            usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let (size, format) = (UVec2::splat(ATLAS_SIDE), wgpu::TextureFormat::Rgba8Unorm);
        let shape = TextureShape::new(size, format, wgpu::TextureUsages::COPY_DST);
        let atlas = self
            .gpu
            .texture("column maps", TextureShape { layers: ColumnMap::LAYERS as u32, ..shape });
        let bind_group = self.gpu.bind(
            &pipelines::page_layout(&self.gpu),
            [quads.as_entire_binding(), wgpu::BindingResource::TextureView(&whole(&atlas))],
        );
        let slots = MAPS_PER_SIDE.pow(2);
        let corner =
            |slot| UVec2::new(slot % MAPS_PER_SIDE, slot / MAPS_PER_SIDE) * ColumnMap::SIDE as u32;
        // Every stack can have a gap beside it.
        let allocator = Allocator::with_max_allocs(capacity, 2 * slots + 2);
        let free =
            Mutex::new(FreeSpace { quads: allocator, maps: (0..slots).map(corner).collect() });
        self.pages.push(Arc::new(Page {
            number: self.pages.len(),
            bind_group,
            quads,
            atlas,
            free,
        }));
    }
}

impl Page {
    fn reserve(&self, quads: u32) -> Option<(Allocation, UVec2)> {
        let mut free = self.free.lock().unwrap();
        free.maps.last()?;
        Some((free.quads.allocate(quads)?, free.maps.pop()?))
    }
}

impl GpuStack {
    /// Where some of the stack's quads are in its page.
    pub(super) fn in_page(&self, quads: Range<u32>) -> Range<u32> {
        self.quads.offset + quads.start..self.quads.offset + quads.end
    }
}

impl Drop for GpuStack {
    fn drop(&mut self) {
        let mut free = self.page.free.lock().unwrap();
        free.quads.free(self.quads);
        free.maps.push(self.map_corner);
    }
}
