//! The index: a few bytes a log, enough to find, order and filter games without their summaries.

use std::cell::OnceCell;
use std::collections::HashMap;

use tilereel_engine::projection::{Summary, player_key};
use tilereel_engine::{Id, Kind, Mark};

const SIZE: usize = 49;
const NO_PLACE: u64 = u64::MAX;

/// An ID's text, which is quicker to load than a checked [`Id`].
type Name = [u8; 10];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Card {
    /// That of its entry.
    pub(crate) place: u64,
    /// The place of the same game's earlier self.
    pub(crate) replaces: Option<u64>,
    pub(crate) played: u64,
    name: Name,
    /// Where its summary starts among those of its page.
    pub(crate) summary_at: u32,
    seed: u32,
    player: u32,
    game: u8,
    pub(crate) over: bool,
    pub(crate) bot: bool,
}

impl Card {
    pub(crate) fn new(id: Id, place: u64, summary: &Summary) -> Self {
        Self {
            place,
            replaces: None,
            played: summary.played.unwrap_or(0),
            name: name(id),
            summary_at: 0,
            seed: hash(summary.seed.as_deref().unwrap_or_default()),
            player: hash(&player_key(&summary.player)),
            game: number(summary.game),
            over: summary.outcome.over,
            bot: summary.marks.has(Mark::Bot),
        }
    }

    pub(crate) fn describes(&self, summary: &Summary) -> bool {
        let Self { replaces, summary_at, .. } = *self;
        let made = |id| Self { replaces, summary_at, ..Self::new(id, self.place, summary) };
        summary.id.map(made) == Some(*self)
    }

    pub(crate) fn id(&self) -> Id {
        str::from_utf8(&self.name).ok().and_then(Id::parse).expect("a card is made from an ID")
    }

    pub(crate) fn has_prefix(&self, prefix: &str) -> bool {
        self.name.starts_with(prefix.as_bytes())
    }

    /// Orders games from the earliest played.
    pub(crate) fn age(&self) -> (u64, u64, Name) {
        (self.played, self.place, self.name)
    }

    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        for number in [self.place, self.replaces.unwrap_or(NO_PLACE), self.played] {
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend(self.name);
        for number in [self.summary_at, self.seed, self.player] {
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend([self.game, self.over.into(), self.bot.into()]);
    }

    pub(crate) fn read_all(bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.as_chunks::<SIZE>().0.iter().map(|card| Self {
            place: u64::from_le_bytes(field(card, 0)),
            replaces: Some(u64::from_le_bytes(field(card, 8))).filter(|&place| place != NO_PLACE),
            played: u64::from_le_bytes(field(card, 16)),
            name: field(card, 24),
            summary_at: u32::from_le_bytes(field(card, 34)),
            seed: u32::from_le_bytes(field(card, 38)),
            player: u32::from_le_bytes(field(card, 42)),
            game: card[46],
            over: card[47] != 0,
            bot: card[48] != 0,
        })
    }
}

/// Passes every card of a game, seed and player, and by chance a few of another seed or player.
pub(crate) fn sieve(
    game: Option<Kind>,
    seed: Option<&str>,
    player: Option<&str>,
) -> impl Fn(&Card) -> bool + use<> {
    let (game, seed) = (game.map(number), seed.map(hash));
    let player = player.map(|player| hash(&player_key(player)));
    move |card| {
        game.is_none_or(|game| game == card.game)
            && seed.is_none_or(|seed| seed == card.seed)
            && player.is_none_or(|player| player == card.player)
    }
}

fn field<const N: usize>(card: &[u8; SIZE], start: usize) -> [u8; N] {
    std::array::from_fn(|index| card[start + index])
}

fn name(id: Id) -> Name {
    id.as_str().as_bytes().try_into().expect("an ID has ten digits")
}

fn hash(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}

fn number(game: Kind) -> u8 {
    Kind::ALL.iter().take_while(|&&kind| kind != game).count() as u8
}

/// The cards of some pages by place, without those that others among them replace.
#[derive(Debug, Default)]
pub(crate) struct Catalogue {
    pub(crate) cards: Vec<Card>,
    /// The places that are replaced from here, but lie in earlier pages.
    pub(crate) replaced_before: Vec<u64>,
    by_name: OnceCell<HashMap<Name, usize>>,
}

impl Catalogue {
    pub(crate) fn new(mut cards: Vec<Card>) -> Self {
        let mut replaced: Vec<u64> = cards.iter().filter_map(|card| card.replaces).collect();
        replaced.sort_unstable();
        let first = cards.first().map_or(0, |card| card.place);
        cards.retain(|card| replaced.binary_search(&card.place).is_err());
        replaced.retain(|&place| place < first);
        Self { cards, replaced_before: replaced, by_name: OnceCell::new() }
    }

    /// Searches for one card, the newest first.
    pub(crate) fn find(&self, id: Id) -> Option<Card> {
        let name = name(id);
        self.cards.iter().rfind(|card| card.name == name).copied()
    }

    /// The same as `find`, for callers that look for many.
    pub(crate) fn look_up(&self, id: Id) -> Option<Card> {
        let index = || self.cards.iter().enumerate().map(|(at, card)| (card.name, at)).collect();
        self.by_name.get_or_init(index).get(&name(id)).map(|&at| self.cards[at])
    }
}
