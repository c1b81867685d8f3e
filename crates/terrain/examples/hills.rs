//! Rolling hills of its own round a lake, with an ordinary Bevy mesh standing on them.

use std::sync::Arc;

use bevy::prelude::*;
use blockpath_terrain::{Terrain, TerrainCamera, TerrainPlugin};
use blockpath_voxel::{BlockId, ColumnLook, Footprint, Landscape, Patch, Rgb, Underground, Volume};

const WATER: f32 = 64.0;
const HIGHEST: f32 = 128.0;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, TerrainPlugin)).add_systems(Startup, set_up).run()
}

fn height(x: f32, z: f32) -> f32 {
    let wave = |length: f32| (x / length).sin() * (z / length + 1.0).cos();
    74.0 + 34.0 * wave(170.0) + 9.0 * wave(37.0)
}

struct Hills;

impl Landscape for Hills {
    fn generate(&self, footprint: Footprint, _: Underground) -> Patch {
        // Far land is asked for in larger voxels.
        let voxels = |blocks: f32| (blocks / footprint.level.voxel_height() as f32).ceil() as i32;
        let [grass, sand] = ["grass", "sand"].map(|name| BlockId::named(name).unwrap());
        let mut volume = Volume::new(footprint, 0..voxels(HIGHEST));
        let columns = footprint.cells().map(|(x, z)| {
            let column = footprint.column(x, z);
            let ground = height(column.x as f32, column.z as f32);
            volume.fill(x, z, 0..voxels(ground), if ground > WATER + 2.0 { grass } else { sand });
            let water = if ground < WATER { WATER } else { 0.0 };
            volume.fill(x, z, voxels(ground)..voxels(water), BlockId::WATER);
            let (grass_color, water_color) = (Rgb([104, 152, 62]), Rgb([44, 104, 168]));
            ColumnLook { ground, water: water as u16, grass_color, water_color }
        });
        Patch { columns: columns.collect(), volume }
    }
}

fn set_up(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let foot = Vec3::Y * height(0.0, 0.0);
    commands.spawn(Terrain::new(Arc::new(Hills)));
    commands.spawn((
        TerrainCamera::default(),
        Transform::from_translation(foot + vec3(30.0, 16.0, 34.0)).looking_at(foot + 6.0, Vec3::Y),
    ));
    commands.spawn((
        Mesh3d(meshes.add(Torus::new(5.0, 8.0))),
        MeshMaterial3d(materials.add(Color::srgb(0.8, 0.2, 0.1))),
        Transform::from_translation(foot + Vec3::Y * 7.0).with_rotation(Quat::from_rotation_x(1.5)),
    ));
}
