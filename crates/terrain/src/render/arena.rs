//! Keeps the meshes of stacks on the GPU, packed into a few large pages.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::render::render_resource::{BindGroup, BindGroupEntries, Buffer, Texture};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use blockpath_voxel::cull::CullData;
use blockpath_voxel::mesh::{ColumnMap, NodeMesh, Quad};
use blockpath_voxel::stream::BuiltStack;
use offset_allocator::{Allocation, Allocator};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::bindings::{page_layout, texture_descriptor};
use crate::stack::Meshed;

const QUADS_PER_PAGE: u32 = 1 << 21;
const MAPS_PER_SIDE: u32 = 32;
/// Texels along one side of a page's atlas of column maps.
pub(super) const ATLAS_SIDE: u32 = MAPS_PER_SIDE * ColumnMap::SIDE as u32;

/// The GPU memory for stacks. Space is reused as they are dropped.
#[derive(Resource, Default)]
pub(super) struct MeshArena {
    pages: Vec<Arc<Page>>,
}

pub(super) struct Page {
    pub number: usize,
    pub bind_group: BindGroup,
    quads: Buffer,
    atlas: Texture,
    free: Mutex<FreeSpace>,
}

struct FreeSpace {
    quads: Allocator,
    maps: Vec<UVec2>,
}

/// A stack that is on the GPU.
#[derive(Component)]
pub(super) struct Uploaded {
    pub gpu: Arc<GpuStack>,
    /// The number of its page.
    pub page: usize,
    /// The height of its highest face, in blocks.
    pub top: f32,
    /// See [`BuiltStack::water`].
    pub water: Option<(u16, f32)>,
}

/// Its space is freed when the last frame that draws it lets go of it.
pub(super) struct GpuStack {
    pub page: Arc<Page>,
    pub map_corner: UVec2,
    pub nodes: Vec<NodeMesh>,
    pub cull_data: Option<CullData>,
    quads: Allocation,
}

pub(super) fn upload_stacks(
    mut commands: Commands,
    mut stacks: Query<(Entity, &mut Meshed)>,
    mut arena: ResMut<MeshArena>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    for (stack, mut meshed) in &mut stacks {
        let gpu = Arc::new(arena.upload(&mut meshed.0, &device, &queue));
        let (page, top, water) = (gpu.page.number, meshed.heights[1], meshed.water);
        commands.entity(stack).remove::<Meshed>().insert(Uploaded { gpu, page, top, water });
    }
}

impl MeshArena {
    /// Copies the quads and the map, and takes from `built` what culling needs.
    fn upload(
        &mut self,
        built: &mut BuiltStack,
        device: &RenderDevice,
        queue: &RenderQueue,
    ) -> GpuStack {
        let count = built.mesh.quads.len().max(1) as u32;
        let (page, (quads, map_corner)) = loop {
            match self.pages.iter().find_map(|page| Some((page.clone(), page.reserve(count)?))) {
                Some(found) => break found,
                // The allocator rounds sizes up, so a giant stack needs some room to spare.
                None => self.add_page(QUADS_PER_PAGE.max(2 * count), device),
            }
        };

        let start = u64::from(quads.offset) * size_of::<Quad>() as u64;
        queue.write_buffer(&page.quads, start, bytemuck::cast_slice(&built.mesh.quads));
        let side = ColumnMap::SIDE as u32;
        queue.write_texture(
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
        GpuStack {
            nodes: std::mem::take(&mut built.mesh.nodes),
            cull_data: built.cull_data.take(),
            page,
            map_corner,
            quads,
        }
    }

    fn add_page(&mut self, capacity: u32, device: &RenderDevice) {
        let quads = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("quads"),
            size: u64::from(capacity) * size_of::<Quad>() as u64,
            usage: BufferUsages::STORAGE | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let atlas = device.create_texture(&texture_descriptor(
            "column maps",
            UVec2::splat(ATLAS_SIDE).extend(ColumnMap::LAYERS as u32),
            TextureFormat::Rgba8Unorm,
            TextureUsages::COPY_DST,
        ));
        let bind_group = device.create_bind_group(
            "terrain page",
            &device.create_bind_group_layout("terrain page", &page_layout().entries),
            &BindGroupEntries::sequential((
                quads.as_entire_binding(),
                &atlas.create_view(&default()),
            )),
        );
        let slots = MAPS_PER_SIDE.pow(2);
        let corner =
            |slot| UVec2::new(slot % MAPS_PER_SIDE, slot / MAPS_PER_SIDE) * ColumnMap::SIDE as u32;
        // Every stack can have a gap beside it.
        let allocator = Allocator::with_max_allocs(capacity, 2 * slots + 2);
        let free =
            Mutex::new(FreeSpace { quads: allocator, maps: (0..slots).map(corner).collect() });
        let number = self.pages.len();
        self.pages.push(Arc::new(Page { number, bind_group, quads, atlas, free }));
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
    pub fn in_page(&self, quads: Range<u32>) -> Range<u32> {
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
