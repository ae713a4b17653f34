//! File names as they appear in messages.

use std::borrow::Cow;

pub fn quote(name: &[u8]) -> Cow<'_, str> {
    name.escape_ascii().to_string().into()
}
