//! The frontier between the two halves of a symmetric board, and how the symmetry maps its states.

use super::{
    pairing::Pairing,
    slots::{Pattern, Slot, digit, ends, one},
};

pub(super) struct Seam {
    /// Each slot, with that of its vertex's image.
    pub images: Vec<(Slot, Slot)>,
}

impl Seam {
    pub fn image_of(&self, slot: Slot) -> Option<Slot> {
        self.images.iter().find(|pair| pair.0 == slot).map(|pair| pair.1)
    }

    /// The pattern whose image has the edges that this one lacks.
    #[inline]
    pub fn partner(&self, pattern: Pattern) -> Pattern {
        self.images.iter().map(|&(slot, image)| (2 - digit(pattern, slot)) * one(image)).sum()
    }

    /// What turns a pairing of that pattern into its image.
    pub fn image<P: Pairing>(&self, pattern: Pattern) -> impl Fn(P) -> P {
        let mut image = [0; u32::BITS as usize];
        self.images.iter().for_each(|&(slot, to)| image[slot as usize] = to);
        move |pairing| {
            let field = |end: Slot| P::field(image[end as usize], image[pairing.mate(end) as usize]);
            ends(pattern).fold(P::default(), |word, end| word | field(end))
        }
    }
}
