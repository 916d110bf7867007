-- +goose Up

-- Each account has three ratings. The next migration works them out from the archive.
DROP INDEX ratings_established;
ALTER TABLE ratings DROP COLUMN value;
ALTER TABLE ratings DROP COLUMN deviation;
ALTER TABLE ratings DROP COLUMN volatility;
ALTER TABLE ratings DROP COLUMN rated_at;

ALTER TABLE ratings ADD COLUMN live_value DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN live_deviation DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN live_volatility DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN live_rated_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN live_games BIGINT NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN live_opponents BIGINT NOT NULL DEFAULT 0;
CREATE INDEX ratings_ranked_live ON ratings (program, live_value DESC, player) WHERE live_deviation < 110 AND live_opponents >= 5;

ALTER TABLE ratings ADD COLUMN slow_value DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN slow_deviation DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN slow_volatility DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN slow_rated_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN slow_games BIGINT NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN slow_opponents BIGINT NOT NULL DEFAULT 0;
CREATE INDEX ratings_ranked_slow ON ratings (program, slow_value DESC, player) WHERE slow_deviation < 110 AND slow_opponents >= 5;

ALTER TABLE ratings ADD COLUMN bots_value DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN bots_deviation DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN bots_volatility DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN bots_rated_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN bots_games BIGINT NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN bots_opponents BIGINT NOT NULL DEFAULT 0;
CREATE INDEX ratings_ranked_bots ON ratings (program, bots_value DESC, player) WHERE bots_deviation < 110 AND bots_opponents >= 5;

-- The rating that a game moved: 'live', 'slow', 'bots', or '' for none.
ALTER TABLE seats ADD COLUMN kind TEXT NOT NULL DEFAULT '';
DROP INDEX seats_rated;
CREATE INDEX seats_rated ON seats (player, kind, ended_at, rating_after) WHERE rating_after IS NOT NULL;

-- A game that has a winner and yet no result in any seat was voided.
ALTER TABLE games ADD COLUMN voided BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE games SET voided = TRUE WHERE id IN (SELECT game FROM seats GROUP BY game HAVING MAX(result) = '' AND COUNT(*) FILTER (WHERE extra) = 0)
    AND room NOT LIKE '%"winners":[]%' AND room NOT LIKE '%"reason":"no_show"%';

-- What voiding took out of seats, so that it can be put back.
CREATE TABLE voided_seats (
    game          TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat          BIGINT NOT NULL,
    result        TEXT NOT NULL,
    rated         BOOLEAN NOT NULL,
    rating_before DOUBLE PRECISION,
    rating_after  DOUBLE PRECISION,
    PRIMARY KEY (game, seat)
);
-- Version 6 is in Go: see rerate.go.
