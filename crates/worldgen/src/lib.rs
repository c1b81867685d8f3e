//! The world generator of Blockpath.
