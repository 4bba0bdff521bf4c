//! Pictures as GIF frames, each holding only what changed since the one before.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::picture::Picture;
use crate::{Error, Result};

/// The index that lets the frame before show through.
const UNCHANGED: u8 = 0;

pub(crate) struct Frames<W: Write> {
    /// Moves into the encoder once the picture's size is known.
    out: Option<W>,
    encoder: Option<Encoder<W>>,
    shown: Vec<u8>,
    /// Held back, because pictures that are the same only lengthen its delay.
    latest: Option<Frame<'static>>,
    /// The time not written yet. Delays are in hundredths, so the remainder is carried over.
    owed_ms: u64,
}

impl<W: Write> Frames<W> {
    pub(crate) fn new(out: W) -> Self {
        Self { out: Some(out), encoder: None, shown: Vec::new(), latest: None, owed_ms: 0 }
    }

    pub(crate) fn push(&mut self, picture: &Picture, ms: u32) -> Result<()> {
        if let Some(out) = self.out.take() {
            let (width, height) = (picture.width, picture.pixels.len() / picture.width);
            let encoder = Encoder::new(out, width as u16, height as u16, &[]).map_err(to_io)?;
            self.encoder.insert(encoder).set_repeat(Repeat::Infinite).map_err(to_io)?;
            self.shown = vec![u8::MAX; picture.pixels.len()];
        }
        if let Some(frame) = difference(&self.shown, picture) {
            self.write_latest()?;
            self.latest = Some(frame);
            self.shown.copy_from_slice(&picture.pixels);
        }
        self.owed_ms += u64::from(ms);
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.write_latest()?;
        Ok(self.encoder.ok_or(Error::Empty)?.into_inner().map_err(to_io)?.flush()?)
    }

    fn write_latest(&mut self) -> io::Result<()> {
        let (Some(encoder), Some(mut frame)) = (&mut self.encoder, self.latest.take()) else {
            return Ok(());
        };
        frame.delay = (self.owed_ms / 10).try_into().unwrap_or(u16::MAX);
        self.owed_ms %= 10;
        encoder.write_frame(&frame).map_err(to_io)
    }
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}

/// The smallest frame that turns `old` into `picture`, if they differ.
fn difference(old: &[u8], picture: &Picture) -> Option<Frame<'static>> {
    let (new, width) = (&picture.pixels, picture.width);
    let rows = || old.chunks(width).zip(new.chunks(width));
    let top = rows().position(|(old, new)| old != new)?;
    let height = rows().rposition(|(old, new)| old != new)? + 1 - top;
    let rows = || rows().skip(top).take(height);
    let (mut left, mut right) = (width, 0);
    for (old, new) in rows() {
        while old[..left] != new[..left] {
            left -= 1;
        }
        while old[right..] != new[right..] {
            right += 1;
        }
    }

    // A table of only the colours that the frame uses makes its codes shorter.
    let (mut table, mut indices) = (vec![[0; 3]], [UNCHANGED; 256]);
    let mut pixels = vec![UNCHANGED; (right - left) * height];
    for ((old, new), row) in rows().zip(pixels.chunks_mut(right - left)) {
        let pairs = old[left..right].iter().zip(&new[left..right]);
        for ((_, &colour), pixel) in pairs.zip(row).filter(|((old, new), _)| old != new) {
            let index = &mut indices[usize::from(colour)];
            if *index == UNCHANGED {
                *index = table.len() as u8;
                table.push(picture.colours[usize::from(colour)].0);
            }
            *pixel = *index;
        }
    }
    Some(Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left) as u16,
        height: height as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(table.concat()),
        buffer: pixels.into(),
        ..Frame::default()
    })
}
