//! Times FFT plans on the GPU at hand and fits the cost model's rates to them.
//! `docs/maintainers/cost-model.md` says how to use it.

mod draws;
mod fit;
mod measure;
mod problems;
mod race;
mod text;
mod timings;

/// The library has no public Rust API, so its lower layers are compiled into this program.
#[allow(dead_code, unused_imports)]
#[path = "../../src"]
mod library {
    pub mod aside;
    pub mod device;
    pub mod error;
    pub mod fft;
    pub mod guest;
    pub mod heap;
    pub mod layers;
    pub mod logging;
    pub mod registry;
    pub mod settings;
}

use std::ops::Range;
use std::process::ExitCode;
use std::{env, fs};

use clap::{ArgMatches, Command, arg, value_parser};

use self::library::*;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn interface() -> Command {
    let problems = |first: &'static str| {
        [
            arg!(--first <SEED> "The seed of the first problem").default_value(first),
            arg!(--count <N> "How many problems").default_value("420"),
        ]
        .map(|option| option.value_parser(value_parser!(u32)))
    };
    Command::new("rates").subcommand_required(true).arg_required_else_help(true).subcommands([
        Command::new("collect").about("Print the times of many plans").args(problems("0")),
        Command::new("fit")
            .about("Print the rates that explain such times best. It needs no GPU")
            .arg(arg!(<FILE> "What collect printed")),
        Command::new("race")
            .about("Time the plans that fitted rates give against the built-in ones")
            .arg(arg!(<FILE> "What fit printed"))
            .args(problems("1000000")),
    ])
}

fn seeds(arguments: &ArgMatches) -> Range<u64> {
    let number = |id| u64::from(*arguments.get_one::<u32>(id).expect("it has a default"));
    number("first")..number("first") + number("count")
}

fn file(arguments: &ArgMatches) -> Result<String> {
    let path: &String = arguments.get_one("FILE").expect("it is required");
    Ok(fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?)
}

fn run() -> Result<()> {
    match interface().get_matches().subcommand().expect("clap requires one") {
        ("collect", arguments) => timings::collect(seeds(arguments)),
        ("fit", arguments) => fit::report(&file(arguments)?),
        (_, arguments) => race::report(&file(arguments)?, seeds(arguments)),
    }
}

fn main() -> ExitCode {
    // SAFETY: there is no other thread yet. Thousands of kernels would crowd the user's cache.
    unsafe { env::set_var("ROCFFT_RTC_CACHE_WRITE_DISABLE", "1") };
    logging::init();
    run()
        .inspect_err(|error| eprintln!("rates: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
