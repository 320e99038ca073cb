-- Foreign keys are deferred, so that waiting commands can share statements in any order.

CREATE TABLE campaigns (
    id         INTEGER PRIMARY KEY,
    server     INTEGER NOT NULL,  -- 0 while a backup is being restored into it.
    position   INTEGER NOT NULL,  -- The lowest serves the channels that are bound to none.
    name       TEXT NOT NULL,
    removed_at INTEGER,           -- When the bot was taken off the server.
    UNIQUE (server, position)
);

CREATE TABLE bindings (
    channel  INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
);
CREATE INDEX bindings_by_campaign ON bindings (campaign);

-- All else knows a person only by number. Erasing them empties `user` and `name`.
CREATE TABLE people (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    user     INTEGER,
    name     TEXT,
    PRIMARY KEY (campaign, number),
    UNIQUE (user, campaign)
) WITHOUT ROWID;

CREATE TABLE records (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind     TEXT NOT NULL,
    owner    INTEGER NOT NULL,
    key      TEXT NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (campaign, kind, owner, key)
) WITHOUT ROWID;

CREATE TABLE entries (
    campaign  INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number    INTEGER NOT NULL CHECK (number > 0),
    time      INTEGER NOT NULL,
    person    INTEGER NOT NULL,
    approver  INTEGER,
    kind      TEXT NOT NULL,
    separable INTEGER NOT NULL,
    title     TEXT NOT NULL,
    summary   TEXT NOT NULL,
    action    TEXT,  -- Kept for a check, so that it can be judged again.
    report    TEXT NOT NULL,
    PRIMARY KEY (campaign, number),
    FOREIGN KEY (campaign, person) REFERENCES people DEFERRABLE INITIALLY DEFERRED
);

-- What an entry did to one character, or to the campaign's own records (owner 0).
CREATE TABLE parts (
    campaign INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    owner    INTEGER NOT NULL,
    summary  TEXT NOT NULL,
    follows  INTEGER,
    reverses TEXT NOT NULL,
    rolls    TEXT NOT NULL,
    changes  TEXT NOT NULL,
    PRIMARY KEY (campaign, entry, owner),
    FOREIGN KEY (campaign, entry) REFERENCES entries ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX parts_by_owner ON parts (campaign, owner, entry);

-- A person's own words, kept apart because they can be erased and are never replayed.
CREATE TABLE reasons (
    campaign INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    reason   TEXT NOT NULL,
    PRIMARY KEY (campaign, entry),
    FOREIGN KEY (campaign, entry) REFERENCES entries ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) WITHOUT ROWID;

CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TRIGGER parts_never_change BEFORE UPDATE ON parts
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TRIGGER entries_go_with_their_campaign BEFORE DELETE ON entries
WHEN EXISTS (SELECT 1 FROM campaigns WHERE id = OLD.campaign)
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TRIGGER parts_go_with_their_campaign BEFORE DELETE ON parts
WHEN EXISTS (SELECT 1 FROM campaigns WHERE id = OLD.campaign)
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

-- Stored actions behind buttons. Once answered, only `done` remains, for a late press.
CREATE TABLE offers (
    id       INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    time     INTEGER NOT NULL,
    person   INTEGER NOT NULL,
    follows  INTEGER,
    request  INTEGER NOT NULL,
    done     TEXT,
    offer    TEXT,
    CHECK ((offer IS NULL) <> (done IS NULL))
);
CREATE INDEX offers_by_entry ON offers (campaign, follows);
CREATE INDEX waiting_requests ON offers (campaign) WHERE request AND done IS NULL;

-- A backup that was uploaded, and waits for its Import button.
CREATE TABLE uploads (
    id       INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL UNIQUE REFERENCES campaigns ON DELETE CASCADE,
    time     INTEGER NOT NULL,
    content  BLOB NOT NULL
);

-- Interactions that were applied. Discord may deliver any event twice.
CREATE TABLE events (id INTEGER PRIMARY KEY, time INTEGER NOT NULL);

CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
