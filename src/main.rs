//! The `knightsat` program.

fn main() -> std::process::ExitCode {
    knightsat::run_program()
}
