//! The only source of chance.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use sha2::{Digest, Sha256};

/// The random numbers that follow from a seed. They are the same in every version.
#[derive(Clone, Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// The numbers of `seed`, from the first.
    pub fn new(seed: &str) -> Self {
        Self(ChaCha8Rng::from_seed(Sha256::digest(seed).into()))
    }

    /// A number under `limit`, from exactly one word. `rand`'s own ranges change between releases.
    #[inline]
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(limit)) >> 32) as u32
    }

    /// How many words have been used.
    pub(crate) fn position(&self) -> u128 {
        self.0.get_word_pos()
    }

    pub(crate) fn rewind(&mut self, position: u128) {
        self.0.set_word_pos(position);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_are_those_in_the_rules() {
        let mut rng = ChaCha8Rng::from_seed(std::array::from_fn(|index| index as u8));
        let words = [(); 4].map(|()| rng.next_u32());
        assert_eq!(words, [0x8fb2_1540, 0x6aab_126e, 0x7b66_e8d9, 0x3312_c531]);
    }
}
