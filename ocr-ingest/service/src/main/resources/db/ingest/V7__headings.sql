-- Whether some of its records wait for a heading of an earlier page, and whether it decides what
-- later pages get: it has a heading, or a voter failed on it.
alter table extraction
  add column is_open boolean not null default false,
  add column sets_headings boolean not null default false;
create index on extraction (input) where is_open;
