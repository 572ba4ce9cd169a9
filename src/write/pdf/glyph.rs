//! The shape of one letter.

use itertools::iproduct;
use pdf_writer::Content;
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use usvg::{
    Rect, Transform,
    tiny_skia_path::{Path, PathBuilder, PathSegment, Point},
};

/// The size of a font, in the units of its glyphs.
pub(super) const EM: f32 = 1000.0;
/// Unifont's glyphs have this many pixels a side, of which two lie below the baseline.
const PIXELS: usize = 16;

pub(super) struct Glyph {
    /// A space has none.
    pub outline: Option<Path>,
    pub width: f32,
}

impl Glyph {
    pub fn of_font(face: &Face, id: GlyphId) -> Self {
        let (mut pen, scale) = (Pen(PathBuilder::new()), EM / f32::from(face.units_per_em()));
        face.outline_glyph(id, &mut pen);
        let outline = pen.0.finish().and_then(|outline| outline.transform(Transform::from_scale(scale, scale)));
        Self { outline, width: f32::from(face.glyph_hor_advance(id).unwrap_or(0)) * scale }
    }

    /// The last resort for Chinese, Japanese and Korean, whose letters stand alone in a square: GNU Unifont's pixels.
    pub fn of_pixels(letter: char) -> Option<Self> {
        let is_square = matches!(letter, '\u{2e80}'..='\u{d7a3}' | '\u{f900}'..='\u{faff}' | '\u{fe30}'..='\u{fe4f}' | '\u{ff01}'..='\u{ff60}');
        let pixels = unifont::get_glyph(letter).filter(|pixels| is_square && pixels.is_fullwidth())?;
        let (mut outline, side) = (PathBuilder::new(), EM / PIXELS as f32);
        for (x, y) in iproduct!(0..PIXELS, 0..PIXELS).filter(|&(x, y)| pixels.get_pixel(x, y)) {
            outline.push_rect(Rect::from_xywh(x as f32 * side, EM - (y + 3) as f32 * side, side, side)?);
        }
        Some(Self { outline: outline.finish(), width: EM })
    }

    /// The procedure that draws it in a Type 3 font.
    pub fn procedure(&self) -> Content {
        let mut content = Content::new();
        let bounds = self.outline.as_ref().map(Path::bounds);
        let [left, low, right, high] = bounds.map_or([0.0; 4], |at| [at.left(), at.top(), at.right(), at.bottom()]);
        content.start_shape_glyph(self.width, left, low, right, high);
        if let Some(outline) = &self.outline {
            trace(outline, &mut content);
            content.fill_nonzero();
        }
        content
    }
}

/// Adds a path to a content. PDF has no quadratic curves, so they are raised to cubic ones.
pub(super) fn trace(path: &Path, content: &mut Content) {
    let mut pen = Point::zero();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => content.move_to(to.x, to.y),
            PathSegment::LineTo(to) => content.line_to(to.x, to.y),
            PathSegment::QuadTo(via, to) => {
                let [a, b] =
                    [pen, to].map(|end| Point::from_xy((end.x + 2.0 * via.x) / 3.0, (end.y + 2.0 * via.y) / 3.0));
                content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y)
            }
            PathSegment::CubicTo(a, b, to) => content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => content.close_path(),
        };
        if let PathSegment::MoveTo(to)
        | PathSegment::LineTo(to)
        | PathSegment::QuadTo(_, to)
        | PathSegment::CubicTo(.., to) = segment
        {
            pen = to;
        }
    }
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
