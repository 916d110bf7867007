-- +goose Up

-- Every game in the archive is looked through, the latest first. These mark the ones that have been.
ALTER TABLE seats ADD COLUMN explored BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX seats_unexplored ON seats (ended_at) WHERE listed AND NOT explored;
ALTER TABLE games ADD COLUMN studied BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX games_unstudied ON games (ended_at) WHERE NOT studied AND NOT guests_only;

-- The first moves of public and rated games.
CREATE TABLE positions (
    position BIGINT NOT NULL, -- the key of its normal form
    ended_at BIGINT NOT NULL,
    game     TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat     BIGINT NOT NULL, -- one that a person held, whose row in seats has the result
    mover    BIGINT NOT NULL,
    edge     BIGINT NOT NULL, -- in the normal form
    PRIMARY KEY (position, ended_at, game)
);
CREATE INDEX positions_by_game ON positions (game);

-- The moves that broke a plain rule, in accounts' games.
CREATE TABLE mistakes (
    game   TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    ply    BIGINT NOT NULL,
    seat   BIGINT NOT NULL,
    kind   TEXT NOT NULL,
    lesson TEXT NOT NULL,
    goal   TEXT NOT NULL, -- of the exercise that tries it again
    PRIMARY KEY (game, ply)
);
