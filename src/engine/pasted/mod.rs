//! Values that people paste from a page or a request, in the spellings that they find there.

pub mod digest;
pub mod secret;
pub mod tag;
