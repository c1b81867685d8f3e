//! Splits RON into its parts, one level at a time.
//!
//! Every part is a slice of the text that it came from, which is how errors know their line.

use std::fmt;

use ron::error::SpannedResult;
use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use super::MAX_NESTING;

/// Parses RON within the limit on nesting.
pub(super) fn parse<'t, T: Deserialize<'t>>(text: &'t str) -> SpannedResult<T> {
    // The parser counts each bracket twice.
    ron::Options::default().with_recursion_limit(2 * MAX_NESTING).from_str(text)
}

/// The value in `raw`, without the spaces and comments round it.
pub(super) fn bare(raw: &RawValue) -> &str {
    raw.trim().get_ron()
}

/// The items of `[a, b]`.
pub(super) fn items(text: &str) -> Option<Vec<&str>> {
    Some(parse::<Vec<&RawValue>>(text).ok()?.into_iter().map(bare).collect())
}

/// The keys and values of `(key: value)` or `{"key": value}`.
pub(super) fn fields(text: &str) -> Option<Vec<(String, &str)>> {
    parse::<Fields>(text).ok().map(|fields| fields.0)
}

/// The content of an optional value, which need not be wrapped in `Some`.
pub(super) fn optional(text: &str) -> Option<&str> {
    match parse::<Option<&RawValue>>(text) {
        Ok(content) => content.map(bare),
        Err(_) => (!text.eq_ignore_ascii_case("none")).then_some(text),
    }
}

/// A name, with or without quotes.
pub(super) fn word(text: &str) -> String {
    parse(text).unwrap_or_else(|_| text.to_owned())
}

struct Fields<'t>(Vec<(String, &'t str)>);

impl<'t> Deserialize<'t> for Fields<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'t> Visitor<'t> for Fields<'t> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("keys with values")
    }

    fn visit_map<M: MapAccess<'t>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            self.0.push((key, bare(value)));
        }
        Ok(self)
    }
}
