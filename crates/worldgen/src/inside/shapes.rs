//! Draws each thing that grows.

use blockpath_voxel::BlockId;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::brush::Brush;
use super::settings::Shape;
use crate::blocks::block;
use crate::curves::wave;

/// The thinnest rod that has no gaps.
const THREAD: f32 = 0.72;

/// One thing that grows, ready to draw.
pub(super) struct Sprout<'a> {
    pub brush: Brush<'a>,
    pub random: Pcg64Mcg,
    pub root: Vec3,
    /// Away from what it grows on.
    pub up: Vec3,
    /// Where its block's branches meet.
    pub hub: Vec3,
    pub size: f32,
    pub stem: BlockId,
    pub crown: BlockId,
}

/// A unit vector that points any way.
pub(super) fn direction(random: &mut Pcg64Mcg) -> Vec3 {
    let rise: f32 = random.random_range(-1.0..1.0);
    (heading(random.random()) * (1.0 - rise * rise).sqrt()).with_y(rise)
}

/// The level unit vector at an angle, in turns.
fn heading(turns: f32) -> Vec3 {
    let Vec2 { x, y } = Vec2::new(wave(turns), wave(turns + 0.25)).normalize();
    Vec3::new(x, 0.0, y)
}

impl Sprout<'_> {
    pub fn draw(mut self, shape: Shape) {
        match shape {
            Shape::Tree => self.tree(),
            Shape::Pine => self.pine(),
            Shape::Boulder => self.boulder(),
            Shape::Crystal => self.crystal(),
            Shape::Mushroom => self.mushroom(),
            Shape::Shelf => self.shelf(),
            Shape::Cottage => self.cottage(),
            Shape::Coral => self.fork(self.root - self.up, self.up, self.size * 0.4, 2),
            Shape::Blade => _ = self.stalk(0.6, [1.3, THREAD], self.crown),
            Shape::Flower => self.flower(),
            Shape::Bough => self.bough(),
            Shape::Shoal => self.shoal(),
        }
    }

    fn above(&self, share: f32) -> Vec3 {
        self.root + self.up * self.size * share
    }

    fn trunk(&mut self, share: f32, radius: f32) {
        self.brush.rod([self.root - self.up, self.above(share)], [radius; 2], self.stem);
    }

    fn tree(&mut self) {
        self.trunk(0.65, 0.5);
        let radii = Vec3::new(0.3, 0.27, 0.3) * self.size;
        self.brush.ball(self.above(0.74), radii, self.crown);
        for _ in 0..3 {
            let side = heading(self.random.random()) * radii.x * 0.75;
            self.brush.ball(self.above(0.6) + side, radii * 0.7, self.crown);
        }
    }

    fn pine(&mut self) {
        self.trunk(0.6, 0.5);
        let reach = Vec3::new(0.27, 0.4, 0.27) * self.size;
        self.brush.paint(self.above(0.62), reach, self.crown, |offset| {
            let tier = if (reach.y - offset.y) as i32 % 2 == 0 { 0.6 } else { 1.0 };
            offset.xz().length() <= 0.3 + reach.x * tier * (0.5 - 0.5 * offset.y / reach.y)
        });
    }

    fn boulder(&mut self) {
        for share in [0.5, 0.36] {
            let radii = Vec3::from([(); 3].map(|()| self.random.random_range(0.7..1.1)));
            let shift = direction(&mut self.random) * self.size * (0.55 - share) * 2.0;
            self.brush.ball(self.root + shift.with_y(0.0), radii * self.size * share, self.crown);
        }
    }

    fn crystal(&mut self) {
        // Slim rods turn to lumps unless they keep close to an axis.
        for (share, aside) in [(1.0, 0.0), (0.66, 0.2), (0.5, 0.26), (0.36, 0.3)] {
            let side =
                direction(&mut self.random).reject_from_normalized(self.up).normalize_or_zero();
            let foot = (self.root + side * self.size * aside).floor() + 0.5;
            let way = (self.up + side * aside) * self.size * share;
            let (girth, shoulder) = ((0.12 * self.size * share).max(THREAD), foot + way * 0.66);
            self.brush.rod([foot - self.up * 3.0, shoulder], [girth; 2], self.crown);
            self.brush.rod([shoulder, foot + way], [girth, 0.4], self.crown);
        }
    }

    fn mushroom(&mut self) {
        let top = self.stalk(0.1, [(0.085 * self.size).max(THREAD); 2], self.stem);
        let radii = Vec3::new(0.42, 0.26, 0.42) * self.size;
        for _ in 0..self.size as u32 / 2 {
            let out = direction(&mut self.random);
            let spot = top + out.with_y(out.y.abs().max(0.25)).normalize() * (radii - 0.8);
            self.brush.ball(spot, Vec3::splat(1.0), self.stem);
        }
        self.brush.paint(top, radii, self.crown, |offset| {
            let rim = -0.15 * radii.y;
            offset.y > rim && (offset / radii).length_squared() <= 1.0
        });
    }

    fn shelf(&mut self) {
        let (centre, radius) = (self.root.with_y(self.root.y.floor() + 0.5), self.size / 2.0);
        for (radius, block) in [(radius - 1.2, self.stem), (radius, self.crown)] {
            let reach = Vec3::new(radius, 0.4, radius);
            self.brush.paint(centre, reach, block, |offset| offset.xz().length() <= radius);
        }
    }

    fn cottage(&mut self) {
        let half = (self.size * 0.3).floor().max(1.0);
        let turned: bool = self.random.random();
        let turn = move |vector: Vec3| if turned { vector.zyx() } else { vector };
        let walls = Vec3::new(half + 1.0, 3.4, half);
        let window = turn(Vec3::new(0.4, 0.4, half));
        let glass = self.root + Vec3::Y * 1.5;
        self.brush.cuboid(glass + turn(Vec3::X), window, block("glow_crystal"));
        let door = glass + turn(Vec3::new(-1.0, -0.5, half));
        self.brush.cuboid(door, Vec3::new(0.4, 0.9, 0.4), block("spruce_log"));
        self.brush.cuboid(self.root, turn(walls), self.stem);
        let chimney = self.root + turn(Vec3::new(half, half + 3.5, 1.0));
        self.brush.cuboid(chimney, Vec3::new(0.4, 1.4, 0.4), BlockId::STONE);
        let roof = turn(Vec3::new(half + 2.0, half + 1.0, half + 1.0));
        self.brush.paint(self.root + Vec3::Y * 3.5, roof, self.crown, |offset| {
            offset.y >= 0.0 && offset.y + turn(offset).z.abs() <= half + 1.0
        });
    }

    fn fork(&mut self, from: Vec3, way: Vec3, length: f32, forks: u32) {
        let to = from + way * length;
        let girth = THREAD + 0.035 * self.size * forks as f32;
        self.brush.rod([from, to], [girth, girth * 0.9], self.crown);
        let first: f32 = self.random.random();
        for turn in (0..3).filter(|_| forks > 0) {
            let lean = heading(first + turn as f32 / 3.0) * self.random.random_range(0.6..1.2);
            self.fork(to, (way * 0.5 + Vec3::Y * 0.6 + lean).normalize(), length * 0.8, forks - 1);
        }
    }

    /// Draws a stalk that leans ever more to one side, and gives its tip.
    fn stalk(&mut self, lean: f32, [foot, tip]: [f32; 2], block: BlockId) -> Vec3 {
        const JOINTS: u32 = 5;
        let sway = (lean * self.size).min(11.0) * self.random.random_range(0.3..1.0);
        let side = heading(self.random.random()) * sway;
        let (root, rise) = (self.root - self.up, self.up * self.size);
        let joint = |number: u32| {
            let share = number as f32 / JOINTS as f32;
            (root + rise * share + side * share * share, foot + (tip - foot) * share * share)
        };
        for ((from, thick), (to, thin)) in (0..JOINTS).map(|at| (joint(at), joint(at + 1))) {
            self.brush.rod([from, to], [thick, thin], block);
        }
        joint(JOINTS).0
    }

    fn flower(&mut self) {
        const PETALS: u32 = 6;
        let (head, length) = (self.stalk(0.15, [1.0, THREAD], self.stem), 0.2 * self.size);
        self.brush.ball(head + Vec3::Y, Vec3::splat(0.36 * length + 0.4), block("gold"));
        let first: f32 = self.random.random();
        for petal in 0..PETALS {
            let out = heading(first + petal as f32 / PETALS as f32) * length;
            let radii = Vec3::new(0.42, 0.2, 0.42) * length + 0.3;
            for (along, lift) in [(0.55, 0.1), (1.0, 0.3)] {
                self.brush.ball(head + out * along + Vec3::Y * length * lift, radii, self.crown);
            }
        }
        let leaf = self.above(0.5) + heading(first) * length * 1.3;
        self.brush.rod([self.above(0.2), leaf], [THREAD, 1.3], self.stem);
    }

    fn bough(&mut self) {
        self.brush.rod([self.hub, self.root], [1.3, THREAD], self.stem);
        let radii = Vec3::new(0.5, 0.24, 0.5) * self.size;
        self.brush.ball(self.root + Vec3::Y, radii, self.crown);
        let side = heading(self.random.random()) * radii.x * 0.6;
        self.brush.ball(self.root + side - Vec3::Y, radii * 0.65, self.crown);
    }

    fn shoal(&mut self) {
        let way = if self.random.random() { Vec3::X } else { Vec3::Z };
        for _ in 0..self.size as u32 {
            let shift =
                direction(&mut self.random) * Vec3::new(0.6, 0.2, 0.6) * self.size.min(16.0);
            let fish = (self.root - Vec3::Y * 4.0 + shift).floor() + 0.5;
            self.brush.cuboid(fish + way * 0.5, way * 0.5 + 0.4, self.crown);
        }
    }
}
