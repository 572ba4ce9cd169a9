//! Turns a picture into PDF.
//!
//! usvg reads our own SVG and sets its text, and pdf-writer writes the file. So each picture is drawn by one piece of
//! code, whatever its format.

#[cfg(feature = "pdf")]
mod document;
#[cfg(feature = "pdf")]
mod fonts;
#[cfg(feature = "pdf")]
mod glyph;
#[cfg(feature = "pdf")]
mod page;
#[cfg(feature = "pdf")]
mod stream;

use crate::runtime::Result;

pub(super) const LEFT_OUT: &str = "this build leaves out the feature `pdf`: write SVG";

/// Turns a picture or a worksheet that this library wrote as SVG into PDF, with a page for each of its pages.
/// It holds the shapes of all its letters, and the machine needs no fonts for European scripts or Chinese.
///
/// # Errors
///
/// [`Error::Input`](crate::Error::Input) for a letter that no font has, for a text that is no SVG, and without the
/// feature `pdf`.
pub fn to_pdf(svg: &str) -> Result<Vec<u8>> {
    #[cfg(feature = "pdf")]
    return document::convert(svg);
    #[cfg(not(feature = "pdf"))]
    {
        _ = svg;
        Err(crate::runtime::Error::Input(LEFT_OUT.into()))
    }
}
