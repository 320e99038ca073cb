DROP INDEX schedules_by_leap;
DROP TABLE forgotten;

-- These two functions are data/formats/upgrades.py's.
UPDATE records SET value = record_from_2(value);
UPDATE records SET kind = json_extract(value, '$.is');
UPDATE offers SET offer = offer_from_2(offer) WHERE offer IS NOT NULL;

-- Which campaign took another's place, for the buttons of that one's public cards.
CREATE TABLE successions (
    former   INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
);
