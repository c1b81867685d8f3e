//! Lays RON text over settings: what the text gives is changed, and the rest stays.

use blockpath_voxel::BlockId;

use super::RecipeError;
use super::limits::{check_count, check_float, check_name, check_whole, refusal};
use super::syntax::{Field, Part};
use crate::names::{excerpt, find_name, no_such, snake_case};
use crate::settings::{About, Entry, Table, Value, child_key};

/// The key with which a row of a table starts as a copy of another.
const LIKE: &str = "like";

/// What a setting held before it is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// A real value, which stands where the text is silent.
    Inherited,
    /// A placeholder, so the text must give everything that has no absent value.
    Blank,
}

/// Reads text into settings, and remembers where it found each.
#[derive(Default)]
pub(super) struct Reader<'t> {
    seen: Vec<Field<'t>>,
}

impl<'t> Reader<'t> {
    /// The text of the setting at `key`, or of the nearest group round it that was read.
    pub(super) fn source_of(&self, key: &str) -> Option<Part<'t>> {
        let holds = |outer: &str| outer == key || key.starts_with(&format!("{outer}."));
        let around = self.seen.iter().filter(|(outer, _)| holds(outer));
        around.max_by_key(|(outer, _)| outer.len()).map(|(_, text)| *text)
    }

    /// Notes the text at fault in an error about a setting that is not read.
    fn blame(&mut self, error: RecipeError, text: Part<'t>) -> RecipeError {
        self.seen.push((error.key.clone(), text));
        error
    }

    /// Reads `text` into the setting at `key`.
    pub(super) fn read(
        &mut self,
        key: &str,
        Entry { about, value }: Entry<'_>,
        text: Part<'t>,
        start: Start,
    ) -> Result<(), RecipeError> {
        self.seen.push((key.to_owned(), text));
        let fail = |problem| RecipeError::new(key, problem);
        let item = |value| Entry { about: about.clone(), value };
        match value {
            Value::Group(entries) => self.group(key, entries, fields(key, text)?, start),
            Value::Optional(optional) => {
                let Some(text) = text.optional() else {
                    optional.clear();
                    return Ok(());
                };
                let start = if optional.content().is_some() { start } else { Start::Blank };
                self.read(key, item(optional.fill(&about)), text, start)
            }
            Value::List(list) => {
                let texts = text.items();
                let texts =
                    texts.ok_or_else(|| fail(expected("a list in [square brackets]", text)))?;
                check_count(texts.len()).map_err(fail)?;
                (0..list.items().len()).rev().for_each(|index| list.delete(index));
                texts.into_iter().enumerate().try_for_each(|(index, text)| {
                    let entry = Entry { about: about.clone(), value: list.add(&about) };
                    self.read(&child_key(key, index), entry, text, Start::Blank)
                })
            }
            Value::Table(table) => {
                let rows = fields(key, text)?;
                check_count(rows.len()).map_err(fail)?;
                let mut given = Vec::new();
                for (name, text) in rows {
                    let name = snake_case(&name);
                    self.row(key, table, &about, (&name, text), start)?;
                    if given.contains(&name) {
                        return Err(twice(&child_key(key, name)));
                    }
                    given.push(name);
                }
                Ok(())
            }
            leaf => read_leaf(leaf, &about, text).map_err(fail),
        }
    }

    /// Reads `fields` into the group at `key`.
    pub(super) fn group(
        &mut self,
        key: &str,
        entries: Vec<Entry<'_>>,
        fields: Vec<Field<'t>>,
        start: Start,
    ) -> Result<(), RecipeError> {
        let keys: Vec<_> = entries.iter().map(|entry| entry.about.key).collect();
        let mut unread: Vec<_> = entries.into_iter().map(Some).collect();
        for (name, text) in fields {
            let index = find_name("setting", &name, &keys).map_err(|problem| {
                self.blame(RecipeError::new(child_key(key, excerpt(&name)), problem), text)
            })?;
            let key = child_key(key, keys[index]);
            let entry = unread[index].take().ok_or_else(|| self.blame(twice(&key), text))?;
            self.read(&key, entry, text, start)?;
        }
        if start == Start::Inherited {
            return Ok(());
        }
        let unread = unread.into_iter().flatten();
        let missing: Vec<_> = unread.filter_map(|entry| make_absent(entry).err()).collect();
        if missing.is_empty() {
            return Ok(());
        }
        Err(RecipeError::new(key, format!("settings are missing: {}", missing.join(", "))))
    }

    /// Changes, adds or removes the row called `name` of the table at `key`.
    pub(super) fn row(
        &mut self,
        key: &str,
        table: &mut dyn Table,
        about: &About,
        (name, text): (&str, Part<'t>),
        table_start: Start,
    ) -> Result<(), RecipeError> {
        let key = child_key(key, excerpt(name));
        self.seen.push((key.clone(), text));
        let fail = |problem| RecipeError::new(&key, problem);
        let names = table.keys();
        let unknown = |name: &str| no_such("entry", name, names.iter().map(String::as_str));
        check_name(name).map_err(fail)?;
        let Some(text) = text.optional() else {
            return if table.delete(name) { Ok(()) } else { Err(fail(unknown(name))) };
        };
        let mut start =
            if names.iter().any(|old| old == name) { Start::Inherited } else { Start::Blank };
        if !matches!(table.row(name, about), Value::Group(_)) {
            let entry = Entry { about: about.clone(), value: table.row(name, about) };
            return self.read(&key, entry, text, start);
        }
        let mut fields = fields(&key, text)?;
        if let Some(original) = take(&mut fields, LIKE) {
            let index = find_name("entry", &original.word(), &names).map_err(fail)?;
            table.copy(&names[index], name);
            start = Start::Inherited;
        }
        let entries = table.row(name, about).children(about);
        let entries = entries.into_iter().map(|(_, entry)| entry).collect();
        self.group(&key, entries, fields, start).map_err(|mut error| {
            // In an overlay, a new row that lacks settings is most likely a misspelt old one.
            let is_doubtful = error.key == key && table_start == Start::Inherited;
            if let Some(first) = names.first().filter(|_| is_doubtful) {
                error.problem = format!(
                    "{}. To add it, start from another with `{LIKE}: \"{first}\"`; \
                     without that, {}",
                    unknown(name),
                    error.problem
                );
            }
            error
        })
    }
}

/// Splits the text of the group or table at `key`.
pub(super) fn fields<'t>(key: &str, text: Part<'t>) -> Result<Vec<Field<'t>>, RecipeError> {
    text.fields().ok_or_else(|| {
        RecipeError::new(key, expected("settings as (key: value) or {\"name\": value}", text))
    })
}

/// Removes the field called `key` and returns its text.
pub(super) fn take<'t>(fields: &mut Vec<Field<'t>>, key: &str) -> Option<Part<'t>> {
    let index = fields.iter().position(|(name, _)| name.eq_ignore_ascii_case(key))?;
    Some(fields.remove(index).1)
}

/// Gives a blank setting its absent value. The error is its key, if it has none.
pub(super) fn make_absent(entry: Entry<'_>) -> Result<(), &'static str> {
    let key = entry.about.key;
    let text = match (entry.about.absent, &entry.value) {
        (Some(declared), _) => declared,
        (None, Value::Group(_)) => "()",
        // Their blanks are off, none and empty.
        (None, Value::Switch(_) | Value::Optional(_) | Value::List(_) | Value::Table(_)) => {
            return Ok(());
        }
        (None, _) => return Err(key),
    };
    // This text is no part of the file, so the file's reader must not take lines from it.
    Reader::default().read(key, entry, Part(text), Start::Blank).map_err(|_| key)
}

fn twice(key: &str) -> RecipeError {
    RecipeError::new(key, "it is given twice; keep one")
}

fn expected(what: &str, found: Part<'_>) -> String {
    format!("expected {what}, not `{}`", excerpt(found.0))
}

fn read_leaf(leaf: Value<'_>, about: &About, text: Part<'_>) -> Result<(), String> {
    let not_a_number = || refusal(text.0, "is not a number", about);
    match leaf {
        Value::Float(number) => {
            *number = text.parse().ok_or_else(not_a_number)?;
            check_float(*number, about)?;
        }
        Value::Whole(whole) => {
            let number = text.parse().ok_or_else(not_a_number)?;
            check_whole(number, about)?;
            whole.set(number as i64);
        }
        Value::Switch(on) => *on = find_name("value", &text.word(), ["false", "true"])? == 1,
        // What is too long to name anything is cut, so that every recipe has a bounded size.
        Value::Text(name) => *name = excerpt(&snake_case(&text.word())),
        Value::Block(block) => {
            let index = find_name("block", &text.word(), BlockId::all().map(BlockId::name))?;
            *block = BlockId::all().nth(index).expect("it is one of the blocks");
        }
        Value::Color(color) => {
            let what = "a colour as (red, green, blue), each from 0 to 255";
            *color = text.parse().ok_or_else(|| expected(what, text))?;
        }
        Value::Curve(curve) => {
            let what = "a curve as [(x, y), (x, y)], each from 0 to 1";
            curve.points = text.parse().ok_or_else(|| expected(what, text))?;
            curve.check()?;
        }
        Value::Choice(choice) => {
            let names = choice.variants().iter().map(|variant| variant.name);
            choice.select(find_name("option", &text.word(), names)?);
        }
        Value::Group(_) | Value::Optional(_) | Value::List(_) | Value::Table(_) => {
            unreachable!("`Reader::read` handles the settings that hold others")
        }
    }
    Ok(())
}
