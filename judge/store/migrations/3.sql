CREATE TABLE people (
    key TEXT PRIMARY KEY,  -- `id ...`, or `name ...` for someone who has no id
    name TEXT NOT NULL,
    student_id TEXT NOT NULL
);
INSERT OR REPLACE INTO people SELECT person, student, student_id FROM entries ORDER BY id;

-- A download has one attempt for each person and problem. The web has a history.
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    person TEXT NOT NULL REFERENCES people,
    problem TEXT NOT NULL,
    origin TEXT NOT NULL CHECK (origin IN ('download', 'web')),
    received REAL,  -- Unix time, where it is known
    late INTEGER NOT NULL,
    file TEXT NOT NULL,
    remarks TEXT NOT NULL,  -- JSON
    needs_check INTEGER NOT NULL,
    submission TEXT NOT NULL REFERENCES submissions,
    suite TEXT REFERENCES suites,  -- Null until it has a result
    failure TEXT,  -- Why the judge failed on its last try
    reported_score REAL  -- As in the last reports that were written
);
INSERT INTO attempts
SELECT id, person, problem, CASE WHEN received IS NULL THEN 'download' ELSE 'web' END, received,
    late, file, remarks, ambiguous, submission, suite, failure, reported_score FROM entries;
DROP TABLE entries;
CREATE UNIQUE INDEX downloaded ON attempts (person, problem) WHERE origin = 'download';
CREATE INDEX history ON attempts (person, problem, id);

-- For users' own queries.
CREATE VIEW entries AS
SELECT attempts.*, name AS student, student_id FROM attempts JOIN people ON person = key;

UPDATE results SET result = with_named_fields(result);
