//! What pinned land holds, counted from the very blocks that are hashed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use blockpath_voxel::{BlockId, BlockKind, BlockPos, Footprint, Landscape, Patch, Underground};
use blockpath_worldgen::biome::Zone;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::ground::BiomeId;
use blockpath_worldgen::recipe::Kind;

use super::digests;

/// Columns are counted where both coordinates are multiples of this.
const SPACING: i64 = 8;
/// Reaches are sought this far round the land, in blocks.
const REACH_MARGIN: usize = 1024;

#[derive(Debug, Default)]
pub struct Census {
    /// Reaches of river, and lakes, that have water inland.
    pub rivers: usize,
    pub lakes: usize,
    /// Counted columns of dry land that have water at sea level in the next one along x.
    pub coasts: usize,
    /// Counted columns with air under solid ground.
    pub caves: usize,
    /// Those on the middle line of each footprint.
    pub biomes: BTreeSet<BiomeId>,
    /// The highest place of each block in the counted columns, by name.
    pub highest: BTreeMap<&'static str, BlockPos>,
}

/// A world that counts what it generates.
struct Counting<'a>(&'a Generator, Mutex<&'a mut Census>);

impl Landscape for Counting<'_> {
    fn generate(&self, footprint: Footprint, underground: Underground) -> Patch {
        let patch = self.0.generate(footprint, underground);
        self.1.lock().unwrap().count(&patch, self.0.recipe().sea_level);
        patch
    }
}

impl Census {
    /// The digest of the blocks over `footprint`. What they hold is added to the counts.
    pub fn digest(&mut self, world: &Generator, footprint: Footprint) -> u64 {
        let min = footprint.column(0, footprint.depth / 2);
        self.biomes.extend(world.biomes(Footprint { min, depth: 1, ..footprint }));
        if world.recipe().kind == Kind::Continents {
            self.count_waters(world, footprint);
        }
        digests::of_box(&Counting(world, Mutex::new(self)), footprint)
    }

    fn count_waters(&mut self, world: &Generator, footprint: Footprint) {
        let (land, around) = (world.continents(), footprint.grown(REACH_MARGIN));
        let is_fresh_water = |at| {
            let column = world.column_at(at);
            column.is_wet() && world.recipe().biomes[column.biome.index()].zone != Zone::Sea
        };
        for reach in land.reaches(around.min, around.column(around.width, around.depth)) {
            let course = (0..=8).map(|eighth| land.course(reach.point(eighth as f32 / 8.0)));
            if course.filter(|&at| footprint.locate(at).is_some()).any(is_fresh_water) {
                *(if reach.is_lake() { &mut self.lakes } else { &mut self.rivers }) += 1;
            }
        }
    }

    fn count(&mut self, Patch { volume, columns }: &Patch, sea_level: u32) {
        let footprint = volume.footprint();
        for (x, z) in footprint.cells() {
            let position = footprint.column(x, z);
            if position.x % SPACING != 0 || position.z % SPACING != 0 {
                continue;
            }
            let look = |x| columns[footprint.index(x, z)];
            let next = look((x + SPACING as usize).min(footprint.width - 1));
            self.coasts += usize::from(look(x).water == 0 && u32::from(next.water) == sea_level);

            let (mut y, mut is_roofed, mut has_cave) = (volume.heights().end, false, false);
            for run in volume.column(x, z).chunk_by(|a, b| a == b).rev() {
                if run[0] == BlockId::AIR {
                    has_cave |= is_roofed;
                } else {
                    is_roofed |= run[0].kind() == BlockKind::Solid && (y as f32) < look(x).ground;
                    self.note(run[0], position.at(i64::from(y) - 1));
                }
                y -= run.len() as i32;
            }
            self.caves += usize::from(has_cave);
        }
    }

    fn note(&mut self, block: BlockId, place: BlockPos) {
        let highest = self.highest.entry(block.name()).or_insert(place);
        *highest = std::cmp::max_by_key(*highest, place, |it| (it.y, it.x, it.z));
    }
}
