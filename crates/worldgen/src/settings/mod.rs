//! Settings that are declared once, and walked as a tree by whatever needs to know them all.
//!
//! The panel, validation, recipe files, `--set` and the commented RON all match on [`Value`]:
//!
//! ```
//! use blockpath_worldgen::recipe::Recipe;
//! use blockpath_worldgen::settings::{Setting, Value};
//!
//! let mut recipe = Recipe::default();
//! let Value::Group(entries) = recipe.value() else { unreachable!() };
//! for entry in entries.iter().filter(|entry| entry.about.main) {
//!     println!("{}: {}", entry.about.key, entry.about.help());
//! }
//! ```

mod collections;
mod curve;
mod declare;

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use blockpath_voxel::{BlockId, Rgb};
pub use collections::{List, Named, Optional, Table};
pub use curve::Curve;
pub(crate) use declare::{about, choice, settings};

/// The longest name, in characters.
pub const MAX_NAME: usize = 40;

/// Anything that a recipe can hold.
pub trait Setting {
    /// A view through which it can be read and changed.
    fn value(&mut self) -> Value<'_>;

    /// A placeholder within the declared range, for a new item to start from.
    fn blank(about: &About) -> Self
    where
        Self: Sized;
}

/// A setting of any type, borrowed to be read or changed.
pub enum Value<'a> {
    /// A number with a fraction.
    Float(&'a mut f32),
    /// A whole number.
    Whole(&'a mut dyn Whole),
    /// On or off.
    Switch(&'a mut bool),
    /// The name of something else in the recipe.
    Text(&'a mut String),
    /// A kind of block.
    Block(&'a mut BlockId),
    /// A colour.
    Color(&'a mut Rgb),
    /// A curve in the unit square.
    Curve(&'a mut Curve),
    /// One of a fixed set of options.
    Choice(&'a mut dyn Choice),
    /// A fixed set of settings, each with its own key.
    Group(Vec<Entry<'a>>),
    /// A setting that may be absent.
    Optional(&'a mut dyn Optional),
    /// Settings of one type in a row.
    List(&'a mut dyn List),
    /// Settings of one type, each under a name.
    Table(&'a mut dyn Table),
}

/// One setting of a group.
pub struct Entry<'a> {
    /// What its declaration says.
    pub about: About,
    /// The setting itself.
    pub value: Value<'a>,
}

/// What the declaration of a setting says. It holds for the items of a collection too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct About {
    /// Its name in files, and its part of a dotted key.
    pub key: &'static str,
    /// Its doc comment, line by line.
    pub doc: &'static [&'static str],
    /// The numbers that it may take.
    pub range: Option<RangeInclusive<f64>>,
    /// What its numbers count. It may be empty.
    pub unit: &'static str,
    /// Whether it is one of the few that matter most.
    pub main: bool,
    /// What it is, as RON, in a recipe that was stored before it existed.
    pub absent: Option<&'static str>,
}

impl<'a> Entry<'a> {
    /// The top of a tree of settings, which has no declaration of its own.
    pub fn root(setting: &'a mut dyn Setting) -> Self {
        Self { about: About::default(), value: setting.value() }
    }
}

impl About {
    /// Its help, as one line.
    pub fn help(&self) -> String {
        self.doc.concat().trim().to_owned()
    }

    /// Its range and unit in words, such as `256 to 1024 blocks`.
    pub fn allowed(&self) -> Option<String> {
        let (low, high) = self.range.clone()?.into_inner();
        Some(match self.unit {
            "" => format!("{low} to {high}"),
            unit if unit.ends_with('s') => format!("{low} to {high} {unit}"),
            unit => format!("{low} to {high} ({unit})"),
        })
    }

    fn lowest(&self) -> f64 {
        self.range.as_ref().map_or(0.0, |range| *range.start())
    }
}

/// A whole number of any width.
pub trait Whole {
    /// The number.
    fn get(&self) -> i64;
    /// Changes it to the nearest number that its type can hold.
    fn set(&mut self, number: i64);
}

/// One of a fixed set of options.
pub trait Choice {
    /// Every option.
    fn variants(&self) -> &'static [Variant];
    /// The place of the chosen one in [`Choice::variants`].
    fn index(&self) -> usize;
    /// Chooses the option at this place in [`Choice::variants`].
    fn select(&mut self, index: usize);
}

/// An option of a [`Choice`].
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    /// Its name in files.
    pub name: &'static str,
    /// Its help, as one line.
    pub help: &'static str,
}

/// The dotted key of `child` inside the setting at `parent`, which is empty for the recipe itself.
pub fn child_key(parent: &str, child: impl fmt::Display) -> String {
    // Keys are made by the thousand, and growing each one costs more than all the rest.
    let mut key = String::with_capacity(parent.len() + 1 + MAX_NAME);
    key.extend([parent, if parent.is_empty() { "" } else { "." }]);
    write!(key, "{child}").expect("a string takes any text");
    key
}

impl<'a> Value<'a> {
    /// The settings directly inside this one, each with its part of the dotted key. `about` is
    /// this one's own. An optional setting that is present stands for its content.
    pub fn children(self, about: &About) -> Vec<(String, Entry<'a>)> {
        let item = |key: String, value| (key, Entry { about: about.clone(), value });
        match self {
            Self::Group(entries) => {
                entries.into_iter().map(|entry| (entry.about.key.to_owned(), entry)).collect()
            }
            Self::Optional(optional) => {
                optional.content().map(|value| value.children(about)).unwrap_or_default()
            }
            Self::List(list) => {
                (0..).zip(list.items()).map(|(i, value)| item(format!("{i}"), value)).collect()
            }
            Self::Table(table) => {
                table.rows().into_iter().map(|(name, value)| item(name.to_owned(), value)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Calls `visit` with the dotted key of every setting inside `root`, parents first. An optional
/// setting is visited as such and then, if it is present, as its content.
pub fn walk(root: &mut dyn Setting, mut visit: impl FnMut(&str, &About, &mut Value<'_>)) {
    descend(&mut String::new(), &About::default(), root.value(), &mut visit);
}

/// Visits the setting at `key` and those inside it, whose keys take turns in the one string.
fn descend(
    key: &mut String,
    about: &About,
    mut value: Value<'_>,
    visit: &mut impl FnMut(&str, &About, &mut Value<'_>),
) {
    visit(key, about, &mut value);
    let length = key.len();
    let mut enter = |step: &str, about: &About, value| {
        key.extend([if length == 0 || step.is_empty() { "" } else { "." }, step]);
        descend(key, about, value, visit);
        key.truncate(length);
    };
    match value {
        Value::Group(entries) => {
            entries.into_iter().for_each(|it| enter(it.about.key, &it.about, it.value))
        }
        Value::Optional(optional) => {
            optional.content().into_iter().for_each(|it| enter("", about, it))
        }
        Value::List(list) => {
            (0..).zip(list.items()).for_each(|(i, it)| enter(&format!("{i}"), about, it))
        }
        Value::Table(table) => {
            table.rows().into_iter().for_each(|(name, it)| enter(name, about, it))
        }
        _ => {}
    }
}

/// Implements [`Setting`] for types that hold no other settings.
macro_rules! leaves {
    ($($leaf:ty => $variant:ident, $blank:expr;)+) => {$(
        impl Setting for $leaf {
            fn value(&mut self) -> Value<'_> {
                Value::$variant(self)
            }

            fn blank(about: &About) -> Self {
                let blank: fn(&About) -> Self = $blank;
                blank(about)
            }
        }
    )+};
}

leaves! {
    f32 => Float, |about| about.lowest() as f32;
    bool => Switch, |_| false;
    String => Text, |_| String::new();
    BlockId => Block, |_| BlockId::STONE;
    Rgb => Color, |_| Rgb([128; 3]);
    Curve => Curve, |_| Curve::default();
}

macro_rules! whole_numbers {
    ($($number:ty),+) => {$(
        leaves! { $number => Whole, |about| about.lowest() as $number; }

        impl Whole for $number {
            fn get(&self) -> i64 {
                (*self).into()
            }

            fn set(&mut self, number: i64) {
                *self = number.clamp(Self::MIN.into(), Self::MAX.into()) as Self;
            }
        }
    )+};
}

whole_numbers!(u8, u16, u32, i16, i32);
