-- The runs that were limited to their first pages, as ocr-ingest announced them. No entry says so itself.
create table trial_run (
  run text collate "C" primary key
);

-- Statuses are derived here and nowhere else. The first in this order that applies is given.
drop view standing, own_status, counting;
create type status as enum ('corrected', 'diagnostic', 'outdated-truth', 'superseded', 'unreplayed', 'current');

-- A pool with a trial among its parts is a trial too.
create view measurement as
select l.*,
  exists (select from trial_run t where t.run = l.run)
    or (parts <> '{}' and exists (select from ledger p join trial_run using (run) where p.id = any (l.parts))) as trial
from ledger l
where kind = 'measurement';

-- A trial, or a diagnostic or withdrawn measurement, displaces no other.
create view counting as
select * from measurement l
where not diagnostic and not trial
  and not exists (select from ledger c where c.kind = 'correction' and c.about = l.id offset 0);

create view own_status as
select id, case
  when exists (select from ledger c where c.kind = 'correction' and c.about = l.id) then 'corrected'
  when diagnostic or trial then 'diagnostic'
  -- Only outside tools can tell of the truth of a collection that ocr-ingest does not hold.
  when truth < coalesce(
    (select version from truth t where t.collection = l.collection),
    (select truth from counting t where t.collection = l.collection and truth is not null order by truth desc limit 1)) then 'outdated-truth'
  when id < (select head from series s where s.key = l.series) then 'superseded'
  -- A run changes series when its first truth settles its instrument, or a definition changes.
  when exists (select from counting m where m.run = l.run and m.id > l.id offset 0) then 'superseded'
  when run is not null and truth is null and exists (
    select from counting m
    where (m.collection, m.task, m.system) = (l.collection, l.task, l.system) and m.id > l.id and m.truth is not null offset 0) then 'superseded'
  when version is not null and (
    select not exists (select from counting m where m.version = newest.version and m.collection = l.collection offset 0)
    from (select version from system_version v
          where v.task = l.task and v.system = l.system
            and exists (select from counting m where m.version = v.version offset 0)
          order by entry desc limit 1) newest) then 'unreplayed'
  else 'current' end::status as status
from measurement l;

-- A pooled measurement stands no better than its parts.
create view standing as
select l.*, least(
  (select status from own_status o where o.id = l.id),
  case when parts <> '{}' then (select min(status) from own_status o where o.id = any (l.parts)) end) as status
from measurement l;
