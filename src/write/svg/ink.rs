//! The colours, and SVG's elements as every picture uses them.

use itertools::Itertools;
use svg::{
    Node,
    node::element::{Circle, Group, Path, Rectangle, Text},
};

use crate::write::drawing::{Anchor, Caption, Segment, Spot};

// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
pub const BLUE: &str = "#0072b2";
pub const GREEN: &str = "#009e73";
pub const ORANGE: &str = "#e69f00";
pub const PURPLE: &str = "#cc79a7";
pub const SKY: &str = "#56b4e9";
pub const VERMILION: &str = "#d55e00";
pub const YELLOW: &str = "#f0e442";
pub const LIGHT: &str = "#f8f3e3";
pub const DARK: &str = "#e2d8bd";
pub const GREY: &str = "#9a9484";
pub const HOLE: &str = "#555555";
pub const INK: &str = "#222222";

/// The colours of a board, its rules and its tour.
pub struct Palette {
    pub light: &'static str,
    /// A board without dark squares is ruled like squared paper.
    pub dark: Option<&'static str>,
    /// The colour of holes with cells all round them, which a solver could take for free cells.
    pub hole: Option<&'static str>,
    pub grid: &'static str,
    pub optional: &'static str,
    pub left_out: &'static str,
    pub clue: &'static str,
    pub line: &'static str,
    /// Moves that leave the surface, and the seam of the rows.
    pub arc: &'static str,
    /// A symmetry, and the seam of the columns.
    pub mark: &'static str,
    pub start: &'static str,
    pub end: &'static str,
}

pub const SCREEN: Palette = Palette {
    light: LIGHT,
    dark: Some(DARK),
    hole: None,
    grid: "#cbbf9f",
    optional: "#4f4b40",
    left_out: "#8c8c8c",
    clue: "#f7e97c",
    line: BLUE,
    arc: ORANGE,
    mark: PURPLE,
    start: GREEN,
    end: VERMILION,
};

pub const BLANK: Palette = Palette { hole: Some(HOLE), ..SCREEN };

/// For a printer or a copier that has only black.
pub const PRINT: Palette = Palette {
    light: "white",
    dark: None,
    hole: Some(HOLE),
    grid: INK,
    optional: INK,
    left_out: "#999999",
    clue: "#e6e6e6",
    line: "#808080",
    arc: "#808080",
    mark: INK,
    start: INK,
    end: INK,
};

/// A group of that class, with these parts from the bottom to the top.
pub fn group(class: &str, parts: impl IntoIterator<Item = impl Into<Box<dyn Node>>>) -> Group {
    parts.into_iter().fold(Group::new().set("class", class), Group::add)
}

pub fn moved(group: Group, by: Spot) -> Group {
    group.set("transform", format!("translate({by})"))
}

pub fn filled(outline: String, colour: &str) -> Path {
    Path::new().set("d", outline).set("fill", colour)
}

pub fn stroked(outline: String, colour: &str, width: f32) -> Path {
    filled(outline, "none").set("stroke", colour).set("stroke-width", width).set("stroke-linejoin", "round")
}

pub fn disc(centre: Spot, radius: f32, colour: &str) -> Circle {
    let Spot { x, y } = centre.rounded();
    Circle::new().set("cx", x).set("cy", y).set("r", radius).set("fill", colour)
}

pub fn rectangle(corner: Spot, size: Spot, colour: &str) -> Rectangle {
    let Spot { x, y } = corner.rounded();
    Rectangle::new().set("x", x).set("y", y).set("width", size.x).set("height", size.y).set("fill", colour)
}

/// Text with half its height at a spot.
pub fn text(text: impl ToString, at: Spot, font: f32) -> Text {
    let Spot { x, y } = (at + Spot::new(0.0, (0.36 * font).round())).rounded();
    Text::new(text.to_string()).set("x", x).set("y", y)
}

pub fn caption(Caption { text: words, at, anchor, degrees, font }: Caption) -> Text {
    let anchor = match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let text = text(words, at, font).set("text-anchor", anchor).set("font-size", font);
    if degrees == 0.0 { text } else { text.set("transform", format!("rotate({degrees:.1} {at})")) }
}

/// The outline of some segments. The pen is lifted only where one does not go on from the last.
pub fn joined(segments: impl IntoIterator<Item = Segment>) -> String {
    let (mut outline, mut pen) = (String::new(), None);
    for [start, end] in segments {
        if pen.replace(end.rounded()) != Some(start.rounded()) {
            outline += &format!("M{start}");
        }
        outline += &format!(" {end}");
    }
    outline
}

/// The outline of a polygon around each centre.
pub fn polygons(corners: &[Spot], centres: impl Iterator<Item = Spot>) -> String {
    let side = |(start, end): (&Spot, &Spot)| match (end.rounded() - start.rounded()).rounded() {
        Spot { x, y: 0.0 } => format!("h{x}"),
        Spot { x: 0.0, y } => format!("v{y}"),
        step => format!("l{step}"),
    };
    let sides = corners.iter().tuple_windows().map(side).join("");
    centres.map(|centre| format!("M{}{sides}z", centre + corners[0])).collect()
}

/// The outline of an arrowhead that points in a direction.
pub fn arrowhead(tip: Spot, direction: Spot, length: f32) -> String {
    let shaft = direction.unit() * length;
    format!("M{tip} {} {}z", tip - shaft + shaft.across() * 0.42, tip - shaft - shaft.across() * 0.42)
}

/// The outline of a cross whose arms reach that far to each side.
pub fn cross(centre: Spot, arm: f32) -> String {
    let diagonal = |down: f32| [-arm, arm].map(|along| centre + Spot::new(along, down * along));
    joined([diagonal(1.0), diagonal(-1.0)])
}
