//! Works out which subcommand is meant, and parses its flags.
//!
//! The subcommand is named by an argument, or by the program's name when it is run through a link
//! such as `sha256sum`. Building clap's definitions takes longer than hashing a small file, so
//! [`Invocation`] finds the subcommand first, and builds only the definitions that it needs.

use std::ffi::OsString;
use std::path::Path;

use clap::builder::Styles;
use clap::{ArgMatches, Args, Command};

use super::common::GlobalArgs;
use super::subcommands::{self, DropIn, Subcommand};

const AFTER_HELP: &str = "\
`hashkit COMMAND -h` shows a command's everyday flags, and `--help` all of them.

Examples:
  hashkit sha256 FILE                   Print a file's digest
  hashkit sha256 -r DIR > SHA256SUMS    Make a manifest of a tree
  hashkit verify SHA256SUMS             Check it, failing on any doubt
  cat app.log | hashkit sample -n 100   Keep 100 lines, chosen uniformly

Exit status:
  0  Success
  1  A check ran and said no; for the sum commands, any failure
  2  Anything else";

const SUMS: &str = "Print or check those checksums. GNU's names, such as sha256sum, work too";
const NAME_WIDTH: usize = 15;

/// Builds the root command with every subcommand in it, for help, completions and man pages.
pub fn root_command() -> Command {
    top_level()
        .subcommands(subcommands::all().map(Subcommand::command))
        .help_template(template_by_job())
}

/// Returns a help template that lists the subcommands under one heading for each job. clap itself
/// can list them only under a single heading. The sum commands that differ only in their algorithm
/// share two lines.
fn template_by_job() -> String {
    let styles = Styles::default();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut template = String::from("{about}\n{usage-heading} {usage}\n");
    for (job, subcommands) in subcommands::BY_JOB {
        template += &format!("\n{header}{job}:{header:#}\n");
        let (sums, others): (Vec<&Subcommand>, Vec<_>) =
            subcommands.iter().partition(|it| it.is_plain_sum());
        if !sums.is_empty() {
            let names: Vec<&str> = sums.iter().filter_map(|it| it.names().last()).collect();
            template += &format!(
                "  {literal}{}{literal:#}\n  {:NAME_WIDTH$} {SUMS}\n",
                names.join(", "),
                ""
            );
        }
        for subcommand in others {
            let names = subcommand.names().collect::<Vec<_>>().join(", ");
            template += &format!(
                "  {literal}{names:NAME_WIDTH$}{literal:#} {}\n",
                subcommand.about()
            );
        }
    }
    template + &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}")
}

/// Builds the root command with the global flags, but no subcommands.
fn top_level() -> Command {
    GlobalArgs::augment_args(Command::new("hashkit"))
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_long_help(AFTER_HELP)
        .max_term_width(100)
        .propagate_version(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// The arguments, and the facts about them that are known without running clap.
pub struct Invocation {
    arguments: Vec<OsString>,
    subcommand: Option<&'static Subcommand>,
    /// The link's name, if the binary was run as `sha256sum` or the like.
    link: Option<&'static str>,
}

impl Invocation {
    /// Finds the subcommand, and for a sum command expands GNU's abbreviated options.
    pub fn new(mut arguments: Vec<OsString>) -> Self {
        let program = arguments
            .first()
            .and_then(|path| Path::new(path).file_stem())
            .map(|name| match cfg!(windows) {
                true => name.to_ascii_lowercase(),
                false => name.into(),
            });
        let program = program.as_deref();
        let linked = program
            .and_then(subcommands::find)
            .filter(|found| found.drop_in.is_some());
        let (subcommand, flags_start) = match linked {
            Some(subcommand) => (Some(subcommand), 1),
            None => {
                let position = subcommand_position(&arguments);
                (
                    arguments
                        .get(position)
                        .and_then(|name| subcommands::find(name)),
                    position + 1,
                )
            }
        };
        let link =
            linked.and_then(|linked| linked.names().find(|&name| program == Some(name.as_ref())));
        if let Some(DropIn { options, .. }) = subcommand.and_then(|it| it.drop_in) {
            options.expand_abbreviations(&mut arguments[flags_start..]);
        }
        Self {
            arguments,
            subcommand,
            link,
        }
    }

    /// Returns the name that messages begin with.
    pub fn program(&self) -> &'static str {
        self.link.unwrap_or("hashkit")
    }

    /// Returns `Some` for a sum command, which has only GNU's exit statuses, 0 and 1.
    pub fn drop_in(&self) -> Option<DropIn> {
        self.subcommand?.drop_in
    }

    /// Returns a sum command's name as the user typed it: `sha256sum` through a link, or else
    /// `hashkit sha256sum`. Returns `None` for any other command.
    pub fn sum_name(&self) -> Option<String> {
        let typed = || self.arguments[subcommand_position(&self.arguments)].to_string_lossy();
        self.drop_in().map(|_| {
            self.link
                .map_or_else(|| format!("hashkit {}", typed()), String::from)
        })
    }

    pub fn arguments(&self) -> &[OsString] {
        &self.arguments
    }

    /// Returns the command and the files if this is a sum command with no flags. Such a run skips
    /// clap, whose parser takes longer to build than a small file takes to hash.
    pub fn as_plain_sum(&self) -> Option<(DropIn, Vec<OsString>)> {
        let drop_in = self.drop_in()?;
        let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
        let files = &self.arguments[if self.link.is_some() { 1 } else { 2 }..];
        (!self.arguments.iter().any(is_flag)).then(|| (drop_in, files.to_vec()))
    }

    /// Parses the arguments with clap. If the subcommand is known, only its flags are defined,
    /// which shortens start-up.
    pub fn parse(&self) -> Result<(&'static Subcommand, ArgMatches), clap::Error> {
        let top = match (self.subcommand, self.link) {
            (Some(subcommand), Some(link)) => {
                let command = GlobalArgs::augment_args(subcommand.command())
                    .name(link)
                    .version(concat!("(hashkit) ", env!("CARGO_PKG_VERSION")))
                    .max_term_width(100);
                return Ok((subcommand, command.try_get_matches_from(&self.arguments)?));
            }
            (Some(subcommand), None) => top_level().subcommand(subcommand.command()),
            (None, _) => root_command(),
        };
        let mut matches = top.try_get_matches_from(&self.arguments)?;
        let (name, matches) = matches
            .remove_subcommand()
            .expect("clap requires a subcommand");
        let subcommand = subcommands::find(name.as_ref()).expect("clap knows only our subcommands");
        Ok((subcommand, matches))
    }
}

/// Returns the index of the first argument that is neither a global flag nor the value of one. It
/// also stops at `-h` or `--help`, so that the root command's help lists every subcommand.
fn subcommand_position(arguments: &[OsString]) -> usize {
    let mut position = 1;
    while let Some(argument) = arguments.get(position) {
        position += match argument.as_encoded_bytes() {
            b"-j" | b"--threads" | b"--backend" => 2,
            b"-h" | b"--help" => break,
            [b'-', ..] => 1,
            _ => break,
        };
    }
    position
}
