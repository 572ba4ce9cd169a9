//! Cuts a line of a tour into numbers, cells and marks. What only joins them is dropped: spaces,
//! commas, brackets, quotes, dashes, arrows and the lines of a box.

use super::{Cell, Layout, Site, Words};
use crate::runtime::{Error, Result, plain_number, quoted, refuse, reject};

/// No step, coordinate or site is as great.
pub(crate) const NUMBER_BOUND: u32 = 1 << 30;
/// A vertex's name is looked for across this many spaces and signs.
const MOST_SEPARATORS_IN_A_NAME: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Number(u32),
    /// A chess square, or a vertex that is no small number.
    Named(Site),
    /// A hole, or a cell without a step.
    Blank,
    /// A hole, or a separator between the cells of a list.
    Dash,
    MinusOne,
    /// The label of a row or a column, or a hole.
    Letter,
}

impl Token {
    pub fn number(self) -> Option<usize> {
        if let Self::Number(number) = self { Some(number as usize) } else { None }
    }
}

/// A word that is no token.
pub(crate) enum Stray {
    /// It is no number and no cell.
    Word,
    /// It is spelled as a cell, but the problem has none such.
    Missing(Error),
}

pub(crate) enum Piece {
    Token(Token),
    /// The end of a row of a matrix, or of a cell's coordinates, within a line.
    RowEnd,
    Stray(Stray),
}

/// The pieces of a line, each with its word. A word's address tells its column.
pub(crate) fn of_line<'a>(layout: &'a Layout, line: &'a str) -> impl Iterator<Item = (&'a str, Piece)> {
    let (mut rest, mut before) = (if layout.is_board() { without_variable(line) } else { line }, ' ');
    // Semicolons part rows if something else parts the numbers, as in `[1 2; 4 3]`.
    let has_rows = line.contains(';') && line.split(';').any(|row| row.trim().contains([' ', ',']));
    let (mut follows_comma, mut ends_row, mut in_brackets) = (false, false, 0usize);
    std::iter::from_fn(move || {
        loop {
            if std::mem::take(&mut ends_row) {
                return Some((&rest[..0], Piece::RowEnd));
            }
            let first = rest.chars().next()?;
            let (length, token) = match layout.words().and_then(|words| longest_name(words, rest)) {
                Some((name, site)) => (name.len(), Some(Ok(small_number(name).unwrap_or(Token::Named(site))))),
                None => first_token(layout, before, first, rest),
            };
            let word;
            (word, rest) = rest.split_at(length);
            // Brackets around one number, as in `[07]`, are no row.
            in_brackets = if matches!(word, "[" | "{" | "(") { 0 } else { in_brackets + usize::from(token.is_some()) };
            // The coordinates of `0,0 1,2` are grouped by their commas.
            let is_last_coordinate = follows_comma && token.is_some() && !rest.trim_start().starts_with([',', '.']);
            ends_row =
                is_last_coordinate || (matches!(word, "]" | "}" | ")") && in_brackets > 1) || (has_rows && word == ";");
            follows_comma = word == "," && before.is_ascii_digit() && rest.starts_with(|c: char| c.is_ascii_digit());
            before = word.chars().next_back()?;
            if let Some(token) = token {
                return Some((word, token.map_or_else(Piece::Stray, Piece::Token)));
            }
        }
    })
}

/// A line of a program from its list on, as in `board = np.array([[1, 2],` or `vec![4, 3],`.
fn without_variable(line: &str) -> &str {
    if !line.trim_start().starts_with(char::is_alphabetic) {
        return line;
    }
    let mut lists = line.match_indices(['[', '{']).map(|(at, _)| line.split_at(at));
    lists.find(|(name, _)| name.trim_end().ends_with(['=', '!', '('])).map_or(line, |(_, list)| list)
}

/// The length of the text's first word or sign, and its token unless it is a separator. `first` is the text's first
/// character, and `before` the one before that.
fn first_token(layout: &Layout, before: char, first: char, text: &str) -> (usize, Option<Result<Token, Stray>>) {
    let run = |text: &str, is_part: fn(char) -> bool| text.find(|c| !is_part(c)).unwrap_or(text.len());
    let after = &text[first.len_utf8()..];
    let follows_a_cell = before.is_alphanumeric() || ")]}\"'".contains(before);
    let digits_after = || run(after, |c| c.is_ascii_digit());
    match first {
        '-' if !follows_a_cell && digits_after() > 0 => {
            let length = 1 + digits_after();
            (length, Some(if &text[..length] == "-1" { Ok(Token::MinusOne) } else { Err(Stray::Word) }))
        }
        '-' => {
            let length = run(text, |c| c == '-');
            let is_alone = length == 1 && !follows_a_cell && !after.starts_with(['>', '+']) && before != '+';
            (length, is_alone.then_some(Ok(Token::Dash)))
        }
        // A spreadsheet saves a whole number as `12.0`.
        '.' if follows_a_cell => {
            (1 + digits_after(), (digits_after() > run(after, |c| c == '0')).then_some(Err(Stray::Word)))
        }
        '_' if text.starts_with("___") => (run(text, |c| c == '_'), None),
        _ if is_blank(first) => (run(text, is_blank), Some(Ok(Token::Blank))),
        _ if is_separator(first) => (first.len_utf8(), None),
        _ => {
            let word = &text[..square_length(layout, text).unwrap_or_else(|| run(text, is_in_word))];
            (word.len(), Some(of_word(layout, word)))
        }
    }
}

fn is_blank(c: char) -> bool {
    matches!(c, '#' | '.' | '_' | '*' | '·')
}

fn is_separator(c: char) -> bool {
    let is_dash_arrow_or_box = matches!(c, '‐'..='―' | '←'..='⇿' | '─'..='╿' | '➔'..='➿' | '⟵'..='⟿');
    let is_bracket = matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | '"' | '\'');
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '|' | '+' | '=' | '-') || is_bracket || is_dash_arrow_or_box
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || !(c == '.' || is_separator(c))
}

/// The length of the chess square that the text begins with. It ends with its rank, since `a1b3` is two squares.
fn square_length(layout: &Layout, text: &str) -> Option<usize> {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let Layout::Board { cols, .. } = *layout else { return None };
    // One letter more than a file has may be the piece, or a typo. Still more make a word.
    let is_file = letters > 0 && letters <= cols.max(1).ilog(26) as usize + 2;
    let digits = is_file.then(|| text[letters..].bytes().take_while(u8::is_ascii_digit).count());
    digits.filter(|&digits| digits > 0).map(|digits| letters + digits)
}

fn of_word(layout: &Layout, word: &str) -> Result<Token, Stray> {
    let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(number) = word.parse().ok().filter(|&number| is_number && number < NUMBER_BOUND) {
        Ok(Token::Number(number))
    } else if square_length(layout, word).is_some() {
        let without_piece = |fault| word.strip_prefix('N').and_then(|square| named(layout, square).ok()).ok_or(fault);
        named(layout, word).or_else(without_piece).map(Token::Named).map_err(Stray::Missing)
    } else if let Some(number) = word.parse().ok().filter(|_| is_number) {
        vertex(layout, number).map(Token::Named).map_err(Stray::Missing)
    } else if layout.is_board() && ["None", "null", "NaN", "nan"].contains(&word) {
        Ok(Token::Blank)
    } else if layout.is_board() && word.len() == 1 && word.starts_with(char::is_alphabetic) {
        Ok(Token::Letter)
    } else {
        Err(Stray::Word)
    }
}

/// A name that is a number may also be a size or a step.
fn small_number(name: &str) -> Option<Token> {
    plain_number(name).filter(|&number: &u32| number < NUMBER_BOUND).map(Token::Number)
}

fn longest_name<'a>(words: &Words, text: &'a str) -> Option<(&'a str, Site)> {
    let ends = text.char_indices().filter(|&(_, c)| !is_in_word(c)).map(|(at, _)| at).chain([text.len()]);
    let names = ends.take(MOST_SEPARATORS_IN_A_NAME).filter(|&end| end > 0).map(|end| &text[..end]);
    names.filter_map(|name| Some((name, *words.sites.get(name)?))).last()
}

/// The site of a chess square or of a vertex's name.
pub(crate) fn named(layout: &Layout, name: &str) -> Result<Site> {
    match layout.words().and_then(|words| words.sites.get(name)) {
        Some(&site) => Ok(site),
        None => site_of(layout, layout.parse_cell(name).map_err(|fault| Error::Rejected(fault.to_string()))?),
    }
}

/// The site of the vertex that its file calls by this number.
pub(crate) fn vertex(layout: &Layout, number: usize) -> Result<Site> {
    match layout.words() {
        Some(_) => named(layout, &number.to_string()),
        None => site_of(layout, Cell::Vertex(number)),
    }
}

/// The site of a cell that someone else named.
pub(crate) fn site_of(layout: &Layout, cell: Cell) -> Result<Site> {
    layout.site(cell).map_or_else(|| reject!("{cell} is off the {layout}"), Ok)
}

/// The cells that some tokens name. A number is a coordinate or a vertex, or if it `is_index` a place in reading
/// order. Coordinates and places count from `base`.
pub(crate) fn sites(
    layout: &Layout,
    tokens: impl Iterator<Item = Token>,
    is_index: bool,
    base: u32,
) -> impl Iterator<Item = Result<Site>> {
    let (mut tokens, mut coordinates) = (tokens.peekable(), layout.sides());
    std::iter::from_fn(move || {
        let mut token = tokens.next()?;
        // The number of a move, as in `1. a1 2. b3`.
        if layout.is_board() && matches!(token, Token::Number(_)) {
            token = tokens.next_if(|next| matches!(next, Token::Named(_))).unwrap_or(token);
        }
        let mut site = || match token {
            Token::Named(site) => Ok(site),
            _ if is_index => match number(token)? {
                number if ((number - base) as usize) < layout.site_count() => Ok(number - base),
                number => reject!("{number} is off the {layout}"),
            },
            _ if !layout.is_board() => vertex(layout, number(token)? as usize),
            _ => {
                let mut numbers = [token].into_iter().chain(tokens.by_ref());
                for coordinate in &mut coordinates {
                    let Some(token) = numbers.next() else { refuse!("the last cell lacks a coordinate") };
                    *coordinate = (number(token)? - base) as usize;
                }
                site_of(layout, Cell::at(&coordinates)?)
            }
        };
        Some(site())
    })
}

fn number(token: Token) -> Result<u32> {
    match token {
        Token::Number(number) => Ok(number),
        Token::MinusOne => reject!("unproven: -1 only says that there is no tour"),
        _ => refuse!("the list has a letter or a sign in place of a number, and it is no matrix of this problem"),
    }
}

/// Reads the value of an option that takes several cells. They are written as in a tour, with coordinates from 0.
pub(super) fn cells(layout: &Layout, text: &str) -> Result<Vec<Cell>> {
    let token = |(word, piece)| match piece {
        Piece::RowEnd | Piece::Token(Token::Dash) => None,
        Piece::Token(token @ (Token::Number(_) | Token::Named(_))) => Some(Ok(token)),
        Piece::Stray(Stray::Missing(fault)) => Some(Err(fault)),
        Piece::Token(_) | Piece::Stray(Stray::Word) => Some(Err(layout
            .parse_cell(word)
            .err()
            .unwrap_or_else(|| Error::Input(format!("{} is off the {layout}", quoted(word)))))),
    };
    let read = || -> Result<_> {
        let tokens = of_line(layout, text).filter_map(token).collect::<Result<Vec<_>>>()?;
        sites(layout, tokens.into_iter(), false, 0).map(|site| Ok(layout.cell(site?))).collect()
    };
    // A cell that would make a tour wrong makes an option bad input.
    read().map_err(|fault| Error::Input(fault.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cells_of_an_option_are_written_as_in_a_tour() {
        let board = Layout::of_sides(&[8, 8]);
        let squares = ["a1 b3", "a1-b3", "a1, b3", "a1,b3", "Na1 Nb3", "1. Na1 2. Nb3", "A1B3", "a1\nb3"];
        for text in squares.into_iter().chain(["7,0-5,1", "7, 0 -> 5, 1", " 7,0;b3 ", "[(7, 0), (5, 1)]"]) {
            assert_eq!(cells(&board, text).unwrap(), [Cell::Square(7, 0), Cell::Square(5, 1)], "{text}");
        }
        for (text, cause) in [("a1 b", "`b` is not a cell"), ("a9", "off the"), ("7,0 5", "lacks"), ("-1,0", "`-1`")] {
            assert!(matches!(cells(&board, text), Err(Error::Input(fault)) if fault.contains(cause)), "{text}");
        }
        assert_eq!(cells(&Layout::of_vertices(9), "1,2-3").unwrap(), [1, 2, 3].map(Cell::Vertex));
    }
}
