//! A run of moves in about two bytes each.
//!
//! The run opens with its alphabet: a count, then the characters that it uses. Each move is then
//! one LEB128 number: its gap, shifted left to make room for its place in the alphabet.

/// The moves in a run that is written. A cut costs the run that it hits, and those after.
pub(super) const RUN: usize = 256;
/// The most bytes that a run may take: enough for 4096 moves.
pub(super) const RUN_BYTES: usize = 1 + 256 + 6 * 4096;

fn bits_for(alphabet: &[u8]) -> u32 {
    alphabet.len().next_power_of_two().ilog2()
}

/// Packs a run of at least one move.
pub(super) fn pack(codes: &[u8], gaps: &[u32]) -> Vec<u8> {
    let mut alphabet = Vec::new();
    let mut places = [None; 256];
    for &code in codes {
        places[usize::from(code)].get_or_insert_with(|| {
            alphabet.push(code);
            (alphabet.len() - 1) as u8
        });
    }
    let bits = bits_for(&alphabet);
    let mut bytes = Vec::with_capacity(1 + alphabet.len() + 3 * codes.len());
    bytes.push((alphabet.len() - 1) as u8);
    bytes.extend(&alphabet);
    for (&code, &gap) in codes.iter().zip(gaps) {
        let place = places[usize::from(code)].unwrap_or_default();
        let mut number = u64::from(gap) << bits | u64::from(place);
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes
}

/// Appends the moves of a run. Gives `None`, perhaps after appending some, if it is no run.
pub(super) fn unpack(bytes: &[u8], codes: &mut Vec<u8>, gaps: &mut Vec<u32>) -> Option<()> {
    let (&last_place, rest) = bytes.split_first()?;
    let (alphabet, mut rest) = rest.split_at_checked(usize::from(last_place) + 1)?;
    let bits = bits_for(alphabet);
    let count = rest.iter().filter(|&&byte| byte < 0x80).count();
    let first = codes.len();
    codes.resize(first + count, 0);
    gaps.resize(first + count, 0);
    for (code, gap) in codes[first..].iter_mut().zip(&mut gaps[first..]) {
        let number = take_number(&mut rest)?;
        *code = *alphabet.get(number as usize & ((1 << bits) - 1))?;
        *gap = u32::try_from(number >> bits).ok()?;
    }
    rest.is_empty().then_some(())
}

#[inline]
fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    // Nearly every move takes one or two bytes, and which of the two cannot be predicted.
    if let [first, second, ..] = **bytes
        && first & second < 0x80
    {
        let is_long = first >> 7;
        *bytes = &bytes[1 + usize::from(is_long)..];
        return Some(u64::from(first & 0x7f) | (u64::from(second) * u64::from(is_long)) << 7);
    }
    let mut number = 0;
    for shift in [0, 7, 14, 21, 28, 35] {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}
