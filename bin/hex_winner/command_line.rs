//! The flags of `hex_winner`. No judge passes any, so bundles leave this out.

use super::{answer, each_game};
use ojkit::hex::{sgf, Game, MAX_SIZE};
use ojkit::prelude::*;
use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, IsTerminal};
use std::path::PathBuf;

const HELP: &str = "\
Tells who has won a game of Hex, and at which move.

Usage:
  hex_winner [--show] < GAMES           games as `N M` and then M moves, such as f6
  hex_winner [--show] --size N < MOVES  one game, as bare moves; a win is printed as it arrives
  hex_winner [--show] --sgf [FILE...]   each game in SGF files, or in stdin

Options:
  --show      also draw each final board, with the winning chain in capitals
  -h, --help  print this

Black moves first, and joins row 1 to row N. Bad input ends with status 2.";

enum Task {
    Help,
    Cases,
    BareMoves { size: usize },
    Sgf { files: Vec<PathBuf> },
}

struct Options {
    task: Task,
    show: bool,
}

pub fn main() -> ExitCode {
    let options = match Options::parse(env::args_os().skip(1)) {
        Ok(options) => options,
        Err(mistake) => return fail(&format!("{mistake}; see `hex_winner --help`")),
    };
    match &options.task {
        Task::Help => run(|_, output| {
            output.line(HELP);
            Ok(())
        }),
        Task::Cases => {
            run_without_sgf(|input, output| each_game(input, |game| options.report(game, output)))
        }
        Task::BareMoves { size } => {
            run_without_sgf(|input, output| options.follow(Game::new(*size), input, output))
        }
        Task::Sgf { files } => {
            let mut result = Ok(());
            let status = run(|_, output| {
                result = options.judge_files(files, output);
                Ok(())
            });
            result.map_or_else(|message| fail(&message), |()| status)
        }
    }
}

fn fail(message: &str) -> ExitCode {
    eprintln!("{message}");
    ExitCode::from(2)
}

/// Like `run`, but if the input is bad because it is SGF, says that.
fn run_without_sgf(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ExitCode {
    let has_a_game = |start: &[u8]| {
        let visible = start.iter().filter(|byte| byte.is_ascii_graphic());
        visible.tuple_windows().any(|(&a, &b)| [a, b] == *b"(;")
    };
    // On a terminal, looking ahead would swallow a Ctrl-D.
    let stdin = io::stdin();
    let is_sgf = !stdin.is_terminal() && stdin.lock().fill_buf().is_ok_and(has_a_game);
    run(|input, output| match solve(input, output) {
        Err(_) if is_sgf => Err(Error::unexpected("plain moves (SGF needs `--sgf`)", "(;")),
        result => result,
    })
}

impl Options {
    fn parse(mut words: impl Iterator<Item = OsString>) -> Result<Self, String> {
        let (mut show, mut is_sgf, mut size, mut files) = (false, false, None, Vec::new());
        while let Some(word) = words.next() {
            match &*word.to_string_lossy() {
                "-h" | "--help" => {
                    return Ok(Self {
                        task: Task::Help,
                        show,
                    })
                }
                "--show" => show = true,
                "--sgf" => is_sgf = true,
                "--size" => {
                    size = Some(parse_size(
                        &words.next().unwrap_or_default().to_string_lossy(),
                    )?)
                }
                "--" => files.extend(words.by_ref().map(PathBuf::from)),
                flag if flag.starts_with("--size=") => {
                    size = Some(parse_size(&flag["--size=".len()..])?)
                }
                flag if flag.starts_with('-') && flag != "-" => {
                    return Err(format!("unknown argument {flag:?}"))
                }
                _ => files.push(PathBuf::from(&word)),
            }
        }
        let task = match (is_sgf, size, files.first()) {
            (true, Some(_), _) => {
                return Err("`--size` does not go with `--sgf`: a record has its own".into())
            }
            (true, None, None) => Task::Sgf {
                files: vec!["-".into()],
            },
            (true, None, Some(_)) => Task::Sgf { files },
            (false, _, Some(file)) => {
                return Err(format!(
                    "{file:?} needs `--sgf` if it is SGF; other games come from stdin"
                ))
            }
            (false, Some(size), None) => Task::BareMoves { size },
            (false, None, None) => Task::Cases,
        };
        Ok(Self { task, show })
    }

    fn follow(&self, mut game: Game, input: &mut Input, output: &mut Output) -> Result<()> {
        while game.winner().is_none() && !input.is_empty() {
            game.play_next(input)?;
        }
        output.line(answer(&game));
        // Without a winner the input has ended, and this reads no further.
        while !input.is_empty() {
            game.play_next(input)?;
        }
        self.draw(&game, output);
        Ok(())
    }

    fn judge_files(&self, files: &[PathBuf], output: &mut Output) -> Result<(), String> {
        for path in files {
            if path.as_os_str() == "-" {
                let judged = self.judge_records(io::stdin().lock(), output);
                judged.map_err(|error| error.to_string())?;
            } else {
                let name = path.display();
                let file = File::open(path).map_err(|error| format!("{name}: {error}"))?;
                let judged = self.judge_records(BufReader::new(file), output);
                judged.map_err(|error| format!("{name}: {error}"))?;
            }
        }
        Ok(())
    }

    fn judge_records(&self, records: impl BufRead, output: &mut Output) -> Result<()> {
        for game in sgf::games(records) {
            self.report(&game?, output);
            // The next record may be long in coming.
            output.flush();
        }
        Ok(())
    }

    fn report(&self, game: &Game, output: &mut Output) {
        output.line(answer(game));
        self.draw(game, output);
    }

    fn draw(&self, game: &Game, output: &mut Output) {
        if self.show {
            let plain = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
            let colored = io::stdout().is_terminal() && !plain;
            game.draw(colored).for_each(|line| output.line(line));
        }
    }
}

fn parse_size(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(size @ 1..=MAX_SIZE) => Ok(size),
        _ => Err(format!(
            "`--size` needs a number from 1 to {MAX_SIZE}, found {text:?}"
        )),
    }
}
