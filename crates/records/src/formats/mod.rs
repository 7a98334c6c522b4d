//! Formats with a syntax of their own. Some specifications also say which of their fields are personal.

pub mod fhir;
mod folded;
pub mod hl7;
pub mod ldif;
pub mod multipart;
pub mod php;
pub mod spring;
pub mod sql_conditions;
pub mod sql_errors;
pub mod vcard;
