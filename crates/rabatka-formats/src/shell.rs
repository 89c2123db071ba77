//! Users' text in a command that they will paste.

/// One argument that stays text when it is pasted. Double quotes are preferred, as Windows takes
/// only those.
pub fn for_shell(value: &str) -> String {
    if value.chars().all(|sign| sign.is_alphanumeric() || "-_.,:".contains(sign)) {
        value.into()
    } else if !value.contains(['"', '$', '`', '\\', '!']) {
        format!("\"{value}\"")
    } else {
        format!("'{}'", value.replace('\'', "'\\''"))
    }
}
