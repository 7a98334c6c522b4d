//! Secrets that their own shape or a word before them gives away.

pub mod calls;
pub mod commands;
mod defaults;
pub mod encoded;
pub mod logins;
pub mod pem;
pub mod prose;
pub mod stores;
pub mod tokens;
