//! Tests of `io::output`: a file is replaced only when its replacement is complete, several outputs
//! succeed or fail together, and one file is recognised under all of its names.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::engine::io::output::{Claims, Delivery, OutputError, OutputFile};
use crate::engine::sys::stop::Stop;

fn open(path: &Path, delivery: Delivery) -> OutputFile {
    let destination = Claims::new([]).path(path).unwrap();
    destination.open(delivery, &Stop::never()).unwrap()
}

fn written(path: &Path, delivery: Delivery) -> OutputFile {
    let mut file = open(path, delivery);
    file.write_all(b"new").unwrap();
    file
}

fn count(directory: &tempfile::TempDir) -> usize {
    directory.path().read_dir().unwrap().count()
}

#[test]
fn an_unfinished_file_leaves_no_trace() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("file");
    fs::write(&path, "earlier").unwrap();
    drop(open(&path, Delivery::Streamed));
    let mut file = open(&path, Delivery::Atomic);
    assert_eq!(count(&directory), 1);
    file.write_all(b"new").unwrap();
    assert_eq!(count(&directory), 2);
    drop(file);
    assert_eq!(
        (count(&directory), fs::read(&path).unwrap()),
        (1, b"earlier".into())
    );
}

#[test]
fn one_file_that_has_changed_holds_them_all_back() {
    let meddlings: [fn(&Path); 3] = [
        |path| fs::write(path, "another's").unwrap(),
        |path| fs::remove_file(path).unwrap(),
        |path| {
            fs::write(path.with_extension("next"), "EARLIER").unwrap();
            fs::rename(path.with_extension("next"), path).unwrap();
        },
    ];
    for meddle in meddlings {
        let directory = tempfile::tempdir().unwrap();
        let (first, second) = (
            directory.path().join("first"),
            directory.path().join("second"),
        );
        fs::write(&second, "earlier").unwrap();
        let files = [
            written(&first, Delivery::Atomic),
            written(&second, Delivery::DurableIfUnchanged),
        ];
        meddle(&second);
        let left = fs::read(&second).ok();
        assert!(matches!(
            OutputFile::finish_all(files),
            Err((1, OutputError::Changed))
        ));
        assert_eq!(
            (count(&directory), fs::read(&second).ok()),
            (left.iter().count(), left)
        );
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for delivery in [
        Delivery::Streamed,
        Delivery::Atomic,
        Delivery::DurableIfUnchanged,
    ] {
        let directory = tempfile::tempdir().unwrap();
        let at = |name| directory.path().join(name);
        fs::create_dir(at("inner")).unwrap();
        symlink("inner/second", at("first")).unwrap();
        symlink("../target", at("inner/second")).unwrap();
        open(&at("first"), delivery).finish().unwrap();
        fs::write(at("target"), "longer than what follows").unwrap();
        fs::set_permissions(at("target"), PermissionsExt::from_mode(0o604)).unwrap();
        written(&at("first"), delivery).finish().unwrap();
        assert!(at("first").is_symlink() && at("inner/second").is_symlink());
        assert_eq!(fs::read(at("target")).unwrap(), b"new");
        assert_eq!(
            at("target").metadata().unwrap().permissions().mode() & 0o777,
            0o604
        );
    }
}

#[cfg(unix)]
#[test]
fn one_file_is_known_under_any_name_even_before_it_exists() {
    use crate::engine::io::input::Input;
    let directory = tempfile::tempdir().unwrap();
    let at = |name| directory.path().join(name);
    fs::create_dir(at("inner")).unwrap();
    std::os::unix::fs::symlink("file", at("link")).unwrap();
    for exists in [false, true] {
        if exists {
            fs::write(at("file"), "").unwrap();
            fs::hard_link(at("file"), at("hard")).unwrap();
        }
        for other in ["file", "link", "inner/../file"]
            .into_iter()
            .chain(exists.then_some("hard"))
        {
            let input = Input::Path(at(other).into());
            assert!(matches!(
                Claims::new([&input]).path(&at("file")),
                Err(OutputError::IsInput)
            ));
            let mut claims = Claims::new([]);
            assert!(claims.path(&at("file")).is_ok() && claims.path(&at("inner/file")).is_ok());
            assert!(matches!(
                claims.path(&at(other)),
                Err(OutputError::NamedTwice)
            ));
        }
    }
    let mut claims = Claims::new([]);
    assert!((0..2).all(|_| claims.path(Path::new("/dev/null")).is_ok()));
}

#[test]
#[cfg(target_os = "linux")]
fn one_file_that_cannot_take_its_name_has_the_others_taken_back() {
    let (directory, doomed) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (replaced, created) = (directory.path().join("old"), directory.path().join("new"));
    fs::write(&replaced, "earlier").unwrap();
    let paths = [&replaced, &created, &doomed.path().join("last")];
    let files = paths.map(|path| written(path, Delivery::Atomic));
    drop(doomed);
    assert!(matches!(
        OutputFile::finish_all(files),
        Err((2, OutputError::Io(_)))
    ));
    assert_eq!(
        (count(&directory), fs::read(&replaced).unwrap()),
        (1, b"earlier".into())
    );

    written(&replaced, Delivery::Atomic).finish().unwrap();
    assert_eq!(
        (count(&directory), fs::read(&replaced).unwrap()),
        (1, b"new".into())
    );
}
