//! Writes the benchmark's inputs, about 8 GB, from a fixed seed.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::Result;
use chacha20::ChaCha8Rng;
use flate2::Compression;
use flate2::write::GzEncoder;
use rand_core::{Rng, SeedableRng};

/// Makes the inputs in `root`, unless they are there. `tiny` comes last, and marks a complete set.
pub fn make(root: &Path) -> Result<()> {
    if root.join("tiny").exists() {
        return Ok(());
    }
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut noise = vec![0; 64 << 20];
    random.fill_bytes(&mut noise);

    fs::create_dir_all(root.join("mid"))?;
    write_repeated(&root.join("big.bin"), &noise, 32)?;
    for i in 0..64 {
        fs::write(
            root.join(format!("mid/f{i:02}")),
            &noise[i * 1000..][..16 << 20],
        )?;
    }
    for i in 0..50_000 {
        let folder = root.join(format!("small/d{:03}", i / 250));
        fs::create_dir_all(&folder)?;
        let len = ((8.3 + 1.3 * normal(&mut random)).exp() as usize).min(1 << 20);
        fs::write(folder.join(format!("f{i:05}")), &noise[i..][..len])?;
    }
    write_repeated(&root.join("log.tsv"), &log_lines(&mut random, 500_000)?, 20)?;
    let mut integers = BufWriter::new(File::create(root.join("ints.txt"))?);
    (1..=10_000_000).try_for_each(|i| writeln!(integers, "{i}"))?;
    integers.flush()?;
    Ok(fs::write(root.join("tiny"), "abc")?)
}

/// The log in four gzip files, unless they are there.
pub fn pack_log(root: &Path) -> Result<()> {
    let (packed, unfinished) = (root.join("packed"), root.join("packing"));
    if packed.exists() {
        return Ok(());
    }
    fs::create_dir_all(&unfinished)?;
    let mut log = BufReader::new(File::open(root.join("log.tsv"))?);
    let quarter = log.get_ref().metadata()?.len().div_ceil(4);
    for i in 0..4 {
        let file = File::create(unfinished.join(format!("{i}.tsv.gz")))?;
        let mut encoder = GzEncoder::new(file, Compression::default());
        io::copy(&mut log.by_ref().take(quarter), &mut encoder)?;
        let mut rest_of_line = Vec::new();
        log.read_until(b'\n', &mut rest_of_line)?;
        encoder.write_all(&rest_of_line)?;
        encoder.finish()?;
    }
    Ok(fs::rename(unfinished, packed)?)
}

/// An access log of 1 GB, and the same requests in three other formats, unless they are there.
pub fn make_requests(root: &Path) -> Result<()> {
    if root.join("access.log").exists() {
        return Ok(());
    }
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut below = |bound: u64| random.next_u64() % bound;
    let [mut access, mut csv, mut json, mut logfmt] = [const { Vec::new() }; 4];
    for i in 0..500_000 {
        let client = match below(10) {
            0 => format!("2001:db8:{:x}::{:x}", below(1 << 16), below(1 << 16)),
            _ => Ipv4Addr::from(below(1 << 32) as u32).to_string(),
        };
        let (user, time) = (below(100_000), format!("00:{:02}:{:02}", i % 60, i % 59));
        let query = match below(10) {
            0 => format!("?email=user{user}@example.org"),
            1 => format!("?email=user{user}%40example.org&q=a%20b"),
            _ => String::new(),
        };
        let (path, bytes) = (
            format!("/api/v1/items/{}.json{query}", below(1 << 20)),
            below(50_000),
        );
        let (status, email) = (
            [404, 500].get(below(10) as usize).unwrap_or(&200),
            format!("user{user}@example.org"),
        );
        let agent = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";
        writeln!(
            access,
            r#"{client} - - [01/Jan/2026:{time} +0000] "GET {path} HTTP/1.1" {status} {bytes} "https://example.org/shop" "{agent}""#
        )?;
        writeln!(
            csv,
            "2026-01-01T{time}Z,{client},{email},{path},{status},{agent}"
        )?;
        writeln!(
            json,
            r#"{{"time":"2026-01-01T{time}Z","client":"{client}","user":{{"id":{user},"email":"{email}"}},"path":"{path}","status":{status},"agent":"{agent}"}}"#
        )?;
        writeln!(
            logfmt,
            r#"time=2026-01-01T{time}Z client={client} email={email} path={path} status={status} agent="{agent}""#
        )?;
    }
    let header = b"time,client,email,path,status,agent\n";
    fs::write(
        root.join("requests.csv"),
        [header, &csv.repeat(4)[..]].concat(),
    )?;
    write_repeated(&root.join("requests.jsonl"), &json, 4)?;
    write_repeated(&root.join("requests.logfmt"), &logfmt, 4)?;
    write_repeated(&root.join("access.log"), &access, 10)
}

/// 600,000 documents whose words follow Zipf's law, unless they are there. A fifth of them repeat
/// the text of an earlier one.
pub fn make_documents(root: &Path) -> Result<()> {
    const WORDS: usize = 30_000;
    if root.join("docs.jsonl").exists() {
        return Ok(());
    }
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let mut words: Vec<String> = Vec::new();
    for _ in 0..WORDS {
        let letters = (0..2 + below(8)).map(|_| char::from(b"etaoinshrdlucmfw"[below(16)]));
        words.push(letters.collect());
    }
    let (mut documents, mut earlier) = (Vec::new(), Vec::<String>::new());
    for id in 0..600_000 {
        let text = match id > 0 && below(5) == 0 {
            true => earlier[below(earlier.len())].clone(),
            false => {
                let ranks = (0..20 + below(220))
                    .map(|_| (WORDS as f64).powf(below(1 << 30) as f64 / f64::from(1 << 30)));
                Vec::from_iter(ranks.map(|rank| &words[rank as usize - 1][..])).join(" ")
            }
        };
        let (user, label) = (below(50_000), char::from(b"aaaaabbc"[below(8)]));
        writeln!(
            documents,
            r#"{{"id": {id}, "user": "u{user}", "label": "{label}", "text": "{text}"}}"#
        )?;
        if earlier.len() < 100_000 {
            earlier.push(text);
        }
    }
    Ok(fs::write(root.join("docs.jsonl"), documents)?)
}

fn write_repeated(path: &Path, content: &[u8], times: usize) -> Result<()> {
    let mut file = File::create(path)?;
    Ok((0..times).try_for_each(|_| file.write_all(content))?)
}

/// Time, user, status, bytes and path, about 100 bytes a line.
fn log_lines(random: &mut impl Rng, count: usize) -> Result<Vec<u8>> {
    let mut below = |bound: u64| random.next_u64() % bound;
    let mut lines = Vec::new();
    for i in 0..count {
        let (minute, second, user) = (i % 60, i % 59, below(100_000));
        let status = [404, 500].get(below(10) as usize).unwrap_or(&200);
        let (bytes, path) = (1 + below(49_999), "x".repeat(5 + below(105) as usize));
        writeln!(
            lines,
            "2026-01-01T00:{minute:02}:{second:02}Z\tu{user}\t{status}\t{bytes}\t/api/v1/{path}"
        )?;
    }
    Ok(lines)
}

/// A standard normal value, by the Box-Muller transform.
fn normal(random: &mut impl Rng) -> f64 {
    let [radius, angle] = [(); 2].map(|()| (f64::from(random.next_u32()) + 0.5) / 2f64.powi(32));
    (-2.0 * radius.ln()).sqrt() * (std::f64::consts::TAU * angle).cos()
}
