//! Turns a picture into PDF.

use crate::runtime::{Result, refuse};

pub(super) const LEFT_OUT: &str = "this build leaves out the feature `pdf`: write SVG";

/// Turns a picture or a worksheet that this library wrote as SVG into PDF, with a page for each of its pages.
///
/// # Errors
///
/// [`Error::Input`](crate::Error::Input) without the feature `pdf`.
pub fn to_pdf(_svg: &str) -> Result<Vec<u8>> {
    refuse!("{LEFT_OUT}")
}
