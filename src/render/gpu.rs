//! A graphics device, and the few things that every user of one needs.

use anyhow::Context;
use bevy::math::UVec2;
use bevy::tasks::block_on;
use image::RgbaImage;
use wgpu::util::DeviceExt;

/// About what a software driver allocates for a frame. glibc ignores blocks over 32 MB.
const FRAME_SCRATCH_BYTES: usize = 24 << 20;

/// There is nothing to draw with.
#[derive(Debug, thiserror::Error)]
#[error(
    "no graphics driver was found. Install one for Vulkan, Metal or DirectX 12; on Debian and \
     Ubuntu, `apt install mesa-vulkan-drivers libvulkan1` also works without a GPU. \
     `blockpath map` makes pictures with no driver at all."
)]
pub struct NoDriver;

/// A graphics device and its queue.
#[derive(Clone)]
pub struct Gpu {
    /// Makes buffers, textures and pipelines.
    pub device: wgpu::Device,
    /// Takes uploads and commands.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// The fastest adapter of this machine.
    pub fn adapter() -> Result<wgpu::Adapter, NoDriver> {
        let settings = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        block_on(wgpu::Instance::new(settings).request_adapter(&options)).map_err(|_| NoDriver)
    }

    /// A device of its own, with no window.
    pub fn headless() -> anyhow::Result<Self> {
        let adapter = Self::adapter()?;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = block_on(adapter.request_device(&wanted))
            .context("the graphics driver refused to open a device")?;
        Ok(Self { device, queue })
    }

    /// Spares a software driver its page faults, which can be a sixth of its work.
    ///
    /// It allocates and frees some 20 MB a frame, which glibc would hand back to the system and
    /// fault in again. Once glibc has seen a block freed, it keeps twice that much: see
    /// `M_MMAP_THRESHOLD` in mallopt(3).
    pub(super) fn keep_freed_memory(&self) {
        if self.device.adapter_info().device_type == wgpu::DeviceType::Cpu {
            drop(std::hint::black_box(Vec::<u8>::with_capacity(FRAME_SCRATCH_BYTES)));
        }
    }

    /// A texture of `layers` pictures, with no contents yet.
    pub(super) fn texture(&self, label: &str, shape: TextureShape) -> wgpu::Texture {
        self.device.create_texture(&shape.descriptor(label))
    }

    pub(super) fn buffer<T: bytemuck::Pod>(
        &self,
        usage: wgpu::BufferUsages,
        items: &[T],
    ) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(items);
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    }

    /// Binds `resources` in order, from binding 0.
    pub(super) fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource; N],
    ) -> wgpu::BindGroup {
        let numbered = (0..).zip(resources);
        let entries: Vec<_> = numbered
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    /// Runs `encoder`, waits for it, and reads back an RGBA texture.
    pub(super) fn read_back(
        &self,
        mut encoder: wgpu::CommandEncoder,
        texture: &wgpu::Texture,
    ) -> anyhow::Result<RgbaImage> {
        let (width, height) = (texture.width(), texture.height());
        let row_bytes = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(row_bytes) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);

        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        mapped.recv()??;
        let padded = buffer.get_mapped_range(..);
        let rows: Vec<_> =
            padded.chunks(row_bytes as usize).map(|row| &row[..width as usize * 4]).collect();
        RgbaImage::from_raw(width, height, rows.concat()).context("the picture came back short")
    }
}

/// The parts of a texture's description that differ among ours.
#[derive(Clone, Copy)]
pub(super) struct TextureShape {
    pub size: UVec2,
    pub format: wgpu::TextureFormat,
    pub usage: wgpu::TextureUsages,
    pub layers: u32,
    pub mip_levels: u32,
    pub samples: u32,
}

impl TextureShape {
    /// One picture that shaders read, and that can also be used as `usage`.
    pub fn new(size: UVec2, format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> Self {
        let usage = usage | wgpu::TextureUsages::TEXTURE_BINDING;
        Self { size, format, usage, layers: 1, mip_levels: 1, samples: 1 }
    }

    pub fn descriptor(self, label: &str) -> wgpu::TextureDescriptor<'_> {
        wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d {
                width: self.size.x,
                height: self.size.y,
                depth_or_array_layers: self.layers,
            },
            mip_level_count: self.mip_levels,
            sample_count: self.samples,
            dimension: wgpu::TextureDimension::D2,
            format: self.format,
            usage: self.usage,
            view_formats: &[],
        }
    }
}

/// A view of all of a texture.
pub(super) fn whole(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&Default::default())
}
