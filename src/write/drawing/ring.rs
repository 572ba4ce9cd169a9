//! A graph with its vertices on a circle, clockwise from the top, and their names outside it.

use itertools::Itertools;

use super::{
    Anchor, Caption, FONT, Spot,
    vertex::{name, widest_name},
    width::width,
};
use crate::problem::{Layout, Site};

/// With more vertices, level names would run into each other, so long ones point outwards.
const MOST_LEVEL: usize = 16;

pub(super) struct Ring {
    vertices: usize,
    /// The place of each vertex on the circle, unless they stand in their own order.
    places: Vec<usize>,
    radius: f32,
    /// How far from the middle the names begin.
    reach: f32,
    font: f32,
    /// The width of the widest name.
    widest: f32,
}

impl Ring {
    pub fn new(layout: &Layout, cell: f32) -> Self {
        let vertices = layout.site_count();
        let radius = (vertices as f32 / 5.0 + 1.5) * cell;
        let font = FONT.min(cell);
        let widest = widest_name(layout) * font;
        Self { vertices, places: Vec::new(), radius, reach: radius + (0.6 * cell).max(9.0), font, widest }
    }

    /// Puts the vertices of a tour first, in its order.
    pub fn follow(&mut self, tour: &[Site]) {
        self.places = vec![0; self.vertices];
        let order = tour.iter().map(|&site| site as usize).chain(0..self.vertices).unique();
        order.enumerate().for_each(|(place, site)| self.places[site] = place);
    }

    fn names_are_level(&self) -> bool {
        self.vertices <= MOST_LEVEL || self.widest <= 1.5 * self.font
    }

    fn middle(&self) -> Spot {
        let above = if self.names_are_level() { 1.5 * self.font } else { self.widest };
        Spot::new((self.reach + self.widest).ceil(), (self.reach + above).ceil())
    }

    pub fn size(&self) -> Spot {
        self.middle() * 2.0
    }

    fn turns(&self, site: Site) -> f32 {
        self.places.get(site as usize).map_or(site as f32, |&place| place as f32) / self.vertices as f32
    }

    pub fn centre(&self, site: Site) -> Spot {
        self.middle() + Spot::on_dial(self.turns(site)) * self.radius
    }

    pub fn caption(&self, layout: &Layout, site: Site) -> Caption {
        let (text, turns) = (name(layout, site), self.turns(site));
        let out = Spot::on_dial(turns);
        let (anchor, degrees) = if turns < 0.5 { (Anchor::Start, -90.0) } else { (Anchor::End, 90.0 - 360.0) };
        let at = self.middle() + out * self.reach;
        let (at, anchor, degrees) = if !self.names_are_level() {
            (at, anchor, degrees + 360.0 * turns)
        } else if out.x.abs() < 0.01 || self.widest <= 1.5 * self.font {
            (at + Spot::new(out.x * width(&text), out.y) * (self.font / 2.0), Anchor::Middle, 0.0)
        } else {
            (at + Spot::new(0.0, out.y * self.font / 4.0), anchor, 0.0)
        };
        Caption { text, at, anchor, degrees, font: self.font }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::vertex::LONGEST_NAME, *};
    use crate::problem::{Names, Words};

    #[test]
    fn long_names_stay_inside_the_picture_and_outside_the_circle() {
        for vertices in [1, 2, 7, 16, 17, 60] {
            let words = (0..vertices).map(|index| format!("{}{index}", "W".repeat(index * 37 % 150 + 3))).collect();
            let names = Names::Words(Words { words, ..Words::default() }.into());
            let layout = Layout::Graph { vertices, names };
            let ring = Ring::new(&layout, 48.0);
            for site in 0..vertices as Site {
                let Caption { text, at, anchor, degrees, font } = ring.caption(&layout, site);
                assert!(text.ends_with(&format!("W{site}")) && text.chars().count() <= LONGEST_NAME + 1);
                let along = Spot::on_dial((degrees + 90.0) / 360.0) * (width(&text) * font);
                let before = match anchor {
                    Anchor::Start => 0.0,
                    Anchor::Middle => 0.5,
                    Anchor::End => 1.0,
                };
                for end in [at - along * before, at + along * (1.0 - before)] {
                    assert!((0.0..=ring.size().x).contains(&end.x) && (0.0..=ring.size().y).contains(&end.y));
                    assert!((end - ring.middle()).length() > ring.radius + 24.0, "{site} of {vertices}");
                }
            }
        }
    }
}
