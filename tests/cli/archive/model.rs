//! A seeded model of an archive's life: edits, rot with the time put back, moves, kills at any point
//! and steps of the clock. Every damaged file must be reported by the time that it is due, none may
//! be accepted, and no sound file may be blamed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::time::{Duration, UNIX_EPOCH};

use chacha20::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

use super::step_clock;
use crate::expect::{Exits, sha256};
use crate::support::{Scratch, text};

const PERIOD_DAYS: i64 = 30;

#[derive(Clone, Default)]
struct ModelFile {
    /// What its owner last wrote.
    content: String,
    /// Seconds since 1970.
    modified: u64,
    rotten: Option<String>,
    /// Whether an audit that ran to its end has reported the rot.
    is_reported: bool,
    /// Whether the manifest lacks its content, and whether it lacks its name.
    is_edited: bool,
    is_moved: bool,
    /// The days on which it may last have matched. A killed run leaves that open.
    matched: Vec<i64>,
}

struct Model {
    scratch: Scratch,
    random: ChaCha8Rng,
    files: BTreeMap<String, ModelFile>,
    /// The digest of every rotten content that there has been.
    rotten: BTreeSet<String>,
    day: i64,
    counter: u64,
    damage_reports: usize,
}

impl Model {
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn fresh(&mut self) -> u64 {
        self.counter += 1;
        self.counter
    }

    fn pick(&mut self, fits: impl Fn(&ModelFile) -> bool) -> Option<(String, ModelFile)> {
        let fitting: Vec<_> = self
            .files
            .clone()
            .into_iter()
            .filter(|it| fits(&it.1))
            .collect();
        let index = self.below(fitting.len().max(1));
        fitting.into_iter().nth(index)
    }

    fn store(&mut self, name: String, file: ModelFile) {
        let path = self.scratch.write(
            format!("t/{name}"),
            file.rotten.as_ref().unwrap_or(&file.content),
        );
        let time = UNIX_EPOCH + Duration::from_secs(file.modified);
        File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(time)
            .unwrap();
        self.files.insert(name, file);
    }

    fn write_new_content(&mut self, name: String, file: ModelFile) {
        let modified = self.fresh();
        let (content, is_edited) = (format!("good {modified:05}"), true);
        self.store(
            name,
            ModelFile {
                content,
                modified,
                is_edited,
                ..file
            },
        );
    }

    fn add(&mut self) {
        let name = format!("d{}/f{}", self.below(3), self.fresh());
        self.write_new_content(
            name,
            ModelFile {
                is_moved: true,
                ..ModelFile::default()
            },
        );
    }

    fn rename(&mut self, old: &str, new: String) {
        let file = self.files.remove(old).unwrap();
        fs::remove_file(self.scratch.path(format!("t/{old}"))).unwrap();
        self.store(
            new,
            ModelFile {
                is_moved: true,
                ..file
            },
        );
    }

    /// A file that is both edited and moved between two updates cannot be told from a damaged one, and
    /// rot that comes before an edit is ever read cannot be seen. So neither happens here.
    fn step(&mut self) {
        let is_sound = |it: &ModelFile| it.rotten.is_none();
        match self.below(14) {
            0 => self.add(),
            1 | 2 => {
                if let Some((name, file)) = self.pick(|it| is_sound(it) && !it.is_moved) {
                    self.write_new_content(name, file);
                }
            }
            3 => {
                if let Some((name, file)) = self.pick(|it| is_sound(it) && !it.is_edited) {
                    let rotten = format!("evil {:05}", self.fresh());
                    self.rotten.insert(sha256(&rotten));
                    self.store(
                        name,
                        ModelFile {
                            rotten: Some(rotten),
                            ..file
                        },
                    );
                }
            }
            4 => {
                if let Some((name, mut file)) = self.pick(|it| it.is_reported && !it.is_moved) {
                    if self.below(2) == 0 {
                        file.modified = self.fresh();
                        return self.store(name, file);
                    }
                    self.store(
                        name,
                        ModelFile {
                            rotten: None,
                            is_reported: false,
                            ..file
                        },
                    );
                    self.audit(false, false);
                }
            }
            5 => {
                if let Some((old, _)) = self.pick(|it| !it.is_edited) {
                    let new = format!("d{}/f{}", self.below(3), self.fresh());
                    self.rename(&old, new);
                }
            }
            6 => {
                let (old, new) = (
                    format!("d{}/", self.below(3)),
                    format!("m{}/", self.fresh()),
                );
                for (name, file) in self.files.clone() {
                    if name.starts_with(&old) && !file.is_edited {
                        self.rename(&name, name.replace(&old, &new));
                    }
                }
            }
            7 | 8 => {
                let days = self.below(50) as i64 - 10;
                self.day += days;
                step_clock(&self.scratch, days);
            }
            9..=11 => {
                let (is_killed, is_brief) = (self.below(3) == 0, self.below(4) == 0);
                self.audit(is_killed, is_brief);
            }
            _ => {
                let is_killed = self.below(3) == 0;
                self.update(is_killed);
            }
        }
    }

    /// Runs `hashkit` to its end, and returns its output and all that it appended to the ledger, which
    /// a link to the old file keeps. A kill at any point leaves some start of that.
    fn run(&self, words: &str) -> (String, Vec<u8>, usize) {
        let (ledger, journal) = (self.scratch.path("L"), self.scratch.path("journal"));
        let old_len = self.scratch.read("L").len();
        fs::hard_link(ledger, &journal).unwrap();
        let ran = self
            .scratch
            .hashkit(words.split(' '))
            .args(["-Ct", "--ledger=L"])
            .output()
            .unwrap();
        assert!(
            matches!(ran.status.code(), Some(0 | 1 | 3)),
            "{}",
            text(&ran.stderr)
        );
        let appended = self.scratch.read("journal");
        fs::remove_file(journal).unwrap();
        (text(&ran.stdout).to_owned(), appended, old_len)
    }

    fn cut_ledger(&mut self, journal: &[u8], old_len: usize) {
        let len = old_len + self.below(journal.len() - old_len + 1);
        self.scratch.write("L", &journal[..len]);
    }

    fn audit(&mut self, is_killed: bool, is_brief: bool) {
        let duration = if is_brief { "0s" } else { "1h" };
        let (output, journal, old_len) = self.run(&format!(
            "verify SUMS --json --due={PERIOD_DAYS}d --duration={duration}"
        ));
        let objects = output
            .lines()
            .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let results: BTreeMap<_, _> = objects
            .map(|it| (it["path"].as_str().unwrap().to_owned(), it))
            .collect();
        for (name, file) in self.files.iter_mut().filter(|(_, file)| !file.is_moved) {
            let is_due = file
                .matched
                .iter()
                .all(|day| !(0..PERIOD_DAYS).contains(&(self.day - day)));
            let Some(result) = results.get(name) else {
                assert!(
                    is_brief || !(is_due || file.is_edited || file.is_reported),
                    "{name} was not read"
                );
                continue;
            };
            let verdict = result["cause"]
                .as_str()
                .or(result["status"].as_str())
                .unwrap();
            match file {
                ModelFile {
                    rotten: Some(_), ..
                } => {
                    assert_eq!(verdict, "damaged", "{name}");
                    file.is_reported |= !is_killed;
                    self.damage_reports += 1;
                }
                ModelFile {
                    is_edited: true, ..
                } => assert_eq!(verdict, "edited", "{name}"),
                _ => {
                    assert_eq!(verdict, "ok", "{name}");
                    file.matched.retain(|_| is_killed);
                    file.matched.push(self.day);
                }
            }
        }
        if is_killed {
            // A run this short appends nothing before it compacts, so its new lines are appended here.
            let (old, new) = (text(&journal[..old_len]), self.scratch.read("L"));
            let whole = &old[..=old.rfind('\n').unwrap()];
            let added = text(&new)
                .split_inclusive('\n')
                .filter(|line| !whole.contains(line));
            self.cut_ledger(
                String::from_iter([whole].into_iter().chain(added)).as_bytes(),
                whole.len(),
            );
        }
    }

    fn update(&mut self, is_killed: bool) {
        let old_manifest = self.scratch.read("SUMS");
        let (_, journal, old_len) = self.run("update SUMS --edited --prune --force");
        for file in self
            .files
            .values_mut()
            .filter(|it| it.is_edited || it.is_moved)
        {
            file.matched.push(self.day);
        }
        let manifest = text(&self.scratch.read("SUMS")).to_owned();
        assert!(
            self.rotten.iter().all(|digest| !manifest.contains(digest)),
            "rot was accepted"
        );
        let lines = self
            .files
            .iter()
            .map(|(name, file)| format!("{}  {name}\n", sha256(&file.content)));
        assert_eq!(manifest, lines.collect::<String>());
        if is_killed && (journal.len() == old_len || self.below(2) == 0) {
            self.scratch.write("SUMS", old_manifest);
            return self.cut_ledger(&journal, old_len);
        }
        if is_killed {
            self.scratch.write("L", journal);
        }
        for file in self.files.values_mut() {
            (file.is_edited, file.is_moved) = (false, false);
        }
    }
}

/// Runs one archive's life, and returns how often damage was reported.
fn live(seed: u64) -> usize {
    let mut model = Model {
        scratch: Scratch::new(),
        random: ChaCha8Rng::seed_from_u64(seed),
        files: BTreeMap::new(),
        rotten: BTreeSet::new(),
        day: 0,
        counter: 0,
        damage_reports: 0,
    };
    (0..8).for_each(|_| model.add());
    let create = ["update", "SUMS", "-Ct", "--ledger=L", "--create"];
    model.scratch.hashkit(create).exits(0);
    model.update(false);
    (0..100).for_each(|_| model.step());
    model.damage_reports
}

#[test]
fn damage_is_reported_when_due_and_never_accepted() {
    let seeds = std::env::var("HASHKIT_MODEL_SEEDS").map_or(12, |it| it.parse().unwrap());
    let life =
        |seed| std::panic::catch_unwind(|| live(seed)).unwrap_or_else(|_| panic!("seed {seed}"));
    assert!((0..seeds).map(life).sum::<usize>() > 50);
}
