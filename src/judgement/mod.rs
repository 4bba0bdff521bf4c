//! The verdict on one game, with its audit.

mod receipt;
mod report;
mod shortlist;

use serde::Serialize;
use serde_json::{Map, Value, json};
use tilereel_audit::{Audit, NOT_PROVEN, audit};
use tilereel_coach::Agreement;
use tilereel_engine::projection::Summary;
use tilereel_engine::{Game, Invalid, Log, Parent, Verdict, verify};

use crate::output::{game_fields, object, splits_field};
use crate::sources::Loaded;
use receipt::Signed;
pub(crate) use receipt::Trust;
pub(crate) use shortlist::Shortlist;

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
    agreement: Option<Agreement>,
    receipt: Option<Signed>,
    parent: Option<Parent>,
    /// The score of a given starting position.
    unproven_score: Option<u32>,
    file: Option<(&'static str, Vec<String>)>,
}

#[derive(Serialize)]
struct Claim {
    name: String,
    claimed: Value,
    replayed: Option<Value>,
    /// How many moves it is about, if the game went on after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<usize>,
}

impl Judgement {
    pub(crate) fn invalid(source: &str, reason: impl ToString) -> Self {
        Self { reason: Some(reason.to_string()), ..Self::new(source, Verdict::Invalid) }
    }

    /// The verdict on a log that is no longer at hand. Its summary says whether it is refereed.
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
    pub(crate) fn of(
        source: &str,
        loaded: Loaded,
        score: Option<u64>,
        trust: &Trust,
        shortlist: &mut Shortlist,
    ) -> Self {
        let log = &loaded.log;
        let replayed = verify(log)
            .map(|game| (Summary::of_replayed(log, &game), game, Verdict::of_valid(log)));
        let mut judgement = Self::of_replay(source, replayed);
        judgement.parent = log.header().parent;
        judgement.unproven_score = log.header().start.as_ref().map(|start| start.score);
        if judgement.at.is_none() {
            judgement.check_claims(log, score);
        }
        if let Some(summary) = &mut judgement.summary {
            summary.id = summary.id.filter(|_| loaded.is_stored());
            judgement.audit = Some(audit(log));
            if shortlist.admits(summary) {
                judgement.compare_with_the_coach(log);
            }
        }
        match tilereel_receipt::check(log) {
            Ok(receipt) => judgement.receipt = receipt.map(|receipt| Signed::new(receipt, trust)),
            Err(misfit) => {
                judgement.verdict = Verdict::Invalid;
                judgement.reason.get_or_insert_with(|| misfit.to_string());
            }
        }
        Self { file: loaded.file, ..judgement }
    }

    /// Measures how closely its `log` follows the coach's players, and warns if that is too close.
    pub(crate) fn compare_with_the_coach(&mut self, log: &Log) {
        self.agreement = Agreement::of(log);
        let warning = self.agreement.as_ref().and_then(Agreement::warning);
        match (&mut self.audit, &mut self.summary) {
            (Some(audit), _) => audit.warnings.extend(warning),
            (None, Some(summary)) => summary.warnings.extend(warning),
            (None, None) => {}
        }
    }

    /// Whether it is valid, and has a receipt from a trusted key.
    pub(crate) fn is_refereed(&self) -> bool {
        let is_trusted = self.receipt.as_ref().is_some_and(|receipt| receipt.trusted)
            || self.summary.as_ref().is_some_and(|summary| summary.refereed);
        self.verdict != Verdict::Invalid && is_trusted
    }

    pub(crate) fn warnings(&self) -> &[String] {
        match (&self.audit, &self.summary) {
            (Some(audit), _) => &audit.warnings,
            (None, Some(summary)) => &summary.warnings,
            (None, None) => &[],
        }
    }

    fn not_proven(&self) -> &'static str {
        if self.is_refereed() { receipt::NOT_PROVEN } else { NOT_PROVEN }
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
            agreement: None,
            receipt: None,
            parent: None,
            unproven_score: None,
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
                after: log.claim().map(|claim| claim.after).filter(|&after| after < log.len()),
            });
        }
        let Some(claimed) = score else { return };
        let replayed = game.outcome().score;
        self.claims.push(Claim {
            name: "score".into(),
            claimed: claimed.into(),
            replayed: Some(replayed.into()),
            after: None,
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
        fields.extend(self.summary.as_ref().and_then(splits_field));
        fields.extend(object(json!(self.audit)));
        fields.extend(object(json!({
            "verdict": self.verdict,
            "refereed": self.is_refereed(),
            "receipt": self.receipt,
            "agreement": self.agreement,
            "source": self.source,
            "reason": self.reason,
            "at": self.at,
            "claims": self.claims,
            "parent": self.parent,
            "unproven_score": self.unproven_score,
            "format": self.file.as_ref().map(|(format, _)| format),
            "remarks": self.file.as_ref().map(|(_, remarks)| remarks),
            "not_proven": self.audit.as_ref().map(|_| self.not_proven()),
        })));
        fields
    }
}
