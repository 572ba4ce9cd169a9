//! What a graph's file calls its vertices.

use std::{collections::HashMap, sync::Arc};

use super::Site;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Names {
    /// The numbers from 1.
    #[default]
    Counted,
    /// Any numbers, in ascending order.
    Numbers(Arc<[usize]>),
    Words(Arc<Words>),
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Words {
    pub words: Vec<String>,
    pub sites: HashMap<String, Site>,
}

impl Names {
    /// The number of a vertex, as in [`Cell::Vertex`](super::Cell::Vertex).
    pub(super) fn number(&self, site: Site) -> usize {
        match self {
            Self::Numbers(numbers) => numbers[site as usize],
            Self::Counted | Self::Words(_) => site as usize + 1,
        }
    }

    /// Where the vertex with that number would be.
    pub(super) fn position(&self, number: usize) -> Option<usize> {
        match self {
            Self::Numbers(numbers) => numbers.binary_search(&number).ok(),
            Self::Counted | Self::Words(_) => number.checked_sub(1),
        }
    }
}
