//! Marks the listed tours that are images of each other.

use std::collections::{HashMap, hash_map::Entry};

use crate::{
    count::Symmetries,
    problem::{Budget, Problem, Result, Tour},
};

/// How a listed tour relates to the others.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    /// The number of the first tour of its class, unless it is that one.
    pub same_as: Option<usize>,
    pub is_symmetric: bool,
}

/// Remembers one tour of each class that it has seen.
#[derive(Default)]
pub(crate) struct Marker {
    symmetries: Option<Symmetries>,
    first_of_class: HashMap<Vec<u32>, usize>,
}

impl Marker {
    pub fn mark(&mut self, problem: &Problem, tour: &Tour, number: usize, budget: &Budget) -> Result<Marks> {
        const BYTES_PER_ENTRY: usize = 128;
        let bytes = (self.first_of_class.len() + 1) * (size_of_val(&tour.sites[..]) + BYTES_PER_ENTRY);
        budget.afford(bytes as u64, "remembering the classes of the tours")?;
        let symmetries = match &self.symmetries {
            Some(symmetries) => symmetries,
            None => self.symmetries.insert(Symmetries::of(problem, &tour.sites, budget)?),
        };
        let (class, is_symmetric) = symmetries.classify(&tour.sites);
        let same_as = match self.first_of_class.entry(class) {
            Entry::Occupied(first) => Some(*first.get()),
            Entry::Vacant(first) => {
                first.insert(number);
                None
            }
        };
        Ok(Marks { same_as, is_symmetric })
    }
}
