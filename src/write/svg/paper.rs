//! Sizes of paper, and how many drawings go on a page.

use std::str::FromStr;

use itertools::iproduct;

use crate::{
    runtime::{Error, Result, by_name},
    write::drawing::Spot,
};

/// A millimetre, in the units of a page.
pub(super) const MM: f32 = 4.0;

/// The size of a worksheet's pages. It is parsed from `a4` or `letter`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    pub(super) fn size(self) -> Spot {
        match self {
            Self::A4 => Spot::new(210.0, 297.0) * MM,
            Self::Letter => Spot::new(215.9, 279.4) * MM,
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a size of paper", strum::VariantArray::VARIANTS)
    }
}

/// Equal places for drawings, in rows.
#[derive(Clone, Copy)]
pub(super) struct Slots {
    pub across: usize,
    pub down: usize,
    /// What a drawing is multiplied by to fit one.
    pub scale: f32,
}

impl Slots {
    /// Room for as many of the `wanted` drawings as keep the `least_scale`, or else for one. Each
    /// needs some `spacing` that does not shrink with it.
    pub fn fitting(area: Spot, drawing: Spot, spacing: Spot, wanted: usize, least_scale: f32) -> Self {
        let slots = |(across, down): (usize, usize)| {
            let room = Spot::new(area.x / across as f32, area.y / down as f32) - spacing;
            Self { across, down, scale: (room.x / drawing.x).min(room.y / drawing.y) }
        };
        let fitting = iproduct!(1..=wanted, 1..=wanted).map(slots).filter(|slots| slots.scale >= least_scale);
        let held = |slots: &Self| slots.count().min(wanted);
        fitting.max_by(|a, b| held(a).cmp(&held(b)).then(a.scale.total_cmp(&b.scale))).unwrap_or_else(|| slots((1, 1)))
    }

    pub fn count(self) -> usize {
        self.across * self.down
    }
}
