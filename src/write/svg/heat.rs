//! Draws a heat map: each move or cell in a colour that says what share of the tours have it.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use svg::{
    Node,
    node::element::{Group, Path, Title},
};

use super::{
    Artist,
    canvas::{Canvas, Move},
    ground::Squares,
    ink::{self, GREY, INK, Palette, SCREEN, filled, stroked},
    picture::Picture,
    rules::Scene,
};
use crate::{
    answer::Row,
    runtime::{Each, Result, refuse},
    write::drawing::{FONT, Spot},
};

/// From the smallest share to the largest, after Brewer's yellow–green–blue. Each colour is darker than the one
/// before, so the order survives any colour blindness, and a grey print.
const RAMP: [[u8; 3]; 5] = [[233, 222, 110], [143, 204, 155], [58, 168, 190], [36, 100, 170], [10, 28, 88]];
/// The colours in all. Shapes of one colour are one path.
const SHADES: usize = 32;
/// A tinted board would change how the colours on it look.
const PALETTE: Palette = Palette { light: "white", dark: None, grid: "#d0d0d0", line: "#d0d0d0", ..SCREEN };

const BAR: Spot = Spot::new(288.0, 12.0);
/// The room for the scale: the bar, the shares under it, and how far those stick out.
pub(super) const SCALE: Spot = Spot::new(BAR.x + 64.0, 46.0);
const MOST_MOVES: usize = 250_000;
/// With more rows than this, none has a tooltip of its own.
const MOST_TOOLTIPS: usize = 2000;

/// The range of the shares that are not 0.
struct Scale<'a> {
    tours: &'a BigUint,
    least: &'a BigUint,
    most: &'a BigUint,
}

impl Artist<'_> {
    /// The rows of a count of so many `tours`.
    pub fn heat_map(&self, each: Each, rows: &[(Row, BigUint)], tours: &BigUint) -> Result<Picture> {
        if rows.len() > MOST_MOVES {
            refuse!("a picture of {} moves would be too large to open (the limit is {MOST_MOVES})", rows.len());
        }
        let canvas = Canvas { palette: &PALETTE, ..self.canvas(1)? };
        let used = rows.iter().map(|row| &row.1).filter(|&count| *count != BigUint::ZERO);
        let scale = used.minmax().into_option().map(|(least, most)| Scale { tours, least, most });
        let (board, width) = (canvas.size(), canvas.size().x.max(SCALE.x));
        let map = ink::moved(canvas.heat(rows, scale.as_ref()), Spot::new((width - board.x) / 2.0, 0.0));
        let key = scale.iter().map(|scale| ink::moved(scale.key(), Spot::new((width - BAR.x) / 2.0, board.y + 14.0)));
        let drawing = ink::group("heat", [map].into_iter().chain(key));
        let cell = self.problem.layout().nouns().0;
        let (what, unused) = match each {
            Each::Move => ("use each move".into(), "No tour uses a dotted move.".into()),
            Each::End => (format!("begin or end at each {cell}"), format!("No tour does so at a white {cell}.")),
            Each::Visit => (format!("visit each {cell}"), format!("No tour visits a white {cell}.")),
        };
        let unused: String = if rows.iter().any(|row| row.1 == BigUint::ZERO) { unused } else { String::new() };
        let all = match tours.to_string() {
            digits if digits.len() > 24 => format!("{}.{}e{} tours", &digits[..1], &digits[1..4], digits.len() - 1),
            digits => format!("{digits} tour{}", if digits == "1" { "" } else { "s" }),
        };
        let caption = format!("{}: {all}, and the share that {what}. {unused}", self.problem);
        Ok(self.picture(
            drawing,
            Spot::new(width, board.y + if scale.is_some() { SCALE.y } else { 0.0 }),
            &caption,
            None,
        ))
    }
}

impl Canvas<'_> {
    fn heat(&self, rows: &[(Row, BigUint)], scale: Option<&Scale>) -> Group {
        let shade = |count: &BigUint| scale.filter(|_| *count != BigUint::ZERO).map(|scale| scale.shade(count));
        // The most used moves lie on top.
        let mut rows = rows.iter().map(|(row, count)| (shade(count), *row, count)).collect_vec();
        rows.sort_by_key(|row| row.0);
        let has_tooltips = rows.len() <= MOST_TOOLTIPS;
        let (mut tints, mut lines, mut shares) = (Vec::new(), Vec::<Box<dyn Node>>::new(), Vec::new());
        for alike in rows.chunk_by(|one, other| one.0 == other.0 && !has_tooltips) {
            let (shade, first, count) = alike[0];
            let cells = alike.iter().filter_map(|row| if let Row::Cell(site) = row.1 { Some(site) } else { None });
            let moves = alike.iter().filter_map(|row| if let Row::Move(one) = row.1 { Some(one) } else { None });
            let tooltip = |name: String| has_tooltips.then(|| Title::new(format!("{name}: {count}")));
            match (first, shade, scale) {
                (Row::Move((from, to)), ..) => {
                    let name = format!("{}-{}", self.problem.quoted_cell(from), self.problem.quoted_cell(to));
                    let line = self.heated_moves(&moves.collect_vec(), shade);
                    lines.push(tooltip(name).into_iter().fold(line, Group::add).into());
                }
                (Row::Cell(site), Some(shade), Some(scale)) => {
                    let tint = self.cells(cells.clone(), &colour(shade));
                    tints.push(tooltip(self.problem.quoted_cell(site)).into_iter().fold(tint, Path::add));
                    let ink = if 2 * shade > SHADES { "white" } else { INK };
                    let share = |(site, row): (_, &(_, _, &BigUint))| {
                        ink::text(scale.percent(row.2, 2), self.drawing.centre(site), self.cell / 4.0).set("fill", ink)
                    };
                    shares.extend(cells.zip(alike).filter(|_| self.is_legible()).map(share));
                }
                _ => {}
            }
        }
        let (marks, ground) = (self.marks(Scene::Reason), self.ground(Squares::Ruled, tints));
        let shares = ink::group("shares", shares).set("text-anchor", "middle").set("font-size", self.cell / 4.0);
        let shares = shares.set("pointer-events", "none");
        let shapes = [ground.into()].into_iter().chain(marks.under).chain(lines).chain([shares.into()]);
        ink::group("map", shapes.chain(marks.over))
    }

    /// Moves of one shade, or with `None` those that no tour uses. Their width says the same as their colour.
    fn heated_moves(&self, moves: &[Move], shade: Option<usize>) -> Group {
        let is_directed = self.problem.arcs().is_some();
        let widest = self.cell / if self.problem.geometry().has_short_moves() { 4.0 } else { 9.0 };
        let (colour, width) = match shade {
            Some(shade) => (colour(shade), widest * (0.4 + 0.6 * shade as f32 / SHADES as f32)),
            None => (GREY.into(), self.stroke() / 2.5),
        };
        // Two arcs between the same vertices lie side by side.
        let track = |&(from, to): &Move| {
            let (start, end) = (self.drawing.centre(from), self.drawing.centre(to));
            let (along, aside) = ((end - start).unit(), (end - start).across().unit() * widest);
            [start + aside + along * (0.3 * self.cell), end + aside - along * (0.3 * self.cell)]
        };
        let outline = match is_directed {
            true => ink::joined(
                moves.iter().map(track).map(|[start, end]| [start, end - (end - start).unit() * (2.0 * width)]),
            ),
            false => moves.iter().map(|&one| self.track(one)).collect(),
        };
        let line = stroked(outline, &colour, (10.0 * width).round() / 10.0).set("stroke-linecap", "round");
        let line = if shade.is_none() { line.set("stroke-dasharray", (0, 3.0 * width)) } else { line };
        let head = |[start, end]: [Spot; 2]| ink::arrowhead(end, end - start, 4.0 + 2.0 * width);
        let heads = is_directed.then(|| filled(moves.iter().map(track).map(head).collect(), &colour));
        ink::group("move", [line].into_iter().chain(heads))
    }
}

impl Scale<'_> {
    fn shade(&self, count: &BigUint) -> usize {
        if self.least == self.most {
            return SHADES - 1;
        }
        ((count - self.least) * SHADES / (self.most - self.least)).to_usize().map_or(0, |shade| shade.min(SHADES - 1))
    }

    /// A share to so many digits, and to more where it would otherwise look like all.
    fn percent(&self, count: &BigUint, digits: i32) -> String {
        const PARTS: u64 = 1 << 60;
        let percent = 100.0 * (count * PARTS / self.tours).to_f64().unwrap_or(0.0) / PARTS as f64;
        let decimals = (digits - 1 - percent.max(0.01).log10().floor() as i32).clamp(0, 2) as usize;
        match format!("{percent:.decimals$}") {
            _ if count == self.tours => "100%".into(),
            _ if percent < 0.01 => "<0.01%".into(),
            text if text.starts_with("100") => ">99%".into(),
            text => text + "%",
        }
    }

    /// A bar of all the shades, with the shares at its ends and in its middle.
    fn key(&self) -> Group {
        let (middle, step) = ((self.least + self.most) / 2u8, BAR.x / SHADES as f32);
        let is_flat = self.least == self.most;
        let swatch = |index: usize| {
            let colour = colour(if is_flat { SHADES - 1 } else { index });
            ink::rectangle(Spot::new(index as f32 * step, 0.0), Spot::new(BAR.x - index as f32 * step, BAR.y), &colour)
        };
        // Between two counts that are close, no count may lie in the middle.
        let has_middle = is_flat || self.most - self.least > BigUint::from(SHADES);
        let ticks = [(0.0, self.least, !is_flat), (0.5, &middle, has_middle), (1.0, self.most, !is_flat)];
        let label = |(place, count, _): (f32, _, _)| {
            ink::text(self.percent(count, 3), Spot::new(place * BAR.x, BAR.y + 12.0), FONT)
        };
        let labels =
            ink::group("ticks", ticks.into_iter().filter(|tick| tick.2).map(label)).set("text-anchor", "middle");
        ink::group("scale", (0..SHADES).map(swatch)).add(labels)
    }
}

fn colour(shade: usize) -> String {
    let place = shade as f32 * (RAMP.len() - 1) as f32 / (SHADES - 1) as f32;
    let below = (place as usize).min(RAMP.len() - 2);
    let mix = |(&low, &high): (&u8, &u8)| f32::from(low) + (place - below as f32) * (f32::from(high) - f32::from(low));
    format!(
        "#{}",
        RAMP[below].iter().zip(&RAMP[below + 1]).map(|pair| format!("{:02x}", mix(pair).round() as u8)).join("")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shade_is_darker_than_the_last_with_any_kind_of_cone_missing() {
        // How much red, green and blue light adds to brightness: in normal sight, protanopia and deuteranopia.
        for weights in [[0.21, 0.72, 0.07], [0.11, 0.80, 0.09], [0.28, 0.68, 0.04]] {
            let brightness = |shade| -> f64 {
                let channel = |at: usize| f64::from(u8::from_str_radix(&colour(shade)[1 + 2 * at..][..2], 16).unwrap());
                (0..3).map(|at| weights[at] * (channel(at) / 255.0).powf(2.2)).sum()
            };
            assert!((0..SHADES).map(brightness).is_sorted_by(|one, next| one > next), "{weights:?}");
        }
    }
}
