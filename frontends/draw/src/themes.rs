//! The colours of each theme: in full, and chosen from a terminal's sixteen or eight.

use tilereel_plugin::Theme;

use crate::capabilities::Depth;

/// One theme, as `0xRRGGBB` values or as indices below 16.
pub(crate) struct Scheme {
    pub(crate) page: u32,
    pub(crate) panel: u32,
    pub(crate) board: u32,
    pub(crate) slot: u32,
    pub(crate) well: u32,
    pub(crate) chequer: u32,
    pub(crate) line: u32,
    pub(crate) text: u32,
    pub(crate) dim: u32,
    pub(crate) accent: u32,
    pub(crate) good: u32,
    pub(crate) warning: u32,
    pub(crate) bad: u32,
    /// Tiles, from step 1.
    pub(crate) steps: &'static [u32],
    /// Cyan, blue, orange, yellow, green, purple, red and grey.
    pub(crate) hues: [u32; 8],
}

pub(crate) fn scheme(theme: Theme, depth: Depth) -> &'static Scheme {
    match (theme, depth) {
        (_, Depth::Eight) => &CONSOLE,
        (Theme::Light, Depth::Sixteen) => &LIGHT_16,
        (Theme::Light, _) => &LIGHT,
        (Theme::ColourBlind, Depth::Sixteen) => &COLOUR_BLIND_16,
        (Theme::ColourBlind, _) => &COLOUR_BLIND,
        (_, Depth::Sixteen) => &DARK_16,
        _ => &DARK,
    }
}

const DARK: Scheme = Scheme {
    page: 0x12141c,
    panel: 0x222636,
    board: 0x1f2230,
    slot: 0x2c3043,
    well: 0x08090e,
    chequer: 0x191c28,
    line: 0x474e6b,
    text: 0xe8eaf2,
    dim: 0xa0a5ba,
    accent: 0xffc857,
    good: 0x62d994,
    warning: 0xffa94d,
    bad: 0xff7585,
    steps: &[
        0x525d85, 0x4a66cc, 0x45a5f0, 0x2fcfcf, 0x52d687, 0xaede52, 0xf7dc4f, 0xfcab3c, 0xfa7d4e,
        0xfa6489, 0xe270ee, 0x7d45e8, 0xbfb0ff, 0xa5e8ff, 0xbdffd6, 0xfff2b8, 0xffffff,
    ],
    hues: [0x35d6ec, 0x4f7dff, 0xff9a36, 0xffdd42, 0x5cdd63, 0xc069f5, 0xff5565, 0x9199ad],
};

const LIGHT: Scheme = Scheme {
    page: 0xfaf7f0,
    panel: 0xece5d8,
    board: 0xb3a698,
    slot: 0xc8bdb0,
    well: 0xffffff,
    chequer: 0xefebe3,
    line: 0xb3a698,
    text: 0x332d26,
    dim: 0x665c50,
    accent: 0xa32e14,
    good: 0x176e3a,
    warning: 0x8a5700,
    bad: 0xb81f35,
    steps: &[
        0xfbf5ec, 0xf7e6bd, 0xfbbd7e, 0xfb962b, 0xf77a63, 0xcf3a30, 0xf7de6b, 0xc3dc5c, 0x6fcf84,
        0x45c4c9, 0xffc21a, 0x2f6bd0, 0x7048cf, 0xad35a8, 0x0f6e66, 0x27336e, 0x2b2622,
    ],
    hues: [0x10b4d1, 0x3466ec, 0xf58618, 0xecc006, 0x36b543, 0xa64be3, 0xea3a4d, 0x8a8a8a],
};

/// Neighbouring steps differ in lightness as well as in hue; the hues are Okabe and Ito's.
const COLOUR_BLIND: Scheme = Scheme {
    accent: 0xf0e442,
    good: 0x56b4e9,
    warning: 0xf0e442,
    bad: 0xff8a3d,
    steps: &[
        0x555b6e, 0xc2c9d6, 0x0067a5, 0x7cc6f0, 0xad4a00, 0xf5b53d, 0x00755a, 0x8fe8cb, 0x94477a,
        0xf2b8d8, 0xd68400, 0xf7ef6a, 0x4444c4, 0xc4c4ff, 0x7a5a1e, 0xffffff, 0xa32638,
    ],
    hues: [0x8fd3fa, 0x1478c8, 0xe69f00, 0xf0e442, 0x009e73, 0xcc79a7, 0xd55e00, 0xb0b0b0],
    ..DARK
};

const DARK_16: Scheme = Scheme {
    page: 0,
    panel: 0,
    board: 0,
    slot: 8,
    well: 0,
    chequer: 0,
    line: 8,
    text: 15,
    dim: 7,
    accent: 11,
    good: 10,
    warning: 11,
    bad: 9,
    steps: &[7, 4, 6, 2, 3, 1, 5, 14, 10, 9, 11, 13, 12, 15],
    hues: [14, 12, 3, 11, 10, 13, 9, 7],
};

const LIGHT_16: Scheme = Scheme {
    page: 15,
    panel: 7,
    board: 8,
    slot: 7,
    well: 15,
    chequer: 15,
    line: 8,
    text: 0,
    dim: 0,
    accent: 4,
    good: 4,
    warning: 5,
    bad: 1,
    steps: &[15, 14, 6, 2, 3, 1, 5, 4, 10, 9, 11, 13, 12, 0],
    hues: [6, 4, 9, 3, 2, 5, 1, 8],
};

const COLOUR_BLIND_16: Scheme =
    Scheme { good: 14, steps: &[7, 4, 6, 1, 3, 5, 14, 12, 10, 9, 11, 13, 15], ..DARK_16 };

/// Eight backgrounds leave no choice of theme: seven pieces need all but black.
const CONSOLE: Scheme = Scheme {
    line: 7,
    accent: 14,
    steps: &[7, 4, 6, 2, 3, 1, 5, 7, 4, 6, 2, 3, 1, 5],
    hues: [6, 4, 3, 7, 2, 5, 1, 0],
    ..DARK_16
};
