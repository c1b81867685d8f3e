//! Models are read back by libraries that share no code with the writers.

use std::collections::BTreeMap;

use bevy::math::{IVec3, Vec3};
use blockpath_voxel::paint::BlockTextures;
use blockpath_voxel::{
    BlockId, BlockPos, ColumnLook, Footprint, Landscape, Patch, Rgb, Underground, Volume,
};
use blockpath_worldgen::boxes::BlockBox;
use dot_vox::SceneNode;

use super::colors::{Climate, Material};
use super::{Format, MAX_SIDE, Model, TooLarge};

/// A box of air, water and solids in lumps with no symmetry.
fn lumps(size: [usize; 3]) -> Model {
    let kinds = ["air", "stone", "air", "water", "oak_log", "lava", "oak_leaves"];
    let kinds = kinds.map(|name| BlockId::named(name).unwrap());
    let block = |index: usize| {
        let [x, y, z] = [index / size[2] / size[1], index / size[2] % size[1], index % size[2]];
        kinds[(x / 5 + (y / 2) * (z / 3 + 2) + x / 7 * (z / 4)) % kinds.len()]
    };
    in_one_climate(size, (0..size.iter().product()).map(block).collect())
}

fn in_one_climate(size: [usize; 3], blocks: Vec<BlockId>) -> Model {
    Model { size, blocks, climates: vec![Climate::from(&Shore::look(0, 0)); size[0] * size[2]] }
}

/// One layer of grass, water and leaves in wide stripes. Its colours drift, and jump at x = 45.
struct Shore;

impl Shore {
    fn block(z: i64) -> BlockId {
        BlockId::named(["grass", "water", "oak_leaves"][z as usize / 100 % 3]).unwrap()
    }

    fn look(x: i64, z: i64) -> ColumnLook {
        let [east, south] = [x / 5 + if x >= 45 { 30 } else { 0 }, z / 8].map(|it| it as u8);
        let grass_color = Rgb([80 + east, 130 + south, 60]);
        let water_color = Rgb([40, 90 + east, 140 + south]);
        ColumnLook { ground: 0.0, water: x as u16 / 9, grass_color, water_color }
    }

    fn color(x: i64, z: i64, block: BlockId) -> Rgb {
        Rgb::from_linear(Material::of_voxel(block).color(Climate::from(&Self::look(x, z))))
    }

    /// Wider than a slab and than one of a `.vox` file's models.
    fn model() -> Model {
        let bounds = BlockBox::new(BlockPos::new(0, 0, 0), BlockPos::new(269, 0, 299)).unwrap();
        Model::cut(bounds, &Self, drop).unwrap()
    }
}

impl Landscape for Shore {
    fn generate(&self, footprint: Footprint, _: Underground) -> Patch {
        let mut volume = Volume::new(footprint, 0..1);
        let column = |(x, z)| {
            let place = footprint.column(x, z);
            volume.fill(x, z, 0..1, Self::block(place.z));
            Self::look(place.x, place.z)
        };
        let columns = footprint.cells().map(column).collect();
        Patch { volume, columns }
    }
}

/// The largest difference in any channel.
fn gap(Rgb(one): Rgb, Rgb(other): Rgb) -> u8 {
    (0..3).map(|it| one[it].abs_diff(other[it])).max().unwrap()
}

fn bytes(model: &Model, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    model.write(format, &mut bytes).unwrap();
    bytes
}

fn places([width, height, depth]: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    (0..width).flat_map(move |x| (0..height).flat_map(move |y| (0..depth).map(move |z| [x, y, z])))
}

/// The colour number at each `[x, y, z]` of the box.
fn color_numbers(file: &dot_vox::DotVoxData, size: [usize; 3]) -> Vec<usize> {
    let mut read = vec![0; size.iter().product()];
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
            let at =
                (corner + IVec3::from([voxel.x, voxel.y, voxel.z].map(i32::from))).as_usizevec3();
            // The library counts colours from 0.
            read[(at.x * size[1] + at.z) * size[2] + size[2] - 1 - at.y] = usize::from(voxel.i) + 1;
        }
    }
    read
}

#[test]
fn a_vox_scene_puts_every_block_back_in_its_place() {
    for (size, parts) in [([3, 4, 5], 1), ([259, 3, 257], 4), ([2, 513, 256], 3)] {
        let model = lumps(size);
        let file = dot_vox::load_bytes(&bytes(&model, Format::Vox)).unwrap();
        assert_eq!(file.models.len(), parts);
        let read = color_numbers(&file, size);
        assert!(read.into_iter().eq(model.blocks.iter().map(|block| block.index())));
        let lava = file.palette[BlockId::LAVA.index() - 1];
        let seen = Rgb::from_linear(BlockTextures::of(BlockId::LAVA).mean);
        assert!(gap(Rgb([lava.r, lava.g, lava.b]), seen) < 16);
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
        assert_eq!((name == "lava", name == "water"), (red > 3.0 * (green + blue), alpha < 1.0));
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
        let model = in_one_climate([1; 3], vec![BlockId::named(name).unwrap()]);
        let glb = gltf::Gltf::from_slice(&bytes(&model, Format::Glb)).unwrap();
        assert_eq!(glb.meshes().len(), meshes);
        let vox = dot_vox::load_bytes(&bytes(&model, Format::Vox)).unwrap();
        assert_eq!(vox.models[0].voxels.len(), meshes);
    }
}

#[test]
fn a_box_past_the_limits_is_refused_before_any_block_is_made() {
    for size in [[MAX_SIDE + 1, 1, 1], [513, 256, 512], [BlockBox::MAX_SIDE; 3]] {
        let [x, y, z] = size.map(|side| side as i64);
        let bounds = BlockBox::new(BlockPos::new(1, 1, 1), BlockPos::new(x, y, z)).unwrap();
        let refusal = Model::cut(bounds, &Shore, |_| panic!("asked for blocks")).err();
        assert_eq!(refusal, Some(TooLarge(size)));
    }
}

#[test]
fn a_vox_gives_each_block_the_colour_of_its_column_although_those_outnumber_its_palette() {
    let model = Shore::model();
    let file = dot_vox::load_bytes(&bytes(&model, Format::Vox)).unwrap();
    let mut wanted = std::collections::HashSet::new();
    for ([x, _, z], number) in places(model.size).zip(color_numbers(&file, model.size)) {
        let (block, found) = (Shore::block(z as i64), file.palette[number - 1]);
        let color = Shore::color(x as i64, z as i64, block);
        assert!(gap(color, Rgb([found.r, found.g, found.b])) <= 6, "{block:?} at {x}, {z}");
        let material = file.materials.iter().find(|material| material.id as usize == number);
        assert_eq!(material.is_some(), block == BlockId::WATER, "every shade of water is clear");
        wanted.insert(color);
    }
    assert!(wanted.len() > 1000);
}

#[test]
fn a_glb_blends_to_the_colour_of_each_column_and_still_merges_its_faces() {
    let model = Shore::model();
    let file = gltf::Gltf::from_slice(&bytes(&model, Format::Glb)).unwrap();
    let (mut area, mut triangles) = (0.0, 0);
    for primitive in file.meshes().next().unwrap().primitives() {
        let (material, reader) = (primitive.material(), primitive.reader(|_| file.blob.as_deref()));
        let Some(block) = BlockId::named(material.name().unwrap()) else {
            assert!(reader.read_colors(0).is_none(), "soil is the same everywhere");
            continue;
        };
        let factor = Vec3::from_slice(&material.pbr_metallic_roughness().base_color_factor());
        let shares = reader.read_colors(0).unwrap().into_rgb_f32();
        let colors: Vec<_> = shares.map(|share| factor * Vec3::from(share)).collect();
        let positions: Vec<_> = reader.read_positions().unwrap().map(Vec3::from).collect();
        let indices: Vec<_> = reader.read_indices().unwrap().into_u32().collect();
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|it| positions[it as usize]);
            let upwards = (b - a).cross(c - a).y;
            if upwards <= 0.0 {
                continue;
            }
            (area, triangles) = (area + upwards / 2.0, triangles + 1);
            let Vec3 { x, z, .. } = (a + b + c) / 3.0;
            let blend = triangle.iter().map(|&it| colors[it as usize]).sum::<Vec3>() / 3.0;
            // The one strip of blocks in which the climate jumps blends its two sides.
            if x as i64 != 44 {
                let gap = gap(Rgb::from_linear(blend), Shore::color(x as i64, z as i64, block));
                assert!(gap <= 8, "{block:?} at {x}, {z} is off by {gap}");
            }
        }
    }
    assert_eq!(area, 270.0 * 300.0);
    assert!(triangles < 270 * 300 / 10, "{triangles}");
}
