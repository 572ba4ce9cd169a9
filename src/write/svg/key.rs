//! The key to the colours and marks of a picture.

use svg::{Document, Node, node::element::Group};

use super::{
    ink::{self, GREY, INK, stroked},
    paragraph::{LINE_HEIGHT, note},
};
use crate::write::drawing::{FONT, Spot};

/// The side of a sample, and the room for it before its sentence.
const SIDE: f32 = 16.0;
const INDENT: f32 = 2.5 * SIDE;

/// A small copy of a mark.
pub(super) enum Sample {
    /// Cells of these colours.
    Fills(Vec<&'static str>),
    /// A line of a colour and a width.
    Line(&'static str, f32),
    Dashes,
    Cross,
    Ring,
    Number,
}

/// Marks, each with a sentence that says what it means. A sentence names its mark, so that it can stand alone.
#[derive(Default)]
pub(super) struct Key(Vec<(Sample, String)>);

impl Key {
    pub fn add(&mut self, sample: Sample, sentence: impl Into<String>) {
        self.0.push((sample, sentence.into()));
    }

    /// Each sample as an SVG document of its own, with its sentence.
    pub fn into_rows(self) -> Vec<(String, String)> {
        let frame = Document::new().set("viewBox", (-SIDE - 1.0, -0.625 * SIDE, 2.0 * SIDE + 2.0, 1.25 * SIDE));
        let alone = |sample: Sample| frame.clone().add(ink::group("sample", sample.shapes(Spot::ZERO))).to_string();
        self.0.into_iter().map(|(sample, sentence)| (alone(sample), sentence)).collect()
    }

    /// The key within a width below a corner, and where it ends.
    pub fn draw(&self, room: f32, corner: Spot) -> (Option<Group>, f32) {
        let (mut rows, mut top) = (Vec::new(), corner.y);
        for (sample, sentence) in &self.0 {
            top += LINE_HEIGHT / 4.0;
            let (words, end) = note("caption", sentence, FONT, room - INDENT, Spot::new(corner.x + INDENT, top));
            let centre = Spot::new(corner.x + SIDE, top + LINE_HEIGHT - FONT / 3.0);
            rows.extend([ink::group("sample", sample.shapes(centre)), words]);
            top = end;
        }
        ((!rows.is_empty()).then(|| ink::group("key", rows)), top)
    }
}

impl Sample {
    fn shapes(&self, centre: Spot) -> Vec<Box<dyn Node>> {
        let level = ink::joined([[-0.8, 0.8].map(|along| centre + Spot::new(along * SIDE, 0.0))]);
        let ring =
            |colour, width| ink::disc(centre, SIDE / 2.0, "white").set("stroke", colour).set("stroke-width", width);
        match *self {
            Self::Fills(ref colours) => {
                let each = SIDE.min(2.0 * SIDE / colours.len() as f32);
                let stripe = |(index, colour): (usize, &&str)| {
                    let left = each * (index as f32 - colours.len() as f32 / 2.0);
                    let stripe = ink::rectangle(centre + Spot::new(left, -SIDE / 2.0), Spot::new(each, SIDE), colour);
                    stripe.set("stroke", INK).set("stroke-width", 0.5).into()
                };
                colours.iter().enumerate().map(stripe).collect()
            }
            Self::Line(colour, width) => vec![stroked(level, colour, width).into()],
            Self::Dashes => vec![stroked(level, INK, 1.0).set("stroke-dasharray", 4).into()],
            Self::Cross => vec![stroked(ink::cross(centre, 0.4 * SIDE), INK, 2.0).into()],
            Self::Ring => vec![ring(INK, 3).into()],
            Self::Number => {
                let letter = ink::text("n", centre - Spot::new(0.0, 1.0), 11.0).set("font-size", 11);
                vec![ring(GREY, 1).into(), letter.set("text-anchor", "middle").into()]
            }
        }
    }
}
