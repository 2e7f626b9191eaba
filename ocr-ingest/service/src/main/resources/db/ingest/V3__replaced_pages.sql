-- The name of the uploaded file that a page came from, where the service itself read it.
alter table page add column file text;

-- The text that a page had when a truth was made for it. A row is written when the page is first
-- replaced under that truth; "unrelated" compares the text with the page's present one.
create table truth_basis (
  collection text collate "C" not null,
  page       text collate "C" not null,
  truth      text collate "C" not null,
  text       bytea   not null,
  unrelated  boolean not null,
  primary key (collection, page, truth),
  foreign key (collection, page) references page on delete cascade
);
