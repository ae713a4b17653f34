//! Works out whether a symlink's target is listed under its own name in this run. If so, the
//! manifest needs only the symlink's text, and no second digest of the same content.
//!
//! The symlink is resolved one component at a time, as the kernel does. Every symlink on the way
//! counts as well as the final target, since changing any of them changes the bytes behind the
//! first.

use std::path::{Component, Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::directory_filter::DirectoryFilter;
use super::{Filter, as_folder, gitignore, path_bytes, split_folder, split_parent};
use crate::engine::io::output::MOST_LINKS;
use crate::engine::io::root::Root;
use crate::engine::sys::identity::FileId;

/// Where a symlink's target lies, from best to worst. A chain of symlinks has the worst status of
/// any of its steps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TargetStatus {
    /// In the tree, and listed under its own name.
    Listed,
    /// In the tree, but reached from outside it, as by an absolute path. In a copy of the tree, the
    /// symlink would still point into the original.
    ViaOutside,
    /// In the tree, but left out by a filter.
    Filtered,
    /// Outside the tree, or inside a `.git` that is left out, which is where git-annex keeps
    /// content.
    Outside,
}

/// Resolves symlinks against all the operands of a run. A symlink from one operand into another
/// does not leave the tree.
#[derive(Default)]
pub struct LinkTracer {
    /// The name of each directory operand.
    folders: HashMap<FileId, Vec<u8>>,
    /// The file operands, each as its parent directory and base name.
    files: HashSet<(FileId, Vec<u8>)>,
    /// A cache, keyed by the length of the top directory's name and by the directory's own name.
    /// The value is `None` for an excluded directory.
    filters: HashMap<(usize, Vec<u8>), Option<DirectoryFilter>>,
}

/// The settings of the walk, which tracing borrows.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub root: &'a Root,
    pub filter: &'a Filter,
}

/// The directory that resolution has reached.
struct Position {
    name: Vec<u8>,
    /// The length of the prefix of `name` that is the top of a tree. `None` outside every tree.
    top_len: Option<usize>,
}

impl LinkTracer {
    /// Takes the name of each operand, and whether it is a directory to walk.
    pub fn new<'a>(root: &Root, operands: impl Iterator<Item = (&'a Path, bool)>) -> Self {
        let mut tracer = Self::default();
        for (operand, is_folder) in operands {
            if is_folder {
                tracer.add_folder(root, &as_folder(operand));
            } else {
                let (folder, name) = split_folder(path_bytes(operand));
                let file = root.folder_id(folder).map(|id| (id, name.to_vec()));
                tracer.files.extend(file);
            }
        }
        tracer
    }

    fn add_folder(&mut self, root: &Root, folder: &[u8]) {
        if let Some(id) = root.folder_id(folder) {
            self.folders.insert(id, folder.to_vec());
        }
    }

    /// Returns the status of the target of `link`. If a walk found the symlink, `top_len` is the
    /// length of the prefix of `link` that is the top of that walk.
    pub fn trace(
        &mut self,
        context: Context<'_>,
        link: &[u8],
        top_len: Option<usize>,
    ) -> TargetStatus {
        let Ok(mut remaining) = context.root.path(link).read_link() else {
            return TargetStatus::Outside;
        };
        // A file named `-` is written `./-`, and that `./` is not part of the top directory's name.
        let folder = if top_len == Some(0) && link == b"./-" {
            b""
        } else {
            split_folder(link).0
        };
        let mut at = Position {
            name: folder.to_vec(),
            top_len,
        };
        let (mut status, mut links) = (TargetStatus::Listed, 0);
        loop {
            if at.top_len.is_none() {
                self.find_tree(context, &mut at, top_len.map(|len| &link[..len]));
            }
            let mut components = remaining.components();
            let Some(component) = components.next() else {
                return status.max(self.judge_folder(context, &at));
            };
            let mut rest = PathBuf::from(components.as_path());
            match component {
                Component::CurDir => {}
                Component::ParentDir if at.is_below_top() => {
                    at.name.truncate(split_parent(&at.name).0.len())
                }
                Component::ParentDir => {
                    at = Position {
                        name: [&at.name[..], b"../"].concat(),
                        top_len: None,
                    };
                    status = status.max(TargetStatus::ViaOutside);
                }
                Component::Prefix(_) | Component::RootDir => {
                    let from = context.root.folder_path(&at.name).join(component);
                    at = Position {
                        name: path_bytes(&from).to_vec(),
                        top_len: None,
                    };
                    status = status.max(TargetStatus::ViaOutside);
                }
                Component::Normal(base_name) => {
                    let base_name = base_name.as_encoded_bytes();
                    if context.filter.skips(base_name) {
                        return TargetStatus::Outside;
                    }
                    let name = [&at.name, base_name].concat();
                    let path = context.root.path(&name);
                    let target = path.read_link().ok();
                    if target.is_some() || (rest.as_os_str().is_empty() && !path.is_dir()) {
                        status = status.max(self.judge_file(context, &at, &name));
                        links += 1;
                        match target.filter(|_| links < MOST_LINKS) {
                            Some(target) => rest = target.join(rest),
                            None => return status,
                        }
                    } else {
                        at.name = [&name[..], b"/"].concat();
                    }
                }
            }
            remaining = rest;
        }
    }

    /// Moves `at` into a tree, if it is the top directory of one. `own_top` is the top of the walk
    /// that found the symlink, which need not be among the known operands.
    fn find_tree(&mut self, context: Context<'_>, at: &mut Position, own_top: Option<&[u8]>) {
        own_top
            .into_iter()
            .for_each(|top| self.add_folder(context.root, top));
        if let Some(top) = context
            .root
            .folder_id(&at.name)
            .and_then(|id| self.folders.get(&id))
        {
            *at = Position {
                name: top.clone(),
                top_len: Some(top.len()),
            };
        }
    }

    fn judge_folder(&mut self, context: Context<'_>, at: &Position) -> TargetStatus {
        match at
            .top_len
            .map(|top_len| self.directory_filter(context, top_len, &at.name))
        {
            None => TargetStatus::Outside,
            Some(None) => TargetStatus::Filtered,
            Some(Some(_)) => TargetStatus::Listed,
        }
    }

    fn judge_file(&mut self, context: Context<'_>, at: &Position, name: &[u8]) -> TargetStatus {
        let Some(top_len) = at.top_len else {
            let path_id = context
                .root
                .folder_id(&at.name)
                .map(|id| (id, split_folder(name).1.to_vec()));
            return match path_id.is_some_and(|path_id| self.files.contains(&path_id)) {
                true => TargetStatus::Listed,
                false => TargetStatus::Outside,
            };
        };
        let directory_filter = self.directory_filter(context, top_len, &at.name);
        match directory_filter.and_then(|it| it.judge(context.filter, name, false)) {
            Some(true) => TargetStatus::Listed,
            Some(false) | None => TargetStatus::Filtered,
        }
    }

    /// Returns the filter that a walk applies in `folder`, whether or not the walk has got there
    /// yet. Returns `None` if the directory is excluded.
    fn directory_filter(
        &mut self,
        context: Context<'_>,
        top_len: usize,
        folder: &[u8],
    ) -> Option<DirectoryFilter> {
        let key = (top_len, folder.to_vec());
        if let Some(known) = self.filters.get(&key) {
            return known.clone();
        }
        let mut directory_filter = match folder.len() == top_len {
            true => Some(DirectoryFilter::at_top(folder)),
            false => (self.directory_filter(context, top_len, split_parent(folder).0))
                .and_then(|parent| parent.enter(context.filter, &folder[..folder.len() - 1])),
        };
        if let Some(directory_filter) = directory_filter
            .as_mut()
            .filter(|_| context.filter.obeys_gitignore())
        {
            let path = context
                .root
                .path(&[folder, gitignore::NAME].concat())
                .into_owned();
            // Errors are ignored here, because the walk reports an unusable `.gitignore`.
            if path.symlink_metadata().is_ok_and(|found| found.is_file())
                && let Ok(rules) = gitignore::read(&path).and_then(|it| gitignore::parse(&it))
            {
                directory_filter.obey(folder, rules);
            }
        }
        self.filters.insert(key, directory_filter.clone());
        directory_filter
    }
}

impl Position {
    fn is_below_top(&self) -> bool {
        self.top_len
            .is_some_and(|top_len| self.name.len() > top_len)
    }
}
