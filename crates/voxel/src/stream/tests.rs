//! The plan, driven by hand with jobs that finish when the test says so.

use std::collections::HashSet;

use glam::DVec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::{Anchor, BlockPos, ColumnPos, Level, NodeKey, Underground};

const LAND: [f32; 2] = [90.0, 130.0];

fn from(eye: DVec3) -> Viewpoint {
    Viewpoint {
        eye,
        forward: DVec3::NEG_Z,
        half_angle: 0.9,
        radius: 4096.0,
        detail: 2.0,
        stand_off: 0.0,
        underground: false,
        fixed: false,
    }
}

fn start() -> Viewpoint {
    from(DVec3::new(5.0, 120.0, -9.0))
}

/// Plans, and finishes up to `count` of the most urgent jobs.
fn step(tree: &mut Tree<()>, viewpoint: &Viewpoint, count: usize) -> Plan<()> {
    let plan = tree.plan(viewpoint);
    plan.jobs.iter().take(count).for_each(|&job| tree.insert(job, tree.edition(), LAND, ()));
    plan
}

fn settle(tree: &mut Tree<()>, viewpoint: &Viewpoint) -> Plan<()> {
    let mut plans = std::iter::repeat_with(|| step(tree, viewpoint, 50)).take(1000);
    plans.find(|plan| plan.jobs.is_empty()).expect("the plan settles")
}

fn settled(viewpoint: &Viewpoint) -> (Tree<()>, Plan<()>) {
    let mut tree = Tree::new(Anchor::WORLD);
    let plan = settle(&mut tree, viewpoint);
    (tree, plan)
}

/// The levels of the drawn stacks that cover a point.
fn levels_over(plan: &Plan<()>, point: DVec3) -> Vec<i32> {
    let column = BlockPos::containing(point).column();
    let covers = |key: &NodeKey| key.footprint().locate(column).is_some();
    plan.drawn.iter().map(|drawn| drawn.key).filter(covers).map(|key| key.level.0).collect()
}

#[test]
fn the_ground_is_drawn_exactly_once_in_fast_flight_with_jobs_finishing_out_of_order() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut viewpoint = start();
    let (mut tree, _) = settled(&viewpoint);
    for _ in 0..400 {
        viewpoint.eye += DVec3::new(27.0, 0.0, -19.0);
        let plan = tree.plan(&viewpoint);
        for &job in plan.jobs.iter().take(8).filter(|_| random.random_bool(0.6)) {
            tree.insert(job, tree.edition(), LAND, ());
        }
        for _ in 0..20 {
            let [x, z] = [(); 2].map(|()| random.random_range(-1.0..1.0f64).powi(3) * 2600.0);
            assert_eq!(levels_over(&plan, viewpoint.eye + DVec3::new(x, 0.0, z)).len(), 1);
        }
    }
}

#[test]
fn no_drawn_voxel_is_coarser_than_the_detail_allows() {
    let viewpoint = Viewpoint { detail: 6.0, radius: 32768.0, ..start() };
    for Drawn { key, .. } in settled(&viewpoint).1.drawn {
        let distance = viewpoint.ground_distance(key);
        let fine_enough = distance >= viewpoint.detail * key.width() as f64;
        assert!(fine_enough || key.level == Level::BLOCKS || distance >= viewpoint.radius);
    }
}

#[test]
fn a_still_camera_starts_no_jobs_and_swaying_over_a_border_starts_them_once() {
    let [here, there] = [-5.0, 5.0].map(|x| from(DVec3::new(x, 120.0, x)));
    let (mut tree, _) = settled(&here);
    assert_eq!(tree.plan(&here).jobs, []);
    settle(&mut tree, &there);
    for viewpoint in [here, there, here, there] {
        assert_eq!(tree.plan(&viewpoint).jobs, []);
    }
}

#[test]
fn memory_stays_level_on_an_endless_flight() {
    let mut viewpoint = start();
    let (mut tree, at_rest) = settled(&viewpoint);
    for _ in 0..1500 {
        viewpoint.eye.x += 100.0;
        step(&mut tree, &viewpoint, usize::MAX);
        assert!(tree.contents().count() < at_rest.wanted * 3 / 2);
    }
}

#[test]
fn the_whole_view_comes_coarse_first_and_then_what_is_ahead() {
    let viewpoint = start();
    let mut tree = Tree::new(Anchor::WORLD);
    let mut plans = std::iter::repeat_with(|| step(&mut tree, &viewpoint, 1)).enumerate();
    let (jobs_run, preview) = plans.find(|(_, plan)| plan.presentable).unwrap();
    assert!(jobs_run < preview.wanted / 4);
    assert_eq!(levels_over(&preview, viewpoint.eye), [0]);
    assert_eq!(levels_over(&preview, viewpoint.eye + DVec3::Z * 4000.0).len(), 1);

    let (_, later) = plans.nth(200).unwrap();
    let [ahead, behind] =
        [-900.0, 900.0].map(|z| levels_over(&later, viewpoint.eye + DVec3::Z * z));
    assert!(ahead < behind, "{ahead:?} ahead and {behind:?} behind");
}

#[test]
fn seams_are_exactly_where_the_level_changes() {
    let (_, plan) = settled(&start());
    let keys: HashSet<_> = plan.drawn.iter().map(|drawn| drawn.key).collect();
    for drawn in &plan.drawn {
        let beside =
            [(-1, 0), (0, -1), (1, 0), (0, 1)].map(|(x, z)| drawn.key.shifted((x, 0, z).into()));
        assert_eq!(drawn.seams, beside.map(|key| !keys.contains(&key)));
    }
}

#[test]
fn a_fixed_camera_draws_the_same_whatever_came_before() {
    let viewpoint = Viewpoint { fixed: true, detail: 4.0, ..start() };
    let (mut tree, _) =
        settled(&Viewpoint { underground: true, ..from(DVec3::new(40.0, 99.0, 9.0)) });
    assert_eq!(settle(&mut tree, &viewpoint).drawn, settled(&viewpoint).1.drawn);
}

#[test]
fn the_plan_is_the_same_far_from_the_origin() {
    let shift = DVec3::new(1.0, 0.0, -1.0) * (1u64 << 37) as f64;
    let relative = |viewpoint: Viewpoint| -> Vec<_> {
        let drawn = settled(&viewpoint).1.drawn;
        drawn.iter().map(|drawn| (drawn.key.min_corner_from(viewpoint.eye), drawn.seams)).collect()
    };
    assert_eq!(relative(start()), relative(from(start().eye + shift)));
}

#[test]
fn going_underground_loads_the_caves_nearby_and_flying_high_loads_no_blocks() {
    let (mut tree, _) = settled(&start());
    let jobs = tree.plan(&Viewpoint { underground: true, ..start() }).jobs;
    assert!(!jobs.is_empty() && jobs.iter().all(|job| job.underground == Underground::Whole));

    let (_, high) = settled(&from(DVec3::Y * 2000.0));
    assert!(high.drawn.iter().all(|drawn| drawn.key.level >= Level(4)));
}

#[test]
fn a_change_rebuilds_every_stack_that_reads_it_even_if_an_older_job_finishes_later() {
    let (mut tree, plan) = settled(&start());
    let (before, column) = (tree.edition(), ColumnPos::new(0, -25));
    let touching = tree.change(&[column]);
    assert_eq!(touching.iter().map(|job| job.key.offset.x).collect::<Vec<_>>(), [-1, 0]);
    touching.iter().for_each(|&job| tree.insert(job, before, LAND, ()));

    let after = tree.plan(&start());
    assert_eq!(after.drawn, plan.drawn);
    for Drawn { key, .. } in plan.drawn {
        let reads_it = crate::mesh::Mesher::footprint(key).locate(column).is_some();
        assert_eq!(after.jobs.iter().any(|job| job.key == key), reads_it, "{key:?}");
    }
    settle(&mut tree, &start());
    touching.iter().for_each(|&job| tree.insert(job, before, LAND, ()));
    assert_eq!(tree.plan(&start()).jobs, []);
}
