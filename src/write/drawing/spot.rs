//! Points and directions in a picture.

use std::{
    f32::consts::TAU,
    fmt,
    ops::{Add, Mul, Sub},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub x: f32,
    pub y: f32,
}

pub(crate) type Segment = [Spot; 2];

impl Spot {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The direction of a clock's hand, after that share of a turn from the top.
    pub fn on_dial(turns: f32) -> Self {
        Self::new((TAU * turns).sin(), -(TAU * turns).cos())
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    /// Turned clockwise by a right angle.
    pub fn across(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// To a tenth of a pixel, which keeps files short. Adding 0 turns −0 into 0.
    pub fn rounded(self) -> Self {
        let round = |length: f32| (length * 10.0).round() / 10.0 + 0.0;
        Self::new(round(self.x), round(self.y))
    }
}

impl Add for Spot {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Spot {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { x, y } = self.rounded();
        write!(f, "{x} {y}")
    }
}
