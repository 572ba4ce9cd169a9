//! The letters that a PDF uses, as Type 3 fonts. Those hold plain outlines, so any kind of font can give them, and they
//! say which letter each is, so that the text can be searched and copied.
//!
//! A letter comes from DejaVu Sans, which is built in, or else from a font of the machine, or else from Unifont.

use std::{collections::HashMap, sync::Arc};

use itertools::Itertools;
use pdf_writer::{
    Finish, Name, Pdf, Rect, Ref, Str,
    types::{SystemInfo, UnicodeCmap},
};
use ttf_parser::{Face, GlyphId};
use usvg::{
    FontResolver, ImageHrefResolver, Options,
    fontdb::{Database, ID, Source},
    layout::PositionedGlyph,
};

use super::{
    glyph::{EM, Glyph},
    stream,
};
use crate::runtime::{Result, quoted, refuse};

/// A letter's code in a Type 3 font is one byte.
const LETTERS_PER_FONT: usize = 256;
/// What a font shows for a letter that it lacks.
const MISSING: GlyphId = GlyphId(0);

pub(super) struct Fonts {
    database: Arc<Database>,
    /// The plain and the bold face of the font that is built in.
    own: [ID; 2],
    letters: HashMap<(ID, GlyphId, String), Letter>,
    glyphs: Vec<(Glyph, String)>,
}

#[derive(Clone, Copy)]
pub(super) struct Letter {
    index: usize,
    /// The size of the font that it was set in, in that font's units.
    pub units: f32,
    /// How much wider it is than the missing glyph for which room was left.
    pub excess: f32,
}

impl Letter {
    pub fn font(self) -> String {
        font_name(self.index / LETTERS_PER_FONT)
    }

    pub fn code(self) -> u8 {
        (self.index % LETTERS_PER_FONT) as u8
    }
}

fn font_name(number: usize) -> String {
    format!("F{number}")
}

impl Fonts {
    pub fn new() -> Self {
        let mut database = Database::new();
        let own = [dejavu::sans::regular(), dejavu::sans::bold()]
            .map(|font| database.load_font_source(Source::Binary(Arc::new(font)))[0]);
        Self { database: database.into(), own, letters: HashMap::new(), glyphs: Vec::new() }
    }

    /// The machine's fonts are read only when a letter is missing. No picture is read from another file.
    pub fn options(&self) -> Options<'static> {
        let (own, fallback) = (self.own, FontResolver::default_fallback_selector());
        let font_resolver = FontResolver {
            select_font: Box::new(move |font, _| Some(own[usize::from(font.weight() > 500)])),
            select_fallback: Box::new(move |letter, tried, database| {
                if database.len() == own.len() {
                    Arc::make_mut(database).load_system_fonts();
                }
                fallback(letter, tried, database)
            }),
        };
        let image_href_resolver =
            ImageHrefResolver { resolve_data: Box::new(|_, _, _| None), resolve_string: Box::new(|_, _| None) };
        Options { fontdb: self.database.clone(), font_resolver, image_href_resolver, ..Options::default() }
    }

    /// Goes on with the fonts that setting a page has loaded.
    pub fn adopt(&mut self, database: &Arc<Database>) {
        self.database = database.clone();
    }

    /// Fails rather than leave a letter out, or show a box for it.
    pub fn letter(&mut self, set: &PositionedGlyph) -> Result<Letter> {
        let key = (set.font, set.id, set.text.clone());
        if let Some(&letter) = self.letters.get(&key) {
            return Ok(letter);
        }
        let drawn = self.database.with_face_data(set.font, |data, index| {
            let face = Face::parse(data, index).ok()?;
            let own = Glyph::of_font(&face, set.id);
            let room = own.width;
            // A character that is never seen, such as a soft hyphen, is set as a space of no width.
            let is_blank = room == 0.0 || set.text.trim().is_empty() || face.glyph_index(' ') == Some(set.id);
            // A font of coloured emoji has pictures in place of outlines.
            let is_drawn = set.id != MISSING && (own.outline.is_some() || is_blank);
            let glyph = if is_drawn { own } else { Glyph::of_pixels(set.text.chars().exactly_one().ok()?)? };
            Some((f32::from(face.units_per_em()), glyph.width - room, glyph))
        });
        let Some((units, excess, glyph)) = drawn.flatten() else {
            refuse!("no font on this machine has an outline for {}: install one, or write SVG", quoted(&set.text))
        };
        // A Type 3 font does not state its size, so programs that copy text take its first glyph to be half of that.
        if self.glyphs.len().is_multiple_of(LETTERS_PER_FONT) {
            self.glyphs.push((Glyph { outline: None, width: EM / 2.0 }, String::new()));
        }
        let letter = Letter { index: self.glyphs.len(), units, excess };
        self.glyphs.push((glyph, set.text.clone()));
        self.letters.insert(key, letter);
        Ok(letter)
    }

    /// Writes the fonts, and as the object `list` the dictionary of their names.
    pub fn write(self, pdf: &mut Pdf, list: Ref, next: &mut Ref) {
        let fonts = self.glyphs.chunks(LETTERS_PER_FONT).map(|glyphs| write_font(glyphs, pdf, next)).collect_vec();
        let mut list = pdf.indirect(list).dict();
        for (number, font) in fonts.into_iter().enumerate() {
            list.pair(Name(font_name(number).as_bytes()), font);
        }
    }
}

fn write_font(glyphs: &[(Glyph, String)], pdf: &mut Pdf, next: &mut Ref) -> Ref {
    let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
    let (mut letters, mut procedures) = (UnicodeCmap::<u8>::new(Name(b"Letters"), system), Vec::new());
    for ((glyph, text), code) in glyphs.iter().zip(0..=u8::MAX) {
        let id = next.bump();
        stream::write(pdf, id, glyph.procedure());
        procedures.push((format!("g{code}"), id));
        if !text.is_empty() {
            letters.pair_with_multiple(code, text.chars());
        }
    }
    let [id, to_unicode] = [(); 2].map(|()| next.bump());
    pdf.cmap(to_unicode, &letters.finish());
    let names = || procedures.iter().map(|(name, _)| Name(name.as_bytes()));
    let mut font = pdf.type3_font(id);
    font.bbox(Rect::new(-EM, -EM, 2.0 * EM, 2.0 * EM))
        .matrix([1.0 / EM, 0.0, 0.0, 1.0 / EM, 0.0, 0.0])
        .to_unicode(to_unicode);
    font.first_char(0).last_char((glyphs.len() - 1) as u8).widths(glyphs.iter().map(|(glyph, _)| glyph.width));
    font.char_procs().pairs(names().zip(procedures.iter().map(|&(_, id)| id)));
    font.encoding_custom().differences().consecutive(0, names());
    font.finish();
    id
}
