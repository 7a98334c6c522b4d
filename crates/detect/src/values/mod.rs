//! Whether a value fits what its key says of it.

pub mod email;
pub mod network;
pub mod personal;
pub mod reference;
pub mod secret;
pub mod stated;
pub mod traces;
pub mod wording;
