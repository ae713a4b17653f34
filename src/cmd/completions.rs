//! `hashkit completions`: prints a shell's completion script.
//!
//! clap_complete generates the script from the flag definitions. This module then patches it, so
//! that bash completes file names and PowerShell completes the values of flags.

use std::io::Write;

use bstr::ByteSlice;
use clap::Command;
use clap_complete::Shell;

use super::common::output::Output;
use super::common::{Context, Status};

const AFTER_HELP: &str = "\
Examples:
  hashkit completions bash > ~/.local/share/bash-completion/completions/hashkit
  hashkit completions zsh > \"${fpath[1]}/_hashkit\"
  hashkit completions fish > ~/.config/fish/completions/hashkit.fish
  hashkit completions powershell | Out-String | Invoke-Expression

Exit status:
  0  Success
  2  Any error";

/// A wrapper for clap's bash function, which offers flags even for an empty word. The wrapper drops
/// them unless the word starts with `-`. When no candidates are left, bash completes file names.
const BASH_FILES: &str = r#"
_hashkit_or_files() {
    _hashkit "$@"
    if [[ $2 != -* && ${COMPREPLY[0]} == -* ]]; then
        COMPREPLY=($(compgen -W "${COMPREPLY[*]}" -X '-*'))
    fi
}
"#;

#[derive(clap::Args)]
#[command(after_long_help = AFTER_HELP)]
pub struct Args {
    /// The shell to write a script for
    shell: Shell,
}

pub fn run(args: Args, _: &Context, build_root: fn() -> Command) -> anyhow::Result<Status> {
    let mut command = build_root();
    // Generate into a buffer, because clap_complete panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "hashkit", &mut script);
    match args.shell {
        Shell::Bash => {
            script = script.replace("complete -F _hashkit ", "complete -F _hashkit_or_files ");
            script.extend_from_slice(BASH_FILES.as_bytes());
        }
        Shell::PowerShell => {
            let filter = "    $completions.Where";
            script = script.replace(filter, powershell_values(&command) + filter);
        }
        _ => {}
    }
    let mut output = Output::stdout()?;
    output.write_all(&script)?;
    output.finish()?;
    Ok(Status::Success)
}

/// Returns PowerShell code that completes the values of flags, since clap's script completes only
/// flags and subcommands. It looks the values up by the subcommand and the word before the cursor.
fn powershell_values(top: &Command) -> String {
    let mut cases = String::new();
    for command in std::iter::once(top).chain(top.get_subcommands()) {
        let names = command.get_name_and_visible_aliases().join("|");
        for arg in command
            .get_arguments()
            .filter(|arg| !arg.get_possible_values().is_empty())
        {
            let flags = [
                arg.get_long().map(|long| format!("--{long}")),
                arg.get_short().map(|short| format!("-{short}")),
            ];
            let flags: Vec<String> = flags.into_iter().flatten().collect();
            let previous = if arg.is_positional() {
                names.clone()
            } else {
                flags.join("|")
            };
            let values: Vec<String> = arg
                .get_possible_values()
                .iter()
                .map(|value| format!("'{}'", value.get_name()))
                .collect();
            cases += &format!(
                "        '(^|;)({names})(;.*)? ({previous})$' {{ {}; break }}\n",
                values.join(", ")
            );
        }
    }
    format!(
        r#"    $previous = $commandElements.Where{{ $_.Extent.EndOffset -lt $cursorPosition }}[-1].Extent.Text
    $values = @(switch -Regex -CaseSensitive ("$command $previous") {{
{cases}    }})
    if ($values) {{
        $completions = $values.ForEach{{ [CompletionResult]::new($_, $_, 'ParameterValue', $_) }}
    }}

"#
    )
}
