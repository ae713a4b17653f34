//! A file of keys, a signature, or a document with a signature in it. With no key, none is good, and no
//! message can break its line.

use crate::engine::formats::signature::any::AnySignature;
use crate::engine::formats::signature::{TrustedKeys, authenticate};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::io::input::Input;

pub fn check(file: &[u8]) {
    let (dispatch, no_keys) = (Dispatch::detect(), TrustedKeys::default());
    assert!(authenticate(file.to_vec(), &Input::Stdin, None, &no_keys, dispatch).is_err());
    // Keys, then this line, and then a signature that may be by one of them.
    let (key_file, signature) =
        bstr::ByteSlice::split_once_str(file, "\n====\n").unwrap_or((file, file));
    let mut keys = TrustedKeys::default();
    let _ = keys.add(key_file);
    let outcome =
        AnySignature::parse(signature, &keys).and_then(|it| it.check(b"unsigned", &keys, dispatch));
    if let Err(error) = outcome {
        assert!(!error.to_string().contains(char::is_control));
    }
}
