# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_hashkit_global_optspecs
    string join \n j/threads= no-mmap no-progress backend= h/help V/version
end

function __fish_hashkit_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_hashkit_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_hashkit_using_subcommand
    set -l cmd (__fish_hashkit_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c hashkit -n "__fish_hashkit_needs_command" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_needs_command" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_needs_command" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_needs_command" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_needs_command" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha256sum" -d 'Print or check SHA-256 checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha256" -d 'Print or check SHA-256 checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha224sum" -d 'Print or check SHA-224 checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha224" -d 'Print or check SHA-224 checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha384sum" -d 'Print or check SHA-384 checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha384" -d 'Print or check SHA-384 checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha512sum" -d 'Print or check SHA-512 checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha512" -d 'Print or check SHA-512 checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha512-224" -d 'Print or check SHA-512/224 checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha512-256" -d 'Print or check SHA-512/256 checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha1sum" -d 'Print or check SHA-1 checksums, which can be forged'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sha1" -d 'Print or check SHA-1 checksums, which can be forged'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "md5sum" -d 'Print or check MD5 checksums, which can be forged'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "md5" -d 'Print or check MD5 checksums, which can be forged'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "b2sum" -d 'Print or check BLAKE2b checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "blake2b" -d 'Print or check BLAKE2b checksums'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "cksum" -d 'Print or check any checksum: CRCs, SHA-3, SM3, xxHash, or several at once'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "verify" -d 'Verify published checksums, failing on anything doubtful'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "update" -d 'Start a manifest or bring it up to date, hashing only what is new'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "hmac" -d 'Print or check HMAC tags'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "siphash" -d 'Print or check SipHash and SipTreeHash values'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "highwayhash" -d 'Print or check HighwayHash values'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "drbg" -d 'Generate random bytes with HMAC-DRBG (NIST SP 800-90A)'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "draw" -d 'Draw random values from a distribution'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "sample" -d 'Take an exact random sample of lines or records'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "split" -d 'Split lines or records at random into parts of exact sizes'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "dedup" -d 'Keep the first of each line or record, without sorting'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "shuffle" -d 'Put lines or records in random order, however many there are'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "backends" -d 'Show which kernels this CPU runs'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "bench" -d 'Time each algorithm and backend in memory'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "completions" -d 'Print a shell completion script'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "man" -d 'Write the man pages to a folder'
complete -c hashkit -n "__fish_hashkit_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256sum" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha256" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224sum" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha224" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384sum" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha384" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512sum" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-224" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha512-256" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1sum" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sha1" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5sum" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand md5" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s l -l length -d 'The digest\'s length: a multiple of 8 up to 512 for BLAKE2b' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand b2sum" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s l -l length -d 'The digest\'s length: a multiple of 8 up to 512 for BLAKE2b' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand blake2b" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s a -l algorithm -d 'The algorithm, or several with commas between them [default: crc]' -r -f -a "bsd\t''
sysv\t''
crc\t''
crc32b\t''
sha2\t''
sha3\t''
blake2b\t''
sha224\t''
sha256\t''
sha384\t''
sha512\t''
sha512-224\t''
sha512-256\t''
sha1\t''
md5\t''
sha3-224\t''
sha3-256\t''
sha3-384\t''
sha3-512\t''
sm3\t''
crc32\t''
crc32c\t''
crc64nvme\t''
xxh32\t''
xxh64\t''
xxh3\t''
xxh128\t''
blake2b-256\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l tee -d 'Copy standard input to standard output, and write its digest line to SUMFILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s l -l length -d 'The digest\'s length: 224, 256, 384 or 512 for sha2 and sha3, and a multiple of 8 up to 512 for blake2b' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l debug -d 'Say on standard error which kernel computes each algorithm'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l tree-digest -d 'Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s b -l binary -d 'Mark each name with *, as for a binary file. The digest is the same'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s t -l text -d 'Mark each name with a space, which is the default'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l strict -d 'Fail on any improperly formatted line, and not only on a damaged entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s w -l warn -d 'Name each improperly formatted line'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l untagged -d 'Write lines as sha256sum does, which do not name the algorithm: DIGEST  name'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l base64 -d 'Write digests in base64. The algorithms that print decimal ignore this'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l raw -d 'Write the bytes of one file\'s digest, and nothing else'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l tag -d 'Write BSD-style lines, which is the default: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand cksum" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l name -d 'Check the one FILE, or standard input, against the entry for NAME' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l strip-prefix -d 'Take the folder PATH off the start of every listed name' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l expect -d 'Check one file, or standard input, against DIGEST instead of a manifest' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l tree -d 'Also report as ADDED all that lies under DIR, is not a folder and is not listed' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -s a -l algorithm -d 'The algorithm of digests that have no label' -r -f -a "sha224\t''
sha256\t''
sha384\t''
sha512\t''
sha512-224\t''
sha512-256\t''
sha1\t''
md5\t''
sha3-224\t''
sha3-256\t''
sha3-384\t''
sha3-512\t''
blake2b\t''
sm3\t''
crc32\t''
crc32c\t''
crc64nvme\t''
xxh32\t''
xxh64\t''
xxh3\t''
xxh128\t''
blake2b-256\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l max-manifest -d 'Refuse a manifest of more than SIZE bytes [default: 2G, or no limit for a regular file]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l pubkey -d 'Require that KEY signed the manifest, before anything is hashed' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l signature -d 'The detached signature, if it does not lie beside what it signs' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l namespace -d 'The namespace that an SSH signature must be for [default: file]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l ledger -d 'Remember in FILE when each file last matched, which tells damage from edits' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l due -d 'Read only the files that have not matched within TIME, such as 30d, or have changed' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l duration -d 'Start no file after TIME, such as 4h, and leave the rest for the next run' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l summary -d 'Write one JSON object to FILE, with the run\'s times, counts and exit status' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l save-checkpoints -d 'Save checkpoints in FILE, with which a later run can hash a large file on every core' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l checkpoints -d 'Use the checkpoints in FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l part-size -d 'Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l manifests -d 'Take every operand as a manifest, as in --manifests *.sha256'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l beside -d 'Take each manifest\'s names as relative to its own folder'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l search -d 'Look for each FILE\'s digest anywhere in MANIFEST, which may be any text'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l moved -d 'With --tree, report a missing file that has turned up under another name as MOVED'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l tree-digest -d 'Check DIR against --expect DIGEST, as printed by `hashkit sha256 --tree-digest DIR`'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l links -d 'With --tree-digest, let a link\'s text be all that counts, even if it leaves the tree'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l pass -d 'Copy the input to standard output once it has matched, to gate a pipe'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l ignore-missing -d 'Pass over files that do not exist, but fail if that leaves nothing to check'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l allow-weak -d 'Accept MD5, SHA-1, a CRC or xxHash for a file that has no stronger digest'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l allow-unchecked -d 'Accept files that are listed with no digest, such as the .pyc files in a wheel\'s RECORD'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l json -d 'Print one JSON object an entry'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -s z -l zero -d 'The names of --files-from end in NUL'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l signed -d 'Take every operand as a download with a detached signature of its own, by --pubkey'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand verify" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -s a -l algorithm -d 'The algorithm, where the manifest leaves it unclear' -r -f -a "sha224\t''
sha256\t''
sha384\t''
sha512\t''
sha512-224\t''
sha512-256\t''
sha1\t''
md5\t''
sha3-224\t''
sha3-256\t''
sha3-384\t''
sha3-512\t''
blake2b\t''
sm3\t''
crc32\t''
crc32c\t''
crc64nvme\t''
xxh32\t''
xxh64\t''
xxh3\t''
xxh128\t''
blake2b-256\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l ledger -d 'Remember in FILE when each file last matched, which tells damage from edits' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l create -d 'Start the manifest if it does not exist, with SHA-256 unless -a or its name says otherwise'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l prune -d 'Drop the entries under each DIR that no longer exist, and follow files that have moved'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l rehash -d 'Hash the listed files under each DIR again, and take their digests as they are now'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l dry-run -d 'Report the changes, and make none'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l force -d 'Go on even if no listed file matches, which otherwise suggests a wrong folder'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l beside -d 'Take names as relative to the manifest\'s own folder, as -C with that folder does'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l links -d 'Record links as -r --links does, which is the default if the manifest has one'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l quiet -d 'Print no line for a file that is ADDED'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l edited -d 'Read the listed files whose modification time has changed, and take their new digests'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -s z -l zero -d 'The names of --files-from end in NUL'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand update" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s a -l algorithm -d 'The hash, which must be the one that the other side uses' -r -f -a "sha224\t''
sha256\t''
sha384\t''
sha512\t''
sha512-224\t''
sha512-256\t''
sha1\t''
md5\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l bits -d 'Keep only the first N bits of the tag: a multiple of 8, at least 80, or 64 for pseudonyms' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l key-env -d 'Take the key from the environment variable NAME, as for a CI secret' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l key-file -d 'Take the key from a file of up to 1 MiB, or from standard input for -' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l key -d 'The key itself. Other users can see it in the process list' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l key-hex -d 'The key in hex. Other users can see it in the process list' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l key-format -d 'How the key is written [default: raw]' -r -f -a "raw\t'The exact bytes'
text\t'The bytes without a final line end, as for a file made with echo or an editor'
hex\t'Hexadecimal; white space is ignored'
base64\t'Base64, base64url, or a whsec_ secret of Standard Webhooks; white space is ignored'
base64url\t'The same as base64'"
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l max-record -d 'With --lines or masking, the longest line or record to accept [default: 256M]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l field -d 'Copy the records, with each value of FIELD replaced by its hash, as a pseudonym' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l match -d 'Copy the input, with each address of this KIND replaced by its hash, wherever it stands' -r -f -a "email\t''
ipv4\t''
ipv6\t''
ip\t''
mac\t''
uuid\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l match-regex -d 'The same for the first group of each match of REGEX, or else the whole match. Repeatable' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l missing -d 'What to do with a JSON or logfmt record that lacks a FIELD [default: error]' -r -f -a "error\t'Stop, naming the file and line'
keep\t'Write it. The run still fails if no record had the FIELD'"
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s d -l delimiter -d 'Split fields at CHAR (\\t is a tab), instead of at runs of blanks or, with --csv, at commas' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l escape -d 'With --csv, CHAR makes the next character plain text, as a backslash does in \\"' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l lines-per-record -d 'Take N lines as one record, such as 4 for FASTQ' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l record-start -d 'Begin a record at each line that matches REGEX, so that a stack trace stays whole' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l skip-lines -d 'The first N lines of each input, such as a title, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l comment -d 'Leading lines that begin with PREFIX, such as ## in VCF, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l verify -d 'Check one input against TAG, in constant time' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l save-checkpoints -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l checkpoints -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s o -l output -d 'Write to FILE, compressed if its name ends in .gz, .zst, .xz or .bz2' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l allow-empty-key -d 'Accept an empty key, which is otherwise taken for an unset variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l lines -d 'Hash each line by itself, without its LF or CRLF, and print HASH  LINE'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s H -l header -d 'The first record of each input is a header, which names the fields and is written once'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l no-header -d 'The first record is a row like any other'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l words -d 'Read lines, with fields split at runs of blanks, whatever the files\' names'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l tsv -d 'Split fields at tabs, with no quoting'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l csv -d 'Read CSV, where a quoted field may hold delimiters and line ends'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l literal-quotes -d 'Stray quotes in CSV, and all quotes in TSV or with -d, are plain text, however they look'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l trim -d 'Blanks around a delimited field are no part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l no-trim -d 'Blanks around a delimited field are part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l jsonl -d 'Read JSON Lines, where a FIELD is a path such as user.id or items.0.price'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l logfmt -d 'Read key=value pairs, where a FIELD is a key and a value may be in quotes'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l strict -d 'Fail if any line is improperly formatted, as this command always does'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s w -l warn -d 'Name every improperly formatted line, not just the first ten'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand hmac" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l rounds -d 'Rounds for each word and at the end, from 1 to 64 each. Rust and Python use 1-3' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l bits -d 'The size of the result' -r -f -a "64\t''
128\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l endian -d 'The order of the result\'s bytes, to agree with another tool' -r -f -a "little\t'The output bytes, as in the SipHash reference, OpenSSL and MinIO'
big\t'One big integer, as in Google\'s HighwayHash README'"
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l key-env -d 'Take the key from the environment variable NAME, as for a CI secret' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l key-file -d 'Take the key from a file of up to 1 MiB, or from standard input for -' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l key -d 'The key itself. Other users can see it in the process list' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l key-hex -d 'The key in hex. Other users can see it in the process list' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l key-format -d 'How the key is written [default: raw]' -r -f -a "raw\t'The exact bytes'
text\t'The bytes without a final line end, as for a file made with echo or an editor'
hex\t'Hexadecimal; white space is ignored'
base64\t'Base64, base64url, or a whsec_ secret of Standard Webhooks; white space is ignored'
base64url\t'The same as base64'"
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l max-record -d 'With --lines or masking, the longest line or record to accept [default: 256M]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l field -d 'Copy the records, with each value of FIELD replaced by its hash, as a pseudonym' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l match -d 'Copy the input, with each address of this KIND replaced by its hash, wherever it stands' -r -f -a "email\t''
ipv4\t''
ipv6\t''
ip\t''
mac\t''
uuid\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l match-regex -d 'The same for the first group of each match of REGEX, or else the whole match. Repeatable' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l missing -d 'What to do with a JSON or logfmt record that lacks a FIELD [default: error]' -r -f -a "error\t'Stop, naming the file and line'
keep\t'Write it. The run still fails if no record had the FIELD'"
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s d -l delimiter -d 'Split fields at CHAR (\\t is a tab), instead of at runs of blanks or, with --csv, at commas' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l escape -d 'With --csv, CHAR makes the next character plain text, as a backslash does in \\"' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l lines-per-record -d 'Take N lines as one record, such as 4 for FASTQ' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l record-start -d 'Begin a record at each line that matches REGEX, so that a stack trace stays whole' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l skip-lines -d 'The first N lines of each input, such as a title, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l comment -d 'Leading lines that begin with PREFIX, such as ## in VCF, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l verify -d 'Check one input against TAG, in constant time' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l save-checkpoints -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l checkpoints -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s o -l output -d 'Write to FILE, compressed if its name ends in .gz, .zst, .xz or .bz2' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l tree -d 'Use SipTreeHash, a different function that is faster on long inputs'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l no-key -d 'Use the all-zero key, which finds accidental corruption only'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l lines -d 'Hash each line by itself, without its LF or CRLF, and print HASH  LINE'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s H -l header -d 'The first record of each input is a header, which names the fields and is written once'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l no-header -d 'The first record is a row like any other'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l words -d 'Read lines, with fields split at runs of blanks, whatever the files\' names'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l tsv -d 'Split fields at tabs, with no quoting'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l csv -d 'Read CSV, where a quoted field may hold delimiters and line ends'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l literal-quotes -d 'Stray quotes in CSV, and all quotes in TSV or with -d, are plain text, however they look'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l trim -d 'Blanks around a delimited field are no part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l no-trim -d 'Blanks around a delimited field are part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l jsonl -d 'Read JSON Lines, where a FIELD is a path such as user.id or items.0.price'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l logfmt -d 'Read key=value pairs, where a FIELD is a key and a value may be in quotes'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l strict -d 'Fail if any line is improperly formatted, as this command always does'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s w -l warn -d 'Name every improperly formatted line, not just the first ten'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand siphash" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l bits -d 'The size of the result. A shorter one is not a prefix of a longer one' -r -f -a "64\t''
128\t''
256\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l endian -d 'The order of the result\'s bytes, to agree with another tool' -r -f -a "little\t'The output bytes, as in the SipHash reference, OpenSSL and MinIO'
big\t'One big integer, as in Google\'s HighwayHash README'"
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s C -l directory -d 'Take names as relative to DIR' -r -f -a "(__fish_complete_directories)"
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l exclude -d 'Leave out what matches GLOB, and do not enter a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l include -d 'Take only the files that match GLOB, or lie in a folder that does' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l files-from -d 'Read more names from FILE, one a line or NUL-ended with -z; - is standard input' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l key-env -d 'Take the key from the environment variable NAME, as for a CI secret' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l key-file -d 'Take the key from a file of up to 1 MiB, or from standard input for -' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l key -d 'The key itself. Other users can see it in the process list' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l key-hex -d 'The key in hex. Other users can see it in the process list' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l key-format -d 'How the key is written [default: raw]' -r -f -a "raw\t'The exact bytes'
text\t'The bytes without a final line end, as for a file made with echo or an editor'
hex\t'Hexadecimal; white space is ignored'
base64\t'Base64, base64url, or a whsec_ secret of Standard Webhooks; white space is ignored'
base64url\t'The same as base64'"
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l format -d 'How to write each digest [default: hex]' -r -f -a "hex\t'Lower-case hexadecimal'
base64\t'Standard base64, with padding'
base64url\t'Base64 with - and _, and no padding, for URLs and JWTs'
sri\t'ALGORITHM-BASE64, for Subresource Integrity and npm'
raw\t'The digest\'s bytes, with no name or line end'
json\t'One object a line, with path, algorithm and digest'"
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l max-record -d 'With --lines or masking, the longest line or record to accept [default: 256M]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l field -d 'Copy the records, with each value of FIELD replaced by its hash, as a pseudonym' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l match -d 'Copy the input, with each address of this KIND replaced by its hash, wherever it stands' -r -f -a "email\t''
ipv4\t''
ipv6\t''
ip\t''
mac\t''
uuid\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l match-regex -d 'The same for the first group of each match of REGEX, or else the whole match. Repeatable' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l missing -d 'What to do with a JSON or logfmt record that lacks a FIELD [default: error]' -r -f -a "error\t'Stop, naming the file and line'
keep\t'Write it. The run still fails if no record had the FIELD'"
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s d -l delimiter -d 'Split fields at CHAR (\\t is a tab), instead of at runs of blanks or, with --csv, at commas' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l escape -d 'With --csv, CHAR makes the next character plain text, as a backslash does in \\"' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l lines-per-record -d 'Take N lines as one record, such as 4 for FASTQ' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l record-start -d 'Begin a record at each line that matches REGEX, so that a stack trace stays whole' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l skip-lines -d 'The first N lines of each input, such as a title, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l comment -d 'Leading lines that begin with PREFIX, such as ## in VCF, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l verify -d 'Check one input against TAG, in constant time' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l save-checkpoints -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l checkpoints -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s o -l output -d 'Write to FILE, compressed if its name ends in .gz, .zst, .xz or .bz2' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l no-key -d 'Use the all-zero key, which finds accidental corruption only'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s L -l follow -d 'Follow links: enter those to folders, and take each link for what it leads to'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l gitignore -d 'Obey the .gitignore files inside the tree, and leave out .git'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s r -l recursive -d 'Hash the regular files under each folder, sorted by path'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l tag -d 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l no-names -d 'Print the digest alone, to capture it in a variable'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s z -l zero -d 'End lines with NUL and do not escape names, for a program to read'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l lines -d 'Hash each line by itself, without its LF or CRLF, and print HASH  LINE'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s H -l header -d 'The first record of each input is a header, which names the fields and is written once'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l no-header -d 'The first record is a row like any other'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l words -d 'Read lines, with fields split at runs of blanks, whatever the files\' names'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l tsv -d 'Split fields at tabs, with no quoting'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l csv -d 'Read CSV, where a quoted field may hold delimiters and line ends'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l literal-quotes -d 'Stray quotes in CSV, and all quotes in TSV or with -d, are plain text, however they look'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l trim -d 'Blanks around a delimited field are no part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l no-trim -d 'Blanks around a delimited field are part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l jsonl -d 'Read JSON Lines, where a FIELD is a path such as user.id or items.0.price'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l logfmt -d 'Read key=value pairs, where a FIELD is a key and a value may be in quotes'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l ignore-missing -d 'Pass over listed files that do not exist, as when only some were downloaded'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l quiet -d 'Print no line for a file that is OK'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l status -d 'Print no results, and let the exit status tell'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l strict -d 'Fail if any line is improperly formatted, as this command always does'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l links -d 'With -r, record each link\'s target, for --check and `hashkit verify`'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s w -l warn -d 'Name every improperly formatted line, not just the first ten'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s c -l check -d 'Read each FILE as a list of checksums, and check the files that it names'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand highwayhash" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -s n -l bytes -d 'How many bytes to generate, such as 64 or 10M' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l format -d 'How to write the bytes. Text is one line; raw is refused on a terminal' -r -f -a "hex\t''
base64\t''
base64url\t''
raw\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -s a -l algorithm -d 'The hash under the HMAC' -r -f -a "sha224\t''
sha256\t''
sha384\t''
sha512\t''
sha512-224\t''
sha512-256\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -s s -l seed -d 'Use TEXT as the entropy, with an empty nonce: repeatable, and as guessable as TEXT' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l entropy -d 'The standard\'s entropy input. It shows in the process list' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l entropy-file -d 'Take the entropy input from the exact bytes of a file, or of standard input with -' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l nonce -d 'The standard\'s nonce [default: empty with given entropy, otherwise random]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l personalization -d 'The standard\'s personalization string, which gives one seed several unrelated streams' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l additional -d 'Additional input. May repeat: the i-th goes to the i-th request' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l request-size -d 'Bytes for each generate call, at most 65536. It changes the stream' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l endless -d 'Generate until the reader leaves'
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l prediction-resistance -d 'Reseed from the operating system before each request, so the output is never repeatable'
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand drbg" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -s n -l count -d 'How many values to draw' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -s s -l seed -d 'Make the values repeatable: on any CPU, and in every later release' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -f -a "int" -d 'An integer from LOW to HIGH, both included, all equally likely'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -f -a "uniform" -d 'A real number that is at least 0 and less than 1'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -f -a "bernoulli" -d '1 with probability P, else 0'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -f -a "geometric" -d 'The number of trials up to and including the first success'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -f -a "categorical" -d 'An index from 1, in proportion to the weights'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and not __fish_seen_subcommand_from int uniform bernoulli geometric categorical crp" -f -a "crp" -d 'The table, from 1, of each customer of a Chinese restaurant process'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from int" -s n -l count -d 'How many values to draw' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from int" -s s -l seed -d 'Make the values repeatable: on any CPU, and in every later release' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from int" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from int" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from int" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from int" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from int" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from int" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from uniform" -s n -l count -d 'How many values to draw' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from uniform" -s s -l seed -d 'Make the values repeatable: on any CPU, and in every later release' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from uniform" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from uniform" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from uniform" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from uniform" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from uniform" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from uniform" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from bernoulli" -s n -l count -d 'How many values to draw' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from bernoulli" -s s -l seed -d 'Make the values repeatable: on any CPU, and in every later release' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from bernoulli" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from bernoulli" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from bernoulli" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from bernoulli" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from bernoulli" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from bernoulli" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from geometric" -s n -l count -d 'How many values to draw' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from geometric" -s s -l seed -d 'Make the values repeatable: on any CPU, and in every later release' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from geometric" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from geometric" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from geometric" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from geometric" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from geometric" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from geometric" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from categorical" -s n -l count -d 'How many values to draw' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from categorical" -s s -l seed -d 'Make the values repeatable: on any CPU, and in every later release' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from categorical" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from categorical" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from categorical" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from categorical" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from categorical" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from categorical" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from crp" -s n -l count -d 'How many values to draw' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from crp" -s s -l seed -d 'Make the values repeatable: on any CPU, and in every later release' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from crp" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from crp" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from crp" -l tables -d 'Print one line for each table instead, with the numbers of its customers'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from crp" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from crp" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from crp" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand draw; and __fish_seen_subcommand_from crp" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s n -l count -d 'Choose exactly N records, or all if there are fewer' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s p -l rate -d 'Choose each record with this probability, such as 0.01 or 1%' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s s -l seed -d 'Make the sample repeatable' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s o -l output -d 'Write to FILE, compressed if its name ends in .gz, .zst, .xz or .bz2' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s w -l weight -d 'Draw in proportion to the number in FIELD' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s g -l group-by -d 'Choose N records for each distinct value of FIELD, so that rare kinds are not missed' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l max-groups -d 'Refuse more than N groups, which guards against a FIELD that is unique [default: 10000000]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l every -d 'Choose N records for each window of this length, such as 10s or 1h' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l time -d 'With --every, the time in FIELD decides a record\'s window, in any order of arrival' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l time-format -d 'Read the field of --time with this strftime pattern, such as \'%d.%m.%Y %H:%M\'' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l time-unit -d 'What a number in the field of --time counts [default: s]' -r -f -a "s\t''
ms\t''
us\t''
ns\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l method -d 'Read everything, or probe plain files at random offsets [default: auto]' -r -f -a "auto\t'Seek where that is possible and cheaper, and there is no --seed'
stream\t'Read every byte'
seek\t'Seek, and stream only if that takes too many probes. A seed gives another sample than when streaming'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l save -d 'Write the sample to STATE instead of printing it, to be merged with others later' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s k -l key -d 'Decide by a hash of FIELD, so that records with one value are all kept or all dropped' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l salt -d 'With -k, choose an independent set of values, as for another experiment' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l rest -d 'Write the header and the records that were not chosen to FILE' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l keep -d 'Always write the records that match FIELD=VALUE or FIELD~REGEX. Repeatable' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l add-weight -d 'Add a last field, NAME, that says how many records of the input each one stands for' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s d -l delimiter -d 'Split fields at CHAR (\\t is a tab), instead of at runs of blanks or, with --csv, at commas' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l escape -d 'With --csv, CHAR makes the next character plain text, as a backslash does in \\"' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l lines-per-record -d 'Take N lines as one record, such as 4 for FASTQ' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l record-start -d 'Begin a record at each line that matches REGEX, so that a stack trace stays whole' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l skip-lines -d 'The first N lines of each input, such as a title, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l comment -d 'Leading lines that begin with PREFIX, such as ## in VCF, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l missing -d 'What to do with a record that has no usable FIELD [default: error]' -r -f -a "error\t'Stop, naming the file and line'
skip\t'Leave it out, and count it on standard error'"
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l max-record -d 'Refuse to hold a record longer than this. Records that are passed over may be any length' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l duration -d 'Stop reading after this long, such as 30s or 5m, even if the input is silent' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s r -l replace -d 'Draw with replacement, as a bootstrap needs: a record may come more than once'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l by-shape -d 'Choose N records of each kind: the same text, but for numbers, ids, paths and the like'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l sort-groups -d 'Print the sample group by group, starting with the group that had the most records'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l shuffle -d 'Print the sample in random order'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l merge -d 'Read saved states, and give an exact sample of the union of their inputs'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s H -l header -d 'The first record of each input is a header, which names the fields and is written once'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l no-header -d 'The first record is a row like any other'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l words -d 'Read lines, with fields split at runs of blanks, whatever the files\' names'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l tsv -d 'Split fields at tabs, with no quoting'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l csv -d 'Read CSV, where a quoted field may hold delimiters and line ends'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l literal-quotes -d 'Stray quotes in CSV, and all quotes in TSV or with -d, are plain text, however they look'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l trim -d 'Blanks around a delimited field are no part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l no-trim -d 'Blanks around a delimited field are part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l jsonl -d 'Read JSON Lines, where a FIELD is a path such as user.id or items.0.price'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l logfmt -d 'Read key=value pairs, where a FIELD is a key and a value may be in quotes'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s z -l zero-terminated -d 'Records end with NUL, as from find -print0'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l line-number -d 'Put each record\'s number and a tab before it, to find it again in the input'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l stats -d 'Report the counts, the method, and the flags that repeat this run, on standard error'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand sample" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l to -d 'Write this share of the records, such as 0.8 or 80%, to PATH. Give it once for each part' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l take -d 'Write exactly N records to PATH. Give it once for each such part' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l folds -d 'Write N equal parts, named by PATTERN with each number from 1 in place of {}' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -s s -l seed -d 'Make the split repeatable' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -s g -l group-by -d 'Split the records of each distinct value of FIELD by the same shares. a,b is several fields' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l max-groups -d 'Refuse more than N groups, which guards against a FIELD that is unique [default: 10000000]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -s k -l key -d 'Decide by a hash of FIELD, so that no value is in two parts. a,b is several fields' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l salt -d 'With -k, make an independent split, as for another experiment' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l memory -d 'With --shuffle, hold about this much in memory, and the rest in TMPDIR [default: 1G]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -s d -l delimiter -d 'Split fields at CHAR (\\t is a tab), instead of at runs of blanks or, with --csv, at commas' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l escape -d 'With --csv, CHAR makes the next character plain text, as a backslash does in \\"' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l lines-per-record -d 'Take N lines as one record, such as 4 for FASTQ' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l record-start -d 'Begin a record at each line that matches REGEX, so that a stack trace stays whole' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l skip-lines -d 'The first N lines of each input, such as a title, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l comment -d 'Leading lines that begin with PREFIX, such as ## in VCF, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l missing -d 'What to do with a record that has no usable FIELD [default: error]' -r -f -a "error\t'Stop, naming the file and line'
skip\t'Leave it out, and count it on standard error'"
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l max-record -d 'Refuse to hold a record longer than this. Records that are passed over may be any length' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l balance -d 'With -k, choose each value\'s part so that the shares of the records come out right'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l shuffle -d 'Put each part in random order, as hashkit shuffle does'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l stats -d 'Report the size of each part, and the flags that repeat this run, on standard error'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -s H -l header -d 'The first record of each input is a header, which names the fields and is written once'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l no-header -d 'The first record is a row like any other'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l words -d 'Read lines, with fields split at runs of blanks, whatever the files\' names'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l tsv -d 'Split fields at tabs, with no quoting'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l csv -d 'Read CSV, where a quoted field may hold delimiters and line ends'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l literal-quotes -d 'Stray quotes in CSV, and all quotes in TSV or with -d, are plain text, however they look'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l trim -d 'Blanks around a delimited field are no part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l no-trim -d 'Blanks around a delimited field are part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l jsonl -d 'Read JSON Lines, where a FIELD is a path such as user.id or items.0.price'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l logfmt -d 'Read key=value pairs, where a FIELD is a key and a value may be in quotes'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -s z -l zero-terminated -d 'Records end with NUL, as from find -print0'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand split" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -s k -l key -d 'Compare the value of FIELD instead of the whole record. a,b is several fields' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l against -d 'Also drop every record whose key is in FILE, as in a test set. Give it once for each file' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -s o -l output -d 'Write to FILE, compressed if its name ends in .gz, .zst, .xz or .bz2' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -s d -l delimiter -d 'Split fields at CHAR (\\t is a tab), instead of at runs of blanks or, with --csv, at commas' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l escape -d 'With --csv, CHAR makes the next character plain text, as a backslash does in \\"' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l lines-per-record -d 'Take N lines as one record, such as 4 for FASTQ' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l record-start -d 'Begin a record at each line that matches REGEX, so that a stack trace stays whole' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l skip-lines -d 'The first N lines of each input, such as a title, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l comment -d 'Leading lines that begin with PREFIX, such as ## in VCF, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l missing -d 'What to do with a record that has no usable FIELD [default: error]' -r -f -a "error\t'Stop, naming the file and line'
skip\t'Leave it out, and count it on standard error'"
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l max-record -d 'Refuse to hold a record longer than this. Records that are passed over may be any length' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l stats -d 'Report how many records were written, and why the others were not, on standard error'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -s H -l header -d 'The first record of each input is a header, which names the fields and is written once'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l no-header -d 'The first record is a row like any other'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l words -d 'Read lines, with fields split at runs of blanks, whatever the files\' names'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l tsv -d 'Split fields at tabs, with no quoting'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l csv -d 'Read CSV, where a quoted field may hold delimiters and line ends'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l literal-quotes -d 'Stray quotes in CSV, and all quotes in TSV or with -d, are plain text, however they look'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l trim -d 'Blanks around a delimited field are no part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l no-trim -d 'Blanks around a delimited field are part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l jsonl -d 'Read JSON Lines, where a FIELD is a path such as user.id or items.0.price'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l logfmt -d 'Read key=value pairs, where a FIELD is a key and a value may be in quotes'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -s z -l zero-terminated -d 'Records end with NUL, as from find -print0'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand dedup" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -s s -l seed -d 'Make the order repeatable' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -s o -l output -d 'Write to FILE, compressed if its name ends in .gz, .zst, .xz or .bz2' -r -F
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l memory -d 'Hold about this much in memory, and the rest in TMPDIR [default: 1G]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -s d -l delimiter -d 'Split fields at CHAR (\\t is a tab), instead of at runs of blanks or, with --csv, at commas' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l escape -d 'With --csv, CHAR makes the next character plain text, as a backslash does in \\"' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l lines-per-record -d 'Take N lines as one record, such as 4 for FASTQ' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l record-start -d 'Begin a record at each line that matches REGEX, so that a stack trace stays whole' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l skip-lines -d 'The first N lines of each input, such as a title, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l comment -d 'Leading lines that begin with PREFIX, such as ## in VCF, are no records' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l max-record -d 'Refuse to hold a record longer than this. Records that are passed over may be any length' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l missing -d 'What to do with a record that has no usable FIELD [default: error]' -r -f -a "error\t'Stop, naming the file and line'
skip\t'Leave it out, and count it on standard error'"
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l stats -d 'Report the number of records, and the flags that repeat this run, on standard error'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -s H -l header -d 'The first record of each input is a header, which names the fields and is written once'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l no-header -d 'The first record is a row like any other'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l words -d 'Read lines, with fields split at runs of blanks, whatever the files\' names'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l tsv -d 'Split fields at tabs, with no quoting'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l csv -d 'Read CSV, where a quoted field may hold delimiters and line ends'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l literal-quotes -d 'Stray quotes in CSV, and all quotes in TSV or with -d, are plain text, however they look'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l trim -d 'Blanks around a delimited field are no part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l no-trim -d 'Blanks around a delimited field are part of its value'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l jsonl -d 'Read JSON Lines, where a FIELD is a path such as user.id or items.0.price'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l logfmt -d 'Read key=value pairs, where a FIELD is a key and a value may be in quotes'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -s z -l zero-terminated -d 'Records end with NUL, as from find -print0'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand shuffle" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand backends" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand backends" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand backends" -l names -d 'Print only the names of the backends that this CPU can run, one a line'
complete -c hashkit -n "__fish_hashkit_using_subcommand backends" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand backends" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand backends" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand backends" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand bench" -s a -l algorithm -d 'Time only this algorithm; may repeat' -r -f -a "sha224\t''
sha256\t''
sha384\t''
sha512\t''
sha512-224\t''
sha512-256\t''
sha1\t''
md5\t''
sha3-224\t''
sha3-256\t''
sha3-384\t''
sha3-512\t''
blake2b\t''
sm3\t''
crc32\t''
crc32c\t''
crc64nvme\t''
xxh32\t''
xxh64\t''
xxh3\t''
xxh128\t''
crc\t''
bsd\t''
sysv\t''
blake2b-256\t''
hmac-sha256\t''
hmac-sha512\t''
siphash-2-4\t''
siphash-1-3\t''
siptreehash-2-4\t''
siptreehash-1-3\t''
highwayhash-64\t''
highwayhash-128\t''
highwayhash-256\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand bench" -l size -d 'The length of the messages, at most 64M; may repeat' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand bench" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand bench" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand bench" -l json -d 'Print one object a line, with algorithm, backend, lanes, bytes, nanoseconds and bytes_per_second'
complete -c hashkit -n "__fish_hashkit_using_subcommand bench" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand bench" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand bench" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand bench" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand completions" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand completions" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand completions" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand completions" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand completions" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand completions" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand man" -s j -l threads -d 'Use at most N threads for the work [default: the cores available]' -r
complete -c hashkit -n "__fish_hashkit_using_subcommand man" -l backend -d 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]' -r -f -a "portable\t''
asm\t''
sse41\t''
avx2\t''
avx512\t''
sha-ni\t''
neon\t''
arm-sha\t''"
complete -c hashkit -n "__fish_hashkit_using_subcommand man" -l no-mmap -d 'Read files instead of mapping them, for file systems on which mapping is slow'
complete -c hashkit -n "__fish_hashkit_using_subcommand man" -l no-progress -d 'Show no progress bar, even on a terminal'
complete -c hashkit -n "__fish_hashkit_using_subcommand man" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c hashkit -n "__fish_hashkit_using_subcommand man" -s V -l version -d 'Print version'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "sha256sum" -d 'Print or check SHA-256 checksums'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "sha224sum" -d 'Print or check SHA-224 checksums'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "sha384sum" -d 'Print or check SHA-384 checksums'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "sha512sum" -d 'Print or check SHA-512 checksums'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "sha512-224" -d 'Print or check SHA-512/224 checksums'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "sha512-256" -d 'Print or check SHA-512/256 checksums'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "sha1sum" -d 'Print or check SHA-1 checksums, which can be forged'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "md5sum" -d 'Print or check MD5 checksums, which can be forged'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "b2sum" -d 'Print or check BLAKE2b checksums'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "cksum" -d 'Print or check any checksum: CRCs, SHA-3, SM3, xxHash, or several at once'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "verify" -d 'Verify published checksums, failing on anything doubtful'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "update" -d 'Start a manifest or bring it up to date, hashing only what is new'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "hmac" -d 'Print or check HMAC tags'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "siphash" -d 'Print or check SipHash and SipTreeHash values'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "highwayhash" -d 'Print or check HighwayHash values'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "drbg" -d 'Generate random bytes with HMAC-DRBG (NIST SP 800-90A)'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "draw" -d 'Draw random values from a distribution'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "sample" -d 'Take an exact random sample of lines or records'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "split" -d 'Split lines or records at random into parts of exact sizes'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "dedup" -d 'Keep the first of each line or record, without sorting'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "shuffle" -d 'Put lines or records in random order, however many there are'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "backends" -d 'Show which kernels this CPU runs'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "bench" -d 'Time each algorithm and backend in memory'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "completions" -d 'Print a shell completion script'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "man" -d 'Write the man pages to a folder'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and not __fish_seen_subcommand_from sha256sum sha224sum sha384sum sha512sum sha512-224 sha512-256 sha1sum md5sum b2sum cksum verify update hmac siphash highwayhash drbg draw sample split dedup shuffle backends bench completions man help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and __fish_seen_subcommand_from draw" -f -a "int" -d 'An integer from LOW to HIGH, both included, all equally likely'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and __fish_seen_subcommand_from draw" -f -a "uniform" -d 'A real number that is at least 0 and less than 1'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and __fish_seen_subcommand_from draw" -f -a "bernoulli" -d '1 with probability P, else 0'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and __fish_seen_subcommand_from draw" -f -a "geometric" -d 'The number of trials up to and including the first success'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and __fish_seen_subcommand_from draw" -f -a "categorical" -d 'An index from 1, in proportion to the weights'
complete -c hashkit -n "__fish_hashkit_using_subcommand help; and __fish_seen_subcommand_from draw" -f -a "crp" -d 'The table, from 1, of each customer of a Chinese restaurant process'
