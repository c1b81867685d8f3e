//! A curve as a plot whose points can be dragged.

use bevy_egui::egui::{Shape, Ui, pos2};
use blockpath_worldgen::settings::Curve;

use crate::ui::plot::Plot;
use crate::ui::theme::{ACCENT, RAISED};
use crate::ui::widgets::hint;

/// In points.
const HEIGHT: f32 = 116.0;
const SEGMENTS: u16 = 96;
/// How near along x two points can be put. Any nearer and one would hide the other.
const GAP: f32 = 0.01;

pub(super) fn plot(ui: &mut Ui, curve: &mut Curve) {
    let plot = Plot::new(ui, HEIGHT);
    for quarter in [0.25, 0.5, 0.75] {
        let crossing = plot.to_screen(pos2(quarter, quarter));
        ui.painter().hline(plot.rect.x_range(), crossing.y, (1.0, RAISED));
        ui.painter().vline(crossing.x, plot.rect.y_range(), (1.0, RAISED));
    }
    let along = (0..=SEGMENTS).map(|step| f32::from(step) / f32::from(SEGMENTS));
    let line = along.map(|x| plot.to_screen(pos2(x, curve.at(x)))).collect();
    ui.painter().add(Shape::line(line, (2.0, ACCENT)));

    let (points, mut removed) = (&mut curve.points, None);
    for index in 0..points.len() {
        let handle = plot.handle(ui, index, points[index].into());
        if let Some(to) = plot.pointer(&handle).filter(|_| handle.dragged()) {
            let least = index.checked_sub(1).map_or(0.0, |before| points[before].0 + GAP);
            let most = points.get(index + 1).map_or(1.0, |after| after.0 - GAP);
            let x = if least <= most { to.x.clamp(least, most) } else { points[index].0 };
            points[index] = (x, to.y);
        }
        if handle.secondary_clicked() && points.len() > 2 {
            removed = Some(index);
        }
    }
    if let Some(index) = removed {
        points.remove(index);
    }
    if let Some(new) = plot.pointer(&plot.response).filter(|_| plot.response.clicked())
        && points.len() < Curve::MAX_POINTS
        && points.iter().all(|point| (point.0 - new.x).abs() >= GAP)
    {
        points.insert(points.partition_point(|point| point.0 < new.x), (new.x, new.y));
    }
    hint(ui, "Click to add a point, right-click to remove one.");
}
