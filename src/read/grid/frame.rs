//! Finds the lines that may be rows, among empty lines, a title, a footer, labels and drawn rules.

use itertools::Itertools;

use super::{
    brackets::{self, Syntax},
    labels, sheet,
    title::{self, PIPES},
};
use crate::{
    read::{
        Options,
        word::{Word, offset},
    },
    runtime::{Result, quoted, refuse},
};

pub(super) struct Frame<'a> {
    pub text: &'a str,
    pub syntax: Syntax,
    pub lines: Vec<Word<'a>>,
    pub title: Option<&'a str>,
    /// A line of the title that is a size, and its sides.
    pub size: Option<(Word<'a>, Vec<usize>)>,
    /// Whether the first of the lines could still be a size or a heading.
    pub may_have_heading: bool,
    pub has_labels: bool,
    pub has_footer: bool,
    /// The horizontal lines, from the top.
    pub rules: Vec<Word<'a>>,
}

impl<'a> Frame<'a> {
    pub fn of(text: &'a str, options: Options) -> Result<Self> {
        sheet::afford(text, (text.lines().count(), 0), 0, options)?;
        let lines = Word::lines(text).filter(|line| !line.text.trim_matches(' ').is_empty()).collect_vec();
        refuse_short_table_rule(&lines, options)?;
        let (mut rules, mut lines) = split_off_rules(lines, options);
        let has_footer = lines.drain(title::footer_start(&lines, options)..).len() > 0;

        let (syntax, heading) = brackets::beginning(&lines).unwrap_or_else(|| {
            (Syntax::Lines, if options.heading == Some(false) { 0 } else { title::line_count(&lines, options) })
        });
        let titles = lines.drain(..heading).collect_vec();
        if syntax != Syntax::Lines {
            title::check_above_brackets(&titles, options)?;
        }
        if syntax == Syntax::Lists {
            lines = brackets::rows(text, &lines)?;
        } else {
            rules.extend(split_off_dashes(&mut lines, titles.last(), options));
            rules.sort_by_key(|rule| rule.place.line);
        }
        let has_labels = options.heading != Some(false) && syntax == Syntax::Lines && labels::strip(&mut lines);
        let is_heading = |line: &Word| {
            titles.is_empty() || title::sides(line.text).is_some() || labels::are_labels(title::words(line.text))
        };
        if options.heading == Some(true) && !has_labels && lines.first().is_some_and(is_heading) {
            lines.remove(0);
        }
        if lines.is_empty() {
            let first = titles.first().map_or(String::new(), |title| {
                format!("{}: {} is no row of cells: ", title.place, quoted(title.text.trim()))
            });
            refuse!("{first}this is not a grid, a model or a graph");
        }

        let bare = |title: &Word<'a>| title.text.trim_matches(title::is_separator);
        let shown = titles.iter().filter(|title| !title.text.starts_with("sep="));
        Ok(Self {
            text,
            syntax,
            lines,
            title: shown.map(bare).find(|text| !text.is_empty()),
            size: titles.iter().find_map(|&line| Some((line, title::sides(line.text)?))),
            may_have_heading: options.heading.is_none() && !has_labels,
            has_labels,
            has_footer,
            rules,
        })
    }

    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    /// The rules between two offsets in the text.
    pub fn rules_between(&self, start: usize, end: usize) -> &[Word<'a>] {
        let before = |at| self.rules.partition_point(|rule| offset(self.text, rule.text) < at);
        &self.rules[before(start)..before(end)]
    }

    /// Whether more empty lines follow the first line than any other.
    pub fn first_line_stands_apart(&self) -> bool {
        let mut gaps = self.lines.windows(2).map(|pair| pair[1].place.line - pair[0].place.line);
        !self.has_rules() && gaps.next().is_some_and(|first| first > 1 && gaps.all(|gap| gap < first))
    }
}

/// In `| 1 | . |`, `| - | - |`, `| . | . |` the second line is a row of holes, or a Markdown table's rule.
fn refuse_short_table_rule(lines: &[Word], options: Options) -> Result<()> {
    let table = lines.iter().filter(|line| line.text.trim().starts_with(['|', '+'])).collect_vec();
    let with_dashes = table.iter().positions(|line| line.text.contains('-')).collect_vec();
    if let (None, None, [1]) = (options.free, options.hole_mark, &with_dashes[..])
        && title::words(table[1].text).all(|word| ["-", "--"].contains(&word))
    {
        refuse!(
            "{}: this could be a table's rule or a row of holes; write `---` for a rule, or `#` for a hole",
            table[1].place
        );
    }
    Ok(())
}

/// The lines of a box or a Markdown table, and code fences; and the other lines.
fn split_off_rules<'a>(lines: Vec<Word<'a>>, options: Options) -> (Vec<Word<'a>>, Vec<Word<'a>>) {
    let is_stroke = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) && !PIPES.contains(&c);
    let is_made_of =
        |line: &str, signs: &str| line.chars().all(|c| is_stroke(c) || PIPES.contains(&c) || signs.contains(c));
    let is_drawn =
        |line: &str| is_made_of(line, if line.contains("-+") || line.contains("+-") { "+=-:. \t" } else { "+=-: \t" });
    // `+   +   +` is a rule without walls if the grid has other rules.
    let has_junctions = lines.iter().any(|line| line.text.contains("+-") && is_drawn(line.text));
    let boxed = || lines.iter().map(|line| line.text).filter(|line| line.contains('|'));
    // `|--|--|` is a row of holes if `--` is a cell elsewhere.
    let short_dash_is_cell = boxed().any(|line| !is_drawn(line) && title::words(line).contains(&"--"));
    // `|___|___|` is the floor of tall cells if they are blank above it.
    let has_floors = boxed().any(|line| line.contains("|  ") && is_made_of(line, " "));
    let is_rule = |line: &str| {
        let has_stroke = || {
            line.contains(is_stroke)
                || line.contains("==")
                || (line.contains('+') && (has_junctions || line.contains('-')))
        };
        let has_table_dashes =
            || line.contains("---") || line.contains(':') || (line.trim().starts_with("|--") && !short_dash_is_cell);
        line.starts_with("```")
            || (has_floors && line.contains("___") && is_made_of(line, "_ "))
            || (is_drawn(line) && (has_stroke() || (line.contains('|') && has_table_dashes())))
    };
    let is_named = |line: &str| {
        let mut marks = [options.free, options.hole_mark].into_iter().flatten();
        marks.any(|mark| line.chars().all(|c| c.is_whitespace() || PIPES.contains(&c) || mark.contains(c)))
    };
    lines.iter().partition(|line| is_rule(line.text) && !is_named(line.text))
}

/// Among rows with separators, a line of dashes is a rule. So is a short line of strokes between two rows, unless
/// such strokes are cells elsewhere. Among other rows a line of dashes is a row, unless it underlines the title.
fn split_off_dashes<'a>(lines: &mut Vec<Word<'a>>, title: Option<&Word>, options: Options) -> Vec<Word<'a>> {
    let is_strokes = |line: &Word, stroke| {
        line.text.contains(stroke) && line.text.trim().trim_matches(PIPES).chars().all(|c| c == ' ' || c == stroke)
    };
    let has_pipes = lines.iter().any(|line| line.text.contains(PIPES));
    let draws_walls = |&stroke: &char| {
        let is_short = |rows: &[Word]| {
            let is_no_row = rows[1].text.contains("---") || (has_pipes && !rows[1].text.contains(PIPES));
            let [above, line, below] = [0, 1, 2].map(|at| move || title::words(rows[at].text).count());
            is_strokes(&rows[1], stroke) && (line() < above().min(below()) || (above() > 1 && is_no_row))
        };
        lines.windows(3).any(is_short)
            && lines.iter().all(|line| is_strokes(line, stroke) || !line.text.contains(stroke))
            && ![options.free, options.hole_mark].iter().flatten().any(|mark| mark.contains(stroke))
    };
    let strokes = ['-', '_', '‾'].into_iter().filter(draws_walls).collect_vec();
    let is_rule = |line: &Word| title::is_dashes(line.text) || strokes.iter().any(|&stroke| is_strokes(line, stroke));
    if !lines.iter().any(is_rule) {
        return Vec::new();
    }
    if lines.iter().any(|line| title::words(line.text).nth(1).is_some() || line.text.contains([',', ';', '[', '|'])) {
        return lines.extract_if(.., |line| is_rule(line)).collect();
    }
    if let (Some(title), [first, second, ..]) = (title, &lines[..])
        && title::is_dashes(first.text)
        && first.place.line == title.place.line + 1
        && first.text.trim().len() != second.text.trim().len()
    {
        lines.remove(0);
    }
    Vec::new()
}
