//! Prints the changes that `update` makes: a verdict for each name on stdout, and details and a
//! summary on stderr.

use std::collections::HashSet;
use std::io;

use crate::cmd::common::quote::quote;
use crate::cmd::common::results::Results;
use crate::cmd::ledger;
use crate::cmd::name_messages::{self, moved_from};
use crate::engine::files::catalog::Catalog;
use crate::engine::files::catalog::content::ListedContent;
use crate::engine::files::catalog::moved_folders::whole_folders;
use crate::engine::files::update::{Action, Addition, Cause, Changes, Edit, UpdateError};
use crate::engine::io::input::Input;

const KEEPS_DIGEST: &str = "it keeps the old digest, so restore it, or accept it with --rehash";

/// Prints a message for each entry that was left out or could not be read.
pub fn print_omissions_and_errors(changes: &Changes<'_>, results: &mut Results) -> io::Result<()> {
    for (file, omission) in &changes.omitted {
        results.say(format_args!(
            "{}: {}",
            quote(file.name_bytes()),
            name_messages::omission(*omission)
        ))?;
    }
    changes
        .errors
        .iter()
        .try_for_each(|(file, error)| match error {
            UpdateError::Unreadable(error) => results.explain(&Input::Path(file.clone()), error),
            UpdateError::Escaping => results.say(format_args!(
                "{}: {}",
                quote(file.name_bytes()),
                name_messages::ESCAPING_FOLDER
            )),
        })
}

pub fn print_changes(
    changes: &Changes<'_>,
    catalog: &Catalog<'_>,
    quiet: bool,
    results: &mut Results,
) -> io::Result<()> {
    let describe = |content: &ListedContent| match content {
        ListedContent::Digest(_, digest) => digest.to_string(),
        ListedContent::Link(target) => format!("a link to {}", quote(target)),
    };
    for Edit { entry, action, .. } in edits_by_file(changes) {
        match (action, ListedContent::of(entry)) {
            (Action::Move, _) => {}
            (Action::Change(new), Some(old)) => {
                results.verdict(entry.name, "CHANGED")?;
                let (name, old, new) = (quote(entry.name), describe(&old), describe(new));
                results.say(format_args!("{name}: changed\n  was {old}\n  now {new}"))?;
            }
            _ => results.verdict(entry.name, "PRUNED")?,
        }
    }
    for (name, cause) in &changes.refused {
        results.verdict(name, "FAILED")?;
        results.say(format_args!(
            "{}: {}; {KEEPS_DIGEST}",
            quote(name),
            ledger::explain(*cause)
        ))?;
    }
    let moves: Vec<(&[u8], &[u8])> = (changes.additions.iter())
        .filter_map(|addition| match &addition.cause {
            Cause::Moved(old) => Some((&old[..], &addition.name[..])),
            _ => None,
        })
        .collect();
    let (mut folders, mut shown) = (
        whole_folders(&moves, catalog.names()).into_iter(),
        HashSet::new(),
    );
    for Addition { name, cause, .. } in &changes.additions {
        match cause {
            Cause::New if quiet => {}
            Cause::New => results.verdict(name, "ADDED")?,
            Cause::Moved(old) => {
                let (old, new) = folders.next().flatten().unwrap_or((old, name));
                if shown.insert(old) {
                    results.verdict(new, &moved_from(old))?;
                }
            }
            Cause::MovedAndChanged(old) => {
                results.verdict(name, "FAILED")?;
                results.say(format_args!(
                    "{}: this was {} before it moved, but its content has changed; {KEEPS_DIGEST}",
                    quote(name),
                    quote(old)
                ))?;
            }
        }
    }
    Ok(())
}

/// Yields the edits, but only the first for the adjacent digests of a file that has several.
fn edits_by_file<'c>(changes: &'c Changes<'_>) -> impl Iterator<Item = &'c Edit<'c>> {
    let is_same_file = |left: &Edit<'_>, right: &Edit<'_>| {
        let (left, right) = (left.entry, right.entry);
        let algorithms = left.algorithm().zip(right.algorithm());
        left.name == right.name && algorithms.is_some_and(|(left, right)| left != right)
    };
    changes.edits.chunk_by(is_same_file).map(|edits| &edits[0])
}

pub fn summary(changes: &Changes<'_>, is_dry_run: bool) -> String {
    let edits = |is_it: fn(&Action) -> bool| {
        edits_by_file(changes)
            .filter(|it| is_it(&it.action))
            .count()
    };
    let additions = |is_it: fn(&Cause) -> bool| {
        changes
            .additions
            .iter()
            .filter(|it| is_it(&it.cause))
            .count()
    };
    let mut summary = format!(
        "{} added, {} changed, {} pruned",
        additions(|cause| matches!(cause, Cause::New)),
        edits(|action| matches!(action, Action::Change(_))),
        edits(|action| matches!(action, Action::Prune)),
    );
    for (count, label) in [
        (additions(|cause| matches!(cause, Cause::Moved(_))), "moved"),
        (changes.failed(), "failed"),
    ] {
        if count > 0 {
            summary += &format!(", {count} {label}");
        }
    }
    if changes.missing > 0 {
        summary += &format!("; {} missing, which --prune drops", changes.missing);
    }
    if changes.unrecorded > 0 {
        summary += &format!(
            "; {} not in the ledger, which `verify --ledger` puts there",
            changes.unrecorded
        );
    }
    if is_dry_run {
        summary += "; this was a dry run";
    }
    summary
}
