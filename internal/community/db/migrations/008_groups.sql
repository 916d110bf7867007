-- +goose Up

-- A pupil is an account that belongs to a class. It has cards in place of a password.
ALTER TABLE players ADD COLUMN class TEXT NOT NULL DEFAULT '';

CREATE TABLE cards (
    card_hash  TEXT PRIMARY KEY,
    player     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    touched_at BIGINT NOT NULL, -- when it was made, or last used
    used       BOOLEAN NOT NULL
);
CREATE INDEX cards_by_player ON cards (player);

CREATE TABLE groups (
    code         TEXT PRIMARY KEY,
    name         TEXT NOT NULL,
    kind         TEXT NOT NULL,
    approval     BOOLEAN NOT NULL,
    season_from  BIGINT, -- NULL sets no bound
    season_until BIGINT,
    created_at   BIGINT NOT NULL
);

CREATE TABLE members (
    group_code TEXT NOT NULL REFERENCES groups (code) ON DELETE CASCADE,
    player     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    role       TEXT NOT NULL,
    joined_at  BIGINT NOT NULL,            -- pupils who share a name differ in it
    name       TEXT NOT NULL DEFAULT '',   -- a pupil's real name, which is nowhere else
    released   BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (group_code, player)
);
CREATE INDEX members_by_player ON members (player);
CREATE INDEX members_by_role ON members (group_code, role, joined_at, player);

CREATE TABLE assignments (
    id         TEXT PRIMARY KEY,
    group_code TEXT NOT NULL REFERENCES groups (code) ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    subject    TEXT NOT NULL,
    puzzles    BIGINT NOT NULL,
    due_at     BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX assignments_by_group ON assignments (group_code);

-- The puzzles that a pupil has solved, or the game that they have won, since a task was set.
CREATE TABLE assignment_steps (
    assignment TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    player     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    steps      BIGINT NOT NULL,
    PRIMARY KEY (assignment, player)
);
CREATE INDEX assignment_steps_by_player ON assignment_steps (player);

-- Each node lists the accounts that have their own socket on it, and renews its row while it lives.
CREATE TABLE online_nodes (
    node       TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);
CREATE TABLE online_players (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    node   TEXT NOT NULL REFERENCES online_nodes (node) ON DELETE CASCADE,
    PRIMARY KEY (player, node)
);
CREATE INDEX online_players_by_node ON online_players (node);

CREATE TABLE holidays (
    player   TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    began_at BIGINT NOT NULL,
    ends_at  BIGINT NOT NULL,
    PRIMARY KEY (player, began_at)
);

ALTER TABLE tournaments ADD COLUMN group_code TEXT;
CREATE INDEX tournaments_by_group ON tournaments (group_code, finished, created_at DESC) WHERE group_code IS NOT NULL;

-- These are set once an entrant has a line in the standings of a group's tournament that has begun,
-- so that a season is summed from one index.
ALTER TABLE tournament_entrants ADD COLUMN group_code TEXT;
ALTER TABLE tournament_entrants ADD COLUMN began_at BIGINT;
ALTER TABLE tournament_entrants ADD COLUMN points DOUBLE PRECISION;
CREATE INDEX tournament_entrants_by_group ON tournament_entrants (group_code, player, began_at, points) WHERE group_code IS NOT NULL;
CREATE INDEX tournament_entrants_by_points ON tournament_entrants (tournament, points) WHERE points > 0;
