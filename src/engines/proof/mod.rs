//! Proofs that no tour exists, or none that is better, for outside checkers too.

pub(crate) mod drat;
pub(crate) mod folder;
pub(crate) mod pb;
