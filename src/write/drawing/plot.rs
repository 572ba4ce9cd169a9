//! A graph with its vertices where its file puts them, and each name in the widest gap between the vertex's edges.

use std::f32::consts::TAU;

use itertools::Itertools;

use super::{
    Anchor, Caption, FONT, Spot,
    vertex::{RADIUS, name, widest_name},
};
use crate::problem::{Geometry, Position, Site};

/// The distance that the two closest vertices should have, in cells.
const CLOSEST: f64 = 1.6;
/// The least length of the longer side, in cells.
const SHORTEST_SIDE: f64 = 6.0;
/// Two close vertices must not blow the picture up. Its side is at most this many times that of a square grid of all.
const MOST_SPREAD: f64 = 5.0;

pub(super) struct Plot {
    centres: Vec<Spot>,
    size: Spot,
    /// How far from its vertex a name begins.
    reach: f32,
    font: f32,
}

impl Plot {
    /// There is none without positions, or if two vertices share one, as when a program saves a graph that it has not laid out.
    pub fn new(geometry: &Geometry, cell: f32) -> Option<Self> {
        let positions = geometry.positions();
        let range = |axis: usize| positions.iter().map(|position| position[axis]).minmax().into_option();
        let ((left, right), (bottom, top)) = (range(0)?, range(1)?);
        let side = Some((right - left).max(top - bottom)).filter(|side| side.is_normal())?;
        let shares = positions.iter().map(|[x, y]| [(x - left) / side, (top - y) / side]).collect_vec();
        let closest = Some(closest(&shares, usize::from(top - bottom > right - left))).filter(|&gap| gap > 0.0)?;
        let longest = MOST_SPREAD * CLOSEST * (positions.len() as f64).sqrt();
        let scale = (CLOSEST / closest).min(longest).max(SHORTEST_SIDE) as f32 * cell;

        let (font, reach) = (FONT.min(cell), RADIUS * cell + 4.0);
        let rim = Spot::new((reach + widest_name(geometry.layout()) * font).ceil(), (reach + 1.5 * font).ceil());
        let spot = |[x, y]: Position| rim + Spot::new(x as f32, y as f32) * scale;
        let size = spot([(right - left) / side, (top - bottom) / side]) + rim;
        Some(Self { centres: shares.into_iter().map(spot).collect(), size, reach, font })
    }

    pub fn size(&self) -> Spot {
        self.size
    }

    pub fn centre(&self, site: Site) -> Spot {
        self.centres[site as usize]
    }

    pub fn caption(&self, geometry: &Geometry, site: Site) -> Caption {
        let mut turns = Vec::new();
        geometry.for_each_neighbour(site, |next| {
            let way = self.centre(next) - self.centre(site);
            turns.push(way.x.atan2(-way.y) / TAU);
        });
        turns.sort_by(f32::total_cmp);
        let gaps = turns.iter().copied().chain(turns.first().map(|first| first + 1.0)).tuple_windows();
        let widest = gaps.max_by_key(|(from, to): &(f32, f32)| ((to - from) * 360.0).round() as i32);
        let out = Spot::on_dial(widest.map_or(0.0, |(from, to)| from.midpoint(to)));
        let anchor = match out.x {
            ..-0.3 => Anchor::End,
            0.3.. => Anchor::Start,
            _ => Anchor::Middle,
        };
        let at = self.centre(site) + out * self.reach + Spot::new(0.0, out.y * self.font / 2.0);
        Caption { text: name(geometry.layout(), site), at, anchor, degrees: 0.0, font: self.font }
    }
}

/// The distance between the two closest positions, by a sweep along an axis.
fn closest(positions: &[Position], axis: usize) -> f64 {
    let sorted = positions.iter().sorted_by(|a, b| a[axis].total_cmp(&b[axis])).collect_vec();
    let mut least = f64::INFINITY;
    for (index, a) in sorted.iter().enumerate() {
        for b in &sorted[index + 1..] {
            if b[axis] - a[axis] >= least {
                break;
            }
            least = least.min((a[0] - b[0]).hypot(a[1] - b[1]));
        }
    }
    least
}
