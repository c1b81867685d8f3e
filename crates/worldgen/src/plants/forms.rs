//! How each [`Form`] turns a species' numbers and some chance into blocks.

use std::f32::consts::TAU;

use blockpath_voxel::BlockId;
use glam::{IVec3, Vec3};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::settings::{Form, Species};
use super::sketch::Sketch;
use crate::curves::{lerp, wave};

/// The turn from one branch to the next that keeps them furthest apart.
const GOLDEN_TURN: f32 = 0.382;

/// Draws one plant, `size` times as large as the largest of its species.
pub(super) fn draw(species: &Species, size: f32, random: Pcg64Mcg) -> Sketch {
    let mut plant = Drawing {
        species,
        sketch: Sketch::new(species.reach(), species.top()),
        random,
        height: (species.height * size).max(1.0),
        spread: species.spread_at(size),
        trunk: (species.trunk * size).max(1.0),
    };
    match species.form {
        Form::Broadleaf => plant.broadleaf(),
        Form::Conifer => plant.conifer(),
        Form::Palm => plant.palm(),
        Form::Candelabra => plant.candelabra(),
        Form::Boulder => plant.boulder(),
        Form::Hoodoo => plant.hoodoo(),
        Form::Arch => plant.arch(),
    }
    plant.sketch.prune();
    plant.sketch
}

impl Species {
    /// How many blocks from its root any of its blocks may lie, along x or z.
    pub(super) fn reach(&self) -> i32 {
        self.spread.ceil() as i32
    }

    /// How many blocks high it may be drawn.
    pub(super) fn top(&self) -> i32 {
        self.height.ceil() as i32 + 1
    }

    /// Small plants are stockier than large ones.
    pub(super) fn spread_at(&self, size: f32) -> f32 {
        self.spread * lerp(0.25, 1.0, size)
    }
}

struct Drawing<'a> {
    species: &'a Species,
    sketch: Sketch,
    random: Pcg64Mcg,
    height: f32,
    spread: f32,
    trunk: f32,
}

/// The level unit vector at an angle given in turns.
fn heading(turns: f32) -> Vec3 {
    Vec3::new(libm::cosf(turns * TAU), 0.0, libm::sinf(turns * TAU))
}

fn square(value: f32) -> f32 {
    value * value
}

impl Drawing<'_> {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        lerp(low, high, self.random.random())
    }

    fn broadleaf(&mut self) {
        let &Species { wood, bare, branches, plumpness, .. } = self.species;
        // Many branches carry small clumps, and few carry large ones.
        let radius = self.spread * (0.28 + 0.72 / (1.0 + 0.55 * branches as f32));
        let summit = (self.height - 1.0 - radius * plumpness).max(0.0);
        let (foot, top) = self.trunk(summit);
        self.clump(top, radius * 1.15);
        let lowest = (bare * self.height + 0.5 * radius * plumpness).min(summit);
        let first_turn = self.between(0.0, 1.0);
        for branch in 0..branches {
            let rank = (branch as f32 + self.between(0.0, 0.8)) / branches as f32;
            let turn = first_turn + GOLDEN_TURN * branch as f32 + self.between(-0.05, 0.05);
            let length = (self.spread + 0.5 - radius) * (1.0 - 0.5 * rank * rank);
            let tip = (0.3 * top + heading(turn) * length).with_y(lerp(lowest, summit, rank));
            let fork = (tip.y - length * self.between(0.7, 1.3)).max(0.5 * lowest);
            let from = foot.lerp(top, square(fork / summit.max(1.0))).with_y(fork);
            let bend = from.lerp(tip, 0.65).with_y(lerp(fork, tip.y, 0.35));
            self.sketch.limb([from, bend, from.lerp(tip, 0.9)], [0.6 * self.trunk, 1.0], wood);
            let radius = radius * self.between(0.85, 1.1);
            self.clump(tip, radius);
        }
    }

    /// Draws a leaning trunk, on roots if it is stout, and gives its two ends.
    fn trunk(&mut self, height: f32) -> (Vec3, Vec3) {
        let &Species { wood, lean, .. } = self.species;
        // A trunk two blocks wide stands on the corner between four columns.
        let foot = if (1.5..2.6).contains(&self.trunk) { 0.45 } else { 0.0 };
        let foot = Vec3::new(foot, 0.0, foot);
        let sway = heading(self.between(0.0, 1.0)) * lean * self.spread * self.between(0.4, 1.0);
        let top = (foot + sway).with_y(height);
        self.sketch.limb(
            [foot, foot.with_y(0.5 * height), top],
            [self.trunk, (0.45 * self.trunk).max(1.2)],
            wood,
        );
        if self.trunk >= 1.5 {
            for (x, z) in Sketch::square(self.trunk as i32) {
                let away = (Vec3::new(x as f32, 0.0, z as f32) - foot).length();
                let within = 0.5 * self.trunk + 1.2 - away;
                let rise = within * self.between(-0.5, 4.0);
                if within > 0.0 && rise > 0.3 {
                    self.sketch.post(x, z, 0, rise as i32, wood);
                }
            }
        }
        (foot, top)
    }

    /// A dome of leaves with a flatter underside, and strands that hang from its rim.
    fn clump(&mut self, middle: Vec3, radius: f32) {
        let &Species { leaves, plumpness, droop, .. } = self.species;
        let nearest = middle.round().as_ivec3();
        for (x, z) in Sketch::square(radius as i32 + 1) {
            let (x, z) = (nearest.x + x, nearest.z + z);
            let away = Vec3::new(x as f32 - middle.x, 0.0, z as f32 - middle.z).length();
            let outward = away / (radius + self.between(-0.2, 0.4));
            if outward >= 1.0 {
                continue;
            }
            let bulge = radius * plumpness * (1.0 - outward * outward).sqrt();
            let high = (middle.y + bulge + 0.4) as i32;
            let mut low = (middle.y - 0.55 * bulge + 0.6) as i32;
            let hangs = outward > 0.7 && self.between(0.0, 1.0) < 0.6 * droop;
            if hangs && (x + z) % 2 == 0 {
                low = (low as f32 * self.between(0.15, 0.7)).ceil() as i32;
            }
            self.sketch.post(x, z, low.min(high), high, leaves);
        }
    }

    fn conifer(&mut self) {
        let &Species { leaves, bare, branches, plumpness, droop, .. } = self.species;
        let (foot, top) = self.trunk((0.8 * self.height - 1.0).max(0.0));
        let lowest = (bare * self.height * self.between(0.8, 1.2)).round() as i32;
        let (summit, tier) = (self.height as i32, (3.0 * plumpness).round().max(2.0) as i32);
        let mut boughs = Vec::new();
        for y in lowest..=summit {
            let (rise, step) = (y - lowest, (y - lowest) % tier);
            if step == 0 {
                let (turn, apart) = (self.between(0.0, 1.0), 1.0 / branches.max(1) as f32);
                boughs = (0..branches).map(|i| heading(turn + apart * i as f32)).collect();
            }
            let taper = 1.0 - rise as f32 / (summit - lowest).max(1) as f32;
            // Each tier is a skirt: widest at its hem, and narrowing up to the next.
            let skirt = 1.0 - 0.6 * step as f32 / (tier - 1) as f32;
            let radius = 0.5 + self.spread * taper * (1.25 - 0.25 * taper) * skirt;
            let middle = foot.lerp(top, (y as f32 / top.y.max(1.0)).min(1.0)).round();
            for (x, z) in Sketch::square(radius as i32) {
                let away = Vec3::new(x as f32, 0.0, z as f32);
                // Leaves reach furthest along the boughs.
                let along = boughs.iter().fold(0.0, |most, bough| away.dot(*bough).max(most));
                let distance = away.length() + 1.5 * (away.length() - along);
                if distance <= radius {
                    let sag = i32::from(droop * distance > 1.5 && y > 1);
                    let (x, z) = (middle.x as i32 + x, middle.z as i32 + z);
                    self.sketch.put(IVec3::new(x, y - sag, z), leaves);
                }
            }
        }
    }

    fn palm(&mut self) {
        let &Species { wood, leaves, lean, branches, droop, .. } = self.species;
        let length = self.spread * (1.0 - lean);
        let sway = heading(self.between(0.0, 1.0)) * lean * self.spread * self.between(0.4, 1.0);
        let top = sway.with_y((self.height - 2.0).max(0.0)).round();
        let stem = [Vec3::ZERO, top.with_y(0.45 * top.y), top];
        self.sketch.limb(stem, [self.trunk, 1.0], wood);
        self.sketch.disc(top + Vec3::Y, 2.2, leaves);
        let first_turn = self.between(0.0, 1.0);
        for frond in 0..branches {
            let out = heading(first_turn + frond as f32 / branches as f32) * length;
            // Young fronds stand up between the old ones, which arch over.
            let fall = if frond % 2 == 0 { droop * self.between(0.6, 1.0) } else { -0.1 };
            let bend = top + 0.6 * out + Vec3::Y * length * (0.6 - 0.4 * fall);
            self.sketch.limb([top, bend, top + out - Vec3::Y * length * fall], [1.8, 0.8], leaves);
        }
    }

    fn candelabra(&mut self) {
        let &Species { wood, leaves, bare, branches, .. } = self.species;
        let summit = self.height - 1.0;
        let mut limbs = vec![[0.0, 0.0, summit].map(|y| Vec3::Y * y)];
        let first_turn = self.random.random_range(0..4);
        for arm in 0..self.random.random_range(branches / 2..=branches) {
            // Opposite sides first; only after the four sides, the corners.
            let eighths = 2 * first_turn + [0, 4, 2, 6, 1, 5, 3, 7][arm as usize % 8];
            let out = heading(eighths as f32 / 8.0) * self.between(2.0, self.spread.max(2.0));
            let elbow = out.with_y(summit * self.between(bare, bare.max(0.6))).round();
            let tip = elbow.with_y(lerp(elbow.y + 1.0, summit, self.between(0.3, 0.9)));
            self.sketch.limb([Vec3::Y * elbow.y, elbow, elbow], [1.0; 2], wood);
            limbs.push([elbow, elbow, tip]);
        }
        for limb in limbs {
            self.sketch.limb(limb, [self.trunk, 1.0], wood);
            self.sketch.disc(limb[2] + Vec3::Y, 1.0, leaves);
        }
    }

    fn boulder(&mut self) {
        let &Species { wood, leaves, .. } = self.species;
        let (long, stretch) = (heading(self.between(0.0, 1.0)), self.between(0.2, 0.8));
        let middle = Vec3::new(self.between(-0.5, 0.5), 0.0, self.between(-0.5, 0.5));
        for (x, z) in Sketch::square(self.sketch.reach) {
            let away = (Vec3::new(x as f32, 0.0, z as f32) - middle) / self.spread;
            let outward = away.length_squared() + stretch * away.cross(long).length_squared();
            if outward < 1.0 {
                let tilt = 1.0 + 0.3 * away.dot(long);
                let top = (self.height * (1.0 - outward).sqrt() * tilt - 0.5) as i32;
                self.sketch.post(x, z, 0, top, wood);
                if outward < self.between(0.2, 0.9) {
                    self.sketch.put(IVec3::new(x, top, z), leaves);
                }
            }
        }
    }

    fn hoodoo(&mut self) {
        let &Species { wood, leaves, .. } = self.species;
        let (phase, summit) = (self.between(0.0, 1.0), self.height as i32);
        let sway = heading(self.between(0.0, 1.0)) * self.species.lean * self.spread;
        for y in 0..summit {
            let left = 1.0 - y as f32 / self.height;
            let bulge = wave(phase + y as f32 / 6.0);
            let width = lerp(self.trunk, 2.0 * self.spread, left * left * left) + 0.7 * bulge;
            let (width, block) = match summit - y {
                1 => (self.trunk + 0.5, leaves),
                2 => (self.trunk + 2.0, leaves),
                _ => (width, if bulge > 0.9 { leaves } else { wood }),
            };
            let block = if block == BlockId::AIR { wood } else { block };
            self.sketch.disc((sway * (1.0 - left)).with_y(y as f32), width, block);
        }
    }

    fn arch(&mut self) {
        let &Species { wood, leaves, .. } = self.species;
        let (along, band) = (heading(self.between(0.0, 1.0)), self.between(0.0, 1.0));
        let skew = self.between(-0.1, 0.1);
        for (x, z) in Sketch::square(self.sketch.reach) {
            let away = Vec3::new(x as f32, 0.0, z as f32);
            let (span, aside) = (away.dot(along) / self.spread, away.cross(along).y.abs());
            for y in 0..self.height as i32 {
                let rise = y as f32 / self.height;
                let outward =
                    (square(square(span + skew * rise)) + rise * square(rise)).sqrt().sqrt();
                // Thick at the feet and slender at the crown.
                let girth = self.trunk * (1.0 - 0.35 * rise);
                let inward = (0.82 - outward).abs() * self.spread * 1.15;
                if inward * inward + aside * aside < 0.3 * girth * girth {
                    let banded = wave(band + rise * 2.5) > 0.6 && leaves != BlockId::AIR;
                    self.sketch.put(IVec3::new(x, y, z), if banded { leaves } else { wood });
                }
            }
        }
    }
}
