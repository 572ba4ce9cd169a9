//! Weights that show that no tour exists. `check::weights` has the argument.

use crate::problem::Site;

/// The weights are 32 bits wide, so no sum of them can overflow 128 bits.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Weights {
    /// The cells that are not listed weigh 0.
    pub cells: Vec<(Site, i32)>,
    pub groups: Vec<Group>,
}

/// Cells that a tour must enter and leave, and what each move across their border is worth.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    pub weight: u32,
    pub sites: Vec<Site>,
}
