-- +goose Up

-- The name under which a guest who made a challenge is seated, or '' for a made-up one.
ALTER TABLE challenges ADD COLUMN guest_name TEXT NOT NULL DEFAULT '';
