//! `verify --tree --moved`: hashes the added files, and reports each one that has the content of a
//! missing file as MOVED. [`Moves`] does the pairing.

use std::io;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::finding::{Finding, Outcome, addition, unreadable};
use super::verifier::Verifier;
use crate::engine::files::catalog::Catalog;
use crate::engine::files::catalog::content::{self, ListedContent, ReadRequest};
use crate::engine::files::catalog::moved_folders::whole_folders;
use crate::engine::files::catalog::moves::{self, MissingFile, Moves};
use crate::engine::files::tree::Found;
use crate::engine::io::input::NamedPath;

/// Reports the `missing` files that did not move, and then each `unlisted` one as moved or added.
pub fn report(
    catalog: &Catalog<'_>,
    missing: Vec<Finding>,
    unlisted: impl Iterator<Item = (NamedPath, Found)>,
    verifier: &mut Verifier<'_>,
) -> io::Result<()> {
    let missing_files = MissingFile::by_name(
        missing
            .iter()
            .filter_map(|it| Some((&it.name[..], content_of(it)?))),
    );
    // If nothing is missing there are no algorithms, and so nothing is hashed.
    let algorithms = moves::algorithms_of(&missing_files);
    let mut findings = Vec::new();
    let request = |(file, found): (NamedPath, Found)| {
        findings.push(addition(file.name(), &found));
        let is_link = matches!(found, Found::Link);
        // Hash the file behind a symlink too: a listing without `--links` has that file's digest.
        let has_bytes = matches!(found, Found::File) || (is_link && file.path().is_file());
        let algorithms = if has_bytes {
            algorithms.clone()
        } else {
            SmallVec::new()
        };
        ReadRequest {
            file,
            is_link,
            algorithms,
        }
    };
    let deadline = verifier.audit.and_then(|audit| audit.deadline);
    let added = content::read_all(unlisted.map(request), verifier.schedule, None, deadline);
    let mut moves = Moves::new(&missing_files, &added);
    moves.pair_intact();
    let origins = moves.finish();

    let pairs: Vec<(&[u8], &[u8])> = (origins.iter().zip(&added))
        .filter_map(|(origin, new)| {
            Some((missing_files[(*origin)?.index].name, new.file.name_bytes()))
        })
        .collect();
    let moved: HashSet<&[u8]> = pairs.iter().map(|&(old, _)| old).collect();
    let mut folders = whole_folders(&pairs, catalog.names()).into_iter();
    let mut first_findings: HashMap<&[u8], &Finding> = HashMap::default();
    for finding in &missing {
        match moved.contains(&finding.name[..]) {
            true => _ = first_findings.entry(&finding.name).or_insert(finding),
            false => verifier.report(finding)?,
        }
    }
    for ((mut finding, added), origin) in findings.into_iter().zip(&added).zip(origins) {
        if let Some(old) = origin.map(|origin| first_findings[missing_files[origin.index].name]) {
            finding.outcome = Outcome::Moved {
                from: old.name.clone(),
                folder_lens: (folders.next().flatten()).map(|(from, to)| (from.len(), to.len())),
            };
            (finding.expected, finding.link) = (old.expected, old.link.clone());
        }
        verifier.report(&finding)?;
        if let Some(error) = &added.error {
            finding.outcome = unreadable(error);
            verifier.report(&finding)?;
        }
    }
    Ok(())
}

fn content_of(finding: &Finding) -> Option<ListedContent> {
    let digest = || ListedContent::of_checksum(finding.expected?);
    finding
        .link
        .clone()
        .map(ListedContent::Link)
        .or_else(digest)
}
