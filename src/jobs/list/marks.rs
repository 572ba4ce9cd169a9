//! Marks the listed tours that are images of each other.

use std::collections::HashMap;

use crate::{
    answer::Marks,
    constraints::Symmetries,
    problem::Site,
    runtime::{Budget, Result},
};

/// Remembers one tour of each class that it has seen.
pub(super) struct Marker {
    symmetries: Symmetries,
    first_of_class: HashMap<Vec<u32>, usize>,
    tours: usize,
}

impl Marker {
    pub fn new(symmetries: Symmetries) -> Self {
        Self { symmetries, first_of_class: HashMap::new(), tours: 0 }
    }

    /// The marks of the next tour of the list.
    pub fn mark(&mut self, tour: &[Site], budget: &Budget) -> Result<Marks> {
        const BYTES_PER_ENTRY: usize = 128;
        let bytes = (self.first_of_class.len() + 1) * (size_of_val(tour) + BYTES_PER_ENTRY);
        budget.afford(bytes as u64, "remembering the classes of the tours")?;
        self.tours += 1;
        let (class, is_symmetric) = self.symmetries.classify(tour);
        let first = *self.first_of_class.entry(class).or_insert(self.tours);
        Ok(Marks { same_as: Some(first).filter(|&first| first != self.tours), is_symmetric })
    }
}
