-- `saves` has a short row for every save. The row outlives its revision, and so shows which backups this store
-- descends from. A baseline is stored once, under the checksum of its text. Revisions of version 1 are not rewritten:
-- they have no checksum, and hold their baselines in their own text.

CREATE TABLE saves (
  plan_id INTEGER NOT NULL REFERENCES plans (id),
  number INTEGER NOT NULL,
  saved_at TEXT NOT NULL,
  change TEXT NOT NULL DEFAULT '',
  checksum TEXT NOT NULL DEFAULT '',
  damaged INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (plan_id, number)
) STRICT;

INSERT INTO saves (plan_id, number, saved_at)
SELECT plan_id, number, saved_at FROM revisions WHERE plan_id IN (SELECT id FROM plans);

CREATE TABLE baselines (checksum TEXT PRIMARY KEY, document TEXT NOT NULL) STRICT;

CREATE TABLE revision_baselines (
  plan_id INTEGER NOT NULL,
  number INTEGER NOT NULL,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  checksum TEXT NOT NULL,
  PRIMARY KEY (plan_id, number, position),
  FOREIGN KEY (plan_id, number) REFERENCES revisions (plan_id, number) ON DELETE CASCADE
) STRICT;
