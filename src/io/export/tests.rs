//! Models are read back by libraries that share no code with the writers.

use std::collections::BTreeMap;

use bevy::math::{IVec3, Vec3};
use blockpath_voxel::BlockId;
use dot_vox::SceneNode;

use super::{Format, MAX_SIDE, Model, TooLarge};

/// A box of air, water and solids in lumps with no symmetry.
fn lumps(size: [usize; 3]) -> Model {
    let kinds = ["air", "stone", "air", "water", "oak_log", "lava", "oak_leaves"];
    let kinds = kinds.map(|name| BlockId::named(name).unwrap());
    let block = |index: usize| {
        let [x, y, z] = [index / size[2] / size[1], index / size[2] % size[1], index % size[2]];
        kinds[(x / 5 + (y / 2) * (z / 3 + 2) + x / 7 * (z / 4)) % kinds.len()]
    };
    Model::new(size, || (0..size.iter().product()).map(block).collect()).unwrap()
}

fn bytes(model: &Model, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    model.write(format, &mut bytes).unwrap();
    bytes
}

fn places([width, height, depth]: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    (0..width).flat_map(move |x| (0..height).flat_map(move |y| (0..depth).map(move |z| [x, y, z])))
}

#[test]
fn a_vox_scene_puts_every_block_back_in_its_place() {
    for (size, parts) in [([3, 4, 5], 1), ([259, 3, 257], 4), ([2, 513, 256], 3)] {
        let model = lumps(size);
        let file = dot_vox::load_bytes(&bytes(&model, Format::Vox)).unwrap();
        assert_eq!(file.models.len(), parts);
        let mut read = vec![0; model.blocks.len()];
        let SceneNode::Group { children, .. } = &file.scenes[1] else { panic!("no group") };
        for &id in children {
            let SceneNode::Transform { frames, child, .. } = &file.scenes[id as usize] else {
                panic!("no transform")
            };
            let SceneNode::Shape { models, .. } = &file.scenes[*child as usize] else {
                panic!("no shape")
            };
            let (part, middle) =
                (&file.models[models[0].model_id as usize], frames[0].position().unwrap());
            let half = IVec3::new(part.size.x as i32, part.size.y as i32, part.size.z as i32) / 2;
            let corner = IVec3::new(middle.x, middle.y, middle.z) - half
                + IVec3::new(size[0] as i32, size[2] as i32, 0) / 2;
            for voxel in &part.voxels {
                let at = (corner + IVec3::from([voxel.x, voxel.y, voxel.z].map(i32::from)))
                    .as_usizevec3();
                // The library counts colours from 0.
                read[(at.x * size[1] + at.z) * size[2] + size[2] - 1 - at.y] =
                    usize::from(voxel.i) + 1;
            }
        }
        assert!(read.into_iter().eq(model.blocks.iter().map(|block| block.index())));
        let lava = file.palette[BlockId::LAVA.index() - 1];
        assert_eq!([lava.r, lava.g, lava.b], BlockId::LAVA.block().texture.1.0);
    }
}

#[test]
fn a_glb_encloses_exactly_the_solid_blocks_and_shows_each_in_its_colour() {
    let size = [37, 66, 34];
    let model = lumps(size);
    let file = gltf::Gltf::from_slice(&bytes(&model, Format::Glb)).unwrap();
    let (mut volume, mut areas) = (0.0, BTreeMap::new());
    for primitive in file.meshes().next().unwrap().primitives() {
        let (material, reader) = (primitive.material(), primitive.reader(|_| file.blob.as_deref()));
        let name = material.name().unwrap().trim_end_matches("_side");
        let positions: Vec<_> = reader.read_positions().unwrap().map(Vec3::from).collect();
        let indices: Vec<_> = reader.read_indices().unwrap().into_u32().collect();
        let [red, green, blue, alpha] = material.pbr_metallic_roughness().base_color_factor();
        assert_eq!((name == "lava", name == "water"), (red > 4.0 * (green + blue), alpha < 1.0));
        assert_eq!(
            primitive.bounding_box().max,
            positions.iter().fold(Vec3::MIN, |a, b| a.max(*b)).to_array()
        );
        let normals: Vec<_> = reader.read_normals().unwrap().map(Vec3::from).collect();
        for triangle in indices.chunks(3).filter(|_| name != "water") {
            let [a, b, c] = [0, 1, 2].map(|it| positions[triangle[it] as usize].as_dvec3());
            let front = (b - a).cross(c - a).normalize().as_vec3();
            assert!(triangle.iter().all(|&it| normals[it as usize].abs_diff_eq(front, 1e-6)));
            volume += a.dot(b.cross(c)) / 6.0;
            *areas.entry(name.to_owned()).or_insert(0.0) += (b - a).cross(c - a).length() / 2.0;
        }
    }
    let block = |[x, y, z]: [usize; 3]| model.row(x, y)[z];
    let is_solid = |at: [usize; 3]| {
        (0..3).all(|it| at[it] < size[it]) && ![BlockId::AIR, BlockId::WATER].contains(&block(at))
    };
    let mut faces = BTreeMap::new();
    for at in places(size).filter(|&at| is_solid(at)) {
        for (axis, step) in (0..3).flat_map(|axis| [(axis, -1), (axis, 1)]) {
            let mut next = at;
            next[axis] = at[axis].wrapping_add_signed(step);
            *faces.entry(block(at).name().to_owned()).or_insert(0.0) += f64::from(!is_solid(next));
        }
    }
    assert_eq!(areas, faces);
    assert_eq!(volume.round() as usize, places(size).filter(|&at| is_solid(at)).count());
}

#[test]
fn a_box_of_air_or_of_one_flower_is_a_valid_file() {
    for (name, meshes) in [("air", 0), ("poppy", 1)] {
        let model = Model::new([1; 3], || vec![BlockId::named(name).unwrap()]).unwrap();
        let glb = gltf::Gltf::from_slice(&bytes(&model, Format::Glb)).unwrap();
        assert_eq!(glb.meshes().len(), meshes);
        let vox = dot_vox::load_bytes(&bytes(&model, Format::Vox)).unwrap();
        assert_eq!(vox.models[0].voxels.len(), meshes);
    }
}

#[test]
fn a_box_past_the_limits_is_refused_before_any_block_is_made() {
    for size in [[MAX_SIDE + 1, 1, 1], [513, 256, 512], [usize::MAX; 3]] {
        let refusal = Model::new(size, || panic!("asked for blocks")).err();
        assert_eq!(refusal, Some(TooLarge(size)));
    }
}
