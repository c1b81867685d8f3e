//! Splits RON into its parts, one level at a time.
//!
//! The `ron` crate checks the whole text, once, and reads single values. It could split too, but
//! would check everything again at each level, which takes four times as long.

use ron::error::SpannedResult;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::MAX_NESTING;
use super::tokens::tokens;

/// The text of one value. It is a slice of the whole text, which is how errors know their line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Part<'t> {
    pub text: &'t str,
    /// Only valid RON has parts of its own.
    is_valid: bool,
}

/// A key as it was written, and its value.
pub(super) type Field<'t> = (String, Part<'t>);

/// A value that ends in brackets, such as `Name(key: value)`.
struct Bracketed<'t> {
    name: Option<&'t str>,
    opening: &'t str,
    /// What the commas separate: each value, with the text before its colon if it has one.
    items: Vec<(Option<&'t str>, Part<'t>)>,
}

impl<'t> Part<'t> {
    /// The value in a file, without the attributes, spaces and comments round it.
    pub fn of_file(text: &'t str) -> SpannedResult<Self> {
        parse::<IgnoredAny>(text)?;
        let mut tokens = tokens(text).peekable();
        while tokens.next_if(|token| token.starts_with('#')).is_some() {
            tokens.find(|&token| token == "]");
        }
        let first = tokens.next().unwrap_or(text);
        Ok(Self { text: span(text, first, tokens.last().unwrap_or(first)), is_valid: true })
    }

    /// A value as someone typed it, which need not be RON: a name may have spaces.
    pub fn typed(text: &'t str) -> Self {
        Self { text, is_valid: parse::<IgnoredAny>(text).is_ok() }
    }

    /// The value itself.
    pub fn parse<T: DeserializeOwned>(self) -> Option<T> {
        parse(self.text).ok()
    }

    /// A name, with or without quotes.
    pub fn word(self) -> String {
        unquoted(self.text)
    }

    /// The items of `[a, b]`.
    pub fn items(self) -> Option<Vec<Self>> {
        let list = self.bracketed().filter(|it| it.opening == "[")?;
        Some(list.items.into_iter().map(|(_, item)| item).collect())
    }

    /// The keys and values of `(key: value)` or `{"key": value}`.
    pub fn fields(self) -> Option<Vec<Field<'t>>> {
        let Bracketed { name, opening, items } = self.bracketed()?;
        let key = |key: &str| match opening {
            "(" => Some(key.strip_prefix("r#").unwrap_or(key).to_owned()),
            _ => parse(key).ok(),
        };
        if opening == "[" || name.is_some() && items.is_empty() {
            return None;
        }
        items.into_iter().map(|(name, value)| Some((key(name?)?, value))).collect()
    }

    /// The content of an optional value, which need not be wrapped in `Some`.
    pub fn optional(self) -> Option<Self> {
        let content = || self.bracketed().filter(|some| some.opening == "(")?.items.pop();
        match tokens(self.text).next() {
            Some("None") if self.is_valid => None,
            Some("Some") if let Some((None, content)) = content() => Some(content),
            _ => (!self.text.eq_ignore_ascii_case("none")).then_some(self),
        }
    }

    fn bracketed(self) -> Option<Bracketed<'t>> {
        let is_opening = |token: &str| matches!(token, "(" | "[" | "{");
        let mut tokens = tokens(self.text).peekable();
        let name = tokens.next_if(|token| !is_opening(token));
        let opening = tokens.next().filter(|token| self.is_valid && is_opening(token))?;
        let (mut items, mut key, mut ends, mut depth) = (Vec::new(), None, None, 0);
        for token in tokens {
            let mut finish = || ends.take().map(|(first, last)| span(self.text, first, last));
            match token {
                ":" if depth == 0 => key = finish(),
                "," | ")" | "]" | "}" if depth == 0 => {
                    items.extend(finish().map(|text| (key.take(), Self { text, ..self })));
                }
                _ => {
                    depth += i32::from(is_opening(token));
                    depth -= i32::from(matches!(token, ")" | "]" | "}"));
                    ends = Some((ends.map_or(token, |(first, _)| first), token));
                }
            }
        }
        Some(Bracketed { name, opening, items })
    }
}

/// What a string says, or else the text itself.
pub(super) fn unquoted(text: &str) -> String {
    parse(text).unwrap_or_else(|_| text.to_owned())
}

/// How many bytes into `whole` its slice `part` starts.
pub(super) fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The text from one slice of `whole` to another, both included.
fn span<'t>(whole: &'t str, first: &str, last: &str) -> &'t str {
    &whole[offset(whole, first)..offset(whole, last) + last.len()]
}

fn parse<T: DeserializeOwned>(text: &str) -> SpannedResult<T> {
    // The parser counts each bracket twice.
    ron::Options::default().with_recursion_limit(2 * MAX_NESTING).from_str(text)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;
    use rand_pcg::Pcg64Mcg;
    use ron::value::RawValue;

    use super::*;

    const GAPS: &[&str] =
        &["", "", " ", "\n\t", "\u{200E}\u{85}", "// ,\"(\n", "/* ] /* ' */ */", "/*/*/**/*/*/"];
    #[rustfmt::skip]
    const LEAVES: &[&str] = &[
        "1", "-2.5e3", "é", "r#a-b", "None", "()", r#""a, \"b\\""#, r#""// /* ]é""#, r#"r"\""#,
        r###"r##"a"#,"##"###, r#"b"),""#, r##"br#"","#"##, "','", "'''", r"'\''", "'\"'", "b'['",
    ];

    /// Any RON value, full of what only looks like punctuation.
    fn value(random: &mut Pcg64Mcg, depth: u32) -> String {
        if depth == 0 {
            return (*LEAVES.choose(random).unwrap()).to_owned();
        }
        let forms = [("[", "", "]"), ("(", "", ")"), ("Name (", "a:", ")"), ("{", "\":\" :", "}")];
        let (opening, key, closing) = *forms.choose(random).unwrap();
        let items: Vec<_> = (0..random.random_range(1..4))
            .map(|_| {
                let [before, after] = [(); 2].map(|()| GAPS.choose(random).unwrap());
                let depth = random.random_range(0..depth);
                format!("{key}{before}{}{after}", value(random, depth))
            })
            .collect();
        format!("{opening}{}{}{closing}", items.join(","), ["", ","].choose(random).unwrap())
    }

    #[test]
    fn a_list_is_split_where_the_ron_crate_splits_it() {
        let mut random = Pcg64Mcg::new(1);
        for round in 0..3000 {
            let [first, second] = [round % 4, 1].map(|depth| value(&mut random, depth));
            let gap = GAPS.choose(&mut random).unwrap();
            let text = format!("#![enable(implicit_some)]{gap}[{first}{gap},{gap}{second}]{gap}");
            let expected: Vec<&RawValue> = ron::from_str(&text).expect(&text);
            let expected: Vec<_> = expected.iter().map(|raw| raw.trim().get_ron()).collect();
            let items = Part::of_file(&text).unwrap().items().unwrap();
            assert_eq!(items.iter().map(|it| it.text).collect::<Vec<_>>(), expected, "{text}");
        }
    }

    #[test]
    fn keys_are_read_from_groups_and_tables_and_from_nothing_else() {
        let keys = |text| {
            let fields = Part::typed(text).fields()?;
            Some(fields.into_iter().map(|(key, _)| key).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(keys("Name(a: (b: 1), r#c-d /* : */ : 2,)").unwrap(), "a c-d");
        assert_eq!(keys(r#"{"a\x62": 1, r"c": {"d": 2}}"#).unwrap(), "ab c");
        assert_eq!(["()", "( )", "{}"].map(keys), [(); 3].map(|()| Some(String::new())));
        for text in ["(1, 2)", "[]", "{a: 1}", "Name()", "Some((a: 1))", "(a: 1", "(a: 1 b: 2)"] {
            assert_eq!(keys(text), None, "{text}");
        }
    }
}
