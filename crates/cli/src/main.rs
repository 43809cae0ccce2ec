//! The `tilehop` command.

fn main() -> std::process::ExitCode {
    tilehop_cli::main(&tilehop_cli::command().get_matches())
}
