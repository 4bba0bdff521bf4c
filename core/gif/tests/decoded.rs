//! GIFs, decoded again as a viewer would.

use std::ops::RangeInclusive;

use tilereel_draw::{Capabilities, Charset, Depth, Palette, Rgb};
use tilereel_gif::{Encoder, Error, likely_size};
use tilereel_plugin::{
    Cell, Field, Grid, Hue, Ink, Inset, Motion, Progress, Role, Shape, Side, Slide, Theme, View,
};

struct Shown {
    /// The whole picture after this frame.
    pixels: Vec<[u8; 3]>,
    /// The width and height of the frame itself.
    size: (u16, u16),
    ms: u32,
}

fn watch(views: &[(View, u32)]) -> Vec<Shown> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes);
    views.iter().for_each(|(view, ms)| encoder.frame(view, *ms).unwrap());
    encoder.finish().unwrap();

    let mut decoder = gif::Decoder::new(bytes.as_slice()).unwrap();
    let width = usize::from(decoder.width());
    let mut pixels = vec![[0; 3]; width * usize::from(decoder.height())];
    let mut shown = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let (colours, _) = frame.palette.as_ref().unwrap().as_chunks();
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            let under = &mut pixels[y * width + usize::from(frame.left)..];
            let opaque =
                under.iter_mut().zip(row).filter(|pair| Some(*pair.1) != frame.transparent);
            opaque.for_each(|(pixel, index)| *pixel = colours[usize::from(*index)]);
        }
        let (size, ms) = ((frame.width, frame.height), 10 * u32::from(frame.delay));
        shown.push(Shown { pixels: pixels.clone(), size, ms });
    }
    shown
}

fn delays(views: &[(View, u32)]) -> Vec<u32> {
    watch(views).iter().map(|shown| shown.ms).collect()
}

fn tile(column: u8) -> Cell {
    Cell::new((0, column), Ink::Step(11), Role::Plain).with_text("2048")
}

/// A board whose one tile has just slid from the first column to `column`.
fn slid_to(column: u8) -> View {
    let mut motion = Motion::new(column.into());
    motion.slides.push(Slide::new(tile(0), (0, column)));
    let mut grid = Grid::new(4, 4, Shape::Tiles);
    (grid.cells, grid.motion) = (vec![tile(column)], Some(motion));
    let mut view = View::new("2048");
    (view.grid, view.fields) = (Some(grid), vec![Field::new("Score", 0)]);
    view
}

#[test]
fn frames_hold_only_what_changed_and_add_up_to_the_view() {
    let shown = watch(&[(slid_to(0), 100), (slid_to(3), 200)]);
    assert!(shown[0].pixels != shown[3].pixels);
    assert!(shown[3].pixels == watch(&[(slid_to(3), 100)])[0].pixels);
    assert!(
        shown[1..].iter().all(|frame| frame.size.1 < shown[0].size.1 / 5),
        "one row of tiles changes"
    );
}

#[test]
fn a_tile_has_the_terminals_colour_and_its_number_in_the_middle() {
    let [shown] = &watch(&[(slid_to(0), 20)])[..] else { panic!("not one frame") };
    let terminal = Capabilities { depth: Depth::True, charset: Charset::Unicode };
    let swatch = Palette::new(Theme::Dark, terminal).swatch(Ink::Step(11));
    let [face, text] = [swatch.face, swatch.text].map(|colour| {
        let places =
            (0..).zip(&shown.pixels).filter(|(_, pixel)| Rgb::of(colour) == Some(Rgb(**pixel)));
        let columns = places.map(|(index, _): (u32, _)| index % u32::from(shown.size.0));
        columns.clone().min().unwrap() + columns.max().unwrap()
    });
    assert!(face.abs_diff(text) <= 2, "{face} {text}");
}

#[test]
fn the_likely_size_is_near_the_true_one() {
    let show = |steps: RangeInclusive<u64>, encoder: &mut Encoder<&mut Vec<u8>>| {
        steps
            .into_iter()
            .try_for_each(|step| encoder.frame(&slid_to((step * step % 7 % 4) as u8), 50))
    };
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes).with_steps(500);
    show(0..=500, &mut encoder).and_then(|()| encoder.finish()).unwrap();
    let (likely, real) = (likely_size(500, show).unwrap(), bytes.len() as u64);
    assert!(likely.abs_diff(real) < real / 10, "{likely} {real}");
}

#[test]
fn slides_take_their_time_from_the_view_and_only_in_a_short_gif() {
    assert_eq!(delays(&[(slid_to(0), 100), (slid_to(3), 200)]), [100, 30, 30, 140]);
    assert_eq!(delays(&[(slid_to(0), 100), (slid_to(3), 20)]), [100, 20]);
    let mut first_of_many = slid_to(0);
    first_of_many.progress = Some(Progress::new(0, 1000, ""));
    assert_eq!(delays(&[(first_of_many, 100), (slid_to(3), 200)]), [100, 200]);
}

#[test]
fn a_repeated_view_is_one_frame_and_rounding_loses_no_time() {
    let views = [(slid_to(1), 20), (slid_to(1), 205), (slid_to(2), 25)];
    assert_eq!(delays(&views), [220, 30]);
}

#[test]
fn cleared_rows_light_up_first() {
    let mut view = View::new("blocks");
    view.grid = Some(Grid::new(21, 10, Shape::Blocks));
    let mut cleared = view.clone();
    let grid = cleared.grid.as_mut().unwrap();
    grid.cells.push(Cell::new((20, 0), Ink::Hue(Hue::Red), Role::Plain));
    grid.motion.insert(Motion::new(1)).cleared = vec![20];
    assert_eq!(delays(&[(view, 100), (cleared, 300)]), [100, 80, 220]);
}

#[test]
fn views_that_do_not_fit_the_first_are_cut_to_its_size() {
    let mut odd = View::new("long ".repeat(500));
    let mut grid = Grid::new(30, 0, Shape::Blocks);
    grid.cells = vec![Cell::new((255, 255), Ink::Step(0), Role::Ghost), tile(200)];
    grid.cover = Some("Paused".into());
    odd.insets = vec![Inset::new("Hold", Side::Left, grid.clone())];
    (odd.grid, odd.progress) = (Some(grid), Some(Progress::new(9, 0, "")));
    let shown = watch(&[(View::new(""), 20), (odd.clone(), 20), (slid_to(0), 20)]);
    assert_eq!(shown.len(), 3);
    assert_eq!(watch(&[(odd, 0)])[0].ms, 20);
}

#[test]
fn an_empty_gif_and_a_full_disk_are_errors() {
    assert!(matches!(Encoder::new(Vec::new()).finish(), Err(Error::Empty)));
    let mut room = [0; 1000];
    let mut encoder = Encoder::new(room.as_mut_slice());
    assert!(matches!(
        encoder.frame(&slid_to(0), 20).and_then(|()| encoder.finish()),
        Err(Error::Io(_))
    ));
}
