//! Gives each loose block a mesh and a material of Bevy's.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::mesh::VertexAttributeValues;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use blockpath_terrain::HEADLAMP;
use blockpath_voxel::BlockId;
use blockpath_voxel::mesh::Face;
use blockpath_voxel::paint::{self, BLOCK_TEXELS};

use crate::core::schedule::GameSystems;
use crate::gameplay::physics::LooseBlock;

/// A block smaller than this is a chip, and shows only that much of its texture.
const CHIP_SIDE: f32 = 0.25;
/// Sky light is rounded to this many steps, so that blocks share materials.
const LIGHT_STEPS: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BlockAssets>().add_systems(
        Update,
        dress_loose_blocks.after(GameSystems::Effects).before(GameSystems::Stream),
    );
}

/// What has been made so far.
#[derive(Resource, Default)]
struct BlockAssets {
    /// By whether it is for chips.
    cubes: HashMap<bool, Handle<Mesh>>,
    textures: HashMap<BlockId, Handle<Image>>,
    materials: HashMap<(BlockId, u8), Handle<StandardMaterial>>,
}

fn dress_loose_blocks(
    mut commands: Commands,
    blocks: Query<(Entity, &LooseBlock, &Transform), Changed<LooseBlock>>,
    mut made: ResMut<BlockAssets>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let BlockAssets { cubes, textures, materials: lit } = &mut *made;
    for (entity, &LooseBlock { block, sky_light }, transform) in &blocks {
        let is_chip = transform.scale.x < CHIP_SIDE;
        let shown = if is_chip { CHIP_SIDE } else { 1.0 };
        let mesh = cubes.entry(is_chip).or_insert_with(|| meshes.add(cube(shown)));
        let texture = textures.entry(block).or_insert_with(|| images.add(texture(block)));
        let step = (sky_light * LIGHT_STEPS).round();
        let material = lit
            .entry((block, step as u8))
            .or_insert_with(|| materials.add(material(block, texture, step / LIGHT_STEPS)));
        commands
            .entity(entity)
            .try_insert((Mesh3d(mesh.clone()), MeshMaterial3d(material.clone())));
    }
}

/// A unit cube whose faces show this share of [`texture`]'s.
fn cube(shown: f32) -> Mesh {
    let mut mesh = Mesh::from(Cuboid::from_length(1.0));
    let [points, normals] = [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL].map(|it| {
        mesh.attribute(it).and_then(VertexAttributeValues::as_float3).unwrap_or_default()
    });
    let uv = |(&[x, y, z], normal): (&[f32; 3], &[f32; 3])| {
        let (within, half) = match normal {
            [0.0, _, 0.0] => (Vec2::new(x, z), 0.0),
            [0.0, ..] => (Vec2::new(x, -y), 0.5),
            _ => (Vec2::new(z, -y), 0.5),
        };
        (0.5 + within * shown) * Vec2::new(1.0, 0.5) + Vec2::Y * half
    };
    let uvs: Vec<_> = points.iter().zip(normals).map(uv).collect();
    mesh.insert_attribute(Mesh::ATTRIBUTE_UV_0, uvs);
    mesh
}

/// A block's top, over its side.
fn texture(block: BlockId) -> Image {
    let texels = [Face::Up, Face::South].map(|face| paint::face(block, face)).concat();
    let side = BLOCK_TEXELS as u32;
    let size = Extent3d { width: side, height: 2 * side, ..default() };
    let (bytes, format) = (texels.into_flattened(), TextureFormat::Rgba8UnormSrgb);
    let image = Image::new(size, TextureDimension::D2, bytes, format, RenderAssetUsages::default());
    Image { sampler: ImageSampler::nearest(), ..image }
}

/// Out of the sky's reach, the headlamp takes over from daylight as it does on the land.
fn material(block: BlockId, texture: &Handle<Image>, sky_light: f32) -> StandardMaterial {
    let own =
        if block.gives_light() { Vec3::splat(1.5) } else { HEADLAMP * 0.6 * (1.0 - sky_light) };
    StandardMaterial {
        base_color: LinearRgba::from_vec3(Vec3::splat(sky_light)).into(),
        base_color_texture: Some(texture.clone()),
        emissive: LinearRgba::from_vec3(own),
        emissive_texture: Some(texture.clone()),
        perceptual_roughness: 1.0,
        reflectance: 0.0,
        // The same for every block, so that one pipeline draws them all.
        alpha_mode: AlphaMode::Mask(0.5),
        ..default()
    }
}
