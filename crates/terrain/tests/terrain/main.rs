//! The plugins, tested from outside. It is one binary because each would link Bevy again.

mod origin;
