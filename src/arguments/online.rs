//! The flags and commands that are about a referee.

use clap::Args;
use tilereel_client::Address;

use super::Json;

#[derive(Args)]
#[group(id = "referee", multiple = true, conflicts_with_all = ["seed", "daily", "day"])]
pub(crate) struct OnlineFlags {
    /// With the referee that you have joined
    #[arg(long)]
    pub(crate) online: bool,
    /// In one of the referee's contests, which settles the game and its options
    #[arg(long, value_name = "NAME", conflicts_with = "game")]
    pub(crate) contest: Option<String>,
}

#[derive(Args)]
pub(crate) struct Join {
    /// The referee. Alone, it goes back to an account that you have there
    #[arg(value_name = "URL", value_parser = Address::parse)]
    pub(crate) address: Address,
    /// The name of a new account
    #[arg(long)]
    pub(crate) name: Option<String>,
    /// The code of your invitation, where the referee asks for one
    #[arg(long, value_name = "CODE", requires = "name", allow_hyphen_values = true)]
    pub(crate) invite: Option<String>,
    /// A program will choose the moves. Programs rank apart
    #[arg(long, requires = "name")]
    pub(crate) bot: bool,
    /// The token of an account that you have, from `tilereel account --token`; - reads it from standard input
    #[arg(long, conflicts_with_all = ["name", "invite", "bot"], allow_hyphen_values = true)]
    pub(crate) token: Option<String>,
    /// Send the token over plain HTTP, where others on the network can read it
    #[arg(long)]
    pub(crate) allow_http: bool,
    #[command(flatten)]
    pub(crate) format: Json,
}

#[derive(Args)]
pub(crate) struct Trust {
    /// The referee
    #[arg(value_name = "URL", value_parser = Address::parse)]
    pub(crate) address: Option<Address>,
    /// Stop trusting it
    #[arg(long, requires = "address")]
    pub(crate) remove: bool,
    /// Take the keys over plain HTTP, where others on the network can swap them
    #[arg(long, requires = "address")]
    pub(crate) allow_http: bool,
    #[command(flatten)]
    pub(crate) format: Json,
}

#[derive(Args)]
pub(crate) struct Account {
    /// Print the token, for `join --token` on another machine. Whoever has it can play as you
    #[arg(long, group = "action")]
    pub(crate) token: bool,
    /// Print the log of each game that you have finished there, as JSON that `import` reads
    #[arg(long, group = "action")]
    pub(crate) export: bool,
    /// Print the public SSH keys that open the account
    #[arg(long, group = "action")]
    pub(crate) keys: bool,
    /// Have the referee erase the account, after asking. Games that are stored here stay
    #[arg(long, group = "action")]
    pub(crate) leave: bool,
    /// Do not ask
    #[arg(short, long, requires = "leave")]
    pub(crate) yes: bool,
    #[command(flatten)]
    pub(crate) format: Json,
}
