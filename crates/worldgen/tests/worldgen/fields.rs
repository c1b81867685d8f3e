//! Noise fields, in every style.

use blockpath_worldgen::field::{DEVIATION, Field, NoiseField, Style, equalise};
use blockpath_worldgen::seed::FieldSeed;

use crate::{PLACES, neighbours, spread, square};

fn field(style: Style) -> Field {
    let settings =
        NoiseField { style, scale: 200.0, octaves: 4, persistence: 0.5, lacunarity: 2.0 };
    Field::new(&settings, FieldSeed(11))
}

#[test]
fn every_style_has_the_same_mean_and_deviation_near_and_far() {
    for (style, place) in Style::ALL.iter().flat_map(|&style| PLACES.map(|place| (style, place))) {
        let (mean, deviation) = spread(field(style).sample_exactly(square(place, 8, 96)));
        let is_standard = mean.abs() < 0.02 && (deviation - DEVIATION).abs() < 0.02;
        assert!(is_standard, "{style:?} at {place:?}: {mean} ± {deviation}");
    }
}

#[test]
fn one_column_equals_a_footprint_at_any_level() {
    for (field, place) in Style::ALL.iter().copied().map(field).zip(PLACES.iter().cycle()) {
        for level in [0, 1, 3, 7] {
            let footprint = square(place.offset(5, 3), level, 7);
            let columns = footprint.cells().map(|(x, z)| field.at(footprint.column(x, z)));
            assert_eq!(field.sample_exactly(footprint), columns.collect::<Vec<_>>());
        }
    }
}

#[test]
fn equalising_gives_each_tenth_a_fair_share() {
    let values = field(Style::Classic).sample_exactly(square(PLACES[0], 8, 200));
    let mut tenths = [0; 10];
    values.iter().for_each(|&value| tenths[(equalise(value) * 10.0) as usize] += 1);
    assert!(tenths.iter().all(|count| (3400..4600).contains(count)), "{tenths:?}");
}

#[test]
fn the_finest_and_roughest_field_is_not_static() {
    let style = Style::Classic;
    let settings = NoiseField { style, scale: 4.0, octaves: 10, persistence: 0.9, lacunarity: 4.0 };
    let footprint = square(PLACES[0], 0, 100);
    let values = Field::new(&settings, FieldSeed(11)).sample(footprint);
    let (_, step) = spread(neighbours(footprint).map(|(a, b)| values[a] - values[b]));
    // In static, neighbours differ by √2 deviations.
    assert!(step < DEVIATION, "{step}");
}
