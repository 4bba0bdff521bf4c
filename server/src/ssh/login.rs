//! Who is let in, which is everybody, and the answers to what they ask for.
//!
//! russh refuses whatever has no method here: passwords, the agent, and all forwarding.

use russh::keys::{Algorithm, Certificate, HashAlg, PublicKey};
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error, Pty};
use tilereel_protocol::SshKey;
use tokio::sync::oneshot;

/// This user is a guest before any key is tried. Every other user's name means nothing.
const GUEST_USER: &str = "guest";

/// A client that has logged in, and opened its one channel.
pub(super) struct Arrival {
    pub(super) channel: Channel<Msg>,
    /// The key that it has signed with.
    pub(super) key: Option<SshKey>,
}

pub(super) struct Login {
    key: Option<SshKey>,
    arrival: Option<oneshot::Sender<Arrival>>,
}

impl Login {
    pub(super) fn new() -> (Self, oneshot::Receiver<Arrival>) {
        let (sender, receiver) = oneshot::channel();
        (Self { key: None, arrival: Some(sender) }, receiver)
    }

    /// Only for a key whose signature russh has checked. Anybody can offer anybody's key.
    fn accept_proved(&mut self, key: PublicKey) -> Result<Auth, Error> {
        let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
        self.key = Some(SshKey { fingerprint, public: key.to_openssh()? });
        Ok(Auth::Accept)
    }
}

impl Handler for Login {
    type Error = Error;

    /// Clients try this first, so to accept it from all would mean never to see a key.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(if user == GUEST_USER { Auth::Accept } else { Auth::reject() })
    }

    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        let is_signed_with_sha1 = matches!(key.algorithm, Algorithm::Rsa { hash: None });
        if is_signed_with_sha1 {
            return Ok(Auth::reject());
        }
        self.accept_proved(key.public_key.key_data().clone().into())
    }

    /// A certificate counts as the key in it, whoever has issued it.
    async fn auth_openssh_certificate(
        &mut self,
        _: &str,
        certificate: &Certificate,
    ) -> Result<Auth, Error> {
        self.accept_proved(certificate.public_key().clone().into())
    }

    /// A client comes to this when it has no key. It is asked no question.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if let Some(arrival) = self.arrival.take() {
            reply.accept().await;
            arrival
                .send(Arrival { channel, key: self.key.take() })
                .map_err(|_| Error::SendError)?;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    /// Nothing is run. After a failure here, the client would not show the sentence that says so.
    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_success(channel)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }
}
