//! Checks whole folders: `--tree` finds what is not in the manifests, and `--tree-digest` compares
//! one digest.

use std::io;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::catalog::Catalog;
use super::finding::{Finding, Mismatch, Outcome, addition};
use super::moves;
use super::target::Expected;
use super::verifier::{Step, Verifier};
use crate::engine::hash::HashFunction;
use crate::engine::manifest::Checksum;
use crate::engine::tree::{
    Found, GITIGNORE, OtherCases, Place, Places, Walker, base_name, git, path_bytes,
};

pub struct Tree {
    pub root: PathBuf,
    /// Its filter limits only what counts as added. It must keep links.
    pub walker: Walker,
    /// If given, no other name counts as added.
    pub candidates: Option<Vec<PathBuf>>,
    pub finds_moves: bool,
}

impl Tree {
    /// Runs `listed`, the checks of `catalog`, and then reports all else under the root.
    pub fn audit(
        &self,
        catalog: &Catalog<'_>,
        listed: impl Iterator<Item = Step>,
        verifier: &mut Verifier<'_>,
    ) -> io::Result<()> {
        let vouch = vouch_for_gitignores(catalog, verifier);
        // Made only when its turn comes, so that the first checks do not wait for its index.
        let unlisted = std::iter::once(vouch).flat_map(|vouch| self.unlisted(catalog, vouch));
        if self.finds_moves {
            let missing = verifier.run_holding_missing(listed)?;
            return moves::report(missing, unlisted, verifier);
        }
        let added = unlisted.map(|(path, found)| Step::Found(Box::new(addition(&path, &found))));
        verifier.run(listed.chain(added))
    }

    /// Everything unlisted but folders, and whatever cannot be read.
    fn unlisted<'a>(
        &'a self,
        catalog: &'a Catalog<'_>,
        vouch: impl FnMut(&Path, &[u8]) -> bool + 'a,
    ) -> impl Iterator<Item = (PathBuf, Found)> {
        let mut places = Places::default();
        let paths = catalog.entries().map(|(path, _)| path);
        let mut listed = HashSet::<Place<'a>>::default();
        listed.reserve(catalog.len());
        listed.extend(paths.map(|path| places.of(path)));
        let other_cases = OtherCases::new(catalog.entries().map(|(path, _)| path), &mut places);
        let candidates: Option<HashSet<Place<'a>>> = (self.candidates.as_ref()).map(|paths| {
            paths
                .iter()
                .map(|path| places.of(path_bytes(path)))
                .collect()
        });
        let obeys_gitignore = self.walker.filter.obeys_gitignore();

        let walk = self.walker.walk(&self.root).obeying_only(vouch);
        walk.filter(move |(path, found)| {
            let place = places.of(path_bytes(path));
            let counts = candidates.as_ref().is_none_or(|only| only.contains(&place))
                || (obeys_gitignore && place.base_name == GITIGNORE);
            matches!(found, Found::Unreadable(_))
                || (counts && !listed.contains(&place) && !other_cases.has(place, path))
        })
    }
}

/// Accepts a `.gitignore` only if it is listed, and the very bytes that will be obeyed match.
/// Any other could hide itself and its neighbours.
fn vouch_for_gitignores<'a>(
    catalog: &'a Catalog<'_>,
    verifier: &Verifier<'_>,
) -> impl FnMut(&Path, &[u8]) -> bool + use<'a> {
    let (rules, dispatch) = (verifier.rules, verifier.schedule.dispatch);
    let mut places = Places::default();
    let mut listed: HashMap<Place<'a>, Vec<Expected>> = HashMap::default();
    for (path, entry) in catalog.entries() {
        if path.ends_with(GITIGNORE)
            && base_name(path) == GITIGNORE
            && let Some(expected) = Expected::of(&entry).filter(|it| rules.accept(*it.algorithm))
        {
            listed.entry(places.of(path)).or_default().push(expected);
        }
    }
    move |path, content| {
        let matches = |expected: &Expected| {
            let mut hasher = HashFunction::plain(expected.algorithm, dispatch).hasher();
            hasher.update(content);
            hasher.finish() == expected.digest
        };
        let listed: &HashMap<Place<'_>, Vec<Expected>> = &listed;
        let expected = listed.get(&places.of(path_bytes(path)));
        expected.is_some_and(|expected| expected.iter().all(matches))
    }
}

/// Compares the tree id of `root` with `expected`. `walker` must come from [`git::for_git`].
pub fn check_digest(
    root: &Path,
    walker: &Walker,
    expected: Expected,
    verifier: &mut Verifier<'_>,
) -> io::Result<()> {
    let checksum = Some(Checksum {
        algorithm: *expected.algorithm,
        digest: expected.digest,
    });
    let finding = |outcome| Finding::new(path_bytes(root), checksum, outcome);
    if let Err(error) = root.metadata() {
        return verifier.report(&finding(Outcome::of_error(&error)));
    }
    let options = verifier.schedule;
    let function = HashFunction::plain(expected.algorithm, options.dispatch);
    let fault = |path: &Path, error| verifier.report(&addition(path, &Found::Unreadable(error)));
    let outcome = match git::tree_id(root, walker, &function, options, fault)? {
        None => return Ok(()),
        Some(id) if id == expected.digest => Outcome::Ok(id),
        actual => Outcome::Failed(Mismatch {
            actual,
            damaged_ranges: None,
            sizes: None,
        }),
    };
    verifier.report(&finding(outcome))
}
