//! What one search has already worked out.

const SLOT_BITS: u32 = 15;
/// An odd number near 2^64 over the golden ratio, which spreads similar keys apart.
pub(super) const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    /// The search and the number of spawns ahead that `cost` is for.
    stamp: u32,
    cost: f32,
}

/// A newer entry replaces whatever was in its slot.
#[derive(Default)]
pub(super) struct Cache {
    slots: Vec<Slot>,
    search: u32,
}

impl Cache {
    /// Forgets everything, so that no search depends on the one before.
    pub(super) fn clear(&mut self) {
        if self.search == 0 {
            self.slots = vec![Slot::default(); 1 << SLOT_BITS];
        }
        self.search = self.search.wrapping_add(1 << u8::BITS);
    }

    #[inline]
    pub(super) fn get(&self, key: u64, ahead: u8) -> Option<f32> {
        let slot = &self.slots[index(key)];
        if slot.key == key && slot.stamp == self.stamp(ahead) { Some(slot.cost) } else { None }
    }

    #[inline]
    pub(super) fn put(&mut self, key: u64, ahead: u8, cost: f32) {
        self.slots[index(key)] = Slot { key, stamp: self.stamp(ahead), cost };
    }

    fn stamp(&self, ahead: u8) -> u32 {
        self.search | u32::from(ahead)
    }
}

impl std::fmt::Debug for Cache {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Cache").finish_non_exhaustive()
    }
}

fn index(key: u64) -> usize {
    ((key ^ key >> 29).wrapping_mul(HASH_MULTIPLIER) >> (u64::BITS - SLOT_BITS)) as usize
}
