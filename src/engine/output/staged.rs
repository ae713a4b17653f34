//! An output that is written under a temporary name, and the step that gives it its own.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::temporary::Temporary;
use super::{Delivery, OutputError};
use crate::engine::identity::Revision;
use crate::engine::os::cleanup::Leftovers;

/// Whoever holds a folder's lock for longer with no change to the target may be such as `flock`,
/// which waits for this run. This one then goes on without the lock, and sees any change but one in
/// the instant between its last look and its rename.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub struct Staged {
    pub target: PathBuf,
    pub earlier: Option<Revision>,
    pub delivery: Delivery,
    /// Made at the first write, so that a walk of the folder until then does not find it.
    pub temporary: Option<(Temporary, File)>,
    /// The target's folder, once it is locked.
    pub turn: Option<File>,
}

/// How a file came by its name.
pub enum Placing {
    Exchanged,
    Created,
    Replaced,
}

impl Staged {
    pub fn take_temporary(&mut self) -> io::Result<(Temporary, File)> {
        (self.temporary.take()).map_or_else(|| Temporary::beside(&self.target), Ok)
    }

    /// Keeps other runs from replacing the target between a look at it and the rename, if this one
    /// minds a change and the file system has locks.
    pub fn await_turn(&mut self) {
        if self.delivery == Delivery::DurableIfUnchanged
            && self.turn.is_none()
            && let Ok(folder) = File::open(self.target.with_file_name("."))
        {
            let (mut seen, mut since) = (self.earlier, Instant::now());
            while matches!(folder.try_lock(), Err(TryLockError::WouldBlock))
                && since.elapsed() < LONGEST_WAIT
            {
                std::thread::sleep(Duration::from_millis(1));
                let now = self.target.metadata().ok().as_ref().map(Revision::of);
                if now != seen {
                    (seen, since) = (now, Instant::now());
                }
            }
            self.turn = Some(folder);
        }
    }

    /// A folder, a link or a FIFO that has taken the name meanwhile is never replaced.
    pub fn check_target(&self) -> Result<(), OutputError> {
        let now = match self.target.symlink_metadata() {
            Ok(found) if found.is_file() => Some(Revision::of(&found)),
            Ok(_) => return Err(OutputError::Changed),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error.into()),
        };
        match self.delivery == Delivery::DurableIfUnchanged && now != self.earlier {
            true => Err(OutputError::Changed),
            false => Ok(()),
        }
    }

    /// An exchange can be undone. It also spares a large file the wait for the disk that ext4 adds
    /// to a rename over another.
    pub fn place(
        &self,
        temporary: &mut Temporary,
        leftovers: &mut Leftovers,
    ) -> io::Result<Placing> {
        if self.delivery == Delivery::Atomic && temporary.exchange(&self.target).is_ok() {
            return Ok(Placing::Exchanged);
        }
        let placing = match self.target.exists() {
            true => Placing::Replaced,
            false => Placing::Created,
        };
        temporary.rename(&self.target, leftovers).map(|()| placing)
    }
}

impl Placing {
    /// Whether `target` could be made as it was.
    pub fn undo(self, target: &Path, temporary: &Temporary) -> bool {
        match self {
            Self::Exchanged => temporary.exchange(target).is_ok(),
            Self::Created => fs::remove_file(target).is_ok(),
            Self::Replaced => false,
        }
    }
}
