//! Shares a text among the cells of a tour, as in the puzzle that German papers call Rösselsprung.

use std::io::{self, Write};

use itertools::Itertools;

use super::{
    drawing::is_ideographic,
    matrix::{self, Columns},
};
use crate::{
    problem::{Problem, Site},
    runtime::{Result, one_line, plural, refuse},
};

/// A longer piece could not be read in its cell.
const LONGEST: usize = 40;
/// As typed, and as a word processor or a hyphenation program sets them.
const HYPHENS: [char; 4] = ['-', '\u{2010}', '\u{2011}', '\u{ad}'];

/// A piece of the text for each of that many cells: its words, or else the syllables between its hyphens, or else its
/// letters. Each way gives more pieces than the one before, so the number of cells says which is meant.
pub(crate) fn split(text: &str, cells: usize) -> Result<Vec<String>> {
    let text = one_line(text);
    let words = text.split_whitespace().map(String::from).collect_vec();
    let syllables = text.split(|c: char| c.is_whitespace() || HYPHENS.contains(&c)).filter(|piece| !piece.is_empty());
    let (syllables, letters) = (syllables.map(String::from).collect_vec(), letters(&words));
    let counts = format!(
        "{}, {} and {}",
        plural(words.len(), "word"),
        plural(syllables.len(), "syllable"),
        plural(letters.len(), "letter")
    );
    match [words, syllables, letters].into_iter().find(|pieces| pieces.len() == cells) {
        Some(pieces) if pieces.iter().all(|piece| piece.chars().count() <= LONGEST) => Ok(pieces),
        Some(_) => refuse!("a cell holds at most {LONGEST} letters of the text"),
        None => refuse!(
            "the tour has {}, and the text {counts}: one of these must match, where hyphens part the syllables",
            plural(cells, "cell")
        ),
    }
}

/// Punctuation and accents stay with their letter.
fn letters(words: &[String]) -> Vec<String> {
    let join = |before: String, sign: String| match before.contains(char::is_alphanumeric)
        && sign.contains(char::is_alphanumeric)
    {
        true => Err((before, sign)),
        false => Ok(before + &sign),
    };
    words.iter().flat_map(|word| word.chars().map(String::from).coalesce(join)).collect()
}

/// The order matrix, with a piece of text in place of each step.
pub(crate) fn write(
    problem: &Problem,
    tour: &[Site],
    pieces: &[String],
    columns: Columns,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut piece_at = vec!["."; problem.layout().site_count()];
    tour.iter().zip(pieces).for_each(|(&site, piece)| piece_at[site as usize] = piece);
    // On a terminal an ideograph takes two columns. An odd width suits hexagons too.
    let length = |piece: &str| piece.chars().map(|letter| 1 + usize::from(is_ideographic(letter))).sum::<usize>();
    let width = pieces.iter().map(|piece| length(piece)).max().unwrap_or(1) | 1;
    matrix::write_cells(problem, width, columns, out, |site, text| {
        let piece = piece_at[site as usize];
        text.extend(
            match columns {
                Columns::Aligned => " ".repeat(width - length(piece)) + piece,
                Columns::Commas => field(piece),
            }
            .bytes(),
        );
    })
}

/// A spreadsheet would take a field that begins with a sign of arithmetic for a formula.
fn field(piece: &str) -> String {
    let guard = if piece.len() > 1 && piece.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    match piece.contains([',', ';', '"']) {
        true => format!("\"{guard}{}\"", piece.replace('"', "\"\"")),
        false => format!("{guard}{piece}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_number_of_cells_says_how_a_text_is_split() {
        let pieces = |text, cells| split(text, cells).map(|pieces| pieces.join("|"));
        assert_eq!(pieces(" Rös-sel-sprung,\nja ", 2).unwrap(), "Rös-sel-sprung,|ja");
        assert_eq!(pieces("Rös-sel-sprung, ja", 4).unwrap(), "Rös|sel|sprung,|ja");
        assert_eq!(pieces("Rös\u{ad}sel\u{2011}sprung", 3).unwrap(), "Rös|sel|sprung");
        assert_eq!(pieces("“春眠，不觉晓。”", 5).unwrap(), "“春|眠，|不|觉|晓。”");
        assert!(pieces("one two", 3).unwrap_err().to_string().contains("2 words, 2 syllables and 6 letters"));
    }
}
