//! `--tree-digest`: prints one line for each directory, with the id of its tree object in git.
//! [`git::tree_id`] computes the id from the files, so no repository is needed.

use std::io::Write;
use std::path::Path;

use anyhow::ensure;

use crate::cmd::common::{Context, Status};
use crate::cmd::file_digests::args::{FileArgs, PrintArgs};
use crate::cmd::file_digests::print::DigestPrinter;
use crate::engine::files::tree::operands::Operand;
use crate::engine::files::tree::{git, path_bytes, unlike_stdin};
use crate::engine::formats::manifest::writer::LineStyle;
use crate::engine::io::input::Input;
use crate::engine::schedule::DigestSpec;

pub fn run(
    spec: &DigestSpec,
    style: LineStyle,
    files: &FileArgs,
    print: &PrintArgs,
    context: &Context,
) -> anyhow::Result<Status> {
    let algorithm = spec.function.algorithm();
    ensure!(
        algorithm.is_some_and(|algorithm| git::has_object_format(*algorithm)),
        "--tree-digest is git's tree id, which exists only for sha256 and sha1"
    );
    ensure!(
        !files.inputs(true).contains(&Input::Stdin),
        "--tree-digest needs a folder, and cannot read standard input"
    );
    let mut printer = DigestPrinter::new(spec, style)?;
    let walker = files
        .choice
        .tree_digest_walker(files.choice.root()?, print.links)?;
    let progress = context.progress();
    let options = context.schedule_options(progress.meter());
    for operand in files.operands(&walker.root, true, print.zero)? {
        let top = match operand {
            Ok(Operand::Named(input)) => unlike_stdin(input.name().into()),
            Ok(Operand::Root) => ".".into(),
            Err(error) => {
                printer.results.fail(&error)?;
                break;
            }
        };
        let results = &mut printer.results;
        let on_error = |name: &Path, error| results.unreadable(&Input::Path(name.into()), &error);
        if let Some(id) = git::tree_id(&top, &walker, &spec.function, options, on_error)? {
            printer.print(path_bytes(&top), id)?;
            printer.results.output.flush()?;
        }
    }
    Ok(printer.results.finish()?)
}
