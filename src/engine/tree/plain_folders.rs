//! Spares named files the lookup that keeps a FIFO or a device from being opened.
//!
//! Listing a folder costs about a seventh as much for each name as looking the name up. So when
//! many names in a row lie in one folder, it is listed once, and if it holds nothing but regular
//! files and folders, the rest of those names are opened at once. As after a walk, what was opened
//! still decides.

use std::ops::ControlFlow;
use std::path::Path;

use bstr::ByteSlice;

use super::split_folder;
use crate::engine::input::Input;
use crate::engine::os::folder::{EntryType, FolderReader};

/// A folder is listed at this many names in a row.
const RUN_LEN: u64 = 8;
/// All listings together take this many entries for each name to come, so that a few names in a
/// vast folder cost little more than their lookups.
const ENTRIES_PER_NAME: u64 = 3;

pub struct PlainFolders {
    entries_left: u64,
    /// The folder of the last name, as that spelled it.
    folder: Vec<u8>,
    run_len: u64,
    is_plain: bool,
}

impl PlainFolders {
    /// For about `count` names that were all settled before the run. Whatever is still writing
    /// names may be making their files too, after the listing.
    pub fn for_names(count: u64) -> Self {
        // On Windows, a name such as `COM1` is a device in every folder.
        let count = if cfg!(unix) { count } else { 0 };
        Self {
            entries_left: count.saturating_mul(ENTRIES_PER_NAME),
            folder: Vec::new(),
            run_len: 0,
            is_plain: false,
        }
    }

    /// Whether `input` is known to lie in a folder with no link, FIFO, socket or device.
    pub fn hold(&mut self, input: &Input) -> bool {
        if *input == Input::Stdin {
            self.forget();
            return false;
        }
        let (folder, _) = split_folder(input.name_bytes());
        if folder != self.folder {
            folder.clone_into(&mut self.folder);
            self.forget();
        }
        self.run_len += 1;
        if self.run_len == RUN_LEN && self.entries_left > 0 {
            self.is_plain = self.list();
        }
        self.is_plain
    }

    /// For when a stream comes between the names, since its writer may add to any folder.
    pub fn forget(&mut self) {
        (self.run_len, self.is_plain) = (0, false);
    }

    fn list(&mut self) -> bool {
        let folder = match &self.folder[..] {
            b"" => Path::new(".").into(),
            folder => folder.to_path_lossy(),
        };
        let mut is_plain = true;
        let listed = FolderReader::default().list(&folder, 0, |_, entry_type| {
            is_plain &= matches!(entry_type, EntryType::File | EntryType::Folder);
            self.entries_left -= 1;
            match is_plain && self.entries_left > 0 {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        is_plain && listed.is_ok() && self.entries_left > 0
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Names the first `named` of `present` files in a folder, and counts those that are vouched for.
    fn vouched(present: u64, named: u64, prepare: impl FnOnce(&Path)) -> usize {
        let folder = tempfile::tempdir().unwrap();
        let path = |number: u64| folder.path().join(number.to_string());
        (0..present).for_each(|number| std::fs::write(path(number), "").unwrap());
        prepare(folder.path());
        let mut folders = PlainFolders::for_names(named);
        let vouched = (0..named).filter(|&number| folders.hold(&Input::Path(path(number))));
        vouched.count()
    }

    #[test]
    fn a_run_of_names_among_files_and_folders_is_vouched_for() {
        let add_folder = |folder: &Path| std::fs::create_dir(folder.join("inner")).unwrap();
        assert_eq!(vouched(20, 20, add_folder), 13);
        assert_eq!(vouched(7, 7, add_folder), 0);
    }

    #[test]
    fn one_link_or_socket_spoils_the_folder() {
        use std::os::unix::{fs::symlink, net::UnixListener};
        let add_link = |folder: &Path| symlink("/dev/null", folder.join("odd")).unwrap();
        let add_socket = |folder: &Path| drop(UnixListener::bind(folder.join("odd")).unwrap());
        assert_eq!(vouched(20, 20, add_link), 0);
        assert_eq!(vouched(20, 20, add_socket), 0);
    }

    #[test]
    fn a_folder_too_large_for_its_names_is_not_listed_to_the_end() {
        assert_eq!(vouched(29, 10, |_| ()), 3);
        assert_eq!(vouched(30, 10, |_| ()), 0);
    }

    #[test]
    fn what_is_known_of_one_folder_does_not_carry_over() {
        let folder = tempfile::tempdir().unwrap();
        let [inside, below] = ["a", "b/a"].map(|name| Input::Path(folder.path().join(name)));
        let mut folders = PlainFolders::for_names(100);
        let run = |folders: &mut PlainFolders| (0..8).any(|_| folders.hold(&inside));
        assert!(run(&mut folders));
        assert!(!folders.hold(&below));
        assert!(run(&mut folders));
        assert!(!folders.hold(&Input::Stdin));
        assert!(!folders.hold(&inside));
    }
}
