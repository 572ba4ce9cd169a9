//! A cut or a shortage of the board that is left of a half-played game.

use crate::{
    answer::{Reason, ReasonKind},
    problem::Problem,
    runtime::plural,
};

/// Turns a reason for the remainder of a problem into one for the problem, if it is of those kinds.
pub(crate) fn of_remainder(problem: &Problem, remainder: &Problem, reason: &Reason) -> Option<Reason> {
    let kind = match reason.kind {
        ReasonKind::Cut => ReasonKind::RemainingCut,
        ReasonKind::Shortage => ReasonKind::RemainingShortage,
        _ => return None,
    };
    let (cells, played) = (remainder.cell_count(), problem.cell_count() - remainder.cell_count());
    let end = |word, step| Some(format!(" {word} {}", problem.cell(remainder.pinned_at(step)?)));
    let text = format!(
        "After the {} played, the board that is left has {cells} {}, and the game must go on as an open tour of them{}{}. {reason}",
        plural(played + usize::from(problem.is_closed()), "move"),
        problem.layout().nouns().1,
        end("from", 0).unwrap_or_default(),
        end("to", cells - 1).unwrap_or_default(),
    );
    Some(Reason { kind, text, ..reason.clone() })
}
