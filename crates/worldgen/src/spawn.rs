//! Where a player starts: on safe ground near the origin, facing a fine view.
//!
//! ```
//! # use std::sync::Arc;
//! # use blockpath_worldgen::{generator::Generator, seed::WorldSeed};
//! let world = Generator::new(WorldSeed(1), Arc::default());
//! let feet = world.spawn().feet;
//! assert_eq!(feet.y, i64::from(world.column_at(feet.column()).top_y()) + 1);
//! ```

use blockpath_voxel::{
    BlockId, BlockKind, BlockPos, ColumnPos, Footprint, Landscape, Level, Underground,
};
use glam::Vec2;

use crate::generator::Generator;
use crate::geometry::{columns, direction, distance_squared, square_round, yaw};
use crate::ground::{Column, Ground};

/// The level at which the land around the origin is looked over.
const SURVEY_LEVEL: Level = Level(6);
/// The levels at which land is sought, ever further out, and within how many columns.
const LAND_LEVELS: [Level; 2] = [Level(8), Level(11)];
const LAND_RADIUS: usize = 20;
/// Viewpoints lie within this many survey columns of the nearest land, each way.
const SEARCH_RADIUS: usize = 40;
/// How far a view is followed, in survey columns.
const SIGHT: usize = 40;
/// Every this many survey columns, one is tried as a viewpoint.
const SPACING: usize = 3;
/// The number of directions that are looked in.
const BEARINGS: usize = 16;
/// The number of best viewpoints that are visited block by block.
const FINALISTS: usize = 4;
/// The side of the square of blocks in which a finalist's footing is sought.
const FOOTING_SIDE: usize = 88;
/// How far ahead the view must be free of trees and banks, in blocks.
const CLEARING: usize = 28;
/// How high trees are taken to be, in blocks.
const CANOPY: f32 = 18.0;
/// How many survey columns ahead count as near.
const FOREGROUND: usize = 4;
/// The height of the eyes above the feet, in blocks.
const EYE_HEIGHT: f32 = 1.6;
/// What a place loses by lying at sea, by having no firm ground under it, and by having lava.
/// Each is more than any view is worth.
const AT_SEA: f32 = 100.0;
const UNFIRM: f32 = 1e3;
const ON_LAVA: f32 = 1e4;

/// A place to stand and a way to look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawn {
    /// The block that holds the feet. It and the one above are free. The one below is ground, or
    /// the surface of the water in a world with no land nearby.
    pub feet: BlockPos,
    /// In degrees: 0 looks along -z, and it grows clockwise seen from above.
    pub yaw: f32,
    /// In degrees, positive upwards.
    pub pitch: f32,
}

/// What can be seen in one direction.
#[derive(Clone, Copy, Default)]
struct Sightline {
    water: f32,
    land: f32,
    /// How far the skyline rises above the eyes, as rise over run.
    skyline: f32,
    /// The same for whatever is near. It is negative where the view is open.
    foreground: f32,
    /// How far off the skyline is, in survey columns.
    depth: f32,
    /// One bit for each biome in sight.
    biomes: u64,
}

struct Viewpoint {
    column: ColumnPos,
    bearing: usize,
    skyline: f32,
    score: f32,
}

impl Generator {
    /// A safe place to stand near the origin, with as fine a view as can be found there.
    pub fn spawn(&self) -> Spawn {
        // The shores of lava make fine views, so it counts as land unless it has none nearby.
        match self.best_spawn(|column| !column.is_wet()) {
            (spawn, merit) if merit > -0.5 * ON_LAVA => spawn,
            _ => self.best_spawn(|column| !column.is_wet() && column.top != BlockId::LAVA).0,
        }
    }

    /// The best place on or beside what `is_land` accepts, and how good it is.
    fn best_spawn(&self, is_land: fn(&Column) -> bool) -> (Spawn, f32) {
        let survey = square_round(self.nearest_land(is_land), SURVEY_LEVEL, SEARCH_RADIUS + SIGHT);
        let ground = self.ground(survey);
        let tried = (SIGHT..=SIGHT + 2 * SEARCH_RADIUS).step_by(SPACING);
        let places = tried.clone().flat_map(|z| tried.clone().map(move |x| (x, z)));
        let mut viewpoints: Vec<_> = places.map(|(x, z)| judge(&ground, x, z, is_land)).collect();
        viewpoints.sort_by(|a, b| b.score.total_cmp(&a.score));
        let visits = viewpoints.iter().take(FINALISTS).map(|viewpoint| self.visit(viewpoint));
        let best = visits.reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.expect("there are viewpoints")
    }

    /// Where to look for viewpoints: the origin, unless it lies far out at sea.
    fn nearest_land(&self, is_land: fn(&Column) -> bool) -> ColumnPos {
        let origin = ColumnPos::default();
        let land_within = |level| {
            let ground = self.ground(square_round(origin, level, LAND_RADIUS));
            let land = columns(ground.footprint).zip(ground.columns).filter(|it| is_land(&it.1));
            land.map(|(column, _)| column).min_by_key(|&column| distance_squared(column, origin))
        };
        LAND_LEVELS.into_iter().find_map(land_within).unwrap_or(origin)
    }

    /// The best footing around a viewpoint, and how good it is with trees and banks counted.
    fn visit(&self, viewpoint: &Viewpoint) -> (Spawn, f32) {
        let half = FOOTING_SIDE as i64 / 2;
        let square =
            Footprint::of_blocks(viewpoint.column.offset(-half, -half), FOOTING_SIDE, FOOTING_SIDE);
        let volume = self.generate(square, Underground::Shallow).volume;
        let is_free = |block: &BlockId| matches!(block.kind(), BlockKind::Air | BlockKind::Plant);
        let top_of = |(x, z)| {
            let top = volume.column(x, z).iter().rposition(|block| !is_free(block));
            volume.heights().start + top.map_or(-1, |top| top as i32)
        };
        let tops: Vec<i32> = square.cells().map(top_of).collect();
        let ground = self.ground(square);

        let merit = |(x, z): (usize, usize)| {
            let (column, top) = (ground.column(x, z), tops[square.index(x, z)]);
            let underfoot = volume.voxel(x, top, z);
            let is_firm = top == column.top_y() && underfoot.kind() == BlockKind::Solid;
            let mut blocked = 0.0;
            for turn in [BEARINGS - 2, BEARINGS - 1, 0, 1, 2] {
                let ahead = direction(viewpoint.bearing + turn, BEARINGS);
                for step in 1..CLEARING {
                    let at = Vec2::new(x as f32, z as f32) + 0.5 + ahead * step as f32;
                    let rise = (tops[square.index(at.x as usize, at.y as usize)] - top) as f32;
                    // Ground that falls away opens the view, and so counts in its favour.
                    // Whatever is near fills more of the picture.
                    blocked += (rise / step as f32 + 0.3).clamp(0.0, 2.0) / (step as f32 + 2.0);
                }
            }
            let danger = if underfoot == BlockId::LAVA {
                ON_LAVA
            } else if is_firm {
                0.0
            } else {
                UNFIRM
            };
            viewpoint.score - danger - blocked - column.slope
        };
        let inner = (CLEARING..FOOTING_SIDE - CLEARING).step_by(2);
        let spots = inner.clone().flat_map(|z| inner.clone().map(move |x| (x, z)));
        let best = spots.map(|spot| (spot, merit(spot))).max_by(|a, b| a.1.total_cmp(&b.1));
        let ((x, z), merit) = best.expect("the square is wider than the clearing");
        let feet = square.column(x, z).at(i64::from(tops[square.index(x, z)]) + 1);
        let yaw = yaw(viewpoint.bearing, BEARINGS);
        let pitch = (0.5 * viewpoint.skyline.to_degrees() - 7.0).clamp(-7.0, 4.0).round();
        (Spawn { feet, yaw, pitch }, merit)
    }
}

fn surface(column: &Column) -> f32 {
    column.height.max(column.water.into())
}

/// The best view from column `(x, z)` of the survey.
fn judge(ground: &Ground, x: usize, z: usize, is_land: fn(&Column) -> bool) -> Viewpoint {
    let here = ground.column(x, z);
    let column = ground.footprint.column(x, z);
    let remoteness =
        Vec2::new(x as f32, z as f32).distance(Vec2::splat((SEARCH_RADIUS + SIGHT) as f32)) / 64.0;
    if !is_land(here) {
        return Viewpoint { column, bearing: 0, skyline: 0.0, score: -AT_SEA - remoteness };
    }
    // A green, mild place makes the best welcome.
    let comfort = 2.0 * here.temperature.min(0.35) / 0.35 + here.rainfall.min(0.4) - here.slope;
    let lines: [Sightline; BEARINGS] =
        std::array::from_fn(|it| look(ground, x, z, direction(it, BEARINGS)));
    let view = |bearing: usize| {
        let fan = [BEARINGS - 1, 0, 1].map(|turn| lines[(bearing + turn) % BEARINGS]);
        let mean = |part: fn(&Sightline) -> f32| fan.iter().map(part).sum::<f32>() / 3.0;
        let biomes = fan.iter().fold(0, |all, line| all | line.biomes).count_ones();
        let score = 2.5 * (mean(|it| it.water) / 4.0).min(1.0)
            + 2.5 * (mean(|it| it.land) / 16.0).min(1.0)
            + 5.0 * mean(|it| (it.skyline / 0.15).clamp(0.0, 1.0) * (it.depth / 16.0).min(1.0))
            + 4.0 * mean(|it| (-it.foreground / 0.14).clamp(-1.0, 1.0))
            + 0.3 * biomes.min(6) as f32;
        Viewpoint {
            column,
            bearing,
            skyline: mean(|it| it.skyline),
            score: score + comfort - remoteness,
        }
    };
    (0..BEARINGS).map(view).max_by(|a, b| a.score.total_cmp(&b.score)).expect("there are bearings")
}

fn look(ground: &Ground, x: usize, z: usize, ahead: Vec2) -> Sightline {
    let eye = surface(ground.column(x, z)) + EYE_HEIGHT;
    let mut line = Sightline { skyline: f32::MIN, foreground: f32::MIN, ..Sightline::default() };
    for step in 1..SIGHT {
        let at = Vec2::new(x as f32, z as f32) + 0.5 + ahead * step as f32;
        let column = ground.column(at.x as usize, at.y as usize);
        // Any land may be wooded, so a view is sure only over water or from a height.
        let trees = if column.is_wet() { 0.0 } else { CANOPY * (2.0 * column.rainfall).min(1.0) };
        let rise = (surface(column) + trees - eye) / (step as i64 * SURVEY_LEVEL.stride()) as f32;
        if step <= FOREGROUND {
            line.foreground = line.foreground.max(rise);
        }
        if rise > line.skyline {
            (line.skyline, line.depth) = (rise, step as f32);
            line.biomes |= 1 << (column.biome.0 % 64);
            // Water counts for more when it is near enough to fill some of the picture.
            if column.is_wet() {
                line.water += (8.0 / step as f32).min(1.0)
            } else {
                line.land += 1.0
            }
        }
    }
    line
}
