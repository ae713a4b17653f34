//! The rules that a file's [`Record`] decides: whether the file is due, and why it differs.
//!
//! The manifest alone says what is right. So a record counts only while the digest that it last
//! matched is still listed, and every rule here takes the `listed` digests.

use std::time::Duration;

use jiff::Timestamp;

use crate::engine::formats::ledger::{Cause, Digests, FileStatus, Record, Sighting, Stamp};
use crate::engine::hash::{Computable, Digest};
use crate::engine::sys::identity::Revision;

pub type Listed = [(Computable, Digest)];

impl Sighting {
    /// Describes a read that has just ended, of a file that had `revision` when it was opened.
    pub fn now(digests: Digests, revision: Revision) -> Option<Self> {
        Some(Self {
            digests,
            stamp: Stamp::of(revision)?,
            time: Timestamp::now(),
            changed: changed(revision),
        })
    }

    /// Whether this is the content that has the `other` digests.
    pub fn agrees_with(&self, other: &Listed) -> bool {
        other.iter().any(|it| self.digests.contains(it)) && !self.contradicts(other)
    }

    fn contradicts(&self, other: &Listed) -> bool {
        let differs = |(algorithm, digest): &(Computable, Digest)| {
            (self.digests.iter()).any(|own| own.0 == *algorithm && own.1 != *digest)
        };
        other.iter().any(differs)
    }
}

fn changed(revision: Revision) -> Option<Timestamp> {
    Timestamp::from_nanosecond(revision.changed()?).ok()
}

impl Stamp {
    /// Whether the modification time has changed since `earlier`. A time that has only been rounded,
    /// by a copy to a file system or an archive with coarser times, has not.
    fn is_edited_since(self, earlier: Self) -> bool {
        /// In nanoseconds. FAT rounds to two seconds, hence the factor below.
        const RESOLUTIONS: [i128; 5] = [100, 1_000, 1_000_000, 10_000_000, 1_000_000_000];
        let (now, then) = (
            self.modified.as_nanosecond(),
            earlier.modified.as_nanosecond(),
        );
        let is_rounded_to =
            |step: &i128| now % step == 0 && then % step != 0 && (now - then).abs() < 2 * step;
        now != then && !RESOLUTIONS.iter().any(is_rounded_to)
    }
}

impl Record {
    pub fn of_match(sighting: Sighting) -> Self {
        Self {
            status: FileStatus::Ok,
            matched: Some(sighting),
            ..Self::default()
        }
    }

    /// Turns the latest read into a match, if the manifest has come to list its content. This is
    /// all that an `update` changes in a record by replacing its manifest, so the two files agree
    /// wherever that run is killed.
    pub fn settled(mut self, listed: &Listed) -> Self {
        match self.latest.take_if(|latest| latest.agrees_with(listed)) {
            Some(latest) => Self::of_match(latest),
            None => self,
        }
    }

    /// Returns the file as it was when it last had the `listed` digests.
    pub fn baseline(&self, listed: &Listed) -> Option<&Sighting> {
        self.matched.as_ref().filter(|it| it.agrees_with(listed))
    }

    /// Whether `stamp` has the modification time that the file had when it last matched.
    pub fn matched_with_time_of(&self, stamp: Stamp) -> bool {
        (self.matched.as_ref()).is_some_and(|it| !stamp.is_edited_since(it.stamp))
    }

    /// Returns why the file differs, now that it has `stamp` in another place. A new time shows no
    /// edit there, since copying also gives one.
    pub fn cause_after_move(&self, stamp: Stamp) -> Cause {
        match self.cause == Some(Cause::Damaged) || self.matched_with_time_of(stamp) {
            true => Cause::Damaged,
            false => Cause::Unknown,
        }
    }

    /// Returns what is still known of a file whose record was made in another folder, and that has
    /// `stamp` in this one. Its checks were of another copy, and a new time may be from the copying.
    pub(super) fn adopted(self, stamp: Option<Stamp>) -> Self {
        let cause = match self.cause {
            Some(Cause::Damaged | Cause::Unknown) => self.cause,
            _ if stamp.is_some_and(|it| self.matched_with_time_of(it)) => None,
            _ => Some(Cause::Unknown),
        };
        Self {
            status: FileStatus::Unchecked,
            cause,
            matched: self.matched,
            ..Self::default()
        }
    }

    /// Returns when the file was last read, unless that is after `now` and so cannot be believed.
    pub fn last_check(&self, now: Timestamp) -> Option<Timestamp> {
        let last = self.failed.or(self.matched.as_ref().map(|it| it.time));
        last.filter(|&time| time <= now)
    }

    /// Whether a file that has `stamp` must be read, if every file is to be read once in `period`.
    pub fn is_due(&self, listed: &Listed, stamp: Stamp, period: Duration, now: Timestamp) -> bool {
        let is_fresh = |matched: &Sighting| {
            matched.stamp == stamp
                && listed.iter().all(|it| matched.digests.contains(it))
                && Duration::try_from(now.duration_since(matched.time))
                    .is_ok_and(|age| age < period)
        };
        self.status != FileStatus::Ok || !self.matched.as_ref().is_some_and(is_fresh)
    }

    /// Whether the content that was `seen` differs from an earlier one that had the same
    /// modification time, now or in any read since the last match. A `touch` cannot undo damage.
    pub(super) fn shows_damage(&self, seen: &Sighting) -> bool {
        let has_rotted = |earlier: &Sighting| {
            !seen.stamp.is_edited_since(earlier.stamp) && earlier.contradicts(&seen.digests)
        };
        self.cause == Some(Cause::Damaged)
            || self.matched.iter().chain(&self.latest).any(has_rotted)
    }

    /// Returns why the content that was `seen` is not the `listed` one.
    pub(super) fn cause_of(&self, listed: &Listed, seen: &Sighting) -> Cause {
        match self.baseline(listed) {
            None => Cause::Unknown,
            Some(_) if self.shows_damage(seen) || self.matched_with_time_of(seen.stamp) => {
                Cause::Damaged
            }
            Some(_) if self.cause == Some(Cause::Unknown) => Cause::Unknown,
            Some(_) => Cause::Edited,
        }
    }

    /// Returns what an unfinished `update` read, if the file has not been touched since. The ctime
    /// counts too, since a file may have been restored with its old modification time.
    pub(super) fn into_pending(self, now: Revision) -> Option<Sighting> {
        let is_current =
            |it: &Sighting| Some(it.stamp) == Stamp::of(now) && it.changed == changed(now);
        (self.latest).filter(|latest| self.status == FileStatus::Pending && is_current(latest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rounded_time_is_no_edit() {
        let stamp = |seconds, nanoseconds| Stamp {
            size: 1,
            modified: Timestamp::new(seconds, nanoseconds).unwrap(),
        };
        let then = stamp(1001, 123_456_789);
        for rounded in [
            (1001, 123_456_700),
            (1001, 123_457_000),
            (1001, 120_000_000),
            (1001, 0),
            (1000, 0),
            (1002, 0),
        ] {
            assert!(
                !stamp(rounded.0, rounded.1).is_edited_since(then),
                "{rounded:?}"
            );
        }
        for edited in [
            (1001, 123_456_790),
            (1001, 500_000_000),
            (1004, 0),
            (999, 0),
        ] {
            assert!(
                stamp(edited.0, edited.1).is_edited_since(then),
                "{edited:?}"
            );
        }
        assert!(stamp(1002, 0).is_edited_since(stamp(1001, 0)));
    }
}
