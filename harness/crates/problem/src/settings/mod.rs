//! How a problem is judged. Each setting is a flag and a key of `problem.toml`, and the flag wins.

mod values;

pub use values::{Objective, Protocol, Site, parse_file, parse_file_name};

use anyhow::Result;
use base::Style;
use base::files::{self, shown};
use base::signature::Signature;
use base::text::units::{MIB, parse_duration, parse_size};
use base::text::words::shell_word;
use base::toml_file::{Entry, TomlFile, choice};
use check::{Answers, Freedom, Mode, Tolerance};
use clap::ValueEnum;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toolchain::build::BuildOptions;
use values::{existing, freedom, parse_full_score, parse_memory, parse_tolerance};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Judging (also keys of problem.toml)", about = None, long_about = None)]
pub struct Settings {
    /// Whole programs or functions [default: told from each source]
    #[arg(long)]
    pub style: Option<Style>,
    /// CPU time for a case, such as 2s or 500ms [default: 5s]
    #[arg(short, long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Peak resident memory, and the size of the stack [default: 1024MB]
    #[arg(short, long, value_name = "SIZE", value_parser = parse_memory)]
    pub memory_limit: Option<u64>,
    /// [default: 64MB, or twice the expected file]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub output_limit: Option<u64>,
    /// The file that a program reads, or stdin [default: told from each source]
    #[arg(long, value_name = "NAME", value_parser = parse_file_name)]
    pub input_file: Option<String>,
    /// The file that a program writes, or stdout [default: told from each source]
    #[arg(long, value_name = "NAME", value_parser = parse_file_name)]
    pub output_file: Option<String>,
    /// How answers are compared [default: lines, or value for functions]
    #[arg(long, value_name = "MODE")]
    pub check: Option<Mode>,
    /// Accept numbers this near, such as 1e-6, or only 'absolute 1e-6' or 'relative 1e-6'
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    pub tolerance: Option<Tolerance>,
    /// Accept either case of an ASCII letter
    #[arg(long)]
    pub ignore_case: bool,
    /// Accept the string "1" for an expected 1
    #[arg(long)]
    pub loose_quotes: bool,
    /// Which answers unlike the expected one are UNJUDGED: one (none), reordered or several [default: one]
    #[arg(long, value_name = "KIND")]
    pub answers: Option<Answers>,
    /// A program that decides whether an answer is right, as source or executable
    #[arg(long, value_name = "FILE", value_parser = parse_file)]
    pub checker: Option<PathBuf>,
    /// A program that the solution talks with, as source or executable
    #[arg(long, value_name = "FILE", value_parser = parse_file)]
    pub interactor: Option<PathBuf>,
    /// How the checker and the interactor are called [default: testlib, or atcoder with an objective]
    #[arg(long)]
    pub protocol: Option<Protocol>,
    /// The checker's number is a score to optimise, and no expected file is needed
    #[arg(long)]
    pub objective: Option<Objective>,
    /// The points that a checker gives a perfect answer [default: the case's, in its group]
    #[arg(long, value_name = "POINTS", value_parser = parse_full_score)]
    pub full_score: Option<f64>,
    /// The time for a checker, an interactor or a generator [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub tool_time_limit: Option<Duration>,
    /// Build with sanitizers, assertions and warnings, and with LOCAL for ONLINE_JUDGE (a flag only)
    #[arg(long)]
    pub debug: bool,
    /// What a statement hints at and does not say. An answer that needs one of these is UNJUDGED.
    #[arg(skip)]
    pub inferred: Vec<Freedom>,
    /// The cases are dialogues, which mean nothing without an interactor.
    #[arg(skip)]
    pub interactive: bool,
    #[arg(skip)]
    pub site: Option<Site>,
    #[arg(skip)]
    pub reference: Option<String>,
    #[arg(skip)]
    pub generator: Option<PathBuf>,
    #[arg(skip)]
    pub validator: Option<PathBuf>,
    /// What the statement says of the function, for a source that does not say it itself.
    #[arg(skip)]
    pub signature: Option<Signature>,
    /// How many times a referee may have a solution run on one case. Only a package sets it.
    #[arg(skip)]
    pub passes: Option<u32>,
    #[arg(skip)]
    pub build_options: Option<BuildOptions>,
}

impl Settings {
    pub const KEYS: [&str; 24] = [
        "style",
        "time-limit",
        "memory-limit",
        "output-limit",
        "input-file",
        "output-file",
        "check",
        "tolerance",
        "ignore-case",
        "loose-quotes",
        "answers",
        "inferred",
        "interactive",
        "site",
        "checker",
        "interactor",
        "protocol",
        "objective",
        "full-score",
        "tool-time-limit",
        "reference",
        "generator",
        "validator",
        "signature",
    ];

    /// Returns whether the key is a setting. Its paths start from `folder`.
    pub fn set(&mut self, entry: &Entry, folder: &Path) -> Result<bool> {
        let file = || entry.parse(|name| existing(folder.join(name))).map(Some);
        match entry.key.as_str() {
            "style" => self.style = Some(entry.parse(choice)?),
            "time-limit" => self.time_limit = Some(entry.parse(parse_duration)?),
            "memory-limit" => self.memory_limit = Some(entry.parse(parse_memory)?),
            "output-limit" => self.output_limit = Some(entry.parse(parse_size)?),
            "input-file" => self.input_file = Some(entry.parse(parse_file_name)?),
            "output-file" => self.output_file = Some(entry.parse(parse_file_name)?),
            "check" => self.check = Some(entry.parse(choice)?),
            "tolerance" => self.tolerance = Some(entry.parse(parse_tolerance)?),
            "ignore-case" => self.ignore_case = entry.truth()?,
            "loose-quotes" => self.loose_quotes = entry.truth()?,
            "answers" => self.answers = Some(entry.parse(str::parse)?),
            "inferred" => {
                self.inferred = entry.table()?.iter().map(freedom).collect::<Result<_>>()?;
            }
            "interactive" => self.interactive = entry.truth()?,
            "site" => self.site = Some(entry.parse(choice)?),
            "checker" => self.checker = file()?,
            "interactor" => self.interactor = file()?,
            "protocol" => self.protocol = Some(entry.parse(choice)?),
            "objective" => self.objective = Some(entry.parse(choice)?),
            "full-score" => self.full_score = Some(entry.parse(parse_full_score)?),
            "tool-time-limit" => self.tool_time_limit = Some(entry.parse(parse_duration)?),
            "reference" => self.reference = Some(entry.text()?),
            "generator" => self.generator = file()?,
            "validator" => self.validator = file()?,
            "signature" => self.signature = Some(entry.parse(str::parse)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Takes the settings that another kind of file gives, as keys with TOML values, where it has none.
    pub fn fill_in(&mut self, given: Vec<(&str, String)>, path: &Path) -> Result<()> {
        let lines: String = given.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
        let mut weaker = Self::default();
        for entry in TomlFile::new(&shown(path), &lines).entries()? {
            weaker.set(&entry, files::folder_of(path))?;
        }
        *self = std::mem::take(self).or(weaker);
        Ok(())
    }

    /// These settings, with gaps filled from `weaker`.
    pub fn or(self, weaker: Self) -> Self {
        // Asking for a check means doing without a checker that is only in the weaker settings.
        let weaker_checker = weaker.checker.filter(|_| self.check.is_none());
        Self {
            style: self.style.or(weaker.style),
            time_limit: self.time_limit.or(weaker.time_limit),
            memory_limit: self.memory_limit.or(weaker.memory_limit),
            output_limit: self.output_limit.or(weaker.output_limit),
            input_file: self.input_file.or(weaker.input_file),
            output_file: self.output_file.or(weaker.output_file),
            check: self.check.or(weaker.check),
            tolerance: self.tolerance.or(weaker.tolerance),
            ignore_case: self.ignore_case || weaker.ignore_case,
            loose_quotes: self.loose_quotes || weaker.loose_quotes,
            answers: self.answers.or(weaker.answers),
            inferred: [self.inferred, weaker.inferred].concat(),
            interactive: self.interactive || weaker.interactive,
            site: self.site.or(weaker.site),
            checker: self.checker.or(weaker_checker),
            interactor: self.interactor.or(weaker.interactor),
            protocol: self.protocol.or(weaker.protocol),
            objective: self.objective.or(weaker.objective),
            full_score: self.full_score.or(weaker.full_score),
            passes: self.passes.or(weaker.passes),
            build_options: self.build_options.or(weaker.build_options),
            tool_time_limit: self.tool_time_limit.or(weaker.tool_time_limit),
            debug: self.debug,
            reference: self.reference.or(weaker.reference),
            generator: self.generator.or(weaker.generator),
            validator: self.validator.or(weaker.validator),
            signature: self.signature.or(weaker.signature),
        }
    }

    /// The flags that would give these settings, each after a space.
    pub fn as_flags(&self) -> String {
        fn name(value: impl ValueEnum) -> String {
            value.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default()
        }
        let time = |time: Duration| format!("{}s", time.as_secs_f64());
        let size = |bytes: u64| match bytes % MIB {
            0 => format!("{}MB", bytes / MIB),
            _ => format!("{bytes}B"),
        };
        let flags = [
            ("--style", self.style.map(name)),
            ("-t", self.time_limit.map(time)),
            ("-m", self.memory_limit.map(size)),
            ("--output-limit", self.output_limit.map(size)),
            ("--input-file", self.input_file.clone()),
            ("--output-file", self.output_file.clone()),
            ("--check", self.check.map(name)),
            ("--tolerance", self.tolerance.map(|error| error.to_string())),
            ("--answers", self.answers.as_ref().map(Answers::to_string)),
            ("--checker", self.checker.as_deref().map(shown)),
            ("--interactor", self.interactor.as_deref().map(shown)),
            ("--protocol", self.protocol.map(name)),
            ("--objective", self.objective.map(name)),
            ("--full-score", self.full_score.map(|points| points.to_string())),
            ("--tool-time-limit", self.tool_time_limit.map(time)),
        ];
        let given = flags
            .into_iter()
            .filter_map(|(flag, value)| Some(format!(" {flag} {}", shell_word(&value?))));
        let switches = [
            (" --debug", self.debug),
            (" --ignore-case", self.ignore_case),
            (" --loose-quotes", self.loose_quotes),
        ];
        given.chain(switches.into_iter().filter(|it| it.1).map(|it| it.0.into())).collect()
    }

    /// Whether a case is judged without an expected file.
    pub fn does_without_expected(&self) -> bool {
        self.interactor.is_some() || self.objective.is_some()
    }

    pub fn time(&self) -> Duration {
        self.time_limit.unwrap_or(Duration::from_secs(5))
    }

    pub fn memory(&self) -> u64 {
        self.memory_limit.unwrap_or(1024 * MIB)
    }

    pub fn tool_time(&self) -> Duration {
        self.tool_time_limit.unwrap_or(Duration::from_secs(10))
    }

    /// The checker, the interactor, the generator and the validator, which are sources but not solutions.
    pub fn tools(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.checker, &self.interactor, &self.generator, &self.validator].into_iter().flatten()
    }
}
