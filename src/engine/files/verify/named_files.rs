//! `verify MANIFEST FILE...`: finds the entries for each FILE on the command line.
//!
//! A FILE matches the entries with its path. Failing that, it matches by base name, provided that
//! only one listed file has that base name. An entry with no name applies only if there is exactly
//! one FILE. With `--name`, that name is looked up in place of the FILE's own.

use std::collections::HashMap;
use std::io;

use super::expected::{Expectations, Expected, Target};
use super::finding::{Finding, Note, Outcome, Problem};
use super::link;
use super::parts::PartTarget;
use super::rules::Rank;
use super::step::Step;
use super::verifier::Verifier;
use crate::engine::files::catalog::{Catalog, SymlinkChain};
use crate::engine::files::tree::{PathId, PathIds, base_name};
use crate::engine::formats::manifest::Entry;
use crate::engine::io::input::{Input, NamedPath};
use crate::engine::schedule::FileKind;

/// Each hint for an unlisted FILE searches the whole manifest, so only the first few get one.
const MAX_HINTS: usize = 10;

#[derive(Clone, Copy)]
struct Candidate<'a> {
    path_id: PathId<'a>,
    entry: Entry<'a>,
}

/// Returns the steps for the `files` that can be checked, and reports the others as errors. Entries
/// for other files are not checked.
pub fn select<'a>(
    catalog: &'a Catalog<'a>,
    files: &[Input],
    verifier: &mut Verifier<'_>,
) -> io::Result<Vec<Step>> {
    verifier.report_unresolved(catalog)?;
    let has_links = catalog
        .entries()
        .any(|(_, entry)| entry.link_target().is_some());
    let chain = |file: &Input| match file {
        Input::Path(file) if has_links => SymlinkChain::of(catalog.root, file.name_bytes()),
        _ => SymlinkChain::default(),
    };
    let chains: Vec<SymlinkChain> = files.iter().map(chain).collect();
    let on_the_way = chains
        .iter()
        .flat_map(|it| it.links.iter().chain([&it.end]));
    let mut index = Index::new(
        catalog,
        files
            .iter()
            .map(Input::name_bytes)
            .chain(on_the_way.map(Vec::as_slice)),
    );
    let mut steps = Vec::new();
    for (input, chain) in files.iter().zip(&chains) {
        let file = input.name_bytes();
        let located = match input {
            Input::Path(located) => located.clone(),
            Input::Stdin => NamedPath::from("-"),
        };
        let (mut entries, kind) = match index.find(input, files.len() == 1) {
            Ok(Match::Path(entries)) => (entries, FileKind::MustBeRegular),
            Ok(Match::BaseName(entries)) => {
                let listed = entries[0].name;
                verifier.note(Note::MatchedByBaseName { file, listed })?;
                (entries, FileKind::MustBeRegular)
            }
            // The user chose this file and no entry names it, so it may be a pipe.
            Ok(Match::Unnamed) => (Vec::new(), FileKind::Unknown),
            Err(problem) => {
                verifier.report(&Finding::new(file, None, Outcome::Error(problem)))?;
                continue;
            }
        };
        if files.len() == 1 {
            entries.extend(&index.unnamed);
        }
        let links = index.follow(&located, chain, &mut entries);
        steps.extend(
            links
                .into_iter()
                .map(|finding| Step::Found(Box::new(finding))),
        );
        // A ledger knows a file by its listed name, however the user has spelled it.
        let as_listed = verifier.audit.and_then(|_| index.as_listed(input));
        steps.extend(checks(
            as_listed.as_ref().unwrap_or(input),
            kind,
            entries,
            verifier,
        )?);
    }
    Ok(steps)
}

/// Returns the steps that check `input` against the entries for `name`, whatever `input` is called.
pub fn select_by_name<'a>(
    catalog: &'a Catalog<'a>,
    input: &Input,
    name: &NamedPath,
    verifier: &mut Verifier<'_>,
) -> io::Result<Vec<Step>> {
    verifier.report_unresolved(catalog)?;
    let (name, as_file) = (name.name_bytes(), Input::Path(name.clone()));
    let mut index = Index::new(catalog, [name].into_iter());
    let found = match index.find(&as_file, true) {
        Ok(Match::Path(entries)) => Ok(entries),
        Ok(Match::Unnamed) => Ok(Vec::new()),
        Ok(Match::BaseName(entries)) if base_name(name) == name => {
            let listed = entries[0].name;
            verifier.note(Note::MatchedByBaseName { file: name, listed })?;
            Ok(entries)
        }
        // A name with a folder is meant exactly: `linux/app` is not `windows/app`.
        Ok(Match::BaseName(_)) => Err(index.not_listed(&as_file)),
        Err(problem) => Err(problem),
    };
    let problem = match found {
        Ok(mut entries) => {
            entries.retain(|entry| entry.link_target().is_none());
            entries.extend(&index.unnamed);
            if !entries.is_empty() {
                return checks(input, FileKind::Unknown, entries, verifier);
            }
            Problem::OnlyLink
        }
        Err(problem) => problem,
    };
    verifier.report(&Finding::new(name, None, Outcome::Error(problem)))?;
    Ok(Vec::new())
}

/// Returns the steps that check `input` against the best of `entries`. If none of them can be
/// checked, reports that instead.
fn checks(
    input: &Input,
    kind: FileKind,
    mut entries: Vec<Entry<'_>>,
    verifier: &mut Verifier<'_>,
) -> io::Result<Vec<Step>> {
    let rules = verifier.rules;
    let best = entries.iter().map(|entry| rules.rank(entry)).max();
    if best <= Some(Rank::Uncheckable) {
        for entry in &entries {
            verifier.report(&match input {
                Input::Path(file) => rules.refuse(file, entry),
                Input::Stdin => rules.refuse_stdin(entry),
            })?;
        }
        return Ok(Vec::new());
    }
    entries.retain(|entry| Some(rules.rank(entry)) == best);
    let (in_parts, expected): (Expectations, Expectations) = (entries.iter())
        .filter_map(Expected::of)
        .partition(|it| it.part_count.is_some());
    let check_parts = |expected| {
        let input = input.clone();
        Step::CheckParts(Box::new(PartTarget {
            input,
            kind,
            expected,
        }))
    };
    let mut steps: Vec<Step> = in_parts.into_iter().map(check_parts).collect();
    if !expected.is_empty() {
        let input = input.clone();
        steps.push(Step::Check(Target {
            input,
            kind,
            expected,
        }));
    }
    let is_stream =
        || *input == Input::Stdin || input.name().metadata().is_ok_and(|it| !it.is_file());
    if steps.len() > 1 && is_stream() {
        let outcome = Outcome::Error(Problem::SeveralReadsNeeded);
        verifier.report(&Finding::new(input.name_bytes(), None, outcome))?;
        steps.clear();
    }
    Ok(steps)
}

/// How a FILE was matched to its entries.
enum Match<'a> {
    Path(Vec<Entry<'a>>),
    BaseName(Vec<Entry<'a>>),
    Unnamed,
}

/// The entries that have no name, or share a base name with some FILE or with a step of its symlink
/// chain.
struct Index<'a, 'f> {
    catalog: &'a Catalog<'a>,
    hints_left: usize,
    path_ids: PathIds<'a>,
    by_path_id: HashMap<PathId<'a>, Vec<Entry<'a>>>,
    by_base_name: HashMap<&'f [u8], Vec<Candidate<'a>>>,
    /// The resolved name that the manifest has for each of those ids.
    listed_names: HashMap<PathId<'a>, &'a [u8]>,
    unnamed: Vec<Entry<'a>>,
}

impl<'a, 'f> Index<'a, 'f> {
    fn new(catalog: &'a Catalog<'a>, names: impl Iterator<Item = &'f [u8]>) -> Self {
        let wanted = names.map(base_name);
        let mut index = Self {
            catalog,
            hints_left: MAX_HINTS,
            path_ids: PathIds::new(catalog.root),
            by_path_id: HashMap::new(),
            listed_names: HashMap::new(),
            by_base_name: wanted.map(|name| (name, Vec::new())).collect(),
            unnamed: Vec::new(),
        };
        for (path, entry) in catalog.entries() {
            if path.is_empty() {
                index.unnamed.push(entry);
                continue;
            }
            // A Windows name such as `C:\out\app.zip` is not a valid path on Unix, but its base
            // name can still match.
            let loose = entry.loose_name(true);
            let loose = loose
                .as_deref()
                .map(base_name)
                .filter(|&loose| loose != base_name(path));
            for name in [base_name(path)].into_iter().chain(loose) {
                if let Some(candidates) = index.by_base_name.get_mut(name) {
                    let path_id = index.path_ids.of(path);
                    candidates.push(Candidate { path_id, entry });
                    if name == path_id.base_name {
                        index.by_path_id.entry(path_id).or_default().push(entry);
                        index.listed_names.entry(path_id).or_insert(path);
                    }
                }
            }
        }
        index
    }

    fn find(&mut self, file: &Input, is_only_file: bool) -> Result<Match<'a>, Problem> {
        let path_id = self.path_ids.of(file.name_bytes());
        let (by_path, candidates) = match file {
            Input::Stdin => (None, &[][..]),
            Input::Path(_) => (
                self.entries_at(path_id),
                &self.by_base_name[path_id.base_name][..],
            ),
        };
        if let Some(entries) = by_path {
            return match entries
                .iter()
                .all(|entry| self.catalog.outside.contains(entry.name))
            {
                true => Err(Problem::Outside),
                false => Ok(Match::Path(entries)),
            };
        }
        let Some(first) = candidates.first() else {
            return match self.unnamed.first() {
                Some(_) if is_only_file => Ok(Match::Unnamed),
                Some(&Entry { line, .. }) => Err(Problem::SeveralFilesForEntry { line }),
                None => Err(self.not_listed(file)),
            };
        };
        match candidates
            .iter()
            .find(|other| other.path_id != first.path_id)
        {
            None => Ok(Match::BaseName(
                candidates.iter().map(|found| found.entry).collect(),
            )),
            Some(other) => Err(Problem::SharedBaseName(
                first.entry.name.to_vec(),
                other.entry.name.to_vec(),
            )),
        }
    }

    fn not_listed(&mut self, file: &Input) -> Problem {
        let mut nearest = None;
        if self.hints_left > 0 && *file != Input::Stdin {
            self.hints_left -= 1;
            let entries = self.catalog.entries().map(|(_, entry)| entry);
            nearest = most_alike(file.name_bytes(), entries);
        }
        let nearest = nearest.map(|entry| (entry.line, entry.name.to_vec()));
        Problem::NotListed { nearest }
    }

    /// Checks the symlinks on the way to `file`, and returns the findings. Removes the link lines
    /// from `entries`.
    ///
    /// The user has asked about the file's content, so each listed symlink in `chain` must be
    /// unchanged. If `file` has only a link line, the digest entries of its final target are added
    /// to `entries`.
    fn follow(
        &mut self,
        file: &NamedPath,
        chain: &SymlinkChain,
        entries: &mut Vec<Entry<'a>>,
    ) -> Vec<Finding> {
        let is_link = |entry: &Entry<'_>| entry.link_target().is_some();
        let is_intact = |finding: &Finding| matches!(finding.outcome, Outcome::LinkOk);
        let own: Vec<Entry<'a>> = entries.extract_if(.., |entry| is_link(entry)).collect();
        let mut findings: Vec<Finding> = own
            .iter()
            .filter_map(|it| Some(link::check(file, it.link_target()?)))
            .collect();
        let own_id = self.path_ids.of(file.name_bytes());
        for name in &chain.links {
            let (path_id, link) = (self.path_ids.of(name), self.catalog.root.locate_bytes(name));
            let listed = self
                .entries_at(path_id)
                .filter(|_| path_id != own_id)
                .unwrap_or_default();
            let checked = listed
                .iter()
                .filter_map(|it| Some(link::check(&link, it.link_target()?)));
            findings.extend(checked.filter(|finding| !is_intact(finding)));
        }
        if own.is_empty() || !entries.is_empty() || !findings.iter().all(is_intact) {
            return findings;
        }
        let end = self.path_ids.of(&chain.end);
        entries.extend(
            self.entries_at(end)
                .into_iter()
                .flatten()
                .filter(|it| !is_link(it)),
        );
        let outcome = match file.path().metadata() {
            _ if !entries.is_empty() => return Vec::new(),
            Ok(target) if target.is_file() => Outcome::Error(Problem::OnlyLink),
            Ok(_) => return findings,
            Err(error) => Outcome::of_error(&error),
        };
        vec![Finding::new(file.name_bytes(), None, outcome)]
    }

    fn as_listed(&mut self, file: &Input) -> Option<Input> {
        let names: &HashMap<PathId<'_>, &[u8]> = &self.listed_names;
        let name = names.get(&self.path_ids.of(file.name_bytes()))?;
        (*file != Input::Stdin).then(|| Input::Path(self.catalog.root.locate_bytes(name)))
    }

    fn entries_at(&self, path_id: PathId<'_>) -> Option<Vec<Entry<'a>>> {
        let by_path_id: &HashMap<PathId<'_>, Vec<Entry<'a>>> = &self.by_path_id;
        by_path_id.get(&path_id).cloned()
    }
}

/// Returns the entry to suggest for a file that is not listed: one whose name contains the file's
/// base name. A name that ends in a blank and that base name is preferred. It arises when a line
/// has an extra column, as in `DIGEST 1234 app.zip`.
fn most_alike<'a>(name: &[u8], entries: impl Iterator<Item = Entry<'a>>) -> Option<Entry<'a>> {
    let wanted = Some(base_name(name)).filter(|wanted| !wanted.is_empty())?;
    let finder = memchr::memmem::Finder::new(wanted);
    let is_last_word = |entry: &Entry<'_>| {
        let before = entry.name.strip_suffix(wanted);
        matches!(before, Some([.., b' ' | b'\t']))
    };
    entries
        .filter(|entry| finder.find(entry.name).is_some())
        .min_by_key(|entry| !is_last_word(entry))
}
