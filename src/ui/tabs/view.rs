//! The tab for how the land is looked at: the hour, the quality, the distance and the speed.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use blockpath_terrain::Hour;

use crate::core::preferences::Preferences;
use crate::gameplay::player::FlightSpeed;
use crate::ui::side::AddTab;
use crate::ui::widgets::{
    distance, hint, hour_slider, quality_segments, section, segments, slider,
};
use crate::world::view::{DayLength, VIEW_RADII, View};

/// How long a day takes when it is first set running, in real minutes.
const USUAL_DAY: f32 = 20.0;
const DAYS: std::ops::RangeInclusive<f32> = 0.5..=120.0;
const MOMENTS: [(f32, &str); 4] = [(6.4, "Dawn"), (12.0, "Noon"), (17.6, "Dusk"), (0.0, "Night")];

pub(super) fn plugin(app: &mut App) {
    app.add_tab("☀", "View", show);
}

fn show(
    InMut(ui): InMut<Ui>,
    mut view: ResMut<View>,
    mut day: ResMut<DayLength>,
    mut speed: Single<&mut FlightSpeed>,
    mut preferences: ResMut<Preferences>,
) {
    section(ui, "Time of day");
    time_of_day(ui, &mut view.weather.hour, &mut day.0);

    section(ui, "Quality");
    if quality_segments(ui, &mut view.quality) {
        preferences.quality = Some(view.quality);
        if preferences.view_radius.is_none() {
            view.radius = view.quality.view_radius();
        }
    }
    let meaning = clap::ValueEnum::to_possible_value(&view.quality);
    hint(ui, meaning.and_then(|it| Some(format!("{}.", it.get_help()?))).unwrap_or_default());
    let reading = distance(view.radius.into());
    let radius = slider(ui, "View distance", &mut view.radius, VIEW_RADII, reading);
    if radius.drag_stopped() || radius.changed() && !radius.dragged() {
        preferences.view_radius = Some(view.radius);
    }

    section(ui, "Flying");
    let reading = format!("{:.0} blocks a second", speed.0);
    slider(ui, "Speed", &mut speed.0, FlightSpeed::RANGE, reading);
    hint(ui, "The mouse wheel changes it too.");
}

fn time_of_day(ui: &mut Ui, hour: &mut Hour, day: &mut Option<f32>) {
    hour_slider(ui, hour);
    let moment = |(hours, name)| (Hour::try_from(hours).expect("it is a time of day"), name);
    segments(ui, hour, &MOMENTS.map(moment));

    let mut running = day.is_some();
    if ui.checkbox(&mut running, "Let the day run").changed() {
        *day = running.then_some(USUAL_DAY);
    }
    if let Some(minutes) = day {
        slider(ui, "A whole day takes", minutes, DAYS, format!("{minutes:.1} minutes"));
    }
}
