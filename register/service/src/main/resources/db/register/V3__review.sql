-- A person's decisions. They are kept by the digest of the prediction, so a new one loses none.
create table review_overlay (
  run        text collate "C" not null,
  page       text collate "C" not null,
  prediction text  not null,
  overlay    bytea not null,
  primary key (run, page, prediction)
);

-- Derived from a page's latest outcome and its overlay: one row a page, however many its doubts.
create table review_page (
  run        text collate "C" not null,
  page       text collate "C" not null,
  prediction text     not null,
  accept     float8,
  rated      int      not null,
  doubts     int      not null,
  -- The confidences of the doubts that await a decision, the lowest first.
  open       float8[] not null,
  stage      text     not null,
  -- The version of the truth that the page was sent to.
  published  int,
  primary key (run, page)
);
create index on review_page (run, (open[1]), page) where cardinality(open) > 0;
