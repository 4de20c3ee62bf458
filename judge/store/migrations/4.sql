-- A download may hold several attempts at a problem. The latest has position 0.
ALTER TABLE attempts ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD COLUMN first_seen REAL;
UPDATE attempts SET first_seen = received;
DROP INDEX downloaded;
CREATE UNIQUE INDEX downloaded ON attempts (person, problem, position) WHERE origin = 'download';

-- As each was last used, so that `judge adjust` and `judge extend` need no file.
CREATE TABLE assignments (
    name TEXT PRIMARY KEY,
    rules TEXT NOT NULL  -- JSON
);

-- Never deleted.
CREATE TABLE adjustments (
    change TEXT NOT NULL,
    person TEXT NOT NULL REFERENCES people,
    assignment TEXT NOT NULL,
    problem TEXT NOT NULL,
    value REAL NOT NULL,
    why TEXT NOT NULL,
    made_by TEXT NOT NULL,
    made REAL NOT NULL,
    work TEXT NOT NULL,
    undone_by TEXT NOT NULL,
    undone REAL,
    id INTEGER PRIMARY KEY
);

-- What each person last had in the web's editor.
CREATE TABLE drafts (
    person TEXT NOT NULL,
    problem TEXT NOT NULL,
    version INTEGER NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (person, problem)
);
