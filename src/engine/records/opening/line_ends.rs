//! What the first bytes show about line ends and NULs.

use memchr::{memchr, memchr2};

use super::{LOOK_AHEAD, Opening, OpeningStage};
use crate::engine::records::returns::BareReturns;
use crate::engine::records::{Ambiguity, RecordError};

/// How long a line feed is waited for after a carriage return, as it comes after a progress bar.
const LONGEST_PROGRESS_BAR: usize = 8 << 20;

/// A hole may be this many times the longest record, so that `/dev/zero` is refused in the end.
const LONGEST_HOLE_IN_RECORDS: u64 = 64;

impl Opening<'_> {
    /// Drops the NULs before the first line. They are the hole that is left when a log is
    /// truncated, as by logrotate's `copytruncate`, and its writer goes on at the old offset.
    /// False until they have ended.
    pub(super) fn pass_hole(&mut self) -> Result<bool, RecordError> {
        let OpeningStage::Hole = self.stage else {
            return Ok(true);
        };
        let is_text = |block: &[u8]| block.iter().fold(0, |any, byte| any | byte) != 0;
        let blocks = self.held.chunks(256).take_while(|block| !is_text(block));
        let whole: usize = blocks.map(<[u8]>::len).sum();
        let zeros = whole
            + self.held[whole..]
                .iter()
                .take_while(|&&byte| byte == 0)
                .count();
        self.held.drain(..zeros);
        self.passed.hole += zeros as u64;
        let (hole, limit) = (self.passed.hole, self.plan.max_record);
        let too_long = Err(RecordError::RecordTooLong { limit });
        match self.held.first() {
            _ if hole > (limit as u64).saturating_mul(LONGEST_HOLE_IN_RECORDS) => return too_long,
            None if !self.ended => return Ok(false),
            // With no text after them, they are the first line themselves.
            None | Some(b'\n') if hole > limit as u64 => return too_long,
            None | Some(b'\n') => {
                self.held.splice(..0, std::iter::repeat_n(0, hole as usize));
                self.passed.hole = 0;
            }
            Some(_) => self.passed.bytes = hole,
        }
        self.stage = OpeningStage::LineEnd(BareReturns::new(self.layout.syntax.is_csv()));
        Ok(true)
    }

    /// Lines end in CR if there is such a line, and no LF for a long way. False until that is known.
    pub(super) fn settle_line_end(&mut self) -> Result<bool, RecordError> {
        let OpeningStage::LineEnd(returns) = &mut self.stage else {
            return Ok(true);
        };
        let reach = |returns: &BareReturns| match returns.found() {
            true => LONGEST_PROGRESS_BAR,
            false => LOOK_AHEAD,
        };
        while !returns.met_line_feed() && self.seen < reach(returns) {
            let end = self.held.len().min(reach(returns));
            if self.seen == end && self.ended {
                break;
            } else if self.seen == end {
                return Ok(false);
            }
            returns.scan(&self.held[self.seen..end]);
            self.seen = end;
        }
        let (plan, seen) = (self.plan, &self.held[..self.seen]);
        let first_line = &seen[..memchr2(b'\n', b'\r', seen).unwrap_or(seen.len())];
        if (plan.is_tabular() || self.layout.has_header) && memchr(0, first_line).is_some() {
            return Err(RecordError::NulInFirstLine);
        }
        match (returns.found(), returns.met_line_feed()) {
            (true, false) => self.layout.terminator = b'\r',
            (true, true) if plan.is_tabular() && plan.format.skip_lines == 0 => {
                return Err(Ambiguity::InnerReturn.into());
            }
            _ => {}
        }
        (self.stage, self.seen) = (OpeningStage::Preamble, 0);
        Ok(true)
    }

    /// Masking copies the header and the preamble in the clear. So it refuses a line of them that
    /// holds another kind of line end, since the text after that may be rows.
    pub(super) fn refuse_other_terminator(&self, record: &[u8]) -> Result<(), RecordError> {
        if !self.plan.masks() {
            return Ok(());
        }
        let has_other = match self.layout.terminator {
            0 => memchr2(b'\n', b'\r', record.trim_ascii_end()).is_some(),
            b'\n' => self.has_bare_return(record) || memchr(0, record).is_some(),
            _ => memchr(0, record).is_some(),
        };
        match has_other {
            true => Err(RecordError::OtherTerminator),
            false => Ok(()),
        }
    }

    pub(super) fn has_bare_return(&self, record: &[u8]) -> bool {
        let mut returns = BareReturns::new(self.layout.syntax.is_csv());
        returns.scan(record);
        returns.found()
    }
}
