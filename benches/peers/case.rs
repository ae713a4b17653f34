//! What the benchmark compares: a command of ours, the commands of its peers, and a target.

/// The least ratio to the fastest rival that the project accepts, and the ratio that it aims for.
#[derive(Clone, Copy)]
pub struct Target {
    pub least: f64,
    pub aim: f64,
}

/// What the commands' outputs must have in common before their times count.
#[derive(Clone, Copy)]
pub enum Agreement {
    /// The same digests, in any order.
    Digests,
    /// The same text.
    Output,
    /// So many lines each, give or take a fraction.
    Lines(usize, f64),
    /// A size in bytes, which for hashkit is at most this fraction more than for its peers.
    Size(f64),
    /// They compute different things, and only have to succeed.
    Success,
}

pub struct Case {
    pub title: &'static str,
    /// The file or folder that the commands read.
    pub input: &'static str,
    /// `hashkit` must come at the start or after a pipe. `$CORES` is the number of cores.
    pub ours: &'static str,
    /// The target is against the fastest of these, by name and command.
    pub rivals: &'static [(&'static str, &'static str)],
    /// These are only reported.
    pub bystanders: &'static [(&'static str, &'static str)],
    pub agreement: Agreement,
    pub target: Option<Target>,
    /// Whether to evict the input from the page cache before each run.
    pub cold: bool,
    pub runs: usize,
}

pub fn target(least: f64, aim: f64) -> Option<Target> {
    Some(Target { least, aim })
}

/// Returns `with_avx512` on a CPU that has AVX-512. Any other has half the lanes, and gets the ratio
/// `with_avx2` as both its least and its aim.
pub fn by_vector_width(with_avx512: Option<Target>, with_avx2: f64) -> Option<Target> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512bw") {
        return with_avx512;
    }
    with_avx512.and(target(with_avx2, with_avx2))
}

/// The defaults, for `..USUAL`.
pub const USUAL: Case = Case {
    title: "",
    input: "",
    ours: "",
    rivals: &[],
    bystanders: &[],
    agreement: Agreement::Digests,
    target: None,
    cold: false,
    runs: 5,
};

/// For work of under a second, where one stall of the host can take in several turns.
pub const BRIEF_RUNS: usize = 15;
