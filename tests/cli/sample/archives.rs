//! Input that is unpacked or decoded on its way in, and input that cannot be.

use super::*;
use crate::expect::utf16;

fn assert_unpacks(format: &str, pack: impl Fn(&str) -> Vec<u8>) {
    assert_eq!(sample("-n 1", pack("a\n")), "a\n");
    let members = [pack("a\nb"), pack(""), pack("c\n")].concat();
    assert_eq!(sample("-n 9", &members), "a\nbc\n");
    let (whole, expected) = (
        pack("a\n"),
        format!("-: the {format} data is damaged or cut short"),
    );
    for length in 4..whole.len() {
        assert_refused("-n 1", &whole[..length], &expected);
    }
    assert_refused("-n 1", &members[..members.len() - 1], &expected);
}

#[test]
fn gzip_is_read_to_the_end_of_every_member() {
    assert_unpacks("gzip", |text| gzip(text));
}

#[test]
#[cfg(feature = "zstd")]
fn zstd_is_read_to_the_end_of_every_frame() {
    assert_unpacks("zstd", |text| zstd::encode_all(text.as_bytes(), 1).unwrap());
}

/// How a file of each format begins, and the program that its message should name.
fn foreign_starts() -> Vec<(&'static str, &'static str, Vec<u8>)> {
    let padded = |start: &[u8], fill: u8, offset: usize, rest: &[u8]| {
        [start, &vec![fill; offset - start.len()], rest].concat()
    };
    let stata = |release: &str, counts: &str| {
        let header = format!("<stata_dta><header><release>{release}</release>");
        format!("{header}<byteorder>LSF</byteorder>{counts}</N>").into_bytes()
    };
    let sas = b"\xc2\xea\x81\x60\xb3\x14\x11\xcf\xbd\x92\x08\0\x09\xc7";
    let transport = b"HEADER RECORD*******LIBRARY HEADER RECORD!!!!!!!";
    #[rustfmt::skip]
    let starts: &[(&str, &str, &[u8])] = &[
        ("tar", "tar", &padded(b"PAR1", 0, 257, b"ustar\x0000")),
        ("tar", "tar", &padded(b"a", 0, 257, b"ustar  \0")),
        ("zip or xlsx", "unzip", b"PK\x03\x04\x14\0"),
        ("7z", "7z", b"7z\xbc\xaf\x27\x1c\0\x04"),
        ("rar", "unrar", b"Rar!\x1a\x07\x01\0"),
        ("lz4", "lz4", b"\x04\x22\x4d\x18d@"),
        ("compress (.Z)", "gzip", b"\x1f\x9d\x90"),
        ("lzma", "xz", b"]\0\0\x80\0\xff\xff\xff\xff"),
        ("lzip", "lzip", b"LZIP\x01\x0c\0\x18"),
        ("lzop", "lzop", b"\x89LZO\0\r\n\x1a\n\x10"),
        ("Snappy", "snzip", b"\xff\x06\0\0sNaPpY\x01"),
        ("Parquet", "duckdb", b"PAR1\x15\x04\x150"),
        ("Arrow or Feather", "python3", b"ARROW1\0\0\xff\xff\xff\xff"),
        ("Arrow or Feather", "python3", b"FEA1\0\0\0\0\x01"),
        ("Arrow stream", "python3", b"\xff\xff\xff\xff\xf0\x02\0\0"),
        ("ORC", "python3", b"ORC\x11\0\0\n\x06"),
        ("ORC", "python3", b"ORC\n\x06\x12\x04\x08\x03"),
        ("ORC", "python3", b"ORC\n\x0b\n\x03\0\0\0"),
        ("ORC", "python3", b"ORC\x08\x03\x10\0"),
        ("Avro", "fastavro", b"Obj\x01\x04\x14avro.codec"),
        ("SQLite", "sqlite3", b"SQLite format 3\0\x10\0"),
        ("DuckDB", "duckdb", b"&#\x03m>\xd6\xa3\xc8DUCK@\0\0\0\0\0\0\0"),
        ("HDF5", "python3", b"\x89HDF\r\n\x1a\n\0"),
        ("NumPy", "python3", b"\x93NUMPY\x01\0"),
        ("pickle", "python3", b"\x80\x04\x95\xfc"),
        ("xls or other OLE", "python3", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
        ("RDS", "Rscript", b"X\n\0\0\0\x03\0\x04"),
        ("RData", "Rscript", b"RDX3\nX\n\0\0\0\x03"),
        ("Stata", "python3", b"r\x02\x01\0\x03\0"),
        ("Stata", "python3", &stata("117", "<K>\x03\0</K><N>\x03\0\0\0")),
        ("Stata", "python3", &stata("119", "<K>\x03\0\0\0</K><N>AA\0\0\0\0\0\0")),
        ("SPSS", "python3", &padded(b"$FL2@(#) SPSS DATA FILE", b' ', 64, b"\x02\0\0\0")),
        ("SAS", "python3", &padded(b"", 0, 12, sas)),
        ("SAS transport", "python3", &padded(transport, b' ', 640, b"\0\x01")),
        ("BAM", "samtools", b"BAM\x01\x0e\0\0\0@SQ"),
        ("systemd journal", "journalctl", b"LPKSHHRH\x02\0\0\0"),
        ("evtx", "evtx_dump", b"ElfFile\0\0"),
        ("pcap", "tcpdump", b"\xd4\xc3\xb2\xa1\x02\0\x04\0"),
        ("pcap", "tcpdump", b"\xa1\xb2\x3c\x4d\0\x02\0\x04"),
        ("pcapng", "tcpdump", b"\n\r\r\n\x1c\0\0\0M<+\x1a"),
        ("PDF", "pdftotext", b"%PDF-1.5\n%\xd0\xd4\xc5\xd8"),
        ("PDF", "pdftotext", b"%PDF-1.7\r\n%\xb5\xb5\xb5\xb5"),
        ("UTF-32", "iconv", b"\xff\xfe\0\0a\0\0\0"),
        ("UTF-32", "iconv", b"\0\0\xfe\xff\0\0\0a"),
    ];
    (starts.iter())
        .map(|&(name, program, start)| (name, program, [start, b"\na\n"].concat()))
        .collect()
}

#[test]
fn a_binary_format_is_refused_by_name_with_a_command() {
    let scratch = Scratch::new();
    for (name, program, bytes) in foreign_starts() {
        let message = format!(
            "this is {name} data, which cannot be read as records; convert it with: {program} "
        );
        scratch.write("data", &bytes);
        assert_refused_in(&scratch, "-n 1 data", "", &message);
        assert_refused("-p 1", &bytes, &message);
        let message = format!("this is {name} data within gzip");
        assert_refused("-n 1", gzip(&bytes), &message);
    }
}

#[test]
fn a_saved_sample_and_a_nested_archive_are_refused() {
    let scratch = Scratch::new();
    let state = run(&scratch, "-n 1 --save -", "a\n").stdout;
    scratch.write("state", &state);
    assert_refused_in(&scratch, "-n 1 state", "", "add --merge");
    assert_refused("-p 1", &state, "add --merge");
    assert_refused("-n 1", gzip(&state), "add --merge");
    assert_refused(
        "-n 1",
        gzip(bzip2("a\n", 1)),
        "bzip2 data within gzip, and only one layer is unpacked; unpack it into a pipe with gzip -dc",
    );
}

/// First lines that begin as some binary format does.
#[rustfmt::skip]
const LOOKALIKES: &[&str] = &[
    "", "a", "r", "X", "]", "BZh1", "PAR1", "PAR1,PAR2", "ORC", "ORCA", "ORCID,name", "ARROW1",
    "FEA1", "Obj", "Obj\x01id", "BAM\x01id", "LZIP", "Rar!", "RDX3", "SQLite format 3",
    "a,sittn,DUCK", "LPKSHHRH", "ElfFile", "$FL2", "%PDF-1.4", "<stata_dta><header>",
    "HEADER RECORD*******LIBRARY",
];

#[test]
fn text_that_begins_like_a_binary_format_is_text() {
    let scratch = Scratch::new();
    for line in LOOKALIKES {
        for rest in [String::new(), "\n".repeat(700), seq(300)] {
            let text = format!("{line}\n{rest}");
            scratch.write("text", &text);
            assert_eq!(sample_in(&scratch, "-p 1 text", ""), text);
        }
    }
    assert_eq!(sample("-p 1 -z", "ORCID\0name\0"), "ORCID\0name\0");
    // What logrotate's copytruncate leaves at the start of a log.
    for count in [1, 2, 8, 12, 257, 4096] {
        let log = "\0".repeat(count) + "started\nstopped\n";
        assert!(sample("-p 1", log).ends_with("started\nstopped\n"));
    }
}

#[test]
fn a_first_line_on_a_live_pipe_is_not_delayed() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let scratch = Scratch::new();
    for line in LOOKALIKES {
        let mut command = scratch.program(crate::support::HASHKIT);
        command.args(["sample", "-p", "1"]);
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        stdin.write_all(format!("{line}\n").as_bytes()).unwrap();
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(BufReader::new(stdout).lines().next()));
        let first = receiver.recv_timeout(crate::support::PATIENCE);
        drop(stdin);
        assert!(child.wait().unwrap().success());
        assert_eq!(first.expect(line).unwrap().unwrap(), *line);
    }
}

#[test]
fn only_zeros_may_follow_the_last_gzip_member() {
    let padded = [gzip("a\n"), vec![0; 100_000]].concat();
    assert_eq!(sample("-n 9", &padded), "a\n");
    for start in [gzip("a\n"), padded] {
        assert_refused(
            "-n 9",
            [&start[..], b"x"].concat(),
            "data after the last member",
        );
    }
}

#[test]
#[cfg(feature = "zstd")]
fn a_zstd_window_past_the_limit_is_not_called_damage() {
    // A frame with a window of 2^log bytes, and one raw block.
    let frame = |log: u8| {
        [
            &b"\x28\xb5\x2f\xfd\0"[..],
            &[(log - 10) << 3],
            b"\x11\0\0a\n",
        ]
        .concat()
    };
    assert_eq!(sample("-n 1", frame(27)), "a\n");
    for log in [28, 31] {
        assert_refused(
            "-n 1",
            frame(log),
            "limit of 128 MiB; unpack it into a pipe with zstd",
        );
    }
}

fn bzip2(text: &str, level: u32) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::new(level));
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn bzip2_is_read_to_the_end_of_every_stream() {
    assert_unpacks("bzip2", |text| bzip2(text, 1));
    assert_eq!(
        sample("-n 9", [bzip2("", 9), bzip2("a\n", 5)].concat()),
        "a\n"
    );
}

#[test]
#[cfg(feature = "xz")]
fn xz_is_read_to_the_end_of_every_stream() {
    assert_unpacks("xz", |text| {
        liblzma::encode_all(text.as_bytes(), 0).unwrap()
    });
}

#[test]
#[cfg(feature = "xz")]
fn an_xz_window_past_the_limit_is_not_called_damage() {
    // The first block's header names the window in one byte, and ends with its own CRC-32.
    let with_window = |log: u8| {
        let mut packed = liblzma::encode_all(&b"a\n"[..], 0).unwrap();
        assert_eq!(packed[12..16], [2, 0, 0x21, 1]);
        packed[16] = (log - 12) * 2;
        let mut crc = flate2::Crc::new();
        crc.update(&packed[12..20]);
        packed[20..24].copy_from_slice(&crc.sum().to_le_bytes());
        packed
    };
    assert_eq!(sample("-n 1", with_window(27)), "a\n");
    assert_refused(
        "-n 1",
        with_window(28),
        "limit of 128 MiB; unpack it into a pipe with xz",
    );
}

#[test]
#[cfg(feature = "zstd")]
fn zstd_may_open_with_any_skippable_frame() {
    let frame = zstd::encode_all(&b"a\n"[..], 1).unwrap();
    for first in 0x50..=0x5f {
        let input = [&[first][..], b"\x2a\x4d\x18\x02\0\0\0x\n", &frame].concat();
        assert_eq!(sample("-n 9", input), "a\n");
    }
    assert_eq!(sample("-n 9", "`*M\x18\n"), "`*M\x18\n");
}

#[test]
#[cfg(all(feature = "zstd", target_os = "linux"))]
fn lack_of_memory_is_not_called_damage() {
    let scratch = Scratch::new();
    // A frame with a window of 128 MiB, and one raw block.
    scratch.write("packed", b"\x28\xb5\x2f\xfd\0\x88\x11\0\0a\n");
    (scratch
        .shell("ulimit -v 120000; hashkit sample -j1 -n 1 packed")
        .assert())
    .code(2)
    .stderr("hashkit: packed: out of memory for unpacking the zstd data\n");
}

#[test]
fn utf16_gives_the_records_of_its_utf8() {
    let scratch = Scratch::new();
    // Both ends of a surrogate pair, and characters with a byte that looks like a line end.
    let clean = format!(
        "id,name\r\n{}",
        lines(20_000, |n| format!("{n},\u{10a}\u{a0a}😀{}\r", n % 5))
    );
    let flags = "--csv -H -n 3 -g name -s 1";
    let expected = sample(flags, &clean);
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = utf16(&clean, bytes_of);
        scratch.write("wide", &wide);
        assert_eq!(sample_in(&scratch, &format!("{flags} wide"), ""), expected);
        assert_eq!(sample(flags, gzip(&wide)), expected);
        assert!(sample("-p 1", &wide) == clean);
        assert_eq!(sample("-n 1", utf16("", bytes_of)), "");
    }
    assert_refused_in(&scratch, "-n 1 --method seek wide", "", "nor UTF-16");
}

/// The pauses are longer than one wait for input, so each decoder has to go on after a silence.
#[test]
fn a_writer_may_pause_anywhere() {
    let text = "a😀\nb\n";
    let inputs = [
        [gzip("a😀\n"), gzip("b\n"), vec![0; 3]].concat(),
        bzip2(text, 1),
        #[cfg(feature = "xz")]
        liblzma::encode_all(text.as_bytes(), 0).unwrap(),
        #[cfg(feature = "zstd")]
        zstd::encode_all(text.as_bytes(), 1).unwrap(),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        gzip(utf16(text, u16::to_be_bytes)),
    ];
    std::thread::scope(|scope| {
        for input in &inputs {
            scope.spawn(move || {
                let (reader, mut writer) = std::io::pipe().unwrap();
                let mut command = Scratch::new().program(crate::support::HASHKIT);
                command
                    .current_dir(".")
                    .args(["sample", "-p", "1"])
                    .stdin(reader);
                let child = command
                    .stdout(std::process::Stdio::piped())
                    .spawn()
                    .unwrap();
                for piece in input.chunks(input.len().div_ceil(24)) {
                    writer.write_all(piece).unwrap();
                    std::thread::sleep(std::time::Duration::from_millis(70));
                }
                drop(writer);
                let output = child.wait_with_output().unwrap();
                assert!(
                    output.status.success() && output.stdout == text.as_bytes(),
                    "{input:x?}"
                );
            });
        }
    });
}

fn with_archives(parts: &[impl AsRef<[u8]>]) -> (Scratch, String) {
    let (scratch, mut names) = (Scratch::new(), String::new());
    for (index, part) in parts.iter().enumerate() {
        scratch.write(format!("{index}.gz"), gzip(part));
        names += &format!(" {index}.gz");
    }
    (scratch, names)
}

/// Each sample is of everything, so that chance plays no part.
#[test]
fn archives_read_at_once_give_what_one_stream_does() {
    let cases: [&[&str]; 7] = [
        &["k,w\na,1\nb,2\n", "k,w\n\nc,0\n", "k,w\n", "k,w\nb,3\na,4"],
        &["", "", "k;w\na;1\n", "k;w\nb;2\n"],
        &["sep=;\nk;w\na;1\n", "sep=;\nk;w\nb;1\n"],
        &["k,w\na,1\n", "k;w\nb;2\n"],
        &["k,w\na,1\n", "w,k\n2,b\n"],
        &["k,w\na\"a,1\n", "k,w\nb\"b,2\nc,3,4\n"],
        &["k,w\na,1\n\"b,2\n", "k,w\nc,x\n"],
    ];
    for parts in cases {
        let (scratch, names) = with_archives(parts);
        for job in [
            "--line-number",
            "-g k --add-weight n",
            "-w w --missing skip",
            "--keep k=b",
            "-g k --max-groups 1",
        ] {
            let with = |threads| {
                run(
                    &scratch,
                    &format!("-j{threads} --csv -H -n 9 {job}{names}"),
                    "",
                )
            };
            assert_eq!(with(4), with(1), "{job}: {parts:?}");
        }
    }
}

#[test]
fn archives_read_at_once_are_sampled_in_proportion_and_a_seed_still_repeats() {
    // The files are about as long, but the first has a quarter of the records.
    let noise = |n: u32| u64::from(n).pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let first = lines(5_000, |n| {
        format!(
            "1 {:x}{:x}{:x}",
            noise(n),
            noise(n + 20_000),
            noise(n + 30_000)
        )
    });
    let (scratch, names) = with_archives(&[first, lines(15_000, |n| format!("2 {:x}", noise(n)))]);
    let chosen = numbers(&sample_in(&scratch, &format!("-j2 -n 4000{names}"), ""));
    assert!(chosen.len() == 4000 && chosen.is_sorted());
    // 1000, give or take eight standard deviations.
    assert!((800..1200).contains(&chosen.iter().filter(|&&file| file == 1).count()));
    let seeded = |threads| sample_in(&scratch, &format!("-j{threads} -n 9 -s 1{names}"), "");
    assert_eq!(seeded(2), seeded(1));
}
