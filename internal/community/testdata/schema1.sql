-- The first version of the schema, with what a server wrote to it. Never change this file.
-- +goose Up

-- The id that the room store also holds.
CREATE TABLE service (
    one BIGINT PRIMARY KEY CHECK (one = 1),
    id  TEXT NOT NULL
);

CREATE TABLE players (
    id            TEXT PRIMARY KEY,
    handle        TEXT NOT NULL,
    handle_key    TEXT NOT NULL UNIQUE, -- the handle in lower case
    guest         TEXT NOT NULL,        -- the guest who signed up, or ''
    program       BOOLEAN NOT NULL,
    muted         BOOLEAN NOT NULL DEFAULT FALSE,
    closed        BOOLEAN NOT NULL DEFAULT FALSE,
    password_hash TEXT NOT NULL,
    recovery_hash TEXT NOT NULL,
    created_at    BIGINT NOT NULL
);
CREATE INDEX players_by_guest ON players (guest);

-- Each player's Glicko-2 rating and totals.
CREATE TABLE ratings (
    player        TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    program       BOOLEAN NOT NULL, -- a copy, for the leaderboard's index
    value         DOUBLE PRECISION NOT NULL,
    deviation     DOUBLE PRECISION NOT NULL,
    volatility    DOUBLE PRECISION NOT NULL,
    rated_at      BIGINT NOT NULL DEFAULT 0,
    rated_wins    BIGINT NOT NULL DEFAULT 0,
    rated_draws   BIGINT NOT NULL DEFAULT 0,
    rated_losses  BIGINT NOT NULL DEFAULT 0,
    casual_wins   BIGINT NOT NULL DEFAULT 0,
    casual_draws  BIGINT NOT NULL DEFAULT 0,
    casual_losses BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX ratings_established ON ratings (program, value DESC, player) WHERE deviation < 110;

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    id         TEXT NOT NULL,
    player     TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    device     TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    seen_at    BIGINT NOT NULL
);
CREATE INDEX sessions_by_player ON sessions (player);

CREATE TABLE device_codes (
    session    TEXT PRIMARY KEY REFERENCES sessions (token_hash) ON DELETE CASCADE,
    code_hash  TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

-- The players whose sessions, handle or rating changed lately. Nodes poll it to keep their caches fresh.
CREATE TABLE player_changes (
    player     TEXT PRIMARY KEY,
    changed_at BIGINT NOT NULL -- in nanoseconds, so that two changes differ
);
CREATE INDEX player_changes_by_time ON player_changes (changed_at);

-- Small JSON documents that clients keep for a player.
CREATE TABLE player_data (
    player   TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name     TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (player, name)
);

-- People's names are only in seats and players, so that renaming and deleting rewrite no game.
CREATE TABLE games (
    id          TEXT PRIMARY KEY,
    code        TEXT NOT NULL,
    number      BIGINT NOT NULL,
    ended_at    BIGINT NOT NULL,
    guests_only BOOLEAN NOT NULL,
    room        TEXT NOT NULL, -- a proto.Room in JSON, without its board
    board       TEXT NOT NULL, -- the lists that were left out of it
    UNIQUE (code, number)
);
CREATE INDEX games_of_guests ON games (ended_at) WHERE guests_only;

-- The seats that people held. Columns of the game are copied here, so that filters need no join.
CREATE TABLE seats (
    game          TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat          BIGINT NOT NULL,
    player        TEXT NOT NULL,    -- an account, a guest, or '' for a deleted account
    name          TEXT NOT NULL,    -- '' stands for the account's handle
    extra         BOOLEAN NOT NULL, -- the player also held an earlier seat
    ended_at      BIGINT NOT NULL,
    listed        BOOLEAN NOT NULL, -- public or rated
    rated         BOOLEAN NOT NULL,
    size          TEXT NOT NULL,
    opponent      TEXT NOT NULL,    -- of two seats: a player, or 'bot:' and a level
    result        TEXT NOT NULL,    -- 'win', 'draw', 'loss', or '' if it does not count
    provisional   BOOLEAN NOT NULL,
    rating_before DOUBLE PRECISION,
    rating_after  DOUBLE PRECISION,
    PRIMARY KEY (game, seat)
);
-- A player's rows lie far apart, so these hold every column that a profile reads.
CREATE INDEX seats_by_player ON seats (player, ended_at, game, listed, extra, opponent, result);
CREATE INDEX seats_by_opponent ON seats (player, opponent, ended_at, game, result);
CREATE INDEX seats_rated ON seats (player, ended_at, rating_after) WHERE rating_after IS NOT NULL;

CREATE TABLE reviews (
    game   TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    review BYTEA NOT NULL
);

INSERT INTO service VALUES
    (1, 'AU23JKXPSI65X2LOZ5QNW3KAGJ');
INSERT INTO players VALUES
    ('jI81hYbVA3E8TxSi6VGMWg', 'Susan', 'susan', 'IRLzTlqrBGQnmvAygw3ArA', FALSE, FALSE, FALSE, '$argon2id$v=19$m=19456,t=2,p=1$yEGwCT6nlhbZBEGqxvUQfA$ombyMZWqQ4Xq0CC95TJ9pvZWHsyNtYHDNxtwDZS5NtU', 'MsTo5yIFiurLn3zGiIoRWLlEz0Yj/Nk1Tmas7I9dG2Y', 1798232880251);
INSERT INTO ratings VALUES
    ('jI81hYbVA3E8TxSi6VGMWg', FALSE, 865.3996185448482, 338.17900123268, 0.06001069527180296, 1798232880515, 0, 0, 1, 0, 1, 3);
INSERT INTO sessions VALUES
    ('2u2KOcFNZAA5QPHqmZn4q9Ea2fZfN51njxFeORqx2jU', 'K4ZBKAZXJ2YIJE7T5CNSKAZNZX', 'jI81hYbVA3E8TxSi6VGMWg', 'Terminal', 1798232880252, 1798232880252);
INSERT INTO player_data VALUES
    ('jI81hYbVA3E8TxSi6VGMWg', 'learn', '{"rating":912}');
INSERT INTO games VALUES
    ('Zb0_JzvrbpWDgCkJ', '95XV8FSH', 1, 1798232878159, FALSE, '{"code":"95XV8FSH","cols":4,"rows":2,"public":false,"fillAfter":0,"fillWith":"classic","awayAfter":30,"opening":"empty","chat":"everyone","status":"finished","game":1,"first":0,"host":"","seats":[{"player":"IRLzTlqrBGQnmvAygw3ArA","connected":false},{"name":"Easy","bot":"easy","wins":1}],"drawn":null,"moves":null,"movers":null,"owners":null,"scores":[0,8],"turn":-1,"winners":[1],"reason":"complete","spectators":0,"policy":"hosted","owner":"IRLzTlqrBGQnmvAygw3ArA","rated":false,"gameId":"Zb0_JzvrbpWDgCkJ","endedAt":"2026-12-25T21:07:58.159Z","standInPlies":null}', '{"drawn":[],"moves":[0,5,1,9,2,11,3,15,4,17,6,14,13,21,7,10,8,16,18,12,20,19],"movers":[0,1,0,1,0,1,0,1,0,1,0,1,1,1,0,1,0,1,1,1,1,1],"owners":[1,1,1,1,1,1,1,1],"standInPlies":[]}'),
    ('ibUvNQj1nHiiioQ4', 'NME4XAVT', 2, 1798232875840, FALSE, '{"code":"NME4XAVT","cols":2,"rows":2,"public":false,"fillAfter":0,"fillWith":"classic","awayAfter":30,"opening":"empty","chat":"everyone","status":"finished","game":2,"first":1,"host":"","seats":[{"wins":1,"player":"IRLzTlqrBGQnmvAygw3ArA","connected":false},{"name":"Easy","bot":"easy","wins":2}],"drawn":null,"moves":null,"movers":null,"owners":null,"scores":[0,4],"turn":-1,"winners":[1],"reason":"complete","spectators":0,"policy":"hosted","owner":"IRLzTlqrBGQnmvAygw3ArA","rated":false,"gameId":"ibUvNQj1nHiiioQ4","endedAt":"2026-12-25T21:07:55.84Z","standInPlies":null}', '{"drawn":[],"moves":[7,0,11,1,10,2,6,3,4,5,9,8],"movers":[1,0,1,0,1,0,1,1,0,1,1,1],"owners":[1,1,1,1],"standInPlies":[]}'),
    ('f63_VAnUH4Ny4H2F', 'A8XZZ612', 1, 1798232876948, FALSE, '{"code":"A8XZZ612","cols":3,"rows":2,"public":false,"fillAfter":0,"fillWith":"classic","awayAfter":30,"opening":"empty","chat":"everyone","status":"finished","game":1,"first":0,"host":"","seats":[{"player":"IRLzTlqrBGQnmvAygw3ArA","connected":false},{"name":"Easy","bot":"easy","wins":1}],"drawn":null,"moves":null,"movers":null,"owners":null,"scores":[0,6],"turn":-1,"winners":[1],"reason":"complete","spectators":0,"policy":"hosted","owner":"IRLzTlqrBGQnmvAygw3ArA","rated":false,"gameId":"f63_VAnUH4Ny4H2F","endedAt":"2026-12-25T21:07:56.948Z","standInPlies":null}', '{"drawn":[],"moves":[0,7,1,15,2,9,3,12,4,10,13,5,8,6,11,16,14],"movers":[0,1,0,1,0,1,0,1,0,1,1,0,1,0,1,1,1],"owners":[1,1,1,1,1,1],"standInPlies":[]}'),
    ('5RcqolCaCSX5krVy', 'NME4XAVT', 1, 1798232875755, FALSE, '{"code":"NME4XAVT","cols":2,"rows":2,"public":false,"fillAfter":0,"fillWith":"classic","awayAfter":30,"opening":"empty","chat":"everyone","status":"finished","game":1,"first":0,"host":"","seats":[{"wins":1,"player":"IRLzTlqrBGQnmvAygw3ArA","connected":false},{"name":"Easy","bot":"easy","wins":1}],"drawn":null,"moves":null,"movers":null,"owners":null,"scores":[2,2],"turn":-1,"winners":[0,1],"reason":"complete","spectators":0,"policy":"hosted","owner":"IRLzTlqrBGQnmvAygw3ArA","rated":false,"gameId":"5RcqolCaCSX5krVy","endedAt":"2026-12-25T21:07:55.755Z","standInPlies":null}', '{"drawn":[],"moves":[0,1,2,10,3,11,4,5,9,6,7,8],"movers":[0,1,0,1,0,1,0,1,1,1,0,0],"owners":[0,0,1,1],"standInPlies":[]}'),
    ('RHDAWBCA3BZSKVTVXALPHQAZZA', '1WH5YQ5E', 1, 1798232880515, FALSE, '{"code":"1WH5YQ5E","cols":4,"rows":4,"public":false,"fillAfter":0,"fillWith":"classic","awayAfter":30,"clock":{"initial":600,"increment":0},"opening":"empty","chat":"everyone","status":"finished","game":1,"first":0,"host":"","seats":[{"player":"jI81hYbVA3E8TxSi6VGMWg","rating":1500,"provisional":true,"connected":false},{"name":"Classic","bot":"classic","wins":1,"rating":800}],"drawn":null,"moves":null,"movers":null,"owners":null,"scores":[1,15],"turn":-1,"winners":[1],"reason":"complete","spectators":0,"clocks":[599938,600000],"policy":"matched","owner":"jI81hYbVA3E8TxSi6VGMWg","rated":true,"gameId":"RHDAWBCA3BZSKVTVXALPHQAZZA","startedAt":"2026-12-25T21:08:00.356Z","endedAt":"2026-12-25T21:08:00.515Z","standInPlies":null}', '{"drawn":[],"moves":[0,39,1,18,2,23,3,11,4,27,5,34,6,22,21,20,38,7,24,13,8,31,9,26,25,32,16,10,28,29,36,12,35,30,37,14,15,17,33,19],"movers":[0,1,0,1,0,1,0,1,0,1,0,1,0,1,1,1,1,0,1,1,0,1,0,1,1,1,1,0,1,1,1,0,1,1,1,0,0,1,1,1],"owners":[1,1,1,1,1,1,1,1,1,1,1,1,1,1,0,1],"standInPlies":[]}');
INSERT INTO seats VALUES
    ('Zb0_JzvrbpWDgCkJ', 0, 'jI81hYbVA3E8TxSi6VGMWg', 'Sue', FALSE, 1798232878159, FALSE, FALSE, '4x2', 'bot:1', 'loss', FALSE, NULL, NULL),
    ('ibUvNQj1nHiiioQ4', 0, 'jI81hYbVA3E8TxSi6VGMWg', 'Sue', FALSE, 1798232875840, FALSE, FALSE, '2x2', 'bot:1', 'loss', FALSE, NULL, NULL),
    ('f63_VAnUH4Ny4H2F', 0, 'jI81hYbVA3E8TxSi6VGMWg', 'Sue', FALSE, 1798232876948, FALSE, FALSE, '3x2', 'bot:1', 'loss', FALSE, NULL, NULL),
    ('5RcqolCaCSX5krVy', 0, 'jI81hYbVA3E8TxSi6VGMWg', 'Sue', FALSE, 1798232875755, FALSE, FALSE, '2x2', 'bot:1', 'draw', FALSE, NULL, NULL),
    ('RHDAWBCA3BZSKVTVXALPHQAZZA', 0, 'jI81hYbVA3E8TxSi6VGMWg', '', FALSE, 1798232880515, TRUE, TRUE, '4x4', 'bot:3', 'loss', TRUE, 1500.0, 865.3996185448482);
INSERT INTO reviews VALUES
    ('5RcqolCaCSX5krVy', X'0119eb28a5dd978c951f8b08000000000000ffe454cd6eab3c10ddf729ac593b15712149bdfc9ea1d2b788b270c20450c046b6498a2adefdca364d69313757777b37716ce69c99337f1fd06aa5cec03fa0ad7be06b46e12aea0e8127141aa18b4a024f86e16966b9be5bae279614302fd038b39d074690c91dc9e2c8adbfee80afd218c1eb1dbf5a20d8f8eb9d261ac6ee8b6541c02638d88663178ed705ba6d347113b6cc5f1d671a38d351e232e726962836e14c3d67e61f97a3a5d054c68a0b3ac8a5923970f762305f1dd53b5038a2b5a88167142cbe5be0f0565686b4c2d990ae25821cd53bb1a5b0e4260cb1256a245611474a899039a9f16cdd3b516dab244a4b98c3a079266f2592e08134ea8ae4a6ba3a27a5f07f2539f6843d0385b6d4c28410b1070e1aaf15de9e43a0ff392aa02074e1857b6ae06c1828686c30ef67c0e0f27f2527b093733dc26a344649e060c5a592c5ea38baa82b1992dbd6a2c71cf83ea5af34a35bbaa1bbc357b2f619751fc2f310ca97e3a9ca2b5900df6f0ef37a66d1c69d1674bd0edfd27064e1582aed8ac5ba267dd435ce09a3f0e27f7fb4d0746c7ed3ed2f8f9524e1dba7a2972f61e93761b16988cf3d7b282cf1a18ffad877956ca292cd544633b97eac7214f9432c9b69fedb624677e53482c45f83e299fec4c790fcb97ed3358dd07e98ce5a35dec658155ec6d5613b2d31070a0685f5169fcbea8867a543a8e2ec87c42d1f676680efbdb4ab9b286f6a6c5838e282e226faa5ddf4c9bd34aeffcac21a28b45a9c6c75c290cb312f85123570b8551286c3402349de7c431e864358554a2270ab3b1c9e7e050000ffff3153b76806080000');
