//! Algorithms written once over small vector traits, which each instruction set then implements.
//!
//! [`lanes`] and [`rounds`] hash several streams of MD5, SHA-1 or SHA-2 over the trait in
//! [`vector`], as [`keccak`] and [`blake2b`] do for theirs, and [`pair`] doubles a vector's width.
//! [`crc`] and [`highway`] have traits of their own.
//!
//! Everything here is `#[inline(always)]`, so it is compiled with the CPU features of the kernel
//! that calls it. Closures are avoided, since they would not get those features.

pub mod blake2b;
pub mod crc;
pub mod highway;
pub mod keccak;
pub mod lanes;
pub mod pair;
#[cfg_attr(
    target_arch = "aarch64",
    allow(dead_code, reason = "SHA-2 has no NEON lanes")
)]
pub mod rounds;
#[cfg_attr(
    target_arch = "aarch64",
    allow(dead_code, reason = "SHA-2 has no NEON lanes")
)]
pub mod vector;

/// Defines methods of a vector trait whose bodies are intrinsics.
macro_rules! vector_methods {
    ($(fn $name:ident($($parameters:tt)*) $(-> $output:ty)? $body:block)*) => {
        $(
            #[inline(always)]
            fn $name($($parameters)*) $(-> $output)? {
                // SAFETY: a value of a vector type is proof that the CPU has that type's
                // features. Any memory that is touched has been sliced to the vector's length.
                unsafe { $body }
            }
        )*
    };
}
pub(super) use vector_methods;
