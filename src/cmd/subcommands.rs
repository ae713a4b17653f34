//! The table of subcommands: each one's names, summary, flags and entry point.

use std::ffi::OsStr;

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::common::{Context, Status};
use super::{backends, bench, completions, draw, drbg, keyed, man, sample, sum, verify};
use crate::engine::hash::Sha2Variant;

pub struct Subcommand {
    name: &'static str,
    alias: Option<&'static str>,
    about: &'static str,
    /// A drop-in for a GNU command, with its abbreviations, exit statuses and link names.
    pub is_sum: bool,
    define: fn(Command) -> Command,
    pub run: fn(ArgMatches, &Context) -> anyhow::Result<Status>,
}

impl Subcommand {
    pub fn command(&self) -> Command {
        (self.define)(Command::new(self.name))
            .about(self.about)
            .visible_aliases(self.alias)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.alias)
    }
}

pub fn find(name: &OsStr) -> Option<&'static Subcommand> {
    ALL.iter()
        .find(|subcommand| subcommand.names().any(|known| name == known))
}

macro_rules! subcommand {
    ($name:literal, $args:ty, $run:expr, $about:literal) => {
        Subcommand {
            name: $name,
            alias: None,
            about: $about,
            is_sum: false,
            define: <$args>::augment_args,
            run: |mut matches, context| $run(<$args>::from_arg_matches_mut(&mut matches)?, context),
        }
    };
}

macro_rules! sum {
    ($name:literal, $alias:expr, $variant:ident, $about:literal) => {
        Subcommand {
            alias: $alias,
            is_sum: true,
            ..subcommand!(
                $name,
                sum::Args,
                |args, context| sum::run(Sha2Variant::$variant, args, context),
                $about
            )
        }
    };
}

#[rustfmt::skip]
pub static ALL: &[Subcommand] = &[
    sum!("sha256sum", Some("sha256"), Sha256, "Print or check SHA-256 checksums"),
    sum!("sha224sum", Some("sha224"), Sha224, "Print or check SHA-224 checksums"),
    sum!("sha384sum", Some("sha384"), Sha384, "Print or check SHA-384 checksums"),
    sum!("sha512sum", Some("sha512"), Sha512, "Print or check SHA-512 checksums"),
    sum!("sha512-224", None, Sha512_224, "Print or check SHA-512/224 checksums"),
    sum!("sha512-256", None, Sha512_256, "Print or check SHA-512/256 checksums"),
    subcommand!("verify", verify::Args, verify::run, "Verify published checksums, failing on anything doubtful"),
    subcommand!("hmac", keyed::HmacArgs, keyed::run_hmac, "Print or check HMAC tags"),
    subcommand!("siphash", keyed::SipHashArgs, keyed::run_siphash, "Print or check SipHash and SipTreeHash values"),
    subcommand!("highwayhash", keyed::HighwayArgs, keyed::run_highway, "Print or check HighwayHash values"),
    subcommand!("drbg", drbg::Args, drbg::run, "Generate random bytes with HMAC-DRBG (NIST SP 800-90A)"),
    subcommand!("sample", sample::Args, sample::run, "Take an exact random sample of lines or records"),
    subcommand!("draw", draw::Args, draw::run, "Draw random values from a distribution"),
    subcommand!("backends", backends::Args, backends::run, "Show which kernels this CPU runs"),
    subcommand!("bench", bench::Args, bench::run, "Time each algorithm and backend in memory"),
    subcommand!("completions", completions::Args, completions::run, "Print a shell completion script"),
    subcommand!("man", man::Args, man::run, "Write the man pages to a folder"),
];
