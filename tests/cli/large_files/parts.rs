//! `--part-size`, and part digests in `verify --expect`.

use base64ct::{Base64, Encoding};
use md5::Md5;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{MIB, content, run, says};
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
    says(
        &scratch,
        "hashkit verify --part-size 8M SUMS",
        2,
        "--expect",
    );
}

#[test]
#[ignore = "needs boto3 and moto"]
fn the_values_are_those_of_an_upload_by_boto3() {
    let scratch = with_file();
    let uploads = scratch
        .program(peer("s3-python"))
        .env_clear()
        .envs([crate::support::watchdog::marker()])
        .env("HOME", scratch.root())
        .env("AWS_EC2_METADATA_DISABLED", "true")
        .args(["-c", include_str!("upload.py"), "big", "8", "5", "6"])
        .output()
        .unwrap();
    assert!(uploads.status.success(), "{}", text(&uploads.stderr));
    assert_eq!(text(&uploads.stdout).lines().count(), 3);
    for line in text(&uploads.stdout).lines() {
        let [mib, etag, checksum] = line.split(' ').collect::<Vec<_>>().try_into().unwrap();
        let ours = |command: &str| {
            let script = format!("hashkit {command} --no-names --part-size {mib}M big");
            run(&scratch, &script, 0).0.trim_end().to_owned()
        };
        assert_eq!(format!("\"{}\"", ours("md5")), etag);
        // Moto leaves the count off a checksum.
        assert_eq!(
            ours("sha256 --format base64").split('-').next(),
            checksum.split('-').next()
        );
        let script = format!("hashkit verify --allow-weak --expect '{etag}' big");
        says(&scratch, &script, 0, &format!("--part-size {mib}M"));
        let script = format!("hashkit verify --expect {checksum} --part-size {mib}M big");
        run(&scratch, &script, 0);
    }
}
