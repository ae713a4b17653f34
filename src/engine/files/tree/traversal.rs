//! The depth-first iterator over a directory tree, which yields entries sorted by the bytes of
//! their whole names.
//!
//! Each directory is read in full, sorted and closed before any of its entries is yielded, so no
//! file descriptor stays open. Directories are opened by their whole paths, so one that is deeper
//! than the OS allows is reported as unreadable. [`super::classify`] decides what each entry counts
//! as.

use std::io;
use std::ops::Range;
use std::path::Path;

use bstr::ByteSlice;
use foldhash::HashMap;

use super::classify::{Found, Walker, Wanted};
use super::directory_filter::DirectoryFilter;
use super::{as_folder, base_name, gitignore, path_bytes, unlike_stdin};
use crate::engine::io::input::NamedPath;
use crate::engine::sys::folder::{self, EntryType};
use crate::engine::sys::identity::FileId;

/// How many times symlinks may lead into one directory. If each of n nested directories has two
/// symlinks to the next, the last has 2^n names, and yet there is no loop to detect.
const MAX_VISITS: u32 = 10_000;

/// Takes the name and content of a `.gitignore`, and returns whether it may be obeyed.
type GitignoreCheck<'a> = Box<dyn FnMut(&[u8], &[u8]) -> bool + 'a>;
/// Takes the name of a file or directory, and returns whether to leave it out.
type SkipCheck<'a> = Box<dyn FnMut(&[u8]) -> bool + 'a>;

/// A walk in progress. Only the directories from the top down to the current one are in memory.
pub struct Traversal<'a> {
    walker: &'a Walker,
    /// The name of the current entry.
    name: Vec<u8>,
    /// Set if the current entry is a directory to enter: its filter, and whether it may be a
    /// symlink.
    entering: Option<(DirectoryFilter, bool)>,
    /// The second item of an entry that yields two, as a symlink can.
    pending: Option<(NamedPath, Found)>,
    /// The directories that are being walked, outermost first.
    folders: Vec<Folder>,
    /// How many times each directory has been entered through a symlink.
    visits: HashMap<FileId, u32>,
    is_trusted: Option<GitignoreCheck<'a>>,
    skip: Option<SkipCheck<'a>>,
}

struct Folder {
    /// The length of the directory's name, with the trailing `/`.
    name_len: usize,
    /// Used to detect loops, so it is set only when symlinks are followed.
    id: Option<FileId>,
    directory_filter: DirectoryFilter,
    /// The base names of all entries, in one buffer. A directory to enter has a trailing `/`, so
    /// that it sorts as the names below it do: `a.txt` comes before `a/b`.
    names: Vec<u8>,
    /// The entries still to visit, as ranges of `names`. They are in reverse order, ready to pop.
    entries: Vec<(Range<usize>, EntryType)>,
}

impl Walker {
    /// Returns an iterator over everything under `top`, which may be a symlink to a directory.
    ///
    /// Each name is `top` followed by components joined with `/`. An empty `top` means the root,
    /// and the names then have no prefix.
    pub fn walk(&self, top: &Path) -> Traversal<'_> {
        Traversal {
            walker: self,
            name: path_bytes(top).to_vec(),
            entering: Some((DirectoryFilter::at_top(&as_folder(top)), true)),
            pending: None,
            folders: Vec::new(),
            visits: HashMap::default(),
            is_trusted: None,
            skip: None,
        }
    }
}

impl<'a> Traversal<'a> {
    /// Obeys only the `.gitignore` files that `is_trusted` accepts. With `--gitignore`, the walk
    /// then yields every `.gitignore` in the directories that it enters, whatever the filters say.
    pub fn obeying_only(self, is_trusted: impl FnMut(&[u8], &[u8]) -> bool + 'a) -> Self {
        Self {
            is_trusted: Some(Box::new(is_trusted)),
            ..self
        }
    }

    /// Leaves out each file or directory for whose name `skip` returns true.
    pub fn skipping(self, skip: impl FnMut(&[u8]) -> bool + 'a) -> Self {
        Self {
            skip: Some(Box::new(skip)),
            ..self
        }
    }

    fn located(&self, name: &[u8]) -> NamedPath {
        let name = if name.is_empty() { b"." } else { name };
        (self.walker.root).locate(unlike_stdin(name.to_path_lossy().into_owned()))
    }

    /// Reads the current entry, which is a directory, and pushes it on the stack. Returns an error
    /// to yield, if there is one.
    fn enter(
        &mut self,
        directory_filter: DirectoryFilter,
        may_be_link: bool,
    ) -> Option<(NamedPath, Found)> {
        let (root, links) = (&self.walker.root, self.walker.links);
        let id = links
            .enters_folders()
            .then(|| root.folder_id(&self.name))
            .flatten();
        if id.is_some() && self.folders.iter().any(|above| above.id == id) {
            let error = io::Error::other("a loop: it leads back to a folder that it lies in");
            return (!links.records()).then(|| (self.located(&self.name), Found::BadLink(error)));
        }
        if let Some(id) = id.filter(|_| may_be_link) {
            let visits = self.visits.entry(id).or_default();
            *visits += 1;
            if *visits > MAX_VISITS {
                self.folders.clear();
                let limit = format!(
                    "links lead to this folder more than {MAX_VISITS} times, so the walk ends here"
                );
                return Some((
                    self.located(&self.name),
                    Found::Unreadable(io::Error::other(limit)),
                ));
            }
        }
        let mut folder = Folder {
            name_len: 0,
            id,
            directory_filter,
            names: Vec::new(),
            entries: Vec::new(),
        };
        if let Err(error) = self.list(&mut folder, may_be_link) {
            return Some((self.located(&self.name), Found::Unreadable(error)));
        }
        self.name = as_folder(&self.name.to_path_lossy());
        folder.name_len = self.name.len();
        let failure = self.adopt_gitignore(&mut folder).err();
        self.folders.push(folder);
        failure.map(|error| {
            (
                self.located(&[&self.name, gitignore::NAME].concat()),
                Found::Unreadable(error),
            )
        })
    }

    /// Reads and sorts the entries of the current directory. A symlink to a directory gets two
    /// entries, `link` and `link/`, if it is both recorded and followed.
    fn list(
        &self,
        Folder { names, entries, .. }: &mut Folder,
        may_be_link: bool,
    ) -> io::Result<()> {
        let (path, links) = (self.walker.root.folder_path(&self.name), self.walker.links);
        let keep = |name: &[u8], entry_type| {
            let start = names.len();
            names.extend_from_slice(name);
            let is_entered = match entry_type {
                EntryType::Symlink => {
                    links.enters_folders() && path.join(name.to_path_lossy()).is_dir()
                }
                other => other == EntryType::Directory,
            };
            if !is_entered || (entry_type == EntryType::Symlink && links.records()) {
                entries.push((start..names.len(), entry_type));
            }
            if is_entered {
                names.push(b'/');
                entries.push((start..names.len(), entry_type));
            }
        };
        folder::list(&path, may_be_link, keep)?;
        entries.sort_unstable_by(|(left, _), (right, _)| {
            names[right.clone()].cmp(&names[left.clone()])
        });
        Ok(())
    }

    /// Adds the directory's `.gitignore` to its filter, if `--gitignore` was given. As in git, a
    /// symlink of that name is not followed. A `.gitignore` that cannot be read or parsed is
    /// removed from the entries, so that it is yielded only as an error.
    fn adopt_gitignore(&mut self, folder: &mut Folder) -> io::Result<()> {
        let name_of = |(span, _): &(Range<usize>, EntryType)| &folder.names[span.clone()];
        if !self.walker.filter.obeys_gitignore() {
            return Ok(());
        }
        let index = folder
            .entries
            .binary_search_by(|entry| gitignore::NAME.cmp(name_of(entry)));
        let Some(index) = index
            .ok()
            .filter(|&index| folder.entries[index].1 == EntryType::File)
        else {
            return Ok(());
        };
        let name = [&self.name, gitignore::NAME].concat();
        let adopted = gitignore::read(&self.walker.root.path(&name)).and_then(|content| {
            if self
                .is_trusted
                .as_mut()
                .is_none_or(|is_trusted| is_trusted(&name, &content))
            {
                folder
                    .directory_filter
                    .obey(&self.name, gitignore::parse(&content)?);
            }
            Ok(())
        });
        if adopted.is_err() {
            folder.entries.remove(index);
        }
        adopted
    }

    /// Classifies the current entry. Returns `None` if it is left out.
    fn visit(&mut self, entry_type: EntryType) -> Option<(NamedPath, Found)> {
        let (filter, directory_filter) =
            (&self.walker.filter, &self.folders.last()?.directory_filter);
        let is_audited = self.is_trusted.is_some() && filter.obeys_gitignore();
        let as_file = (is_audited && base_name(&self.name) == gitignore::NAME)
            || directory_filter.judge(filter, &self.name, false)?;
        // A symlink that `--include` does not match may lead to a directory of files that do match.
        let as_folder = entry_type == EntryType::Symlink
            && directory_filter.judge(filter, &self.name, true).is_some();
        if !as_file && !as_folder {
            return None;
        }
        let (file, wanted) = (self.located(&self.name), Wanted { as_file, as_folder });
        let top_len = Some(self.folders[0].name_len);
        match self.walker.classify(&file, entry_type, wanted, top_len) {
            [Some(first), Some(second)] => {
                self.pending = Some((file.clone(), second));
                Some((file, first))
            }
            [first, second] => Some((file, first.or(second)?)),
        }
    }
}

impl Iterator for Traversal<'_> {
    type Item = (NamedPath, Found);

    fn next(&mut self) -> Option<Self::Item> {
        if self.pending.is_some() {
            return self.pending.take();
        }
        loop {
            if let Some((directory_filter, may_be_link)) = self.entering.take()
                && let Some(failure) = self.enter(directory_filter, may_be_link)
            {
                return Some(failure);
            }
            let folder = self.folders.last_mut()?;
            let Some((span, entry_type)) = folder.entries.pop() else {
                self.folders.pop();
                continue;
            };
            let name = &folder.names[span];
            let folder_name = name.strip_suffix(b"/");
            self.name.truncate(folder.name_len);
            self.name.extend_from_slice(folder_name.unwrap_or(name));
            if self.skip.as_mut().is_some_and(|skip| skip(&self.name)) {
                continue;
            }
            if folder_name.is_some() {
                let directory_filter = folder
                    .directory_filter
                    .enter(&self.walker.filter, &self.name);
                self.entering = directory_filter
                    .map(|directory_filter| (directory_filter, entry_type == EntryType::Symlink));
            } else if let Some(found) = self.visit(entry_type) {
                return Some(found);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;

    fn create(root: &Path, names: &[String]) -> Vec<PathBuf> {
        let paths: Vec<_> = names.iter().map(|name| root.join(name)).collect();
        for path in &paths {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        paths
    }

    #[test]
    fn paths_come_in_byte_order_at_every_depth() {
        let sorted = ["B", "a-b", "a.txt", "a/a", "a/b/c", "a/b0", "a0", "ab/c"];
        for depth in [0, 1, 40] {
            let root = tempfile::tempdir().unwrap();
            let created = create(root.path(), &sorted.map(|name| "d/".repeat(depth) + name));
            let walker = Walker::default();
            let found: Vec<_> = walker
                .walk(root.path())
                .map(|(file, _)| file.name().to_owned())
                .collect();
            assert_eq!(found, created);
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_directory_replaced_by_a_symlink_during_the_walk_is_an_error() {
        let root = tempfile::tempdir().unwrap();
        let created = create(root.path(), &["a".into(), "b/inside".into()]);
        let elsewhere = tempfile::tempdir().unwrap();
        create(elsewhere.path(), &["outside".into()]);

        let walker = Walker::default();
        let mut walk = walker.walk(root.path());
        assert_eq!(walk.next().unwrap().0.name(), created[0]);
        let replaced = root.path().join("b");
        std::fs::remove_dir_all(&replaced).unwrap();
        std::os::unix::fs::symlink(elsewhere.path(), &replaced).unwrap();
        let (file, found) = walk.next().unwrap();
        assert_eq!(file.name(), replaced);
        assert!(matches!(found, Found::Unreadable(_)));
        assert!(walk.next().is_none());
    }
}
