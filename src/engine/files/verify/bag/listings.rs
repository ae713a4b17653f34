//! The rules about which files a bag's manifests list: each payload file once in every payload
//! manifest, each payload manifest in every tag manifest, and nothing outside the bag.

use bstr::ByteSlice;
use foldhash::{HashMap, HashSet};

use super::{Bag, invalid, leaves};
use crate::engine::files::catalog::Catalog;
use crate::engine::files::tree::{PathId, PathIds, base_name, split_folder};
use crate::engine::files::verify::finding::Finding;
use crate::engine::formats::manifest::bag::{self, Oxum};
use crate::engine::formats::manifest::{BagFault, BagManifestName};

/// Which files the manifests list.
pub struct Listings<'b, 'a> {
    bag: &'b Bag,
    catalog: &'a Catalog<'a>,
    path_ids: PathIds<'a>,
    /// The files that any payload manifest lists.
    payload: HashSet<PathId<'a>>,
}

impl<'b, 'a> Listings<'b, 'a> {
    /// Adds a finding for each file that is listed too seldom, or too often.
    pub fn new(bag: &'b Bag, catalog: &'a Catalog<'a>, findings: &mut Vec<Finding>) -> Self {
        let is_strict = bag.declaration.is_strict();
        let (mut path_ids, mut entries) = (PathIds::new(catalog.root), catalog.entries());
        let (mut payload, mut payload_names, mut sets) =
            (HashSet::default(), Vec::new(), Vec::new());
        for located in catalog.manifests {
            let path = located.location.input.name();
            let kind = BagManifestName::of(path).expect("that is how it was found");
            let title = base_name(located.location.input.name_bytes()).to_str_lossy();
            let foreign = located
                .manifest
                .lines()
                .find(|line| !bag::is_manifest_line(line.text));
            findings.extend(
                foreign.map(|it| invalid(title.as_bytes(), BagFault::ManifestLine(it.number))),
            );
            let mut listed: HashSet<PathId<'a>> = HashSet::default();
            for (name, entry) in entries.by_ref().take(located.manifest.entries().len()) {
                let path_id = path_ids.of(name);
                if entry.algorithm() != kind.algorithm {
                    findings.push(invalid(
                        title.as_bytes(),
                        BagFault::OtherAlgorithm(entry.line),
                    ));
                }
                if !listed.insert(path_id) && is_strict {
                    findings.push(invalid(name, BagFault::ListedTwiceIn(title.to_string())));
                }
                if !kind.is_tag_manifest && payload.insert(path_id) {
                    payload_names.push(name);
                }
            }
            sets.push((title, kind, listed));
        }
        for (title, kind, listed) in sets.iter().filter(|_| is_strict) {
            let listed: &HashSet<PathId<'_>> = listed;
            let mut has = |name: &[u8]| listed.contains(&path_ids.of(name));
            if !kind.is_tag_manifest {
                let lacking = payload_names.iter().filter(|name| !has(name));
                findings.extend(
                    lacking.map(|name| invalid(name, BagFault::NotListedIn(title.to_string()))),
                );
                continue;
            }
            for (name, other) in &bag.manifests {
                let fault = match (other.is_tag_manifest, has(name.as_bytes())) {
                    (false, false) => BagFault::NotListedIn(title.to_string()),
                    (true, true) => BagFault::TagManifestIn(title.to_string()),
                    _ => continue,
                };
                findings.push(invalid(name.as_bytes(), fault));
            }
        }
        Self {
            bag,
            catalog,
            path_ids,
            payload,
        }
    }

    /// Returns, for each entry, whether its file is within the bag, and also the size of the listed
    /// payload. Adds a finding for each file that is outside.
    pub fn look_up_files(&self, findings: &mut Vec<Finding>) -> (Vec<bool>, Oxum) {
        let (root, real_path) = (self.catalog.root, &self.bag.real_path);
        let (mut path_ids, mut oxum) = (self.path_ids.clone(), (0_u64, 0));
        let mut folders: HashMap<&[u8], bool> = HashMap::default();
        let mut files: HashMap<PathId<'a>, bool> = HashMap::default();
        let is_inside = |(name, _): (&'a [u8], _)| {
            *files
                .entry(path_ids.of(name))
                .or_insert_with_key(|path_id| {
                    let folder = folders.entry(split_folder(name).0);
                    let is_in_other_folder =
                        *folder.or_insert_with_key(|it| leaves(real_path, &root.folder_path(it)));
                    let path = root.path(name);
                    if is_in_other_folder || (path.is_symlink() && leaves(real_path, &path)) {
                        findings.push(invalid(name, BagFault::LeavesBag));
                        return false;
                    }
                    if let (true, Ok(file)) = (self.payload.contains(path_id), path.metadata()) {
                        oxum = (oxum.0.saturating_add(file.len()), oxum.1 + 1);
                    }
                    true
                })
        };
        (self.catalog.entries().map(is_inside).collect(), oxum)
    }

    /// Checks the lines of `fetch.txt`, and returns how many of its files are absent.
    pub fn check_fetch(&self, text: &[u8]) -> Result<usize, BagFault> {
        let (mut path_ids, mut absent) = (self.path_ids.clone(), 0);
        let payload: &HashSet<PathId<'_>> = &self.payload;
        for line in bag::fetch_paths(text) {
            let (number, readings) = line?;
            let listed = readings
                .iter()
                .find(|name| payload.contains(&path_ids.of(name)));
            absent += usize::from(
                !self
                    .catalog
                    .root
                    .has(listed.ok_or(BagFault::FetchUnlisted(number))?),
            );
        }
        Ok(absent)
    }
}
