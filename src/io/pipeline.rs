//! Keeps the threads making the next part of a file while one is being written.

/// Gives each of `parts` to `consume` in order, while the thread pool makes the one after it.
pub fn consume_while_making<T: Send, E>(
    mut parts: impl Iterator<Item = T> + Send,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let mut next = parts.next();
    while let Some(part) = next.take() {
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| next = parts.next());
            consume(part)
        })?;
    }
    Ok(())
}
