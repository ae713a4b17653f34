//! Files that change while they are read or mapped.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::pattern;
use crate::engine::io::input::{
    CHUNK_SIZE, ChunkBytes, Content, Ending, Input, InputError, Mapping, Opened, PlainFile,
    ReadBuffer, Source, for_each_chunk,
};
use crate::engine::io::meter::Meter;
use crate::engine::sys::stop::Stop;

const SMALL_REGIONS: Mapping = Mapping {
    min_file_len: 1,
    region_len: 64 << 10,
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
    source.fill()?;
    if ahead {
        source.map_ahead();
    }
    meddle(&path);
    drain(source)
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
        for mapping in [Mapping::NEVER, SMALL_REGIONS] {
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
    for mapping in [Mapping::NEVER, SMALL_REGIONS] {
        assert!(read_while(LEN, mapping, false, append).unwrap() == pattern(0, LEN + 70_000));
    }
}

/// A cut of one byte stays within the last page, and so raises no fault.
#[cfg(unix)]
#[test]
fn a_file_that_shrinks_is_an_error() {
    for new_len in [0, 100, 200_000, LEN - 1] {
        for mapping in [Mapping::NEVER, SMALL_REGIONS] {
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
    let mut source = Source::new(Opened::regular(&path).unwrap(), SMALL_REGIONS);
    source.fill().unwrap();
    cut_to(0)(&path);
    assert!(source.chunk().iter().all(|byte| byte == 0));
    fs::write(&path, pattern(0, LEN)).unwrap();
    assert!(drain(source).is_err());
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
    Source::new(input.open().unwrap(), SMALL_REGIONS)
        .copy_to(&mut content)
        .unwrap();
    assert!(!content.is_empty());
    assert_eq!(content, fs::read("/proc/version").unwrap());
}

fn opened_with(content: &[u8]) -> (tempfile::TempDir, PathBuf, Opened) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, content).unwrap();
    let opened = Opened::regular(&path).unwrap();
    (folder, path, opened)
}

fn drain(source: Source) -> io::Result<Vec<u8>> {
    let mut content = Vec::new();
    source.copy_to(&mut content).map(|()| content)
}

fn content_of(opened: &Opened) -> Result<Vec<u8>, InputError> {
    let (stop, meter, mut bytes) = (Stop::never(), Meter::default(), Vec::new());
    let content = Content::of(opened, &stop, &meter)?;
    let ending = for_each_chunk(
        &content,
        3,
        |_, ()| {},
        |chunk, ()| {
            let ChunkBytes::Buffered(chunk) = chunk else {
                panic!("mapping was not allowed")
            };
            bytes.extend(chunk);
            Ok::<(), InputError>(())
        },
    )?;
    assert_eq!(ending, Ending::Complete);
    Ok(bytes)
}

/// All of the file, by each method of reading it.
fn by_every_method(opened: &Opened) -> Vec<Result<Vec<u8>, String>> {
    let len = opened.len().unwrap();
    let range = |mapping| {
        drain(Source::of_range(
            opened.clone(),
            0..len,
            mapping,
            ReadBuffer::new(5000),
        ))
    };
    let positioned = || {
        let mut bytes = vec![0; len as usize];
        PlainFile::new(opened)?
            .unwrap()
            .read_at(&mut bytes, 0)
            .map(|_| bytes)
    };
    let outcomes = [
        content_of(opened).map_err(io::Error::other),
        range(Mapping::NEVER),
        range(SMALL_REGIONS),
        positioned(),
        drain(Source::new(opened.clone(), SMALL_REGIONS)),
    ];
    outcomes
        .map(|outcome| outcome.map_err(|error| error.to_string()))
        .into()
}

#[cfg(unix)]
#[test]
fn a_cut_is_an_error_in_every_method_and_a_replacement_in_none() {
    let whole = pattern(0, 6 * CHUNK_SIZE + 1000);
    for new_len in [0, 100, 5 * CHUNK_SIZE, whole.len() - 1] {
        let (_folder, path, opened) = opened_with(&whole);
        cut_to(new_len)(&path);
        for outcome in by_every_method(&opened) {
            assert!(outcome.unwrap_err().contains("truncated"), "{new_len}");
        }
    }
    let (folder, path, opened) = opened_with(&whole);
    fs::write(folder.path().join("short"), "x").unwrap();
    fs::rename(folder.path().join("short"), path).unwrap();
    for outcome in by_every_method(&opened) {
        assert!(outcome.unwrap() == whole);
    }
}

#[cfg(unix)]
#[test]
fn an_archive_that_is_cut_between_members_is_an_error() {
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    member.write_all(&pattern(0, 1000)).unwrap();
    let member = member.finish().unwrap();
    let (_folder, path, opened) = opened_with(&member.repeat(2));
    for _ in 0..2 {
        assert!(content_of(&opened).unwrap() == pattern(0, 1000).repeat(2));
    }
    cut_to(member.len())(&path);
    assert!(
        content_of(&opened)
            .unwrap_err()
            .to_string()
            .starts_with("file was truncated")
    );
}

#[test]
fn ranges_of_one_file_can_be_read_side_by_side() {
    let (_folder, _, opened) = opened_with(&pattern(0, LEN));
    for mapping in [Mapping::NEVER, SMALL_REGIONS] {
        let source =
            |range| Source::of_range(opened.clone(), range, mapping, ReadBuffer::new(5000));
        let mut sources = [0..0, 0..70_001, 70_001..900_000].map(source);
        sources
            .iter_mut()
            .for_each(|source| _ = source.fill().unwrap());
        let rest = Source::of_rest(opened.clone(), 900_000, mapping, ReadBuffer::new(5000));
        let parts = sources
            .into_iter()
            .chain([rest])
            .flat_map(|source| drain(source).unwrap());
        assert!(parts.eq(pattern(0, LEN)));
        assert!(drain(source(5..LEN as u64 + 1)).is_err());
    }
}

#[cfg(unix)]
#[test]
fn any_number_of_regions_survive_a_cut() {
    let (_folder, path, opened) = opened_with(&[1; 4096]);
    let mut sources: Vec<_> = (0..1100)
        .map(|_| Source::with_buffer(opened.clone(), SMALL_REGIONS, ReadBuffer::new(1)))
        .collect();
    // Only a window gives more than the buffer holds.
    assert!(
        sources
            .iter_mut()
            .all(|source| source.fill().unwrap().len() == 4096)
    );
    cut_to(0)(&path);
    assert!(sources.into_iter().all(|source| drain(source).is_err()));
}

/// As if each had taken the place of a regular file after that was looked up.
#[cfg(unix)]
#[test]
fn what_was_opened_decides() {
    let folder = tempfile::tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(&fifo)
            .status()
            .unwrap()
            .success()
    );
    for (path, cause) in [
        (fifo.as_path(), "not a regular file"),
        (Path::new("/dev/zero"), "not a regular file"),
        (folder.path(), "Is a directory"),
    ] {
        assert_eq!(Opened::seen_regular(path).unwrap_err().to_string(), cause);
    }
}
