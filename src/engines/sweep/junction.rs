//! Where two branches of a sweep meet.
//!
//! The branches have settled different vertices, so any state of one goes with any state of the other,
//! if no vertex then has more than two edges and no cycle closes too early. The patterns add up, and
//! the counts multiply. The *side* branch's paths are added to the *main* one's as if they were edges.

use super::{
    frontier::Needs,
    layer::Layer,
    pairing::{Pairing, Paths},
    slots::{CLOSED, ONES, Pattern, Slot, TWISTED, digit, ends, full, one, touched},
};
use crate::runtime::{Budget, Result, host::Threads};

/// The pairs of patterns in one parallel task.
const PAIRS_PER_TASK: usize = 1 << 15;

pub(super) struct Junction {
    /// For each slot of the side branch, the slot that its vertex has from here on.
    new_slots: Vec<Slot>,
    needs: Needs,
}

/// A pattern of each branch, by its index, and the pattern that they make together.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub pattern: Pattern,
    pub main: usize,
    pub side: usize,
}

impl Meeting {
    /// How many pairs of states meet.
    pub fn pairs<P: Pairing>(&self, [main, side]: [&Layer<P>; 2]) -> usize {
        main.states(self.main).0.len().saturating_mul(side.states(self.side).0.len())
    }
}

impl Junction {
    pub fn new(new_slots: Vec<Slot>, needs: Needs) -> Self {
        Self { new_slots, needs }
    }

    /// A pattern of the side branch in the new slots.
    pub fn moved(&self, side: Pattern) -> Pattern {
        let digits = (0..).zip(&self.new_slots).map(|(slot, &new)| digit(side, slot) * one(new));
        digits.sum::<Pattern>() | (side & (TWISTED | CLOSED))
    }

    /// The pattern of both branches together, if they fit.
    #[inline]
    pub fn after(&self, main: Pattern, moved: Pattern) -> Option<Pattern> {
        let fits = (full(main) & touched(moved)) | (full(moved) & touched(main)) == 0;
        // Two twisted branches carry into the next bit, and are straight together.
        let sum = (main + moved) & !(TWISTED << 1);
        let sum = if fits && sum & ONES == 0 { self.without_ends([main, moved], sum)? } else { sum };
        (fits & ((main | moved) & CLOSED == 0 || sum & ONES == 0) & self.needs.are_met_by(sum)).then_some(sum)
    }

    /// A sum in which no path ends. Either one branch has no edge at all, or the paths of the two close a cycle.
    fn without_ends(&self, branches: [Pattern; 2], sum: Pattern) -> Option<Pattern> {
        if branches[0] & ONES == 0 {
            return branches.iter().any(|pattern| pattern & !TWISTED == 0).then_some(sum);
        }
        self.needs.to_close.filter(|&required| full(sum) & required == required).map(|_| sum | CLOSED)
    }

    /// The only pattern of the main branch that makes this one together with the side branch's.
    pub fn before(&self, pattern: Pattern, moved: Pattern) -> Option<Pattern> {
        let unmarked = pattern & !TWISTED & if moved & ONES == 0 { !0 } else { !CLOSED };
        let main = unmarked.checked_sub(moved & !TWISTED)? | ((pattern ^ moved) & TWISTED);
        (self.after(main, moved) == Some(pattern)).then_some(main)
    }

    /// All patterns that fit together, in the order of their sums. `in_use` is the memory that is taken already.
    pub fn meetings<P: Pairing>(
        &self,
        [main, side]: [&Layer<P>; 2],
        in_use: u64,
        threads: Threads,
        budget: &Budget,
    ) -> Result<Vec<Meeting>> {
        let (firsts, seconds): (Vec<_>, Vec<_>) = (main.occupied().collect(), side.occupied().collect());
        let meet = |(): &mut (), block: &[(usize, Pattern)]| {
            let mut meetings = Vec::new();
            for &(side, second) in block {
                let moved = self.moved(second);
                let fit = |&(main, first)| Some(Meeting { pattern: self.after(first, moved)?, main, side });
                meetings.extend(firsts.iter().filter_map(fit));
            }
            meetings
        };
        let (mut meetings, block) = (Vec::new(), PAIRS_PER_TASK.div_ceil(firsts.len().max(1)));
        for blocks in seconds.chunks(block * threads.count()) {
            budget.check()?;
            let most = meetings.len() + blocks.len() * firsts.len();
            budget.afford(in_use + (2 * most * size_of::<Meeting>()) as u64, "the sweep")?;
            let found: Vec<_> = threads.map_chunks(blocks, block, || (), meet);
            found.iter().for_each(|found| meetings.extend(found));
        }
        // Those of one side pattern are in order already, and a stable sort only merges such runs.
        meetings.sort_by_key(|meeting: &Meeting| meeting.pattern);
        Ok(meetings)
    }

    /// The paths of one state of the side branch, ready for the main branch's pairings in that meeting.
    #[inline]
    pub fn paths<P: Pairing>(&self, meeting: &Meeting, side: &Layer<P>, pairing: P) -> Paths<P> {
        let paths = ends(side.patterns[meeting.side]).map(|end| (end, pairing.mate(end))).filter(|(a, b)| a < b);
        let moved = paths.map(|(a, b)| (self.new_slots[a as usize], self.new_slots[b as usize]));
        Paths::new(moved, meeting.pattern, meeting.pattern & CLOSED != 0)
    }
}
