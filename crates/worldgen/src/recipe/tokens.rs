//! The words, literals and punctuation of RON, without its spaces and comments.

/// The tokens of `text`, each a slice of it. They mean nothing unless it is valid RON.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_ascii_start().trim_start_matches(is_space);
            let (length, is_comment) = match rest.as_bytes() {
                [] => return None,
                [b'/', b'/', ..] => (rest.find('\n').unwrap_or(rest.len()), true),
                [b'/', b'*', ..] => (block_comment(rest.as_bytes()), true),
                [b'\'', b'\'', b'\'', ..] => (3, false),
                [b'"' | b'\'', ..] => (quoted(rest.as_bytes()), false),
                [first, ..] if ends_a_word(char::from(*first)) => (1, false),
                _ => (word(rest), false),
            };
            let token;
            (token, rest) = rest.split_at(length);
            if !is_comment {
                return Some(token);
            }
        }
    })
}

fn is_space(letter: char) -> bool {
    // RON also skips the two marks of writing direction.
    letter.is_whitespace() || matches!(letter, '\u{200E}' | '\u{200F}')
}

fn ends_a_word(letter: char) -> bool {
    matches!(letter, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '/' | '"' | '\'')
}

/// The length of the name, number or raw string that `text` starts with.
fn word(text: &str) -> usize {
    let length = text.find(|it| ends_a_word(it) || is_space(it)).unwrap_or(text.len());
    let (word, rest) = text.split_at(length);
    let prefix = word.trim_end_matches('#');
    let Some(content) = rest.strip_prefix('"').filter(|_| matches!(prefix, "r" | "br")) else {
        return length;
    };
    let closing = format!("\"{}", &word[prefix.len()..]);
    content.find(&closing).map_or(text.len(), |end| length + 1 + end + closing.len())
}

/// The length of the string or character that `text` starts with.
fn quoted(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = text.get(at) {
        at += if byte == b'\\' { 2 } else { 1 };
        if byte == text[0] {
            break;
        }
    }
    at.min(text.len())
}

/// The length of the comment that `text` starts with, which may hold others.
fn block_comment(text: &[u8]) -> usize {
    let (mut at, mut open) = (2, 1);
    while open > 0 && at < text.len() {
        (at, open) = match text[at..] {
            [b'/', b'*', ..] => (at + 2, open + 1),
            [b'*', b'/', ..] => (at + 2, open - 1),
            _ => (at + 1, open),
        };
    }
    at
}
