//! What every recipe must keep to, whichever way it was made.

use super::RecipeError;
use crate::names::excerpt;
use crate::settings::{About, MAX_NAME, Setting, Value, walk};

/// The most bytes of a recipe's text: in a file, a saved world, a picture or a favourite.
///
/// The limits on items and names bound what a recipe can hold, and this leaves room for the largest
/// in its longest form: commented, with CRLF, in UTF-16. So whatever is valid reopens. When new
/// settings outgrow it a test fails; raise it then, since any stored recipe may gain them.
pub const MAX_BYTES: usize = 32 << 20;
/// How deeply a recipe file may nest its brackets.
pub const MAX_NESTING: usize = 32;
/// The most items in one list or table.
pub const MAX_ITEMS: usize = 64;

/// Checks every setting against its own declaration.
pub(super) fn check(root: &mut dyn Setting) -> Result<(), RecipeError> {
    let mut first = None;
    walk(root, |key, about, value| {
        if let Err(problem) = check_value(value, about) {
            first.get_or_insert(RecipeError::new(key, problem));
        }
    });
    first.map_or(Ok(()), Err)
}

fn check_value(value: &mut Value<'_>, about: &About) -> Result<(), String> {
    match value {
        Value::Float(number) => check_float(**number, about),
        Value::Whole(number) => check_whole(number.get() as f64, about),
        // A name that the kind of world does not use may be anything short.
        Value::Text(name) if excerpt(name) != **name => check_name(name),
        Value::Curve(curve) => curve.check(),
        Value::List(list) => check_count(list.items().len()),
        Value::Table(table) => {
            let names = table.keys();
            check_count(names.len())?;
            names.iter().try_for_each(|name| check_name(name))
        }
        _ => Ok(()),
    }
}

pub(super) fn check_float(number: f32, about: &About) -> Result<(), String> {
    let (low, high) = about.range.clone().unwrap_or(f64::MIN..=f64::MAX).into_inner();
    let inside = number.is_finite() && (low as f32..=high as f32).contains(&number);
    if inside { Ok(()) } else { Err(refusal(number, "is out of range", about)) }
}

pub(super) fn check_whole(number: f64, about: &About) -> Result<(), String> {
    if about.range.as_ref().is_some_and(|range| !range.contains(&number)) {
        Err(refusal(number, "is out of range", about))
    } else if number.fract() != 0.0 {
        Err(refusal(number, "is not a whole number", about))
    } else {
        Ok(())
    }
}

/// Says what is wrong with a number and which ones are allowed.
pub(super) fn refusal(found: impl ToString, fault: &str, about: &About) -> String {
    let allowed = about.allowed().map(|allowed| format!("; allowed: {allowed}"));
    format!("`{}` {fault}{}", excerpt(&found.to_string()), allowed.unwrap_or_default())
}

pub(super) fn check_size(bytes: usize) -> Result<(), RecipeError> {
    if bytes > MAX_BYTES {
        let problem = format!("the recipe is too large; allowed: {} MiB", MAX_BYTES >> 20);
        return Err(RecipeError::new("", problem));
    }
    Ok(())
}

pub(super) fn check_count(count: usize) -> Result<(), String> {
    if count > MAX_ITEMS {
        return Err(format!("it has too many items; allowed: at most {MAX_ITEMS}"));
    }
    Ok(())
}

/// Names become file names and parts of keys, so they are kept plain.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    let plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    if plain && name.starts_with(char::is_alphabetic) && name.len() <= MAX_NAME {
        return Ok(());
    }
    Err(format!(
        "`{}` cannot be a name; allowed: up to {MAX_NAME} of a to z, 0 to 9 and _, a letter first",
        excerpt(name)
    ))
}
