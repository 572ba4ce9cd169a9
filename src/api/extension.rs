//! The format that the name of a file asks for.

use std::path::Path;

use super::Format;
use crate::runtime::{Result, refuse};

/// Extensions that promise a format which is never written, with what to do instead.
const FOREIGN: [(&[&str], &str); 5] = [
    (
        &[
            "png", "jpg", "jpeg", "gif", "webp", "avif", "bmp", "tif", "tiff", "ps", "eps", "svgz", "html", "htm",
            "mp4", "webm",
        ],
        "pictures are SVG or PDF, so name a file that ends in .svg or .pdf",
    ),
    (&["pgn", "fen", "epd"], "--format chess lists the squares, so use that with a file that ends in .txt"),
    (&["xls", "xlsx", "ods", "tsv"], "spreadsheets open CSV, so name a file that ends in .csv"),
    (
        &["xml", "yaml", "yml", "dot", "gv", "tex", "doc", "docx", "odt", "rtf"],
        "name a file that ends in .txt, .csv, .json or .svg",
    ),
    (&["gz", "bz2", "xz", "zst", "zip"], "pipe the output into a program that compresses it"),
];

impl Format {
    /// The format that a file's extension implies, if it implies one: CSV, JSON, a model or a picture.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) for an extension such as `.png`, whose format is never written.
    pub fn of_file(path: impl AsRef<Path>) -> Result<Option<Self>> {
        let extension = extension(path.as_ref());
        if let Some((_, advice)) = FOREIGN.iter().find(|(extensions, _)| extensions.contains(&extension.as_str())) {
            refuse!("knightsat writes no .{extension} files: {advice}");
        }
        Ok(match extension.as_str() {
            "csv" => Some(Self::Csv),
            "json" | "jsonl" => Some(Self::Json),
            "toml" => Some(Self::Model),
            "pdf" => Some(Self::Pdf),
            "svg" => Some(Self::Svg),
            _ => None,
        })
    }
}

/// A file's extension in lower case, or nothing.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
