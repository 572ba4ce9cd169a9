//! How much room a text takes. The viewer chooses the font, so these are the widths of a broad one, DejaVu Sans.

/// A generous guess at the width of a bold text, in sizes of its font.
pub(crate) fn width(text: &str) -> f32 {
    text.chars().map(letter_width).sum()
}

fn letter_width(letter: char) -> f32 {
    match letter {
        '\u{300}'..='\u{36f}' => 0.0,
        ' ' | 'i' | 'j' | 'l' | 'I' | 'J' | '.' | ',' | '\'' | '|' | '/' => 0.38,
        'f' | 'r' | 't' | '-' | ':' | ';' | '!' | '(' | ')' | '[' | ']' => 0.48,
        'c' | 's' | 'z' => 0.6,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.1,
        'A'..='Z' | '#' | '&' | '+' | '<'..='>' | '^' | '~' => 0.85,
        'Ж' | 'Ш' | 'Щ' | 'Ю' | 'Æ' | 'Œ' | 'Љ' | 'Њ' | '\u{1f000}'..='\u{1ffff}' => 1.33,
        'ж' | 'м' | 'ф' | 'ш' | 'щ' | 'ы' | 'ю' | 'æ' | 'œ' | 'М' | 'Ф' | 'Ы' => 1.1,
        _ if letter.is_ascii() || letter.is_lowercase() => 0.72,
        _ if letter.is_uppercase() => 0.92,
        _ if is_ideographic(letter) => 1.0,
        _ => 1.1,
    }
}

/// Whether it is of Chinese or Japanese, which are written without spaces and may be broken anywhere.
pub(crate) fn is_ideographic(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}
