//! The audit of one game, as JSON, as a line and as a report for a leaderboard's moderator.

use serde::Serialize;
use serde_json::{Map, Value, json};
use tilereel_app::{reports, words};
use tilereel_audit::{Audit, NOT_PROVEN, audit};
use tilereel_engine::projection::Summary;
use tilereel_engine::{Game, Invalid, Log, Parent, Verdict, verify};

use crate::output::{game_fields, object};
use crate::sources::Loaded;

pub(crate) struct Judgement {
    source: String,
    pub(crate) verdict: Verdict,
    reason: Option<String>,
    /// The place of the impossible move.
    at: Option<usize>,
    /// The game at its end, or where it went wrong.
    game: Option<Game>,
    claims: Vec<Claim>,
    /// Only if every move is possible.
    summary: Option<Summary>,
    audit: Option<Audit>,
    parent: Option<Parent>,
    file: Option<(&'static str, Vec<String>)>,
}

#[derive(Serialize)]
struct Claim {
    name: String,
    claimed: Value,
    replayed: Option<Value>,
}

impl Judgement {
    pub(crate) fn invalid(source: &str, reason: impl ToString) -> Self {
        Self { reason: Some(reason.to_string()), ..Self::new(source, Verdict::Invalid) }
    }

    /// The verdict on a log that is no longer at hand.
    pub(crate) fn of_replay(
        source: &str,
        replayed: Result<(Summary, Game, Verdict), Invalid>,
    ) -> Self {
        match replayed {
            Ok((summary, game, verdict)) => {
                Self { summary: Some(summary), game: Some(game), ..Self::new(source, verdict) }
            }
            Err(invalid) => {
                let judgement = Self::invalid(source, &invalid);
                match invalid {
                    Invalid::Move { at, game, .. } => {
                        Self { at: Some(at), game: Some(game), ..judgement }
                    }
                    Invalid::Claim { game, .. } => Self { game: Some(game), ..judgement },
                    _ => judgement,
                }
            }
        }
    }

    /// Replays and audits a log, of which somebody may also claim a `score`.
    pub(crate) fn of(source: &str, loaded: Loaded, score: Option<u64>) -> Self {
        let log = &loaded.log;
        let replayed = verify(log)
            .map(|game| (Summary::of_replayed(log, &game), game, Verdict::of_valid(log)));
        let mut judgement = Self::of_replay(source, replayed);
        judgement.parent = log.header().parent;
        if judgement.at.is_none() {
            judgement.check_claims(log, score);
        }
        if let Some(summary) = &mut judgement.summary {
            summary.id = summary.id.filter(|_| loaded.is_stored());
            judgement.audit = Some(audit(log));
        }
        Self { file: loaded.file, ..judgement }
    }

    fn new(source: &str, verdict: Verdict) -> Self {
        Self {
            source: source.into(),
            verdict,
            reason: None,
            at: None,
            game: None,
            claims: Vec::new(),
            summary: None,
            audit: None,
            parent: None,
            file: None,
        }
    }

    fn check_claims(&mut self, log: &Log, score: Option<u64>) {
        let Some(game) = &self.game else { return };
        let results = game.results(log.header().game);
        for (name, claimed) in log.claim().iter().flat_map(|claim| &claim.results) {
            // A claim that held may be about an earlier move than the last.
            let replayed = if self.summary.is_some() { Some(claimed) } else { results.get(name) };
            self.claims.push(Claim {
                name: name.clone(),
                claimed: claimed.clone(),
                replayed: replayed.cloned(),
            });
        }
        let Some(claimed) = score else { return };
        let replayed = game.outcome().score;
        self.claims.push(Claim {
            name: "score".into(),
            claimed: claimed.into(),
            replayed: Some(replayed.into()),
        });
        if claimed != replayed && self.reason.is_none() {
            self.verdict = Verdict::Invalid;
            self.reason =
                Some(format!("the claimed score is {claimed}, but the replay gives {replayed}"));
        }
    }

    pub(crate) fn json(&self) -> Map<String, Value> {
        let mut fields = self.summary.as_ref().map(game_fields).unwrap_or_default();
        fields.extend(
            self.game.as_ref().map(Game::position).map(|(name, position)| (name.into(), position)),
        );
        fields.extend(object(json!(self.audit)));
        fields.extend(object(json!({
            "verdict": self.verdict,
            "source": self.source,
            "reason": self.reason,
            "at": self.at,
            "claims": self.claims,
            "parent": self.parent,
            "format": self.file.as_ref().map(|(format, _)| format),
            "remarks": self.file.as_ref().map(|(_, remarks)| remarks),
            "not_proven": self.audit.as_ref().map(|_| NOT_PROVEN),
        })));
        fields
    }

    pub(crate) fn line(&self) -> String {
        let detail = self
            .reason
            .clone()
            .or(self.summary.as_ref().map(reports::in_brief))
            .unwrap_or_default();
        let warnings = self.audit.iter().flat_map(|audit| &audit.warnings);
        let warnings: String = warnings.map(|warning| format!(" Warning: {warning}")).collect();
        format!("{:8}  {}: {detail}{warnings}", self.verdict, self.source)
    }

    /// The whole report, a line at a time.
    pub(crate) fn report(&self) -> Vec<String> {
        let meaning = self.reason.as_deref().unwrap_or(match self.verdict {
            Verdict::Legal => {
                "every move is possible, but the tiles are listed, so their fairness is not proven"
            }
            _ => "every move is possible, and every tile follows from the seed",
        });
        let mut rows = vec![("Verdict", format!("{}: {meaning}", self.verdict))];
        let format =
            self.file.as_ref().map(|(format, _)| format!(" ({format})")).unwrap_or_default();
        rows.push(("Source", format!("{}{format}", self.source)));
        rows.extend(self.summary.iter().flat_map(game_rows));
        rows.extend(
            self.parent
                .map(|parent| ("Forked", format!("from {} after move {}", parent.id, parent.at))),
        );
        rows.extend(self.claims.iter().map(|claim| ("Claim", claim.line())));
        rows.extend(self.audit.iter().flat_map(audit_rows));
        rows.extend(
            self.file
                .iter()
                .flat_map(|(_, remarks)| remarks)
                .map(|remark| ("Remark", remark.clone())),
        );
        if let Some(game) = &self.game {
            let label = if self.at.is_some() { "Before it" } else { "Position" };
            let labels = [label].into_iter().chain(std::iter::repeat(""));
            rows.extend(labels.zip(picture(&game.position().1)));
        }
        let mut lines: Vec<String> =
            rows.into_iter().map(|(label, text)| format!("{label:11}{text}")).collect();
        if self.verdict != Verdict::Invalid {
            lines.extend([String::new(), NOT_PROVEN.into()]);
        }
        lines
    }
}

impl Claim {
    fn line(&self) -> String {
        let replayed = self.replayed.as_ref().map_or("no such result".into(), Value::to_string);
        let verdict =
            if self.replayed.as_ref() == Some(&self.claimed) { "matches" } else { "DIFFERS" };
        format!(
            "{:.40}: claimed {:.400}, replayed {replayed}: {verdict}",
            self.name,
            self.claimed.to_string()
        )
    }
}

fn game_rows(game: &Summary) -> Vec<(&'static str, String)> {
    let outcome = &game.outcome;
    let mut rows = vec![
        ("Game", format!("{}, {}", game.rule_set(), reports::state(game))),
        ("Player", game.player.clone()),
        ("Score", outcome.score.to_string()),
        ("Moves", outcome.moves.to_string()),
    ];
    rows.extend(
        game.game
            .figures()
            .iter()
            .zip(&outcome.figures)
            .map(|(figure, value)| (figure.label, value.to_string())),
    );
    rows.push(("Time", words::race_time(outcome.ms)));
    rows.extend(reports::visible_seed(game).map(|seed| ("Seed", seed.to_owned())));
    rows.push((
        "Marks",
        if game.marks.is_empty() { "none".into() } else { game.marks.to_string() },
    ));
    rows
}

fn audit_rows(audit: &Audit) -> Vec<(&'static str, String)> {
    let pace = audit.pace.as_ref().map_or("unknown: the log has too few times".into(), |pace| {
        format!(
            "typically {:.1} moves a second; fastest sustained {:.1}",
            pace.typical, pace.fastest
        )
    });
    let mut rows =
        vec![("Suspended", words::counted(audit.suspensions as u64, "time")), ("Pace", pace)];
    rows.extend(audit.luck.as_ref().map(|luck| ("Luck", luck.to_string())));
    rows.extend(audit.warnings.iter().map(|warning| ("Warning", warning.clone())));
    rows
}

/// The rows of a position, which are either texts or lists of numbers.
fn picture(position: &Value) -> Vec<String> {
    let rows = position.as_array().map_or(&[][..], Vec::as_slice);
    let cells = |row: &Value| -> Vec<String> {
        let cell = |value: &Value| if *value == 0 { ".".into() } else { value.to_string() };
        row.as_array().into_iter().flatten().map(cell).collect()
    };
    let width = rows.iter().flat_map(cells).map(|cell| cell.len()).max().unwrap_or(0);
    let line = |row: &Value| match row.as_str() {
        Some(text) => text.to_owned(),
        None => {
            cells(row).iter().map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(" ")
        }
    };
    rows.iter().map(line).collect()
}
