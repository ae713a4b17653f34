//! Brings a manifest up to date with its tree, hashing no more than it must.
//!
//! [`form`] learns how the manifest is written, and [`witness`] makes sure that this is its tree.
//! [`survey`] walks the folders and sets what is there against what is listed, with [`spelling`]
//! and [`scope`] to tie the two together. What must be hashed is hashed here, and [`order`] says
//! where the new lines go. Nothing is written: the result is a list of changes, and the new bytes.

mod form;
mod order;
mod scope;
mod spelling;
mod survey;
mod witness;

use std::convert::Infallible;
use std::io;
use std::path::PathBuf;

use bstr::ByteSlice;

pub use form::Form;
pub use witness::has_witness;

use super::hash::{Computable, Digest};
use super::input::Input;
use super::manifest::{Entry, Manifest};
use super::schedule::{FileKind, Hashed, Job, Options, Sink, Task, hash_in_order};
use super::tree::{Walker, path_bytes};
use super::verify::Functions;
use order::Order;
use survey::{Presence, TreeSurvey};

#[derive(Clone, Copy)]
pub struct UpdateRules {
    pub prune: bool,
    pub rehash: bool,
}

/// What a line says of a name.
#[derive(Clone, PartialEq)]
pub enum ListedContent {
    Digest(Computable, Digest),
    Link(Vec<u8>),
}

impl ListedContent {
    fn of(entry: &Entry<'_>) -> Option<Self> {
        if let Some(target) = entry.link_target() {
            return Some(Self::Link(target.to_vec()));
        }
        let checksum = entry.checksum()?;
        Some(Self::Digest(
            checksum.algorithm.computable()?,
            checksum.digest,
        ))
    }
}

/// A listed entry that is to go, or to say something else.
pub struct Edit<'a> {
    pub entry: Entry<'a>,
    /// `None` drops the line.
    pub content: Option<ListedContent>,
}

impl Edit<'_> {
    pub fn old_content(&self) -> Option<ListedContent> {
        ListedContent::of(&self.entry)
    }
}

#[derive(Default)]
pub struct Changes<'a> {
    /// In the order of their lines.
    pub edits: Vec<Edit<'a>>,
    /// Sorted by name.
    pub additions: Vec<(Vec<u8>, ListedContent)>,
    /// Entries that are gone but stay, since the rules do not prune.
    pub missing: u64,
    /// Unlisted FIFOs, sockets and devices.
    pub passed_over: Vec<PathBuf>,
    /// Any of these makes the rest incomplete, so that it must not be written.
    pub faults: Vec<(PathBuf, io::Error)>,
    /// The folders that were walked, as the manifest spells them.
    roots: Vec<Vec<u8>>,
}

impl<'a> Changes<'a> {
    /// Each operand is a folder to walk, or one name. An empty one is the working folder.
    pub fn find(
        manifest: &'a Manifest,
        form: &Form,
        operands: &[PathBuf],
        walker: &Walker,
        rules: UpdateRules,
        options: Options<'_>,
    ) -> Self {
        let mut changes = Self::default();
        let mut survey = TreeSurvey::new(manifest, walker, rules);
        let unlisted = survey.walk(operands, &mut changes);
        let mut unread = Vec::new();
        for entry in manifest.entries() {
            match survey.presence(&entry) {
                None => {}
                Some(Presence::Gone) if rules.prune => changes.edit(entry, None),
                Some(Presence::Gone) => changes.missing += 1,
                Some(Presence::Unknown(error)) if rules.prune || rules.rehash => {
                    changes.faults.push((path_of(&entry), error));
                }
                Some(Presence::Is(kind)) if rules.rehash => {
                    unread.push((Some(entry), path_of(&entry), kind));
                }
                Some(Presence::Is(_) | Presence::Unknown(_)) => {}
            }
        }
        unread.extend(unlisted.into_iter().map(|(path, kind)| (None, path, kind)));
        changes.read(unread, form.algorithm, options);
        changes.edits.sort_by_key(|edit| edit.entry.line);
        (changes.additions).sort_by(|left, right| left.0.cmp(&right.0));
        changes
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.additions.is_empty()
    }

    /// The manifest with the changes made, and every other byte as it was.
    pub fn apply(&self, manifest: &Manifest, form: &Form) -> Vec<u8> {
        let order = Order::new(manifest, &self.roots);
        let positioned = |addition: &'_ (Vec<u8>, ListedContent)| order.position(&addition.0);
        let mut additions: Vec<_> = self.additions.iter().map(positioned).zip(0..).collect();
        additions.sort_by_key(|&(position, index)| (position, order.key(&self.additions[index].0)));
        let mut additions = additions.into_iter().peekable();
        let mut add_up_to = |limit, text: &mut Vec<u8>| {
            while let Some((_, index)) = additions.next_if(|&(position, _)| position <= limit) {
                let (name, content) = &self.additions[index];
                form.push_new(text, name, content);
            }
        };
        let mut edits = self.edits.iter().peekable();
        let rewritten = manifest.rewrite(|line, text| {
            add_up_to(order::before(line.number), text);
            match edits.next_if(|edit| edit.entry.line == line.number) {
                None => form.push_kept(text, line),
                Some(Edit { content: None, .. }) => {}
                Some(Edit {
                    entry,
                    content: Some(content),
                }) => form.push_changed(text, line, entry, content),
            }
        });
        let mut text = rewritten.expect("a manifest in UTF-16 is refused");
        add_up_to(order::END, &mut text);
        text
    }

    fn edit(&mut self, entry: Entry<'a>, content: Option<ListedContent>) {
        self.edits.push(Edit { entry, content });
    }

    fn read(&mut self, unread: Vec<ToRead<'a>>, usual: Computable, options: Options<'_>) {
        let functions = Functions::new(options.dispatch);
        let job = |(entry, path, kind): ToRead<'a>| {
            let listed = entry.and_then(|entry| entry.algorithm()?.computable());
            let algorithm = listed.unwrap_or(usual);
            let (link, task) = match kind {
                EntryKind::Link => (Some(path), None),
                EntryKind::File => {
                    let (input, function) = (Input::Path(path), functions.get(algorithm));
                    (None, Some(Task::new(input, FileKind::Regular, function)))
                }
            };
            let tag = PendingChange {
                entry,
                algorithm,
                link,
            };
            Job { tag, task }
        };
        let Ok(()) = hash_in_order(unread.into_iter().map(job), options, self);
    }
}

/// The two things that a manifest can list.
#[derive(Clone, Copy)]
enum EntryKind {
    File,
    Link,
}

/// What is to be read, with its entry if it has one.
type ToRead<'a> = (Option<Entry<'a>>, PathBuf, EntryKind);

struct PendingChange<'a> {
    entry: Option<Entry<'a>>,
    algorithm: Computable,
    /// Set for a link, which has no task.
    link: Option<PathBuf>,
}

impl<'a> Sink<PendingChange<'a>> for Changes<'a> {
    type Error = Infallible;

    fn accept(
        &mut self,
        pending: PendingChange<'a>,
        hashed: Option<Hashed>,
    ) -> Result<(), Infallible> {
        let (path, content) = match hashed {
            Some(Hashed { input, reading }) => {
                let content =
                    reading.map(|file| ListedContent::Digest(pending.algorithm, file.digest));
                (input.name().to_owned(), content)
            }
            None => {
                let path = pending.link.expect("what is not hashed is a link");
                let content =
                    (path.read_link()).map(|to| ListedContent::Link(path_bytes(&to).to_vec()));
                (path, content)
            }
        };
        match (content, pending.entry) {
            (Err(error), _) => self.faults.push((path, error)),
            (Ok(content), None) => self.additions.push((path_bytes(&path).to_vec(), content)),
            (Ok(content), Some(entry)) if ListedContent::of(&entry).as_ref() == Some(&content) => {}
            (Ok(content), Some(entry)) => self.edit(entry, Some(content)),
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

fn path_of(entry: &Entry<'_>) -> PathBuf {
    entry.name.to_path_lossy().into_owned()
}
