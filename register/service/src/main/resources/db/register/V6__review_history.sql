-- All that people did to a collection's pages, in any run. Rows are only added.
create table review_action (
  id         bigint generated always as identity primary key,
  collection text collate "C" not null,
  page       text collate "C" not null,
  -- The digest of the prediction that they looked at.
  prediction text not null,
  -- Null for the confirmation of the whole page.
  pointer    text,
  -- Null also when a decision is taken back.
  verdict    text,
  value      bytea,
  author     text,
  made_at    timestamptz
);
create index on review_action (collection, page, id);

-- The predictions that were looked at, so that a decided value can be found in a later one.
create table review_prediction (
  collection text collate "C" not null,
  page       text collate "C" not null,
  digest     text  not null,
  data       bytea not null,
  primary key (collection, page, digest)
);

-- The value that each reviewer is looking at.
create table review_hold (
  reviewer   text primary key,
  collection text collate "C" not null,
  page       text collate "C" not null,
  pointer    text not null,
  expires_at timestamptz not null
);

-- The register fills in both columns when it starts, since that needs the packed outcomes.
alter table review_page add column collection text collate "C";
create index on review_page (collection, page);
alter table review_overlay add column copied boolean not null default false;
