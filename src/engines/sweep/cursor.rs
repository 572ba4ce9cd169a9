//! Looks up ever larger patterns in a sorted list, by galloping on from the last one.

use super::slots::Pattern;

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    patterns: &'a [Pattern],
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(patterns: &'a [Pattern]) -> Self {
        Self { patterns, at: 0 }
    }

    /// As `find`, and quicker if the pattern mostly is the very next.
    #[inline(always)]
    pub fn find_in_a_run(&mut self, wanted: Pattern) -> Option<usize> {
        if self.patterns.get(self.at + 1) != Some(&wanted) {
            return self.find(wanted);
        }
        self.at += 1;
        Some(self.at)
    }

    #[inline]
    pub fn find(&mut self, wanted: Pattern) -> Option<usize> {
        const NEAR: usize = 8;
        let mut reach = NEAR;
        while self.patterns.get(self.at + reach - 1).is_some_and(|&pattern| pattern < wanted) {
            self.at += reach;
            reach *= 2;
        }
        let rest = &self.patterns[self.at..];
        // Most patterns are close by, where counting is faster than a binary search.
        self.at += match rest.first_chunk::<NEAR>() {
            Some(near) if reach == NEAR => near.iter().filter(|&&pattern| pattern < wanted).count(),
            _ => rest[..reach.min(rest.len())].partition_point(|&pattern| pattern < wanted),
        };
        (self.patterns.get(self.at) == Some(&wanted)).then_some(self.at)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_cursor_finds_what_a_binary_search_finds() {
        let patterns = (0..500).map(|index| 3 * index).collect_vec();
        for stride in [1, 7, 23, 24, 25, 400, 2000] {
            let mut cursor = Cursor::new(&patterns);
            for wanted in (0..2100).step_by(stride) {
                assert_eq!(cursor.find(wanted), patterns.binary_search(&wanted).ok(), "{wanted} by {stride}");
            }
        }
    }
}
