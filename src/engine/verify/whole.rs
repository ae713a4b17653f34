//! The steps that check every entry of a catalog, in its order, with one read of each file.
//!
//! The usual manifest, all in one strong algorithm, needs no index of its names.

use std::io;

use foldhash::{HashMap, HashSet};

use super::finding::{Finding, Note, Outcome, Problem};
use super::link;
use super::rules::Rank;
use super::target::{Expected, Target};
use super::verifier::{Step, Verifier};
use crate::engine::catalog::{Catalog, LinkCoverage, UncoveredLinks};
use crate::engine::input::Input;
use crate::engine::manifest::{Claim, Directive, Entry};
use crate::engine::schedule::FileKind;
use crate::engine::tree::{Place, Places};

/// Reports the files that cannot be checked, and gives the steps for the others.
pub fn steps<'a>(
    catalog: &'a Catalog<'a>,
    verifier: &mut Verifier<'_>,
) -> io::Result<impl Iterator<Item = Step> + use<'a>> {
    verifier.report_unclear(catalog)?;
    for directive in &catalog.directives {
        if let Directive::SubManifest { line, name } = directive {
            let problem = Problem::SubManifest { line: *line };
            verifier.report(&Finding::new(name, None, Outcome::Error(problem)))?;
        }
    }
    let UncoveredLinks { to_files, broken } = uncovered_links(catalog);
    if let Some(link) = broken {
        verifier.note(Note::BrokenLink(&link))?;
    }
    let (uncovered, rules) = (HashSet::from_iter(to_files), verifier.rules);
    let decides = choose(catalog, verifier)?;
    let count = decides.iter().filter(|&&decides| decides).count();
    let chosen = catalog.entries().zip(decides);
    let chosen = chosen.filter_map(|(listed, decides)| decides.then_some(listed));
    let mut repeated = repeated_paths(chosen.clone().filter(|(_, entry)| !is_link(entry)));
    let steps = chosen.filter_map(move |(path, entry)| {
        let file = catalog.root.locate_bytes(path);
        if let Some(target) = entry.link_target() {
            let mut finding = link::check(&file, target);
            if matches!(finding.outcome, Outcome::LinkOk) && uncovered.contains(path) {
                finding.outcome = rules.only_link();
            }
            return Some(Step::Found(Box::new(finding)));
        }
        let target = |expected| Target {
            input: Input::Path(file),
            kind: FileKind::MustBeRegular,
            expected,
        };
        Some(match repeated.get_mut(path) {
            None => Step::Check(target([Expected::of(&entry)?].into())),
            Some((key, entries)) if entries.is_empty() => Step::Held(*key),
            Some((key, entries)) => {
                let expected = entries.drain(..).filter_map(|entry| Expected::of(&entry));
                Step::CheckAhead(target(expected.collect()), *key)
            }
        })
    });
    // This bound tells the scheduler when there is only one check.
    Ok(steps.take(count))
}

/// For each entry, whether it is to be checked.
fn choose(catalog: &Catalog<'_>, verifier: &mut Verifier<'_>) -> io::Result<Vec<bool>> {
    let rules = verifier.rules;
    let mut places = Places::new(catalog.root);
    // Only the files that have a lesser entry need their best one found.
    let mut best: HashMap<Place<'_>, Rank> = (catalog.entries())
        .filter(|(_, entry)| rules.rank(entry) < Rank::Strong && !is_link(entry))
        .map(|(path, _)| (places.of(path), Rank::Uncheckable))
        .collect();
    if !best.is_empty() {
        for (path, entry) in catalog.entries() {
            if let Some(best) = best.get_mut(&places.of(path)) {
                *best = rules.rank(&entry).max(*best);
            }
        }
    }
    let decide = |(path, entry): (&[u8], Entry<'_>)| match rules.rank(&entry) {
        // The catalog has said that this entry names no file.
        _ if path.is_empty() => Ok(false),
        _ if is_link(&entry) => Ok(true),
        Rank::Strong => Ok(true),
        rank if rank < best[&places.of(path)] => Ok(false),
        Rank::Weak => Ok(true),
        Rank::Uncheckable if *entry.claim() == Claim::Exempt => Ok(false),
        Rank::Uncheckable => {
            let finding = rules.refuse(&catalog.root.locate_bytes(path), &entry);
            verifier.report(&finding).map(|()| false)
        }
    };
    catalog.entries().map(decide).collect()
}

fn uncovered_links(catalog: &Catalog<'_>) -> UncoveredLinks {
    let mut coverage = LinkCoverage::new(catalog.root);
    if catalog.entries().any(|(_, entry)| is_link(&entry)) {
        (catalog.entries()).for_each(|(name, entry)| coverage.add(name, is_link(&entry)));
    }
    coverage.uncovered(catalog.manifests.iter().map(|it| &it.location.input))
}

/// A link's entry is always checked, and has no bearing on the digests of the same name.
fn is_link(entry: &Entry<'_>) -> bool {
    entry.link_target().is_some()
}

/// Where several algorithms are in use: each path with more than one entry, with a key for it.
fn repeated_paths<'a>(
    entries: impl Iterator<Item = (&'a [u8], Entry<'a>)> + Clone,
) -> HashMap<&'a [u8], (usize, Vec<Entry<'a>>)> {
    let mut repeated = HashMap::default();
    let mut algorithms = entries.clone().map(|(_, entry)| entry.algorithm());
    let first = algorithms.next();
    if algorithms.all(|algorithm| Some(algorithm) == first) {
        return repeated;
    }
    for (key, (path, entry)) in entries.enumerate() {
        let (_, entries) = (repeated.entry(path)).or_insert_with(|| (key, Vec::with_capacity(2)));
        entries.push(entry);
    }
    repeated.retain(|_, (_, entries)| entries.len() > 1);
    repeated
}
