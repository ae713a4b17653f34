//! Times shell commands in turn, so that a noisy machine treats them alike.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::case::{Agreement, Case};
use crate::row::Row;

#[derive(Clone)]
pub struct Runner {
    data: PathBuf,
    /// Our binary's folder, then `HASHKIT_PEERS`, then the usual path.
    folders: Vec<PathBuf>,
}

impl Runner {
    /// `binary` must be named `hashkit`.
    pub fn new(data: PathBuf, binary: &Path) -> Result<Self> {
        let peers = std::env::var_os("HASHKIT_PEERS").map(PathBuf::from);
        let usual = std::env::var_os("PATH").unwrap_or_default();
        let folders: Vec<PathBuf> = [folder_of(binary)?]
            .into_iter()
            .chain(peers)
            .chain(std::env::split_paths(&usual))
            .collect();
        Ok(Self { data, folders })
    }

    /// The same, with another build of hashkit.
    pub fn with_binary(&self, binary: &Path) -> Result<Self> {
        let mut other = self.clone();
        other.folders[0] = folder_of(binary)?;
        Ok(other)
    }

    /// Each of `builds` that can run our command takes its turn too.
    pub fn compare(&self, case: &Case, builds: &[Self]) -> Result<Vec<Row>> {
        let peers = || case.rivals.iter().chain(case.bystanders);
        let scripts: Vec<&str> = [case.ours]
            .into_iter()
            .chain(peers().map(|peer| peer.1))
            .collect();
        self.check_agreement(case, &scripts)?;

        let cores = std::thread::available_parallelism()?.get();
        let mut turns: Vec<_> = scripts.iter().map(|&script| Some((self, script))).collect();
        turns.extend(
            builds
                .iter()
                .map(|build| build.can_run(case.ours).then_some((build, case.ours))),
        );
        let mut times = vec![Vec::new(); turns.len()];
        for _ in 0..case.runs {
            for (turn, times) in turns.iter().zip(&mut times) {
                let Some((runner, script)) = turn else {
                    continue;
                };
                self.prepare_cache(case)?;
                let mut command = runner.command(script, cores)?;
                let start = Instant::now();
                let status = command.stdout(Stdio::null()).status()?;
                times.push(start.elapsed().as_secs_f64());
                ensure!(status.success(), "`{script}` failed");
            }
        }
        let build_times = (times.drain(scripts.len()..))
            .map(|times| (!times.is_empty()).then(|| median(times)))
            .collect();
        let medians: Vec<f64> = times.into_iter().map(median).collect();
        let mut rows: Vec<Row> = peers()
            .zip(&medians[1..])
            .map(|((peer, _), &peer_time)| Row {
                title: case.title.to_owned(),
                peer: (*peer).to_owned(),
                our_time: medians[0],
                peer_time,
                peak_mib: None,
                target: None,
                build_times: Vec::new(),
            })
            .collect();
        rows[..case.rivals.len()].sort_by(|a, b| a.peer_time.total_cmp(&b.peer_time));
        rows[0].target = case.target;
        rows[0].build_times = build_times;
        rows[0].peak_mib = Some(self.peak_mib(case.ours)?);
        Ok(rows)
    }

    fn can_run(&self, script: &str) -> bool {
        self.output(&format!("{{ {script}; }} > /dev/null 2>&1"))
            .is_ok()
    }

    /// Runs a script on one core, so that parallel processes cannot mix their lines.
    pub fn output(&self, script: &str) -> Result<String> {
        let output = self.command(script, 1)?.stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "`{script}` failed");
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Plain words are run without a shell, whose start would swamp the time for a tiny file.
    fn command(&self, script: &str, cores: usize) -> Result<Command> {
        let words: Vec<&str> = if script.contains(['|', '>', '*', '$']) {
            vec!["bash", "-o", "pipefail", "-c", script]
        } else {
            script.split(' ').collect()
        };
        let program = self
            .folders
            .iter()
            .map(|folder| folder.join(words[0]))
            .find(|path| path.is_file());
        let mut command =
            Command::new(program.with_context(|| format!("{} is not installed", words[0]))?);
        command
            .args(&words[1..])
            .current_dir(&self.data)
            .stdin(Stdio::null());
        // Cargo's library path would send every process's loader on a search.
        command
            .env("PATH", std::env::join_paths(&self.folders)?)
            .env("CORES", cores.to_string())
            .env_remove("LD_LIBRARY_PATH");
        Ok(command)
    }

    fn check_agreement(&self, case: &Case, scripts: &[&str]) -> Result<()> {
        let (mut our_digests, mut our_size) = (None, None);
        for script in scripts {
            match case.agreement {
                Agreement::Digests | Agreement::Output => {
                    let digests = match (case.agreement, self.output(script)?) {
                        (Agreement::Digests, output) => digests_in(&output),
                        (_, output) => output.lines().map(String::from).collect(),
                    };
                    let agree = !digests.is_empty()
                        && *our_digests.get_or_insert_with(|| digests.clone()) == digests;
                    ensure!(
                        agree,
                        "`{script}` does not give the digests of `{}`",
                        case.ours
                    );
                }
                Agreement::Lines(expected, tolerance) => {
                    let lines = self.output(script)?.lines().count();
                    let near = lines.abs_diff(expected) as f64 <= tolerance * expected as f64;
                    ensure!(near, "`{script}` gave {lines} lines instead of {expected}");
                }
                Agreement::Size(tolerance) => {
                    let size: f64 = self.output(script)?.trim().parse()?;
                    let ours = *our_size.get_or_insert(size);
                    ensure!(
                        ours <= size * (1.0 + tolerance),
                        "`{script}` wrote {size} bytes to our {ours}"
                    );
                }
                Agreement::Success => drop(self.output(&format!("{script} > /dev/null"))?),
            }
        }
        Ok(())
    }

    /// Warms the cache before every run, since some machines evict pages that lie idle.
    fn prepare_cache(&self, case: &Case) -> Result<()> {
        for entry in walkdir::WalkDir::new(self.data.join(case.input)) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let mut file = std::fs::File::open(entry.path())?;
                if case.cold {
                    evict(&file)?;
                } else {
                    std::io::copy(
                        &mut std::io::BufReader::with_capacity(1 << 17, &mut file),
                        &mut std::io::sink(),
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Peak resident memory, mapped pages included, as GNU time reports it.
    fn peak_mib(&self, script: &str) -> Result<f64> {
        let timed = script.replacen("hashkit ", "command time -f %M -o peak.txt hashkit ", 1);
        self.output(&format!("{timed} > /dev/null"))?;
        Ok(std::fs::read_to_string(self.data.join("peak.txt"))?
            .trim()
            .parse::<f64>()?
            / 1024.0)
    }
}

fn folder_of(binary: &Path) -> Result<PathBuf> {
    let found = binary
        .canonicalize()
        .with_context(|| binary.display().to_string())?;
    ensure!(
        found.ends_with("hashkit"),
        "{} is not named hashkit",
        found.display()
    );
    Ok(found.with_file_name(""))
}

#[cfg(target_os = "linux")]
fn evict(file: &std::fs::File) -> Result<()> {
    Ok(rustix::fs::fadvise(
        file,
        0,
        None,
        rustix::fs::Advice::DontNeed,
    )?)
}

#[cfg(not(target_os = "linux"))]
fn evict(_: &std::fs::File) -> Result<()> {
    anyhow::bail!("the cold-cache rows need Linux")
}

fn digests_in(output: &str) -> Vec<String> {
    let is_digest =
        |word: &&str| word.len() >= 16 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let mut digests: Vec<String> = output
        .split_whitespace()
        .filter(is_digest)
        .map(str::to_lowercase)
        .collect();
    digests.sort();
    digests
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
