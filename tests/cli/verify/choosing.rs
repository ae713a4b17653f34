//! Which entries count: weak ones, names that look like comments, several manifests, and too many.

use md5::Digest;

use super::forms::guards;
use super::gpg::wrapped;
use super::{CONTENT, release, verify};
use crate::expect::{digest, hex, sha256};

#[test]
fn a_name_that_begins_with_a_hash_is_no_comment_among_names() {
    let right = sha256(CONTENT);
    let records = |first: &str, second: &str| {
        [
            format!(
                "#Notes:\n#Built: 10 30\n{first}: {right}\n{second} = {right}\n# gone: {right}\n"
            ),
            format!("{first} {right}\n#{right}  gone\n{second} {right}\n"),
            wrapped(&format!("{first}: "), "sha512", 8)
                + &wrapped(&format!("{second}: "), "sha256", 8),
            wrapped(&format!("{first}: \n"), "sha256", 8)
                + &wrapped(&format!("{second}: \n"), "sha256", 8),
        ]
    };
    for text in [records("#1", "app.zip"), records("app.zip", "#1")].concat() {
        let scratch = release(text);
        scratch.write("#1", CONTENT);
        verify(&scratch, "list", 0).says("2 ok");
        scratch.write("#1", "corrupted");
        verify(&scratch, "list --quiet", 1).prints("'#1': FAILED\n");
    }
    guards(
        "app.zip",
        format!("#gone: {right}\n{right}  app.zip\nSHA256 (app.zip) = {right}\n").as_bytes(),
    );
}

#[test]
fn weak_digests_decide_only_when_allowed_and_alone() {
    let (md5, sha1) = (
        hex(&md5::Md5::digest(CONTENT)),
        hex(&sha1::Sha1::digest(CONTENT)),
    );
    let both = format!(
        "{md5}  app.zip\nSHA1 (app.zip) = {sha1}\nBLAKE3 (app.zip) = {}\n",
        "b".repeat(64)
    );
    let expect = format!("--expect {sha1} app.zip");
    for arguments in ["list", "list app.zip", &expect] {
        let (scratch, allowed) = (release(&both), format!("{arguments} --allow-weak"));
        verify(&scratch, arguments, 2)
            .prints("")
            .says("--allow-weak");
        verify(&scratch, &allowed, 0);
        scratch.write("app.zip", "corrupted");
        verify(&scratch, &allowed, 1);
    }
    for arguments in ["list --allow-weak", "list app.zip --allow-weak"] {
        let wrong_md5 = format!(
            "{}  app.zip\n{}  ./app.zip\n",
            "5".repeat(32),
            sha256(CONTENT)
        );
        verify(&release(wrong_md5), arguments, 0).says("1 ok");
        verify(
            &release(format!("{both}{}  app.zip\n", sha256("x"))),
            arguments,
            1,
        )
        .says("0 ok");
        verify(&release(both.replace(&md5, &"5".repeat(32))), arguments, 1).says("1 ok, 1 failed");
    }
}

#[test]
fn an_uncheckable_entry_fails_only_a_run_that_asks_for_it() {
    for line in [
        format!("{}  x", "5".repeat(32)),
        format!("BLAKE3 (x) = {}", "3".repeat(64)),
    ] {
        let scratch = release(format!("{}  app.zip\n{line}\n", sha256(CONTENT)));
        scratch.write("x", "");
        verify(&scratch, "list app.zip", 0);
        for arguments in ["list", "list app.zip x"] {
            verify(&scratch, arguments, 2)
                .prints("app.zip: OK\n")
                .says("x: manifest line 2");
        }
    }
}

#[test]
fn the_digests_of_one_file_keep_their_places_in_the_order() {
    let line = |algorithm, content, name| format!("{}  {name}\n", hex(&digest(algorithm, content)));
    let lines = [
        line("sha512", CONTENT, "app.zip"),
        line("sha256", "x", "x"),
        line("sha256", "wrong", "app.zip"),
        line("sha256", "", "gone"),
        line("sha384", "x", "x"),
        line("sha224", "", "gone"),
        line("sha256", CONTENT, "app.zip"),
    ];
    let scratch = release(lines.concat());
    scratch.write("x", "x");
    verify(&scratch, "list", 1).prints(
        "app.zip: OK\nx: OK\napp.zip: FAILED\ngone: MISSING\nx: OK\ngone: MISSING\napp.zip: OK\n",
    );
}

#[test]
fn several_manifests_are_checked_as_one() {
    let scratch = release("");
    scratch.write("d/a", "a");
    scratch.write("d/b", "b");
    scratch.write("d/a.sha256", sha256("a"));
    scratch.write("d/a.md5", "5".repeat(32));
    scratch.write("d/b.sha256sum.txt", sha256("b"));
    verify(&scratch, "--manifests d/*.* --tree d", 0).prints("d/a: OK\nd/b: OK\n");
    for useless in ["list", "gone"] {
        verify(&scratch, &format!("--manifests {useless} d/*.sha256"), 2)
            .prints("d/a: OK\n")
            .says(useless);
    }
    verify(&scratch, "--manifests list gone --ignore-missing", 2);
    scratch.write("d/b", "corrupted");
    verify(&scratch, "--manifests d/*.*", 1).prints("d/a: OK\nd/b: FAILED\n");
    for flag in ["--pass", "--expect 0"] {
        verify(&scratch, &format!("--manifests d/a.sha256 d/a {flag}"), 2)
            .says("cannot be used with");
    }
}

#[test]
fn a_manifest_past_the_limit_is_refused_before_any_check() {
    let line = format!("{}  app.zip", sha256(CONTENT));
    let scratch = release(&line);
    verify(&scratch, &format!("list --max-manifest {}", line.len()), 0);
    for arguments in [
        format!("list --max-manifest {}", line.len() - 1),
        format!("<(yes '{line}') --max-manifest 1M"),
        "<(yes '# note') --max-manifest 300K".into(),
    ] {
        verify(&scratch, &arguments, 2)
            .prints("")
            .says("--max-manifest");
    }
}
