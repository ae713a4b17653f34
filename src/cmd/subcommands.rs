//! The table of subcommands: each one's names, summary, flags and entry point.

use std::ffi::OsStr;

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::common::{Context, Status};
use super::{
    backends, bench, completions, draw, drbg, keyed, man, sample, split, sum, update, verify,
};
use crate::engine::hash::Algorithm;

pub struct Subcommand {
    name: &'static str,
    alias: Option<&'static str>,
    about: About,
    define: fn(Command) -> Command,
    pub run: fn(ArgMatches, &Context) -> anyhow::Result<Status>,
}

enum About {
    Sum(Algorithm),
    Text(&'static str),
}

impl Subcommand {
    /// A drop-in for a GNU command, with its abbreviations, exit statuses and link names.
    pub fn is_sum(&self) -> bool {
        matches!(self.about, About::Sum(_))
    }

    pub fn command(&self) -> Command {
        let about = match self.about {
            About::Sum(algorithm) if algorithm.is_trusted() => {
                format!("Print or check {algorithm} checksums")
            }
            About::Sum(algorithm) => format!(
                "Print or check {algorithm} checksums, which catch accidents but not forgery"
            ),
            About::Text(text) => text.to_owned(),
        };
        (self.define)(Command::new(self.name))
            .about(about)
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
            about: About::Text($about),
            define: <$args>::augment_args,
            run: |mut matches, context| $run(<$args>::from_arg_matches_mut(&mut matches)?, context),
        }
    };
}

/// A sum command has its algorithm's name, and GNU's name for it if there is one.
macro_rules! sum {
    ($algorithm:ident, $gnu_name:expr) => {
        Subcommand {
            name: match $gnu_name {
                Some(name) => name,
                None => Algorithm::$algorithm.name(),
            },
            alias: match $gnu_name {
                Some::<&str>(_) => Some(Algorithm::$algorithm.name()),
                None => None,
            },
            about: About::Sum(Algorithm::$algorithm),
            define: sum::Args::augment_args,
            run: |mut matches, context| {
                let algorithm = const { Algorithm::$algorithm.computable().unwrap() };
                sum::run(
                    algorithm,
                    sum::Args::from_arg_matches_mut(&mut matches)?,
                    context,
                )
            },
        }
    };
}

#[rustfmt::skip]
pub static ALL: &[Subcommand] = &[
    sum!(Sha256, Some("sha256sum")),
    sum!(Sha224, Some("sha224sum")),
    sum!(Sha384, Some("sha384sum")),
    sum!(Sha512, Some("sha512sum")),
    sum!(Sha512_224, None),
    sum!(Sha512_256, None),
    sum!(Sha1, Some("sha1sum")),
    sum!(Md5, Some("md5sum")),
    subcommand!("verify", verify::Args, verify::run, "Verify published checksums, failing on anything doubtful"),
    subcommand!("update", update::Args, update::run, "Add new files to a manifest, hashing only those"),
    subcommand!("hmac", keyed::HmacArgs, keyed::run_hmac, "Print or check HMAC tags"),
    subcommand!("siphash", keyed::SipHashArgs, keyed::run_siphash, "Print or check SipHash and SipTreeHash values"),
    subcommand!("highwayhash", keyed::HighwayArgs, keyed::run_highway, "Print or check HighwayHash values"),
    subcommand!("drbg", drbg::Args, drbg::run, "Generate random bytes with HMAC-DRBG (NIST SP 800-90A)"),
    subcommand!("sample", sample::Args, sample::run, "Take an exact random sample of lines or records"),
    subcommand!("split", split::Args, split::run, "Split lines or records at random into parts of exact sizes"),
    subcommand!("draw", draw::Args, draw::run, "Draw random values from a distribution"),
    subcommand!("backends", backends::Args, backends::run, "Show which kernels this CPU runs"),
    subcommand!("bench", bench::Args, bench::run, "Time each algorithm and backend in memory"),
    subcommand!("completions", completions::Args, completions::run, "Print a shell completion script"),
    subcommand!("man", man::Args, man::run, "Write the man pages to a folder"),
];
