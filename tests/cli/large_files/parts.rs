//! `--part-size`, and part digests in `verify`.

use base64ct::{Base64, Encoding};
use md5::Md5;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{MIB, content, run, says};
use crate::expect::{base64, digest};
use crate::support::{Scratch, peer, text};

const LEN: usize = 11 * MIB + 3;

fn composite<Hash: Digest>(part_len: usize) -> Vec<u8> {
    let content = content(LEN);
    let digests = content
        .chunks(part_len)
        .flat_map(|part| Hash::digest(part).to_vec());
    Hash::digest(digests.collect::<Vec<u8>>()).to_vec()
}

fn etag(part_len: usize) -> String {
    let digest = base16ct::lower::encode_string(&composite::<Md5>(part_len));
    format!("{digest}-{}", LEN.div_ceil(part_len))
}

fn with_file() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("big", content(LEN));
    scratch
}

#[test]
fn files_and_pipes_give_the_digest_and_the_count() {
    let scratch = with_file();
    let etag = etag(5 * MIB);
    let checksum = Base64::encode_string(&composite::<Sha256>(5_000_000));
    for (script, expected) in [
        (
            "hashkit md5 --part-size 5M big big",
            format!("{etag}  big\n{etag}  big\n"),
        ),
        (
            "cat big | hashkit md5 --part-size 5M",
            format!("{etag}  -\n"),
        ),
        (
            "{ hashkit md5 --part-size 5M --no-names; cat; } < big",
            format!("{etag}\n"),
        ),
        (
            "hashkit md5 --part-size 5M --tee s < big | cmp - big; cat s",
            format!("{etag}  -\n"),
        ),
        (
            "hashkit md5 --part-size 5M --tag big",
            format!("MD5 (big) = {etag}\n"),
        ),
        (
            "hashkit md5 --part-size 5M --format json big",
            format!(r#"{{"path":"big","algorithm":"md5","digest":"{etag}"}}"#) + "\n",
        ),
        (
            "hashkit sha256 --part-size 5MB --format base64 big",
            format!("{checksum}-3  big\n"),
        ),
    ] {
        assert_eq!(run(&scratch, script, 0).0, expected, "{script}");
    }
}

#[test]
fn verify_finds_the_part_size() {
    let scratch = with_file();
    let verify = "hashkit verify --allow-weak --expect";
    // Both 8M and 6M give two parts, and only the first is a usual size.
    for (mib, value, file) in [
        (8, "'\"$e\"'", "big"),
        (5, "'\\\"$e\\\"'", "big"),
        (6, "$e", "< big"),
    ] {
        let script = format!("{verify} {} {file}", value.replace("$e", &etag(mib * MIB)));
        says(&scratch, &script, 0, &format!("--part-size {mib}M"));
    }
    let checksum = Base64::encode_string(&composite::<Sha256>(8 * MIB));
    let (stdout, _) = run(
        &scratch,
        &format!("hashkit verify --json --expect {checksum}-2 big"),
        0,
    );
    let finding: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!(finding["part_size"], 8 * MIB);
    assert!(finding["actual"].as_str().unwrap().ends_with("-2"));
    let uncounted = format!("hashkit verify --expect {checksum} big --part-size");
    run(&scratch, &format!("{uncounted} 8M"), 0);
    run(&scratch, &format!("{uncounted} 7M"), 1);

    let single = base16ct::lower::encode_string(&Md5::digest(content(LEN)));
    run(&scratch, &format!("{verify} '\"{single}\"' big"), 0);
    says(
        &scratch,
        &format!("{verify} {single} --part-size 8M big"),
        2,
        "-COUNT",
    );
}

#[test]
fn only_a_known_part_size_can_show_a_mismatch() {
    let scratch = with_file();
    let etag = etag(7 * MIB);
    let verify = format!("hashkit verify --allow-weak --expect {etag}");
    says(&scratch, &format!("{verify} big"), 2, "8M, 6M");
    says(&scratch, &format!("{verify}00 big"), 2, "--part-size");
    says(&scratch, &format!("cat big | {verify}"), 2, "--part-size");
    says(&scratch, &format!("{verify} --pass big"), 2, "--part-size");
    says(
        &scratch,
        &format!("hashkit verify --expect {etag} big"),
        2,
        "--allow-weak",
    );
    run(&scratch, &format!("cat big | {verify} --part-size 7M"), 0);
    run(&scratch, &format!("{} big", verify.replace("-2", "-1")), 1);
    run(
        &scratch,
        &format!("{verify} --part-size 7M --pass big | cmp - big"),
        0,
    );
    for wrong in [" --part-size 8M", "0 --part-size 7M"] {
        assert_eq!(
            run(&scratch, &format!("{verify}{wrong} big"), 1).0,
            "big: FAILED\n"
        );
        assert_eq!(
            run(&scratch, &format!("{verify}{wrong} --pass big"), 1).0,
            ""
        );
    }
    assert_eq!(
        run(&scratch, &format!("{verify} absent"), 1).0,
        "absent: MISSING\n"
    );
}

#[test]
fn flags_that_could_not_work_are_refused() {
    let scratch = Scratch::new();
    for other in ["-c", "--format raw", "--format sri", "--tree-digest"] {
        says(
            &scratch,
            &format!("hashkit sha256 --part-size 8M {other}"),
            1,
            "cannot be combined",
        );
    }
    says(&scratch, "hashkit md5 --part-size 0", 1, "cannot be empty");
}

#[test]
fn the_lines_are_a_manifest_in_every_format() {
    let scratch = with_file();
    scratch.write("small", "x");
    for command in [
        "md5",
        "md5 --tag",
        "md5 -b -z",
        "sha1 --format json",
        "sha256 --format base64",
        "sha256 --format base64url",
        "sha256 --format base64url --tag",
        "cksum -a crc32c --base64",
    ] {
        let script = format!("hashkit {command} --part-size 5M big small > list");
        run(&scratch, &script, 0);
        for (arguments, status) in [("", 0), ("big --part-size 5M", 0), ("--part-size 4M", 1)] {
            let script = format!("hashkit verify --allow-weak list {arguments}");
            run(&scratch, &script, status);
        }
    }
    run(
        &scratch,
        "hashkit sha256 --part-size 5M --no-names big > big.sha256",
        0,
    );
    run(&scratch, "hashkit verify big.sha256", 0);
    run(
        &scratch,
        "cat big | hashkit verify big.sha256 - --part-size 5M --pass | cmp - big",
        0,
    );
    says(
        &scratch,
        "cat big | hashkit verify big.sha256 -",
        2,
        "--part-size",
    );
    says(
        &scratch,
        "hashkit verify big.sha256 --save-checkpoints saved",
        2,
        "a part digest",
    );
}

#[test]
fn a_folder_of_etags_may_mix_part_sizes_and_single_uploads() {
    let scratch = Scratch::new();
    let whole = base16ct::lower::encode_string(&Md5::digest(content(LEN)));
    let etags = [
        etag(8 * MIB),
        etag(6 * MIB),
        whole,
        format!("\"{}\"", etag(8 * MIB)),
    ];
    let mut list = String::new();
    for (number, etag) in etags.iter().enumerate() {
        scratch.write(format!("d/{number}"), content(LEN));
        list += &format!("{etag}  d/{number}\n");
    }
    scratch.write("list", list);
    says(&scratch, "hashkit verify list", 2, "--allow-weak");
    let verify = "hashkit verify --allow-weak list --tree d";
    let (stdout, stderr) = run(&scratch, verify, 0);
    assert_eq!(stdout, "d/0: OK\nd/1: OK\nd/2: OK\nd/3: OK\n");
    assert_eq!(stderr.matches("matched with --part-size").count(), 2);

    run(&scratch, "printf x | dd of=d/0 conv=notrunc; rm d/1", 0);
    says(
        &scratch,
        verify,
        2,
        "d/0: no match with a part size of 8M, 6M",
    );
    let (stdout, _) = run(&scratch, &format!("{verify} --part-size 8M --quiet"), 1);
    assert_eq!(stdout, "d/0: FAILED\nd/1: MISSING\n");
}

#[test]
fn the_size_that_the_go_sdk_grows_to_is_found() {
    let part_len = LEN / 10_000 + 1;
    let script = format!(
        "hashkit verify --allow-weak --expect {} big",
        etag(part_len)
    );
    says(
        &with_file(),
        &script,
        0,
        &format!("--part-size {part_len}\n"),
    );
}

#[test]
fn a_crc_may_be_of_the_full_object_or_composite() {
    let (scratch, content) = (with_file(), content(LEN));
    for algorithm in ["crc32", "crc32c", "crc64nvme"] {
        let parts = content.chunks(5 * MIB).flat_map(|it| digest(algorithm, it));
        let [whole, composite] =
            [&content, &parts.collect()].map(|it| base64(&digest(algorithm, it)));
        let verify = format!("hashkit verify big --allow-weak --expect {algorithm}");
        run(&scratch, &format!("{verify}:{whole}"), 0);
        says(
            &scratch,
            &format!("{verify}:{composite}-3"),
            0,
            "--part-size 5M",
        );
        run(&scratch, &format!("{verify}:{whole}-3 --part-size 5M"), 1);
        says(
            &scratch,
            &format!("hashkit verify big --expect {algorithm}:{whole}"),
            2,
            "--allow-weak",
        );
        let [whole, composite] = [whole, composite].map(|it| format!("{verify}:{it}"));
        if algorithm == "crc64nvme" {
            run(&scratch, &format!("{whole} --part-size 5M"), 0);
            continue;
        }
        says(
            &scratch,
            &format!("{whole} --part-size 5M"),
            1,
            "FULL_OBJECT",
        );
        says(&scratch, &composite, 1, "COMPOSITE");
        run(&scratch, &format!("{composite} --part-size 5M"), 0);
    }
}

/// Uploads `big` once for each part size in MiB, and returns that size, the ETag and the checksum.
fn upload(scratch: &Scratch, algorithm: &str, sizes: &[&str]) -> Vec<[String; 3]> {
    let uploads = scratch
        .program(peer("s3-python"))
        .env_clear()
        .envs([crate::support::watchdog::marker()])
        .env("HOME", scratch.root())
        .env("AWS_EC2_METADATA_DISABLED", "true")
        .args(["-c", include_str!("upload.py"), "big", algorithm])
        .args(sizes)
        .output()
        .unwrap();
    assert!(uploads.status.success(), "{}", text(&uploads.stderr));
    assert_eq!(text(&uploads.stdout).lines().count(), sizes.len());
    let words = |line: &str| line.split(' ').map(String::from).collect::<Vec<_>>();
    let lines = text(&uploads.stdout).lines();
    lines.map(|line| words(line).try_into().unwrap()).collect()
}

#[test]
#[ignore = "needs boto3 and moto"]
fn the_values_are_those_of_an_upload_by_boto3() {
    let scratch = with_file();
    for [mib, etag, checksum] in upload(&scratch, "SHA256", &["8", "5", "6"]) {
        let ours = |command: &str| {
            let script = format!("hashkit {command} --no-names --part-size {mib}M big");
            run(&scratch, &script, 0).0.trim_end().to_owned()
        };
        assert_eq!(format!("\"{}\"", ours("md5")), etag);
        // Moto leaves the count off a checksum.
        assert_eq!(
            format!("SHA256:{}", ours("sha256 --format base64"))
                .split('-')
                .next(),
            checksum.split('-').next()
        );
        let script = format!("hashkit verify --allow-weak --expect '{etag}' big");
        says(&scratch, &script, 0, &format!("--part-size {mib}M"));
        let script = format!("hashkit verify --expect {checksum} --part-size {mib}M big");
        run(&scratch, &script, 0);
    }
}

#[test]
#[ignore = "needs boto3 and moto"]
fn the_default_checksum_of_boto3_is_checked() {
    let (scratch, mut list) = (with_file(), String::new());
    // The file is shorter than the last size, so that upload is in one piece.
    for [mib, etag, checksum] in upload(&scratch, "default", &["8", "5", "16"]) {
        assert!(checksum.starts_with("CRC"), "{checksum}");
        let flag = match etag.contains('-') {
            true => format!("--part-size {mib}M"),
            false => String::new(),
        };
        let verify = format!("hashkit verify --allow-weak --expect {checksum} {flag}");
        run(&scratch, &format!("{verify} big"), 0);
        run(&scratch, &format!("tr a b < big | {verify}"), 1);
        list += &format!("{etag}  big\n");
    }
    scratch.write("list", list);
    says(&scratch, "hashkit verify --allow-weak list", 0, "3 ok");
}
