//! What goes into one side of the ABI comes out of the other.

use std::cell::RefCell;
use std::ffi::CStr;
use std::path::Path;
use std::time::Duration;

use tilereel_host::{Instance, Registry, Source};
use tilereel_plugin::*;

thread_local! {
    #[allow(clippy::missing_const_for_thread_local, reason = "misfires on windows-gnu")]
    static TO_SEND: RefCell<Option<Input>> = const { RefCell::new(None) };
    static SEEN: RefCell<(View, Option<Duration>)> = RefCell::default();
}

struct Mirror;

impl Frontend for Mirror {
    const NAME: &CStr = c"mirror";
    const DESCRIPTION: &CStr = c"Two\nlines\x07";
    const REAL_TIME: bool = true;

    fn open() -> Result<Self, Error> {
        Ok(Self)
    }

    fn present(&mut self, view: &View) -> Result<(), Error> {
        SEEN.with_borrow_mut(|seen| seen.0 = view.clone());
        if view.title == "fail" { Err("no ink".into()) } else { Ok(()) }
    }

    fn poll(&mut self, timeout: Option<Duration>) -> Result<Option<Input>, Error> {
        SEEN.with_borrow_mut(|seen| seen.1 = timeout);
        Ok(TO_SEND.take())
    }
}

export_frontend!(Mirror, mirror_entry);

fn registry() -> Registry {
    Registry::new(Path::new("absent"), &[mirror_entry])
}

fn mirror() -> Instance {
    registry().load("mirror").unwrap().open().unwrap()
}

fn send(input: Input) -> Option<Input> {
    TO_SEND.set(Some(input));
    mirror().poll(None).unwrap()
}

#[test]
fn every_input_crosses() {
    use Key::*;
    let named =
        [Up, Down, Left, Right, Enter, Escape, Backspace, Tab, Delete, Home, End, PageUp, PageDown];
    let keys = named.into_iter().chain([Shift]).chain([' ', 'W', '玩', char::MAX].map(Char));
    let strokes =
        |key| [Stroke::Press, Stroke::Repeat, Stroke::Release].map(|how| Input::Key(key, how));
    let others = [
        Input::Line("Zoë".into()),
        Input::Line(String::new()),
        Input::Resize { columns: 300, rows: 2, fits: true },
        Input::Resize { columns: 0, rows: 0, fits: false },
        Input::FocusLost,
        Input::ReleasesReported,
        Input::Piped,
        Input::Ended,
        Input::Closed,
    ];
    for input in keys.flat_map(strokes).chain(others) {
        assert_eq!(send(input.clone()), Some(input));
    }
}

#[test]
fn text_from_a_frontend_is_made_printable() {
    assert_eq!(send(Input::Line("a\x1b[2J".into())), Some(Input::Line("a?[2J".into())));
    assert_eq!(send(Input::Key(Key::Char('\x1b'), Stroke::Press)), None);
    let listing = registry().list().pop().unwrap();
    assert_eq!((&*listing.description, listing.source), ("Two lines?", Source::BuiltIn));
}

#[test]
fn views_cross_and_timeouts_are_never_shortened() {
    let mut view = View::new("玩家一");
    let mut grid = Grid::new(2, 2, Shape::Blocks);
    grid.cells.push(Cell::new((1, 0), Ink::Hue(Hue::Cyan), Role::Ghost));
    grid.arrow = Some((-1, 1));
    view.grid = Some(grid);
    let mut mirror = mirror();
    mirror.present(&view).unwrap();
    for (micros, ms) in
        [(None, None), (Some(0), Some(0)), (Some(1), Some(1)), (Some(2000), Some(2))]
    {
        assert_eq!(mirror.poll(micros.map(Duration::from_micros)).unwrap(), None);
        SEEN.with_borrow(|seen| assert_eq!(*seen, (view.clone(), ms.map(Duration::from_millis))));
    }
}

#[test]
fn a_failure_is_reported_and_closes_the_frontend() {
    let mut mirror = mirror();
    let message = mirror.present(&View::new("fail")).unwrap_err().to_string();
    assert_eq!(message, "the frontend \"mirror\" failed: no ink. Choose another with --frontend");
    assert!(mirror.poll(None).is_err());
}

#[test]
fn safe_code_cannot_make_the_host_follow_a_wild_pointer() {
    extern "C" fn open_nothing(_: *mut *mut std::ffi::c_void) -> i32 {
        abi::OK
    }
    extern "C" fn tampered() -> &'static abi::Table {
        let mut table = abi::Table::of::<Mirror>();
        (table.name, table.description) = (std::ptr::dangling(), std::ptr::dangling());
        (table.size, table.capabilities) = (u32::MAX, abi::WANTS_VIEW);
        table.open = Some(open_nothing);
        Box::leak(Box::new(table))
    }
    let plugin = Registry::new(Path::new("absent"), &[tampered]).load("mirror").unwrap();
    assert!(!plugin.real_time());
    plugin.open().unwrap().present(&View::new("Whole")).unwrap();
    SEEN.with_borrow(|seen| assert_eq!(seen.0.title, "Whole"));
}

/// As a frontend meets the host of a later release, and one whose structs lack our last fields.
#[test]
#[allow(unsafe_code, reason = "this stands in for another host")]
fn a_frontend_keeps_within_the_size_of_the_hosts_structs() {
    const WORDS: usize = size_of::<abi::RawInput>() / 4;
    #[repr(C, align(8))]
    struct Memory([u32; WORDS + 4]);

    let (table, mut handle) = (mirror_entry(), std::ptr::null_mut());
    // SAFETY: the calls come in the ABI's order, and each struct has the size that it states.
    unsafe {
        assert_eq!(table.open.unwrap()(&mut handle), abi::OK);
        for words in [6, WORDS, WORDS + 2] {
            let mut input = Memory([u32::MAX; _]);
            input.0[0] = words as u32 * 4;
            TO_SEND.set(Some(Input::Line("left".into())));
            assert_eq!(table.poll.unwrap()(handle, 0, (&raw mut input).cast()), abi::OK);
            assert_eq!(input.0[..2], [words as u32 * 4, abi::INPUT_LINE]);
            assert!(input.0[words.min(WORDS)..].iter().all(|&word| word == u32::MAX));
        }
        let mut frame_without_a_view = Memory([u32::MAX; _]);
        frame_without_a_view.0[0] = 4;
        let frame = (&raw const frame_without_a_view).cast();
        assert_eq!(table.present.unwrap()(handle, frame), abi::FAILED);
        table.close.unwrap()(handle);
    }
}
