//! One reader for each format. A structured format is chosen by a mark that only it has, never by
//! trying it; a document with no such mark is a [`list`].

mod list;

use super::builder::Builder;
use super::envelope::Body;
use super::model::ParseOptions;
use super::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ManifestFormat {
    /// Lines such as the sum commands write, in any mix of forms.
    List,
    /// What `--format json` writes.
    Json,
}

pub fn settle_line_ends(_: &mut Text, _: ParseOptions<'_>) {}

pub fn read(body: Body<'_>, builder: &mut Builder<'_>) -> ManifestFormat {
    list::read(body, builder);
    ManifestFormat::List
}
