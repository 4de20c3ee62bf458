-- The cases that a problem had, for one seed.
CREATE TABLE suites (
    id TEXT PRIMARY KEY,
    problem TEXT NOT NULL,
    problem_hash TEXT NOT NULL,
    seed TEXT NOT NULL,
    cases BLOB NOT NULL
);

CREATE TABLE submissions (
    hash TEXT PRIMARY KEY,
    filename TEXT NOT NULL,
    source TEXT NOT NULL,
    details TEXT NOT NULL  -- JSON: its own modules, notebook cells, or why it is unusable
);

-- Never changed or deleted, and never JE.
CREATE TABLE results (
    submission TEXT NOT NULL REFERENCES submissions,
    suite TEXT NOT NULL REFERENCES suites,
    verdict TEXT NOT NULL,
    score REAL NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (submission, suite)
);

-- Who handed in what. A download has one row for each person and problem; the web has a history.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    person TEXT NOT NULL,
    student TEXT NOT NULL,
    student_id TEXT NOT NULL,
    problem TEXT NOT NULL,
    late INTEGER NOT NULL,
    file TEXT NOT NULL,
    remarks TEXT NOT NULL,  -- JSON
    ambiguous INTEGER NOT NULL,
    submission TEXT NOT NULL REFERENCES submissions,
    suite TEXT REFERENCES suites,  -- Null until it has a result
    failure TEXT,  -- Why the judge failed on its last try
    received REAL,  -- Unix time, for the web alone
    reported_score REAL  -- As in the last reports that were written
);
CREATE UNIQUE INDEX downloaded ON entries (person, problem) WHERE received IS NULL;
CREATE INDEX history ON entries (person, problem, id);

CREATE TABLE links (
    person TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE
);
