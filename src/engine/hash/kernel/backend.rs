//! The backends: the names by which `--backend` selects kernels.

/// A family of kernels that use one instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Portable,
    Asm,
    Sse41,
    Avx2,
    Avx512,
    ShaNi,
    Neon,
    ArmSha,
    /// A crate that chooses its own instructions. `--backend` can neither name it nor turn it off.
    Library,
}

impl Backend {
    /// The backends that `--backend` can name.
    pub const ALL: [Self; 8] = [
        Self::Portable,
        Self::Asm,
        Self::Sse41,
        Self::Avx2,
        Self::Avx512,
        Self::ShaNi,
        Self::Neon,
        Self::ArmSha,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Asm => "asm",
            Self::Sse41 => "sse41",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::ShaNi => "sha-ni",
            Self::Neon => "neon",
            Self::ArmSha => "arm-sha",
            Self::Library => "library",
        }
    }
}
