//! Checks an entry that records a symbolic link. The link is never followed.

use std::io::ErrorKind;

use bstr::ByteSlice;

use super::finding::{Finding, Outcome};

pub fn check(path: &[u8], target: &[u8]) -> Finding {
    let outcome = match path.to_path_lossy().read_link() {
        Ok(actual) if actual.as_os_str().as_encoded_bytes() == target => Outcome::LinkOk,
        Ok(actual) => Outcome::LinkFailed(Some(actual.into_os_string().into_encoded_bytes())),
        Err(error) if error.kind() == ErrorKind::InvalidInput => Outcome::LinkFailed(None),
        Err(error) => Outcome::of_error(&error),
    };
    Finding {
        link: Some(target.to_vec()),
        ..Finding::new(path, None, outcome)
    }
}
