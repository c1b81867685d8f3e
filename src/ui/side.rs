//! The side panel: the seed, a row of tabs, the open tab, and where the player is.

use bevy::ecs::system::SystemId;
use bevy::prelude::{App, InMut, IntoSystem, Resource, World};
use bevy_egui::egui::{
    Align2, Area, Context, FontId, Frame, Id, LayerId, Margin, Order, Panel, Pos2, Rect,
    ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, pos2, vec2,
};

use super::theme::{ACCENT, FAINT, INK, PAPER, RAISED};
use super::{draw, footer, header};

/// In points.
pub const WIDTH: f32 = 348.0;
const MARGIN: i8 = 16;
const TAB_HEIGHT: f32 = 46.0;
const NAME_SIZE: f32 = 11.0;

/// The pages of the side panel.
#[derive(Resource, Default)]
pub struct Tabs {
    /// From left to right.
    all: Vec<Tab>,
    /// The index of the one that shows.
    open: usize,
}

#[derive(Clone, Copy)]
struct Tab {
    icon: &'static str,
    name: &'static str,
    show: SystemId<InMut<'static, Ui>>,
}

/// Lets a plugin add a page to the side panel.
pub trait AddTab {
    /// Adds a tab at the right of the others. The system `show` draws it while it is open.
    fn add_tab<M>(
        &mut self,
        icon: &'static str,
        name: &'static str,
        show: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    );
}

impl AddTab for App {
    fn add_tab<M>(
        &mut self,
        icon: &'static str,
        name: &'static str,
        show: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) {
        let show = self.register_system(show);
        self.world_mut().get_resource_or_init::<Tabs>().all.push(Tab { icon, name, show });
    }
}

impl Tabs {
    /// From left to right.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.all.iter().map(|tab| tab.name)
    }
}

/// The layer that the panel is drawn on.
pub fn layer() -> LayerId {
    LayerId::new(Order::Middle, Id::new("side panel"))
}

pub fn show(world: &mut World, context: &Context) {
    let whole = Rect::from_min_size(Pos2::ZERO, vec2(WIDTH, context.content_rect().height()));
    let area = Area::new(layer().id).fixed_pos(whole.min).constrain(false);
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
        let mut tabs = world.resource_mut::<Tabs>();
        tab_row(ui, &mut tabs);

        let Tab { name, show, .. } = tabs.all[tabs.open];
        let page = |ui: &mut Ui| world.run_system_with(show, ui).expect("a tab's resources exist");
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
            padded.show(ui, |ui| ui.push_id(name, page));
        });
    });
}

fn tab_row(ui: &mut Ui, Tabs { all, open }: &mut Tabs) {
    let (row, _) = ui.allocate_exact_size(vec2(WIDTH, TAB_HEIGHT), Sense::hover());
    ui.painter().hline(row.x_range(), row.bottom(), (1.0, RAISED));
    // The names differ in length, so it is the gaps between them that are equal.
    let width = |name: &str| {
        ui.painter().layout_no_wrap(name.to_owned(), FontId::proportional(NAME_SIZE), INK).size().x
    };
    let row = row.shrink2(vec2(9.0, 0.0));
    let spare = row.width() - all.iter().map(|tab| width(tab.name)).sum::<f32>();
    let mut corner = row.min;
    for (index, tab) in all.iter().enumerate() {
        let rect = Rect::from_min_size(
            corner,
            vec2(width(tab.name) + spare / all.len() as f32, TAB_HEIGHT),
        );
        corner = rect.right_top();
        let response = ui.interact(rect, ui.id().with(tab.name), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, tab.name));
        if response.clicked() {
            *open = index;
        }
        let chosen = *open == index;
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
