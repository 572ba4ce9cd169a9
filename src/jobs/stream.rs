//! What the endless or lazy jobs share: they start at the first call, and an error is their last item.

use super::job::Job;
use crate::{
    problem::Problem,
    runtime::{Budget, Options, Result},
};

pub(super) enum Stream<T> {
    /// The budget is made at once, since the time limit counts from the request.
    NotStarted(Box<(Problem, Options, Budget)>),
    Running(Box<T>),
    Finished,
}

impl<T> Stream<T> {
    pub fn new(problem: &Problem, options: &Options) -> Self {
        Self::NotStarted((problem.clone(), options.clone(), Budget::new(options)).into())
    }

    /// `start` and `step` give `None` if there is nothing more. The stream stays finished unless an item comes.
    pub fn next<Item>(
        &mut self,
        start: impl FnOnce(Job) -> Result<Option<T>>,
        step: impl FnOnce(&mut T) -> Result<Option<Item>>,
    ) -> Option<Result<Item>> {
        let advance = || {
            let state = match std::mem::replace(self, Self::Finished) {
                Self::NotStarted(request) => start(Job::new(&request.0, &request.1, &request.2)?)?.map(Box::new),
                Self::Running(state) => Some(state),
                Self::Finished => None,
            };
            let Some(mut state) = state else { return Ok(None) };
            Ok(step(&mut state)?.inspect(|_| *self = Self::Running(state)))
        };
        advance().transpose()
    }
}
