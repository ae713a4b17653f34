//! A file of keys, a signature, or a document with a signature in it. With no key, none is good.

use crate::engine::formats::signature::detached::DetachedSignature;
use crate::engine::formats::signature::{TrustedKeys, authenticate};
use crate::engine::io::input::Input;

pub fn check(file: &[u8]) {
    let _ = TrustedKeys::default().add(file);
    let _ = DetachedSignature::parse(file);
    let outcome = authenticate(file.to_vec(), &Input::Stdin, None, &TrustedKeys::default());
    assert!(outcome.is_err());
}
