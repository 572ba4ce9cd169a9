//! Puts a stored reason into words. The text in its file is not checked, so it is not repeated.

use crate::{
    answer::{Reason, ReasonKind, Weights},
    check::{self, Balance},
    engines::reason::{by_square_colours, directed, of_remainder, parted},
    problem::{Problem, Site},
    runtime::{Budget, Result},
};

/// The checker must have accepted the reason.
pub(super) fn retold(
    problem: &Problem,
    kind: ReasonKind,
    sites: Vec<Site>,
    mut weights: Weights,
    budget: &Budget,
) -> Result<Reason> {
    let reason = Reason::argued(problem, kind, sites, String::new());
    let (cell, cells) = problem.layout().nouns();
    let text = match kind {
        ReasonKind::Cut => {
            if let Some(count) = by_square_colours(problem, budget)?.filter(|count| count.sites == reason.sites) {
                return Ok(count);
            }
            let parted = parted(problem, reason.sites.len(), check::parts(problem, &reason.sites, budget, |_, _| ())?);
            match reason.sites.len() {
                0 => format!("{parted}, and a tour stays in one."),
                removed => format!(
                    "Remove what is crossed out. {parted}, which is more than a tour can join through {removed} removed {}.",
                    if removed == 1 { cell } else { cells }
                ),
            }
        }
        ReasonKind::RemainingCut | ReasonKind::RemainingShortage => {
            let kind = if reason.is_cut() { ReasonKind::Cut } else { ReasonKind::Shortage };
            let remainder = reason.board(problem);
            let inner = retold(&remainder, kind, reason.sites.clone(), weights, budget)?;
            return Ok(of_remainder(problem, &remainder, &inner).unwrap_or(reason));
        }
        ReasonKind::Weights => {
            let Balance { needed, spared, available } = check::weights(problem, &weights, budget)?;
            let text = format!(
                "Let a move be worth the weights of its two {cells}, and of each group that it enters or leaves. \
                 The moves of a tour are worth at least {}, but those that it can use add up to at most {available}.",
                needed - spared
            );
            weights.cells.sort_unstable();
            return Ok(Reason::weighed(problem, text, weights));
        }
        ReasonKind::Shortage => {
            format!(
                "No two of the coloured {cells} are a move apart, and they need more moves than their neighbours can give."
            )
        }
        ReasonKind::Trap | ReasonKind::Fork | ReasonKind::FewSuccessors | ReasonKind::FewPredecessors => {
            return directed::told(problem, kind, reason.sites, budget);
        }
        ReasonKind::Clues => format!("The steps of the coloured {cells} cannot all be met, by distance or by colour."),
        ReasonKind::Symmetry => check::obstacle(problem, budget)?.map(|(_, text)| text).unwrap_or_default(),
        ReasonKind::Refutation | ReasonKind::Exhausted => "A search found none.".into(),
    };
    Ok(Reason { text, ..reason })
}
