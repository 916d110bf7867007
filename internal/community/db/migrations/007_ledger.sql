-- +goose Up

-- A copy of each slow room whose game is not over, in case the room store loses it.
CREATE TABLE saved_rooms (
    code       TEXT PRIMARY KEY,
    number     BIGINT NOT NULL, -- of its game
    progress   BIGINT NOT NULL, -- greater for a later state of the room
    head       BIGINT NOT NULL, -- the id of its log's last entry
    expires_at BIGINT NOT NULL,
    room       BYTEA NOT NULL   -- a whole room, as the log holds one
);

-- For the games that a room store from a backup does not know to be over.
CREATE INDEX games_by_end ON games (ended_at, code);

-- The games that were lately removed on purpose, so that they are not taken for lost.
CREATE TABLE removed_games (
    code       TEXT NOT NULL,
    number     BIGINT NOT NULL,
    removed_at BIGINT NOT NULL
);
CREATE INDEX removed_games_by_code ON removed_games (code);
