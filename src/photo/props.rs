//! Copies of the meshes that stood in the world when the shutter was pressed.

use std::collections::HashMap;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use blockpath_terrain::{FloatingOrigin, Position};

/// Every visible `Mesh3d` with a `StandardMaterial`, as it was at one moment.
#[derive(Clone, Default)]
pub struct Props {
    placed: Vec<Prop>,
    meshes: HashMap<AssetId<Mesh>, Mesh>,
    materials: HashMap<AssetId<StandardMaterial>, StandardMaterial>,
    images: HashMap<AssetId<Image>, Image>,
}

#[derive(Clone)]
struct Prop {
    mesh: AssetId<Mesh>,
    material: AssetId<StandardMaterial>,
    position: Position,
    transform: Transform,
    casts_shadows: bool,
    takes_shadows: bool,
}

type Drawn = (
    &'static Mesh3d,
    &'static MeshMaterial3d<StandardMaterial>,
    &'static GlobalTransform,
    &'static InheritedVisibility,
    (Has<NotShadowCaster>, Has<NotShadowReceiver>),
);

/// Reads [`Props`] from an app.
#[derive(SystemParam)]
pub struct PropSource<'w, 's> {
    drawn: Query<'w, 's, Drawn>,
    origin: Res<'w, FloatingOrigin>,
    meshes: Res<'w, Assets<Mesh>>,
    materials: Res<'w, Assets<StandardMaterial>>,
    images: Res<'w, Assets<Image>>,
}

impl PropSource<'_, '_> {
    /// Those of this moment. Assets that live only on the GPU cannot be copied, and are left out.
    pub fn copy(&self) -> Props {
        let mut props = Props::default();
        for (mesh, material, placed, visibility, (no_casting, no_taking)) in &self.drawn {
            let shape = self.meshes.get(mesh).filter(|it| it.try_attributes().is_ok());
            let (Some(shape), Some(look), true) =
                (shape, self.materials.get(material), visibility.get())
            else {
                continue;
            };
            props.meshes.entry(mesh.id()).or_insert_with(|| shape.clone());
            let look = props.materials.entry(material.id()).or_insert_with(|| look.clone());
            for texture in textures_of(look) {
                let image = texture.as_ref().and_then(|it| Some((it.id(), self.images.get(it)?)));
                match image.filter(|(_, image)| image.data.is_some()) {
                    Some((id, image)) => {
                        _ = props.images.entry(id).or_insert_with(|| image.clone())
                    }
                    None => *texture = None,
                }
            }
            props.placed.push(Prop {
                mesh: mesh.id(),
                material: material.id(),
                position: Position(self.origin.position(placed.translation())),
                transform: placed.compute_transform(),
                casts_shadows: !no_casting,
                takes_shadows: !no_taking,
            });
        }
        props
    }
}

impl Props {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.placed.is_empty()
    }

    /// Stands them in another app's world.
    pub(super) fn spawn(&self, world: &mut World) {
        let images = add_all(world, self.images.clone());
        let mut materials = self.materials.clone();
        for texture in materials.values_mut().flat_map(textures_of).flatten() {
            *texture = images[&texture.id()].clone();
        }
        let (meshes, materials) = (add_all(world, self.meshes.clone()), add_all(world, materials));
        for prop in &self.placed {
            let looks = (
                Mesh3d(meshes[&prop.mesh].clone()),
                MeshMaterial3d(materials[&prop.material].clone()),
            );
            // Always in view, so that its shaders have compiled before any tile is drawn.
            let mut entity = world.spawn((looks, prop.position, prop.transform, NoFrustumCulling));
            if !prop.casts_shadows {
                entity.insert(NotShadowCaster);
            }
            if !prop.takes_shadows {
                entity.insert(NotShadowReceiver);
            }
        }
    }
}

fn textures_of(material: &mut StandardMaterial) -> [&mut Option<Handle<Image>>; 6] {
    [
        &mut material.base_color_texture,
        &mut material.emissive_texture,
        &mut material.metallic_roughness_texture,
        &mut material.normal_map_texture,
        &mut material.occlusion_texture,
        &mut material.depth_map,
    ]
}

/// Returns the new handle for each old id.
fn add_all<A: Asset>(
    world: &mut World,
    assets: HashMap<AssetId<A>, A>,
) -> HashMap<AssetId<A>, Handle<A>> {
    assets
        .into_iter()
        .map(|(id, asset)| (id, world.resource_mut::<Assets<A>>().add(asset)))
        .collect()
}
