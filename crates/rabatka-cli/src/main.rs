//! The `rabatka` binary.

fn main() -> std::process::ExitCode {
    // A file-size quota is then an error in writing, as a full disk is.
    #[cfg(unix)]
    // SAFETY: no other thread runs yet, and ignoring a signal installs no code.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN)
    };
    rabatka_cli::run(std::env::args_os()).into()
}
