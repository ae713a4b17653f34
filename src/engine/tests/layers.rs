//! The modules of the engine import only downwards, in the order of the table in the architecture.

use std::collections::HashMap;
use std::path::Path;

use regex::Regex;

/// Each module's row in the first table.
fn rows(document: &str) -> HashMap<&str, usize> {
    let table = document.lines().skip_while(|line| !line.starts_with('|'));
    let cells = table.map_while(|line| line.split('|').nth(2));
    (cells.enumerate())
        .flat_map(|(row, cell)| {
            cell.split('`')
                .skip(1)
                .step_by(2)
                .map(move |name| (name, row))
        })
        .collect()
}

#[test]
fn every_import_leads_to_a_lower_row() {
    let rows = rows(include_str!("../../../docs/architecture.md"));
    let engine = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine");
    let comments_and_tests = Regex::new(r"//.*|#\[cfg\(.*test.*\n(pub )?mod \w+ \{(?s).*").unwrap();
    let import = Regex::new(r"\b(crate::engine|crate|super)::(\w+)").unwrap();
    let mut imports = 0;
    for entry in walkdir::WalkDir::new(&engine) {
        let path = entry.unwrap().into_path();
        let inner = path.strip_prefix(&engine).unwrap().with_extension("");
        let parts: Vec<_> = inner.iter().map(|part| part.to_str().unwrap()).collect();
        if path.is_dir() || parts == ["mod"] || parts.contains(&"tests") {
            continue;
        }
        let (module, is_root) = (parts[0], matches!(parts[1..], [] | ["mod"]));
        let source = std::fs::read_to_string(&path).unwrap();
        for found in import.captures_iter(&comments_and_tests.replace_all(&source, "")) {
            let (from, other) = (&found[1], &found[2]);
            assert_ne!(other, "cmd", "{}", path.display());
            let is_sibling = from == "crate::engine" || (from == "super" && is_root);
            if is_sibling && other != module {
                assert!(
                    rows[other] > rows[module],
                    "{} uses {other}",
                    path.display()
                );
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}
