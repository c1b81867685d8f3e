//! Writes arrays in NumPy's format.

use std::io::Write;
use std::path::Path;

use bytemuck::NoUninit;
use npyz::{AutoSerialize, WriteOptions, WriterBuilder};

use crate::io::output::{check_writable, write_whole};
use crate::io::pipeline::consume_while_making;

/// Writes the items of `parts` as they come, with the last axis of `shape` changing fastest.
pub fn write<T: AutoSerialize + NoUninit + Send>(
    path: &Path,
    shape: &[u64],
    parts: impl Iterator<Item = Vec<T>> + Send,
) -> anyhow::Result<()> {
    write_whole(path, |file| {
        // npyz writes only the header. It takes items one by one, more slowly than they are made.
        WriteOptions::<T>::new().default_dtype().shape(shape).writer(&mut *file).begin_nd()?;
        Ok(consume_while_making(parts, |part| file.write_all(bytemuck::cast_slice(&part)))?)
    })
}

/// As [`write`], with the `names` that the values stand for as JSON beside the array.
pub fn write_named<'a>(
    path: &Path,
    shape: &[u64],
    parts: impl Iterator<Item = Vec<u8>> + Send,
    names: impl Iterator<Item = &'a str>,
) -> anyhow::Result<()> {
    let beside = path.with_extension("json");
    [path, &beside].into_iter().try_for_each(check_writable)?;
    write(path, shape, parts)?;
    let names = serde_json::json!({ "names": names.collect::<Vec<_>>() });
    write_whole(&beside, |file| Ok(serde_json::to_writer(file, &names)?))
}
