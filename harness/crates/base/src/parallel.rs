//! Work on a list by all the jobs. rayon's iterators are compiled once, here, and not at each use.

use anyhow::Result;
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};

/// The results in the items' order. An error leaves the items that are not yet begun undone.
pub fn try_map<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let results: Vec<Mutex<Option<R>>> = items.iter().map(|_| Mutex::new(None)).collect();
    each(items.len(), &|index| {
        let result = work(&items[index])?;
        *results[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        Ok(())
    })?;
    Ok(results.into_iter().filter_map(|result| result.into_inner().ok()?).collect())
}

pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    try_map(items, |item| Ok(work(item))).expect("no error is given")
}

fn each(count: usize, work: &(dyn Fn(usize) -> Result<()> + Sync)) -> Result<()> {
    // One at a time, as an item may take seconds.
    (0..count).into_par_iter().with_max_len(1).try_for_each(work)
}
