//! Documents from the programs that really write them.

use super::{release, verify};
use crate::expect::Exits;
use crate::support::{Scratch, peer};

/// Each run of `verify` passes until a byte of `file` changes.
#[track_caller]
fn guard(scratch: &Scratch, file: &str, runs: &[&str]) {
    let mut content = scratch.read(file);
    for code in [1, 0] {
        content[0] ^= 1;
        scratch.write(file, &content);
        for arguments in runs {
            verify(scratch, arguments, code);
        }
    }
}

fn after(script: &str) -> Scratch {
    let scratch = release("");
    scratch.shell(&format!("set -e; {script}")).exits(0);
    scratch
}

#[test]
#[ignore = "needs hashdeep, rhash and git-lfs"]
fn hashdeep_rhash_and_git_lfs() {
    let scratch = after(
        "echo > 'a,b'; hashdeep -c md5,sha1,sha256,tiger,whirlpool -l app.zip a,b > deep
         hashdeep app.zip >> deep; hashdeep -c sha1 app.zip > weak
         rhash --all --bsd app.zip > all; git lfs pointer --file app.zip > pointer",
    );
    guard(
        &scratch,
        "app.zip",
        &["deep", "weak --allow-weak", "all", "pointer app.zip"],
    );
}

#[test]
#[ignore = "needs Python with setuptools"]
fn a_built_wheel_and_its_installation() {
    let python = peer("writers-python");
    let scratch = after(&format!(
        "python() {{ {} \"$@\"; }}; mkdir -p source/app; echo 'A = 1' | tee source/app/{{__init__,'a,b'}}.py
         printf '[project]\\nname = \"app\"\\nversion = \"1\"\\n' > source/pyproject.toml
         python -m pip wheel -q --no-index --no-build-isolation ./source
         python -m zipfile -e app-*.whl unpacked; python -m pip install -q --no-index -t site app-*.whl",
        python.display()
    ));
    guard(
        &scratch,
        "unpacked/app/a,b.py",
        &["unpacked/*/RECORD -C unpacked --tree ."],
    );
    verify(&scratch, "unpacked/*/RECORD", 1).says("try -C unpacked, or --beside");
    verify(&scratch, "site/*/RECORD -C site", 2).says(".pyc");
    guard(
        &scratch,
        "site/app/__init__.py",
        &["site/*/RECORD -C site --allow-unchecked"],
    );
}

#[test]
#[ignore = "needs Python with bagit"]
fn a_bag() {
    let scratch = after(&format!(
        "mkdir bag; cp app.zip bag/$'a\\nb'; echo > bag/100%25; echo > 'bag/c d'
         {} -m bagit --md5 --sha256 --sha512 --sha3_256 bag",
        peer("writers-python").display()
    ));
    let runs = [
        "bag/manifest-sha512.txt -C bag",
        "bag/manifest-sha3_256.txt -C bag",
        "--manifests bag/*manifest-*.txt -C bag --tree .",
    ];
    guard(&scratch, "bag/data/a\nb", &runs);
    guard(&scratch, "bag/data/100%25", &runs);
}

#[test]
#[ignore = "needs dpkg-dev"]
fn debian_packages() {
    let scratch = after(
        r"mkdir -p app/debian/source root/DEBIAN; cd app
          echo '3.0 (native)' > debian/source/format
          printf 'app (1) stable; urgency=low\n\n  * New.\n\n -- %s  Mon, 01 Jun 2026 10:00:00 +0000\n' \
              'A <a@example.org>' > debian/changelog
          printf '%s\n' 'Source: app' 'Section: misc' 'Priority: optional' 'Maintainer: A <a@example.org>' '' \
              'Package: app' 'Architecture: all' 'Description: An example' > debian/control
          dpkg-source -b .; dpkg-gencontrol -P../root; dpkg-deb -b ../root ..
          dpkg-genbuildinfo -O../app.buildinfo; dpkg-genchanges -O../app.changes
          cd ..; dpkg-scanpackages . > Packages; dpkg-scansources . > Sources",
    );
    guard(
        &scratch,
        "app_1.tar.xz",
        &["app_1.dsc", "app.changes", "Sources"],
    );
    guard(
        &scratch,
        "app_1_all.deb",
        &["app.buildinfo", "app.changes", "Packages"],
    );
}

#[test]
#[ignore = "needs the lists that apt-get update leaves"]
fn apts_own_release_file() {
    let scratch = after(
        r#"lists=(/var/lib/apt/lists/*_main_binary-*_Packages*); list=${lists[0]}
           architecture=${list##*_main_}; mkdir -p "main/${architecture%%_*}"
           /usr/lib/apt/apt-helper cat-file "$list" | tee Packages > "main/${architecture%%_*}/Packages"
           cp "${list%_main_*}_InRelease" InRelease"#,
    );
    verify(&scratch, "InRelease --ignore-missing", 0).says("1 ok");
    verify(&scratch, "Packages --quiet", 1).says(" 0 errors");
    scratch.shell("sed -i 1s/P/p/ main/*/Packages").exits(0);
    verify(&scratch, "InRelease --ignore-missing", 1).says("1 failed");
}
