use super::*;
use crate::settings::{Value, walk};

fn overlay(settings: &str) -> Result<Recipe, RecipeError> {
    Recipe::from_ron(&format!("(\nbase: \"continents\",\n{settings}\n)"))
}

fn with(changes: &[&str]) -> Result<Recipe, RecipeError> {
    let changes: Result<Vec<Change>, _> = changes.iter().map(|change| change.parse()).collect();
    Recipe::default().with(&changes?)
}

#[test]
fn every_preset_reads_back_from_both_of_its_written_forms() {
    for recipe in Recipe::preset_names().map(|name| Recipe::preset(name).unwrap()) {
        for text in [recipe.to_ron(), recipe.to_commented_ron()] {
            assert!(!text.contains("base: \""), "a stored recipe must not lean on a preset");
            assert_eq!(Recipe::from_ron(&text).as_ref(), Ok(&recipe));
        }
    }
}

#[test]
fn every_setting_has_help_and_every_number_a_range() {
    walk(&mut Recipe::default(), |key, about, value| {
        assert!(key.is_empty() || about.help().ends_with('.'), "{key}");
        assert!(
            about.range.is_some() || !matches!(value, Value::Float(_) | Value::Whole(_)),
            "{key}"
        );
    });
}

#[test]
fn spellings_that_people_use_mean_the_same() {
    let mut expected = Recipe::default();
    (expected.sea_level, expected.relief.sea_depth, expected.seeds.tail) = (80, 30.0, Some(2));
    expected.kind = Kind::Islands;
    let texts = [
        "\u{feff}// mine\r\n(\r\nbase: \"continents\", /* deep */ sea_level: 80, // low\r\n\
         relief: (sea_depth: 30), kind: Islands, seeds: (tail: 2)) // end",
        "#![enable(implicit_some)] // old line ends\rRecipe(sea_level: 80.0, Relief: ReliefSettings(sea_depth: 3e1,), \
         kind: \"islands\", seeds: (tail: Some(2)), cells: (), format: 1, base: Continents)",
        r#"{"base": "Islands", "sea-level": 80, "relief": {"sea_depth": 30}, "seeds": {"tail": 2}}"#,
    ];
    for text in texts {
        assert_eq!(Recipe::from_ron(text).as_ref(), Ok(&expected), "{text}");
    }
    let changes = ["Sea-Level = 80", "relief.sea_depth=30", "kind=islands", "seeds.tail=2"];
    assert_eq!(with(&changes), Ok(expected));
}

#[test]
fn a_refusal_gives_the_line_the_key_and_what_is_allowed() {
    let cases = [
        ("sea_levle: 3,", "line 3: sea_levle: ", "did you mean `sea_level`?"),
        ("relief: (\n\nsea_share: 1.5\n)", "line 5: relief.sea_share: ", "allowed: 0 to 1"),
        ("relief: (sea_share: NaN)", "line 3: relief.sea_share: ", "allowed: 0 to 1"),
        ("relief: (sea_share: \"a\")", "line 3: relief.sea_share: ", "is not a number"),
        ("height: 300.5", "line 3: height: ", "not a whole number; allowed: 256 to 1024 blocks"),
        ("height: -1e99", "line 3: height: ", "allowed: 256 to 1024 blocks"),
        ("height: 300,\nheight: 400", "line 4: height: ", "twice"),
        ("kind: Iland", "line 3: kind: ", "did you mean `Islands`?"),
        (
            "biomes: {\"dessert\": (zone: Land)}",
            "line 3: biomes.dessert: ",
            "did you mean `desert`?",
        ),
        ("biomes: {\"../x\": (like: \"desert\")}", "line 3: biomes.../x: ", "cannot be a name"),
        (
            "biomes: {\"desert\": (cover: (top: \"snad\"))}",
            "line 3: biomes.desert.cover.top: ",
            "`sand`",
        ),
        ("biomes: {\"desert\": (color: (1, 2, 300))}", "line 3: biomes.desert.color: ", "0 to 255"),
        ("biomes: {\"desert\": (shape: (curve: [(1, 0), (0, 1)]))}", "line 3: ", "x must rise"),
        ("kind: Islands,\nislands: (shore: \"baech\")", "line 4: islands.shore: ", "`beach`"),
        ("relief: Flat", "line 3: relief: ", "expected settings as (key: value)"),
        ("height: // tall\n/* very */\nlots // of it\n", "line 5: height: ", "`lots` is not"),
        ("format: 2", "line 3: format: ", "newer Blockpath"),
        ("height: 300\nsea_level: 80", "line 4: ", "Expected comma"),
    ];
    for (settings, place, advice) in cases {
        let message = overlay(settings).unwrap_err().to_string();
        assert!(message.starts_with(place) && message.contains(advice), "{message}");
    }
    let message = |result: Result<Recipe, RecipeError>| result.unwrap_err().to_string();
    assert!(message(Recipe::from_ron("(height: 300)")).contains("base: \"continents\""));
    assert!(message(Recipe::from_ron("(base: \"iland\")")).contains("did you mean `islands`?"));
    assert!(message(with(&["relief.see_share=1"])).contains("did you mean `sea_share`?"));
    assert!(message(with(&["sea_share=1"])).contains("did you mean `relief.sea_share`?"));
    assert!(message(with(&["height"])).contains("KEY=VALUE"));
}

#[test]
fn limits_on_size_nesting_and_counts_are_named() {
    let nested = format!("height: {}", "[".repeat(100_000));
    let long = format!("// {}", "x".repeat(MAX_BYTES));
    let many = format!("islands: (inland: [{}])", "\"beach\",".repeat(MAX_ITEMS + 1));
    for (settings, limit) in [(nested, MAX_NESTING), (long, MAX_BYTES >> 20), (many, MAX_ITEMS)] {
        let problem = overlay(&settings).unwrap_err().problem;
        assert!(problem.contains("allowed") && problem.contains(&limit.to_string()), "{problem}");
    }
}

#[test]
fn a_list_or_group_of_any_length_is_refused_for_what_is_wrong_with_it() {
    let list = format!("islands: (inland: [{}])", "a,".repeat(5000));
    assert!(overlay(&list).unwrap_err().problem.contains("too many items"));
    assert!(overlay(&"height: 300,".repeat(5000)).unwrap_err().problem.contains("twice"));
}

#[test]
fn a_name_that_nothing_uses_is_kept_short() {
    let long = "\u{ad}x".repeat(100_000);
    let recipe = with(&[&format!("islands.shore={long}")]).unwrap();
    assert!(recipe.islands.shore.len() < 100);
    assert_eq!(Recipe::from_ron(&recipe.to_ron()).as_ref(), Ok(&recipe));

    let mut typed = recipe;
    typed.islands.shore = long;
    assert_eq!(typed.validate().unwrap_err().key, "islands.shore");
}

#[test]
fn an_overlay_adds_changes_and_removes_rows() {
    let recipe = overlay(
        r#"biomes: {
            "Salt Flat": (color: (250, 250, 240), like: "desert", shape: (dunes: 0)),
            "meadow": (shape: (hills: 3)),
        }"#,
    )
    .unwrap();
    let base = Recipe::default();
    let mut flat = base.biomes.get("desert").unwrap().clone();
    (flat.color.0, flat.shape.dunes) = ([250, 250, 240], 0.0);
    assert_eq!(recipe.biomes.iter().last(), Some(("salt_flat", &flat)));
    let removed = recipe.with(&["biomes.salt_flat=None".parse().unwrap()]).unwrap();
    assert_eq!(removed.changes_from(&base), ["biomes.meadow.shape.hills=3.0".parse().unwrap()]);
}

#[test]
fn changes_survive_a_reordering_and_name_the_nearest_preset() {
    let base = Recipe::default();
    let moved =
        with(&["biomes.spare=(like: tundra)", "biomes.tundra=None", "biomes.tundra=(like: spare)"]);
    let moved = moved.unwrap();
    assert_eq!(base.with(&moved.changes_from(&base)).as_ref(), Ok(&moved));
    assert_eq!(moved.with(&base.changes_from(&moved)), Ok(base));

    let changes = vec!["islands.shore=desert".parse().unwrap()];
    let recipe = Recipe::preset("islands").unwrap().with(&changes).unwrap();
    assert_eq!(recipe.nearest_preset(), ("islands@1", changes));
}
