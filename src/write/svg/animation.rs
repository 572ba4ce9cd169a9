//! Plays a tour with SVG's own animation elements (SMIL), which need no script.
//!
//! Each shape is written as it ends up, and its animation only hides it for a while. So a viewer
//! that does not animate shows the whole tour.

use svg::{
    Node,
    node::element::{Animate, Group, Path},
};

use super::canvas::{Canvas, Move};
use crate::write::drawing::Segment;

const SECONDS_A_MOVE: f32 = 0.25;
const SHORTEST_PLAY: f32 = 2.0;
const LONGEST_PLAY: f32 = 30.0;
/// How long the finished tour stays before it is played again.
const REST: f32 = 3.0;
/// A move to another layer takes as long as a line of this many cells.
const ARC_LENGTH: f32 = 2.0;

/// When the pen, which keeps one speed, reaches each step.
pub(super) struct Timeline {
    /// How far the pen has gone at each step.
    distances: Vec<f32>,
    /// The share of a round that the pen takes for one pixel.
    pace: f32,
    seconds: f32,
}

impl Timeline {
    pub fn new(canvas: &Canvas, moves: &[Move]) -> Self {
        let mut distances = vec![0.0];
        for &(from, to) in moves {
            let parts = canvas.drawing.segments(from, to);
            let way = if parts.is_empty() { ARC_LENGTH * canvas.cell } else { parts.iter().map(length).sum() };
            distances.push(distances[distances.len() - 1] + way);
        }
        let play = (moves.len() as f32 * SECONDS_A_MOVE).clamp(SHORTEST_PLAY, LONGEST_PLAY);
        Self { pace: play / (play + REST) / distances[moves.len()].max(1.0), distances, seconds: play + REST }
    }

    /// Hides some shapes until the pen reaches a step.
    pub fn reveal(&self, shapes: impl IntoIterator<Item = Box<dyn Node>>, step: usize) -> Box<dyn Node> {
        let animation = self.animate("visibility", "hidden;visible", &[self.distances[step]], "");
        shapes.into_iter().fold(Group::new(), Group::add).add(animation.set("calcMode", "discrete")).into()
    }

    /// The line of some moves, which begin with the first. A dash grows along each stroke of it. Dashes
    /// begin anew where the pen is lifted, so each stroke is a path of its own.
    pub fn trace(&self, canvas: &Canvas, moves: &[Move], draw: impl Fn(Vec<Segment>) -> Path) -> Vec<Box<dyn Node>> {
        let mut strokes: Vec<(Vec<Segment>, [f32; 2])> = Vec::new();
        for (&(from, to), &distance) in moves.iter().zip(&self.distances) {
            let mut begins = distance;
            for segment in canvas.drawing.segments(from, to) {
                let ends = begins + length(&segment);
                match strokes.last_mut() {
                    Some((stroke, span)) if stroke[stroke.len() - 1][1].rounded() == segment[0].rounded() => {
                        stroke.push(segment);
                        span[1] = ends;
                    }
                    _ => strokes.push((vec![segment], [begins, ends])),
                }
                begins = ends;
            }
        }
        let grown = |(stroke, span): (_, [f32; 2])| {
            let animation = self.animate("stroke-dasharray", "0 2;0 2;1 2;1 2", &span, ";1");
            draw(stroke).set("pathLength", 1).add(animation).into()
        };
        strokes.into_iter().map(grown).collect()
    }

    /// The first value is for the start of a round, and the next ones for these distances. `last` is a time after those.
    fn animate(&self, attribute: &str, values: &str, distances: &[f32], last: &str) -> Animate {
        let times: String = distances.iter().map(|distance| format!(";{:.5}", distance * self.pace)).collect();
        Animate::new()
            .set("attributeName", attribute)
            .set("values", values)
            .set("keyTimes", format!("0{times}{last}"))
            .set("dur", format!("{}s", self.seconds))
            .set("repeatCount", "indefinite")
    }
}

fn length(&[start, end]: &Segment) -> f32 {
    (end - start).length()
}

/// Shapes that an animation shows from a step on.
pub(super) fn from_step(timeline: Option<&Timeline>, step: usize, shapes: Vec<Box<dyn Node>>) -> Vec<Box<dyn Node>> {
    match timeline {
        Some(timeline) if step > 0 => vec![timeline.reveal(shapes, step)],
        _ => shapes,
    }
}
