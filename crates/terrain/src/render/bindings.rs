//! The two bind groups that every pass has, and the textures that go in them.

use bevy::math::UVec3;
use bevy::render::render_resource::binding_types::{
    sampler, storage_buffer_read_only_sized, texture_2d, texture_2d_array, uniform_buffer_sized,
};
use bevy::render::render_resource::{BindGroupLayoutDescriptor, BindGroupLayoutEntries};
use wgpu::{
    SamplerBindingType, ShaderStages, TextureDescriptor, TextureFormat, TextureSampleType,
    TextureUsages,
};

const COLORS: TextureSampleType = TextureSampleType::Float { filterable: true };

/// Group 0, in the order of frame.wgsl.
pub(super) fn frame_layout() -> BindGroupLayoutDescriptor {
    let entries = (
        uniform_buffer_sized(true, None),
        texture_2d(COLORS),
        sampler(SamplerBindingType::Filtering),
        uniform_buffer_sized(false, None),
        texture_2d_array(COLORS),
        sampler(SamplerBindingType::Filtering),
        texture_2d_array(TextureSampleType::Depth),
        texture_2d_array(TextureSampleType::Depth),
        sampler(SamplerBindingType::Comparison),
        texture_2d(COLORS),
    );
    let entries = BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries);
    BindGroupLayoutDescriptor::new("terrain frame", &entries)
}

/// Group 1, a page of the arena: its quads and its column maps.
pub(super) fn page_layout() -> BindGroupLayoutDescriptor {
    let entries = (storage_buffer_read_only_sized(false, None), texture_2d_array(COLORS));
    let entries = BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries);
    BindGroupLayoutDescriptor::new("terrain page", &entries)
}

/// A texture that shaders read, and that can also be used as `usage`. `size.z` counts its layers.
pub(super) fn texture_descriptor(
    label: &'static str,
    size: UVec3,
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}
