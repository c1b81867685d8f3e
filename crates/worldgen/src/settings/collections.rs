//! Settings that hold any number of others.

use std::ops::{Index, IndexMut};

use super::{About, Setting, Value};

/// A setting that may be absent.
pub trait Optional {
    /// The setting, if it is present.
    fn content(&mut self) -> Option<Value<'_>>;
    /// Makes it present, as a blank if it was absent.
    fn fill(&mut self, about: &About) -> Value<'_>;
    /// Makes it absent.
    fn clear(&mut self);
}

/// Settings of one type in a row.
pub trait List {
    /// Every item.
    fn items(&mut self) -> Vec<Value<'_>>;
    /// Adds a blank at the end.
    fn add(&mut self, about: &About) -> Value<'_>;
    /// Inserts a copy of an item after it.
    fn duplicate(&mut self, index: usize);
    /// Removes an item.
    fn delete(&mut self, index: usize);
}

/// Settings of one type, each under a name.
pub trait Table {
    /// Every name, in order.
    fn keys(&self) -> Vec<String>;
    /// Every name with its setting, in order.
    fn rows(&mut self) -> Vec<(&str, Value<'_>)>;
    /// The setting under `name`, which is added as a blank if there is none.
    fn row(&mut self, name: &str, about: &About) -> Value<'_>;
    /// Makes `name` a copy of `original`, adding it if need be. False if there is no `original`.
    fn copy(&mut self, original: &str, name: &str) -> bool;
    /// Removes a row. False if there is none of that name.
    fn delete(&mut self, name: &str) -> bool;
}

impl<T: Setting> Setting for Option<T> {
    fn value(&mut self) -> Value<'_> {
        Value::Optional(self)
    }

    fn blank(_: &About) -> Self {
        None
    }
}

impl<T: Setting> Optional for Option<T> {
    fn content(&mut self) -> Option<Value<'_>> {
        self.as_mut().map(T::value)
    }

    fn fill(&mut self, about: &About) -> Value<'_> {
        self.get_or_insert_with(|| T::blank(about)).value()
    }

    fn clear(&mut self) {
        *self = None;
    }
}

impl<T: Setting + Clone> Setting for Vec<T> {
    fn value(&mut self) -> Value<'_> {
        Value::List(self)
    }

    fn blank(_: &About) -> Self {
        Self::new()
    }
}

impl<T: Setting + Clone> List for Vec<T> {
    fn items(&mut self) -> Vec<Value<'_>> {
        self.iter_mut().map(T::value).collect()
    }

    fn add(&mut self, about: &About) -> Value<'_> {
        self.push_mut(T::blank(about)).value()
    }

    fn duplicate(&mut self, index: usize) {
        self.insert(index, self[index].clone());
    }

    fn delete(&mut self, index: usize) {
        self.remove(index);
    }
}

/// An ordered map from snake_case names to settings, such as the biomes.
#[derive(Clone, Debug, PartialEq)]
pub struct Named<T>(Vec<(String, T)>);

impl<T> Named<T> {
    /// Every name with its setting, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &T)> + Clone {
        self.0.iter().map(|(name, item)| (name.as_str(), item))
    }

    /// Every name, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.iter().map(|(name, _)| name)
    }

    /// Every setting, in order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.iter().map(|(_, item)| item)
    }

    /// The setting with this exact name.
    pub fn get(&self, name: &str) -> Option<&T> {
        Some(&self[self.index_of(name)?])
    }

    /// The setting with this exact name, to change.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.index_of(name).map(|index| &mut self[index])
    }

    /// The place of this exact name.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.names().position(|other| other == name)
    }

    /// The name at this place.
    pub fn name(&self, index: usize) -> &str {
        &self.0[index].0
    }

    /// The number of names.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no names.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Index<usize> for Named<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.0[index].1
    }
}

impl<T> IndexMut<usize> for Named<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0[index].1
    }
}

impl<T: Setting + Clone> Setting for Named<T> {
    fn value(&mut self) -> Value<'_> {
        Value::Table(self)
    }

    fn blank(_: &About) -> Self {
        Self(Vec::new())
    }
}

impl<T: Setting + Clone> Table for Named<T> {
    fn keys(&self) -> Vec<String> {
        self.names().map(str::to_owned).collect()
    }

    fn rows(&mut self) -> Vec<(&str, Value<'_>)> {
        self.0.iter_mut().map(|(name, item)| (name.as_str(), item.value())).collect()
    }

    fn row(&mut self, name: &str, about: &About) -> Value<'_> {
        match self.index_of(name) {
            Some(index) => self[index].value(),
            None => self.0.push_mut((name.to_owned(), T::blank(about))).1.value(),
        }
    }

    fn copy(&mut self, original: &str, name: &str) -> bool {
        let Some(item) = self.get(original).cloned() else { return false };
        match self.get_mut(name) {
            Some(old) => *old = item,
            None => self.0.push((name.to_owned(), item)),
        }
        true
    }

    fn delete(&mut self, name: &str) -> bool {
        self.index_of(name).map(|index| self.0.remove(index)).is_some()
    }
}
