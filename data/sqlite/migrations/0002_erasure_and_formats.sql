-- Whether the offer holds an uploaded file's rows, which are kept for less than a day.
ALTER TABLE offers ADD COLUMN holds_upload INTEGER NOT NULL DEFAULT 0;
UPDATE offers SET holds_upload = 1 WHERE EXISTS (
    SELECT 1 FROM json_each(offer, '$.controls[0].action')
    WHERE atom IN ('gm.import_roster', 'gm.import_catalogue')
);
CREATE INDEX import_previews ON offers (time) WHERE holds_upload;

-- Users who join `people` only if the offer is taken, as JSON: {number: [user, name]}.
ALTER TABLE offers ADD COLUMN pending_people TEXT;
CREATE INDEX offers_with_pending_people ON offers (campaign) WHERE pending_people IS NOT NULL;

-- Version 1 kept the players of a cancelled import. Erase whomever nothing refers to.
CREATE TEMP TABLE people_in_use (campaign INTEGER, number INTEGER, UNIQUE (campaign, number));
INSERT INTO people_in_use
    SELECT campaign, person FROM entries
    UNION SELECT campaign, approver FROM entries
    UNION SELECT campaign, person FROM offers
    UNION SELECT campaign, CAST(atom AS INTEGER) FROM offers, json_tree(offer) WHERE key = 'player'
    UNION SELECT campaign, atom FROM parts, json_tree(changes)
        WHERE instr(changes, '"player"') AND key = 'player';
UPDATE people SET user = NULL, name = NULL WHERE NOT EXISTS (
    SELECT 1 FROM people_in_use AS used
    WHERE used.campaign = people.campaign AND used.number = people.number
);
DROP TABLE people_in_use;

-- Who uploaded it, so that forgetting one person leaves another's upload alone.
ALTER TABLE uploads ADD COLUMN user INTEGER;

-- Version 1 also counted down on servers that were in use, so every countdown starts afresh.
UPDATE campaigns SET removed_at = NULL WHERE server;

-- The ledger is never rewritten, so each row says which version's JSON it holds.
ALTER TABLE entries ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE parts ADD COLUMN version INTEGER NOT NULL DEFAULT 1;

-- These two functions are data/formats/upgrades.py's.
REPLACE INTO records
SELECT campaign, json_extract(new.value, '$.is'), owner, json_extract(new.value, '$.key'), new.value
FROM records, json_each(records_from_1(records.value)) AS new;
UPDATE offers SET offer = offer_from_1(offer) WHERE offer IS NOT NULL;

-- Entries that are only for GMs and the characters in them, unless a record reveals them.
CREATE TABLE secrets (
    campaign INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    PRIMARY KEY (campaign, entry),
    FOREIGN KEY (campaign, entry) REFERENCES entries ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) WITHOUT ROWID;

-- Version 1 had no secrets. What concerns only NPCs becomes one, as in `upgrades.read_entry`.
INSERT INTO secrets
SELECT parts.campaign, entry FROM parts
JOIN entries ON (entries.campaign, number) = (parts.campaign, entry)
LEFT JOIN records ON (records.campaign, records.kind, records.owner, records.key)
    = (parts.campaign, 'campaign.character', parts.owner, '')
WHERE parts.owner AND NOT was_for_the_table(entries.kind)
GROUP BY parts.campaign, entry HAVING min(coalesce(json_extract(value, '$.npc'), 0));

-- A salt, and one byte for each forgotten player, as JSON.
CREATE TABLE forgotten (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    marks    TEXT NOT NULL
);

-- Finds the open offer that has a name, such as a character's basket.
CREATE INDEX offers_by_slot ON offers (campaign, json_extract(offer, '$.slot'))
WHERE json_extract(offer, '$.slot') IS NOT NULL;

-- Where an offer's card was first posted, and so where its answer belongs.
ALTER TABLE offers ADD COLUMN channel INTEGER;

ALTER TABLE campaigns ADD COLUMN gms_pinged_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN gms_reminded_at INTEGER NOT NULL DEFAULT 0;

-- What has yet to reach Discord. See data/mail.
CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    message  INTEGER,           -- The card that it edits.
    awaits   INTEGER,           -- An offer, which must close first.
    held_by  INTEGER,           -- An interaction, which must reply first.
    standby  INTEGER NOT NULL,  -- That reply takes its place.
    time     INTEGER NOT NULL,
    letter   TEXT NOT NULL
);
CREATE INDEX outbox_by_campaign ON outbox (campaign);
CREATE INDEX outbox_by_channel ON outbox (channel);
CREATE INDEX outbox_by_message ON outbox (message) WHERE message IS NOT NULL;
CREATE INDEX held_letters ON outbox (held_by) WHERE held_by IS NOT NULL;

-- The channels whose last letter was refused, for the GM's desk.
CREATE TABLE closed_channels (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    trouble  TEXT NOT NULL,
    PRIMARY KEY (campaign, channel)
) WITHOUT ROWID;

-- A campaign that has left its server is deleted a little at a time.
DROP TRIGGER entries_go_with_their_campaign;
CREATE TRIGGER entries_go_with_their_campaign BEFORE DELETE ON entries
WHEN EXISTS (SELECT 1 FROM campaigns WHERE id = OLD.campaign AND server)
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

DROP TRIGGER parts_go_with_their_campaign;
CREATE TRIGGER parts_go_with_their_campaign BEFORE DELETE ON parts
WHEN EXISTS (SELECT 1 FROM campaigns WHERE id = OLD.campaign AND server)
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

-- Finds the campaigns whose cycle is due to end. See data/tables/schedules.py.
CREATE INDEX schedules_by_date ON records (json_extract(value, '$.due'))
WHERE kind = 'campaign.schedule';
CREATE INDEX schedules_by_leap ON records (json_extract(value, '$.leap.until'))
WHERE kind = 'campaign.schedule';

-- Finds the offers that wait for other players' consent.
CREATE INDEX open_proposals ON offers (campaign) WHERE json_extract(offer, '$.proposal') IS NOT NULL;

-- The newest entry that /play has told a player of, for each of their characters.
CREATE TABLE last_looks (
    campaign  INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    person    INTEGER NOT NULL,
    character INTEGER NOT NULL,
    entry     INTEGER NOT NULL,
    PRIMARY KEY (campaign, person, character)
) WITHOUT ROWID;
