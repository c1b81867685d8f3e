//! Short notes that show at the top of the window for a few seconds.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Context, Id, LayerId, Order, TextStyle, vec2};

use super::side;
use super::theme::{self, GAP, INK, TROUBLE};
use crate::core::modes::PanelHidden;
use crate::core::notice::Notice;
use crate::core::schedule::GameSystems;

const MOST_AT_ONCE: usize = 4;
/// The width at which a notice wraps, in points.
const WIDTH: f32 = 440.0;
/// How long a notice stays, and one of trouble, in seconds.
const STAY: f32 = 4.0;
const TROUBLE_STAY: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Board>().add_systems(Update, post.after(GameSystems::Compose));
}

/// The notices on show, oldest first, each with the seconds that it has left.
#[derive(Resource, Default)]
struct Board(Vec<(Notice, f32)>);

fn post(time: Res<Time<Real>>, mut notices: MessageReader<Notice>, mut board: ResMut<Board>) {
    board.0.iter_mut().for_each(|(_, left)| *left -= time.delta_secs());
    board.0.retain(|(_, left)| *left > 0.0);
    for notice in notices.read() {
        board.0.retain(|(other, _)| other != notice);
        board.0.push((notice.clone(), if notice.is_trouble { TROUBLE_STAY } else { STAY }));
    }
    let surplus = board.0.len().saturating_sub(MOST_AT_ONCE);
    board.0.drain(..surplus);
}

/// They are only painted, because egui would remember an area for each of them for ever.
pub(super) fn show(world: &World, context: &Context) {
    let aside = if world.resource::<PanelHidden>().0 { 0.0 } else { side::WIDTH / 4.0 };
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::new("notices")));
    let (card, font) = (theme::card(), TextStyle::Body.resolve(&context.global_style()));
    let mut top = context.content_rect().center_top() + vec2(aside, GAP + card.inner_margin.topf());
    for (notice, _) in &world.resource::<Board>().0 {
        let ink = if notice.is_trouble { TROUBLE } else { INK };
        let text = painter.layout(notice.text.clone(), font.clone(), ink, WIDTH);
        let rect = Align2::CENTER_TOP.anchor_size(top, text.size());
        painter.add(card.paint(rect));
        painter.galley(rect.min, text, ink);
        top.y += card.outer_rect(rect).height() + GAP / 2.0;
    }
}
