-- +goose Up

CREATE TABLE challenges (
    id         TEXT PRIMARY KEY,
    maker      TEXT NOT NULL, -- an account or a guest
    recipient  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    game       TEXT NOT NULL, -- a proto.Settings in JSON
    slow       BOOLEAN NOT NULL,
    first      TEXT NOT NULL,
    status     TEXT NOT NULL, -- a proto.ChallengeStatus, or 'starting' until an accepted one has its room
    reason     TEXT NOT NULL,
    room       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    due_at     BIGINT NOT NULL  -- when it lapses, its room is overdue, or it is forgotten
);
CREATE INDEX challenges_by_maker ON challenges (maker, changed_at);
CREATE INDEX challenges_by_recipient ON challenges (recipient, changed_at);
CREATE INDEX challenges_by_change ON challenges (changed_at);
CREATE INDEX challenges_by_due ON challenges (due_at);

CREATE TABLE challenge_choices (
    player      TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    challengers TEXT NOT NULL,
    offer       TEXT NOT NULL -- a proto.Settings in JSON, or 'null'
);

CREATE TABLE blocks (
    player  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    blocked TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    PRIMARY KEY (player, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- Each node lists the programs that wait on its sockets, and renews its rows while it lives.
CREATE TABLE waiting_programs (
    node       TEXT NOT NULL,
    player     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (node, player)
);
