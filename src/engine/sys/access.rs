//! Preserves who may use a file when it is replaced.
//!
//! An output is replaced by renaming a new file over it. That would lose the old file's owner,
//! permissions, ACL and extended attributes, so [`copy`] carries them over. It would also bypass
//! the old file's write protection, so callers check [`is_read_only`] first.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Returns whether the file at `path` is marked read-only, or this user may not write to it. The
/// kernel would not stop a rename over such a file, which needs permission only on the directory.
pub fn is_read_only(path: &Path, metadata: &Metadata) -> bool {
    metadata.permissions().readonly() || is_denied(path)
}

#[cfg(unix)]
fn is_denied(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK)
        .is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
}

#[cfg(not(unix))]
fn is_denied(_path: &Path) -> bool {
    false
}

/// Turns an error that means "this file system has no such operation" into success. FUSE and
/// network mounts report that as `ENOSYS`, `EOPNOTSUPP` or `EINVAL`.
pub fn unless_unsupported(outcome: io::Result<()>) -> io::Result<()> {
    let is_unsupported = |error: &io::Error| {
        matches!(
            error.kind(),
            ErrorKind::Unsupported | ErrorKind::InvalidInput
        ) || (cfg!(unix) && error.raw_os_error() == Some(libc::ENOTSUP))
    };
    outcome.or_else(|error| {
        if is_unsupported(&error) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// Copies the permissions, ACL and extended attributes of the file at `original` to the new `file`
/// at `path`. The owner and group are copied too, as far as this user is allowed to set them.
/// `metadata` is that of the original.
pub fn copy(original: &Path, metadata: &Metadata, path: &Path, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, Some(metadata.uid()), Some(metadata.gid()))
            .or_else(|_| fchown(file, None, Some(metadata.gid())));
    }
    // The ACL is copied before the mode. On a file with an ACL, the mode's group bits are the ACL's
    // mask. On a file without one, the same bits would grant that access to the whole group.
    unless_unsupported(copy_attributes(original, path, file)).map_err(|error| {
        let cause = format!("cannot keep its ACL and extended attributes: {error}");
        io::Error::new(error.kind(), cause)
    })?;
    match file.set_permissions(metadata.permissions()) {
        // FAT and some network mounts refuse every chmod with this error.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(()),
        outcome => unless_unsupported(outcome),
    }
}

#[cfg(target_os = "linux")]
fn copy_attributes(original: &Path, _path: &Path, file: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr, listxattr};
    use rustix::io::Errno;

    /// The kernel's limit on the size of the list of attribute names, and of one value.
    const MAX_LEN: usize = 64 << 10;
    /// Attributes that certify the old contents or grant them privileges, and so are not copied.
    const CONTENT_BOUND: [&[u8]; 3] = [b"security.capability", b"security.evm", b"security.ima"];

    // The new file may have inherited an ACL from its directory that the old one did not have.
    let _ = fremovexattr(file, "system.posix_acl_access");
    let (mut names, mut value) = (vec![0; MAX_LEN], vec![0; MAX_LEN]);
    let names_len = listxattr(original, &mut names[..])?;
    for name in names[..names_len].split(|&byte| byte == 0) {
        if name.is_empty() || CONTENT_BOUND.contains(&name) {
            continue;
        }
        let copied = getxattr(original, name, &mut value[..])
            .and_then(|len| fsetxattr(file, name, &value[..len], XattrFlags::empty()));
        match copied {
            // A security module such as SELinux may refuse, and has then labelled the file itself.
            Err(_) if name.starts_with(b"security.") => {}
            Ok(()) | Err(Errno::NODATA | Errno::NOTSUP) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

#[cfg(target_vendor = "apple")]
fn copy_attributes(original: &Path, _path: &Path, file: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    let (original, flags) = (
        File::open(original)?,
        libc::COPYFILE_ACL | libc::COPYFILE_XATTR,
    );
    let no_state = std::ptr::null_mut();
    // rustix's `fcopyfile` is unsafe too, and needs a state to be allocated and freed.
    // SAFETY: both descriptors are open, and the state may be null.
    match unsafe { libc::fcopyfile(original.as_raw_fd(), file.as_raw_fd(), no_state, flags) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

#[cfg(windows)]
fn copy_attributes(original: &Path, path: &Path, _file: &File) -> io::Result<()> {
    use std::os::windows::ffi::OsStrExt;
    use windows_sys::Win32::Security::{
        DACL_SECURITY_INFORMATION as DACL, GetFileSecurityW, SetFileSecurityW,
    };

    /// Room for a security descriptor's header and the largest possible ACL, which is 64 KiB.
    const MAX_LEN: u32 = 68 << 10;

    // The canonical form has the `\\?\` prefix, without which a long path fails.
    let wide = |path: &Path| -> io::Result<Vec<u16>> {
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        Ok(path.as_os_str().encode_wide().chain([0]).collect())
    };
    let (original, path) = (wide(original)?, wide(path)?);
    let (mut buffer, mut needed) = (vec![0_u32; MAX_LEN as usize / 4], 0);
    let descriptor = buffer.as_mut_ptr().cast();
    // SAFETY: both paths end in NUL. The buffer is aligned and has `MAX_LEN` bytes, and it is read
    // only if the first call has filled it with a descriptor.
    let is_copied = unsafe {
        GetFileSecurityW(original.as_ptr(), DACL, descriptor, MAX_LEN, &mut needed) != 0
            && SetFileSecurityW(path.as_ptr(), DACL, descriptor) != 0
    };
    is_copied.then_some(()).ok_or_else(io::Error::last_os_error)
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple", windows)))]
fn copy_attributes(_original: &Path, _path: &Path, _file: &File) -> io::Result<()> {
    Ok(())
}
