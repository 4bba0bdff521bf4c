-- One schema serves SQLite and PostgreSQL, so it has only BIGINT and TEXT. A flag is 0 or 1, and a
-- time is milliseconds since 1970. A released migration is never edited: add another.

CREATE TABLE signing_keys (
    number BIGINT PRIMARY KEY,
    public TEXT NOT NULL,           -- a JWK
    secret TEXT                     -- erased when a newer key takes over
);

CREATE TABLE ssh_host_keys (algorithm TEXT PRIMARY KEY, secret TEXT NOT NULL);

CREATE TABLE players (
    name TEXT PRIMARY KEY,
    name_key TEXT NOT NULL UNIQUE,  -- the same for every letter case
    bot BIGINT NOT NULL,
    joined BIGINT NOT NULL,
    banned BIGINT NOT NULL,
    guest BIGINT NOT NULL,
    token_hash TEXT NOT NULL UNIQUE
);
CREATE INDEX guests_by_age ON players (joined) WHERE guest = 1;

CREATE TABLE ssh_keys (
    fingerprint TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (name) ON DELETE CASCADE,
    public TEXT NOT NULL,           -- as in authorized_keys
    added BIGINT NOT NULL
);
CREATE INDEX ssh_keys_by_player ON ssh_keys (player);

-- Hashes of how names look. They stay when a player leaves, as the receipts with the name do.
CREATE TABLE taken_names (skeleton_hash TEXT PRIMARY KEY);

CREATE TABLE invites (code_hash TEXT PRIMARY KEY);

CREATE TABLE contests (
    name TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    rules BIGINT NOT NULL,
    options TEXT NOT NULL,
    opens BIGINT NOT NULL,          -- of the first round
    closes BIGINT NOT NULL,
    attempts BIGINT,
    every TEXT
);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (name) ON DELETE CASCADE,
    bot BIGINT NOT NULL,
    game TEXT NOT NULL,
    rules BIGINT NOT NULL,
    options TEXT NOT NULL,
    seed TEXT NOT NULL,
    started BIGINT NOT NULL,
    contest TEXT REFERENCES contests (name),
    round BIGINT,
    closes BIGINT,                  -- when its contest does
    hidden BIGINT NOT NULL,
    -- The rest changes as it is played.
    length BIGINT NOT NULL,         -- how many moves its log has
    played BIGINT NOT NULL,
    outcome TEXT NOT NULL,          -- derived from its moves
    expires BIGINT,                 -- until it is over
    ranked_ms BIGINT,
    receipt TEXT,                   -- once it is over
    recent TEXT NOT NULL,           -- its latest moves, which are also in `moves` only if past 512 bytes
    -- `expires` and `played` until it is over, rounded down so that few moves change an index.
    due BIGINT,
    played_minute BIGINT
);
CREATE INDEX games_by_player ON games (player, started, id);
CREATE INDEX games_by_attempt ON games (contest, player, round) WHERE contest IS NOT NULL;
CREATE INDEX games_by_expiry ON games (due) WHERE due IS NOT NULL;
CREATE INDEX games_live ON games (played_minute, started, id) WHERE played_minute IS NOT NULL;
CREATE INDEX games_unfinished ON games (player) WHERE receipt IS NULL;

-- A row for each few dozen moves while a game is played, joined into longer ones when it is over.
CREATE TABLE moves (
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    length BIGINT NOT NULL,         -- of the log, after these
    entries TEXT NOT NULL,          -- each with its tiles, so that following needs no replay
    PRIMARY KEY (game, length)
);

CREATE TABLE decisions (
    number BIGINT PRIMARY KEY,
    made BIGINT NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    why TEXT NOT NULL
);

-- The rest are projections of the logs.

-- Each finished game, on each leaderboard that it competes on.
CREATE TABLE results (
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    board TEXT NOT NULL,
    player TEXT NOT NULL,
    standing BIGINT NOT NULL,       -- less is better
    finished BIGINT NOT NULL,
    PRIMARY KEY (game, board)
);
CREATE INDEX results_by_player ON results (player, board, standing, finished, game);

-- Each player's best result that is not hidden. A page is read from `bests_by_rank` alone, so that it
-- costs the same however many games there are.
CREATE TABLE bests (
    game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    board TEXT NOT NULL,
    player TEXT NOT NULL,
    standing BIGINT NOT NULL,
    finished BIGINT NOT NULL,
    outcome TEXT NOT NULL,          -- this and the next are copied from its game
    ranked_ms BIGINT,
    PRIMARY KEY (player, board)
);
CREATE INDEX bests_by_rank ON bests (board, standing, finished, game, player, outcome, ranked_ms);
CREATE INDEX bests_by_game ON bests (game);

-- How many of a board's bests there are from one key to the next, so that a deep page does too.
CREATE TABLE sections (
    board TEXT NOT NULL,
    standing BIGINT NOT NULL,
    finished BIGINT NOT NULL,
    game TEXT NOT NULL,
    places BIGINT NOT NULL,
    PRIMARY KEY (board, standing, finished, game)
);
