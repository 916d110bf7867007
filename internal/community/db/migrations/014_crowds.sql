-- +goose Up

-- A row's version is the first of its tournament that shows it as it is, so that a node reads only
-- what has changed. An arena passes over the entrants who are playing, and the games whose rooms are
-- synced. The defaults only make it read a row that it need not.
ALTER TABLE tournament_entrants ADD COLUMN version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournament_entrants ADD COLUMN playing BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tournament_games ADD COLUMN version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournament_games ADD COLUMN synced BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX tournament_entrants_by_version ON tournament_entrants (tournament, version);
CREATE INDEX tournament_entrants_by_playing ON tournament_entrants (tournament, playing);
CREATE INDEX tournament_games_by_version ON tournament_games (tournament, version);
DROP INDEX tournament_games_pending;
CREATE INDEX tournament_games_pending ON tournament_games (tournament, synced) WHERE pending;
