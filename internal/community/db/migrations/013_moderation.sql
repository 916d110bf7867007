-- +goose Up

-- What a guest or an account is under today. players.closed repeats an account's ban, for queries to filter by.
CREATE TABLE sanctions (
    player TEXT NOT NULL,
    action TEXT NOT NULL, -- 'mute', 'ban' or 'rename'
    reason TEXT NOT NULL,
    since  BIGINT NOT NULL,
    until  BIGINT NOT NULL, -- 0 is for good
    name   TEXT NOT NULL,   -- the name that was given
    was    TEXT NOT NULL,   -- the handle that an account gets back
    set_by TEXT NOT NULL,   -- an id in mod_actions
    PRIMARY KEY (player, action)
);
CREATE INDEX sanctions_by_end ON sanctions (until) WHERE until <> 0;
CREATE INDEX sanctions_by_start ON sanctions (since);
INSERT INTO sanctions SELECT id, 'mute', '', 0, 0, '', '', '' FROM players WHERE muted;
INSERT INTO sanctions SELECT id, 'ban', '', 0, 0, '', '', '' FROM players WHERE closed;
ALTER TABLE players DROP COLUMN muted;

-- The addresses of banned guests, as digests. A row goes with its ban, or sooner.
CREATE TABLE barred_addresses (
    player  TEXT NOT NULL,
    action  TEXT NOT NULL,
    address TEXT NOT NULL,
    until   BIGINT NOT NULL,
    PRIMARY KEY (player, address),
    FOREIGN KEY (player, action) REFERENCES sanctions (player, action) ON DELETE CASCADE
);

CREATE TABLE moderators (
    player TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE
);

-- Ids here and in mod_actions sort by time.
CREATE TABLE reports (
    id         TEXT PRIMARY KEY,
    made_at    BIGINT NOT NULL,
    made_by    TEXT NOT NULL,
    by_name    TEXT NOT NULL,
    crowd      BIGINT NOT NULL, -- how many reports its address had made lately
    player     TEXT NOT NULL,
    name       TEXT NOT NULL,   -- as the reporter saw it
    room       TEXT NOT NULL,
    game       BIGINT NOT NULL,
    tournament TEXT NOT NULL,
    group_code TEXT NOT NULL,
    reason     TEXT NOT NULL,
    details    TEXT NOT NULL,
    chat       TEXT NOT NULL,   -- a list of proto.Chat in JSON
    status     TEXT NOT NULL DEFAULT 'open',
    closed_by  TEXT NOT NULL DEFAULT '', -- an id in mod_actions
    told       BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX reports_open ON reports (crowd, id) WHERE status = 'open';
CREATE INDEX reports_by_player ON reports (player);
CREATE INDEX reports_by_reporter ON reports (made_by);

CREATE TABLE mod_actions (
    id         TEXT PRIMARY KEY,
    done_at    BIGINT NOT NULL,
    done_by    TEXT NOT NULL,
    action     TEXT NOT NULL,
    player     TEXT NOT NULL,
    room       TEXT NOT NULL,
    game       BIGINT NOT NULL,
    tournament TEXT NOT NULL,
    group_code TEXT NOT NULL,
    reason     TEXT NOT NULL,
    until      BIGINT NOT NULL,
    name       TEXT NOT NULL,
    report     TEXT NOT NULL,
    undoes     TEXT NOT NULL,
    undone     BOOLEAN NOT NULL,
    earlier    TEXT NOT NULL,             -- what undoing it restores, in JSON
    request    TEXT NOT NULL,             -- a digest, to know a repeat by
    pending    BIGINT NOT NULL DEFAULT 0, -- not 0 while a room has yet to follow it
    told       BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX mod_actions_by_player ON mod_actions (player, id);
CREATE INDEX mod_actions_pending ON mod_actions (room) WHERE pending <> 0;

-- A game is void while any action that names it stands.
CREATE TABLE mod_voids (
    game    TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    action  TEXT NOT NULL,
    stands  BOOLEAN NOT NULL,
    pending BIGINT NOT NULL, -- not 0 while the archive or the game's room has yet to follow
    PRIMARY KEY (game, action)
);
CREATE INDEX mod_voids_by_action ON mod_voids (action);
CREATE INDEX mod_voids_pending ON mod_voids (game) WHERE pending <> 0;

-- Moderators find a guest by a name that they have played under.
CREATE INDEX seats_by_name ON seats (LOWER(name)) WHERE name <> '';

-- The rated game that a program would accept, beside its usual offer.
ALTER TABLE challenge_choices ADD COLUMN rated_offer TEXT NOT NULL DEFAULT 'null';
