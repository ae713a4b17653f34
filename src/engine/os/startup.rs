//! Keeps two shared libraries out of the process, since for a small file loading them takes longer
//! than all the rest of the work. The linker drops a library from which nothing is needed.

// libgcc_s is needed only for the unwinder, which GCC also ships as a static library.
#[link(name = "gcc_eh", kind = "static")]
unsafe extern "C" {}

/// libm is needed only for this, by the progress bar's estimate of the rate.
// SAFETY: it has the signature and the meaning of the C function whose name it takes.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
