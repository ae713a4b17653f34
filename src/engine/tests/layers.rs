//! Checks the direction of imports: the engine's layers import only downwards, and no two modules
//! with the same parent import each other, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

/// From the top down, as `engine/mod.rs` lists them.
const LAYERS: [&str; 7] = ["files", "data", "schedule", "formats", "io", "hash", "sys"];

type ModulePath = Vec<String>;
/// For each parent module, which of its children each child imports.
type SiblingImports = BTreeMap<ModulePath, BTreeMap<String, BTreeSet<String>>>;

/// Every path in `source` that has a `::`, with groups expanded: `a::{b, c::{d, e}}` gives
/// `a::b`, `a::c::d` and `a::c::e`. Comments and inline test modules are left out.
fn paths_in(source: &str) -> Vec<String> {
    let ignored = Regex::new(r"//.*|#\[cfg\(.*test.*\n(pub )?mod \w+ \{(?s).*| as \w+").unwrap();
    let innermost_group = Regex::new(r"([\w:]+::)\{([^{}]*)\}").unwrap();
    let mut source = ignored.replace_all(source, "").into_owned();
    while innermost_group.is_match(&source) {
        let expand = |group: &regex::Captures| {
            let items = group[2]
                .split(',')
                .map(str::trim)
                .filter(|it| !it.is_empty());
            let paths: Vec<_> = items.map(|item| format!("{}{item}", &group[1])).collect();
            paths.join(",")
        };
        source = innermost_group.replace_all(&source, expand).into_owned();
    }
    let path = Regex::new(r"\w+(::\w+)+").unwrap();
    (path.find_iter(&source).map(|it| it.as_str().to_owned())).collect()
}

/// The paths that each module of the crate in `root` names, leaving out its tests.
fn read_modules(root: &str) -> BTreeMap<ModulePath, Vec<String>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
    let mut modules = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&root) {
        let file = entry.unwrap().into_path();
        let module: ModulePath = (file.strip_prefix(&root).unwrap().with_extension("").iter())
            .map(|part| part.to_str().unwrap().to_owned())
            .filter(|part| part != "mod" && part != "main")
            .collect();
        if file.is_file() && !module.iter().any(|part| part == "tests") {
            modules.insert(module, paths_in(&std::fs::read_to_string(file).unwrap()));
        }
    }
    modules
}

fn sibling_imports(modules: &BTreeMap<ModulePath, Vec<String>>) -> SiblingImports {
    let mut imports = SiblingImports::new();
    for (module, paths) in modules {
        for path in paths {
            let mut target = module.clone();
            for part in path.split("::") {
                match part {
                    "crate" => target.clear(),
                    "super" => drop(target.pop()),
                    "self" => {}
                    _ => target.push(part.to_owned()),
                }
            }
            let depth = (module.iter().zip(&target).take_while(|(a, b)| a == b)).count();
            if depth < module.len()
                && target
                    .get(..=depth)
                    .is_some_and(|it| modules.contains_key(it))
            {
                let siblings = imports.entry(module[..depth].to_vec()).or_default();
                let imported = siblings.entry(module[depth].clone()).or_default();
                imported.insert(target[depth].clone());
            }
        }
    }
    imports
}

/// The modules that are on an import cycle, found by removing all those that cannot be.
fn cyclic(mut imports: BTreeMap<String, BTreeSet<String>>) -> BTreeMap<String, BTreeSet<String>> {
    loop {
        let before = imports.clone();
        imports.retain(|module, imported| {
            imported.retain(|other| before.contains_key(other));
            !imported.is_empty() && before.values().any(|others| others.contains(module))
        });
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn every_layer_imports_only_lower_ones() {
    let imports = sibling_imports(&read_modules("src"));
    assert!(
        !imports[&vec![]].contains_key("engine"),
        "the engine imports cmd"
    );
    let depth = |layer: &str| LAYERS.iter().position(|it| *it == layer).expect(layer);
    let layers = &imports[&vec!["engine".to_owned()]];
    assert!(layers["files"].contains("schedule"), "no imports were seen");
    for (layer, imported) in layers {
        for other in imported {
            assert!(depth(other) > depth(layer), "{layer} imports {other}");
        }
    }
}

#[test]
fn no_sibling_modules_import_each_other() {
    let mut cycles = Vec::new();
    for root in ["src", "benches/peers"] {
        for (parent, imports) in sibling_imports(&read_modules(root)) {
            let cycle = cyclic(imports);
            if !cycle.is_empty() {
                cycles.push(format!("{root}/{}: {cycle:?}", parent.join("/")));
            }
        }
    }
    assert!(cycles.is_empty(), "{}", cycles.join("\n"));
}

#[test]
fn grouped_imports_are_seen() {
    let a = paths_in("use crate::{x::{self, b::B as C},\n    y,\n};");
    assert_eq!(a, ["crate::x::self", "crate::x::b::B", "crate::y"]);
    let modules = BTreeMap::from([
        (vec!["x".to_owned(), "a".to_owned()], a),
        (
            vec!["x".to_owned(), "b".to_owned()],
            paths_in("use super::{a::A, D};"),
        ),
    ]);
    let imports = sibling_imports(&modules)
        .remove(&vec!["x".to_owned()])
        .unwrap();
    assert_eq!(cyclic(imports).into_keys().collect::<Vec<_>>(), ["a", "b"]);
}
