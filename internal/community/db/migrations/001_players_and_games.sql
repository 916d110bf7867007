-- +goose Up

-- The id that the room store also holds.
CREATE TABLE service (
    one BIGINT PRIMARY KEY CHECK (one = 1),
    id  TEXT NOT NULL
);

CREATE TABLE players (
    id            TEXT PRIMARY KEY,
    handle        TEXT NOT NULL,
    handle_key    TEXT NOT NULL UNIQUE, -- the handle in lower case
    guest         TEXT NOT NULL,        -- the guest who signed up, or ''
    program       BOOLEAN NOT NULL,
    muted         BOOLEAN NOT NULL DEFAULT FALSE,
    closed        BOOLEAN NOT NULL DEFAULT FALSE,
    password_hash TEXT NOT NULL,
    recovery_hash TEXT NOT NULL,
    created_at    BIGINT NOT NULL
);
CREATE INDEX players_by_guest ON players (guest);

-- Each player's Glicko-2 rating and totals.
CREATE TABLE ratings (
    player        TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    program       BOOLEAN NOT NULL, -- a copy, for the leaderboard's index
    value         DOUBLE PRECISION NOT NULL,
    deviation     DOUBLE PRECISION NOT NULL,
    volatility    DOUBLE PRECISION NOT NULL,
    rated_at      BIGINT NOT NULL DEFAULT 0,
    rated_wins    BIGINT NOT NULL DEFAULT 0,
    rated_draws   BIGINT NOT NULL DEFAULT 0,
    rated_losses  BIGINT NOT NULL DEFAULT 0,
    casual_wins   BIGINT NOT NULL DEFAULT 0,
    casual_draws  BIGINT NOT NULL DEFAULT 0,
    casual_losses BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX ratings_established ON ratings (program, value DESC, player) WHERE deviation < 110;

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    id         TEXT NOT NULL,
    player     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    device     TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    seen_at    BIGINT NOT NULL
);
CREATE INDEX sessions_by_player ON sessions (player);

CREATE TABLE device_codes (
    session    TEXT PRIMARY KEY REFERENCES sessions (token_hash) ON DELETE CASCADE,
    code_hash  TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

-- The players whose sessions, handle or rating changed lately. Nodes poll it to keep their caches fresh.
CREATE TABLE player_changes (
    player     TEXT PRIMARY KEY,
    changed_at BIGINT NOT NULL -- in nanoseconds, so that two changes differ
);
CREATE INDEX player_changes_by_time ON player_changes (changed_at);

-- Small JSON documents that clients keep for a player.
CREATE TABLE player_data (
    player   TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name     TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (player, name)
);

-- People's names are only in seats and players, so that renaming and deleting rewrite no game.
CREATE TABLE games (
    id          TEXT PRIMARY KEY,
    code        TEXT NOT NULL,
    number      BIGINT NOT NULL,
    ended_at    BIGINT NOT NULL,
    guests_only BOOLEAN NOT NULL,
    room        TEXT NOT NULL, -- a proto.Room in JSON, without its board
    board       TEXT NOT NULL, -- the lists that were left out of it
    UNIQUE (code, number)
);
CREATE INDEX games_of_guests ON games (ended_at) WHERE guests_only;

-- The seats that people held. Columns of the game are copied here, so that filters need no join.
CREATE TABLE seats (
    game          TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat          BIGINT NOT NULL,
    player        TEXT NOT NULL,    -- an account, a guest, or '' for a deleted account
    name          TEXT NOT NULL,    -- '' stands for the account's handle
    extra         BOOLEAN NOT NULL, -- the player also held an earlier seat
    ended_at      BIGINT NOT NULL,
    listed        BOOLEAN NOT NULL, -- public or rated
    rated         BOOLEAN NOT NULL,
    size          TEXT NOT NULL,
    opponent      TEXT NOT NULL,    -- of two seats: a player, or 'bot:' and a level
    result        TEXT NOT NULL,    -- 'win', 'draw', 'loss', or '' if it does not count
    provisional   BOOLEAN NOT NULL,
    rating_before DOUBLE PRECISION,
    rating_after  DOUBLE PRECISION,
    PRIMARY KEY (game, seat)
);
-- A player's rows lie far apart, so these hold every column that a profile reads.
CREATE INDEX seats_by_player ON seats (player, ended_at, game, listed, extra, opponent, result);
CREATE INDEX seats_by_opponent ON seats (player, opponent, ended_at, game, result);
CREATE INDEX seats_rated ON seats (player, ended_at, rating_after) WHERE rating_after IS NOT NULL;

CREATE TABLE reviews (
    game   TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    review BYTEA NOT NULL
);
