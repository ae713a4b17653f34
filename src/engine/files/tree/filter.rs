//! The patterns of `--exclude` and `--include`, and the `--gitignore` switch.
//!
//! Each pattern is compiled as a line of a `.gitignore` in the top directory of a walk. A
//! [`Filter`] is the same for a whole run. [`super::directory_filter`] combines it with the state
//! that differs from one directory to the next.

use ignore::gitignore::Gitignore;

use super::{base_name, gitignore};

/// The flags that choose files. The default lets everything through.
#[derive(Default)]
pub struct Filter {
    excluded: Option<Gitignore>,
    included: Option<Gitignore>,
    obeys_gitignore: bool,
    skips_git: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum BadPattern {
    #[error("a pattern is empty; was a variable unset?")]
    Empty,
    #[error("! takes back an earlier pattern of this option, and there is none; \\! matches a !")]
    NothingToTakeBack,
    #[error(transparent)]
    Syntax(#[from] ignore::Error),
}

impl Filter {
    pub fn excluding(self, patterns: &[String]) -> Result<Self, BadPattern> {
        let excluded = compile(patterns)?;
        Ok(Self { excluded, ..self })
    }

    /// Keeps only the files that match a pattern, or lie in a directory that does. With no
    /// patterns, every file is kept.
    pub fn including(self, patterns: &[String]) -> Result<Self, BadPattern> {
        let included = compile(patterns)?;
        Ok(Self { included, ..self })
    }

    pub fn obeying_gitignore(self) -> Self {
        Self {
            obeys_gitignore: true,
            ..self.skipping_git()
        }
    }

    /// Leaves out every entry named `.git`, even a file, which is what a linked work tree has.
    pub fn skipping_git(self) -> Self {
        Self {
            skips_git: true,
            ..self
        }
    }

    pub fn obeys_gitignore(&self) -> bool {
        self.obeys_gitignore
    }

    /// Whether an entry with this base name counts as outside every tree. Only `.git` can.
    pub(super) fn skips(&self, base_name: &[u8]) -> bool {
        self.skips_git && base_name == b".git"
    }

    /// Whether `path`, which is relative to the top of the walk, is excluded.
    pub(super) fn excludes(&self, path: &[u8], is_folder: bool) -> bool {
        let verdict = |rules| gitignore::verdict(rules, path, is_folder);
        self.skips(base_name(path)) || self.excluded.as_ref().and_then(verdict) == Some(true)
    }

    /// Whether `--include` selects `path`. Returns `None` if no pattern matches, in which case the
    /// entry inherits the answer of its parent directory.
    pub(super) fn includes(&self, path: &[u8], is_folder: bool) -> Option<bool> {
        let verdict = |rules| gitignore::verdict(rules, path, is_folder);
        self.included.as_ref().map_or(Some(true), verdict)
    }
}

fn compile(patterns: &[String]) -> Result<Option<Gitignore>, BadPattern> {
    match patterns.first() {
        None => return Ok(None),
        // If `!*.log` were the only `--include` pattern, no file at all would be selected.
        Some(first) if first.starts_with('!') => return Err(BadPattern::NothingToTakeBack),
        Some(_) => {}
    }
    let mut builder = gitignore::builder();
    for pattern in patterns {
        let (negation, glob) = pattern.split_at(usize::from(pattern.starts_with('!')));
        // In `.gitignore` syntax, `#x` would be a comment and `./x` would match nothing.
        let line = match glob {
            _ if glob.trim_ascii().is_empty() => return Err(BadPattern::Empty),
            _ if glob.starts_with('#') => format!("{negation}\\{glob}"),
            _ if glob.starts_with("./") => format!("{negation}{}", &glob[1..]),
            _ => pattern.clone(),
        };
        builder.add_line(None, &line)?;
    }
    Ok(Some(builder.build()?))
}
