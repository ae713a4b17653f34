//! `--moved`: pairs each added file with a missing entry of the same content.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};

use super::finding::{Finding, Outcome, addition, unreadable};
use super::target::Functions;
use super::verifier::Verifier;
use crate::engine::hash::{Computable, Digest};
use crate::engine::input::Input;
use crate::engine::schedule::{FileKind, Hashed, Job, Sink, Task, hash_in_order};
use crate::engine::tree::{Found, base_name, path_bytes};

/// What a missing file and an added one must share.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Fingerprint {
    /// Every digest that the file is listed with, in the order of their algorithms.
    Digests(Vec<(Computable, Vec<u8>)>),
    Link(Vec<u8>),
}

/// A name that is gone, with a finding for each of its entries.
struct Gone<'a> {
    findings: Vec<&'a Finding>,
    content: Option<Fingerprint>,
    is_paired: bool,
}

struct Added {
    finding: Finding,
    /// Each way in which a missing file could be described.
    contents: Vec<Fingerprint>,
    fault: Option<io::Error>,
    /// The position of the missing file that it is.
    origin: Option<usize>,
}

/// Reports the `missing` that did not move, and then all that is `unlisted`.
pub fn report(
    missing: Vec<Finding>,
    unlisted: impl Iterator<Item = (PathBuf, Found)>,
    verifier: &mut Verifier<'_>,
) -> io::Result<()> {
    let mut gone = by_name(&missing);
    let mut added = read_added(unlisted, &gone, verifier)?;
    pair(&mut gone, &mut added, base_name);
    pair(&mut gone, &mut added, |_| b"");

    let unpaired = gone.iter().filter(|gone| !gone.is_paired);
    for finding in unpaired.flat_map(|gone| &gone.findings) {
        verifier.report(finding)?;
    }
    for mut added in added {
        if let Some(old) = added.origin.map(|origin| gone[origin].findings[0]) {
            added.finding.outcome = Outcome::Moved(old.name.clone());
            (added.finding.expected, added.finding.link) = (old.expected, old.link.clone());
        }
        verifier.report(&added.finding)?;
        if let Some(error) = added.fault {
            added.finding.outcome = unreadable(&error);
            verifier.report(&added.finding)?;
        }
    }
    Ok(())
}

fn by_name(missing: &[Finding]) -> Vec<Gone<'_>> {
    let mut groups: IndexMap<&[u8], Vec<&Finding>> = IndexMap::new();
    for finding in missing {
        groups.entry(&finding.name).or_default().push(finding);
    }
    let gone = |findings: Vec<_>| Gone {
        content: agreed_content(&findings),
        is_paired: false,
        findings,
    };
    groups.into_values().map(gone).collect()
}

/// `None` if the entries disagree, so that no file could match them all.
fn agreed_content(findings: &[&Finding]) -> Option<Fingerprint> {
    if let Some(target) = &findings[0].link {
        let agree = findings.iter().all(|each| each.link == findings[0].link);
        return agree.then(|| Fingerprint::Link(target.clone()));
    }
    let digest = |finding: &&Finding| {
        let checksum = finding.expected?;
        Some((checksum.algorithm.computable()?, checksum.digest.to_vec()))
    };
    let mut digests: Vec<_> = findings.iter().map(digest).collect::<Option<_>>()?;
    digests.sort();
    digests.dedup();
    let agree = digests.windows(2).all(|pair| pair[0].0 != pair[1].0);
    agree.then_some(Fingerprint::Digests(digests))
}

/// Hashes the unlisted files with the algorithms of the missing ones, and so not at all if none is.
fn read_added(
    unlisted: impl Iterator<Item = (PathBuf, Found)>,
    gone: &[Gone<'_>],
    verifier: &Verifier<'_>,
) -> io::Result<Vec<Added>> {
    let combination = |gone: &Gone<'_>| match &gone.content {
        Some(Fingerprint::Digests(digests)) => Some(digests.iter().map(|each| each.0).collect()),
        _ => None,
    };
    let combinations: IndexSet<Vec<Computable>> = gone.iter().filter_map(combination).collect();
    let algorithms: IndexSet<Computable> = combinations.iter().flatten().copied().collect();
    let functions = Functions::new(verifier.schedule.dispatch);
    let job = |(path, found): (PathBuf, Found)| {
        let is_link = matches!(found, Found::Link);
        let target = is_link.then(|| path.read_link().ok()).flatten();
        let link = target.map(|target| Fingerprint::Link(path_bytes(&target).to_vec()));
        let tag = Box::new(Added {
            finding: addition(&path, &found),
            contents: link.into_iter().collect(),
            fault: None,
            origin: None,
        });
        // Without `--links`, a link to a file was listed with that file's digest.
        let has_content = matches!(found, Found::File) || (is_link && path.is_file());
        let mut wanted = algorithms.iter().map(|&algorithm| functions.get(algorithm));
        let task = wanted.next().filter(|_| has_content).map(|first| {
            let task = Task::new(Input::Path(path), FileKind::Regular, first);
            wanted.fold(task, Task::also)
        });
        Job { tag, task }
    };
    let mut sink = AddedSink {
        algorithms: &algorithms,
        combinations: &combinations,
        added: Vec::new(),
    };
    hash_in_order(unlisted.map(job), verifier.schedule, &mut sink)?;
    Ok(sink.added)
}

struct AddedSink<'a> {
    algorithms: &'a IndexSet<Computable>,
    combinations: &'a IndexSet<Vec<Computable>>,
    added: Vec<Added>,
}

impl Sink<Box<Added>> for AddedSink<'_> {
    type Error = io::Error;

    fn accept(&mut self, mut added: Box<Added>, hashed: Option<Hashed>) -> io::Result<()> {
        match hashed.map(|hashed| hashed.reading) {
            Some(Ok(reading)) => {
                let digests: Vec<Digest> = reading.digests().collect();
                let digest = |algorithm: &Computable| {
                    let position = self.algorithms.get_index_of(algorithm);
                    (
                        *algorithm,
                        digests[position.expect("it was asked for")].to_vec(),
                    )
                };
                let content =
                    |wanted: &Vec<_>| Fingerprint::Digests(wanted.iter().map(digest).collect());
                added.contents.extend(self.combinations.iter().map(content));
            }
            Some(Err(error)) => added.fault = Some(error),
            None => {}
        }
        self.added.push(*added);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Pairs, in order, those that are still single and agree in content and in `part` of their names.
fn pair(gone: &mut [Gone<'_>], added: &mut [Added], part: fn(&[u8]) -> &[u8]) {
    let mut waiting: HashMap<(&Fingerprint, &[u8]), VecDeque<usize>> = HashMap::default();
    for (position, gone) in gone.iter().enumerate() {
        if let Some(content) = gone.content.as_ref().filter(|_| !gone.is_paired) {
            let key = (content, part(&gone.findings[0].name));
            waiting.entry(key).or_default().push_back(position);
        }
    }
    for added in added.iter_mut().filter(|added| added.origin.is_none()) {
        let name = part(&added.finding.name);
        added.origin = (added.contents.iter())
            .find_map(|content| waiting.get_mut(&(content, name))?.pop_front());
    }
    for origin in added.iter().filter_map(|added| added.origin) {
        gone[origin].is_paired = true;
    }
}
