//! An SSH client inside this process, for a crowd of them and for what OpenSSH will not do.

use std::net::SocketAddr;

use russh::Channel;
use russh::client::{Config, Handle, Handler, Msg, connect};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};

pub(crate) struct SshClient {
    pub(crate) connection: Handle<AnyHost>,
    pub(crate) channel: Channel<Msg>,
}

/// The server is one that the caller has just started.
pub(crate) struct AnyHost;

impl Handler for AnyHost {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

impl SshClient {
    /// Logs in with the key of this `number`. The server may send a `window` of bytes that are not read.
    pub(crate) async fn open(server: SocketAddr, number: u32, window: u32) -> Self {
        let mut config = Config::default();
        (config.window_size, config.nodelay) = (window, true);
        let mut connection = connect(config.into(), server, AnyHost).await.unwrap();
        let mut seed = [0; 32];
        seed[..4].copy_from_slice(&number.to_le_bytes());
        let key = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
        let login = connection
            .authenticate_publickey("player", PrivateKeyWithHashAlg::new(key.into(), None));
        assert!(login.await.unwrap().success());
        let channel = connection.channel_open_session().await.unwrap();
        Self { connection, channel }
    }

    pub(crate) async fn ask_for_game(&self, (columns, rows): (u16, u16)) {
        let (columns, rows) = (columns.into(), rows.into());
        self.channel.request_pty(false, "xterm-256color", columns, rows, 0, 0, &[]).await.unwrap();
        self.channel.request_shell(false).await.unwrap();
    }
}
