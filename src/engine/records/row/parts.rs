//! The values of a list of fields, one by one.

use super::{Row, RowScratch, listed};
use crate::engine::records::schema::Field;
use crate::engine::records::{RowError, Unusable};

impl Row<'_> {
    /// Shows `visit` the decoded value of each field of the list, in the order of the list. A name
    /// that has a comma in it is one field.
    pub fn parts(&mut self, field: usize, mut visit: impl FnMut(&[u8])) -> Result<(), RowError> {
        let (place, RowScratch { doubts, single, .. }) = (self.place, &mut *self.scratch);
        let list = &place.schema.fields[field];
        let unusable = |why| RowError::Unusable { field, why };
        if let Some(key) = place.one_key(list) {
            match place.single(key, &Field::Key, single, doubts) {
                Err(Unusable::Absent) => {}
                value => return value.map(visit).map_err(unusable),
            }
        }
        for (name, part) in &list.parts {
            let value = place.single(&name.0, part, single, doubts);
            visit(value.map_err(|why| unusable(listed(name, why)))?);
        }
        Ok(())
    }
}
