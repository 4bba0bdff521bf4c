//! Where things are kept, and the settings file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use directories::ProjectDirs;
use tilereel_app::Settings;
use tilereel_app::ports::{Failure, SettingsFile};
use tilereel_client::{Client, TrustedKeys};
use tilereel_engine::Id;
use tilereel_engine::projection::{Origin, Summary};
use tilereel_host::{Entry, Registry};
use tilereel_store::{Compaction, Progress, Store};

/// `cargo install` installs no libraries, so the same frontends are linked in as a fall-back.
const BUILT_IN: [Entry; 4] = [
    tilereel_tui::tilereel_frontend_tui,
    tilereel_raw::tilereel_frontend_raw,
    tilereel_line::tilereel_frontend_line,
    tilereel_web::tilereel_frontend_web,
];
const LARGEST_SETTINGS: u64 = 1 << 20;

#[derive(Clone)]
pub(crate) struct Home {
    pub(crate) store: Store,
    data: PathBuf,
    cache: PathBuf,
    settings: PathBuf,
}

impl Home {
    /// Touches no file.
    pub(crate) fn find() -> Result<Self> {
        let (data, config, cache) =
            match std::env::var_os("TILEREEL_HOME").filter(|home| !home.is_empty()) {
                Some(home) => {
                    (PathBuf::from(&home), PathBuf::from(&home), Path::new(&home).join("cache"))
                }
                None => {
                    let usual = ProjectDirs::from("", "", "tilereel").context(
                        "there is no home folder; set TILEREEL_HOME to a folder for the games",
                    )?;
                    (usual.data_dir().into(), usual.config_dir().into(), usual.cache_dir().into())
                }
            };
        Ok(Self { store: Store::new(&data), data, cache, settings: config.join("settings.toml") })
    }

    /// Its accounts with referees. Making it touches neither a file nor the network.
    pub(crate) fn client(&self) -> Client {
        let store = self.store.clone();
        Client::new(&self.data.join("online"), move |log| {
            let mut importer = store.importer().with_origin(Origin::Played);
            importer.add(vec![log])?.into_iter().try_for_each(|stored| stored.map(drop))?;
            Ok(importer.finish()?)
        })
    }

    /// Deletes stored games, and gives what they were.
    pub(crate) fn delete(&self, ids: &[Id]) -> Result<Vec<Summary>> {
        let mut games = self.store.delete(ids)?;
        self.mark_refereed(&mut games);
        self.client().forget(ids);
        Ok(games)
    }

    /// Erases the deleted games from the store, and from the files of online play.
    pub(crate) fn compact(&self, progress: Progress) -> Result<Compaction> {
        let compaction = self.store.compact(progress)?;
        self.client().forget(&compaction.deleted);
        Ok(compaction)
    }

    /// The keys whose receipts count as refereed.
    pub(crate) fn trusted_keys(&self) -> Result<TrustedKeys> {
        Ok(self.client().accounts().trusted()?)
    }

    /// Says of each of `games` whether it is refereed, by the keys that are trusted now.
    pub(crate) fn mark_refereed<'a>(&self, games: impl IntoIterator<Item = &'a mut Summary>) {
        let mut signed = games.into_iter().filter(|game| game.signer.is_some()).peekable();
        if signed.peek().is_some() {
            // A damaged file of keys must not keep anybody from their games. `verify` names it.
            let trusted = self.trusted_keys().unwrap_or_default();
            for game in signed {
                game.refereed = game.signer.as_ref().is_some_and(|kid| trusted.contains_key(kid));
            }
        }
    }

    pub(crate) fn table_folder(&self) -> PathBuf {
        self.cache.join("tables")
    }

    pub(crate) fn plugin_folder(&self) -> PathBuf {
        self.data.join("plugins")
    }

    pub(crate) fn frontends(&self) -> Registry {
        Registry::new(&self.plugin_folder(), &BUILT_IN)
    }

    pub(crate) fn settings(&self) -> Result<Settings> {
        let settings = self.read_settings().and_then(|text| Ok(Settings::parse(&text)?));
        let path = self.settings.display();
        settings.map_err(|error| anyhow!("{path}: {error}. Mend the file, or remove it"))
    }

    fn read_settings(&self) -> Result<String> {
        let mut bytes = Vec::new();
        match File::open(&self.settings) {
            Ok(file) => drop(file.take(LARGEST_SETTINGS + 1).read_to_end(&mut bytes)?),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) => {}
            Err(error) => return Err(error.into()),
        }
        if bytes.len() as u64 > LARGEST_SETTINGS {
            bail!("it is past the limit of 1 MiB");
        }
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(text.into_owned()),
            (.., true) => bail!("it is not UTF-8 text"),
        }
    }

    fn write_settings(&self, text: &str) -> Result<()> {
        // People link the file to their dotfiles, and the link must stay.
        let path = fs::canonicalize(&self.settings).unwrap_or_else(|_| self.settings.clone());
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        crate::destination::sync(file.as_file())?;
        file.persist(&path)?;
        Ok(())
    }
}

impl SettingsFile for Home {
    fn read(&self) -> Result<String, Failure> {
        Ok(self.read_settings()?)
    }

    fn write(&self, text: &str) -> Result<(), Failure> {
        Ok(self.write_settings(text)?)
    }

    fn frontends(&self) -> Vec<String> {
        let usable = self.frontends().list().into_iter().filter(|it| it.problem.is_none());
        usable.map(|listing| listing.name).collect()
    }
}
