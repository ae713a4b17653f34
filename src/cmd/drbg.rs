//! `hashkit drbg`: writes the output of HMAC-DRBG (NIST SP 800-90A) as hex, base64 or raw bytes.
//!
//! The generator is seeded from the flags, or else by the operating system. The output is a series
//! of generate calls ("requests") of `--request-size` bytes each, written in small batches so that
//! memory stays bounded.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context as _, anyhow, bail, ensure};
use base64ct::{Base64, Base64UrlUnpadded, Encoding};
use clap::{ArgGroup, ValueEnum, ValueHint};
use zeroize::Zeroizing;

use super::common::output::Output;
use super::common::quote::quote_path;
use super::common::secret::{self, Secret};
use super::common::{Context, Status, report, size, values};
use crate::engine::hash::Keyable;
use crate::engine::hash::drbg::{self, HmacDrbg, MAX_REQUEST_LEN};
use crate::engine::io::input::Input;

/// Base64 encodes three bytes at a time. A batch of three requests is a multiple of three bytes
/// whatever the request size, so each batch can be encoded by itself, and only the last is padded.
const REQUESTS_PER_BATCH: usize = 3;

const AFTER_HELP: &str = "\
The output is that of successive generate calls of --request-size bytes each, the last one shorter
if need be, so any other HMAC-DRBG can reproduce it. With no seed, the entropy and the nonce come
from the operating system.

Examples:
  hashkit drbg                       A fresh 32-byte key, in hex
  hashkit drbg -s test-1 -n 1G --format raw > data
                                     The same gigabyte on every machine
  hashkit drbg --entropy-file seed.bin --nonce 0001 --format base64

Exit status:
  0  Success
  2  Any error";

#[derive(clap::Args)]
#[command(after_long_help = AFTER_HELP, group = ArgGroup::new("given_entropy"))]
pub struct Args {
    /// How many bytes to generate, such as 64 or 10M
    #[arg(short = 'n', long, value_name = "SIZE", value_parser = size::parse, default_value = "32")]
    bytes: u64,

    /// Generate until the reader leaves
    #[arg(long, conflicts_with = "bytes")]
    endless: bool,

    /// How to write the bytes. Text is one line; raw is refused on a terminal
    #[arg(long, value_enum, default_value_t = Format::Hex)]
    format: Format,

    /// The hash under the HMAC
    #[arg(short, long, value_name = "NAME", value_parser = values::keyable(Keyable::trusted()), default_value = "sha256")]
    #[arg(ignore_case = true)]
    algorithm: Keyable,

    /// Use TEXT as the entropy, with an empty nonce: repeatable, and as guessable as TEXT
    #[arg(
        short,
        long,
        value_name = "TEXT",
        group = "given_entropy",
        conflicts_with = "nonce"
    )]
    #[arg(allow_negative_numbers = true)]
    seed: Option<OsString>,

    /// The standard's entropy input. It shows in the process list
    #[arg(long, value_name = "HEX", group = "given_entropy")]
    entropy: Option<String>,

    /// Take the entropy input from the exact bytes of a file, or of standard input with -
    #[arg(long, value_name = "PATH", group = "given_entropy", value_hint = ValueHint::FilePath)]
    entropy_file: Option<PathBuf>,

    /// The standard's nonce [default: empty with given entropy, otherwise random]
    #[arg(long, value_name = "HEX")]
    nonce: Option<String>,

    /// The standard's personalization string, which gives one seed several unrelated streams
    #[arg(long, value_name = "HEX")]
    personalization: Option<String>,

    /// Additional input. May repeat: the i-th goes to the i-th request
    #[arg(long, value_name = "HEX")]
    additional: Vec<String>,

    /// Bytes for each generate call, at most 65536. It changes the stream
    #[arg(long, value_name = "N", value_parser = size::parse, default_value = "65536")]
    request_size: u64,

    /// Reseed from the operating system before each request, so the output is never repeatable
    #[arg(long)]
    prediction_resistance: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Hex,
    Base64,
    Base64url,
    Raw,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    ensure!(
        (1..=MAX_REQUEST_LEN as u64).contains(&args.request_size),
        "--request-size must be from 1 to {MAX_REQUEST_LEN}"
    );
    let additional = args
        .additional
        .iter()
        .map(|hex| decode("--additional", hex));
    let additional: Vec<Secret> = additional.collect::<Result<_, _>>()?;
    let requests = if args.endless {
        u64::MAX
    } else {
        args.bytes.div_ceil(args.request_size)
    };
    ensure!(
        additional.len() as u64 <= requests,
        "--additional is given {} times for {requests} request(s); lower --request-size or raise -n",
        additional.len()
    );
    let mut output = Output::stdout()?.for_data();
    if args.format == Format::Raw && output.is_terminal() {
        bail!("raw bytes would garble the terminal; redirect the output, or use --format hex");
    }
    let mut drbg = instantiate(&args, context)?;

    let progress = context.progress();
    if !args.endless {
        progress.meter().expect(args.bytes);
    }
    let request_len = args.request_size as usize;
    let mut buffer = Zeroizing::new(vec![0; REQUESTS_PER_BATCH * request_len]);
    let mut additional = additional.iter().map(|input| input.as_slice());
    let mut left = args.bytes;
    while args.endless || left > 0 {
        let len = match args.endless {
            true => buffer.len() as u64,
            false => left.min(buffer.len() as u64),
        };
        let batch = &mut buffer[..len as usize];
        for request in batch.chunks_mut(request_len) {
            let input = additional.next().unwrap_or_default();
            match args.prediction_resistance {
                true => drbg.generate_unpredictably(request, input)?,
                false => drbg.generate(request, input)?,
            }
        }
        match args.format {
            Format::Raw => output.write_all(batch)?,
            Format::Hex => output.write_all(base16ct::lower::encode_string(batch).as_bytes())?,
            Format::Base64 => output.write_all(Base64::encode_string(batch).as_bytes())?,
            Format::Base64url => {
                output.write_all(Base64UrlUnpadded::encode_string(batch).as_bytes())?
            }
        }
        progress.meter().advance(len);
        left = left.saturating_sub(len);
    }
    if args.format != Format::Raw {
        writeln!(output)?;
    }
    output.finish()?;
    Ok(Status::Success)
}

/// Creates the generator from `--seed`, from the given entropy, or from the operating system's.
fn instantiate(args: &Args, context: &Context) -> anyhow::Result<HmacDrbg> {
    let strength = drbg::security_strength(args.algorithm);
    let optional =
        |flag, hex: &Option<String>| hex.as_deref().map(|hex| decode(flag, hex)).transpose();
    let personalization = optional("--personalization", &args.personalization)?.unwrap_or_default();
    let nonce = optional("--nonce", &args.nonce)?;
    let given = match &args.entropy_file {
        Some(path) => Some(
            secret::read_file(&Input::from_operand(path))
                .with_context(|| quote_path(path).into_owned())?,
        ),
        None => optional("--entropy", &args.entropy)?,
    };
    let (entropy, nonce) = match (&args.seed, given) {
        (Some(seed), _) if seed.is_empty() => bail!("the seed is empty; was a variable unset?"),
        (Some(seed), _) => (
            Secret::new(seed.as_encoded_bytes().to_vec()),
            Secret::default(),
        ),
        (None, Some(entropy)) => {
            ensure!(
                !entropy.is_empty(),
                "the entropy input is empty; give at least {strength} bytes"
            );
            if entropy.len() < strength {
                report::message(format_args!(
                    "warning: {} bits of entropy input are below the security strength of {} bits",
                    8 * entropy.len(),
                    8 * strength
                ));
            }
            (entropy, nonce.unwrap_or_default())
        }
        (None, None) => (
            drbg::system_entropy(args.algorithm)?,
            nonce.map_or_else(|| drbg::system_nonce(args.algorithm), Ok)?,
        ),
    };
    Ok(HmacDrbg::new(
        args.algorithm,
        context.dispatch,
        &entropy,
        &nonce,
        &personalization,
    ))
}

fn decode(flag: &str, hex: &str) -> anyhow::Result<Secret> {
    secret::decode_hex(hex.as_bytes()).map_err(|error| anyhow!("{flag} {error}"))
}
