//! The `blockpath` program.

fn main() -> std::process::ExitCode {
    blockpath::cli::main()
}
