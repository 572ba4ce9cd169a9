//! Draws an explanation: one step, the safe moves of a game, two solutions, or a conflict.

use itertools::Itertools;
use svg::{
    Node,
    node::element::{Group, Path},
};

use super::{
    Style,
    canvas::{Canvas, Move},
    ink::{self, BLUE, GREEN, ORANGE, VERMILION, stroked},
    key::{Key, Sample},
    picture::MARGIN,
    rules::Scene,
};
use crate::{
    answer::{Conflict, Explanation, Fact, Given, Step, Tour, Verdict},
    problem::{Condition, Site},
    write::{
        drawing::Spot,
        explanation::{advice, differing_cells, own_moves, summary},
    },
};

// Light enough for a number to be read on them.
const PALE_GREEN: &str = "#6fd3a4";
const PALE_BLUE: &str = "#bfe0f7";
const PINK: &str = "#e9b8d3";

type Shapes = Vec<Box<dyn Node>>;

impl Canvas<'_> {
    /// The drawing, its size, its caption and its key.
    pub fn explanation(&self, explanation: &Explanation) -> (Group, Spot, String, Key) {
        let (mut caption, mut size, mut key) = (summary(self.problem, explanation), self.size(), Key::default());
        let drawing = match (&explanation.verdict, &explanation.game) {
            (Verdict::Impossible(conflict, _), _) => {
                caption = [caption, conflict.to_string()].into_iter().chain(advice(conflict)).join(" ");
                self.conflict(conflict, &mut key)
            }
            (Verdict::Unique(way), game) if !way.steps.is_empty() && (game.is_none() || way.is_limited) => {
                let shown = &way.steps[..if way.is_limited { way.steps.len() } else { 1 }];
                caption = format!("Step {}: {}", shown.len(), shown[shown.len() - 1]);
                self.step(shown, &mut key)
            }
            (_, Some(game)) => {
                key.add(Sample::Fills(vec![PALE_GREEN]), "The tour can be finished from a green cell.");
                let tint = self.cells(game.safe.iter().copied(), PALE_GREEN).set("class", "safe");
                self.puzzle(vec![tint], Shapes::new(), Shapes::new())
            }
            (Verdict::Unique(_), None) => self.blank(),
            (Verdict::Many(tours), None) => {
                let pitch = Spot::new(size.x + 2.0 * MARGIN, 0.0);
                let [first, second] = [0, 1].map(|which| self.solution(tours, which));
                key.add(Sample::Fills(vec![ORANGE]), "Orange marks where they differ.");
                size = size + pitch;
                ink::group("solutions", [first, ink::moved(second, pitch)])
            }
        };
        (drawing, size, caption, key)
    }

    pub fn conflict(&self, conflict: &Conflict, key: &mut Key) -> Group {
        let (mut cells, mut lines) = (Vec::new(), Shapes::new());
        for given in &conflict.givens {
            match given.condition {
                Condition::Wall((a, b)) if !self.drawing.shared_sides(a, b).is_empty() => {
                    lines.push(self.pen(ink::joined(self.drawing.shared_sides(a, b)), ORANGE, 5.0).into());
                }
                Condition::Wall(made) | Condition::Link(made) => lines.push(self.tracks([made], ORANGE, 5.0).into()),
                Condition::Played(ref sites) => cells.extend(sites.last()),
                ref other => cells.extend(other.sites()),
            }
        }
        if matches!(conflict.givens[..], [Given { condition: Condition::Played(_), .. }]) {
            key.add(Sample::Fills(vec![ORANGE]), "Once the piece stands on the orange cell, the game is lost.");
        } else if !cells.is_empty() || !lines.is_empty() {
            key.add(Sample::Fills(vec![ORANGE]), "Orange marks what cannot all hold.");
        }
        self.puzzle(vec![self.cells(cells, ORANGE).set("class", "conflict")], lines, Shapes::new())
    }

    /// The last of some steps, on the board as the others have left it.
    fn step(&self, steps: &[Step], key: &mut Key) -> Group {
        let (step, earlier) = (&steps[steps.len() - 1], steps[..steps.len() - 1].iter().map(|step| step.fact));
        let (mut lines, mut numbers) = (Shapes::new(), Shapes::new());
        let tried = step.tried.iter().copied();
        let facts = earlier.map(|fact| (fact, BLUE)).chain(tried.map(|fact| (fact, VERMILION)));
        let (target, ink) = match step.fact {
            Fact::Number(site, _) => (Some(site), ink::INK),
            Fact::Drawn(..) | Fact::RuledOut(..) => (None, GREEN),
        };
        for (fact, colour) in facts.chain([(step.fact, ink)]) {
            match fact {
                // A trial may put another number on the step's own cell. That one moves to a corner.
                Fact::Number(site, number) if colour == VERMILION && Some(site) == target => {
                    let (corner, font) = (Spot::new(0.26, -0.33) * self.cell, (0.26 * self.cell).round());
                    let note = ink::text(number, self.drawing.centre(site) + corner, font);
                    numbers.push(note.set("font-size", font).set("fill", colour).into());
                }
                Fact::Number(site, number) => {
                    numbers
                        .push(ink::group("entry", self.number(site, number, self.bare())).set("fill", colour).into());
                }
                Fact::Drawn(a, b) if colour == VERMILION => {
                    lines.push(self.tracks([(a, b)], colour, 1.2).set("stroke-dasharray", 2.5 * self.stroke()).into());
                }
                Fact::Drawn(a, b) => lines.push(self.tracks([(a, b)], colour, 2.4).into()),
                Fact::RuledOut(a, b) => lines.push(self.cross((a, b), colour).into()),
            }
        }
        match step.fact {
            Fact::Number(..) => key.add(Sample::Fills(vec![PALE_GREEN]), "The step fills the green cell."),
            Fact::Drawn(..) => key.add(Sample::Line(GREEN, 5.0), "The step draws the green line."),
            Fact::RuledOut(..) => key.add(Sample::Cross, "The step rules out the move with the green cross."),
        }
        let (grounds, meaning) = if step.tried.is_empty() {
            (PALE_BLUE, "It rests on what is light blue.")
        } else {
            key.add(Sample::Line(VERMILION, 3.0), "Red shows the first guess of the trial, and what that forces.");
            (PINK, "That guess breaks down at what is pink.")
        };
        if !step.grounds.is_empty() {
            key.add(Sample::Fills(vec![grounds]), meaning);
        }
        let tints = vec![
            self.cells(step.grounds.iter().copied(), grounds).set("class", "grounds"),
            self.cells(target, PALE_GREEN).set("class", "step"),
        ];
        self.puzzle(tints, lines, numbers)
    }

    /// One of two solutions, with what the other has not.
    fn solution(&self, tours: &[Tour; 2], which: usize) -> Group {
        let (problem, sites) = (self.problem, &tours[which].sites);
        if problem.is_puzzle() && problem.waypoints().is_empty() {
            let tint = self.cells(differing_cells(problem, tours), ORANGE).set("class", "differences");
            let entries = sites.iter().zip(1..).filter(|&(_, number)| problem.pinned_at(number - 1).is_none());
            let numbers = entries.flat_map(|(&site, number)| self.number(site, number, self.bare()));
            return self.puzzle(vec![tint], Shapes::new(), numbers.collect());
        }
        let own = self.tracks(own_moves(problem, [&tours[which], &tours[1 - which]]), ORANGE, 2.4);
        let lines =
            vec![self.tracks(problem.moves_along(sites), BLUE, 1.2).into(), own.set("class", "differences").into()];
        self.puzzle(Vec::new(), lines, Shapes::new())
    }

    /// The problem as it is given, with some cells in colour, and some lines and numbers of the player's.
    fn puzzle(&self, tints: Vec<Path>, lines: Shapes, mut numbers: Shapes) -> Group {
        let (marks, played) = (self.marks(Scene::Blank), self.problem.played());
        let ground = self.ground(self.usual_squares(), self.clue_cells().into_iter().chain(marks.tint).chain(tints));
        let trail = self.tracks(played.iter().copied().tuple_windows(), BLUE, 1.0).set("class", "played");
        let has_numbers = self.problem.waypoints().is_empty() || self.has_clues();
        let lettering = if played.len() > 1 { self.on_discs(self.digits()) } else { self.bare() };
        let clues =
            self.clues().filter(|_| has_numbers).flat_map(|(site, number)| self.number(site, number, lettering));
        numbers.push(lettering.group("clue", clues).set("font-weight", "bold").into());
        // An end that shows no number has its marker.
        let shows_a_clue = |site| has_numbers && self.clues().any(|clue| clue.0 == site);
        let is_bare = |site: &Site| !self.problem.waypoints().contains(site) && !shows_a_clue(*site);
        numbers.extend(self.problem.pinned_at(0).filter(is_bare).map(|site| self.start(site, Style::Line)));
        numbers.extend(self.problem.last().filter(is_bare).map(|site| self.end(site, Style::Line)));
        let under = [ground.into(), trail.into()].into_iter().chain(lines).chain(marks.under);
        ink::group("explanation", under.chain([self.bare().group("steps", numbers).into()]).chain(marks.over))
    }

    /// The width is in widths of a tour's line.
    fn pen(&self, outline: String, colour: &str, width: f32) -> Path {
        stroked(outline, colour, width * self.stroke()).set("stroke-linecap", "round")
    }

    fn tracks(&self, moves: impl IntoIterator<Item = Move>, colour: &str, width: f32) -> Path {
        self.pen(moves.into_iter().map(|made| self.track(made)).collect(), colour, width)
    }

    /// The mark of a move that is ruled out.
    fn cross(&self, (a, b): (Site, Site), colour: &str) -> Path {
        let middle = (self.drawing.centre(a) + self.drawing.centre(b)) * 0.5;
        self.pen(ink::cross(middle, 0.12 * self.cell), colour, 1.2)
    }
}
