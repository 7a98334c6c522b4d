//! Reads the tables and key-value records in a text, and yields each value with the [`Field`](fields::Field) that
//! its key or header names. It knows syntax only: whether a value is private is for the rules in `pii-detect` to say.

#![deny(missing_docs)]

mod entry;
pub mod fields;
mod formats;
mod generated;
mod harvest;
mod key;
mod keywords;
pub mod lines;
mod pairs;
pub mod peek;
mod reader;
mod source;
mod structure;
mod tables;
mod word_set;

pub use entry::{Column, Entry, Form, Pair, Value};
pub use generated::{before_enclosure, is_generated};
pub use key::Key;
pub use keywords::{Keywords, Sought};
pub use pairs::record::{is_beside_personal_data, is_in_personal_record};
pub use reader::{OPENERS, Opener, Reader};
pub use source::Source;
pub use structure::Structure;
pub use tables::memory::Tables;
pub use word_set::WordSet;
