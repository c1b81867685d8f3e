//! Names as people type them.

/// How many valid names a message lists before it leaves the rest out.
const LISTED_NAMES: usize = 24;
/// How many characters of faulty input a message repeats.
const QUOTED_CHARS: usize = 48;

/// A name in snake_case, however it was capitalised, spaced or hyphenated.
pub fn snake_case(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

/// The place of `name` among `valid`, ignoring case and the breaks between words.
///
/// The error names the nearest valid choice. `what` is the kind of thing, such as `biome`.
pub fn find_name<S: AsRef<str>>(
    what: &str,
    name: &str,
    valid: impl IntoIterator<Item = S>,
) -> Result<usize, String> {
    let valid: Vec<S> = valid.into_iter().collect();
    let names = || valid.iter().map(S::as_ref);
    let letters = |name: &str| snake_case(name).replace('_', "");
    let loosely = || {
        let wanted = letters(name);
        names().position(|valid| letters(valid) == wanted)
    };
    names()
        .position(|valid| valid == name)
        .or_else(loosely)
        .ok_or_else(|| no_such(what, name, names()))
}

/// Says that there is no `what` called `name`, which one is nearest, and which are allowed.
pub(crate) fn no_such<'a>(
    what: &str,
    name: &str,
    valid: impl IntoIterator<Item = &'a str>,
) -> String {
    let name = excerpt(name);
    let valid: Vec<&str> = valid.into_iter().collect();
    let likeness = |other: &&str| {
        let (name, other) = (snake_case(&name), snake_case(other));
        // Half of a name, such as `boreal`, is nearer to the whole than any slip of the keys.
        let part = if other.split('_').any(|word| word == name) { 1.0 } else { 0.0 };
        part + strsim::normalized_damerau_levenshtein(&name, &other)
    };
    let problem = format!("there is no {what} `{name}`");
    match valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => problem,
        Some(nearest) if !(2..=LISTED_NAMES).contains(&valid.len()) => {
            format!("{problem}; did you mean `{nearest}`?")
        }
        Some(nearest) => {
            format!("{problem}; did you mean `{nearest}`? Allowed: {}", valid.join(", "))
        }
    }
}

/// The start of some input, short enough to repeat in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let start: String = text.chars().take_while(|c| !c.is_control()).take(QUOTED_CHARS).collect();
    if start.len() < text.len() { start + "…" } else { start }
}
