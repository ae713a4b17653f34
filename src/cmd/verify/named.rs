//! Finds the entries for each FILE on the command line: by path, else by a unique base name.

use std::collections::HashMap;
use std::io;

use super::finding::{Outcome, Target};
use super::hints;
use super::listing::Listing;
use super::places::{Place, Places, base_name};
use super::report::Report;
use crate::cmd::common::quote::quote;
use crate::engine::input::Input;
use crate::engine::manifest::Entry;
use crate::engine::schedule::FileKind;

/// Each hint for an unlisted FILE searches the whole manifest, so only the first few get one.
const MAX_HINTS: usize = 10;

#[derive(Clone, Copy)]
struct Candidate<'a> {
    place: Place<'a>,
    entry: Entry<'a>,
}

/// Gives a target for each file that is listed, and reports the others.
pub fn select<'a>(
    listing: &'a Listing<'a>,
    files: Vec<Input>,
    report: &mut Report,
) -> io::Result<Vec<Target<'a>>> {
    let mut index = Index::new(listing, &files);
    let mut targets = Vec::new();
    for file in &files {
        let name = file.name_bytes();
        let (mut entries, kind) = match index.find(file, files.len() == 1) {
            Ok(Match::Path(entries)) => (entries, FileKind::MustBeRegular),
            Ok(Match::BaseName(entries)) => {
                let (file, listed) = (quote(name), quote(entries[0].name));
                report.note(format_args!(
                    "{file}: note: matched by base name to {listed}"
                ))?;
                (entries, FileKind::MustBeRegular)
            }
            // No entry names the file, so it may be a pipe of the user's choosing.
            Ok(Match::Unnamed) => (Vec::new(), FileKind::Unknown),
            Err(cause) => {
                report.finding(name, None, &Outcome::Error(cause))?;
                continue;
            }
        };
        if files.len() == 1 {
            entries.extend(&index.unnamed);
        }
        entries.retain(|entry| entry.algorithm.sha2().is_some());
        if entries.is_empty() {
            // The listing has said why an MD5 or SHA-1 entry will not do.
            report.left_unchecked();
            continue;
        }
        let expected = entries.into_iter().map(Into::into).collect();
        targets.push(Target {
            input: file.clone(),
            kind,
            expected,
        });
    }
    Ok(targets)
}

enum Match<'a> {
    Path(Vec<Entry<'a>>),
    BaseName(Vec<Entry<'a>>),
    Unnamed,
}

/// The entries that share a base name with some FILE.
struct Index<'a, 'f> {
    listing: &'a Listing<'a>,
    hints_left: usize,
    places: Places,
    by_place: HashMap<Place<'a>, Vec<Entry<'a>>>,
    by_base_name: HashMap<&'f [u8], Vec<Candidate<'a>>>,
    unnamed: Vec<Entry<'a>>,
}

impl<'a, 'f> Index<'a, 'f> {
    fn new(listing: &'a Listing<'a>, files: &'f [Input]) -> Self {
        let wanted = files.iter().map(|file| base_name(file.name_bytes()));
        let mut index = Self {
            listing,
            hints_left: MAX_HINTS,
            places: Places::default(),
            by_place: HashMap::new(),
            by_base_name: wanted.map(|name| (name, Vec::new())).collect(),
            unnamed: Vec::new(),
        };
        for (path, entry) in listing.entries() {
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

    fn find(&mut self, file: &Input, is_only_file: bool) -> Result<Match<'a>, String> {
        let place = self.places.of(file.name_bytes());
        let (at_place, candidates) = match file {
            Input::Stdin => (None, &[][..]),
            Input::Path(_) => (
                self.entries_at(place),
                &self.by_base_name[place.base_name][..],
            ),
        };
        if let Some(entries) = at_place {
            return Ok(Match::Path(entries));
        }
        let Some(first) = candidates.first() else {
            return match self.unnamed.first() {
                Some(_) if is_only_file => Ok(Match::Unnamed),
                Some(Entry { line, .. }) => Err(format!(
                    "ambiguous: manifest line {line} names no file, and several were given; give just one"
                )),
                None => Err(self.not_listed(file)),
            };
        };
        match candidates.iter().find(|other| other.place != first.place) {
            None => Ok(Match::BaseName(
                candidates.iter().map(|found| found.entry).collect(),
            )),
            Some(other) => Err(format!(
                "ambiguous: its base name fits both {} and {}; give the path as it is listed",
                quote(first.entry.name),
                quote(other.entry.name)
            )),
        }
    }

    fn not_listed(&mut self, file: &Input) -> String {
        let mut cause = "not listed in the manifest".to_owned();
        if self.hints_left > 0 && *file != Input::Stdin {
            self.hints_left -= 1;
            let entries = self.listing.entries().map(|(_, entry)| entry);
            if let Some(hint) = hints::for_unlisted(file.name_bytes(), entries) {
                cause += &format!(", though {hint}");
            }
        }
        cause
    }

    fn entries_at(&self, place: Place<'_>) -> Option<Vec<Entry<'a>>> {
        let by_place: &HashMap<Place<'_>, Vec<Entry<'a>>> = &self.by_place;
        by_place.get(&place).cloned()
    }
}
