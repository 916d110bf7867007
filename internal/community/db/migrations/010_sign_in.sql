-- +goose Up
-- A session that was begun before it had an end keeps the year that it had left.
ALTER TABLE sessions ADD COLUMN expires_at BIGINT NOT NULL DEFAULT 0;
UPDATE sessions SET expires_at = seen_at + 31536000000;

-- The recovery code that set the password, so that a recovery can be sent again.
ALTER TABLE players ADD COLUMN spent_recovery_hash TEXT NOT NULL DEFAULT '';
