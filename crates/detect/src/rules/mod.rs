//! The rules. Each is a [`Rule`](crate::rule::Rule), and knows neither the driver nor what the others found.

pub mod access_log;
pub mod addresses;
pub mod email;
pub mod entries;
mod guarded;
pub mod identifiers;
pub mod mail;
mod mailboxes;
pub mod secrets;
pub mod url;

use crate::rule::Keywords;
use secrets::{calls, commands, pem, prose, stores};

/// The rules that a word wakes.
pub const KEYWORDS: &[&[Keywords]] =
    &[prose::KEYWORDS, commands::KEYWORDS, stores::KEYWORDS, pem::KEYWORDS, calls::KEYWORDS];
