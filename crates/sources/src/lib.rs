//! Knows the private values of a project's data, and finds them however a program prints them.
//!
//! A file's [sheets](pii_text::sheets) become a [`Source`]: its columns are judged, and each private cell leaves keyed
//! hashes of its letters and digits. An [`Index`] holds the sources, and what tables in a conversation have shown.
#![deny(missing_docs)]

mod builder;
pub mod cells;
mod columns;
mod dates;
mod entry;
mod find;
mod header;
mod index;
mod joints;
mod letters;
mod made_up;
pub mod paths;
mod records;
mod shelf;
mod source;
pub mod terms;
mod things;

pub use index::Index;
pub use made_up::MadeUp;
pub use source::{Choices, Column, Source};
