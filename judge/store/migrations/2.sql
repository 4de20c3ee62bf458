-- What a folder keeps from one run to the next. So far that is its `seed`.
CREATE TABLE IF NOT EXISTS settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- Format 1 did not record a seed, so take the one that most of the current results have.
INSERT OR IGNORE INTO settings
SELECT 'seed', seed FROM suites LEFT JOIN entries ON suite = suites.id
GROUP BY seed ORDER BY count(entries.id) DESC, max(suites.rowid) DESC LIMIT 1;
