//! Finds, compares and copies settings of any type.

use blockpath_worldgen::settings::{About, Entry, Setting, Value};

/// The setting at a dotted key.
pub fn entry_at<'a>(root: &'a mut dyn Setting, key: &str) -> Option<Entry<'a>> {
    key.split('.').try_fold(Entry::root(root), |Entry { about, value }, step| {
        value.children(&about).into_iter().find(|(name, _)| name == step).map(|(_, entry)| entry)
    })
}

/// Whether two settings hold the same.
pub fn same(one: &mut Value<'_>, other: &mut Value<'_>) -> bool {
    use Value::*;
    match (one, other) {
        (Float(a), Float(b)) => a == b,
        (Whole(a), Whole(b)) => a.get() == b.get(),
        (Switch(a), Switch(b)) => a == b,
        (Text(a), Text(b)) => a == b,
        (Block(a), Block(b)) => a == b,
        (Color(a), Color(b)) => a == b,
        (Curve(a), Curve(b)) => a == b,
        (Choice(a), Choice(b)) => a.index() == b.index(),
        (Group(a), Group(b)) => a.iter_mut().zip(b).all(|(a, b)| same(&mut a.value, &mut b.value)),
        (Optional(a), Optional(b)) => {
            all_same(Vec::from_iter(a.content()), Vec::from_iter(b.content()))
        }
        (List(a), List(b)) => all_same(a.items(), b.items()),
        (Table(a), Table(b)) => {
            a.keys() == b.keys()
                && a.rows().iter_mut().zip(&mut b.rows()).all(|(a, b)| same(&mut a.1, &mut b.1))
        }
        _ => false,
    }
}

fn all_same(mut ones: Vec<Value<'_>>, mut others: Vec<Value<'_>>) -> bool {
    ones.len() == others.len() && ones.iter_mut().zip(&mut others).all(|(a, b)| same(a, b))
}

/// Makes `target` hold what `source` does. They are of one type, declared by `about`.
pub fn copy(target: &mut Value<'_>, source: &mut Value<'_>, about: &About) {
    use Value::*;
    match (target, source) {
        (Float(a), Float(b)) => **a = **b,
        (Whole(a), Whole(b)) => a.set(b.get()),
        (Switch(a), Switch(b)) => **a = **b,
        (Text(a), Text(b)) => b.as_str().clone_into(a),
        (Block(a), Block(b)) => **a = **b,
        (Color(a), Color(b)) => **a = **b,
        (Curve(a), Curve(b)) => a.points.clone_from(&b.points),
        (Choice(a), Choice(b)) => a.select(b.index()),
        (Group(a), Group(b)) => {
            a.iter_mut().zip(b).for_each(|(a, b)| copy(&mut a.value, &mut b.value, &b.about));
        }
        (Optional(a), Optional(b)) => match b.content() {
            Some(mut content) => copy(&mut a.fill(about), &mut content, about),
            None => a.clear(),
        },
        (List(a), List(b)) => {
            (0..a.items().len()).rev().for_each(|index| a.delete(index));
            b.items().iter_mut().for_each(|item| copy(&mut a.add(about), item, about));
        }
        (Table(a), Table(b)) => {
            a.keys().iter().for_each(|name| _ = a.delete(name));
            b.rows().iter_mut().for_each(|(name, row)| copy(&mut a.row(name, about), row, about));
        }
        _ => {}
    }
}
