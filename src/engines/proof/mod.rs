//! Proofs that no tour exists, for outside checkers too.

pub(crate) mod drat;
pub(crate) mod folder;
pub(crate) mod pb;
