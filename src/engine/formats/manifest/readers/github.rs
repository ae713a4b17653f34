//! Reads a GitHub release, as its API and `gh release view --json assets` give it.
//!
//! The format is detected by a JSON object with an array named `assets`. Each asset has a `name`, a
//! `size` and a `digest` such as `sha256:HEX`. An older asset's digest is null, empty or absent, and
//! it is then a file that is listed with no digest. Other keys are ignored.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::json::Document;
use super::{FormatReader, ManifestFormat, first_text};
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::syntax::has_release_assets;
use crate::engine::formats::manifest::text::Line;

const RELEASE: Damage = Damage::Expected("the JSON of one GitHub release");
const ASSET: Damage = Damage::Expected("an asset with a name, a size and a digest");

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::GitHubRelease,
    allows_nul_terminator: false,
    detect: |body, builder| {
        let first = first_text(body).trim_ascii_start();
        matches!(first, [b'{' | b'[', ..]) && has_release_assets(builder.text.content())
    },
    read,
};

#[derive(Deserialize)]
struct Release<'a> {
    #[serde(borrow)]
    assets: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct Asset {
    name: String,
    size: u64,
    digest: Option<String>,
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let document = Document::new(body);
    match serde_json::from_slice::<Release<'_>>(&document.text) {
        Ok(release) => builder.read_each(document.lines_of(release.assets), read_asset),
        Err(error) => builder.push_damage(document.line_of(&error), RELEASE),
    }
}

fn read_asset(builder: &mut Builder<'_>, line: Line<'_>) -> Result<(), Damage> {
    let asset: Asset = serde_json::from_slice(line.text).map_err(|_| ASSET)?;
    if asset.name.is_empty() || asset.name.contains('\0') {
        return Err(ASSET);
    }
    let claim = match asset.digest.as_deref().filter(|it| !it.is_empty()) {
        None => Claim::NoDigest,
        Some(digest) => {
            let (label, value) = digest.split_once(':').ok_or(ASSET)?;
            Claim::labelled(label.as_bytes(), value.as_bytes())?
        }
    };
    builder.push(
        line,
        Draft::new(asset.name.into_bytes(), claim).sized(Some(asset.size)),
    );
    Ok(())
}
