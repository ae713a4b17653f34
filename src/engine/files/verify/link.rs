//! Checks a link line, by comparing the symlink's target text with the listed one. The symlink is
//! not followed.

use std::io::ErrorKind;

use super::finding::{Finding, Outcome};
use crate::engine::files::catalog::content::link_target;
use crate::engine::io::input::NamedPath;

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
