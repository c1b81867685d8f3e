//! Tests that the generator can grow while every stored recipe keeps its meaning.

use std::collections::BTreeSet;

use blockpath_voxel::BlockId;
use xxhash_rust::xxh3::xxh3_64;

use super::presets::FILES;
use super::read::{Reader, Start, make_absent};
use super::syntax::Part;
use super::*;
use crate::settings::{About, Value, walk};

/// The hash of each released preset's file. Add to these, and never change one.
const RELEASED: [(&str, u64); 5] = [
    ("continents@1", 0x9f70_6ca1_ee85_865a),
    ("alpine@1", 0xd132_9d43_6ba9_5e23),
    ("canyons@1", 0x8aec_8e35_679d_2b77),
    ("islands@1", 0xe18c_dc97_2361_aeb1),
    ("grown@1", 0xcd86_ce8c_e583_fd3b),
];

/// The settings that need no absent value because every stored recipe has them, group by group.
/// Never add to these.
const FIRST_EDITION: &[&str] = &[
    "accent block",
    "amount bends cutting lakes meander valley_width width",
    "bare branches droop form habitat height lean leaves plumpness spread trunk wood",
    "basins heap_height heaps isle_share isles lake land springs steps strays woods",
    "beach_width clustering drift falloff hill_height hills islands land_share sea sea_depth \
     shallows shallows_width shore smoothing",
    "below block share",
    "biome_size contrast cooling rain_shadow rainfall temperature warmth wetness",
    "block habitat height",
    "block highest lowest size veins",
    "borders relaxation size warp",
    "bumps dune_spacing hills patches",
    "caverns crystals entrances halls lava_level overhangs tunnels winding",
    "cells climate detail grown height islands kind plants relief rivers sea_level seeds \
     underground",
    "climate land mixing plants underground",
    "coasts continent_size erosion mountain_height mountain_share peaks plain_height \
     plateau_height plateau_share plateaus ranges ridges sea_depth sea_share",
    "color cover grass_color rainfall shape temperature water_color zone",
    "count root shape size",
    "curve dunes hills roughness terraces",
    "density range",
    "filling hollows relief room valleys wear",
    "from to",
    "grove_size tree_line trees undergrowth",
    "ice patch_share shore soil top",
    "lacunarity octaves persistence scale style",
    "leaves log",
];

/// A group as an older release declared it.
mod old {
    use super::*;

    settings! {
        /// A world.
        pub struct World {
            /// Its height.
            #[setting(1..=9, "blocks")]
            height: u32,
            /// Its hills.
            hills: Named<Hill>,
            /// Its peaks.
            peaks: Vec<Hill>,
        }

        /// A hill.
        pub struct Hill {
            /// Its slope.
            #[setting(0.0..=1.0, "share")]
            slope: f32,
        }
    }
}

settings! {
    /// The same group, grown in every way.
    pub struct World {
        /// Its height.
        #[setting(1..=9, "blocks")]
        height: u32,
        /// A new number.
        #[setting(-2.0..=2.0, "times")]
        #[absent = "-1.5"]
        tilt: f32,
        /// A new switch.
        volcanoes: bool,
        /// A new switch for what was always done.
        #[absent = "true"]
        beaches: bool,
        /// A new group.
        roads: Roads,
        /// A new group of an old type.
        #[absent = "(slope: 0.25)"]
        dome: Hill,
        /// A new table for what was always there.
        #[absent = r#"{"knoll": (slope: 0.5, top: "sand")}"#]
        mounds: Named<Hill>,
        /// Its hills.
        hills: Named<Hill>,
        /// Its peaks.
        peaks: Vec<Hill>,
    }

    /// A hill.
    pub struct Hill {
        /// Its slope.
        #[setting(0.0..=1.0, "share")]
        slope: f32,
        /// A new field of a row.
        #[absent = "grass"]
        top: BlockId,
    }

    /// Roads.
    pub struct Roads {
        /// Their width.
        #[setting(1..=9, "blocks")]
        #[absent = "3"]
        width: u8,
        /// Where they run.
        #[absent = "Grown"]
        kind: Kind,
    }

    /// A group that grew carelessly.
    pub struct Careless {
        /// It has no absent value.
        #[setting(1..=9, "blocks")]
        forgotten: u8,
        /// Its absent value is out of range.
        #[setting(1..=9, "blocks")]
        #[absent = "0"]
        wrong: u8,
        /// It is sound.
        roads: Roads,
    }
}

fn read_over<T: Setting>(mut settings: T, text: &str, start: Start) -> Result<T, RecipeError> {
    Reader::default().read("", Entry::root(&mut settings), Part(text), start).map(|()| settings)
}

fn read<T: Setting>(text: &str) -> Result<T, RecipeError> {
    read_over(T::blank(&About::default()), text, Start::Blank)
}

/// For each group anywhere in `T`, the sorted keys of the settings that a stored text must give.
fn required<T: Setting>() -> BTreeSet<String> {
    let with_one_of_everything = || {
        let mut all = T::blank(&About::default());
        walk(&mut all, |_, about, value| match value {
            Value::Optional(optional) => drop(optional.fill(about)),
            Value::List(list) => drop(list.add(about)),
            Value::Table(table) => drop(table.row("any", about)),
            _ => {}
        });
        all
    };
    let mut keys = Vec::new();
    walk(&mut with_one_of_everything(), |key, _, value| {
        keys.extend(matches!(value, Value::Group(_)).then(|| key.to_owned()));
    });
    let required_in = |group: &String| {
        let mut required = Vec::new();
        walk(&mut with_one_of_everything(), |key, _, value| {
            if key == group
                && let Value::Group(entries) = value
            {
                required.extend(entries.drain(..).filter_map(|entry| make_absent(entry).err()));
            }
        });
        required.sort_unstable();
        required.join(" ")
    };
    keys.iter().map(required_in).filter(|keys| !keys.is_empty()).collect()
}

/// The presets with two of them in a later edition, and a new one.
fn grown_presets() -> Presets {
    (Presets::built_in().clone())
        .with("continents@90", r#"(base: "continents@1", sea_level: 70)"#)
        .with("islands@90", r#"(base: "continents@90", kind: Islands)"#)
        .with("atolls@90", r#"(base: "islands@90", height: 256)"#)
}

#[test]
fn what_an_older_release_stored_takes_the_absent_values() {
    let stored = r#"(height: 4, hills: {"a": (slope: 1)}, peaks: [(slope: 0)])"#;
    let stored = one_line(&mut read::<old::World>(stored).unwrap().value());
    assert_eq!(
        one_line(&mut read::<World>(&stored).unwrap().value()),
        concat!(
            "(height: 4, tilt: -1.5, volcanoes: false, beaches: true, ",
            r#"roads: (width: 3, kind: Grown), dome: (slope: 0.25, top: "grass"), "#,
            r#"mounds: {"knoll": (slope: 0.5, top: "sand")}, "#,
            r#"hills: {"a": (slope: 1.0, top: "grass")}, peaks: [(slope: 0.0, top: "grass")])"#
        )
    );
    assert_eq!(read::<World>("()").unwrap_err().problem, "settings are missing: height");
}

#[test]
fn an_absent_value_never_replaces_or_joins_one_that_is_given_or_inherited() {
    let text = "(height: 4, tilt: 1, beaches: false, roads: (width: 7), mounds: {})";
    let world: World = read(text).unwrap();
    assert_eq!((world.tilt, world.beaches, world.mounds.len()), (1.0, false, 0));
    assert_eq!(world.roads, Roads { width: 7, kind: Kind::Grown });

    // As a file with a `base`, or `--set`, that was written for the older release.
    let overlay = r#"(roads: (), hills: {"new": (slope: 1)})"#;
    let changed = read_over(world.clone(), overlay, Start::Inherited).unwrap();
    assert_eq!(changed.hills[0].top.name(), "grass");
    assert_eq!(World { hills: world.hills.clone(), ..changed }, world);
}

#[test]
fn every_setting_since_the_first_edition_has_an_absent_value() {
    assert_eq!(required::<Careless>(), BTreeSet::from(["forgotten wrong".to_owned()]));
    for keys in required::<Recipe>() {
        let advice = "give the new one a valid `#[absent = ..]` that leaves stored land as it was";
        assert!(
            FIRST_EDITION.contains(&keys.as_str()),
            "stored recipes lack one of {keys}: {advice}"
        );
    }
}

#[test]
fn released_presets_never_change() {
    for (name, hash) in RELEASED {
        let (_, text) = FILES.iter().find(|(other, _)| *other == name).expect(name);
        // Git may check files out with CRLF.
        let found = xxh3_64(text.replace("\r\n", "\n").as_bytes());
        assert_eq!(found, hash, "{name} is released; make the change in a new edition");
    }
}

#[test]
fn every_preset_file_is_built_in_and_leans_on_no_bare_name() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/recipes"));
    let on_disk = folder.unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let on_disk: BTreeSet<_> = on_disk.filter(|name| name.ends_with(".ron")).collect();
    assert_eq!(on_disk, FILES.iter().map(|(name, _)| format!("{name}.ron")).collect());
    for (name, file) in FILES {
        let pinned = |base: &str| {
            assert!(base.contains('@'), "{name} must name the edition of its base");
            Recipe::preset(base)
        };
        assert_eq!(text::parse(file, pinned).unwrap(), Recipe::preset(name).unwrap());
    }
}

#[test]
fn a_bare_name_follows_the_newest_edition_and_a_full_name_stays() {
    let presets = grown_presets();
    for name in Presets::built_in().full_names() {
        let released = Recipe::preset(name).unwrap();
        assert_eq!(presets.recipe(name).as_ref(), Ok(&released));
        assert_eq!(presets.parse(&format!("(base: {name:?})")).as_ref(), Ok(&released));
        assert_eq!(presets.parse(&released.to_commented_ron()), Ok(released));
    }
    let sea_level = |name: &str| presets.open(name.as_ref()).unwrap().sea_level;
    let names = ["continents", "Islands", "atolls", "Continents @ 1", "alpine@1"];
    assert_eq!(names.map(sea_level), [70, 70, 70, 96, 96]);
    assert_eq!(presets.parse("(base: continents)"), Ok(presets.default_recipe()));
    assert_eq!(presets.default_recipe().sea_level, 70);
    assert_eq!(presets.short_name("islands@90"), Ok("islands"));
    assert_eq!(presets.short_name("islands@1"), Ok("islands@1"));

    let first = presets.older().last().unwrap();
    assert_eq!(first.parse("(base: islands)"), Recipe::preset("islands@1"));
    assert_eq!(first.names(), ["continents", "alpine", "canyons", "islands", "grown"]);
    assert_eq!(first.older().count(), 0);
}

#[test]
fn what_is_shared_names_the_edition_that_it_came_from() {
    let (presets, changes) = (grown_presets(), vec!["height=300".parse().unwrap()]);
    for name in ["continents@1", "continents@90", "islands@1", "islands@90"] {
        let recipe = presets.recipe(name).unwrap();
        assert_eq!(presets.nearest(&recipe), (name, Vec::new()));
        assert_eq!(presets.nearest(&recipe.with(&changes).unwrap()), (name, changes.clone()));
    }
    let file = Recipe::preset("alpine@1").unwrap().with(&changes).unwrap().to_commented_ron();
    assert!(file.starts_with("// A Blockpath recipe, based on alpine@1."));
}

#[test]
fn an_unknown_edition_is_refused_with_those_that_exist() {
    let presets = grown_presets();
    let refusal = |name: &str| presets.open(name.as_ref()).unwrap_err().to_string();
    for name in ["islands@0", "islands@89", "islands@", "islands@new", "islands@1@1", "islands@91"]
    {
        assert!(refusal(name).ends_with("islands@90, or islands for the newest"), "{name}");
        assert!(refusal(name).contains("allowed: islands@1, "), "{name}");
        assert_eq!(refusal(name).contains("newer Blockpath"), name == "islands@91");
    }
    assert!(refusal("iland@1").contains("did you mean `islands`?"));
    let refusal = |text| presets.parse(text).unwrap_err().to_string();
    assert!(
        refusal("(\nbase: \"atolls@1\")").starts_with("line 2: base: atolls has no edition `1`")
    );
    assert!(refusal("(base: islands@1)").contains("needs quotes"));
}
