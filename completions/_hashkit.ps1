
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'hashkit' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'hashkit'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'hashkit' {
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('sha256sum', 'sha256sum', [CompletionResultType]::ParameterValue, 'Print or check SHA-256 checksums')
            [CompletionResult]::new('sha256', 'sha256', [CompletionResultType]::ParameterValue, 'Print or check SHA-256 checksums')
            [CompletionResult]::new('sha224sum', 'sha224sum', [CompletionResultType]::ParameterValue, 'Print or check SHA-224 checksums')
            [CompletionResult]::new('sha224', 'sha224', [CompletionResultType]::ParameterValue, 'Print or check SHA-224 checksums')
            [CompletionResult]::new('sha384sum', 'sha384sum', [CompletionResultType]::ParameterValue, 'Print or check SHA-384 checksums')
            [CompletionResult]::new('sha384', 'sha384', [CompletionResultType]::ParameterValue, 'Print or check SHA-384 checksums')
            [CompletionResult]::new('sha512sum', 'sha512sum', [CompletionResultType]::ParameterValue, 'Print or check SHA-512 checksums')
            [CompletionResult]::new('sha512', 'sha512', [CompletionResultType]::ParameterValue, 'Print or check SHA-512 checksums')
            [CompletionResult]::new('sha512-224', 'sha512-224', [CompletionResultType]::ParameterValue, 'Print or check SHA-512/224 checksums')
            [CompletionResult]::new('sha512-256', 'sha512-256', [CompletionResultType]::ParameterValue, 'Print or check SHA-512/256 checksums')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Verify published checksums, failing on anything doubtful')
            [CompletionResult]::new('hmac', 'hmac', [CompletionResultType]::ParameterValue, 'Print or check HMAC tags')
            [CompletionResult]::new('siphash', 'siphash', [CompletionResultType]::ParameterValue, 'Print or check SipHash and SipTreeHash values')
            [CompletionResult]::new('highwayhash', 'highwayhash', [CompletionResultType]::ParameterValue, 'Print or check HighwayHash values')
            [CompletionResult]::new('drbg', 'drbg', [CompletionResultType]::ParameterValue, 'Generate random bytes with HMAC-DRBG (NIST SP 800-90A)')
            [CompletionResult]::new('sample', 'sample', [CompletionResultType]::ParameterValue, 'Take an exact random sample of lines or records')
            [CompletionResult]::new('draw', 'draw', [CompletionResultType]::ParameterValue, 'Draw random values from a distribution')
            [CompletionResult]::new('backends', 'backends', [CompletionResultType]::ParameterValue, 'Show which kernels this CPU runs')
            [CompletionResult]::new('bench', 'bench', [CompletionResultType]::ParameterValue, 'Time each algorithm and backend in memory')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell completion script')
            [CompletionResult]::new('man', 'man', [CompletionResultType]::ParameterValue, 'Write the man pages to a folder')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'hashkit;sha256sum' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--tee', '--tee', [CompletionResultType]::ParameterName, 'Copy standard input to standard output, and write its digest line to SUMFILE')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('-b', '-b', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('--binary', '--binary', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, which is otherwise only a warning')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;sha256' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--tee', '--tee', [CompletionResultType]::ParameterName, 'Copy standard input to standard output, and write its digest line to SUMFILE')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('-b', '-b', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('--binary', '--binary', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, which is otherwise only a warning')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;sha224sum' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--tee', '--tee', [CompletionResultType]::ParameterName, 'Copy standard input to standard output, and write its digest line to SUMFILE')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('-b', '-b', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('--binary', '--binary', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, which is otherwise only a warning')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;sha224' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--tee', '--tee', [CompletionResultType]::ParameterName, 'Copy standard input to standard output, and write its digest line to SUMFILE')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('-b', '-b', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('--binary', '--binary', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, which is otherwise only a warning')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;sha384sum' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--tee', '--tee', [CompletionResultType]::ParameterName, 'Copy standard input to standard output, and write its digest line to SUMFILE')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('-b', '-b', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('--binary', '--binary', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, which is otherwise only a warning')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;sha384' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--tee', '--tee', [CompletionResultType]::ParameterName, 'Copy standard input to standard output, and write its digest line to SUMFILE')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('-b', '-b', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('--binary', '--binary', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, which is otherwise only a warning')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;sha512sum' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--tee', '--tee', [CompletionResultType]::ParameterName, 'Copy standard input to standard output, and write its digest line to SUMFILE')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('-b', '-b', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('--binary', '--binary', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, which is otherwise only a warning')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;sha512' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--tee', '--tee', [CompletionResultType]::ParameterName, 'Copy standard input to standard output, and write its digest line to SUMFILE')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('-b', '-b', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('--binary', '--binary', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, which is otherwise only a warning')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;sha512-224' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--tee', '--tee', [CompletionResultType]::ParameterName, 'Copy standard input to standard output, and write its digest line to SUMFILE')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('-b', '-b', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('--binary', '--binary', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, which is otherwise only a warning')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;sha512-256' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--tee', '--tee', [CompletionResultType]::ParameterName, 'Copy standard input to standard output, and write its digest line to SUMFILE')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('-b', '-b', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('--binary', '--binary', [CompletionResultType]::ParameterName, 'Mark each name with *, as for a binary file. The digest is the same')
            [CompletionResult]::new('-t', '-t', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('--text', '--text', [CompletionResultType]::ParameterName, 'Mark each name with a space, which is the default')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, which is otherwise only a warning')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name each improperly formatted line')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;verify' {
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Check one file, or standard input, against DIGEST instead of a manifest')
            [CompletionResult]::new('--tree', '--tree', [CompletionResultType]::ParameterName, 'Also report as ADDED all that lies under DIR, is not a folder and is not listed')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Resolve names from DIR, when the manifest was made there')
            [CompletionResult]::new('--directory', '--directory', [CompletionResultType]::ParameterName, 'Resolve names from DIR, when the manifest was made there')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The algorithm of digests that have no label')
            [CompletionResult]::new('--algorithm', '--algorithm', [CompletionResultType]::ParameterName, 'The algorithm of digests that have no label')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--pass', '--pass', [CompletionResultType]::ParameterName, 'Copy the input to standard output once it has matched, to gate a pipe')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over files that do not exist, but fail if that leaves nothing to check')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one JSON object an entry, with path, status, algorithm, expected and actual')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;hmac' {
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The SHA-2 variant, which must be the one that the other side uses')
            [CompletionResult]::new('--algorithm', '--algorithm', [CompletionResultType]::ParameterName, 'The SHA-2 variant, which must be the one that the other side uses')
            [CompletionResult]::new('--bits', '--bits', [CompletionResultType]::ParameterName, 'Keep only the first N bits of the tag: a multiple of 8, at least 80')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Take the key from the environment variable NAME, as for a CI secret')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Take the key from a file of up to 1 MiB, or from standard input for -')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The key itself. Other users can see it in the process list')
            [CompletionResult]::new('--key-hex', '--key-hex', [CompletionResultType]::ParameterName, 'The key in hex. Other users can see it in the process list')
            [CompletionResult]::new('--key-format', '--key-format', [CompletionResultType]::ParameterName, 'How the key is written [default: raw]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--max-record', '--max-record', [CompletionResultType]::ParameterName, 'With --lines, the longest line to accept [default: 256M]')
            [CompletionResult]::new('--verify', '--verify', [CompletionResultType]::ParameterName, 'Check one input against TAG, in constant time')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--allow-empty-key', '--allow-empty-key', [CompletionResultType]::ParameterName, 'Accept an empty key, which is otherwise taken for an unset variable')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--lines', '--lines', [CompletionResultType]::ParameterName, 'Hash each line by itself, without its LF or CRLF, and print HASH  LINE')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, as this command always does')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name every improperly formatted line, not just the first ten')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name every improperly formatted line, not just the first ten')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;siphash' {
            [CompletionResult]::new('--rounds', '--rounds', [CompletionResultType]::ParameterName, 'Rounds for each word and at the end, from 1 to 64 each. Rust and Python use 1-3')
            [CompletionResult]::new('--bits', '--bits', [CompletionResultType]::ParameterName, 'The size of the result')
            [CompletionResult]::new('--endian', '--endian', [CompletionResultType]::ParameterName, 'The order of the result''s bytes, to agree with another tool')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Take the key from the environment variable NAME, as for a CI secret')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Take the key from a file of up to 1 MiB, or from standard input for -')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The key itself. Other users can see it in the process list')
            [CompletionResult]::new('--key-hex', '--key-hex', [CompletionResultType]::ParameterName, 'The key in hex. Other users can see it in the process list')
            [CompletionResult]::new('--key-format', '--key-format', [CompletionResultType]::ParameterName, 'How the key is written [default: raw]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--max-record', '--max-record', [CompletionResultType]::ParameterName, 'With --lines, the longest line to accept [default: 256M]')
            [CompletionResult]::new('--verify', '--verify', [CompletionResultType]::ParameterName, 'Check one input against TAG, in constant time')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--tree', '--tree', [CompletionResultType]::ParameterName, 'Use SipTreeHash, a different function that is faster on long inputs')
            [CompletionResult]::new('--no-key', '--no-key', [CompletionResultType]::ParameterName, 'Use the all-zero key, which finds accidental corruption only')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--lines', '--lines', [CompletionResultType]::ParameterName, 'Hash each line by itself, without its LF or CRLF, and print HASH  LINE')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, as this command always does')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name every improperly formatted line, not just the first ten')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name every improperly formatted line, not just the first ten')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;highwayhash' {
            [CompletionResult]::new('--bits', '--bits', [CompletionResultType]::ParameterName, 'The size of the result. A shorter one is not a prefix of a longer one')
            [CompletionResult]::new('--endian', '--endian', [CompletionResultType]::ParameterName, 'The order of the result''s bytes, to agree with another tool')
            [CompletionResult]::new('--key-env', '--key-env', [CompletionResultType]::ParameterName, 'Take the key from the environment variable NAME, as for a CI secret')
            [CompletionResult]::new('--key-file', '--key-file', [CompletionResultType]::ParameterName, 'Take the key from a file of up to 1 MiB, or from standard input for -')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The key itself. Other users can see it in the process list')
            [CompletionResult]::new('--key-hex', '--key-hex', [CompletionResultType]::ParameterName, 'The key in hex. Other users can see it in the process list')
            [CompletionResult]::new('--key-format', '--key-format', [CompletionResultType]::ParameterName, 'How the key is written [default: raw]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write each digest [default: hex]')
            [CompletionResult]::new('--max-record', '--max-record', [CompletionResultType]::ParameterName, 'With --lines, the longest line to accept [default: 256M]')
            [CompletionResult]::new('--verify', '--verify', [CompletionResultType]::ParameterName, 'Check one input against TAG, in constant time')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--no-key', '--no-key', [CompletionResultType]::ParameterName, 'Use the all-zero key, which finds accidental corruption only')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Hash the regular files under each folder, sorted by path')
            [CompletionResult]::new('--tag', '--tag', [CompletionResultType]::ParameterName, 'Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST')
            [CompletionResult]::new('--no-names', '--no-names', [CompletionResultType]::ParameterName, 'Print the digest alone, to capture it in a variable')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--zero', '--zero', [CompletionResultType]::ParameterName, 'End lines with NUL and do not escape names, for a program to read')
            [CompletionResult]::new('--lines', '--lines', [CompletionResultType]::ParameterName, 'Hash each line by itself, without its LF or CRLF, and print HASH  LINE')
            [CompletionResult]::new('-c', '-c', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Read each FILE as a list of checksums, and check the files that it names')
            [CompletionResult]::new('--ignore-missing', '--ignore-missing', [CompletionResultType]::ParameterName, 'Pass over listed files that do not exist, as when only some were downloaded')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no line for a file that is OK')
            [CompletionResult]::new('--status', '--status', [CompletionResultType]::ParameterName, 'Print no results, and let the exit status tell')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail if any line is improperly formatted, as this command always does')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Name every improperly formatted line, not just the first ten')
            [CompletionResult]::new('--warn', '--warn', [CompletionResultType]::ParameterName, 'Name every improperly formatted line, not just the first ten')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;drbg' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'How many bytes to generate, such as 64 or 10M')
            [CompletionResult]::new('--bytes', '--bytes', [CompletionResultType]::ParameterName, 'How many bytes to generate, such as 64 or 10M')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to write the bytes. Text is one line; raw is refused on a terminal')
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'The hash under the HMAC')
            [CompletionResult]::new('--algorithm', '--algorithm', [CompletionResultType]::ParameterName, 'The hash under the HMAC')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Use TEXT as the entropy, with an empty nonce: repeatable, and as guessable as TEXT')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Use TEXT as the entropy, with an empty nonce: repeatable, and as guessable as TEXT')
            [CompletionResult]::new('--entropy', '--entropy', [CompletionResultType]::ParameterName, 'The standard''s entropy input. It shows in the process list')
            [CompletionResult]::new('--entropy-file', '--entropy-file', [CompletionResultType]::ParameterName, 'Take the entropy input from the exact bytes of a file, or of standard input with -')
            [CompletionResult]::new('--nonce', '--nonce', [CompletionResultType]::ParameterName, 'The standard''s nonce [default: empty with given entropy, otherwise random]')
            [CompletionResult]::new('--personalization', '--personalization', [CompletionResultType]::ParameterName, 'The standard''s personalization string, which gives one seed several unrelated streams')
            [CompletionResult]::new('--additional', '--additional', [CompletionResultType]::ParameterName, 'Additional input. May repeat: the i-th goes to the i-th request')
            [CompletionResult]::new('--request-size', '--request-size', [CompletionResultType]::ParameterName, 'Bytes for each generate call, at most 65536. It changes the stream')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--endless', '--endless', [CompletionResultType]::ParameterName, 'Generate until the reader leaves')
            [CompletionResult]::new('--prediction-resistance', '--prediction-resistance', [CompletionResultType]::ParameterName, 'Reseed from the operating system before each request, so the output is never repeatable')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;sample' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Choose exactly N records, or all if there are fewer')
            [CompletionResult]::new('--count', '--count', [CompletionResultType]::ParameterName, 'Choose exactly N records, or all if there are fewer')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'Choose each record with this probability, such as 0.01 or 1%')
            [CompletionResult]::new('--rate', '--rate', [CompletionResultType]::ParameterName, 'Choose each record with this probability, such as 0.01 or 1%')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Make the sample repeatable')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Make the sample repeatable')
            [CompletionResult]::new('-w', '-w', [CompletionResultType]::ParameterName, 'Draw in proportion to the number in FIELD')
            [CompletionResult]::new('--weight', '--weight', [CompletionResultType]::ParameterName, 'Draw in proportion to the number in FIELD')
            [CompletionResult]::new('-g', '-g', [CompletionResultType]::ParameterName, 'Choose N records for each distinct value of FIELD, so that rare kinds are not missed')
            [CompletionResult]::new('--group-by', '--group-by', [CompletionResultType]::ParameterName, 'Choose N records for each distinct value of FIELD, so that rare kinds are not missed')
            [CompletionResult]::new('--max-groups', '--max-groups', [CompletionResultType]::ParameterName, 'Refuse more than N groups, which guards against a FIELD that is unique [default: 10000000]')
            [CompletionResult]::new('--method', '--method', [CompletionResultType]::ParameterName, 'Read everything, or probe plain files at random offsets [default: auto]')
            [CompletionResult]::new('--save', '--save', [CompletionResultType]::ParameterName, 'Write the sample to STATE instead of printing it, to be merged with others later')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Decide by a hash of FIELD, so that records with one value are all kept or all dropped')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'Decide by a hash of FIELD, so that records with one value are all kept or all dropped')
            [CompletionResult]::new('--salt', '--salt', [CompletionResultType]::ParameterName, 'With -k, choose an independent set of values, as for another experiment')
            [CompletionResult]::new('--rest', '--rest', [CompletionResultType]::ParameterName, 'Write the header and the records that were not chosen to FILE, for a train/test split')
            [CompletionResult]::new('-d', '-d', [CompletionResultType]::ParameterName, 'Split fields at CHAR (\t is a tab), instead of at runs of blanks or, with --csv, at commas')
            [CompletionResult]::new('--delimiter', '--delimiter', [CompletionResultType]::ParameterName, 'Split fields at CHAR (\t is a tab), instead of at runs of blanks or, with --csv, at commas')
            [CompletionResult]::new('--missing', '--missing', [CompletionResultType]::ParameterName, 'What to do with a record that has no usable FIELD [default: error]')
            [CompletionResult]::new('--lines-per-record', '--lines-per-record', [CompletionResultType]::ParameterName, 'Take N lines as one record, such as 4 for FASTQ')
            [CompletionResult]::new('--max-record', '--max-record', [CompletionResultType]::ParameterName, 'Refuse to hold a record longer than this. Records that are passed over may be any length')
            [CompletionResult]::new('--duration', '--duration', [CompletionResultType]::ParameterName, 'Stop reading after this long, such as 30s or 5m, even if the input is silent')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'Draw with replacement, as a bootstrap needs: a record may come more than once')
            [CompletionResult]::new('--replace', '--replace', [CompletionResultType]::ParameterName, 'Draw with replacement, as a bootstrap needs: a record may come more than once')
            [CompletionResult]::new('--shuffle', '--shuffle', [CompletionResultType]::ParameterName, 'Print the sample in random order')
            [CompletionResult]::new('--merge', '--merge', [CompletionResultType]::ParameterName, 'Read saved states, and give an exact sample of the union of their inputs')
            [CompletionResult]::new('-H', '-H ', [CompletionResultType]::ParameterName, 'The first record of each input is a header: print it once, and never sample it')
            [CompletionResult]::new('--header', '--header', [CompletionResultType]::ParameterName, 'The first record of each input is a header: print it once, and never sample it')
            [CompletionResult]::new('--tsv', '--tsv', [CompletionResultType]::ParameterName, 'Split fields at tabs, with no quoting')
            [CompletionResult]::new('--csv', '--csv', [CompletionResultType]::ParameterName, 'Read CSV, where a quoted field may hold delimiters and line ends')
            [CompletionResult]::new('--jsonl', '--jsonl', [CompletionResultType]::ParameterName, 'Read JSON Lines, where a FIELD is a path such as user.id or items.0.price')
            [CompletionResult]::new('-z', '-z', [CompletionResultType]::ParameterName, 'Records end with NUL, as from find -print0')
            [CompletionResult]::new('--zero-terminated', '--zero-terminated', [CompletionResultType]::ParameterName, 'Records end with NUL, as from find -print0')
            [CompletionResult]::new('--line-number', '--line-number', [CompletionResultType]::ParameterName, 'Put each record''s number and a tab before it, to find it again in the input')
            [CompletionResult]::new('--stats', '--stats', [CompletionResultType]::ParameterName, 'Report the counts, the method, and the flags that repeat this run, on standard error')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;draw' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('--count', '--count', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('int', 'int', [CompletionResultType]::ParameterValue, 'An integer from LOW to HIGH, both included, all equally likely')
            [CompletionResult]::new('uniform', 'uniform', [CompletionResultType]::ParameterValue, 'A real number that is at least 0 and less than 1')
            [CompletionResult]::new('bernoulli', 'bernoulli', [CompletionResultType]::ParameterValue, '1 with probability P, else 0')
            [CompletionResult]::new('geometric', 'geometric', [CompletionResultType]::ParameterValue, 'The number of trials up to and including the first success')
            [CompletionResult]::new('categorical', 'categorical', [CompletionResultType]::ParameterValue, 'An index from 1, in proportion to the weights')
            [CompletionResult]::new('crp', 'crp', [CompletionResultType]::ParameterValue, 'The table, from 1, of each customer of a Chinese restaurant process')
            break
        }
        'hashkit;draw;int' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('--count', '--count', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;draw;uniform' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('--count', '--count', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;draw;bernoulli' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('--count', '--count', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;draw;geometric' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('--count', '--count', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;draw;categorical' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('--count', '--count', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;draw;crp' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('--count', '--count', [CompletionResultType]::ParameterName, 'How many values to draw')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'Make the values repeatable: on any CPU, and in every later release')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--tables', '--tables', [CompletionResultType]::ParameterName, 'Print one line for each table instead, with the numbers of its customers')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;backends' {
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--names', '--names', [CompletionResultType]::ParameterName, 'Print only the names of the backends that this CPU can run, one a line')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;bench' {
            [CompletionResult]::new('-a', '-a', [CompletionResultType]::ParameterName, 'Time only this algorithm; may repeat')
            [CompletionResult]::new('--algorithm', '--algorithm', [CompletionResultType]::ParameterName, 'Time only this algorithm; may repeat')
            [CompletionResult]::new('--size', '--size', [CompletionResultType]::ParameterName, 'The length of the messages, at most 64M; may repeat')
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print one object a line, with algorithm, backend, lanes, bytes, nanoseconds and bytes_per_second')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;completions' {
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;man' {
            [CompletionResult]::new('-j', '-j', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--threads', '--threads', [CompletionResultType]::ParameterName, 'Use at most N threads for the work [default: the cores available]')
            [CompletionResult]::new('--backend', '--backend', [CompletionResultType]::ParameterName, 'Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]')
            [CompletionResult]::new('--no-mmap', '--no-mmap', [CompletionResultType]::ParameterName, 'Read files instead of mapping them, for file systems on which mapping is slow')
            [CompletionResult]::new('--no-progress', '--no-progress', [CompletionResultType]::ParameterName, 'Show no progress bar, even on a terminal')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            break
        }
        'hashkit;help' {
            [CompletionResult]::new('sha256sum', 'sha256sum', [CompletionResultType]::ParameterValue, 'Print or check SHA-256 checksums')
            [CompletionResult]::new('sha224sum', 'sha224sum', [CompletionResultType]::ParameterValue, 'Print or check SHA-224 checksums')
            [CompletionResult]::new('sha384sum', 'sha384sum', [CompletionResultType]::ParameterValue, 'Print or check SHA-384 checksums')
            [CompletionResult]::new('sha512sum', 'sha512sum', [CompletionResultType]::ParameterValue, 'Print or check SHA-512 checksums')
            [CompletionResult]::new('sha512-224', 'sha512-224', [CompletionResultType]::ParameterValue, 'Print or check SHA-512/224 checksums')
            [CompletionResult]::new('sha512-256', 'sha512-256', [CompletionResultType]::ParameterValue, 'Print or check SHA-512/256 checksums')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Verify published checksums, failing on anything doubtful')
            [CompletionResult]::new('hmac', 'hmac', [CompletionResultType]::ParameterValue, 'Print or check HMAC tags')
            [CompletionResult]::new('siphash', 'siphash', [CompletionResultType]::ParameterValue, 'Print or check SipHash and SipTreeHash values')
            [CompletionResult]::new('highwayhash', 'highwayhash', [CompletionResultType]::ParameterValue, 'Print or check HighwayHash values')
            [CompletionResult]::new('drbg', 'drbg', [CompletionResultType]::ParameterValue, 'Generate random bytes with HMAC-DRBG (NIST SP 800-90A)')
            [CompletionResult]::new('sample', 'sample', [CompletionResultType]::ParameterValue, 'Take an exact random sample of lines or records')
            [CompletionResult]::new('draw', 'draw', [CompletionResultType]::ParameterValue, 'Draw random values from a distribution')
            [CompletionResult]::new('backends', 'backends', [CompletionResultType]::ParameterValue, 'Show which kernels this CPU runs')
            [CompletionResult]::new('bench', 'bench', [CompletionResultType]::ParameterValue, 'Time each algorithm and backend in memory')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell completion script')
            [CompletionResult]::new('man', 'man', [CompletionResultType]::ParameterValue, 'Write the man pages to a folder')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'hashkit;help;sha256sum' {
            break
        }
        'hashkit;help;sha224sum' {
            break
        }
        'hashkit;help;sha384sum' {
            break
        }
        'hashkit;help;sha512sum' {
            break
        }
        'hashkit;help;sha512-224' {
            break
        }
        'hashkit;help;sha512-256' {
            break
        }
        'hashkit;help;verify' {
            break
        }
        'hashkit;help;hmac' {
            break
        }
        'hashkit;help;siphash' {
            break
        }
        'hashkit;help;highwayhash' {
            break
        }
        'hashkit;help;drbg' {
            break
        }
        'hashkit;help;sample' {
            break
        }
        'hashkit;help;draw' {
            [CompletionResult]::new('int', 'int', [CompletionResultType]::ParameterValue, 'An integer from LOW to HIGH, both included, all equally likely')
            [CompletionResult]::new('uniform', 'uniform', [CompletionResultType]::ParameterValue, 'A real number that is at least 0 and less than 1')
            [CompletionResult]::new('bernoulli', 'bernoulli', [CompletionResultType]::ParameterValue, '1 with probability P, else 0')
            [CompletionResult]::new('geometric', 'geometric', [CompletionResultType]::ParameterValue, 'The number of trials up to and including the first success')
            [CompletionResult]::new('categorical', 'categorical', [CompletionResultType]::ParameterValue, 'An index from 1, in proportion to the weights')
            [CompletionResult]::new('crp', 'crp', [CompletionResultType]::ParameterValue, 'The table, from 1, of each customer of a Chinese restaurant process')
            break
        }
        'hashkit;help;draw;int' {
            break
        }
        'hashkit;help;draw;uniform' {
            break
        }
        'hashkit;help;draw;bernoulli' {
            break
        }
        'hashkit;help;draw;geometric' {
            break
        }
        'hashkit;help;draw;categorical' {
            break
        }
        'hashkit;help;draw;crp' {
            break
        }
        'hashkit;help;backends' {
            break
        }
        'hashkit;help;bench' {
            break
        }
        'hashkit;help;completions' {
            break
        }
        'hashkit;help;man' {
            break
        }
        'hashkit;help;help' {
            break
        }
    })

    $previous = $commandElements.Where{ $_.Extent.EndOffset -lt $cursorPosition }[-1].Extent.Text
    $values = @(switch -Regex -CaseSensitive ("$command $previous") {
        '(^|;)(hashkit)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(sha256sum|sha256)(;.*)? (--format)$' { 'hex', 'base64', 'sri', 'raw', 'json'; break }
        '(^|;)(sha256sum|sha256)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(sha224sum|sha224)(;.*)? (--format)$' { 'hex', 'base64', 'sri', 'raw', 'json'; break }
        '(^|;)(sha224sum|sha224)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(sha384sum|sha384)(;.*)? (--format)$' { 'hex', 'base64', 'sri', 'raw', 'json'; break }
        '(^|;)(sha384sum|sha384)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(sha512sum|sha512)(;.*)? (--format)$' { 'hex', 'base64', 'sri', 'raw', 'json'; break }
        '(^|;)(sha512sum|sha512)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(sha512-224)(;.*)? (--format)$' { 'hex', 'base64', 'sri', 'raw', 'json'; break }
        '(^|;)(sha512-224)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(sha512-256)(;.*)? (--format)$' { 'hex', 'base64', 'sri', 'raw', 'json'; break }
        '(^|;)(sha512-256)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(verify)(;.*)? (--algorithm|-a)$' { 'sha224', 'sha256', 'sha384', 'sha512', 'sha512-224', 'sha512-256'; break }
        '(^|;)(verify)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(hmac)(;.*)? (--algorithm|-a)$' { 'sha224', 'sha256', 'sha384', 'sha512', 'sha512-224', 'sha512-256'; break }
        '(^|;)(hmac)(;.*)? (--key-format)$' { 'raw', 'text', 'hex', 'base64'; break }
        '(^|;)(hmac)(;.*)? (--format)$' { 'hex', 'base64', 'sri', 'raw', 'json'; break }
        '(^|;)(hmac)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(siphash)(;.*)? (--bits)$' { '64', '128'; break }
        '(^|;)(siphash)(;.*)? (--endian)$' { 'little', 'big'; break }
        '(^|;)(siphash)(;.*)? (--key-format)$' { 'raw', 'text', 'hex', 'base64'; break }
        '(^|;)(siphash)(;.*)? (--format)$' { 'hex', 'base64', 'sri', 'raw', 'json'; break }
        '(^|;)(siphash)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(highwayhash)(;.*)? (--bits)$' { '64', '128', '256'; break }
        '(^|;)(highwayhash)(;.*)? (--endian)$' { 'little', 'big'; break }
        '(^|;)(highwayhash)(;.*)? (--key-format)$' { 'raw', 'text', 'hex', 'base64'; break }
        '(^|;)(highwayhash)(;.*)? (--format)$' { 'hex', 'base64', 'sri', 'raw', 'json'; break }
        '(^|;)(highwayhash)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(drbg)(;.*)? (--format)$' { 'hex', 'base64', 'raw'; break }
        '(^|;)(drbg)(;.*)? (--algorithm|-a)$' { 'sha224', 'sha256', 'sha384', 'sha512', 'sha512-224', 'sha512-256'; break }
        '(^|;)(drbg)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(sample)(;.*)? (--method)$' { 'auto', 'stream', 'seek'; break }
        '(^|;)(sample)(;.*)? (--missing)$' { 'error', 'skip'; break }
        '(^|;)(sample)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(draw)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(backends)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(bench)(;.*)? (--algorithm|-a)$' { 'sha224', 'sha256', 'sha384', 'sha512', 'sha512-224', 'sha512-256', 'hmac-sha256', 'hmac-sha512', 'siphash-2-4', 'siphash-1-3', 'siptreehash-2-4', 'siptreehash-1-3', 'highwayhash-64', 'highwayhash-128', 'highwayhash-256'; break }
        '(^|;)(bench)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(completions)(;.*)? (completions)$' { 'bash', 'elvish', 'fish', 'powershell', 'zsh'; break }
        '(^|;)(completions)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
        '(^|;)(man)(;.*)? (--backend)$' { 'portable', 'asm', 'sse41', 'avx2', 'avx512', 'sha-ni', 'neon', 'arm-sha'; break }
    })
    if ($values) {
        $completions = $values.ForEach{ [CompletionResult]::new($_, $_, 'ParameterValue', $_) }
    }

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
