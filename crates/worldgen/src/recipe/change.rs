//! Single changes to a recipe, as `--set KEY=VALUE` gives them.

use std::fmt;
use std::str::FromStr;

use super::read::{Reader, Start};
use super::syntax::Part;
use super::write::one_line;
use super::{Recipe, RecipeError};
use crate::names::{excerpt, find_name, snake_case};
use crate::settings::{Entry, Value, child_key, walk};

/// A new value for the setting at a dotted key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The setting's dotted key, such as `seeds.land`. The items of a list count from 0.
    pub key: String,
    /// Its new value as RON. A name needs no quotes.
    pub value: String,
}

impl FromStr for Change {
    type Err = RecipeError;

    fn from_str(text: &str) -> Result<Self, RecipeError> {
        let (key, value) = text.split_once('=').ok_or_else(|| {
            let problem =
                format!("expected KEY=VALUE, as in sea_level=80, not `{}`", excerpt(text));
            RecipeError::new("", problem)
        })?;
        Ok(Self { key: key.trim().to_owned(), value: value.trim().to_owned() })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.key, self.value)
    }
}

impl Recipe {
    /// This recipe with the changes made in order. Only the end result must be valid as a whole.
    pub fn with(&self, changes: &[Change]) -> Result<Self, RecipeError> {
        let mut recipe = self.clone();
        for Change { key, value } in changes {
            let path: Vec<_> = key.split('.').collect();
            set("", Entry::root(&mut recipe), &path, Part(value)).map_err(|error| {
                let Some(whole) = self.key_ending_in(key).filter(|_| error.key.is_empty()) else {
                    return error;
                };
                RecipeError::unknown("", "setting", key, [whole.as_str()])
            })?;
        }
        recipe.validate().map(|()| recipe)
    }

    /// The shortest key of which `tail` is the end.
    fn key_ending_in(&self, tail: &str) -> Option<String> {
        let (tail, mut keys) = (format!(".{}", snake_case(tail)), Vec::new());
        walk(&mut self.clone(), |key, _, _| {
            keys.extend(key.ends_with(&tail).then(|| key.to_owned()))
        });
        keys.into_iter().min_by_key(String::len)
    }

    /// The changes that turn `base` into this recipe.
    pub fn changes_from(&self, base: &Self) -> Vec<Change> {
        let mut changes = Vec::new();
        compare("", Entry::root(&mut base.clone()), Entry::root(&mut self.clone()), &mut changes);
        changes
    }
}

/// Reads `text` into the setting that `path` leads to from the one at `key`.
fn set(key: &str, entry: Entry<'_>, path: &[&str], text: Part<'_>) -> Result<(), RecipeError> {
    let [step, rest @ ..] = path else {
        return Reader::default().read(key, entry, text, Start::Inherited);
    };
    let Entry { about, value } = entry;
    let what = match value {
        Value::Table(table) if rest.is_empty() => {
            return Reader::default().row(
                key,
                table,
                &about,
                (&snake_case(step), text),
                Start::Inherited,
            );
        }
        Value::Optional(optional) => {
            let problem = "it is None, so it has no parts to set; give it whole";
            let value = optional.content().ok_or_else(|| RecipeError::new(key, problem))?;
            return set(key, Entry { about, value }, path, text);
        }
        Value::Group(_) => "setting",
        Value::Table(_) | Value::List(_) => "entry",
        _ => return Err(RecipeError::new(key, format!("it has no part `{}`", excerpt(step)))),
    };
    let mut children = value.children(&about);
    let index = find_name(what, step, children.iter().map(|(name, _)| name))
        .map_err(|problem| RecipeError::new(key, problem))?;
    let (name, child) = children.swap_remove(index);
    set(&child_key(key, name), child, rest, text)
}

fn compare(key: &str, mut old: Entry<'_>, mut new: Entry<'_>, changes: &mut Vec<Change>) {
    let (before, after) = (one_line(&mut old.value), one_line(&mut new.value));
    if before == after {
        return;
    }
    let is_table = |value: &Value| matches!(value, Value::Table(_));
    let has_rows = match &mut new.value {
        Value::Optional(optional) => {
            before != "None" && optional.content().as_ref().is_some_and(is_table)
        }
        value => is_table(value),
    };
    let (mut old, new) = (old.value.children(&old.about), new.value.children(&new.about));
    if !has_rows && (new.is_empty() || old.len() != new.len()) {
        // A name is easier to type in a shell without its quotes.
        let value = if after == "\"none\"" { after } else { Part(&after).word() };
        return changes.push(Change { key: key.to_owned(), value });
    }
    // A row can only be added at the end, so those after the first one out of order are added anew.
    let removal = |(name, _)| Change { key: child_key(key, name), value: "None".to_owned() };
    for (name, mut entry) in new {
        let place = old.iter().position(|(other, _)| *other == name);
        changes.extend(old.drain(..place.unwrap_or(old.len())).map(removal));
        let key = child_key(key, name);
        match place {
            Some(_) => compare(&key, old.remove(0).1, entry, changes),
            None => changes.push(Change { key, value: one_line(&mut entry.value) }),
        }
    }
    changes.extend(old.into_iter().map(removal));
}
