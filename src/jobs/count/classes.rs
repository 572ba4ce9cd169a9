//! Counts the classes of tours under the problem's symmetries: by `burnside` where the constraints allow
//! it, and otherwise by looking at every tour.

use std::collections::BTreeMap;

use super::{
    burnside,
    counter::{Counter, Tally},
};
use crate::{
    constraints::Symmetries,
    jobs::{
        list::search::{Search, any_tour},
        tuning::{CHEAP_SWEEP, HOPELESS_TOURS},
    },
    problem::Site,
    runtime::{Engine, Error, Limit, Result},
};

const WHY: &str = "this count of classes looks at every tour";

pub(super) fn count(counter: &mut Counter) -> Result<Tally> {
    if !burnside::is_for(&counter.job) {
        Search::refuse_unfit_engine(&counter.job)?;
    }
    match symmetries(counter)? {
        None => counter.count(),
        Some(symmetries) if burnside::is_for(&counter.job) => burnside::count(counter, &symmetries),
        Some(symmetries) => one_by_one(counter, &symmetries),
    }
}

/// Counts the tours that are the least of their class.
fn one_by_one(counter: &mut Counter, symmetries: &Symmetries) -> Result<Tally> {
    if let Some(Tally { number, .. }) = counter.by_sweep(CHEAP_SWEEP)?.answer()
        && number > HOPELESS_TOURS.into()
    {
        return Err(Error::gave_up(Limit::Size, format!("{WHY}, and there are {number}")));
    }
    let mut classes = 0u64;
    let engine = Some(counter.job.options.engine).filter(|&named| named != Engine::Auto).unwrap_or(Engine::Backtrack);
    let engine = visit(counter, engine, |tour| classes += u64::from(symmetries.is_least(tour)))?;
    Ok(Tally::plain(classes, engine))
}

/// Counts the classes in a second way, as the tours in classes of each size divided by that size.
/// Another engine then confirms that this has met every tour.
pub(super) fn cross_check(counter: &mut Counter, tally: &Tally) -> Result<()> {
    let Some(symmetries) = symmetries(counter)? else { return counter.cross_check(tally) };
    let mut tours_by_size = BTreeMap::<_, u64>::new();
    visit(counter, Engine::Backtrack, |tour| {
        *tours_by_size.entry(symmetries.class_size(tour) as u64).or_default() += 1
    })?;
    let classes: u64 = tours_by_size.iter().map(|(size, tours)| tours.div_ceil(*size)).sum();
    if tally.number != classes.into() || tours_by_size.iter().any(|(size, tours)| tours % size != 0) {
        return Err(Error::Internal(format!("there are {} classes, but their sizes give {classes}", tally.number)));
    }
    counter.cross_check(&Tally::plain(tours_by_size.values().sum::<u64>(), Engine::Backtrack))
}

/// `None` if each tour is a class of its own, or there is no tour.
fn symmetries(counter: &Counter) -> Result<Option<Symmetries>> {
    let job = &counter.job;
    let symmetries = any_tour(&job.for_engine(Engine::Auto))?
        .map(|guide| Symmetries::of(&job.problem, &job.constraints, &guide, &job.budget))
        .transpose()?;
    Ok(symmetries.filter(|symmetries| !symmetries.is_trivial()))
}

/// Shows `look` every tour, and says which engine found them.
fn visit(counter: &mut Counter, mut engine: Engine, mut look: impl FnMut(&[Site])) -> Result<Engine> {
    counter.refuse_hopeless_search(WHY)?;
    let (mut search, monitor, mut seen) =
        (Search::new(counter.job.for_engine(engine), &[])?, &counter.job.budget.monitor, 0);
    let ending = monitor.time("visiting tours", || {
        while let Some((tour, finder)) = search.next_tour()? {
            look(&tour);
            (engine, seen) = (finder, seen + 1);
            if seen % 256 == 0 {
                monitor.set_progress("visiting tours", seen, None);
            }
        }
        Ok(engine)
    });
    ending.map_err(|error: Error| error.after(format_args!("the search had met {seen} tours so far")))
}
