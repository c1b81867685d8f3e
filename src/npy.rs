//! Writes arrays in NumPy's format.

use std::path::Path;

use npyz::{AutoSerialize, WriteOptions, WriterBuilder};

use crate::output::{check_writable, write_whole};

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

/// As [`write`], with the `names` that the values stand for as JSON beside the array.
pub fn write_named<'a>(
    path: &Path,
    shape: &[u64],
    items: impl IntoIterator<Item = u8>,
    names: impl Iterator<Item = &'a str>,
) -> anyhow::Result<()> {
    let beside = path.with_extension("json");
    [path, &beside].into_iter().try_for_each(check_writable)?;
    write(path, shape, items)?;
    let names = serde_json::json!({ "names": names.collect::<Vec<_>>() });
    write_whole(&beside, |file| Ok(serde_json::to_writer(file, &names)?))
}
