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
