//! A seed and a recipe: all that it takes to make a world.

use std::sync::Arc;

use blockpath_terrain::Weather;
use blockpath_voxel::BlockPath;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::{Recipe, RecipeError};
use blockpath_worldgen::seed::WorldSeed;
use serde::{Deserialize, Serialize};

use crate::core::camera::Pose;
use crate::world::view::View;

/// A seed and a valid recipe.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Blueprint {
    pub seed: WorldSeed,
    pub recipe: Arc<Recipe>,
}

/// The form in a file. The recipe is text, so that reading it also checks it.
#[derive(Serialize, Deserialize)]
struct Written {
    seed: WorldSeed,
    recipe: String,
}

impl Blueprint {
    pub fn of(generator: &Generator) -> Self {
        Self { seed: generator.seed(), recipe: generator.recipe().clone() }
    }

    pub fn generator(&self) -> Generator {
        Generator::new(self.seed, self.recipe.clone())
    }

    /// The command line that opens this world as `view` sees it, from `inside` a block or at full
    /// size. It needs no file, and names its preset's edition so that it keeps its meaning.
    pub fn command(&self, view: &View, inside: Option<BlockPath>) -> anyhow::Result<String> {
        let (preset, changes) = self.recipe.nearest_preset();
        let (pose, eye) = (view.pose, view.pose.eye);
        let world = [("--seed", self.seed.to_string()), ("--recipe", preset.to_owned())];
        let changes = changes.iter().map(|change| ("--set", change.to_string()));
        let camera = [
            ("--at", format!("{:.3},{:.3},{:.3}", eye.x, eye.y, eye.z)),
            ("--look", format!("{:.2},{:.2}", pose.yaw, pose.pitch)),
            ("--time", view.weather.hour.to_string()),
            ("--quality", format!("{:?}", view.quality).to_lowercase()),
            ("--view", view.radius.to_string()),
        ];
        let (weather, usual_pose, usual) = (view.weather, Pose::default(), Weather::default());
        let lens = [
            ("--fov", pose.field_of_view, usual_pose.field_of_view),
            ("--roll", pose.roll, usual_pose.roll),
            ("--haze", weather.haze, usual.haze),
            ("--clouds", weather.clouds, usual.clouds),
            ("--exposure", weather.exposure, usual.exposure),
        ];
        let unusual = lens.into_iter().filter(|(_, value, usual)| value != usual);
        let lens = unusual.map(|(flag, value, _)| (flag, value.to_string()));
        let inside = inside.map(|path| ("--inside", path.to_string()));
        let flags: Vec<_> =
            world.into_iter().chain(changes).chain(inside).chain(camera).chain(lens).collect();
        let words = flags.iter().flat_map(|(flag, value)| [*flag, value.as_str()]);
        Ok(shlex::try_join(["blockpath", "play"].into_iter().chain(words))?)
    }
}

impl PartialEq for Blueprint {
    fn eq(&self, other: &Self) -> bool {
        self.seed == other.seed
            && (Arc::ptr_eq(&self.recipe, &other.recipe) || self.recipe == other.recipe)
    }
}

impl TryFrom<Written> for Blueprint {
    type Error = RecipeError;

    fn try_from(Written { seed, recipe }: Written) -> Result<Self, RecipeError> {
        Ok(Self { seed, recipe: Arc::new(Recipe::from_ron(&recipe)?) })
    }
}

impl From<Blueprint> for Written {
    fn from(Blueprint { seed, recipe }: Blueprint) -> Self {
        Self { seed, recipe: recipe.to_ron() }
    }
}
