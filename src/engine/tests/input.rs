//! Files that change while they are read or mapped.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use super::pattern;
use crate::engine::input::{Input, Mapping, Opened, Source};

const SMALL_WINDOWS: Mapping = Mapping {
    min_file_len: 1,
    window_len: 64 << 10,
};
const LEN: usize = (1 << 20) + 1000;

/// Reads a file of `len` bytes, and calls `meddle` once its first chunk has been handed out.
fn read_while(
    len: usize,
    mapping: Mapping,
    ahead: bool,
    meddle: impl FnOnce(&Path),
) -> io::Result<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, pattern(0, len)).unwrap();
    let mut source = Source::new(Opened::regular(&path)?, mapping);
    source.fill_buf()?;
    if ahead {
        source.map_ahead();
    }
    meddle(&path);
    let mut content = Vec::new();
    source.read_to_end(&mut content)?;
    Ok(content)
}

#[cfg(unix)]
fn cut_to(len: usize) -> impl FnOnce(&Path) {
    move |path| {
        File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_len(len as u64)
            .unwrap()
    }
}

#[test]
fn every_length_comes_through_whole() {
    for len in [0, 1, 4095, 4096, 65_535, 65_536, 65_537, 128 << 10, LEN] {
        for mapping in [Mapping::NEVER, SMALL_WINDOWS] {
            assert!(
                read_while(len, mapping, false, |_| {}).unwrap() == pattern(0, len),
                "{len}"
            );
        }
    }
}

#[test]
fn a_file_that_grows_is_read_to_its_new_end() {
    let append = |path: &Path| {
        File::options()
            .append(true)
            .open(path)
            .unwrap()
            .write_all(&pattern(LEN, 70_000))
            .unwrap()
    };
    for mapping in [Mapping::NEVER, SMALL_WINDOWS] {
        assert!(read_while(LEN, mapping, false, append).unwrap() == pattern(0, LEN + 70_000));
    }
}

/// A cut of one byte stays within the last page, and so raises no fault.
#[cfg(unix)]
#[test]
fn a_file_that_shrinks_is_an_error() {
    for new_len in [0, 100, 200_000, LEN - 1] {
        for mapping in [Mapping::NEVER, SMALL_WINDOWS] {
            let error = read_while(LEN, mapping, false, cut_to(new_len)).unwrap_err();
            assert_eq!(
                error.to_string(),
                "file was truncated while it was being read",
                "{new_len}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn lost_pages_are_an_error_even_if_the_file_grows_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, pattern(0, LEN)).unwrap();
    let mut source = Source::new(Opened::regular(&path).unwrap(), SMALL_WINDOWS);
    source.fill_buf().unwrap();
    cut_to(0)(&path);
    assert!(source.chunk().iter().all(|&byte| byte == 0));
    fs::write(&path, pattern(0, LEN)).unwrap();
    assert!(source.read_to_end(&mut Vec::new()).is_err());
}

#[cfg(unix)]
#[test]
fn mapping_ahead_changes_nothing() {
    let len = (40 << 20) + 5;
    assert!(read_while(len, Mapping::DEFAULT, true, |_| {}).unwrap() == pattern(0, len));
    assert!(read_while(len, Mapping::DEFAULT, true, cut_to(3 << 20)).is_err());
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_reports_no_length_is_read_all_the_same() {
    let mut content = Vec::new();
    let input = Input::Path("/proc/version".into());
    Source::new(input.open().unwrap(), SMALL_WINDOWS)
        .read_to_end(&mut content)
        .unwrap();
    assert!(!content.is_empty());
    assert_eq!(content, fs::read("/proc/version").unwrap());
}
