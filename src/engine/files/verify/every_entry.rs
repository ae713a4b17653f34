//! `verify MANIFEST [DIR...]`: makes the steps that check every entry, or every one under the DIRs,
//! in manifest order.
//!
//! A file that is listed with several algorithms is read once, and only its strongest entries are
//! checked. Both take an index of names, which is skipped for the usual manifest with one
//! algorithm.

use std::io;

use foldhash::{HashMap, HashSet};

use super::expected::{Expected, Target};
use super::finding::{Finding, Note, Outcome, Problem};
use super::link;
use super::parts::PartTarget;
use super::rules::Rank;
use super::step::Step;
use super::verifier::Verifier;
use crate::engine::files::catalog::{Catalog, LinkCoverage, UncoveredLinks};
use crate::engine::files::tree::{PathId, PathIds};
use crate::engine::formats::manifest::{Claim, Directive, Entry};
use crate::engine::io::input::Input;
use crate::engine::schedule::FileKind;

/// Reports the files that cannot be checked. Returns the entries that decide for the others, and
/// the steps that check them. `scope` says for each entry whether it is wanted, and `None` wants all.
pub fn select<'a>(
    catalog: &'a Catalog<'a>,
    scope: Option<&[bool]>,
    verifier: &mut Verifier<'_>,
) -> io::Result<(
    impl Iterator<Item = Entry<'a>> + use<'a>,
    impl Iterator<Item = Step> + use<'a>,
)> {
    verifier.report_unresolved(catalog)?;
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
    let decides = choose(catalog, scope, verifier)?;
    let count = decides.iter().filter(|&&decides| decides).count();
    let chosen = catalog.entries().zip(decides);
    let chosen = chosen.filter_map(|(listed, decides)| decides.then_some(listed));
    let deciding = chosen.clone().map(|(_, entry)| entry);
    let is_of_whole_file = |entry: &Entry<'_>| !is_link(entry) && entry.part_count().is_none();
    let mut repeated = repeated_paths(chosen.clone().filter(|(_, entry)| is_of_whole_file(entry)));
    let steps = chosen.filter_map(move |(path, entry)| {
        let file = catalog.root.locate_bytes(path);
        if let Some(target) = entry.link_target() {
            let mut finding = link::check(&file, target);
            if matches!(finding.outcome, Outcome::LinkOk) && uncovered.contains(path) {
                finding.outcome = rules.only_link();
            }
            return Some(Step::Found(Box::new(finding)));
        }
        let (input, kind) = (Input::Path(file), FileKind::MustBeRegular);
        if entry.part_count().is_some() {
            let expected = Expected::of(&entry)?;
            return Some(Step::CheckParts(Box::new(PartTarget {
                input,
                kind,
                expected,
            })));
        }
        let target = |expected| Target {
            input,
            kind,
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
    // `take` gives the iterator an upper size bound, which tells the scheduler when there is only
    // one check.
    Ok((deciding, steps.take(count)))
}

/// Returns, for each entry, whether to check it. Reports the files that have no checkable entry.
fn choose(
    catalog: &Catalog<'_>,
    scope: Option<&[bool]>,
    verifier: &mut Verifier<'_>,
) -> io::Result<Vec<bool>> {
    let rules = verifier.rules;
    let mut path_ids = PathIds::new(catalog.root);
    let ranks = catalog.entries().map(|(_, entry)| rules.rank(&entry));
    let highest = ranks.fold(Rank::Checksum, Rank::max);
    // Only a file that has an entry below the highest rank needs its best rank worked out.
    let mut best: HashMap<PathId<'_>, Rank> = (catalog.entries())
        .filter(|(_, entry)| rules.rank(entry) < highest && !is_link(entry))
        .map(|(path, _)| (path_ids.of(path), Rank::Uncheckable))
        .collect();
    if !best.is_empty() {
        for (path, entry) in catalog.entries() {
            if let Some(best) = best.get_mut(&path_ids.of(path)) {
                *best = rules.rank(&entry).max(*best);
            }
        }
    }
    let decide = |(position, (path, entry)): (usize, (&[u8], Entry<'_>))| match rules.rank(&entry) {
        _ if scope.is_some_and(|wanted| !wanted[position]) => Ok(false),
        // The entry has no file, which `report_unresolved` has already reported.
        _ if path.is_empty() => Ok(false),
        _ if is_link(&entry) => Ok(true),
        rank if rank == highest => Ok(true),
        rank if rank < best[&path_ids.of(path)] => Ok(false),
        Rank::Uncheckable if *entry.claim() == Claim::Exempt => Ok(false),
        Rank::Uncheckable => {
            let finding = rules.refuse(&catalog.root.locate_bytes(path), &entry);
            verifier.report(&finding).map(|()| false)
        }
        _ => Ok(true),
    };
    catalog.entries().enumerate().map(decide).collect()
}

fn uncovered_links(catalog: &Catalog<'_>) -> UncoveredLinks {
    let mut coverage = LinkCoverage::new(catalog.root);
    if catalog.entries().any(|(_, entry)| is_link(&entry)) {
        (catalog.entries()).for_each(|(name, entry)| coverage.add(name, is_link(&entry)));
    }
    coverage.uncovered(catalog.manifests.iter().map(|it| &it.location.input))
}

/// Whether the entry is a link line. Those are always checked, and do not affect the choice among
/// the digests of the same name.
fn is_link(entry: &Entry<'_>) -> bool {
    entry.link_target().is_some()
}

/// Returns the entries of each path that has more than one, with a unique key for
/// [`Step::CheckAhead`]. The result is empty if all entries have the same algorithm.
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
