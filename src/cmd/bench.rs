//! `hashkit bench`: times every usable kernel on messages in memory.
//!
//! It prints one row for each algorithm, kernel and message size. Each timing repeats the hash
//! enough times to be measurable, and the row reports the median of several timings.

use std::hint::black_box;
use std::io::Write;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::bail;
use clap::builder::PossibleValuesParser;
use serde::Serialize;

use super::common::output::Output;
use super::common::{Context, Status, size};
use crate::engine::hash::dispatch::{Backend, Dispatch};
use crate::engine::hash::kernel::{KernelSet, KernelSummary, MAX_LANES};
use crate::engine::hash::{
    Computable, HashFunction, Hasher, HighwayWidth, KernelSelector, Keyable, MessageBatch,
    SipRounds, SipWidth,
};
use crate::engine::sys::volatile::VolatileBytes;

const MAX_MESSAGE_LEN: u64 = 64 << 20;
/// Each result is the median of this many timings.
const SAMPLES: usize = 9;
/// The number of repeats in a timing is doubled until they take at least this long.
const SAMPLE_TIME: Duration = Duration::from_millis(1);

const AFTER_HELP: &str = "\
Everything runs on one core, with the messages in cache. With several lanes, that many messages are
hashed together, and the time for one hash is the total divided by their number.

Examples:
  hashkit bench                         All that this CPU can run
  hashkit bench -a sha256 --size 1M     Compare the SHA-256 kernels
  hashkit bench --backend avx2 --json   One backend, for a script

Exit status:
  0  Success
  2  Any error";

#[derive(clap::Args)]
#[command(after_long_help = AFTER_HELP)]
pub struct Args {
    /// Time only this algorithm; may repeat
    #[arg(short, long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(SUBJECTS.iter().map(|(name, _)| name.as_str())))]
    algorithm: Vec<String>,

    /// The length of the messages, at most 64M; may repeat
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    #[arg(default_values = ["8", "31", "32", "63", "64", "1024", "1M"])]
    size: Vec<u64>,

    /// Print one object a line, with algorithm, backend, lanes, bytes, nanoseconds and
    /// bytes_per_second
    #[arg(long)]
    json: bool,
}

/// A function to time, with a fixed key if it needs one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Plain(Computable),
    Hmac(Keyable),
    Sip(SipRounds),
    SipTree(SipRounds),
    Highway(HighwayWidth),
}

static SUBJECTS: LazyLock<Vec<(String, Subject)>> = LazyLock::new(|| {
    let rounds = [SipRounds::STANDARD, SipRounds::FAST];
    let widths = [
        HighwayWidth::Bits64,
        HighwayWidth::Bits128,
        HighwayWidth::Bits256,
    ];
    Computable::usual()
        .map(Subject::Plain)
        .chain([Keyable::SHA256, Keyable::SHA512].map(Subject::Hmac))
        .chain(rounds.map(Subject::Sip))
        .chain(rounds.map(Subject::SipTree))
        .chain(widths.map(Subject::Highway))
        .map(|subject| (subject.name(), subject))
        .collect()
});

impl Subject {
    fn name(self) -> String {
        match self {
            Self::Plain(algorithm) => algorithm.name().to_owned(),
            Self::Hmac(algorithm) => format!("hmac-{}", algorithm.name()),
            Self::Sip(rounds) => format!("siphash-{}-{}", rounds.compression, rounds.finalization),
            Self::SipTree(rounds) => {
                format!("siptreehash-{}-{}", rounds.compression, rounds.finalization)
            }
            Self::Highway(_) => format!(
                "highwayhash-{}",
                8 * self.function(Dispatch::detect()).output_len()
            ),
        }
    }

    fn function(self, dispatch: Dispatch) -> HashFunction {
        match self {
            Self::Plain(algorithm) => HashFunction::plain(algorithm, dispatch),
            Self::Hmac(algorithm) => HashFunction::hmac(algorithm, &[1; 32], dispatch),
            Self::Sip(rounds) => HashFunction::siphash(&[1; 16], rounds, SipWidth::Bits64),
            Self::SipTree(rounds) => HashFunction::siptree(&[1; 32], rounds, dispatch),
            Self::Highway(width) => HashFunction::highway(&[1; 32], width, dispatch),
        }
    }
}

/// One row of output. The field names are the keys of `--json`.
#[derive(Serialize)]
struct Measurement<'a> {
    algorithm: &'a str,
    backend: &'static str,
    lanes: usize,
    bytes: usize,
    nanoseconds: f64,
    bytes_per_second: u64,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let longest = args.size.iter().copied().max().unwrap_or(0);
    if longest > MAX_MESSAGE_LEN {
        bail!("--size may be at most 64M");
    }
    // The lanes' messages overlap in one buffer, so together they take about as much cache as one.
    let data: Vec<u8> = (0..longest as usize + 64 * MAX_LANES)
        .map(|i| (i % 251) as u8)
        .collect();

    let mut output = Output::stdout()?;
    if !args.json {
        writeln!(
            output,
            "ALGORITHM        BACKEND   LANES     BYTES      NS/HASH     GB/S"
        )?;
    }
    let wanted = |name: &String| args.algorithm.is_empty() || args.algorithm.contains(name);
    for (name, subject) in SUBJECTS.iter().filter(|(name, _)| wanted(name)) {
        let set = subject.function(context.dispatch).kernel_set();
        for KernelSummary { backend, lanes, .. } in context.dispatch.kernels_of(set) {
            let only_this = match backend {
                Backend::Library => context.dispatch,
                _ => Dispatch::only(backend)?,
            };
            for &len in &args.size {
                let messages: Vec<&[u8]> = (0..lanes)
                    .map(|lane| &data[64 * lane..][..len as usize])
                    .collect();
                let dispatch = match lanes {
                    1 => only_this,
                    _ => context.dispatch,
                };
                let function = subject.function(dispatch);
                let nanoseconds = time_one_hash(&function, only_this, &messages);
                let measurement = Measurement {
                    algorithm: name,
                    backend: backend.name(),
                    lanes,
                    bytes: len as usize,
                    nanoseconds: (nanoseconds * 100.0).round() / 100.0,
                    bytes_per_second: (len as f64 * 1e9 / nanoseconds) as u64,
                };
                print(&measurement, args.json, &mut output)?;
            }
        }
    }
    output.finish()?;
    Ok(Status::Success)
}

/// Returns the nanoseconds for each message. Several messages are hashed together, by the lane
/// kernel that `lane_dispatch` allows.
fn time_one_hash(function: &HashFunction, lane_dispatch: Dispatch, messages: &[&[u8]]) -> f64 {
    if let [message] = messages {
        return median_nanoseconds(|| {
            black_box(&function.digest(black_box(message)));
        });
    }
    let selector = KernelSelector::eager(lane_dispatch);
    // A batch, as `--lines` uses it, takes the padding through the lanes too. Only the compression
    // functions have one, so the others are timed as the scheduler runs them.
    let all = if let KernelSet::Compression(_) = function.kernel_set() {
        let mut batch = MessageBatch::new(function, &selector);
        median_nanoseconds(|| {
            batch.digest_each(black_box(messages).iter().copied(), |_, digest| {
                black_box(digest);
            });
        })
    } else {
        let runs: Vec<VolatileBytes<'_>> = messages.iter().map(|&it| it.into()).collect();
        median_nanoseconds(|| {
            let mut hashers = vec![function.hasher(); runs.len()];
            selector.update_all(&mut Vec::from_iter(&mut hashers), black_box(&runs));
            for digest in hashers.into_iter().map(Hasher::finish) {
                black_box(digest);
            }
        })
    };
    all / messages.len() as f64
}

fn median_nanoseconds(mut work: impl FnMut()) -> f64 {
    let mut time = |repeats: u32| {
        let start = Instant::now();
        (0..repeats).for_each(|_| work());
        start.elapsed()
    };
    let mut repeats = 1;
    while time(repeats) < SAMPLE_TIME {
        repeats *= 2;
    }
    let mut samples = [(); SAMPLES].map(|()| time(repeats));
    samples.sort_unstable();
    samples[SAMPLES / 2].as_secs_f64() * 1e9 / f64::from(repeats)
}

fn print(measurement: &Measurement<'_>, json: bool, output: &mut Output) -> anyhow::Result<()> {
    if json {
        writeln!(output, "{}", serde_json::to_string(measurement)?)?;
    } else {
        let Measurement {
            algorithm,
            backend,
            lanes,
            bytes,
            nanoseconds,
            bytes_per_second,
        } = measurement;
        let rate = *bytes_per_second as f64 / 1e9;
        writeln!(
            output,
            "{algorithm:<16} {backend:<9} {lanes:>5} {bytes:>9} {nanoseconds:>12.1} {rate:>8.2}"
        )?;
    }
    Ok(output.flush()?)
}
