//! Follows a ray from block to block.

use glam::{DVec3, I64Vec3};

use crate::BlockPos;

/// A block that a ray passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// The block.
    pub block: BlockPos,
    /// Points out of the face that the ray came in by. It is zero where the ray starts.
    pub normal: I64Vec3,
    /// How far the ray had come, in lengths of its direction.
    pub distance: f64,
}

impl Crossing {
    /// The block that the ray came from.
    pub fn before(self) -> BlockPos {
        (I64Vec3::from(self.block) + self.normal).into()
    }
}

/// Every block on the ray from `origin` along `direction`, in order, as far as `reach`.
///
/// ```
/// use blockpath_voxel::{BlockPos, raycast};
/// use glam::DVec3;
///
/// let mut ray = raycast(DVec3::new(-0.5, 9.5, 0.5), DVec3::NEG_Y, 10.0);
/// let ground = ray.find(|crossing| crossing.block.y < 4).unwrap();
/// assert_eq!((ground.before(), ground.distance), (BlockPos::new(-1, 4, 0), 5.5));
/// ```
pub fn raycast(origin: DVec3, direction: DVec3, reach: f64) -> impl Iterator<Item = Crossing> {
    let (within, pace) = (origin - origin.floor(), direction.abs().recip());
    let to_face = DVec3::select(direction.cmpgt(DVec3::ZERO), 1.0 - within, within);
    let mut exits = DVec3::select(direction.cmpeq(DVec3::ZERO), DVec3::INFINITY, to_face * pace);
    let first =
        Crossing { block: BlockPos::containing(origin), normal: I64Vec3::ZERO, distance: 0.0 };
    std::iter::successors(Some(first), move |last| {
        let axis = exits.min_position();
        let (distance, step) = (exits[axis], I64Vec3::AXES[axis] * direction[axis].signum() as i64);
        exits[axis] += pace[axis];
        let block = (I64Vec3::from(last.block) + step).into();
        (distance <= reach).then_some(Crossing { block, normal: -step, distance })
    })
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn a_ray_crosses_the_blocks_that_its_points_lie_in_near_the_origin_and_far_from_it() {
        let mut random = Pcg64Mcg::new(1);
        for _ in 0..300 {
            let mut eighths =
                || DVec3::from_array([(); 3].map(|()| random.random_range(-40..40) as f64));
            let (origin, direction) = (eighths() / 8.0, eighths().normalize_or(DVec3::X));
            let ray: Vec<_> = raycast(origin, direction, 9.0).collect();
            for pair in ray.windows(2) {
                assert_eq!(pair[1].before(), pair[0].block);
                let middle = origin + direction * (pair[0].distance + pair[1].distance) / 2.0;
                let grazes = pair[1].distance - pair[0].distance < 1e-9;
                assert!(grazes || BlockPos::containing(middle) == pair[0].block);
            }
            let far = raycast(origin + DVec3::X * 1e11, direction, 9.0);
            let moved_back = far.map(|crossing| crossing.block.offset(-100_000_000_000, 0, 0));
            assert!(moved_back.eq(ray.iter().map(|crossing| crossing.block)));
        }
        assert_eq!(raycast(DVec3::ZERO, DVec3::ZERO, 9.0).count(), 1);
    }
}
