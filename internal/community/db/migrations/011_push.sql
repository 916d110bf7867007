-- +goose Up

-- The key pair that signs every push. Subscriptions are bound to it, so it never changes.
CREATE TABLE push_key (
    one         BIGINT PRIMARY KEY CHECK (one = 1),
    public_key  TEXT NOT NULL,
    private_key TEXT NOT NULL
);

-- The devices that want notifications.
CREATE TABLE push_devices (
    endpoint     TEXT PRIMARY KEY,
    player       TEXT NOT NULL,                                            -- an account or a guest
    session      TEXT REFERENCES sessions (token_hash) ON DELETE CASCADE, -- NULL for a guest
    p256dh       TEXT NOT NULL,
    auth         TEXT NOT NULL,
    language     TEXT NOT NULL,
    kinds_off    TEXT NOT NULL, -- separated by spaces
    told         TEXT NOT NULL, -- the keys of the news that it has had, separated by spaces
    failures     BIGINT NOT NULL DEFAULT 0, -- in a row
    seen_at      BIGINT NOT NULL,
    due_at       BIGINT NOT NULL,           -- when to look for news
    leased_until BIGINT NOT NULL DEFAULT 0  -- while a node is doing so, or a retry waits
);
CREATE INDEX push_devices_by_player ON push_devices (player);
CREATE INDEX push_devices_by_session ON push_devices (session);
CREATE INDEX push_devices_by_due ON push_devices (due_at);
