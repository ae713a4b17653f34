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
use crate::engine::hash::kernel::{self, MAX_LANES};
use crate::engine::hash::{
    Computable, HashFunction, HighwayWidth, KernelSelector, MessageBatch, SipRounds, SipWidth,
};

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
    Hmac(Computable),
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
    Computable::all()
        .map(Subject::Plain)
        .chain([Computable::SHA256, Computable::SHA512].map(Subject::Hmac))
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

    /// Returns the backend and the number of lanes of each kernel that this function can use under
    /// `dispatch`.
    fn kernels(self, dispatch: Dispatch) -> Vec<(Backend, usize)> {
        let table = match self {
            Self::Plain(algorithm) | Self::Hmac(algorithm) => algorithm.compression().name(),
            Self::Sip(_) => return vec![(Backend::Portable, 1)],
            Self::SipTree(_) => kernel::SIPTREE_NAME,
            Self::Highway(_) => kernel::HIGHWAY_NAME,
        };
        kernel::catalogue()
            .filter(|kernel| {
                kernel.algorithm == table && kernel.usable && dispatch.allows(kernel.backend)
            })
            .map(|kernel| (kernel.backend, kernel.lanes))
            .collect()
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
        for (backend, lanes) in subject.kernels(context.dispatch) {
            for &len in &args.size {
                let messages: Vec<&[u8]> = (0..lanes)
                    .map(|lane| &data[64 * lane..][..len as usize])
                    .collect();
                let dispatch = match lanes {
                    1 => Dispatch::only(backend)?,
                    _ => context.dispatch,
                };
                let function = subject.function(dispatch);
                let nanoseconds = time_one_hash(&function, Dispatch::only(backend)?, &messages);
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
    let mut batch = MessageBatch::new(function, &selector);
    let all = median_nanoseconds(|| {
        batch.digest_each(black_box(messages).iter().copied(), |_, digest| {
            black_box(digest);
        });
    });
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
