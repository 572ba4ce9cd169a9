//! Counts again, by engines that owe nothing to the one that counted.

use num_bigint::BigUint;

use super::counter::{Counter, Tally};
use crate::{
    constraints::{Kind, reduce::Reduction},
    engines::{
        recount::{cycles_modulo, random_prime},
        sat::Effort,
    },
    jobs::tuning::*,
    runtime::{Attempt, Encoding, Engine, Error, Limit, Result, answered},
};

impl Counter {
    /// Fails with [`Error::Internal`] if another engine disagrees.
    pub fn cross_check(&mut self, tally: &Tally) -> Result<()> {
        if tally.engine == Engine::Backtrack {
            return compare(tally, self.without_backtracking(&tally.number)?);
        }
        let mut why = "a cross-check of a split count is by search".to_owned();
        if tally.number > MOST_TOURS_CHECKED_BY_SEARCH.into() && self.splitter.is_none() {
            match self.check_by_second_sweep(tally) {
                Ok(Attempt::Answered(())) => return Ok(()),
                Ok(Attempt::Declined(cause) | Attempt::Spent(cause)) => why = cause.into(),
                Err(error @ Error::GaveUp { limit: Limit::Memory, .. }) => {
                    self.refuse_hopeless_search("").map_err(|_| error)?
                }
                Err(error) => return Err(error),
            }
        }
        self.refuse_hopeless_search(&why)?;
        compare(tally, self.by_search(u64::MAX)?.or_give_up()?)?;
        if !tally.engine.is_sat() && tally.number < FEW_TOURS.into() && self.job.suits_steps() {
            let by_sat = self.by_sat(Encoding::Step, FEW_TOURS, FEW_TOURS_EFFORT)?;
            by_sat.answer().map_or(Ok(()), |second| compare(tally, second))?;
        }
        Ok(())
    }

    fn check_by_second_sweep(&mut self, tally: &Tally) -> Result<Attempt<()>> {
        let job = &mut self.job;
        // A directed graph is split in threes, and nothing would keep the thirds of an optional vertex together.
        let takes = [Kind::FixedMoves, Kind::BannedMoves, if job.has(Kind::Arcs) { Kind::Arcs } else { Kind::Skips }];
        if let Some(kind) = job.constraints.beyond(&takes) {
            return Ok(Attempt::Declined(format!("the second sweep cannot honour {kind}").into()));
        }
        let (graph, prime) = (job.graph()?, random_prime());
        let mut second = BigUint::from(graph.lone_tours(&job.budget)?.len());
        for Reduction { circuit, .. } in answered!(job.reductions(Engine::Sweep, &takes)?) {
            let layout = job.problem.layout();
            let along = |axis| {
                let (coordinate, cells) = (layout.coordinate(axis), graph.moves.vertices());
                cells.map(|cell| coordinate(graph.site(cell))).chain([0]).collect()
            };
            let axes = if layout.is_board() && !job.has(Kind::Arcs) { layout.sides().len() } else { 0 };
            let ranks = (0..axes).map(along).chain([circuit.moves.vertices().collect()]).collect();
            second += answered!(job.budget.monitor.time("sweeping again", || cycles_modulo(
                prime,
                &circuit,
                ranks,
                &job.budget
            ))?);
        }
        if &tally.number % prime != &second % prime {
            let Tally { number, engine, .. } = tally;
            return Err(Error::Internal(format!(
                "{engine} counts {number}, but the second sweep counts {second} modulo {prime}"
            )));
        }
        Ok(Attempt::Answered(()))
    }

    /// A count that owes nothing to backtracking, where about that many tours are expected.
    fn without_backtracking(&mut self, expected: &BigUint) -> Result<Tally> {
        let suits_sat = *expected <= MANY_TOURS.into();
        match self.by_sweep(if suits_sat { CHEAP_SWEEP } else { f64::INFINITY })? {
            Attempt::Answered(tally) => Ok(tally),
            _ if suits_sat => {
                let encoding = self.job.for_engine(Engine::Sat).encoding();
                self.by_sat(encoding, u64::MAX, Effort::UNBOUNDED)?.or_give_up()
            }
            _ => Err(Error::gave_up(Limit::Size, "no sweep fits, and SAT cannot count so many tours one by one")),
        }
    }
}

fn compare(first: &Tally, second: Tally) -> Result<()> {
    let (one, other) = (first.engine, second.engine);
    if first.number != second.number {
        return Err(Error::Internal(format!("{one} counts {}, but {other} counts {}", first.number, second.number)));
    }
    if first.rows != second.rows {
        return Err(Error::Internal(format!("{one} and {other} split the {} tours differently", first.number)));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::{
        super::{classes, split::Splitter},
        *,
    };
    use crate::{
        jobs::job::Job,
        problem::Problem,
        runtime::{Budget, Each, Options},
    };

    fn counter(problem: &Problem) -> Counter {
        Counter::new(Job::new(problem, &Options::default(), &Budget::unlimited()).unwrap())
    }

    #[test]
    fn a_wrong_number_fails_its_cross_check_whichever_engine_counted() {
        let puzzle = Problem::board(3, 3).piece("king".parse().unwrap()).clue((0, 0), 2).clue((2, 2), 5);
        let loose_puzzle = Problem::board(3, 4).piece("king".parse().unwrap()).clue((0, 0), 2);
        for problem in [Problem::board(5, 5), puzzle, loose_puzzle].map(|problem| problem.build().unwrap()) {
            let (tours, classes) =
                (counter(&problem).count().unwrap(), classes::count(&mut counter(&problem)).unwrap());
            for engine in [Engine::Backtrack, Engine::Sweep, Engine::SatStep] {
                let off_by = |tally: &Tally, error: u8| Tally::plain(&tally.number + error, engine);
                assert!(matches!(counter(&problem).cross_check(&off_by(&tours, 1)), Err(Error::Internal(_))));
                let check = classes::cross_check(&mut counter(&problem), &off_by(&classes, 1));
                assert!(matches!(check, Err(Error::Internal(_))));
            }
            counter(&problem).cross_check(&tours).unwrap();
            classes::cross_check(&mut counter(&problem), &classes).unwrap();
        }
    }

    #[test]
    fn a_count_by_backtracking_is_checked_by_another_engine() {
        let puzzle = Problem::board(3, 4).piece("king".parse().unwrap()).clue((0, 0), 2).build().unwrap();
        let first = counter(&puzzle).count().unwrap();
        let second = counter(&puzzle).without_backtracking(&first.number).unwrap();
        assert!(first.number > FEW_TOURS.into());
        assert_eq!((first.engine, second.engine, first.number), (Engine::Backtrack, Engine::SatStep, second.number));
    }

    #[test]
    fn a_wrong_row_fails_its_cross_check() {
        let mut counter = counter(&Problem::board(4, 5).build().unwrap());
        counter.splitter = Some(Splitter::Each(Each::End));
        let mut tally = counter.count().unwrap();
        counter.cross_check(&tally).unwrap();
        tally.rows.values_mut().take(1).for_each(|tours| *tours += 1u8);
        assert!(matches!(counter.cross_check(&tally), Err(Error::Internal(_))));
    }

    #[test]
    fn the_second_sweep_accepts_just_the_count_of_a_search() {
        let (mut random, mut with_tours) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..400 {
            let vertices = random.usize(3..11);
            let edges =
                (0..3 * vertices).map(|_| (random.usize(1..=vertices), random.usize(1..=vertices))).collect_vec();
            let (is_directed, (a, b)) = (random.usize(..4) == 0, edges[0]);
            let graph = if is_directed { Problem::digraph(vertices, edges) } else { Problem::graph(vertices, edges) };
            let graph = match random.usize(..6) {
                0 if a != b => graph.link(a, b),
                1 => graph.start(a),
                2 if !is_directed => graph.optional_cells("*"),
                3 if !is_directed => graph.optional(a).optional(b).optional(1),
                _ => graph,
            };
            let mut counter = counter(&graph.closed(random.bool()).build().unwrap());
            let number = counter.by_search(u64::MAX).unwrap().answer().unwrap().number;
            let mut check = |number| counter.check_by_second_sweep(&Tally::plain(number, Engine::Sweep));
            assert!(matches!(check(number.clone()), Ok(Attempt::Answered(()))));
            assert!(matches!(check(&number + 1u8), Err(Error::Internal(_))));
            with_tours += usize::from(number > BigUint::ZERO);
        }
        assert!(with_tours > 200, "{with_tours}");
    }
}
