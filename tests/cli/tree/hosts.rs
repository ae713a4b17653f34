//! The recipes of `docs/several-machines.md`, through an sshd of the test's own on the loopback
//! address. Both of its hosts are this machine.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Stdio};

use super::run;
use crate::expect::{Exits, Ran};
use crate::support::{HASHKIT, Scratch};

const PAGE: &str = include_str!("../../../docs/several-machines.md");
const HALT: &str = "--halt now,fail=1";

/// The hosts' `hashkit`. The first job to take the file `doomed` dies in mid-output.
const STAND_IN: &str = r#"#!/bin/bash
if mv "$HOME/doomed" "$HOME/killed" 2> /dev/null; then
    HASHKIT "$@" > "$HOME/whole"; head -z -n 5 "$HOME/whole"; kill -KILL $$
fi
echo >> "$HOME/jobs"; exec HASHKIT "$@"
"#;

struct Cluster {
    scratch: Scratch,
    sshd: Child,
}

impl Cluster {
    fn start() -> Self {
        let scratch = Scratch::new();
        let home = scratch.root().display();
        scratch.write("bin/hashkit", STAND_IN.replace("HASHKIT", HASHKIT));
        let keys = "for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done
            echo \"test $(cat host.pub)\" > known_hosts; chmod +x bin/hashkit; seq 5000 > log";
        run(&scratch, keys, 0);
        for number in 0..3000 {
            scratch.write(
                format!("a tree/{}/{number:0200}", number % 7),
                number.to_string(),
            );
        }
        scratch.write("a tree/line\nfeed", "");
        scratch.write("a tree/-", "");

        let port = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .port();
        let server = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {home}/host\nAuthorizedKeysFile {home}/user.pub
            AuthenticationMethods publickey\nStrictModes no\nPermitUserRC no\nDisableForwarding yes
            PidFile none\nLogLevel INFO\nSetEnv HOME={home} PATH={home}/bin:/usr/bin:/bin\n"
        );
        let client = format!(
            "HostName 127.0.0.1\nPort {port}\nIdentityFile {home}/user\nIdentitiesOnly yes
            IdentityAgent none\nHostKeyAlias test\nUserKnownHostsFile {home}/known_hosts
            GlobalKnownHostsFile /dev/null\nStrictHostKeyChecking yes\nBatchMode yes\n"
        );
        scratch.write("ssh_config", client);
        let mut command = scratch.program("/usr/sbin/sshd");
        command
            .args(["-D", "-e", "-f"])
            .arg(scratch.write("sshd_config", server));
        let mut sshd = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(sshd.stderr.take().unwrap()).lines();
        let cluster = Self { scratch, sshd };
        let first = log.next().unwrap().unwrap();
        assert!(
            first.starts_with("Server listening on 127.0.0.1"),
            "{first}"
        );
        std::thread::spawn(|| log.count());
        cluster
    }

    /// Runs the page's opening block, with `halt` for its `--halt`, and then the one under `heading`.
    #[track_caller]
    fn recipe(&self, heading: &str, halt: &str, succeeds: bool) -> Ran {
        let block = |text: &'static str| {
            text.split("```")
                .nth(1)
                .unwrap()
                .strip_prefix("sh")
                .unwrap()
        };
        let section = PAGE.split_once(&format!("\n## {heading}\n")).unwrap().1;
        let recipe = block(PAGE).replace(HALT, halt) + block(section);
        self.scratch.write("recipe", recipe);
        let script = "export HOME=$PWD PARALLEL_SSH=\"ssh -F $PWD/ssh_config\" HOSTS=1/one,1/two \
            TREE=\"$PWD/a tree\" SUMS=$PWD/SUMS LOG=$PWD/log; bash recipe || exit 1";
        self.scratch.shell(script).exits(i32::from(!succeeds))
    }

    /// As [`Self::recipe`], with one job killed.
    #[track_caller]
    fn recipe_with_a_death(&self, heading: &str, halt: &str, succeeds: bool) -> Ran {
        self.scratch.write("doomed", "");
        let ran = self.recipe(heading, halt, succeeds);
        fs::remove_file(self.scratch.path("killed")).expect("a job was killed");
        ran
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = self.sshd.kill();
        let _ = self.sshd.wait();
    }
}

#[test]
#[ignore = "needs sshd and GNU parallel"]
fn a_tree_is_hashed_and_verified_across_hosts() {
    let cluster = Cluster::start();
    let scratch = &cluster.scratch;
    let retrying = format!("{HALT} --retries 3");
    let same_as_alone = "hashkit sha256 -r -z -C 'a tree' | cmp - SUMS";

    cluster.recipe_with_a_death("Hashing a tree", HALT, false);
    assert!(!scratch.path("SUMS").exists());
    cluster.recipe_with_a_death("Hashing a tree", &retrying, true);
    run(scratch, &format!("{same_as_alone}; rm SUMS jobs"), 0);
    cluster.recipe("Hashing a tree", HALT, true);
    run(
        scratch,
        &format!("{same_as_alone}; test $(wc -l < jobs) -gt 2"),
        0,
    );

    cluster.recipe("Verifying it", HALT, true).prints("");
    cluster.recipe_with_a_death("Verifying it", HALT, false);
    cluster.recipe_with_a_death("Verifying it", "", false);
    scratch.write("a tree/-", "changed");
    cluster
        .recipe("Verifying it", HALT, false)
        .prints("./-: FAILED\n");
    fs::remove_file(scratch.path("a tree/-")).unwrap();
    cluster.recipe("Verifying it", HALT, false);
}

#[test]
#[ignore = "needs sshd and GNU parallel"]
fn logs_are_sampled_across_hosts() {
    let cluster = Cluster::start();
    let sample = cluster.recipe("Sampling their logs", HALT, true);
    assert_eq!(
        str::from_utf8(sample.stdout()).unwrap().lines().count(),
        1000
    );
    run(
        &cluster.scratch,
        "hashkit sample --merge --stats hosts.state",
        0,
    )
    .says("10000");
    cluster
        .recipe_with_a_death("Sampling their logs", HALT, false)
        .prints("");
}
