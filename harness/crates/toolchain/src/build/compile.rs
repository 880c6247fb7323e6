//! Running a language's compiler on a stage, and learning what the result depends on.

use super::inputs::Inputs;
use super::launch::DEPFILE;
use super::search::{self, Search};
use super::source::Unit;
use super::stage::Stage;
use super::toolchain::{self, Outcome};
use super::{Cache, Recipe, is_in_cache, text};
use crate::language::flags::Step;
use crate::language::{Language, Loading, Placeholders};
use anyhow::Result;
use base::files;
use base::text::regex;
use process::Program;

/// How many files deep a chain of missing ones is followed.
const ROUNDS: usize = 16;

pub fn run(
    stage: &mut Stage,
    unit: &Unit,
    mut values: Placeholders,
    cache: &Cache,
) -> Result<Outcome> {
    let language = &unit.language;
    values.insert("flags", language.flags_for(Step::Compile, &stage.folder));
    stage.inputs.add(search::named_in(&language.flags, &stage.folder));
    let mut rounds = 1..ROUNDS;
    loop {
        stage.fill(&mut values)?;
        let outcome = match &stage.package {
            Some(package) if package.needs_cargo() => {
                let (outcome, inputs) = package.build(stage, language, cache)?;
                stage.inputs.add(inputs);
                outcome
            }
            _ => alone(stage, unit, &values, cache)?,
        };
        match (&outcome, loading(language)) {
            (Err(log), Some(Loading::Copies(fetch) | Loading::Crate(fetch)))
                if rounds.next().is_some()
                    && fetch(stage, unit, &String::from_utf8_lossy(log))? => {}
            _ => return Ok(outcome),
        }
    }
}

fn alone(stage: &mut Stage, unit: &Unit, values: &Placeholders, cache: &Cache) -> Result<Outcome> {
    let language = &unit.language;
    let Some(compile) = &language.compile else {
        return Ok(Ok(Vec::new()));
    };
    let mut program = toolchain::find_for(language, compile.fill(values))?;
    program.directory = Some(text(&stage.folder)?);
    program.environment =
        [&stage.launch.environment[..], &language.environment_for(values)].concat();
    // A compiler that is killed then leaves nothing outside the cache.
    program.environment.push((files::TEMP_VARIABLE.into(), text(&stage.folder)?));

    let search = Search::new(&program.words);
    stage.inputs.add(search::named_in(&program.words[1..], &stage.folder));
    if matches!(loading(language), None | Some(Loading::Headers)) {
        search.add_headers(&mut stage.inputs)?;
    }
    let outcome = with_head_start(stage, &program, cache)?;
    match Inputs::listed_in(&stage.folder.join(DEPFILE)) {
        Some(reported) => {
            search.add_reported(&mut stage.inputs, reported, files::folder_of(&unit.main().path))
        }
        None => stage.inputs.are_partial |= !reads_only_its_sources(language),
    }
    stage.inputs.files.retain(|path| !path.starts_with(&stage.folder) && !is_in_cache(path));
    Ok(outcome)
}

fn with_head_start(stage: &mut Stage, program: &Program, cache: &Cache) -> Result<Outcome> {
    let Some((start, recipe)) = stage.head_start.zip(Recipe::of(stage, program, cache)) else {
        return toolchain::compile(program);
    };
    let mut quick = program.clone();
    if let Some((made, inputs)) = recipe.made()
        && (start.apply)(&made, stage, &mut quick.words).is_ok()
    {
        stage.inputs.add(inputs);
        let outcome = toolchain::compile(&quick)?;
        // No source is blamed for a head start that was damaged, or was replaced meanwhile.
        let damage = regex!("PCH|precompiled header|internal compiler error|shared archive");
        let blame = regex!(r":\d+: |undefined reference");
        let is_in_doubt = |log: &Vec<u8>| {
            let log = String::from_utf8_lossy(log);
            damage.is_match(&log) || !blame.is_match(&log) || recipe.made().is_none()
        };
        if !outcome.as_ref().is_err_and(is_in_doubt) {
            return Ok(outcome);
        }
        recipe.discard();
    }
    let outcome = toolchain::compile(program)?;
    cache.missed.note(&recipe);
    Ok(outcome)
}

fn loading(language: &Language) -> Option<Loading> {
    language.syntax.map(|syntax| syntax.loading)
}

fn reads_only_its_sources(language: &Language) -> bool {
    let runs_the_source = language.run.as_ref().is_some_and(|run| run.uses("source"));
    language.is_self_contained
        || match loading(language) {
            Some(Loading::Copies(_)) => true,
            // What a script loads is known from its text.
            Some(Loading::Imports(_)) => runs_the_source,
            _ => false,
        }
}
