//! Contenders take turns, so that all of them meet the same machine.

use std::fmt;
use std::time::Instant;

/// What some work took.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub seconds: f64,
    /// Its peak memory, or 0 if that was not measured.
    pub megabytes: f64,
}

/// A name, and a way to do the work once.
pub type Contender<'a> = (&'a str, Box<dyn Fn() -> Cost + 'a>);

/// Prints the median cost of the first contender, and then how it stands to each of the others.
pub fn race(work: &str, rounds: usize, contenders: Vec<Contender>) -> Vec<Cost> {
    let mut runs = vec![Vec::new(); contenders.len()];
    for _ in 0..rounds {
        for ((_, once), costs) in contenders.iter().zip(&mut runs) {
            costs.push(once());
        }
    }
    let costs: Vec<Cost> = runs.iter().map(|costs| Cost::median(costs)).collect();
    println!("{work}: {}", costs[0]);
    for ((name, _), cost) in contenders.iter().zip(&costs).skip(1) {
        costs[0].print_beside(name, *cost);
    }
    costs
}

pub fn median(numbers: impl Iterator<Item = f64>) -> f64 {
    let mut numbers: Vec<f64> = numbers.collect();
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

impl Cost {
    /// Of work that is done in this process.
    pub fn of(work: impl FnOnce()) -> Self {
        let started = Instant::now();
        work();
        Self { seconds: started.elapsed().as_secs_f64(), ..Self::default() }
    }

    /// For `share` times as much work.
    pub fn scaled(self, share: f64) -> Self {
        Self { seconds: self.seconds * share, ..self }
    }

    pub fn print_beside(self, name: &str, other: Self) {
        let ratio = self.seconds / other.seconds;
        match ratio < 0.5 {
            true => println!("  {:.1} times as fast as {name}: {other}", 1.0 / ratio),
            false => println!("  {ratio:.2} times the time of {name}: {other}"),
        }
    }

    fn median(costs: &[Self]) -> Self {
        let of = |part: fn(&Self) -> f64| median(costs.iter().map(part));
        Self { seconds: of(|it| it.seconds), megabytes: of(|it| it.megabytes) }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.3} s", self.seconds)?;
        if self.megabytes > 0.0 {
            write!(out, ", {:.1} MB", self.megabytes)?;
        }
        Ok(())
    }
}
