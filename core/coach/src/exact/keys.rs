//! Sorted keys in about two bytes each: the steps between them, seven bits to a byte.

const MORE: u8 = 0x80;

pub(super) fn compress(keys: &[u64]) -> Box<[u8]> {
    let (mut bytes, mut last) = (Vec::with_capacity(3 * keys.len()), 0);
    for &key in keys {
        let mut step = key - std::mem::replace(&mut last, key);
        while step >= MORE.into() {
            bytes.push(step as u8 | MORE);
            step >>= 7;
        }
        bytes.push(step as u8);
    }
    bytes.into()
}

pub(super) fn expand(bytes: &[u8]) -> Vec<u64> {
    let (mut keys, mut key, mut shift) = (Vec::with_capacity(bytes.len() / 2), 0_u64, 0_u32);
    for &byte in bytes {
        key = key.wrapping_add(u64::from(byte & !MORE).wrapping_shl(shift));
        shift = shift.wrapping_add(7);
        if byte < MORE {
            keys.push(key);
            shift = 0;
        }
    }
    keys
}
