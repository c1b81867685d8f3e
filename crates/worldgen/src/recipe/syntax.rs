//! Splits RON into its parts, one level at a time.
//!
//! `ron::Value` would not do: it forgets the order of keys, bare names and where each value stood.

use std::fmt;

use ron::error::SpannedResult;
use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::limits::MAX_NESTING;

/// No sound value has this many parts, so the rest need not be kept to find a fault.
const KEPT_PARTS: usize = 1024;

/// The text of one value. It is a slice of the whole text, which is how errors know their line.
///
/// It need not be RON: a name that is typed after `--set` may have spaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Part<'t>(pub &'t str);

/// A key as it was written, and its value.
pub(super) type Field<'t> = (String, Part<'t>);

impl<'t> Part<'t> {
    /// The value in a file, from where its attributes and first comments end.
    pub fn of_file(text: &'t str) -> SpannedResult<Self> {
        Ok(Self(ron::Deserializer::from_str(text)?.remainder()))
    }

    /// Why it is not RON, if it is not.
    pub fn check(self) -> SpannedResult<()> {
        parse::<IgnoredAny>(self.0).map(drop)
    }

    /// The value itself.
    pub fn parse<T: Deserialize<'t>>(self) -> Option<T> {
        parse(self.0).ok()
    }

    /// A name, with or without quotes.
    pub fn word(self) -> String {
        self.parse().unwrap_or_else(|| self.0.to_owned())
    }

    /// The items of `[a, b]`.
    pub fn items(self) -> Option<Vec<Self>> {
        self.parse().map(|Items(items)| items)
    }

    /// The keys and values of `(key: value)` or `{"key": value}`.
    pub fn fields(self) -> Option<Vec<Field<'t>>> {
        // To the parser, a group with no keys is an empty tuple.
        let empty = || self.parse::<[IgnoredAny; 0]>().map(|[]| Vec::new());
        self.parse().map(|Fields(fields)| fields).or_else(empty)
    }

    /// The content of an optional value, which need not be wrapped in `Some`.
    pub fn optional(self) -> Option<Self> {
        self.parse().unwrap_or_else(|| (!self.0.eq_ignore_ascii_case("none")).then_some(self))
    }

    /// The line on which it starts in `whole`, the text that it is a slice of.
    pub fn line_in(self, whole: &str) -> usize {
        whole[..self.0.as_ptr().addr() - whole.as_ptr().addr()].matches('\n').count() + 1
    }
}

fn parse<'t, T: Deserialize<'t>>(text: &'t str) -> SpannedResult<T> {
    // The parser counts each bracket twice.
    ron::Options::default().with_recursion_limit(2 * MAX_NESTING).from_str(text)
}

impl<'t> Deserialize<'t> for Part<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?;
        // Trimming parses it all again, so it is kept for when an end may be a space or a comment.
        let is_gap = |end: char| end == '/' || !end.is_ascii_graphic();
        let has_gap = raw.get_ron().starts_with(is_gap) || raw.get_ron().ends_with(is_gap);
        Ok(Self(if has_gap { raw.trim() } else { raw }.get_ron()))
    }
}

/// The parts of a list. An empty one is the visitor that collects them.
#[derive(Default)]
struct Items<'t>(Vec<Part<'t>>);

impl<'t> Deserialize<'t> for Items<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'t> Visitor<'t> for Items<'t> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'t>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while self.0.len() < KEPT_PARTS
            && let Some(item) = list.next_element()?
        {
            self.0.push(item);
        }
        IgnoredAny.visit_seq(list).map(|_| self)
    }
}

/// The parts of a group or table, in order and with any repeats. Likewise its own visitor.
#[derive(Default)]
struct Fields<'t>(Vec<Field<'t>>);

impl<'t> Deserialize<'t> for Fields<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'t> Visitor<'t> for Fields<'t> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("keys with values")
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut group: A) -> Result<Self, A::Error> {
        while self.0.len() < KEPT_PARTS
            && let Some(field) = group.next_entry()?
        {
            self.0.push(field);
        }
        IgnoredAny.visit_map(group).map(|_| self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_its_value_without_the_comments_and_spaces_round_it() {
        for gap in ["", " ", "\n\t", "\u{200E}\u{85}", "// ,\"(\n", "/* ] /* ' */ */"] {
            for value in ["-2.5e3", "Bare", r#""// /* ]é""#, "(a: /* b */ [1])", "None"] {
                let text = format!("[{gap}{value}{gap},{gap}{value}{gap}]");
                assert_eq!(Part(&text).items(), Some(vec![Part(value); 2]), "{text}");
                let text = format!("Some({gap}{value}{gap})");
                assert_eq!(Part(&text).optional(), Some(Part(value)), "{text}");
            }
        }
    }

    #[test]
    fn keys_are_read_from_groups_and_tables_and_from_nothing_else() {
        let keys = |text| {
            let fields = Part(text).fields()?;
            Some(fields.into_iter().map(|(key, _)| key).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(keys("Name(a: (b: 1), r#c-d /* : */ : 2,)").unwrap(), "a c-d");
        assert_eq!(keys(r#"{"a\x62": 1, r"c": {"d": 2}}"#).unwrap(), "ab c");
        assert_eq!(["()", "( )", "{}"].map(keys), [(); 3].map(|()| Some(String::new())));
        let others = ["(1, 2)", "[]", "{a: 1}", "Name", "Name()", "Some((a: 1))", "1..2", ".."];
        for text in others.into_iter().chain(["(a: 1", "(a: 1 b: 2)"]) {
            assert_eq!(keys(text), None, "{text}");
        }
    }
}
