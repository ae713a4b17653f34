//! The Windows binary that `HASHKIT_WINDOWS` names, under Wine. Where it should agree with Linux,
//! the native binary gives the expected result.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::support::Scratch;

/// Wine's C: drive, made once, with a library that it lacks.
static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| {
    let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine");
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/windows/process_prng.c");
    let script = r#"/usr/lib/wine/wine64 wineboot --init >/dev/null 2>&1 &&
        x86_64-w64-mingw32-gcc -shared "$SOURCE" \
            -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll""#;
    let scratch = Scratch::new();
    let mut setup = scratch.shell(script);
    setup.env("WINEPREFIX", &prefix).env("SOURCE", source);
    setup.assert().success();
    prefix
});

/// Runs a bash script in which every command must succeed, and `$EXE` runs the Windows binary.
#[track_caller]
fn assert_passes(script: &str) {
    let binary = std::env::var("HASHKIT_WINDOWS").expect("HASHKIT_WINDOWS must name hashkit.exe");
    let scratch = Scratch::new();
    std::fs::copy(binary, scratch.path("hashkit.exe")).unwrap();
    // The first program starts Wine's servers, which would hold a pipe of the script's open.
    let start = "set -eux -o pipefail; $WINE cmd /c exit </dev/null >/dev/null 2>&1";
    scratch
        .shell(&format!("{start}\n{script}"))
        .env("WINEPREFIX", &*PREFIX)
        .env("WINEDEBUG", "-all")
        .env("WINE", "/usr/lib/wine/wine64")
        .env("EXE", "/usr/lib/wine/wine64 hashkit.exe")
        .assert()
        .success();
}

#[test]
#[ignore = "needs Wine and the Windows binary"]
fn it_hashes_verifies_and_samples() {
    assert_passes(
        r"hashkit drbg -s 1 -n 20M --format raw >large; seq 300000 >log
        for sum in sha256 sha512 md5; do cmp <($EXE $sum large log) <(hashkit $sum large log); done
        $EXE sha256 large log >SUMS; $EXE sha256 -c SUMS; $EXE verify SUMS
        cmp <(cat log | $EXE sample -n 100 -s 1) <(hashkit sample -n 100 -s 1 log)
        cmp <($EXE sample -n 9 -s 1 --method seek log) <(hashkit sample -n 9 -s 1 --method seek log)
        cmp <(gzip <log | $EXE sample -p 1% -s 1) <(hashkit sample -p 1% -s 1 log)
        echo >>log; status=0; $EXE verify SUMS || status=$?; [ $status = 1 ]",
    );
}

#[test]
#[ignore = "needs Wine and the Windows binary"]
fn pipes_and_devices_are_read_to_their_end() {
    assert_passes(
        r#"seq 300000 >log; hashkit sha256 <log >expected
        { head -c 10 log; sleep 1; tail -c +11 log; } | $EXE sha256 | cmp - expected
        $WINE cmd /c 'hashkit.exe sample -p 1 log | hashkit.exe sha256' | cmp - expected
        $EXE sha256 <log | cmp - expected
        [ "$($EXE sha256 --no-names NUL)" = "$(hashkit sha256 --no-names /dev/null)" ]
        $EXE sample -p 0.5 --rest NUL log >/dev/null"#,
    );
}

#[test]
#[ignore = "needs Wine and the Windows binary"]
fn a_tree_has_the_manifest_that_it_has_on_linux() {
    assert_passes(
        r"mkdir -p t/a/b; for name in B a.txt a/b/c a/é a0; do echo $name >t/$name; done
        $EXE sha256 -r t >SUMS; cmp SUMS <(hashkit sha256 -r t)
        $EXE verify SUMS --tree t
        cmp <($EXE sha256 --tree-digest t) <(hashkit sha256 --tree-digest t)",
    );
}

#[test]
#[ignore = "needs Wine and the Windows binary"]
fn wildcards_are_expanded() {
    assert_passes(
        r"echo 1 >a.iso; echo 2 >b.iso; cmp <($EXE sha256 '*.iso') <(hashkit sha256 *.iso)",
    );
}

#[test]
#[ignore = "needs Wine and the Windows binary"]
fn the_console_shows_names_outside_ascii() {
    assert_passes(
        r#"echo 1 >é名; script -qec "$EXE sha256 é名 ü" screen >/dev/null </dev/null || true
        grep 'é名' <(tail -n +2 screen); grep ü <(tail -n +2 screen)"#,
    );
}

#[test]
#[ignore = "needs Wine and the Windows binary"]
fn a_closed_pipe_ends_the_run_in_silence() {
    assert_passes(
        r"status=0; $EXE drbg --endless 2>messages | head -c 10 || status=$?
        [ $status != 0 ]; [ ! -s messages ]",
    );
}

#[test]
#[ignore = "needs Wine and the Windows binary"]
fn ctrl_c_stops_a_sample_of_silent_input() {
    // 58 is the low byte of STATUS_CONTROL_C_EXIT. The writer is blocked until the input is read.
    assert_passes(
        r#"mkfifo log; set -m; $EXE sample -n 3 <log >chosen & exec 3>log
        seq 1000000 >&3; sleep 1; kill -INT $!
        status=0; wait $! || status=$?; [ $status = 58 ]; [ "$(wc -l <chosen)" = 3 ]"#,
    );
}

#[test]
#[ignore = "needs Wine and the Windows binary"]
fn a_fault_in_a_mapped_file_is_an_error() {
    assert_passes(
        r"truncate -s 200G large; $EXE sha512 large >digest 2>messages &
        until grep -q /large /proc/$!/maps; do kill -0 $!; sleep 0.05; done; truncate -s 0 large
        status=0; wait $! || status=$?; [ $status = 1 ]; [ ! -s digest ]; grep truncated messages",
    );
}

#[test]
#[ignore = "needs Wine and the Windows binary"]
fn a_file_that_was_read_can_be_replaced() {
    assert_passes(
        r#"seq 9 | $EXE sample -n 3 --save a; seq 9 | $EXE sample -n 3 --save b
        $EXE sample -n 3 --merge --save a a b; [ "$(hashkit sample -n 3 --merge a | wc -l)" = 3 ]
        mkdir t; echo 1 >t/a; $EXE sha256 -r t >SUMS; echo 2 >t/b
        $EXE update SUMS t; cmp SUMS <(hashkit sha256 -r t)"#,
    );
}

#[test]
#[ignore = "needs Wine and the Windows binary"]
fn a_ledger_is_kept_and_compacted() {
    assert_passes(
        r#"mkdir t; echo 1 >t/a; echo 2 >t/b; $EXE update SUMS -C t --create --ledger L
        echo 3 >t/a; touch -d tomorrow t/a; printf torn >>L; $EXE update SUMS -C t --edited --ledger L
        $EXE verify SUMS -C t --ledger L; [ -z "$($EXE verify SUMS -C t --ledger L --due 1d)" ]
        [ "$(wc -l <L)" = 3 ]"#,
    );
}

#[test]
#[ignore = "needs Wine and the Windows binary"]
fn letter_case_does_not_matter() {
    assert_passes(
        r"mkdir t; echo 1 >t/file; cp hashkit.exe SHA256SUM.EXE
        $WINE SHA256SUM.EXE t/FILE >SUMS; grep t/FILE SUMS
        $EXE verify SUMS --tree t",
    );
}

#[test]
#[ignore = "needs Wine, the Windows binary and gpg"]
fn openpgp_signatures_are_checked() {
    let checks = r#"
        check() { status=0; $EXE verify "${@:2}" || status=$?; [ $status = $1 ]; }
        echo release >app; hashkit sha256 app >list
        new_key ann; new_key rsa rsa2048; new_key old ed25519 sign 1y; revocation ann >revocation.asc
        for key in ann rsa old; do export_key $key; long_ago -u $key@ -b -o by-$key list; done
        gpg -u ann@ --clearsign -o clear list; gpg -u rsa@ -a -b app; head -c 50 by-ann >cut
        check 0 clear --pubkey ann.asc; check 0 --signed app --pubkey rsa.asc
        for key in ann rsa; do check 0 list --signature by-$key --pubkey $key.asc; done
        check 1 list --signature by-ann --pubkey rsa.asc
        check 1 list --signature by-old --pubkey old.asc
        check 1 clear --pubkey ann.asc --pubkey revocation.asc
        check 2 list --signature cut --pubkey ann.asc
        echo >>app; check 1 --signed app --pubkey rsa.asc
        sed -i s/app/other/ clear; check 1 clear --pubkey ann.asc"#;
    assert_passes(&[crate::verify::signatures::openpgp::GPG, checks].concat());
}
