-- What the latest line of truth said of a page beside its data, such as its supplier. The page may
-- be yet to come.
create table page_meta (
  collection text collate "C" not null,
  page       text collate "C" not null,
  meta       bytea not null,
  primary key (collection, page)
);
