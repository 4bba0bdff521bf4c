//! All games as one collection: those on the shelf, and in their place those in journals.

use tilereel_engine::projection::{Row, Summary, Tables};
use tilereel_engine::{Id, Log};

use crate::card::Card;
use crate::entry::dated;
use crate::error::{Error, Result};
use crate::home::now;
use crate::lease::Lease;
use crate::shelf::Packed;

/// The place of a game in a journal: after all others.
pub(crate) const UNSHELVED: u64 = u64::MAX;

/// A game's summary, which can be taken out of the lease and is small until it is asked for.
#[derive(Clone, Debug)]
pub(crate) enum Listed {
    Shelved(Packed),
    Journaled(Box<Row>),
}

impl Listed {
    pub(crate) fn row(&self) -> Result<Row> {
        match self {
            Self::Shelved(packed) => packed.row(),
            Self::Journaled(row) => Ok(Row::clone(row)),
        }
    }
}

impl Lease<'_> {
    pub(crate) fn log(&mut self, id: Id) -> Result<Log> {
        if let Some(log) = self.journal_of(id) {
            return Ok(log.clone());
        }
        let card = self.shelf.catalogue()?.find(id).ok_or_else(|| Error::unknown(id.as_str()))?;
        Ok(self.shelf.log(card.place)?.0)
    }

    pub(crate) fn games(&mut self) -> Result<u64> {
        Ok(self.cards(|_| true)?.len() as u64)
    }

    pub(crate) fn tables(&mut self) -> Result<Tables> {
        let journaled = self.journaled()?;
        self.shelf.tables(&journaled)
    }

    /// The `wanted` cards, by place.
    pub(crate) fn cards(&mut self, wanted: impl Fn(&Card) -> bool) -> Result<Vec<Card>> {
        let journaled: Vec<Card> = self.journaled()?.into_iter().map(|(card, _)| card).collect();
        let current = |card: &&Card| journaled.iter().all(|it| it.replaces != Some(card.place));
        let catalogue = self.shelf.catalogue()?;
        let cards = catalogue.cards.iter().filter(current).chain(&journaled);
        Ok(cards.filter(|card| wanted(card)).copied().collect())
    }

    /// The summaries of `cards`, in the same order.
    pub(crate) fn list(&mut self, cards: &[Card]) -> Result<Vec<Listed>> {
        let journaled = self.journaled()?;
        let shelved: Vec<Card> = cards.iter().filter(|it| it.place != UNSHELVED).copied().collect();
        let mut shelved = self.shelf.summaries(&shelved)?.into_iter();
        let listed = cards.iter().filter_map(|card| match card.place {
            UNSHELVED => {
                let (_, row) = journaled.iter().find(|(other, _)| other.id() == card.id())?;
                Some(Listed::Journaled(Box::new(row.clone())))
            }
            _ => shelved.next().map(Listed::Shelved),
        });
        Ok(listed.collect())
    }

    fn journaled(&mut self) -> Result<Vec<(Card, Row)>> {
        let mut journaled = Vec::new();
        for log in &self.journals {
            if let (Some(id), Ok(summary)) = (log.header().id, Summary::of(log)) {
                let summary = dated(summary, now());
                let mut card = Card::new(id, UNSHELVED, &summary);
                card.replaces = self.shelf.catalogue()?.find(id).map(|earlier| earlier.place);
                journaled.push((card, Row::new(UNSHELVED, summary)));
            }
        }
        Ok(journaled)
    }
}
