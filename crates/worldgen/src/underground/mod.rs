//! What lies under the surface: bedrock, strata, caves, lava and ores.
//!
//! ```text
//!  ~~~~~~~~\   /~~~~~~~~~~~~~~~~~   the crust: entrances and overhangs. A shallow volume ends
//!  - - - - -\ \- - - - - - - - - -  with it, SHALLOW_DEPTH under the ground.
//!    ___     \ \___    __/\/\__
//!   (___)=====\____)==(   ||   )    the deep: strata, floors of tunnels, and caverns
//!  #################~~~lava~~~####  bedrock
//! ```
//!
//! Every cave is a span of heights worked out for one column from flat fields, so no voxel is
//! visited that does not change.

mod caverns;
mod crust;
mod deep;
mod floors;
mod limits;
mod ores;
mod settings;
mod tunnel;

use blockpath_voxel::{Level, Underground, Volume};

use self::crust::Crust;
use self::deep::Deep;
pub use self::limits::SHALLOW_DEPTH;
use self::limits::{CaveLimits, MARGIN};
pub use self::settings::{Ore, UndergroundSettings};
use crate::canvas::Canvas;
use crate::context::Context;
use crate::ground::Ground;
use crate::seed::{Layer, Seeds, Stage};

/// The underground of one world.
pub(crate) struct Subsurface {
    seeds: Seeds,
    crust: Crust,
    deep: Deep,
    ores: Vec<(Layer, Ore)>,
}

/// The columns of a ground whose top a cave may have taken.
#[derive(Default)]
pub(crate) struct CaveMouths(Vec<bool>);

impl CaveMouths {
    /// Whether the column at this index of the ground's footprint is one.
    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0.get(index).is_some_and(|&hollow| hollow)
    }
}

impl Subsurface {
    pub fn new(context: &Context, settings: &UndergroundSettings) -> Self {
        let seeds = context.seeds(Stage::Underground);
        let ore = |(name, ore): (&str, &Ore)| (Layer::named(name), ore.clone());
        Self {
            seeds,
            crust: Crust::new(seeds, settings),
            deep: Deep::new(seeds, settings),
            ores: settings.ores.iter().map(ore).collect(),
        }
    }

    /// How many columns of ground [`Subsurface::dig`] needs round a volume of `level`.
    pub fn margin(level: Level) -> usize {
        if level == Level::BLOCKS { MARGIN } else { 0 }
    }

    /// The height in voxels down to which a volume over `ground` must reach to be dug.
    pub fn floor(ground: &Ground, underground: Underground) -> i32 {
        let lowest = || ground.columns.iter().map(|column| column.top_y()).min().unwrap_or(0);
        match (underground, ground.footprint.level) {
            (Underground::Whole, _) => 0,
            (Underground::Shallow, Level::BLOCKS) => (lowest() - SHALLOW_DEPTH).max(0),
            (Underground::Shallow, _) => i32::MAX,
        }
    }

    /// Digs under `volume`, whose land is laid. `ground` covers it with a margin. Coarse levels
    /// are left solid.
    pub fn dig(
        &self,
        ground: &Ground,
        volume: &mut Volume,
        underground: Underground,
    ) -> CaveMouths {
        if ground.footprint.level != Level::BLOCKS {
            return CaveMouths::default();
        }
        let canvas = &mut Canvas::new(ground, volume);
        let limits = CaveLimits::new(ground);
        if underground == Underground::Whole {
            self.deep.lay_strata(canvas, &limits);
        }
        ores::scatter(&self.ores, self.seeds, canvas, &limits, underground);

        let mouths = self.crust.carve(canvas, &limits, underground);
        if underground == Underground::Whole {
            self.deep.carve(canvas, &limits);
        }

        self.deep.lay_bedrock(canvas);
        CaveMouths(mouths)
    }
}
