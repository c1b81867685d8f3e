use super::*;
use crate::ground::Ground;
use crate::recipe::{Change, Recipe};
use crate::seed::WorldSeed;

fn islands(seed: u64, changes: &[&str]) -> Islands {
    let changes: Vec<Change> = changes.iter().map(|change| change.parse().unwrap()).collect();
    let recipe = Recipe::preset("islands").unwrap().with(&changes).unwrap();
    Islands::new(&recipe.context(WorldSeed(seed)), &recipe.islands)
}

fn land_share(land: &Grid<bool>) -> f32 {
    land.cells.iter().filter(|&&land| land).count() as f32 / land.cells.len() as f32
}

/// The number of separate pieces of land.
fn pieces(land: &Grid<bool>) -> usize {
    let mut left = land.clone();
    let sink = |start: &usize| {
        let (found, mut pending) = (left.cells[*start], vec![*start]);
        while let Some(place) = pending.pop() {
            if std::mem::take(&mut left.cells[place]) {
                pending.extend(left.around(place));
            }
        }
        found
    };
    (0..land.cells.len()).filter(sink).count()
}

#[test]
fn regions_hold_separate_islands_inside_an_empty_margin() {
    let world = islands(1, &["islands.clustering=0"]);
    let stages: Vec<_> = (0..24).map(|x| world.stages(RegionPos::new(x, -x))).collect();
    for Stages { heights, repaired, .. } in &stages {
        assert!((0..SIDE).all(|i| heights[0][(i, 2)] == 0.0 && !repaired[(SIDE - 3, i)]));
        assert!((0.05..0.4).contains(&land_share(repaired)), "{}", land_share(repaired));
    }
    assert!(stages.iter().map(|stages| pieces(&stages.repaired)).sum::<usize>() > 2 * stages.len());
}

#[test]
fn white_noise_cut_at_its_mean_is_about_62_percent_land() {
    let literal = ["noise=None", "falloff=0", "smoothing=3", "land_share=0.5", "clustering=0"];
    let changes = literal.map(|change| format!("islands.{change}"));
    let stages = islands(2, &changes.each_ref().map(String::as_str)).stages(RegionPos::default());
    assert!((0.58..0.68).contains(&land_share(&stages.land)), "{}", land_share(&stages.land));
}

#[test]
fn beaches_slope_gently_all_round_and_regions_meet_without_a_step() {
    for (seed, x) in [(3, -600), (4, 1_000_000_000_000 - 1200)] {
        let world = islands(seed, &["islands.clustering=0"]);
        let Ground { footprint, columns } =
            world.ground(Footprint::of_blocks(ColumnPos::new(x, 300), 1200, 1500));
        let mut shore_length = 0;
        for (here, there) in columns.iter().zip(&columns[footprint.width..]) {
            if here.is_wet() != there.is_wet() {
                assert!((here.height - there.height).abs() < 0.6);
                assert_eq!(if here.is_wet() { there.biome } else { here.biome }, world.coastal[2]);
                shore_length += 1;
            }
        }
        assert!(shore_length > 500);
        assert!(columns.iter().all(|column| column.slope < 4.0));
    }
}

#[test]
fn distant_views_show_the_same_islands() {
    let world = islands(5, &[]);
    for level in [3, 5, 6, 7, 9].map(Level) {
        let footprint =
            Footprint::covering(ColumnPos::new(-2000, -2000), ColumnPos::new(2000, 2000), level);
        let coarse = world.ground(footprint);
        let agrees = |&(x, z): &(usize, usize)| {
            let near = world.ground(Footprint::of_blocks(footprint.column(x, z), 1, 1)).columns[0];
            (near.height - coarse.column(x, z).height).abs() < 16.0
        };
        let samples: Vec<_> = footprint.cells().step_by(footprint.area() / 600 + 1).collect();
        let share = samples.iter().copied().filter(agrees).count() as f32 / samples.len() as f32;
        assert!(share > 0.85, "{level:?}: {share}");
    }
}
