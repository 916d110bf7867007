-- +goose Up

-- Guests may block and be blocked, so neither column need be an account.
CREATE TABLE blocks_of_anyone (
    player     TEXT NOT NULL,
    blocked    TEXT NOT NULL, -- a player, or an alias
    created_at BIGINT NOT NULL,
    PRIMARY KEY (player, blocked)
);
INSERT INTO blocks_of_anyone (player, blocked, created_at) SELECT player, blocked, 0 FROM blocks;
DROP TABLE blocks;
ALTER TABLE blocks_of_anyone RENAME TO blocks;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- The ids under which accounts appear where their names are hidden.
CREATE TABLE aliases (
    alias  TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX aliases_by_player ON aliases (player);

-- Handles that were given up lately. Only a digest is kept, so that a deleted handle is stored nowhere.
CREATE TABLE freed_handles (
    digest   TEXT PRIMARY KEY,
    player   TEXT NOT NULL, -- who may take it back
    freed_at BIGINT NOT NULL
);

-- Changes to people that live rooms have yet to follow.
CREATE TABLE person_jobs (
    id     TEXT PRIMARY KEY,
    event  TEXT NOT NULL, -- a players.Event in JSON
    due_at BIGINT NOT NULL
);
CREATE INDEX person_jobs_by_due ON person_jobs (due_at);

-- What is shown in place of seats.player, in a tournament with made-up names. Such a game is on no profile.
ALTER TABLE seats ADD COLUMN alias TEXT NOT NULL DEFAULT '';
UPDATE seats SET alias = 'entrant-' || CAST(seat AS TEXT), listed = FALSE WHERE player IN (SELECT id FROM players) AND game IN (
    SELECT g.id FROM tournaments t JOIN tournament_games p ON p.tournament = t.code JOIN games g ON g.code = p.room
    WHERE t.state LIKE '%"generatedNames":true%');
