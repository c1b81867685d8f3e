//! Short notes that show at the top of the window for a few seconds.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Area, Context, Id, Label, Order, RichText, vec2};

use super::theme::{self, GAP, INK, TROUBLE};
use super::{PanelHidden, side};

const MOST_AT_ONCE: usize = 4;
/// The width at which a notice wraps, in points.
const WIDTH: f32 = 440.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>().init_resource::<Board>().add_systems(Update, post);
}

/// A short note for the player. Any system may write one.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Notice {
    /// What it says.
    pub text: String,
    /// Whether it tells of something that went wrong.
    pub is_trouble: bool,
}

/// The notices on show, oldest first, each with the seconds that it has left.
#[derive(Resource, Default)]
struct Board(Vec<(Notice, f32)>);

impl Notice {
    /// Tells that something happened.
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_trouble: false }
    }

    /// Tells that something went wrong, with its causes. It stays longer.
    pub fn trouble(error: impl std::fmt::Display) -> Self {
        Self { text: format!("{error:#}"), is_trouble: true }
    }
}

fn post(time: Res<Time<Real>>, mut notices: MessageReader<Notice>, mut board: ResMut<Board>) {
    board.0.iter_mut().for_each(|(_, left)| *left -= time.delta_secs());
    board.0.retain(|(_, left)| *left > 0.0);
    for notice in notices.read() {
        board.0.retain(|(other, _)| other != notice);
        board.0.push((notice.clone(), if notice.is_trouble { 10.0 } else { 4.0 }));
    }
    let surplus = board.0.len().saturating_sub(MOST_AT_ONCE);
    board.0.drain(..surplus);
}

pub(super) fn show(world: &World, context: &Context) {
    let aside = if world.resource::<PanelHidden>().0 { 0.0 } else { side::WIDTH / 4.0 };
    let mut down = GAP;
    for (notice, _) in &world.resource::<Board>().0 {
        let area = Area::new(Id::new(("notice", &notice.text)))
            .anchor(Align2::CENTER_TOP, vec2(aside, down))
            .order(Order::Tooltip)
            .interactable(false);
        let shown = area.show(context, |ui| {
            ui.set_max_width(WIDTH);
            let ink = if notice.is_trouble { TROUBLE } else { INK };
            let text = Label::new(RichText::new(&notice.text).color(ink)).wrap();
            theme::card().show(ui, |ui| ui.add(text));
        });
        down += shown.response.rect.height() + GAP / 2.0;
    }
}
