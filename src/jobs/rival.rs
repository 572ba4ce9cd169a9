//! Seeks a second tour of a problem that is known to have one.

use itertools::Itertools;

use super::{by_sat, job::Job, list::search::Search, tuning::*};
use crate::{
    check,
    engines::{
        deduce::{self, Board, Candidates},
        sat::{Effort, Rivals},
    },
    problem::{Site, Vertex},
    runtime::{Attempt, Engine, Result},
};

type Rival = Option<(Vec<Site>, Engine)>;

/// A tour that is not this one, if there is any.
pub(super) fn another_tour(job: &mut Job, tour: &[Site]) -> Result<Rival> {
    if let Attempt::Answered(rival) = among_candidates(job, tour, None)? {
        return Ok(rival);
    }
    if job.suits_listing_by_sat() {
        return by_fresh_solver(job, tour);
    }
    let (mut search, known) = (Search::new(job.clone(), tour)?, job.problem.normal_numbering(tour));
    let tours = std::iter::from_fn(|| search.next_tour().transpose());
    tours.filter_ok(|(order, _)| job.problem.normal_numbering(order) != known).next().transpose()
}

/// The same by SAT alone, which owes nothing to the rules of deduction.
pub(super) fn by_fresh_solver(job: &mut Job, tour: &[Site]) -> Result<Rival> {
    let encoding = job.smallest_encoding();
    let mut found = by_sat::tours(job, encoding, &[tour.to_vec()], 1, Effort::UNBOUNDED)?.or_give_up()?;
    Ok(found.pop().map(|order| (order, by_sat::engine(encoding))))
}

/// Whether there is another tour, given that any other has this step elsewhere.
pub(super) fn has_step_elsewhere(job: &mut Job, tour: &[Site], step: usize) -> Result<bool> {
    Ok(match among_candidates(job, tour, Some(step))? {
        Attempt::Answered(rival) => rival.is_some(),
        Attempt::Spent(_) => {
            Rivals::new(&job.graph()?, tour, &job.options, &job.budget)?.exist([].into_iter(), &[step])?
        }
        Attempt::Declined(_) => another_tour(job, tour)?.is_some(),
    })
}

/// A bounded search for another tour, in which a given step may have to lie elsewhere.
pub(super) fn among_candidates(job: &mut Job, tour: &[Site], moved: Option<usize>) -> Result<Attempt<Rival>> {
    if !job.suits_candidates() || job.problem.is_reversible() {
        return Ok(Attempt::Declined("another numbering need not be another tour".into()));
    }
    let (graph, circuit) = (job.graph()?, job.circuit()?);
    let (board, budget) = (Board::new(&graph, tour), &job.budget);
    let is_another = |cells: &[Vertex]| {
        let sites = graph.sites(cells.iter().copied());
        sites != tour && check::tour(&job.problem, &sites).is_ok()
    };
    let candidates = Candidates::of_pins(&board, &graph, budget)?;
    let guesses = MOST_SECOND_SOLUTION_GUESSES.min(SECOND_SOLUTION_EFFORT / graph.len());
    let mut search = deduce::Search::new(Some(&circuit), guesses, is_another, budget);
    let found = match moved {
        Some(step) => search.rival(candidates, &[step])?,
        None => search.tour(candidates)?,
    };
    Ok(found.map(|rival| rival.map(|cells| (graph.sites(cells), Engine::Backtrack))))
}
