//! The engines. They see only a problem's constraints, and nothing that they answer is trusted.

pub(crate) mod cover;
pub(crate) mod deduce;
mod frontier;
pub(crate) mod local;
pub(crate) mod lp;
pub(crate) mod optimise;
pub(crate) mod proof;
pub(crate) mod reason;
pub(crate) mod recount;
pub(crate) mod sat;
pub(crate) mod search;
pub(crate) mod sweep;
pub(crate) mod tiles;
