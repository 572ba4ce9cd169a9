//! The answer of `explain`.

use knightsat::{
    Problem,
    explanation::{Fact, Given, Step, Verdict, Walkthrough},
};
use pyo3::prelude::*;

use crate::{answers::Tour, cells::Named};

/// A step's cell or two, its number, whether its move is drawn, its rule, its text and its grounds.
type Parts<'a> = (Vec<Named<'a>>, Option<usize>, Option<bool>, String, String, Vec<Named<'a>>);

#[pyclass(frozen, module = "knightsat._native")]
pub struct Explanation {
    pub problem: Problem,
    pub explanation: knightsat::explanation::Explanation,
}

impl Explanation {
    fn walkthrough(&self) -> Option<&Walkthrough> {
        if let Verdict::Unique(walkthrough) = self.explanation.verdict() { Some(walkthrough) } else { None }
    }

    fn named(&self, cells: impl IntoIterator<Item = knightsat::Cell>) -> Vec<Named<'_>> {
        cells.into_iter().map(|cell| Named(&self.problem, cell)).collect()
    }

    fn parts(&self, step: &Step) -> Parts<'_> {
        let (cells, number, is_drawn) = match step.fact() {
            Fact::Number(cell, number) => (vec![cell], Some(number), None),
            Fact::Drawn(a, b) => (vec![a, b], None, Some(true)),
            Fact::RuledOut(a, b) => (vec![a, b], None, Some(false)),
        };
        (
            self.named(cells),
            number,
            is_drawn,
            step.technique().to_string(),
            step.to_string(),
            self.named(step.grounds()),
        )
    }
}

#[pymethods]
impl Explanation {
    #[getter]
    fn status(&self) -> &str {
        self.explanation.verdict().status()
    }

    #[getter]
    fn difficulty(&self) -> Option<String> {
        Some(self.walkthrough()?.difficulty().to_string())
    }

    #[getter]
    fn steps(&self) -> Vec<Parts<'_>> {
        self.walkthrough().into_iter().flat_map(Walkthrough::steps).map(|step| self.parts(step)).collect()
    }

    #[getter]
    fn spare(&self) -> Option<Vec<&str>> {
        self.walkthrough()?.spare().map(options)
    }

    #[getter]
    fn tours(&self) -> Vec<Tour> {
        let tours = match self.explanation.verdict() {
            Verdict::Unique(walkthrough) => std::slice::from_ref(walkthrough.solution()),
            Verdict::Many(tours) => tours,
            Verdict::Impossible(..) => &[],
        };
        tours.iter().map(|tour| Tour::new(&self.problem, tour.clone())).collect()
    }

    /// Its options, whether it is minimal, and its suspects.
    #[getter]
    fn conflict(&self) -> Option<(Vec<&str>, bool, Vec<&str>)> {
        let Verdict::Impossible(conflict, _) = self.explanation.verdict() else { return None };
        Some((options(conflict.givens()), conflict.is_minimal(), options(conflict.suspects())))
    }

    #[getter]
    fn safe(&self) -> Option<Vec<Named<'_>>> {
        Some(self.named(self.explanation.safe_moves()?))
    }
}

fn options(givens: &[Given]) -> Vec<&str> {
    givens.iter().map(Given::option).collect()
}
