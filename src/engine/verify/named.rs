//! Finds the entries for each FILE on the command line: by path, else by a unique base name.

use std::collections::HashMap;
use std::io;

use super::finding::{Finding, Note, Outcome, Problem};
use super::link;
use super::rules::Rank;
use super::target::{Expected, Target};
use super::verifier::{Step, Verifier};
use crate::engine::catalog::Catalog;
use crate::engine::catalog::Route;
use crate::engine::input::{Input, NamedPath};
use crate::engine::manifest::Entry;
use crate::engine::schedule::FileKind;
use crate::engine::tree::{Place, Places, base_name};

/// Each hint for an unlisted FILE searches the whole manifest, so only the first few get one.
const MAX_HINTS: usize = 10;

#[derive(Clone, Copy)]
struct Candidate<'a> {
    place: Place<'a>,
    entry: Entry<'a>,
}

/// Gives the steps for each file that can be checked, and reports the others. The entries for other
/// files play no part.
pub fn select<'a>(
    catalog: &'a Catalog<'a>,
    files: &[Input],
    verifier: &mut Verifier<'_>,
) -> io::Result<Vec<Step>> {
    let rules = verifier.rules;
    verifier.report_unclear(catalog)?;
    let has_links = catalog
        .entries()
        .any(|(_, entry)| entry.link_target().is_some());
    let route = |file: &Input| match file {
        Input::Path(file) if has_links => Route::to(catalog.root, file.name_bytes()),
        _ => Route::default(),
    };
    let routes: Vec<Route> = files.iter().map(route).collect();
    let on_the_way = routes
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
    for (input, route) in files.iter().zip(&routes) {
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
            // No entry names the file, so it may be a pipe of the user's choosing.
            Ok(Match::Unnamed) => (Vec::new(), FileKind::Unknown),
            Err(problem) => {
                verifier.report(&Finding::new(file, None, Outcome::Error(problem)))?;
                continue;
            }
        };
        if files.len() == 1 {
            entries.extend(&index.unnamed);
        }
        let links = index.follow(&located, route, &mut entries);
        steps.extend(
            links
                .into_iter()
                .map(|finding| Step::Found(Box::new(finding))),
        );
        let best = entries.iter().map(|entry| rules.rank(entry)).max();
        if best <= Some(Rank::Uncheckable) {
            for entry in &entries {
                verifier.report(&rules.refuse(&located, entry))?;
            }
            continue;
        }
        entries.retain(|entry| Some(rules.rank(entry)) == best);
        steps.push(Step::Check(Target {
            input: input.clone(),
            kind,
            expected: entries.iter().filter_map(Expected::of).collect(),
        }));
    }
    Ok(steps)
}

enum Match<'a> {
    Path(Vec<Entry<'a>>),
    BaseName(Vec<Entry<'a>>),
    Unnamed,
}

/// The entries that share a base name with some FILE.
struct Index<'a, 'f> {
    catalog: &'a Catalog<'a>,
    hints_left: usize,
    places: Places<'a>,
    by_place: HashMap<Place<'a>, Vec<Entry<'a>>>,
    by_base_name: HashMap<&'f [u8], Vec<Candidate<'a>>>,
    unnamed: Vec<Entry<'a>>,
}

impl<'a, 'f> Index<'a, 'f> {
    fn new(catalog: &'a Catalog<'a>, names: impl Iterator<Item = &'f [u8]>) -> Self {
        let wanted = names.map(base_name);
        let mut index = Self {
            catalog,
            hints_left: MAX_HINTS,
            places: Places::new(catalog.root),
            by_place: HashMap::new(),
            by_base_name: wanted.map(|name| (name, Vec::new())).collect(),
            unnamed: Vec::new(),
        };
        for (path, entry) in catalog.entries() {
            if path.is_empty() {
                index.unnamed.push(entry);
                continue;
            }
            // The publisher's `C:\out\app.zip` is no path here, but it has a base name.
            let loose = entry.loose_name(true);
            let loose = loose
                .as_deref()
                .map(base_name)
                .filter(|&loose| loose != base_name(path));
            for name in [base_name(path)].into_iter().chain(loose) {
                if let Some(candidates) = index.by_base_name.get_mut(name) {
                    let place = index.places.of(path);
                    candidates.push(Candidate { place, entry });
                    if name == place.base_name {
                        index.by_place.entry(place).or_default().push(entry);
                    }
                }
            }
        }
        index
    }

    fn find(&mut self, file: &Input, is_only_file: bool) -> Result<Match<'a>, Problem> {
        let place = self.places.of(file.name_bytes());
        let (at_place, candidates) = match file {
            Input::Stdin => (None, &[][..]),
            Input::Path(_) => (
                self.entries_at(place),
                &self.by_base_name[place.base_name][..],
            ),
        };
        if let Some(entries) = at_place {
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
        match candidates.iter().find(|other| other.place != first.place) {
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

    /// Takes the link lines out of the `entries` of `file`, and gives the findings about its links.
    ///
    /// The user has asked about the file's bytes. So each listed link on the `route` to them must be
    /// as it was, and a file that has only a link line takes the digests of what that leads to.
    fn follow(
        &mut self,
        file: &NamedPath,
        route: &Route,
        entries: &mut Vec<Entry<'a>>,
    ) -> Vec<Finding> {
        let is_link = |entry: &Entry<'_>| entry.link_target().is_some();
        let is_intact = |finding: &Finding| matches!(finding.outcome, Outcome::LinkOk);
        let own: Vec<Entry<'a>> = entries.extract_if(.., |entry| is_link(entry)).collect();
        let mut findings: Vec<Finding> = own
            .iter()
            .filter_map(|it| Some(link::check(file, it.link_target()?)))
            .collect();
        let own_place = self.places.of(file.name_bytes());
        for name in &route.links {
            let (place, link) = (self.places.of(name), self.catalog.root.locate_bytes(name));
            let listed = self
                .entries_at(place)
                .filter(|_| place != own_place)
                .unwrap_or_default();
            let checked = listed
                .iter()
                .filter_map(|it| Some(link::check(&link, it.link_target()?)));
            findings.extend(checked.filter(|finding| !is_intact(finding)));
        }
        if own.is_empty() || !entries.is_empty() || !findings.iter().all(is_intact) {
            return findings;
        }
        let end = self.places.of(&route.end);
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

    fn entries_at(&self, place: Place<'_>) -> Option<Vec<Entry<'a>>> {
        let by_place: &HashMap<Place<'_>, Vec<Entry<'a>>> = &self.by_place;
        by_place.get(&place).cloned()
    }
}

/// The entry most like a file that is not listed: one whose name holds the file's base name, and
/// for choice ends in it after a blank, as where a size stands between digest and name.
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
