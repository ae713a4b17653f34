//! However a manifest is mutated, a corrupted file that is asked for never passes.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::forms::forms;
use super::release;
use super::structured::documents;
use crate::expect::sha256;

#[derive(Clone, Debug)]
pub enum Edit {
    Insert(&'static str),
    Remove(usize),
    Flip(u8),
    Truncate,
    Repeat(usize),
}

pub fn edit() -> impl Strategy<Value = Edit> {
    let pieces = vec![
        "\n",
        "\r",
        "\0",
        " ",
        "#",
        "\\",
        "-",
        "*",
        "(",
        ")",
        ":",
        "/",
        "\u{feff}",
        "0",
        "\n ",
        "\n            ",
        " = ",
        ",",
        "\"",
        "%",
    ];
    prop_oneof![
        select(pieces).prop_map(Edit::Insert),
        (1..40_usize).prop_map(Edit::Remove),
        (0..8_u8).prop_map(Edit::Flip),
        Just(Edit::Truncate),
        (1..100_usize).prop_map(Edit::Repeat),
    ]
}

pub fn apply(manifest: &mut Vec<u8>, place: Index, edit: &Edit) {
    let mut tail = manifest.split_off(place.index(manifest.len() + 1));
    match *edit {
        Edit::Insert(piece) => manifest.extend(piece.bytes()),
        Edit::Remove(len) => drop(tail.drain(..len.min(tail.len()))),
        Edit::Flip(bit) => tail.iter_mut().take(1).for_each(|byte| *byte ^= 1 << bit),
        Edit::Truncate => tail.clear(),
        Edit::Repeat(len) => manifest.extend(tail.iter().take(len)),
    }
    manifest.append(&mut tail);
}

proptest! {
    #![proptest_config(Config {
        cases: 900,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_corrupted_file_never_passes(
        form in select(forms("app.zip")),
        edits in prop::collection::vec((any::<Index>(), edit()), 0..4),
    ) {
        // The intact file beside it gives a lax reader something to succeed on.
        let neighbour = if form.contains("PGP") { String::new() } else { format!("{}  other\n", sha256("other")) };
        never_passes("list", neighbour + &form, &edits)?;
    }

    #[test]
    fn a_corrupted_file_never_passes_a_structured_format(
        (list, text) in select(documents()),
        edits in prop::collection::vec((any::<Index>(), edit()), 0..4),
    ) {
        never_passes(list, text, &edits)?;
    }
}

fn never_passes(list: &str, text: String, edits: &[(Index, Edit)]) -> Result<(), TestCaseError> {
    let mut manifest = text.into_bytes();
    for (place, edit) in edits {
        apply(&mut manifest, *place, edit);
    }
    let scratch = release("");
    scratch.write(list, manifest);
    scratch.write("other", "other");
    // As long as the true content, so that only a digest can tell.
    scratch.write("app.zip", "the re1ease\n");
    let arguments = [
        "verify",
        list,
        "app.zip",
        "--pass",
        "--allow-weak",
        "--allow-unchecked",
    ];
    let output = scratch.hashkit(arguments).output().unwrap();
    prop_assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    prop_assert!(output.stdout.is_empty());
    prop_assert!(!String::from_utf8_lossy(&output.stderr).contains("internal error"));
    Ok(())
}
