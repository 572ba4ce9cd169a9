//! The pages of a picture, and the file that holds them.

use itertools::Itertools;
use pdf_writer::{Name, Pdf, Rect, Ref, TextStr, writers::ExtGraphicsState};
use usvg::{Transform, Tree, roxmltree};

use super::{fonts::Fonts, page::Page, stream};
use crate::runtime::{Error, Result};

/// A pixel is 1/96 of an inch, and a point 1/72.
const POINTS_PER_PIXEL: f32 = 0.75;
/// Some viewers refuse a page that is longer than 200 inches.
const LONGEST_PAGE: f32 = 14_400.0;

pub(super) fn convert(svg: &str) -> Result<Vec<u8>> {
    let (title, pages) = cut(svg)?;
    let (mut pdf, mut fonts, mut next) = (Pdf::new(), Fonts::new(), Ref::new(1));
    let [catalog, tree, font_list, information] = [(); 4].map(|()| next.bump());
    let mut kids = Vec::new();
    // Text takes usvg far more memory than the SVG does, so it sees one page at a time.
    for (index, parts) in pages.iter().enumerate() {
        let picture = Tree::from_str(&parts.concat(), &fonts.options()).map_err(no_svg)?;
        fonts.adopt(picture.fontdb());
        let (width, height) = (picture.size().width(), picture.size().height() / pages.len() as f32);
        let scale = POINTS_PER_PIXEL.min(LONGEST_PAGE / width.max(height));
        let to_paper = Transform::from_row(scale, 0.0, 0.0, -scale, 0.0, (index + 1) as f32 * height * scale);
        let Page { content, opacities } = Page::paint(picture.root(), to_paper, &mut fonts)?;

        let [id, body] = [(); 2].map(|()| next.bump());
        stream::write(&mut pdf, body, content);
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width * scale, height * scale)).contents(body);
        let mut resources = page.resources();
        resources.pair(Name(b"Font"), font_list);
        let mut states = resources.ext_g_states();
        for (name, opacity) in &opacities {
            let mut state = states.insert(Name(name.as_bytes())).start::<ExtGraphicsState>();
            state.stroking_alpha(*opacity).non_stroking_alpha(*opacity);
        }
        kids.push(id);
    }
    fonts.write(&mut pdf, font_list, &mut next);
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(information).title(TextStr(&title)).creator(TextStr("knightsat"));
    Ok(pdf.finish())
}

/// The title, and for each page the parts of the text that make an SVG with only that page in it.
fn cut(svg: &str) -> Result<(String, Vec<[&str; 3]>)> {
    let document = roxmltree::Document::parse(svg).map_err(no_svg)?;
    let parts = document.root_element().children();
    let title = parts.clone().find(|part| part.has_tag_name("title")).and_then(|title| title.text());
    let pages = parts.filter(|part| part.attribute("class") == Some("page")).map(|page| page.range()).collect_vec();
    let pages = match pages.first().zip(pages.last()) {
        Some((first, last)) => {
            pages.iter().map(|page| [&svg[..first.start], &svg[page.clone()], &svg[last.end..]]).collect()
        }
        None => vec![[svg, "", ""]],
    };
    Ok((title.unwrap_or_default().trim().into(), pages))
}

fn no_svg(fault: impl std::fmt::Display) -> Error {
    Error::Input(format!("the picture is not SVG: {fault}"))
}
