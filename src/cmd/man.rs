//! `hashkit man`: writes a man page for the program and for each subcommand.
//!
//! clap_mangen renders the flag definitions. The examples and exit statuses come from the text that
//! ends each command's `--help`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use clap::{Command, ValueHint};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::common::quote::quote_path;
use super::common::{Context, Status};

const AFTER_HELP: &str = "\
Examples:
  hashkit man ~/.local/share/man/man1     Install the pages for this user
  man hashkit-verify                      Read one

Exit status:
  0  Success
  2  Any error";

#[derive(clap::Args)]
#[command(after_long_help = AFTER_HELP)]
pub struct Args {
    /// The folder to write to, which is made if need be
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
}

pub fn run(args: Args, _: &Context, build_root: fn() -> Command) -> anyhow::Result<Status> {
    let named = |path: &Path| quote_path(path).into_owned();
    fs::create_dir_all(&args.folder).with_context(|| named(&args.folder))?;
    let mut top = build_root().disable_help_subcommand(true);
    top.build();
    for command in std::iter::once(&top).chain(top.get_subcommands()) {
        let man = Man::new(command.clone()).source(concat!("hashkit ", env!("CARGO_PKG_VERSION")));
        let page = page(&man, command)?;
        let aliases = command
            .get_visible_aliases()
            .map(|alias| format!("hashkit-{alias}.1"));
        for name in aliases.chain([man.get_filename()]) {
            let path = args.folder.join(name);
            fs::write(&path, &page).with_context(|| named(&path))?;
        }
    }
    Ok(Status::Success)
}

fn page(man: &Man, command: &Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    if command.has_subcommands() {
        man.render_subcommands_section(&mut page)?;
    }
    if let Some(text) = command.get_after_long_help().or(command.get_after_help()) {
        closing_sections(&text.to_string()).to_writer(&mut page)?;
    }
    Ok(page)
}

/// Turns the help text that follows the flags into man page sections. A line of up to three words
/// that ends in a colon, such as `Examples:`, is a heading. Indented lines keep their layout.
fn closing_sections(text: &str) -> Roff {
    let heading = |line: &str| {
        let title = line.strip_suffix(':')?;
        (!title.starts_with(' ') && title.split(' ').count() <= 3).then(|| title.to_uppercase())
    };
    let mut roff = Roff::new();
    for (position, line) in text.lines().enumerate() {
        if let Some(title) = heading(line) {
            roff.control("SH", [title.as_str()]);
            continue;
        }
        if position == 0 {
            roff.control("SH", ["NOTES"]);
        }
        match line.strip_prefix("  ") {
            Some(verbatim) => roff
                .control("nf", [])
                .text([roman(verbatim)])
                .control("fi", []),
            None if line.is_empty() => roff.control("PP", []),
            None => roff.text([roman(line)]),
        };
    }
    roff
}
