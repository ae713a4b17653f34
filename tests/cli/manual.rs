//! Help, man pages, completions and the manual: that they are current, and that they work.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::sample::{gzip, lines};
use crate::support::{Scratch, names_in, text};
use crate::verify::signatures::AUTHOR;

fn in_project(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

#[test]
fn committed_man_pages_and_completions_are_current() {
    let scratch = Scratch::new();
    scratch.hashkit(["man", "man"]).assert().success();
    let pages = names_in(&scratch.path("man"));
    assert_eq!(pages, names_in(&in_project("man")), "run scripts/generate");
    for page in pages.iter().map(|name| format!("man/{name}")) {
        assert!(
            scratch.read(&page) == fs::read(in_project(&page)).unwrap(),
            "{page}: run scripts/generate"
        );
    }
    for (shell, file) in [
        ("bash", "hashkit.bash"),
        ("zsh", "_hashkit"),
        ("fish", "hashkit.fish"),
        ("powershell", "_hashkit.ps1"),
    ] {
        let script = scratch
            .hashkit(["completions", shell])
            .output()
            .unwrap()
            .stdout;
        assert!(
            script == fs::read(in_project("completions").join(file)).unwrap(),
            "{file}: run scripts/generate"
        );
        assert!(
            text(&script).contains("sha-ni") && text(&script).contains("hmac-sha512"),
            "{file} lacks values"
        );
    }
}

#[test]
fn every_command_has_examples_and_exit_statuses() {
    let pages = names_in(&in_project("man"));
    assert!(pages.len() > 15);
    for page in pages {
        let command = page.trim_end_matches(".1").replacen('-', " ", 1);
        let help = Scratch::new()
            .shell(&format!("{command} --help"))
            .assert()
            .success();
        let help = text(&help.get_output().stdout);
        assert!(
            help.contains("\nExamples:\n") && help.contains("\nExit status:\n"),
            "{command}"
        );
        let brief = Scratch::new()
            .shell(&format!("{command} -h"))
            .output()
            .unwrap();
        assert!(text(&brief.stdout).lines().count() <= 42, "{command} -h");
        let roff = fs::read_to_string(in_project("man").join(&page)).unwrap();
        assert!(
            roff.contains(".SH EXAMPLES") && roff.contains(".SH \"EXIT STATUS\""),
            "{page}"
        );
    }
}

#[test]
fn the_subcommands_are_listed_by_job() {
    let help = Scratch::new().hashkit(["--help"]).output().unwrap().stdout;
    assert!(text(&help).contains("\nLogs and data sets:\n  sample "));
    assert!(
        text(&help).contains("\n  sha256, sha224, sha384, ") && text(&help).contains("--no-mmap")
    );
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    scratch
        .hashkit(["man", "file/man"])
        .assert()
        .code(2)
        .stderr("hashkit: file/man: Not a directory\n");
}

/// The files and variables that examples name. `curl` serves the last word of a URL from `web`.
const SETTING: &str = r#"
set -euo pipefail
curl() { cp "web/${2##*/}" .; }
mkdir site
echo page >site/index.html
cp -r site archive
hashkit drbg -n 5M --format raw >disk.img
seq 5000 | sed 's/.*/GET user& 200/' >app.log
gzip -k app.log
printf 'country,email,amount\nNO,a@example.org,5\nNO,b@example.org,7\nPE,c@example.org,3\n' >orders.csv
tr , '\t' <orders.csv >orders.tsv
export SECRET=key HEX=000102030405060708090a0b0c0d0e0f
PUBLIC_KEY=$(tail -n 1 release.pub)
DIGEST=$(hashkit sha256 --no-names web/app.zip)
ETAG=$(hashkit md5 --no-names --part-size 8M web/app.zip)
"#;

/// A folder with a signed release in `web`, and the key that checks it.
fn with_release() -> Scratch {
    let scratch = Scratch::new();
    let list = format!("{}  app.zip\n", crate::expect::sha256(b"release"));
    scratch.write("web/app.zip", "release");
    scratch.write("web/app.zip.sig", AUTHOR.signify("release"));
    scratch.write("web/SHA256SUMS.sig", AUTHOR.signify(&list));
    scratch.write("web/SHA256SUMS", list);
    scratch.write(
        "release.pub",
        format!("untrusted comment: a\n{}\n", AUTHOR.key()),
    );
    scratch
}

/// The commands in the right-hand columns of the page on other tools.
fn commands_for_movers() -> Vec<String> {
    let page = fs::read_to_string(in_project("docs/moving.md")).unwrap();
    let cells = page
        .lines()
        .filter_map(|row| Some(row.rsplit_once(" | ")?.1));
    let commands = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    commands
        .map(|command| command.replace("\\|", "|"))
        .collect()
}

fn needs_gpg(command: &str) -> bool {
    command.contains("release.asc")
}

#[test]
fn the_commands_for_movers_work() {
    let mut commands = commands_for_movers();
    commands.retain(|command| !needs_gpg(command));
    assert!(commands.len() > 40);
    let script = format!("{SETTING}cp web/* .; set -x\n{}", commands.join("\n"));
    with_release().shell(&script).assert().success();
}

#[test]
#[ignore = "needs gpg"]
fn the_command_for_users_of_gpg_works() {
    let command = commands_for_movers()
        .into_iter()
        .find(|command| needs_gpg(command))
        .unwrap();
    let script = format!(
        "{SETTING}cp web/app.zip web/SHA256SUMS .
        export GNUPGHOME=$PWD/gnupg; mkdir -m 700 gnupg; trap 'gpgconf --kill all' EXIT
        gpg --batch --passphrase '' --quick-generate-key releases@example.org ed25519
        gpg --armor --export >release.asc; gpg --armor --detach-sign SHA256SUMS
        {command}"
    );
    with_release()
        .shell(&script)
        .assert()
        .success()
        .stdout("app.zip: OK\n");
}

/// The blocks marked `sh` on the page of recipes, in order.
fn recipes() -> Vec<String> {
    let page = fs::read_to_string(in_project("docs/data-sets.md")).unwrap();
    let blocks = page.split("```").skip(1).step_by(2);
    blocks
        .filter_map(|it| Some(it.strip_prefix("sh\n")?.to_owned()))
        .collect()
}

/// Two compressed shards with 3,000 documents of 2,000 texts, 100 of which are in a benchmark.
fn with_shards() -> Scratch {
    let scratch = Scratch::new();
    let document = |n: u32| {
        let (user, label, text) = (n % 150, n % 7 / 5, n % 2000);
        format!(
            r#"{{"user":"u{user}@example.org","label":{label},"text":"{text} by t{text}@example.org"}}"#
        )
    };
    scratch.write("shards/1.jsonl.gz", gzip(lines(1500, document)));
    scratch.write(
        "shards/2.jsonl.gz",
        gzip(lines(1500, |n| document(n + 1500))),
    );
    scratch.write("benchmark.jsonl", lines(100, document));
    scratch
}

#[test]
#[cfg(feature = "zstd")]
fn the_recipe_goes_from_shards_to_training_files() {
    let scratch = with_shards();
    scratch
        .shell(&format!("set -e\n{}", recipes()[0]))
        .env("SECRET", "key")
        .assert()
        .success();
    let (mut texts, mut part_of_user) = (BTreeSet::new(), BTreeMap::new());
    for (part, size) in [("train", 1520), ("valid", 190), ("test", 190)] {
        let content = zstd::decode_all(&scratch.read(format!("{part}.jsonl.zst"))[..]).unwrap();
        assert!(!text(&content).contains('@'));
        let mut numbers = Vec::new();
        for line in text(&content).lines() {
            let record: serde_json::Value = serde_json::from_str(line).unwrap();
            assert_eq!(
                *part_of_user
                    .entry(record["user"].to_string())
                    .or_insert(part),
                part
            );
            numbers.extend(crate::sample::numbers(record["text"].as_str().unwrap()));
        }
        assert!(
            numbers.len().abs_diff(size) <= 2,
            "{part}: {}",
            numbers.len()
        );
        assert!(numbers.windows(2).filter(|pair| pair[0] > pair[1]).count() > size / 3);
        assert!(numbers.into_iter().all(|number| texts.insert(number)));
    }
    assert!(texts.into_iter().eq([0].into_iter().chain(101..2000)));
}

#[test]
#[ignore = "needs GNU parallel and zstd"]
fn the_recipe_for_many_keys_keeps_the_records_that_one_run_would() {
    let script = format!(
        "set -e\n{}\ncmp <(zstd -dc unique.jsonl.zst | sort) <(hashkit dedup -k text shards/* | sort)",
        recipes()[1]
    );
    with_shards().shell(&script).assert().success();
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let pages = names_in(&in_project("docs"))
        .into_iter()
        .filter(|name| name.ends_with(".md"));
    let pages = pages.map(|name| in_project("docs").join(name));
    for page in pages.chain(["README.md", "CHANGELOG.md"].map(in_project)) {
        let content = fs::read_to_string(&page).unwrap();
        let links = content
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split_once(')'));
        for (link, _) in links.filter(|(link, _)| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let has_anchor = |target: String| {
                let headings = target.lines().filter(|line| line.starts_with('#'));
                headings.map(anchor_of).any(|known| known == anchor)
            };
            let found = match anchor {
                "" => target.exists(),
                _ => fs::read_to_string(target).is_ok_and(has_anchor),
            };
            assert!(found, "{}: {link}", page.display());
        }
    }
}

fn anchor_of(heading: &str) -> String {
    let title = heading.trim_start_matches(['#', ' ']).replace(' ', "-");
    title
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
}

/// The blocks marked `sh`, apart from the lines that run cargo, must succeed in order. In those
/// marked `console`, the commands must print just what is shown.
#[test]
fn the_readmes_examples_work() {
    let readme = fs::read_to_string(in_project("README.md")).unwrap();
    let blocks = |language: &'static str| {
        readme
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(move |block| block.strip_prefix(language))
    };
    let scratch = with_release();

    let lines: Vec<&str> = blocks("sh\n")
        .flat_map(str::lines)
        .filter(|line| !line.starts_with("cargo "))
        .collect();
    assert!(lines.len() > 10);
    scratch
        .shell(&format!("{SETTING}{}", lines.join("\n")))
        .assert()
        .success();

    assert!(blocks("console\n").count() > 0);
    for block in blocks("console\n") {
        let (commands, output): (Vec<&str>, Vec<&str>) =
            block.lines().partition(|line| line.starts_with("$ "));
        let script: Vec<&str> = commands.iter().map(|command| &command[2..]).collect();
        scratch
            .shell(&script.join("\n"))
            .assert()
            .success()
            .stdout(output.join("\n") + "\n");
    }
}

#[test]
#[ignore = "needs fish"]
fn bash_and_fish_complete_values() {
    let folder = in_project("completions");
    let scratch = Scratch::new();
    for (line, expected) in [
        ("drbg --backend avx", "avx2\navx512\n"),
        ("verify SUMS --qu", "--quiet\n"),
        ("hmac -a sha3", "sha384\n"),
        ("sha256 --format s", "sri\n"),
    ] {
        let bash = format!(
            "source \"$FOLDER/hashkit.bash\"; COMP_WORDS=(hashkit {line}); COMP_CWORD=3
             _hashkit_or_files hashkit \"${{COMP_WORDS[3]}}\" \"${{COMP_WORDS[2]}}\"; printf '%s\\n' \"${{COMPREPLY[@]}}\""
        );
        let fish = format!(
            "fish -N -c 'source $FOLDER/hashkit.fish; complete -C \"hashkit {line}\"' | cut -f 1"
        );
        for script in [bash, fish] {
            scratch
                .shell(&script)
                .env("FOLDER", &folder)
                .assert()
                .success()
                .stdout(expected);
        }
    }
}
