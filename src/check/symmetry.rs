//! Checks that no tour can have the symmetry that is asked for.
//!
//! A symmetry of a tour either slides it along itself, or reverses it.
//!
//! - A slide needs a closed tour, and leaves no cell in place. It moves each cell by a half of the
//!   tour, or for a quarter turn by an odd number of quarters, which must fit the cells' colours.
//! - A reversal leaves the middle of an open tour in place, or two opposite places of a closed one.
//!   Each is a cell that is its own image, or a move between a cell and its image. Done twice, it
//!   changes nothing, so a quarter turn cannot be one.
//!
//! Both depend on which cells the tour has. Where some are optional, all that holds is that each required cell needs
//! an image.

use super::clues::Survey;
use crate::{
    problem::{Problem, Site, Symmetry},
    runtime::{Budget, Result, plural},
};

fn asked(problem: &Problem) -> Option<Symmetry> {
    problem.symmetry().filter(|_| problem.needs_a_move())
}

/// Whether the symmetry maps some required cell to no cell.
pub(super) fn is_lopsided(problem: &Problem) -> bool {
    let turn = asked(problem).map(|symmetry| problem.geometry().turn(symmetry));
    let is_required = problem.requiredness();
    turn.is_some_and(|turn| problem.sites().any(|site| is_required(site) && turn.image(site).is_none()))
}

/// The cells that stand in the way of the symmetry and the argument in words, if there is one.
pub(crate) fn obstacle(problem: &Problem, budget: &Budget) -> Result<Option<(Vec<Site>, String)>> {
    let Some(symmetry) = asked(problem) else { return Ok(None) };
    let (turn, noun, cells) = (problem.geometry().turn(symmetry), symmetry.noun(), problem.cell_count());
    let (mut in_place, mut turning_moves, mut order, mut moved) = (Vec::new(), 0, 2, None);
    let is_required = problem.requiredness();
    for site in problem.sites().filter(|&site| is_required(site)) {
        budget.poll(site as usize)?;
        let Some(image) = turn.image(site) else {
            let text =
                format!("The cells are not symmetric themselves: {noun} maps {} to no cell.", problem.cell(site));
            return Ok(Some((vec![site], text)));
        };
        if image == site {
            in_place.push(site);
        } else if turn.image(image) == Some(site) {
            turning_moves += usize::from(site < image && problem.is_move(site, image));
        } else {
            order = 4;
        }
        moved = moved.or(Some((site, image)).filter(|_| image != site));
    }
    let Some((site, image)) = moved.filter(|_| !problem.has_optional_cells()) else { return Ok(None) };

    let places = 1 + usize::from(problem.is_closed());
    let no_reversal = match in_place.len() {
        _ if order == 4 => "a reversal done twice changes nothing, unlike a quarter turn".into(),
        kept if kept > places => {
            format!("a reversal leaves at most {} in place, and {noun} leaves {kept}", plural(places, "cell"))
        }
        kept if kept + turning_moves < places => format!(
            "a reversal needs {} where the tour turns back, at a cell that is its own image or on a move to a cell's image, and there {}",
            plural(places, "place"),
            if kept + turning_moves == 0 { "is none" } else { "is only one" }
        ),
        _ => return Ok(None),
    };
    let no_slide = if !problem.is_closed() {
        "an open tour cannot slide along itself".into()
    } else if let Some(&kept) = in_place.first() {
        format!("a slide moves every cell, and {noun} leaves {} in place", problem.cell(kept))
    } else if Survey::around(problem, site, budget)?.has_wrong_colour(image, cells / order) {
        let (number, colours) =
            if (cells / order) % 2 == 0 { ("even", "different colours") } else { ("odd", "one colour") };
        in_place = vec![site, image];
        format!(
            "a slide takes {} to {} in an {number} number of moves, though each move changes colour and they have {colours}",
            problem.cell(site),
            problem.cell(image)
        )
    } else {
        return Ok(None);
    };
    let text = format!(
        "A symmetry either slides a tour along itself or reverses it. Here it cannot slide it: {no_slide}. Nor can it reverse it: {no_reversal}."
    );
    Ok(Some((in_place, text)))
}
