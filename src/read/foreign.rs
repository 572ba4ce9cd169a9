//! Names the formats that people have and that are not read, so that no reader tries to make sense of them.

use crate::runtime::{Result, refuse};

const UNPACK: &str = "unpack it first";
const EXPORT: &str = "export it as CSV";
const TYPE: &str = "type the problem as text";
const CONVERT: &str = "convert it to GraphML, DOT or an edge list";

/// The bytes that a file begins with, what it is then, and what to do about it.
const MAGIC_NUMBERS: [(&[u8], &str, &str); 10] = [
    (b"\x1f\x8b", "a gzip archive", UNPACK),
    (b"BZh91AY&", "a bzip2 archive", UNPACK),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK),
    (b"PK\x03\x04", "a zip archive, or a spreadsheet such as xlsx", "unpack it, or export it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document such as xls", EXPORT),
    (b"\x93NUMPY", "a NumPy array", EXPORT),
    (b"%PDF-", "a PDF", TYPE),
    (b"\x89PNG", "a PNG picture", TYPE),
    (b"\xff\xd8\xff", "a JPEG picture", TYPE),
];
pub(super) const LONGEST_MAGIC_NUMBER: u64 = 8;

/// How one of a file's first lines begins, in lower case and without spaces, and the format that this shows.
const SIGNATURES: [(&str, &str); 11] = [
    ("graph[", "GML"),
    ("creator\"", "GML"),
    ("*vertices", "Pajek"),
    ("*network", "Pajek"),
    ("%%matrixmarketmatrixarray", "Matrix Market's dense format"),
    ("nodedef>", "GDF"),
    ("leda.graph", "LEDA"),
    ("@nodes", "LEMON"),
    ("dln=", "UCINET DL"),
    ("(tlp", "Tulip"),
    ("%bip", "KONECT's bipartite format"),
];

pub(super) fn refuse_bytes(beginning: &[u8]) -> Result<()> {
    match MAGIC_NUMBERS.iter().find(|(magic, ..)| beginning.starts_with(magic)) {
        Some((_, format, advice)) => refuse!("this is {format}, which is not read: {advice}"),
        None => Ok(()),
    }
}

/// For a text that has the signature of no format that is read.
pub(super) fn refuse_text(text: &str) -> Result<()> {
    let lines = text.trim_start().split_inclusive('\n').take(10);
    let squeezed: Vec<String> = lines
        .map(|line| line.chars().take(80).filter(|c| !c.is_whitespace()).collect::<String>().to_lowercase())
        .collect();
    let begins = |signature: &str| squeezed.iter().any(|line| line.starts_with(signature));
    let format = match SIGNATURES.iter().find(|(signature, _)| begins(signature)) {
        Some((_, format)) => format,
        None if squeezed.windows(2).any(|lines| lines == ["graph", "["]) => "GML",
        None if begins("<") && text.contains("<gexf") => "GEXF",
        None if begins("<?xml") => "XML other than GraphML",
        None => return Ok(()),
    };
    refuse!("this is {format}, which is not read: {CONVERT}")
}
