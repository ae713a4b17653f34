//! The table of subcommands, grouped by job: each one's names, summary, flags and entry point.
//!
//! Parsing, help, man pages and completions all come from [`BY_JOB`], so a new subcommand needs one
//! row there. A row holds function pointers, so nothing is built for a subcommand that is not run.

use std::ffi::{OsStr, OsString};

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::common::{Context, Status};
use super::sum::GnuOptions;
use super::{
    backends, bench, completions, dedup, draw, drbg, keyed, man, sample, shuffle, split, sum,
    update, verify,
};
use crate::engine::hash::Algorithm;

pub struct Subcommand {
    name: &'static str,
    alias: Option<&'static str>,
    about: About,
    /// The long flags that `-h` shows, separated by spaces. With `None`, `-h` shows them all.
    everyday_flags: Option<&'static str>,
    /// Adds the subcommand's flags to a clap command.
    define: fn(Command) -> Command,
    pub run: fn(ArgMatches, &Context, BuildRoot) -> anyhow::Result<Status>,
    /// `Some` for a sum command.
    pub drop_in: Option<DropIn>,
}

/// What makes a sum command a drop-in for GNU's. It also has only GNU's exit statuses, and can be
/// run through a link such as `sha256sum`.
#[derive(Clone, Copy)]
pub struct DropIn {
    pub options: GnuOptions,
    /// Runs the command on some files with no flags, which needs no parser.
    pub run_plainly: fn(Vec<OsString>, &Context) -> anyhow::Result<Status>,
}

/// Builds the root command with every subcommand in it. That is slow, and only `man` and
/// `completions` call it.
type BuildRoot = fn() -> Command;

enum About {
    Sum(Algorithm),
    Text(&'static str),
}

impl Subcommand {
    pub fn about(&self) -> String {
        match self.about {
            About::Sum(algorithm) if algorithm.is_trusted() => {
                format!("Print or check {algorithm} checksums")
            }
            About::Sum(algorithm) => {
                format!("Print or check {algorithm} checksums, which can be forged")
            }
            About::Text(text) => text.to_owned(),
        }
    }

    /// Whether it is one of the sum commands that differ only in their algorithm.
    pub fn is_plain_sum(&self) -> bool {
        matches!(self.about, About::Sum(_))
    }

    /// Builds the subcommand's clap definition.
    pub fn command(&self) -> Command {
        let command = (self.define)(Command::new(self.name))
            .about(self.about())
            .visible_aliases(self.alias);
        let Some(everyday) = self.everyday_flags else {
            return command;
        };
        command.mut_args(|arg| {
            let is_rare = |flag| !everyday.split(' ').any(|shown| shown == flag);
            let hidden = arg.get_long().is_some_and(is_rare);
            arg.hide_short_help(hidden)
        })
    }

    const fn everyday(mut self, flags: &'static str) -> Self {
        self.everyday_flags = Some(flags);
        self
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.alias)
    }
}

pub fn all() -> impl Iterator<Item = &'static Subcommand> {
    BY_JOB.iter().flat_map(|&(_, subcommands)| subcommands)
}

pub fn find(name: &OsStr) -> Option<&'static Subcommand> {
    all().find(|subcommand| subcommand.names().any(|known| name == known))
}

/// Makes a row for a subcommand whose entry point takes its arguments and the [`Context`].
macro_rules! subcommand {
    ($name:literal, $args:ty, $run:expr, $about:literal) => {
        subcommand_with_root!($name, $args, |args, context, _| $run(args, context), $about)
    };
}

/// Makes a row for a subcommand whose entry point also takes a [`BuildRoot`].
macro_rules! subcommand_with_root {
    ($name:literal, $args:ty, $run:expr, $about:literal) => {
        Subcommand {
            name: $name,
            alias: None,
            about: About::Text($about),
            everyday_flags: None,
            drop_in: None,
            define: <$args>::augment_args,
            run: |mut matches, context, build_root| {
                let args = <$args>::from_arg_matches_mut(&mut matches)?;
                $run(args, context, build_root)
            },
        }
    };
}

/// Makes a row for a sum command. `$options` names a constant of [`GnuOptions`].
macro_rules! drop_in {
    ($name:literal, $alias:expr, $about:expr, $options:ident, $args:ty, $run:expr) => {
        Subcommand {
            alias: $alias,
            about: $about,
            drop_in: Some(DropIn {
                options: GnuOptions::$options,
                run_plainly: |files, context| $run(files.into(), context),
            }),
            ..subcommand!($name, $args, $run, "")
        }
    };
}

/// Makes a row for a sum command with one fixed algorithm. If GNU has the command, its name is GNU's
/// (`sha256sum`) and its alias is the algorithm's (`sha256`). Otherwise it has only the latter.
macro_rules! sum {
    ($algorithm:ident, $name:literal, $alias:expr) => {
        drop_in!(
            $name,
            $alias,
            About::Sum(Algorithm::$algorithm),
            SUM,
            sum::Args,
            |args, context| {
                sum::run(
                    const { Algorithm::$algorithm.computable().unwrap() },
                    args,
                    context,
                )
            }
        )
        .everyday(
            "recursive exclude tag no-names format tree-digest check ignore-missing quiet \
             save-checkpoints",
        )
    };
}

#[rustfmt::skip]
pub static BY_JOB: &[(&str, &[Subcommand])] = &[
    ("Checksums", &[
        sum!(Sha256, "sha256sum", Some("sha256")),
        sum!(Sha224, "sha224sum", Some("sha224")),
        sum!(Sha384, "sha384sum", Some("sha384")),
        sum!(Sha512, "sha512sum", Some("sha512")),
        sum!(Sha512_224, "sha512-224", None),
        sum!(Sha512_256, "sha512-256", None),
        sum!(Sha1, "sha1sum", Some("sha1")),
        sum!(Md5, "md5sum", Some("md5")),
        drop_in!("b2sum", Some("blake2b"), About::Text("Print or check BLAKE2b checksums"), B2SUM, sum::b2sum::Args, sum::b2sum::run)
            .everyday("length recursive exclude tag no-names format check ignore-missing quiet"),
        drop_in!("cksum", None, About::Text("Print or check any checksum: CRCs, SHA-3, SM3, xxHash, or several at once"), CKSUM, sum::cksum::Args, sum::cksum::run)
            .everyday("algorithm length recursive untagged base64 no-names check ignore-missing quiet"),
    ]),
    ("Downloads and trees", &[
        subcommand!("verify", verify::Args, verify::run, "Verify published checksums, failing on anything doubtful")
            .everyday("expect pubkey signed tree search pass quiet json directory ledger due"),
        subcommand!("update", update::Args, update::run, "Start a manifest or bring it up to date, hashing only what is new")
            .everyday("create prune rehash dry-run ledger edited directory exclude gitignore"),
    ]),
    ("Keyed hashes and random values", &[
        subcommand!("hmac", keyed::HmacArgs, keyed::run_hmac, "Print or check HMAC tags")
            .everyday("algorithm key-env key-file recursive no-names format lines field verify check"),
        subcommand!("siphash", keyed::SipHashArgs, keyed::run_siphash, "Print or check SipHash and SipTreeHash values")
            .everyday("bits rounds no-key key-env key-file recursive no-names lines field check"),
        subcommand!("highwayhash", keyed::HighwayArgs, keyed::run_highway, "Print or check HighwayHash values")
            .everyday("bits no-key key-env key-file recursive no-names lines check"),
        subcommand!("drbg", drbg::Args, drbg::run, "Generate random bytes with HMAC-DRBG (NIST SP 800-90A)")
            .everyday("bytes endless format algorithm seed entropy-file"),
        subcommand!("draw", draw::Args, draw::run, "Draw random values from a distribution"),
    ]),
    ("Logs and data sets", &[
        subcommand!("sample", sample::Args, sample::run, "Take an exact random sample of lines or records")
            .everyday("count rate seed weight group-by by-shape key every keep output header tsv csv jsonl"),
        subcommand!("split", split::Args, split::run, "Split lines or records at random into parts of exact sizes")
            .everyday("to take folds seed group-by key balance shuffle header tsv csv jsonl"),
        subcommand!("dedup", dedup::Args, dedup::run, "Keep the first of each line or record, without sorting")
            .everyday("key against output stats header delimiter tsv csv jsonl"),
        subcommand!("shuffle", shuffle::Args, shuffle::run, "Put lines or records in random order, however many there are")
            .everyday("seed output memory header no-header tsv csv jsonl"),
    ]),
    ("This program", &[
        subcommand!("backends", backends::Args, backends::run, "Show which kernels this CPU runs"),
        subcommand!("bench", bench::Args, bench::run, "Time each algorithm and backend in memory"),
        subcommand_with_root!("completions", completions::Args, completions::run, "Print a shell completion script"),
        subcommand_with_root!("man", man::Args, man::run, "Write the man pages to a folder"),
    ]),
];

#[cfg(test)]
mod tests {
    #[test]
    fn every_everyday_flag_exists() {
        for subcommand in super::all() {
            let command = subcommand.command();
            for flag in subcommand
                .everyday_flags
                .iter()
                .flat_map(|flags| flags.split(' '))
            {
                let mut defined = command.get_arguments().filter_map(clap::Arg::get_long);
                assert!(
                    defined.any(|long| long == flag),
                    "{} --{flag}",
                    subcommand.name
                );
            }
        }
    }
}
