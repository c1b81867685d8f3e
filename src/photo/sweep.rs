//! One view at several values of a setting, side by side.

use std::io::Write;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::bail;
use blockpath_terrain::Hour;
use blockpath_worldgen::names::snake_case;
use blockpath_worldgen::recipe::{Change, Recipe};
use blockpath_worldgen::settings::{self, Value};

use super::props::Props;
use super::sheet::Sheet;
use super::{Metadata, Shot, Studio, Watch};
use crate::core::bad_input::BadInput;
use crate::world::land::Land;

/// A camera that some value would bury is lifted this many blocks over the ground, past the trees.
const CLEARANCE: f64 = 32.0;

/// Sets one number of a shot, if it can be.
type Dial = fn(&mut Shot, f32) -> Result<(), String>;

/// What can be swept besides the settings of the recipe. Each is named as its flag is.
const DIALS: [(&str, Dial); 5] = [
    ("time", |shot, to| {
        Hour::try_from(to).map(|to| shot.view.weather.hour = to).map_err(|it| it.to_string())
    }),
    ("haze", |shot, to| set(&mut shot.view.weather.haze, to)),
    ("exposure", |shot, to| set(&mut shot.view.weather.exposure, to)),
    ("clouds", |shot, to| set(&mut shot.view.weather.clouds, to)),
    ("fov", |shot, to| set(&mut shot.view.pose.field_of_view, to)),
];

fn set(number: &mut f32, to: f32) -> Result<(), String> {
    *number = to;
    Ok(())
}

/// A setting, and the values that it runs between.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// The dotted key of a number in the recipe, or `time`, `haze`, `exposure`, `clouds` or `fov`.
    pub key: String,
    /// Its first and last value, in either order.
    pub range: RangeInclusive<f64>,
}

/// The pictures of a sweep, checked and ready to take.
pub struct Strip {
    key: String,
    frames: Vec<Frame>,
}

struct Frame {
    value: String,
    land: Land,
    shot: Shot,
}

impl FromStr for Sweep {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.is_finite());
        let parse = || {
            let (key, range) = text.split_once('=')?;
            let (from, to) = range.split_once("..")?;
            Some(Self { key: snake_case(key), range: number(from)?..=number(to)? })
        };
        parse().ok_or("expected KEY=FROM..TO, such as sea_level=64..128")
    }
}

impl Sweep {
    /// The number of pictures unless another is chosen.
    pub const USUAL_STEPS: u32 = 5;

    /// `shot` at `steps` evenly spaced values, or fewer where whole numbers would repeat.
    pub fn strip(&self, land: &Land, shot: Shot, steps: u32) -> anyhow::Result<Strip> {
        let (width, widest) = (shot.size.x, Shot::SIDES.end() / steps);
        if width > widest {
            let advice = format!("a strip of {steps} holds pictures up to {widest} wide");
            bail!(BadInput(format!("the pictures are {width} pixels wide, but {advice}")));
        }
        let frames = match DIALS.iter().find(|(key, _)| *key == self.key) {
            Some(&(_, dial)) => self.turn_dial(dial, land, shot, steps)?,
            None => self.change_recipe(land, shot, steps)?,
        };
        Ok(Strip { key: self.key.clone(), frames })
    }

    fn turn_dial(
        &self,
        dial: Dial,
        land: &Land,
        mut shot: Shot,
        steps: u32,
    ) -> Result<Vec<Frame>, BadInput> {
        let frame = |value: f32| {
            dial(&mut shot, value).and_then(|()| shot.check()).map_err(BadInput)?;
            Ok(Frame { value: value.to_string(), land: land.clone(), shot })
        };
        self.values(steps, false).into_iter().map(frame).collect()
    }

    fn change_recipe(&self, land: &Land, shot: Shot, steps: u32) -> anyhow::Result<Vec<Frame>> {
        let (seed, recipe) = (land.generator.seed(), land.generator.recipe());
        let mut frames = Vec::new();
        for value in self.values(steps, self.is_whole(recipe)?) {
            let changed = Land::new(seed, Arc::new(recipe.with(&[self.change(value)])?));
            let land =
                changed.with_edits(land.edits.clone()).inside(land.nest().path().as_ref())?;
            frames.push(Frame { value: value.to_string(), land, shot });
        }

        let ground = |land: &Land| land.ground_height(shot.view.pose.block().column());
        let highest = frames.iter().map(|frame| ground(&frame.land)).fold(0.0, f64::max);
        let is_buried = (ground(land)..highest + 1.0).contains(&shot.view.pose.eye.y);
        if is_buried && land.depth() == 0 {
            frames.iter_mut().for_each(|frame| frame.shot.view.pose.eye.y = highest + CLEARANCE);
        }
        Ok(frames)
    }

    fn change(&self, value: impl ToString) -> Change {
        Change { key: self.key.clone(), value: value.to_string() }
    }

    fn values(&self, steps: u32, is_whole: bool) -> Vec<f32> {
        let (from, to) = self.range.clone().into_inner();
        let gap = (to - from) / f64::from(steps - 1);
        // Two digits past the gap's first make labels short and steps even.
        let per_unit =
            if is_whole { 1.0 } else { 10_f64.powf(2.0 - gap.abs().log10().floor()).min(1e9) };
        let value = |step| match step {
            0 => from,
            _ if step == steps - 1 => to,
            _ => ((from + gap * f64::from(step)) * per_unit).round() / per_unit,
        };
        let mut values: Vec<_> = (0..steps).map(|step| value(step) as f32).collect();
        values.dedup();
        values
    }

    /// Whether the setting takes whole numbers only. It must take numbers.
    fn is_whole(&self, recipe: &Recipe) -> anyhow::Result<bool> {
        let mut is_whole = None;
        settings::walk(&mut recipe.clone(), |key, _, value| match value {
            Value::Whole(_) if key == self.key => is_whole = Some(true),
            Value::Float(_) if key == self.key => is_whole = Some(false),
            _ => {}
        });
        let Some(is_whole) = is_whole else {
            // The recipe best explains a key that it lacks.
            recipe.with(&[self.change(self.range.start())])?;
            let advice = "`blockpath recipe` lists them";
            bail!(BadInput(format!("`{}` is not the key of a number; {advice}", self.key)));
        };
        Ok(is_whole)
    }
}

impl Strip {
    /// Takes the pictures and writes them as one, which carries the world of the first.
    pub fn write(&self, props: &Props, file: impl Write, watch: Watch) -> anyhow::Result<()> {
        let (first, count) = (&self.frames[0], self.frames.len());
        let note = format!("Seed {}", first.land.generator.seed());
        let mut sheet = Sheet::new(&self.key, &note, count, count, first.shot.size);
        let mut studio = Studio::with_props(first.land.clone(), first.shot.view.quality, props)?;
        for (index, frame) in self.frames.iter().enumerate() {
            if !Arc::ptr_eq(&frame.land.generator, &first.land.generator) {
                studio.show(frame.land.clone());
            }
            let picture = studio.picture(&frame.shot, watch.part(index, count, &frame.value))?;
            sheet.place(index, &picture, &frame.value);
        }
        let shots: Vec<_> = self.frames.iter().map(|frame| frame.shot).collect();
        Metadata::of_series(&first.land, first.shot, &shots).write(&sheet.page, file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_even_short_and_never_repeat() {
        let values = |text: &str, is_whole| text.parse::<Sweep>().unwrap().values(5, is_whole);
        assert_eq!(values("haze=0.1..0.5", false), [0.1, 0.2, 0.3, 0.4, 0.5]);
        assert_eq!(values("Sea-Level = 130..-1", true), [130.0, 97.0, 65.0, 32.0, -1.0]);
        assert_eq!(values("rounds=0..2", true), [0.0, 1.0, 2.0]);
        assert_eq!(values("haze=2..2", false), [2.0]);
        for text in ["haze", "haze=1", "haze=1..", "haze=NaN..1", "haze=a..b"] {
            assert!(text.parse::<Sweep>().is_err(), "{text}");
        }
    }
}
