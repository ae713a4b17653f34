//! Resolves a name one component at a time, to list every symlink on the way to its file. A check
//! of the file's content has to take each of those symlinks into account.

use std::path::PathBuf;

use bstr::ByteSlice;

use crate::engine::files::tree::path_bytes;
use crate::engine::io::output::MOST_LINKS;
use crate::engine::io::root::Root;

/// The symlinks between a name and its file. All names are relative to the root, or absolute.
#[derive(Default)]
pub struct SymlinkChain {
    /// Every symlink that is followed, in order, including those to directories.
    pub links: Vec<Vec<u8>>,
    /// The name that remains once all of them are resolved. It need not exist.
    pub end: Vec<u8>,
}

impl SymlinkChain {
    pub fn of(root: &Root, name: &[u8]) -> Self {
        let (mut links, mut at, mut remaining) = (
            Vec::new(),
            PathBuf::new(),
            name.to_path_lossy().into_owned(),
        );
        loop {
            let mut components = remaining.components();
            let Some(component) = components.next().filter(|_| links.len() < MOST_LINKS) else {
                return Self {
                    links,
                    end: path_bytes(&at).to_vec(),
                };
            };
            at.push(component);
            remaining = match root.path(path_bytes(&at)).read_link() {
                Ok(target) => {
                    links.push(path_bytes(&at).to_vec());
                    at.pop();
                    target.join(components.as_path())
                }
                Err(_) => components.as_path().into(),
            };
        }
    }
}
