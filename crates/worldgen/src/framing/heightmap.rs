//! The land as seen from above, with what a photographer cares about in each column.

use blockpath_voxel::{BlockId, BlockKind, ColumnPos, Footprint, Landscape, Underground};

use super::subject::Subject;
use crate::biome::Zone;
use crate::generator::Generator;
use crate::geometry::columns;

/// Water shows what is under it down to this depth, in blocks.
const CLEAR_DEPTH: f32 = 7.0;
/// The lens keeps above everything within this many blocks.
const ELBOW_ROOM: usize = 2;

/// The top of one column.
#[derive(Clone, Copy)]
pub(super) struct Top {
    /// With trees and water counted, in blocks.
    pub height: f32,
    /// How well it shows the wanted biome, from 0 to 1.
    pub subject: f32,
    /// The block that one sees.
    pub block: BlockId,
    /// Whether it is a tree, rock, flower or berg of the wanted biome, or its reef.
    pub is_feature: bool,
    /// Whether it is ice that has drifted in from a frozen sea.
    pub is_stray_ice: bool,
}

/// The tops of a footprint's columns.
pub(super) struct Heightmap {
    pub footprint: Footprint,
    tops: Vec<Top>,
}

impl Heightmap {
    pub fn new(generator: &Generator, footprint: Footprint, wanted: &Subject) -> Self {
        let patch = generator.generate(footprint, Underground::Shallow);
        let (volume, voxel_height) = (&patch.volume, footprint.level.voxel_height() as f32);
        let biomes = &generator.recipe().biomes;
        let wants_ice = biomes[wanted.biome.index()].cover.ice > 0.0;
        let is_frozen = |block: &BlockId| block.name().ends_with("ice") || block.name() == "snow";
        let frozen: Vec<_> = BlockId::all().filter(is_frozen).collect();
        let columns = footprint.cells().zip(&patch.columns).zip(generator.biomes(footprint));
        let tops = columns.map(|(((x, z), look), biome)| {
            let voxels = volume.column(x, z);
            let highest = voxels.iter().rposition(|&it| it != BlockId::AIR).unwrap_or(0);
            // Another sea's ice is no coast: it would only make this sea look like that one.
            let is_sea = biomes[biome.index()].zone == Zone::Sea;
            let is_other_sea = is_sea && biome != wanted.biome;
            let is_stray_ice = is_sea && !wants_ice && frozen.contains(&voxels[highest]);
            let block = if is_other_sea || is_stray_ice { BlockId::WATER } else { voxels[highest] };
            let top = (volume.heights().start + highest as i32 + 1) as f32 * voxel_height;
            let surface = look.ground.max(look.water.into());
            let (stands_out, is_feature) = match block.kind() {
                BlockKind::Leaves => (true, true),
                // Flowers count; grass, which takes the colour of the ground, does not.
                BlockKind::Plant => (false, block.block().tint == 0.0),
                BlockKind::Water => {
                    let bed = voxels.iter().rfind(|it| it.is_opaque());
                    let is_reef = bed.is_some_and(|it| wanted.reefs.contains(it));
                    (false, is_reef && surface - look.ground < CLEAR_DEPTH)
                }
                _ => (top > surface + voxel_height, top > surface + voxel_height),
            };
            let subject = if biome == wanted.biome { wanted.worth_of(block) } else { 0.0 };
            let height = if stands_out { top.max(surface) } else { surface };
            Top { height, subject, block, is_feature: is_feature && subject > 0.0, is_stray_ice }
        });
        Self { footprint, tops: tops.collect() }
    }

    /// The top of the column that holds `place`, if the heightmap covers it.
    #[inline]
    pub fn at(&self, place: ColumnPos) -> Option<&Top> {
        self.footprint.locate(place).map(|(x, z)| &self.tops[self.footprint.index(x, z)])
    }

    /// Whether the wanted biome is at `place`.
    pub fn is_at_subject(&self, place: ColumnPos) -> bool {
        self.at(place).is_some_and(|top| top.subject > 0.0)
    }

    /// The height of the highest thing within reach of a lens at `place`.
    pub fn highest_near(&self, place: ColumnPos) -> f32 {
        let around = Footprint::of_blocks(place, 1, 1).grown(ELBOW_ROOM);
        let tops = columns(around).filter_map(|column| self.at(column));
        tops.map(|top| top.height).fold(0.0, f32::max)
    }
}
