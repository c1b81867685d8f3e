//! Outlines against the voxels, and the horizon against rays.

use glam::{Vec3A, vec3a};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::mesh::tests::{QUICK, jumble, stack};
use crate::mesh::{Face, Mesher, Part};

#[test]
fn clusters_hold_every_solid_face_once_and_pillars_hold_only_solids() {
    for seed in 0..6 {
        let patch = jumble(stack(0), seed);
        let plain = Mesher::new().mesh(stack(0), &patch, QUICK);
        let mut mesh = plain.clone();
        let cull_data = CullData::new(&mut mesh, &patch.volume);
        for (node, face) in mesh.nodes.iter().flat_map(|node| Face::CUBE.map(|face| (node, face))) {
            let part = node.quads(Part::Opaque(face));
            let mut left: Vec<_> = part.clone().map(|index| plain.quads[index as usize]).collect();
            for Cluster { quads, bounds } in cull_data.clusters(part) {
                for quad in quads.clone().map(|index| mesh.quads[index as usize]) {
                    left.swap_remove(left.iter().position(|&other| other == quad).unwrap());
                    let ([across, along], [width, height]) = (face.axes(), quad.size());
                    let end = quad.voxel() + across.as_uvec3() * width + along.as_uvec3() * height;
                    for point in [quad.voxel(), end].map(|point| point.as_vec3a()) {
                        assert_eq!(point.clamp(bounds.min, bounds.max), point);
                    }
                }
            }
            assert_eq!(left, []);
        }

        let margin = Mesher::margin(stack(0).level);
        for Bounds { min, max } in cull_data.pillars {
            let [xs, zs] = [0, 2].map(|axis| min[axis] as usize..max[axis] as usize);
            let is_solid = |y| {
                let at = |x, z| patch.volume.voxel(x + margin, y, z + margin).is_opaque();
                xs.clone().all(|x| zs.clone().all(|z| at(x, z)))
            };
            assert_eq!((0..).find(|&y| !is_solid(y)), Some(max.y as i32));
        }
    }
}

fn blocks_the_way(pillar: Bounds, to: Vec3A) -> bool {
    let (first, second) = (pillar.min / to, pillar.max / to);
    first.min(second).max_element().max(0.0) <= first.max(second).min_element().min(1.0)
}

#[test]
fn no_ray_reaches_a_hidden_box_and_hills_hide_many() {
    let mut random = Pcg64Mcg::seed_from_u64(3);
    let mut share = || Vec3A::from_array(std::array::from_fn(|_| random.random::<f32>()));
    let mut hidden = 0;
    for _ in 0..20 {
        let pillar = |_| {
            let top = (share() - 0.5) * vec3a(600.0, 80.0, 600.0);
            Bounds { min: (top - share() * 40.0).with_y(-500.0), max: top }
        };
        let pillars: Vec<_> = (0..150).map(pillar).collect();
        let Some(horizon) = Horizon::new(pillars.clone()) else { continue };
        for _ in 0..300 {
            let (min, size) = ((share() - 0.5) * vec3a(900.0, 200.0, 900.0), share() * 30.0);
            if horizon.hides(Bounds { min, max: min + size }) {
                hidden += 1;
                for point in (0..20).map(|_| min + size * (share() * 3.0 - 1.0).saturate()) {
                    assert!(pillars.iter().any(|&pillar| blocks_the_way(pillar, point)), "{point}");
                }
            }
        }
    }
    assert!(hidden > 1000, "{hidden}");
}

#[test]
fn nothing_is_hidden_from_inside_the_ground() {
    let below = Bounds { min: Vec3A::splat(-9.0), max: vec3a(9.0, -1.0, 9.0) };
    assert!(Horizon::new([below]).is_some());
    assert!(Horizon::new([Bounds { max: Vec3A::splat(9.0), ..below }]).is_none());
}
