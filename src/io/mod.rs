//! Whole-or-nothing files, exports and signals.

pub(crate) mod exit_hook;
pub(crate) mod export;
pub(crate) mod interrupt;
pub(crate) mod npy;
pub(crate) mod output;
pub(crate) mod pipeline;
pub(crate) mod ron_file;
pub(crate) mod terminal;
