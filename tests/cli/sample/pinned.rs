//! Pins what users were promised will never change: seeded samples, and the fields of saved states.
//!
//! If a test here fails, fix the code and not the expected value.

use sha2::Digest;

use super::*;

fn rows() -> String {
    lines(10_000, |n| format!("{n} {} {}", n % 10, n % 2))
}

#[test]
fn seeded_samples() {
    let scratch = Scratch::new();
    scratch.write("rows", rows());
    for (flags, expected) in [
        ("-n 5", &[683, 1250, 1516, 2847, 6738][..]),
        ("-n 5 -r", &[2039, 2146, 5267, 6276, 7699]),
        ("-n 5 -w 2", &[2995, 7761, 8768, 8937, 9176]),
        ("-n 5 -w 2 -r", &[1635, 1719, 4223, 5029, 8215]),
        ("-n 2 -g 3", &[2961, 4402, 4953, 7124]),
        ("-n 2 -g 3 -w 2 -r", &[1467, 2144, 3729, 7006]),
        ("-n 5 --shuffle", &[6738, 683, 1250, 2847, 1516]),
        ("-n 5 --method seek", &[332, 2206, 3308, 7608, 8941]),
        ("-n 5 --method seek -r", &[332, 2206, 3308, 7608, 8941]),
        (
            "-n 1 --every 1h --time 1 --time-unit s",
            &[1983, 4463, 8853],
        ),
        ("-n 2 --keep 1=5000", &[2367, 5000, 6509]),
        ("-p 0.0005", &[2604, 2611, 3324, 5840, 7528, 8433]),
    ] {
        let output = sample_in(&scratch, &format!("-s 42 {flags} rows"), "");
        assert_eq!(numbers(&output), expected, "{flags}");
    }
}

#[test]
fn the_keys_of_the_manual() {
    let users = "alice\nbob\ncarol\ndave\nerin\n";
    assert_eq!(sample("-p 50% -k 0", users), "carol\ndave\nerin\n");
    assert_eq!(sample("-p 20% -k 0", users), "erin\n");
}

#[test]
fn seeded_merges() {
    let (scratch, rows) = (Scratch::new(), rows());
    let (first, second) = rows.split_at(rows.find("7001 ").unwrap());
    for (design, expected) in [
        ("", [2465, 3848, 4568, 6452, 7845]),
        ("-r", [588, 4273, 6350, 6829, 9055]),
        ("-w 2", [1379, 2249, 3988, 5007, 9377]),
        ("-w 2 -r", [1868, 2347, 3274, 6978, 9975]),
    ] {
        sample_in(&scratch, &format!("-n 5 -s a --save a {design}"), first);
        sample_in(&scratch, &format!("-n 5 -s b --save b {design}"), second);
        assert_eq!(
            numbers(&sample_in(&scratch, "--merge -s 42 a b", "")),
            expected,
            "{design}"
        );
    }
}

/// Converts a state of version 1 or 2 to version 3, as docs/sample-merging.md describes the formats.
/// Version 2 added nine fields and version 3 three more, each of which is one zero byte when unused.
fn as_version_3(state: &[u8]) -> Vec<u8> {
    let added_fields = match state[12] {
        1 => 9 + 3,
        2 => 3,
        version => panic!("version {version} is not an earlier one"),
    };
    let body = [&state[24..state.len() - 32], &vec![0; added_fields]].concat();
    let length = (body.len() as u64).to_le_bytes();
    let mut file = [&state[..12], &3u32.to_le_bytes(), &length, &body].concat();
    file.extend(sha2::Sha256::digest(&file));
    file
}

/// The release transcripts `cmp` a newly saved state with each stored one, and `breaks.txt` excuses
/// the difference. This repeats those commands, to show that the version is all that differs.
#[test]
#[cfg(unix)]
fn the_commands_of_each_release_save_its_stored_states_in_version_3() {
    for release in ["0.1.0", "0.2.0"] {
        let stored = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/cli/release")
            .join(release);
        let scratch = Scratch::new();
        let shell = |script: &str| {
            scratch
                .shell(script)
                .env("STORED", &stored)
                .assert()
                .success();
        };
        shell("source \"$STORED/inputs.sh\"");
        let transcript = std::fs::read_to_string(stored.join("states.txt")).unwrap();
        let saves: Vec<_> = (transcript.lines())
            .filter_map(|line| {
                line.strip_prefix("$ ")?
                    .split_once(" && cmp again \"$STORED/")
            })
            .collect();
        assert_eq!(
            saves.len(),
            stored.join("states").read_dir().unwrap().count()
        );
        for (command, name) in saves {
            shell(command);
            let earlier = std::fs::read(stored.join(name.trim_end_matches('"'))).unwrap();
            assert_eq!(scratch.read("again"), as_version_3(&earlier), "{command}");
        }
    }
}

/// A version 1 state for each kind of reservoir: its flags, its bytes, and the records in it.
const VERSION_1: [(&str, &str, &str); 3] = [
    (
        "",
        "89686b73616d706c65000d0a010000004a000000000000000a01022c01000001016701db9f806d6b617185b0\
         e6314d0367cc8f050400020000040104672c770a02016100030200020162000101010302040308040c0c612c\
         310a622c320a612c330a68e436882d35775d558d7b4e7754e716bfeeda40327d77f13d37c05cbbf8ffc8",
        "2\ta,1\n3\tb,2\n4\ta,3\n",
    ),
    (
        "-w w",
        "89686b73616d706c65000d0a0100000062000000000000000a01022c010001017701016701db9f806d6b6171\
         85b0e6314d0367cc8f050400020001040104672c770a020161010268795e7ad056e6bf027b5d1214861d02c0\
         01016201012d7e3df61baafabf000303040408050c0c622c320a612c330a612c340ae2287ecfa3f82e8d6946\
         0c23a046c96f81c20cecede3be11b5ebc6a035502f2f",
        "3\tb,2\n4\ta,3\n5\ta,4\n",
    ),
    (
        "-r",
        "89686b73616d706c65000d0a0100000059000000000000000a01022c01010001016701db9f806d6b617185b0\
         e6314d0367cc8f050400020100040104672c770a020161020000000000000840020002016202000000000000\
         f03f0201010302040308050c0c612c310a622c320a612c340ae324dceb7e7361ef0caa93ba803221939c1dd6\
         e4c44c5bcb92697f1e1fcba2ae",
        "2\ta,1\n3\tb,2\n3\tb,2\n5\ta,4\n",
    ),
];

#[test]
fn version_1_states_are_read() {
    for (_, hex, records) in VERSION_1 {
        let state = base16ct::lower::decode_vec(hex).unwrap();
        assert_eq!(
            sample("--merge --line-number", state),
            format!("line\tg,w\n{records}")
        );
    }
}

#[test]
fn the_fields_of_version_1_are_written_unchanged() {
    for (design, hex, _) in VERSION_1 {
        let flags = format!("-n 2 -s 1 -H --csv -g g --save - {design}");
        let state = run(&Scratch::new(), &flags, "g,w\na,1\nb,2\na,3\na,4\n").stdout;
        let earlier = base16ct::lower::decode_vec(hex).unwrap();
        assert_eq!(state, as_version_3(&earlier), "{design}");
    }
}

/// Between them, these use every field that version 2 adds: flags, input, state and records.
const VERSION_2: [(&str, &str, &str, &str); 2] = [
    (
        "--logfmt --record-start ^t= --skip-lines 1 --comment # --keep l=e --keep l~^f --every 1500ms --time t --time-unit ms",
        "title\n#\nt=0\nt=1 l=e\n trace\nt=1499\nt=1500\n",
        "89686b73616d706c65000d0a020000007b000000000000000a01000000000001db9f806d6b617185b0e6314d\
         0367cc8f06040001000003000202303a0002010002313a000101020303040413061a1a743d300a743d31206c\
         3d650a2074726163650a743d313530300a010001035e743d01010123087469746c650a230a0101740180cab5\
         ee010102036c3d65046c7e5e660101fd186e30f6657694e3b241bdcafda240f8cbe986128f5c799f38ccfb25\
         d73c7b",
        "title\n#\nt=0 w=2\nt=1 l=e w=1\n trace\nt=1500 w=1\n",
    ),
    (
        "--csv -H --escape \\ -g g",
        "g,v\ra\\,,1\rb,2\r",
        "89686b73616d706c65000d0a0200000050000000000000000d01022c01000001016701db9f806d6b617185b0\
         e6314d0367cc8f030200010000020104672c760d0202612c00010100016200010101020206030a0a615c2c2c\
         310d622c320d00015c00000000000000150a9f50eaa05208e3b202692537bff2007deea1c3e1a3bd80e1f6da\
         4e6318f0",
        "g,v,w\ra\\,,1,1\rb,2,1\r",
    ),
];

#[test]
fn version_2_states_are_read_and_their_fields_written_unchanged() {
    for (flags, input, hex, records) in VERSION_2 {
        let state = base16ct::lower::decode_vec(hex).unwrap();
        assert_eq!(
            sample(&format!("--merge --add-weight w {flags}"), &state),
            records
        );
        assert_eq!(
            run(
                &Scratch::new(),
                &format!("-n 1 -s 1 --save - {flags}"),
                input
            )
            .stdout,
            as_version_3(&state)
        );
    }
}
