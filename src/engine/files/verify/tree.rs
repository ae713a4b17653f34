//! Checks whole directories.
//!
//! `--tree` checks every entry, and then walks the directory to report the files that no manifest
//! lists. `--tree-digest` compares the directory's one digest with an expected value.

use std::io;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use foldhash::{HashMap, HashSet};

use super::expected::Expected;
use super::finding::{Finding, Outcome, addition};
use super::moves;
use super::step::Step;
use super::verifier::Verifier;
use crate::engine::files::catalog::Catalog;
use crate::engine::files::tree::{
    CaseVariants, Found, GITIGNORE, ManifestSpelling, PathId, PathIds, Subtrees, Walker, as_folder,
    base_name, git, path_bytes,
};
use crate::engine::formats::manifest::{Directive, ManifestFormat};
use crate::engine::hash::HashFunction;
use crate::engine::io::input::NamedPath;
use crate::engine::sys::identity::FileId;

/// The settings of `verify --tree`.
pub struct Tree {
    /// The directory to audit, relative to the root.
    pub top: PathBuf,
    /// Its filter limits only what counts as added. Its policy must yield each symlink once.
    pub walker: Walker,
    /// The names of `--files-from`. If given, only these can count as added.
    pub candidates: Option<Vec<PathBuf>>,
    pub finds_moves: bool,
    /// The directories that were given as FILEs. If there are any, only they are searched.
    pub folders: Vec<PathBuf>,
}

impl Tree {
    /// Runs `listed`, the checks of the entries of `catalog`, and then reports the unlisted files.
    pub fn audit(
        &self,
        catalog: &Catalog<'_>,
        listed: impl Iterator<Item = Step>,
        verifier: &mut Verifier<'_>,
    ) -> io::Result<()> {
        let is_trusted = gitignore_check(catalog, verifier);
        // `flat_map` delays building the index of listed names, so the first checks need not wait
        // for it.
        let unlisted =
            std::iter::once(is_trusted).flat_map(|is_trusted| self.unlisted(catalog, is_trusted));
        if self.finds_moves {
            let missing = verifier.run_holding_missing(listed)?;
            return moves::report(catalog, missing, unlisted, verifier);
        }
        let added =
            unlisted.map(|(file, found)| Step::Found(Box::new(addition(file.name(), &found))));
        verifier.run(listed.chain(added))
    }

    /// Yields each unlisted item under the directory, and each unreadable one even if it is listed.
    /// Names are spelled as the manifests would spell them.
    fn unlisted<'a>(
        &'a self,
        catalog: &'a Catalog<'_>,
        is_trusted: impl FnMut(&[u8], &[u8]) -> bool + 'a,
    ) -> impl Iterator<Item = (NamedPath, Found)> {
        let root = &self.walker.root;
        let mut path_ids = match self.walker.links.enters_folders() {
            true => {
                PathIds::new(root).following_links_in(Subtrees::new(root, [path_bytes(&self.top)]))
            }
            false => PathIds::new(root),
        };
        let mut listed = HashSet::<PathId<'a>>::default();
        listed.reserve(catalog.len());
        listed.extend(catalog.names().map(|name| path_ids.of(name)));
        let case_variants = CaseVariants::new(catalog.names(), &mut path_ids);
        let candidates: Option<HashSet<PathId<'a>>> = (self.candidates.as_ref()).map(|names| {
            names
                .iter()
                .map(|name| path_ids.of(path_bytes(name)))
                .collect()
        });
        let obeys_gitignore = self.walker.filter.obeys_gitignore();

        let top = ManifestSpelling::new(root, catalog.names()).of(&as_folder(&self.top));
        let walk = self.walker.walk(&top.to_path_lossy());
        let (mut is_ignored, mut is_elsewhere) = (ignored_by(catalog), self.outside_folders());
        walk.obeying_only(is_trusted)
            .skipping(move |name| is_ignored(name) || is_elsewhere(name))
            .filter(move |(file, found)| {
                let path_id = path_ids.of(file.name_bytes());
                let counts = candidates
                    .as_ref()
                    .is_none_or(|only| only.contains(&path_id))
                    || (obeys_gitignore && path_id.base_name == GITIGNORE);
                matches!(found, Found::Unreadable(_))
                    || (counts
                        && !listed.contains(&path_id)
                        && !case_variants.has(path_id, file, root))
            })
    }

    /// Returns a test for the names that are neither under [`Self::folders`] nor on the way there.
    /// The walk still starts at the top, so that filters mean what they do in a whole audit.
    fn outside_folders(&self) -> impl FnMut(&[u8]) -> bool {
        let root = &self.walker.root;
        let mut inside = Subtrees::new(root, self.folders.iter().map(|it| path_bytes(it)));
        let mut on_the_way: HashSet<FileId> = HashSet::default();
        for folder in &self.folders {
            let path = root.path(path_bytes(folder));
            for spelling in path.canonicalize().into_iter().chain([path.to_path_buf()]) {
                on_the_way.extend(spelling.ancestors().filter_map(FileId::of_path));
            }
        }
        move |name| {
            !self.folders.is_empty()
                && !inside.contains(name)
                && !root
                    .folder_id(name)
                    .is_some_and(|id| on_the_way.contains(&id))
        }
    }
}

/// Returns a test for the names that a Gentoo Manifest allows to be unlisted: the paths of its
/// `IGNORE` lines, and every name that starts with a dot (GLEP 74, "Directory tree coverage").
fn ignored_by<'a>(catalog: &'a Catalog<'_>) -> impl FnMut(&[u8]) -> bool + 'a {
    let mut formats = catalog.manifests.iter().map(|it| it.manifest.format);
    let ignores_dots = formats.all(|format| format == ManifestFormat::GentooManifest);
    let mut path_ids = PathIds::new(catalog.root);
    let path_id = |directive: &'a Directive| match directive {
        Directive::Ignore(name) => Some(path_ids.of(name)),
        Directive::SubManifest { .. } => None,
    };
    let ignored: HashSet<PathId<'a>> = catalog.directives.iter().filter_map(path_id).collect();
    move |name| {
        let ignored: &HashSet<PathId<'_>> = &ignored;
        (ignores_dots && base_name(name).starts_with(b"."))
            || (!ignored.is_empty() && ignored.contains(&path_ids.of(name)))
    }
}

/// Returns a test that accepts a `.gitignore` only if it is listed, and the exact bytes that will
/// be obeyed match its digests. An added or changed one could hide itself and other added files.
fn gitignore_check<'a>(
    catalog: &'a Catalog<'_>,
    verifier: &Verifier<'_>,
) -> impl FnMut(&[u8], &[u8]) -> bool + use<'a> {
    let (rules, dispatch) = (verifier.rules, verifier.schedule.dispatch);
    let mut path_ids = PathIds::new(catalog.root);
    let mut listed: HashMap<PathId<'a>, Vec<Expected>> = HashMap::default();
    for (path, entry) in catalog.entries() {
        if path.ends_with(GITIGNORE)
            && base_name(path) == GITIGNORE
            && let Some(expected) = Expected::of(&entry).filter(|it| rules.accept(*it.algorithm))
        {
            listed.entry(path_ids.of(path)).or_default().push(expected);
        }
    }
    move |path, content| {
        let matches = |expected: &Expected| {
            let hash = |bytes: &[u8]| {
                let mut hasher = HashFunction::plain(expected.algorithm, dispatch).hasher();
                hasher.update(bytes);
                hasher.finish()
            };
            match expected.part_count {
                None => hash(content) == expected.digest,
                // A file this small has one part. One with more is not obeyed.
                Some(_) => hash(&hash(content)) == expected.digest,
            }
        };
        let listed: &HashMap<PathId<'_>, Vec<Expected>> = &listed;
        let expected = listed.get(&path_ids.of(path));
        expected.is_some_and(|expected| expected.iter().all(matches))
    }
}

/// Compares the tree id of `top` with `expected`. `walker` must come from [`git::walker`].
pub fn check_digest(
    top: &Path,
    walker: &Walker,
    expected: Expected,
    verifier: &mut Verifier<'_>,
) -> io::Result<()> {
    let checksum = Some(expected.checksum());
    let finding = |outcome| Finding::new(path_bytes(top), checksum, outcome);
    if let Err(error) = walker.root.path(path_bytes(top)).metadata() {
        return verifier.report(&finding(Outcome::of_error(&error)));
    }
    let options = verifier.schedule;
    let function = HashFunction::plain(expected.algorithm, options.dispatch);
    let on_error = |path: &Path, error| verifier.report(&addition(path, &Found::Unreadable(error)));
    let outcome = match git::tree_id(top, walker, &function, options, on_error)? {
        None => return Ok(()),
        Some(id) if id == expected.digest => Outcome::Ok(id),
        Some(id) => Outcome::differs(id),
    };
    verifier.report(&finding(outcome))
}
