//! `hashkit draw`: prints random values from a distribution, one a line.
//!
//! Each distribution is a subcommand. The values come from the same seeded CSPRNG that `sample`
//! uses, and the distributions are in [`crate::engine::hash::random`].

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::{Context as _, bail, ensure};

use crate::cmd::common::output::Output;
use crate::cmd::common::{Context, Status, report};
use crate::cmd::records::values::{count, probability, random_seed};
use crate::engine::data::records::Doubt;
use crate::engine::data::records::weight::{self, Weight};
use crate::engine::hash::random::{Categorical, Geometric, Purpose, Random, Restaurant};

/// The smallest P for `geometric`. Below it, the number of trials might not fit in 64 bits.
const MIN_SUCCESS_CHANCE: f64 = 1e-17;

const AFTER_HELP: &str = "\
Examples:
  Roll three dice:
    hashkit draw -n 3 int 1 6
  The same 1,000 reals every time:
    hashkit draw -n 1000 -s 42 uniform
  1 eight times in ten, else 2 or 3:
    hashkit draw -n 20 categorical 8 1 1
  Cache keys for a load test, a few of them hot:
    hashkit draw -n 100000 crp 50

Exit status:
  0  The values were written
  2  Anything else";

#[derive(clap::Args)]
#[command(
    after_long_help = AFTER_HELP,
    subcommand_value_name = "KIND",
    subcommand_help_heading = "Kinds",
    disable_help_subcommand = true
)]
pub struct Args {
    /// How many values to draw
    #[arg(short = 'n', long, global = true, default_value = "1", value_parser = count, allow_negative_numbers = true)]
    count: u64,

    /// Make the values repeatable: on any CPU, and in every later release
    #[arg(
        short,
        long,
        global = true,
        value_name = "TEXT",
        allow_hyphen_values = true
    )]
    seed: Option<OsString>,

    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// An integer from LOW to HIGH, both included, all equally likely
    #[command(allow_negative_numbers = true)]
    Int {
        /// The least value
        low: i128,
        /// The greatest value, less than 2^64 above LOW
        high: i128,
    },
    /// A real number that is at least 0 and less than 1
    Uniform,
    /// 1 with probability P, else 0
    #[command(allow_negative_numbers = true)]
    Bernoulli {
        /// From 0 to 1, or a percentage
        #[arg(value_parser = probability)]
        p: f64,
    },
    /// The number of trials up to and including the first success
    #[command(allow_negative_numbers = true)]
    Geometric {
        /// The probability that a trial succeeds: above 0 and at most 1, or a percentage
        #[arg(value_parser = probability)]
        p: f64,
    },
    /// An index from 1, in proportion to the weights
    #[command(allow_negative_numbers = true)]
    Categorical {
        /// Numbers that are 0 or more, and not all 0
        #[arg(value_name = "WEIGHT", required = true, value_parser = weight)]
        weights: Vec<f64>,
    },
    /// The table, from 1, of each customer of a Chinese restaurant process
    ///
    /// Popular tables attract more customers, which gives keys with a realistic skew.
    #[command(allow_negative_numbers = true)]
    Crp {
        /// Above 0. The larger it is, the more tables: about ALPHA * ln(1 + COUNT / ALPHA)
        #[arg(value_parser = weight)]
        alpha: f64,
        /// Print one line for each table instead, with the numbers of its customers
        #[arg(long)]
        tables: bool,
    },
}

fn weight(text: &str) -> Result<f64, &'static str> {
    match weight::parse(text.as_bytes()) {
        Some(Weight::Plain(number)) => Ok(number),
        Some(Weight::Tiny) => {
            report::message(format_args!("warning: {}", Doubt::TinyWeight));
            Ok(weight::SMALLEST)
        }
        Some(Weight::NotFinite | Weight::OutOfRange) | None => {
            Err("expected a finite number that is not negative")
        }
    }
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let seed = random_seed(args.seed.as_deref(), context.dispatch)?;
    let mut draws = Draws {
        count: args.count,
        random: seed.stream(Purpose::Draw),
        output: Output::stdout()?,
    };
    match args.kind {
        Kind::Int { low, high } => {
            ensure!(low <= high, "LOW ({low}) is greater than HIGH ({high})");
            let Ok(span) = u64::try_from(high.abs_diff(low)) else {
                bail!("the range from LOW to HIGH holds more than the limit of 2^64 values");
            };
            draws.integers(|random| low + i128::from(random.up_to(span)))?;
        }
        Kind::Uniform => draws.reals()?,
        Kind::Bernoulli { p } => draws.integers(|random| u8::from(random.chance(p)))?,
        Kind::Geometric { p } => {
            ensure!(
                p >= MIN_SUCCESS_CHANCE,
                "P must be at least {MIN_SUCCESS_CHANCE:e}, or no success may come"
            );
            let geometric = Geometric::new(p);
            draws.integers(|random| geometric.failures(random) + 1)?;
        }
        Kind::Categorical { weights } => {
            let categorical = Categorical::new(&weights).context("the weights are all zero")?;
            draws.integers(|random| categorical.index(random) + 1)?;
        }
        Kind::Crp { alpha, tables } => {
            ensure!(alpha > 0.0, "ALPHA must be above 0");
            let Ok(customers) = u32::try_from(args.count) else {
                bail!(
                    "the limit on -n for crp is {}, since every customer is held",
                    u32::MAX
                );
            };
            let mut restaurant = Restaurant::new(alpha, customers);
            if tables {
                draws.tables(restaurant)?;
            } else {
                draws.integers(|random| restaurant.seat(random) + 1)?;
            }
        }
    }
    draws.output.finish()?;
    Ok(Status::Success)
}

struct Draws {
    count: u64,
    random: Random,
    output: Output,
}

impl Draws {
    fn integers<T: itoa::Integer>(
        &mut self,
        mut draw: impl FnMut(&mut Random) -> T,
    ) -> io::Result<()> {
        (0..self.count)
            .try_for_each(|_| write_integer(&mut self.output, draw(&mut self.random), b'\n'))
    }

    /// Prints uniform reals, each as the shortest decimal that parses back to the same `f64`, and
    /// never with an exponent.
    fn reals(&mut self) -> io::Result<()> {
        (0..self.count).try_for_each(|_| writeln!(self.output, "{}", self.random.unit()))
    }

    /// Seats every customer, and then prints one line of customer numbers for each table.
    fn tables(&mut self, mut restaurant: Restaurant) -> io::Result<()> {
        let mut tables: Vec<Vec<u32>> = Vec::new();
        for customer in 1..=self.count as u32 {
            match tables.get_mut(restaurant.seat(&mut self.random) as usize) {
                Some(table) => table.push(customer),
                None => tables.push(vec![customer]),
            }
        }
        for table in tables {
            for (seat, &customer) in table.iter().enumerate() {
                let separator = if seat + 1 < table.len() { b' ' } else { b'\n' };
                write_integer(&mut self.output, customer, separator)?;
            }
        }
        Ok(())
    }
}

fn write_integer(output: &mut Output, value: impl itoa::Integer, separator: u8) -> io::Result<()> {
    output.write_all(itoa::Buffer::new().format(value).as_bytes())?;
    output.write_all(&[separator])
}
