//! Writes arrays in NumPy's format.

use std::path::Path;

use npyz::{AutoSerialize, WriteOptions, WriterBuilder};

use crate::output::write_whole;

/// Writes `items` as they come, with the last axis of `shape` changing fastest.
pub fn write<T: AutoSerialize>(
    path: &Path,
    shape: &[u64],
    items: impl IntoIterator<Item = T>,
) -> anyhow::Result<()> {
    write_whole(path, |file| {
        let mut array = WriteOptions::new().default_dtype().shape(shape).writer(file).begin_nd()?;
        array.extend(items)?;
        Ok(array.finish()?)
    })
}

/// Writes the names that the values of the array at `path` stand for, as JSON beside it.
pub fn write_names<'a>(path: &Path, names: impl Iterator<Item = &'a str>) -> anyhow::Result<()> {
    let names = serde_json::json!({ "names": names.collect::<Vec<_>>() });
    write_whole(&path.with_extension("json"), |file| Ok(serde_json::to_writer(file, &names)?))
}
