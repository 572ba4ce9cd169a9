//! The moves from which a game in progress can still be finished.

use crate::{
    answer::{Game, Outcome, Tour, Verdict},
    jobs::{job::Job, solve::decide::decide},
    problem::{Condition, Site},
    runtime::Result,
};

/// `None` if no move was played.
pub(super) fn next_moves(job: &Job, verdict: &Verdict) -> Result<Option<Game>> {
    let (problem, played) = (&job.problem, job.problem.played());
    let Some(&last) = played.last() else { return Ok(None) };
    let mut moves = Vec::new();
    problem.for_each_neighbour(last, |next| moves.push(next));
    moves.retain(|&next| !played.contains(&next) && problem.arcs().is_none_or(|arcs| arcs.joins(last, next)));
    let known = match verdict {
        Verdict::Unique(walkthrough) => std::slice::from_ref(&walkthrough.solution),
        Verdict::Many(tours) => tours,
        Verdict::Impossible(..) => &[],
    };
    // With one cell of a round trip played, the one solution may go either way.
    let may_have_others = known.len() > 1 || (problem.is_reversible() && !known.is_empty());
    let mut game = Game { safe: Vec::new(), losing: Vec::new() };
    for next in moves {
        let goes_there = |tour: &Tour| tour.sites.get(played.len()) == Some(&next);
        let is_safe = known.iter().any(goes_there) || (may_have_others && can_be_finished(job, &played, next)?);
        if is_safe { &mut game.safe } else { &mut game.losing }.push(next);
    }
    Ok(Some(game))
}

fn can_be_finished(job: &Job, played: &[Site], next: Site) -> Result<bool> {
    if job.problem.pins().iter().any(|pin| (pin.site == next) != (pin.step == played.len())) {
        return Ok(false);
    }
    let mut conditions = job.problem.conditions();
    for condition in &mut conditions {
        if let Condition::Played(sites) = condition {
            sites.push(next);
        }
    }
    let outcome = decide(&mut Job::new(&job.problem.under(&conditions), &job.options, &job.budget)?)?;
    Ok(matches!(outcome, Outcome::Found(_)))
}
