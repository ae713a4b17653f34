//! `hashkit bench`: times every usable kernel on messages in memory.

use std::hint::black_box;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::bail;
use clap::ValueEnum;
use serde::Serialize;

use super::common::output::Output;
use super::common::{Context, Status, size};
use crate::engine::dispatch::{Backend, Dispatch};
use crate::engine::hash::{HashFunction, HighwayWidth, Sha2Variant, SipRounds, SipWidth};
use crate::engine::kernel::{MAX_LANES, tables};
use crate::engine::schedule::batch::Batch;

const MAX_MESSAGE_LEN: u64 = 64 << 20;
/// Each figure is the median of this many timings, which last at least this long each.
const SAMPLES: usize = 9;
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
    algorithm: Vec<Algorithm>,

    /// The length of the messages, at most 64M; may repeat
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    #[arg(default_values = ["8", "31", "32", "63", "64", "1024", "1M"])]
    size: Vec<u64>,

    /// Print one object a line, with algorithm, backend, lanes, bytes, nanoseconds and
    /// bytes_per_second
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Algorithm {
    Sha224,
    Sha256,
    Sha384,
    Sha512,
    #[value(name = "sha512-224")]
    Sha512_224,
    #[value(name = "sha512-256")]
    Sha512_256,
    HmacSha256,
    HmacSha512,
    #[value(name = "siphash-2-4")]
    SipHash24,
    #[value(name = "siphash-1-3")]
    SipHash13,
    #[value(name = "siptreehash-2-4")]
    SipTree24,
    #[value(name = "siptreehash-1-3")]
    SipTree13,
    #[value(name = "highwayhash-64")]
    Highway64,
    #[value(name = "highwayhash-128")]
    Highway128,
    #[value(name = "highwayhash-256")]
    Highway256,
}

impl Algorithm {
    /// The function, and the name of the kernel table that it draws on.
    fn prepare(self, dispatch: Dispatch) -> (HashFunction, Option<&'static str>) {
        let sha2 = |variant, table| (HashFunction::sha2(variant, dispatch), Some(table));
        let hmac = |variant, table| (HashFunction::hmac(variant, &[1; 32], dispatch), Some(table));
        let siphash = |rounds| {
            (
                HashFunction::siphash(&[1; 16], rounds, SipWidth::Bits64),
                None,
            )
        };
        let siptree = |rounds| {
            (
                HashFunction::siptree(&[1; 32], rounds, dispatch),
                Some("siptreehash"),
            )
        };
        let highway = |width| {
            (
                HashFunction::highway(&[1; 32], width, dispatch),
                Some("highwayhash"),
            )
        };
        match self {
            Self::Sha224 => sha2(Sha2Variant::Sha224, "sha256"),
            Self::Sha256 => sha2(Sha2Variant::Sha256, "sha256"),
            Self::Sha384 => sha2(Sha2Variant::Sha384, "sha512"),
            Self::Sha512 => sha2(Sha2Variant::Sha512, "sha512"),
            Self::Sha512_224 => sha2(Sha2Variant::Sha512_224, "sha512"),
            Self::Sha512_256 => sha2(Sha2Variant::Sha512_256, "sha512"),
            Self::HmacSha256 => hmac(Sha2Variant::Sha256, "sha256"),
            Self::HmacSha512 => hmac(Sha2Variant::Sha512, "sha512"),
            Self::SipHash24 => siphash(SipRounds::STANDARD),
            Self::SipHash13 => siphash(SipRounds::FAST),
            Self::SipTree24 => siptree(SipRounds::STANDARD),
            Self::SipTree13 => siptree(SipRounds::FAST),
            Self::Highway64 => highway(HighwayWidth::Bits64),
            Self::Highway128 => highway(HighwayWidth::Bits128),
            Self::Highway256 => highway(HighwayWidth::Bits256),
        }
    }

    /// The backend and the lanes of each kernel that `dispatch` lets it use.
    fn kernels(self, dispatch: Dispatch) -> Vec<(Backend, usize)> {
        let Some(table) = self.prepare(dispatch).1 else {
            return vec![(Backend::Portable, 1)];
        };
        tables::catalogue()
            .filter(|kernel| {
                kernel.algorithm == table && kernel.usable && dispatch.allows(kernel.backend)
            })
            .map(|kernel| (kernel.backend, kernel.lanes))
            .collect()
    }
}

#[derive(Serialize)]
struct Figure<'a> {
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
    // The lanes' messages overlap, so that together they fit the cache as one does.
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
    let wanted =
        |algorithm: &&Algorithm| args.algorithm.is_empty() || args.algorithm.contains(algorithm);
    for algorithm in Algorithm::value_variants().iter().filter(wanted) {
        let name = algorithm.to_possible_value().expect("no variant is hidden");
        for (backend, lanes) in algorithm.kernels(context.dispatch) {
            for &len in &args.size {
                let messages: Vec<&[u8]> = (0..lanes)
                    .map(|lane| &data[64 * lane..][..len as usize])
                    .collect();
                let dispatch = match lanes {
                    1 => Dispatch::only(backend)?,
                    _ => context.dispatch,
                };
                let function = algorithm.prepare(dispatch).0;
                let nanoseconds = time_one_hash(&function, Dispatch::only(backend)?, &messages);
                let figure = Figure {
                    algorithm: name.get_name(),
                    backend: backend.name(),
                    lanes,
                    bytes: len as usize,
                    nanoseconds: (nanoseconds * 100.0).round() / 100.0,
                    bytes_per_second: (len as f64 * 1e9 / nanoseconds) as u64,
                };
                print(&figure, args.json, &mut output)?;
            }
        }
    }
    output.finish()?;
    Ok(Status::Success)
}

fn time_one_hash(function: &HashFunction, lane_dispatch: Dispatch, messages: &[&[u8]]) -> f64 {
    if let [message] = messages {
        return median_nanoseconds(|| {
            black_box(&function.digest(black_box(message)));
        });
    }
    let batch = Batch::new(function, lane_dispatch);
    let all = median_nanoseconds(|| {
        black_box(&batch.digest(black_box(messages)));
    });
    all / messages.len() as f64
}

fn median_nanoseconds(work: impl Fn()) -> f64 {
    let time = |repeats: u32| {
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

fn print(figure: &Figure<'_>, json: bool, output: &mut Output) -> anyhow::Result<()> {
    if json {
        writeln!(output, "{}", serde_json::to_string(figure)?)?;
    } else {
        let Figure {
            algorithm,
            backend,
            lanes,
            bytes,
            nanoseconds,
            bytes_per_second,
        } = figure;
        let rate = *bytes_per_second as f64 / 1e9;
        writeln!(
            output,
            "{algorithm:<16} {backend:<9} {lanes:>5} {bytes:>9} {nanoseconds:>12.1} {rate:>8.2}"
        )?;
    }
    Ok(output.flush()?)
}
