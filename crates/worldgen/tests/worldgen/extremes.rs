//! Tests that any recipe which is accepted can be generated.

use std::sync::Arc;

use blockpath_voxel::{BlockId, ColumnPos, Footprint, Landscape, Level, Underground, WORLD_LIMIT};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::map::{MapLayer, legend};
use blockpath_worldgen::recipe::{Kind, Recipe};
use blockpath_worldgen::seed::WorldSeed;
use blockpath_worldgen::settings::{About, Value, walk};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

/// Moves a setting to a point of its range: 0 is one end, 1 the other.
fn push(value: &mut Value<'_>, about: &About, share: f64) {
    let number =
        about.range.as_ref().map_or(0.0, |it| it.start() * (1.0 - share) + it.end() * share);
    let among = |count: usize| (share * (count - 1) as f64).round() as usize;
    match value {
        Value::Float(float) => **float = number as f32,
        Value::Whole(whole) => whole.set(number.round() as i64),
        Value::Switch(on) => **on = share > 0.5,
        Value::Choice(choice) => choice.select(among(choice.variants().len())),
        Value::Block(block) => **block = BlockId::all().nth(among(BlockId::all().len())).unwrap(),
        Value::Curve(curve) => {
            curve.points = vec![(0.5, share as f32), (0.501, 1.0 - share as f32)]
        }
        Value::Optional(optional) if share < 0.5 => optional.clear(),
        Value::Optional(optional) => drop(optional.fill(about)),
        Value::List(list) if share == 0.0 => (0..list.items().len()).for_each(|_| list.delete(0)),
        Value::Table(table) if share == 0.0 => {
            table.keys().iter().for_each(|name| assert!(table.delete(name)));
        }
        _ => {}
    }
}

/// The recipe with every setting of one declaration moved, in each row and item that has it.
fn pushed(recipe: &Recipe, wanted: &About, share: f64) -> Recipe {
    let mut recipe = recipe.clone();
    walk(&mut recipe, |_, about, value| {
        if about == wanted {
            push(value, about, share);
        }
    });
    recipe
}

fn declarations() -> Vec<(String, About)> {
    let mut all: Vec<(String, About)> = Vec::new();
    walk(&mut Recipe::default(), |key, about, value| {
        if !matches!(value, Value::Group(_)) && all.iter().all(|(_, other)| other != about) {
            all.push((key.to_owned(), about.clone()));
        }
    });
    all
}

fn generate(recipe: Recipe, random: &mut Pcg64Mcg, case: &str) {
    // A failing test shows what it printed, so the last line names the case.
    println!("{case}");
    let generator = Generator::new(WorldSeed(random.random()), Arc::new(recipe));
    let reach = *[5000, WORLD_LIMIT].choose(random).unwrap();
    let place = ColumnPos::new(random.random_range(-reach..reach), -reach);
    let levels = [0, random.random_range(1..=4), random.random_range(5..=10)].map(Level);
    for (level, underground) in
        levels.into_iter().zip([Underground::Whole, Underground::Shallow].into_iter().cycle())
    {
        let patch =
            generator.generate(Footprint::covering(place, place, level).grown(6), underground);
        let heights = 0.0..=generator.recipe().height as f32;
        assert!(patch.columns.iter().all(|column| heights.contains(&column.ground)), "{level:?}");
    }
    MapLayer::ALL.iter().for_each(|&layer| assert!(!legend(generator.recipe(), layer).is_empty()));
}

#[test]
fn every_setting_generates_at_both_ends_of_its_range() {
    let mut random = Pcg64Mcg::new(1);
    let (declarations, mut accepted) = (declarations(), 0);
    for ((key, about), share) in declarations.iter().flat_map(|it| [(it, 0.0), (it, 1.0)]) {
        let preset = ["islands", "grown"].into_iter().find(|kind| key.starts_with(kind));
        let recipe = pushed(&Recipe::preset(preset.unwrap_or("continents")).unwrap(), about, share);
        if recipe.validate().is_ok() {
            generate(recipe, &mut random, &format!("{key} at {share}"));
            accepted += 1;
        }
    }
    assert!(accepted > declarations.len() * 3 / 2, "most ends must be valid: {accepted}");
}

#[test]
fn random_mixes_of_extremes_generate_and_survive_being_written() {
    let mut random = Pcg64Mcg::new(2);
    let (base, declarations) = (Recipe::default(), declarations());
    for (round, &kind) in Kind::ALL.iter().cycle().take(60).enumerate() {
        let mut recipe = Recipe { kind, ..base.clone() };
        for (_, about) in
            (0..10 + round).map(|_| declarations.choose(&mut random).unwrap()).collect::<Vec<_>>()
        {
            let share = [0.0, 1.0, random.random()][random.random_range(0..3)];
            let next = Recipe { kind, ..pushed(&recipe, about, share) };
            recipe = if next.validate().is_ok() { next } else { recipe };
        }
        assert_eq!(Recipe::from_ron(&recipe.to_ron()).as_ref(), Ok(&recipe));
        assert_eq!(base.with(&recipe.changes_from(&base)).as_ref(), Ok(&recipe));
        generate(recipe, &mut random, &format!("round {round}"));
    }
}

#[test]
fn every_number_is_refused_beyond_either_end_and_when_it_is_not_a_number() {
    let base = Recipe::default();
    for (key, about) in declarations() {
        let Some((low, high)) = about.range.clone().map(|it| it.into_inner()) else { continue };
        for wrong in [low - 1.0, high + 1.0, f64::NAN, f64::INFINITY] {
            let typed = base.with(&[format!("{key}={wrong}").parse().unwrap()]);
            assert_eq!(typed.unwrap_err().key, key, "{wrong}");

            // A program sets the field itself, and has only validation to stop it.
            let (mut recipe, mut is_held) = (base.clone(), false);
            walk(&mut recipe, |at, _, value| match value {
                Value::Float(number) if at == key => (**number, is_held) = (wrong as f32, true),
                Value::Whole(number) if at == key => {
                    number.set(wrong as i64);
                    is_held = number.get() as f64 == wrong;
                }
                _ => {}
            });
            assert!(!is_held || recipe.validate().is_err_and(|it| it.key == key), "{key}={wrong}");
        }
    }
}
