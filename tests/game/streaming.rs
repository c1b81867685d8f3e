//! The streamer with its real workers, and no GPU.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::math::DVec3;
use blockpath::core::quality::Quality;
use blockpath::world::land::Land;
use blockpath::world::streaming::Stream;
use blockpath_voxel::stream::{BuiltStack, Viewpoint};
use blockpath_voxel::{ColumnPos, Footprint, Landscape, Patch, Underground};
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

const VIEWPOINT: Viewpoint = Viewpoint {
    eye: DVec3::new(16.0, 100.0, 16.0),
    forward: DVec3::X,
    half_angle: 2.0,
    radius: 512.0,
    detail: 1.5,
    stand_off: 0.0,
    underground: false,
    fixed: true,
};

/// Counts the patches asked of it.
struct Counted(Arc<dyn Landscape>, AtomicUsize);

impl Landscape for Counted {
    fn generate(&self, footprint: Footprint, underground: Underground) -> Patch {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0.generate(footprint, underground)
    }
}

fn with_sea_level(sea_level: u32) -> Arc<Counted> {
    let land = Land::new(WorldSeed(5), Arc::new(Recipe { sea_level, ..Recipe::default() }));
    Arc::new(Counted(land.landscape(), AtomicUsize::new(0)))
}

fn settle(stream: &mut Stream<Arc<BuiltStack>>) {
    _ = stream.settle(&VIEWPOINT, Arc::new, |_| ControlFlow::<()>::Continue(()));
}

fn showing(landscape: Arc<dyn Landscape>) -> Stream<Arc<BuiltStack>> {
    let mut stream = Stream::default();
    stream.show(landscape, Quality::Low);
    settle(&mut stream);
    stream
}

#[test]
fn dragging_a_slider_mid_load_never_empties_the_screen_and_ends_as_a_fresh_start_does() {
    let mut stream = showing(with_sea_level(90));
    for sea_level in 91..=120 {
        stream.show(with_sea_level(sea_level), Quality::Low);
        stream.update(&VIEWPOINT, Arc::new);
        assert!(!stream.drawn().is_empty());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    settle(&mut stream);
    assert!(stream.drawn() == showing(with_sea_level(120)).drawn());
}

#[test]
fn a_landscape_replaced_while_it_waits_is_never_generated_and_a_still_camera_asks_for_nothing() {
    let (skipped, last) = (with_sea_level(91), with_sea_level(92));
    let mut stream = Stream::default();
    stream.show(skipped.clone(), Quality::Low);
    stream.show(last.clone(), Quality::Low);
    settle(&mut stream);
    assert_eq!(skipped.1.load(Ordering::Relaxed), 0);

    let drawn = stream.drawn();
    stream.update(&VIEWPOINT, |_| panic!("a stack was built again"));
    assert!(stream.progress().is_complete() && Arc::ptr_eq(&drawn, &stream.drawn()));
}

#[test]
fn an_edit_shows_in_the_very_next_update() {
    let mut stream = showing(with_sea_level(90));
    let (edited, column) = (with_sea_level(130), ColumnPos::new(16, 16));
    let under_camera = |stream: &Stream<Arc<BuiltStack>>| {
        let drawn = stream.drawn();
        drawn
            .iter()
            .find(|drawn| drawn.key.footprint().locate(column).is_some())
            .unwrap()
            .content
            .clone()
    };
    let before = under_camera(&stream);
    stream.refresh(edited.clone(), &[column]);
    stream.update(&VIEWPOINT, Arc::new);
    let after = under_camera(&stream);
    assert!(after != before);
    assert!(
        *after == before.job.run_outlined(&*edited, Quality::Low.mesh_style(before.job.key.level))
    );
}

#[test]
fn a_new_landscape_is_shown_even_to_a_camera_that_outruns_its_finest_levels() {
    let mut stream = showing(with_sea_level(90));
    stream.show(with_sea_level(120), Quality::Low);
    let mut viewpoint = Viewpoint { radius: 32_768.0, fixed: false, ..VIEWPOINT };
    crate::support::wait_until("it is shown", || {
        viewpoint.eye.x += 200.0;
        stream.update(&viewpoint, Arc::new);
        stream.progress().current
    });
}
