//! Names and numbers, written for people.

use blockpath_voxel::BlockPath;
use blockpath_worldgen::ground::BiomeId;
use blockpath_worldgen::recipe::Recipe;

/// A longer path is shown by its two ends, in characters.
const PATH_SHOWN: usize = 96;

/// `snake_case` or `CamelCase` as words for people: `sea_level` is "Sea level".
pub fn title(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        match letter {
            _ if words.is_empty() => words.extend(letter.to_uppercase()),
            '_' => words.push(' '),
            'A'..='Z' => words.extend([' ', letter.to_ascii_lowercase()]),
            _ => words.push(letter),
        }
    }
    words
}

/// A distance in blocks, or in km once it is long. A block is a metre.
pub fn distance(blocks: f64) -> String {
    match blocks {
        ..999.5 => format!("{blocks:.0} blocks"),
        _ if blocks % 1000.0 == 0.0 => format!("{} km", blocks / 1000.0),
        ..9950.0 => format!("{:.1} km", blocks / 1000.0),
        _ => format!("{:.0} km", blocks / 1000.0),
    }
}

/// The name of a biome.
pub fn biome_title(recipe: &Recipe, biome: BiomeId) -> String {
    title(recipe.biomes.name(biome.index()))
}

/// A share of 1 in whole hundredths.
pub fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

/// A path, or its two ends if it is long.
pub fn shortened(path: &BlockPath) -> String {
    let text = path.to_string();
    // It is ASCII, so it can be cut anywhere.
    match text.len().checked_sub(PATH_SHOWN) {
        Some(extra @ 1..) => {
            format!("{} … {}", &text[..PATH_SHOWN / 2], &text[PATH_SHOWN / 2 + extra..])
        }
        _ => text,
    }
}
