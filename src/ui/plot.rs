//! The unit square on the screen, with y upwards and handles to drag.

use bevy_egui::egui::{CursorIcon, Pos2, Rect, Response, Sense, Ui, Vec2, pos2, vec2};

use super::theme::{INK, MARK, WELL};

/// The space round the square, which keeps handles at its edge whole, in points.
const PADDING: f32 = 7.0;
/// Places are rounded to one part in this many, so that recipes stay readable.
const STEPS: f32 = 200.0;

pub struct Plot {
    pub rect: Rect,
    pub response: Response,
}

impl Plot {
    /// One that is as wide as the tab.
    pub fn new(ui: &mut Ui, height: f32) -> Self {
        let (whole, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        ui.painter().rect_filled(whole, 5, WELL);
        Self { rect: whole.shrink(PADDING), response }
    }

    pub fn to_screen(&self, place: Pos2) -> Pos2 {
        self.rect.lerp_inside(vec2(place.x, 1.0 - place.y))
    }

    /// The nearest place in the square to a point of the screen.
    pub fn place(&self, point: Pos2) -> Pos2 {
        let share = (self.rect.clamp(point) - self.rect.min) / self.rect.size();
        (pos2(share.x, 1.0 - share.y) * STEPS).round() / STEPS
    }

    /// Where in the square the pointer is, while it clicks or drags a widget.
    pub fn pointer(&self, response: &Response) -> Option<Pos2> {
        response.interact_pointer_pos().map(|point| self.place(point))
    }

    pub fn handle(&self, ui: &Ui, number: usize, place: Pos2) -> Response {
        let center = self.to_screen(place);
        let area = Rect::from_center_size(center, Vec2::splat(16.0));
        let response = ui.interact(area, self.response.id.with(number), Sense::click_and_drag());
        let is_lit = response.hovered() || response.dragged();
        ui.painter().circle(center, 5.0, if is_lit { MARK } else { INK }, (1.5, WELL));
        response.on_hover_cursor(CursorIcon::Grab)
    }
}
