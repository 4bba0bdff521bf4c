//! One table of colours for every frame: the inks, and the shades that smooth their edges.

use std::sync::LazyLock;

use tilereel_plugin::{Hue, Ink};

/// A colour, as `0xRRGGBB`.
pub(crate) type Rgb = u32;

pub(crate) const PAGE: Rgb = 0x12141c;
pub(crate) const PANEL: Rgb = 0x1f2230;
pub(crate) const SLOT: Rgb = 0x2c3043;
pub(crate) const WELL: Rgb = 0x08090e;
pub(crate) const CHEQUER: Rgb = 0x191c28;
pub(crate) const TEXT: Rgb = 0xf4f5fa;
pub(crate) const DIM: Rgb = 0x99a1bd;
pub(crate) const ACCENT: Rgb = 0xffc857;

const STEPS: [Rgb; 17] = [
    0x525d85, 0x4a66cc, 0x45a5f0, 0x2fcfcf, 0x52d687, 0xaede52, 0xf7dc4f, 0xfcab3c, 0xfa7d4e,
    0xfa6489, 0xe270ee, 0x7d45e8, 0xbfb0ff, 0xa5e8ff, 0xbdffd6, 0xfff2b8, 0xffffff,
];
const HUES: [(Hue, Rgb); 7] = [
    (Hue::Cyan, 0x35d6ec),
    (Hue::Blue, 0x4f7dff),
    (Hue::Orange, 0xff9a36),
    (Hue::Yellow, 0xffdd42),
    (Hue::Green, 0x5cdd63),
    (Hue::Purple, 0xc069f5),
    (Hue::Red, 0xff5565),
];

/// The index that lets the frame before show through. It has no colour.
pub(crate) const UNCHANGED: u8 = 255;
/// An edge covers a pixel by so many steps. More would look no smoother, and compress worse.
pub(crate) const FULL: u8 = 4;

static TABLE: LazyLock<Vec<Rgb>> = LazyLock::new(|| {
    let plain = [(SLOT, PANEL), (PANEL, PAGE), (WELL, CHEQUER)];
    let texts = [TEXT, DIM, ACCENT].into_iter().flat_map(|text| [(text, PAGE), (text, PANEL)]);
    let tiles = STEPS.into_iter().flat_map(|step| [(step, PANEL), (step, text_on(step))]);
    let hues = HUES.into_iter().map(|(_, hue)| hue).chain([DIM]);
    let blocks = hues.flat_map(|hue| [(hue, WELL), (hue, TEXT)]);
    let mut table = Vec::new();
    for (over, under) in plain.into_iter().chain(texts).chain(tiles).chain(blocks) {
        for shade in (0..=FULL).map(|cover| mix(over, under, cover)) {
            if !table.contains(&shade) {
                table.push(shade);
            }
        }
    }
    assert!(table.len() <= UNCHANGED.into(), "the palette has {} colours", table.len());
    table
});

/// The table as a GIF holds it.
pub(crate) fn bytes() -> Vec<u8> {
    let mut bytes: Vec<u8> = TABLE.iter().flat_map(|&colour| channels(colour)).collect();
    bytes.resize(3 * 256, 0);
    bytes
}

pub(crate) fn colour(index: u8) -> Rgb {
    TABLE[usize::from(index)]
}

/// The index of the colour that is most like `wanted`.
pub(crate) fn nearest(wanted: Rgb) -> u8 {
    let distance = |&index: &u8| -> u32 {
        let pairs = channels(colour(index)).into_iter().zip(channels(wanted));
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..TABLE.len() as u8).min_by_key(distance).unwrap_or_default()
}

/// `over` on `under`, covering it by `cover` out of [`FULL`].
pub(crate) fn mix(over: Rgb, under: Rgb, cover: u8) -> Rgb {
    let (cover, full) = (u32::from(cover), u32::from(FULL));
    channels(over).into_iter().zip(channels(under)).fold(0, |mixed, (over, under)| {
        (mixed << 8) + (u32::from(over) * cover + u32::from(under) * (full - cover)) / full
    })
}

pub(crate) fn of(ink: Ink) -> Rgb {
    match ink {
        Ink::Step(step) => STEPS[usize::from(step).clamp(1, STEPS.len()) - 1],
        Ink::Hue(hue) => HUES.iter().find(|known| known.0 == hue).map_or(DIM, |known| known.1),
    }
}

/// The colour of text that stands out on `ground`.
pub(crate) fn text_on(ground: Rgb) -> Rgb {
    let [red, green, blue] = channels(ground).map(u32::from);
    if 3 * red + 6 * green + blue > 1250 { PAGE } else { TEXT }
}

fn channels(colour: Rgb) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}
