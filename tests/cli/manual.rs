//! Help, man pages, completions and the README: that they are current, and that they work.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Scratch, text};

fn in_project(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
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
    assert!(text(&help).contains("\n  sha256sum, sha256 ") && text(&help).contains("--no-mmap"));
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

/// Stands in for the web: `curl` serves the last word of a URL from the folder `site`.
const README_SETTING: &str = r#"
set -euo pipefail
curl() { local name=${*: -1}; name=${name##*/}; if [[ $1 == *O* ]]; then cp "site/$name" .; else cat "site/$name"; fi; }
mkdir site dist
echo 'echo installed' >site/install.sh
echo release >site/app.tar.gz
(cd site && hashkit sha256 app.tar.gz >SHA256SUMS)
INSTALLER_SHA256=$(hashkit sha256 --no-names site/install.sh)
echo page >dist/index.html
seq 5000 | sed 's/.*/GET user& 200/' >app.log
printf 'country,amount\nNO,5\nNO,7\nPE,3\n' >orders.csv
echo '{}' >body.json
export SECRET=key
TAG=$(hashkit hmac --key-env SECRET --no-names body.json)
"#;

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
    let scratch = Scratch::new();
    scratch.write("README.md", &readme);

    let lines: Vec<&str> = blocks("sh\n")
        .flat_map(str::lines)
        .filter(|line| !line.starts_with("cargo "))
        .collect();
    assert!(lines.len() > 10);
    scratch
        .shell(&format!("{README_SETTING}{}", lines.join("\n")))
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
