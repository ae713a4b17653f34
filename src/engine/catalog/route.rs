//! The symlinks that lie between a name and its file.

use std::path::PathBuf;

use bstr::ByteSlice;

use crate::engine::output::MOST_LINKS;
use crate::engine::root::Root;
use crate::engine::tree::path_bytes;

/// The way to a file, by names from the root.
#[derive(Default)]
pub struct Route {
    /// Every link that is followed, to a folder too.
    pub links: Vec<Vec<u8>>,
    pub end: Vec<u8>,
}

impl Route {
    pub fn to(root: &Root, name: &[u8]) -> Self {
        let (mut links, mut at, mut ahead) = (
            Vec::new(),
            PathBuf::new(),
            name.to_path_lossy().into_owned(),
        );
        loop {
            let mut components = ahead.components();
            let Some(component) = components.next().filter(|_| links.len() < MOST_LINKS) else {
                return Self {
                    links,
                    end: path_bytes(&at).to_vec(),
                };
            };
            at.push(component);
            ahead = match root.path(path_bytes(&at)).read_link() {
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
