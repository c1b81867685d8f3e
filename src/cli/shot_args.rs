//! The flags that choose the lens and the size of a picture.

use bevy::math::UVec2;

use super::picture_size;
use crate::core::bad_input::BadInput;
use crate::photo::{Lens, Shot};
use crate::world::view::View;

/// The size of a picture unless a flag gives one, in pixels.
pub(super) const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);
const PANORAMA_SIZE: UVec2 = UVec2::new(2560, 1280);

/// The flags of every command that takes pictures.
#[derive(clap::Args, Clone, Debug)]
pub struct ShotArgs {
    /// The size in pixels, up to 16384 a side [default: 1280x720; a panorama 2560x1280]
    #[arg(long, value_name = "WxH", value_parser = picture_size)]
    pub size: Option<UVec2>,
    /// Draws N by N pixels for each one, up to 4, for smoother edges [default: 1]
    #[arg(long, value_name = "N")]
    supersample: Option<u32>,
    /// How the land is laid on the picture [default: plain]
    #[arg(long, ignore_case = true)]
    lens: Option<Lens>,
    /// The blocks across an isometric picture, from 16 to 8192 [default: 320]
    #[arg(long, value_name = "BLOCKS")]
    span: Option<u32>,
}

impl ShotArgs {
    /// The picture of `view` that the flags ask for. Where they are silent it is like `opened`.
    pub fn shot(&self, view: View, opened: Option<Shot>) -> Result<Shot, BadInput> {
        let base = opened.unwrap_or(Shot::new(view, USUAL_SIZE));
        let lens = self.lens.unwrap_or(base.lens);
        let size = match (base.lens == Lens::Panorama, lens == Lens::Panorama) {
            (false, true) => PANORAMA_SIZE,
            (true, false) => USUAL_SIZE,
            _ => base.size,
        };
        if self.span.is_some() && lens != Lens::Isometric {
            return Err(BadInput("--span goes with --lens isometric".to_owned()));
        }
        let shot = Shot {
            view,
            lens,
            size: self.size.unwrap_or(size),
            supersample: self.supersample.unwrap_or(base.supersample),
            span: self.span.unwrap_or(base.span),
            seconds: base.seconds,
        };
        shot.check().map(|()| shot).map_err(BadInput)
    }
}
