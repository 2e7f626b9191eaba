-- A collection has at most one sample for each use.
create table sample (
  collection text collate "C" not null references collection,
  use        text   not null check (use in ('learning', 'measuring')),
  seed       bigint not null,
  -- The readable pages that the collection held at the first draw.
  population bigint not null,
  primary key (collection, use)
);

-- The key keeps a page from being in both samples.
create table sampled_page (
  collection text collate "C" not null,
  page       text collate "C" not null,
  use        text   not null,
  position   int    not null,
  revision   bigint not null,
  primary key (collection, page),
  unique (collection, use, position),
  foreign key (collection, use) references sample
);

-- The systems whose output a page's truth descends from. It outlasts later corrections.
create table truth_origin (
  collection text collate "C" not null references collection,
  page       text collate "C" not null,
  system     text collate "C" not null,
  primary key (collection, page, system)
);

-- The task that the editor follows, where one was given with a sample.
create table editing_task (
  collection text collate "C" primary key references collection,
  task       bytea not null
);

create table draft (
  collection text collate "C" not null references collection,
  page       text collate "C" not null,
  version    int     not null,
  body       bytea   not null,
  complete   boolean not null,
  primary key (collection, page)
);

-- Images that a browser can show. The size is that of the original, in pixels.
create table scan (
  collection text collate "C" not null references collection,
  page       text collate "C" not null,
  sheet      int   not null,
  width      int   not null,
  height     int   not null,
  image      bytea not null,
  primary key (collection, page, sheet)
);
