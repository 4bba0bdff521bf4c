//! A finished game in other forms: its log, its frames for the page's player, and its picture.

use axum::body::Bytes;
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use tilereel_engine::Log;
use tilereel_protocol::{Code, Listing};
use tilereel_web::Recorder;

use super::session::Session;
use crate::error::{Error, Result};
use crate::http::extract::GameId;

pub(super) const RECORDING: &str = "application/gzip";
/// They never change, but their player may delete them.
const KEEP: &str = "public, max-age=3600";
/// A longer game is replayed over a socket, which costs only what is watched of it.
const MOST_RECORDED_MOVES: usize = 10_000;
const MOST_RECORDED_MS: u64 = 20 * 60 * 1000;

pub(super) async fn log(session: Session, GameId(id): GameId) -> Result<impl IntoResponse> {
    let name = format!("attachment; filename=\"{id}.json\"");
    let headers = [(CONTENT_TYPE, "application/json".into()), (CONTENT_DISPOSITION, name)];
    Ok((headers, session.site.referee.log(id).await? + "\n"))
}

pub(super) fn has_recording(game: &Listing) -> bool {
    let has_few_frames = !game.game.real_time() || game.ms <= MOST_RECORDED_MS;
    game.over && game.at <= MOST_RECORDED_MOVES && has_few_frames
}

pub(super) async fn recording(session: Session, GameId(id): GameId) -> Result<impl IntoResponse> {
    let game = session.site.referee.listing(id).await?;
    if game.over && !has_recording(&game) {
        return Err(Error::refused(Code::TooLarge, "this game is too long to be sent at once"));
    }
    let recording = session.site.recordings.of(id, session.address).await?;
    Ok(([(CONTENT_TYPE, RECORDING), (CACHE_CONTROL, KEEP)], recording))
}

pub(super) async fn picture(session: Session, GameId(id): GameId) -> Result<impl IntoResponse> {
    let picture = session.site.pictures.of(id, session.address).await?;
    Ok(([(CONTENT_TYPE, "image/gif"), (CACHE_CONTROL, KEEP)], picture))
}

pub(super) fn record(log: Log) -> Result<Bytes> {
    let (mut recorder, moves) = (Recorder::default(), 0..=log.len());
    tilereel_app::changes(log, moves, |view, at_ms| recorder.frame(view, at_ms))
        .map_err(anyhow::Error::from_boxed)?;
    Ok(recorder.finish().into())
}

/// The last position, as a GIF of one frame.
pub(super) fn draw(log: Log) -> Result<Bytes> {
    let (mut bytes, end) = (Vec::new(), log.len());
    let mut encoder = tilereel_gif::Encoder::new(&mut bytes);
    tilereel_app::frames(log, end..=end, 1.0, |view, ms| Ok(encoder.frame(view, ms)?))
        .map_err(anyhow::Error::from_boxed)?;
    encoder.finish().map_err(anyhow::Error::from)?;
    Ok(bytes.into())
}
