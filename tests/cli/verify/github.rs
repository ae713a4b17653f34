//! A GitHub release as a manifest.

use serde_json::{Value, json};

use super::*;

fn asset(name: &str, size: usize, digest: Value) -> Value {
    json!({"name": name, "label": "", "uploader": {"name": "bot"}, "size": size, "digest": digest})
}

fn app() -> Value {
    asset(
        "app.zip",
        CONTENT.len(),
        format!("sha256:{}", right("sha256")).into(),
    )
}

#[test]
fn the_api_and_gh_are_read_indented_or_on_one_line() {
    let notes = format!(
        "See \"path\" and \"assets\": [\n{}  evil.zip",
        right("sha256")
    );
    let api = json!({"name": "v1", "body": notes, "assets": [app()]});
    for document in [
        format!("{api}"),
        format!("\u{feff}{api:#}\n").replace('\n', "\r\n"),
        json!({"assets": [app()]}).to_string(),
    ] {
        let scratch = release(document);
        tells_apart(&scratch, "list");
        tells_apart(&scratch, "- app.zip < list");
        tells_apart(&scratch, "list --name app.zip --pass < app.zip");
        verify(&scratch, "list --name evil.zip app.zip", 2).says("not listed");
    }
}

#[test]
fn a_thousand_assets_may_be_on_one_line_of_several_megabytes() {
    let mut assets = vec![asset(&"x".repeat(200), 1, Value::Null); 1000];
    assets
        .iter_mut()
        .for_each(|it| it["label"] = "y".repeat(5000).into());
    assets.push(app());
    tells_apart(
        &release(json!({"assets": assets}).to_string()),
        "list app.zip",
    );
}

#[test]
fn a_size_counts_and_an_asset_with_no_digest_is_listed_with_none() {
    let mut longer = app();
    longer["size"] = 99.into();
    verify(&release(json!({"assets": [longer]}).to_string()), "list", 1).says("size mismatch");
    for old in [
        asset("old", 3, Value::Null),
        asset("old", 3, "".into()),
        json!({"name": "old", "size": 3}),
    ] {
        let scratch = release(json!({"assets": [app(), old]}).to_string());
        scratch.write("old", "abc");
        verify(&scratch, "list app.zip", 0);
        verify(&scratch, "list", 2).says("no digest");
        verify(&scratch, "list --allow-unchecked", 0).prints("old: UNCHECKED\napp.zip: OK\n");
        verify(
            &scratch,
            "list --name old --pass --allow-unchecked < old",
            2,
        )
        .prints("");
    }
}

#[test]
fn anything_but_one_whole_release_is_an_error() {
    let whole = json!({"assets": [app()]}).to_string();
    for document in [
        whole[..whole.len() - 2].to_owned(),
        format!("[{whole},{whole}]"),
        whole.repeat(2),
        whole.replace("sha256:", "sha256:0"),
        json!({"assets": [app(), {"size": 1}]}).to_string(),
        json!({"assets": []}).to_string(),
    ] {
        verify(&release(document), "list app.zip", 2);
    }
}
