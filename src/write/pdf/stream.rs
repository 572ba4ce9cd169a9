//! The drawing of a page or a glyph, as an object of the file.

use miniz_oxide::deflate::{CompressionLevel, compress_to_vec_zlib};
use pdf_writer::{Content, Filter, Pdf, Ref};

pub(super) fn write(pdf: &mut Pdf, id: Ref, content: Content) {
    let deflated = compress_to_vec_zlib(&content.finish(), CompressionLevel::DefaultLevel as u8);
    pdf.stream(id, &deflated).filter(Filter::FlateDecode);
}
