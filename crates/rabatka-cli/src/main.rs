//! The `rabatka` binary.

fn main() -> std::process::ExitCode {
    rabatka_cli::run(std::env::args_os()).into()
}
