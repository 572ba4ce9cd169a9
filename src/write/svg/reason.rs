//! Draws a reason why there is no tour.

use std::collections::HashSet;

use itertools::Itertools;
use svg::node::element::{Group, Path};

use super::{
    canvas::{Canvas, Move},
    ground::Squares,
    ink::{self, BLUE, GREEN, GREY, INK, LIGHT, ORANGE, PURPLE, SKY, VERMILION, YELLOW, stroked},
    key::{Key, Sample},
    rules::Scene,
};
use crate::{
    answer::{Reason, ReasonKind},
    check,
    constraints::Graph,
    problem::{Problem, Site},
    runtime::{Budget, Result},
};

const PARTS: [&str; 7] = [ORANGE, SKY, GREEN, YELLOW, PURPLE, VERMILION, BLUE];

const MOST_ARCS_OF_REASON: usize = 24;
/// A reason with more moves than this is clearer without them.
pub(super) const MOST_MOVES_OF_REASON: usize = 20_000;

impl Canvas<'_> {
    /// A cut's cells are crossed out, and the parts that remain have colours and their moves drawn.
    /// The cells of any other reason are coloured, with their moves if it counts those.
    pub fn reason(&self, reason: &Reason, budget: &Budget) -> Result<(Group, Key)> {
        if let Some(conflict) = reason.conflict() {
            let mut key = Key::default();
            return Ok((self.conflict(conflict, &mut key), key));
        }
        let mut key = self.key_of_game();
        let drawing = match reason.kind {
            ReasonKind::Weights => return Ok((self.weights(&reason.weights, &mut key), key)),
            kind if kind.is_directed() => self.directed(reason, &mut key, budget)?,
            _ if reason.colour.is_some() => self.two_colours(&reason.board(self.problem), &mut key, budget)?,
            _ => self.marked(reason, &mut key, budget)?,
        };
        if self.is_legible() && !self.problem.pins().is_empty() {
            key.add(Sample::Number, "A number is a step that is given.");
        }
        Ok((drawing, key))
    }

    /// The board with some cells in colour, some lines on it, and a note in some cells.
    pub fn coloured(
        &self,
        parts: impl IntoIterator<Item = Path>,
        lines: Vec<Path>,
        notes: impl IntoIterator<Item = (Site, impl ToString)>,
    ) -> Group {
        let (marks, game) = (self.marks(Scene::Reason), self.game());
        let tints = game.tint.into_iter().chain(parts.into_iter().map(|part| part.set("class", "part")));
        let ground = self.ground(Squares::Chequered, tints);
        let shapes = [ground.into()].into_iter().chain(marks.under).chain(lines.into_iter().map(Into::into));
        ink::group("reason", shapes.chain(game.shapes).chain([self.notes(notes).into()]).chain(marks.over))
    }

    fn marked(&self, reason: &Reason, key: &mut Key, budget: &Budget) -> Result<Group> {
        let (is_cut, board, (cell, cells)) =
            (reason.is_cut(), reason.board(self.problem), self.problem.layout().nouns());
        let coloured = if is_cut { self.parts(reason, &board, key, budget)? } else { vec![reason.sites.clone()] };
        if !is_cut && !reason.sites.is_empty() {
            let meaning = match (reason.kind, reason.sites.len()) {
                (ReasonKind::Shortage | ReasonKind::RemainingShortage, 1) => {
                    format!("The orange {cell} has too few moves.")
                }
                (ReasonKind::Shortage | ReasonKind::RemainingShortage, _) => {
                    format!("The orange {cells} need more moves than their neighbours can give.")
                }
                (ReasonKind::Clues, _) => format!("The steps of the orange {cells} cannot all be met."),
                _ => format!("The argument is about the {cells} in orange."),
            };
            key.add(Sample::Fills(vec![ORANGE]), meaning);
        }
        let sites = coloured.concat();
        let has_moves = self.is_legible() && !matches!(reason.kind, ReasonKind::Clues | ReasonKind::Symmetry);
        let is_shown = |&(from, to): &Move| !is_cut || (from < to && reason.sites.binary_search(&to).is_err());
        let moves = self.moves_from(sites.iter().copied().filter(|_| has_moves)).filter(is_shown);
        let mut moves = moves.filter(|&(_, to)| !board.is_hole(to)).take(MOST_MOVES_OF_REASON + 1).collect_vec();
        if moves.len() > MOST_MOVES_OF_REASON {
            moves.clear();
        }
        if !moves.is_empty() {
            let which = if is_cut { "within a part".into() } else { format!("of an orange {cell}") };
            key.add(Sample::Line(INK, 1.0), format!("A thin line is a move {which}."));
        }
        let lines = moves.iter().map(|&(from, to)| ink::joined(self.drawing.segments(from, to))).collect();
        let mut lines = vec![stroked(lines, INK, 1.0).set("class", "moves")];
        lines.extend(self.arcs(moves.into_iter(), MOST_ARCS_OF_REASON, INK, 0.5));
        lines.extend(self.lost_moves(&sites, &board, key));

        // A cross lies under any number in its cell, and must reach out from there.
        let is_numbered: HashSet<_> = self.clues().map(|clue| clue.0).collect();
        let arm = |site| self.cell * if is_numbered.contains(&site) { 0.42 } else { 0.3 };
        let cross = |&site: &Site| ink::cross(self.drawing.centre(site), arm(site));
        let crosses = reason.sites.iter().filter(|_| is_cut).map(cross).collect();
        lines.push(
            stroked(crosses, INK, (self.cell / 12.0).max(1.0)).set("stroke-linecap", "round").set("class", "cut"),
        );
        let parts = coloured.into_iter().zip(PARTS).filter(|(sites, _)| !sites.is_empty());
        Ok(self.coloured(parts.map(|(sites, colour)| self.cells(sites, colour)), lines, self.clues()))
    }

    /// The colours of a colour count: light and dark where the squares' own alternate, or else red and blue.
    fn two_colours(&self, board: &Problem, key: &mut Key, budget: &Budget) -> Result<Group> {
        let sites = board.sites();
        let ((second, first), inks): ((Vec<_>, Vec<_>), _) = match self.problem.geometry().chequering() {
            Some(is_dark) => (sites.partition(|&site| is_dark(site)), [(LIGHT, "light"), (GREY, "dark")]),
            None => {
                let graph = Graph::compile(board, budget)?;
                let colouring = graph.colouring(budget)?;
                let is_blue = |&site: &Site| colouring.colours().is_some_and(|of| of[graph.vertex(site) as usize]);
                (sites.partition(is_blue), [(VERMILION, "red"), (BLUE, "blue")])
            }
        };
        let cell = self.problem.layout().nouns().0;
        for [(colour, name), (_, other)] in [inks, [inks[1], inks[0]]] {
            key.add(Sample::Fills(vec![colour]), format!("Each move from a {name} {cell} leads to a {other} one."));
        }
        let fills = [self.cells(first, inks[0].0), self.cells(second, inks[1].0)];
        Ok(self.coloured(fills, self.dead_ends(board, key), self.clues()))
    }

    /// A cell with one move must end an open tour, and a colour count may turn on that.
    fn dead_ends(&self, board: &Problem, key: &mut Key) -> Vec<Path> {
        let (ends, is_required) = (board.fixed_ends(), board.requiredness());
        let is_dead_end = |&site: &Site| {
            let mut moves = 0;
            board.for_each_neighbour(site, |_| moves += 1);
            moves == 1 && is_required(site) && !ends.contains(&site)
        };
        let dead_ends = board.sites().filter(|_| !board.is_closed()).filter(is_dead_end).collect_vec();
        if dead_ends.is_empty() {
            return Vec::new();
        }
        key.add(Sample::Fills(vec![ORANGE]), "An orange mark is a dead end: it has one move, so a tour ends there.");
        let corners = self.drawing.outline().into_iter().map(|corner| corner * 0.45).collect_vec();
        let marks = ink::polygons(&corners, dead_ends.iter().map(|&site| self.drawing.centre(site)));
        let lost = self.lost_moves(&dead_ends, board, key);
        lost.into_iter().chain([ink::filled(marks, ORANGE).set("class", "dead-ends")]).collect()
    }

    /// The cells of a cut's parts that take each of the colours. A part that is most of the board takes none, so
    /// that the small ones, which are the point, stand out.
    fn parts(&self, cut: &Reason, board: &Problem, key: &mut Key, budget: &Budget) -> Result<Vec<Vec<Site>>> {
        let mut parts: Vec<Vec<Site>> = Vec::new();
        check::parts(board, &cut.sites, budget, |site, part| {
            parts.resize_with(part + 1, Vec::new);
            parts[part].push(site);
        })?;
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        let total: usize = parts.iter().map(Vec::len).sum();
        let is_most = |largest: &Vec<Site>| 2 * largest.len() > total && !board.has_optional_cells();
        let plain = parts.first().is_some_and(is_most).then(|| parts.remove(0));

        // When the colours run out, a part of one cell shares with others of its kind.
        let kept = parts.iter().filter(|part| part.len() > 1).count().min(PARTS.len() - 2);
        let (count, mut coloured) = (parts.len(), vec![Vec::new(); PARTS.len()]);
        let colours = (0..kept).chain((kept..PARTS.len()).cycle());
        parts.into_iter().zip(colours).for_each(|(part, colour)| coloured[colour].extend(part));

        let (cell, cells) = board.layout().nouns();
        if !cut.sites.is_empty() {
            key.add(Sample::Cross, format!("A {cell} that is crossed out is removed."));
        }
        let holds_the_piece = |part: &Vec<Site>| self.piece().is_some_and(|piece| part.contains(&piece));
        let mut meaning = match (count, &plain) {
            (_, Some(plain)) if cut.sites.is_empty() && holds_the_piece(plain) => {
                let which =
                    if count == 1 { format!("An orange {cell}") } else { format!("A {cell} in a strong colour") };
                format!("{which} is stranded: the piece can no longer reach it.")
            }
            (1, Some(_)) if cut.sites.is_empty() && holds_the_piece(&coloured[0]) => {
                format!("The piece is trapped: no move leads from the orange {cells} to those that are left.")
            }
            (1, Some(_)) => format!("Orange is one part, and the plain {cells} are the other."),
            (_, Some(_)) => format!("Each strong colour is a part, and the plain {cells} are one more."),
            (_, None) => "Each strong colour is a part, and no move joins two parts.".into(),
        };
        meaning.extend((count > PARTS.len()).then_some(" The smallest parts share their colours."));
        key.add(Sample::Fills(PARTS.into_iter().take(count).collect()), meaning);
        Ok(coloured)
    }
}
