//! The opening's first stages: skips NULs at the start of an input, and detects whether lines end
//! in LF or in CR alone. Also has the check that a heading hides no rows behind another line
//! ending.

use memchr::{memchr, memchr2};

use super::{LOOK_AHEAD, Opening, OpeningStage};
use crate::engine::data::records::bare_cr::BareCrDetector;
use crate::engine::data::records::{Ambiguity, RecordError};

/// How many bytes are searched for an LF once a bare CR has been seen. A log can start with a
/// progress bar, which prints many CRs before its first LF.
const LONGEST_PROGRESS_BAR: usize = 8 << 20;

/// The limit on leading NULs, as a multiple of the maximum record length. Without a limit, reading
/// `/dev/zero` would never end.
const LONGEST_HOLE_IN_RECORDS: u64 = 64;

impl Opening<'_> {
    /// Drops the NULs before the first line. Such a hole is left when a log is truncated, as by
    /// logrotate's `copytruncate`, and its writer continues at the old offset. Returns false if
    /// more input is needed to find the end of the hole.
    pub(super) fn skip_hole(&mut self) -> Result<bool, RecordError> {
        let OpeningStage::Hole = self.stage else {
            return Ok(true);
        };
        let is_text = |block: &[u8]| block.iter().fold(0, |any, byte| any | byte) != 0;
        let blocks = self.buffer.chunks(256).take_while(|block| !is_text(block));
        let whole: usize = blocks.map(<[u8]>::len).sum();
        let zeros = whole
            + self.buffer[whole..]
                .iter()
                .take_while(|&&byte| byte == 0)
                .count();
        self.buffer.drain(..zeros);
        self.consumed.hole += zeros as u64;
        let (hole, limit) = (self.consumed.hole, self.plan.max_record);
        let too_long = Err(RecordError::RecordTooLong { limit });
        match self.buffer.first() {
            _ if hole > (limit as u64).saturating_mul(LONGEST_HOLE_IN_RECORDS) => return too_long,
            None if !self.ended => return Ok(false),
            // If no text follows the NULs on their line, they are not a hole but the first line.
            None | Some(b'\n') if hole > limit as u64 => return too_long,
            None | Some(b'\n') => {
                self.buffer
                    .splice(..0, std::iter::repeat_n(0, hole as usize));
                self.consumed.hole = 0;
            }
            Some(_) => self.consumed.bytes = hole,
        }
        self.stage = OpeningStage::LineEnd(BareCrDetector::new(self.layout.syntax.is_csv()));
        Ok(true)
    }

    /// Decides the terminator. It is CR if there is a bare CR, and no LF within
    /// [`LONGEST_PROGRESS_BAR`] bytes. Returns false if more input is needed to decide.
    pub(super) fn settle_line_end(&mut self) -> Result<bool, RecordError> {
        let OpeningStage::LineEnd(bare_cr) = &mut self.stage else {
            return Ok(true);
        };
        let reach = |bare_cr: &BareCrDetector| match bare_cr.found() {
            true => LONGEST_PROGRESS_BAR,
            false => LOOK_AHEAD,
        };
        while !bare_cr.saw_line_feed() && self.searched < reach(bare_cr) {
            let end = self.buffer.len().min(reach(bare_cr));
            if self.searched == end && self.ended {
                break;
            } else if self.searched == end {
                return Ok(false);
            }
            bare_cr.scan(&self.buffer[self.searched..end]);
            self.searched = end;
        }
        let (plan, searched) = (self.plan, &self.buffer[..self.searched]);
        let first_line = &searched[..memchr2(b'\n', b'\r', searched).unwrap_or(searched.len())];
        if (plan.is_tabular() || self.layout.has_header) && memchr(0, first_line).is_some() {
            return Err(RecordError::NulInFirstLine);
        }
        match (bare_cr.found(), bare_cr.saw_line_feed()) {
            (true, false) => self.layout.terminator = b'\r',
            (true, true) if plan.is_tabular() && plan.format.skip_lines == 0 => {
                return Err(Ambiguity::InnerReturn.into());
            }
            _ => {}
        }
        (self.stage, self.searched) = (OpeningStage::Preamble, 0);
        Ok(true)
    }

    /// When masking, fails if `record` contains a line ending other than the terminator. The header
    /// and preamble are copied unmasked, and the text after such a line ending may be data rows.
    pub(super) fn refuse_other_terminator(&self, record: &[u8]) -> Result<(), RecordError> {
        if !self.plan.masks() {
            return Ok(());
        }
        let has_other = match self.layout.terminator {
            0 => memchr2(b'\n', b'\r', record.trim_ascii_end()).is_some(),
            b'\n' => self.has_bare_cr(record) || memchr(0, record).is_some(),
            _ => memchr(0, record).is_some(),
        };
        match has_other {
            true => Err(RecordError::OtherTerminator),
            false => Ok(()),
        }
    }

    /// Whether `record` has a CR outside CSV quotes that is followed by text.
    pub(super) fn has_bare_cr(&self, record: &[u8]) -> bool {
        let mut bare_cr = BareCrDetector::new(self.layout.syntax.is_csv());
        bare_cr.scan(record);
        bare_cr.found()
    }
}
