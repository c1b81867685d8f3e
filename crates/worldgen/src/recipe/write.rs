//! Writes settings as RON.

use super::{FORMAT, Recipe};
use crate::settings::{About, Entry, Setting, Value};

/// The longest line that a group inside a list is squeezed onto, in characters.
const LINE_WIDTH: usize = 100;
const INDENT: &str = "    ";

impl Recipe {
    /// Every setting as RON, under its help and range. A list or table explains its first item.
    pub fn to_commented_ron(&self) -> String {
        let mut recipe = self.clone();
        let mut page = Page::default();
        page.line("// A Blockpath recipe. Open it with `--recipe FILE`.");
        page.line("(");
        page.depth += 1;
        page.line("// The version of the recipe format.");
        page.line(&format!("format: {FORMAT},"));
        page.children(Entry::root(&mut recipe), true);
        page.text + ")\n"
    }

    /// Every setting on one line, for pictures and saves. It names no base, so it means the same
    /// whatever becomes of the presets. [`Recipe::from_ron`] reads it.
    pub fn to_ron(&self) -> String {
        let settings = one_line(&mut self.clone().value());
        settings.replacen('(', &format!("(format: {FORMAT}, "), 1)
    }
}

/// A setting as RON on one line, as a file or `--set` would give it.
pub fn one_line(value: &mut Value<'_>) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Float(number) => format!("{number:?}"),
        Value::Whole(number) => number.get().to_string(),
        Value::Switch(on) => on.to_string(),
        Value::Text(name) => format!("{name:?}"),
        Value::Block(block) => format!("{:?}", block.name()),
        Value::Color(color) => format!("{:?}", <(u8, u8, u8)>::from(color.0)),
        Value::Curve(curve) => format!("{:?}", curve.points),
        Value::Choice(choice) => choice.variants()[choice.index()].name.to_owned(),
        Value::Optional(optional) => match optional.content().as_mut().map(one_line) {
            // A choice may have an option called `None`.
            Some(content) if content == "None" => "Some(None)".to_owned(),
            content => content.unwrap_or_else(|| "None".to_owned()),
        },
        Value::List(list) => {
            format!("[{}]", joined(list.items().iter_mut().map(one_line).collect()))
        }
        Value::Group(entries) => {
            let field =
                |entry: &mut Entry| format!("{}: {}", entry.about.key, one_line(&mut entry.value));
            format!("({})", joined(entries.iter_mut().map(field).collect()))
        }
        Value::Table(table) => {
            let row = |(name, mut value)| format!("{name:?}: {}", one_line(&mut value));
            format!("{{{}}}", joined(table.rows().into_iter().map(row).collect()))
        }
    }
}

#[derive(Default)]
struct Page {
    text: String,
    depth: usize,
}

impl Page {
    fn line(&mut self, line: &str) {
        self.text.extend([&INDENT.repeat(self.depth), line, "\n"]);
    }

    fn comment(&mut self, comment: &str) {
        let mut line = String::from("//");
        for word in comment.split_whitespace() {
            if !self.fits(&format!("{line} {word}")) {
                self.line(&std::mem::replace(&mut line, "//".into()));
            }
            line.extend([" ", word]);
        }
        self.line(&line);
    }

    fn fits(&self, line: &str) -> bool {
        self.depth * INDENT.len() + line.len() <= LINE_WIDTH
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
                    self.comment(&explanation(&entry.about, &mut entry.value));
                }
                self.setting(&format!("{key}: "), entry, explained);
            }
        }
    }

    fn setting(&mut self, label: &str, Entry { about, mut value }: Entry<'_>, explained: bool) {
        let line = format!("{label}{},", one_line(&mut value));
        let can_squeeze = self.fits(&line) && !(explained && holds_group(&mut value));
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
        self.children(Entry { about, value }, explained);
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
