DROP INDEX schedules_by_leap;
DROP TABLE forgotten;

-- These three functions are data/formats/upgrades.py's.
REPLACE INTO records
SELECT campaign, json_extract(new.value, '$.is'), owner, json_extract(new.value, '$.key'), new.value
FROM records, json_each(split_off_in_2(records.value)) AS new;
UPDATE records SET value = record_from_2(value);
UPDATE records SET kind = json_extract(value, '$.is');
UPDATE offers SET offer = offer_from_2(offer) WHERE offer IS NOT NULL;

-- Which campaign took another's place, for the buttons of that one's public cards.
CREATE TABLE successions (
    former   INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
);

-- A digest of what a request or a proposal asks for, by which a repeat finds it.
ALTER TABLE offers ADD COLUMN wish TEXT;

DROP INDEX waiting_requests;
CREATE INDEX waiting_requests ON offers (campaign, person) WHERE request AND done IS NULL;
DROP INDEX open_proposals;
CREATE INDEX open_proposals ON offers (campaign, person)
WHERE json_extract(offer, '$.proposal') IS NOT NULL;

-- The cards, open or closed, of which only a person's newest are kept.
CREATE INDEX passing_cards ON offers (campaign, person)
WHERE NOT holds_upload AND NOT (request AND done IS NULL)
AND json_extract(offer, '$.proposal') IS NULL AND json_extract(offer, '$.slot') IS NULL;

-- The buttons that an entry's card has left for a character, such as a find's Pay.
CREATE INDEX next_steps ON offers (campaign, json_extract(offer, '$.controls[0].who.characters[0]'))
WHERE follows IS NOT NULL AND done IS NULL;

CREATE INDEX outbox_by_offer ON outbox (awaits) WHERE awaits IS NOT NULL;

-- A spreadsheet is held too: with how to read it, and the offer behind its Import button.
ALTER TABLE uploads ADD COLUMN draft TEXT;
ALTER TABLE uploads ADD COLUMN offer INTEGER;
