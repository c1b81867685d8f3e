//! The side panel: the seed, a row of tabs, the open tab, and where the player is.

use bevy::prelude::World;
use bevy_egui::egui::{
    Align2, Area, Context, FontId, Frame, Id, Margin, Panel, Pos2, Rect, ScrollArea, Sense, Ui,
    UiBuilder, WidgetInfo, WidgetType, pos2, vec2,
};

use super::theme::{ACCENT, FAINT, INK, PAPER, RAISED};
use super::{OpenTab, TABS, draw, footer, header};

/// In points.
pub const WIDTH: f32 = 348.0;
const MARGIN: i8 = 16;
const TAB_HEIGHT: f32 = 46.0;
const NAME_SIZE: f32 = 11.0;

pub fn show(world: &mut World, context: &Context) {
    let whole = Rect::from_min_size(Pos2::ZERO, vec2(WIDTH, context.content_rect().height()));
    let area = Area::new(Id::new("side panel")).fixed_pos(whole.min).constrain(false);
    area.fade_in(false).show(context, |ui| {
        ui.painter().rect_filled(whole, 0.0, PAPER);
        ui.expand_to_include_rect(whole);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(whole));
        let padded = Frame::new().inner_margin(Margin::symmetric(MARGIN, 10));
        padded.inner_margin(Margin { bottom: 0, ..padded.inner_margin }).show(ui, |ui| {
            draw(world, ui, header::show);
        });
        Panel::bottom("footer").resizable(false).frame(padded).show(ui, |ui| {
            draw(world, ui, footer::show);
        });
        tab_row(ui, &mut world.resource_mut::<OpenTab>());

        let open = world.resource::<OpenTab>().0;
        let tab = TABS.iter().find(|tab| tab.name == open).unwrap_or(&TABS[0]);
        ScrollArea::vertical().id_salt(open).auto_shrink(false).show(ui, |ui| {
            padded.show(ui, |ui| ui.push_id(open, |ui| (tab.show)(world, ui)));
        });
    });
}

fn tab_row(ui: &mut Ui, open: &mut OpenTab) {
    let (row, _) = ui.allocate_exact_size(vec2(WIDTH, TAB_HEIGHT), Sense::hover());
    ui.painter().hline(row.x_range(), row.bottom(), (1.0, RAISED));
    // The names differ in length, so it is the gaps between them that are equal.
    let width = |name: &str| {
        ui.painter().layout_no_wrap(name.to_owned(), FontId::proportional(NAME_SIZE), INK).size().x
    };
    let row = row.shrink2(vec2(9.0, 0.0));
    let spare = row.width() - TABS.iter().map(|tab| width(tab.name)).sum::<f32>();
    let mut corner = row.min;
    for tab in TABS {
        let rect = Rect::from_min_size(
            corner,
            vec2(width(tab.name) + spare / TABS.len() as f32, TAB_HEIGHT),
        );
        corner = rect.right_top();
        let response = ui.interact(rect, ui.id().with(tab.name), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, tab.name));
        if response.clicked() {
            open.0 = tab.name;
        }
        let chosen = open.0 == tab.name;
        let resting = if response.hovered() { INK } else { FAINT };
        let ink = if chosen { ACCENT } else { resting };
        for (text, down, size) in [(tab.icon, 14.0, 16.0), (tab.name, 33.0, NAME_SIZE)] {
            let place = pos2(rect.center().x, rect.top() + down);
            ui.painter().text(place, Align2::CENTER_CENTER, text, FontId::proportional(size), ink);
        }
        if chosen {
            ui.painter().hline(rect.x_range().shrink(2.0), rect.bottom() - 0.5, (2.0, ACCENT));
        }
    }
}
