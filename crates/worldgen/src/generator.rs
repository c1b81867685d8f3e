//! The generator: a pure function from seed, recipe, place and level of detail to blocks.

use std::sync::{Arc, OnceLock};

use blockpath_voxel::{ColumnPos, Footprint, Landscape, Level, Patch, Underground, Volume};

use crate::context::Context;
use crate::continents::{CellPos, Continents, StageSettings};
use crate::geometry::columns;
use crate::ground::{BiomeId, Column, Ground};
use crate::grown::Grown;
use crate::islands::Islands;
use crate::plants::Plants;
use crate::recipe::{Kind, Recipe};
use crate::seed::WorldSeed;
use crate::strata::Strata;
use crate::underground::Subsurface;

/// One world. It is cheap to make, and any number of threads may share it.
///
/// Blocks come from [`Landscape::generate`]. A footprint of any level costs about the same for
/// each of its columns, so a coarse one shows a whole landscape quickly:
///
/// ```
/// # use std::sync::Arc;
/// # use blockpath_worldgen::{generator::Generator, seed::WorldSeed};
/// use blockpath_voxel::{ColumnPos, Footprint, Landscape, Level, Underground};
///
/// let world = Generator::new(WorldSeed(7), Arc::default());
/// let far = Footprint::covering(ColumnPos::new(0, 0), ColumnPos::new(8191, 8191), Level(7));
/// let patch = world.generate(far, Underground::Shallow);
/// assert_eq!(patch.columns.len(), 64 * 64);
/// assert!(patch.columns.iter().any(|column| column.ground > 200.0));
/// ```
pub struct Generator {
    recipe: Arc<Recipe>,
    context: Context,
    continents: Continents,
    land: Land,
    // These are made on first use: a search through seeds asks only for biomes.
    strata: OnceLock<Strata>,
    subsurface: OnceLock<Subsurface>,
    plants: OnceLock<Plants>,
}

/// What shapes the land, for each [`Kind`].
enum Land {
    Continents,
    Islands(Box<Islands>),
    Grown(Box<Grown>),
}

impl Generator {
    /// The world of `seed` and `recipe`, which must have passed [`Recipe::validate`].
    pub fn new(seed: WorldSeed, recipe: Arc<Recipe>) -> Self {
        let context = recipe.context(seed);
        let Recipe { relief, cells, climate, rivers, detail, islands, grown, .. } = &*recipe;
        let stages = StageSettings { relief, cells, climate, rivers, detail };
        Self {
            continents: Continents::new(&context, stages),
            land: match recipe.kind {
                Kind::Continents => Land::Continents,
                Kind::Islands => Land::Islands(Islands::new(&context, islands).into()),
                Kind::Grown => Land::Grown(Grown::new(&context, grown).into()),
            },
            strata: OnceLock::new(),
            subsurface: OnceLock::new(),
            plants: OnceLock::new(),
            recipe,
            context,
        }
    }

    /// Its seed.
    pub fn seed(&self) -> WorldSeed {
        self.context.seed
    }

    /// Its recipe.
    pub fn recipe(&self) -> &Arc<Recipe> {
        &self.recipe
    }

    /// The stages behind a `continents` world: its cells, their sites and climates, and the terms
    /// of a column's height.
    pub fn continents(&self) -> &Continents {
        &self.continents
    }

    /// The arrays behind an `islands` world.
    pub fn islands(&self) -> Option<&Islands> {
        if let Land::Islands(islands) = &self.land { Some(islands) } else { None }
    }

    /// Its plants, which can also grow a sapling into a tree.
    pub fn plants(&self) -> &Plants {
        self.plants.get_or_init(|| Plants::new(&self.context, &self.recipe.plants))
    }

    fn strata(&self) -> &Strata {
        self.strata.get_or_init(|| Strata::new(&self.context))
    }

    fn subsurface(&self) -> &Subsurface {
        self.subsurface.get_or_init(|| Subsurface::new(&self.context, &self.recipe.underground))
    }

    /// The shape and cover of the land, without plants or caves.
    pub fn ground(&self, footprint: Footprint) -> Ground {
        match &self.land {
            Land::Continents => self.continents.ground(footprint),
            Land::Islands(islands) => islands.ground(footprint),
            Land::Grown(grown) => grown.ground(footprint),
        }
    }

    /// Some of the columns of [`Generator::ground`], by their `(x, z)` in the footprint.
    pub(crate) fn ground_at(&self, footprint: Footprint, wanted: &[(usize, usize)]) -> Vec<Column> {
        match &self.land {
            Land::Continents => self.continents.ground_at(footprint, wanted),
            Land::Islands(islands) => {
                let ground = islands.ground(footprint);
                wanted.iter().map(|&(x, z)| *ground.column(x, z)).collect()
            }
            Land::Grown(grown) => grown.ground_at(footprint, wanted.iter().copied()),
        }
    }

    /// The ground of one column. For many, [`Generator::ground`] is far cheaper.
    pub fn column_at(&self, column: ColumnPos) -> Column {
        self.ground(Footprint::of_blocks(column, 1, 1)).columns[0]
    }

    /// The biome of each column, as [`Generator::ground`] gives it, at a fraction of the cost.
    pub fn biomes(&self, footprint: Footprint) -> Vec<BiomeId> {
        match self.recipe.kind {
            Kind::Continents => self.continents.biomes(footprint),
            _ => self.ground(footprint).columns.iter().map(|column| column.biome).collect(),
        }
    }

    /// The coarsest level at which [`Generator::biomes`] and [`Generator::cells`] give exactly
    /// what level 0 gives for the same columns.
    pub fn exact_biome_level(&self) -> Level {
        match self.recipe.kind {
            Kind::Continents => Level(self.recipe.cells.size.ilog2() as i32),
            _ => Level::BLOCKS,
        }
    }

    /// The cell of each column. Islands and grown land are laid out by region instead.
    pub fn cells(&self, footprint: Footprint) -> Vec<CellPos> {
        let regions: Vec<_> = match &self.land {
            Land::Continents => return self.continents.cells(footprint),
            Land::Islands(islands) => {
                islands.shore_distances(footprint).iter().map(|it| it.0).collect()
            }
            Land::Grown(_) => columns(footprint).map(ColumnPos::region).collect(),
        };
        regions.into_iter().map(|region| CellPos { x: region.x, z: region.z }).collect()
    }

    /// The biome of one column.
    pub fn biome_at(&self, column: ColumnPos) -> BiomeId {
        self.biomes(Footprint::of_blocks(column, 1, 1))[0]
    }

    /// How many columns of ground the later stages need round a volume of `level`.
    fn margin(&self, level: Level) -> usize {
        self.plants().margin(level).max(Subsurface::margin(level))
    }

    /// An empty volume over `footprint` that is high and deep enough for every stage.
    fn volume_for(
        &self,
        ground: &Ground,
        footprint: Footprint,
        underground: Underground,
    ) -> Volume {
        let land = Strata::heights(ground, footprint);
        let floor = Subsurface::floor(ground, underground).min(land.start);
        Volume::new(footprint, floor..land.end.max(self.plants().ceiling(ground)))
    }
}

impl Landscape for Generator {
    /// Shapes the ground, lays its strata, digs its caves and grows its plants.
    fn generate(&self, footprint: Footprint, underground: Underground) -> Patch {
        if let Land::Grown(grown) = &self.land {
            return grown.generate(footprint, underground);
        }
        let ground = self.ground(footprint.grown(self.margin(footprint.level)));
        let mut volume = self.volume_for(&ground, footprint, underground);
        self.strata().lay(&ground, &mut volume);
        let cave_mouths = self.subsurface().dig(&ground, &mut volume, underground);
        self.plants().grow(&ground, &mut volume, |index| cave_mouths.contains(index));
        let columns = ground.within(footprint).map(|(_, _, column)| column.look()).collect();
        Patch { volume, columns }
    }
}
