//! Entries that record a symbolic link. Such an entry is about the link's text alone.

use std::io::ErrorKind;

use super::finding::{Finding, Outcome};
use crate::engine::catalog::content::link_target;
use crate::engine::input::NamedPath;

pub fn check(link: &NamedPath, target: &[u8]) -> Finding {
    let outcome = match link_target(link) {
        Ok(actual) if actual == target => Outcome::LinkOk,
        Ok(actual) => Outcome::LinkFailed(Some(actual)),
        Err(error) if error.kind() == ErrorKind::InvalidInput => Outcome::LinkFailed(None),
        Err(error) => Outcome::of_error(&error),
    };
    Finding {
        link: Some(target.to_vec()),
        ..Finding::new(link.name_bytes(), None, outcome)
    }
}
