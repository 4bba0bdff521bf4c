//! A judgement in words, for the moderator of a leaderboard.

use serde_json::Value;
use tilereel_app::{reports, words};
use tilereel_audit::Audit;
use tilereel_engine::Verdict;
use tilereel_engine::projection::Summary;

use super::{Claim, Judgement, Signed};

impl Judgement {
    pub(crate) fn line(&self) -> String {
        let detail = self
            .reason
            .clone()
            .or(self.summary.as_ref().map(reports::in_brief))
            .unwrap_or_default();
        let warnings = self.warnings().iter();
        let warnings: String = warnings.map(|warning| format!(" Warning: {warning}")).collect();
        let receipt =
            self.receipt.as_ref().map(|it| format!(" {}", it.in_brief())).unwrap_or_default();
        format!("{:8}  {}: {detail}{receipt}{warnings}", self.verdict, self.source)
    }

    /// The whole report, a line at a time.
    pub(crate) fn report(&self) -> Vec<String> {
        let meaning = self.reason.as_deref().unwrap_or(match self.verdict {
            Verdict::Legal => {
                "every move is possible, but tiles are given rather than derived, so their fairness is not proven"
            }
            _ => "every move is possible, and every tile follows from the seed",
        });
        let mut rows = vec![("Verdict", format!("{}: {meaning}", self.verdict))];
        let format =
            self.file.as_ref().map(|(format, _)| format!(" ({format})")).unwrap_or_default();
        rows.push(("Source", format!("{}{format}", self.source)));
        rows.extend(self.receipt.iter().flat_map(Signed::rows));
        rows.extend(self.summary.iter().flat_map(game_rows));
        rows.extend(
            self.parent
                .map(|parent| ("Forked", format!("from {} after move {}", parent.id, parent.at))),
        );
        rows.extend(self.unproven_score.map(|score| {
            ("Start", format!("a given position with {score} points, which nothing proves"))
        }));
        rows.extend(self.claims.iter().map(|claim| ("Claim", claim.line())));
        rows.extend(self.audit.iter().flat_map(audit_rows));
        rows.extend(self.agreement.map(|agreement| ("Agreement", agreement.to_string())));
        rows.extend(self.warnings().iter().map(|warning| ("Warning", warning.clone())));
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
            lines.extend([String::new(), self.not_proven().into()]);
        }
        lines
    }
}

impl Claim {
    fn line(&self) -> String {
        let replayed = self.replayed.as_ref().map_or("no such result".into(), Value::to_string);
        let verdict =
            if self.replayed.as_ref() == Some(&self.claimed) { "matches" } else { "DIFFERS" };
        let when = self.after.map(|after| format!(" after move {after}")).unwrap_or_default();
        format!(
            "{:.40}{when}: claimed {:.400}, replayed {replayed}: {verdict}",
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
    let splits =
        game.splits.iter().map(|it| format!("{} at {}", it.reached, words::race_time(it.ms)));
    let splits: Vec<String> = splits.collect();
    let labels = ["Splits"].into_iter().chain(std::iter::repeat(""));
    rows.extend(labels.zip(splits.chunks(3).map(|line| line.join(", "))));
    rows.extend(reports::visible_seed(game).map(|seed| ("Seed", seed.to_owned())));
    rows.push((
        "Notes",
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
