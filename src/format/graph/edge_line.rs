//! Cuts one line of an edge list into its fields.

use std::borrow::Cow;

/// A line is cut at the first of these that it has. Without any, it is cut at spaces, or else at `-`.
const SEPARATORS: [&str; 8] = ["-->", "->", "→", "--", " - ", "\t", ",", ";"];

pub(super) fn has_arrow(line: &str) -> bool {
    line.contains(['>', '→'])
        && content(line).split('"').step_by(2).any(|part| part.contains("->") || part.contains('→'))
}

/// A line without its comment, the attributes that networkx adds, and brackets around it.
fn content(line: &str) -> &str {
    let line = line.trim();
    if line.starts_with(['#', '%']) || line.starts_with("//") {
        return "";
    }
    let end = [" #", "\t#", " {"]
        .into_iter()
        .filter_map(|mark| line.find(mark))
        .filter(|&at| !line[at..].contains('"'))
        .min();
    let line = line[..end.unwrap_or(line.len())].trim_end_matches([',', ';', ' ', '\t']);
    match line.starts_with(['(', '[', ']']) {
        true => line.trim_matches(['(', ')', '[', ']']),
        false => line,
    }
}

/// An edge has up to three fields, so the first four are enough to judge a line by.
/// A field may be in quotes, as in CSV.
pub(super) fn fields(line: &str) -> Vec<Cow<'_, str>> {
    let (mut rest, mut fields) = (content(line), Vec::new());
    let is_outside_quotes = |separator: &&str| rest.split('"').step_by(2).any(|part| part.contains(separator));
    let is_spaced = rest.bytes().all(|byte| byte.is_ascii_digit() || b" \t.".contains(&byte));
    let separator = SEPARATORS.into_iter().filter(|_| !is_spaced).find(is_outside_quotes);
    let separator = separator.or(Some("-").filter(|_| !rest.contains([' ', '\t'])));
    while !rest.is_empty() && fields.len() < 4 {
        let mut is_quoted = false;
        let is_end = |&(at, c): &(usize, char)| {
            is_quoted ^= c == '"';
            !is_quoted && separator.map_or(c.is_whitespace(), |separator| rest[at..].starts_with(separator))
        };
        let (field, after) = rest.split_at(rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at));
        rest = separator.and_then(|separator| after.strip_prefix(separator)).unwrap_or(after).trim_start();
        let field = field.trim_end();
        let inside = |quote| field.strip_prefix(quote)?.strip_suffix(quote);
        fields.push(match inside('"').or_else(|| inside('\'')) {
            Some(name) if name.contains('"') => name.replace("\"\"", "\"").into(),
            name => name.unwrap_or(field).into(),
        });
    }
    fields
}
