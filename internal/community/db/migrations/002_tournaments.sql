-- +goose Up

-- Each row's state is JSON. The other columns repeat the parts of it that queries select by.
CREATE TABLE tournaments (
    code       TEXT PRIMARY KEY,
    version    BIGINT NOT NULL,
    round      BIGINT NOT NULL,
    public     BOOLEAN NOT NULL,
    finished   BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL,
    due_at     BIGINT, -- when some node must advance it, or NULL for never
    state      TEXT NOT NULL
);
CREATE INDEX tournaments_by_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_listed ON tournaments (finished, created_at DESC) WHERE public;

CREATE TABLE tournament_organisers (
    tournament TEXT NOT NULL REFERENCES tournaments (code) ON DELETE CASCADE,
    player     TEXT NOT NULL,
    PRIMARY KEY (tournament, player)
);
CREATE INDEX tournament_organisers_by_player ON tournament_organisers (player);

CREATE TABLE tournament_entrants (
    tournament TEXT NOT NULL REFERENCES tournaments (code) ON DELETE CASCADE,
    number     BIGINT NOT NULL,
    player     TEXT NOT NULL,
    name_key   TEXT NOT NULL, -- the name in lower case
    state      TEXT NOT NULL,
    PRIMARY KEY (tournament, number),
    UNIQUE (player, tournament),
    UNIQUE (tournament, name_key)
);

CREATE TABLE tournament_games (
    room         TEXT PRIMARY KEY,
    tournament   TEXT NOT NULL REFERENCES tournaments (code) ON DELETE CASCADE,
    round        BIGINT NOT NULL,
    first_mover  BIGINT NOT NULL, -- an entrant's number, or 0 for the bot
    second_mover BIGINT NOT NULL,
    pending      BOOLEAN NOT NULL, -- it has no result, or its room has yet to follow a change
    state        TEXT NOT NULL
);
CREATE INDEX tournament_games_by_round ON tournament_games (tournament, round);
CREATE INDEX tournament_games_pending ON tournament_games (tournament) WHERE pending;
