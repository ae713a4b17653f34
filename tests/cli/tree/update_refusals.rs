//! When `update` leaves the manifest as it was.

use super::{line, run, tree};
use crate::expect::{UNPRIVILEGED, sha256, utf16};
use crate::support::Scratch;

/// `a` is listed, and `new` is not.
fn stale() -> Scratch {
    let scratch = tree(&["a", "new"]);
    scratch.write("SUMS", line("a"));
    scratch
}

#[track_caller]
fn refuses(scratch: &Scratch, script: &str, reason: &str) {
    let before = scratch.read("SUMS");
    run(scratch, script, 2).says(reason);
    assert_eq!(scratch.read("SUMS"), before);
    run(scratch, "find . -name '.?*'", 0).prints("");
}

#[test]
fn a_manifest_must_be_whole_unsigned_and_in_our_form() {
    let (entry, digest) = (line("a"), sha256("a"));
    let signed = format!(
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{entry}\
         -----BEGIN PGP SIGNATURE-----\n\nAAAA\n-----END PGP SIGNATURE-----\n"
    );
    let foreign = "line 1 is not in a form that hashkit writes";
    for (manifest, reason) in [
        (
            format!("{entry}{}", &entry[1..]).into_bytes(),
            "it is damaged",
        ),
        (
            format!("{entry}#hashkit-link \"b\"\n").into(),
            "line 2: a link's line",
        ),
        (signed.into(), "it is signed"),
        (utf16(&entry, u16::to_le_bytes), "UTF-16"),
        (format!("SHA2-256(a)= {digest}\n").into(), foreign),
        (format!("{}  a\n", digest.to_uppercase()).into(), foreign),
        (format!("a: {digest}\n").into(), foreign),
        (
            format!("{entry}{digest}  -\n").into(),
            "line 2 names no file",
        ),
        (
            format!("%%%% HASHDEEP-1.0\n%%%% size,sha256,filename\n1,{digest},a\n").into(),
            "another tool's format",
        ),
        (Vec::new(), "give -a"),
    ] {
        let scratch = stale();
        scratch.write("SUMS", manifest);
        refuses(&scratch, "hashkit update SUMS --force", reason);
    }
    let scratch = stale();
    refuses(&scratch, "hashkit update gone", "gone: No such file");
    refuses(&scratch, "hashkit update - < SUMS", "must be a file");
    refuses(&scratch, "hashkit update SUMS >> SUMS", "standard output");
    refuses(
        &scratch,
        "mkfifo pipe; hashkit update pipe",
        "not a regular file",
    );
}

#[test]
fn an_unclear_algorithm_must_be_given() {
    let scratch = stale();
    refuses(
        &scratch,
        "hashkit update SUMS -a sha512",
        "its digests are SHA-256",
    );
    run(
        &scratch,
        "echo > b; hashkit sha256 b >> SUMS; hashkit sha512 a >> SUMS",
        0,
    );
    refuses(&scratch, "hashkit update SUMS", "mixes SHA-256 and SHA-512");
    run(
        &scratch,
        "hashkit update SUMS -a sha512; hashkit sha512 a new | cmp - <(tail -2 SUMS)",
        0,
    );
    run(&scratch, "hashkit sha512-256 a > SUMS", 0);
    refuses(&scratch, "hashkit update SUMS", "algorithm sha512-256 or");
}

#[test]
fn one_listed_file_must_match_unless_forced() {
    let scratch = stale();
    scratch.write("other/a", "another");
    run(&scratch, "mkdir unmounted", 0);
    for flags in [
        "-C other --rehash",
        "-C unmounted --prune",
        "-C unmounted --dry-run",
    ] {
        refuses(
            &scratch,
            &format!("hashkit update SUMS {flags}"),
            "no listed file matches",
        );
    }
    run(&scratch, "hashkit update SUMS -C other --rehash --force", 0).prints("a: CHANGED\n");
    run(
        &scratch,
        ": > SUMS; hashkit update SUMS new -a sha256 --force --quiet; cat SUMS",
        0,
    )
    .prints(line("new"));
}

#[test]
fn any_error_prevents_every_change() {
    let scratch = stale();
    scratch.write("closed/b", "");
    refuses(&scratch, "hashkit update SUMS . gone", "gone: No such file");
    refuses(
        &scratch,
        "ln -s gone void; hashkit update SUMS",
        "void: No such file",
    );
    run(
        &scratch,
        "rm void; hashkit sha256 closed/b >> SUMS; chmod 0 closed",
        0,
    );
    let update = format!("{UNPRIVILEGED} chmod 777 . SUMS; unprivileged ./hashkit update SUMS");
    refuses(&scratch, &update, "closed: Permission denied");
    let unwalked = format!("{update} --prune --exclude closed");
    refuses(&scratch, &unwalked, "closed/b: Permission denied");
    let unreadable = format!("chmod 755 closed; chmod 0 new; {update}");
    refuses(&scratch, &unreadable, "new: Permission denied");
}

/// More additions than a pipe holds lines for, so that `update` waits for its report to be read.
fn crowded() -> Scratch {
    let scratch = stale();
    for number in 0..400 {
        scratch.write(format!("{number:0240}"), "");
    }
    scratch
}

#[test]
fn a_full_disk_leaves_no_trace() {
    let script = "trap '' XFSZ; ulimit -f 8; hashkit update SUMS";
    refuses(&crowded(), script, "SUMS: File too large");
}

#[test]
#[cfg(target_os = "linux")]
fn a_change_or_a_signal_meanwhile_leaves_no_trace() {
    let scratch = crowded();
    let waiting = "rm -f report; mkfifo report; hashkit update SUMS --exclude report > report &
        exec < report; read -r first";
    let script = format!("{waiting}; echo '# mine' >> SUMS; cat > /dev/null; wait $!");
    run(&scratch, &script, 2).says("changed while this was running");
    run(&scratch, &format!("{waiting}; kill $!; wait $!"), 128 + 15);
    run(&scratch, "cat SUMS; find . -name '.?*'", 0).prints(line("a") + "# mine\n");
}
