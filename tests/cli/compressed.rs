//! `-o`, the compression of outputs by their names, and reading archives of many blocks.

use std::io::Read;

use crate::sample::{gzip, lines, seq};
use crate::support::{Scratch, names_in, peer, text};

const SUFFIXES: [&str; 4] = ["gz", "zst", "xz", "bz2"];
/// Every command that has `-o`, with flags that make its output repeatable.
const WRITERS: [&str; 8] = [
    "sample -n 5 -s 1",
    "sample -n 5 -s 1 --every 1h",
    "sample -p 0.5 -s 1",
    "dedup",
    "shuffle -s 1",
    "hmac --key k --words --field 1",
    "siphash --no-key --lines",
    "highwayhash --no-key --words --field 1",
];

/// About 5 MB, which is several pieces in every format but xz.
fn table() -> String {
    lines(50_000, |n| {
        format!(
            "{n},{:x},{}",
            n.wrapping_mul(2_654_435_761),
            "ab".repeat(40)
        )
    })
}

fn unpacked(suffix: &str, packed: &[u8]) -> String {
    let mut decoder: Box<dyn Read> = match suffix {
        "gz" => Box::new(flate2::read::MultiGzDecoder::new(packed)),
        "zst" => Box::new(zstd::Decoder::new(packed).unwrap()),
        "xz" => Box::new(liblzma::read::XzDecoder::new_multi_decoder(packed)),
        _ => Box::new(bzip2::read::MultiBzDecoder::new(packed)),
    };
    std::io::read_to_string(&mut decoder).unwrap()
}

#[test]
fn every_writer_gives_a_file_what_it_would_print() {
    let scratch = Scratch::new();
    for (command, suffix) in WRITERS.iter().zip(SUFFIXES.iter().cycle()) {
        let run = |flags: &str| scratch.output_of(&format!("{command} {flags}"), seq(20));
        let (expected, name) = (run("-o -"), format!("out.{}", suffix.to_uppercase()));
        assert_eq!(run("-o out") + &run(&format!("-o {name}")), "");
        assert_eq!(text(&scratch.read("out")), expected, "{command}");
        assert_eq!(unpacked(suffix, &scratch.read(name)), expected, "{command}");
    }
    scratch.output_of("sample -p 0 --rest rest.gz", seq(9));
    scratch.output_of("split --to 1 all.zst --to 0 none.xz", seq(9));
    assert_eq!(unpacked("gz", &scratch.read("rest.gz")), seq(9));
    assert_eq!(unpacked("zst", &scratch.read("all.zst")), seq(9));
    assert_eq!(unpacked("xz", &scratch.read("none.xz")), "");
}

#[test]
fn the_bytes_are_the_same_at_any_thread_count_and_read_back_whole() {
    let (scratch, table) = (Scratch::new(), table());
    scratch.write("in", &table);
    for suffix in SUFFIXES {
        scratch.output_of(&format!("sample -p 1 -j1 in -o one.{suffix}"), "");
        scratch.output_of(&format!("dedup -j5 -o five.{suffix}"), &table);
        let packed = scratch.read(format!("one.{suffix}"));
        assert!(packed == scratch.read(format!("five.{suffix}")), "{suffix}");
        assert!(packed.len() < table.len() / 4 && unpacked(suffix, &packed) == table);
        for flags in ["-j1", "-j4", &format!("-j4 one.{suffix}")] {
            assert!(scratch.output_of(&format!("sample -p 1 {flags}"), &packed) == table);
        }
    }
}

#[test]
fn blocks_may_be_mixed_with_members_that_must_be_streamed() {
    let (scratch, table) = (Scratch::new(), table());
    let large_frame = "y\n".repeat(9 << 20);
    for (suffix, other, packed_other) in [
        ("gz", seq(999), gzip(seq(999))),
        (
            "zst",
            large_frame.clone(),
            zstd::encode_all(large_frame.as_bytes(), 1).unwrap(),
        ),
    ] {
        scratch.output_of(&format!("dedup -o a.{suffix}"), &table);
        let blocks = scratch.read(format!("a.{suffix}"));
        let input = [&blocks[..], &packed_other, &blocks].concat();
        assert!(
            scratch.output_of("sample -p 1 -j3", input) == [&table[..], &other, &table].concat()
        );
    }
}

#[test]
fn damage_in_any_block_is_an_error() {
    let scratch = Scratch::new();
    for suffix in ["gz", "zst"] {
        scratch.output_of(&format!("dedup -o a.{suffix}"), table());
        let packed = scratch.read(format!("a.{suffix}"));
        for eighth in 1..8 {
            let (mut flipped, place) = (packed.clone(), packed.len() * eighth / 8);
            flipped[place] ^= 0x10;
            for damaged in [&flipped, &packed[..place]] {
                scratch.assert_fails("shuffle -j3 -o out", damaged, "data is damaged");
            }
        }
    }
}

#[test]
fn bgzf_that_is_cut_between_two_blocks_is_an_error() {
    let scratch = Scratch::new();
    for input in [seq(9), table()] {
        scratch.output_of("dedup -o a.gz", input);
        let packed = scratch.read("a.gz");
        let cut = &packed[..packed.len() - 28];
        for damaged in [cut, &[cut, &[0; 99]].concat(), &[&packed, cut].concat()] {
            scratch.assert_fails("dedup -o out", damaged, "cut short");
        }
    }
}

#[test]
fn a_run_that_fails_replaces_nothing() {
    let scratch = Scratch::new();
    scratch.write("in", seq(9));
    scratch.write("key", "secret");
    scratch.write("old.gz", "precious");
    for command in WRITERS {
        scratch.assert_fails(&format!("{command} in absent -o old.gz"), "", "absent: ");
        scratch.assert_fails(&format!("{command} in absent -o new"), "", "absent: ");
        scratch.assert_fails(&format!("{command} in -o ./in"), "", "also an input");
        let flags = format!("{command} --max-record 3 -o old.gz");
        scratch.assert_fails(
            &flags.replace("-p 0.5", "-p 1"),
            "1\ntoo long\n",
            "--max-record",
        );
    }
    for (command, why) in [
        ("hmac --key-file key --lines in -o key", "also an input"),
        (
            "hmac --key k --logfmt --field typo --missing keep in -o old.gz",
            "no record had",
        ),
        ("dedup in -o new.ZIP", "the format that its name says"),
        ("hmac --key k in -o old.gz", "required"),
        ("sample -n 1 in --save state -o old.gz", "--save and -o"),
        (
            "sample -p 1 in --rest old.gz -o old.gz",
            "overwrite each other",
        ),
    ] {
        scratch.assert_fails(command, "", why);
    }
    assert_eq!(scratch.read("old.gz"), b"precious");
}

#[test]
#[cfg(unix)]
fn a_sample_that_a_signal_cut_short_makes_a_new_file_but_replaces_none() {
    let scratch = Scratch::new();
    scratch.write("old", "precious");
    scratch.write("in", seq(3));
    scratch.fifo("fifo");
    // Opening the FIFO returns once the first input has been read.
    let script = "for out in old new; do
        hashkit sample -n 9 in fifo -o $out & exec 3> fifo; kill $!; wait $!; echo $?; exec 3>&-
    done";
    let run = scratch.shell(script).assert().stdout("143\n143\n");
    assert!(text(&run.get_output().stderr).contains("old: not written"));
    assert_eq!(
        [scratch.read("old"), scratch.read("new")],
        [b"precious".into(), seq(3).into_bytes()]
    );
    assert_eq!(names_in(scratch.root()), ["fifo", "in", "new", "old"]);
}

#[test]
#[ignore = "needs gzip, bgzip, zstd, xz, bzip2 and pandas"]
fn other_programs_read_what_is_written_and_write_what_is_read() {
    let scratch = Scratch::new();
    scratch.write("in", table().repeat(2));
    scratch.write("empty", "");
    let script = r#"set -euo pipefail
        for pair in gz:gzip gz:bgzip gz:pigz gz:igzip zst:zstd xz:xz bz2:bzip2; do
            for input in empty in; do
                hashkit sample -p 1 $input -o out.${pair%:*}
                ${pair#*:} -dc out.${pair%:*} 2>&1 | cmp - $input
            done
        done
        "$PYTHON" -c 'if True:
            import pandas
            for suffix in "gz", "zst", "xz", "bz2":
                assert pandas.read_csv("out." + suffix).equals(pandas.read_csv("in"))'
        for packer in bgzip 'pzstd -1' 'zstd -T2' 'pigz -i'; do
            $packer -c < in | hashkit sample -p 1 | cmp - in
        done"#;
    scratch
        .shell(script)
        .env("PYTHON", peer("learn-python"))
        .assert()
        .success();
}
