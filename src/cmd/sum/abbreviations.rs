//! GNU's shortened options. Only GNU's own take part, so that no flag of ours, now or later, can
//! change what `--b` or `--te` means in someone's script.

use std::ffi::OsString;

const GNU_OPTIONS: [&str; 12] = [
    "--binary",
    "--check",
    "--help",
    "--ignore-missing",
    "--quiet",
    "--status",
    "--strict",
    "--tag",
    "--text",
    "--version",
    "--warn",
    "--zero",
];

/// Spells out GNU's unique prefixes among the arguments that follow the command's name.
pub fn expand_abbreviations(arguments: &mut [OsString]) {
    for argument in arguments
        .iter_mut()
        .take_while(|argument| *argument != "--")
    {
        let given = argument.as_encoded_bytes();
        let is_meant = |option: &&str| option.as_bytes().starts_with(given);
        let mut candidates = GNU_OPTIONS.into_iter().filter(is_meant);
        if let (Some(only), None) = (candidates.next(), candidates.next()) {
            *argument = only.into();
        }
    }
}
