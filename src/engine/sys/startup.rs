//! Keeps two shared libraries, libgcc_s and libm, out of a dynamically linked build. Loading either
//! adds over 5% to the time for hashing a small file. The linker drops a library from which nothing
//! is needed, so this module supplies the little that hashkit needs from each.

// libgcc_s is needed only for the unwinder, which GCC also ships as a static library.
#[link(name = "gcc_eh", kind = "static")]
unsafe extern "C" {}

/// Replaces libm's `pow`, which the progress bar calls to estimate the rate.
// SAFETY: it has the signature and the meaning of the C function whose name it takes.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
