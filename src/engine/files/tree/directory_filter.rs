//! Applies `--include`, `--exclude` and the `.gitignore` files to the entries of one directory.
//!
//! The run's [`Filter`] is not enough for that: each directory also inherits the `.gitignore` files
//! above it, and whether `--include` matched one of its ancestors.

use std::rc::Rc;

use ignore::gitignore::Gitignore;

use super::{Filter, gitignore};

/// The filter state in one directory of a walk. Methods take whole names, as the walk spells them.
#[derive(Clone)]
pub struct DirectoryFilter {
    /// The length of the top directory's name. The [`Filter`]'s patterns match the rest of a name.
    top_len: usize,
    /// Whether `--include` has matched this directory or one above it.
    is_included: bool,
    /// The `.gitignore` files in force, outermost first, each with the length of its directory's
    /// name.
    gitignores: Vec<(usize, Rc<Gitignore>)>,
}

impl DirectoryFilter {
    pub fn at_top(top: &[u8]) -> Self {
        Self {
            top_len: top.len(),
            is_included: false,
            gitignores: Vec::new(),
        }
    }

    /// Adds the rules of the `.gitignore` in `folder`.
    pub fn obey(&mut self, folder: &[u8], rules: Gitignore) {
        self.gitignores.push((folder.len(), Rc::new(rules)));
    }

    /// Returns the state for the subdirectory `name`, or `None` if that is excluded.
    pub fn enter(&self, filter: &Filter, name: &[u8]) -> Option<Self> {
        let is_included = self.judge(filter, name, true)?;
        Some(Self {
            is_included,
            ..self.clone()
        })
    }

    /// Returns `None` if the entry `name` is excluded or ignored, and otherwise whether `--include`
    /// selects it. A directory that is not selected is still entered, since its files may be.
    pub fn judge(&self, filter: &Filter, name: &[u8], is_folder: bool) -> Option<bool> {
        let below_top = &name[self.top_len..];
        let is_ignored = || {
            let mut innermost_first = self.gitignores.iter().rev();
            innermost_first
                .find_map(|(len, rules)| gitignore::verdict(rules, &name[*len..], is_folder))
        };
        (!filter.excludes(below_top, is_folder) && is_ignored() != Some(true)).then(|| {
            filter
                .includes(below_top, is_folder)
                .unwrap_or(self.is_included)
        })
    }
}
