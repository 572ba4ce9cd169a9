//! Which marks of a table are free cells, and whether its clues fit them.
//!
//! A grid spells its free cells in one way, and its other marks are holes. The usual choice is the
//! first that it has of `0` (or `_`, `?`, an empty field), `.` and `-`.

use itertools::Itertools;

use super::{
    mark::Mark::{self, *},
    sheet::{self, Field, Table},
};
use crate::{
    read::Options,
    runtime::{Result, plural, quoted, refuse},
};

const BLANKS: [Mark; 3] = [Zero, Blank, Empty];
/// The marks that are free cells in some grids and holes in others.
const FREE_OR_HOLE: [Mark; 8] = [Zero, Blank, Empty, Null, Dot, Dash, MinusOne, Sign];

pub(super) struct Legend {
    free: Vec<Mark>,
    /// The grid is a whole tour, and its `0` is the first step or the last.
    pub is_from_zero: bool,
    pub is_usual: bool,
}

impl Legend {
    fn new(free: &[Mark], is_usual: bool) -> Self {
        Self { free: free.to_vec(), is_from_zero: false, is_usual }
    }

    pub fn is_cell(&self, mark: Mark) -> bool {
        matches!(mark, Number | Start) || self.free.contains(&mark)
    }
}

#[derive(Clone, Copy)]
struct Clue {
    number: usize,
    cell: (u32, u32),
    field: Field,
}

/// How often a table has each mark, and its clues.
pub(super) struct Tally<'a> {
    text: &'a str,
    options: Options<'a>,
    counts: [usize; Mark::COUNT],
    /// The first field with each mark, and its cell.
    first: [Option<(Field, (u32, u32))>; Mark::COUNT],
    /// In rising order, and distinct.
    clues: Vec<Clue>,
}

impl<'a> Tally<'a> {
    /// Fails if the table is no puzzle under any legend.
    pub fn of(table: &Table, text: &'a str, options: Options<'a>) -> Result<Self> {
        let clues = table.count(|mark| mark == Number);
        sheet::afford(text, (table.rows.len(), table.cols()), clues, options)?;
        let (counts, first) = Default::default();
        let mut tally = Self { text, options, counts, first, clues: Vec::with_capacity(clues) };
        for (row, fields) in (0..).zip(&table.rows) {
            for (col, &field) in (0..).zip(*fields) {
                tally.counts[field.mark as usize] += 1;
                tally.first[field.mark as usize].get_or_insert((field, (row, col)));
                if matches!(field.mark, Number | Start) {
                    tally.clues.push(Clue { number: tally.number(field)?, cell: (row, col), field });
                }
            }
        }
        tally.clues.sort_unstable_by_key(|clue| (clue.number, clue.cell));
        tally.refuse_repeated_clue()?;
        tally.refuse_unnamed_marks()?;
        if options.is_hex && !table.is_rectangle() && !table.notes.contains(&super::honeycomb::NOTE) {
            refuse!("these rows of hexagons differ in length; indent them as a honeycomb, or pad them with `#`");
        }
        Ok(tally)
    }

    fn number(&self, field: Field) -> Result<usize> {
        match field.number(self.text) {
            Some(number) => Ok(number),
            None if field.mark == Start => Ok(1),
            None => refuse!("{}: {} is too large for a clue", field.place(self.text), self.name(field)),
        }
    }

    fn refuse_repeated_clue(&self) -> Result<()> {
        let repeats = self.clues.iter().tuple_windows().filter(|(a, b)| a.number == b.number);
        let Some((first, again)) = repeats.min_by_key(|(_, again)| again.cell) else { return Ok(()) };
        let is_mask =
            self.greatest() == 1 && self.clues.len() + self.count(&[Zero]) == self.counts.iter().sum::<usize>();
        let hint = if is_mask {
            "; for a mask of ones and zeros, give --free 1 --hole-mark 0, or the reverse, and for an adjacency matrix --input matrix"
        } else {
            ""
        };
        let [here, there] = [again, first].map(|clue| clue.field.place(self.text));
        refuse!("{here}: the clue {} is also at {there}{hint}", first.number)
    }

    fn refuse_unnamed_marks(&self) -> Result<()> {
        let Some(free) = self.options.free else { return Ok(()) };
        if !self.has(&[NamedFree]) {
            refuse!("--free names {}, which is not in the grid", quoted(free));
        }
        match self.first_of(&FREE_OR_HOLE).filter(|_| self.options.hole_mark.is_some()) {
            Some(other) => {
                refuse!("{}: {} is named by neither --free nor --hole-mark", other.place(self.text), self.name(other))
            }
            None => Ok(()),
        }
    }

    /// The plausible legends, the likeliest first. There is at least one.
    pub fn legends(&self) -> Vec<Legend> {
        if self.options.free.is_some() {
            return vec![Legend::new(&[NamedFree], true)];
        }
        if self.is_tour_from_zero() {
            return vec![Legend { free: vec![Zero], is_from_zero: true, is_usual: true }];
        }
        let blanks_and_dots = [Zero, Blank, Empty, Dot];
        if self.options.hole_mark.is_some() && self.has(&blanks_and_dots) && !self.has(&[Sign, Dash, MinusOne, Null]) {
            return vec![Legend::new(&blanks_and_dots, true)];
        }
        let choices = [&BLANKS[..], &[Null], &[Dot], &[Dash], &[MinusOne], &[Sign]];
        let choices = choices.into_iter().filter(|marks| self.has(marks)).collect_vec();
        // Nothing is usual about a grid with a sign of its own.
        let is_plain = !self.has(&[Sign]);
        let mut legends = Vec::new();

        // Without a usual free mark, the clues 1 to n may be a whole tour among holes.
        if !self.has(&blanks_and_dots) && (choices.is_empty() || (self.has_every_step() && self.clues.len() > 1)) {
            legends.push(Legend::new(&[], is_plain));
            if choices.is_empty() || (is_plain && self.looks_solved()) {
                return legends;
            }
        }
        // Beside `#`, dots are a second spelling of the free cells, unless the last clue counts them as holes.
        let has_free_dots = self.has(&[Dot]) && self.has(&[Hash]) && !self.ends_on_a_clue(&Legend::new(&BLANKS, true));
        if self.has(&BLANKS) && self.has(&[Dot]) && (self.has(&[Hash]) || self.has_stray_blank()) {
            legends.push(Legend::new(&blanks_and_dots, is_plain && self.has(&[Hash])));
        }
        for (rank, &free) in choices.iter().enumerate() {
            // `None` is as usual for a hole as for a free cell.
            let is_first = rank == 0 || (rank == 1 && (free == [Null] || (choices[0] == [Null] && free == [Dot])));
            let drops_dots = self.has_stray_blank() || (has_free_dots && free == BLANKS);
            let is_usual = is_first && is_plain && free != [MinusOne] && !drops_dots;
            // A lone `0` is likelier a first step than a hole, and an empty field likelier padding.
            if is_first || (self.count(&[Zero]) != 1 && !self.has(&[Empty])) {
                legends.push(Legend::new(free, is_usual));
            }
        }
        legends
    }

    /// One or two blanks among many dots are more likely typos than the only free cells.
    fn has_stray_blank(&self) -> bool {
        const DOTS_PER_TYPO: usize = 6;
        matches!(self.count(&BLANKS), blanks @ (1 | 2) if self.count(&[Dot]) >= DOTS_PER_TYPO * blanks)
    }

    fn has_every_step(&self) -> bool {
        !self.options.is_waypoints && self.greatest() == self.clues.len()
    }

    /// Whether the clues are 1 to n without a gap, and so many that they are a whole tour and not its beginning.
    fn looks_solved(&self) -> bool {
        const MANY: usize = 8;
        self.has_every_step() && (self.clues.len() >= MANY || self.clues.len() > self.count(&FREE_OR_HOLE))
    }

    /// In a solved grid, a lone `0` is the first step, or a free cell for the last. Only the piece can tell which.
    fn is_tour_from_zero(&self) -> bool {
        self.count(&[Zero]) == 1
            && self.count(&BLANKS) == 1
            && self.clues.len() > 1
            && self.looks_solved()
            && !self.has(&[Sign])
    }

    /// Fails unless the clues fit the cells that the legend leaves.
    pub fn check(&self, legend: &Legend) -> Result<()> {
        let cells = self.cells(legend);
        if cells == 0 || (self.clues.is_empty() && legend.free == [MinusOne]) {
            refuse!("every cell of the board is a hole");
        }
        match self.clues.iter().find(|clue| clue.number > cells && !self.options.is_waypoints) {
            Some(Clue { number, field, .. }) => refuse!(
                "{}: the clue {number} is out of range: the grid has {}",
                field.place(self.text),
                plural(cells, "cell")
            ),
            None => Ok(()),
        }
    }

    /// Whether the last step is among the clues, as it is in most published puzzles.
    pub fn ends_on_a_clue(&self, legend: &Legend) -> bool {
        !self.options.is_waypoints && self.greatest() == self.cells(legend)
    }

    /// The cells with their steps from 1. Waypoints are numbered 1, 2, 3 in their order.
    pub fn clues(&self, legend: &Legend) -> impl Iterator<Item = ((usize, usize), usize)> {
        let zero = self.first[Zero as usize].filter(|_| legend.is_from_zero).map(|(_, cell)| (cell, 0));
        let is_ranked = self.options.is_waypoints || legend.is_from_zero;
        let clues = zero.into_iter().chain(self.clues.iter().map(|clue| (clue.cell, clue.number))).zip(1..);
        clues.map(move |(((row, col), number), rank)| {
            ((row as usize, col as usize), if is_ranked { rank } else { number })
        })
    }

    /// Points at the mark that could be a free cell or a hole, if there is one.
    pub fn ambiguity(&self) -> Option<String> {
        let stray = || self.first_of(&BLANKS).filter(|_| self.has_stray_blank());
        let only_minus_ones =
            || self.first_of(&[MinusOne]).filter(|_| self.count(&FREE_OR_HOLE) == self.count(&[MinusOne]));
        let field = self.first_of(&[Sign]).or_else(stray).or_else(only_minus_ones)?;
        Some(format!("{}: {} could be a free cell or a hole", field.place(self.text), self.name(field)))
    }

    /// What the legend makes of the marks, where that is not the standard spelling.
    pub fn describe(&self, legend: &Legend) -> Vec<String> {
        let fields = |is_cell: bool| {
            let fields = self.first.iter().flatten().map(|&(field, _)| field);
            fields
                .filter(|field| !matches!(field.mark, Number | Start) && legend.is_cell(field.mark) == is_cell)
                .collect_vec()
        };
        let part = |fields: Vec<Field>, standard: Mark, role: &str| {
            let names = fields.iter().map(|&field| self.name(field)).join(" and ");
            fields.iter().any(|field| field.mark != standard).then(|| format!("{names} for {role}"))
        };
        let free = if legend.is_from_zero { "the first or last step" } else { "free cells" };
        [part(fields(true), Dot, free), part(fields(false), Hash, "holes")].into_iter().flatten().collect()
    }

    fn name(&self, field: Field) -> String {
        match (field.mark, field.spelling(self.text)) {
            (Gap, _) => "spaces".into(),
            (_, "") => "empty fields".into(),
            (_, spelling) => quoted(spelling),
        }
    }

    fn cells(&self, legend: &Legend) -> usize {
        self.clues.len() + self.count(&legend.free)
    }

    fn greatest(&self) -> usize {
        self.clues.last().map_or(0, |clue| clue.number)
    }

    fn count(&self, marks: &[Mark]) -> usize {
        marks.iter().map(|&mark| self.counts[mark as usize]).sum()
    }

    fn has(&self, marks: &[Mark]) -> bool {
        self.count(marks) > 0
    }

    fn first_of(&self, marks: &[Mark]) -> Option<Field> {
        marks.iter().filter_map(|&mark| Some(self.first[mark as usize]?.0)).min_by_key(|field| field.offset())
    }
}
