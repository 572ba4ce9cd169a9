//! What the sweep that counts and the sweep that optimises share: orders of the cells, and slots in a state.
//!
//! A sweep takes the cells one at a time. Its *frontier* is the cells still to come that are a move from one
//! already taken. Its states grow exponentially with the frontier, so the order matters more than anything else.

pub(crate) mod order;
mod slots;

pub(crate) use slots::{Slots, share_slots};
