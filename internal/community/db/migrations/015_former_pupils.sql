-- +goose Up

-- The accounts of a deleted class that have yet to be deleted themselves.
CREATE TABLE former_pupils (
    player TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE
);
