//! Paints one page. Our pictures have only groups, paths and text, in plain colours.

use std::collections::BTreeMap;

use pdf_writer::{
    Content, Name, Str,
    types::{LineCapStyle, LineJoinStyle},
};
use usvg::{FillRule, Group, LineCap, LineJoin, Node, Opacity, Paint, Path, Text, TextAnchor, Transform};

use super::{
    fonts::Fonts,
    glyph::{EM, trace},
};
use crate::runtime::{Result, refuse};

pub(super) struct Page {
    pub content: Content,
    /// PDF keeps opacities among the resources of a page, by name.
    pub opacities: BTreeMap<String, f32>,
}

impl Page {
    pub fn paint(root: &Group, to_paper: Transform, fonts: &mut Fonts) -> Result<Self> {
        let mut page = Self { content: Content::new(), opacities: BTreeMap::new() };
        page.content.transform(matrix(to_paper));
        page.group(root, 1.0, fonts).map(|()| page)
    }

    fn group(&mut self, group: &Group, opacity: f32, fonts: &mut Fonts) -> Result<()> {
        self.content.save_state().transform(matrix(group.transform()));
        let opacity = opacity * group.opacity().get();
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner, opacity, fonts)?,
                Node::Path(path) if path.is_visible() => self.path(path, opacity)?,
                Node::Text(text) => self.text(text, opacity, fonts)?,
                Node::Path(_) | Node::Image(_) => {}
            }
        }
        self.content.restore_state();
        Ok(())
    }

    fn path(&mut self, path: &Path, opacity: f32) -> Result<()> {
        if let Some(fill) = path.fill() {
            self.dip(fill.paint(), fill.opacity(), opacity)?;
            trace(path.data(), &mut self.content);
            match fill.rule() {
                FillRule::NonZero => self.content.fill_nonzero(),
                FillRule::EvenOdd => self.content.fill_even_odd(),
            }
            .restore_state();
        }
        if let Some(stroke) = path.stroke() {
            self.dip(stroke.paint(), stroke.opacity(), opacity)?;
            self.content
                .set_line_width(stroke.width().get())
                .set_dash_pattern(stroke.dasharray().into_iter().flatten().copied(), stroke.dashoffset())
                .set_line_cap(match stroke.linecap() {
                    LineCap::Butt => LineCapStyle::ButtCap,
                    LineCap::Round => LineCapStyle::RoundCap,
                    LineCap::Square => LineCapStyle::ProjectingSquareCap,
                })
                .set_line_join(match stroke.linejoin() {
                    LineJoin::Miter | LineJoin::MiterClip => LineJoinStyle::MiterJoin,
                    LineJoin::Round => LineJoinStyle::RoundJoin,
                    LineJoin::Bevel => LineJoinStyle::BevelJoin,
                });
            trace(path.data(), &mut self.content);
            self.content.stroke().restore_state();
        }
        Ok(())
    }

    fn text(&mut self, text: &Text, opacity: f32, fonts: &mut Fonts) -> Result<()> {
        let share_before_anchor = match text.chunks().first().map(|chunk| chunk.anchor()) {
            Some(TextAnchor::Middle) => 0.5,
            Some(TextAnchor::End) => 1.0,
            Some(TextAnchor::Start) | None => 0.0,
        };
        for (span, fill) in text.layouted().iter().filter_map(|span| Some((span, span.fill.as_ref()?))) {
            let letters = span.positioned_glyphs.iter().map(|glyph| fonts.letter(glyph)).collect::<Result<Vec<_>>>()?;
            let mut shift = -share_before_anchor * letters.iter().map(|letter| letter.excess).sum::<f32>();
            self.dip(fill.paint(), fill.opacity(), opacity)?;
            self.content.begin_text();
            for (glyph, letter) in span.positioned_glyphs.iter().zip(letters) {
                let place =
                    glyph.outline_transform().pre_scale(letter.units / EM, letter.units / EM).pre_translate(shift, 0.0);
                self.content
                    .set_font(Name(letter.font().as_bytes()), EM)
                    .set_text_matrix(matrix(place))
                    .show(Str(&[letter.code()]));
                shift += letter.excess;
            }
            self.content.end_text().restore_state();
        }
        Ok(())
    }

    /// Takes up a colour, until the state is restored.
    fn dip(&mut self, paint: &Paint, own: Opacity, of_groups: f32) -> Result<()> {
        let Paint::Color(colour) = paint else { refuse!("a PDF is made only of pictures in plain colours") };
        let [red, green, blue] = [colour.red, colour.green, colour.blue].map(|part| f32::from(part) / 255.0);
        self.content.save_state().set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue);
        let percent = (100.0 * own.get() * of_groups).round();
        if percent < 100.0 {
            let name = format!("A{percent}");
            self.content.set_parameters(Name(name.as_bytes()));
            self.opacities.insert(name, percent / 100.0);
        }
        Ok(())
    }
}

fn matrix(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> [f32; 6] {
    [sx, ky, kx, sy, tx, ty]
}
