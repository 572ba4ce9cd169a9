//! Text that is broken into lines.

use itertools::Itertools;
use svg::node::element::{Group, Text};

use super::ink;
use crate::write::drawing::{FONT, Spot, is_ideographic, width};

pub(super) const LINE_HEIGHT: f32 = 20.0;
/// A longer text reads better with a straight left edge.
const MOST_CENTRED_LINES: usize = 3;
/// The width of plain letters, as a share of that of bold ones.
const PLAIN: f32 = 0.89;
/// A heading shrinks rather than take more lines than this, but no further than to this share of its size.
const HEADING_LINES: usize = 2;
const SMALLEST_HEADING: f32 = 0.55;

/// Plain text wrapped to a width below a corner, and where it ends.
pub(super) fn paragraph(class: &str, text: &str, font: f32, room: f32, corner: Spot) -> (Group, f32) {
    centred(class, &plain_lines(text, font, room), font, room, corner)
}

/// [`paragraph`] for a short text that stays at the left edge.
pub(super) fn note(class: &str, text: &str, font: f32, room: f32, corner: Spot) -> (Group, f32) {
    set(class, &plain_lines(text, font, room), font, "start", corner)
}

/// [`paragraph`] in bold. A long one gets a smaller font, and no letter of it is left out.
pub(super) fn heading(text: &str, font: f32, room: f32, corner: Spot) -> (Group, f32) {
    let widest = words(text).map(|word| width(word.trim_end())).fold(0.0, f32::max);
    let fits = |&font: &f32| widest * font <= room && lines(text, room / font).len() <= HEADING_LINES;
    let smallest = (SMALLEST_HEADING * font).ceil();
    let font = (smallest as u32..=font as u32).rev().map(|font| font as f32).find(fits).unwrap_or(smallest);
    let (group, end) = centred("title", &lines(text, room / font), font, room, corner);
    (group.set("font-weight", "bold"), end)
}

fn centred(class: &str, lines: &[String], font: f32, room: f32, corner: Spot) -> (Group, f32) {
    match lines.len() <= MOST_CENTRED_LINES {
        true => set(class, lines, font, "middle", corner + Spot::new(room / 2.0, 0.0)),
        false => set(class, lines, font, "start", corner),
    }
}

fn set(class: &str, lines: &[String], font: f32, anchor: &str, at: Spot) -> (Group, f32) {
    let base = |line: usize| at.y + line as f32 * (LINE_HEIGHT * font / FONT).round();
    let texts = (1..).zip(lines).map(|(line, text)| Text::new(text).set("x", at.x).set("y", base(line)));
    (ink::group(class, texts).set("font-size", font).set("text-anchor", anchor), base(lines.len()))
}

fn plain_lines(text: &str, font: f32, room: f32) -> Vec<String> {
    lines(text, room / font / PLAIN)
}

/// The room is in sizes of the font. A word that is longer than a line is broken.
fn lines(text: &str, room: f32) -> Vec<String> {
    let text = text.split_whitespace().join(" ");
    let (mut lines, mut left) = (Vec::<String>::new(), -1.0);
    for word in words(&text) {
        let is_whole = width(word.trim_end()) <= room;
        for piece in word.split_inclusive(|_| !is_whole) {
            if width(piece.trim_end()) > left && piece != " " {
                lines.push(String::new());
                left = room;
            }
            lines.last_mut().into_iter().for_each(|line| line.push_str(piece));
            left -= width(piece);
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

/// The pieces between which a line may end, each with the space after it. Punctuation stays with its ideograph.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let may_part = |a: char, b: char| a == ' ' || (b.is_alphanumeric() && (is_ideographic(a) || is_ideographic(b)));
    let starts = text.char_indices().tuple_windows().filter(move |&((_, a), (_, b))| may_part(a, b));
    let bounds = [0].into_iter().chain(starts.map(|(_, (at, _))| at)).chain([text.len()]);
    bounds.tuple_windows().map(|(start, end)| &text[start..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_fit_and_keep_every_letter() {
        for text in ["WWW MAMMOTH PUZZLES FOR THE WEEKEND", "星期五的数字迷宫，给四年级的同学们。", &"W".repeat(90)]
        {
            let lines = lines(text, 7.0);
            assert!(lines.len() > 2 && lines.iter().all(|line| width(line) <= 7.0 && !line.starts_with(['，', '。'])));
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
        assert!(lines(" ", 7.0).is_empty());
    }
}
