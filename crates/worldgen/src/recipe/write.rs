//! Writes settings as RON.

use std::fmt::{self, Write};

use crate::settings::{About, Entry, Value};

/// The longest line that a group inside a list is squeezed onto, in characters.
const LINE_WIDTH: usize = 100;
const INDENT: &str = "    ";

/// A setting as RON on one line, as a file or `--set` would give it.
pub fn one_line(value: &mut Value<'_>) -> String {
    let mut line = String::new();
    write_value(&mut line, value).expect("a string takes any text");
    line
}

fn write_value(line: &mut String, value: &mut Value<'_>) -> fmt::Result {
    match value {
        Value::Float(number) => write!(line, "{number:?}"),
        Value::Whole(number) => write!(line, "{}", number.get()),
        Value::Switch(on) => write!(line, "{on}"),
        Value::Text(name) => write!(line, "{name:?}"),
        Value::Block(block) => write!(line, "{:?}", block.name()),
        Value::Color(color) => write!(line, "{:?}", <(u8, u8, u8)>::from(color.0)),
        Value::Curve(curve) => write!(line, "{:?}", curve.points),
        Value::Choice(choice) => line.write_str(choice.variants()[choice.index()].name),
        Value::Optional(optional) => match optional.content().as_mut().map(one_line).as_deref() {
            // A choice may have an option called `None`.
            Some("None") => line.write_str("Some(None)"),
            content => line.write_str(content.unwrap_or("None")),
        },
        Value::List(list) => write_all(line, ['[', ']'], &mut list.items(), write_value),
        Value::Group(entries) => write_all(line, ['(', ')'], entries, |line, entry| {
            line.extend([entry.about.key, ": "]);
            write_value(line, &mut entry.value)
        }),
        Value::Table(table) => {
            write_all(line, ['{', '}'], &mut table.rows(), |line, (name, row)| {
                write!(line, "{name:?}: ")?;
                write_value(line, row)
            })
        }
    }
}

/// Writes `items` between brackets, with commas between them.
fn write_all<T>(
    line: &mut String,
    [opening, closing]: [char; 2],
    items: &mut [T],
    write: impl Fn(&mut String, &mut T) -> fmt::Result,
) -> fmt::Result {
    line.push(opening);
    for (index, item) in items.iter_mut().enumerate() {
        line.push_str(if index == 0 { "" } else { ", " });
        write(line, item)?;
    }
    line.write_char(closing)
}

/// The settings of a group, each under its help and range, as lines one level deep. A list or
/// table explains its first item.
pub(super) fn commented(group: Entry<'_>) -> String {
    let mut writer = CommentedWriter { text: String::new(), depth: 1 };
    writer.children(group, true);
    writer.text
}

struct CommentedWriter {
    text: String,
    depth: usize,
}

impl CommentedWriter {
    fn line(&mut self, line: &str) {
        self.text.extend([&INDENT.repeat(self.depth), line, "\n"]);
    }

    /// Fills lines with `words`, starting each with `prefix`.
    fn paragraph(&mut self, prefix: &str, words: impl Iterator<Item = impl AsRef<str>>) {
        let mut line = String::from(prefix);
        for word in words {
            if !self.fits(line.len() + word.as_ref().len()) && line != prefix {
                self.line(std::mem::replace(&mut line, prefix.into()).trim_end());
            }
            line.extend([word.as_ref(), " "]);
        }
        self.line(line.trim_end());
    }

    fn fits(&self, length: usize) -> bool {
        self.depth * INDENT.len() + length <= LINE_WIDTH
    }

    fn children(&mut self, Entry { about, value }: Entry<'_>, explained: bool) {
        let (is_list, is_table) =
            (matches!(value, Value::List(_)), matches!(value, Value::Table(_)));
        for (index, (key, mut entry)) in value.children(&about).into_iter().enumerate() {
            if is_list || is_table {
                let label = if is_table { format!("{key:?}: ") } else { String::new() };
                self.setting(&label, entry, explained && index == 0);
            } else {
                if explained {
                    let help = explanation(&entry.about, &mut entry.value);
                    self.paragraph("// ", help.split_whitespace());
                }
                self.setting(&format!("{key}: "), entry, explained);
            }
        }
    }

    fn setting(&mut self, label: &str, Entry { about, mut value }: Entry<'_>, explained: bool) {
        let must_open = explained && holds_group(&mut value);
        let line =
            if must_open { String::new() } else { format!("{label}{},", one_line(&mut value)) };
        let can_squeeze = !must_open && self.fits(line.len());
        let (open, close) = match value {
            _ if can_squeeze => return self.line(&line),
            Value::Optional(optional) => {
                let Some(value) = optional.content() else { return self.line(&line) };
                return self.setting(label, Entry { about, value }, explained);
            }
            Value::Group(_) => ("(", "),"),
            Value::List(_) => ("[", "],"),
            Value::Table(_) => ("{", "},"),
            _ => return self.line(&line),
        };
        self.line(&format!("{label}{open}"));
        self.depth += 1;
        if !holds_group(&mut value)
            && let Value::List(list) = &mut value
        {
            self.paragraph("", list.items().iter_mut().map(|item| one_line(item) + ","));
        } else {
            self.children(Entry { about, value }, explained);
        }
        self.depth -= 1;
        self.line(close);
    }
}

/// Whether there are keys inside, which have help of their own.
fn holds_group(value: &mut Value<'_>) -> bool {
    match value {
        Value::Group(_) => true,
        Value::Optional(optional) => optional.content().as_mut().is_some_and(holds_group),
        Value::List(list) => list.items().iter_mut().any(holds_group),
        Value::Table(table) => table.rows().iter_mut().any(|(_, row)| holds_group(row)),
        _ => false,
    }
}

fn explanation(about: &About, value: &mut Value<'_>) -> String {
    let range = about.allowed().map(|allowed| format!(" From {allowed}.")).unwrap_or_default();
    let options = match value {
        Value::Choice(choice) => {
            let names: Vec<_> = choice.variants().iter().map(|variant| variant.name).collect();
            format!(" One of {}.", names.join(", "))
        }
        Value::Optional(_) => " It may be None.".to_owned(),
        _ => String::new(),
    };
    about.help() + &range + &options
}
